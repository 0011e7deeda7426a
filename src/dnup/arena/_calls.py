"""The three ways in: one game, a comparison, and a stream of games."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, Protocol, SupportsIndex, TypeVar, cast

from dnup import GameState, Record
from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup.arena._errors import ArenaError, BotError
from dnup.arena._fixtures import Fixture, checked_start, fixtures
from dnup.arena._lineup import Lineup
from dnup.arena._progress import progress_bar
from dnup.arena._referee import play_game
from dnup.arena._result import Result
from dnup.arena._tally import Tally
from dnup.arena._workers.dispatch import Dispatcher
from dnup.bots import Bot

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
    :raises BotError: if a bot raises or chooses an illegal move.
    """
    lineup = Lineup.of(bots, names)
    start = checked_start(state, len(lineup.entrants))
    fixture = Fixture(0, start, checked_seed(seed))
    outcome = play_game(lineup, fixture, checks.integer(max_moves, "max_moves"), keeps_record=True)
    return cast("Record[StateT]", outcome.record)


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
    :raises BotError: for the first game in which a bot raises or chooses an illegal move.
    :raises ArenaError: if the executor fails. Both errors keep the finished games in ``result``.
    """
    lineup, planned = Lineup.of(bots, names), checks.integer(games, "games", 1)
    seed = checked_seed(seed)
    schedule = fixtures(new_game, len(lineup.entrants), planned, seed, share_deals=True)
    dispatcher = Dispatcher(lineup, schedule, executor, max_moves, keeps_records=False)
    shown = tuple(entrant.name for entrant in lineup.entrants)
    tally = Tally.empty(len(shown))
    failure = None
    try:
        with progress_bar(progress, planned) as advance:
            for outcome in dispatcher:
                tally = tally.after(outcome)
                advance()
    except KeyboardInterrupt:
        pass
    except ArenaError as error:
        failure = error
    finally:
        with suppress(KeyboardInterrupt):  # An impatient second Ctrl-C loses nothing either.
            dispatcher.cancel()
    # After a bot's failure, later games are left out, so that the result is the same anywhere.
    if not isinstance(failure, BotError):
        for outcome in dispatcher.salvage():
            tally = tally.after(outcome)
    result = tally.result(shown, planned, seed)
    if failure is None:
        return result
    failure.result = result
    failure.add_note(f"error.result has the games that were finished:\n{result}")
    raise failure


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
) -> Generator[Record[StateT], None, None]:
    """Yield the records of the games that :func:`compare` plays, in order, as they are wanted.

    The arguments are the same, and are checked at once. With ``names``, each record says who sat
    where. Closing the generator, or Ctrl-C, withdraws the games that have not started.

    >>> from dnup import luz
    >>> from dnup.bots import RandomBot
    >>> [len(record.moves) for record in records(luz.new_game, [RandomBot()] * 3, games=2)]
    [132, 132]

    :param share_deals: ``False`` deals every game anew. Use it for self-play, where copies of
        one bot would otherwise play each deal several times in much the same way.
    """
    lineup, planned = Lineup.of(bots, names), checks.integer(games, "games", 1)
    seed, share_deals = checked_seed(seed), checks.flag(share_deals, "share_deals")
    schedule = fixtures(new_game, len(lineup.entrants), planned, seed, share_deals)
    dispatcher = Dispatcher(lineup, schedule, executor, max_moves, keeps_records=True)
    bar = progress_bar(progress, planned)

    def stream() -> Generator[Record[StateT], None, None]:
        try:
            with bar as advance:
                for outcome in dispatcher:
                    advance()
                    yield cast("Record[StateT]", outcome.record)
        finally:
            dispatcher.cancel()

    return stream()
