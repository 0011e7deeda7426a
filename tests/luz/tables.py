"""Deals of LUZ that a test can reason about."""

import attrs

from dnup import luz
from dnup._games.luz.restore import Arrangement, Options
from tests.helpers import after

# Unseen by seat 0: R2 R5 R9, B1 B2 B3 B4, Y9 Y10, G8 and six purples.
MIXED = [
    "R2 R9 G8 B1 B2 P1 P2 P3 P4 P5",
    "R1 R3 R4 R6 B5 B6 B7 B8 B9 B10",
    "R7 R8 R10 Y1 Y2 Y3 Y4 Y5 Y6 Y7",
    "Y8 G1 G2 G3 G4 G5 G6 G7 G9 G10",
]


def dealt(hands, **options):
    return luz.new_game(len(hands), seed=0, deals=[map(luz.parse_cards, hands)], **options)


def playing(hands=MIXED, **options):
    """Return a first deal after everyone has bet 1."""
    return after(dealt(hands, **options), *["bet 1"] * len(hands))


def sweep(state, bets):
    """Play a three-player deal in which the opener wins every trick. ``bets`` are by seat."""
    hands = [
        "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 R7 R8",
        "G1 G2 G3 G4 G5 G6 G7 G8 B1 B2",
        "P1 P2 P3 P4 P5 P6 P7 P8 B3 B4",
    ]
    state = state.with_deal(luz.parse_cards(hands[(s - state.to_move) % 3]) for s in range(3))
    for _ in range(3):
        state = after(state, f"bet {bets[state.to_move]}")
    for _ in range(30):
        state = state.apply(state.legal_moves()[0])
    return state


def arrangement_of(seen):
    """Return all the parts of a state or a view but its hands."""
    parts = {field.name: getattr(seen, field.name) for field in attrs.fields(Arrangement)[1:]}
    return Arrangement(options=Options(seen.first, seen.rules), **parts)
