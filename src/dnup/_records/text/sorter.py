"""Sorting the lines of a text onto a sheet, before it is known which game they tell of."""

import re
from functools import lru_cache

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.game import Game
from dnup._core.notation import folded
from dnup._games.registry import GAMES
from dnup._records import limits
from dnup._records.contents import Content, Wanted
from dnup._records.places import at
from dnup._records.text import habits
from dnup._records.text.games import form_for
from dnup._records.text.lines import NO_CARDS, Line, lines_in, said
from dnup._records.text.sheet import EXTRA_HAND, SEAT, Block, Sheet

_SETTINGS = ("format", "game", "players", "seed", "result", "start round", "start scores")
_ALIASES = {"version": "format", "format version": "format"}
_OPENERS = ("format", "game", "players")
_MOST_TITLES = 10

_VALUE = "(?: ?[:=] ?| |$)(.*)"
_NAME = re.compile(r"name[\s_-]*([0-9]{1,9})(?:\s*+[:=\uff1a]|\s)(.*)", re.IGNORECASE)
_NAMES = re.compile(r"(?:names|(players))(?:\s*+[:=,;\uff1a]|\s)(.*)", re.IGNORECASE)
_HEADING = re.compile(
    r"(deal|round|position)(?: ?:? ?([0-9]{1,16})(?![0-9]| ?/))?(?: ?: ?| |$)(.*)"
)
_SEEN_BY = re.compile(r"(?:seen[ _-]?by(?: ?[:=] ?| )|(?:my )?seat ?[:=] ?+(?!\S*[0-9][ /]))(.+)")
_SCORE_SHEET = re.compile("score[ _-]?sheet:?")
_ROW = re.compile(
    r"(?:(?:deal|round) ?([0-9]{1,9})[ :.,;)-]++|([0-9]{1,9})[ :.,;)]++(?!players))(.+)"
)
_HASHED = re.compile(r"^([ \t>]*+)#(?=([0-9]{1,9})[^\n])(.*)", re.MULTILINE)
_LABEL = r"([^:=]{1,200}?) ?[:=] ?"
_NUMBERING = r"(?:[0-9]{1,9}[.)] ?|[-*] )?"
# Who moves is said before a colon, or else not at all, or else by the words before the verb.
_MOVER = rf"(?:{_LABEL}||([^:=]{{1,200}}?) (?:- )?)"
_HAND = re.compile(rf"(?:{_LABEL}|((?:seat |hand )[0-9]{{1,9}}) )?(.*)")


class _Grammar:
    """The words of all the games together."""

    def __init__(self, *games: Game) -> None:
        self.forms = [*map(form_for, games)]
        self.most_players = max(game.seats[-1] for game in games)
        settings = [*_SETTINGS, *(key for form in self.forms for key in form.settings())]
        verbs = [word for game in games for word in game.moves]
        self.words = [*settings, *verbs, "name", "deal", "position", "seen by"]
        self.cards = {form.game.title: form.example for form in self.forms if form.example}

        keys = {key: key for key in settings} | _ALIASES
        keys |= {alias: key for form in self.forms for alias, key in form.aliases.items()}
        self.canonical = {typed.replace(" ", ""): key for typed, key in keys.items()}
        key = "|".join(sorted(keys, key=len, reverse=True)).replace(" ", "[ _-]?")
        self.setting = re.compile(f"({key}){_VALUE}")
        placed = "|".join(word for form in self.forms for word in form.placed_settings)
        self.placed = re.compile(f"({placed}) ?([0-9]{{1,9}}) ?([ab]?){_VALUE}")

        verb, verb_end = "|".join(dict.fromkeys(verbs)), "s?(?![a-z]| ?:)"
        self.move = re.compile(f"{_NUMBERING}{_MOVER}({verb}){verb_end}(.*)")
        self.next_move = re.compile(f";|,(?=(?:[^,;]{{0,200}}[: ])?(?:{verb}){verb_end})")

    def move_in(self, text: str) -> re.Match[str] | None:
        """Match a move, with or without the number or bullet that lists it."""
        counter = habits.COUNTER.match(text)
        return self.move.fullmatch(text) or (counter and self.move.fullmatch(text, counter.end()))


_grammar = lru_cache(maxsize=1)(_Grammar)


def read_sheet(text: str, wanted: Wanted) -> Sheet:
    """Return what each line of a text says."""
    grammar = _grammar(*GAMES.values())
    sheet = _sorted(text, grammar, wanted)
    if not sheet.moves:
        # With no others, the moves listed as #1, #2 and so on cannot be meant as comments.
        def is_move(found: re.Match[str]) -> bool:
            return bool(grammar.move_in(said(found[3][: limits.LONGEST_LINE])))

        first = next(filter(is_move, _HASHED.finditer(text)), None)
        if first and first[2] == "1":
            text = _HASHED.sub(lambda it: f"move {it[3]}" if is_move(it) else it[0], text)
            return _sorted(text, grammar, wanted)
    return sheet


def _sorted(text: str, grammar: _Grammar, wanted: Wanted) -> Sheet:
    sheet, titles = Sheet(wanted), list[Line]()
    with sheet.one_game():
        for typed in lines_in(text):
            line = Line(typed.number, said(typed.text))
            if not line.text.strip("-=_* ") and line.text != NO_CARDS:
                continue  # Nothing but a rule across the page.
            if len(titles) < _MOST_TITLES and sheet.is_blank() and _is_title(grammar, line.text):
                titles.append(line)
            elif not _read_names(sheet, typed):
                _read_line(sheet, grammar, line)
    if sheet.is_blank():
        if titles:
            raise habits.unreadable(titles[0], grammar.words, grammar.cards)
        raise ParseError("there is no record here: the text is empty, or all comments")
    return sheet


def _is_title(grammar: _Grammar, text: str) -> bool:
    """Say whether a line says nothing that the format knows, and looks like no attempt to."""
    setting = grammar.setting.fullmatch(text)
    if setting and setting[1] == "game":
        return setting[2] not in GAMES and habits.is_title(text, grammar.words)
    is_known = setting or text in GAMES or grammar.move_in(text) or _HEADING.fullmatch(text)
    is_known = is_known or _SEEN_BY.match(text) or _SCORE_SHEET.fullmatch(text)
    is_known = is_known or re.match("[0-9]+ players|end$|moves", text)
    is_hand = any(form.is_hand(text) for form in grammar.forms)
    return not (is_known or is_hand) and habits.is_title(text, grammar.words)


def _read_names(sheet: Sheet, typed: Line) -> bool:
    """Read a line if it gives names, which keep their case and spelling."""
    if found := _NAME.fullmatch(typed.text):
        names = {int(found[1]): Line(typed.number, found[2]).names(several=False)[0]}
    elif found := _NAMES.fullmatch(typed.text):
        if found[1] and found[2].lstrip()[:1].isdigit():
            return False
        listed = Line(typed.number, found[2].rstrip(",;")).names(several=True)
        if len(listed) < 2:
            what = "their number, or their names" if found[1] else "the names"
            raise typed.fault(f"for the players, give {what} with commas between them")
        names = dict(enumerate(listed))
        sheet.note_opener(typed)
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


def _read_line(sheet: Sheet, grammar: _Grammar, line: Line) -> None:
    number, text, content = line.number, line.text, sheet.wanted.content
    if content is Content.SCORE_SHEET and (found := _ROW.fullmatch(text)):
        sheet.rows.append(Line(number, found[3], found[1] or found[2]))
    elif grammar.move_in(text):
        _read_moves(sheet, grammar, number, text)
    elif found := grammar.setting.fullmatch(text):
        _set(sheet, grammar.canonical[re.sub("[ _-]", "", found[1])], Line(number, found[2]))
    elif found := grammar.placed.fullmatch(text):
        key = f"{found[1]} {int(found[2])}{found[3].strip('a')}"
        _set(sheet, key, Line(number, found[4]))
    elif found := _SEEN_BY.fullmatch(text):
        with at(line.place):
            sheet.wanted.check_content(Content.SEAT_RECORD)
        _set(sheet, "seen by", Line(number, found[1]))
    elif _SCORE_SHEET.fullmatch(text):
        with at(line.place):
            sheet.wanted.check_content(Content.SCORE_SHEET)
    elif text == "end":
        sheet.has_end = True
    elif text in GAMES:
        _set(sheet, "game", line)
    elif found := re.fullmatch("([0-9]+) players", text):
        _set(sheet, "players", Line(number, found[1]))
    elif re.fullmatch("start[ _-]?here:?", text):
        if sheet.start_here is not None:
            raise line.fault("a record has only one start")
        sheet.start_here = len(sheet.moves)
    elif found := _HEADING.fullmatch(text):
        _open_block(sheet, found[1], int(found[2]) if found[2] else None, line)
        _read_hands(sheet, grammar, number, found[3])
    elif text.rstrip(" :") != "moves":
        _read_hands(sheet, grammar, number, text)


def _set(sheet: Sheet, key: str, line: Line) -> None:
    if key in _OPENERS:
        sheet.note_opener(line)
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
            limits.check_version(line.integer("the format version"))


def _read_moves(sheet: Sheet, grammar: _Grammar, number: int, text: str) -> None:
    for piece in filter(None, map(str.strip, grammar.next_move.split(text))):
        label, move = "", piece
        if found := grammar.move_in(piece):
            label, move = found[1] or found[2] or "", f"{found[3]} {found[4].lstrip()}".rstrip()
        sheet.moves.append(sheet.labelled(number, move, label))
    limits.check_lines(len(sheet.moves))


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


def _read_hands(sheet: Sheet, grammar: _Grammar, number: int, text: str) -> None:
    pieces = [*filter(None, map(str.strip, re.split("[|;]", text)))]
    if len(pieces) > grammar.most_players and not any(" " in piece for piece in pieces[1:]):
        pieces = [" ".join(pieces)]  # A row of a spreadsheet, with a card to a cell.
    for piece in pieces:
        label, cards = _hand_in(sheet, grammar, Line(number, piece))
        block = _block_for(sheet, Line(number, piece))
        if len(block.hands) == grammar.most_players:
            raise Line(number, piece).fault(EXTRA_HAND)
        block.hands.append(sheet.labelled(number, cards, label))


def _hand_in(sheet: Sheet, grammar: _Grammar, line: Line) -> tuple[str, str]:
    """Return a hand's label and its cards. A seat's number or known name needs no colon."""
    found = _HAND.fullmatch(line.text)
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
