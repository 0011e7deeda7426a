"""A game's states as JSON data, as its description gives them. A game's module may refine it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from dnup._core.errors import InvalidValueError
from dnup._records.course import Course
from dnup._records.json.fields import Data, Field, spelled
from dnup._records.json.values import Values
from dnup._records.limits import LARGEST_NUMBER, LONGEST_LINE
from dnup._records.parts import plain_options, saved_options
from dnup._records.places import at
from dnup._records.text.games import form_for
from dnup._records.text.lines import said
from dnup._records.text.whole import moved


class Form(Values):
    """A state is a deal with the moves that were made in it. Views need a game's own module."""

    derived: Collection[str] = ()
    """The fields of a state or a view that follow from the others."""
    advice: Collection[str] = ("legal_moves",)
    """Those of a view that only help a client to choose, and that a file does without."""

    def write(self, value: Any) -> Data:
        """Return a view, or a state without its future deals."""
        unwound = self.game.unwound(value) if type(value) is self.game.state else None
        if unwound is None:
            raise InvalidValueError(self._lack())
        opening, moves = unwound
        return {
            "players": opening.players,
            "rules": self.write_options(opening),
            **self.attributes(opening, "round", "scores", "hands"),
            "moves": spelled(moves),
        }

    def write_options(self, value: Any) -> Data:
        """Return the plain options of a state or a view: those that the text form has."""
        always = form_for(self.game).always_saved
        saved = saved_options(self.game, self.game.options_of(value), always)
        return {name: self.plain(option) for name, option in saved.items()}

    def read_position(self, field: Field) -> Any:
        """Return a state, but for its future deals."""
        players, rules = self.read_players(field), field.need("rules")
        round = field.need("round").integer(1, self.game.last_round)
        scores = [score.integer(-LARGEST_NUMBER) for score in field.need("scores").each(players)]
        with at(rules.path):
            options = self.game.options(**self.read_options(rules))
        with at(field.path or "the position"):
            state = self.game.opening(options, round, scores, 0)
            state = state.with_deal(self.read_hands(field, players))
        return self.read_moves(field, Course.starting(state, None)).state

    def read_view(self, field: Field, seat: int | None) -> Any:
        """Return a seat's view, or the public one."""
        raise field.fault(self._lack())

    def write_sight(self, view: Any) -> Data:
        """Return what a seat sees of a round just dealt."""
        raise InvalidValueError(self._lack())

    def read_sight(self, field: Field, view: Any) -> Data:
        """Return the keywords of ``view.with_deal``."""
        raise field.fault(self._lack())

    def write_sheet(self, scores: Any) -> Data:
        """Return a score sheet's options and its ``rounds``."""
        raise InvalidValueError(self._lack())

    def read_sheet(self, field: Field, players: int, names: tuple[str, ...]) -> Any:
        """Return a score sheet with no rounds yet."""
        raise field.fault(self._lack())

    def read_round(self, field: Field, players: int) -> Sequence[Any]:
        """Return the arguments of a score sheet's ``add_round``."""
        raise field.fault(self._lack())

    def _lack(self) -> str:
        return f"{self.game.title} has no JSON for a view, or for a state that forgets its deal"

    def read_players(self, field: Field) -> int:
        """Return an object's number of ``players``."""
        return field.need("players").integer(self.game.seats[0], self.game.seats[-1])

    def read_options(self, field: Field, *others: str) -> Data:
        """Return the plain options in an object that has only those and ``others``."""
        options, always = plain_options(self.game), form_for(self.game).always_saved
        given = field.only([*(part.name for part in options), *others]).members()
        return {
            name: self.read_part(field.need(name), kind, -LARGEST_NUMBER, LARGEST_NUMBER)
            for index, (name, kind, _, _) in enumerate(options)
            if index < always or name in given
        }

    def read_hands(self, field: Field, players: int) -> list[tuple[Any, ...]]:
        """Return an object's ``hands``."""
        return [hand.cards(self.game.parse_cards) for hand in field.need("hands").each(players)]

    def read_moves(self, field: Field, course: Course[Any]) -> Course[Any]:
        """Return a course with an object's ``moves`` made."""
        form = form_for(self.game)
        for text, place in move_texts(field):
            course = moved(course, form, text, place)
        return course


def move_texts(field: Field) -> Iterator[tuple[str, str]]:
    """Yield the text and the place of each of an object's ``moves``."""
    for move in field.need("moves").each():
        if len(move.text()) > LONGEST_LINE:
            raise move.fault(f"this is over the limit of {LONGEST_LINE:,} characters a move")
        yield said(move.text()), move.path


def awaiting(value: Any) -> Data:
    """Return the field that only a view between two rounds has, so that no other data changes."""
    return {"awaits_deal": True} if getattr(value, "awaits_deal", False) else {}


def awaits_deal(field: Field) -> bool:
    """Say whether a view's data has it between two rounds."""
    given = field.maybe("awaits_deal")
    return given is not None and given.flag()
