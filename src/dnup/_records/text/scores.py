"""Reading the text of a score sheet."""

from typing import Any

from dnup._records import limits
from dnup._records.contents import Content
from dnup._records.places import at
from dnup._records.replay import check_result
from dnup._records.text import moves
from dnup._records.text.form import Form
from dnup._records.text.sheet import Sheet


def read(sheet: Sheet, form: Form, names: list[str]) -> Any:
    """Return the score sheet that a text's rows make."""
    if "seed" in sheet.settings or any(block.hands for block in sheet.blocks):
        sheet.wanted.check_content(Content.RECORD)
    for line in [*sheet.moves, *(block.line for block in sheet.blocks)]:
        raise line.fault(f"a round takes one line, like 'round 1: {form.example_round}'")
    players = len(names)
    result = moves.take_result(sheet, players)
    scores = form.new_sheet(players, form.read_options(sheet, players, 1), names)
    moves.check_all_taken(sheet, form)
    for number, line in enumerate(sheet.rows, 1):
        if int(line.label) != number:
            raise line.fault(f"round {number} comes next, not round {line.label}")
        with at(line.place):
            limits.check_rounds(number)
            scores = scores.add_round(*form.read_round(sheet, line, players))
    check_result(scores, 0, result)
    return scores
