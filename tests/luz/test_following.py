"""One seat follows a game that it did not deal."""

import random
from itertools import combinations

import pytest

import dnup
from dnup import luz
from dnup._games.luz import restore
from dnup._games.luz.cards import Options
from dnup.luz import Bet, Card, Color, Play, Reason, parse_cards, parse_move
from tests.helpers import random_states, rule

COLORS = [card.color for card in parse_cards("R1 R2 Y1 Y2 G1 G2 B1 B2 P1 P2")]
OTHERS = {
    1: parse_cards("R1 R8 Y1 Y2 G1 G2 B1 B2 P1 P2"),
    2: parse_cards("R2 R7 Y3 Y4 G3 G4 B3 B4 P3 P4"),
}
DEAL = {"seat": 0, "colors": COLORS, "others": OTHERS}


def followed(*plays):
    """Return seat 0's view after the bets and some plays. Its reds are two of 3, 4, 5 and 6."""
    view = luz.new_view(3, **DEAL).after(Bet(1)).after(Bet(1)).after(Bet(1))
    for play, card in map(str.split, plays):
        view = view.after(parse_move(f"play {play}"), shown=parse_cards(card)[0])
    return view


def ended():
    """Return seat 0's view as the first deal ends, and the state that follows."""
    *_, last, dealt = list(random_states(luz.new_game(3, seed=1)))[:34]
    (move,) = last.legal_moves()
    return last.view(0).after(move, shown=last.hands[last.to_move][0]), dealt


LED, WON = followed("red[1] R5"), followed("red[1] R5", "red[0] R1", "red[0] R2")
CASES = [
    (ended()[0], "red[0]", "R1", "AWAITS_DEAL", "round 1 is over, and the next is not yet dealt"),
    (
        followed(),
        "red[0]",
        None,
        "CARD_NOT_SHOWN",
        "seat 0 cannot see its own values, so say which card this turned out to be",
    ),
    (followed(), "red[0]", "G5", "WRONG_CARD", "seat 0's red[0] is red, not G5"),
    (LED, "red[1]", "R1", "WRONG_CARD", "seat 1's red[1] is R8, not R1"),
    (followed(), "red[0]", "R2", "CARD_ELSEWHERE", "red[0] cannot be R2: seat 2 holds it"),
    (WON, "red[0]", "R1", "CARD_ELSEWHERE", "red[0] cannot be R1: seat 1 has played it"),
    (
        followed(),
        "red[1]",
        "R9",
        "CARD_ELSEWHERE",
        "red[1] cannot be R9: with 3 players values run from 1 to 8",
    ),
    (
        followed(),
        "yellow[0]",
        "Y8",
        "OUT_OF_ORDER",
        "yellow[0] cannot be Y8: by the order of the hand it is Y5 or Y6 or Y7",
    ),
    (
        WON,
        "red[0]",
        "R6",
        "OUT_OF_ORDER",
        "red[0] cannot be R6: by the order of the hand it is R3 or R4",
    ),
    (LED, "green[0]", "G1", "MUST_FOLLOW", "seat 1 must follow red, the colour led"),
]


@rule("L3", "L8", "L15")
@pytest.mark.parametrize(("view", "play", "card", "reason", "message"), CASES)
def test_a_play_that_cannot_have_happened_is_refused(view, play, card, reason, message):
    for attempt in view.after, view.step:
        with pytest.raises(dnup.IllegalMoveError) as caught:
            attempt(parse_move(f"play {play}"), shown=card and parse_cards(card)[0])
        assert (caught.value.reason, str(caught.value)) == (Reason[reason], message)


def test_another_seat_s_play_needs_no_card_and_a_bet_takes_none():
    play = Play(Color.RED, 1)
    assert LED.after(play) == LED.after(play, shown=Card(Color.RED, 8))
    with pytest.raises(dnup.InvalidValueError, match=r"^a bet shows no card, .* shown=R8$"):
        luz.new_view(3, **DEAL).after(Bet(1), shown=Card(Color.RED, 8))
    with pytest.raises(dnup.InvalidTypeError, match=r"^shown must be a Card, not 'R8'$"):
        LED.after(play, shown="R8")


def test_a_deal_that_ends_stays_as_it_ended_until_the_next_is_made():
    view, dealt = ended()
    assert view.awaits_deal and view.public_view().awaits_deal and not view.is_over
    assert (view.round, view.scores, sum(view.tricks_won)) == (1, dealt.scores, 10)
    assert view.legal_moves() == () and not view.is_legal(Bet(1))
    assert str(view).startswith("LUZ, round 1: over, and the next is not yet dealt\n")
    assert ">" not in str(view) and "awaits_deal=True" in repr(view)
    assert "waiting for the next deal" in dnup.render.svg(view)
    for state in dealt, view.sample(random.Random(0)):
        seen = state.view(0)
        assert view.with_deal(colors=seen.colors[0], others=seen.others) == seen
    with pytest.raises(dnup.InvalidValueError, match=r"^no deal is due: round 1 is not over$"):
        LED.with_deal(colors=COLORS, others=OTHERS)


def test_a_new_view_can_start_in_a_later_deal_with_its_colours_in_any_order():
    state = next(s for s in random_states(luz.new_game(3, seed=1, first=1)) if s.round == 4)
    seen = state.view(2)
    given = {"first": state.first, "scores": state.scores, "round": 4, "others": seen.others}
    assert luz.new_view(3, seat=2, colors=seen.colors[2][::-1], **given) == seen
    start = luz.new_view(3, **DEAL)
    assert (start.round, start.first, start.scores) == (1, 0, (0, 0, 0))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seat": 3}, "seat must be from 0 to 2, not 3"),
        ({"first": 3}, "first must be from 0 to 2, not 3"),
        ({"round": 5}, "round must be from 1 to 4, not 5"),
        ({"scores": [0, 0]}, "scores must have 3 numbers, one a seat, not 2"),
        ({"scores": [0, 0, "5"]}, "a score must be an integer"),
        ({"scores": [0, 5, 0]}, "seat 1 cannot start round 1 with 5: scores are then 0$"),
        ({"scores": [0, 7, 0], "round": 3}, "seat 1 .* then multiples of 5 from -100 to 30$"),
        ({"others": [*OTHERS.values()]}, r"others must be a mapping of seats .*, not \[\(Card"),
        ({"others": {"1": OTHERS[1]}}, "a seat in others must be an integer"),
        ({"others": {1: OTHERS[1]}}, r"others must have the hands of seats \[1, 2\], not \[1\]"),
        ({"others": OTHERS | {2: OTHERS[1]}}, "the deal has .* more than once"),
        ({"others": OTHERS | {2: OTHERS[2][1:]}}, "the deal gives seat 2 9 cards"),
        ({"colors": COLORS[1:]}, "colors gives seat 0 9 cards; each seat gets 10"),
        ({"colors": "RRYYGGBBPP"}, "colors must be a sequence of colours"),
        ({"colors": ["red"] * 10}, "a colour must be a Color"),
        (
            {"colors": [Color.RED] * 5 + COLORS[5:]},
            "seat 0 cannot have 5 red cards: the other hands leave 4",
        ),
    ],
)
def test_a_deal_that_cannot_be_is_refused(change, message):
    with pytest.raises(dnup.InvalidValueError, match=f"^{message}"):
        luz.new_view(3, **DEAL | change)


def test_a_seat_may_hold_all_that_the_others_leave_of_a_colour():
    view = luz.new_view(3, **DEAL | {"colors": [Color.RED] * 4 + COLORS[4:]})
    assert [list(view.odds(Color.RED, at)) for at in range(4)] == [[3], [4], [5], [6]]


def fitting_rows(view, color):
    """Yield the own cards of a colour that fit a view, found by trying every deal of them."""
    own = [play for play in view.played if play.seat == view.seat and play.card.color is color]
    taken = {play.card for play in view.played if play.seat != view.seat}
    taken |= {card for hand in view.others.values() for card in hand}
    free = [card for n in range(1, 2 * view.players + 3) if (card := Card(color, n)) not in taken]
    for dealt in combinations(free, len(own) + view.colors[view.seat].count(color)):
        row = [*dealt]
        if all(row.pop(play.position) == play.card for play in own):
            yield row


def check_against_enumeration(view):
    """Hold the own plays that a mover's view takes to every hand that fits it."""
    for play in view.hand:
        rows = fitting_rows(view, play.color) if view.is_legal(play) else ()
        possible = {row[play.position] for row in rows}
        for card in (Card(play.color, value) for value in range(1, 13)):
            try:
                view.after(play, shown=card)
            except dnup.IllegalMoveError:
                assert card not in possible
            else:
                assert card in possible


@rule("L15")
@pytest.mark.parametrize("players", [3, 5])
def test_an_own_card_is_taken_exactly_when_some_hand_has_it_there(players):
    for state in list(random_states(luz.new_game(players, seed=2)))[players : 11 * players : 4]:
        check_against_enumeration(state.view(state.to_move))


def test_a_later_deal_may_start_from_the_best_score():
    assert luz.new_view(3, **DEAL, round=2, scores=[10, -50, 5]).scores == (10, -50, 5)


def test_a_game_that_is_over_takes_no_deal():
    state = restore.opening(Options(), 4, [0, 0, 0], seed=1)
    *_, last = random_states(state)
    with pytest.raises(dnup.InvalidValueError, match="no deal is due: the game is over"):
        last.view(0).with_deal(colors=COLORS, others=OTHERS)
