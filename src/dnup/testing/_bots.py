"""Finding a game in which a bot fails."""

from itertools import cycle
from random import Random
from typing import Any, SupportsIndex, overload

import dnup
from dnup import Rules, luz
from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup.arena import BotError, play
from dnup.bots import Bot
from dnup.testing._strategies import MOST_MOVES, STYLES, new_game, player_counts


@overload
def check_bot(
    bot: Bot[dnup.View, dnup.Move],
    game: type[dnup.State],
    *,
    players: SupportsIndex | None = None,
    rules: Rules | None = None,
    games: SupportsIndex = 50,
    seed: SupportsIndex | None = 0,
) -> None: ...
@overload
def check_bot(
    bot: Bot[luz.View, luz.Move],
    game: type[luz.State],
    *,
    players: SupportsIndex | None = None,
    rules: luz.Rules | None = None,
    games: SupportsIndex = 50,
    seed: SupportsIndex | None = 0,
) -> None: ...
def check_bot(
    bot: Bot[Any, Any],
    game: type[Any],
    *,
    players: SupportsIndex | None = None,
    rules: Rules | luz.Rules | None = None,
    games: SupportsIndex = 50,
    seed: SupportsIndex | None = 0,
) -> None:
    """Play a bot against opponents of several styles, and raise if it crashes or moves illegally.

    Each game gets its own deep copy of the bot, and calls its ``observe`` if it has one.
    After a failure as many games again are tried, in search of a shorter one.

    >>> check_bot(lambda view, rng: view.legal_moves()[0], dnup.State, games=4)

    :param game: ``dnup.State`` or ``luz.State``.
    :param players: Left out, each number that the game and the deck allow, in turn.
    :param rules: That game's. Left out, the published game.
    :param games: How many to play, but at least one for each number of players.
    :param seed: Fixes the games. ``None`` gives new ones each time.
    :raises dnup.arena.BotError: with the shortest failing game as its ``record``.
        A traceback prints the bot's view, and that record as :func:`dnup.parse_record` reads it.
    """
    counts = player_counts(game, players, rules)
    games = max(checks.integer(games, "games", 1), len(counts))
    sizes, rng = cycle(counts), Random(checked_seed(seed))
    failure, limit, left = None, MOST_MOVES, games
    while left and limit:
        left -= 1
        bots: list[Bot[Any, Any]] = [rng.choice(STYLES[game])] * next(sizes)
        bots[rng.randrange(len(bots))] = bot
        start = new_game(game, len(bots), rules, rng.getrandbits(32))
        try:
            play(start, bots, seed=rng.getrandbits(32), max_moves=limit)
        except BotError as error:
            left = games if failure is None else left
            if failure is None or len(error.record.moves) < limit:
                failure, limit = error, len(error.record.moves)
    if failure is not None:
        failure.__notes__ = [
            f"What the bot could see:\n{failure.record.state.view(failure.seat)}",
            f"The game so far, which is error.record:\n{failure.record}",
        ]
        raise failure
