"""The rules and the bots on offer. The server treats both games alike."""

import contextlib
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any, get_args

import attrs

import dnup
from dnup import bots, luz

from . import limits
from .limits import Refusal
from .words import N_

CHOICES = [None, False, True, *luz.Color, *range(limits.OPTION + 1)]

ADVISER = bots.SearchBot(playouts=5_000, seconds=limits.THINKING_SECONDS)

BOTS: dict[str, bots.Bot] = {
    "random": bots.RandomBot(),
    "heuristic": bots.HeuristicBot(),
    "search": ADVISER,
}
if find_spec("numba"):  # The extra `fast` is installed.
    BOTS["neural"] = bots.NeuralBot()

OWN: dict[str, list[str]] = {}
"""The games that each bot from the command line plays. The library's play both, by any rules."""


def bots_for(game: str) -> list[str]:
    return [name for name in BOTS if game in OWN.get(name, dnup.GAMES)]


def options_of(game: dnup.Game) -> dict[str, list[object]]:
    """Return each field of a game's ``Rules`` that takes several of the choices, with those."""
    options: dict[str, list[object]] = {}
    for field in attrs.fields(game.rules_type):
        for value in CHOICES:
            if type(value) in (field.type, *get_args(field.type)):
                with contextlib.suppress(dnup.InvalidValueError):
                    options.setdefault(field.name, []).append(field.converter(value))
    return {name: values for name, values in options.items() if len(values) > 1}


def plain(value: object) -> object:
    """Return an option's value as JSON has it."""
    return str(value) if isinstance(value, luz.Color) else value


def plain_rules(rules: object) -> dict[str, object]:
    return {name: plain(getattr(rules, name)) for name in options_of(dnup.game_of(rules))}


def read_rules(game: dnup.Game, wishes: Mapping[str, object], players: int) -> Any:
    """Return the ``Rules`` that are asked for, if they are on offer and so many can play them."""
    options, chosen = options_of(game), dict[str, Any]()
    for name, wish in wishes.items():
        offered = {repr(plain(value)): value for value in options.get(name, ())}
        if repr(wish) not in offered:  # By repr, since True == 1.
            raise Refusal("bad_request", "Bad rules.{name}: see /options.", name=name)
        chosen[name] = offered[repr(wish)]
    try:
        rules = game.rules_type(**chosen)
        rules.deck_for(players)
    except dnup.InvalidValueError:
        text = N_("The deck is too small. Choose higher values, smaller hands or fewer players.")
        raise Refusal("bad_request", text) from None
    return rules
