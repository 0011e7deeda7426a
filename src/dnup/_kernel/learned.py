"""What self-play has learned: the playout policies' weights, and the networks.

Both describe what they judge by *features*, which are numbers of cells in some tables. A policy
scores a move by the sum of its features' weights. A network has a row of its first layer for each
feature, and their sum goes through one more layer to an *outlook*: the chances of ``OUTCOMES`` ways
for the round to end. Its sums are taken in a fixed order, so every machine has the same outlook.

After a change to a table, learn again: ``python -m tests.benchmarks training`` or ``networks``.
A change to a network's features also needs a new version of its file, in ``bots._network``.
"""

import json
from functools import cache
from importlib import resources
from math import prod
from typing import Annotated, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnup._kernel.common import MOST_MOVES, Floats, Ints, Records
from dnup._kernel.compiler import add_rows, compiled, inlined, record_type

Weights: TypeAlias = NDArray[np.int16]
Singles: TypeAlias = NDArray[np.float32]
#: A network and a mind, each as an array of one.
Brain: TypeAlias = tuple[Records, Records]
#: A seat's chance of winning the game, and its points in this round.
Worth: TypeAlias = tuple[float, float]


class Tables:
    """Tables of features, laid end to end in the order in which they are added."""

    size = 0

    def add(self, *shape: int) -> tuple[int, ...]:
        """Return a new table: its start and its shape. Its axes are named where it is used."""
        self.size += prod(shape)
        return (self.size - prod(shape), *shape)


@inlined
def cell(table: tuple[int, ...], place: tuple[int, ...]) -> int:
    """Return the number of a table's weight. A coordinate past the end counts as the last."""
    number = 0
    for axis in range(len(place)):
        number = number * table[axis + 1] + min(place[axis], table[axis + 1] - 1)
    return table[0] + number


@inlined
def total(weights: Weights, cells: tuple[int, ...], offset: int) -> int:
    """Return the sum of the weights so far past some cells."""
    score = 0
    for number in cells:
        score += weights[np.uint64(number + offset)]
    return score


@cache
def shipped_policy(name: str) -> Weights:
    """Return the weights for ``"dnup"``, ``"dnup for two"`` or ``"luz"``."""
    text = resources.files("dnup._kernel").joinpath("weights.json").read_text(encoding="ascii")
    weights = np.array(json.loads(text)[name], np.int16)
    weights.flags.writeable = False  # As a compiled constant is, so that one compilation serves.
    return weights


FEATURES, WIDE, NARROW, OUTCOMES = 4864, 128, 64, 64
#: Each decision takes one random number below this.
DRAWS = 4096
#: Room for the features of any position under any ``Rules``.
MOST_FEATURES = 256


class Network(Protocol):
    """The weights. The last row of each layer is its bias."""

    first: Annotated[Singles, np.float32, (FEATURES, WIDE)]
    second: Annotated[Singles, np.float32, (WIDE + 1, NARROW)]
    third: Annotated[Singles, np.float32, (NARROW + 1, OUTCOMES)]


class Mind(Protocol):
    """Scratch space for one decision at a time."""

    noted: int
    shared: int  # so many of the features noted are the same for the next few positions
    best: int  # the place of the best move among the legal ones
    features: Annotated[list[int], np.int16, MOST_FEATURES]
    base: Annotated[Singles, np.float32, WIDE]  # the sum of the shared features
    wide: Annotated[Singles, np.float32, WIDE]
    narrow: Annotated[Singles, np.float32, NARROW]
    odds: Annotated[Singles, np.float32, OUTCOMES]
    outlook: Annotated[Singles, np.float32, OUTCOMES]  # of the move being judged
    best_outlook: Annotated[Singles, np.float32, OUTCOMES]
    worths: Annotated[Singles, np.float32, (2, OUTCOMES)]  # what each outcome is worth to the mover
    moves: Annotated[Ints, np.int64, MOST_MOVES]  # the legal moves
    values: Annotated[Floats, np.float64, MOST_MOVES]  # and their chances of winning the game


NETWORK = record_type(Network)
_ZERO, _ONE, _STEEPEST, NO_FLOOR = np.array([0, 1, 30, -np.inf], np.float32)


@inlined
def note(mind: Mind, feature: int) -> None:
    """Add a feature to the position being described."""
    mind.features[mind.noted & MOST_FEATURES - 1] = feature
    mind.noted += 1


@compiled
def share(mind: Mind, network: Network) -> None:
    """Make the features noted so far a part of each position that is judged from now on."""
    mind.shared = mind.noted
    add_rows(mind.base, network.first[-1], network.first, mind.features, (0, mind.shared), NO_FLOOR)


@inlined
def _exp(x: np.float32) -> np.float32:
    """Return about ``e ** x``, by arithmetic that every machine rounds alike."""
    power = _ONE + min(x, _STEEPEST) * np.float32(1 / 256)
    for _ in range(8):
        power *= power
    return np.float32(power)


@compiled
def judge(mind: Mind, network: Network, chance: float) -> None:
    """Add the outlook of the position described to the move's, which leads there by this chance."""
    add_rows(mind.wide, mind.base, network.first, mind.features, (mind.shared, mind.noted), _ZERO)
    second, third = network.second, network.third
    add_rows(mind.narrow, second[-1], second, mind.wide, (0, WIDE // 64), _ZERO)
    add_rows(mind.odds, third[-1], third, mind.narrow, (0, NARROW // 64), -_STEEPEST)
    for i in range(OUTCOMES):
        mind.odds[i] = _exp(mind.odds[i])
    total = _ZERO
    for i in range(OUTCOMES):
        total += mind.odds[i]
    scale = np.float32(chance) / total
    for i in range(OUTCOMES):
        mind.outlook[i] += scale * mind.odds[i]


@inlined
def worth_of(mind: Mind, worths: Singles) -> float:
    """Return the mover's chance of winning the game, by the outlook."""
    value = _ZERO
    for i in range(OUTCOMES):
        value += mind.outlook[i] * worths[i]
    return float(value)


@inlined
def conclude(mind: Mind, place: int, worths: Singles) -> None:
    """Value a legal move by its outlook, and keep the outlook if it is the best so far."""
    value = worth_of(mind, worths)
    mind.values[place] = value
    if place == 0 or value > mind.values[mind.best]:
        mind.best = place
        for i in range(OUTCOMES):
            mind.best_outlook[i] = mind.outlook[i]
