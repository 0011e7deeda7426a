"""Going on with a game after a bot has failed."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from random import Random
from typing import Any, Literal, Self, TypeAlias

from dnup import GameEvent, GameState, GameView
from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.protocols import MoveT
from dnup.arena._tabular import printable
from dnup.bots import Bot, HeuristicBot, Host, SeatError
from dnup.bots._host import derived

OnFailure: TypeAlias = Literal["raise", "forfeit"]

_STAND_IN = HeuristicBot()
_LONGEST_REASON = 1000


def is_forfeit(on_failure: object) -> bool:
    """Check a user's ``on_failure``, and say whether it asks for forfeits."""
    if on_failure not in ("raise", "forfeit"):
        raise InvalidValueError(
            f'on_failure must be "raise" or "forfeit", not {checks.quote(on_failure)}'
        )
    return on_failure == "forfeit"


class LenientHost:
    """Stands for a ``Host``, but gives the seat of a bot that fails to a stand-in.

    Each bot has a host to itself, so that it can be sent away alone.
    """

    def __init__(self, bots: Sequence[Bot], *, seed: int) -> None:
        self.failures: list[str | None] = [None] * len(bots)
        self._dice = Random(derived("stand-in", seed, 0))
        self._hosts: list[Host] = []
        with ExitStack() as stack:
            for seat, bot in enumerate(bots):
                alone = [bot if other == seat else None for other in range(len(bots))]
                self._hosts.append(Host(alone, seed=seed))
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
            self.failures[seat] = str(failure)[:_LONGEST_REASON]
            with suppress(SeatError):
                self._hosts[seat].close()


def warn(name: str, number: int, reason: str) -> None:
    """Say why a bot forfeited, since results only count how often."""
    lines = "\n".join(map(printable, reason.splitlines()))
    logging.getLogger("dnup").warning("%r forfeits game %d: %s", name, number, lines)
