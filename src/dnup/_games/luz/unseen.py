"""What a seat can work out about its own cards from their order (L15).

Each card that it has played pins a value to a place in its colour's row. Between two pins lies a
*gap*: so many hidden cards, which are some of the unseen values between the pinned ones. A fair
shuffle makes every choice of those values equally likely, and the gaps are independent.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import comb
from random import Random
from typing import NamedTuple

from dnup._core.dealing import Holdings
from dnup._core.errors import refusal
from dnup._games.luz.board import Board, Hand, PastPlay, bit_at, held_in, suit_cards, suit_to
from dnup._games.luz.cards import Card, Color
from dnup._games.luz.moves import Play
from dnup._games.luz.reports import Reason


class Gap(NamedTuple):
    """A run of ``hidden`` cards, which are some of the rising ``candidates``."""

    hidden: int
    candidates: tuple[Card, ...]


def row_of(color: Color, seat: int, held: int, played: Sequence[PastPlay]) -> list[int]:
    """Return a seat's cards of a colour as they were dealt: a value if played, and otherwise 0."""
    row = [0] * held
    # The plays go back where they came from, the last first.
    for player, played_color, value, position in reversed(played):
        if played_color is color and player == seat:
            row.insert(position, value)
    return row


def gaps_of(color: Color, row: list[int], unseen: Hand) -> list[Gap]:
    """Return a row's gaps, lowest first, given the unseen cards of its colour."""
    gaps, hidden = [], 0
    for value in row:
        if value:
            pin = bit_at(color, value)
            gaps.append(Gap(hidden, suit_cards(unseen & pin - 1)))
            unseen, hidden = unseen & -pin, 0
        else:
            hidden += 1
    return [*gaps, Gap(hidden, suit_cards(unseen))]


def gaps_in(color: Color, seat: int, board: Board, others: Holdings) -> list[Gap]:
    """Return the gaps of the cards that a seat has in a colour, as that seat sees them."""
    unseen = suit_to(board.standing.setup.highest, color) & ~sum(others, board.standing.gone)
    played = [play for play in board.played if play[1] is color]
    for _, _, value, _ in played:
        unseen -= bit_at(color, value)
    return gaps_of(color, row_of(color, seat, held_in(board.shapes[seat], color), played), unseen)


def values_at(gaps: list[Gap], position: int) -> tuple[Card, ...]:
    """Return the cards that the hidden one at a position can be, leaving room for the others."""
    (hidden, candidates), below = _gap_at(gaps, position)
    return candidates[below : len(candidates) - (hidden - 1 - below)]


def _gap_at(gaps: list[Gap], position: int) -> tuple[Gap, int]:
    """Return the gap of the hidden card at a position, and how many of its cards are lower."""
    return [(gap, below) for gap in gaps for below in range(gap.hidden)][position]


def odds_at(gaps: list[Gap], position: int) -> dict[int, Fraction]:
    """Return the odds of each value that the hidden card at a position can have."""
    (hidden, candidates), below = _gap_at(gaps, position)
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


def check_own_card(board: Board, others: Holdings, play: Play, shown: Card) -> None:
    """Refuse a card of the right colour that the mover's own legal play cannot have been."""
    gaps = gaps_in(play.color, board.to_move, board, others)
    if shown in (possible := values_at(gaps, play.position)):
        return
    claim = {"color": play.color, "position": play.position, "shown": shown}
    if any(shown in gap.candidates for gap in gaps):
        raise refusal(Reason.OUT_OF_ORDER, **claim, possible=possible)
    holders = (seat for seat, hand in enumerate(others) if hand & bit_at(shown.color, shown.value))
    players = (seat for seat, *card, _ in board.played if card == [shown.color, shown.value])
    raise refusal(
        Reason.CARD_ELSEWHERE,
        **claim,
        holder=next(holders, None),
        played_by=next(players, None),
        players=len(others),
        highest_value=board.standing.setup.highest,
    )
