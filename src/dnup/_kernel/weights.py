"""The playout policies' weights: tables laid end to end, and learned by self-play.

``python -m tests.benchmarks training`` writes them, and has to after any change to a table.
"""

import json
from functools import cache
from importlib import resources
from math import prod

import numpy as np

from dnup._kernel.bits import Weights
from dnup._kernel.compiler import inlined


def lay_out(*shapes: tuple[int, ...]) -> tuple[list[tuple[int, ...]], int]:
    """Return tables of these shapes, each as its start and its shape, and their total size."""
    tables, size = [], 0
    for shape in shapes:
        tables.append((size, *shape))
        size += prod(shape)
    return tables, size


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
def learned(name: str) -> Weights:
    """Return the weights for ``"dnup"``, ``"dnup for two"`` or ``"luz"``."""
    text = resources.files("dnup._kernel").joinpath("weights.json").read_text(encoding="ascii")
    return np.array(json.loads(text)[name], np.int16)
