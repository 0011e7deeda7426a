"""Bots that the command line adds. No request and no saved table can name code to run."""

import pkgutil
import re
import shlex

from dnup import bots

from . import limits
from .games import BOTS, GAMES, UNFIT, Game

TRIAL_PLAYERS = 4
TRIAL_MOVES = 12
"""Enough for a bet and two cards in LUZ."""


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

    failures = {key: why for key, game in GAMES.items() if (why := _try_out(bot, game))}
    reasons = [f"It does not play {GAMES[key].title}: {why}" for key, why in failures.items()]
    played = [game.title for key, game in GAMES.items() if key not in failures]
    if not played:
        raise ValueError("\n  ".join([f"{name} plays no game here.", *reasons]))
    BOTS[name] = bot
    UNFIT.update((name, key) for key in failures)
    return "\n  ".join([f"The bot {name} plays {' and '.join(played)}.", *reasons])


def _load(source: str) -> bots.Bot:
    if source.startswith("exec:"):
        return bots.ProcessBot(shlex.split(source.removeprefix("exec:")))
    named = pkgutil.resolve_name(source)
    bot = named() if isinstance(named, type) else named
    if not callable(bot):
        raise TypeError("a bot is called as bot(view, rng)")
    return bot


def _try_out(bot: bots.Bot, game: Game) -> bots.SeatError | None:
    """Play the opening of a game with a bot in one seat, and return how it failed, if it did."""
    state = game.new_game(TRIAL_PLAYERS)
    try:
        with bots.Host([bot, *[bots.RandomBot()] * (TRIAL_PLAYERS - 1)]) as host:
            for _ in range(TRIAL_MOVES):
                state, events = state.step(host.choose(state.view(state.to_move)))
                host.tell(events)
    except bots.SeatError as error:
        return error
    return None
