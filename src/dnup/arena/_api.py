"""The calls: one game, streams of games, and the three questions that many games answer."""

from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from itertools import repeat
from random import Random
from typing import Any, Protocol, SupportsIndex, TypeVar, cast

from dnup import GameState, Record
from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup.arena._journal import FilePath
from dnup.arena._referee import Lineup, OnFailure, play_game, warn
from dnup.arena._results import Outcome, Ratings, Result, Verdict
from dnup.arena._run import Comparison, Duel, Run, Tournament
from dnup.arena._schedule import Fixture, checked_players, checked_start, circles_for
from dnup.arena._statistics import SequentialTest
from dnup.bots import Bot
from dnup.bots._base import check_is_bot

ViewT = TypeVar("ViewT")
MoveT = TypeVar("MoveT")
StateT = TypeVar("StateT", bound=GameState[Any])
ViewT_co = TypeVar("ViewT_co", covariant=True)
MoveT_contra = TypeVar("MoveT_contra", contravariant=True)
StateT_co = TypeVar("StateT_co", covariant=True)


class _State(Protocol[ViewT_co, MoveT_contra, StateT_co]):
    """A state of either game, written so that a type checker can match the bots to it."""

    def view(self, seat: int, /) -> ViewT_co: ...
    def apply(self, move: MoveT_contra, /) -> StateT_co: ...


def play(
    state: _State[ViewT, MoveT, StateT],
    bots: Iterable[Bot[ViewT, MoveT]],
    *,
    seed: SupportsIndex | None = None,
    max_moves: SupportsIndex = 10_000,
    names: Iterable[str] | None = None,
    on_failure: OnFailure = "raise",
) -> Record[StateT]:
    """Play one game on from ``state``, and return its record. The bots given never change.

    >>> import dnup
    >>> from dnup.bots import RandomBot
    >>> play(dnup.new_game(players=2, seed=1), [RandomBot(), RandomBot()], seed=1).state.is_over
    True

    :param bots: A bot for each seat. Each seat gets its own deep copy, and its own ``rng``.
    :param seed: Fixes the bots' random numbers; the deals are the state's. ``None`` draws one.
    :param max_moves: Cuts the game short here, and then ``record.state.is_over`` is false.
    :param names: The bots' names, for the record and for errors.
    :param on_failure: With ``"forfeit"``, a stand-in finishes the seat of a bot that fails, and
        the ``dnup`` logger says why. The record is the game as played, so the stand-in may win it.
    :raises BotError: if a bot raises or chooses an illegal move.
    """
    lineup = Lineup.of(bots, names, max_moves, on_failure)
    start = checked_start(state, len(lineup.bots))
    fixture = Fixture(0, 0, start, checked_seed(seed), (*range(start.players),), is_recorded=True)
    outcome = play_game(lineup, fixture)
    for name, reason in zip(lineup.names, outcome.failures, strict=True):
        if reason:
            warn(name, outcome.number, reason)
    return cast("Record[StateT]", outcome.record)


def outcomes(
    new_game: Callable[..., _State[ViewT, MoveT, object]],
    bots: Iterable[Bot[ViewT, MoveT]],
    *,
    games: SupportsIndex,
    players: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    max_moves: SupportsIndex = 10_000,
    names: Iterable[str] | None = None,
    share_deals: bool = True,
    on_failure: OnFailure = "raise",
    journal: FilePath | None = None,
    keep_records: bool = False,
) -> Generator[Outcome, None, None]:
    """Yield how each game went, in order, as they are wanted. All the arena's results sum this up.

    The arguments are those of :func:`compare`, and are checked at once. Closing the generator, or
    Ctrl-C, withdraws the games that have not started.

    >>> from dnup import luz
    >>> from dnup.bots import RandomBot
    >>> [game.seating for game in outcomes(luz.new_game, [RandomBot()] * 3, games=2)]
    [(0, 1, 2), (2, 0, 1)]

    :param players: Seats any number of bots at tables of this size, as :func:`tournament` does.
        ``None`` gives each bot one seat.
    :param keep_records: Whether each outcome has its ``record``. A journal cannot keep those.
    """
    if checks.flag(keep_records, "keep_records") and journal is not None:
        raise InvalidValueError("a journal keeps no records: give keep_records or journal")
    lineup = Lineup.of(bots, names, max_moves, on_failure)
    circles = circles_for(len(lineup.bots), players)
    run = Run(new_game, lineup, circles, games, seed, executor, progress, journal, share_deals)
    return run.stream(keeps_records=keep_records)


def records(
    new_game: Callable[..., _State[ViewT, MoveT, StateT]],
    bots: Iterable[Bot[ViewT, MoveT]],
    *,
    games: SupportsIndex,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    max_moves: SupportsIndex = 10_000,
    names: Iterable[str] | None = None,
    share_deals: bool = True,
    on_failure: OnFailure = "raise",
) -> Generator[Record[StateT], None, None]:
    """Yield the records of the games that :func:`compare` plays, in order, as they are wanted.

    The arguments are the same, and are checked at once. With ``names``, each record says who sat
    where. Closing the generator, or Ctrl-C, withdraws the games that have not started.

    >>> from dnup import luz
    >>> from dnup.bots import RandomBot
    >>> [len(record.moves) for record in records(luz.new_game, [RandomBot()] * 3, games=2)]
    [132, 132]
    """
    lineup = Lineup.of(bots, names, max_moves, on_failure)
    circles = circles_for(len(lineup.bots), None)
    run = Run(new_game, lineup, circles, games, seed, executor, progress, None, share_deals)

    def stream() -> Generator[Record[StateT], None, None]:
        with closing(run.stream(keeps_records=True)) as played:
            for outcome in played:
                yield cast("Record[StateT]", outcome.record)

    return stream()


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
        finishes its seat, and the result counts it in ``failures``. A program that never starts,
        a missing module or a failure of the machine still stops the run.
    :param journal: A file that keeps each finished game. The same call goes on from there, with
        the file's seed if it gives none. It may ask for more games, but for no other change.
    :raises BotError: for the first game in which a bot raises or chooses an illegal move.
    :raises ArenaError: if the executor, the journal or the machine fails. Both errors keep the
        finished games in ``result``.
    """
    lineup = Lineup.of(bots, names, max_moves, on_failure)
    circles = circles_for(len(lineup.bots), None)
    run = Run(new_game, lineup, circles, games, seed, executor, progress, journal, share_deals)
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
    lineup = Lineup.of([new, old], names, max_moves, on_failure)
    circles, games = repeat((0, *[1] * (seats - 1))), checks.integer(max_games, "max_games", 1)
    run = Run(new_game, lineup, circles, games, seed, executor, progress, journal)
    return run.judged(Duel(run, test))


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
    lineup = Lineup.of(bots.values(), list(bots), max_moves, on_failure)
    circles = circles_for(len(bots), checked_players(players))
    run = Run(new_game, lineup, circles, games, seed, executor, progress, journal)
    return run.judged(Tournament(run))
