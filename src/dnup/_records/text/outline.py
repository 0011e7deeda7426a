"""What a text says, sorted into settings, names, deals, moves and rounds."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import attrs

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.names import find_seat, seats_named
from dnup._games import DESCRIPTIONS
from dnup._records.document import Content, Place, at, fault
from dnup._records.text.lines import Line

T = TypeVar("T")

MOST_PLAYERS = max(game.seats[-1] for game in DESCRIPTIONS.values())
EXTRA_HAND = "this is one hand more than there are players; a new deal needs a heading"
SEAT = re.compile(r"(?:seat|hand)? ?([0-9]{1,9})")
COUNTER = re.compile(
    r"(?:(?:turn|move|trick) ?|\()?[0-9]{1,9}(?: ?[-.):,;] ?| |$)|[-*+\u2022\u00b7\u25e6] ?"
)
"""The number or bullet that lists a move."""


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
    starter: Line | None = None

    @property
    def place(self) -> Place:
        """Where this is, for an error."""
        if self.after and not self.has_heading:
            # Cards among the moves are as likely to be a play that lacks its verb.
            return f"{self.line.place} (read as a deal, for want of 'play')"
        return self.line.number


@attrs.define
class Outline:
    """All that a text says, before any of it is held against the rules."""

    content: Content
    titles: list[Line] = attrs.field(factory=list)
    settings: dict[str, Line] = attrs.field(factory=dict)
    named: dict[int, Line] = attrs.field(factory=dict)
    name_count: Line | None = None
    """How many names there are, if they are given as a list."""
    blocks: list[Block] = attrs.field(factory=list)
    moves: list[Line] = attrs.field(factory=list)
    start_here: int | None = None
    """How many of the moves only lead up to the record's start."""
    header: Line | None = None
    """A spreadsheet's row of headings, with the cells after that of the rounds' numbers."""
    rows: list[Line] = attrs.field(factory=list)
    """A score sheet's rounds, each labelled with its number, with any points as its comment."""
    position_line: Any = None
    """The state or the view that the record starts from, if it is given on one line."""
    tags: dict[str, list[str]] = attrs.field(factory=dict)
    notes: dict[int, list[Line]] = attrs.field(factory=dict)
    """The comments, each under the number of moves or rounds that stand before it."""
    variations: dict[int, list[list[Line]]] = attrs.field(factory=dict)
    ending: Line | None = None
    """Its text is the reason, and its label the seat."""
    version: int | None = None
    has_end: bool = False
    names: Sequence[str] = ()
    """Each seat's name or ``""``, once the reader knows how many play."""

    @property
    def is_blank(self) -> bool:
        """Whether no line but a title has said anything yet."""
        parts = self.settings, self.named, self.blocks, self.moves, self.header, self.rows
        return not any(parts)

    @property
    def is_saved(self) -> bool:
        """Whether the text opens as ours do, which call every seat by its number."""
        return self.version is not None and not self.name_count

    @property
    def players(self) -> int:
        """How many play."""
        return len(self.names)

    def list_names(self, line: Line, names: Sequence[str]) -> None:
        """Take note of every seat's name."""
        count = line.part(str(len(names)))
        self.name_count = agreed(self.name_count, count, "the number of names")
        for seat, name in enumerate(names):
            self.name_seat(seat, line.part(name))

    def name_seat(self, seat: int, name: Line) -> None:
        """Take note of one seat's name."""
        if seat >= MOST_PLAYERS:
            raise name.fault(f"there is no seat {seat}: at most {MOST_PLAYERS} play, from seat 0")
        self.named[seat] = agreed(self.named.get(seat), name, f"the name of seat {seat}")

    def take(self, key: str) -> Line | None:
        """Return a setting if it is given, and count it as used."""
        return self.settings.pop(key, None)

    def with_names(self, read: Callable[..., T], *arguments: object) -> T:
        """Return what ``read`` makes of some arguments and the names. A saved text has numbers."""
        if self.is_saved:
            try:
                return read(*arguments, ("",) * len(self.names))
            except ParseError:
                pass
        return read(*arguments, self.names)

    def seat(self, line: Line) -> int:
        """Return the seat that some text stands for."""
        found = SEAT.fullmatch(line.text)
        with at(line.place):
            if found and line.text.startswith("hand"):
                return find_seat(found[1], [""] * self.players)
            return self.with_names(find_seat, line.text)

    def owner(self, line: Line) -> int | None:
        """Return the seat that a hand or a move is labelled with, if any, past its own number."""
        label = line.label
        counter = label and not SEAT.fullmatch(label) and COUNTER.match(label)
        if counter and not seats_named(label, self.names):
            label = label[counter.end() :]
        return self.seat(line.part(label)) if label else None

    def hands(self, block: Block) -> list[Line]:
        """Return a block's hands by seat. One without a label is the next seat's."""
        hands: dict[int, Line] = {}
        seat = -1
        for line in block.hands:
            owner = self.owner(line)
            if owner is None and len(hands) == self.players:
                raise line.fault(EXTRA_HAND)
            seat = (seat + 1) % self.players if owner is None else owner
            if seat in hands:
                raise line.fault(
                    f"seat {seat} already has a hand, on {hands[seat].place}; a hand stands on "
                    "one line, and a move has a word like 'play'"
                )
            hands[seat] = line
        for seat in range(self.players):
            if seat not in hands:
                raise fault(block.place, f"this {block.word} has no hand for seat {seat}")
        return [hands[seat] for seat in range(self.players)]

    def deals(self, start: int) -> dict[int, Block]:
        """Return the deals by round, given the first round. One with no number follows the last."""
        deals: dict[int, Block] = {}
        last = start if self.position() or self.position_line else start - 1
        for block in self.blocks:
            if block.word == "deal" or (block.word == "round" and block.hands):
                last = block.round = last + 1 if block.round is None else block.round
                if last in deals:
                    earlier = deals[last].line.place
                    raise block.line.fault(f"deal {last} is already given, on {earlier}")
                block.word, deals[last] = "deal", block
        return deals

    def position(self) -> Block | None:
        """Return the position that the record starts from, unless it starts from a deal."""
        found = [block for block in self.blocks if block.word == "position"]
        if found and (len(found) > 1 or found[0].after or self.position_line):
            raise found[-1].line.fault("a record has one position at most, before its moves")
        return found[0] if found else None


def agreed(earlier: Line | None, line: Line, what: str) -> Line:
    """Return a line, unless an earlier one says something else of the same thing."""
    if earlier and earlier.text != line.text:
        raise line.fault(
            f"{what} is {quote(line.text)} here, but {quote(earlier.text)} on {earlier.place}"
        )
    return line
