"""The table of compiled games, and the two ways to look one up: by encoding, and by position."""

from collections.abc import Callable
from functools import lru_cache
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import overload

from dnup._core.values import Immutable
from dnup._encoding.encoding import Encoding, codec_of
from dnup._kernel import dnup, luz
from dnup._kernel.common import Ints, Records
from dnup._kernel.compiler import INLINE

KERNELS: dict[str, ModuleType] = {"dnup": dnup, "luz": luz}


def of_the_game(name: str) -> Callable[..., Any]:
    """Return, for compiled code, the function of that name in the game of its first argument."""

    def function(pos: Any, *rest: Any) -> Any:
        raise NotImplementedError

    def typed(pos: Any, *rest: Any) -> Any:
        by_type = {numba.from_dtype(kernel.POSITION): kernel for kernel in KERNELS.values()}
        target = getattr(by_type[pos], name)
        return lambda pos, *rest: target(pos, *rest)

    overload(function, jit_options=INLINE, strict=False)(typed)
    return function


class Layout(Immutable):
    """A position before its first deal, and where an encoding puts things."""

    def __init__(self, encoding: Encoding) -> None:
        self.encoding, codec = encoding, codec_of(encoding)
        self.kernel = kernel = KERNELS[encoding.game]
        self.blank: Records = kernel.blank(codec.players, codec.rules)
        self.plans: Records = kernel.plan_for(codec)
        self.draw_count: int = kernel.DRAWS_A_CARD * len(codec.deck)

    def __reduce__(self) -> tuple[object, ...]:
        return Layout, (self.encoding,)

    def scratch(self) -> Ints:
        """Return room for the legal moves of any position."""
        return np.zeros(self.kernel.MAX_MOVES, np.int64)


layout_of = lru_cache(maxsize=32)(Layout)
