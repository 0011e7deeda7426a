"""The base of the engines' private values.

They are plain classes with slots, since those are the quickest to make and mypyc can compile them.
One is changed only by the move that makes it, before any state or view holds it.
"""

from collections.abc import Callable


class Stored:
    """A value that compares, hashes and pickles as the arguments of its constructor do."""

    __slots__ = ()

    def parts(self) -> tuple[object, ...]:
        """Return the arguments that make this value again."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Stored) and self.parts() == other.parts())

    def __hash__(self) -> int:
        return hash(tuple([tuple(it) if isinstance(it, list) else it for it in self.parts()]))

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return type(self), self.parts()
