"""Writing a history or a score sheet as text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, starmap
from typing import Any

from dnup._core.names import folded, seats_named
from dnup._core.notes import Ending, Remarks
from dnup._core.words import counted, spaced
from dnup._games.luz import LUZ
from dnup._games.luz.restore import unwound_view
from dnup._records.document import saved_seed, version_of, word_for
from dnup._records.history import Frame, History
from dnup._records.line import to_line
from dnup._records.text.games import FORMS, DnupForm, Form, hand_lines
from dnup._records.text.grammar import TAGS, is_title, value_in
from dnup._records.text.lines import comment_in, quoted

_ENDINGS = {"resigned": "resigns", "timeout": "runs out of time"}
_notation = lru_cache(maxsize=4096)(str)  # A game repeats its moves.


def text_of(value: Any) -> str:
    """Return all of a history or a score sheet as lines of text."""
    if isinstance(value, History):
        tags, lines = value.frame.remarks.tags, _record(value)
    else:
        tags, lines = value.tags, _score_sheet(value)
    top = [f"format: {version_of(value)}", *starmap(_tag, tags.items())]
    return "\n".join(chain(top, lines, ["", "end", ""]))


def _tag(name: str, value: str) -> str:
    key = name if re.fullmatch(r"\w(?:[\w -]*\w)?", name) else quoted(name)
    is_plain = value and value.isprintable() and value_in(value) == (value, "")
    return f"{name if name in TAGS else f'tag {key}'}: {value if is_plain else quoted(value)}"


def _comments(text: str) -> list[str]:
    """Return a note as comments, or as one quoted line if comments would not give it back."""
    lines = text.split("\n")
    is_plain = all(line.isprintable() and comment_in(f"# {line}") == line for line in lines)
    if not (is_plain and lines[0] and lines[-1]):
        return [f"note: {quoted(text)}"] if text else []
    # After a #, a number may be taken for that of a move.
    return [f"{'//' if line[:1].isdigit() else '#'} {line}".rstrip() for line in lines]


def _players(form: Form, players: int, names: Sequence[str]) -> Iterator[str]:
    yield f"game: {form.game.name}"
    yield f"players: {players}"
    for seat, name in enumerate(names):
        is_bare = re.fullmatch(r"\w(?:[\w .'-]*[\w.])?", name) and name.isprintable()
        if name:
            yield f"name {seat}: {name if is_bare else quoted(name)}"


def _result(winner: int | None, scores: Sequence[int], *more: str) -> str:
    """Write the result, which stands near the top so that it gives away a file cut short."""
    outcome = "unfinished" if winner is None else f"seat {winner} won"
    return ", ".join([f"result: {outcome}", f"scores {spaced(scores)}", *more, "then end"])


def _options(form: Form, start: Any) -> list[str]:
    return [f"{key}: {word_for(value)}" for key, value in form.write_options(start).items()]


def _note(remarks: Remarks, number: int) -> Iterator[str]:
    """Write a note below its move or round, or the game's in a paragraph of its own."""
    if note := remarks.notes.get(number):
        varied = (f"variation: {'; '.join(map(str, moves))}" for moves in note.variations)
        lines = [*_comments(note.text), *varied]
        yield from (f"  {line}" for line in lines) if number else ["", *lines]


def _score_sheet(sheet: Any) -> Iterator[str]:
    (form,) = (form for game, form in FORMS.items() if game.sheet is type(sheet))
    yield "score sheet"
    yield _result(sheet.winner, sheet.scores)  # First, since the players alone would make a sheet.
    yield from _players(form, sheet.players, sheet.names)
    yield from _options(form, sheet)
    yield from _note(sheet._remarks, 0)
    if sheet.points:
        yield ""
    for number, (row, won) in enumerate(
        zip(form.game.rows_of(sheet), sheet.points, strict=True), 1
    ):
        yield f"round {number}: {form.write_round(row)}  # points {spaced(won)}"
        yield from _note(sheet._remarks, number)


def _record(history: History[Any]) -> Iterator[str]:
    frame, form, lead_in = history.frame, FORMS[history.game], _lead_in(history)
    first = (lead_in or history).frame.start
    if frame.is_followed:
        yield f"seen by: {first.seat}"
    yield from _players(form, first.players, frame.names)
    yield _result(history.winner(), history.state.scores, counted(history.length, "move"))
    # A position of LUZ that has no history takes one line, with all of its settings.
    has_settings = lead_in or isinstance(form, DnupForm)
    if has_settings:
        yield from _options(form, first)
    if (seed := saved_seed(history)) is not None:
        yield f"seed: {seed}"
    if has_settings and first.round > 1:
        yield f"start round: {first.round}"
    # Left out, the score of a seat that is out would be taken for 2.
    if has_settings and (any(first.scores) or not all(first.hand_sizes)):
        yield f"start scores: {spaced(first.scores)}"
    yield from _note(frame.remarks, 0)

    if lead_in:
        yield from _deal(form, first)
    elif isinstance(form, DnupForm):
        yield from _block("position:", form.write_position(first))
    else:
        yield from ["", f"position: {to_line(first)}"]
    for round, hands in () if frame.is_followed else form.game.fixed_deals(history.state).items():
        yield from _block(
            f"deal {round}:  # fixed, and still to come", hand_lines(enumerate(hands))
        )
    if lead_in and lead_in.length:
        yield from [*_moves(lead_in), "", "start here"]
    yield from _moves(history)
    if frame.ending:
        yield _ending(frame.ending, frame.names)


def _ending(ending: Ending, names: Sequence[str]) -> str:
    """Write an ending, with the player's name if no reader could take that for anything else."""
    if ending.seat is None:
        return ending.reason
    name = names[ending.seat] if names else ""
    is_plain = name.isalpha() and seats_named(name, names) == [ending.seat]
    is_plain = is_plain and is_title(folded(f"{name} resigns"))
    return f"{name if is_plain else f'seat {ending.seat}'} {_ENDINGS[ending.reason]}"


def _lead_in(history: History[Any]) -> History[Any] | None:
    """Return the way from a deal to the start of a record, unless the start has forgotten it."""
    frame = history.frame
    is_blind = type(frame.start) is LUZ.view  # Its moves come with their cards.
    if (unwound := (unwound_view if is_blind else frame.game.unwound)(frame.start)) is None:
        return None
    steps: Sequence[Any] = unwound[1] if is_blind else [(move, None) for move in unwound[1]]
    dealt = Frame(frame.game, frame.is_followed, unwound[0], ())
    return History.replayed(dealt, ((move, card, None) for move, card in steps))


def _block(heading: str, lines: Iterable[str]) -> list[str]:
    return ["", heading, *(f"  {line}" for line in lines)]


def _deal(form: Form, dealt: Any) -> list[str]:
    if hasattr(dealt, "seat"):
        lines = form.write_sight(dealt.seat, form.game.sight_of(dealt))
    else:
        lines = hand_lines(enumerate(dealt.hands))
    return _block(f"deal {dealt.round}:", lines)


def _moves(history: History[Any]) -> Iterator[str]:
    remarks, before_card = history.frame.remarks, " " if history.frame.is_followed else "  # "
    is_new_paragraph = True
    for number, (entry, shown, dealt) in enumerate(history.told(reveals=True), 1):
        if is_new_paragraph:
            yield ""
        card = "" if shown is None else before_card + _notation(shown)
        yield f"{entry.seat}: {_notation(entry.move)}{card}"
        if number in remarks.notes:
            yield from _note(remarks, number)
        if is_new_paragraph := dealt is not None:
            yield from _deal(FORMS[history.game], dealt)
