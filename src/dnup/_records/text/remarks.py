"""Tags, titles and comments in a text. Unlike all else there, they keep their case and spelling."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping

from dnup._records.text.forms import COLOR
from dnup._records.text.lines import QUOTED, Line, as_typed, comment_in, quoted

_SETTINGS = ("title", "date", "event", "place")
_REMARK = re.compile(
    rf"(?:({'|'.join(_SETTINGS)}|note|variation)|tag\s++({QUOTED}|[^:=\"]++))\s*+[:=\uff1a](.*)",
    re.IGNORECASE,
)
# "Game #3" and a web address have no comment in them.
_COMMENT = re.compile(r"(?<!\S)(?:#|//)(?!\S).*")
_QUOTED_VALUE = re.compile(rf"({QUOTED})\s*+((?:#|//).*)?")
_MONTH = r"(?:jan|f[eé][bv]|m[aä][riy]|a[pv]r|jui?[nl]|aug|aoû|sep|o[ck]t|nov|d[eé][cz])\w*\.?"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th|er|\.)?"
DATE = re.compile(
    rf"[0-9]+([-/.])[0-9]+\1[-0-9 :,t]+|(?:{_DAY} {_MONTH}|{_MONTH} {_DAY})(?:,? [0-9]{{4}})?"
)

# The comments that we write ourselves. Whatever a person adds after one is theirs.
_THEN = r"(?:$|[\s,;:]++(?:(?:#|//|-(?= ))\s*+)?)"
CARD_SHOWN = re.compile(rf"^(?:{COLOR})[0-9]+{_THEN}", re.IGNORECASE)
POINTS = re.compile(r"^points [-+0-9 ,]++(?:$|(?:#|//)\s*+)", re.IGNORECASE)
STILL_TO_COME = re.compile(f"^fixed, and still to come{_THEN}", re.IGNORECASE)


def remark_in(typed: Line) -> tuple[str, str, str, str] | None:
    """Return a line's kind, name, value and comment, if it is a tag, a note or a variation."""
    if len(typed.cells) == 2 and (word := typed.cells[0].lower().rstrip(":")) in _SETTINGS:
        return "tag", word, typed.cells[1], ""
    if not (found := _REMARK.fullmatch(typed.text)):
        return None
    word = (found[1] or "tag").lower()
    name = word if found[1] else _value(found[2])[0]
    return "tag" if word in _SETTINGS else word, name, *_value(found[3])


def title_in(typed: Line, said: str) -> tuple[str, str, str]:
    """Return the name of the tag that a line at the top stands for, its value and its comment."""
    return "date" if DATE.fullmatch(said) else "title", *_value(typed.source or typed.text)


def comment_after(names: Iterable[str], line: str) -> str:
    """Return the comment on a line that lists names, which may hold a ``#`` of their own."""
    rest = re.sub(QUOTED, "", line)
    for name in sorted(names, key=len, reverse=True):
        rest = rest.replace(name, "", 1) if "#" in name or "//" in name else rest
    found = re.search(r"(?<!\S)(?:#|//).*", rest)
    return as_typed(found[0], line) if found else ""


def _value(text: str) -> tuple[str, str]:
    """Return some text as it stands, or what its quotes hold, and then its comment."""
    if found := _QUOTED_VALUE.fullmatch(text := text.strip()):
        try:
            return json.loads(found[1], strict=False), comment_in(found[2] or "")
        except ValueError:
            pass  # It is no JSON string, so the quotes and backslashes are its own.
    end = found.start() if (found := _COMMENT.search(text)) else len(text)
    return comment_in(f"# {text[:end]}"), comment_in(text[end:])


def _written(text: str) -> str:
    return text if text and text.isprintable() and _value(text) == (text, "") else quoted(text)


def tag_lines(tags: Mapping[str, str]) -> Iterator[str]:
    """Yield a line for each tag."""
    for name, value in tags.items():
        key = name if re.fullmatch(r"\w(?:[\w -]*\w)?", name) else quoted(name)
        yield f"{name if name in _SETTINGS else f'tag {key}'}: {_written(value)}"


def note_lines(text: str) -> list[str]:
    """Return a note as comments, or as one quoted line if comments would not give it back."""
    lines = text.split("\n")
    is_plain = all(line.isprintable() and comment_in(f"# {line}") == line for line in lines)
    if not (is_plain and lines[0] and lines[-1]):
        return [f"note: {quoted(text)}"] if text else []
    # After a #, a number may be taken for that of a move.
    return [f"{'//' if line[:1].isdigit() else '#'} {line}".rstrip() for line in lines]
