"""How LUZ's simulated players choose: as ``HeuristicBot`` does, or in one of a search's styles.

They see the other hands, and in place of their own a *guess*, in which each card has its median
value. So a simulated player knows no more than a real one.

A search that counts on one way of playing bets too finely for any other. So each sampled world
gives every opponent a style, as likely as its plays in this deal make it. A ``CAREFUL`` player goes
by the playout policy, as the searching seat always does. A ``DIRECT`` one plays the top of a colour
while short of the bet, and then the bottom. A ``RANDOM`` one plays any legal card.
"""

from itertools import accumulate
from math import comb, exp

import numpy as np

from dnup._kernel import learned
from dnup._kernel.chance import below, random_bits
from dnup._kernel.common import Floats, Ints, Records, chosen
from dnup._kernel.compiler import compiled, count, highest, inlined, lowest
from dnup._kernel.learned import Weights, cell, total
from dnup._kernel.luz import rules
from dnup._kernel.luz.rules import FIRST_PLAY, Position, color_of, owed, playable, suit


def _medians(unseen: int, held: int) -> int:
    """Return, as bits, the median rank of each of so many held among so many unseen."""
    ranks = 0
    for i in range(held if held <= unseen else 0):
        ways = (comb(r, i) * comb(unseen - 1 - r, held - 1 - i) for r in range(unseen))
        ranks |= 1 << sum(2 * total < comb(unseen, held) for total in accumulate(ways))
    return ranks


_MEDIANS = np.array([[_medians(unseen, held) for held in range(16)] for unseen in range(13)])


@compiled
def _guess(pos: Position, seat: int, among: int) -> int:
    """Return a seat's cards of some colours as it would guess them: each at its median (L15)."""
    guessed = 0
    rest = (pos.hands[seat] | pos.undealt) & among
    while rest:
        gap = rules.first_gap(pos, seat, rest)
        rest ^= gap
        guessed |= chosen(gap, _MEDIANS[count(gap), count(gap & pos.hands[seat])])
    return guessed


@inlined
def _promise(pos: Position, card: int, others: int) -> int:
    same = suit(color_of(card))
    rivals, lower = count(others & same), count(others & same & (1 << card) - 1)
    if same == pos.trumps:
        return 40 + 65 * (lower + 1) // (rivals + 1)
    return 30 * lower // (rivals + 1) // (1 + 2 * (rivals - lower))


@compiled
def _promised(pos: Position, hand: int, others: int) -> int:
    promised = 0
    while hand:
        promised += _promise(pos, lowest(hand), others)
        hand &= hand - 1
    return promised


@inlined
def _scale(pos: Position, guessed: int, others: int) -> int:
    """Return the percentage of its promise that a card counts for under these rules."""
    if pos.is_usual:
        return 100
    promised = 1
    for seat in range(pos.players):
        hand = guessed if seat == pos.turn else pos.hands[seat]
        promised += _promised(pos, hand, (guessed | others) ^ hand)
    return 9000 * count(guessed) // promised


@inlined
def _chance_to_win(pos: Position, card: int) -> int:
    chance, seat = 100 * (pos.beaters >> card & 1), pos.turn
    for _ in range(pos.players - 1 - pos.trick_size):
        seat = rules.after(pos, seat)
        cards = playable(pos.hands[seat], pos.led if pos.led else suit(color_of(card)))
        if not cards & ~rules.beating(pos, card):
            return 0
        if cards & rules.beating(pos, card) and owed(pos, seat) > 0:
            chance = chance * 3 // 5
    return chance


@compiled
def heuristic_moves(pos: Position, moves: Ints) -> int:
    """Write the moves that ``HeuristicBot`` draws from, in order, and return their number."""
    hand, others = _guess(pos, pos.turn, pos.deck), rules.seen_by(pos, pos.turn)
    promised, scale = _promised(pos, hand, others), _scale(pos, hand, others)
    if pos.bets_made < pos.players:
        moves[0] = 2 * min(promised * scale // 10_000, pos.hand_size) + 1
        return 1
    n, least = 0, 1 << 62
    cards = playable(hand, pos.led)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        same, chance = suit(color_of(card)), _chance_to_win(pos, card)
        expected = (promised - _promise(pos, card, others)) * scale // 100
        miss = expected + chance - 100 * owed(pos, pos.turn) - 20
        cost = 4 * abs(miss) + 40 * count(hand & same) - 70 * int(same == pos.trumps)
        cost -= (card - lowest(same) + 1) * (9 if chance < 50 else 3)
        if cost < least:
            n, least = 0, cost
        if cost == least:
            moves[n] = rules.move_for(hand, card)
            n += 1
    return n


_Context = tuple[int, int, int, int, int, int]


@inlined
def _power(pos: Position, guessed: int, others: int) -> int:
    """Return about how many half tricks a hand is worth."""
    power = count(guessed & pos.trumps)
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
    others = rules.seen_by(pos, seat)
    eager = shy = 0
    for _ in range(pos.players - 1 - pos.trick_size):
        other = rules.after(pos, other)
        cards = playable(pos.hands[other], pos.led)
        short = -int(owed(pos, other) > 0)
        eager |= cards & short
        shy |= cards & ~short
    due, safety = owed(pos, seat), pos.bets[seat] & 1
    # 0 if one more trick would be too many; then 0, 1, 1+, 2, 2+ and more to be won.
    need = max(0, min(2 * due + safety, 7))
    power = _power(pos, pos.guesses[seat], others)
    mood = max(0, min((4 * due + 2 * safety - 2 * power + 10) // 3, 4)) if need else 5
    return others, eager, shy, need, power, mood


TABLES = learned.Tables()
_NEED = TABLES.add(8, 8, 4, 6)
_TIME = TABLES.add(8, 5, 6, 2)
_RANK = TABLES.add(6, 4, 2, 5, 3)
_LENGTH = TABLES.add(6, 4, 2, 3, 4, 2)
_COVER = TABLES.add(6, 4, 4, 6, 2)
_RUFFS = TABLES.add(6, 5, 3, 3, 2)
_POWER = TABLES.add(12, FIRST_PLAY)
_TRUMP_LENGTH = TABLES.add(6, 2, FIRST_PLAY)
_TRUMP_HEIGHT = TABLES.add(4, 3, FIRST_PLAY)
_TOPS = TABLES.add(12, FIRST_PLAY)
_BOTTOMS = TABLES.add(12, FIRST_PLAY)
_CLAIMS = TABLES.add(12, FIRST_PLAY)

_ONES = sum(1 << 12 * color for color in range(5))
_LOSES, _DOOMED, _CONTESTED, _DUCKED, _WINS, _MAY_LOSE = range(6)


@inlined
def features(pos: Position, card: int, seen: _Context) -> tuple[int, ...]:
    """Return the numbers of the weights whose sum is the score of a guessed card."""
    others, eager, shy, need, power, mood = seen
    seat = other = pos.turn
    same = suit(color_of(card))
    mine, unseen = pos.guesses[seat] & same, (pos.hands[seat] | pos.undealt) & same
    trump, length = int(same == pos.trumps), count(mine)
    lower, higher = count(mine & (1 << card) - 1), count(mine >> card) - 1
    role = rules.role_of(pos, card)

    beaters, led = rules.beating(pos, card), pos.led if pos.led else same
    forced = ruffs = threats = 0
    for _ in range(pos.players - 1 - pos.trick_size):
        other = rules.after(pos, other)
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
    has_trumps = int(pos.guesses[seat] & pos.trumps != 0)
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
    guessed, others = pos.guesses[pos.turn], rules.seen_by(pos, pos.turn)
    values = count(pos.deck) // 5
    top, bottom = _ONES * (7 << values - 3), _ONES * 7
    short = claimed = 0
    for color in range(5):
        short += max(0, 2 - count(guessed & suit(color))) * int(suit(color) != pos.trumps)
    for seat in range(pos.players):
        if pos.bets[seat] != rules.NO_BET:
            claimed += (pos.bets[seat] >> 1) - pos.hand_size // pos.players
    trumps = guessed & pos.trumps
    high_trumps = count(trumps >> lowest(pos.trumps) + values // 2)
    return (
        cell(_POWER, (_power(pos, guessed, others), 0)),
        cell(_TRUMP_LENGTH, (count(trumps), short // 2, 0)),
        cell(_TRUMP_HEIGHT, (high_trumps, count(trumps & top), 0)),
        cell(_TOPS, (count(guessed & top & ~pos.trumps), 0)),
        cell(_BOTTOMS, (count(guessed & bottom & ~pos.trumps), 0)),
        cell(_CLAIMS, (max(0, claimed + 5), 0)),
    )


@inlined
def _fair_bet(pos: Position) -> int:
    """Return a bet for cards that the policy has not learned: the hand's share of all the power."""
    guessed = pos.guesses[pos.turn]
    live = guessed | rules.seen_by(pos, pos.turn)
    powers = 0
    for seat in range(pos.players):
        hand = guessed if seat == pos.turn else pos.hands[seat]
        powers += 1 + _power(pos, hand, live ^ hand)
    return 2 * (pos.hand_size * (1 + _power(pos, guessed, live ^ guessed)) // powers) + 1


@compiled
def _careful_move(pos: Position, weights: Weights) -> int:
    """Return the playout policy's move. A little noise settles close calls."""
    if pos.bets_made < pos.players:
        if not pos.is_usual:
            return _fair_bet(pos)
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
    return rules.move_for(pos.guesses[pos.turn], best)


_WEIGHTS = learned.shipped_policy("luz")


@compiled
def playout_move(pos: Position, moves: Ints) -> int:
    """Return the playout policy's move in any position, by the shipped weights."""
    pos.guesses[pos.turn] = _guess(pos, pos.turn, pos.deck)
    return _careful_move(pos, _WEIGHTS)


@compiled
def prepare(pos: Position) -> None:
    """Work out every seat's guess, which a careful player needs."""
    for seat in range(pos.players):
        pos.guesses[seat] = _guess(pos, seat, pos.deck)


CAREFUL, DIRECT, RANDOM = range(3)
#: How likely each style is before any card is played.
_PRIOR = (0.5, 0.35, 0.15)
#: How often a player of a style strays from it. Careful players differ a lot.
_CAREFUL_STRAYS, _DIRECT_STRAYS = 0.4, 0.05


@compiled
def advance(pos: Position, move: int) -> None:
    """Make a legal move, and keep the mover's guess up to date."""
    seat = pos.turn
    rules.apply(pos, move)
    if move >= FIRST_PLAY and pos.styles[seat] == CAREFUL:
        same = suit((move - FIRST_PLAY) // 10)
        pos.guesses[seat] = pos.guesses[seat] & ~same | _guess(pos, seat, same)


@inlined
def _direct_card(pos: Position, cards: int) -> int:
    """Return the highest of some cards if the mover is short of its bet, else the lowest."""
    return highest(cards) if owed(pos, pos.turn) > 0 else lowest(cards)


@compiled
def policy_move(pos: Position, weights: Weights, moves: Ints) -> int:
    """Return a move in the mover's style. All styles bet alike."""
    style, hand = pos.styles[pos.turn], pos.hands[pos.turn]
    if style == CAREFUL or pos.bets_made < pos.players:
        return _careful_move(pos, weights)
    card = rules.random_card(pos)
    if style == DIRECT:
        card = _direct_card(pos, hand & suit(color_of(card)))
    return rules.move_for(hand, card)


@inlined
def _rewind(pos: Position) -> None:
    """Take back every card played in this deal, or since it was set up by hand."""
    for seat in range(pos.players):
        pos.hands[seat] |= pos.shown[seat]
        pos.shown[seat] = 0
    for end in range(pos.players, pos.plays_made + 1, pos.players):  # A trick's winner leads next.
        pos.tricks_won[pos.played_seats[end] if end < pos.plays_made else pos.leader] -= 1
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
        same, move = cards & suit(color_of(card)), rules.move_for(cards, card)
        careful = count(cards) * (_careful_move(pos, weights) == move)
        direct = count(same) * (_direct_card(pos, same) == card)
        odds[seat, CAREFUL] *= _CAREFUL_STRAYS + (1 - _CAREFUL_STRAYS) * careful
        odds[seat, DIRECT] *= _DIRECT_STRAYS + (1 - _DIRECT_STRAYS) * direct
        advance(pos, move)


def prepare_search(slots: Records) -> Weights:
    """Give ``slots[0]`` guesses, and beliefs from this deal's plays. Return the policy's weights.

    ``slots[1]`` is scratch space.
    """
    root, weights = slots[0], learned.shipped_policy("luz")
    prepare(root)
    odds = np.array([_PRIOR] * root.players)
    _weigh_plays(slots, weights, odds)
    odds[root.turn] = np.arange(3) == CAREFUL
    cuts = 1024 * odds.cumsum(axis=1)[:, :2] / odds.sum(axis=1, keepdims=True)
    root.beliefs[: cuts.size] = cuts.ravel()
    return weights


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
    if pos.round_number == pos.rounds:
        return 1.0 if pos.winner == seat else 0.0
    total, spread = 0.0, spreads[0]
    for other in range(pos.players):
        total += exp((pos.scores[other] - pos.scores[seat]) / spread)
    return 1 / total
