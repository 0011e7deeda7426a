"""The version of the formats, and the limits on what is read."""

from dnup._core.errors import ParseError

VERSION = 1

MOST_BYTES = 16_000_000
MOST_LINES = 1_000_000
MOST_ROUNDS = 10_000
LONGEST_LINE = 10_000
MOST_JSON_VALUES = 2_000_000
DEEPEST_JSON = 32
MOST_DIGITS = 400
"""Enough for the largest seed."""

LARGEST_NUMBER = 10**15
"""For every number but a seed. JavaScript is exact up to nine times this."""


def check_size(size: int) -> None:
    """Refuse a record of so many bytes, if that is over the limit."""
    if size > MOST_BYTES:
        raise ParseError(f"the record is over the limit of {MOST_BYTES // 10**6} MB")


def check_lines(count: int) -> None:
    """Refuse a text of so many lines or moves, if that is over the limit."""
    if count > MOST_LINES:
        raise ParseError(f"the record is over the limit of {MOST_LINES:,} lines or moves")


def check_version(version: int) -> None:
    """Refuse a format that this release does not know."""
    if version != VERSION:
        advice = "a newer release of dnup wrote it" if version > VERSION else "there is none such"
        raise ParseError(
            f"this is format version {version}, and only version {VERSION} can be read: {advice}"
        )


def check_rounds(count: int) -> None:
    """Refuse a score sheet of so many rounds, if that is over the limit."""
    if count > MOST_ROUNDS:
        raise ParseError(f"the score sheet is over the limit of {MOST_ROUNDS:,} rounds")
