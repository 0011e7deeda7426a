"""Writing a document as text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from dnup._core.names import folded, seats_named
from dnup._core.words import counted, spaced
from dnup._records.document import Content, Document, Ended, Heading, Result
from dnup._records.history import History
from dnup._records.line import to_line
from dnup._records.replay import cards_of, document_of
from dnup._records.text.forms import FORMS, DnupForm, hand_lines
from dnup._records.text.grammar import is_title
from dnup._records.text.lines import quoted
from dnup._records.text.remarks import note_lines, tag_lines

_ENDINGS = {"resigned": "resigns", "timeout": "runs out of time"}


def text_of(value: Any) -> str:
    """Return all of a history or a score sheet as lines of text."""
    document = document_of(value, reveals=True)
    is_sheet = document.content is Content.SCORE_SHEET
    lines = _score_sheet(document) if is_sheet else _record(document)
    return "\n".join(
        chain([f"format: {document.version}"], tag_lines(document.tags), lines, ["", "end", ""])
    )


def _players(document: Document) -> Iterator[str]:
    yield f"game: {document.game.name}"
    yield f"players: {document.start.players}"
    for seat, name in enumerate(document.names):
        is_bare = re.fullmatch(r"\w(?:[\w .'-]*[\w.])?", name) and name.isprintable()
        if name:
            yield f"name {seat}: {name if is_bare else quoted(name)}"


def _result(result: Result) -> str:
    """Write the result, which stands near the top so that it gives away a file cut short."""
    outcome = f"seat {result.winner} won" if result.is_won else "unfinished"
    moves = [] if result.moves is None else [counted(result.moves, "move")]
    scores = f"scores {spaced(result.scores or ())}"
    return ", ".join([f"result: {outcome}", scores, *moves, "then end"])


def _options(document: Document, start: Any) -> Iterator[str]:
    for key, value in FORMS[document.game].write_options(start).items():
        word = ("yes" if value else "no") if isinstance(value, bool) else value
        yield f"{key}: {'none' if word is None else word}"


def _note(document: Document, number: int) -> Iterator[str]:
    """Write a note below its move or round, or the game's in a paragraph of its own."""
    if note := document.notes.get(number):
        varied = (f"variation: {'; '.join(it.text for it in moves)}" for moves in note.variations)
        lines = [*note_lines(note.text), *varied]
        yield from (f"  {line}" for line in lines) if number else ["", *lines]


def _score_sheet(document: Document) -> Iterator[str]:
    yield "score sheet"
    yield _result(document.result)  # First, since the players alone would make a sheet.
    yield from _players(document)
    yield from _options(document, document.start)
    yield from _note(document, 0)
    if document.rows:
        yield ""
    for number, row in enumerate(document.rows, 1):
        told = FORMS[document.game].write_round(row.arguments)
        yield f"round {number}: {told}  # points {spaced(row.points or ())}"
        yield from _note(document, number)


def _record(document: Document) -> Iterator[str]:
    form, lead_in = FORMS[document.game], _lead_in(document)
    first = (lead_in or document).start
    if document.content is Content.SEAT_RECORD:
        yield f"seen by: {first.seat}"
    yield from _players(document)
    yield _result(document.result)
    # A position of LUZ that has no history takes one line, with all of its settings.
    is_on_one_line = not (lead_in or isinstance(form, DnupForm))
    if not is_on_one_line:
        yield from _options(document, first)
    if document.seed is not None:
        yield f"seed: {document.seed}"
    if first.round > 1 and not is_on_one_line:
        yield f"start round: {first.round}"
    # Left out, the score of a seat that is out would be taken for 2.
    if (any(first.scores) or not all(first.hand_sizes)) and not is_on_one_line:
        yield f"start scores: {spaced(first.scores)}"
    yield from _note(document, 0)

    if lead_in:
        yield from _deal(document, f"deal {first.round}:", cards_of(document.game, first))
    elif isinstance(form, DnupForm):
        yield from _block("position:", form.write_position(first))
    else:
        yield from ["", f"position: {to_line(first)}"]
    reached = {step.round for step in document.steps if isinstance(step, Heading)}
    for round, cards, _ in document.deals:
        if round not in reached:
            yield from _deal(document, f"deal {round}:  # fixed, and still to come", cards)
    if lead_in and lead_in.steps:
        yield from _moves(lead_in)
        yield from ["", "start here"]
    yield from _moves(document)
    if document.ending:
        yield _ending(document.ending, document.names)


def _ending(ending: Ended, names: Sequence[str]) -> str:
    """Write an ending, with the player's name if no reader could take that for anything else."""
    if ending.seat is None:
        return ending.reason
    name = names[ending.seat] if names else ""
    is_plain = name.isalpha() and seats_named(name, names) == [ending.seat]
    is_plain = is_plain and is_title(folded(f"{name} resigns"))
    return f"{name if is_plain else f'seat {ending.seat}'} {_ENDINGS[ending.reason]}"


def _lead_in(document: Document) -> Document | None:
    """Return the way from a deal to the start of a record, unless the start has forgotten it."""
    game, is_followed = document.game, document.content is Content.SEAT_RECORD
    unwound = (FORMS[game].unwound_view if is_followed else game.unwound)(document.start)
    if unwound is None:
        return None
    history = History.starting(unwound[0], None, is_followed=is_followed)
    for move in unwound[1]:
        if is_followed:
            history = history.follow(*move)[0]
        else:
            history = history.after(history.state.apply(move), move)
    return document_of(history, reveals=True)


def _block(heading: str, lines: Iterable[str]) -> list[str]:
    return ["", heading, *(f"  {line}" for line in lines)]


def _deal(document: Document, heading: str, cards: Mapping[str, Any]) -> list[str]:
    if document.content is Content.SEAT_RECORD:
        return _block(heading, FORMS[document.game].write_sight(document.start.seat, cards))
    return _block(heading, hand_lines(enumerate(cards["hands"])))


def _moves(document: Document) -> Iterator[str]:
    deals = {deal.round: deal.cards for deal in document.deals}
    before_card = " " if document.content is Content.SEAT_RECORD else "  # "
    is_new_paragraph, number = True, 0
    for step in document.steps:
        if isinstance(step, Heading):
            yield from _deal(document, f"deal {step.round}:", deals[step.round])
        else:
            if is_new_paragraph:
                yield ""
            card = "" if step.shown is None else f"{before_card}{step.shown}"
            yield f"{step.seat}: {step.text}{card}"
            if (number := number + 1) in document.notes:
                yield from _note(document, number)
        is_new_paragraph = isinstance(step, Heading)
