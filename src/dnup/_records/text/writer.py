"""Writing a record in the text form."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from dnup._core.words import counted, spaced
from dnup._records.course import Course
from dnup._records.limits import VERSION
from dnup._records.text.form import Form
from dnup._records.text.games import form_for
from dnup._records.text.lines import NO_CARDS, name_text


def record_text(course: Course[Any]) -> str:
    """Return all of a record as lines of text."""
    return "\n".join(chain(_lines(course), [""]))


def _lines(course: Course[Any]) -> Iterator[str]:
    game, form = course.game, form_for(course.game)
    unwound = game.unwound(course.start)
    first, lead_in = unwound or (course.start, ())
    last = course.state
    outcome = f"seat {last.winner} won" if last.is_over else "unfinished"
    yield f"format: {VERSION}"
    yield f"game: {game.name}"
    yield f"players: {last.players}"
    yield from (f"name {seat}: {name_text(name)}" for seat, name in enumerate(course.names) if name)
    # The result stands above the seed and the moves, so that it gives away a file cut short.
    moves = counted(len(course.moves), "move")
    yield f"result: {outcome}, scores {spaced(last.scores)}, {moves}, then end"
    yield from form.write_options(first)
    yield f"seed: {course.start.seed}"
    if first.round > 1:
        yield f"start round: {first.round}"
    # Left out, the score of a seat that is out would be taken for 2.
    if any(first.scores) or not all(first.hands):
        yield f"start scores: {spaced(first.scores)}"

    yield from _block(f"deal {first.round}" if unwound else "position", first.hands)
    if not unwound:
        yield from (f"  {line}" for line in form.write_position(first))
    for round, hands in game.fixed_deals(last).items():
        yield from _block(f"deal {round}", hands, "  # fixed, and still to come")
    if lead_in:
        yield from _moves(form, first, lead_in)
        yield from ["", "start here"]
    yield from _moves(form, course.start, course.moves)
    yield from ["", "end"]


def _block(heading: str, hands: Sequence[Sequence[object]], note: str = "") -> list[str]:
    lines = [f"  hand {seat}: {spaced(hand) or NO_CARDS}" for seat, hand in enumerate(hands)]
    return ["", f"{heading}:{note}", *lines]


def _moves(form: Form, state: Any, moves: Iterable[object]) -> Iterator[str]:
    is_new_paragraph = True
    for move in moves:
        if is_new_paragraph:
            yield ""
        yield f"{state.to_move}: {form.write_move(state, move)}"
        round, state = state.round, state.apply(move)
        if is_new_paragraph := state.round != round:
            yield from _block(f"deal {state.round}", state.hands)
