"""Every position that a round of dnup can reach from a family of small starts."""

from collections import Counter
from itertools import product
from typing import NamedTuple

import dnup
from dnup.testing import _dnup
from dnup.testing._invariants import (
    a_move_is_listed_exactly_when_legal,
    apply_and_step_agree,
    hold,
    only_the_movers_view_has_moves,
    the_old_state_is_unchanged,
)
from tests.formal import lockstep


class Family(NamedTuple):
    """These hands, with each card either way up. An empty hand has finished."""

    hands: str
    finished_set: str = ""
    """What the finished player still has on the table."""
    scores: tuple[int, ...] | None = None
    finish_round: bool = False

    def __str__(self):
        options = [f"{name}={value}" for name, value in self._asdict().items() if value][1:]
        return ", ".join([self.hands, *options])

    def starts(self):
        hands = [dnup.parse_cards(hand.strip(" -")) for hand in self.hands.split("|")]
        lying = dnup.parse_cards(self.finished_set)
        # The deck is these cards, a star, and enough others to deal evenly. Those are discards.
        deck = [*sum(hands, lying), dnup.Card(9, 10)]
        deck += [dnup.Card(value, 10) for value in range(1, 1 + -len(deck) % len(hands))]
        rules = dnup.Rules(finish_round=self.finish_round, deck=deck, start_card=dnup.Card(9, 10))
        table = {(hands.index(()), 0): lying} if lying else {}
        ways = [product(*((card, card.rotated()) for card in hand)) for hand in hands]
        for turned in product(*ways):
            yield dnup.from_position(turned, table=table, scores=self.scores, rules=rules, seed=0)


def explore(family):
    """Check every reachable position and every move from it. Return a count of what was seen."""
    starts = list(dict.fromkeys(family.starts()))
    visits = {start: Visit(start, lockstep.model_of(start)) for start in starts}
    waiting, endings, tally = list(visits.values()), [], Counter()
    for start in waiting:
        hold(_dnup.OF_POSITIONS, start.state, None, start.now)
    while waiting:
        here = waiting.pop()
        state, now, model = here.state, here.now, here.model
        _check_position(state, now, model)
        for move in state.legal_moves():
            following, events = state.step(move)
            hold([apply_and_step_agree], state, move, state, move, following)
            there = visits.get(following)
            is_new = there is None
            if is_new:
                there = Visit(following, model.copy())
                hold(_dnup.OF_POSITIONS, state, move, there.now)
            moved = there.model if is_new else model.copy()
            hold(_dnup.OF_CHANGES, state, move, _dnup.change(now, move, events, there.now))
            lockstep.follow(moved, move, there.now)
            hold([lockstep.the_position_is_the_models], state, move, there.now, moved)
            tally.update(map(type, events))
            if there.now.round != now.round or there.now.winner is not None:
                endings.append(here)
                continue
            there.sources.append(here)
            if is_new:
                visits[following] = there
                waiting.append(there)
        hold([the_old_state_is_unchanged], state, None, state, now)
        tally["moves"] += len(state.legal_moves())
        here.model = None
    check_that_the_round_can_end(visits.values(), endings)
    assert len({state.key for state in visits}) == len(visits), "two positions have one key"
    tally["positions"] = len(visits)
    return tally


class Visit:
    """A position that has been reached, and the positions with a move that leads to it."""

    __slots__ = ("model", "now", "sources", "state")

    def __init__(self, state, model):
        self.state, self.now, self.model, self.sources = state, _dnup.facts(state), model, []


def _check_position(state, now, model):
    hold([a_move_is_listed_exactly_when_legal], state, None, state, _dnup.near_misses(now))
    hold(lockstep.OF_MOVE_LISTS, state, None, state, model)
    view = state.view(now.to_move)
    hold(_dnup.OF_VIEWS, state, None, now, view)
    hold([only_the_movers_view_has_moves], state, None, state, view)


def check_that_the_round_can_end(visits, endings):
    """Walk the moves backwards from those that end the round, which must reach every position."""
    can_end = set(endings)
    waiting = list(can_end)
    while waiting:
        for source in waiting.pop().sources:
            if source not in can_end:
                can_end.add(source)
                waiting.append(source)
    for visit in visits:
        assert visit in can_end, f"the round can never end from:\n{visit.state}"
