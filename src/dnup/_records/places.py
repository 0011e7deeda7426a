"""Errors that say where in a file the fault is: ``line 14: ...`` or ``moves[3]: ...``."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from dnup._core.errors import InvalidValueError, ParseError


def fault(place: str, cause: object) -> ParseError:
    """Return the error for a fault at a place."""
    error = ParseError(f"{place}: {cause}" if place else str(cause))
    vars(error)["_place"] = place
    return error


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a place to any of our errors in the block that does not have one yet."""
    try:
        yield
    except InvalidValueError as error:
        if "_place" in vars(error):
            raise
        raise fault(place, error) from error


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that this one may be a slip for."""
    close = get_close_matches(word[:40].lower(), [*known], n=1, cutoff=0.75)
    return close[0] if close else None
