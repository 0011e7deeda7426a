"""What kind of line each line is, in the words of both games, before it is known which is meant."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice, zip_longest

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.names import folded, seats_named
from dnup._games.registry import GAMES
from dnup._records.document import Content, Wanted, at, check_version, nearest
from dnup._records.text.forms import FORMS
from dnup._records.text.lines import NO_CARDS, Line, check_lines, lines_in, parted, said
from dnup._records.text.outline import COUNTER, EXTRA_HAND, SEAT, Block, Outline, agreed
from dnup._records.text.sheets import OF_A_SEAT

DATE = re.compile(r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?![0-9/])|[0-9]{1,2}:[0-9]{2}")

_MOST_TITLES = 10
_MOST_WORDS_IN_A_NAME = 8
_MOST_PLAYERS = max(game.seats[-1] for game in FORMS)

_OPENERS = ("format", "game", "players")
_KEYS = [*_OPENERS, "seed", "result", "start round", "start scores"]
_KEYS += [key for form in FORMS.values() for key in form.settings()]
_ALIASES = {"version": "format", "format version": "format", "first player": "first"}
_CANONICAL = {key.replace(" ", ""): _ALIASES.get(key, key) for key in [*_KEYS, *_ALIASES]}
_KEY = "|".join(sorted([*_KEYS, *_ALIASES], key=len, reverse=True)).replace(" ", "[ _-]?")
_VALUE = "(?: ?[:=,;][ ,;]*| |$)(.*)"
_SETTING = re.compile(f"({_KEY}){_VALUE}")
_PLACED = re.compile(f"(known|table) ?([0-9]{{1,9}}) ?([ab]?){_VALUE}")
_NAME = re.compile(r"name[\s_-]*([0-9]{1,9})(?:\s*+[:=\uff1a]|\s)(.*)", re.IGNORECASE)
_NAMES = re.compile(r"(?:names|(players))(?:\s*+[:=,;\uff1a]|\s)(.*)", re.IGNORECASE)
_PLAYER_COUNT = re.compile("([0-9]+) players")
_SEEN_BY = re.compile(r"(?:seen[ _-]?by(?: ?[:=,;] ?| )|(?:my )?seat ?[:=] ?+(?!\S*[0-9][ /]))(.+)")
_SCORE_SHEET = re.compile("score[ _-]?sheet:?")
_HEADING = re.compile(
    r"(deal|round|position)(?: ?:? ?([0-9]{1,16})(?![0-9]| ?/))?(?: ?: ?| |$)(.*)"
)

_VERBS = [*dict.fromkeys(word for game in FORMS for word in game.moves)]
_VERB, _VERB_END = "|".join(_VERBS), "s?(?![a-z]| ?:)"
_LABEL = r"([^:=]{1,200}?) ?[:=] ?"
# Who moves is said before a colon, or else not at all, or else by the words before the verb.
_MOVER = rf"(?:{_LABEL}||([^:=]{{1,200}}?) (?:- )?)"
_MOVE = re.compile(rf"(?:[0-9]{{1,9}}[.)] ?|[-*] )?{_MOVER}({_VERB}){_VERB_END}(.*)")
_NEXT_MOVE = re.compile(f";|,(?=(?:[^,;]{{0,200}}[: ])?(?:{_VERB}){_VERB_END})")
_HAND = re.compile(rf"(?:{_LABEL}|((?:seat |hand )[0-9]{{1,9}}) (?:- )?|(.{{1,200}}) - )?(.*)")

_ROUND = "(?:round|deal|runde|manche|donne)"
_ROW = re.compile(
    rf"(?:{_ROUND} ?([0-9]{{1,9}})(?:[ :.)-]++|$)"
    r"|([0-9]{1,9})(?:[ :.)]++(?:- (?=[^\W\d]))?(?!players)|$))(.*)"
)
_CORNER = re.compile(rf"(?:{_ROUND}s?(?: ?(?:#|no|nr|number))?|#|no|nr|tour)[.:]?")
_SUBHEADING = re.compile("|".join(OF_A_SEAT.values()), re.IGNORECASE)
_TOTAL = re.compile(r"(?:totals?|sum|summe|gesamt)(?: (?:points|scores?))?\b[ :]*(.*)")
_HASHED = re.compile(r"#( ?)([0-9]{1,9})(?!\w)(.*)")
_WORD_AND_HASH = re.compile(rf"^(turn|move|trick|{_ROUND}) ?#(?=[0-9])", re.IGNORECASE)

_LIKE_A_CARD = re.compile(
    r"(?<![^ ,;:])(?:[0-9]{1,2}[^\w ,][0-9]{1,2}|[0-9]{1,2}[a-z]|[a-z][0-9]{1,2})\b"
)
# Five players may be called P1 to P5, so it takes more such words to make a hand of LUZ.
_CARDS = re.compile(r"[0-9] ?/ ?[0-9]|(?:\b[a-z]++[0-9]++\W*+){6}")
_WORDS = [*_KEYS, *_VERBS, "name", "deal", "position", "seen by"]
_HINTS = {
    "score": "scores belong in the result, like 'result: scores 2 4', or in 'start scores'",
    "dealer": "the dealer does not matter; in LUZ, a line like 'first: 1' says who bets first",
}


def outline_of(text: str, wanted: Wanted) -> Outline:
    """Return what each line of a text says."""
    sorter = _Sorter(Outline(wanted.content or _content_of(lines_in(text))))
    outline = sorter.outline
    with outline.one_game():
        for line in lines_in(text):
            sorter.add(line)
    if sorter.doubtful and not (outline.moves or outline.rows):
        raise sorter.comment_or_not(sorter.doubtful)
    if outline.is_blank:
        for title in outline.titles:
            raise _unreadable(title)
        raise ParseError("there is no record here: the text is empty, or all comments")
    return outline


def _content_of(lines: Iterable[Line]) -> Content:
    """Return what a text says that it holds. If it does not, rounds without cards are a sheet."""
    has_cards = has_rounds = False
    for line in lines:
        text = said(line.text)
        if _SEEN_BY.fullmatch(text):
            return Content.SEAT_RECORD
        if _SCORE_SHEET.fullmatch(text):
            return Content.SCORE_SHEET
        if (setting := _SETTING.fullmatch(text)) and setting[1] == "seed":
            return Content.RECORD
        if not (has_cards or setting or _NAME.fullmatch(text) or _NAMES.fullmatch(text)):
            has_cards = bool(_CARDS.search(DATE.sub("", text)))
            has_rounds |= bool(_ROW.match(folded(re.sub("[#,;]", " ", line.text))))
            has_rounds |= any(_CORNER.fullmatch(folded(cell)) for cell in line.cells)
    return Content.SCORE_SHEET if has_rounds and not has_cards else Content.RECORD


class _Sorter:
    """Files the lines of a text in an outline, one by one."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.is_sheet = outline.content is Content.SCORE_SHEET
        self.marked_names: list[str] = []
        """The names that hold what would start a comment."""
        self.hashed: list[Line] = []
        """The moves or rounds that are listed as #1, #2 and so on."""
        self.doubtful: Line | None = None
        """A line like ``# 1 Ada plays``, which is a comment if other lines give the moves."""
        self.margins: set[bool] = set()
        """Whether a spreadsheet's rounds start with an empty cell."""
        self.split_moves: dict[str, list[tuple[str, str]]] = {}
        """A long game repeats its lines, which are then read once and share their texts."""

    def add(self, typed: Line) -> None:
        """File one line."""
        outline = self.outline
        if "#" in typed.text:
            typed = typed._replace(text=_WORD_AND_HASH.sub(r"\1 ", typed.text))
        text, comment = parted(typed.text, self.marked_names)
        line = Line(typed.number, text, "", comment)
        if self._add_names(typed) or self._add_header(typed):
            return
        if not text:
            self._add_comment(typed, line)
        elif not text.strip("-=_* ") and text not in NO_CARDS:
            pass  # Nothing but a rule across the page.
        elif outline.is_blank and len(outline.titles) < _MOST_TITLES and _is_title(text):
            outline.titles.append(line)
        elif self._add_step(typed, line):
            if self.hashed:
                raise self.comment_or_not(self.hashed[0])
        else:
            self._add_other(typed, line)

    # The players

    def _add_names(self, typed: Line) -> bool:
        """File a line if it gives names, which keep their case and spelling."""
        outline, text = self.outline, typed.text.lstrip("\t,;")
        if found := _NAME.fullmatch(text):
            outline.name_seat(int(found[1]), typed.part(typed.part(found[2]).name()))
        elif (found := _NAMES.fullmatch(text)) and not (
            found[1] and found[2].lstrip(' \t,;"')[:1].isdigit()
        ):
            if len(names := _listed_names(typed, found[2])) < 2:
                what = "their number, or their names" if found[1] else "the names"
                raise typed.fault(f"for the players, give {what} with commas between them")
            if outline.name_count:
                self._note_repeat(typed)
            outline.list_names(typed, names)
        else:
            return False
        marked = [name for name in self._names() if "#" in name or "//" in name]
        if marked != self.marked_names and not outline.is_saved:
            if outline.moves or outline.rows or any(title.comment for title in outline.titles):
                raise typed.fault(
                    f"a line above may have lost the end of {quote(marked[0])} as a comment: "
                    "list the players first"
                )
            self.marked_names = marked
        return True

    def _names(self) -> list[str]:
        """Return the names so far, folded, and the longest first."""
        names = (folded(name.text) for name in self.outline.named.values())
        return sorted(filter(None, names), key=len, reverse=True)

    def _add_header(self, typed: Line) -> bool:
        """File a line if it is the headings of a score sheet's columns."""
        if not (self.is_sheet and typed.cells) or self.outline.rows:
            return False
        first, *rest = typed.cells
        if header := self.outline.header:
            return self._add_subheadings(header, typed.cells)
        if _CORNER.fullmatch(folded(first)) and len(rest) > (first == "#"):
            if rest[0][:1].isdigit() and not "".join(rest).isdigit():
                return False  # It is a round, with a tab before its number.
            self.outline.header = typed._replace(cells=tuple(rest))
            return True
        if len(rest) > 1 and any(re.fullmatch(_ROUND, folded(cell)) for cell in rest):
            raise typed.fault("the rounds' numbers must be in the first column")
        is_all_names = all(seats_named(cell, self._names()) for cell in typed.cells)
        is_known = any(kind.fullmatch(said(first)) for kind in (_ROW, _SETTING, _SCORE_SHEET))
        if rest and not is_known and (is_all_names or typed.text[0] in ",;\t"):
            self.outline.header = typed
        return self.outline.header is not None

    def _add_subheadings(self, header: Line, cells: Sequence[str]) -> bool:
        """File a row like ``bet, won, bet, won``, where a name stands above a player's first."""
        if len(cells) < len(header.cells) or not all(map(_SUBHEADING.fullmatch, cells)):
            return False
        name, headings = "", []
        for above, cell in zip_longest(header.cells, cells):
            name = above or name
            headings.append(f"{name} {cell}")
        self.outline.header = header._replace(cells=tuple(headings))
        return True

    # Moves and rounds

    def _add_step(self, typed: Line, line: Line) -> bool:
        """File a line if it is a score sheet's round, or some moves."""
        outline = self.outline
        if self.is_sheet and (row := self._row_in(typed, line)):
            is_on_top = outline.is_blank
            outline.rows.append(row)
        elif moves := self._moves_in(line.text):
            is_on_top = not outline.moves and outline.is_blank
            for text, label in moves[:-1]:
                outline.moves.append(Line(line.number, text, label))
            outline.moves.append(Line(line.number, *moves[-1], line.comment))
            check_lines(len(outline.moves))
        else:
            return False
        if is_on_top and outline.titles:
            # What stands right above a move is likelier a misspelt one than a title.
            raise _unreadable(outline.titles[0])
        if line.comment[1:2].isdigit() and line.comment[0] == "#":
            raise self.comment_or_not(line)
        return True

    def _row_in(self, typed: Line, line: Line) -> Line | None:
        first = (
            _ROW.fullmatch(said(re.sub(r"#|[.,]0+$", "", typed.cells[0]))) if typed.cells else None
        )
        if first and not first[3]:
            self.margins.add(typed.text[0] in ",;\t")
            if len(self.margins) > 1:
                raise typed.fault("every row needs its round's number, in the same column")
            cells = self._cells(typed)
            text = ", ".join(filter(None, cells))
            return Line(line.number, text, first[1] or first[2], line.comment, cells)
        found = _ROW.fullmatch(line.text)
        if not (found and found[3]):
            return None
        return Line(line.number, found[3], found[1] or found[2], line.comment)

    def _cells(self, typed: Line) -> tuple[str, ...]:
        """Return the cells after a row's first, up to a comment. Some programs write 2 as 2.0."""
        cells = []
        for cell in typed.cells[1:]:
            text, comment = parted(cell, self.marked_names)
            cells.append(re.sub(r"^([+-]?[0-9]+)[.,]0+$", r"\1", text))
            if comment:
                break
        return tuple(cells)

    def _moves_in(self, text: str) -> list[tuple[str, str]]:
        """Return the text and the label of each move on a line."""
        if text not in self.split_moves and _move_in(text):
            moves = self.split_moves[text] = []
            for piece in filter(None, map(str.strip, _NEXT_MOVE.split(text))):
                found = _move_in(piece)
                move = f"{found[3]} {found[4].lstrip()}".rstrip() if found else piece
                moves.append((move, (found and (found[1] or found[2])) or ""))
        return self.split_moves.get(text, [])

    def _add_comment(self, typed: Line, line: Line) -> None:
        """File a line like ``#1 Ada plays 4/2``, if it can only be a move or a round."""
        if not (found := _HASHED.fullmatch(line.comment)):
            return
        outline, is_spaced, number = self.outline, found[1], int(found[2])
        text, comment = parted(found[2] + found[3], self.marked_names)
        is_first = not self.hashed
        if is_spaced or is_first:
            if not self._may_be_step(text):
                return
            if is_spaced:
                self.doubtful = self.doubtful or (line if number == 1 else None)
                return
            # "#1: rotate" may also be a move of seat 1 that was put out of use.
            has_seat = re.match(f"[0-9]+: ?(?:{_VERB})", text) and not self.is_sheet
            if has_seat and outline.has_format:
                return
            if has_seat or number != 1 or outline.moves or outline.rows or outline.has_format:
                raise self.comment_or_not(line)
        if number != len(self.hashed) + 1:
            raise line.fault("lines that are listed as #1, #2 and so on must count up by one")
        self.hashed.append(line)
        step = Line(line.number, text if self.is_sheet else f"move {text}", "", comment)
        if not self._add_step(typed, step):
            raise _unreadable(line.part(text))

    def _may_be_step(self, text: str) -> bool:
        if self.is_sheet or _CARDS.search(text):
            return True
        found = _move_in(text)
        if not found:
            return bool(_LIKE_A_CARD.search(DATE.sub("", text)))
        aim = found[4]
        return not aim or bool(re.search("[0-9]", aim)) or any(it in aim for it in self._names())

    def comment_or_not(self, line: Line) -> ParseError:
        """Return the error for a ``#`` that may start a comment, or be part of the game."""
        what = "a round" if self.is_sheet else "a move"
        return line.fault(
            f"{quote(line.comment)} may be {what} or a comment: write {what} on a line of its own "
            "without the #, and start a comment with //"
        )

    # Settings, headings and hands

    def _add_other(self, typed: Line, line: Line) -> None:
        outline, text = self.outline, line.text
        if (found := _SETTING.fullmatch(text)) and not self._is_players_hand(*found.groups()):
            self._set(_CANONICAL[re.sub("[ _-]", "", found[1])], line.part(found[2]))
        elif found := _PLACED.fullmatch(text):
            self._set(f"{found[1]} {int(found[2])}{found[3].strip('a')}", line.part(found[4]))
        elif found := _SEEN_BY.fullmatch(text):
            self._check_content(line, Content.SEAT_RECORD)
            self._set("seen by", line.part(found[1]))
        elif _SCORE_SHEET.fullmatch(text):
            self._check_content(line, Content.SCORE_SHEET)
        elif self.is_sheet and (found := _TOTAL.fullmatch(text)):
            self._set("total", Line(line.number, found[1], cells=self._cells(typed)))
        elif text == "end":
            outline.has_end = True
        elif text in GAMES:
            self._set("game", line)
        elif found := _PLAYER_COUNT.fullmatch(text):
            self._set("players", line.part(found[1]))
        elif re.fullmatch("start[ _-]?here:?", text):
            if outline.start_here is not None:
                raise line.fault("a record has only one start")
            outline.start_here = len(outline.moves)
        elif found := _HEADING.fullmatch(text):
            self._open_block(found[1], int(found[2]) if found[2] else None, line)
            self._add_hands(line.part(found[3]))
        elif text.rstrip(" :") != "moves":
            self._add_hands(line)

    def _is_players_hand(self, key: str, value: str) -> bool:
        """Say whether a setting's word is the name of a player, with that player's cards."""
        if self.outline.is_saved or key not in self._names():
            return False
        return not self.is_sheet and bool(_CARDS.search(value))

    def _check_content(self, line: Line, found: Content) -> None:
        with at(line.place):
            Wanted(self.outline.content).check_content(found)

    def _note_repeat(self, line: Line) -> None:
        outline = self.outline
        if outline.moves or outline.rows or outline.has_end:
            outline.reopened = outline.reopened or line

    def _set(self, key: str, line: Line) -> None:
        outline = self.outline
        if ":" in line.text and (other := re.search(rf"[ ,;]({_KEY}|seen by):", line.text)):
            raise line.fault(
                f"{key!r} and {other[1]!r} each need a line of their own; "
                "has the text lost its line ends?"
            )
        if key in _OPENERS and key in outline.settings:
            self._note_repeat(line)
        if key == "starter" and outline.content is Content.SEAT_RECORD:
            # One seat cannot tell from its hand who starts, so each of its deals says so.
            block = self._block_for(line) if outline.moves else self._current_block()
            if block and block.word != "position":
                block.starter = agreed(block.starter, line, key)
                return
        outline.settings[key] = agreed(outline.settings.get(key), line, key)
        if key == "format":
            outline.has_format = True
            with at(line.place):  # At once, since later lines may be of a kind that we do not know.
                check_version(line.integer("the format version"))

    def _current_block(self) -> Block | None:
        blocks = self.outline.blocks
        return blocks[-1] if blocks and blocks[-1].after == len(self.outline.moves) else None

    def _block_for(self, line: Line) -> Block:
        """Return the block that a line belongs to, which is a new deal if it has no heading."""
        outline = self.outline
        if self._current_block() is None:
            outline.blocks.append(Block("deal", None, line, len(outline.moves), has_heading=False))
        return outline.blocks[-1]

    def _open_block(self, word: str, round: int | None, line: Line) -> None:
        if word == "round" and round is None:
            raise line.fault("a round needs its number, like 'round 2'")
        block = self._current_block()
        is_under_round = block is not None and block.word == "round" and not block.hands
        if block and is_under_round and word == "deal" and round in (None, block.round):
            block.word = word
        else:
            self.outline.blocks.append(Block(word, round, line, len(self.outline.moves)))

    def _add_hands(self, line: Line) -> None:
        pieces = [*filter(None, map(str.strip, re.split("[|;]", line.text)))]
        if len(pieces) > _MOST_PLAYERS and not any(" " in piece for piece in pieces[1:]):
            pieces = [" ".join(pieces)]  # A row of a spreadsheet, with a card to a cell.
        for piece in pieces:
            hand, block = self._hand_in(line.part(piece)), self._block_for(line)
            if len(block.hands) == _MOST_PLAYERS:
                raise line.fault(EXTRA_HAND)
            block.hands.append(hand)

    def _hand_in(self, line: Line) -> Line:
        """Return a hand with its label. A seat's number or known name needs no colon."""
        found = _HAND.fullmatch(line.text)
        assert found
        label, cards = found[1] or found[2] or found[3] or "", found[4]
        if cards in NO_CARDS if cards else SEAT.fullmatch(label):
            return Line(line.number, cards, label)
        readings = [(label, cards)]
        row, names = cards.replace('"', ""), self._names()
        for gap in () if label else islice(re.finditer("[ ,-]+", row), _MOST_WORDS_IN_A_NAME):
            start = row[: gap.start()]
            if (len(start) == 1 and start.isdigit()) or seats_named(start, names):
                readings.insert(0, (start, row[gap.end() :]))
        is_whole = self.outline.content is Content.RECORD
        for label, cards in readings:
            for form in FORMS.values():
                if form.card.match(cards) or (not is_whole and form.back.match(cards)):
                    return Line(line.number, cards, label)
        if self.is_sheet and any(name in line.text for name in self._names()):
            raise line.fault(
                f"{quote(line.text)} is not a setting or a round: a round starts with its number, "
                "like '1. Cy, Ada', and a row of headings with 'round'"
            )
        raise _unreadable(line)


def _listed_names(typed: Line, listed: str) -> list[str]:
    """Return the names on a line, which are its cells if it is a row of a spreadsheet."""
    if len(typed.cells) > 2 and re.fullmatch("(?i:names|players):?", typed.cells[0]):
        marks = "#|//|and|&|et|und" if typed.text.count(",") > 1 else "#|//"
        if '"' not in listed and (mark := re.search(rf"\s({marks})\s", listed)):
            raise typed.fault(
                f"{quote(mark[1])} may be part of a name or not: put that name in double quotes, "
                "or write the line like 'players: Ada, Bo and Cy'"
            )
        if all(typed.cells):
            return [*typed.cells[1:]]
        if '""' not in listed:
            raise typed.fault('a name is missing from the list; "" leaves a seat unnamed')
    names = typed.part(listed.rstrip(",;")).names()
    return names if len(names) > 1 else typed.part(re.sub(r"\t\s*+", ",", listed.strip())).names()


def _move_in(text: str) -> re.Match[str] | None:
    """Match a move, with or without the number or bullet that lists it."""
    counter = COUNTER.match(text)
    return _MOVE.fullmatch(text) or (counter and _MOVE.fullmatch(text, counter.end()))


def _is_title(text: str) -> bool:
    """Say whether a line above all others says nothing that we know, and is no attempt to."""
    if setting := _SETTING.fullmatch(text):
        is_known = setting[1] != "game" or setting[2] in GAMES
    else:
        is_known = (
            text in (*GAMES, "end", "moves")
            or any(kind.fullmatch(text) for kind in (_HEADING, _SEEN_BY, _SCORE_SHEET))
            or bool(_PLAYER_COUNT.fullmatch(text) or re.fullmatch("1[:.)] .+|1(?: [-0-9]+)+", text))
            or any(form.is_hand(text) for form in FORMS.values())
        )
    rest = DATE.sub("", text)
    is_labelled = rest == text and re.search("[:=]", text)
    if is_known or is_labelled or _move_in(text) or _LIKE_A_CARD.search(rest):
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


def _unreadable(line: Line) -> ParseError:
    """Return the error for a line that says nothing known, with our best advice."""
    words = re.findall("[a-z]+", line.text)[:3]
    slips = (nearest(word, _WORDS) for word in [" ".join(words[:2]), *words] if word not in _WORDS)
    if words and words[0].removesuffix("s") in _HINTS:
        hint = _HINTS[words[0].removesuffix("s")]
    elif re.search(r"(?<!\S)[a-z]?\?", line.text):
        hint = "a whole record needs every card, so none can be left as '?'; see dnup.load_seat"
    elif slip := next(filter(None, slips), None):
        hint = f"is {slip!r} meant?"
    elif _LIKE_A_CARD.search(line.text):
        examples = " and ".join(f"{form.example} in {game.title}" for game, form in FORMS.items())
        hint = f"a hand is written 'Ada: ' and then its cards, like {examples}"
    else:
        hint = "a comment starts with #"
    return line.fault(f"{quote(line.text)} is not a setting, a hand or a move; {hint}")
