"""Real games keep the invariants, and each invariant fails on facts that were tampered with."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dnup
from dnup import luz
from dnup.testing import InvariantError, _dnup, _invariants, _luz, check_invariants, records, states
from tests.helpers import after, position, random_states


@pytest.mark.parametrize("game", [dnup, luz], ids=["dnup", "luz"])
@settings(max_examples=4)
@given(data=st.data())
def test_states_and_records_pass(game, data):
    assert check_invariants(data.draw(states(game.State))) is None
    assert check_invariants(data.draw(records(game.State, players=3))) is None


def test_anything_else_is_refused():
    with pytest.raises(dnup.InvalidValueError, match=r"a state or a record, not <dnup\.View"):
        check_invariants(dnup.new_game(2, seed=0).view(0))


DNUP = position(["8/1 1/5", "2/4", "", "3/9"], table={(1, 0): "6/2"}, starter=0)
BEAT = dnup.parse_move("play 8/1")


@pytest.mark.parametrize("value", [DNUP, dnup.Record(DNUP).apply(BEAT)], ids=["state", "record"])
def test_a_failure_names_the_invariant_the_move_and_the_state(value, monkeypatch):
    monkeypatch.setattr(dnup.State, "step", lambda state, move: (state.apply(move), ()))
    with pytest.raises(InvariantError) as caught:
        check_invariants(value)
    assert str(caught.value).startswith("the_events_account_for_the_change fails: Someone who")
    assert str(caught.value).endswith(f"After 'play 8/1' in this state:\n{DNUP}")


def hands(*texts):
    return tuple(tuple((c.up, c.down) for c in dnup.parse_cards(text)) for text in texts)


LINE = list(random_states(luz.new_game(3, seed=0)))
LUZ = LINE[4]
NEXT = _luz.facts(LUZ.apply(LUZ.legal_moves()[0]))

TAMPERED = {
    _dnup.cards_are_conserved: {"discards": ()},
    _dnup.a_set_has_one_value: {"table": {(1, 0): ((6, 2), (7, 1))}},
    _dnup.no_two_sets_have_one_size: {"table": {(1, 0): ((6, 2),), (3, 0): ((7, 1),)}},
    _dnup.known_cards_are_in_their_hands: {"known": hands("5/1", "", "", "")},
    _dnup.an_unseen_star_is_the_starters: {"starter": 1},
    _dnup.a_turn_starts_with_cards_and_no_set: {"to_move": 2},
    _dnup.the_target_ends_the_game: {"scores": (0, 0, 4, 0)},
    _dnup.a_view_shows_the_position: {"hands": hands("5/1", "2/4 2/6", "", "3/9")},
    _dnup.a_finished_player_stays_out: {"hands": hands("1/5", "2/4", "2/6", "3/9")},
    _dnup.scores_rise_as_the_rules_say: {"scores": (1, 0, 2, 0)},
    _dnup.no_card_rotates_in_a_hand: {"hands": hands("1/5", "2/4 2/6", "", "9/3")},
    _dnup.cards_from_the_table_are_rotated: {"hands": hands("1/5", "2/4 6/2", "", "3/9")},
    _dnup.the_events_account_for_the_change: {"table": {}},
    _luz.cards_are_conserved: {"hands": (NEXT.hands[0], NEXT.hands[1], NEXT.hands[1])},
    _luz.every_full_trick_was_won: {"tricks_won": (1, 0, 0)},
    _luz.turns_go_round_from_the_leader: {"to_move": 0},
    _luz.the_best_total_wins_after_the_last_deal: {"winner": 0},
    _luz.a_view_shows_the_position: {"hands": NEXT.hands[::-1]},
    _luz.the_odds_sum_to_one_and_allow_the_truth: {"hands": (NEXT.hands[1][:1],) * 3},
    _luz.the_undealt_cards_are_untouched: {"hands": NEXT.hands[::-1]},
    _luz.the_right_card_wins: {"leader": 1},
    _luz.a_deal_has_a_trick_for_each_card: {"round": 2},
    _luz.scores_follow_the_bets: {"scores": (10, 0, 0)},
    _luz.the_events_account_for_the_change: {"played": ()},
}
OF_WHAT_CAME_BEFORE = {
    _dnup.only_a_higher_set_beats: {"table": {(1, 0): ((8, 3),)}},
    _luz.colour_is_followed: {"trick": ((_luz.facts(LUZ).hands[1][-1][0], 1),)},
}


def test_every_invariant_of_both_games_is_tampered_with():
    every = {it for g in (_dnup, _luz) for it in (*g.OF_POSITIONS, *g.OF_VIEWS, *g.OF_CHANGES)}
    assert every == {*TAMPERED, *OF_WHAT_CAME_BEFORE}


@pytest.mark.parametrize("invariant", [*TAMPERED, *OF_WHAT_CAME_BEFORE])
def test_an_invariant_holds_until_the_facts_are_tampered_with(invariant):
    is_dnup = invariant.__module__ == _dnup.__name__
    game, state, move = (_dnup, DNUP, BEAT) if is_dnup else (_luz, LUZ, LUZ.legal_moves()[0])
    following, events = state.step(move)

    def holds(before, now):
        if invariant in game.OF_CHANGES:
            return invariant(game.change(before, move, events, now))
        return invariant(now, following.view(0)) if invariant in game.OF_VIEWS else invariant(now)

    before, now = game.facts(state), game.facts(following)
    assert holds(before, now)
    assert not holds(
        before._replace(**OF_WHAT_CAME_BEFORE.get(invariant, {})),
        now._replace(**TAMPERED.get(invariant, {})),
    )


def test_the_invariants_that_both_games_share_can_fail():
    def faulty(**parts):
        names = ("legal_moves", "is_legal", "is_over", "apply", "view", "to_move")
        return SimpleNamespace(**{name: getattr(DNUP, name) for name in names} | parts)

    near, moves = _dnup.near_misses(_dnup.facts(DNUP)), DNUP.legal_moves()
    for listed in (moves[1:], (*moves, moves[0]), (*moves, dnup.Take(3))):
        state = faulty(legal_moves=lambda listed=listed: listed)
        assert not _invariants.a_move_is_listed_exactly_when_legal(state, near)
        assert not _invariants.only_the_movers_view_has_moves(state, DNUP.view(0))
    assert not _invariants.apply_and_check_refuse_alike(faulty(apply=lambda move: DNUP), near)
    assert not _invariants.apply_and_step_agree(DNUP, BEAT, after(DNUP, "rotate"))
    assert not _invariants.the_old_state_is_unchanged(after(DNUP, "rotate"), _dnup.facts(DNUP))
