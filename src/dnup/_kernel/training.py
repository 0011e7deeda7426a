"""Teaching a network by self-play: temporal-difference learning, with Adam.

In a *lesson* the network plays a few hundred rounds. It then learns to give each position that it
chose the outlook that it had one turn later, corrected by a share of the later surprises.
"""

from math import inf, log
from typing import Annotated, Protocol

import numpy as np

from dnup._kernel import games
from dnup._kernel.chance import below, random_bits
from dnup._kernel.common import PLAYING, ROUND_OVER, AnyPosition, Floats, Ints, Records
from dnup._kernel.compiler import add_rows, compiled, inlined, record_type
from dnup._kernel.dnup.network import ENDLESS
from dnup._kernel.learned import MOST_FEATURES, NETWORK, OUTCOMES, WIDE, Brain, Mind, Singles

MOVES_A_LESSON, MOVES_A_STEP = 32_768, 512
_LONGEST_ROUND = 200
_LEARNING_RATE, _DECAY = 0.002, 0.02
#: The rate rises for so many lessons at the start, and then falls evenly to 0.
_WARMING = 10
#: The weights end as multiples of this, which keeps their files small.
_GRAIN = 1 / 512
#: How much of a surprise counts one turn earlier: the lambda of TD(lambda).
_TRACE = 0.45
#: Moves are drawn by the softmax of their values at this temperature, and some at random.
_TEMPERATURE, _RANDOM_MOVES = 0.006, 0.01
#: In one game of so many, ``HeuristicBot`` has about half of the seats.
_SPARRING = 2
#: By game, the share of its chance that a turn costs a player, so that stalling never pays.
_DELAYS = {"dnup": 0.002, "luz": 0.0}


class Example(Protocol):
    """A position that the network chose."""

    seat: int
    noted: int
    features: Annotated[list[int], np.int16, MOST_FEATURES]
    expected: Annotated[Singles, np.float32, OUTCOMES]  # the outlook of the best move
    outlook: Annotated[Singles, np.float32, OUTCOMES]  # its own, and later the one to learn
    wide: Annotated[Singles, np.float32, WIDE]  # its first layer


@inlined
def _explore(pos: AnyPosition, values: Floats, moves: int) -> int:
    """Return the place of a move that is most often the best."""
    if random_bits(pos) < _RANDOM_MOVES * 2.0**63:
        return below(pos, moves)
    best, top = 0, -inf
    for i in range(moves):
        score = values[i] - _TEMPERATURE * log(-log((random_bits(pos) + 1) / 2.0**63))
        if score > top:
            best, top = i, score
    return best


@inlined
def _set_targets(pos: AnyPosition, examples: Records, delay: float, target: Singles) -> None:
    """Work back from a round's end, and leave in each example the outlook to learn."""
    for seat in range(pos.players):
        games.write_outcome(pos, seat, target)
        for back in range(len(examples)):
            example = examples[len(examples) - 1 - back]
            if example.seat == seat:
                for i in range(OUTCOMES):
                    surprise, example.outlook[i] = target[i] - example.outlook[i], target[i]
                    target[i] = (example.expected[i] + _TRACE * surprise) * (1 - delay)
                target[ENDLESS] += delay


@inlined
def _keep(example: Example, seat: int, mind: Mind) -> None:
    example.seat, example.noted = seat, mind.noted
    for i in range(mind.noted):
        example.features[i] = mind.features[i]
    for i in range(OUTCOMES):
        example.expected[i], example.outlook[i] = mind.best_outlook[i], mind.outlook[i]


@inlined
def _play_round(pos: AnyPosition, sparring: int, brain: Brain, examples: Records) -> int:
    """Deal and play, with ``HeuristicBot`` in a mask of seats. Return the number of examples."""
    network, mind, made = brain[0][0], brain[1][0], 0
    games.deal(pos)
    for _ in range(_LONGEST_ROUND):
        if sparring >> games.to_move(pos) & 1:
            move = mind.moves[below(pos, games.heuristic_moves(pos, mind.moves[:]))]
        else:
            move = mind.moves[_explore(pos, mind.values, games.value_moves(pos, network, mind))]
            games.review(pos, move, network, mind)
            _keep(examples[made], games.to_move(pos), mind)
            made += 1
        games.apply(pos, move)
        if pos.phase != PLAYING:
            break
    return made


@compiled
def _play(tables: Records, seed: int, brain: Brain, delay: float, examples: Records) -> None:
    """Fill the examples, but for room for one round. The first table is scratch space."""
    pos, made, played, wanted = tables[0], 0, 0, len(examples) - _LONGEST_ROUND
    while made < wanted:
        tables[0] = tables[1 + played % (len(tables) - 1)]
        pos.rng, played = seed, played + 1
        sparring = below(pos, 32) if below(pos, _SPARRING) == 0 else 0
        while pos.phase == ROUND_OVER and made < wanted:
            start, made = made, made + _play_round(pos, sparring, brain, examples[made:])
            _set_targets(pos, examples[start:made], delay, brain[1][0].outlook)
        seed = random_bits(pos)


@compiled
def _sum_features(networks: Records, examples: Records, chosen: Ints) -> None:
    first = networks[0].first
    for index in chosen:
        each = examples[index]
        add_rows(each.wide, first[-1], first, each.features, (0, each.noted), np.float32(0))


@compiled
def _blame_features(slopes: Singles, examples: Records, chosen: Ints, gradient: Singles) -> None:
    for row, index in enumerate(chosen):
        for feature in examples[index].features[: examples[index].noted]:
            for i in range(WIDE):
                gradient[feature, i] += slopes[row, i]


def _add_gradient(networks: Records, examples: Records, chosen: Ints, gradients: Records) -> None:
    """Add the gradient of the cross-entropy on the chosen examples."""
    _sum_features(networks, examples, chosen)
    second, third, wide = networks["second"][0], networks["third"][0], examples["wide"][chosen]
    narrow = np.maximum(wide @ second[:-1] + second[-1], 0)
    odds = 1 + np.clip(narrow @ third[:-1] + third[-1], -30, 30) / 256
    for _ in range(8):
        odds *= odds
    slopes = odds / odds.sum(axis=1, keepdims=True) - examples["outlook"][chosen]
    for name, layer, inputs in ("third", third, narrow), ("second", second, wide):
        gradients[name][0, :-1], gradients[name][0, -1] = inputs.T @ slopes, slopes.sum(axis=0)
        slopes = slopes @ layer[:-1].T * (inputs > 0)
    _blame_features(slopes, examples, chosen, gradients["first"][0])
    gradients["first"][0, -1] = slopes.sum(axis=0)


@compiled
def _adam(
    weights: Singles, gradient: Singles, momentum: Singles, variance: Singles, rate: np.float32
) -> None:
    one, tiny = np.float32(1), np.float32(1e-12)  # Numbers that fade to nothing are slow.
    for i in range(len(weights)):
        momentum[i] += np.float32(0.1) * (gradient[i] + tiny - momentum[i])
        variance[i] += np.float32(0.002) * (gradient[i] * gradient[i] + tiny - variance[i])
        step = momentum[i] / (np.sqrt(variance[i]) + np.float32(0.02))
        weights[i] = weights[i] * (one - rate * np.float32(_DECAY)) - rate * step
        gradient[i] = 0


class Course:
    """A network that learns a game at some tables, from a start or else from random weights."""

    def __init__(self, game: str, tables: list[Records], seed: int, start: Records | None) -> None:
        self._delay, self._minds = _DELAYS[game], np.zeros(1, games.KERNELS[game].network.MIND)
        self._tables, self._seed = tables[0].repeat(len(tables) + 1), seed
        self._tables[1:] = np.concatenate(tables)
        self._state = np.zeros(4, NETWORK)  # The weights, their gradient, and Adam's two averages.
        rng = np.random.default_rng(seed)
        for name, spread in ("first", 0.04), ("second", 0.12), ("third", 0.1):
            layer = self._state[name][0]
            layer[:] = rng.normal(0, spread, layer.shape) if start is None else start[name][0]

    def teach(self, lesson: int, lessons: int, moves: int) -> None:
        """Give one of so many lessons, with so many moves."""
        rng, state = np.random.default_rng([self._seed, lesson]), self._state
        brain = state[:1], self._minds
        examples = np.zeros(moves + _LONGEST_ROUND, record_type(Example))
        _play(self._tables, int(rng.integers(2**63)), brain, self._delay, examples)
        rate = np.float32(_LEARNING_RATE * min((lesson + 1) / _WARMING, 1 - lesson / lessons))
        order, rows = rng.permutation(moves), state.view(np.float32).reshape(4, -1)
        for done in range(0, moves, MOVES_A_STEP):
            _add_gradient(state[:1], examples, order[done : done + MOVES_A_STEP], state[1:2])
            _adam(rows[0], rows[1], rows[2], rows[3], rate)

    def weights(self) -> Singles:
        """Return the layers so far, end to end."""
        return np.round(self._state[:1].view(np.float32) / _GRAIN) * np.float32(_GRAIN)
