"""How a careful simulated player of LUZ chooses.

The playout policy scores a card by adding one learned weight from each of a few
tables. It sees the other hands, and in place of its own a *guess*, in which each
card has its median value. So a simulated player knows no more than a real one.
"""

from dnup._kernel.bits import Weights, count, highest, lowest, random_bits
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.luz.heuristic import guess
from dnup._kernel.luz.position import (
    FIRST_PLAY,
    TRICKS,
    TRUMPS,
    Position,
    after,
    beating,
    color_of,
    move_for,
    owed,
    playable,
    seen_by,
    suit,
)
from dnup._kernel.weights import cell, lay_out, total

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
