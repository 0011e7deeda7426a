"""The arguments that subcommands share, a game's rules among them, and refusing wrong ones."""

import json
import math
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, get_args

import attrs

import dnup
from dnup import luz
from dnup._cli.games import GAMES, game_of
from dnup._cli.games.base import AnyGame
from dnup._records.document import option_in

NumberT = TypeVar("NumberT", int, float)
Runner: TypeAlias = Callable[[Namespace], None]
NewSubcommand: TypeAlias = Callable[[str, Runner, str, str], ArgumentParser]
"""Takes a name, a runner, a summary and an example's arguments, and returns a new parser."""

DEFAULT_GAME = "dnup"
_RULE_KINDS: dict[object, tuple[str, str]] = {
    int: ("N", "a whole number"),
    luz.Color: ("COLOUR", f"{', '.join(map(str, luz.Color))} or none"),
    dnup.Card: ("CARD", "a card, such as 1/5"),
    tuple[dnup.Card, ...]: ("CARDS", "some cards, such as '1/5 2/4'"),
}


class CommandError(dnup.DnupError):
    """The command cannot go on. The message tells its user why."""


class UsageError(CommandError):
    """The arguments do not make sense together."""


def cause_of(error: Exception) -> str:
    """Return an error's message. One about a file names it, with no error number."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def number(
    kind: Callable[[str], NumberT], low: float, high: float = math.inf
) -> Callable[[str], NumberT]:
    """Return a reader of a number within limits."""

    def read(text: str) -> NumberT:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        limits = f"of {low} or more" if high == math.inf else f"from {low} to {high:,}"
        raise ArgumentTypeError(f"{text[:40]!r} is not {noun} {limits}")

    return read


def add_shared(command: ArgumentParser, *options: str) -> None:
    """Add some of the options that mean the same to every subcommand that has them."""
    switch = {"action": "store_true"}
    language = {"type": str.lower, "choices": dnup.LANGUAGES}
    seconds = {"type": number(float, 0.001, 3600), "metavar": "S"}
    shared: dict[str, tuple[Any, str]] = {
        "--json": (switch, "print the result as JSON"),
        "--language": (language, "the language to speak (default: your locale's in a terminal)"),
        "--resume": ({"type": Path, "metavar": "FILE"}, "go on with this game, and save to it"),
        "--seconds": (seconds, "a program's time for a move (default: 5)"),
        "--seed": ({"type": number(int, 0), "metavar": "N"}, "fix the deals and the bots' choices"),
        "--start-seconds": (seconds, "a program's time to start (default: 10)"),
    }
    for option in options:
        kind, meaning = shared[option]
        command.add_argument(option, help=meaning, **kind)


def print_json(result: object) -> None:
    """Print a command's result, in ASCII."""
    print(json.dumps(result, indent=2))


def add_game(command: ArgumentParser, *, is_required: bool = False) -> None:
    """Add the game's name, and an option for each rule. A rule not given sets no attribute."""
    nargs, default = (None, "") if is_required else ("?", f" (default: {DEFAULT_GAME})")
    meaning = f"the game{default}"
    command.add_argument("game", nargs=nargs, type=str.lower, choices=GAMES, help=meaning)
    for game in GAMES.values():
        group = command.add_argument_group(f"house rules of {game.engine.title}")
        for field in attrs.fields(game.rules):
            add = partial(group.add_argument, flag(field.name), default=SUPPRESS)
            if field.type is bool:
                default = "on" if field.default else "off"
                add(action=BooleanOptionalAction, help=f"default: {default}")
                continue
            name, noun = _RULE_KINDS[(get_args(field.type) or [field.type])[0]]
            meaning = f"{noun} (default: {field.default or 'as published'})"
            add(type=partial(_rule, game, field.type), metavar=name, help=meaning)


def _rule(game: AnyGame, kind: object, text: str) -> object:
    try:
        return option_in(text.lower(), "it", game.engine, kind)
    except dnup.InvalidValueError as error:
        raise ArgumentTypeError(error) from None


def _given_rules(options: Namespace) -> dict[str, AnyGame]:
    """Return the rules that were given, each with the game that has it."""
    owners = {name: game for game in GAMES.values() for name in attrs.fields_dict(game.rules)}
    return {name: game for name, game in owners.items() if name in options}


def rules_in(game: AnyGame, options: Namespace, players: int) -> Any:
    """Return the rules for a table of so many players, or refuse that table."""
    title, seats, given = game.engine.title, game.engine.seats, _given_rules(options)
    if players not in seats:
        raise UsageError(f"{title} is for {seats[0]} to {seats[-1]} players, not {players}")
    for name, owner in given.items():
        if owner is not game:
            raise UsageError(f"{flag(name)} is a rule of {owner.engine.title}, not {title}")
    try:
        rules = game.rules(**{name: getattr(options, name) for name in given})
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
    given = [name for name in settled if getattr(options, name, None) is not None]
    if given := [*given, *_given_rules(options)]:
        raise UsageError(f"{flag(given[0])} is for a new game, so it cannot go with {flag(by)}")
    if options.game not in (None, game.engine.name):
        raise UsageError(f"{str(getattr(options, by))[:80]} is a game of {game.engine.title}")
