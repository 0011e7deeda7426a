"""Any value as JSON data, and back. A record's moves are spelled as the text form reads them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from types import UnionType
from typing import Any, NamedTuple, Union, cast, get_args, get_origin

import attrs

from dnup._core.checks import LARGEST, quote, real
from dnup._core.dealing import checked_seed
from dnup._core.errors import IllegalMoveError, InvalidTypeError, InvalidValueError, ParseError
from dnup._core.game import Description
from dnup._core.names import checked_names
from dnup._core.notes import EndReason, Remarks
from dnup._core.values import Review
from dnup._records import document, replay
from dnup._records.document import LONGEST_LINE, MOST_DIGITS, Content, Wanted, at, version_of
from dnup._records.history import History
from dnup._records.json import syntax
from dnup._records.json.codec import ANY_NUMBER, Data, Field, spelled
from dnup._records.json.games import CODECS as CODECS
from dnup._records.json.games import GameCodec
from dnup._records.replay import Dealt, Noted, Result, Row, Said
from dnup._records.text.games import FORMS
from dnup._records.text.lines import said

_CONTENTS = {content.word: content for content in Content}
_tidied = lru_cache(maxsize=512)(said)  # A game repeats its moves.
_notation = lru_cache(maxsize=4096)(str)
_HEAD = ("type", "game", "version")
_IN_ANY_FILE = (*_HEAD, "names", "result", "tags", "notes")
_REVIEW = [*attrs.fields_dict(Review)]


class Kind(NamedTuple):
    """A class that has JSON, with its ``type`` there. A record goes by its history."""

    word: str
    cls: type
    codec: GameCodec


def _kinds_of(codec: GameCodec) -> Iterator[Kind]:
    game = codec.game
    classes = {"state": game.state, "view": game.view, "public_view": game.public_view}
    yield from (Kind(word, cls, codec) for word, cls in classes.items())
    yield Kind("score_sheet", game.sheet, codec)
    yield from (Kind(word, cls, codec) for cls, word in codec.words.items())


_KINDS = {kind.cls: kind for codec in reversed(CODECS.values()) for kind in _kinds_of(codec)}


def to_data(value: Any) -> Data:
    """Return a history, or a score sheet, state, view, move, event, review or refusal as data."""
    if isinstance(value, History):
        return _write_record(value, CODECS[value.game.name])
    if kind := _KINDS.get(type(value)):
        word, cls, codec = kind
        if cls in codec.words:
            return cast(Data, codec.plain(value))
        data = _head(word, codec.game, version_of(value))
        if word == "score_sheet":
            return _write_remarks(data, value._remarks, _write_sheet(value, codec))
        data |= codec.write(value)
        if word == "state":
            data |= {"seed": str(value.seed), "deals": _write_fixed_deals(codec.game, value)}
        return data
    if isinstance(value, IllegalMoveError):
        details = {name: _write_detail(detail) for name, detail in value.details.items()}
        reason, message = str(value.reason.value), str(value)
        return {"type": "illegal_move", "reason": reason, "message": message, "details": details}
    if not isinstance(value, Review):
        raise InvalidTypeError(
            f"to_data takes one record, score sheet, state, view, move or event, not {quote(value)}"
        )
    if (kind := _KINDS.get(type(value.move))) is None:
        raise InvalidTypeError(f"a review's move must be a game's move, not {quote(value.move)}")
    written = [name for name in _REVIEW if name != "points_lost" or value.points_lost]
    version = 2 if value.points_lost else 1
    return _head("review", kind.codec.game, version) | kind.codec.attributes(value, *written)


def _head(word: str, game: Description, version: int) -> Data:
    return {"type": word, "game": game.name, "version": version}


def _write_detail(value: object) -> object:
    if isinstance(value, tuple):
        return [*map(_write_detail, value)]
    return value if value is None or type(value) is int else str(value)


def _write_sheet(sheet: Any, codec: GameCodec) -> Data:
    rounds = zip(codec.game.rows_of(sheet), sheet.points, strict=True)
    return {
        **codec.attributes(sheet, "players", "names"),
        "result": codec.attributes(sheet, "winner", "scores"),
        **codec.write_options(sheet),
        "rounds": [codec.write_row(row) | {"points": [*points]} for row, points in rounds],
    }


def _write_record(history: History[Any], codec: GameCodec) -> Data:
    frame, last = history.frame, history.state
    result = {"winner": history.winner(), "scores": [*last.scores], "moves": history.length}
    data: Data = {"names": [*frame.names], "result": result, "start": codec.write(frame.start)}
    if (seed := document.saved_seed(history)) is not None:
        data["seed"] = str(seed)
    data |= {"deals": [], "moves": []}
    for entry, shown, dealt in history.told():
        text = _notation(entry.move)
        data["moves"].append(text if shown is None else f"{text} {shown}")
        if dealt:
            cards = codec.game.sight_of(dealt) if frame.is_followed else {"hands": dealt.hands}
            parts = {name: _write_cards(part, last.players) for name, part in cards.items()}
            data["deals"].append({"round": dealt.round, **parts})
    if frame.is_followed:
        for name in codec.advice:
            del data["start"][name]
    else:
        data["deals"] += _write_fixed_deals(codec.game, last)
    if frame.ending:
        data["ending"] = attrs.asdict(frame.ending)
    head = _head("seat_record" if frame.is_followed else "record", codec.game, version_of(history))
    return _write_remarks(head, frame.remarks, data)


def _write_remarks(head: Data, remarks: Remarks, body: Data) -> Data:
    """Return the data of a record or a sheet, with any tags above it and any notes below."""
    data: Data = head | ({"tags": {**remarks.tags}} if remarks.tags else {}) | body
    for number, note in remarks.notes.items():
        varied = {"variations": [*map(spelled, note.variations)]} if note.variations else {}
        data.setdefault("notes", []).append({"number": number, "text": note.text, **varied})
    return data


def _write_cards(part: Any, players: int) -> object:
    if isinstance(part, Mapping):  # The hands of some seats.
        return [spelled(part[seat]) if seat in part else None for seat in range(players)]
    if isinstance(part, int):
        return part
    return [*map(spelled, part)] if isinstance(part[0], tuple | list) else spelled(part)


def _write_fixed_deals(game: Description, state: Any) -> list[Data]:
    deals = game.fixed_deals(state).items()
    return [{"round": round, "hands": [*map(spelled, hands)]} for round, hands in deals]


def kinds_in(wanted: object, generics: Mapping[Any, Content]) -> list[Kind]:
    """Return the kinds that a class or a union stands for, given the generic classes of records."""
    if isinstance(wanted, type) and wanted in _KINDS:
        return [_KINDS[wanted]]
    origin = get_origin(wanted)
    if origin in (Union, UnionType):
        return [kind for member in get_args(wanted) for kind in kinds_in(member, generics)]
    for generic, content in generics.items():
        if wanted is generic or origin is generic:
            (inner,) = get_args(wanted) or [Any]
            return _kinds_in_file(Wanted.of(content, None if inner is Any else inner))
    if Review in (wanted, origin):
        moves = kinds_in(get_args(wanted)[0], {}) if origin else []
        codecs = [kind.codec for kind in moves] or CODECS.values()
        return [Kind("review", Review, codec) for codec in codecs]
    raise InvalidTypeError(
        "from_data reads a Record, a SeatRecord, or a game's ScoreSheet, State, View, PublicView, "
        f"Move or Event, not {quote(wanted)}"
    )


def _kinds_in_file(wanted: Wanted) -> list[Kind]:
    codecs = [codec for codec in CODECS.values() if wanted.game in (None, codec.game)]
    contents = [wanted.content] if wanted.content else [*Content]
    return [Kind(content.word, History, codec) for content in contents for codec in codecs]


def read(text: str, wanted: Wanted, first_line: int) -> object:
    """Return the history or the score sheet in a file's text."""
    data, comments = syntax.loads(text, first_line)
    for content in Content:
        if isinstance(data, dict) and data.get("type") == content.word:
            wanted.check_content(content)
    return from_data(data, _kinds_in_file(wanted), comments)


def from_data(data: object, kinds: list[Kind], comments: Mapping[int, str] | None = None) -> object:
    """Return the value of one of these kinds that data stands for; of a record, its history."""
    field = Field(data)
    if isinstance(data, str):
        return _read_notation(field, kinds)
    if any(kind.cls not in kind.codec.words for kind in kinds) and field.maybe("version"):
        # First of all, since nothing else can be relied on in a format that we do not know.
        with at("version"):
            document.check_version(field.need("version").integer())
    word = field.need("type").choice({kind.word: kind.word for kind in kinds})
    kinds = [kind for kind in kinds if kind.word == word]
    if kinds[0].cls in kinds[0].codec.words:
        # Several games have a "play", say, and only the other fields tell them apart.
        best = max(kinds, key=lambda kind: _fields_shared(field, kind.cls))
        return best.codec.read(field, best.cls)
    field.need("version").integer()
    codec = field.need("game").choice(CODECS)
    if all(kind.codec is not codec for kind in kinds):
        with at("game"):
            Wanted(game=kinds[0].codec.game).check_game(codec.game)
    if word in _CONTENTS:
        content, tags = _CONTENTS[word], field.maybe("tags") or Field({})
        is_sheet = content is Content.SCORE_SHEET
        value = _read_sheet(field, codec) if is_sheet else _read_record(field, codec, content)
        notes = _read_notes(field, comments or {})
        return replay.annotated(value, tags.members(), notes, FORMS[codec.game].read_move)
    if word == "review":
        return _read_review(field, codec)
    if word != "state":
        return _read_table(field, codec, word, *_HEAD)
    state = _read_table(field, codec, word, *_HEAD, "seed", "deals")
    deals = replay.stored_deals(codec.game, state, _read_deals(field, codec, state))
    return codec.game.with_future(state, _read_seed(field.need("seed")), deals)


def _fields_shared(field: Field, cls: type) -> tuple[bool, int]:
    present = [name in field.members() for name in attrs.fields_dict(cls)]
    return all(present), sum(present)


def _read_notation(field: Field, kinds: list[Kind]) -> object:
    """Return the move that a string stands for."""
    error = field.mismatch("an object")
    if field.text().lstrip().startswith("{"):
        raise field.fault("expected an object, not JSON text: pass it through json.loads first")
    games = [codec.game for _, cls, codec in kinds if cls in codec.game.moves.values()]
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


def _read_players(field: Field, game: Description) -> int:
    return field.need("players").integer(game.seats[0], game.seats[-1])


def _read_table(field: Field, codec: GameCodec, word: str, *others: str) -> Any:
    """Return a state without its future, or a view, from an object that may have other fields."""
    players = _read_players(field, codec.game)
    if word == "state":
        value = codec.read_position(field, players)
    else:
        seat = field.need("seat").integer(0, players - 1) if word == "view" else None
        value = codec.read_view(field, players, seat)
    written = dict.fromkeys([*others, *codec.optional]) | codec.write(value)
    codec.confirm(field, value, written, codec.derived)
    return value


def _read_sheet(field: Field, codec: GameCodec) -> Any:
    players = _read_players(field, codec.game)
    names, options = _read_names(field, players), codec.read_options(field, players)
    blank = codec.game.new_sheet(players, options, names)
    field.only([*_IN_ANY_FILE, "players", "rounds", *codec.optional, *codec.write_options(blank)])
    rows = (_read_row(item, codec, players) for item in field.need("rounds").each())
    return replay.scored(blank, rows, _read_result(field))


def _read_record(field: Field, codec: GameCodec, content: Content) -> History[Any]:
    is_whole, result = content is Content.RECORD, _read_result(field)
    field.only([*_IN_ANY_FILE, "start", "deals", "moves", "ending", *["seed"] * is_whole])
    has_seed = is_whole and (field.need("version").integer() == 1 or field.maybe("seed"))
    start = _read_table(field.need("start"), codec, content.field)
    history = replay.played(
        codec.game,
        start,
        [*_read_moves(field.need("moves"))],
        FORMS[codec.game].read_move,
        names=_read_names(field, start.players),
        seed=_read_seed(field.need("seed")) if has_seed else None,
        deals=_read_deals(field, codec, start),
    )
    if ending := field.maybe("ending"):
        reasons = {word: word for word in get_args(EndReason)}
        reason = ending.only(["reason", "seat"]).need("reason").choice(reasons)
        seat = ending.maybe("seat") if reason == "abandoned" else ending.need("seat")
        with at(ending.path):
            history = history.ended(reason, seat.integer() if seat else None)
    result.check(history.winner(), history.state.scores, history.length)
    return history


def _read_notes(field: Field, comments: Mapping[int, str]) -> dict[int, Noted]:
    """Return the notes by number. A comment in the file joins its move's note."""
    notes: dict[int, Noted] = {}
    for item in field.each_of("notes"):
        number = item.only(["number", "text", "variations"]).need("number").integer()
        if number in notes:
            raise item.fault(f"an earlier note has the number {number} too")
        if not all(variations := [*map(_read_moves, item.each_of("variations"))]):
            raise item.fault("a variation needs a move")
        text = item.need("text").text()
        notes[number] = Noted(item.path, [text] if text else [], variations)
    for number, comment in comments.items():
        notes.setdefault(number, Noted("", [], [])).lines.append(comment)
    return notes


def _read_names(field: Field, players: int) -> tuple[str, ...]:
    given = field.maybe("names")
    with at("names"):
        return checked_names(given and [name.text() for name in given.each()], players)


def _read_seed(field: Field) -> int:
    if isinstance(field.value, str):
        if re.fullmatch(rf"[0-9]{{1,{MOST_DIGITS}}}", digits := field.value.strip()):
            with at(field.path):
                return checked_seed(int(digits))
    else:
        with suppress(InvalidValueError):
            return field.integer(0, 2**53 - 1)  # A larger number may have been rounded on its way.
    raise field.mismatch("a string of digits")


def _read_deals(field: Field, codec: GameCodec, start: Any) -> Iterator[Dealt]:
    for item in field.each_of("deals"):
        round = item.need("round").integer(1)
        if type(start) is codec.game.view:
            yield Dealt(round, codec.read_sight(item, start), item.path)
        else:
            hands = codec.read_hands(item.only(["round", "hands"]), start.players)
            yield Dealt(round, {"hands": hands}, item.path)


def _read_moves(field: Field) -> list[Said]:
    texts = field.items()
    for index, text in enumerate(texts):
        if not isinstance(text, str) or len(text) > LONGEST_LINE:
            move = Field(text, f"{field.path}[{index}]")
            move.text()  # This refuses any other type.
            raise move.fault(f"this is over the limit of {LONGEST_LINE:,} characters a move")
    return [Said(_tidied(text), f"{field.path}[{index}]") for index, text in enumerate(texts)]


def _read_row(field: Field, codec: GameCodec, players: int) -> Row:
    arguments: Sequence[Any] = codec.read_row(field, players)
    field.only([*codec.write_row(arguments), "points"])
    return (field.path, arguments, _read_scores(field.maybe("points")))


def _read_scores(field: Field | None) -> list[int] | None:
    return [score.integer(*ANY_NUMBER) for score in field.each()] if field else None


def _read_result(parent: Field) -> Result:
    if (field := parent.maybe("result")) is None:
        return Result()
    winner, count = field.only(["winner", "scores", "moves"]).maybe("winner"), field.maybe("moves")
    return Result(
        place=field.path,
        is_won=winner is not None if "winner" in field.members() else None,
        winner=winner.integer() if winner else None,
        scores=_read_scores(field.maybe("scores")),
        moves=count.integer() if count else None,
    )


def _read_review(field: Field, codec: GameCodec) -> Review[Any]:
    value = _read_real(field.only([*_HEAD, *_REVIEW]).need("value"), 0)
    lost = field.maybe("points_lost")
    return Review(
        number=field.need("number").integer(1),
        seat=field.need("seat").integer(0, codec.game.seats[-1] - 1),
        move=codec.read_move(field.need("move")),
        value=value,
        best=codec.read_move(field.need("best")),
        best_value=_read_real(field.need("best_value"), value),
        is_mistake=field.need("is_mistake").flag(),
        points_lost=0.0 if lost is None else _read_real(lost, 0, LARGEST),
    )


def _read_real(field: Field, low: float, high: int = 1) -> float:
    try:
        return real(field.value, "it", low, high)
    except InvalidValueError:
        raise field.mismatch(f"a number from {low:g} to {high:,}") from None
