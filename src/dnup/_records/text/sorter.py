"""Sorting the lines of a text onto a sheet, before it is known which game they tell of."""

import re

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.names import folded
from dnup._games.registry import GAMES
from dnup._records import document
from dnup._records.document import Content, Wanted, at
from dnup._records.text import habits
from dnup._records.text.grammar import (
    HAND,
    HEADING,
    NAME,
    NAMES,
    PLAYER_COUNT,
    ROW,
    SCORE_SHEET,
    SEEN_BY,
    Grammar,
    grammar_of,
)
from dnup._records.text.lines import NO_CARDS, Line, check_lines, lines_in, said
from dnup._records.text.sheet import EXTRA_HAND, SEAT, Block, Sheet

_OPENERS = ("format", "game", "players")
_MOST_TITLES = 10


def read_sheet(text: str, wanted: Wanted) -> Sheet:
    """Return what each line of a text says."""
    grammar = grammar_of(*GAMES.values(), is_whole=wanted.content is Content.RECORD)
    sheet = _sorted(text, grammar, wanted)
    if sheet.moves or "format" in sheet.settings:
        return sheet
    # In a typed text with no others, moves listed as #1, #2 and so on are no comments.
    unhashed = habits.unhashed(text, grammar.move_in)
    return sheet if unhashed == text else _sorted(unhashed, grammar, wanted)


def _sorted(text: str, grammar: Grammar, wanted: Wanted) -> Sheet:
    sheet, titles = Sheet(wanted), list[Line]()
    with sheet.one_game():
        for typed in lines_in(text):
            line = Line(typed.number, said(typed.text))
            if not line.text.strip("-=_* ") and line.text != NO_CARDS:
                continue  # Nothing but a rule across the page.
            is_on_top = sheet.is_blank()
            if is_on_top and len(titles) < _MOST_TITLES and grammar.is_title(line.text):
                titles.append(line)
            elif not _read_names(sheet, typed):
                _read_line(sheet, grammar, line)
            if is_on_top and titles and (sheet.moves or sheet.rows):
                break  # What stands right above a move is likelier a misspelt one than a title.
    if titles and not (sheet.settings or sheet.names or sheet.blocks):
        raise habits.unreadable(titles[0], grammar.words, grammar.cards)
    named = {word for title in titles for word in re.findall("[a-z]+", title.text)} & GAMES.keys()
    if len(named) == 1:
        sheet.settings.setdefault("game", Line(titles[0].number, named.pop()))
    if sheet.is_blank():
        raise ParseError("there is no record here: the text is empty, or all comments")
    return sheet


def _read_names(sheet: Sheet, typed: Line) -> bool:
    """Read a line if it gives names, which keep their case and spelling."""
    if found := NAME.fullmatch(typed.text):
        names = {int(found[1]): Line(typed.number, found[2]).names(several=False)[0]}
    elif found := NAMES.fullmatch(typed.text):
        if found[1] and found[2].lstrip()[:1].isdigit():
            return False
        listed = Line(typed.number, found[2].rstrip(",;")).names(several=True)
        if len(listed) < 2:  # It may be a row of a spreadsheet.
            listed = Line(typed.number, re.sub(r"\t\s*+", ",", found[2].strip())).names(
                several=True
            )
        if len(listed) < 2:
            what = "their number, or their names" if found[1] else "the names"
            raise typed.fault(f"for the players, give {what} with commas between them")
        names = dict(enumerate(listed))
        if sheet.name_count:
            sheet.note_repeat(typed)
        _agree(sheet.name_count, Line(typed.number, str(len(names))), "the number of names")
        sheet.name_count = Line(typed.number, str(len(names)))
    else:
        return False
    for seat, name in names.items():
        _agree(sheet.names.get(seat), Line(typed.number, name), f"the name of seat {seat}")
        sheet.names[seat] = Line(typed.number, name)
    return True


def _agree(earlier: Line | None, line: Line, what: str) -> None:
    if earlier and earlier.text != line.text:
        raise line.fault(
            f"{what} is {quote(line.text)} here, but {quote(earlier.text)} on {earlier.place}"
        )


def _read_line(sheet: Sheet, grammar: Grammar, line: Line) -> None:
    number, text, content = line.number, line.text, sheet.wanted.content
    if content is Content.SCORE_SHEET and (found := ROW.fullmatch(text)):
        sheet.rows.append(Line(number, found[3], found[1] or found[2]))
    elif grammar.move_in(text):
        _read_moves(sheet, grammar, number, text)
    elif found := grammar.setting.fullmatch(text):
        _set(sheet, grammar.canonical[re.sub("[ _-]", "", found[1])], Line(number, found[2]))
    elif found := grammar.placed.fullmatch(text):
        key = f"{found[1]} {int(found[2])}{found[3].strip('a')}"
        _set(sheet, key, Line(number, found[4]))
    elif found := SEEN_BY.fullmatch(text):
        with at(line.place):
            sheet.wanted.check_content(Content.SEAT_RECORD)
        _set(sheet, "seen by", Line(number, found[1]))
    elif SCORE_SHEET.fullmatch(text):
        with at(line.place):
            sheet.wanted.check_content(Content.SCORE_SHEET)
    elif text == "end":
        sheet.has_end = True
    elif text in GAMES:
        _set(sheet, "game", line)
    elif found := PLAYER_COUNT.fullmatch(text):
        _set(sheet, "players", Line(number, found[1]))
    elif re.fullmatch("start[ _-]?here:?", text):
        if sheet.start_here is not None:
            raise line.fault("a record has only one start")
        sheet.start_here = len(sheet.moves)
    elif found := HEADING.fullmatch(text):
        _open_block(sheet, found[1], int(found[2]) if found[2] else None, line)
        _read_hands(sheet, grammar, number, found[3])
    elif text.rstrip(" :") != "moves":
        _read_hands(sheet, grammar, number, text)


def _set(sheet: Sheet, key: str, line: Line) -> None:
    if key in _OPENERS and key in sheet.settings:
        sheet.note_repeat(line)
    if key == "starter" and sheet.wanted.content is Content.SEAT_RECORD:
        # One seat cannot tell from its hand who starts, so each of its deals says so.
        block = _block_for(sheet, line) if sheet.moves else _current_block(sheet)
        if block and block.word != "position":
            _agree(block.starter, line, key)
            block.starter = line
            return
    _agree(sheet.settings.get(key), line, key)
    sheet.settings[key] = line
    if key == "format":
        # At once, since the lines after it may be of a kind that we do not know.
        with at(line.place):
            document.check_version(line.integer("the format version"))


def _read_moves(sheet: Sheet, grammar: Grammar, number: int, text: str) -> None:
    for piece in filter(None, map(str.strip, grammar.next_move.split(text))):
        label, move = "", piece
        if found := grammar.move_in(piece):
            label, move = found[1] or found[2] or "", f"{found[3]} {found[4].lstrip()}".rstrip()
        sheet.moves.append(sheet.labelled(number, move, label))
    check_lines(len(sheet.moves))


def _current_block(sheet: Sheet) -> Block | None:
    is_open = sheet.blocks and sheet.blocks[-1].after == len(sheet.moves)
    return sheet.blocks[-1] if is_open else None


def _block_for(sheet: Sheet, line: Line) -> Block:
    """Return the block that a line belongs to, which is a new deal if it has no heading."""
    if _current_block(sheet) is None:
        sheet.blocks.append(Block("deal", None, line, len(sheet.moves), has_heading=False))
    return sheet.blocks[-1]


def _open_block(sheet: Sheet, word: str, round: int | None, line: Line) -> None:
    if word == "round" and round is None:
        raise line.fault("a round needs its number, like 'round 2'")
    block = _current_block(sheet)
    is_under_round = block is not None and block.word == "round" and not block.hands
    if block and is_under_round and word == "deal" and round in (None, block.round):
        block.word = word
    else:
        sheet.blocks.append(Block(word, round, line, len(sheet.moves)))


def _read_hands(sheet: Sheet, grammar: Grammar, number: int, text: str) -> None:
    pieces = [*filter(None, map(str.strip, re.split("[|;]", text)))]
    if len(pieces) > grammar.most_players and not any(" " in piece for piece in pieces[1:]):
        pieces = [" ".join(pieces)]  # A row of a spreadsheet, with a card to a cell.
    for piece in pieces:
        label, cards = _hand_in(sheet, grammar, Line(number, piece))
        block = _block_for(sheet, Line(number, piece))
        if len(block.hands) == grammar.most_players:
            raise Line(number, piece).fault(EXTRA_HAND)
        block.hands.append(sheet.labelled(number, cards, label))


def _hand_in(sheet: Sheet, grammar: Grammar, line: Line) -> tuple[str, str]:
    """Return a hand's label and its cards. A seat's number or known name needs no colon."""
    found = HAND.fullmatch(line.text)
    label, cards = (found[1] or found[2] or "", found[3]) if found else ("", "")
    if cards in (NO_CARDS, "none") if cards else SEAT.fullmatch(label):
        return label, cards
    readings = [(label, cards)]
    if not label:
        row = cards.replace('"', "")
        names = [re.escape(folded(name.text)) for name in sheet.names.values() if name.text]
        names.sort(key=len, reverse=True)
        if found := re.fullmatch(f"({'|'.join([*names, '[0-9]'])})[ ,]++(.+)", row):
            readings.append((found[1], found[2]))
    is_whole = sheet.wanted.content is Content.RECORD
    for label, cards in readings:
        for form in grammar.forms:
            if form.starts_with_card(cards) or (not is_whole and form.starts_with_back(cards)):
                return label, cards
    raise habits.unreadable(line, grammar.words, grammar.cards)
