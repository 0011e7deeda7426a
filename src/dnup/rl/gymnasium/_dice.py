"""The opponents' random numbers, which the compiled kernel can draw just as Python does."""

from random import Random
from typing import Any

_WORD = (1 << 64) - 1


class Dice(Random):
    """The kernel's SplitMix64, as a ``random.Random``.

    Because ``choice`` draws as the kernel does, a seed gives the same game in a plain
    environment as in the native vector one.
    """

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._word: int = a & _WORD if isinstance(a, int) else Random(a).getrandbits(64)
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        return self._word, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._word, self.gauss_next = state

    def _next(self) -> int:
        z = self._word = self._word + 0x9E3779B97F4A7C15 & _WORD
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        z = (z ^ z >> 27) * 0x94D049BB133111EB & _WORD
        return z ^ z >> 31

    def random(self) -> float:
        return (self._next() >> 11) / (1 << 53)

    def getrandbits(self, k: int, /) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        bits = 0
        for _ in range(-(-k // 64)):
            bits = bits << 64 | self._next()
        return bits >> -k % 64

    def choice(self, seq: Any) -> Any:
        return seq[(self._next() >> 24) * len(seq) >> 40]
