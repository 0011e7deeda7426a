"""Finding where each game begins, in a file of several texts or of JSON Lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dnup._games import DESCRIPTIONS
from dnup._records.document import fault, nearest
from dnup._records.files import MOST_BYTES
from dnup._records.json import syntax
from dnup._records.text import grammar
from dnup._records.text.lines import SAID, Line, said

_GAP = r'(?:"?[\s,;]|[:=])["\s:=,;]*+'
_LANDMARK = re.compile(
    rf'[\s>\ufeff]*+"?(?:(?P<json>\{{)|(?P<end>end["\s.,;]*+(?:#|//|$))'
    rf"|(?P<format>(?:format|version){_GAP}[0-9v])"
    rf"|(?P<game>game{_GAP}(?:dnup|luz)\W*+$)|(?P<names>names{_GAP}\w)"
    rf"|(?P<players>players{_GAP}\w|[0-9] players)"
    rf'|(?P<headings>{grammar.ROUND}s?(?: ?#)?"?[,;\t]"?[^\W\d]))',
    re.IGNORECASE,
)
"""A line that ends a text, or one of those that open a game."""
_CARDLESS_VERBS = ("rotates", "takes", "bets", "resigns")
_GIVING_UP = re.compile(r"^\S+ (?:forfeit|abandon|quits?\b)| (?:conced|g[ia]ves? up|gibt auf)")


class Piece(NamedTuple):
    """The text of one game, and the number of its first line in the file."""

    line: int
    text: str


def pieces(lines: Iterable[str]) -> Iterator[Piece]:
    """Yield each game's text. One that is over the limit of size is cut off, and is the last.

    A new text begins where a line that opens a game comes again after moves, or after ``end``.
    """
    kept: list[str] = []
    seen: dict[str | None, int] = {}  # For each kind of landmark, where the latest is kept.
    first, size = 1, 0
    for line in lines:
        if found := _LANDMARK.match(line):
            kind, cut = found.lastgroup, 0
            if "end" in seen and kind != "end":
                cut = seen["end"] + 1
            elif kind == "json":
                cut = len(kept) if syntax.is_closed(kept[seen.get(kind, 0) :]) else 0
            elif kind in seen and kind != "end":
                cut = _next_top(kept, seen[kind], first)
            seen[kind] = len(kept)
            if cut:
                yield Piece(first, "".join(kept[:cut]))
                kept, first = kept[cut:], first + cut
                seen = {kind: index - cut for kind, index in seen.items() if index >= cut}
                size = sum(map(len, kept))
        kept.append(line)
        if (size := size + len(line)) > MOST_BYTES:
            break
    if SAID.search(text := "".join(kept)) or size > MOST_BYTES:
        yield Piece(first, text)


def _next_top(lines: Sequence[str], opened: int, first: int) -> int:
    """Return where the lines after a typed game's play begin the next, or 0 if it has had none.

    That is at the first blank line, or else at the first title, tag or opening line.
    """
    blanks, top, settings = [], len(lines), []
    for index in range(len(lines) - 1, opened, -1):
        line = lines[index][:1000].strip().lstrip("> \ufeff")
        text, remark = said(line), grammar.remark_in(Line(index, line))
        if not line.strip("-=_*,; "):
            blanks.append(index)
        elif _LANDMARK.match(line) or (remark and remark[0] == "tag") or _is_title(text):
            top = index
        elif _is_play(text) or re.match("#[0-9]", line):
            break
        elif grammar.SETTING.fullmatch(text):
            settings.append(index)
    else:
        return 0
    cut = min(blanks, default=top)
    for index in settings:
        # Above the next game's top, a setting must share its paragraph with just one game.
        if index < top and (cut < index) == any(index < blank < top for blank in blanks):
            cause = "this may belong to the game above or to the one below: put 'end' between them"
            raise fault(first + index, cause)
    return cut


def _is_title(text: str) -> bool:
    if grammar.WHOLE_DATE.fullmatch(text):
        return True
    # A misspelt last move or ending must stay with its game, to be refused there.
    is_slip = any(nearest(word, _CARDLESS_VERBS) for word in text.split()[1:2])
    is_slip |= bool(_GIVING_UP.search(text))
    cells = re.sub('[,;"]', " ", text).strip()
    is_play = any(kind.fullmatch(cells) for kind in (grammar.ROW, grammar.TOTAL, grammar.ENDING))
    # Nor is a row with an odd label a title, or the end of a cell with a line break.
    is_play |= bool(re.search(r"(?: +-?[0-9]{1,2}\+?){2}\b", cells) or text.count('"') % 2)
    return bool(text) and grammar.is_title(text) and not (is_slip or is_play)


def _is_play(text: str) -> bool:
    if found := grammar.SETTING.fullmatch(text):
        return found[1] == "result" and "then end" not in text
    kinds = grammar.NAME, grammar.SEEN_BY, grammar.SCORE_SHEET
    return text not in ("", *DESCRIPTIONS) and not any(kind.fullmatch(text) for kind in kinds)
