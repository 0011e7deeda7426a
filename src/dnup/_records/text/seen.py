"""Reading the text of one seat's record."""

import re
from typing import Any

from dnup._core import checks
from dnup._core.errors import ParseError
from dnup._records.contents import Content
from dnup._records.course import Course
from dnup._records.limits import LONGEST_LINE
from dnup._records.places import at, fault
from dnup._records.replay import check_result
from dnup._records.text import moves
from dnup._records.text.form import Form
from dnup._records.text.games import form_for
from dnup._records.text.lines import said
from dnup._records.text.sheet import Sheet
from dnup._records.turns import taken


def read(sheet: Sheet, form: Form, names: list[str]) -> Course[Any]:
    """Return the course of the game that a sheet tells of."""
    players = len(names)
    seat, result = _seat(sheet, form, players), moves.take_result(sheet, players)
    options, round, scores, place = moves.take_opening(sheet, form, players)
    deals = sheet.deals(round)

    def sight(number: int, index: int) -> tuple[dict[str, Any], str]:
        block = deals.pop(number)
        mover = sheet.mover(sheet.moves[index], players) if index < len(sheet.moves) else None
        return form.read_sight(sheet, block, players, seat, options, mover), block.place

    def dealt(course: Course[Any], index: int) -> Course[Any]:
        if not course.state.awaits_deal or course.state.round + 1 not in deals:
            return course
        deal, place = sight(course.state.round + 1, index)
        with at(place):
            return course.dealt(deal)

    def move(course: Course[Any], text: str, index: int) -> Course[Any]:
        return dealt(moved(course, form, text, sheet.moves[index].place, course.names), index + 1)

    if block := sheet.position():
        view = form.read_position(sheet, block, players, options, round, scores, seat)
    elif round not in deals:
        raise ParseError(f"the record has no deal for round {round}: type what the seat was dealt")
    else:
        with at(place):
            form.game.opening(options, round, scores or [0] * players, 0)
        deal, place = sight(round, 0)
        with at(place):
            view = form.new_view(players, options, seat=seat, round=round, scores=scores, **deal)
    moves.check_all_taken(sheet, form)

    course = dealt(Course.following(view, names), 0)
    course = moves.replayed(course, sheet, form, move, _lacks_deal)
    for number, block in deals.items():
        raise fault(
            block.place, f"deal {number} is not due: the game is in round {course.state.round}"
        )
    check_result(course.state, len(course.moves), result)
    return course


def _lacks_deal(view: Any) -> int | None:
    return view.round + 1 if view.awaits_deal else None


def _seat(sheet: Sheet, form: Form, players: int) -> int:
    if line := sheet.take("seen by"):
        return sheet.seat(line.text, line, players)
    hands = sheet.blocks[0].hands if sheet.blocks else []
    if "seed" in sheet.settings or sum(form.is_hand(hand.text) for hand in hands) == players:
        sheet.wanted.check_content(Content.RECORD)
    raise ParseError("the record does not say whose it is: add a line like 'seen by: 0'")


def moved(
    course: Course[Any], form: Form, text: str, place: str, names: tuple[str, ...] = ()
) -> Course[Any]:
    """Return one seat's course with the move that a file gives at a place."""
    with at(place):
        move, shown = form.read_seen_move(course.state, text, names)
        turn, view, _ = taken(form.game, course.state, move, shown)
    return course.after(turn, view)


def read_move(course: Course[Any], text: str) -> tuple[Any, Any]:
    """Return the move that a user's text stands for, and the card that it shows."""
    if len(checks.instance(text, str, "the text to read")) > LONGEST_LINE:
        raise ParseError(f"{checks.quote(text)} is too long to be a move")
    words = re.sub(rf"^({'|'.join(course.game.moves)})s\b", r"\1", said(text))
    return form_for(course.game).read_seen_move(course.state, words, course.names)
