"""Every bet and result of LUZ, every pattern of ties, small endgames and whole small games."""

from collections import Counter
from itertools import combinations, product
from random import Random

from dnup import luz
from dnup.testing._invariants import hold
from tests.formal.lockstep import (
    Lockstep,
    a_seat_knows_what_the_model_says,
    face,
    the_moves_are_the_models,
    the_odds_are_those_of_enumeration,
)

BETS = [luz.Bet(tricks, safety) for tricks in range(11) for safety in (False, True)]


def rigged_deal(players, takers):
    """Return a deal in which ``takers`` win the ten tricks in turn, if all play ``CARDS``.

    Everyone has two cards of each colour, one from a low block of values and one from a high.
    """
    hands = [[] for _ in range(players)]
    for trick, taker in enumerate(takers):
        color, block = divmod(trick, 2)
        for rank in range(players):
            value = (block + 1) * players - rank
            hands[(taker + rank) % players].append(luz.Card(luz.Color(color), value))
    return hands


CARDS = [luz.Play(color, 0) for color in luz.Color for _ in range(2)]


def play_deal(pair, bets):
    """Play a rigged deal with these bets by seat, and check in full the move that scores it."""
    players, opener = pair.state.players, pair.state.to_move
    moves = [bets[(opener + turn) % players] for turn in range(players)]
    moves += [card for card in CARDS for _ in range(players)]
    pair.hurry(moves[:-1])
    pair.play(moves[-1])


def every_bet(players):
    """Play every bet with every number of tricks won in every deal, through whole games."""
    seen = set()
    for won, bet in product(range(11), BETS):
        deal = rigged_deal(players, [0] * won + [1] * (10 - won))
        pair = Lockstep(luz.new_game(players, seed=0, deals=[deal] * 4))
        for round in range(1, 5):
            before = pair.state.scores[0]
            play_deal(pair, [bet] * players)
            assert pair.state.scores[0] - before == luz.score_bet(bet, won, round)
            seen.add((bet, won, round))
    return Counter({"bets, results and deals": len(seen)})


def game_of_misses(players, first, misses):
    """Play deals in which each seat misses its bet by so many tricks, from 1 to 5."""
    takers = [trick % players for trick in range(10)]
    deals = [rigged_deal(players, takers)] * 4
    pair = Lockstep(luz.new_game(players, seed=0, deals=deals, first=first))
    for by_seat in misses:
        play_deal(pair, [luz.Bet(takers.count(seat) + by) for seat, by in enumerate(by_seat)])
    return pair.state


def every_tie(players):
    """End games with each seat behind, level on the total alone, or level on deal 4 too (L13)."""
    # By how much each kind misses in deals 1 and 4. Those behind have the best last deal.
    kinds = {"behind": (5, 1), "level on the total": (1, 3), "level on both": (2, 2)}
    tally = Counter()
    for pattern, first in product(product(kinds, repeat=players), range(players)):
        if "level on both" in pattern:
            early, last = zip(*map(kinds.get, pattern), strict=True)
            end = game_of_misses(players, first, [early, [1] * players, [1] * players, last])
            in_turn = [(first + 3 + turn) % players for turn in range(players)]
            assert end.winner == next(s for s in in_turn if pattern[s] == "level on both")
            tally["ties for the win"] += 1
    return tally


def every_lead_of_deal_four():
    """Start deal 4 of three players with every order of their scores, ties included (L6)."""
    tally = Counter()
    for misses, first in product(product((1, 2, 3), repeat=3), range(3)):
        state = game_of_misses(3, first, [misses] * 3)
        in_turn = [(first + turn) % 3 for turn in range(3)]
        assert state.to_move == next(seat for seat in in_turn if misses[seat] == min(misses))
        tally["orders of scores before deal 4"] += 1
    return tally


def every_line(players, tricks, seed):
    """Play at random to the last tricks of a deal, and then check every line of play from there."""
    rng, round = Random(seed), 4 - seed % 4
    pair = Lockstep(luz.new_game(players, seed=seed, first=seed % players))
    while (pair.state.round, sum(pair.state.tricks_won)) != (round, 10 - tricks):
        pair.hurry([rng.choice(pair.state.legal_moves())])
    waiting, tally = [pair], Counter(endgames=1)
    while waiting:
        here = waiting.pop()
        tally["positions"] += 1
        view = here.state.view(here.state.to_move)
        hold([the_odds_are_those_of_enumeration], here.state, None, view, here.model)
        for move in here.state.legal_moves():
            there = here.copy()
            there.play(move)
            if there.state.round == round and not there.state.is_over:
                waiting.append(there)
            else:
                tally["lines"] += 1
    return tally


def every_deal(deck, players, size):
    """Yield every way to give each seat so many of the deck's cards."""
    for hand in combinations(deck, size):
        rest = [card for card in deck if card not in hand]
        for others in every_deal(rest, players - 1, size) if players > 1 else [()]:
            yield hand, *others


def redealt(pair, deal):
    """Return a round that has just been dealt, with other cards."""
    model = pair.model.copy()
    model.needs_deal = True
    model.deal([map(face, hand) for hand in deal])
    return Lockstep(pair.state.with_deal(deal), model)


def lines_from(state, model, in_full, line=()):
    """Yield each way to play a deal out, with the tricks that it gives each seat."""
    hold([the_moves_are_the_models], state, None, state, model)
    if in_full:
        hold([the_odds_are_those_of_enumeration], state, None, state.view(state.to_move), model)
    for move in state.legal_moves():
        if in_full:
            Lockstep(state, model.copy()).play(move)
        twin = model.copy()
        twin.play(str(move), check=False)
        if any(twin.hands):
            yield from lines_from(state.apply(move), twin, in_full, (*line, move))
            continue
        # A view stays as the deal ended, where a state would go on to the next.
        end = state.view(0).after(move, shown=state.hands[state.to_move][0])
        hold([a_seat_knows_what_the_model_says], state, move, end, twin)
        yield (*line, move), end.tricks_won


def every_small_game(players, rules, *, in_full=False):
    """Hold whole games to the model, one deal after another.

    The cards reach the score only through the tricks won, so each deal has two parts. Every way
    to deal the cards is played out in every line, after bets drawn at random. Then, from all the
    scores that the deal can begin with, all the bets are played to every result of those lines.

    :param in_full: Check each move of the lines with the invariants and the odds too.
    """
    tally, starts = Counter(), [Lockstep(luz.new_game(players, seed=0, rules=rules))]
    all_bets, rng = [*product(starts[0].state.legal_moves(), repeat=players)], Random(0)
    for _ in range(rules.rounds):
        deals = every_deal(rules.deck_for(players), players, rules.hand_size)
        by_opener = {start.state.to_move: start for start in starts}
        ways = {opener: {} for opener in by_opener}
        for deal in deals:
            opener = rng.choice([*by_opener])
            pair = redealt(by_opener[opener], deal)
            pair.hurry(rng.choice(all_bets))
            tally["deals"] += 1
            for line, result in lines_from(pair.state, pair.model, in_full):
                ways[opener][result] = deal, line
                tally["lines"] += 1
        ends = {}
        for start in starts:
            for deal, line in ways[start.state.to_move].values():
                dealt = redealt(start, deal)
                for bets in all_bets:
                    pair = dealt.copy()
                    pair.hurry([*bets, *line])
                    ends[pair.state.scores] = pair
                    tally["scorings"] += 1
        starts = [*ends.values()]
    assert all(end.state.is_over for end in starts)
    return tally


def small_games():
    """Check every game of three players with two cards each, values to 2 and two deals."""
    return every_small_game(3, luz.Rules(rounds=2, hand_size=2, highest=2))
