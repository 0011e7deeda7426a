"""The calls that give the games themselves: one game, and streams of outcomes or records."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, Protocol, SupportsIndex, TypeVar, cast

from dnup import GameState, Record
from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidValueError
from dnup.arena._fixtures import Fixture, checked_start
from dnup.arena._forfeits import OnFailure, warn
from dnup.arena._journal import FilePath
from dnup.arena._lineup import Lineup
from dnup.arena._outcome import Outcome
from dnup.arena._referee import Terms, play_game
from dnup.arena._run import Run
from dnup.arena._seating import tables_for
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
    lineup = Lineup.of(bots, names)
    start = checked_start(state, len(lineup.entrants))
    fixture = Fixture(0, 0, start, checked_seed(seed), tuple(range(start.players)))
    outcome = play_game(lineup, fixture, Terms.of(max_moves, on_failure, keeps_records=True))
    for entrant, reason in zip(lineup.entrants, outcome.failures, strict=True):
        if reason:
            warn(entrant.name, outcome.number, reason)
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
    lineup = Lineup.of(bots, names)
    return Run(
        new_game,
        lineup,
        tables_for(len(lineup.entrants), players),
        games=games,
        seed=seed,
        executor=executor,
        progress=progress,
        max_moves=max_moves,
        on_failure=on_failure,
        journal=journal,
        share_deals=share_deals,
        keeps_records=keep_records,
    ).stream()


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
    played = outcomes(
        new_game,
        bots,
        games=games,
        seed=seed,
        executor=executor,
        progress=progress,
        max_moves=max_moves,
        names=names,
        share_deals=share_deals,
        on_failure=on_failure,
        keep_records=True,
    )

    def stream() -> Generator[Record[StateT], None, None]:
        with closing(played):
            for outcome in played:
                yield cast("Record[StateT]", outcome.record)

    return stream()
