"""Sorting the lines of the text form into settings, deals and moves, for either game."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.notation import seat_named
from dnup._records import limits
from dnup._records.lines import NO_CARDS, Line, lines_in, said
from dnup._records.places import at, fault, nearest

_SETTINGS = (
    *("format", "game", "players", "seed", "result", "start round", "start scores", "first"),
    *("target score", "finish round", "start card", "deck", "published deck"),
    *("to move", "starter", "fresh", "winner"),
)
_MOST_PLAYERS = 5
_EXTRA_HAND = "this is one hand more than there are players; a new deal needs a heading"
_ALIASES = {"version": "format", "format version": "format", "first player": "first"}

_KEY = "|".join(sorted([*_SETTINGS, *_ALIASES], key=len, reverse=True)).replace(" ", "[ _-]?")
_SETTING = re.compile(rf"({_KEY})(?: ?[:=] ?| |$)(.*)")
_CANONICAL = {key.replace(" ", ""): _ALIASES.get(key, key) for key in [*_SETTINGS, *_ALIASES]}
_PLACED = re.compile(r"(known|table) ?([0-9]{1,9}) ?([ab]?)(?: ?[:=] ?| |$)(.*)")
_NAME = re.compile(r"name[\s_-]*([0-9]{1,9})(?:\s*+[:=\uff1a]|\s)(.*)", re.IGNORECASE)
_NAMES = re.compile(r"(?:names|(players))(?:\s*+[:=\uff1a]|\s)(.*)", re.IGNORECASE)
_HEADING = re.compile(
    r"(deal|round|position)(?: ?:? ?([0-9]{1,16})(?![0-9]| ?/))?(?: ?: ?| |$)(.*)"
)
_VERBS = "play|add|take|rotate|bet"
_VERB_END = r"s?(?![a-z]| ?:)"
_LABEL = r"([^:=]{1,200}?) ?[:=] ?"
_NUMBERING = r"(?:[0-9]{1,9}[.)] ?|[-*] )?"
# Who moves is said before a colon, or else not at all, or else by the words before the verb.
_MOVER = rf"(?:{_LABEL}||([^:=]{{1,200}}?) (?:- )?)"
_MOVE = re.compile(rf"{_NUMBERING}{_MOVER}({_VERBS}){_VERB_END}(.*)")
_NEXT_MOVE = re.compile(rf";|,(?=(?:[^,;]{{0,200}}[: ])?(?:{_VERBS}){_VERB_END})")
_LUZ_CARDS = re.compile(r"(?:[ ,]++[a-z]++[0-9]++)++")
_HAND = re.compile(
    rf"(?:{_LABEL}|((?:seat |hand )[0-9]{{1,9}}) )?((?:[0-9]+ ?/|[a-z]+[0-9]).*|-|none|)"
)
_SEAT = re.compile(r"(?:seat|hand)? ?([0-9]{1,9})")


@attrs.define
class Block:
    """A ``deal``, a ``position`` or a bare ``round`` heading, with the hands under it."""

    word: str
    round: int | None
    line: Line
    after: int
    """How many moves stand before it."""
    hands: list[Line] = attrs.field(factory=list)
    has_heading: bool = True

    @property
    def place(self) -> str:
        """Where this is, for an error."""
        # Cards among the moves are as likely to be a play that lacks its verb.
        is_doubtful = self.after and not self.has_heading
        return self.line.place + (" (read as a deal, for want of 'play')" if is_doubtful else "")


class Beginning(NamedTuple):
    """How a game writes a record's start."""

    settings: list[str]
    state: Any
    """The state whose round, scores and hands are written."""
    position: list[str] | None = None
    """What a position adds to the hands; ``None`` if they are a fresh deal."""
    lead_in: Sequence[Any] = ()
    """The moves from that state to the start."""


@attrs.define
class Sheet:
    """All that a text says, before any of it is held against the rules."""

    settings: dict[str, Line] = attrs.field(factory=dict)
    names: dict[int, Line] = attrs.field(factory=dict)
    name_count: Line | None = None
    blocks: list[Block] = attrs.field(factory=list)
    moves: list[Line] = attrs.field(factory=list)
    start_here: int | None = None
    """How many of the moves only lead up to the record's start."""
    has_end: bool = False
    _texts: dict[str, str] = attrs.field(factory=dict)

    def labelled(self, number: int, text: str, label: str) -> Line:
        """Return a hand or a move. Equal texts share one object, as a long game has very many."""
        return Line(number, *(self._texts.setdefault(part, part) for part in (text, label)))

    def take(self, key: str) -> Line | None:
        """Return a setting if it is given, and count it as used."""
        return self.settings.pop(key, None)

    def seat(self, label: str, line: Line, players: int) -> int:
        """Return the seat that a number or a player's name stands for."""
        found = _SEAT.fullmatch(label)
        if found is None:
            with at(line.place):
                return seat_named(label, self.names_by_seat(players))
        if int(found[1]) >= players:
            raise line.fault(f"there is no seat {found[1]}: seats are 0 to {players - 1}")
        return int(found[1])

    def names_by_seat(self, players: int) -> list[str]:
        """Return each seat's name, or ``""``."""
        return [self.names[seat].text if seat in self.names else "" for seat in range(players)]

    def hands(self, block: Block, players: int) -> list[Line]:
        """Return a block's hands by seat. One without a label is the next seat's."""
        hands: dict[int, Line] = {}
        seat = -1
        for line in block.hands:
            if not line.label and len(hands) == players:
                raise line.fault(_EXTRA_HAND)
            seat = self.seat(line.label, line, players) if line.label else (seat + 1) % players
            if seat in hands:
                raise line.fault(
                    f"seat {seat} already has a hand, on {hands[seat].place}; a hand stands on "
                    "one line, and a move has a word like 'play'"
                )
            hands[seat] = line
        for seat in range(players):
            if seat not in hands:
                raise fault(block.place, f"this {block.word} has no hand for seat {seat}")
        return [hands[seat] for seat in range(players)]

    def position(self) -> Block | None:
        """Return the position that the record starts from, unless it starts from a deal."""
        found = [block for block in self.blocks if block.word == "position"]
        if found and (len(found) > 1 or found[0].after):
            raise found[-1].line.fault("a record has one position at most, before its moves")
        return found[0] if found else None


def read_sheet(text: str) -> Sheet:
    """Return what each line of a text says."""
    sheet = Sheet()
    is_empty = True
    for typed in lines_in(text):
        is_empty = False
        if not _read_names(sheet, typed):
            _read_line(sheet, typed.number, said(typed.text))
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


def _read_line(sheet: Sheet, number: int, text: str) -> None:
    if not text.strip("-=_* ") and text != NO_CARDS:
        return  # Nothing but a rule across the page.
    if _MOVE.fullmatch(text):
        _read_moves(sheet, number, text)
    elif found := _SETTING.fullmatch(text):
        _set(sheet, _CANONICAL[re.sub("[ _-]", "", found[1])], Line(number, found[2]))
    elif found := _PLACED.fullmatch(text):
        key = f"{found[1]} {int(found[2])}{found[3].strip('a')}"
        _set(sheet, key, Line(number, found[4]))
    elif text == "end":
        sheet.has_end = True
    elif text in ("dnup", "luz"):
        _set(sheet, "game", Line(number, text))
    elif found := re.fullmatch("([0-9]+) players", text):
        _set(sheet, "players", Line(number, found[1]))
    elif re.fullmatch("start[ _-]?here:?", text):
        if sheet.start_here is not None:
            raise Line(number, text).fault("a record has only one start")
        sheet.start_here = len(sheet.moves)
    elif found := _HEADING.fullmatch(text):
        _open_block(sheet, found[1], int(found[2]) if found[2] else None, Line(number, text))
        _read_hands(sheet, number, found[3])
    elif text.rstrip(" :") != "moves":
        _read_hands(sheet, number, text)


def _set(sheet: Sheet, key: str, line: Line) -> None:
    _agree(sheet.settings.get(key), line, key)
    sheet.settings[key] = line
    if key == "format":
        # At once, since the lines after it may be of a kind that we do not know.
        with at(line.place):
            limits.check_version(line.integer("the format version"))


def _read_moves(sheet: Sheet, number: int, text: str) -> None:
    for piece in filter(None, map(str.strip, _NEXT_MOVE.split(text))):
        found = _MOVE.fullmatch(piece)
        label, moves = "", [piece]
        if found:
            label, verb, rest = found[1] or found[2] or "", found[3], found[4]
            # A trick of LUZ may be written as one play of several cards.
            is_trick = verb == "play" and _LUZ_CARDS.fullmatch(rest)
            parts = rest.replace(",", " ").split() if is_trick else [rest.lstrip()]
            moves = [f"{verb} {part}".rstrip() for part in parts]
        for move in moves:
            sheet.moves.append(sheet.labelled(number, move, label))
            label = ""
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


def _read_hands(sheet: Sheet, number: int, text: str) -> None:
    for piece in filter(None, map(str.strip, re.split("[|;]", text))):
        found = _HAND.fullmatch(piece)
        label = (found[1] or found[2] or "") if found else ""
        if not found or not (found[3] or _SEAT.fullmatch(label)):
            raise _unreadable(Line(number, piece))
        if _current_block(sheet) is None:
            line = Line(number, piece)
            sheet.blocks.append(Block("deal", None, line, len(sheet.moves), has_heading=False))
        if len(sheet.blocks[-1].hands) == _MOST_PLAYERS:
            raise Line(number, piece).fault(_EXTRA_HAND)
        sheet.blocks[-1].hands.append(sheet.labelled(number, found[3], label))


def _unreadable(line: Line) -> ParseError:
    words = re.findall("[a-z]+", line.text)[:3]
    known = [*_SETTINGS, "name", "deal", "position", "play", "add", "take", "rotate", "bet"]
    slips = (nearest(word, known) for word in [" ".join(words[:2]), *words] if word not in known)
    slip = next(filter(None, slips), None)
    hint = f"is {slip!r} meant?" if slip else "a comment starts with #"
    if words[:1] in (["score"], ["scores"]):
        hint = "scores belong in the result, like 'result: scores 2 4', or in 'start scores'"
    elif re.search(r"(?<!\S)[a-z]?\?", line.text):
        hint = "a record needs every card, so none can be left as '?'"
    return line.fault(f"{quote(line.text)} is not a setting, a hand or a move; {hint}")
