"""Seating bots for one game: their copies, their dice, their turns and their end."""

import errno
from collections.abc import Iterable
from contextlib import suppress
from copy import deepcopy
from hashlib import shake_256
from random import Random
from time import perf_counter
from typing import Literal, Self, SupportsIndex, TypeAlias, final

from dnup._core import checks
from dnup._core.dealing import FRESH_SEED_BITS, checked_seed
from dnup._core.errors import DnupError, IllegalMoveError, InvalidValueError
from dnup._core.protocols import GameView, MoveT
from dnup._core.values import GameEvent
from dnup.bots._base import Bot, check_is_bot, has_turn, no_move, no_view

_Stage: TypeAlias = Literal["copy", "choose", "check", "observe", "end_game"]
_FAILED: dict[_Stage, str] = {
    "copy": "cannot be copied",
    "choose": "failed to choose a move",
    "check": "made an illegal move",
    "observe": "failed to observe a move",
    "end_game": "failed to end its game",
}

Blame: TypeAlias = Literal["bot", "start", "host"]
"""A bot's own failure, a bot that never began to play, or a failure of the machine that runs it."""

_SHORTAGES = {errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EAGAIN}
_SHORTAGES |= {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


class ProgramError(DnupError):
    """A :class:`ProcessBot`'s program failed. The message has the cause and the end of its log."""

    _blame: Blame = "bot"


class SeatError(DnupError):
    """The bot in one seat of a :class:`Host` failed. What was raised is the ``__cause__``."""

    seat: int
    """Where it sits."""
    stage: _Stage
    """What failed: copying it, its choice, the check of that move, or the method of that name."""
    move: object = None
    """What the bot returned, if that was no legal move."""
    _blame: Blame = "bot"


@final
class Host:
    """The bots of one game. The game itself stays with whoever runs it.

    Use it in a ``with`` block, or call :meth:`close`. Any thread may call it, one at a time.

    :param bots: A bot for each seat, or ``None`` where a person sits. Each seat gets its own deep
        copy, so the bots given never change.
    :param seed: Fixes each seat's ``rng``, as in :func:`dnup.arena.play`. ``None`` draws one.
    :param rngs: In place of a seed, the very ``rng`` to hand to each seat's bot.
    :raises SeatError: if a bot cannot be copied.
    """

    def __init__(
        self,
        bots: Iterable[Bot | None],
        *,
        seed: SupportsIndex | None = None,
        rngs: Iterable[Random] | None = None,
    ) -> None:
        given = checks.items(bots, "bots", "bots, one a seat")
        seated = {seat: bot for seat, bot in enumerate(given) if bot is not None}
        for seat, bot in seated.items():
            check_is_bot(bot, f"bots[{seat}]")
        self._rngs = _rngs(len(given), seed, rngs)
        self._seconds = [0.0] * len(given)
        self._is_closed = False
        self._bots: dict[int, Bot] = {}
        try:
            for seat, bot in seated.items():
                try:
                    self._bots[seat] = deepcopy(bot)
                except KeyboardInterrupt:
                    raise
                except BaseException as error:
                    raise blamed(seat, "copy", error) from error
        except BaseException as error:
            self.__exit__(type(error), error, None)
            raise
        self._listeners = self._having("observe")

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats that bots have."""
        return tuple(self._bots)

    @property
    def listens(self) -> bool:
        """Whether any bot has ``observe``. If none has, the events need not even be made."""
        return bool(self._listeners)

    @property
    def seconds(self) -> tuple[float, ...]:
        """By seat, the time on the clock that its bot has taken so far."""
        return tuple(self._seconds)

    def choose(self, view: GameView[MoveT]) -> MoveT:
        """Return the legal move that the bot in a view's seat chooses. It is yours to make.

        :raises SeatError: if the bot raises or chooses an illegal move. It may be asked again.
        :raises InvalidValueError: if that seat has no bot, or is not to move.
        """
        try:
            is_due = view.seat in self._bots and has_turn(view)
        except AttributeError:  # Asking first whether it is a view would be slow.
            is_due = False
        if not is_due or self._is_closed:
            raise self._refusal(view)
        move = self._ask(view.seat, view)
        try:
            view.check(move)
        except IllegalMoveError as error:
            raise blamed(view.seat, "check", error, move) from error
        return move

    def tell(self, events: Iterable[GameEvent]) -> None:
        """Give one move's events to every bot that has ``observe``. Do so after any seat's move.

        :raises SeatError: once all have heard, for the first that failed. Its notes name the rest.
        """
        if self._is_closed:
            raise _closed()
        if not isinstance(events, tuple):  # Each bot must find them all.
            events = checks.items(events, "events", "one move's events")
        self._call_each(self._listeners, "observe", events)

    def close(self) -> None:
        """Call ``end_game()`` on every bot that has it. Closing again does nothing.

        :raises SeatError: as :meth:`tell` does. If a ``with`` block is left by an exception, that
            one is raised instead, with a note of this one.
        """
        if not self._is_closed:
            self._is_closed = True
            self._call_each(self._having("end_game"), "end_game")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            self.close()
        except SeatError as failure:
            if error is None:
                raise
            error.add_note(f"Also, {failure}")

    def _ask(self, seat: int, view: GameView[MoveT]) -> MoveT:
        """Return a bot's move unchecked: for our own loops, in which making it checks it."""
        began = perf_counter()
        try:
            move: MoveT = self._bots[seat](view, self._rngs[seat])
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # SystemExit and CancelledError are a bot's faults too.
            raise blamed(seat, "choose", error) from error
        finally:
            self._seconds[seat] += perf_counter() - began
        return move

    def _having(self, method: str) -> list[int]:
        return [seat for seat, bot in self._bots.items() if callable(getattr(bot, method, None))]

    def _call_each(self, seats: list[int], method: _Stage, *arguments: object) -> None:
        """Call a method of several bots, so that no failure costs another bot its call."""
        failures: list[SeatError] = []
        for done, seat in enumerate(seats, 1):
            began = perf_counter()
            try:
                getattr(self._bots[seat], method)(*arguments)
            except KeyboardInterrupt as stop:
                if method == "end_game":  # Even after Ctrl-C, every bot gets to clean up.
                    try:
                        self._call_each(seats[done:], method)
                    except SeatError as failure:
                        failures.append(failure)
                for each in failures:
                    stop.add_note(f"Also, {each}")
                raise
            except BaseException as error:
                failures.append(blamed(seat, method, error))
            self._seconds[seat] += perf_counter() - began
        if failures:
            for later in failures[1:]:
                failures[0].add_note(f"Also, {later}")
            raise failures[0]

    def _refusal(self, view: object) -> InvalidValueError:
        if self._is_closed:
            return _closed()
        if not isinstance(view, GameView):
            return no_view(view)
        if view.seat not in self._bots:
            return InvalidValueError(f"seat {view.seat} has no bot")
        return no_move(view)


def _closed() -> InvalidValueError:
    return InvalidValueError("this host is closed: each game needs a new one")


def blamed(seat: int, stage: _Stage, cause: BaseException, move: object = None) -> SeatError:
    """Return the error that puts a failure down to a seat."""
    error = SeatError(f"the bot in seat {seat} {_FAILED[stage]} ({described(cause)})")
    error.seat, error.stage, error.move, error.__cause__ = seat, stage, move, cause
    if isinstance(cause, ProgramError):
        error._blame = cause._blame
    elif isinstance(cause, ImportError):  # Such as a missing extra.
        error._blame = "start"
    elif is_shortage(cause):
        error._blame = "host"
    return error


def is_shortage(error: BaseException) -> bool:
    """Say whether the machine has run out of descriptors, memory, processes or disk."""
    if isinstance(error, OSError):
        return error.errno in _SHORTAGES
    return isinstance(error, MemoryError)


def _rngs(players: int, seed: SupportsIndex | None, given: Iterable[Random] | None) -> list[Random]:
    if given is None:
        seed = checked_seed(seed)
        return [Random(derived("seat", seed, seat)) for seat in range(players)]
    if seed is not None:
        raise InvalidValueError("give a seed or rngs, not both")
    rngs = checks.by_seat(given, players, "rngs", "generators")
    return [checks.instance(rng, Random, "each of rngs") for rng in rngs]


def derived(purpose: str, seed: int, number: int) -> int:
    """Return a seed from which neither ``seed`` nor any other derived one can be worked out."""
    text = f"arena:{purpose}:{seed}:{number}"  # Seeded games rest on these very words.
    return int.from_bytes(shake_256(text.encode()).digest(FRESH_SEED_BITS // 8))


def described(error: BaseException) -> str:
    """Return an exception's kind and message, even if its ``__str__`` is broken."""
    message = ""
    with suppress(Exception):
        message = str(error)
    return f"{type(error).__name__}: {message}" if message else type(error).__name__
