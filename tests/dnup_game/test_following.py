"""One seat follows a game that it did not deal."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

import pytest

import dnup
from dnup import Add, Card, Play, Reason, Rotate, Take, parse_cards, parse_move
from tests.helpers import after, position, random_states, rule

HAND = parse_cards("7/1 5/2 9/2 3/7 8/4 6/4 2/10 1/8 5/7")
SMALL = dnup.Rules(deck=parse_cards("1/2 1/3 1/3 2/3 2/3 3/4"), start_card=Card(1, 2))
TINY = dnup.Rules(deck=parse_cards("1/2 1/3 2/3"), start_card=Card(1, 2))


def followed(*moves, starter=0):
    view = dnup.new_view(4, seat=2, hand=HAND, starter=starter)
    for move in moves:
        view = view.after(parse_move(move))
    return view


def ended():
    """Return a view of the moment at which the second of three players has gone out."""
    state = position(["", "7/1", "9/1 3/4"], to_move=1, round=2, scores=[2, 0, 1])
    return state.view(2).after(parse_move("play 7/1"))


def last_cards(**options):
    """Return seat 0's view of three one-card hands, with the other two still to show."""
    return position(["3/2", "2/1", "3/1"], rules=TINY, **options).view(0)


ONE_HIDDEN = position(["8/1", "7/1 7/3", "9/1 7/4"], to_move=1).view(0)
CASES = [
    (ended(), "rotate", Reason.AWAITS_DEAL, "round 2 is over, and the next is not yet dealt"),
    (
        followed(),
        "play 10/2",
        Reason.CARD_ELSEWHERE,
        "seat 0 cannot have 10/2: the deck has 1 of that card, and 2/10 is in the hand of seat 2",
    ),
    (
        followed("play 3/9"),
        "play 9/3",
        Reason.CARD_ELSEWHERE,
        "seat 1 cannot have 9/3: the deck has 1 of that card, and 3/9 is on the table",
    ),
    (
        followed("play 3/9", "take 0", "rotate", "rotate", "rotate"),
        "play 3/9",
        Reason.CARD_ELSEWHERE,
        "seat 1 cannot have 3/9: the deck has 1 of that card, and 9/3 is in the hand of seat 1",
    ),
    (
        followed("play 9/3", "rotate", "rotate", "rotate"),
        "play 9/3",
        Reason.CARD_ELSEWHERE,
        "seat 0 cannot have 9/3: the deck has 1 of that card, and 3/9 is among the discards",
    ),
    (
        followed(),
        "play 9/10",
        Reason.CARD_ELSEWHERE,
        "seat 0 cannot have 9/10: the deck has no such card",
    ),
    (
        followed("play 3/9", "take 0", "rotate", "rotate", "rotate"),
        "play 9/1 9/3 9/3",
        Reason.CARD_ELSEWHERE,
        "seat 1 cannot have so many 9/3: the deck has 1 of that card, and 9/3 is in the hand of "
        "seat 1",
    ),
    (
        followed(),
        "play 6/1 6/1 6/1 6/1",
        Reason.CARD_ELSEWHERE,
        "seat 0 cannot have so many 6/1: the deck has 2 of that card",
    ),
    (
        followed("rotate"),
        "play 5/1",
        Reason.STAR_ELSEWHERE,
        "seat 0 started this round, so it holds the star, 1/5",
    ),
    (
        ONE_HIDDEN,
        "play 7/1 7/3 7/4",
        Reason.TOO_MANY_UNSEEN,
        "that shows 3 new cards, but seat 1 has 2 unseen cards",
    ),
    (
        last_cards(to_move=1, starter=1),
        "play 3/1",
        Reason.TOO_MANY_UNSEEN,
        "that shows 1 new card, but seat 1 has 1 unseen card, and one is the star, 1/2",
    ),
    (followed("rotate", "rotate"), "play 6/1", Reason.NOT_IN_HAND, "seat 2 has no 6/1"),
    (
        followed("play 9/3"),
        "play 6/1",
        Reason.PLAY_TOO_LOW,
        "a single must beat the 9 in front of seat 0",
    ),
]


@rule("D6", "D23")
@pytest.mark.parametrize(("view", "move", "reason", "message"), CASES)
def test_a_move_that_cannot_have_happened_is_refused_with_its_cause(view, move, reason, message):
    for attempt in view.after, view.step:
        with pytest.raises(dnup.IllegalMoveError) as caught:
            attempt(parse_move(move))
        assert (caught.value.reason, str(caught.value)) == (reason, message)


def test_what_is_no_set_or_no_move_is_refused_as_a_state_would():
    mixed = Play(parse_cards("6/1 3/4"))
    for move, reason in (Play([]), "no_cards"), (mixed, "mixed_values"), ("x", "not_a_move"):
        with pytest.raises(dnup.IllegalMoveError) as caught:
            followed().after(move)
        assert caught.value.reason.value == reason


def test_a_round_that_ends_stays_as_it_ended_until_the_next_is_dealt():
    view = ended()
    assert view.awaits_deal and view.public_view().awaits_deal and not view.is_over
    assert (view.round, view.scores, view.hand_sizes) == (2, (2, 1, 1), (0, 0, 2))
    assert view.legal_moves() == () and not view.is_legal(Rotate())
    with pytest.raises(dnup.IllegalMoveError) as caught:
        view.check(Rotate())
    assert caught.value.reason is Reason.AWAITS_DEAL
    assert str(view).startswith("dnup, round 2: over, and the next is not yet dealt\n")
    assert ">" not in str(view) and "awaits_deal=True" in repr(view)
    assert "waiting for the next deal" in dnup.render.svg(view)
    sample = view.sample(random.Random(0))
    assert (sample.round, sample.scores, sample.awaits_deal) == (3, (2, 1, 1), False)
    assert view.with_deal(hand=sample.hands[2], starter=sample.starter) == sample.view(2)


def test_only_a_view_that_awaits_a_deal_takes_one():
    won = after(position(["7/1", "9/1"], scores=[2, 0], round=3), "play 7/1").view(1)
    for view, cause in (followed(), "round 1 is not over"), (won, "the game is over"):
        assert not view.awaits_deal
        with pytest.raises(dnup.InvalidValueError, match=f"^no deal is due: {cause}$"):
            view.with_deal(hand=HAND, starter=0)
    with pytest.raises(dnup.IllegalMoveError, match=r"^the game is over: seat 0 has won$"):
        won.after(parse_move("play 9/1"))


def test_a_new_view_is_the_dealt_game_s_and_can_start_in_a_later_round():
    rules = dnup.Rules(target_score=6)
    for state in random_states(dnup.new_game(2, seed=1, rules=rules)):
        if state.round == 3:
            break
    for seat in 0, 1:
        given = {"hand": state.hands[seat], "starter": state.starter, "rules": rules}
        assert dnup.new_view(2, seat=seat, scores=state.scores, round=3, **given) == state.view(
            seat
        )
    assert (followed().round, followed().scores) == (1, (0, 0, 0, 0))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hand": HAND[1:]}, "the hand has 8 cards; each seat gets 9"),
        ({"hand": "7/1"}, "the hand must be a sequence of cards"),
        ({"hand": HAND[:1] * 9}, "the hand has cards that the 4-player deck lacks or has fewer of"),
        (
            {"starter": 2},
            "seat 2 cannot be the starter: whoever is dealt the star, 1/5, starts, and seat 2 does "
            "not hold it$",
        ),
        ({"hand": [Card(5, 1), *HAND[1:]]}, "seat 0 cannot be the .* and seat 2 holds it$"),
        ({"starter": 4}, "starter must be from 0 to 3, not 4"),
        ({"seat": 4}, "seat must be from 0 to 3, not 4"),
        ({"round": 0}, "round must be 1 or more, not 0"),
        ({"scores": [0, 4, 0, 0]}, "seat 1 has a score of 4 and the target is 4"),
    ],
)
def test_a_deal_that_cannot_be_is_refused(change, message):
    with pytest.raises(dnup.InvalidValueError, match=f"^{message}"):
        dnup.new_view(4, **{"seat": 2, "hand": HAND, "starter": 0} | change)


def test_odds_take_a_seat_and_a_value():
    assert followed().odds(2, 5) == {2: 1} and followed().odds(2, 10) == {0: 1}
    assert list(followed().odds(0, 1)) == list(range(9))
    for seat, value, message in (4, 1, "seat must be from 0 to 3"), (0, 0, "value must be from 1"):
        with pytest.raises(dnup.InvalidValueError, match=f"^{message}"):
            followed().odds(seat, value)


@cache
def fitting_states(view):
    """Count the ways to put the unseen cards into the hands, found by trying them all."""
    seen = [*view.known]
    seen[view.seat] = view.hand
    table = {(lying.seat, lying.zone): lying.cards for lying in view.table}
    placed = [card for cards in [*seen, *table.values(), view.discards] for card in cards]
    unseen = Counter(view.rules.deck) - Counter(min(card, card.rotated()) for card in placed)
    ways = Counter()
    for order in permutations(unseen.elements()):
        for landed in product(*[(card, card.rotated()) for card in order]):
            rest = iter(landed)
            hands = [
                sorted([*cards, *(next(rest) for _ in range(size - len(cards)))])
                for cards, size in zip(seen, view.hand_sizes, strict=True)
            ]
            ways[tuple(map(tuple, hands))] += 1
    shown = {name: getattr(view, name) for name in ("to_move", "zone", "scores", "known", "rules")}
    states = {}
    for hands, count in ways.items():
        try:
            state = dnup.from_position(hands, table=table, starter=view.starter, seed=0, **shown)
        except dnup.InvalidValueError:  # The star is with the wrong seat.
            continue
        states[state] = count
    return states


def every_move(players):
    faces = sorted({*SMALL.deck, *(card.rotated() for card in SMALL.deck), Card(1, 4)})
    plays = [
        Play(cards)
        for size in (1, 2, 3)
        for cards in sorted(set(combinations(sorted(faces * 2), size)))
        if cards[0].up == cards[-1].up
    ]
    places = list(product(range(players), range(2 if players == 2 else 1)))
    adds = [Add(card, *place) for card in faces for place in places]
    return [*plays, *adds, *(Take(*place) for place in places), Rotate()]


def check_against_enumeration(view):
    """Hold a view of the small deck to every state that fits it."""
    states = fitting_states(view)
    allowed = {move for state in states for move in state.legal_moves()}
    moves = every_move(view.players)
    assert allowed <= set(moves)
    for move in moves:
        try:
            view.after(move)
        except dnup.IllegalMoveError:
            assert move not in allowed
        else:
            assert move in allowed
    for seat, value in product(range(view.players), range(1, 6)):
        counts = Counter()
        for state, ways in states.items():
            counts[sum(card.up == value for card in state.hands[seat])] += ways
        odds = [(count, Fraction(counts[count], counts.total())) for count in sorted(counts)]
        assert list(view.odds(seat, value).items()) == odds


@rule("D5", "D6", "D23")
@pytest.mark.parametrize(("players", "seed"), [(2, 0), (2, 1), (3, 0), (3, 1), (3, 2)])
def test_moves_and_odds_are_those_of_the_states_that_fit(players, seed):
    for state in list(random_states(dnup.new_game(players, seed=seed, rules=SMALL), seed))[:4]:
        for seat in range(players):
            check_against_enumeration(state.view(seat))


def test_a_position_that_names_no_starter_leaves_the_star_anywhere():
    view = last_cards(to_move=1)
    assert view.after(parse_move("play 2/1")).hand_sizes == (1, 0, 1)
    assert view.odds(1, 2) == {0: Fraction(3, 4), 1: Fraction(1, 4)}


def test_a_refusal_says_exactly_where_each_copy_of_the_card_is():
    for play in "play 2/3", "play 2/3 2/3 2/3 2/3":
        with pytest.raises(dnup.IllegalMoveError) as caught:
            last_cards(to_move=1).after(parse_move(play))
        assert caught.value.details["in_hands"] == ((Card(3, 2),), (), ())
    view = position(["2/1", "3/2", "3/1"], rules=TINY, to_move=1).view(0)
    with pytest.raises(dnup.IllegalMoveError) as caught:
        view.after(parse_move("play 1/2"))
    assert caught.value.details["in_hands"] == ((Card(2, 1),), (), ())
