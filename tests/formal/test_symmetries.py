"""What should make no difference makes none."""

from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dnup
from dnup import luz
from dnup.testing import records, states
from dnup.testing._invariants import invariants_of
from tests.formal.starts import SEEDS
from tests.helpers import game_of, rule

both_games = pytest.mark.parametrize("game", [dnup, luz], ids=["dnup", "luz"])
PLAIN_COLORS = [color for color in luz.Color if color is not luz.Color.YELLOW]


def deals_of(record):
    deals = {}
    for state in record.states():
        if state.round not in deals:
            deals[state.round] = state.hands
    return list(deals.values())


def restarted(start, deals, shift=0):
    if isinstance(start, dnup.State):
        return dnup.new_game(start.players, seed=start.seed, deals=deals, rules=start.rules)
    first = (start.first + shift) % start.players
    return luz.new_game(start.players, seed=start.seed, deals=deals, first=first)


def side_by_side(record, image, translate):
    """Yield the facts of a game and of its image after each move, whose legal moves must match."""
    read = invariants_of(image).facts
    for state, move in zip(record.states(), [*record.moves, None], strict=True):
        assert set(map(translate, state.legal_moves())) == set(image.legal_moves())
        yield read(state), read(image)
        image = move and image.apply(translate(move))


@rule("D6", "L4")
@both_games
@settings(max_examples=15)
@given(data=st.data())
def test_rotating_the_seats_rotates_the_result(game, data):
    record = data.draw(records(game.State))
    players = record.start.players
    shift = data.draw(st.integers(1, players - 1))

    def seat(old):
        return None if old is None else (old + shift) % players

    def by_seat(items):
        return items[-shift:] + items[:-shift]

    def translate(move):
        return attrs.evolve(move, seat=seat(move.seat)) if hasattr(move, "seat") else move

    changes = {
        **dict.fromkeys(["hands", "known", "scores", "bets", "tricks_won"], by_seat),
        **dict.fromkeys(["to_move", "starter", "winner", "leader", "first"], seat),
        "table": lambda table: {(seat(at), zone): cards for (at, zone), cards in table.items()},
        "played": lambda played: tuple((seat(who), *rest) for who, *rest in played),
    }
    image = restarted(record.start, list(map(by_seat, deals_of(record))), shift)
    for now, rotated in side_by_side(record, image, translate):
        moved = {name: changes[name](getattr(now, name)) for name in now._fields if name in changes}
        assert rotated == now._replace(**moved)


@rule("D3", "L3")
@both_games
@settings(max_examples=15)
@given(data=st.data(), seed=SEEDS)
def test_the_order_in_which_a_hand_is_dealt_changes_nothing(game, data, seed):
    record, rng = data.draw(records(game.State)), Random(seed)
    # Under another seed than the game's, so that the deals are kept and not derived again.
    start = game_of(record.start).new_game(record.start.players, seed=2**64)
    deals = deals_of(record)
    shuffled = [[rng.sample(hand, len(hand)) for hand in deal] for deal in deals]
    assert restarted(start, shuffled) == restarted(start, deals)
    assert start.with_deal(shuffled[0]) == start.with_deal(deals[0])
    assert restarted(start, shuffled).key == restarted(start, deals).key


@rule("D3")
@settings(max_examples=15)
@given(states(dnup.State, is_over=False), SEEDS)
def test_the_order_in_which_a_position_or_a_play_is_given_changes_nothing(state, seed):
    def shuffled(items):
        return Random(seed).sample(items, len(items))

    def position(order):
        return dnup.from_position(
            list(map(order, state.hands)),
            table={(it.seat, it.zone): order(it.cards) for it in order(state.table)},
            known=list(map(order, state.known)),
            seed=0,
            **{name: getattr(state, name) for name in ("to_move", "zone", "scores", "round")},
            starter=state.starter,
        )

    assert position(shuffled) == position(tuple)
    assert position(shuffled).key == state.key
    for move in state.legal_moves():
        if isinstance(move, dnup.Play):
            assert state.apply(dnup.Play(shuffled(move.cards))) == state.apply(move)


@rule("L1", "L10")
@settings(max_examples=15)
@given(records(luz.State), st.permutations(PLAIN_COLORS))
def test_swapping_two_plain_colours_changes_nothing(record, colors):
    def swap(color):
        return {colors[0]: colors[1], colors[1]: colors[0]}.get(color, color)

    def translate(it):
        return it if isinstance(it, luz.Bet) else attrs.evolve(it, color=swap(it.color))

    def swapped(cards):
        return tuple((swap(color), value) for color, value in cards)

    deals = [[list(map(translate, hand)) for hand in deal] for deal in deals_of(record)]
    for now, image in side_by_side(record, restarted(record.start, deals), translate):
        assert image == now._replace(
            hands=tuple(tuple(sorted(swapped(hand))) for hand in now.hands),
            trick=swapped(now.trick),
            played=tuple((seat, *swapped([card]), at) for seat, card, at in now.played),
        )
