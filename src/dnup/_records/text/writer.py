"""Writing records and score sheets in the text form."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from dnup._core.words import counted, spaced
from dnup._games.registry import GAMES
from dnup._records.document import VERSION
from dnup._records.history import History
from dnup._records.text.form import Form, hand_lines
from dnup._records.text.games import form_for
from dnup._records.text.lines import name_text


def text_of(value: Any) -> str:
    """Return all of a course or a score sheet as lines of text."""
    lines = _record(value) if isinstance(value, History) else _score_sheet(value)
    return "\n".join(chain([f"format: {VERSION}"], lines, ["", "end", ""]))


def _players(form: Form, last: Any, names: Iterable[str]) -> Iterator[str]:
    yield f"game: {form.game.name}"
    yield f"players: {last.players}"
    yield from (f"name {seat}: {name_text(name)}" for seat, name in enumerate(names) if name)


def _result(last: Any, *more: str) -> str:
    """Write the result, which stands near the top so that it gives away a file cut short."""
    outcome = f"seat {last.winner} won" if last.is_over else "unfinished"
    return ", ".join([f"result: {outcome}", f"scores {spaced(last.scores)}", *more, "then end"])


def _score_sheet(scores: Any) -> Iterator[str]:
    (form,) = (form_for(game) for game in GAMES.values() if game.sheet is type(scores))
    yield "score sheet"
    yield _result(scores)  # First, since the players alone would make a sheet.
    yield from _players(form, scores, scores.names)
    yield from form.write_options(scores)
    for index, points in enumerate(scores.points):
        yield from [""] * (index == 0)
        yield f"round {index + 1}: {form.write_round(scores, index)}  # points {spaced(points)}"


def _record(course: History[Any]) -> Iterator[str]:
    game, form, start = course.game, form_for(course.game), course.start
    unwound = form.unwound_view(start) if course.is_followed else game.unwound(start)
    first, lead_in = unwound or (start, ())
    if course.is_followed:
        yield f"seen by: {start.seat}"
    yield from _players(form, start, course.names)
    yield _result(course.state, counted(course.length, "move"))
    yield from form.write_options(first)
    if not course.is_followed:
        yield f"seed: {start.seed}"
    if first.round > 1:
        yield f"start round: {first.round}"
    # Left out, the score of a seat that is out would be taken for 2.
    if any(first.scores) or not all(first.hand_sizes):
        yield f"start scores: {spaced(first.scores)}"

    if unwound:
        yield from _deal(course, form, first)
    else:
        yield from _block("position:", form.write_position(first))
    if not course.is_followed:
        for round, hands in game.fixed_deals(course.state).items():
            heading = f"deal {round}:  # fixed, and still to come"
            yield from _block(heading, hand_lines(enumerate(hands)))
    if lead_in:
        yield from _moves(
            course,
            form,
            first,
            [(*move, None) if course.is_followed else (move, None, None) for move in lead_in],
        )
        yield from ["", "start here"]
    yield from _moves(course, form, start, course.facts())


def _block(heading: str, lines: Iterable[str]) -> list[str]:
    return ["", heading, *(f"  {line}" for line in lines)]


def _deal(course: History[Any], form: Form, state: Any) -> list[str]:
    lines = form.write_sight(state) if course.is_followed else hand_lines(enumerate(state.hands))
    return _block(f"deal {state.round}:", lines)


def _moves(course: History[Any], form: Form, state: Any, moves: Iterable[Any]) -> Iterator[str]:
    is_new_paragraph = True
    for move, shown, dealt in moves:
        if is_new_paragraph:
            yield ""
        text = move if course.is_followed else form.write_move(state, move)
        yield f"{state.to_move}: {text}" + (f" {shown}" if shown else "")
        round = state.round
        if course.is_followed:
            state = dealt or (state.after(move, shown=shown) if shown else state.after(move))
        else:
            state = state.apply(move)
        if is_new_paragraph := state.round != round:
            yield from _deal(course, form, state)
