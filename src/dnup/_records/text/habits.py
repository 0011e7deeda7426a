"""What people put around a game as they type it, and what to tell them when a line is no good."""

import re
from collections.abc import Callable, Collection, Mapping

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._games.registry import GAMES
from dnup._records.document import LONGEST_LINE, nearest
from dnup._records.text.lines import Line, said

COUNTER = re.compile(
    r"(?:(?:turn|move|trick) ?#?|#|\()?[0-9]{1,9}(?: ?[-.):,;] ?| |$)|[-*+\u2022\u00b7\u25e6] ?"
)
"""The number or bullet that lists a move."""

_HASHED = re.compile(r"^[ \t>]*+#([0-9]{1,9})([.)]?[ \t].*)", re.MULTILINE)
_DATE = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?![0-9/])|[0-9]{1,2}:[0-9]{2}")
_LIKE_A_CARD = re.compile(
    r"(?<![^ ,;:])(?:[0-9]{1,2}[^\w ,][0-9]{1,2}|[0-9]{1,2}[a-z]|[a-z][0-9]{1,2})\b"
)
_HINTS = {
    "score": "scores belong in the result, like 'result: scores 2 4', or in 'start scores'",
    "dealer": "the dealer does not matter; in LUZ, a line like 'first: 1' says who bets first",
}


def unhashed(text: str, move_in: Callable[[str], re.Match[str] | None]) -> str:
    """Return a text in which the moves that are listed as ``#1 ...`` are no longer comments."""

    first = _HASHED.search(text)
    if not first or first[1] != "1" or not move_in(said(f"{first[1]}{first[2][:LONGEST_LINE]}")):
        return text
    if any(int(line[1]) != number for number, line in enumerate(_HASHED.finditer(text), 1)):
        raise ParseError("moves that are listed as #1, #2 and so on must count up by one")
    return _HASHED.sub(r"move \1\2", text)


def is_title(text: str, known: Collection[str]) -> bool:
    """Say whether a line above all others is a title or a date, and no slip for anything else."""
    rest = _DATE.sub("", text)
    words = re.findall("[a-z]+", rest)
    if _LIKE_A_CARD.search(rest) or (rest == text and re.search("[:=]", text)):
        return False
    if len(words) == 2 and words[0] == "game" and words[1] not in GAMES:
        return not any(name[:2] == words[1][:2] for name in GAMES)  # As "game lux" is a slip.
    if re.fullmatch("scores?[^0-9]*", rest):
        return True
    starts = {word.partition(" ")[0] for word in [*known, *_HINTS]} - {"game"}
    # A setting's word may also close a pair, as in "Bo first", or stand before a number.
    telling = [*(words if len(words) == 2 else ()), *re.findall("([a-z]+) [0-9]", rest)]
    is_slip = words and words[0] not in ("game", "games") and nearest(words[0], starts)
    return not is_slip and starts.isdisjoint(telling)


def unreadable(line: Line, known: Collection[str], cards: Mapping[str, str]) -> ParseError:
    """Return the error for a line that says nothing known, given an example of each game's card."""
    words = re.findall("[a-z]+", line.text)[:3]
    slips = (nearest(word, known) for word in [" ".join(words[:2]), *words] if word not in known)
    if words and words[0].removesuffix("s") in _HINTS:
        hint = _HINTS[words[0].removesuffix("s")]
    elif re.search(r"(?<!\S)[a-z]?\?", line.text):
        hint = "a whole record needs every card, so none can be left as '?'; see dnup.load_seat"
    elif slip := next(filter(None, slips), None):
        hint = f"is {slip!r} meant?"
    elif _LIKE_A_CARD.search(line.text):
        examples = " and ".join(f"{card} in {game}" for game, card in cards.items())
        hint = f"a hand is written 'Ada: ' and then its cards, like {examples}"
    else:
        hint = "a comment starts with #"
    return line.fault(f"{quote(line.text)} is not a setting, a hand or a move; {hint}")
