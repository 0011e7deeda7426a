"""Choosing the picture for a value."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, translator
from dnup._core.language import Translator
from dnup._core.protocols import GameProgress
from dnup._games.dnup.cards import Card
from dnup._games.luz.cards import Card as LuzCard
from dnup._games.registry import game_of
from dnup.render import _dnup, _luz
from dnup.render._raster import rasterized

_Painter: TypeAlias = Callable[[Translator, Any], str]
_PAINTERS: dict[str, tuple[_Painter, _Painter]] = {
    "dnup": (_dnup.card_picture, _dnup.table_picture),
    "luz": (_luz.card_picture, _luz.table_picture),
}
"""By game, what draws one card and what draws a position."""


def svg(
    value: GameProgress | Card | LuzCard, names: Sequence[str] = (), *, language: str = "en"
) -> str:
    """Return a picture of a card, view or state, which shows no more than the value holds.

    A state shows every hand, so draw a view for a player. The picture has its own background,
    and no script, style sheet, id or link: a page can hold any number of them.

    >>> import dnup
    >>> view = dnup.new_game(players=2, seed=1).view(0)
    >>> "Ada &amp; Bo" in svg(view, names=["Ada & Bo", "Cy"])
    True

    :param names: The players' names, by seat. They stay text, and a long one is cut short.
    :param language: One of ``dnup.LANGUAGES``. The letters of LUZ's colours are notation, and stay.
    """
    tr = translator(names, language)
    game = game_of(value)
    if game is None or type(value) in game.moves.values():
        raise InvalidTypeError(
            f"a picture is of a card, a view or a state, not {checks.quote(value)}"
        )
    if game.name not in _PAINTERS:
        raise InvalidTypeError(f"there are no pictures of {game.title}")
    card_picture, table_picture = _PAINTERS[game.name]
    return (card_picture if type(value) is game.card else table_picture)(tr, value)


def png(
    value: GameProgress | Card | LuzCard,
    names: Sequence[str] = (),
    *,
    width: int | None = None,
    language: str = "en",
) -> bytes:
    """Return the picture that :func:`svg` draws, as a PNG file. It needs the ``png`` extra.

    :param width: The width in pixels, up to 8,192. By default it is the SVG's own.
    """
    return rasterized(svg(value, names, language=language), width)
