"""Between the dnup engine's values and the kernel's integers."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from dnup._games.dnup.cards import Card
from dnup._games.dnup.moves import Add, Move, Play, Rotate, Take
from dnup._games.dnup.options import DEFAULT_RULES, Rules
from dnup._games.dnup.restore import Layout, position
from dnup._games.dnup.restore import is_fresh as is_fresh
from dnup._games.dnup.state import State
from dnup._kernel.bits import Ints, Records
from dnup._kernel.common import GAME_OVER, NOBODY, PLAYING, ROUND_OVER
from dnup._kernel.dnup.position import ADD, PLAY, POSITION, TAKE, Position, one


@lru_cache(maxsize=64)
def _blank(players: int, rules: Rules) -> Records:
    deck = rules.deck_for(players)
    slots = np.zeros(1, POSITION)
    pos = slots[0]
    pos.phase = ROUND_OVER
    pos.starter = pos.first_out = pos.second_out = pos.winner = NOBODY
    pos.players, pos.zone_bits = players, players == 2
    pos.slots = players << pos.zone_bits
    pos.target_score, pos.finish_round = rules.target_score, rules.finish_round
    pos.start_card, pos.deck = deck.index(rules.start_card), (1 << len(deck)) - 1
    for i, card in enumerate(deck):
        pos.faces[2 * i : 2 * i + 2] = card.up, card.down
        pos.with_low[card.up] |= 1 << i
        pos.with_high[card.down] |= 1 << i
        pos.low_above[: card.up] |= 1 << i
        pos.high_above[: card.down] |= 1 << i
        pos.repeats |= (deck.index(card) < i) << i
    return slots


def blank(players: int, rules: Rules = DEFAULT_RULES) -> Records:
    """Return an array of one position: a game before its first deal, with ``rng`` 0."""
    return _blank(players, rules).copy()


class _Numbering:
    """Gives each card that it is shown a number of its own, and notes which way up it lies."""

    def __init__(self, pos: Position) -> None:
        self._with_low = list(map(int, pos.with_low))
        self._with_high = list(map(int, pos.with_high))
        self.unused = int(pos.deck)
        self.flipped = 0

    def mask(self, cards: Iterable[Card]) -> int:
        mask = 0
        for card in cards:
            low, high = sorted((card.up, card.down))
            free = self._with_low[low] & self._with_high[high] & self.unused
            bit = free & -free
            self.unused ^= bit
            self.flipped |= bit if card.up == high else 0
            mask |= bit
        return mask


def load(state: State) -> Records:
    """Return an array of one position, equal to a state but for its future deals.

    To load a view, load any sample of it, and ``resample``. A finished game does not say
    in which order its last players went out.
    """
    slots = blank(state.players, state.rules)
    pos = slots[0]
    numbering = _Numbering(pos)
    for seat, (hand, known) in enumerate(zip(state.hands, state.known, strict=True)):
        unknown = list(hand)
        for card in known:
            unknown.remove(card)
        seen = numbering.mask(known)
        pos.known |= seen
        pos.hands[seat] = seen | numbering.mask(unknown)
        pos.ups[seat] = sum(one(card.up) for card in hand)
        pos.downs[seat] = sum(one(card.down) for card in hand)
        if not hand:
            pos.first_out = seat
    for group in state.table:
        slot = group.seat << pos.zone_bits | group.zone
        pos.sets[slot] = numbering.mask(group.cards)
        pos.set_values[slot] = pos.to_beat[group.size] = group.value
        pos.set_downs[slot] = sum(one(card.down) for card in group.cards)
        pos.slot_of[group.size] = slot
    pos.flipped, pos.discards = numbering.flipped, numbering.unused
    pos.scores[: state.players] = state.scores
    pos.round_number, pos.turn = state.round, state.to_move << pos.zone_bits | state.zone
    pos.starter = NOBODY if state.starter is None else state.starter
    pos.phase, pos.winner = (PLAYING, NOBODY) if state.winner is None else (GAME_OVER, state.winner)
    return slots


def encode_deal(pos: Position, hands: Sequence[Iterable[Card]]) -> Ints:
    """Return a whole deal in the form that ``deal_given`` takes."""
    numbering = _Numbering(pos)
    masks = [numbering.mask(hand) for hand in hands]
    return np.array([*masks, numbering.flipped], np.int64)


def cards_in(pos: Position, mask: int) -> tuple[Card, ...]:
    """Return the cards of a mask, sorted, the way up that they lie."""
    return _cards(pos.faces, int(mask), int(pos.flipped))


def decode_deal(pos: Position, given: Ints) -> list[tuple[Card, ...]]:
    """Return the hands that ``encode_deal`` was given."""
    *hands, flipped = given[: pos.players + 1].tolist()
    return [_cards(pos.faces, hand, flipped) for hand in hands]


def _cards(faces: Sequence[int], mask: int, flipped: int) -> tuple[Card, ...]:
    sides = (2 * i + (flipped >> i & 1) for i in range(mask.bit_length()) if mask >> i & 1)
    return tuple(sorted(Card(faces[side], faces[side ^ 1]) for side in sides))


def decode_move(pos: Position, move: int) -> Move:
    """Return the engine's form of a move, before it is made."""
    detail, kind = divmod(int(move), 4)
    if kind == PLAY:
        return Play(cards_in(pos, detail))
    seat, zone = divmod(detail & 7, 1 << pos.zone_bits)
    if kind == ADD:
        return Add(cards_in(pos, 1 << (detail >> 3))[0], seat, zone)
    return Take(seat, zone) if kind == TAKE else Rotate()


def state_of(pos: Position, rules: Rules, is_fresh: bool) -> State:
    """Return the engine's form of a position in mid-round, but for its future deals."""
    zones, hands = 1 << int(pos.zone_bits), pos.hands[: pos.players]
    to_move, zone = divmod(int(pos.turn), zones)
    sets = {divmod(slot, zones): cards for slot, cards in enumerate(pos.sets) if cards}
    layout = Layout(
        rules=rules,
        round=int(pos.round_number),
        scores=pos.scores[: pos.players],
        to_move=to_move,
        zone=zone,
        starter=None if pos.starter == NOBODY else pos.starter,
        table={place: cards_in(pos, cards) for place, cards in sets.items()},
        known=[cards_in(pos, hand & pos.known) for hand in hands],
        fresh=is_fresh,
    )
    return position(layout, [cards_in(pos, hand) for hand in hands])
