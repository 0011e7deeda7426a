"""What the compiled code of both games shares."""

import hashlib
from collections.abc import Callable
from importlib import resources
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from dnup._kernel import compiler
from dnup._kernel.compiler import inlined

_F = TypeVar("_F", bound=Callable[..., Any])

Draws: TypeAlias = NDArray[np.uint64]

_SOURCES = sorted(
    file.read_bytes()
    for file in resources.files("dnup.rl._native").iterdir()
    if file.name.endswith(".py")
)
_DIGEST = hashlib.sha256(b"".join(_SOURCES)).hexdigest()[:12]


def compiled(function: _F) -> _F:
    """Compile as the kernel does, with a cache that an edit in this package also misses."""
    function.__qualname__ += f"_{_DIGEST}"
    return compiler.compiled(function)


@inlined
def ahead_of(seat: int, other: int, players: int) -> int:
    """Return how many turns after one seat another comes."""
    return other - seat if other >= seat else other - seat + players


@inlined
def rank(draws: Draws, card: int, cards: int) -> int:
    """Return where a card lies once the deck is in the rising order of its draws."""
    lower = 0
    for other in range(cards):
        lower += int((draws[other] < draws[card]) | (draws[other] == draws[card]) & (other < card))
    return lower
