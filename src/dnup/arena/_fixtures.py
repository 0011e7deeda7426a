"""Which games are played: their deals, who sits where, and the bots' random numbers."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

import attrs

from dnup import GameState
from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.words import counted
from dnup.arena._seating import Table
from dnup.bots._host import derived

_WHAT_STARTS = "a game starts from a state, such as new_game(players) or record.state, not"
_WHAT_DEALS = "new_game must be dnup.new_game, luz.new_game or a partial of one"


@attrs.frozen
class Fixture:
    """All that fixes one game, but for the bots."""

    number: int
    deal: int
    start: GameState[Any]
    seed: int
    """The source of each seat's ``rng``."""
    seating: tuple[int, ...]
    """By seat, the index of its bot."""


def checked_start(state: object, bots: int, wanted: str = _WHAT_STARTS) -> GameState[Any]:
    """Return a state with one seat for each bot, and refuse all else by saying what is wanted."""
    if not isinstance(state, GameState):
        raise InvalidTypeError(f"{wanted} {checks.quote(state)}")
    if state.players != bots:
        raise InvalidValueError(
            f"the game has {state.players} seats and there must be a bot for each, "
            f"not {counted(bots, 'bot')}"
        )
    return state


class Schedule:
    """The games of a run. At each table, every bot moves up a seat a game until it has had all."""

    def __init__(
        self,
        new_game: Callable[..., object],
        tables: Iterable[Table],
        games: int,
        seed: int,
        share_deals: bool,
    ) -> None:
        later = iter(tables)
        first = next(later)
        self.share_deals = checks.flag(share_deals, "share_deals")
        self._tables, self._players = chain([first], later), len(first)
        self._games, self._seed = games, seed
        self._deal = _dealer(new_game, self._players)
        self.first_start = self._start_of(0)  # A bad ``new_game`` is refused at once.

    def fixtures(self, skipped: int) -> Iterator[Fixture]:
        """Yield the games after the first so many, as they are wanted."""
        players, dealt, start = self._players, 0, self.first_start
        tables = (table for table in self._tables for _ in range(players))
        for number, table in islice(enumerate(tables), skipped, self._games):
            deal = number // players if self.share_deals else number
            if deal != dealt:
                dealt, start = deal, self._start_of(deal)
            seating = tuple(table[(seat - number) % players] for seat in range(players))
            yield Fixture(number, deal, start, derived("game", self._seed, number), seating)

    def _start_of(self, deal: int) -> GameState[Any]:
        try:
            state = self._deal(derived("deal", self._seed, deal))
        except InvalidValueError as error:
            bots = counted(self._players, "bot")
            raise InvalidValueError(f"cannot deal for {bots}, one a seat: {error}") from error
        return checked_start(state, self._players, f"{_WHAT_DEALS}; it returned")


def _dealer(new_game: Callable[..., object], players: int) -> Callable[[int], object]:
    """Return a function from a seed to a first state."""
    if not callable(new_game):
        raise InvalidTypeError(f"{_WHAT_DEALS}, not {checks.quote(new_game)}")
    fixed = getattr(new_game, "keywords", {})
    if fixed.get("seed") is not None:
        raise InvalidValueError(
            "new_game has a seed of its own, so every deal would be the same: "
            "give the seed to the arena instead"
        )
    if "players" not in fixed:
        if _accepts(new_game, players=players, seed=0):
            return lambda seed: new_game(players=players, seed=seed)
        if _accepts(new_game, players, seed=0):
            return lambda seed: new_game(players, seed=seed)
    if _accepts(new_game, seed=0):
        return lambda seed: new_game(seed=seed)
    raise InvalidTypeError(f"{_WHAT_DEALS}: it is called as new_game(players=..., seed=...)")


def _accepts(function: Callable[..., object], /, *args: object, **kwargs: object) -> bool:
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except (TypeError, ValueError):
        return False
    return True
