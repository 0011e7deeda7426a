"""Each rule and worked example of LUZ."""

import pytest

from dnup import luz
from dnup.luz import Bet, Color, parse_cards, score_bet
from tests.helpers import after, random_states, rule
from tests.luz.tables import MIXED, dealt, playing, sweep


def legal(state):
    return [str(move) for move in state.legal_moves()]


@rule("L1", "L2")
@pytest.mark.parametrize(("players", "highest"), [(3, 8), (4, 10), (5, 12)])
def test_each_seat_gets_ten_of_five_colours_and_ten_stay_hidden(players, highest):
    deck = {luz.Card(color, value) for color in Color for value in range(1, highest + 1)}
    seen = set()
    for seed in range(12):
        hands = luz.new_game(players, seed=seed).hands
        assert [len(hand) for hand in hands] == [10] * players
        assert len(deck.difference(*hands)) == 10
        seen.update(*hands)
    assert seen == deck


@rule("L3", "L14")
def test_a_seat_sees_its_own_colours_and_everyone_else_s_values():
    view = dealt([" ".join(reversed(hand.split())) for hand in MIXED]).view(0)
    assert view.others == {seat: parse_cards(MIXED[seat]) for seat in (1, 2, 3)}
    assert view.colors == tuple(tuple(c.color for c in parse_cards(hand)) for hand in MIXED)


@rule("L4")
@pytest.mark.parametrize(("options", "firsts"), [({}, [0, 1, 2, 3]), ({"first": 2}, [2, 3, 0, 1])])
def test_the_first_player_card_moves_up_through_four_deals(options, firsts):
    states = list(random_states(luz.new_game(4, seed=1, **options)))
    assert len(states) == 4 * 44 + 1
    assert [(s.round, s.first, s.to_move, s.leader) for s in states[:-1:44]] == [
        (round, first, first, first) for round, first in enumerate(firsts, 1)
    ]


@rule("L5", "L7")
def test_each_seat_bets_once_in_turn_and_then_the_first_leads():
    state = dealt(MIXED, first=3)
    assert legal(state) == [f"bet {n}{bead}" for n in range(11) for bead in ("", "+")]
    state = after(state, "bet 10+", "bet 0+", "bet 10")
    assert (state.bets, state.leader) == ((Bet(0, True), Bet(10), None, Bet(10, True)), 3)
    state = after(state, "bet 9")
    assert (state.to_move, legal(state)[0]) == (3, "play yellow[0]")


@rule("L6")
@pytest.mark.parametrize(
    ("first", "bets", "opener"),
    [(0, "2 1 0", 2), (0, "1 0 0", 1), (2, "0 0 1", 0), (2, "0 0 0", 2), (1, "0 1 0", 2)],
)
def test_with_three_players_the_highest_score_opens_the_last_deal(first, bets, opener):
    state = luz.new_game(3, seed=0, first=first)
    for round in range(3):
        assert state.to_move == (first + round) % 3
        # Everyone misses by one, and in the first deal by so many more.
        misses = [1 + (int(extra) if round == 0 else 0) for extra in bets.split()]
        state = sweep(state, [10 - m if s == state.to_move else m for s, m in enumerate(misses)])
    assert (state.round, state.first, state.to_move, state.leader) == (4, first, opener, opener)


@rule("L8")
def test_a_card_is_chosen_by_its_position_among_those_that_remain():
    state = after(playing(first=1), "play red[1]", "play red[0]", "play green[0]", "play red[0]")
    state = after(state, "play red[0]", "play green[0]", "play red[0]", "play red[1]")
    assert [(p.seat, str(p.card), p.position) for p in state.played if p.seat == 1] == [
        (1, "R3", 1),
        (1, "R4", 1),
    ]


@rule("L9")
def test_the_colour_led_must_be_followed_and_otherwise_any_card_will_do():
    state = after(playing(), "play red[0]", "play red[0]")
    assert legal(state) == ["play red[0]", "play red[1]", "play red[2]"]
    state = after(state, "play red[0]")
    assert legal(state) == ["play yellow[0]", *(f"play green[{n}]" for n in range(9))]


@rule("L7", "L10")
@pytest.mark.parametrize(
    ("plays", "winner"),
    [
        ("green[0] blue[5] yellow[0] green[7]", 2),
        ("green[0] blue[5] red[2] green[7]", 3),
        ("green[0] blue[5] red[2] green[6]", 0),
        ("purple[0] blue[5] yellow[6] yellow[0]", 3),
        ("blue[0] blue[0] red[2] green[8]", 1),
    ],
)
def test_the_highest_yellow_or_else_of_the_colour_led_wins_and_leads(plays, winner):
    state = after(playing(), *(f"play {play}" for play in plays.split()))
    assert state.tricks_won == tuple(int(seat == winner) for seat in range(4))
    assert (state.to_move, state.leader, state.trick) == (winner, winner, ())


@rule("L11", "L12")
@pytest.mark.parametrize(
    ("bet", "won", "round", "points"),
    [
        *[(Bet(3), 3, round, 10 * round) for round in (1, 2, 3, 4)],
        *[(Bet(3, safety), 6, 1, -15) for safety in (False, True)],
        *[(Bet(3, True), won, 2, points) for won, points in {2: -5, 3: 10, 4: 10, 5: -10}.items()],
        *[(Bet(0, True), won, 4, 20) for won in (0, 1)],
        (Bet(3), 4, 4, -5),
        (Bet(10), 0, 3, -50),
    ],
)
def test_a_bet_pays_as_the_rules_say(bet, won, round, points):
    assert score_bet(bet, won, round) == points


@rule("L13")
@pytest.mark.parametrize(
    ("first", "early", "last", "winner"),
    [
        (0, (2, 1, 4), (1, 1, 1), 1),
        (0, (1, 2, 5), (2, 1, 1), 1),
        (1, (1, 5, 1), (1, 1, 1), 2),
        (2, (1, 1, 5), (1, 1, 1), 0),
        (2, (1, 1, 1), (1, 1, 1), 2),
    ],
)
def test_the_highest_total_wins_then_the_best_last_deal_then_turn_order(first, early, last, winner):
    state = luz.new_game(3, seed=0, first=first)
    for misses in (early, (1, 1, 1), (1, 1, 1), last):
        opener = state.to_move
        state = sweep(state, [10 - m if seat == opener else m for seat, m in enumerate(misses)])
    assert state.scores == tuple(-5 * (a + 2 + b) for a, b in zip(early, last, strict=True))
    assert (state.winner, state.round, legal(state)) == (winner, 4, [])
    assert (state.leader, state.to_move, len(state.played)) == (opener, (opener + 2) % 3, 30)
    assert state.first == first


def test_a_move_reports_its_trick_its_deal_and_the_next():
    assert isinstance(Bet(1), luz.Move)
    state = dealt(MIXED)
    assert state.step(Bet(1, True))[1] == (luz.BetPlaced(seat=0, bet=Bet(1, True)),)
    assert str(state.step(Bet(1, True))[1][0]) == "Seat 0 bet 1 trick, with the safety bead."
    state = after(playing(first=1), "play blue[0]", "play yellow[1]", "play green[0]")
    events = state.step(luz.parse_move("play blue[1]"))[1]
    assert events == (
        luz.Played(seat=0, card=luz.Card(Color.BLUE, 2), position=1),
        luz.TrickWon(seat=2, leader=1, cards=parse_cards("B5 Y2 G1 B2")),
    )
    assert list(map(str, events)) == [
        "Seat 0 played blue 2.",
        "Seat 2 won the trick B5 Y2 G1 B2 with Y2.",
    ]


def test_the_end_of_a_deal_reports_what_the_next_state_no_longer_shows():
    states = list(random_states(luz.new_game(3, seed=1)))
    for round, before in enumerate(states[32::33], 1):
        state, (_, trick, ended, last) = before.step(before.legal_moves()[0])
        won = tuple(n + (seat == trick.seat) for seat, n in enumerate(before.tricks_won))
        points = tuple(score_bet(bet, n, round) for bet, n in zip(before.bets, won, strict=True))
        assert ended == luz.RoundEnded(
            round=round, bets=before.bets, tricks_won=won, points=points, scores=state.scores
        )
        assert f"seat 2 {before.bets[2]}, won {won[2]} and scored {points[2]:+}." in str(ended)
        if round < 4:
            assert last == luz.RoundStarted(round=round + 1, starter=state.to_move)
    assert last == luz.GameEnded(winner=state.winner, scores=state.scores)


@rule("L7")
@pytest.mark.parametrize("seed", range(3))
def test_in_the_end_the_leader_is_who_won_the_last_trick(seed):
    *_, before, last = random_states(luz.new_game(3, seed=seed))
    _, trick, _, _ = before.step(before.legal_moves()[0])[1]
    assert last.leader == trick.seat


def test_a_key_holds_the_cards_played():
    def opened_with(card):
        return after(playing([MIXED[0].replace("G8", card), *MIXED[1:]]), "play yellow[0]")

    nine, ten = opened_with("Y9"), opened_with("Y10")
    assert nine.hands == ten.hands and nine.key != ten.key


def test_a_key_holds_the_scores():
    one, other = (sweep(luz.new_game(3, seed=0), bets) for bets in ([10, 0, 0], [10, 0, 1]))
    assert one.hands == other.hands and one.key != other.key
