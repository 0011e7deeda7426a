"""The kinds of line, in the words of both games, and how a title is told from a slip."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.names import folded
from dnup._games import DESCRIPTIONS
from dnup._records.document import Content, nearest
from dnup._records.text import sheets
from dnup._records.text.games import COLOR, FORMS, Form, LuzForm
from dnup._records.text.lines import QUOTED, TOTALS, Line, comment_in, remembered, said
from dnup._records.text.outline import COUNTER, Outline

DATE = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?![0-9/])|[0-9]{1,2}:[0-9]{2}")

_KEYS = ["format", "game", "players", "seed", "result", "start round", "start scores"]
_KEYS += [key for form in FORMS.values() for key in form.settings()]
_ALIASES = {"version": "format", "format version": "format", "first player": "first"}
CANONICAL = {key.replace(" ", ""): _ALIASES.get(key, key) for key in [*_KEYS, *_ALIASES]}
# These may also open a title, such as "Rounds at Bo's", so they need a colon or a fitting value.
_HOUSE_RULES = {*LuzForm().settings()} - {"first"}
_FITS = rf"(?= ?[:=]|[ ,;]++(?:[0-9]++|none|{COLOR})$)"
KEY = "|".join(
    key.replace(" ", "[ _-]?") + (_FITS if key in _HOUSE_RULES else "")
    for key in sorted([*_KEYS, *_ALIASES], key=len, reverse=True)
)
_VALUE = "(?: ?[:=,;][ ,;]*| |$)(.*)"
SETTING = re.compile(f"({KEY}){_VALUE}")
PLACED = re.compile(f"(known|table) ?([0-9]{{1,9}}) ?([ab]?){_VALUE}")
NAME = re.compile(r"name[\s_-]*([0-9]{1,9})(?:\s*+[:=\uff1a]|\s)(.*)", re.IGNORECASE)
NAMES = re.compile(r"(?:names|(players))(?:\s*+[:=,;\uff1a]|\s)(.*)", re.IGNORECASE)
PLAYER_COUNT = re.compile("([0-9]+) players")
SEEN_BY = re.compile(r"(?:seen[ _-]?by(?: ?[:=,;] ?| )|(?:my )?seat ?[:=] ?+(?!\S*[0-9][ /]))(.+)")
SCORE_SHEET = re.compile("score[ _-]?sheet:?")
POSITION_LINE = re.compile(rf"position ?[:=]? ?((?:{'|'.join(DESCRIPTIONS)})\b.*)")
HEADING = re.compile(r"(deal|round|position)(?: ?:? ?([0-9]{1,16})(?![0-9]| ?/))?(?: ?: ?| |$)(.*)")

_VERBS = [*dict.fromkeys(word for game in FORMS for word in game.moves)]
VERB, _VERB_END = "|".join(_VERBS), "s?(?![a-z]| ?:)"
_LABEL = r"([^:=]{1,200}?) ?[:=] ?"
# Who moves is said before a colon, or else not at all, or else by the words before the verb.
_MOVER = rf"(?:{_LABEL}||([^:=]{{1,200}}?) (?:- )?)"
_MOVE = re.compile(rf"(?:[0-9]{{1,9}}[.)] ?|[-*] )?{_MOVER}({VERB}){_VERB_END}(.*)")
_NEXT_MOVE = re.compile(f";|,(?=(?:[^,;]{{0,200}}[: ])?(?:{VERB}){_VERB_END})")
ENDING = re.compile(
    r"(?:(?:the )?game (?:is |was )?)?(?P<abandoned>abandon(?:ed)?)"
    r"|(?:(?P<seat>[^:=]{1,200}?)(?: ?[:=] ?| (?:- )?))??(?:(?P<resigned>resign(?:s|ed)?)"
    r"|(?P<timeout>(?:runs |ran |is )?out of time|time[sd]? ?out|(?:loses|lost) on time))"
)
HAND = re.compile(rf"(?:{_LABEL}|((?:seat |hand )[0-9]{{1,9}}) (?:- )?|(.{{1,200}}) - )?(.*)")

ROUND = "(?:round|deal|runde|manche|donne)"
ROW = re.compile(
    rf"(?:{ROUND} ?([0-9]{{1,9}})(?:[ :.)-]++|$)"
    r"|([0-9]{1,9})(?:[ :.)]++(?:- (?=[^\W\d]))?(?!players)|$))(.*)"
)
CORNER = re.compile(rf"(?:{ROUND}s?(?: ?(?:#|no|nr|number))?|#|no|nr|tour)[.:]?")
SUBHEADING = re.compile("|".join(sheets.OF_A_SEAT.values()), re.IGNORECASE)
TOTAL = re.compile(rf"(?:{TOTALS})(?: (?:points|scores?))?\b[ :]*(.*)")
HASHED = re.compile(r"#( ?)([0-9]{1,9})(?!\w)(.*)")
WORD_AND_HASH = re.compile(rf"^(turn|move|trick|{ROUND}) ?#(?=[0-9])", re.IGNORECASE)

# Tags, titles and comments keep their case and spelling, unlike all else.
TAGS = ("title", "date", "event", "place")
_REMARK = re.compile(
    rf"(?:({'|'.join(TAGS)}|note|variation)|tag\s++({QUOTED}|[^:=\"]++))\s*+[:=\uff1a](.*)",
    re.IGNORECASE,
)
# "Game #3" and a web address have no comment in them.
_TAGS_COMMENT = re.compile(r"(?<!\S)(?:#|//)(?!\S).*")
_QUOTED_VALUE = re.compile(rf"({QUOTED})\s*+((?:#|//).*)?")
_MONTH = r"(?:jan|f[eé][bv]|m[aä][riy]|a[pv]r|jui?[nl]|aug|aoû|sep|o[ck]t|nov|d[eé][cz])\w*\.?"
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th|er|\.)?"
WHOLE_DATE = re.compile(
    rf"[0-9]+([-/.])[0-9]+\1[-0-9 :,t]+|(?:{_DAY} {_MONTH}|{_MONTH} {_DAY})(?:,? [0-9]{{4}})?"
)

# The comments that we write ourselves. Whatever a person adds after one is theirs.
_THEN = r"(?:$|[\s,;:]++(?:(?:#|//|-(?= ))\s*+)?)"
CARD_SHOWN = re.compile(rf"((?:{COLOR})[0-9]+){_THEN}(.*)", re.IGNORECASE)
POINTS = re.compile(r"points ([-+0-9 ,]++)(?:$|(?:#|//)\s*+)(.*)", re.IGNORECASE)
STILL_TO_COME = re.compile(f"^fixed, and still to come{_THEN}", re.IGNORECASE)
BY_POSITION = re.compile(r"play [a-z]+ ?\[[ 0-9]+\]")
_TRICK = re.compile(r"play(?:[ ,]++[a-z]++[0-9]++(?:\[[0-9]++\])?)++")

LIKE_A_CARD = re.compile(
    r"(?<![^ ,;:])(?:[0-9]{1,2}[^\w ,][0-9]{1,2}|[0-9]{1,2}[a-z]|[a-z][0-9]{1,2})\b"
)
# Five players may be called P1 to P5, so it takes more such words to make a hand of LUZ.
CARDS = re.compile(r"(?<![0-9]{2})[0-9] ?/ ?[0-9]|(?:\b[a-z]++[0-9]++\W*+){6}")
_SHORT_HAND = re.compile(rf"(?!{ROUND})[^0-9:][^:]*+: ?(?:[rygbp][0-9]++\W*+)++")
_WORDS = [*_KEYS, *_VERBS, "name", "deal", "position", "seen by", "resigns", "variation"]
_TELLING = {word.partition(" ")[0] for word in _WORDS if word not in _HOUSE_RULES}
_TELLING = (_TELLING | {"score", "dealer"}) - {"game", "discards", "resigns", "variation"}
"""The words that make a line at the top a slip, and no title."""
_HINTS = {
    "score": "scores belong in the result, like 'result: scores 2 4', or in 'start scores'",
    "dealer": "the dealer does not matter; in LUZ, a line like 'first: 1' says who bets first",
}

_NUMBER_WORDS = [
    "one two three four five six seven eight nine ten eleven twelve",
    "une deux trois quatre cinq six sept huit neuf dix onze douze",
    "eine zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
]
_NUMBERS = {"twenty": 20, "vingt": 20, "zwanzig": 20} | {
    word: number for words in _NUMBER_WORDS for number, word in enumerate(words.split(), 1)
}
_COUNT = rf"\b(?P<value>[0-9]{{1,3}}|{'|'.join(_NUMBERS)})"
_UP_TO = r"\b(?:to|till|until|bis|auf|à|en|(?:target|goal|limit|wins?|ziel|objectif|but)\D*)[ -]"
_BEGINS = (
    r"\b(?:first|(?:start|open|lead|deal)(?:s|ed|er|ing|et)?|beg[ia]n+[st]?|fängt|eröffnet|zuerst"
    r"|startspieler|commenc(?:e|é|er)|ouvre|entame|premi(?:er|ère) (?:à|joueu\w+)|en premier)\b"
)
_WHO_BEGINS = [rf"@(?:'s)? (?:\w+ ){{0,2}}{_BEGINS}(?! game)", rf"{_BEGINS} (?:\w+ ){{0,2}}@(?!')"]
_COLOR_WORDS = "red rouge rot,yellow jaune gelb,green vert grün,blue bleu blau,purple violet lila"
_COLORS = {word: words.split()[0] for words in _COLOR_WORDS.split(",") for word in words.split()}
_TRUMP = r"\b(?:(?:no-?)?trumps?\b|atouts?\b|tr[uü]mpf)"
_COLOR = rf"\b(?P<value>{'|'.join(_COLORS)})\b"
_PENALTY = r"\b(?:p[eé]nal[it]|straf(?:e|punkt)|malus|minuspunkt|abzug)\w*"
_DEALS = f"(?:{ROUND}|hand|durchg[aä]ng)"
_A_TRICK = r"\b(?:per|points a|par|pro|je) (?:missed )?(?:trick|miss|pli|stich)\b"
_LAST_CELL = re.compile(r'(?<![",; ])[",; ]++(\w++)[",; ]*+$')  # As in a row like "Game to,6,".
_CUES = {
    "target score: 6": [
        rf"{_UP_TO}(?!une\b|eine\b){_COUNT}\b",
        rf"{_COUNT}[ -]?(?:points?|pts|punkten?|siegen?|victoires|manches gagn|to win|wins)",
    ],
    "finish round: yes": [
        r"\bfinish|\bplay\w* (?:\w+ ){0,3}(?:out|to the end)\b",
        r"jusqu'(?:au bout|à la fin)|\b(?:finir|finit|termin\w+) la\b|\bzu ende|\baus(?:ge)?spiel",
    ],
    "first: 1": _WHO_BEGINS,
    "to move: 1": [
        *_WHO_BEGINS,
        "@(?:'s turn| to move| to go| moves| de jouer| joue| (?:ist )?(?:am zug|dran)| zieht)",
        "(?:trait à|au tour de) @",
    ],
    "start scores: 2 0 1": [
        r"\b(?:continued|resumed|carried|handicap|head start|suite|reprise|d'avance)\b",
        r"\b(?:fortsetzung|fortgesetzt|vorsprung|vorgabe)\b",
    ],
    "rounds: 2": [
        rf"{_COUNT}[ -](?:seule )?{_DEALS}(?:s|n|en?)?\b",
        rf"\b{_DEALS}[sn] {_COUNT}$",
    ],
    "trump: none": [rf"{_COLOR} (?:\w+ )?{_TRUMP}", rf"{_TRUMP}\w* (?:ist? )?{_COLOR}", _TRUMP],
    "penalty: 10": [
        rf"(?:{_PENALTY}(?: of| de| von)?|\bminus|\bmoins) {_COUNT}\b",
        rf"{_COUNT} (?:\w+ )?{_A_TRICK}",
        f"{_PENALTY}|{_A_TRICK}",
    ],
    "hand size: 5": [
        rf"{_COUNT}[ -](?:cards?|cartes?|karten?|tricks|plis|stiche)\b",
        rf"\b(?:hands?|mains?) (?:of|de|size) {_COUNT}\b",
    ],
    "highest: 9": [rf"\b(?:values?|valeurs?|werte?|cards|cartes|karten)\b\D*{_UP_TO}{_COUNT}\b"],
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
        if POSITION_LINE.fullmatch(text):
            return Content.SEAT_RECORD if re.search(r"\bview ?=", text) else Content.RECORD
        if not (has_cards or setting or NAME.fullmatch(text) or NAMES.fullmatch(text)):
            is_hand = CARDS.search(DATE.sub("", text)) or _SHORT_HAND.fullmatch(text)
            has_cards = bool(is_hand and not remark_in(line))
            cells = [*map(folded, line.cells[:3])]
            is_header = cells[2:] and re.match(ROUND, cells[0]) and CORNER.fullmatch(cells[0])
            if is_header and cells[1][:1].isalpha() and not is_hand:
                return Content.SCORE_SHEET  # Its notes may speak of cards.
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


@remembered
def moves_in(text: str) -> Sequence[tuple[str, str]]:
    """Return the text and the label of each move on a line. A trick may be one play of cards."""
    moves: list[tuple[str, str]] = []
    for piece in filter(None, map(str.strip, _NEXT_MOVE.split(text))) if move_in(text) else ():
        move, label = move_and_mover(piece)
        cards = move.replace(",", " ").split()[1:] if _TRICK.fullmatch(move) else ()
        moves += zip_longest([f"play {card}" for card in cards] or [move], [label], fillvalue="")
    return moves


def remark_in(typed: Line) -> tuple[str, str, str, str] | None:
    """Return a line's kind, name, value and comment, if it is a tag, a note or a variation."""
    if len(typed.cells) == 2 and (word := typed.cells[0].lower().rstrip(":")) in TAGS:
        return "tag", word, typed.cells[1], ""
    if not (found := _REMARK.fullmatch(typed.text)):
        return None
    word = (found[1] or "tag").lower()
    name = word if found[1] else value_in(found[2])[0]
    return "tag" if word in TAGS else word, name, *value_in(found[3])


def value_in(text: str) -> tuple[str, str]:
    """Return some text as it stands, or what its quotes hold, and then its comment."""
    if found := _QUOTED_VALUE.fullmatch(text := text.strip()):
        try:
            return json.loads(found[1], strict=False), comment_in(found[2] or "")
        except ValueError:
            pass  # It is no JSON string, so the quotes and backslashes are its own.
    end = found.start() if (found := _TAGS_COMMENT.search(text)) else len(text)
    return comment_in(f"# {text[:end]}"), comment_in(text[end:])


def is_title(text: str) -> bool:
    """Say whether a line above all others says nothing that we know, and is no attempt to."""
    if setting := SETTING.fullmatch(text):
        is_known = setting[1] != "game" or setting[2] in DESCRIPTIONS
    else:
        is_known = (
            text in (*DESCRIPTIONS, "end", "moves")
            or any(kind.fullmatch(text) for kind in (HEADING, SEEN_BY, SCORE_SHEET))
            or bool(PLAYER_COUNT.fullmatch(text) or re.fullmatch("1[:.)] .+|1(?: [-0-9]+)+", text))
            or any(form.is_hand(text) for form in FORMS.values())
        )
    rest = DATE.sub("", text)
    is_labelled = rest == text and re.search("[:=]", text)
    if is_known or is_labelled or move_in(text) or LIKE_A_CARD.search(rest):
        return False
    words = re.findall("[a-z]+", rest)
    if len(words) == 2 and words[0] == "game" and words[1] not in DESCRIPTIONS:
        # As "game lux" is a slip.
        return not any(name[:2] == words[1][:2] for name in DESCRIPTIONS)
    if re.fullmatch("scores?[^0-9]*", rest):
        return True
    # A setting's word may also close a pair, as in "Bo first", or stand before a number.
    telling = [*(words if len(words) == 2 else ()), *re.findall("([a-z]+) [0-9]", rest)]
    is_slip = words and words[0] not in ("game", "games", *_NUMBERS) and nearest(words[0], _TELLING)
    return not is_slip and _TELLING.isdisjoint({*telling} - {"to"})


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
    if outline.position_line:
        lacking.clear()
    elif not outline.position():
        lacking.discard("to move")
    names = [re.escape(folded(name)) for name in outline.names if name]
    player = rf"(?<!\w)(?P<value>{'|'.join([*names, 'seat [0-9]'])})(?!\w)"
    for title in outline.titles:
        text = _LAST_CELL.sub(r" \1", DATE.sub("", title.text))
        for example, cues in _CUES.items():
            key, _, value = example.partition(": ")
            for cue in cues if key in lacking else ():
                if found := re.search(cue.replace("@", player), text):
                    word = found.groupdict().get("value", value)
                    value = str((_COLORS if key == "trump" else _NUMBERS).get(word, word))
                    raise title.fault(
                        f"{quote(title.text)} may be a title or a setting: add a line like "
                        f"'{key}: {value}', or start this with 'title:'"
                    )
        if is_sheet and sheets.may_be_round(outline, form, title):
            raise title.fault(
                f"{quote(title.text)} may be a title or a round: put a round below the players, "
                "and start a title with #"
            )
