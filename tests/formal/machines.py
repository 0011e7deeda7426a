"""Hypothesis state machines that play whole games in an engine and its model together."""

import sys
from collections import Counter
from random import Random

import attrs
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import dnup
from dnup import luz
from dnup.testing._invariants import apply_and_check_refuse_alike, check_state, hold, refusal
from dnup.testing._strategies import STYLES
from tests.formal.lockstep import Lockstep, face, the_odds_are_those_of_enumeration
from tests.formal.starts import SEEDS, new_games

SEATS = st.integers(0, 5)
ZONES = st.integers(0, 1)


class Machine(RuleBasedStateMachine):
    """What both games' machines do. ``Lockstep.play`` checks every invariant on every move."""

    game = None

    def __init__(self, players, tally):
        super().__init__()
        self.players, self.tally, self.pair = players, tally, None

    @initialize(data=st.data())
    def deal(self, data):
        self.pair = Lockstep(data.draw(new_games(self.game, self.players)))
        self.tally["games"] += 1
        for option in attrs.fields(self.game.Rules):
            is_changed = getattr(self.pair.state.rules, option.name) != option.default
            self.tally[f"games with another {option.name}"] += is_changed

    def play(self, move):
        self.pair.play(move)
        self.tally["moves"] += 1
        self.tally["games played to the end"] += self.pair.state.is_over

    def play_on(self, moves, style, seed):
        rng = Random(seed)
        for _ in range(moves):
            state = self.pair.state
            if state.is_over:
                return
            self.play(style(state.view(state.to_move), rng))

    @rule(choice=st.integers(0, 50))
    def one_move(self, choice):
        if moves := self.pair.state.legal_moves():
            self.play(moves[choice % len(moves)])

    @rule(moves=st.integers(2, 40), style=st.integers(0, 11), seed=SEEDS)
    def many_moves(self, moves, style, seed):
        styles = STYLES[self.game.State]
        self.play_on(moves, styles[style % len(styles)], seed)

    @rule(data=st.data())
    def any_move_at_all(self, data):
        state, move = self.pair.state, data.draw(self.moves())
        assert state.is_legal(move) == (str(move) in self.pair.model.legal_moves())
        hold([apply_and_check_refuse_alike], state, None, state, [move])
        waiting = state.view((state.to_move + 1) % state.players)
        reason = self.game.Reason["GAME_OVER" if state.is_over else "NOT_YOUR_TURN"]
        assert refusal(waiting.check, move)[0] is reason

    @rule(seat=SEATS, seed=SEEDS)
    def sample(self, seat, seed):
        view = self.pair.state.view(seat % self.players)
        sampled = view.sample(Random(seed))
        assert sampled.view(view.seat) == view
        self.check_sample(view, sampled)

    @invariant()
    def every_seat_sees_what_it_should(self):
        self.pair.check(range(self.players))

    def teardown(self):
        # Whatever Hypothesis chose, the game is then played out: unless it has already failed.
        if self.pair and sys.exception() is None:
            self.play_on(1000, STYLES[self.game.State][0], seed=0)
            self.pair.check(range(self.players))


class DnupMachine(Machine):
    game = dnup

    def moves(self):
        state = self.pair.state
        own = state.hands[state.to_move] or state.rules.deck_for(state.players)
        cards = st.sampled_from([*own, *own, *(card.rotated() for card in own)])
        return st.one_of(
            st.builds(dnup.Play, st.lists(cards, max_size=4)),
            st.builds(dnup.Add, cards, SEATS, ZONES),
            st.builds(dnup.Take, SEATS, ZONES),
        )

    def check_sample(self, view, sampled):
        check_state(sampled, ())


class LuzMachine(Machine):
    game = luz

    def moves(self):
        return st.one_of(
            st.builds(luz.Bet, st.integers(0, 12), st.booleans()),
            st.builds(luz.Play, st.sampled_from(luz.Color), st.integers(0, 10)),
        )

    def check_sample(self, view, sampled):
        model = self.pair.model
        hold([the_odds_are_those_of_enumeration], self.pair.state, None, view, model)
        assert tuple(map(face, sampled.hands[view.seat])) in model.possible_hands(view.seat)


def run(game, players, games):
    """Run a game's machine, and return a count of what it did."""
    tally = Counter()
    machine = DnupMachine if game is dnup else LuzMachine
    run_state_machine_as_test(
        lambda: machine(players, tally),
        settings=settings(max_examples=games, stateful_step_count=30),
    )
    return tally
