"""What a seat can work out about its own cards from their order (L15).

Each card that it has played pins a value to a place in its colour's row. Between two pins lies a
*gap*: so many hidden cards, which are some of the unseen values between the pinned ones. A fair
shuffle makes every choice of those values equally likely, and the gaps are independent.
"""

from bisect import bisect
from fractions import Fraction
from math import comb
from random import Random
from typing import NamedTuple

from dnup._games.luz.board import Board
from dnup._games.luz.cards import DECKS, Card, Color
from dnup._games.luz.deals import Hands
from dnup._games.luz.piles import SUITS, held_in, suit_cards


class Gap(NamedTuple):
    """A run of ``hidden`` cards, which are some of the rising ``candidates``."""

    hidden: int
    candidates: list[Card]


def gaps_in(color: Color, seat: int, board: Board, others: Hands) -> list[Gap]:
    """Return the gaps, lowest first, of the cards that a seat has in a colour."""
    seen = {card.value for card in suit_cards(sum(others) & SUITS[color])}
    # The row is rebuilt by putting the seat's plays back where they came from, the last first.
    row: list[int | None] = [None] * held_in(board.shapes[seat], color)
    for player, played_color, value, position in reversed(board.played):
        if played_color is color:
            seen.add(value)
            if player == seat:
                row.insert(position, value)
    pins = [pin for pin in row if pin]
    runs = [0]
    for pin in row:
        if pin:
            runs.append(0)
        else:
            runs[-1] += 1
    gaps = [Gap(hidden, []) for hidden in runs]
    for card in DECKS[len(board.bets)]:
        if card.color is color and card.value not in seen:
            gaps[bisect(pins, card.value)].candidates.append(card)
    return gaps


def odds_at(gaps: list[Gap], position: int) -> dict[int, Fraction]:
    """Return the odds of each value that the hidden card at a position can have."""
    places = [(gap, below) for gap in gaps for below in range(gap.hidden)]
    (hidden, candidates), below = places[position]
    above = hidden - 1 - below
    # For a candidate to be this card, the gap's other cards must come from either side of it.
    ways = {
        card.value: comb(lower, below) * comb(len(candidates) - 1 - lower, above)
        for lower, card in enumerate(candidates)
    }
    total = sum(ways.values())
    return {value: Fraction(count, total) for value, count in ways.items() if count}


def sample_suit(gaps: list[Gap], rng: Random) -> tuple[Card, ...]:
    """Return one of the equally likely rows that fit the gaps."""
    return tuple(
        candidates[index]
        for hidden, candidates in gaps
        for index in sorted(rng.sample(range(len(candidates)), hidden))
    )
