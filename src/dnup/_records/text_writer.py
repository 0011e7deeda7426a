"""Writing a record in the text form."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from dnup._core.words import counted, spaced
from dnup._records.games import Game, game_of
from dnup._records.limits import VERSION
from dnup._records.lines import NO_CARDS, name_text
from dnup._records.record import Record


def record_text(record: Record[Any]) -> str:
    """Return all of a record as lines of text."""
    return "\n".join(chain(_lines(record, game_of(type(record.start))), [""]))


def _lines(record: Record[Any], game: Game) -> Iterator[str]:
    settings, first, position, lead_in = game.write_beginning(record.start)
    last = record.state
    outcome = f"seat {last.winner} won" if last.is_over else "unfinished"
    yield f"format: {VERSION}"
    yield f"game: {game.name}"
    yield f"players: {last.players}"
    yield from (f"name {seat}: {name_text(name)}" for seat, name in enumerate(record.names) if name)
    # The result stands above the seed and the moves, so that it gives away a file cut short.
    moves = counted(len(record.moves), "move")
    yield f"result: {outcome}, scores {spaced(last.scores)}, {moves}, then end"
    yield from settings
    yield f"seed: {record.start.seed}"
    if first.round > 1:
        yield f"start round: {first.round}"
    # Left out, the score of a seat that is out would be taken for 2.
    if any(first.scores) or not all(first.hands):
        yield f"start scores: {spaced(first.scores)}"

    yield from _block(f"deal {first.round}" if position is None else "position", first.hands)
    yield from (f"  {line}" for line in position or ())
    for deal in game.fixed_deals(last):
        yield from _block(f"deal {deal.round}", deal.hands, "  # fixed, and still to come")
    if lead_in:
        yield from _moves(game, first, lead_in)
        yield from ["", "start here"]
    yield from _moves(game, record.start, record.moves)
    yield from ["", "end"]


def _block(heading: str, hands: Sequence[Sequence[object]], note: str = "") -> list[str]:
    lines = [f"  hand {seat}: {spaced(hand) or NO_CARDS}" for seat, hand in enumerate(hands)]
    return ["", f"{heading}:{note}", *lines]


def _moves(game: Game, state: Any, moves: Iterable[object]) -> Iterator[str]:
    is_new_paragraph = True
    for move in moves:
        if is_new_paragraph:
            yield ""
        yield f"{state.to_move}: {game.write_move(state, move)}"
        round, state = state.round, state.apply(move)
        if is_new_paragraph := state.round != round:
            yield from _block(f"deal {state.round}", state.hands)
