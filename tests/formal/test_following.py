"""A followed view is the dealt game's view, and takes just the moves that can have happened."""

from itertools import islice

from hypothesis import given, settings
from hypothesis import strategies as st

import dnup
from dnup import luz
from dnup.testing import views
from tests.dnup_game import test_following as of_dnup
from tests.formal.starts import SEEDS, new_games
from tests.helpers import check_followed, every_game, random_states, rule
from tests.luz import test_following as of_luz


@rule("D23", "L14")
@every_game
def test_every_seat_follows_whole_games_under_every_option(game, players):
    @settings(max_examples=6)
    @given(new_games(game, players), SEEDS)
    def check(start, seed):
        check_followed(start, seed)

    check()


@settings(max_examples=12)
@given(st.sampled_from([3, 2]), SEEDS, st.integers(0, 30))
def test_dnup_s_moves_and_odds_match_an_enumeration(players, seed, depth):
    states = islice(random_states(dnup.new_game(players, seed=seed, rules=of_dnup.SMALL), seed), 31)
    going = [state for state in states if not state.is_over]
    # After one move the star may still be unseen, with the turn at a seat that cannot hold it.
    for state in going[0].apply(dnup.Rotate()), going[depth % len(going)]:
        for seat in range(players):
            of_dnup.check_against_enumeration(state.view(seat))


@settings(max_examples=25)
@given(views(luz.State, to_move=True))
def test_luz_s_own_plays_match_an_enumeration(view):
    of_luz.check_against_enumeration(view)
