"""The values that serve both games: moves, events, reviews and score sheets."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from types import MappingProxyType
from typing import Generic, Never, Protocol, Self, SupportsIndex, TypeVar, final

import attrs

from dnup._core import checks
from dnup._core.errors import check_names, translator, worded
from dnup._core.language import Translator
from dnup._core.notes import NO_REMARKS, Note, Remarks, checked_note
from dnup._core.words import columns

MoveT_co = TypeVar("MoveT_co", covariant=True)


class Immutable:
    """A value that never changes, and so is its own copy."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class AnyMove(Immutable):
    """A move of some game."""

    __slots__ = ()

    def describe(self, names: Sequence[str] = (), *, language: str = "en") -> str:
        """Return a label for a button, with ``names`` by seat. ``str(move)`` is the notation.

        >>> from dnup import Take
        >>> Take(1).describe(["Ada", "Bo"])
        "Take Bo's set"

        :param language: One of :data:`~dnup.LANGUAGES`.
        """
        return translator(names, language).sentence(self._label)

    @abstractmethod
    def _label(self, tr: Translator) -> str:
        """Name this move for a player."""


class Printer(Protocol):
    """The pretty-printer of IPython, and of Hypothesis."""

    def text(self, text: str, /) -> None: ...


def digest(*parts: object) -> bytes:
    """Return 16 bytes that stand for some numbers, text and tuples, the same in any process."""
    return blake2b(repr(parts).encode(), digest_size=16).digest()


def places(merits: Sequence[tuple[int, ...]], last: int | None) -> tuple[int, ...]:
    """Return each seat's place from 1, which equal merits share. ``last`` is behind all others."""
    merits = [(seat != last, *merit) for seat, merit in enumerate(merits)]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


class GameEvent(Immutable):
    """Something that happened in sight of every seat, in either game."""

    __slots__ = ()

    def describe(
        self, names: Sequence[str] = (), *, language: str = "en", you: int | None = None
    ) -> str:
        """Return a sentence, with ``names`` by seat; ``str(event)`` uses English and seat numbers.

        >>> GameEnded(winner=1, scores=(2, 4)).describe(["Ada", "Bo"])
        'Bo won the game with a score of 4.'

        :param language: One of :data:`~dnup.LANGUAGES`.
        :param you: A seat to speak to in the second person.
        """
        return translator(names, language, you).sentence(self._sentence)

    def __str__(self) -> str:
        return self.describe()

    @abstractmethod
    def _sentence(self, tr: Translator) -> str:
        """Tell what happened."""


@attrs.frozen(kw_only=True)
class RoundEnded(GameEvent):
    """The round is over, with these totals. The next round or the game's end follows.

    LUZ's is a subclass with more fields, so a ``match`` on this one catches both.
    """

    round: int
    scores: tuple[int, ...]

    def _sentence(self, tr: Translator) -> str:
        totals = ", ".join(
            tr("{score} for {seat}", score=score, seat=tr.seat(seat))
            for seat, score in enumerate(self.scores)
        )
        return tr("Round {round} ended with scores of {totals}.", round=self.round, totals=totals)


@attrs.frozen(kw_only=True)
class RoundStarted(GameEvent):
    """The next round was dealt, and ``starter`` acts first in it."""

    round: int
    starter: int

    def _sentence(self, tr: Translator) -> str:
        return tr(
            "Round {round} was dealt, with {starter} to start.",
            round=self.round,
            starter=tr.seat(self.starter),
        )


@attrs.frozen(kw_only=True)
class GameEnded(GameEvent):
    """The game is over. This is its last event."""

    winner: int
    scores: tuple[int, ...]

    def _sentence(self, tr: Translator) -> str:
        return tr(
            "{winner} won the game with a score of {score}.",
            winner=tr.seat(self.winner),
            score=self.scores[self.winner],
        )


@final
@attrs.frozen(kw_only=True)
class Review(Immutable, Generic[MoveT_co]):
    """One move of a game, as :func:`analyze` judged it from the mover's view."""

    number: int
    """Its place among the record's moves, from 1."""

    seat: int
    """Who made it."""

    move: MoveT_co
    """The move that was made."""

    value: float
    """The estimated chance, from 0 to 1, that the seat wins the whole game after it."""

    best: MoveT_co
    """The move that did best, which may be the one that was made."""

    best_value: float
    """The same chance after ``best``. It is never below ``value``."""

    is_mistake: bool
    """Whether a second, separate test confirmed the loss. If not, the difference may be noise."""

    points_lost: float = 0.0
    """How many more points ``best`` scores in this round, on average.

    It is 0 unless the game is as good as decided, so that chances cannot tell moves apart.
    """

    def describe(self, names: Sequence[str] = ()) -> str:
        """Return the line that ``print`` shows, with ``names`` by seat."""
        who = translator(names, "en").seat(self.seat)
        line = f"Move {self.number}, {who}: {self.move} wins about {self.value:.0%} of games."
        if self.best == self.move:
            return line
        verdict = "Better" if self.is_mistake else "Perhaps better"
        more = f", and scores {self.points_lost:.1f} more points" if self.points_lost else ""
        return f"{line} {verdict}: {self.best} wins about {self.best_value:.0%}{more}."

    def __str__(self) -> str:
        return self.describe()


@attrs.frozen
class AnyScoreSheet(Immutable):
    """The points of each round so far."""

    players: int
    """The number of seats, which count from 0."""
    names: tuple[str, ...]
    """The players' names by seat, or ``()`` if nobody is named."""
    points: tuple[tuple[int, ...], ...]
    """For each round that has been entered, the points that it gave each seat."""
    scores: tuple[int, ...]
    """The totals, by seat."""
    winner: int | None
    """The winning seat, or ``None`` while the game goes on."""
    _remarks: Remarks = attrs.field(default=NO_REMARKS, kw_only=True, eq=False, repr=False)

    @property
    def tags(self) -> Mapping[str, str]:
        """Facts about the game, by name, as a :class:`~dnup.Record` has them."""
        return MappingProxyType(self._remarks.tags)

    @property
    def notes(self) -> Mapping[int, Note[Never]]:
        """The notes by round, from 1. Note 0 is on the whole game."""
        return MappingProxyType(self._remarks.notes)

    def with_tags(self, tags: Mapping[str, str]) -> Self:
        """Return this sheet with these tags in place of all that it has."""
        return self._with(_remarks=self._remarks.with_tags(tags))

    def annotate(self, number: SupportsIndex, text: str) -> Self:
        """Return this sheet with a note on a round, or for 0 on the game, or none for ``""``."""
        number = checks.integer(number, "the number of the round", 0, len(self.points))
        return self._with(_remarks=self._remarks.with_note(number, checked_note(text)))

    @property
    def is_over(self) -> bool:
        """Whether someone has won."""
        return self.winner is not None

    @property
    def round(self) -> int:
        """The round to enter next, from 1, or once the game is over its last."""
        return len(self.points) + (not self.is_over)

    @property
    @abstractmethod
    def ranking(self) -> tuple[int, ...]:
        """Each seat's place from 1, by the rules' tie-breaks. Seats that stay tied share one."""

    def describe(self, names: Sequence[str] = (), *, language: str = "en") -> str:
        """Return the table that ``print`` shows, in a ``language``. ``names`` replace its own."""
        check_names(names)
        tr, seats = translator(names or self.names, language), range(self.players)
        named = [
            tr.name(seat) or tr.within("heading", "seat {number}", number=seat) for seat in seats
        ]
        rows = [[self._round_word(tr), *named]]
        for index in range(len(self.points)):
            rows.append([str(index + 1), *(self._cell(tr, index, seat) for seat in seats)])
        rows.append([tr("total"), *map(str, self.scores)])
        won = None if self.winner is None else tr("{winner} has won", winner=tr.seat(self.winner))
        return "\n".join([self._heading(tr, won), *columns(rows)])

    def __str__(self) -> str:
        return self.describe()

    @abstractmethod
    def _heading(self, tr: Translator, won: str | None) -> str:
        """Write the line above the table, given the words for who has won."""

    @abstractmethod
    def _cell(self, tr: Translator, index: int, seat: int) -> str:
        """Write how a seat did in a round."""

    def _round_word(self, tr: Translator) -> str:
        return tr("round")

    def _check_unfinished(self) -> None:
        if (winner := self.winner) is not None:
            raise worded(
                lambda tr: tr(
                    "there is no further round: {seat} won the game in round {round}",
                    seat=tr.seat(winner),
                    round=self.round,
                )
            )

    def _with(self, **changes: object) -> Self:
        """Return this sheet with other values in some fields, which no constructor takes."""
        sheet = object.__new__(type(self))
        for name, value in (attrs.asdict(self, recurse=False) | changes).items():
            object.__setattr__(sheet, name, value)
        return sheet
