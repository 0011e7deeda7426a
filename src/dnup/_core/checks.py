"""Checks of the arguments that users pass."""

import operator
from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Real
from typing import SupportsIndex, TypeVar

from dnup._core.errors import InvalidTypeError, InvalidValueError, bad_argument, worded
from dnup._core.language import ENGLISH, Words

T = TypeVar("T")

LARGEST = 10**9
"""No count, score or round that a user gives is further from 0: all stay exact in JavaScript."""

_LONGEST_QUOTE = 60
_MOST_ITEMS = 100_000


def quote(value: object) -> str:
    """Return a short ``repr`` for a message, however large the value."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return f"a huge {type(value).__name__}"
    except Exception:
        return f"a broken {type(value).__name__}"
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."


def wrong_value(value: object, name: str, expected: str) -> InvalidValueError:
    """Return the error that says that ``name`` must be as ``expected``, and is not."""
    return bad_argument(name, expected, quote(value))


def wrong_type(value: object, name: str, expected: str) -> InvalidValueError:
    """Return the same error for a value that is not even of the right type."""
    return bad_argument(name, expected, quote(value), InvalidTypeError)


def whole_number(value: object, name: str) -> int:
    """Return a Python or NumPy integer as a plain ``int``, and refuse all else."""
    if type(value) is int:
        return value
    # Some versions of NumPy let their bool pass for an index.
    is_bool = isinstance(value, bool) or str(getattr(value, "dtype", "")) == "bool"
    if isinstance(value, SupportsIndex) and not is_bool:
        try:
            return int(operator.index(value))
        except TypeError:
            pass
    raise wrong_type(value, name, "an integer")


def integer(value: object, name: str, low: int = 0, high: int = LARGEST) -> int:
    """Return an integer from ``low`` to ``high``, both included."""
    number = value if type(value) is int else whole_number(value, name)
    if low <= number <= high:
        return number
    allowed = f"{low:,}" if low == high else f"from {low:,} to {high:,}"
    if number < low and high == LARGEST:
        allowed = f"{low:,} or more"
    raise wrong_value(number, name, allowed)


def entered(value: object, name: Words, low: int, high: int) -> int:
    """Return an integer from ``low`` to ``high`` that a player may have typed."""
    number = value if type(value) is int else whole_number(value, name(ENGLISH))
    if low <= number <= high:
        return number
    facts = {"low": low, "high": high, "given": quote(number)}
    raise worded(
        lambda tr: tr("{what} must be from {low} to {high}, not {given}", what=name(tr), **facts)
    )


def real(
    value: object, name: str, low: float, high: float, *, above: bool = False, below: bool = False
) -> float:
    """Return a number from ``low`` to ``high``, or if asked strictly ``above`` or ``below``."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise wrong_type(value, name, "a number")
    is_low, is_high = (value <= low if above else value < low), not value <= high  # So is NaN.
    if not (is_low or is_high or (below and value == high)):
        return float(value)
    least, most = (f"{round(limit, 6):,}".removesuffix(".0") for limit in (low, high))
    start = f"above {least}" if above else f"at least {least}"
    end = f"below {most}" if below else f"at most {most}"
    allowed = f"{start} and {end}" if above or below else f"from {least} to {most}"
    raise wrong_value(value, name, allowed)


def flag(value: object, name: str) -> bool:
    """Return a Python or NumPy truth value as a plain ``bool``, and refuse all else."""
    is_numpy = str(getattr(value, "dtype", "")) == "bool" and getattr(value, "ndim", None) == 0
    if isinstance(value, bool) or is_numpy:
        return bool(value)
    raise wrong_type(value, name, "True or False")


def instance(value: object, kind: type[T], name: str, expected: str = "") -> T:
    """Return a value that is a ``kind``, and refuse all else."""
    if isinstance(value, kind):
        return value
    raise wrong_type(value, name, expected or f"a {kind.__name__}")


def items(values: Iterable[T], name: str, of: str) -> tuple[T, ...]:
    """Return a sequence's items; refuse text, sets, mappings, single values and endless streams."""
    if isinstance(values, set | frozenset):
        raise InvalidTypeError(f"{name} must be a sequence of {of}: a set has no order")
    if isinstance(values, str | bytes | Mapping) or not _is_iterable(values):
        raise wrong_type(values, name, f"a sequence of {of}")
    found = tuple(islice(values, _MOST_ITEMS + 1))
    if len(found) > _MOST_ITEMS:
        raise InvalidValueError(f"{name} has more than {_MOST_ITEMS:,} {of}")
    return found


def cards(values: Iterable[T], kind: type[T], name: str) -> tuple[T, ...]:
    """Return a collection of one game's cards."""
    hint = "; parse_cards reads text"
    if isinstance(values, str):
        raise InvalidTypeError(f"{name} must be a sequence of cards, not {quote(values)}{hint}")
    found = items([*values] if isinstance(values, set | frozenset) else values, name, "cards")
    for card in found:
        if not isinstance(card, kind):
            advice = hint if isinstance(card, str) else ""
            raise InvalidTypeError(f"{name} holds {quote(card)}, not a card of this game{advice}")
    return found


def hands(values: Iterable[Iterable[T]], kind: type[T]) -> list[tuple[T, ...]]:
    """Return any number of hands of one game's cards."""
    given = enumerate(items(values, "hands", "hands"))
    return [cards(hand, kind, f"seat {seat}'s hand") for seat, hand in given]


def by_seat(values: Iterable[T], players: int, name: str, of: str) -> tuple[T, ...]:
    """Return a collection that has one item for each seat."""
    found = items(values, name, of)
    if len(found) != players:
        raise InvalidValueError(f"{name} must have {players} {of}, one a seat, not {len(found)}")
    return found


def _is_iterable(values: Iterable[object]) -> bool:
    try:
        iter(values)
    except TypeError:
        return False
    return True
