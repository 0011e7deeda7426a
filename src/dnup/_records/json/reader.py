"""Reading any value from JSON data, having checked all of it."""

import re
from types import UnionType
from typing import Any, Union, cast, get_args, get_origin

from dnup._core.checks import quote
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidTypeError, ParseError
from dnup._core.game import Game
from dnup._games.registry import GAMES
from dnup._records import limits
from dnup._records.course import Course, checked_names
from dnup._records.json.fields import Field
from dnup._records.json.form import Form
from dnup._records.json.games import Kind, form_for, kind_of
from dnup._records.json.writer import to_data
from dnup._records.parts import parts
from dnup._records.places import at
from dnup._records.replay import Deal, Result, check_game, check_result, game_asked_for, with_future

_LARGEST_EXACT = 2**53 - 1
_RECORD = ("type", "game", "version", "names", "result", "start", "seed", "deals", "moves")


def kinds_in(wanted: object, record: type) -> list[Kind]:
    """Return the kinds that a class or a union stands for, given the generic class of records."""
    origin = get_origin(wanted)
    if origin in (Union, UnionType):
        return [kind for member in get_args(wanted) for kind in kinds_in(member, record)]
    if wanted is record or origin is record:
        (state,) = get_args(wanted) or [Any]
        return _records(None if state is Any else game_asked_for(state))
    if kind := kind_of(wanted):
        return [kind]
    raise InvalidTypeError(
        "from_data reads a Record, or a game's State, View, PublicView, Move or Event, "
        f"not {quote(wanted)}"
    )


def _records(wanted: Game | None) -> list[Kind]:
    games = [wanted] if wanted else GAMES.values()
    return [Kind("record", game.state, form_for(game)) for game in games]


def read_record(data: object, wanted: Game | None) -> Course[Any]:
    """Return the record that some data stands for."""
    return cast(Course[Any], from_data(data, _records(wanted)))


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
            check_game(game, kinds[0].form.game)
    form = form_for(game)
    if word == "record":
        return _read_record(field, form)
    if word == "state":
        value = _with_future(field, form, form.read_position(field))
    elif word == "view":
        seat = field.need("seat").integer(0, form.read_players(field) - 1)
        value = form.read_witness(field, seat).view(seat)
    else:
        value = form.read_witness(field, None).public_view()
    field.confirm(to_data(value), form.derived)
    return value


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
    start = form.read_position(field.only(_RECORD).need("start"))
    field.need("start").confirm(form.write(start), form.derived)
    given = field.maybe("names")
    with at("names"):
        names = checked_names(given and [name.text() for name in given.each()], start.players)
    course = form.read_moves(field, Course.starting(_with_future(field, form, start), names))
    if result := field.maybe("result"):
        check_result(course, _read_result(result))
    return course


def _read_result(field: Field) -> Result:
    field.only(["winner", "scores", "moves"])
    winner, scores, count = field.maybe("winner"), field.maybe("scores"), field.maybe("moves")
    return Result(
        place=field.path,
        is_over=winner is not None if "winner" in field.members() else None,
        winner=winner.integer() if winner else None,
        scores=[s.integer(-limits.LARGEST_NUMBER) for s in scores.each()] if scores else None,
        moves=count.integer() if count else None,
    )
