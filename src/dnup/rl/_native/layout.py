"""What all compiled games of one encoding start from."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from dnup._core.dealing import stream
from dnup._kernel.bits import Records
from dnup.rl._encoding import Encoding, codec_of
from dnup.rl._native import dnup, luz
from dnup.rl._native.shared import Draws


class Layout:
    """A position before its first deal, where the encoding puts things, and the seeded deals."""

    def __init__(self, encoding: Encoding) -> None:
        game: Any = dnup if encoding.game == "dnup" else luz
        codec = codec_of(encoding)
        self.blank: Records = game.blank(codec)
        self.plans: Records = game.plan_for(codec)
        self._name, self._count = encoding.game, game.DRAWS_A_CARD * len(codec.deck)

    def draws(self, deals: Iterable[tuple[int, int]]) -> Draws:
        """Return, for each seed and round, a row of the numbers that the engine deals by."""
        data = b"".join([stream(self._name, seed, round, self._count) for seed, round in deals])
        return np.frombuffer(data, ">u8").astype(np.uint64).reshape(-1, self._count)


layout_of = lru_cache(maxsize=32)(Layout)
