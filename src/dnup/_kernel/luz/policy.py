"""``HeuristicBot``'s play of LUZ, move for move.

How a careful simulated player of LUZ chooses.

The playout policy scores a card by adding one learned weight from each of a few
tables. It sees the other hands, and in place of its own a *guess*, in which each
card has its median value. So a simulated player knows no more than a real one.

The simulated players of a LUZ search, whose styles are not known.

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

from itertools import accumulate
from math import comb, exp

import numpy as np

from dnup._kernel.common import (
    Floats,
    Ints,
    Records,
    Weights,
    below,
    chosen,
    count,
    highest,
    lowest,
    random_bits,
)
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.learned import cell, lay_out, learned, total
from dnup._kernel.luz.rules import (
    DEALS,
    FIRST_PLAY,
    TRICKS,
    TRUMPS,
    Position,
    after,
    apply,
    beating,
    color_of,
    first_gap,
    move_for,
    owed,
    playable,
    random_card,
    seen_by,
    suit,
)


def _medians(unseen: int, held: int) -> int:
    """Return, as bits, the median rank of each of so many held among so many unseen."""
    ranks = 0
    for i in range(held if held <= unseen else 0):
        ways = (comb(r, i) * comb(unseen - 1 - r, held - 1 - i) for r in range(unseen))
        ranks |= 1 << sum(2 * total < comb(unseen, held) for total in accumulate(ways))
    return ranks


_MEDIANS = np.array([[_medians(unseen, held) for held in range(16)] for unseen in range(13)])


@compiled
def guess(pos: Position, seat: int, among: int) -> int:
    """Return a seat's cards of some colours as it would guess them: each at its median (L15)."""
    guessed = 0
    rest = (pos.hands[seat] | pos.undealt) & among
    while rest:
        gap = first_gap(pos, seat, rest)
        rest ^= gap
        guessed |= chosen(gap, _MEDIANS[count(gap), count(gap & pos.hands[seat])])
    return guessed


@inlined
def _promise(card: int, others: int) -> int:
    same = suit(color_of(card))
    rivals, lower = count(others & same), count(others & same & (1 << card) - 1)
    if same == TRUMPS:
        return 40 + 65 * (lower + 1) // (rivals + 1)
    return 30 * lower // (rivals + 1) // (1 + 2 * (rivals - lower))


@inlined
def _chance_to_win(pos: Position, card: int) -> int:
    chance, seat = 100 * (pos.beaters >> card & 1), pos.turn
    for _ in range(pos.players - 1 - pos.trick_size):
        seat = after(pos, seat)
        cards = playable(pos.hands[seat], pos.led if pos.led else suit(color_of(card)))
        if not cards & ~beating(card):
            return 0
        if cards & beating(card) and owed(pos, seat) > 0:
            chance = chance * 3 // 5
    return chance


@compiled
def heuristic_moves(pos: Position, moves: Ints) -> int:
    """Write the moves that ``HeuristicBot`` draws from, in order, and return their number."""
    hand = cards = guess(pos, pos.turn, pos.deck)
    others, expected = seen_by(pos, pos.turn), 0
    while cards:
        expected += _promise(lowest(cards), others)
        cards &= cards - 1
    if pos.bets_made < pos.players:
        moves[0] = 2 * (expected // 100) + 1
        return 1
    n, least = 0, 1 << 62
    cards = playable(hand, pos.led)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        same, chance = suit(color_of(card)), _chance_to_win(pos, card)
        miss = expected - _promise(card, others) + chance - 100 * owed(pos, pos.turn) - 20
        cost = 4 * abs(miss) + 40 * count(hand & same) - 70 * int(same == TRUMPS)
        cost -= (card - lowest(same) + 1) * (9 if chance < 50 else 3)
        if cost < least:
            n, least = 0, cost
        if cost == least:
            moves[n] = move_for(hand, card)
            n += 1
    return n


_Context = tuple[int, int, int, int, int, int]


@inlined
def _power(guessed: int, others: int) -> int:
    """Return about how many half tricks a hand is worth."""
    power = count(guessed & TRUMPS)
    for color in range(5):
        rivals = others & suit(color)
        second = highest(rivals & ~(1 << (highest(rivals) & 63)))
        mine = guessed & suit(color)
        power += count(mine >> highest(rivals) + 1) + count(mine >> second + 1)
    return power


@inlined
def context(pos: Position) -> _Context:
    """Return what all of the mover's cards are judged against.

    That is: the others' cards; the cards that later players in this trick would play
    gladly, and reluctantly; the mover's need; its hand's power; and its mood, which runs
    from too strong a hand (0) to too weak a one (4), and is 5 when it needs no trick.
    """
    seat = other = pos.turn
    others = seen_by(pos, seat)
    eager = shy = 0
    for _ in range(pos.players - 1 - pos.trick_size):
        other = after(pos, other)
        cards = playable(pos.hands[other], pos.led)
        short = -int(owed(pos, other) > 0)
        eager |= cards & short
        shy |= cards & ~short
    due, safety = owed(pos, seat), pos.bets[seat] & 1
    # 0 if one more trick would be too many; then 0, 1, 1+, 2, 2+ and more to be won.
    need = max(0, min(2 * due + safety, 7))
    power = _power(pos.guesses[seat], others)
    mood = max(0, min((4 * due + 2 * safety - 2 * power + 10) // 3, 4)) if need else 5
    return others, eager, shy, need, power, mood


# The tables, whose axes ``features`` and ``bet_features`` name.
(_NEED, _TIME, _RANK, _LENGTH, _COVER, _RUFFS, *_BET_TABLES), WEIGHT_COUNT = lay_out(
    (8, 8, 4, 6),
    (8, 5, 6, 2),
    (6, 4, 2, 5, 3),
    (6, 4, 2, 3, 4, 2),
    (6, 4, 4, 6, 2),
    (6, 5, 3, 3, 2),
    (12, FIRST_PLAY),
    (6, 2, FIRST_PLAY),
    (4, 3, FIRST_PLAY),
    (12, FIRST_PLAY),
    (12, FIRST_PLAY),
    (12, FIRST_PLAY),
)
_POWER, _TRUMP_LENGTH, _TRUMP_HEIGHT, _TOPS, _BOTTOMS, _CLAIMS = _BET_TABLES

_ONES = sum(1 << 12 * color for color in range(5))
_LEAD, _FOLLOW, _RUFF, _DISCARD = range(4)
_LOSES, _DOOMED, _CONTESTED, _DUCKED, _WINS, _MAY_LOSE = range(6)


@inlined
def features(pos: Position, card: int, seen: _Context) -> tuple[int, ...]:
    """Return the numbers of the weights whose sum is the score of a guessed card."""
    others, eager, shy, need, power, mood = seen
    seat = other = pos.turn
    same = suit(color_of(card))
    mine, unseen = pos.guesses[seat] & same, (pos.hands[seat] | pos.undealt) & same
    trump, length = int(same == TRUMPS), count(mine)
    lower, higher = count(mine & (1 << card) - 1), count(mine >> card) - 1
    role = _LEAD if not pos.led else _FOLLOW if same == pos.led else _DISCARD - trump

    beaters, led = beating(card), pos.led if pos.led else same
    forced = ruffs = threats = 0
    for _ in range(pos.players - 1 - pos.trick_size):
        other = after(pos, other)
        cards = playable(pos.hands[other], led)
        forced |= int(cards & ~beaters == 0)
        ruffs |= int(cards & beaters & ~same != 0)
        threats |= cards & beaters
    outlook = _CONTESTED if threats & eager else _DUCKED if threats & shy else _WINS
    outlook = _DOOMED if forced else outlook
    sure_to_head = int(count(unseen & ~pos.beaters) <= lower)
    sure_to_lose = count(unseen & pos.beaters) <= higher
    if not pos.beaters >> card & 1:
        outlook = _LOSES if sure_to_lose else _MAY_LOSE

    above = count(others & same & beaters)
    under = count(others & same) - above
    left = (count(pos.hands[seat]) - 1) // 2
    ends = int(lower == 0) * 2 + int(higher == 0)
    has_trumps = int(pos.guesses[seat] & TRUMPS != 0)
    prospect = int(outlook >= _CONTESTED) + int(outlook == _WINS)
    return (
        cell(_NEED, (need, power, role, outlook)),
        cell(_TIME, (need, left, outlook, trump)),
        cell(_RANK, (mood, role, trump, above, prospect)),
        cell(_LENGTH, (mood, role, trump, length - 1, ends, has_trumps)),
        cell(_COVER, (mood, role, under, outlook, sure_to_head)),
        cell(_RUFFS, (mood, left, above, under, ruffs)),
    )


@inlined
def bet_features(pos: Position) -> tuple[int, ...]:
    """Return the numbers of the weights that score bet 0. Those of the other bets follow."""
    guessed, others = pos.guesses[pos.turn], seen_by(pos, pos.turn)
    values = 2 * pos.players + 2
    top, bottom = _ONES * (7 << values - 3), _ONES * 7
    short = claimed = 0
    for color in range(5):
        short += max(0, 2 - count(guessed & suit(color))) * int(suit(color) != TRUMPS)
    for seat in range(pos.players):
        claimed += (pos.bets[seat] >> 1) - TRICKS // pos.players if pos.bets[seat] >= 0 else 0
    trumps = guessed & TRUMPS
    return (
        cell(_POWER, (_power(guessed, others), 0)),
        cell(_TRUMP_LENGTH, (count(trumps), short // 2, 0)),
        cell(_TRUMP_HEIGHT, (count(trumps >> 12 + values // 2), count(trumps & top), 0)),
        cell(_TOPS, (count(guessed & top & ~TRUMPS), 0)),
        cell(_BOTTOMS, (count(guessed & bottom & ~TRUMPS), 0)),
        cell(_CLAIMS, (max(0, claimed + 5), 0)),
    )


@compiled
def careful_move(pos: Position, weights: Weights) -> int:
    """Return the playout policy's move. A little noise settles close calls."""
    if pos.bets_made < pos.players:
        rows, best, best_score = bet_features(pos), 0, -1 << 62
        for bet in range(FIRST_PLAY):
            score = total(weights, rows, bet)
            best = bet if score > best_score else best
            best_score = max(score, best_score)
        return best
    cards = playable(pos.guesses[pos.turn], pos.led)
    best, best_score = lowest(cards), -1 << 62
    if cards & cards - 1:
        seen, noise = context(pos), random_bits(pos)
        while cards:
            score = total(weights, features(pos, lowest(cards), seen), 0) + (noise & 15)
            best = lowest(cards) if score > best_score else best
            best_score = max(score, best_score)
            cards &= cards - 1
            noise >>= 4
    return move_for(pos.guesses[pos.turn], best)


@compiled
def prepare(pos: Position) -> None:
    """Work out every seat's guess, which ``careful_move`` needs."""
    for seat in range(pos.players):
        pos.guesses[seat] = guess(pos, seat, pos.deck)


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
