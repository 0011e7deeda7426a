"""What people put around a game as they type it, and what to tell them when a line is no good."""

import re
from collections.abc import Callable, Collection, Mapping

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._records.limits import LONGEST_LINE
from dnup._records.places import nearest
from dnup._records.text.lines import Line, said

COUNTER = re.compile(
    r"(?:(?:turn|move|trick) ?#?|#|\()?[0-9]{1,9}(?: ?[-.):,;] ?| |$)|[-*+\u2022\u00b7\u25e6] ?"
)
"""The number or bullet that lists a move."""

_HASHED = re.compile(r"^[ \t>]*+#([0-9].*)", re.MULTILINE)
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

    def move(line: re.Match[str]) -> re.Match[str] | None:
        return move_in(said(line[1][:LONGEST_LINE]))

    first = next(filter(None, map(move, _HASHED.finditer(text))), None)
    # "#0: play 5/1" is a saved move that has been commented out.
    if first is None or re.fullmatch("[02-9]", first[1] or ""):
        return text
    return _HASHED.sub(lambda line: f"move {line[1]}" if move(line) else line[0], text)


def is_title(text: str, known: Collection[str]) -> bool:
    """Say whether a line above all others is a title or a date, and no slip for anything else."""
    rest = _DATE.sub("", text)
    words = re.findall("[a-z]+", rest)
    if _LIKE_A_CARD.search(rest) or (rest == text and re.search("[:=]", text)):
        return False
    if words[:1] in (["game"], ["games"]) or re.fullmatch("scores?[^0-9]*", rest):
        return True
    starts = {word.partition(" ")[0] for word in [*known, *_HINTS]} - {"game"}
    return not (words and nearest(words[0], starts))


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
