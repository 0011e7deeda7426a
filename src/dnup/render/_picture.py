"""Choosing the picture for a value."""

from collections.abc import Sequence

import dnup
from dnup import luz
from dnup._core import checks
from dnup._core.errors import InvalidTypeError, check_names
from dnup.render import _dnup, _luz


def svg(value: dnup.GameProgress | dnup.Card | luz.Card, names: Sequence[str] = ()) -> str:
    """Return a picture of a card, view or state, which shows no more than the value holds.

    A state shows every hand, so draw a view for a player. The picture has its own background,
    and no script, style sheet, id or link: a page can hold any number of them.

    >>> import dnup
    >>> view = dnup.new_game(players=2, seed=1).view(0)
    >>> "Ada &amp; Bo" in svg(view, names=["Ada & Bo", "Cy"])
    True

    :param names: The players' names, by seat. They stay text, and a long one is cut short.
    """
    check_names(names)
    match value:
        case dnup.Card():
            return _dnup.card_picture(value)
        case luz.Card():
            return _luz.card_picture(value)
        case dnup.View() | dnup.PublicView() | dnup.State():
            return _dnup.table_picture(value, names)
        case luz.View() | luz.PublicView() | luz.State():
            return _luz.table_picture(value, names)
    raise InvalidTypeError(f"svg draws a card, a view or a state, not {checks.quote(value)}")
