"""How the network sees LUZ: the position after a move, as the seat that made it knows it.

A card is played blind, so it is judged once for each value that it may turn out to have. The cards
that stay in the hand count as their likeliest values. Only the trump is told from the other
colours, so what is learned of one serves all.

An outcome is ``16 * miss + makers``. The miss is 0 if the mover makes its bet, and otherwise the
tricks by which it fails, up to 3. Each later seat that makes its bet is a bit of the makers.
"""

from math import comb, exp, sqrt
from typing import Annotated, Any, Protocol

import numpy as np

from dnup._kernel import learned
from dnup._kernel.common import Floats, ahead_of, clear, nth, without_lowest
from dnup._kernel.compiler import compiled, count, highest, inlined, lowest, record_type
from dnup._kernel.learned import Network, Singles, Worth, cell, note
from dnup._kernel.luz import rules
from dnup._kernel.luz.rules import FIRST_PLAY, NO_BET, Position, after, color_of, owed, suit


class Mind(learned.Mind, Protocol):
    """Scratch space, with room for the sum of the others' odds, by makers."""

    totals: Annotated[Floats, np.float64, 16]


MIND = record_type(Mind)
#: About what a bet that is yet to be placed pays in deal 1, and the tricks by which one is missed.
_USUAL_PRIZE, _USUAL_MISS = 8, 1.2
_ANY_CARD: Any = np.int64(-1)
_WAYS = np.array([[comb(n, k) for k in range(13)] for n in range(13)], np.float64)

TABLES = learned.Tables()
_STAGE = TABLES.add(3, 11, 5)
_POWER = TABLES.add(2, 4, 9, 6)
_RIVAL = TABLES.add(4, 10, 2)
_WEAKNESS = TABLES.add(4, 6, 4, 5)
_CARD = TABLES.add(2, 8, 6, 4)
_COLOR = TABLES.add(2, 5, 4, 8)
_DUEL = TABLES.add(2, 4, 4, 4, 2, 2)
_NEED = TABLES.add(10, 2, 11)
_CLAIMS = TABLES.add(11, 5)
_TRICK = TABLES.add(4, 5, 6, 2)
_RANK = TABLES.add(4, 2, 5, 4)
_AHEAD = TABLES.add(5, 5, 5)
_REPLY = TABLES.add(4, 5, 5, 2)
_CHOICE = TABLES.add(4, 2, 4, 4)
_SCORE = TABLES.add(4, 4, 9)
_CONTEST = TABLES.add(2, 3, 3, 3, 3, 4)
_TRUMPS = TABLES.add(4, 4, 4, 4)
_VOIDS = TABLES.add(4, 3, 3, 6)


@inlined
def _typical(unseen: int, held: int) -> int:
    """Return the likeliest values of so many cards among some unseen ones."""
    cards, room = 0, count(unseen) + 1
    for i in range(1, held + 1):
        cards |= 1 << nth(unseen, (2 * i * room + held) // (2 * held + 2) - 1)
    return cards


@inlined
def _guess(pos: Position) -> int:
    hand = pos.hands[pos.turn]
    cards, rest = 0, hand | pos.undealt
    while rest:
        gap = rules.first_gap(pos, pos.turn, rest)
        cards |= _typical(gap, count(hand & gap))
        rest ^= gap
    return cards


@inlined
def _urge(pos: Position, seat: int) -> int:
    """Return 0 if a seat has too many tricks, 1 if enough, 2 if it may win one, or 2 + its need."""
    due, bead = owed(pos, seat), pos.bets[seat] & 1
    return 2 + due if due > 0 else max(0, due + bead + 1)


@inlined
def _note_rivals(pos: Position, guessed: int, mind: Mind) -> None:
    """Start a description with the stage of the deal, and each other seat's need and strength."""
    seat, mind.noted = pos.turn, 0
    betting, live = pos.bets_made < pos.players, rules.seen_by(pos, seat) | guessed
    left, earlier = count(guessed) - 1 + betting, pos.bets_made if betting else pos.trick_size
    note(mind, cell(_STAGE, (pos.players - 3, left, earlier)))
    tops = seconds = bottoms = 0
    for color in range(5):
        cards = live & suit(color)
        if cards:
            tops |= 1 << highest(cards)
            seconds |= cards & 1 << (highest(cards & ~tops) & 63)
            bottoms |= cards ^ without_lowest(cards, 2)
    for place in range(pos.players - 1):
        seat = after(pos, seat)
        hand, has_bet = pos.hands[seat], pos.bets[seat] != NO_BET
        due = max(0, owed(pos, seat) + 3) if has_bet else 0
        urge, trumps = (_urge(pos, seat) if has_bet else 0), count(hand & pos.trumps)
        high_trumps = count(hand & (tops | seconds) & pos.trumps)
        power = 2 * count(hand & tops) + count(hand & seconds) + high_trumps
        note(mind, cell(_POWER, (int(has_bet), place, power, urge)))
        note(mind, cell(_RIVAL, (place, due, pos.bets[seat] & 1)))
        lead = (pos.scores[seat] - pos.scores[pos.turn] + 7) // 15
        note(
            mind, cell(_SCORE, (max(0, 3 - pos.rounds + pos.round_number), place, max(0, lead + 4)))
        )
        note(mind, cell(_WEAKNESS, (place, urge, count(hand & bottoms), trumps)))
        voids = 0
        for color in range(5):
            voids += int(hand & suit(color) == 0) * int(suit(color) != pos.trumps)
        note(mind, cell(_VOIDS, (place, voids, trumps, urge)))


@compiled
def _note_color(pos: Position, same: int, mine: int, mind: Mind) -> None:
    """Note the mover's guessed cards of one colour, and how they stand to each other hand's."""
    seat, trump, length = pos.turn, int(same == pos.trumps), count(mine)
    others = rules.seen_by(pos, seat) & same
    note(mind, cell(_COLOR, (trump, length, count(pos.undealt & same), count(others))))
    if not mine and not trump:
        return
    eager_tops = shy_tops = bottoms = 0
    rounds = 3  # of this colour, until someone can ruff
    for place in range(pos.players - 1):
        seat = after(pos, seat)
        theirs = pos.hands[seat] & same
        edge = 2 * int(mine > theirs) + int(lowest(mine) > lowest(theirs))
        eager, ruffs = int(owed(pos, seat) > 0), int(pos.hands[seat] & pos.trumps != 0)
        note(mind, cell(_DUEL, (trump, length, count(theirs), edge, eager, ruffs)))
        if trump:
            note(mind, cell(_TRUMPS, (place, length, count(theirs), edge)))
        top = theirs & 1 << (highest(theirs) & 63)
        eager_tops, shy_tops = eager_tops | top * eager, shy_tops | top * (1 - eager)
        bottoms |= theirs & -theirs
        rounds = min(rounds, count(theirs) if ruffs else 3)
    while mine:
        card = lowest(mine)
        mine &= mine - 1
        above = count(others >> card)
        note(mind, cell(_CARD, (trump, above, count(others) - above, length - 1)))
        tops = count(eager_tops >> card), count(shy_tops >> card)
        note(mind, cell(_CONTEST, (trump, *tops, count(bottoms >> card), count(mine), rounds)))


@compiled
def _note_all_but(pos: Position, color: int, guessed: int, network: Network, mind: Mind) -> None:
    """Share what stays the same whichever card of a colour is played."""
    _note_rivals(pos, guessed, mind)
    for other in range(5):
        if other != color:
            _note_color(pos, suit(other), guessed & suit(other), mind)
    if not pos.trumps:  # No trump is like one that nobody holds, which the network has met.
        _note_color(pos, pos.trumps, pos.trumps, mind)
    learned.share(mind, network)


@inlined
def _note_need(pos: Position, due: int, bead: int, left: int, mind: Mind) -> None:
    note(mind, cell(_NEED, (max(0, due + 2), bead, left)))


@inlined
def _claimed(pos: Position) -> int:
    """Return how many tricks the other seats that have bet still need."""
    tricks = 0
    for seat in range(pos.players):
        tricks += max(0, owed(pos, seat)) * (seat != pos.turn)
    return tricks


@inlined
def _judge_bet(pos: Position, bet: int, network: Network, mind: Mind) -> None:
    mind.noted, later = mind.shared, pos.players - 1 - pos.bets_made
    _note_need(pos, bet >> 1, bet & 1, pos.hand_size, mind)
    excess = _claimed(pos) + (bet >> 1) + pos.hand_size * later // pos.players - pos.hand_size
    note(mind, cell(_CLAIMS, (max(0, excess + 5), 1 + later)))
    learned.judge(mind, network, 1.0)


@compiled
def _note_card(pos: Position, card: int, kept: int, mind: Mind) -> None:
    """Note the trick once a card is in it, and the cards of its colour that the mover keeps."""
    seat = other = pos.turn
    same, mind.noted = suit(color_of(card)), mind.shared
    _note_color(pos, same, kept, mind)
    trump, heads = int(same == pos.trumps), pos.beaters >> card & 1
    role = rules.role_of(pos, card)
    beaters, led = rules.beating(pos, card) if heads else pos.beaters, pos.led if pos.led else same
    later, threat = pos.players - 1 - pos.trick_size, 0
    for place in range(later):
        other = after(pos, other)
        cards, urge = rules.playable(pos.hands[other], led), _urge(pos, other)
        over, under = count(cards & beaters), count(cards & ~beaters)
        reply = 0 if not over else 1 + int(not under) + 2 * int(not cards & led)
        note(mind, cell(_REPLY, (place, reply, urge, heads)))
        note(mind, cell(_CHOICE, (place, int(cards & led != 0), over, under)))
        threat = max(threat, 0 if not over else 3 if not under else 1 + int(urge > 2))
    wins, left = heads & int(threat == 0), count(pos.hands[seat]) - 1
    _note_need(pos, owed(pos, seat) - wins, pos.bets[seat] & 1, left, mind)
    note(mind, cell(_CLAIMS, (max(0, _claimed(pos) + max(0, owed(pos, seat)) - left + 4), 0)))
    note(mind, cell(_TRICK, (role, heads * (1 + threat), _urge(pos, seat), trump)))
    rivals = rules.seen_by(pos, seat) & same
    above = count(rivals >> card)
    note(mind, cell(_RANK, (role, trump, above, count(rivals) - above)))
    ahead = seat if heads else pos.ahead
    place = ahead_of(seat, ahead, pos.players)
    note(mind, cell(_AHEAD, (place, _urge(pos, ahead), threat + int(later > 0))))


@inlined
def _gap_of(pos: Position, card: int) -> int:
    """Return the run of unseen cards that holds one of the mover's."""
    rest = (pos.hands[pos.turn] | pos.undealt) & suit(color_of(card))
    while not rules.first_gap(pos, pos.turn, rest) >> card & 1:
        rest ^= rules.first_gap(pos, pos.turn, rest)
    return rules.first_gap(pos, pos.turn, rest)


@inlined
def _judge_play(
    pos: Position, move: int, guessed: int, shown: int, network: Network, mind: Mind
) -> None:
    """Judge a play for each card among the ``shown`` that it may turn out to be (L15)."""
    card = rules.card_for(guessed, move)
    cards = gap = _gap_of(pos, card)
    lower, higher = count(guessed & gap & (1 << card) - 1), count(guessed & gap & -2 << card)
    elsewhere, ways = guessed & suit(color_of(card)) & ~gap, _WAYS[count(gap), lower + higher + 1]
    cards &= shown
    while cards:
        card = lowest(cards)
        below, above = gap & (1 << card) - 1, gap & -2 << card
        chance = _WAYS[count(below), lower] * _WAYS[count(above), higher] / ways
        if chance:
            kept = elsewhere | _typical(below, lower) | _typical(above, higher)
            _note_card(pos, card, kept, mind)
            learned.judge(mind, network, chance if shown == _ANY_CARD else 1.0)
        cards &= cards - 1


@compiled
def _judge_move(
    pos: Position, move: int, guessed: int, shown: int, network: Network, mind: Mind
) -> None:
    clear(mind.outlook)
    if move < FIRST_PLAY:
        _judge_bet(pos, move, network, mind)
    else:
        _judge_play(pos, move, guessed, shown, network, mind)


@inlined
def _color_played(move: int) -> int:
    return -1 if move < FIRST_PLAY else (move - FIRST_PLAY) // 10


@inlined
def write_outcome(pos: Position, seat: int, outlook: Singles) -> None:
    """Write the outlook that is sure of how this deal has ended for a seat."""
    clear(outlook)
    outcome = 0 if rules.deal_score(pos, seat) > 0 else 16 * min(abs(owed(pos, seat)), 3)
    for place in range(pos.players - 1):
        seat = after(pos, seat)
        outcome += int(rules.deal_score(pos, seat) > 0) << place
    outlook[outcome] = 1


@inlined
def _spread(pos: Position) -> float:
    """Return the lead after this deal that makes a player e times as likely to win."""
    variance = 0.0
    for later in range(pos.round_number + 1, pos.rounds + 1):
        variance += (7.5 * later + _USUAL_MISS * pos.penalty) ** 2
    # Even the last deal has some, since an outcome does not say how far the others miss.
    return int(0.52 * sqrt(variance) + 0.5) if variance else 1 + 0.4 * pos.penalty


@inlined
def _write_worths(pos: Position, mind: Mind) -> None:
    """Write the mover's chance of winning the game after each outcome, without a bead and with."""
    seat, spread, rivals = pos.turn, _spread(pos), pos.players - 1
    totals, other = mind.totals, seat
    totals[0] = 0
    widest = max(40.0, 20 + 10 * pos.round_number / spread)  # No prize makes up for such a lead.
    for place in range(rivals):
        other = after(pos, other)
        lead = max(-widest, min((pos.scores[other] - pos.scores[seat]) / spread, widest))
        bet = pos.bets[other]
        prize = pos.round_number * (_USUAL_PRIZE if bet == NO_BET else 10 >> (bet & 1))
        made, missed = exp(lead + prize / spread), exp(lead - _USUAL_MISS * pos.penalty / spread)
        for makers in range(1 << place):
            totals[makers | 1 << place] = totals[makers] + made
            totals[makers] += missed
    for bead in range(2):
        clear(mind.worths[bead])
        for miss in range(4):
            odds = exp((-pos.penalty * miss if miss else pos.round_number * (10 >> bead)) / spread)
            for makers in range(1 << rivals):
                mind.worths[bead, 16 * miss + makers] = odds / (odds + totals[makers])


@compiled
def value_moves(pos: Position, network: Network, mind: Mind) -> int:
    """Leave the legal moves and their values in the mind, and return their number."""
    _write_worths(pos, mind)
    n, guessed = rules.legal_moves(pos, mind.moves[:]), _guess(pos)
    for i in range(n):
        move = mind.moves[i]
        if i == 0 or _color_played(move) != _color_played(mind.moves[i - 1]):
            _note_all_but(pos, _color_played(move), guessed, network, mind)
        _judge_move(pos, move, guessed, _ANY_CARD, network, mind)
        bead = (move if move < FIRST_PLAY else pos.bets[pos.turn]) & 1
        learned.conclude(mind, i, mind.worths[bead])
    return n


@inlined
def neural_move(pos: Position, network: Network, mind: Mind, draw: int) -> int:
    """Return the network's move. LUZ always ends, and so has no use for the draw."""
    value_moves(pos, network, mind)
    return int(mind.moves[mind.best])


@compiled
def review(pos: Position, move: int, network: Network, mind: Mind) -> None:
    """Leave in the mind the features and the outlook of what a move in fact leads to."""
    guessed = _guess(pos)
    _note_all_but(pos, _color_played(move), guessed, network, mind)
    shown = 0 if move < FIRST_PLAY else 1 << rules.card_for(pos.hands[pos.turn], move)
    _judge_move(pos, move, guessed, shown, network, mind)


@compiled
def appraise(pos: Position, move: int, network: Network, mind: Mind, _: Floats) -> Worth:
    """Return what a play is worth to the mover, once it has seen the card."""
    _write_worths(pos, mind)
    review(pos, move, network, mind)
    bead, points = pos.bets[pos.turn] & 1, 0.0
    for outcome in range(learned.OUTCOMES):
        paid = -pos.penalty * (outcome >> 4) if outcome >> 4 else pos.round_number * (10 >> bead)
        points += mind.outlook[outcome] * paid
    return learned.worth_of(mind, mind.worths[bead]), points
