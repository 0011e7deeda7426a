"""Bots that the command line adds. No request and no saved table can name code to run."""

import logging
import pkgutil
import re
import shlex
from typing import Any

import dnup
from dnup import bots

from . import limits
from .games import BOTS, OWN
from .limits import Refusal
from .table import Table
from .words import N_

TRIAL_PLAYERS = 4
TRIAL_MOVES = 12
"""Enough for a bet and two cards in LUZ."""

log = logging.getLogger(__name__)


def add_bot(option: str) -> str:
    """Offer ``NAME=BOT`` for the games in which it passes a trial, and say which those are."""
    name, _, source = option.partition("=")
    if not source or not re.fullmatch(rf"[\w.-]{{1,{limits.NAME_LENGTH}}}", name):
        raise ValueError(
            f"write NAME=my_module:my_bot or 'NAME=exec:COMMAND', with one word of at most "
            f"{limits.NAME_LENGTH} characters for the name, not {option!r}"
        )
    if name in BOTS:
        raise ValueError(f"there is a bot called {name} already")
    try:
        bot = _load(source)
    except Exception as error:
        raise ValueError(f"cannot load {source}: {type(error).__name__}: {error}") from error

    failures = {game: _try_out(bot, game.new_game(TRIAL_PLAYERS)) for game in dnup.GAMES.values()}
    reasons = [f"It does not play {game.title}: {why}" for game, why in failures.items() if why]
    played = {game.name: game.title for game, why in failures.items() if not why}
    if not played:
        raise ValueError("\n  ".join([f"{name} plays no game here.", *reasons]))
    BOTS[name], OWN[name] = bot, list(played)
    return "\n  ".join([f"The bot {name} plays {' and '.join(played.values())}.", *reasons])


def check_house_rules(table: Table) -> None:
    """Refuse a new table with house rules if one of these bots fails a trial under them."""
    if table.rules == table.game.rules_type():
        return
    for name in OWN.keys() & {seat.bot for seat in table.seats}:
        if why := _try_out(BOTS[name], table.game.new_game(len(table.seats), rules=table.rules)):
            log.warning("The bot %s cannot play by %s: %s", name, table.rules, why)
            raise Refusal("bad_request", N_("The bot {bot} cannot play by these rules."), bot=name)


def _load(source: str) -> bots.Bot:
    if source.startswith("exec:"):
        return bots.ProcessBot(shlex.split(source.removeprefix("exec:")))
    named = pkgutil.resolve_name(source)
    bot = named() if isinstance(named, type) else named
    if not callable(bot):
        raise TypeError("a bot is called as bot(view, rng)")
    return bot


def _try_out(bot: bots.Bot, state: dnup.GameState[Any]) -> bots.SeatError | None:
    """Play the opening of a game with a bot in one seat, and return how it failed, if it did."""
    try:
        with bots.Host([bot, *[bots.RandomBot()] * (state.players - 1)]) as host:
            for _ in range(TRIAL_MOVES):
                state, events = state.step(host.choose(state.view(state.to_move)))
                host.tell(events)
                if state.is_over:
                    break
    except bots.SeatError as error:
        return error
    return None
