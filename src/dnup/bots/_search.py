"""Search: playouts in sampled worlds, shared among the moves by sequential halving."""

import logging
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from math import fsum, inf, sqrt
from operator import add
from random import Random
from time import perf_counter
from typing import Any, Generic, Protocol, SupportsIndex, TypeVar

import attrs

from dnup import _kernel
from dnup._core import checks
from dnup._core.errors import InvalidValueError, MissingExtraError, install_hint
from dnup._core.protocols import GameState, GameView, MoveT
from dnup._core.values import Immutable
from dnup._games import DESCRIPTIONS
from dnup.bots._base import BothGames, game_seen, moves_to_choose, rules_of
from dnup.bots._network import Network, checked_network, shipped_helps, weights_for
from dnup.bots._simple import HeuristicBot, knowledge_of

MoveT_co = TypeVar("MoveT_co", covariant=True)

_LONGEST_SEARCH = 86_400  # seconds
_MOVE_LIMIT = 200  # A longer playout is cut short, and is worth nothing (D17).
#: The chance that all the points at stake in a round count for, so that they settle close calls.
_POINTS = 0.005
_MANY = 16  # playouts
#: The search's choice stays first in a ranking unless another move's chance is this much higher.
#: That is for the default budget. A smaller one is noisier, and needs more.
_CLEARLY = 0.07


@attrs.frozen(kw_only=True)
class Estimate(Immutable, Generic[MoveT_co]):
    """What playouts say about one move."""

    move: MoveT_co
    """A legal move."""

    value: float
    """The estimated chance, from 0 to 1, of winning the whole game after it."""

    playouts: int
    """How many of the search's playouts began with it."""


class Simulator(Protocol):
    """Plays a view's legal moves out, in one given world or else in freshly sampled ones.

    A move is its index in ``legal_moves()``.
    """

    #: How good each move looks before any playout, as a head start in playouts won.
    priors: Sequence[float]
    #: The number of playouts that take a fraction of a second.
    default_budget: int

    @property
    def measures_each(self) -> bool:
        """Whether ``chances`` measures every move itself, and takes nothing from the search."""

    def run(self, moves: Sequence[int], worlds: int) -> Sequence[Sequence[float]]:
        """Return each move's winning chances and its points, added up over the same worlds."""

    def chances(self, found: dict[int, float], spent: int, deadline: float) -> dict[int, float]:
        """Return each move's figure, given what a search of so many playouts found, best first."""

    def run_seats(self, views: Sequence[GameView[Any]], times: int) -> Sequence[float]:
        """Return the winning chances of every seat in the given world, added up over playouts."""


class OnEngine:
    """Playouts in plain Python, by simpler players than the kernel's."""

    default_budget = 200
    measures_each = False

    def __init__(self, view: GameView[Any], rng: Random, world: GameState[Any] | None) -> None:
        self._view, self._rng, self._knowledge = view, rng, knowledge_of(view)
        self._world = world
        self.priors: Sequence[float] = [-cost / 100 for cost in self._knowledge.costs(view)]

    def run(self, moves: Sequence[int], worlds: int) -> list[list[float]]:
        """Return each move's winning chances and its points, added up over the same worlds."""
        legal, seat = self._view.legal_moves(), self._view.seat
        chances, points = [0.0] * len(moves), [0.0] * len(moves)
        for _ in range(worlds):
            world = self._draw()
            for i, move in enumerate(moves):
                end = self._play_out(world.apply(legal[move]))
                chances[i] += self._worth(end, seat)
                points[i] += end.scores[seat] - world.scores[seat]
        return [chances, points]

    def chances(self, found: dict[int, float], spent: int, deadline: float) -> dict[int, float]:
        """Return the search's estimates, since there are no better players to ask."""
        return found

    def run_seats(self, views: Sequence[GameView[Any]], times: int) -> list[float]:
        """Return the winning chances of every seat in the given world, added up over playouts."""
        ends = [self._play_out(self._draw()) for _ in range(times)]
        return [fsum(self._worth(end, view.seat) for end in ends) for view in views]

    def _draw(self) -> GameState[Any]:
        return self._world or self._view.sample(self._rng)

    def _play_out(self, state: GameState[Any]) -> GameState[Any]:
        for _ in range(_MOVE_LIMIT):
            if state.is_over or state.round > self._view.round:
                break
            move = self._knowledge.quick_move(state, self._rng)
            state = state.apply(move or HeuristicBot()(state.view(state.to_move), self._rng))
        return state

    def _worth(self, end: GameState[Any], seat: int) -> float:
        if end.is_over:
            return float(end.winner == seat)
        return self._knowledge.chance(end, seat) if end.round > self._view.round else 0.0


def has_kernel() -> bool:
    """Say whether the kernel can run. If not, say once how to get it."""
    if obstacle := _kernel.obstacle():
        is_missing = isinstance(obstacle, MissingExtraError)
        _advise(install_hint("fast") if is_missing else f"see to this: {obstacle}")
    return obstacle is None


@cache
def _advise(remedy: str) -> None:
    logging.getLogger("dnup").warning(
        "Searching without the compiled kernel. To search far faster, %s.", remedy
    )


def simulator_for(
    view: GameView[Any],
    rng: Random,
    world: GameState[Any] | None = None,
    *,
    judged: bool = False,
    network: Network | None = None,
) -> Simulator:
    """Return the fastest simulator there is, ready to run.

    :param judged: Whether a network gives the priors and cuts playouts short, where that helps.
    """
    if not (network or has_kernel()):
        return OnEngine(view, rng, world)
    rules, weights = rules_of(view), None
    if judged and (network or shipped_helps(rules)):
        weights = weights_for(network, game_seen(view).name, rules)
    from dnup.bots._on_kernel import OnKernel  # It loads Numba.

    return OnKernel(view, knowledge_of(view), rng, world, weights)


class _Tally:
    """Each move's playouts so far."""

    def __init__(self, simulator: Simulator) -> None:
        self.simulator = simulator
        self.totals = [0.0] * len(simulator.priors)
        self.points = self.totals.copy()
        self.counts = [0] * len(simulator.priors)

    def play(self, moves: Sequence[int], worlds: int, deadline: float = inf) -> None:
        """Try the moves in so many more worlds, or as many as fit before the deadline."""
        # Compiled code sees neither the clock nor Ctrl-C, so it runs in short batches.
        longest = max(1, self.simulator.default_budget // len(moves))
        batch = longest if deadline == inf else 1
        while worlds and ((start := perf_counter()) < deadline or not self.counts[moves[0]]):
            batch = min(batch, worlds)
            for move, total, points in zip(moves, *self.simulator.run(moves, batch), strict=True):
                self.totals[move] += total
                self.points[move] += points
                self.counts[move] += batch
            worlds -= batch
            now = perf_counter()
            fitting = batch * (deadline - now) / (now - start + 1e-9) / 2
            batch = max(1, int(min(longest, fitting)))


def _halve(tally: _Tally, playouts: int, seconds: float, a_point: float) -> list[tuple[int, float]]:
    """Return the moves, best first, with their values.

    Each stage has an equal share of the budget, and drops the worse half of the moves.
    """
    totals, points, priors = tally.totals, tally.points, tally.simulator.priors
    ranking = list(range(len(priors)))
    alive, end = len(ranking), perf_counter() + seconds
    totals_when_dropped: dict[int, list[float]] = {}
    for stages_left in range(max(1, (alive - 1).bit_length()), 0, -1):
        moves, spent, now = ranking[:alive], sum(tally.counts), perf_counter()
        affordable = max(0, playouts - spent) // alive
        worlds = max(affordable // stages_left, 1 if affordable or not spent else 0)
        tally.play(moves, worlds, now + (end - now) / stages_left)
        # Once many playouts show no difference at all, a first impression has nothing to add.
        is_tied = tally.counts[moves[0]] >= _MANY and len({totals[move] for move in moves}) == 1
        merits = {i: totals[i] + a_point * points[i] + (0 if is_tied else priors[i]) for i in moves}
        ranking[:alive] = sorted(moves, key=merits.__getitem__, reverse=True)
        totals_when_dropped |= dict.fromkeys(moves, totals.copy())
        alive = (alive + 1) // 2

    # A move dropped early is measured against the best in the worlds that both were tried in.
    best = ranking[0]
    top = min(1.0, totals[best] / tally.counts[best])

    def value(move: int) -> float:
        rival = totals_when_dropped[move][best]
        return top * min(1.0, totals[move] / rival) if rival else 0.0

    # A lucky few playouts must not lift a move above one that went on to be tried more.
    ranking[1:] = sorted(
        ranking[1:], key=lambda move: (-tally.counts[move], -round(value(move), 3))
    )
    return list(zip(ranking, accumulate(map(value, ranking[1:]), min, initial=top), strict=True))


def _playouts(playouts: SupportsIndex | None) -> int | None:
    return None if playouts is None else checks.integer(playouts, "playouts", 1)


def _seconds(seconds: float | None) -> float | None:
    if seconds is None:
        return None
    return checks.real(seconds, "seconds", 0, _LONGEST_SEARCH, above=True)


@attrs.frozen(kw_only=True, repr=False)
class SearchBot(BothGames):
    """Tries each move in many worlds that fit its view, and makes the one that wins most.

    It stops at whichever budget runs out first, but tries every move at least once. With neither,
    it takes 5,000 playouts a move, or 200 without the ``fast`` extra. With no ``seconds``, the
    same view and ``rng`` give the same move.

    >>> import dnup, random
    >>> hands = [dnup.parse_cards("7/1 7/3"), dnup.parse_cards("2/5")]
    >>> view = dnup.from_position(hands, scores=[2, 2], zone=1).view(0)
    >>> best = SearchBot(playouts=100).rank(view, random.Random(0))[0]
    >>> print(best.move, best.value)
    play 7/1 7/3 1.0
    """

    playouts: int | None = attrs.field(default=None, converter=_playouts)
    """The most playouts for one decision, shared among its moves."""

    seconds: float | None = attrs.field(default=None, converter=_seconds)
    """The most time for one decision. Loading or compiling the kernel does not count."""

    network: Network | None = attrs.field(default=None, converter=checked_network)
    """The weights that guide it, in their game alone. ``None`` means each game's shipped ones."""

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return the move that the search finds best. A forced move takes no search."""
        moves = moves_to_choose(view, rng)
        if len(moves) == 1:
            return moves[0]
        (best, _), *_ = self._search(view, self._tally(view, rng), self.seconds or inf)
        return moves[best]

    def __repr__(self) -> str:  # Journals know a bot by this.
        own = f", network={self.network}" if self.network else ""
        return f"{type(self).__name__}(playouts={self.playouts}, seconds={self.seconds}{own})"

    def rank(self, view: GameView[MoveT], rng: Random) -> tuple[Estimate[MoveT], ...]:
        """Return an estimate for every legal move, best first.

        A value is the chance of winning if every seat plays on as :class:`NeuralBot` does. Finding
        it takes half of ``seconds``, or in LUZ about seven times as long as the search. Without
        the ``fast`` extra, it is the chance among the search's simulated players.

        The bot's own move comes first, and no move has a higher value than one before it. Most
        playouts go to the best few moves, which come before the rest, so the values of poor ones
        are rough. Where chances cannot tell moves apart, the round's points do.

        In LUZ, and in dnup once at most three cards are hidden, networks play each move out, and
        their results set the order. The bot's own move then loses first place if another's chance
        is clearly higher: by 0.07, or more if the budget is small.
        """
        moves = moves_to_choose(view, rng)
        tally = self._tally(view, rng)
        deadline = perf_counter() + (self.seconds or inf)
        found = dict(self._search(view, tally, (self.seconds or inf) / 2))
        spent = sum(tally.counts)
        chances = tally.simulator.chances(found, spent, deadline)
        margin = _CLEARLY * sqrt(max(1, tally.simulator.default_budget / spent))
        own, highest = chances[next(iter(found))], max(chances.values())
        top = highest if highest - own > margin else own
        # Moves with the same percentage stay in the search's order, which knows their points.
        ranking = sorted(found, key=lambda move: -round(min(top, chances[move]), 2))
        values = accumulate((chances[move] for move in ranking), min)
        return tuple(
            Estimate(move=moves[move], value=value, playouts=tally.counts[move])
            for move, value in zip(ranking, values, strict=True)
        )

    def _tally(self, view: GameView[Any], rng: Random) -> _Tally:
        return _Tally(simulator_for(view, rng, judged=True, network=self.network))

    def _search(self, view: object, tally: _Tally, seconds: float) -> list[tuple[int, float]]:
        unlimited = checks.LARGEST**2 if self.seconds else tally.simulator.default_budget
        a_point = _POINTS / knowledge_of(view).stake(view)
        return _halve(tally, self.playouts or unlimited, seconds, a_point)


def estimate_moves(
    view: GameView[MoveT],
    rng: Random,
    *,
    playouts_each: SupportsIndex,
    moves: Iterable[MoveT] | None = None,
    worlds: Iterable[GameState[MoveT]] | None = None,
) -> tuple[Estimate[MoveT], ...]:
    """Return an estimate for each legal move, in their order, from so many playouts each.

    All moves are tried in the same sampled worlds, so their differences are more exact than
    their values. The same view and ``rng`` give the same estimates.

    >>> import dnup, random
    >>> state = dnup.new_game(players=4, seed=1)
    >>> estimates = estimate_moves(state.view(state.to_move), random.Random(0), playouts_each=5)
    >>> [estimate.move for estimate in estimates] == list(state.legal_moves())
    True

    :param moves: Estimate only these, in this order.
    :param worlds: Play in these states, each of which gives the seat this view, and sample none.
        They take turns, so with fewer playouts than worlds the last ones go unused.
    :raises IllegalMoveError: if one of ``moves`` is not legal.
    """
    legal = moves_to_choose(view, rng)
    count = checks.integer(playouts_each, "playouts_each", 1)
    wanted = legal if moves is None else checks.items(moves, "moves", "moves")
    for move in wanted:
        view.check(move)
    given = (None,) if worlds is None else _fitting(worlds, view)[:count]
    if not wanted:
        return ()
    index = {move: i for i, move in enumerate(legal)}
    tried, totals = sorted({index[move] for move in wanted}), [0.0] * len(legal)
    for turn, world in enumerate(given):
        tally = _Tally(simulator_for(view, rng, world))
        tally.play(tried, len(range(turn, count, len(given))))
        totals = list(map(add, totals, tally.totals))
    return tuple(
        Estimate(move=move, value=min(1.0, totals[index[move]] / count), playouts=count)
        for move in wanted
    )


def _check_state(state: object, name: str) -> None:
    if not any(isinstance(state, game.state) for game in DESCRIPTIONS.values()):
        raise checks.wrong_type(state, name, "a whole state, as from view.sample(rng)")


def _fitting(
    worlds: Iterable[GameState[MoveT]], view: GameView[MoveT]
) -> tuple[GameState[MoveT], ...]:
    """Return the worlds, having checked that the view could be of each."""
    states = checks.items(worlds, "worlds", "states")
    if not states:
        raise InvalidValueError("worlds is empty: give at least one state, or leave it out")
    for i, state in enumerate(states):
        _check_state(state, f"worlds[{i}]")
        if state.players != view.players or state.view(view.seat) != view:
            raise InvalidValueError(
                f"worlds[{i}] does not fit the view: it shows seat {view.seat} something else"
            )
    return states


def estimate_state(
    state: GameState[MoveT], rng: Random, *, playouts: SupportsIndex
) -> tuple[float, ...]:
    """Return each seat's chance of winning the game from a state, by so many playouts.

    The cards lie as the state has them, but no simulated player sees more than its own view, and
    later deals are not looked at. The chances add up to 1, less the share of playouts that stall.

    >>> import dnup, random
    >>> hands = [dnup.parse_cards("7/1 7/3"), dnup.parse_cards("2/5")]
    >>> estimate_state(dnup.from_position(hands, zone=1), random.Random(0), playouts=10)
    (0.75, 0.25)
    """
    _check_state(state, "state")
    checks.instance(rng, Random, "rng")
    count = checks.integer(playouts, "playouts", 1)
    if state.is_over:
        return tuple(float(seat == state.winner) for seat in range(state.players))
    views = [state.view(seat) for seat in range(state.players)]
    simulator, totals = simulator_for(views[state.to_move], rng, state), [0.0] * state.players
    for done in range(0, count, simulator.default_budget):  # In batches, so that Ctrl-C is heard.
        batch = min(simulator.default_budget, count - done)
        totals = list(map(add, totals, simulator.run_seats(views, batch)))
    return tuple(min(1.0, total / count) for total in totals)
