"""The kinds of line, in the words of both games, and how a title is told from a slip."""

import re
from collections.abc import Iterable

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.names import folded
from dnup._games.registry import GAMES
from dnup._records.document import Content, nearest
from dnup._records.text import sheets
from dnup._records.text.forms import FORMS, Form
from dnup._records.text.lines import Line, said
from dnup._records.text.outline import COUNTER, Outline

DATE = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?![0-9/])|[0-9]{1,2}:[0-9]{2}")

OPENERS = ("format", "game", "players")
_KEYS = [*OPENERS, "seed", "result", "start round", "start scores"]
_KEYS += [key for form in FORMS.values() for key in form.settings()]
_ALIASES = {"version": "format", "format version": "format", "first player": "first"}
CANONICAL = {key.replace(" ", ""): _ALIASES.get(key, key) for key in [*_KEYS, *_ALIASES]}
KEY = "|".join(sorted([*_KEYS, *_ALIASES], key=len, reverse=True)).replace(" ", "[ _-]?")
_VALUE = "(?: ?[:=,;][ ,;]*| |$)(.*)"
SETTING = re.compile(f"({KEY}){_VALUE}")
PLACED = re.compile(f"(known|table) ?([0-9]{{1,9}}) ?([ab]?){_VALUE}")
NAME = re.compile(r"name[\s_-]*([0-9]{1,9})(?:\s*+[:=\uff1a]|\s)(.*)", re.IGNORECASE)
NAMES = re.compile(r"(?:names|(players))(?:\s*+[:=,;\uff1a]|\s)(.*)", re.IGNORECASE)
PLAYER_COUNT = re.compile("([0-9]+) players")
SEEN_BY = re.compile(r"(?:seen[ _-]?by(?: ?[:=,;] ?| )|(?:my )?seat ?[:=] ?+(?!\S*[0-9][ /]))(.+)")
SCORE_SHEET = re.compile("score[ _-]?sheet:?")
HEADING = re.compile(r"(deal|round|position)(?: ?:? ?([0-9]{1,16})(?![0-9]| ?/))?(?: ?: ?| |$)(.*)")

_VERBS = [*dict.fromkeys(word for game in FORMS for word in game.moves)]
VERB, _VERB_END = "|".join(_VERBS), "s?(?![a-z]| ?:)"
_LABEL = r"([^:=]{1,200}?) ?[:=] ?"
# Who moves is said before a colon, or else not at all, or else by the words before the verb.
_MOVER = rf"(?:{_LABEL}||([^:=]{{1,200}}?) (?:- )?)"
_MOVE = re.compile(rf"(?:[0-9]{{1,9}}[.)] ?|[-*] )?{_MOVER}({VERB}){_VERB_END}(.*)")
NEXT_MOVE = re.compile(f";|,(?=(?:[^,;]{{0,200}}[: ])?(?:{VERB}){_VERB_END})")
HAND = re.compile(rf"(?:{_LABEL}|((?:seat |hand )[0-9]{{1,9}}) (?:- )?|(.{{1,200}}) - )?(.*)")

ROUND = "(?:round|deal|runde|manche|donne)"
ROW = re.compile(
    rf"(?:{ROUND} ?([0-9]{{1,9}})(?:[ :.)-]++|$)"
    r"|([0-9]{1,9})(?:[ :.)]++(?:- (?=[^\W\d]))?(?!players)|$))(.*)"
)
CORNER = re.compile(rf"(?:{ROUND}s?(?: ?(?:#|no|nr|number))?|#|no|nr|tour)[.:]?")
SUBHEADING = re.compile("|".join(sheets.OF_A_SEAT.values()), re.IGNORECASE)
TOTAL = re.compile(r"(?:totals?|sum|summe|gesamt)(?: (?:points|scores?))?\b[ :]*(.*)")
HASHED = re.compile(r"#( ?)([0-9]{1,9})(?!\w)(.*)")
WORD_AND_HASH = re.compile(rf"^(turn|move|trick|{ROUND}) ?#(?=[0-9])", re.IGNORECASE)

LIKE_A_CARD = re.compile(
    r"(?<![^ ,;:])(?:[0-9]{1,2}[^\w ,][0-9]{1,2}|[0-9]{1,2}[a-z]|[a-z][0-9]{1,2})\b"
)
# Five players may be called P1 to P5, so it takes more such words to make a hand of LUZ.
CARDS = re.compile(r"[0-9] ?/ ?[0-9]|(?:\b[a-z]++[0-9]++\W*+){6}")
_WORDS = [*_KEYS, *_VERBS, "name", "deal", "position", "seen by"]
_HINTS = {
    "score": "scores belong in the result, like 'result: scores 2 4', or in 'start scores'",
    "dealer": "the dealer does not matter; in LUZ, a line like 'first: 1' says who bets first",
}

_COUNT = r"\b(?P<value>[0-9]{1,3}|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)"
_UP_TO = r"\b(?:to|till|until|bis|à|en|(?:target|goal|limit|wins?|ziel|objectif)\D*)[ -]"
_BEGINS = r"\b(?:first|(?:start|open|lead|deal)(?:s|ed|er|ing)?|beg[ia]n+[st]?|commence|fängt)\b"
_WHO_BEGINS = [rf"@(?:'s)? (?:\w+ ){{0,2}}{_BEGINS}(?! game)", rf"{_BEGINS} (?:\w+ ){{0,2}}@(?!')"]
_CUES = {
    "target score: 6": [
        rf"{_UP_TO}{_COUNT}\b",
        rf"{_COUNT}[ -]?(?:points?|pts|punkte|to win|wins)",
    ],
    "finish round: yes": [r"\bfinish", r"\bplay\w* (?:\w+ ){0,3}(?:out|to the end)\b"],
    "first: 1": _WHO_BEGINS,
    "to move: 1": [*_WHO_BEGINS, "@(?:'s turn| to move| to go| moves)"],
    "start scores: 2 0 1": [r"\b(?:continued|resumed|carried|handicap|head start)\b"],
}
"""For an example of each setting, how a title may speak of it. ``@`` stands for a player."""


def content_of(lines: Iterable[Line]) -> Content:
    """Return what a text says that it holds. If it does not, rounds without cards are a sheet."""
    has_cards = has_rounds = False
    for line in lines:
        text = said(line.text)
        if SEEN_BY.fullmatch(text):
            return Content.SEAT_RECORD
        if SCORE_SHEET.fullmatch(text):
            return Content.SCORE_SHEET
        if (setting := SETTING.fullmatch(text)) and setting[1] == "seed":
            return Content.RECORD
        if not (has_cards or setting or NAME.fullmatch(text) or NAMES.fullmatch(text)):
            has_cards = bool(CARDS.search(DATE.sub("", text)))
            has_rounds |= bool(ROW.match(folded(re.sub("[#,;]", " ", line.text))))
            has_rounds |= any(CORNER.fullmatch(folded(cell)) for cell in line.cells)
    return Content.SCORE_SHEET if has_rounds and not has_cards else Content.RECORD


def move_in(text: str) -> re.Match[str] | None:
    """Match a move, with or without the number or bullet that lists it."""
    counter = COUNTER.match(text)
    return _MOVE.fullmatch(text) or (counter and _MOVE.fullmatch(text, counter.end()))


def move_and_mover(text: str) -> tuple[str, str]:
    """Return a move in notation, and then who is said to make it, if anyone."""
    if found := move_in(text):
        return f"{found[3]} {found[4].lstrip()}".rstrip(), found[1] or found[2] or ""
    return text, ""


def is_title(text: str) -> bool:
    """Say whether a line above all others says nothing that we know, and is no attempt to."""
    if setting := SETTING.fullmatch(text):
        is_known = setting[1] != "game" or setting[2] in GAMES
    else:
        is_known = (
            text in (*GAMES, "end", "moves")
            or any(kind.fullmatch(text) for kind in (HEADING, SEEN_BY, SCORE_SHEET))
            or bool(PLAYER_COUNT.fullmatch(text) or re.fullmatch("1[:.)] .+|1(?: [-0-9]+)+", text))
            or any(form.is_hand(text) for form in FORMS.values())
        )
    rest = DATE.sub("", text)
    is_labelled = rest == text and re.search("[:=]", text)
    if is_known or is_labelled or move_in(text) or LIKE_A_CARD.search(rest):
        return False
    words = re.findall("[a-z]+", rest)
    if len(words) == 2 and words[0] == "game" and words[1] not in GAMES:
        return not any(name[:2] == words[1][:2] for name in GAMES)  # As "game lux" is a slip.
    if re.fullmatch("scores?[^0-9]*", rest):
        return True
    starts = {word.partition(" ")[0] for word in [*_WORDS, *_HINTS]} - {"game", "discards"}
    # A setting's word may also close a pair, as in "Bo first", or stand before a number.
    telling = [*(words if len(words) == 2 else ()), *re.findall("([a-z]+) [0-9]", rest)]
    is_slip = words and words[0] not in ("game", "games") and nearest(words[0], starts)
    return not is_slip and starts.isdisjoint({*telling} - {"to"})


def unreadable(line: Line) -> ParseError:
    """Return the error for a line that says nothing known, with our best advice."""
    words = re.findall("[a-z]+", line.text)[:3]
    slips = (nearest(word, _WORDS) for word in [" ".join(words[:2]), *words] if word not in _WORDS)
    if words and words[0].removesuffix("s") in _HINTS:
        hint = _HINTS[words[0].removesuffix("s")]
    elif re.search(r"(?<!\S)[a-z]?\?", line.text):
        hint = "a whole record needs every card, so none can be left as '?'; see dnup.load_seat"
    elif slip := next(filter(None, slips), None):
        hint = f"is {slip!r} meant?"
    elif LIKE_A_CARD.search(line.text):
        examples = " and ".join(f"{form.example} in {game.title}" for game, form in FORMS.items())
        hint = f"a hand is written 'Ada: ' and then its cards, like {examples}"
    else:
        hint = "a comment starts with #"
    return line.fault(f"{quote(line.text)} is not a setting, a hand or a move; {hint}")


def check_titles(outline: Outline, form: Form) -> None:
    """Refuse a title that may be a round, or a setting which the text leaves out."""
    is_sheet = outline.content is Content.SCORE_SHEET
    lacking = {*form.settings(), *([] if is_sheet else ["start scores"])} - outline.settings.keys()
    if not outline.position():
        lacking.discard("to move")
    names = [re.escape(folded(name)) for name in outline.names if name]
    player = rf"(?<!\w)(?P<value>{'|'.join([*names, 'seat [0-9]'])})(?!\w)"
    for title in outline.titles:
        for example, cues in _CUES.items():
            key, _, value = example.partition(": ")
            for cue in cues if key in lacking else ():
                if found := re.search(cue.replace("@", player), DATE.sub("", title.text)):
                    raise title.fault(
                        f"{quote(title.text)} may be a title or a setting: add a line like "
                        f"'{key}: {found.groupdict().get('value', value)}', or start this with #"
                    )
        if is_sheet and sheets.may_be_round(outline, form, title):
            raise title.fault(
                f"{quote(title.text)} may be a title or a round: put a round below the players, "
                "and start a title with #"
            )
