"""Sorting the lines of a text onto a sheet, before it is known which game they tell of."""

import re
from functools import lru_cache

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.game import Game
from dnup._games.registry import GAMES
from dnup._records import limits
from dnup._records.places import at, nearest
from dnup._records.text.games import form_for
from dnup._records.text.lines import NO_CARDS, Line, lines_in, said
from dnup._records.text.sheet import EXTRA_HAND, SEAT, Block, Sheet

_SETTINGS = ("format", "game", "players", "seed", "result", "start round", "start scores")
_ALIASES = {"version": "format", "format version": "format"}

_VALUE = "(?: ?[:=] ?| |$)(.*)"
_NAME = re.compile(r"name[\s_-]*([0-9]{1,9})(?:\s*+[:=\uff1a]|\s)(.*)", re.IGNORECASE)
_NAMES = re.compile(r"(?:names|(players))(?:\s*+[:=\uff1a]|\s)(.*)", re.IGNORECASE)
_HEADING = re.compile(
    r"(deal|round|position)(?: ?:? ?([0-9]{1,16})(?![0-9]| ?/))?(?: ?: ?| |$)(.*)"
)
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
        self.words = [*settings, *verbs, "name", "deal", "position"]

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


_grammar = lru_cache(maxsize=1)(_Grammar)


def read_sheet(text: str) -> Sheet:
    """Return what each line of a text says."""
    sheet, grammar = Sheet(), _grammar(*GAMES.values())
    is_empty = True
    for typed in lines_in(text):
        is_empty = False
        if not _read_names(sheet, typed):
            _read_line(sheet, grammar, typed.number, said(typed.text))
    if is_empty:
        raise ParseError("there is no record here: the text is empty, or all comments")
    return sheet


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


def _read_line(sheet: Sheet, grammar: _Grammar, number: int, text: str) -> None:
    if not text.strip("-=_* ") and text != NO_CARDS:
        return  # Nothing but a rule across the page.
    if grammar.move.fullmatch(text):
        _read_moves(sheet, grammar, number, text)
    elif found := grammar.setting.fullmatch(text):
        _set(sheet, grammar.canonical[re.sub("[ _-]", "", found[1])], Line(number, found[2]))
    elif found := grammar.placed.fullmatch(text):
        key = f"{found[1]} {int(found[2])}{found[3].strip('a')}"
        _set(sheet, key, Line(number, found[4]))
    elif text == "end":
        sheet.has_end = True
    elif text in GAMES:
        _set(sheet, "game", Line(number, text))
    elif found := re.fullmatch("([0-9]+) players", text):
        _set(sheet, "players", Line(number, found[1]))
    elif re.fullmatch("start[ _-]?here:?", text):
        if sheet.start_here is not None:
            raise Line(number, text).fault("a record has only one start")
        sheet.start_here = len(sheet.moves)
    elif found := _HEADING.fullmatch(text):
        _open_block(sheet, found[1], int(found[2]) if found[2] else None, Line(number, text))
        _read_hands(sheet, grammar, number, found[3])
    elif text.rstrip(" :") != "moves":
        _read_hands(sheet, grammar, number, text)


def _set(sheet: Sheet, key: str, line: Line) -> None:
    _agree(sheet.settings.get(key), line, key)
    sheet.settings[key] = line
    if key == "format":
        # At once, since the lines after it may be of a kind that we do not know.
        with at(line.place):
            limits.check_version(line.integer("the format version"))


def _read_moves(sheet: Sheet, grammar: _Grammar, number: int, text: str) -> None:
    for piece in filter(None, map(str.strip, grammar.next_move.split(text))):
        label, move = "", piece
        if found := grammar.move.fullmatch(piece):
            label, move = found[1] or found[2] or "", f"{found[3]} {found[4].lstrip()}".rstrip()
        sheet.moves.append(sheet.labelled(number, move, label))
    limits.check_lines(len(sheet.moves))


def _current_block(sheet: Sheet) -> Block | None:
    is_open = sheet.blocks and sheet.blocks[-1].after == len(sheet.moves)
    return sheet.blocks[-1] if is_open else None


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
    for piece in filter(None, map(str.strip, re.split("[|;]", text))):
        found = _HAND.fullmatch(piece)
        label, cards = (found[1] or found[2] or "", found[3]) if found else ("", "")
        is_empty = cards in (NO_CARDS, "none") if cards else SEAT.fullmatch(label)
        if not is_empty and not any(form.starts_with_card(cards) for form in grammar.forms):
            raise _unreadable(Line(number, piece), grammar.words)
        if _current_block(sheet) is None:
            line = Line(number, piece)
            sheet.blocks.append(Block("deal", None, line, len(sheet.moves), has_heading=False))
        if len(sheet.blocks[-1].hands) == grammar.most_players:
            raise Line(number, piece).fault(EXTRA_HAND)
        sheet.blocks[-1].hands.append(sheet.labelled(number, cards, label))


def _unreadable(line: Line, known: list[str]) -> ParseError:
    words = re.findall("[a-z]+", line.text)[:3]
    slips = (nearest(word, known) for word in [" ".join(words[:2]), *words] if word not in known)
    slip = next(filter(None, slips), None)
    hint = f"is {slip!r} meant?" if slip else "a comment starts with #"
    if words[:1] in (["score"], ["scores"]):
        hint = "scores belong in the result, like 'result: scores 2 4', or in 'start scores'"
    elif re.search(r"(?<!\S)[a-z]?\?", line.text):
        hint = "a record needs every card, so none can be left as '?'"
    return line.fault(f"{quote(line.text)} is not a setting, a hand or a move; {hint}")
