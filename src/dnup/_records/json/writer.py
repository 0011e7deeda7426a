"""Writing any value as JSON data. Records, states and views start with the same three fields."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from dnup._core.checks import quote
from dnup._core.errors import IllegalMoveError, InvalidTypeError
from dnup._core.game import Game, Hands
from dnup._records.course import Course
from dnup._records.json import reviews
from dnup._records.json.fields import Data, spelled
from dnup._records.json.games import form_for, kind_of
from dnup._records.limits import VERSION
from dnup._records.review import Review


def to_data(value: Any) -> Data:
    """Return a record's course, or a score sheet, state, view, move, event or refusal as data."""
    if isinstance(value, IllegalMoveError):
        return _refusal(value)
    if isinstance(value, Course):
        return _seat_record(value) if value.is_followed else _record(value)
    if isinstance(value, Review):
        form = reviews.form_of(value)
        return _head("review", form.game) | reviews.write(value, form)
    if (kind := kind_of(type(value))) is None:
        raise InvalidTypeError(
            f"to_data takes one record, score sheet, state, view, move or event, not {quote(value)}"
        )
    word, cls, form = kind
    if cls in form.words:
        return cast(Data, form.plain(value))
    if cls is form.game.sheet:
        named = {"players": value.players, "names": [*value.names], "result": _result(value)}
        return _head(word, form.game) | named | form.write_sheet(value)
    data = _head(word, form.game) | form.write(value)
    if cls is form.game.state:
        data |= _future(value.seed, form.game.fixed_deals(value).items())
    return data


def _refusal(error: IllegalMoveError) -> Data:
    return {
        "type": "illegal_move",
        "reason": str(error.reason.value),
        "message": str(error),
        "details": {name: _detail(value) for name, value in error.details.items()},
    }


def _detail(value: object) -> object:
    if isinstance(value, tuple):
        return [*map(_detail, value)]
    return value if value is None or type(value) is int else str(value)


def _head(word: str, game: Game) -> Data:
    return {"type": word, "game": game.name, "version": VERSION}


def _future(seed: int, deals: Iterable[tuple[int, Hands]]) -> Data:
    listed = [{"round": round, "hands": [*map(spelled, hands)]} for round, hands in deals]
    return {"seed": str(seed), "deals": listed}


def _result(last: Any) -> Data:
    return {"winner": last.winner, "scores": [*last.scores]}


def _opening(word: str, course: Course[Any]) -> Data:
    return {
        **_head(word, course.game),
        "names": [*course.names],
        "result": _result(course.state) | {"moves": len(course.moves)},
        "start": form_for(course.game).write(course.start),
    }


def _record(course: Course[Any]) -> Data:
    future = _future(course.start.seed, _later_deals(course))
    return _opening("record", course) | future | {"moves": spelled(course.moves)}


def _seat_record(course: Course[Any]) -> Data:
    data, form = _opening("seat_record", course), form_for(course.game)
    for name in form.advice:
        del data["start"][name]
    views = (turn.dealt for turn in course.moves if turn.dealt)
    data["deals"] = [{"round": view.round, **form.write_sight(view)} for view in views]
    return data | {"moves": spelled(course.moves)}


def _later_deals(course: Course[Any]) -> Iterator[tuple[int, Hands]]:
    round = course.start.round
    for state in course.states():
        if round == course.state.round:
            break
        if state.round != round:
            round = state.round
            yield round, state.hands
    yield from course.game.fixed_deals(course.state).items()
