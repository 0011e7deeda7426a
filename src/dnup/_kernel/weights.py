"""The playout policies' learned weights, as ``tests/benchmarks/training.py`` writes them."""

import json
from functools import cache
from importlib import resources

import numpy as np

from dnup._kernel.bits import Weights

#: A score so much higher made a move e times as likely in training.
SCALE = 32


@cache
def learned(name: str) -> Weights:
    """Return the weights for ``"dnup"``, ``"dnup for two"`` or ``"luz"``."""
    text = resources.files("dnup._kernel").joinpath("weights.json").read_text(encoding="ascii")
    return np.array(json.loads(text)[name], np.int16)
