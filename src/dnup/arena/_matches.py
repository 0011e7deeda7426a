"""The calls that answer a question: how often each bot wins, which is better, how all rank."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from itertools import repeat
from random import Random
from typing import SupportsIndex

from dnup._core import checks
from dnup._core.errors import InvalidTypeError
from dnup.arena._forfeits import OnFailure
from dnup.arena._games import MoveT, ViewT, _State
from dnup.arena._journal import FilePath
from dnup.arena._judges import Comparison, Duel, Tournament
from dnup.arena._lineup import Lineup
from dnup.arena._ratings import Ratings
from dnup.arena._result import Result
from dnup.arena._run import Run
from dnup.arena._seating import checked_players, tables_for
from dnup.arena._stats.sequential import SequentialTest
from dnup.arena._verdict import Verdict
from dnup.bots import Bot
from dnup.bots._base import check_is_bot


def compare(
    new_game: Callable[..., _State[ViewT, MoveT, object]],
    bots: Iterable[Bot[ViewT, MoveT]],
    *,
    games: SupportsIndex,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    max_moves: SupportsIndex = 10_000,
    names: Iterable[str] | None = None,
    pooled: bool = False,
    share_deals: bool = True,
    on_failure: OnFailure = "raise",
    journal: FilePath | None = None,
) -> Result:
    """Play each deal once with every bot in every seat, and return how often each bot won.

    The result depends on the seed alone, not on the executor, unless a bot goes by the clock.
    Ctrl-C returns the games finished so far, with ``stopped_early`` set.

    >>> from dnup import luz
    >>> from dnup.bots import HeuristicBot, RandomBot
    >>> result = compare(luz.new_game, [HeuristicBot(), RandomBot(), RandomBot()], games=12, seed=1)
    >>> result.games, result.win_rates[0] > 1 / 3
    (12, True)

    :param new_game: ``dnup.new_game``, ``luz.new_game``, or a partial of one that sets options.
    :param bots: A bot for each seat. In game ``g``, bot ``i`` has seat ``(i + g) % len(bots)``.
    :param games: How many to play. If the seats do not divide it, the last deal is played less.
    :param seed: Fixes the deals and the bots' random numbers. ``None`` draws one.
    :param executor: Plays the games, in batches. It is left open. ``None`` plays them here.
    :param progress: Whether to show a bar, which needs the ``arena`` extra. ``None`` shows one
        if that is installed and standard error is a terminal.
    :param max_moves: A game is cut short here, and nobody wins it.
    :param names: The bots' names. By default they are their function names or ``repr``.
    :param pooled: Whether bots with the same name share a row of the result.
    :param share_deals: ``False`` deals every game anew. Use it for self-play, where copies of
        one bot would otherwise play each deal several times in much the same way.
    :param on_failure: With ``"forfeit"``, a bot that fails cannot win that game, a stand-in
        finishes its seat, and the result counts it in ``failures``.
    :param journal: A file that keeps each finished game. The same call goes on from there, with
        the file's seed if it gives none. A different call is refused.
    :raises BotError: for the first game in which a bot raises or chooses an illegal move.
    :raises ArenaError: if the executor fails. Both errors keep the finished games in ``result``.
    """
    lineup = Lineup.of(bots, names)
    run = Run(
        new_game,
        lineup,
        tables_for(len(lineup.entrants), None),
        games=games,
        seed=seed,
        executor=executor,
        progress=progress,
        max_moves=max_moves,
        on_failure=on_failure,
        journal=journal,
        share_deals=share_deals,
    )
    return run.judged(Comparison(run, checks.flag(pooled, "pooled")))


def duel(
    new_game: Callable[..., _State[ViewT, MoveT, object]],
    # These are Bots, but mypy cannot infer the game from two Bots that play both games.
    new: Callable[[ViewT, Random], MoveT],
    old: Callable[[ViewT, Random], MoveT],
    *,
    players: SupportsIndex,
    margin: float = 0.03,
    alpha: float = 0.05,
    beta: float = 0.05,
    max_games: SupportsIndex = 100_000,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    max_moves: SupportsIndex = 10_000,
    names: Iterable[str] | None = None,
    on_failure: OnFailure = "raise",
    journal: FilePath | None = None,
) -> Verdict:
    """Seat ``new`` against copies of ``old``, until it is clear whether it is better.

    These are the games of ``compare(new_game, [new, old, old, ...])``. After each deal, a
    sequential test decides between an even share of the wins and ``margin`` more. The other
    arguments, Ctrl-C and errors are as in :func:`compare`.

    >>> from dnup import luz
    >>> from dnup.bots import HeuristicBot, RandomBot
    >>> duel(luz.new_game, HeuristicBot(), RandomBot(), players=3, margin=0.2, seed=1).is_better
    True

    :param players: The seats in each game.
    :param margin: The gain worth finding: 0.03 is 28% of four-player games in place of 25%.
        Half the margin takes four times the games.
    :param alpha: The chance of accepting a bot that is no better.
    :param beta: The chance of rejecting a bot that is better by the margin.
    :param max_games: The duel ends undecided here.
    :param names: The names of the new bot and the old.
    """
    check_is_bot(new, "new")
    check_is_bot(old, "old")
    seats = checked_players(players)
    test = SequentialTest.of(seats, margin, alpha, beta)
    run = Run(
        new_game,
        Lineup.of([new, old], names),
        repeat((0, *[1] * (seats - 1))),
        games=checks.integer(max_games, "max_games", 1),
        seed=seed,
        executor=executor,
        progress=progress,
        max_moves=max_moves,
        on_failure=on_failure,
        journal=journal,
        is_open_ended=True,
    )
    return run.judged(Duel(run, seats, test))


def tournament(
    new_game: Callable[..., _State[ViewT, MoveT, object]],
    bots: Mapping[str, Bot[ViewT, MoveT]],
    *,
    players: SupportsIndex,
    games: SupportsIndex,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    max_moves: SupportsIndex = 10_000,
    on_failure: OnFailure = "raise",
    journal: FilePath | None = None,
) -> Ratings:
    """Let any number of bots play each other, and rate them.

    Each deal goes to one table of bots, and is played once with each of them in every seat. The
    tables even out how often each bot plays, meets each other and sits behind each other. The
    other arguments, Ctrl-C and errors are as in :func:`compare`.

    >>> from dnup import luz
    >>> from dnup.bots import HeuristicBot, RandomBot
    >>> bots = {"random": RandomBot(), "heuristic": HeuristicBot()}
    >>> list(tournament(luz.new_game, bots, players=3, games=12, seed=1).ratings)
    ['heuristic', 'random']

    :param bots: Two or more, by name. If there are fewer than seats, some have several.
    :param players: The seats in each game.
    :param games: How many to play in all.
    """
    if not isinstance(bots, Mapping) or not all(isinstance(name, str) and name for name in bots):
        raise InvalidTypeError(
            f"bots must map names to bots, as in {{'mine': my_bot, ...}}, not {checks.quote(bots)}"
        )
    for name, bot in bots.items():
        check_is_bot(bot, f"bots[{name!r}]")
    seats = checked_players(players)
    run = Run(
        new_game,
        Lineup.of(bots.values(), list(bots)),
        tables_for(len(bots), seats),
        games=games,
        seed=seed,
        executor=executor,
        progress=progress,
        max_moves=max_moves,
        on_failure=on_failure,
        journal=journal,
    )
    return run.judged(Tournament(run, seats))
