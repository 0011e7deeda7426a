"""Filing each line of a text in an outline, before it is known which game is meant."""

import re
import sys
from collections.abc import Sequence
from itertools import islice, zip_longest

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.names import folded, seats_named
from dnup._games import DESCRIPTIONS
from dnup._records.document import LONGEST_LINE, NO_CARDS, Content, Wanted, at, check_version
from dnup._records.line import from_line
from dnup._records.text import grammar, sheets
from dnup._records.text.games import FORMS
from dnup._records.text.lines import Line, as_typed, check_lines, lines_in, parted, said
from dnup._records.text.outline import EXTRA_HAND, MOST_PLAYERS, SEAT, Block, Outline, agreed

_MOST_TITLES = 10
_MOST_WORDS_IN_A_NAME = 8


def outline_of(text: str, wanted: Wanted, first_line: int) -> Outline:
    """Return what each line of a text says."""
    outline = Outline(wanted.content or grammar.content_of(lines_in(text, first_line)))
    sorter = _Sorter(outline, first_line > 1)
    for line in lines_in(text, first_line):
        if words := sorter.add(line) if line.text else line.source:
            number = sorter.rounds if sorter.is_sheet else len(outline.moves)
            outline.notes.setdefault(number, []).append(line.part(words))
    if sorter.doubtful and not (outline.moves or outline.rows):
        raise sorter.comment_or_not(sorter.doubtful)
    if outline.is_blank:
        for title in outline.titles:
            raise sorter.unreadable(title)
        raise ParseError("there is no record here: the text is empty, or all comments")
    return outline


class _Sorter:
    """Files the lines of a text in an outline, one by one."""

    def __init__(self, outline: Outline, is_below_another: bool) -> None:
        self.outline, self.is_below_another = outline, is_below_another
        self.is_sheet = outline.content is Content.SCORE_SHEET
        self.marked_names: tuple[str, ...] = ()
        """The names that hold what would start a comment."""
        self.hashed: list[Line] = []
        """The moves or rounds that are listed as #1, #2 and so on."""
        self.doubtful: Line | None = None
        """A line like ``# 1 Ada plays``, which is a comment if other lines give the moves."""
        self.margins: set[bool] = set()
        """Whether a spreadsheet's rounds start with an empty cell."""
        self.hands: dict[tuple[str, str], tuple[str, str]] = {}
        """A long game with a small deck repeats its hands, which then share their texts."""
        self.rounds = 0
        """How many rows are filled in."""
        self.remarks: dict[str, Line] = {}
        """By their first word, the tags and notes above any names: a player may be called so."""

    def add(self, typed: Line) -> str:
        """File a line, and return the words of its comment, if a person wrote that."""
        outline, whole = self.outline, typed
        is_numbered = typed.text[0].isdigit()  # As most moves are, which spares them some tests.
        if not is_numbered and (words := self._add_remark(typed)) is not None:
            return words
        if len(typed.text) > LONGEST_LINE:
            raise typed.fault(
                f"this is over the limit of {LONGEST_LINE:,} characters a line; "
                "has the text lost its line ends?"
            )
        if not is_numbered:
            if (words := self._add_names(typed)) is not None:
                return words
            if counted := grammar.WORD_AND_HASH.match(typed.text):
                typed = typed._replace(text=f"{counted[1]} {typed.text[counted.end() :]}")
        if self.is_sheet and self._add_header(typed):
            return ""
        if outline.header and typed.cells:
            typed = self._add_noted_cells(outline.header, typed)
        text, comment, words = parted(typed.text, self.marked_names)
        if comment and typed.source:
            words = as_typed(comment, typed.source)
        line = Line(typed.number, text, "", comment)
        if not text:
            return words if (step := self._add_comment(typed, line)) is None else step
        if not text.strip("-=_* ") and text not in NO_CARDS:
            return words  # Nothing but a rule across the page.
        is_on_top = not outline.moves and outline.is_blank
        if is_on_top and len(outline.titles) < _MOST_TITLES and grammar.is_title(text):
            outline.titles.append(line)
            value, words = grammar.value_in(whole.source or whole.text)
            name = "date" if grammar.WHOLE_DATE.fullmatch(text) else "title"
            outline.tags.setdefault(name, []).append(value)
            return words
        if not self._add_step(typed, line):
            self._add_other(typed, line)
            return grammar.STILL_TO_COME.sub("", words)
        if self.hashed:
            raise self.comment_or_not(self.hashed[0])
        return words and self._own_words(words)

    # Tags and notes

    def _add_remark(self, typed: Line) -> str | None:
        """File a line if it is a tag, a note or a variation, and return its comment."""
        if (remark := grammar.remark_in(typed)) is None:
            return None
        outline, (kind, name, value, comment) = self.outline, remark
        label = re.split("[:=,;\t]", typed.text, maxsplit=1)[0]
        if not outline.is_saved and seats_named(label, self._names()):
            return None  # It is the hand or the move of a player of that name.
        if not (outline.is_saved or outline.named):
            self.remarks.setdefault(label, typed)
        if kind == "tag":
            if name == "date" and self.is_below_another and name in outline.tags:
                raise typed.fault(
                    "two dates: if one is of the game above, move it to that one's top"
                )
            outline.tags.setdefault(name, []).append(value)
            return comment
        if kind == "variation":
            text, _, value = parted(value, self.marked_names)
            if not (moves := [Line(typed.number, *move) for move in grammar.moves_in(text)]):
                raise typed.fault("a variation lists moves, like 'variation: play 5/1; rotate'")
            outline.variations.setdefault(len(outline.moves), []).append(moves)
        return "\n".join(filter(None, [value, comment]))

    def _add_noted_cells(self, header: Line, typed: Line) -> Line:
        """File the notes in a row, and return the rest. Those of the totals are on the game."""
        is_total = grammar.TOTAL.fullmatch(said(typed.cells[0]))
        if is_total or _round_of(typed):
            typed, words = sheets.without_notes(header, self._names(), typed)
            if words:
                number = 0 if is_total else self.rounds + 1
                self.outline.notes.setdefault(number, []).append(typed.part(words))
        return typed

    def _own_words(self, words: str) -> str:
        """Return the last step's comment, having moved any card or points from it to the step."""
        rows, moves = self.outline.rows, self.outline.moves
        if self.is_sheet:
            if not (rows and (found := grammar.POINTS.fullmatch(words))):
                return words
            if len(re.findall("[0-9]+", found[1])) < len(self.outline.named):
                return words  # Someone has noted the points of those who scored.
            rows[-1] = rows[-1]._replace(comment=found[1])
            return found[2]
        number, text, label, *_ = moves[-1]
        found = grammar.CARD_SHOWN.fullmatch(words) if grammar.BY_POSITION.fullmatch(text) else None
        if not found or (found[2] and not self.outline.version):
            return words
        moves[-1] = Line(number, sys.intern(f"{text} {found[1].lower()}"), label)
        return found[2]

    # The players

    def _add_names(self, typed: Line) -> str | None:
        """File a line if it gives names, which keep their spelling, and return its comment."""
        outline, text = self.outline, typed.text.lstrip("\t,;")
        if found := grammar.NAME.fullmatch(text):
            name, comment = typed.part(found[2]).name()
            outline.name_seat(int(found[1]), typed.part(name))
        elif found := grammar.NAMES.fullmatch(text):
            if found[1] and found[2].lstrip(' \t,;"')[:1].isdigit():
                return None  # It is their number.
            names, comment = _listed_names(typed, found[2])
            if len(names) < 2:
                what = "their number, or their names" if found[1] else "the names"
                raise typed.fault(f"for the players, give {what} with commas between them")
            outline.list_names(typed, names)
        else:
            return None
        for label, remark in self.remarks.items():
            if seats_named(label, self._names()):
                raise remark.fault(
                    f"this may be a remark, or a line of the player {quote(label)}: "
                    "list the players first"
                )
        marked = tuple(name for name in self._names() if "#" in name or "//" in name)
        if marked != self.marked_names and not outline.is_saved:
            if outline.moves or outline.rows or any(title.comment for title in outline.titles):
                raise typed.fault(
                    f"a line above may have lost the end of {quote(marked[0])} as a comment: "
                    "list the players first"
                )
            self.marked_names = marked
        return comment

    def _names(self) -> list[str]:
        """Return the names so far, folded, and the longest first."""
        names = (folded(name.text) for name in self.outline.named.values())
        return sorted(filter(None, names), key=len, reverse=True)

    def _add_header(self, typed: Line) -> bool:
        """File a line if it is the headings of a score sheet's columns."""
        if not typed.cells or self.outline.rows:
            return False
        first, *rest = typed.cells
        has_corner = grammar.CORNER.fullmatch(folded(first))
        if header := self.outline.header:
            return self._add_subheadings(header, rest if has_corner else typed.cells)
        if has_corner and len(rest) > (first == "#"):
            if grammar.ROW.fullmatch(rest[0]) and not (rest[1:] and "".join(rest).isdigit()):
                return False  # It is a round with a tab before its number, or the setting "rounds".
            self.outline.header = typed._replace(cells=tuple(rest))
            return True
        if len(rest) > 1 and any(re.fullmatch(grammar.ROUND, folded(cell)) for cell in rest):
            raise typed.fault("the rounds' numbers must be in the first column")
        is_all_names = all(seats_named(cell, self._names()) for cell in typed.cells)
        kinds = grammar.ROW, grammar.SETTING, grammar.SCORE_SHEET
        is_known = any(kind.fullmatch(said(first)) for kind in kinds)
        if rest and not is_known and (is_all_names or typed.text[0] in ",;\t"):
            self.outline.header = typed
        return self.outline.header is not None

    def _add_subheadings(self, header: Line, cells: Sequence[str]) -> bool:
        """File a row like ``bet, won, bet, won``, where a name stands above a player's first."""
        if len(cells) < len(header.cells) or not all(map(grammar.SUBHEADING.fullmatch, cells)):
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
            self.rounds += bool(row.text)
        elif moves := grammar.moves_in(line.text):
            if outline.ending:
                raise line.fault(f"no move can follow the ending on {outline.ending.place}")
            is_on_top = not outline.moves and outline.is_blank
            outline.moves += [Line(line.number, text, label) for text, label in moves]
            check_lines(len(outline.moves))
        else:
            return False
        if is_on_top and outline.titles:
            # What stands right above a move is likelier a misspelt one than a title.
            raise self.unreadable(outline.titles[0])
        if line.comment[1:2].isdigit() and line.comment[0] == "#":
            raise self.comment_or_not(line)
        return True

    def _row_in(self, typed: Line, line: Line) -> Line | None:
        if label := _round_of(typed):
            self.margins.add(typed.text[0] in ",;\t")
            if len(self.margins) > 1:
                raise typed.fault("every row needs its round's number, in the same column")
            cells = self._cells(typed)
            return Line(line.number, ", ".join(filter(None, cells)), label, "", cells)
        found = grammar.ROW.fullmatch(line.text)
        if not (found and found[3]):
            return None
        return Line(line.number, found[3], found[1] or found[2])

    def _cells(self, typed: Line) -> tuple[str, ...]:
        """Return the cells after a row's first, up to a comment. Some programs write 2 as 2.0."""
        cells = []
        for cell in typed.cells[1:]:
            if self.outline.header and re.fullmatch("[1-5][.]", cell):
                raise typed.fault(f"{quote(cell)} may be a place or points: write the points alone")
            text, comment, _ = parted(cell, self.marked_names)
            cells.append(re.sub(r"^([+-]?[0-9]+)[.,]0+$", r"\1", text))
            if comment:
                break
        return tuple(cells)

    def _add_comment(self, typed: Line, line: Line) -> str | None:
        """File a line like ``#1 Ada plays 4/2`` if it is no comment, and return its own comment."""
        if not (found := grammar.HASHED.fullmatch(line.comment)):
            return None
        outline, is_spaced, number = self.outline, found[1], int(found[2])
        text, comment, _ = parted(found[2] + found[3], self.marked_names)
        is_first = not self.hashed
        if is_spaced or is_first:
            if grammar.DATE.match(text) or not self._may_be_step(number, text):
                return None
            if is_spaced:
                self.doubtful = self.doubtful or (line if number == 1 else None)
                return None
            # "#1: rotate" may also be a move of seat 1 that was put out of use.
            has_seat = re.match(f"[0-9]+: ?(?:{grammar.VERB})", text) and not self.is_sheet
            if has_seat and outline.version:
                return None
            if has_seat or number != 1 or outline.moves or outline.rows or outline.version:
                raise self.comment_or_not(line)
        if number != len(self.hashed) + 1:
            raise line.fault("lines that are listed as #1, #2 and so on must count up by one")
        self.hashed.append(line)
        step = Line(line.number, text if self.is_sheet else f"move {text}", "", comment)
        if not self._add_step(typed, step):
            raise grammar.unreadable(line.part(text))
        return comment and self._own_words(as_typed(comment, typed.source or typed.text))

    def _may_be_step(self, number: int, text: str) -> bool:
        if self.is_sheet:
            return number <= self.rounds + 2 or any(name in text for name in self._names())
        if grammar.CARDS.search(text):
            return True
        found = grammar.move_in(text)
        if not found:
            return bool(grammar.LIKE_A_CARD.search(grammar.DATE.sub("", text)))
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
        if found := grammar.ENDING.fullmatch(text):
            if self.is_sheet or outline.ending:
                raise line.fault("a record has one ending at most, and a score sheet has none")
            outline.ending = Line(line.number, found.lastgroup or "", found["seat"] or "")
        elif (found := grammar.SETTING.fullmatch(text)) and not self._is_hand(found[1], found[2]):
            self._set(grammar.CANONICAL[re.sub("[ _-]", "", found[1])], line.part(found[2]))
        elif found := grammar.PLACED.fullmatch(text):
            self._set(f"{found[1]} {int(found[2])}{found[3].strip('a')}", line.part(found[4]))
        elif found := grammar.SEEN_BY.fullmatch(text):
            self._check_content(line, Content.SEAT_RECORD)
            self._set("seen by", line.part(found[1]))
        elif grammar.SCORE_SHEET.fullmatch(text):
            self._check_content(line, Content.SCORE_SHEET)
        elif self.is_sheet and (found := grammar.TOTAL.fullmatch(text)):
            self._set("total", Line(line.number, found[1], cells=self._cells(typed)))
        elif text == "end":
            outline.has_end = True
        elif text in DESCRIPTIONS:
            self._set("game", line)
        elif found := grammar.PLAYER_COUNT.fullmatch(text):
            self._set("players", line.part(found[1]))
        elif re.fullmatch("start[ _-]?here:?", text):
            if outline.start_here is not None:
                raise line.fault("a record has only one start")
            outline.start_here = len(outline.moves)
        elif found := grammar.POSITION_LINE.fullmatch(text):
            self._set_position(line.part(found[1]))
        elif found := grammar.HEADING.fullmatch(text):
            self._open_block(found[1], int(found[2]) if found[2] else None, line)
            self._add_hands(line.part(found[3]))
        elif text.rstrip(" :") != "moves":
            self._add_hands(line)

    def _is_hand(self, key: str, value: str) -> bool:
        """Say whether a setting's word is the name of a player, with that player's cards."""
        if self.outline.is_saved or key not in self._names():
            return False
        return not self.is_sheet and bool(grammar.CARDS.search(value))

    def _check_content(self, line: Line, found: Content) -> None:
        with at(line.place):
            Wanted(self.outline.content).check_content(found)

    def _set_position(self, line: Line) -> None:
        """File a position on one line, which also tells the game, the players and the seat."""
        outline = self.outline
        if outline.position_line or outline.moves:
            raise line.fault("a record has one position at most, before its moves")
        with at(line.place):
            start = outline.position_line = from_line(line.text, seed=0)
        (game,) = (game for game in DESCRIPTIONS.values() if type(start) in game.types)
        if type(start) is game.public_view:
            raise line.fault("a record starts from a state or from a seat's view, not a public one")
        self._check_content(
            line, Content.RECORD if type(start) is game.state else Content.SEAT_RECORD
        )
        self._set("game", line.part(game.name))
        self._set("players", line.part(str(start.players)))

    def _set(self, key: str, line: Line) -> None:
        outline = self.outline
        if ":" in line.text and (other := re.search(rf"[ ,;]({grammar.KEY}|seen by):", line.text)):
            raise line.fault(
                f"{key!r} and {other[1]!r} each need a line of their own; "
                "has the text lost its line ends?"
            )
        if key == "starter" and outline.content is Content.SEAT_RECORD:
            # One seat cannot tell from its hand who starts, so each of its deals says so.
            block = self._block_for(line) if outline.moves else self._current_block()
            if block and block.word != "position":
                block.starter = agreed(block.starter, line, key)
                return
        outline.settings[key] = agreed(outline.settings.get(key), line, key)
        if key == "format":
            if outline.version and outline.has_end:
                raise line.fault("the format is given again after the end")
            with at(line.place):  # At once, since later lines may be of a kind that we do not know.
                outline.version = check_version(line.integer("the format version"))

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
        if len(pieces) > MOST_PLAYERS and not any(" " in piece for piece in pieces[1:]):
            pieces = [" ".join(pieces)]  # A row of a spreadsheet, with a card to a cell.
        for piece in pieces:
            hand, block = self._hand_in(line.part(piece)), self._block_for(line)
            if len(block.hands) == MOST_PLAYERS:
                raise line.fault(EXTRA_HAND)
            texts = hand.label, hand.text
            label, cards = self.hands.setdefault(texts, texts)
            block.hands.append(Line(line.number, cards, label))

    def _hand_in(self, line: Line) -> Line:
        """Return a hand with its label. A seat's number or known name needs no colon."""
        found = grammar.HAND.fullmatch(line.text)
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
        has_backs = self.outline.content is Content.SEAT_RECORD
        for label, cards in readings:
            for form in FORMS.values():
                if form.card.match(cards) or (has_backs and form.back.match(cards)):
                    return Line(line.number, cards, label)
        raise self.unreadable(line)

    def unreadable(self, line: Line) -> ParseError:
        """Return the error for a line that says nothing known. In a sheet, names may be a row."""
        if self.is_sheet and any(name in line.text for name in self._names() or ","):
            return line.fault(
                f"{quote(line.text)} is not a setting or a round: a round starts with its number, "
                "like '1. Cy, Ada', and a row of headings with 'round'"
            )
        return grammar.unreadable(line)


def _round_of(row: Line) -> str:
    """Return the round's number, if a row's first cell holds that alone."""
    found = row.cells and grammar.ROW.fullmatch(said(re.sub(r"#|[.,]0+$", "", row.cells[0])))
    return found[1] or found[2] if found and not found[3] else ""


def _listed_names(typed: Line, listed: str) -> tuple[list[str], str]:
    """Return a line's names, which are its cells if it is a spreadsheet's row, and its comment."""
    if len(typed.cells) > 2 and re.fullmatch("(?i:names|players):?", typed.cells[0]):
        marks = "#|//|and|&|et|und" if typed.text.count(",") > 1 else "#|//"
        if '"' not in listed and (mark := re.search(rf"\s({marks})\s", listed)):
            raise typed.fault(
                f"{quote(mark[1])} may be part of a name or not: put that name in double quotes, "
                "or write the line like 'players: Ada, Bo and Cy'"
            )
        if all(typed.cells):
            return [*typed.cells[1:]], ""
        if '""' not in listed:
            raise typed.fault('a name is missing from the list; "" leaves a seat unnamed')
    read = typed.part(listed.rstrip(",;")).names()
    return read if len(read[0]) > 1 else typed.part(re.sub(r"\t\s*+", ",", listed.strip())).names()
