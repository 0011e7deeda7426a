"""Playing one game between bots, and saying how it went."""

import copy
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from random import Random
from typing import Any, Literal, Self, TypeAlias

import attrs

from dnup import GameEvent, GameState, GameView, IllegalMoveError, Record
from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.names import checked_names
from dnup._core.protocols import MoveT
from dnup._core.words import printable
from dnup.arena._errors import ArenaError, BotError
from dnup.arena._results import Outcome
from dnup.arena._schedule import Fixture
from dnup.bots import Bot, HeuristicBot, Host, SeatError
from dnup.bots._base import check_is_bot
from dnup.bots._host import blamed, derived, described

OnFailure: TypeAlias = Literal["raise", "forfeit"]

_STAND_IN = HeuristicBot()
_LONGEST_REASON = 1000
_LONGEST_MADE_NAME = 60
_MEMBERS = re.compile(r"(?<={)(?:<[^<>{}]*>|[^<{}:])*(?=})")
"""The inside of a set. A colon marks a dict, except in an enum member's ``<Color.RED: 1>``."""


@attrs.frozen
class Lineup:
    """The bots as they were handed in, and the terms of their games. Only their copies play."""

    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    is_named: bool
    """Whether the user gave names. Only then do records carry them."""
    max_moves: int
    on_failure: str

    @classmethod
    def of(
        cls, bots: Iterable[Bot], names: Iterable[str] | None, max_moves: object, on_failure: str
    ) -> "Lineup":
        """Check a user's arguments, and copy the bots as they are now."""
        if on_failure not in ("raise", "forfeit"):
            raise checks.wrong_value(on_failure, "on_failure", '"raise" or "forfeit"')
        limit = checks.integer(max_moves, "max_moves")
        given = checks.items(bots, "bots", "bots, one a seat")
        chosen = checked_names(names, len(given))
        copies, labels = [], []
        for index, bot in enumerate(given):
            check_is_bot(bot, f"bots[{index}]")
            labels.append(chosen[index] if chosen and chosen[index] else name_of(bot))
            try:
                copies.append(copy.deepcopy(bot))
            except Exception as error:
                raise _uncopyable(labels[-1], error) from error
        return cls(tuple(copies), tuple(labels), bool(chosen), limit, on_failure)


def play_game(lineup: Lineup, fixture: Fixture, heed: Callable[[], None] | None = None) -> Outcome:
    """Play a game to its end or to ``max_moves``, with fresh copies of the bots.

    :param heed: Is called before each move, and may raise to abandon the game.
    """
    bots = [lineup.bots[index] for index in fixture.seating]
    names = [lineup.names[index] for index in fixture.seating]
    record = Record(fixture.start, names=names if lineup.is_named else None)
    moves = [0] * len(bots)
    try:
        host = (_LenientHost if lineup.on_failure == "forfeit" else Host)(bots, seed=fixture.seed)
        with host:
            listens = host.listens
            for _ in range(lineup.max_moves):
                state = record.state
                if state.is_over:
                    break
                if heed:
                    heed()
                seat = state.to_move
                move = host._ask(seat, state.view(seat))  # A second check would cost a tenth.
                moves[seat] += 1
                try:
                    record, events = record.step(move) if listens else (record.apply(move), ())
                except IllegalMoveError as error:
                    raise blamed(seat, "check", error, move) from error
                if listens:
                    host.tell(events)
    except SeatError as failure:
        raise _error(failure, names[failure.seat], record, fixture) from failure.__cause__

    end = record.state
    return Outcome(
        number=fixture.number,
        deal=fixture.deal,
        seating=fixture.seating,
        starter=fixture.start.to_move,
        winner=host.winner(end) if isinstance(host, _LenientHost) else end.winner,
        scores=end.scores,
        moves=tuple(moves),
        seconds=host.seconds,
        failures=tuple(host.failures) if isinstance(host, _LenientHost) else (None,) * len(bots),
        record=record if fixture.is_recorded else None,
    )


def host_alone(bot: Bot, seat: int, players: int, seed: int) -> Host:
    """Return a host for one seat, whose bot gets the ``rng`` that it would get among the others."""
    return Host([bot if other == seat else None for other in range(players)], seed=seed)


def name_of(bot: object) -> str:
    """Return a function's name, or else a short ``repr``, or else the name of the class."""
    if isinstance(bot, partial):
        settings = [*map(checks.quote, bot.args)]
        settings += [f"{key}={checks.quote(value)}" for key, value in bot.keywords.items()]
        plain = name_of(bot.func)
        full = f"{plain}({', '.join(settings)})"
    elif isinstance(name := getattr(bot, "__name__", None), str):
        return name[:_LONGEST_MADE_NAME]
    else:
        plain = type(bot).__name__
        try:
            full = repr(bot)
        except Exception:
            full = plain
    # An address would differ from run to run.
    is_readable = len(full) <= _LONGEST_MADE_NAME and " at 0x" not in full and "\n" not in full
    return sets_sorted(full).removesuffix("()") if is_readable else plain[:_LONGEST_MADE_NAME]


def sets_sorted(text: str) -> str:
    """Put the members of each set in a ``repr`` in order, which Python varies from run to run."""

    def ordered(found: re.Match[str]) -> str:
        return ", ".join(sorted(found[0].split(", "), key=lambda member: (len(member), member)))

    return _MEMBERS.sub(ordered, text)


def warn(name: str, number: int, reason: str) -> None:
    """Say why a bot forfeited, since results only count how often."""
    lines = "\n".join(map(printable, reason.splitlines()))
    logging.getLogger("dnup").warning("%r forfeits game %d: %s", name, number, lines)


class _LenientHost:
    """Stands for a ``Host``, but gives the seat of a bot that fails to a stand-in.

    Each bot has a host to itself, so that it can be sent away alone.
    """

    def __init__(self, bots: Sequence[Bot], *, seed: int) -> None:
        self.failures: list[str | None] = [None] * len(bots)
        self._dice = Random(derived("stand-in", seed, 0))
        self._hosts: list[Host] = []
        with ExitStack() as stack:
            for seat, bot in enumerate(bots):
                self._hosts.append(host_alone(bot, seat, len(bots), seed))
                stack.callback(self._dismiss, seat)
            self._stack = stack.pop_all()
        self.listens = any(host.listens for host in self._hosts)

    @property
    def seconds(self) -> tuple[float, ...]:
        """By seat, the time that its own bot has taken."""
        return tuple(host.seconds[seat] for seat, host in enumerate(self._hosts))

    def _ask(self, seat: int, view: GameView[MoveT]) -> MoveT:
        if not self.failures[seat]:
            with self._excused(seat):
                return self._hosts[seat].choose(view)
        return _STAND_IN(view, self._dice)

    def tell(self, events: Sequence[GameEvent]) -> None:
        """Give one move's events to the bots that are still playing."""
        for seat, host in enumerate(self._hosts):
            if host.listens and not self.failures[seat]:
                with self._excused(seat):
                    host.tell(events)

    def winner(self, end: GameState[Any]) -> int | None:
        """Pass a stand-in's win on to the best score of the bots that are left. Lots break ties."""
        if end.winner is None or not self.failures[end.winner]:
            return end.winner
        left = [seat for seat, failure in enumerate(self.failures) if not failure]
        self._dice.shuffle(left)
        return max(left, key=end.scores.__getitem__, default=None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def _dismiss(self, seat: int) -> None:
        with self._excused(seat):
            self._hosts[seat].close()

    @contextmanager
    def _excused(self, seat: int) -> Iterator[None]:
        try:
            yield
        except SeatError as failure:
            if failure._blame != "bot":  # Nobody has earned a win by it.
                raise
            self.failures[seat] = str(failure)[:_LONGEST_REASON]
            with suppress(SeatError):
                self._hosts[seat].close()


def _error(
    failure: SeatError, name: str, record: Record[GameState[Any]], fixture: Fixture
) -> Exception:
    """Return a host's failure as the arena's, with all that it takes to see it again."""
    cause, made = failure.__cause__ or failure, len(record.moves)
    if failure._blame == "host":
        return ArenaError(f"the machine failed while the bot {name!r} played ({described(cause)})")
    match failure.stage:
        case "copy":
            return _uncopyable(name, cause)
        case "choose" if failure._blame == "start" and not isinstance(cause, ImportError):
            what = f"never started ({described(cause)})"
        case "choose":
            what = f"failed at move {made + 1} with {described(cause)}"
        case "check":
            what = f"made an illegal move {made + 1}, {_written(failure.move)}: {cause}"
        case "observe":
            what = f"failed to observe move {made} with {described(cause)}"
        case "end_game":
            what = f"failed to end its game with {described(cause)}"
    error = BotError(f"the bot {name!r}, in seat {failure.seat}, {what}")
    error.name, error.seat, error.record = name, failure.seat, record
    error.seating, error.seed = fixture.seating, fixture.seed
    error.__notes__ = [
        *getattr(failure, "__notes__", ()),
        "error.record is the game so far. To see this again:\n"
        "play(error.record.start, [bots[i] for i in error.seating], seed=error.seed)",
    ]
    return error


def _written(move: object) -> str:
    """Write a move in its notation, and whatever else a bot returned as its ``repr``."""
    return checks.quote(str(move) if type(move).__module__.startswith("dnup.") else move)


def _uncopyable(name: str, cause: BaseException) -> InvalidValueError:
    return InvalidValueError(
        f"the bot {name!r} cannot be copied ({described(cause)}). Each game gets "
        "its own deep copy: give the bot a __deepcopy__ that shares what cannot be copied."
    )
