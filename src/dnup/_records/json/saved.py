"""Reading the values that files hold: records of either kind, and score sheets."""

import re
from typing import Any

from dnup._core.dealing import checked_seed
from dnup._core.names import checked_names
from dnup._records import limits
from dnup._records.course import Course
from dnup._records.json import reviews
from dnup._records.json.fields import Field
from dnup._records.json.form import Form, move_texts
from dnup._records.json.writer import to_data
from dnup._records.places import at
from dnup._records.replay import Deal, Result, check_result, with_future
from dnup._records.text import games as text_games
from dnup._records.text import seen

_LARGEST_EXACT = 2**53 - 1
_RECORD = ("type", "game", "version", "names", "result", "start", "deals", "moves")


def read_seat(field: Field, form: Form) -> int:
    """Return whose view some data is."""
    return field.need("seat").integer(0, form.read_players(field) - 1)


def read_future(field: Field, form: Form, state: Any) -> Any:
    """Return a state with an object's ``seed`` and ``deals``."""
    listed = field.maybe("deals")
    deals = (
        Deal(
            item.only(["round", "hands"]).need("round").integer(1),
            form.read_hands(item, state.players),
            item.path,
        )
        for item in (listed.each() if listed else ())
    )
    return with_future(form.game, state, _read_seed(field.need("seed")), deals)


def _read_seed(field: Field) -> int:
    if isinstance(field.value, str):
        if re.fullmatch(rf"[0-9]{{1,{limits.MOST_DIGITS}}}", field.value.strip()):
            with at(field.path):
                return checked_seed(int(field.value.strip()))
    elif type(field.value) is int and 0 <= field.value <= _LARGEST_EXACT:
        # A larger number may have been rounded on its way here.
        return field.value
    raise field.mismatch("a string of digits")


def _read_record(field: Field, form: Form) -> Course[Any]:
    start = form.read_position(field.only([*_RECORD, "seed"]).need("start"))
    field.need("start").confirm(form.write(start), form.derived)
    names = _read_names(field, start.players)
    course = form.read_moves(field, Course.starting(read_future(field, form, start), names))
    check_result(course.state, len(course.moves), _read_result(field))
    return course


def _read_seat_record(field: Field, form: Form) -> Course[Any]:
    given, listed = field.only(_RECORD).need("start"), field.maybe("deals")
    start = form.read_view(given, read_seat(given, form))
    given.confirm(form.write(start), form.derived)
    deals: dict[int, Field] = {}
    for item in listed.each() if listed else ():
        if deals.setdefault(round := item.need("round").integer(1), item) is not item:
            raise item.fault(f"deal {round} is given twice")

    def dealt(course: Course[Any]) -> Course[Any]:
        if course.state.awaits_deal and (deal := deals.pop(course.state.round + 1, None)):
            with at(deal.path):
                return course.dealt(form.read_sight(deal, course.state))
        return course

    course = dealt(Course.following(start, _read_names(field, start.players)))
    text_form = text_games.form_for(form.game)
    for text, place in move_texts(field):
        course = dealt(seen.moved(course, text_form, text, place))
    for round, item in deals.items():
        raise item.fault(f"deal {round} is not due: the game is in round {course.state.round}")
    check_result(course.state, len(course.moves), _read_result(field))
    return course


def _read_score_sheet(field: Field, form: Form) -> Any:
    players = form.read_players(field)
    scores = form.read_sheet(field, players, _read_names(field, players))
    for number, item in enumerate(field.need("rounds").each(), 1):
        with at(item.path):
            limits.check_rounds(number)
            scores = scores.add_round(*form.read_round(item, players))
    data = to_data(scores)
    for item, written in zip(field.only(data).need("rounds").each(), data["rounds"], strict=True):
        item.confirm(written, ["points"])
    check_result(scores, 0, _read_result(field))
    return scores


READERS = {
    "record": _read_record,
    "seat_record": _read_seat_record,
    "score_sheet": _read_score_sheet,
    "review": reviews.read,
}


def _read_names(field: Field, players: int) -> tuple[str, ...]:
    given = field.maybe("names")
    with at("names"):
        return checked_names(given and [name.text() for name in given.each()], players)


def _read_result(parent: Field) -> Result | None:
    if (field := parent.maybe("result")) is None:
        return None
    field.only(["winner", "scores", "moves"])
    winner, scores, count = field.maybe("winner"), field.maybe("scores"), field.maybe("moves")
    return Result(
        place=field.path,
        is_over=winner is not None if "winner" in field.members() else None,
        winner=winner.integer() if winner else None,
        scores=[s.integer(-limits.LARGEST_NUMBER) for s in scores.each()] if scores else None,
        moves=count.integer() if count else None,
    )
