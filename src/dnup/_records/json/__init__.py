"""Any value as JSON data, and back. A record's moves are spelled as the text form reads them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from types import UnionType
from typing import Any, NamedTuple, Union, cast, get_args, get_origin

import attrs

from dnup._core.checks import LARGEST, quote, real
from dnup._core.dealing import checked_seed
from dnup._core.errors import IllegalMoveError, InvalidTypeError, InvalidValueError, ParseError
from dnup._core.game import Game
from dnup._core.names import checked_names
from dnup._core.notes import EndReason
from dnup._core.values import Review
from dnup._games.registry import GAMES
from dnup._records.document import (
    LONGEST_LINE,
    MOST_DIGITS,
    Content,
    Dealt,
    Document,
    Ended,
    Noted,
    Result,
    Row,
    Said,
    Wanted,
    at,
    check_version,
    parts,
)
from dnup._records.history import History
from dnup._records.json import syntax
from dnup._records.json.codec import ANY_NUMBER, Codec, Data, Field, spelled
from dnup._records.json.dnup import DnupCodec
from dnup._records.json.luz import LuzCodec
from dnup._records.replay import document_of, fixed_deals, replay, version_of, with_future
from dnup._records.text.forms import FORMS
from dnup._records.text.lines import said

CODECS: dict[str, Codec] = {"dnup": DnupCodec(GAMES["dnup"]), "luz": LuzCodec(GAMES["luz"])}

_CONTENTS = {content.word: content for content in Content}
_tidied = lru_cache(maxsize=512)(said)  # A game repeats its moves.
_HEAD = ("type", "game", "version")
_REVIEW = [part.name for part in parts(Review)]


class Kind(NamedTuple):
    """A class that has JSON, with its ``type`` there. A record goes by its history."""

    word: str
    cls: type
    codec: Codec


def _kinds_of(codec: Codec) -> Iterator[Kind]:
    game = codec.game
    classes = {"state": game.state, "view": game.view, "public_view": game.public_view}
    yield from (Kind(word, cls, codec) for word, cls in classes.items())
    yield Kind("score_sheet", game.sheet, codec)
    yield from (Kind(word, cls, codec) for cls, word in codec.words.items())


_KINDS = {kind.cls: kind for codec in reversed(CODECS.values()) for kind in _kinds_of(codec)}


def to_data(value: Any) -> Data:
    """Return a history, or a score sheet, state, view, move, event, review or refusal as data."""
    kind = _KINDS.get(type(value))
    if isinstance(value, History) or (kind and kind.word == "score_sheet"):
        return _write_document(document_of(value))
    if kind:
        word, cls, codec = kind
        if cls in codec.words:
            return cast(Data, codec.plain(value))
        data = _head(word, codec.game, version_of(codec.game, value)) | codec.write(value)
        if word == "state":
            deals = fixed_deals(codec.game, value)
            data |= {"seed": str(value.seed), "deals": _write_deals(deals, value.players)}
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


def _head(word: str, game: Game, version: int) -> Data:
    return {"type": word, "game": game.name, "version": version}


def _write_detail(value: object) -> object:
    if isinstance(value, tuple):
        return [*map(_write_detail, value)]
    return value if value is None or type(value) is int else str(value)


def _write_document(document: Document) -> Data:
    codec, start, result = CODECS[document.game.name], document.start, document.result
    data = _head(document.content.word, document.game, document.version)
    if document.tags:
        data["tags"] = {**document.tags}
    standing: Data = {"winner": result.winner, "scores": [*(result.scores or ())]}
    if document.content is Content.SCORE_SHEET:
        rows = [codec.write_row(row) | {"points": [*(won or ())]} for row, _, won in document.rows]
        data |= {"players": start.players, "names": [*document.names], "result": standing}
        return data | codec.write_options(start) | {"rounds": rows} | _write_notes(document)
    data |= {"names": [*document.names], "result": standing | {"moves": result.moves}}
    data["start"] = codec.write(start)
    if document.seed is not None:
        data["seed"] = str(document.seed)
    if document.content is Content.SEAT_RECORD:
        for name in codec.advice:
            del data["start"][name]
    data["deals"] = _write_deals(document.deals, start.players)
    moves = (step for step in document.steps if isinstance(step, Said))
    data["moves"] = [text if shown is None else f"{text} {shown}" for text, _, _, shown in moves]
    if document.ending:
        data["ending"] = {"reason": document.ending.reason, "seat": document.ending.seat}
    return data | _write_notes(document)


def _write_notes(document: Document) -> Data:
    notes = []
    for number, (text, variations, _) in document.notes.items():
        listed = [[move.text for move in moves] for moves in variations]
        notes.append({"number": number, "text": text} | ({"variations": listed} if listed else {}))
    return {"notes": notes} if notes else {}


def _write_deals(deals: Iterable[Dealt], players: int) -> list[Data]:
    def write(part: Any) -> object:
        if isinstance(part, Mapping):  # The hands of some seats.
            return [spelled(part[seat]) if seat in part else None for seat in range(players)]
        if isinstance(part, int):
            return part
        return [*map(spelled, part)] if isinstance(part[0], tuple | list) else spelled(part)

    return [
        {"round": round, **{name: write(part) for name, part in cards.items()}}
        for round, cards, _ in deals
    ]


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
            check_version(field.need("version").integer())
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
        document = _read_document(field, codec, _CONTENTS[word])
        document = attrs.evolve(document, **_read_remarks(field, comments or {}))
        return replay(document, FORMS[codec.game].read_move)
    if word == "review":
        return _read_review(field, codec)
    if word != "state":
        return _read_table(field, codec, word, *_HEAD)
    state = _read_table(field, codec, word, *_HEAD, "seed", "deals")
    deals = _read_deals(field, codec, state)
    return with_future(codec.game, state, _read_seed(field.need("seed")), deals)


def _fields_shared(field: Field, cls: type) -> tuple[bool, int]:
    present = [part.name in field.members() for part in parts(cls)]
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


def _read_players(field: Field, game: Game) -> int:
    return field.need("players").integer(game.seats[0], game.seats[-1])


def _read_table(field: Field, codec: Codec, word: str, *others: str) -> Any:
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


def _read_document(field: Field, codec: Codec, content: Content) -> Document:
    game, shared = codec.game, (*_HEAD, "names", "result", "tags", "notes")
    if content is Content.SCORE_SHEET:
        players = _read_players(field, game)
        names, options = _read_names(field, players), codec.read_options(field, players)
        start = game.new_sheet(players, options, names)
        field.only([*shared, "players", "rounds", *codec.optional, *codec.write_options(start)])
        rows = [_read_row(item, codec, players) for item in field.need("rounds").each()]
        result = _read_result(field)
        return Document(content=content, game=game, start=start, rows=rows, result=result)
    is_whole = content is Content.RECORD
    field.only([*shared, "start", "deals", "moves", "ending", *(["seed"] if is_whole else [])])
    has_seed = is_whole and (field.need("version").integer() == 1 or field.maybe("seed"))
    start = _read_table(field.need("start"), codec, content.field)
    return Document(
        content=content,
        game=game,
        start=start,
        names=_read_names(field, start.players),
        seed=_read_seed(field.need("seed")) if has_seed else None,
        deals=[*_read_deals(field, codec, start)],
        steps=[*_read_moves(field.need("moves"))],
        ending=_read_ending(field),
        result=_read_result(field),
    )


def _read_ending(parent: Field) -> Ended | None:
    if (field := parent.maybe("ending")) is None:
        return None
    reasons = {word: word for word in get_args(EndReason)}
    reason = field.only(["reason", "seat"]).need("reason").choice(reasons)
    seat = field.maybe("seat") if reason == "abandoned" else field.need("seat")
    return Ended(reason, seat.integer() if seat else None, field.path)


def _read_remarks(field: Field, comments: Mapping[int, str]) -> Data:
    """Return a document's version, tags and notes. A comment in the file joins its move's note."""
    tags, listed = field.maybe("tags") or Field({}), field.maybe("notes") or Field([])
    notes: dict[int, Noted] = {}
    for item in listed.each():
        number = item.only(["number", "text", "variations"]).need("number").integer()
        if number in notes:
            raise item.fault(f"an earlier note has the number {number} too")
        variations = (item.maybe("variations") or Field([])).each()
        if not all(moves := [*map(_read_moves, variations)]):
            raise item.fault("a variation needs a move")
        notes[number] = Noted(item.need("text").text(), moves, item.path)
    for number, comment in comments.items():
        note = notes.get(number, Noted(""))
        notes[number] = note._replace(text=f"{note.text}\n{comment}" if note.text else comment)
    return {"version": field.need("version").integer(), "tags": tags.members(), "notes": notes}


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


def _read_deals(field: Field, codec: Codec, start: Any) -> Iterator[Dealt]:
    listed = field.maybe("deals")
    for item in listed.each() if listed else ():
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


def _read_row(field: Field, codec: Codec, players: int) -> Row:
    arguments = codec.read_row(field, players)
    field.only([*codec.write_row(arguments), "points"])
    return Row(arguments, field.path, _read_scores(field.maybe("points")))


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


def _read_review(field: Field, codec: Codec) -> Review[Any]:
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
