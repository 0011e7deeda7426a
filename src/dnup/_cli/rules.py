"""The options that choose a game and its rules. Each field of a game's ``Rules`` is one of them."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterable
from functools import partial
from types import NoneType
from typing import Any, get_args

import attrs

import dnup
from dnup import luz
from dnup._cli.games import GAMES, game_of
from dnup._cli.games.base import AnyGame
from dnup._cli.subcommand import UsageError, flag

DEFAULT_GAME = "dnup"

_COLORS = {name: color for color in luz.Color for name in (str(color), str(color)[0])}
_KINDS: dict[object, tuple[str, str, Callable[[str], object]]] = {
    int: ("N", "a whole number", int),
    luz.Color: ("COLOUR", f"one of {', '.join(map(str, luz.Color))}", _COLORS.__getitem__),
    dnup.Card: ("CARD", "a card, such as 1/5", lambda text: dnup.Card(*map(int, text.split("/")))),
    tuple[dnup.Card, ...]: ("CARDS", "some cards, such as '1/5 2/4'", dnup.parse_cards),
}
"""For each type of field: its name in the help, what it is in words, and its reader."""


def add_game(command: ArgumentParser) -> None:
    """Add the game's name as an argument that may be left out, and its rules."""
    meaning = f"the game (default: {DEFAULT_GAME})"
    command.add_argument("game", nargs="?", type=str.lower, choices=GAMES, help=meaning)
    add_rules(command)


def add_rules(command: ArgumentParser) -> None:
    """Add an option for each rule of each game. One that is not given sets no attribute."""
    for game in GAMES.values():
        group = command.add_argument_group(f"house rules of {game.engine.title}")
        for field in attrs.fields(game.rules):
            kinds = get_args(field.type) or [field.type]
            add = partial(group.add_argument, flag(field.name), default=SUPPRESS)
            if bool in kinds:
                add(
                    action=BooleanOptionalAction,
                    help=f"default: {'on' if field.default else 'off'}",
                )
                continue
            name, noun, read = _KINDS[kinds[0]]
            default = "as published" if field.default is None else field.default
            may_be_none = NoneType in kinds and field.default is not None
            noun += ", or none" * may_be_none
            reader = partial(_value, read, noun, may_be_none)
            add(type=reader, metavar=name, help=f"{noun} (default: {default})")


def _value(read: Callable[[str], object], noun: str, may_be_none: bool, text: str) -> object:
    try:
        return None if may_be_none and text.lower() == "none" else read(text.lower())
    except (ValueError, TypeError, KeyError):
        raise ArgumentTypeError(f"{text[:40]!r} is not {noun}") from None


def given_rules(game: AnyGame, options: Namespace) -> dict[str, Any]:
    """Return the rules of a game that were given, by their fields' names."""
    return {name: it for name, it in vars(options).items() if name in attrs.fields_dict(game.rules)}


def rules_in(game: AnyGame, options: Namespace, players: int) -> Any:
    """Return the rules for a table of so many players, or refuse that table."""
    if players not in (seats := game.engine.seats):
        title = game.engine.title
        raise UsageError(f"{title} is for {seats[0]} to {seats[-1]} players, not {players}")
    for other in GAMES.values():
        if strange := given_rules(other, options).keys() - given_rules(game, options):
            title = other.engine.title
            raise UsageError(f"{flag(min(strange))} is a rule of {title}, not {game.engine.title}")
    try:
        rules = game.rules(**given_rules(game, options))
        rules.deck_for(players)
    except dnup.InvalidValueError as error:
        if error._argument in vars(options):
            raise
        raise UsageError(f"these rules cannot be played: {error}") from None
    return rules


def chosen_game(name: str | None, players: Iterable[str]) -> AnyGame:
    """Return the game for a new table. Named last, it would have been taken for a player."""
    if name is None and (misplaced := GAMES.keys() & players):
        raise UsageError(f"name the game before the players: put {min(misplaced)} first")
    return GAMES[name or DEFAULT_GAME]


def position_in(options: Namespace) -> tuple[AnyGame, Any]:
    """Return the game of the line given as ``--position``, and its state or view."""
    try:
        position = dnup.from_line(options.position, seed=options.seed)
    except dnup.ParseError as error:
        raise UsageError(f"--position: {error}") from None
    return game_of(position), position


def check_settled(game: AnyGame, options: Namespace, by: str, *settled: str) -> None:
    """Refuse a game, rules or the ``settled`` options where the option ``by`` has the last word."""
    given = [name for name in settled if getattr(options, name) is not None]
    if given := [*given, *(name for each in GAMES.values() for name in given_rules(each, options))]:
        raise UsageError(f"{flag(given[0])} is for a new game, so it cannot go with {flag(by)}")
    if options.game not in (None, game.engine.name):
        raise UsageError(f"{str(getattr(options, by))[:80]} is a game of {game.engine.title}")
