"""A position of dnup as bit masks, and what can be read from it.

Card ``i`` is ``rules.deck_for(players)[i]``, and a set of cards is a mask. A
*slot* is where a set can lie: the seat, or with two players ``2 * seat + zone``.
Turns go round the slots. A *tally* counts cards by value, in six bits a value.

A move is ``detail << 2 | kind``. The detail of a Play is its cards, of an Add
``card << 3 | slot``, and of a Take the slot. Of equal cards in a hand, a move
names those with the lowest numbers.
"""

from typing import Annotated, Protocol

import numpy as np

from dnup._kernel.bits import lowest
from dnup._kernel.compiler import inlined, record_type

PLAY, ADD, TAKE, ROTATE = range(4)
#: Room for the legal moves of any position under any ``Rules``.
MAX_MOVES = 4096 + 64
#: The tally of one card of each value.
ONE_EACH = sum(1 << 6 * lane for lane in range(10))


class Position(Protocol):
    """The fields of a position's record."""

    rng: int
    phase: int  # PLAYING, ROUND_OVER (a deal is due) or GAME_OVER
    round_number: int
    turn: int  # the slot being played; once the round is over, the last one played
    starter: int
    first_out: int
    second_out: int
    winner: int
    flipped: int  # the cards whose higher value is up; meaningless for discards
    known: int  # the cards in hands that everyone saw go there
    discards: int
    scores: Annotated[list[int], np.int64, 5]
    hands: Annotated[list[int], np.int64, 5]
    ups: Annotated[list[int], np.int64, 5]  # by seat, the tally of active values
    downs: Annotated[list[int], np.int64, 5]  # and that of the other values
    sets: Annotated[list[int], np.int64, 5]  # by slot
    set_values: Annotated[list[int], np.int64, 5]  # 0 for an empty slot
    set_downs: Annotated[list[int], np.int64, 5]
    to_beat: Annotated[list[int], np.int8, 32]  # by size, the value on the table, or 0
    slot_of: Annotated[list[int], np.int8, 32]  # by size, where that set lies

    # The rest stays the same all game.
    players: int
    slots: int
    zone_bits: int  # slot >> zone_bits is the seat
    target_score: int
    finish_round: int
    start_card: int
    deck: int
    repeats: int  # the cards that equal the card before them
    with_low: Annotated[list[int], np.int64, 11]  # by value, the cards with it lower
    with_high: Annotated[list[int], np.int64, 11]
    low_above: Annotated[list[int], np.int64, 11]  # by value, those whose lower value beats it
    high_above: Annotated[list[int], np.int64, 11]
    faces: Annotated[list[int], np.int8, 128]  # card i has faces[2i] < faces[2i + 1]


POSITION = record_type(Position)


@inlined
def to_move(pos: Position) -> int:
    """Return the seat to act."""
    return pos.turn >> pos.zone_bits & 7  # The mask spares each index a test for a negative.


@inlined
def up(pos: Position, card: int) -> int:
    """Return a card's active value."""
    return pos.faces[2 * card + (pos.flipped >> card & 1)] + 0


@inlined
def down(pos: Position, card: int) -> int:
    """Return a card's other value."""
    return pos.faces[2 * card + (~pos.flipped >> card & 1)] + 0


@inlined
def showing(pos: Position, value: int) -> int:
    """Return all the cards with this active value."""
    return pos.with_low[value] & ~pos.flipped | pos.with_high[value] & pos.flipped


@inlined
def showing_above(pos: Position, value: int) -> int:
    """Return all the cards whose active value is higher than this."""
    return pos.low_above[value] | pos.high_above[value] & pos.flipped


@inlined
def copies(pos: Position, card: int) -> int:
    """Return the card and its equals, either way up."""
    return pos.with_low[pos.faces[2 * card]] & pos.with_high[pos.faces[2 * card + 1]]


@inlined
def one(value: int) -> int:
    """Return the tally of one card."""
    return 1 << (6 * value - 6 & 63)


@inlined
def at_least(tally: int, cards: int) -> int:
    """Return one bit for each value of which the tally has so many cards."""
    return tally + (32 - cards) * ONE_EACH & 32 * ONE_EACH


@inlined
def value_at(bit: int) -> int:
    """Return the value that a bit of ``at_least`` stands for: ``(bit + 1) // 6``."""
    return (bit + 1) * 43 >> 8


@inlined
def tally_downs(pos: Position, cards: int) -> int:
    """Return the tally of the values that these cards would have if rotated."""
    tally = 0
    while cards:
        tally += one(down(pos, lowest(cards)))
        cards &= cards - 1
    return tally
