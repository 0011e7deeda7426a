"""dnup's positions and moves, to and from the engine's values and the encoding's arrays."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Annotated, Protocol

import numpy as np

from dnup._encoding.dnup import TEN, DnupCodec
from dnup._encoding.fields import Mask, Observation
from dnup._games.dnup.cards import Card, low_up
from dnup._games.dnup.moves import Add, Move, Play, Rotate, Take
from dnup._games.dnup.options import DEFAULT_RULES, MOST_CARDS, MOST_PLAYS, Rules
from dnup._games.dnup.restore import PAIRS, PILE_BYTES, Arrangement, integers, position
from dnup._games.dnup.state import State, View
from dnup._kernel import common
from dnup._kernel.chance import mixed
from dnup._kernel.common import ILLEGAL, NOBODY, Ints, Records, ahead_of
from dnup._kernel.compiler import compiled, count, inlined, lowest, record_type
from dnup._kernel.dnup import rules
from dnup._kernel.dnup.rules import ADD, PLAY, ROTATE, TAKE, Position, copies, showing, to_move


@lru_cache(maxsize=64)
def _blank(players: int, options: Rules) -> bytes:
    deck = options.deck_for(players)
    slots = common.blank_of(rules.POSITION, players, options)
    pos = slots[0]
    pos.starter = pos.first_out = pos.second_out = NOBODY
    pos.zone_bits, pos.has_own_deck = players == 2, options.deck is not None
    pos.slots = players << pos.zone_bits
    pos.target_score, pos.finish_round = options.target_score, options.finish_round
    pos.start_card, pos.deck = deck.index(options.start_card), (1 << len(deck)) - 1
    for i, card in enumerate(deck):
        pos.faces[2 * i : 2 * i + 2] = card.up, card.down
        pos.with_low[card.up] |= 1 << i
        pos.with_high[card.down] |= 1 << i
        pos.low_above[: card.up] |= 1 << i
        pos.high_above[: card.down] |= 1 << i
        pos.repeats |= (deck.index(card) < i) << i
    return slots.tobytes()


def blank(players: int, options: Rules = DEFAULT_RULES) -> Records:
    """Return an array of one position: a game before its first deal, with ``rng`` 0."""
    return np.frombuffer(bytearray(_blank(players, options)), rules.POSITION)


def rules_of(pos: Position) -> Rules:
    """Return the options that ``blank`` was given."""
    deck = [Card(*pos.faces[2 * i : 2 * i + 2]) for i in range(int(pos.deck).bit_length())]
    own = deck if pos.has_own_deck else None
    return Rules(pos.target_score, bool(pos.finish_round), own, deck[pos.start_card])


_PAIRS = np.array(PAIRS)


@inlined
def _first_such(pos: Position, cards: int, up: int, down: int) -> int:
    """Return the first of some cards that has these values, either way up."""
    cards &= pos.with_low[min(up, down)] & pos.with_high[max(up, down)]
    return cards & -cards


@compiled
def _read_pile(pos: Position, piles: bytes, number: int) -> int:
    """Return the cards of one of the engine's piles, taken from the discards and turned up."""
    cards = 0
    for at in range(PILE_BYTES):
        counters = piles[PILE_BYTES * number + at] + 0
        while counters:
            counter = lowest(counters) >> 1
            counters -= 1 << 2 * counter
            up, down = _PAIRS[4 * at + counter, 0], _PAIRS[4 * at + counter, 1]
            card = _first_such(pos, pos.discards, up, down)
            pos.discards ^= card
            pos.flipped |= card * (up > down)
            cards |= card
    return cards


@compiled
def _read(slots: Records, numbers: Sequence[int], piles: bytes) -> None:
    """Fill a blank from the engine's ``integers``. Unseen cards fill the hands in their order."""
    pos = slots[0]
    at, players = common.read_standing(pos, numbers), pos.players
    pos.turn, pos.starter, pos.is_fresh = numbers[at], numbers[at + 1], numbers[at + 2]
    pos.discards = pos.deck
    for seat in range(players):
        known = _read_pile(pos, piles, seat)
        pos.known |= known
        pos.hands[seat] = known | _read_pile(pos, piles, players + seat)
    for slot in range(pos.slots):
        cards = _read_pile(pos, piles, 2 * players + slot)
        if cards:
            pos.sets[slot], pos.set_downs[slot] = cards, rules.tally_downs(pos, cards)
            pos.set_values[slot] = pos.to_beat[count(cards)] = rules.up(pos, lowest(cards))
            pos.slot_of[count(cards)] = slot
    discards = _read_pile(pos, piles, 2 * players + pos.slots)
    unseen, pos.discards = pos.discards, discards
    if pos.starter != NOBODY:  # D6
        pos.hands[pos.starter] |= unseen & 1 << pos.start_card
        unseen &= ~(1 << pos.start_card)
    for seat in range(players):
        rest = common.without_lowest(unseen, numbers[at + 3 + seat] - count(pos.hands[seat]))
        cards, unseen = pos.hands[seat] | unseen ^ rest, rest
        if not cards:
            pos.first_out = seat
        rules.give_all(pos, seat, cards)


def load(seen: State | View) -> Records:
    """Return an array of one position: a state but for its future deals, or a view to ``resample``.

    A finished round does not say in which order its players went out.
    """
    options, players, numbers, piles = integers(seen)
    slots = blank(players, options)
    _read(slots, array("q", numbers), piles)
    return slots


def encode_deal(pos: Position, hands: Sequence[Iterable[Card]]) -> Ints:
    """Return a whole deal in the form that ``deal_given`` takes."""
    given, free = np.zeros(len(hands) + 1, np.int64), pos.deck
    for seat, cards in enumerate(hands):
        for card in cards:
            bit = _first_such(pos, free, card.up, card.down)
            free ^= bit
            given[seat] |= bit
            given[-1] |= bit * (card.up > card.down)
    return given


@inlined
def hand(pos: Position, seat: int, out: Ints) -> int:
    """Write a seat's cards in rising order, as ``100 * up + down``, and return their number."""
    n = 0
    for value in range(1, TEN + 1):
        cards = pos.hands[seat] & showing(pos, value)
        while cards:
            out[n] = 100 * value + rules.down(pos, lowest(cards))
            n, cards = n + 1, cards & cards - 1
    return n


@compiled
def key(pos: Position) -> int:
    """Return a hash of a position, whichever copy of a card lies where."""
    total = mixed(common.key_of_standing(pos), pos.turn << 3 | pos.starter + 1)
    for place in range(pos.slots):
        cards = pos.hands[place] | pos.sets[place]
        while cards:
            card, cards = lowest(cards), cards & cards - 1
            where = 4 * place + 2 * (pos.sets[place] >> card & 1) + (pos.known >> card & 1)
            total += mixed(np.uint64(where << 8), rules.up(pos, card) << 4 | rules.down(pos, card))
    return np.int64(total)  # type: ignore[return-value]


def cards_in(pos: Position, mask: int) -> tuple[Card, ...]:
    """Return the cards of a mask, sorted, the way up that they lie."""
    mask, flipped, faces = int(mask), int(pos.flipped), pos.faces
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


def state_of(pos: Position, options: Rules) -> State:
    """Return the engine's form of a position that awaits no deal, but for its future deals."""
    zones, hands = 1 << int(pos.zone_bits), pos.hands[: pos.players]
    to_move, zone = divmod(int(pos.turn), zones)
    sets = {divmod(slot, zones): cards for slot, cards in enumerate(pos.sets) if cards}
    layout = Arrangement(
        rules=options,
        round=int(pos.round_number),
        scores=pos.scores[: pos.players],
        to_move=to_move,
        zone=zone,
        starter=None if pos.starter == NOBODY else pos.starter,
        table={place: cards_in(pos, cards) for place, cards in sets.items()},
        known=[cards_in(pos, hand & pos.known) for hand in hands],
        winner=None if pos.winner == NOBODY else int(pos.winner),
        fresh=bool(pos.is_fresh),
    )
    return position(layout, [cards_in(pos, hand) for hand in hands])


#: Whether a mover knows beforehand what it will see after each move, up to the next deal.
HAS_AFTERSTATES = True


class Plan(Protocol):
    """Where an encoding puts things. A *side* is ``2 * card``, plus 1 if the card is flipped."""

    hand: int
    hand_ups: int
    hand_downs: int
    set_values: int
    set_downs: int
    set_sizes: int
    to_beat: int
    known: int
    discards: int
    hand_sizes: int
    out: int
    scores: int
    turn: int
    starter: int
    winner: int

    faces: int
    first_add: int
    first_take: int
    rotate: int
    top_score: int
    face_of: Annotated[list[int], np.int64, 2 * MOST_CARDS]  # by side
    kind_of: Annotated[list[int], np.int64, MOST_CARDS]
    # A Play's code is the first code of its value plus the weights of its cards' sides.
    weights: Annotated[list[int], np.int64, 2 * MOST_CARDS]
    first_codes: Annotated[list[int], np.int64, TEN + 1]
    plays: Annotated[list[int], np.int16, MOST_PLAYS + TEN]  # by code, the action
    # By action, a Play's value, and a card that equals each of its cards.
    play_values: Annotated[list[int], np.int8, MOST_PLAYS]
    play_cards: Annotated[list[int], np.int64, MOST_PLAYS]
    side_of: Annotated[list[int], np.int64, 2 * MOST_CARDS]  # by face


_PLAN = record_type(Plan)


def plan_for(codec: DnupCodec) -> Records:
    plans = np.zeros(1, _PLAN)
    plan = plans[0]
    for name, start in codec.starts.items():
        plan[name] = start
    targets = (codec.players - 1) * codec.zones
    plan.faces, plan.first_add = len(codec.cards), len(codec.plays)
    plan.first_take = plan.first_add + targets * plan.faces
    plan.rotate = plan.first_take + targets
    plan.top_score = codec.score_range[1]

    weights, codes = {}, 0
    for value, cards in groupby(codec.cards, lambda card: card.up):
        plan.first_codes[value], weight = codes, 1
        for card in cards:
            weights[card] = weight
            weight *= codec.copies[card] + 1
        codes += weight
    for action, play in enumerate(codec.plays):
        code = plan.first_codes[play.cards[0].up] + sum(weights[card] for card in play.cards)
        plan.plays[code], plan.play_values[action] = action, play.cards[0].up
        plan.play_cards[action] = sum(
            (1 << count) - 1 << codec.deck.index(low_up(card))
            for card, count in Counter(play.cards).items()
        )
    for number, card in enumerate(codec.deck):
        plan.kind_of[number] = codec.kinds.index(card)
        for side, face in enumerate((card, card.rotated()), 2 * number):
            plan.face_of[side], plan.weights[side] = codec.cards.index(face), weights[face]
            plan.side_of[plan.face_of[side]] = side
    return plans


@inlined
def _side(pos: Position, card: int) -> int:
    return 2 * card + (pos.flipped >> card & 1)


@inlined
def _place(pos: Position, seat: int, slot: int) -> int:
    """Return a slot's number as a seat counts them, its own first."""
    return ahead_of(seat << pos.zone_bits, slot, pos.slots)


@inlined
def action_of(pos: Position, plan: Plan, move: int) -> int:
    """Return the action of one of the mover's moves."""
    kind, detail = move & 3, move >> 2
    if kind == PLAY:
        code = plan.first_codes[rules.up(pos, lowest(detail))]
        while detail:
            code += plan.weights[_side(pos, lowest(detail))]
            detail &= detail - 1
        return plan.plays[code] + 0
    target = _place(pos, pos.turn >> pos.zone_bits, detail & 7) - (1 << pos.zone_bits)
    if kind == ADD:
        return plan.first_add + target * plan.faces + plan.face_of[_side(pos, detail >> 3)]
    return plan.first_take + target if kind == TAKE else plan.rotate


@inlined
def move_of(pos: Position, plan: Plan, action: int) -> int:
    """Return the legal move that an action means, or ``ILLEGAL``."""
    if action < plan.first_add:
        wanted, value = plan.play_cards[action], plan.play_values[action] + 0
        group, cards = pos.hands[to_move(pos)] & showing(pos, value), 0
        if value <= pos.to_beat[count(wanted)]:
            return ILLEGAL
        while wanted:
            equal = group & ~cards & copies(pos, lowest(wanted))
            if not equal:
                return ILLEGAL
            cards |= equal & -equal
            wanted &= wanted - 1
        return cards << 2 | PLAY
    if action == plan.rotate:
        return ROTATE
    is_take = action >= plan.first_take
    target = action - plan.first_take if is_take else (action - plan.first_add) // plan.faces
    slot = (to_move(pos) + 1 << pos.zone_bits) + target
    slot -= pos.slots if slot >= pos.slots else 0
    if not rules.is_target(pos, slot):
        return ILLEGAL
    if is_take:
        return slot << 2 | TAKE
    side = plan.side_of[action - plan.first_add - target * plan.faces]
    equal = rules.addable(pos, slot) & copies(pos, side >> 1) & showing(pos, pos.faces[side] + 0)
    return (lowest(equal) << 3 | slot) << 2 | ADD if equal else ILLEGAL


@inlined
def _count_faces(
    pos: Position, plan: Plan, cards: int, start: int, cells: Observation | Mask
) -> None:
    while cards:
        # Unsigned, an index needs no test for a negative.
        cells[np.uint64(start + plan.face_of[_side(pos, lowest(cards))])] += np.float32(1)
        cards &= cards - 1


@inlined
def _spread(tally: int, start: int, cells: Observation) -> None:
    for lane in range(TEN):
        cells[np.uint64(start + lane)] = tally >> 6 * lane & 63


@inlined
def write_hand(pos: Position, plan: Plan, seat: int, cells: Mask) -> None:
    """Write a seat's copies of each of the encoding's cards into an array of zeros."""
    _count_faces(pos, plan, pos.hands[seat], 0, cells)


@inlined
def write_observation(pos: Position, plan: Plan, seat: int, cells: Observation) -> None:
    """Write what a seat may know into an array of zeros."""
    _count_faces(pos, plan, pos.hands[seat], plan.hand, cells)
    _spread(pos.ups[seat], plan.hand_ups, cells)
    _spread(pos.downs[seat], plan.hand_downs, cells)

    occupied = 0
    for slot in range(5):  # One loop over the sets costs fewer wrong guesses than a test of each.
        occupied |= int(pos.sets[slot] != 0) << slot
    while occupied:
        slot = lowest(occupied)
        occupied &= occupied - 1
        place, size, value = _place(pos, seat, slot), count(pos.sets[slot]), pos.set_values[slot]
        cells[plan.set_values + place * TEN + value - 1] = 1
        cells[plan.set_sizes + place] = size
        cells[plan.to_beat + size - 1] = value / TEN
        _spread(pos.set_downs[slot], plan.set_downs + place * TEN, cells)

    cards = pos.discards
    while cards:
        cells[np.uint64(plan.discards + plan.kind_of[lowest(cards)])] += np.float32(1)
        cards &= cards - 1

    dealt = count(pos.deck) // pos.players
    for other in range(pos.players):
        ahead, size = ahead_of(seat, other, pos.players), count(pos.hands[other])
        cells[plan.hand_sizes + ahead] = size / dealt
        cells[plan.out + ahead] = size == 0
        cells[plan.scores + ahead] = min(pos.scores[other], plan.top_score) / pos.target_score
        known = pos.hands[other] & pos.known
        _count_faces(pos, plan, known, plan.known + ahead * plan.faces, cells)

    cells[plan.turn + _place(pos, seat, pos.turn)] = 1
    if pos.starter != NOBODY:
        cells[plan.starter + ahead_of(seat, pos.starter, pos.players)] = 1
    if pos.winner != NOBODY:
        cells[plan.winner + ahead_of(seat, pos.winner, pos.players)] = 1
