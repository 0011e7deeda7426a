"""JSON as text: laid out for people to read, and read within limits."""

import io
import json
import re
from collections.abc import Iterator, Sequence

from dnup._core.errors import ParseError
from dnup._records.document import MOST_DIGITS, fault
from dnup._records.text.lines import comment_in, quoted

MOST_VALUES = 2_000_000
DEEPEST = 32

# The closing marks are optional, so that an unclosed string or comment is scanned just once.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENT = r"//[^\n]*+|#[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_BRACKET = re.compile(rf'(?:[^\[\]{{}}"#/`]++|{_STRING}|{_COMMENT}|```[^\n]*+|[/`])*+(.?)')
_DEPTHS = {"[": 1, "{": 1, "]": -1, "}": -1}
_COMMENTS = re.compile(rf"({_STRING})|{_COMMENT}")
_LAST_COMMAS = re.compile(rf"({_STRING}|[\[{{]\s*+,)|,(?=\s*+[\]}}])")
_OPENING = re.compile(rf"(?:\s++|```[^\n]*+|{_COMMENT})*+[\[{{]")
_FENCES = re.compile(r"^[ \t]*+```[^\n]*+", re.MULTILINE)


def is_json(text: str) -> bool:
    """Say whether text is meant as JSON, and not as the text form."""
    return _OPENING.match(text) is not None


def is_closed(lines: Sequence[str]) -> bool:
    """Say whether some lines of JSON end with an object."""
    text = "".join(lines).rstrip()
    return (text if text.endswith("}") else _bare(text).rstrip()).endswith("}")


def dumps(data: object) -> str:
    """Return JSON with a line for each field, each hand and each move."""
    text = io.StringIO()  # join would hold every piece at once.
    text.writelines(_pieces(data, "", ""))
    return text.getvalue() + "\n"


def _pieces(value: object, key: str, indent: str) -> Iterator[str]:
    inner = indent + "  "
    if isinstance(value, dict) and value:
        for index, (name, member) in enumerate(value.items()):
            yield f"{',' if index else '{'}\n{inner}{quoted(name)}: "
            yield from _pieces(member, name, inner)
        yield f"\n{indent}}}"
    elif isinstance(value, list) and key == "names":
        yield f"[{', '.join(map(quoted, value))}]"
    elif isinstance(value, list) and value and key == "moves":
        moves = json.dumps(value, separators=(f",\n{inner}", ":"))[1:-1]
        yield f"[\n{inner}{moves}\n{indent}]"
    elif isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
        for index, item in enumerate(value):
            yield f"{',' if index else '['}\n{inner}"
            yield from (
                _pieces(item, key, inner) if key in ("deals", "notes") else [json.dumps(item)]
            )
        yield f"\n{indent}]"
    else:
        yield quoted(value) if isinstance(value, str) else json.dumps(value)


def loads(text: str, first_line: int) -> tuple[object, dict[int, str]]:
    """Return the data in JSON text, which may have trailing commas, and its comments by move."""
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise ParseError(f"the JSON is over the limit of {MOST_VALUES:,} values")
    _check_depth(text, first_line)
    try:
        return _DECODER.decode(text), {}
    except json.JSONDecodeError:
        pass
    bare = _LAST_COMMAS.sub(_kept, _bare(text))
    try:
        return _DECODER.decode(bare), _comments(_FENCES.sub("", text))
    except json.JSONDecodeError as error:
        is_cut = not bare[error.pos :].strip()
        cause = "it ends too soon" if is_cut else error.msg.lower().removesuffix(" at")
        raise fault(
            first_line + error.lineno - 1, f"this is not JSON: {cause} (column {error.colno})"
        ) from None


def _bare(text: str) -> str:
    return _COMMENTS.sub(_kept, _FENCES.sub("", text))


def _comments(text: str) -> dict[int, str]:
    """Return the comments, each under the number of moves that stand before it."""
    comments: dict[int, list[str]] = {}
    count, is_in_moves, last, end = 0, False, "", 0
    for found in _COMMENTS.finditer(text):
        between, end = text[end : found.start()], found.end()
        is_in_moves = (is_in_moves or (last == '"moves"' and "[" in between)) and "]" not in between
        if found[1]:
            count, last = count + is_in_moves, found[1]
        elif words := comment_in(re.sub(r"(?s)^/\*(.*)\*/$", r"# \1", found[0])):
            comments.setdefault(count, []).append(words)
    return {number: "\n".join(lines) for number, lines in comments.items()}


def _check_depth(text: str, first_line: int) -> None:
    depth = 0
    for found in _BRACKET.finditer(text):
        depth += _DEPTHS.get(found[1], 0)
        if depth < 0:
            return  # The decoder stops here too.
        if depth > DEEPEST:
            line = first_line + text.count("\n", 0, found.end())
            raise fault(line, f"nesting is over the limit of {DEEPEST}")


def _kept(found: re.Match[str]) -> str:
    """Keep a string, and blank anything else without moving the lines after it."""
    return found[1] or " " + "\n" * found[0].count("\n")


class _Refused:
    """Stands for a value that no field takes, so that the error can name its field."""

    def __init__(self, what: str) -> None:
        self.what = what

    def __repr__(self) -> str:
        return self.what


_TWICE = _Refused("two different values: the field is given twice")
_HUGE = _Refused(f"a number over the limit of {MOST_DIGITS} digits")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for key, value in pairs:
        members[key] = _TWICE if key in members and members[key] != value else value
    return members


def _integer(digits: str) -> object:
    return _HUGE if len(digits) > MOST_DIGITS else int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer)
