"""What the formats need to know of each game, so that the rest is written once for both."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs

from dnup import luz
from dnup._core.checks import quote
from dnup._core.errors import InvalidTypeError, ParseError
from dnup._games.dnup import notation
from dnup._games.dnup.state import State
from dnup._games.dnup.view import PublicView, View
from dnup._records import deals, dnup_data, dnup_text, luz_data, luz_text
from dnup._records.deals import Deal
from dnup._records.fields import Data, Field
from dnup._records.sheet import Beginning, Sheet


@attrs.frozen(kw_only=True, eq=False)
class Game:
    """One game's classes, and its share of reading and writing."""

    name: str
    players: range
    state: type
    view: type
    public_view: type
    parse_cards: Callable[[str], tuple[Any, ...]]
    parse_move: Callable[[str], Any]

    with_future: Callable[[Any, int, Iterable[Deal]], Any]
    fixed_deals: Callable[[Any], list[Deal]]

    write_data: Callable[[Any], Data]
    read_position: Callable[[Field], Any]
    read_witness: Callable[[Field, int | None], Any]
    derived: Sequence[str]
    """The fields of a position or view that follow from the others."""

    write_beginning: Callable[[Any], Beginning]
    read_beginning: Callable[[Sheet, int, int], Any]
    write_move: Callable[[Any, Any], str]
    read_move: Callable[[Any, str, tuple[str, ...]], Any]


DNUP = Game(
    name="dnup",
    players=range(2, 6),
    state=State,
    view=View,
    public_view=PublicView,
    parse_cards=notation.parse_cards,
    parse_move=notation.parse_move,
    with_future=deals.with_future,
    fixed_deals=deals.fixed_deals,
    write_data=dnup_data.write,
    read_position=dnup_data.read_position,
    read_witness=dnup_data.read_witness,
    derived=dnup_data.DERIVED,
    write_beginning=dnup_text.write_beginning,
    read_beginning=dnup_text.read_beginning,
    write_move=dnup_text.write_move,
    read_move=dnup_text.read_move,
)

LUZ = Game(
    name="luz",
    players=range(3, 6),
    state=luz.State,
    view=luz.View,
    public_view=luz.PublicView,
    parse_cards=luz.parse_cards,
    parse_move=luz.parse_move,
    with_future=deals.with_future,
    fixed_deals=deals.fixed_deals,
    write_data=luz_data.write,
    read_position=luz_data.read_position,
    read_witness=luz_data.read_witness,
    derived=luz_data.DERIVED,
    write_beginning=luz_text.write_beginning,
    read_beginning=luz_text.read_beginning,
    write_move=luz_text.write_move,
    read_move=luz_text.read_move,
)

GAMES = {game.name: game for game in (DNUP, LUZ)}


def game_of(kind: object) -> Game:
    """Return the game that a state class belongs to."""
    for game in GAMES.values():
        if kind is game.state:
            return game
    raise InvalidTypeError(f"a record's kind is dnup.State or luz.State, not {quote(kind)}")


def check_game(found: Game, wanted: Game | None) -> None:
    """Refuse the game that was not asked for."""
    if wanted not in (None, found):
        raise ParseError(
            f"this is a game of {found.name}, but {wanted and wanted.name} was asked for"
        )
