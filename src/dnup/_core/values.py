"""What immutable values have in common."""

from hashlib import blake2b
from importlib import import_module
from typing import Self


class Immutable:
    """A value that never changes, and so is its own copy."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Pictured(Immutable):
    """A value that draws itself in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        # Looked up by name when a notebook asks, so that the engines never depend on drawing.
        return str(import_module("dnup.render").svg(self))


def digest(*parts: object) -> bytes:
    """Return 16 bytes that stand for some numbers, text and tuples, the same in any process."""
    return blake2b(repr(parts).encode(), digest_size=16).digest()
