"""Reading any value from JSON data, having checked all of it."""

from collections.abc import Mapping
from types import UnionType
from typing import Any, Union, get_args, get_origin

from dnup._core.checks import quote
from dnup._core.errors import InvalidTypeError, ParseError
from dnup._games.registry import GAMES
from dnup._records import limits
from dnup._records.contents import Content, Wanted
from dnup._records.json import saved
from dnup._records.json.fields import Field
from dnup._records.json.games import Kind, form_for, kind_of
from dnup._records.json.writer import to_data
from dnup._records.parts import parts
from dnup._records.places import at
from dnup._records.review import Review


def kinds_in(wanted: object, generics: Mapping[Any, Content]) -> list[Kind]:
    """Return the kinds that a class or a union stands for, given the generic classes of records."""
    origin = get_origin(wanted)
    if origin in (Union, UnionType):
        return [kind for member in get_args(wanted) for kind in kinds_in(member, generics)]
    for generic, content in generics.items():
        if wanted is generic or origin is generic:
            (inner,) = get_args(wanted) or [Any]
            return _kinds(content.of(None if inner is Any else inner))
    if Review in (wanted, origin):
        moves = kinds_in(get_args(wanted)[0], {}) if origin else []
        forms = [kind.form for kind in moves] or map(form_for, GAMES.values())
        return [Kind("review", Review, form) for form in forms]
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
    if word in saved.READERS:
        return saved.READERS[word](field, form)
    if word == "state":
        value = saved.read_future(field, form, form.read_position(field))
    else:
        value = form.read_view(field, saved.read_seat(field, form) if word == "view" else None)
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
