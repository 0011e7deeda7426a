"""Reading any value from JSON data, having checked all of it."""

import re
from collections.abc import Mapping
from types import UnionType
from typing import Any, Union, get_args, get_origin

from dnup._core.checks import quote
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidTypeError, ParseError
from dnup._core.names import checked_names
from dnup._games.registry import GAMES
from dnup._records import limits
from dnup._records.contents import Content, Wanted
from dnup._records.course import Course
from dnup._records.json.fields import Field
from dnup._records.json.form import Form, move_texts
from dnup._records.json.games import Kind, form_for, kind_of
from dnup._records.json.writer import to_data
from dnup._records.parts import parts
from dnup._records.places import at
from dnup._records.replay import Deal, Result, check_result, with_future
from dnup._records.text import games as text_games
from dnup._records.text import seen

_LARGEST_EXACT = 2**53 - 1
_RECORD = ("type", "game", "version", "names", "result", "start", "deals", "moves")


def kinds_in(wanted: object, generics: Mapping[Any, Content]) -> list[Kind]:
    """Return the kinds that a class or a union stands for, given the generic classes of records."""
    origin = get_origin(wanted)
    if origin in (Union, UnionType):
        return [kind for member in get_args(wanted) for kind in kinds_in(member, generics)]
    for generic, content in generics.items():
        if wanted is generic or origin is generic:
            (inner,) = get_args(wanted) or [Any]
            return _kinds(content.of(None if inner is Any else inner))
    if kind := kind_of(wanted):
        return [kind]
    raise InvalidTypeError(
        "from_data reads a Record, a SeatRecord, or a game's ScoreSheet, State, View, PublicView, "
        f"Move or Event, not {quote(wanted)}"
    )


def _kinds(wanted: Wanted) -> list[Kind]:
    classes = {game: wanted.content.class_in(game) for game in GAMES.values()}
    return [
        Kind(wanted.content.word, cls, form_for(game))
        for game, cls in classes.items()
        if cls and wanted.game in (None, game)
    ]


def read(data: object, wanted: Wanted) -> object:
    """Return the course or the score sheet that a file's data stands for."""
    for content in Content:
        if isinstance(data, dict) and data.get("type") == content.word:
            wanted.check_content(content)
    return from_data(data, _kinds(wanted))


def from_data(data: object, kinds: list[Kind]) -> object:
    """Return the value of one of these kinds that some data stands for; of a record, its course."""
    field = Field(data)
    if isinstance(data, str):
        return _read_notation(field, kinds)
    if any(kind.cls not in kind.form.words for kind in kinds) and field.maybe("version"):
        # First of all, since nothing else can be relied on in a format that we do not know.
        with at("version"):
            limits.check_version(field.need("version").integer())
    word = field.need("type").choice({kind.word: kind.word for kind in kinds})
    kinds = [kind for kind in kinds if kind.word == word]
    if kinds[0].cls in kinds[0].form.words:
        # Several games have a "play", say, and only the other fields tell them apart.
        best = max(kinds, key=lambda kind: _fields_shared(field, kind.cls))
        return best.form.read(field, best.cls)
    field.need("version").integer()
    game = field.need("game").choice(GAMES)
    if all(kind.form.game is not game for kind in kinds):
        with at("game"):
            Wanted(Content.RECORD, kinds[0].form.game).check_game(game)
    form = form_for(game)
    if word in _FILES:
        return _FILES[word](field, form)
    if word == "state":
        value = _with_future(field, form, form.read_position(field))
    else:
        value = form.read_view(field, _read_seat(field, form) if word == "view" else None)
    field.confirm(to_data(value), form.derived)
    return value


def _read_seat(field: Field, form: Form) -> int:
    return field.need("seat").integer(0, form.read_players(field) - 1)


def _fields_shared(field: Field, cls: type) -> tuple[bool, int]:
    present = [part.name in field.members() for part in parts(cls)]
    return all(present), sum(present)


def _read_notation(field: Field, kinds: list[Kind]) -> object:
    """Return the move that a string stands for."""
    error = field.mismatch("an object")
    if field.text().lstrip().startswith("{"):
        raise field.fault("expected an object, not JSON text: pass it through json.loads first")
    games = [form.game for _, cls, form in kinds if cls in form.game.moves.values()]
    for game in dict.fromkeys(games):
        try:
            move = game.parse_move(field.text(), ())
        except ParseError as unread:
            error = unread
            continue
        if any(kind.cls is type(move) for kind in kinds):
            return move
        raise field.mismatch("a move of the type " + " or ".join(repr(k.word) for k in kinds))
    raise error


def _with_future(field: Field, form: Form, state: Any) -> Any:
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
    course = form.read_moves(field, Course.starting(_with_future(field, form, start), names))
    check_result(course.state, len(course.moves), _read_result(field))
    return course


def _read_seat_record(field: Field, form: Form) -> Course[Any]:
    given, listed = field.only(_RECORD).need("start"), field.maybe("deals")
    start = form.read_view(given, _read_seat(given, form))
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


_FILES = {
    "record": _read_record,
    "seat_record": _read_seat_record,
    "score_sheet": _read_score_sheet,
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
