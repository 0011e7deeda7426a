"""Any value as JSON data, and back. Records, states and views start with the same three fields."""

import re
from collections.abc import Iterable, Iterator
from types import UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin

from dnup import luz
from dnup._core.checks import quote
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidTypeError, ParseError
from dnup._games.dnup import moves
from dnup._records import limits, small_data
from dnup._records.deals import Deal
from dnup._records.fields import Data, Field, spelled
from dnup._records.games import DNUP, GAMES, LUZ, Game, check_game, game_of
from dnup._records.lines import said
from dnup._records.places import at
from dnup._records.record import Record, checked_names
from dnup._records.replay import Result, check_result, moved

_LARGEST_EXACT = 2**53 - 1


class _Kind(NamedTuple):
    word: str
    game: Game | None
    """For a move, the game whose notation it has. ``None`` for events, and records of any game."""
    cls: type


_KINDS: dict[type, _Kind] = {
    kind.cls: kind
    for kind in [
        *(_Kind(word, None, cls) for cls, word in small_data.TYPES.items()),
        *(_Kind(small_data.TYPES[cls], DNUP, cls) for cls in get_args(moves.Move)),
        *(_Kind(small_data.TYPES[cls], LUZ, cls) for cls in get_args(luz.Move)),
        *(_Kind("state", game, game.state) for game in GAMES.values()),
        *(_Kind("view", game, game.view) for game in GAMES.values()),
        *(_Kind("public_view", game, game.public_view) for game in GAMES.values()),
        _Kind("record", None, Record),
    ]
}


def to_data(value: Any) -> Data:
    """Return a record, state, view, move or event as data."""
    if type(value) in small_data.TYPES:
        return small_data.write(value)
    if isinstance(value, Record):
        return _write_record(value)
    kind = _KINDS.get(type(value))
    if kind is None or kind.game is None:
        raise InvalidTypeError(
            f"to_data takes one record, state, view, move or event, not {quote(value)}"
        )
    data = _head(kind.word, kind.game) | kind.game.write_data(value)
    if kind.word == "state":
        data |= _future(value.seed, kind.game.fixed_deals(value))
    return data


def _head(word: str, game: Game) -> Data:
    return {"type": word, "game": game.name, "version": limits.VERSION}


def _future(seed: int, deals: Iterable[Deal]) -> Data:
    listed = [{"round": deal.round, "hands": [*map(spelled, deal.hands)]} for deal in deals]
    return {"seed": str(seed), "deals": listed}


def _write_record(record: Record[Any]) -> Data:
    game, last = game_of(type(record.start)), record.state
    return {
        **_head("record", game),
        "names": [*record.names],
        "result": {"winner": last.winner, "scores": [*last.scores], "moves": len(record.moves)},
        "start": game.write_data(record.start),
        **_future(record.start.seed, _later_deals(record, game)),
        "moves": spelled(record.moves),
    }


def _later_deals(record: Record[Any], game: Game) -> Iterator[Deal]:
    round = record.start.round
    for state in record.states():
        if round == record.state.round:
            break
        if state.round != round:
            round = state.round
            yield Deal(round, state.hands)
    yield from game.fixed_deals(record.state)


def from_data(data: object, wanted: object) -> object:
    """Return the value of a class, or of a union of classes, that some data stands for."""
    kinds, field = _kinds_in(wanted), Field(data)
    if isinstance(data, str):
        return _read_notation(field, kinds)
    if any(kind.cls not in small_data.TYPES for kind in kinds) and field.maybe("version"):
        # First of all, since nothing else can be relied on in a format that we do not know.
        with at("version"):
            limits.check_version(field.need("version").integer())
    words = {kind.word: kind.word for kind in kinds}
    word = field.need("type").choice(words)
    kinds = [kind for kind in kinds if kind.word == word]
    if kinds[0].cls in small_data.TYPES:
        # Both games have a "play", say, and only the other fields tell them apart.
        best = max(kinds, key=lambda kind: _fields_shared(field, kind.cls))
        return small_data.read(field, best.cls)
    field.need("version").integer()
    game = field.need("game").choice(GAMES)
    if all(kind.game not in (None, game) for kind in kinds):
        with at("game"):
            check_game(game, kinds[0].game)
    if word == "record":
        return _read_record(field, game)
    return _read_state(field, game) if word == "state" else _read_view(field, game, word)


def _kinds_in(wanted: object) -> list[_Kind]:
    origin = get_origin(wanted)
    if origin in (Union, UnionType):
        return [kind for member in get_args(wanted) for kind in _kinds_in(member)]
    if origin is Record:
        (state,) = get_args(wanted)
        return [_Kind("record", None if state is Any else game_of(state), Record)]
    if isinstance(wanted, type) and wanted in _KINDS:
        return [_KINDS[wanted]]
    raise InvalidTypeError(
        "from_data reads a Record, or a game's State, View, PublicView, Move or Event, "
        f"not {quote(wanted)}"
    )


def _fields_shared(field: Field, cls: type) -> tuple[bool, int]:
    present = [part.name in field.members() for part in small_data.PARTS[cls]]
    return all(present), sum(present)


def _read_notation(field: Field, kinds: list[_Kind]) -> object:
    """Return the move that a string stands for."""
    error = field.mismatch("an object")
    if field.text().lstrip().startswith("{"):
        raise field.fault("expected an object, not JSON text: pass it through json.loads first")
    games = [kind.game for kind in kinds if kind.game and kind.cls in small_data.TYPES]
    for game in dict.fromkeys(games):
        try:
            move = game.parse_move(field.text())
        except ParseError as unread:
            error = unread
            continue
        if any(kind.cls is type(move) for kind in kinds):
            return move
        raise field.mismatch("a move of the type " + " or ".join(repr(k.word) for k in kinds))
    raise error


def _confirm(field: Field, game: Game, written: Data) -> None:
    field.confirm(written, [key for key in game.derived if key in written])


def _read_view(field: Field, game: Game, word: str) -> object:
    players = field.need("players").integer(game.players[0], game.players[-1])
    seat = field.need("seat").integer(0, players - 1) if word == "view" else None
    witness = game.read_witness(field, seat)
    view = witness.public_view() if seat is None else witness.view(seat)
    _confirm(field, game, to_data(view))
    return view


def _read_state(field: Field, game: Game) -> object:
    state = _with_future(field, game, game.read_position(field))
    _confirm(field, game, to_data(state))
    return state


def _with_future(field: Field, game: Game, state: Any) -> Any:
    listed = field.maybe("deals")
    deals = (
        Deal(
            item.only(["round", "hands"]).need("round").integer(1),
            [hand.cards(game.parse_cards) for hand in item.need("hands").each(state.players)],
            item.path,
        )
        for item in (listed.each() if listed else ())
    )
    return game.with_future(state, _read_seed(field.need("seed")), deals)


def _read_seed(field: Field) -> int:
    if isinstance(field.value, str):
        if re.fullmatch(rf"[0-9]{{1,{limits.MOST_DIGITS}}}", field.value.strip()):
            with at(field.path):
                return checked_seed(int(field.value.strip()))
    elif type(field.value) is int and 0 <= field.value <= _LARGEST_EXACT:
        # A larger number may have been rounded on its way here.
        return field.value
    raise field.mismatch("a string of digits")


def _read_record(field: Field, game: Game) -> Record[Any]:
    field.only([*_head("", game), "names", "result", "start", "seed", "deals", "moves"])
    start = game.read_position(field.need("start"))
    _confirm(field.need("start"), game, game.write_data(start))
    given = field.maybe("names")
    with at("names"):
        names = checked_names(given and [name.text() for name in given.each()], start.players)
    record = Record(_with_future(field, game, start), names=names)
    for move in field.need("moves").each():
        if len(move.text()) > limits.LONGEST_LINE:
            raise move.fault(f"this is over the limit of {limits.LONGEST_LINE:,} characters a move")
        record = moved(record, game, said(move.text()), move.path)
    if result := field.maybe("result"):
        check_result(record, _read_result(result))
    return record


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
