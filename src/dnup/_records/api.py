"""The public functions. Each loads the code behind it on first use, to keep the import quick."""

import os
from typing import TYPE_CHECKING, Any, TypeVar, overload

from dnup._records.course import Course
from dnup._records.record import Record, StateT, course_of, record_of

if TYPE_CHECKING:
    from typing_extensions import TypeForm

    from dnup._games.dnup import state as dnup
    from dnup._games.luz import state as luz

T = TypeVar("T")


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

    return record_of(forms.load(path, kind))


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

    return record_of(forms.parse(text, kind))


# A move of either game, in code written once for both, has no narrower type than object.
def to_data(value: object) -> dict[str, Any]:
    """Return a record, state, view, move or event as plain data that ``json.dumps`` takes.

    It fits :func:`json_schema`, and no number in it is too big for JavaScript. A view's data
    holds only what its seat may know; a state's and a record's hold every secret.

    >>> import dnup
    >>> to_data(dnup.parse_move("add 5/1 to 2"))
    {'type': 'add', 'card': '5/1', 'seat': 2, 'zone': 0}

    :raises InvalidValueError: for any other value, such as a card or a list of events.
    """
    from dnup._records.json import writer

    return writer.to_data(course_of(value) if isinstance(value, Record) else value)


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
    from dnup._records.json import reader

    value = reader.from_data(data, reader.kinds_in(kind, Record))
    return record_of(value) if isinstance(value, Course) else value


def json_schema() -> dict[str, Any]:
    """Return the JSON Schema (draft 2020-12) of all that :func:`to_data` gives.

    Each kind of value has a definition of its own under ``"$defs"``.

    >>> "luz_view" in json_schema()["$defs"]
    True
    """
    import json
    from importlib.resources import files

    schema: dict[str, Any] = json.loads((files("dnup._records") / "schema.json").read_bytes())
    return schema
