"""What immutable values have in common."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import Any, ClassVar, Protocol, Self

from dnup._core.errors import translator
from dnup._core.language import ENGLISH, Translator


class Immutable:
    """A value that never changes, and so is its own copy."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class AnyMove(Immutable):
    """A move of some game."""

    __slots__ = ()


class Printer(Protocol):
    """The pretty-printer of IPython, and of Hypothesis."""

    def text(self, text: str, /) -> None:
        """Write text as it is."""


class Pictured(Immutable):
    """A state or a view, which prints as a table and draws itself in a notebook."""

    __slots__ = ()
    _painter: ClassVar[Callable[[Any], str]]
    """The package hands this in, so that the engines never depend on drawing."""

    def describe(self, names: Sequence[str] = (), *, language: str = "en") -> str:
        """Return the table that ``print`` shows, with ``names`` by seat, in a ``language``."""
        return self._as_text(translator(names, language))

    def __str__(self) -> str:
        return self._as_text(ENGLISH)

    @abstractmethod
    def _as_text(self, tr: Translator) -> str:
        """Lay out all that this value shows."""

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        # Left to themselves, these printers list an attrs class's private fields.
        printer.text(repr(self))

    def _repr_svg_(self) -> str:
        return Pictured._painter(self)


def digest(*parts: object) -> bytes:
    """Return 16 bytes that stand for some numbers, text and tuples, the same in any process."""
    return blake2b(repr(parts).encode(), digest_size=16).digest()
