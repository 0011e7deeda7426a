"""Which games are played: their deals, who sits where, and the bots' random numbers."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from dnup import GameState
from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.words import counted
from dnup.bots._host import derived

_WHAT_STARTS = "a game starts from a state, such as new_game(players) or record.state, not"
_WHAT_DEALS = "new_game must be dnup.new_game, luz.new_game or a partial of one"


@attrs.frozen
class Fixture:
    """All that fixes one game, but for the bots."""

    number: int
    start: GameState[Any]
    seed: int
    """The source of each seat's ``rng``."""

    @property
    def seating(self) -> tuple[int, ...]:
        """By seat, the index of its bot. Every bot moves up one seat each game."""
        players = self.start.players
        return tuple((seat - self.number) % players for seat in range(players))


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


def fixtures(
    new_game: Callable[..., object], players: int, games: int, seed: int, share_deals: bool
) -> Iterator[Fixture]:
    """Return the games in order, as they are wanted. A bad ``new_game`` is refused at once."""
    sharing = max(players, 1) if share_deals else 1
    deal = _dealer(new_game, players)

    def start_of(number: int) -> GameState[Any]:
        try:
            state = deal(derived("deal", seed, number // sharing))
        except InvalidValueError as error:
            bots = counted(players, "bot")
            raise InvalidValueError(f"cannot deal for {bots}, one a seat: {error}") from error
        return checked_start(state, players, f"{_WHAT_DEALS}; it returned")

    def each(start: GameState[Any]) -> Iterator[Fixture]:
        for number in range(games):
            if number and number % sharing == 0:
                start = start_of(number)
            yield Fixture(number, start, derived("game", seed, number))

    return each(start_of(0))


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
