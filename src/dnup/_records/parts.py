"""The attrs fields by which options, moves and events are saved."""

from functools import cache
from typing import Any, NamedTuple, get_type_hints

import attrs

from dnup._core.game import Game


class Part(NamedTuple):
    """One field of a class."""

    name: str
    annotation: Any
    default: object
    converter: Any


@cache
def parts(kind: Any) -> list[Part]:
    """Return the fields of a class, in order."""
    hints = get_type_hints(kind)
    return [Part(f.name, hints[f.name], f.default, f.converter) for f in attrs.fields(kind)]


def plain_options(game: Game) -> list[Part]:
    """Return the options that are a number, a flag or a card. A form saves any other by hand."""
    return [part for part in parts(game.options) if part.annotation in (int, bool, game.card)]


def saved_options(game: Game, options: object, always: int) -> dict[str, object]:
    """Return the first so many plain options, and those after them that are not at their default.

    So a new option changes no file that does without it.
    """
    return {
        part.name: getattr(options, part.name)
        for index, part in enumerate(plain_options(game))
        if index < always or getattr(options, part.name) != part.default
    }
