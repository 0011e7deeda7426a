"""Pictures of cards, views and states: SVG with no extra, and PNG with the ``png`` extra."""

import re
from collections.abc import Sequence
from html import unescape
from types import ModuleType

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, needs, translator
from dnup._core.protocols import GameProgress
from dnup._games import description_of
from dnup._games.dnup.cards import Card
from dnup._games.luz.cards import Card as LuzCard
from dnup.render import _dnup, _luz

__all__ = ["png", "svg"]

_PAINTERS: dict[str, ModuleType] = {"dnup": _dnup, "luz": _luz}
_WIDEST = 8192
_BEYOND_LATIN = re.compile(r"[^\0-\u017f\u2013-\u2026]")


def svg(
    value: GameProgress | Card | LuzCard,
    names: Sequence[str] = (),
    *,
    language: str = "en",
    highlight: object = None,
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
    :param highlight: A move that the seat to move is about to make. Its target is marked, and
        those of its cards that the picture shows.
    :raises IllegalMoveError: if what the value holds rules that move out.
    """
    tr = translator(names, language)
    game = description_of(value)
    if game is None or type(value) in game.moves.values():
        raise InvalidTypeError(
            f"a picture is of a card, a view or a state, not {checks.quote(value)}"
        )
    painter, is_card = _PAINTERS[game.name], type(value) is game.card
    if highlight is not None and (is_card or type(highlight) not in game.moves.values()):
        expected = f"a move of {game.title}, on a view or a state"
        raise checks.wrong_type(highlight, "highlight", expected)
    if is_card:
        return str(painter.card_picture(tr, value))
    return str(painter.table_picture(tr, value, highlight))


def png(
    value: GameProgress | Card | LuzCard,
    names: Sequence[str] = (),
    *,
    width: int | None = None,
    language: str = "en",
    highlight: object = None,
) -> bytes:
    """Return the picture that :func:`svg` draws, as a PNG file. It needs the ``png`` extra.

    :param width: The width in pixels, up to 8,192. By default it is the SVG's own.
    """
    picture = svg(value, names, language=language, highlight=highlight)
    if width is not None:
        width = checks.integer(width, "width", 1, _WIDEST)
    with needs("png"):
        from font_source_sans_pro import font_files_ttf as fonts
        from resvg_py import svg_to_bytes
    return svg_to_bytes(
        svg_string=picture,
        width=width,
        style_sheet="text { font-family: 'Source Sans Pro' }",
        font_files=[fonts["SourceSansPro"], fonts["SourceSansProBold"]],
        # They are read anew for each picture, so only when they can be of use.
        skip_system_fonts=not _BEYOND_LATIN.search(unescape(picture)),
    )
