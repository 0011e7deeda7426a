"""Immutable, typed engines for the card games dnup and, in :mod:`dnup.luz`, LUZ."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from dnup._apps import GAMES, Game, game_of
from dnup._core.errors import (
    DnupError,
    IllegalMoveError,
    InvalidTypeError,
    InvalidValueError,
    MissingExtraError,
    ParseError,
)
from dnup._core.language import LANGUAGES
from dnup._core.notes import Ending, Note
from dnup._core.positions import AnySight as _AnySight
from dnup._core.protocols import GameProgress, GameState, GameView
from dnup._core.values import GameEnded, GameEvent, RoundEnded, RoundStarted
from dnup._games.dnup.cards import Card
from dnup._games.dnup.moves import Add, Move, Play, Rotate, Take, parse_cards, parse_move
from dnup._games.dnup.options import Rules
from dnup._games.dnup.reports import (
    Added,
    Discarded,
    Event,
    Played,
    Reason,
    Returned,
    Rotated,
    Taken,
    WentOut,
)
from dnup._games.dnup.scoring import ScoreSheet
from dnup._games.dnup.start import from_position, new_game, new_view
from dnup._games.dnup.state import PublicView, State, TableSet, View
from dnup._records import (
    from_data,
    json_schema,
    load,
    load_all,
    load_any,
    load_seat,
    load_sheet,
    parse_record,
    parse_seat,
    save_all,
    save_sheet,
    to_data,
)
from dnup._records.line import from_line, to_line
from dnup._records.record import Record, SeatRecord


def _subpackage(name: str) -> object:
    """Import a public subpackage, so that ``dnup.luz`` works after a bare ``import dnup``."""
    if name not in ("arena", "bots", "luz", "render", "rl", "testing"):
        raise AttributeError(f"module 'dnup' has no attribute {name!r}", name=name)
    return _import_module(f"dnup.{name}")


def _draw(value: GameProgress) -> str:
    from dnup.render import svg  # Only a notebook asks, so only a notebook pays for loading it.

    return svg(value)


_AnySight._painter = _draw

if not TYPE_CHECKING:  # A type checker would take it to allow any attribute.
    __getattr__ = _subpackage

__version__ = "0.3.0"

__all__ = [
    "GAMES",
    "LANGUAGES",
    "Add",
    "Added",
    "Card",
    "Discarded",
    "DnupError",
    "Ending",
    "Event",
    "Game",
    "GameEnded",
    "GameEvent",
    "GameProgress",
    "GameState",
    "GameView",
    "IllegalMoveError",
    "InvalidTypeError",
    "InvalidValueError",
    "MissingExtraError",
    "Move",
    "Note",
    "ParseError",
    "Play",
    "Played",
    "PublicView",
    "Reason",
    "Record",
    "Returned",
    "Rotate",
    "Rotated",
    "RoundEnded",
    "RoundStarted",
    "Rules",
    "ScoreSheet",
    "SeatRecord",
    "State",
    "TableSet",
    "Take",
    "Taken",
    "View",
    "WentOut",
    "from_data",
    "from_line",
    "from_position",
    "game_of",
    "json_schema",
    "load",
    "load_all",
    "load_any",
    "load_seat",
    "load_sheet",
    "new_game",
    "new_view",
    "parse_cards",
    "parse_move",
    "parse_record",
    "parse_seat",
    "save_all",
    "save_sheet",
    "to_data",
    "to_line",
]
