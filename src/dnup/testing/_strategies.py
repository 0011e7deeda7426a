"""Hypothesis strategies for what real play can reach.

Each example is a moment of a game that is played from a seed. Rare kinds of moment are drawn
far more often than they occur, and a failing example shrinks towards the start of its game.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice, repeat
from random import Random
from typing import Any, SupportsIndex, TypeVar, overload

import attrs

import dnup
from dnup import GameEvent, GameState, GameView, InvalidValueError, Record, Rules, SeatRecord, luz
from dnup._core import checks
from dnup._core.errors import needs
from dnup._core.protocols import MoveT

with needs("testing"):
    from hypothesis import note
    from hypothesis import strategies as st

StateT = TypeVar("StateT", dnup.State, luz.State)

MOST_MOVES = 1000
"""Nothing forces a game of dnup to end (D17), so one is cut short here."""

_SEEDS = st.integers(0, 2**32 - 1)
_DEPTHS = st.sampled_from(range(4 * MOST_MOVES))


@attrs.frozen
class Style:
    """A bot that makes each legal move in proportion to its weight."""

    weight: Callable[[Any], int]

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        moves = view.legal_moves()
        return rng.choices(moves, list(map(self.weight, moves)))[0]


# Shedding ends games, hoarding grows hands, and equal bets make ties.
STYLES: dict[type, list[Style]] = {
    dnup.State: [
        Style(lambda move: 20 * len(move.cards) ** 3 if isinstance(move, dnup.Play) else 1),
        Style(lambda move: 1),
        Style(lambda move: 50 if isinstance(move, dnup.Add) else 1),
        Style(lambda move: 8 if isinstance(move, dnup.Take) else 1),
    ],
    luz.State: [
        Style(lambda move: 1),
        Style(lambda move: 50 if isinstance(move, luz.Bet) and 1 <= move.tricks <= 3 else 1),
        Style(lambda move: 500 if move == luz.Bet(2) else 1),
    ],
}
"""Ways of playing that between them reach what random moves seldom do, by the class of state."""


class _Told:
    """A record's text, written only if a test fails on it."""

    def __init__(self, record: Record[Any]) -> None:
        self._record = record

    def __repr__(self) -> str:
        return f"The game, as dnup.parse_record reads it:\n{self._record}"


def records(
    game: type[StateT],
    *,
    players: SupportsIndex | None = None,
    rules: Rules | luz.Rules | None = None,
    is_over: bool | None = None,
) -> st.SearchStrategy[Record[StateT]]:
    """Return a strategy for games so far, from the first deal to the last move.

    :param game: ``dnup.State`` or ``luz.State``.
    :param players: Left out, any number that the game and the deck allow.
    :param rules: That game's. Left out, the published game.
    :param is_over: Whether the game has been won. Left out, either.
    """
    counts = player_counts(game, players, rules)
    is_over = None if is_over is None else checks.flag(is_over, "is_over")

    def played(choices: tuple[int, int, int, int]) -> Record[StateT]:
        depth, count, style, seed = choices
        moments = _moments(new_game(game, count, rules, seed), style)
        if is_over:
            record = deque(moments, maxlen=1)[0]
        else:  # The moment at that depth in the game's list of them, round and round if need be.
            wanted = (each for each in moments if is_over is None or not each.state.is_over)
            record = next(islice(cycle(wanted), depth, None))
        note(_Told(record))
        return record

    styles = st.integers(0, len(STYLES[game]) - 1)
    games = st.tuples(_DEPTHS, st.sampled_from(counts), styles, _SEEDS).map(played)
    return games.filter(lambda record: is_over in (None, record.state.is_over))


def states(
    game: type[StateT],
    *,
    players: SupportsIndex | None = None,
    rules: Rules | luz.Rules | None = None,
    is_over: bool | None = None,
) -> st.SearchStrategy[StateT]:
    """Return a strategy for states that play can reach. The options are :func:`records`'s."""
    games = records(game, players=players, rules=rules, is_over=is_over)
    return games.map(lambda record: record.state)


@overload
def views(
    game: type[dnup.State],
    *,
    players: SupportsIndex | None = None,
    rules: Rules | None = None,
    to_move: bool = False,
) -> st.SearchStrategy[dnup.View]: ...
@overload
def views(
    game: type[luz.State],
    *,
    players: SupportsIndex | None = None,
    rules: luz.Rules | None = None,
    to_move: bool = False,
) -> st.SearchStrategy[luz.View]: ...
def views(
    game: type[Any],
    *,
    players: SupportsIndex | None = None,
    rules: Rules | luz.Rules | None = None,
    to_move: bool = False,
) -> st.SearchStrategy[Any]:
    """Return a strategy for any seat's view of a state that play can reach.

    :param to_move: Give only views that have a move to choose, as a bot gets.
    """
    if checks.flag(to_move, "to_move"):
        unfinished = states(game, players=players, rules=rules, is_over=False)
        return unfinished.map(lambda state: state.view(state.to_move))
    return states(game, players=players, rules=rules).flatmap(
        lambda state: st.integers(0, state.players - 1).map(state.view)
    )


@overload
def seat_records(
    game: type[dnup.State], *, players: SupportsIndex | None = None, rules: Rules | None = None
) -> st.SearchStrategy[SeatRecord[dnup.View]]: ...
@overload
def seat_records(
    game: type[luz.State], *, players: SupportsIndex | None = None, rules: luz.Rules | None = None
) -> st.SearchStrategy[SeatRecord[luz.View]]: ...
def seat_records(
    game: type[Any], *, players: SupportsIndex | None = None, rules: Rules | luz.Rules | None = None
) -> st.SearchStrategy[SeatRecord[Any]]:
    """Return a strategy for games so far, as any one seat saw them.

    Some stop between two rounds, with a view that awaits its deal. :func:`views` gives none such.
    """
    games = records(game, players=players, rules=rules)
    # Every number of players divides 60, so each seat is as likely.
    seats, stops = st.sampled_from(range(60)), st.sampled_from([False, False, True])
    return st.builds(_seen, games, seats, stops)


def _seen(record: Record[Any], seat: int, is_between_rounds: bool) -> SeatRecord[Any]:
    """Return a game as a seat saw it: if asked, only up to its last deal, where there is one."""
    seen = before = record.seen_by(seat % record.state.players)
    if not is_between_rounds or seen.view.round == 1:
        return seen
    while before.view.round == record.state.round:
        seen, before = before, before.undo()
    *_, (event, *_) = seen.events()
    return before.apply(seen.moves[-1], shown=event.card if type(event) is luz.Played else None)


def new_game(game: type, players: SupportsIndex, rules: Any, seed: int) -> GameState[Any]:
    """Deal a game whose states have this class. In LUZ the seed also picks the first player."""
    options = {} if rules is None else {"rules": rules}
    if game is dnup.State:
        return dnup.new_game(players, seed=seed, **options)
    count = luz.new_game(players, seed=seed).players
    return luz.new_game(count, seed=seed, first=seed % count, **options)


def player_counts(game: object, players: SupportsIndex | None, rules: object) -> list[int]:
    """Return the numbers of players to try, or refuse options that fit no game."""
    if not isinstance(game, type) or game not in STYLES:
        raise checks.wrong_type(game, "game", "dnup.State or luz.State")
    counts, errors = [], []
    for count in range(2 if game is dnup.State else 3, 6) if players is None else [players]:
        try:
            counts.append(new_game(game, count, rules, 0).players)
        except InvalidValueError as error:
            errors.append(error)
    if not counts:
        raise errors[0]
    return counts


def _moments(start: GameState[Any], style: int) -> Iterator[Record[Any]]:
    """Play a game and yield it at each move: many times over on both sides of a rare one."""
    bot, rng = STYLES[type(start)][style], Random(start.seed)
    record, arrival = Record(start), 0
    while not record.state.is_over and len(record.moves) < MOST_MOVES:
        after, events = record.step(bot(record.state.view(record.state.to_move), rng))
        departure = _rarity(events)
        yield from repeat(record, 1 + arrival + departure // 2)
        record, arrival = after, departure
    yield from repeat(record, 1 + arrival)


def _rarity(events: Sequence[GameEvent]) -> int:
    """Return how many extra times to draw a move with these events."""
    match events:
        case [*_, dnup.GameEnded()]:
            return 30
        case [_, dnup.Discarded(beaten=True), *_]:
            return 60
        case [dnup.Added(), dnup.Returned(), *_]:
            return 20
        case [_, dnup.WentOut(), *_] | [*_, dnup.RoundStarted()]:
            return 10
    return 0
