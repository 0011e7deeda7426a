"""A review of a move, as JSON data."""

from typing import Any

import attrs

from dnup._core.checks import quote
from dnup._core.errors import InvalidTypeError
from dnup._records.json.fields import Data, Field
from dnup._records.json.form import Form
from dnup._records.json.games import kind_of
from dnup._records.review import Review

_FIELDS = [field.name for field in attrs.fields(Review)]


def form_of(review: Review[Any]) -> Form:
    """Return the form of the game that a review's move belongs to."""
    if kind := kind_of(type(review.move)):
        return kind.form
    raise InvalidTypeError(f"a review's move must be a game's move, not {quote(review.move)}")


def write(review: Review[Any], form: Form) -> Data:
    """Return a review's own fields."""
    return form.attributes(review, *_FIELDS)


def read(field: Field, form: Form) -> Review[Any]:
    """Return the review that some data stands for."""

    def move(name: str) -> object:
        given = field.need(name)
        return form.read(given, given.need("type").choice(form.game.moves))

    field.only(["type", "game", "version", *_FIELDS])
    value = _chance(field.need("value"), 0)
    return Review(
        number=field.need("number").integer(1),
        seat=field.need("seat").integer(0, form.game.seats[-1] - 1),
        move=move("move"),
        value=value,
        best=move("best"),
        best_value=_chance(field.need("best_value"), value),
        is_mistake=field.need("is_mistake").flag(),
    )


def _chance(field: Field, low: float) -> float:
    value = field.value
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= 1:
        raise field.mismatch(f"a number from {low:g} to 1")
    return float(value)
