"""Reading the text of a score sheet."""

from dnup._records.document import Content, Document, Row, at
from dnup._records.text import moves
from dnup._records.text.form import Form
from dnup._records.text.sheet import Sheet


def read(sheet: Sheet, form: Form, names: list[str]) -> Document:
    """Return the score sheet that a text's rows make."""
    if "seed" in sheet.settings or any(block.hands for block in sheet.blocks):
        sheet.wanted.check_content(Content.RECORD)
    for line in [*sheet.moves, *(block.line for block in sheet.blocks)]:
        raise line.fault(f"a round takes one line, like 'round 1: {form.example_round}'")
    players = len(names)
    result = moves.take_result(sheet, players)
    scores = form.new_sheet(players, form.read_options(sheet, players, 1), names)
    moves.check_all_taken(sheet, form)
    rows = []
    for number, line in enumerate(sheet.rows, 1):
        if int(line.label) != number:
            raise line.fault(f"round {number} comes next, not round {line.label}")
        with at(line.place):
            rows.append(Row(form.read_round(sheet, line, players), line.place))
    return Document(
        content=Content.SCORE_SHEET, game=form.game, start=scores, rows=rows, result=result
    )
