"""Records, files and JSON. Each function loads the code behind it on first use."""

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar, overload

from dnup._core import checks
from dnup._core.errors import InvalidTypeError
from dnup._core.values import AnyScoreSheet
from dnup._records.document import Content, Wanted
from dnup._records.history import History
from dnup._records.record import AnyRecord, Record, SeatRecord, StateT, ViewT

if TYPE_CHECKING:
    from typing_extensions import TypeForm

    from dnup._games.dnup import state as dnup
    from dnup._games.dnup.scoring import ScoreSheet as DnupSheet
    from dnup._games.dnup.state import View as DnupView
    from dnup._games.luz import state as luz
    from dnup._games.luz.scoring import ScoreSheet as LuzSheet
    from dnup._games.luz.state import View as LuzView

    _Whole = Record[dnup.State] | Record[luz.State]
    _Seen = SeatRecord[DnupView] | SeatRecord[LuzView]
    _Saved = _Whole | _Seen | DnupSheet | LuzSheet

T = TypeVar("T")
SheetT = TypeVar("SheetT", bound=AnyScoreSheet)


@overload
def load(path: str | os.PathLike[str]) -> "Record[dnup.State] | Record[luz.State]": ...
@overload
def load(path: str | os.PathLike[str], kind: type[StateT]) -> Record[StateT]: ...
def load(path: str | os.PathLike[str], kind: type[Any] | None = None) -> Record[Any]:
    """Return the record in a file of either form, with every move and the result checked.

    >>> import dnup
    >>> record = dnup.Record(dnup.new_game(players=3)).apply(dnup.Rotate())
    >>> record.save("game.txt")
    >>> dnup.load("game.txt", dnup.State) == record
    True

    :param kind: ``dnup.State`` or ``luz.State``, to refuse the other game and type the result.
    :raises ParseError: with the line or field and the cause, if the file is bad or over 16 MB.
    :raises OSError: if it cannot be opened.
    """
    from dnup._records import forms

    return Record._of(forms.load(path, Wanted.of(Content.RECORD, kind)))


@overload
def parse_record(text: str) -> "Record[dnup.State] | Record[luz.State]": ...
@overload
def parse_record(text: str, kind: type[StateT]) -> Record[StateT]: ...
def parse_record(text: str, kind: type[Any] | None = None) -> Record[Any]:
    """Return the record that :func:`load` would read from a file with this text.

    >>> parse_record("players: 3\\nseed: 1\\nrotate\\nrotate").moves
    (Rotate(), Rotate())
    """
    from dnup._records import forms

    return Record._of(forms.parse(text, Wanted.of(Content.RECORD, kind)))


@overload
def load_seat(path: str | os.PathLike[str]) -> "SeatRecord[DnupView] | SeatRecord[LuzView]": ...
@overload
def load_seat(path: str | os.PathLike[str], kind: type[ViewT]) -> SeatRecord[ViewT]: ...
def load_seat(path: str | os.PathLike[str], kind: type[Any] | None = None) -> SeatRecord[Any]:
    """Return the seat's record in a file of either form, checked as :func:`load` does.

    >>> import dnup
    >>> record = dnup.Record(dnup.new_game(players=3)).apply(dnup.Rotate()).seen_by(1)
    >>> record.save("seat.txt")
    >>> dnup.load_seat("seat.txt", dnup.View) == record
    True

    :param kind: ``dnup.View`` or ``luz.View``, to refuse the other game and type the result.
    """
    from dnup._records import forms

    return SeatRecord._of(forms.load(path, Wanted.of(Content.SEAT_RECORD, kind)))


@overload
def parse_seat(text: str) -> "SeatRecord[DnupView] | SeatRecord[LuzView]": ...
@overload
def parse_seat(text: str, kind: type[ViewT]) -> SeatRecord[ViewT]: ...
def parse_seat(text: str, kind: type[Any] | None = None) -> SeatRecord[Any]:
    """Return the record that :func:`load_seat` would read from a file with this text."""
    from dnup._records import forms

    return SeatRecord._of(forms.parse(text, Wanted.of(Content.SEAT_RECORD, kind)))


def save_sheet(sheet: "DnupSheet | LuzSheet", path: str | os.PathLike[str]) -> None:
    """Write a score sheet of either game for :func:`load_sheet`, as :meth:`Record.save` writes.

    >>> import dnup
    >>> sheet = dnup.ScoreSheet(3).add_round(2, 0)
    >>> dnup.save_sheet(sheet, "scores.txt")
    >>> dnup.load_sheet("scores.txt") == sheet
    True
    """
    from dnup._records import forms

    given: object = sheet
    if not isinstance(given, AnyScoreSheet):
        raise InvalidTypeError(f"the sheet must be a ScoreSheet, not {checks.quote(given)}")
    forms.save(sheet, path)


@overload
def load_sheet(path: str | os.PathLike[str]) -> "DnupSheet | LuzSheet": ...
@overload
def load_sheet(path: str | os.PathLike[str], kind: type[SheetT]) -> SheetT: ...
def load_sheet(path: str | os.PathLike[str], kind: type[Any] | None = None) -> Any:
    """Return the score sheet in a file of either form, checked as :func:`load` does.

    :param kind: Either game's ``ScoreSheet``, to refuse the other game and type the result.
    """
    from dnup._records import forms

    return forms.load(path, Wanted.of(Content.SCORE_SHEET, kind))


def load_any(path: str | os.PathLike[str]) -> "_Whole | _Seen | DnupSheet | LuzSheet":
    """Return what a file holds, as :func:`load`, :func:`load_seat` or :func:`load_sheet` would."""
    from dnup._records import forms

    loaded: _Saved = _wrapped(forms.load(path, Wanted()))
    return loaded


def save_all(
    items: "Iterable[Record[Any] | SeatRecord[Any] | DnupSheet | LuzSheet]",
    path: str | os.PathLike[str],
) -> None:
    """Write many records or score sheets to one file, or else leave the old one whole.

    It is JSON Lines if the name ends in ``.jsonl``, and otherwise their texts one after another.
    The items may come from a generator, even from :func:`load_all` of the same file.

    >>> import dnup
    >>> save_all((dnup.ScoreSheet(players) for players in (2, 3)), "club.txt")
    >>> [sheet.ranking for sheet in load_all("club.txt")]
    [(1, 1), (1, 1, 1)]
    """
    from dnup._records import forms

    given: object = items
    if not isinstance(given, Iterable) or isinstance(given, str):
        raise checks.wrong_type(items, "the items", "records or score sheets in a list or stream")
    forms.save_all(map(_unwrapped, items), path)


def load_all(path: str | os.PathLike[str]) -> "Iterator[_Whole | _Seen | DnupSheet | LuzSheet]":
    """Yield each record or score sheet of a file as it is read, so the file may be of any size.

    :raises ParseError: with the game's number and the line, on reaching a game that is bad.
    """
    from dnup._records import files, forms

    (source := files.checked_path(path)).stat()  # A missing file is an error at once.
    return map(_wrapped, forms.load_all(source))


def _unwrapped(item: object) -> object:
    if not isinstance(item, AnyRecord | AnyScoreSheet):
        raise checks.wrong_type(item, "each item", "a Record, a SeatRecord or a ScoreSheet")
    return item._history if isinstance(item, AnyRecord) else item


def _wrapped(value: object) -> Any:
    """Return a history as its kind of record, and any other value as it is."""
    if not isinstance(value, History):
        return value
    return SeatRecord._of(value) if value.frame.is_followed else Record._of(value)


# A move of either game, in code written once for both, has no narrower type than object.
def to_data(value: object) -> dict[str, Any]:
    """Return a record, score sheet, state, view, move, event or review as data for JSON.

    It fits :func:`json_schema`, and no number in it is too big for JavaScript. A view's data
    holds only what its seat may know; a state's and a record's hold every secret.
    It also takes an :class:`IllegalMoveError`, for a client to word; nothing reads that back.

    >>> import dnup
    >>> to_data(dnup.parse_move("add 5/1 to 2"))
    {'type': 'add', 'card': '5/1', 'seat': 2, 'zone': 0}

    :raises InvalidValueError: for any other value, such as a card or a list of events.
    """
    from dnup._records import json

    return json.to_data(value._history if isinstance(value, AnyRecord) else value)


@overload
def from_data(data: object, kind: type[T]) -> T: ...
@overload
def from_data(data: object, kind: "TypeForm[T]") -> T: ...
def from_data(data: object, kind: object) -> object:
    """Return the value that :func:`to_data` turned into ``data``, having checked all of it.

    >>> import dnup
    >>> from_data({"type": "take", "seat": 2}, dnup.Move)
    Take(seat=2, zone=0)

    :param kind: A class such as ``luz.View`` or ``Record[luz.State]``, or a union such as ``Move``.
    :raises ParseError: with the field and the cause, if the data is not a sound value of that kind.
    """
    from dnup._records import json

    generics = {Record: Content.RECORD, SeatRecord: Content.SEAT_RECORD}
    return _wrapped(json.from_data(data, json.kinds_in(kind, generics)))


def json_schema() -> dict[str, Any]:
    """Return the JSON Schema (draft 2020-12) of all that :func:`to_data` gives.

    Each kind of value has a definition of its own under ``"$defs"``.

    >>> "luz_view" in json_schema()["$defs"]
    True
    """
    from importlib.resources import files
    from json import loads

    schema: dict[str, Any] = loads((files("dnup._records") / "schema.json").read_bytes())
    return schema
