"""What the readers share: where a game starts, its deals and moves in order, and its result."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from dnup._core.checks import quote
from dnup._records.document import Heading, Result, Said
from dnup._records.text.form import Form
from dnup._records.text.lines import Line
from dnup._records.text.sheet import Block, Sheet

_RESULT = re.compile(
    r"(?:(unfinished)|(.+?) (?:won|wins))?[ ,;]*+"
    r"(?:scores:? ((?:[ ,]*+[+-]?[0-9]++(?! moves?\b))+))?[ ,;]*+"
    r"(?:([0-9]{1,9}) moves?)?[ ,;]*+"
    r"(then end)?"
)


def take_opening(sheet: Sheet, form: Form, players: int) -> tuple[Any, int, list[int] | None, str]:
    """Return the options, the first round, the scores before it if given, and their place."""
    given_round, scores = sheet.take("start round"), sheet.take("start scores")
    round = given_round.integer("the round", 1, form.game.last_round) if given_round else 1
    options = form.read_options(sheet, players, round)
    return (
        options,
        round,
        scores.scores(players) if scores else None,
        scores.place if scores else "",
    )


def check_all_taken(sheet: Sheet, form: Form) -> None:
    """Refuse a setting that nothing has had a use for."""
    for key, line in sheet.settings.items():
        if key == "winner" and not sheet.position():
            raise line.fault("the winner belongs in the result, like 'result: seat 1 won'")
        if key in ("seed", "start round", "start scores"):
            raise line.fault(f"{sheet.wanted.content and sheet.wanted.content.title} has no {key}")
        raise line.fault(form.why_unused(key, sheet))


def steps(sheet: Sheet, form: Form, players: int) -> dict[str, Any]:
    """Return the fields of a document that a text's moves and headings give."""
    signposts, lead_in = [*_signposts(sheet)][::-1], 0
    found: list[Said | Heading] = []
    for index, line in enumerate(chain(sheet.moves, [None])):
        while signposts and signposts[-1].after == index:
            block = signposts.pop()
            found.append(Heading(block.round or 0, block.place))
        if index == sheet.start_here:
            lead_in = len(found)
        if line:
            for count, text in enumerate(form.moves_in(line.text)):
                found.append(Said(text, line.place, None if count else sheet.mover(line, players)))
    return {"steps": found, "lead_in": lead_in, "first_turn_hint": form.first_turn_hint}


def _signposts(sheet: Sheet) -> Iterator[Block]:
    """Yield the headings that say which round is being played where they stand."""
    previous, first = 0, next((block for block in sheet.blocks if block.word == "deal"), None)
    all_are_below = first is not None and first.after == len(sheet.moves)
    for block in sheet.blocks:
        # Deals may be listed above or below all the moves, or ahead of their time after another.
        if block.word == "round" or (previous < block.after and not all_are_below):
            yield block
        previous = block.after


def take_result(sheet: Sheet, players: int) -> Result:
    """Return what a text says of how its game stands."""
    if (line := sheet.take("result")) is None:
        return Result()
    found = _RESULT.fullmatch(line.text)
    if not found:
        raise line.fault(
            f"{quote(line.text)} is not a result: write it like 'seat 1 won, scores 2 4, 57 moves' "
            "or 'unfinished'"
        )
    unfinished, winner, scores, moves, then_end = found.groups()
    if then_end and not sheet.has_end:
        raise line.fault(
            "the result says 'then end', but no line says 'end', so the text may be cut short; "
            "if it is whole, add that line"
        )
    return Result(
        place=line.place,
        is_over=False if unfinished else None,
        winner=sheet.seat(winner, line, players) if winner else None,
        scores=Line(line.number, scores).scores(players) if scores else None,
        moves=int(moves) if moves else None,
    )
