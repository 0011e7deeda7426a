"""The history that either kind of record wraps. It grows and shrinks in constant time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from hashlib import shake_256
from itertools import accumulate, islice
from typing import Any, Generic, TypeVar

import attrs

from dnup._core import checks
from dnup._core.dealing import FRESH_SEED_BITS
from dnup._core.errors import InvalidTypeError, InvalidValueError, refusal
from dnup._core.game import Description
from dnup._core.names import checked_names
from dnup._core.notes import NO_REMARKS, Ending, Note, Remarks, checked_ending
from dnup._core.protocols import GameProgress
from dnup._core.values import Immutable
from dnup._core.words import spaced
from dnup._games import DESCRIPTIONS
from dnup._games.dnup.reports import Reason as DnupReason
from dnup._games.luz.moves import Play
from dnup._games.luz.reports import Reason as LuzReason
from dnup._games.luz.state import View as LuzView

StateT = TypeVar("StateT", bound=GameProgress)

_STRIDE = 16
"""One state in so many is kept, which keeps a long game small and an undo quick."""
_GAME_OVER = {"dnup": DnupReason.GAME_OVER, "luz": LuzReason.GAME_OVER}


@attrs.define(eq=False, repr=False, weakref_slot=False)  # A frozen class would slow every move.
class Entry:
    """A move, and what a seat that follows the game learns with it. Nothing changes one."""

    earlier: "Entry | None"
    landmark: Any
    """The state before the move, if that is one of those kept."""
    seat: int
    move: Any
    shown: Any
    """The card that the move turned out to be, in a game that is played blind."""
    dealt: Any
    """If the move ended a round and the next has been dealt, the view of that deal."""

    def step(self, state: Any) -> tuple[Any, Sequence[Any]]:
        """Return the state or the view after the move, before any deal, and the events."""
        return _step(state, self.move, self.shown)


def _step(state: Any, move: object, shown: object) -> tuple[Any, Sequence[Any]]:
    after, events = state.step(move) if shown is None else state.step(move, shown=shown)
    return after, events


def _backwards(entry: Entry | None) -> Iterator[Entry]:
    while entry:
        yield entry
        entry = entry.earlier


class Moves(Immutable, Sequence[Any]):
    """A history's moves. They compare, hash, print and pickle as the tuple of them does."""

    __slots__ = ("_flat", "_last", "_length")

    def __init__(self, last: Entry | None, length: int) -> None:
        self._last, self._length = last, length
        self._flat: tuple[Any, ...] | None = None

    def _tuple(self) -> tuple[Any, ...]:
        if self._flat is None:
            self._flat = tuple(reversed(self))[::-1]
        return self._flat

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, int) and -min(self._length, _STRIDE) <= index < 0:
            return next(islice(reversed(self), -1 - index, None))
        return self._tuple()[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._tuple())

    def __reversed__(self) -> Iterator[Any]:
        return (entry.move for entry in _backwards(self._last))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Moves | tuple):
            return len(other) == self._length and self._tuple() == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._tuple())

    def __repr__(self) -> str:
        return repr(self._tuple())

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object]]:
        return tuple, (self._tuple(),)


@attrs.frozen
class Frame:
    """All of a history that a move leaves as it is."""

    game: Description
    is_followed: bool
    """Whether one seat follows the game, so that the states are its views."""
    start: Any
    names: tuple[str, ...]
    ending: Ending | None = None
    remarks: Remarks = attrs.field(default=NO_REMARKS, eq=False)
    typed: frozenset[int] | None = attrs.field(default=None, eq=False)
    """In a game typed with no seed, the rounds whose deals are known. We invent the others."""


@attrs.define(eq=False, repr=False)
class History(Generic[StateT]):
    """A start, the moves since, and the state that they lead to. Nothing changes one."""

    frame: Frame
    state: StateT
    last: Entry | None = None
    length: int = 0
    _moves: Moves | None = None

    @staticmethod
    def starting(start: Any, names: Iterable[str] | None, *, is_followed: bool) -> "History[Any]":
        """Return a history with no moves yet."""
        kind = type(start)
        for game in DESCRIPTIONS.values():
            if kind is (game.view if is_followed else game.state):
                named = checked_names(names, start.players)
                return History(Frame(game, is_followed, start, named), start)
        need = "seat's record starts from a view" if is_followed else "record starts from a state"
        titles = " or ".join(game.title for game in DESCRIPTIONS.values())
        raise InvalidTypeError(f"a {need} of {titles}, not {checks.quote(start)}")

    @staticmethod
    def replayed(frame: Frame, facts: Iterable[tuple[Any, Any, Any]]) -> "History[Any]":
        """Return the history of which these are the :meth:`facts`."""
        history: History[Any] = History(attrs.evolve(frame, ending=None), frame.start)
        for move, shown, dealt in facts:
            state = dealt or _step(history.state, move, shown)[0]
            history = history.after(state, move, shown, dealt)
        return history.framed(ending=frame.ending)

    def framed(self, **changes: Any) -> "History[Any]":
        """Return this history with other values in some fields of its frame."""
        return History(attrs.evolve(self.frame, **changes), self.state, self.last, self.length)

    @property
    def game(self) -> Description:
        """The game that is played."""
        return self.frame.game

    @property
    def moves(self) -> Moves:
        """The moves in order."""
        if self._moves is None:
            self._moves = Moves(self.last, self.length)
        return self._moves

    def entries(self) -> list[Entry]:
        """Return the entries in order."""
        return [*_backwards(self.last)][::-1]

    def facts(self) -> list[tuple[Any, Any, Any]]:
        """Return what tells this history from another with the same start."""
        return [(entry.move, entry.shown, entry.dealt) for entry in self.entries()]

    def states(self) -> Iterator[StateT]:
        """Yield the start, and then the state after each move."""
        return accumulate(self.entries(), self._advanced, initial=self.frame.start)

    def state_before(self, number: int) -> Any:
        """Return the state in which a move was made, having replayed from a landmark."""
        skipped = self.length - number
        recent = [*islice(_backwards(self.last), skipped, skipped + (number - 1) % _STRIDE + 1)]
        return reduce(self._advanced, recent[:0:-1], recent[-1].landmark)

    def _advanced(self, state: Any, entry: Entry) -> Any:
        if self.frame.is_followed:
            return entry.dealt or entry.step(state)[0]
        return state.apply(entry.move)

    def lacks_deal(self: "History[Any]") -> bool:
        """Say whether the last move ended a round, and nobody has said how the next is dealt."""
        if self.frame.is_followed:
            return bool(self.state.awaits_deal)
        if not self.length or not self._is_invented(self.state.round):
            return False
        return bool(self.state_before(self.length).round != self.state.round)

    def _is_invented(self, round: int) -> bool:
        return self.frame.typed is not None and round not in self.frame.typed

    def ranking(self: "History[Any]") -> tuple[int, ...]:
        """Return each seat's place from 1. Whoever gave the game up comes last."""
        places: tuple[int, ...] = self.state._ranking(self.frame.ending and self.frame.ending.seat)
        return places

    def winner(self) -> int | None:
        """Return who has won, by the rules or as the one seat ahead when another gave up."""
        if self.frame.ending is None or self.frame.ending.seat is None:
            return self.state.winner
        ranking = self.ranking()
        return ranking.index(1) if ranking.count(1) == 1 else None

    def ended(self, reason: str, seat: object) -> "History[Any]":
        """Return this history with an early end."""
        ending = checked_ending(reason, seat, self.state.players)
        if self.frame.ending or self.state.is_over:
            raise InvalidValueError("the game is over already, so it cannot end early")
        return self.framed(ending=ending)

    def check_not_ended(self) -> None:
        """Refuse a move after an early end."""
        if self.frame.ending:
            raise refusal(_GAME_OVER[self.game.name], winner=self.winner())

    def after(
        self, state: Any, move: object, shown: Any = None, dealt: Any = None
    ) -> "History[Any]":
        """Return this history with one more move, which is known to lead to ``state``."""
        landmark = None if self.length % _STRIDE else self.state
        last = Entry(self.last, landmark, self.state.to_move, move, shown, dealt)
        return History(self.frame, state, last, self.length + 1)

    def follow(self, move: object, shown: object) -> tuple["History[Any]", Sequence[Any]]:
        """Return one seat's history with one more move, if it can have happened, and its events."""
        self.check_not_ended()
        game = self.game
        if shown is not None and game.shown is None:
            raise InvalidValueError(
                f"a move of {game.title} names its own cards, so leave out shown"
            )
        view, events = _step(self.state, move, shown)
        return self.after(view, move, game.shown and game.shown(events)), events

    def undone(self) -> "History[Any]":
        """Return this history without its ending, or else without its last move and its note."""
        if self.frame.ending:
            return self.framed(ending=None)
        if self.last is None:
            raise InvalidValueError("there is no move to undo: the record is at its start")
        number, remarks = self.length, self.frame.remarks
        history = History(self.frame, self.state_before(number), self.last.earlier, number - 1)
        if number in remarks.notes:
            return history.framed(remarks=remarks.with_note(number, Note("")))
        return history

    def variation(
        self, state: Any, steps: Iterable[Any], read: Callable[[Any, Any], Any] | None = None
    ) -> tuple[Any, ...]:
        """Return the moves, if they can be made in turn from one of this history's states.

        :param read: Returns the move that a step stands for in a state, unless it is one itself.
        """
        moves, round = [], state.round
        for step in steps:
            if state is None:
                raise InvalidValueError("a variation cannot go on past the seat's own unseen card")
            if state.round != round and self._is_invented(state.round):
                raise InvalidValueError(f"a variation cannot go on past the end of round {round}")
            moves.append(move := read(state, step) if read else step)
            is_blind = type(move) is Play and type(state) is LuzView and state.to_move == state.seat
            state = state.check(move) if is_blind else state.step(move)[0]
        return tuple(moves)

    def told(self, *, reveals: bool = False) -> Iterator[tuple[Entry, Any, Any]]:
        """Yield each entry, its card if shown, and the state or view of any deal that follows it.

        :param reveals: Whether a whole game's moves show their cards, as those of a seat do.
        """
        frame, last_round, shows = self.frame, self.state.round, reveals and self.game.shown
        state, round = frame.start, frame.start.round
        undealt = self.lacks_deal() and self.last
        for entry in self.entries():
            shown = entry.shown
            if frame.is_followed:
                state = entry.dealt or state
            elif shows:
                state, events = state.step(entry.move)
                shown = shows(events)
            elif round != last_round:
                state = state.apply(entry.move)
            before, round = round, state.round
            yield entry, shown, state if round != before and entry is not undealt else None

    def with_hands(self: "History[Any]", hands: Any) -> "History[Any]":
        """Return a whole game's history with the round that has just begun dealt anew."""
        dealt = self.state.with_deal(hands)
        history = self.framed(typed=self.frame.typed and self.frame.typed | {dealt.round})
        if self.length:
            return history.restarted(self.frame.start, {dealt.round: dealt.hands})
        return history.restarted(dealt, {})

    def restarted(self, start: Any, deals: Mapping[int, Any]) -> "History[Any]":
        """Return a whole game's history played again from a start, with more deals fixed."""
        game, notes = self.game, self.frame.remarks.notes
        deals = {**game.fixed_deals(start), **deals}
        stored = {n: game.stored_deal(start, deal, f"deal {n}") for n, deal in deals.items()}
        seed = start.seed if self.frame.typed is None else seed_from(game, start)
        frame = attrs.evolve(self.frame, start=game.with_future(start, seed, stored))
        history = History.replayed(frame, self.facts())
        for number, note in notes.items():
            for moves in note.variations:
                history.variation(history.state_before(number), moves)
        return history

    def with_sight(self: "History[Any]", cards: Mapping[str, Any]) -> "History[Any]":
        """Return one seat's history with the round after its last move dealt, or dealt anew."""
        if (last := self.last) is None:
            view = self.state.with_deal(**cards)
            return History(attrs.evolve(self.frame, start=view), view)
        waiting = last.step(self.state_before(self.length))[0] if last.dealt else self.state
        view = waiting.with_deal(**cards)
        return History(self.frame, view, attrs.evolve(last, dealt=view), self.length)

    def seen_by(self: "History[Any]", seat: object) -> "History[Any]":
        """Return the history of a whole game as one seat saw it."""
        state, shown = self.frame.start, self.game.shown
        seen = History.starting(state.view(seat), self.frame.names, is_followed=True)
        undealt = self.lacks_deal() and self.length
        for number, move in enumerate(self.moves, 1):
            state, events = state.step(move)
            view, card = state.view(seat), shown and shown(events)
            dealt = view if view.round != seen.state.round else None
            if number == undealt:
                view, dealt = _step(seen.state, move, card)[0], None
            seen = seen.after(view, move, card, dealt)
        return seen.framed(ending=self.frame.ending)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, History):
            return NotImplemented
        if (self.length, self.frame) != (other.length, other.frame):
            return False
        one, two = self.last, other.last
        while one and two and one is not two:
            if (one.move, one.shown, one.dealt) != (two.move, two.shown, two.dealt):
                return False
            one, two = one.earlier, two.earlier
        return True

    def __hash__(self) -> int:
        return hash((self.frame, self.length, self.state))

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        _, *fields = attrs.astuple(self.frame, recurse=False)
        return _unpickled, (self.game.name, fields, self.facts())


def _unpickled(game: str, fields: Sequence[Any], facts: Iterable[Any]) -> History[Any]:
    return History.replayed(Frame(DESCRIPTIONS[game], *fields), facts)


def seed_from(game: Description, state: Any) -> int:
    """Return the seed of a game typed with none. It is part of the format, and can never change."""
    text = f"{game.name}:{'|'.join(map(spaced, state.hands))}"
    return int.from_bytes(shake_256(text.encode()).digest(FRESH_SEED_BITS // 8))
