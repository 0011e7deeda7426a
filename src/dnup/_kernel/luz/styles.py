"""The simulated players of a LUZ search, whose styles are not known.

A search that counts on one way of playing bets too finely for any other. So each
sampled world gives every opponent one of three styles, as likely as its plays in
this deal make them:

``CAREFUL``
    The learned policy. The searching seat always plays so.
``DIRECT``
    The top of a colour while short of the bet, and then the bottom.
``RANDOM``
    Any legal card.
"""

from math import exp

import numpy as np

from dnup._kernel.bits import Floats, Ints, Records, Weights, below, count, highest, lowest
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.luz.chance import random_card
from dnup._kernel.luz.heuristic import guess
from dnup._kernel.luz.policy import careful_move, prepare
from dnup._kernel.luz.position import (
    DEALS,
    FIRST_PLAY,
    Position,
    color_of,
    move_for,
    owed,
    playable,
    suit,
)
from dnup._kernel.luz.rules import apply
from dnup._kernel.weights import learned

CAREFUL, DIRECT, RANDOM = range(3)
#: How likely each style is before any card is played.
_PRIOR = (0.5, 0.35, 0.15)
#: How often a player of a style strays from it. Careful players differ a lot.
_CAREFUL_STRAYS, _DIRECT_STRAYS = 0.4, 0.05


@compiled
def advance(pos: Position, move: int) -> None:
    """Make a legal move, and keep the mover's guess up to date."""
    seat = pos.turn
    apply(pos, move)
    if move >= FIRST_PLAY and pos.styles[seat] == CAREFUL:
        same = suit((move - FIRST_PLAY) // 10)
        pos.guesses[seat] = pos.guesses[seat] & ~same | guess(pos, seat, same)


@inlined
def _direct_card(pos: Position, cards: int) -> int:
    """Return the highest of some cards if the mover is short of its bet, else the lowest."""
    return highest(cards) if owed(pos, pos.turn) > 0 else lowest(cards)


@compiled
def policy_move(pos: Position, weights: Weights, moves: Ints) -> int:
    """Return a move in the mover's style. All styles bet alike."""
    style, hand = pos.styles[pos.turn], pos.hands[pos.turn]
    if style == CAREFUL or pos.bets_made < pos.players:
        return careful_move(pos, weights)
    card = random_card(pos)
    if style == DIRECT:
        card = _direct_card(pos, hand & suit(color_of(card)))
    return move_for(hand, card)


@inlined
def _rewind(pos: Position) -> None:
    """Take back every card played in this deal."""
    for seat in range(pos.players):
        pos.hands[seat] |= pos.shown[seat]
        pos.shown[seat] = pos.tricks_won[seat] = 0
    pos.plays_made = pos.trick_size = pos.led = 0
    pos.beaters, pos.turn = -1, pos.played_seats[0]


@compiled
def _weigh_plays(slots: Records, weights: Weights, odds: Floats) -> None:
    """Multiply the odds of each seat's styles by how much likelier than chance its plays are."""
    root, pos = slots[0], slots[1]
    slots[1] = root
    _rewind(pos)
    prepare(pos)
    for i in range(root.plays_made):
        seat, card = pos.turn, root.played_cards[i] + 0
        cards = playable(pos.hands[seat], pos.led)
        same, move = cards & suit(color_of(card)), move_for(cards, card)
        careful = count(cards) * (careful_move(pos, weights) == move)
        direct = count(same) * (_direct_card(pos, same) == card)
        odds[seat, CAREFUL] *= _CAREFUL_STRAYS + (1 - _CAREFUL_STRAYS) * careful
        odds[seat, DIRECT] *= _DIRECT_STRAYS + (1 - _DIRECT_STRAYS) * direct
        advance(pos, move)


def read_styles(slots: Records, weights: Weights) -> None:
    """Set the beliefs of ``slots[0]`` from this deal's plays. ``slots[1]`` is scratch space."""
    root = slots[0]
    odds = np.array([_PRIOR] * root.players)
    _weigh_plays(slots, weights, odds)
    odds[root.turn] = np.arange(3) == CAREFUL
    cuts = 1024 * odds.cumsum(axis=1)[:, :2] / odds.sum(axis=1, keepdims=True)
    root.beliefs[: cuts.size] = cuts.ravel()


def prepare_search(slots: Records) -> Weights:
    """Ready ``slots[0]`` for playouts with guesses and beliefs, and return their weights."""
    prepare(slots[0])
    read_styles(slots, learned("luz"))
    return learned("luz")


@inlined
def seat_players(root: Position) -> None:
    """Give each seat its guess at its own cards, and a style drawn by the beliefs."""
    prepare(root)
    for seat in range(root.players):
        draw, cuts = below(root, 1024), root.beliefs
        root.styles[seat] = int(draw >= cuts[2 * seat]) + int(draw >= cuts[2 * seat + 1])


@inlined
def worth(pos: Position, seat: int, spreads: Floats) -> float:
    """Return a seat's chance after a deal: the softmax of the scores over the deal's spread."""
    if pos.round_number == DEALS:
        return 1.0 if pos.winner == seat else 0.0
    total = 0.0
    for other in range(pos.players):
        total += exp((pos.scores[other] - pos.scores[seat]) / spreads[pos.round_number - 1])
    return 1 / total
