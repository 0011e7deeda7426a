"""Reading the text of one seat's record."""

import re
from typing import Any

from dnup._core import checks
from dnup._core.errors import ParseError
from dnup._core.game import Game
from dnup._records.document import LONGEST_LINE, Content, Dealt, Document, at, fault
from dnup._records.history import History
from dnup._records.replay import MoveReader
from dnup._records.text import moves
from dnup._records.text.form import Form
from dnup._records.text.games import form_for
from dnup._records.text.lines import said
from dnup._records.text.sheet import Sheet


def read(sheet: Sheet, form: Form, names: list[str]) -> Document:
    """Return the course of the game that a sheet tells of."""
    players = len(names)
    seat, result = _seat(sheet, form, players), moves.take_result(sheet, players)
    options, round, scores, place = moves.take_opening(sheet, form, players)
    deals = sheet.deals(round)

    def sight(number: int, index: int) -> tuple[dict[str, Any], str]:
        block = deals.pop(number)
        mover = sheet.mover(sheet.moves[index], players) if index < len(sheet.moves) else None
        return form.read_sight(sheet, block, players, seat, options, mover), block.place

    if block := sheet.position():
        view = form.read_position(sheet, block, players, options, round, scores, seat)
    elif round not in deals:
        raise ParseError(f"the record has no deal for round {round}: type what the seat was dealt")
    else:
        with at(place):
            form.game.opening(options, round, scores or [0] * players, 0)
        deal, place = sight(round, 0)
        if deal.get("starter", 0) is None:
            raise fault(place, "say who starts this round, with a line like 'starter: 1'")
        with at(place):
            view = form.new_view(players, options, seat=seat, round=round, scores=scores, **deal)
    moves.check_all_taken(sheet, form)

    later = [Dealt(number, *sight(number, len(sheet.moves))) for number in [*deals]]
    return Document(
        content=Content.SEAT_RECORD,
        game=form.game,
        start=view,
        names=names,
        deals=later,
        result=result,
        **moves.steps(sheet, form, players),
    )


def _seat(sheet: Sheet, form: Form, players: int) -> int:
    if line := sheet.take("seen by"):
        return sheet.seat(line.text, line, players)
    hands = sheet.blocks[0].hands if sheet.blocks else []
    if "seed" in sheet.settings or sum(form.is_hand(hand.text) for hand in hands) == players:
        sheet.wanted.check_content(Content.RECORD)
    raise ParseError("the record does not say whose it is: add a line like 'seen by: 0'")


def move_reader(game: Game, is_followed: bool, names: tuple[str, ...]) -> MoveReader:
    """Return what reads a move in a state or a view."""
    form = form_for(game)
    if is_followed:
        return lambda view, text: form.read_seen_move(view, text, names)
    return lambda state, text: (form.read_move(state, text, names), None)


def parse_move(course: History[Any], text: str) -> tuple[Any, Any]:
    """Return the move that a user's text stands for, and the card that it shows."""
    if len(checks.instance(text, str, "the text to read")) > LONGEST_LINE:
        raise ParseError(f"{checks.quote(text)} is too long to be a move")
    words = re.sub(rf"^({'|'.join(course.game.moves)})s\b", r"\1", said(text))
    return form_for(course.game).read_seen_move(course.state, words, course.names)
