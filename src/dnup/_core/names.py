"""The players' names, as records and score sheets keep them."""

from collections.abc import Iterable

from dnup._core import checks
from dnup._core.errors import InvalidValueError

LONGEST_NAME = 200


def checked_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    """Return a name for each seat, or none at all."""
    given = () if names is None else checks.items(names, "names", "names")
    if not given:
        return ()
    for name in checks.by_seat(given, players, "names", "names"):
        if len(checks.instance(name, str, "a name")) > LONGEST_NAME:
            raise InvalidValueError(
                f"a name has at most {LONGEST_NAME} characters, not {len(name):,}"
            )
    return tuple(map(_joined, given)) if any(given) else ()


def _joined(name: str) -> str:
    # JSON cannot tell a character from its two surrogate halves, so a name must not either.
    return name.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
