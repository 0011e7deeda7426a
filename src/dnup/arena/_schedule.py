"""Which games are played: their deals, who sits where, and the bots' random numbers."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise, permutations, repeat
from typing import Any, SupportsIndex, TypeAlias

import attrs

from dnup import GameState
from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.words import counted
from dnup.bots._host import derived

Circle: TypeAlias = tuple[int, ...]
"""The bots that play a deal, in the order of play. A bot may have several seats."""

_MOST_SEATS = 8
"""More than any game has, and few enough to try every order of."""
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
    is_recorded: bool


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
    """The games of a run. On each deal, every bot moves up a seat a game until it has had all."""

    recorded = 0
    """How many games, from the first, keep their records."""

    def __init__(
        self, new_game: Callable[..., object], circles: Iterable[Circle], seed: int, shared: bool
    ) -> None:
        later = iter(circles)
        first = next(later)
        self.share_deals = checks.flag(shared, "share_deals")
        self._circles, self._players = chain([first], later), len(first)
        self._seed, self._deal = seed, _dealer(new_game, self._players)
        self.first_start = self._start_of(0)  # A bad ``new_game`` is refused at once.
        self._dealt, self._start = 0, self.first_start

    def fixtures(self, skipped: int, games: int) -> Iterator[Fixture]:
        """Yield the games after the first so many, as they are wanted."""
        players = self._players
        circles = (circle for circle in self._circles for _ in range(players))
        for number, circle in islice(enumerate(circles), skipped, games):
            deal = number // players if self.share_deals else number
            seating = tuple(circle[(seat - number) % players] for seat in range(players))
            yield self.fixture(number, deal, seating)

    def fixture(self, number: int, deal: int, seating: tuple[int, ...]) -> Fixture:
        """Return one game."""
        if deal != self._dealt:
            self._dealt, self._start = deal, self._start_of(deal)
        seed = derived("game", self._seed, number)
        return Fixture(number, deal, self._start, seed, seating, number < self.recorded)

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


def checked_players(players: SupportsIndex) -> int:
    """Return a number of seats that can be filled. The game may still refuse it."""
    return checks.integer(players, "players", 2, _MOST_SEATS)


def circles_for(bots: int, players: SupportsIndex | None) -> Iterator[Circle]:
    """Return a tournament's circles or, with no number of players, always the bots as they are."""
    if players is None:
        return repeat(tuple(range(bots)))
    if bots < 2:
        raise InvalidValueError(f"a tournament takes 2 bots or more, not {bots}")
    return balanced(bots, checked_players(players))


def balanced(bots: int, players: int) -> Iterator[Circle]:
    """Yield circles for ever, so that wherever they are cut off they are about as even as can be.

    >>> from itertools import islice
    >>> list(islice(balanced(3, 2), 3))
    [(0, 1), (2, 0), (1, 2)]
    """
    seats = [0] * bots
    met = [[0] * bots for _ in range(bots)]
    behind: Counter[tuple[int, int]] = Counter()

    def staleness(circle: Circle) -> int:
        """How much this order would add to the sum of the squares of ``behind``."""
        pairs = [*pairwise(circle + circle[:1])]
        return sum(2 * behind[pair] + pairs.count(pair) for pair in pairs)

    while True:
        extra: list[int] = []  # With fewer bots than seats, all play, and these play once more.
        for _ in range(players % bots):
            free = (bot for bot in range(bots) if bot not in extra)
            extra.append(min(free, key=lambda bot: seats[bot] + sum(met[bot][b] for b in extra)))
        for bot in extra:
            seats[bot] += players
        for one, other in permutations(extra, 2):
            met[one][other] += 1
        first, *rest = extra + [*range(bots)] * (players // bots)
        circle = min(((first, *order) for order in permutations(rest)), key=staleness)
        behind.update(pairwise(circle + circle[:1]))
        yield circle
