"""What a text says, sorted into settings, deals and moves."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import attrs

from dnup._core.errors import ParseError
from dnup._core.names import find_seat, seats_named
from dnup._records.document import Wanted, at, fault
from dnup._records.text.habits import COUNTER
from dnup._records.text.lines import Line

EXTRA_HAND = "this is one hand more than there are players; a new deal needs a heading"
SEAT = re.compile(r"(?:seat|hand)? ?([0-9]{1,9})")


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
    def place(self) -> str:
        """Where this is, for an error."""
        # Cards among the moves are as likely to be a play that lacks its verb.
        is_doubtful = self.after and not self.has_heading
        return self.line.place + (" (read as a deal, for want of 'play')" if is_doubtful else "")


@attrs.define
class Sheet:
    """All that a text says, before any of it is held against the rules."""

    wanted: Wanted
    settings: dict[str, Line] = attrs.field(factory=dict)
    names: dict[int, Line] = attrs.field(factory=dict)
    name_count: Line | None = None
    blocks: list[Block] = attrs.field(factory=list)
    moves: list[Line] = attrs.field(factory=list)
    rows: list[Line] = attrs.field(factory=list)
    """The rounds of a score sheet, each labelled with its number."""
    start_here: int | None = None
    """How many of the moves only lead up to the record's start."""
    has_end: bool = False
    _texts: dict[str, str] = attrs.field(factory=dict)
    _reopened: Line | None = None

    def is_blank(self) -> bool:
        """Say whether no line has said anything yet."""
        return not (self.settings or self.names or self.blocks or self.moves or self.rows)

    def note_repeat(self, line: Line) -> None:
        """Take note of a line that opens a game and is given again, if it comes after a game."""
        if (self.moves or self.rows or self.has_end) and not self._reopened:
            self._reopened = line

    @contextmanager
    def one_game(self) -> Iterator[None]:
        """Blame a fault in the block on a second game, if one seems to start in the text."""
        try:
            yield
        except ParseError as error:
            if self._reopened is None:
                raise
            raise ParseError(
                f"a second game starts on {self._reopened.place}, but a file holds only one "
                f"(as one game: {error})"
            ) from error

    def mover(self, line: Line, players: int) -> int | None:
        """Return the seat that a move is labelled with, if any, past the move's own number."""
        label = line.label
        counter = label and not SEAT.fullmatch(label) and COUNTER.match(label)
        if counter and not seats_named(label, self.names_by_seat(players)):
            label = label[counter.end() :]
        return self.seat(label, line, players) if label else None

    def labelled(self, number: int, text: str, label: str) -> Line:
        """Return a hand or a move. Equal texts share one object, as a long game has very many."""
        return Line(number, *(self._texts.setdefault(part, part) for part in (text, label)))

    def take(self, key: str) -> Line | None:
        """Return a setting if it is given, and count it as used."""
        return self.settings.pop(key, None)

    def seat(self, label: str, line: Line, players: int) -> int:
        """Return the seat that a number or a player's name stands for."""
        found = SEAT.fullmatch(label)
        if found is None:
            with at(line.place):
                return find_seat(label, self.names_by_seat(players))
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
                raise line.fault(EXTRA_HAND)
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

    def deals(self, start: int) -> dict[int, Block]:
        """Return the deals by round, given the first round. One with no number follows the last."""
        deals: dict[int, Block] = {}
        last = start if self.position() else start - 1
        for block in self.blocks:
            if block.word == "deal" or (block.word == "round" and block.hands):
                last = block.round = last + 1 if block.round is None else block.round
                if last in deals:
                    raise block.line.fault(f"deal {last} is already given, on {deals[last].place}")
                block.word, deals[last] = "deal", block
        return deals

    def position(self) -> Block | None:
        """Return the position that the record starts from, unless it starts from a deal."""
        found = [block for block in self.blocks if block.word == "position"]
        if found and (len(found) > 1 or found[0].after):
            raise found[-1].line.fault("a record has one position at most, before its moves")
        return found[0] if found else None
