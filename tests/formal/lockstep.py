"""An engine and its model, making the same moves and compared after each."""

from operator import attrgetter

import attrs

import dnup
from dnup import luz
from dnup.testing import _dnup, _luz
from dnup.testing._invariants import check_move, check_state, hold, invariants_of
from tests.models.dnup_model import DnupModel
from tests.models.luz_model import LuzModel

values = attrgetter("up", "down")
face = attrgetter("color", "value")


def model_of(state):
    """Return the model of any dnup position, or of a LUZ game just begun or set up."""
    now = invariants_of(state).facts(state)
    if isinstance(state, luz.State):
        rules = attrs.asdict(state.rules) | {"trump": str(state.rules.trump)}
        first = (now.first - now.round + 1) % state.players
        model = LuzModel(state.players, first=first, round=now.round, scores=now.scores, **rules)
        model.deal(now.hands)
        if any(now.bets):
            model.bets, model.tricks_won = [*now.bets], [*now.tricks_won]
            model.trick, model.played, model.gone = now.trick, now.played, now.played_before
            model.leader, model.to_move = now.leader, now.to_move
        return model
    rules = state.rules
    position = {name: getattr(now, name) for name in ("table", "known", "scores", "starter")}
    return DnupModel.from_position(
        now.hands,
        to_move=now.to_move,
        zone=now.zone,
        round=now.round,
        target_score=rules.target_score,
        finish_round=rules.finish_round,
        deck=rules.deck and list(map(values, rules.deck)),
        start_card=values(rules.start_card),
        **position,
    )


def the_position_is_the_models(now, model):
    """The engine and the model agree on every part of the position."""
    common = (model.round, tuple(model.scores))
    if isinstance(model, DnupModel):
        cards = (tuple(model.hands), model.table, tuple(model.known), model.discards)
        turn = (model.to_move, model.zone, *common, model.starter, model.winner)
        return now == _dnup.Facts(*cards, *turn, now.rules)
    cards = (tuple(model.hands), tuple(model.bets), tuple(model.tricks_won), model.trick)
    turn = (model.leader, model.to_move, model.holder, *common, model.winner)
    return now == _luz.Facts(*cards, model.played, model.gone, *turn, now.rules)


def the_moves_are_the_models(state, model):
    """The engine and the model allow the same moves."""
    return sorted(map(str, state.legal_moves())) == model.legal_moves()


def the_moves_are_in_the_documented_order(state, model):
    """The moves come in the order that ``legal_moves`` promises."""
    ranks = list(map(rank, state.legal_moves()))
    return ranks == sorted(ranks)


def rank(move):
    match move:
        case dnup.Play(cards):
            return 0, cards[0].up, len(cards), list(map(values, cards))
        case dnup.Add(card, seat, zone):
            return 1, seat, zone, values(card)
        case dnup.Take(seat, zone):
            return 2, seat, zone
        case luz.Bet(tricks, safety):
            return tricks, safety
        case luz.Play(color, position):
            return color, position
    return (3,)


def a_seat_knows_what_the_model_says(view, model):
    """A view lists just what the model says that its seat knows."""
    knows = model.knowledge(view.seat)
    if isinstance(view, dnup.View):
        return knows == {
            "hand": tuple(map(values, view.hand)),
            "hand_sizes": view.hand_sizes,
            "table": {(it.seat, it.zone): tuple(map(values, it.cards)) for it in view.table},
            "scores": view.scores,
            "discards": tuple(map(values, view.discards)),
            "known": tuple(tuple(map(values, cards)) for cards in view.known),
            "starter": view.starter,
        }
    return knows == {
        "others": {seat: tuple(map(face, hand)) for seat, hand in view.others.items()},
        "colors": view.colors,
        "bets": tuple(bet and (bet.tricks, bet.safety) for bet in view.bets),
        "tricks_won": view.tricks_won,
        "scores": view.scores,
        "leader": view.leader,
        "trick": tuple(map(face, view.trick)),
        "played": tuple((play.seat, face(play.card), play.position) for play in view.played),
    }


def the_odds_are_those_of_enumeration(view, model):
    """Each own card's odds are what trying every holding gives, lowest value first."""
    return all(
        list(view.odds(luz.Color(color), position).items()) == list(odds.items())
        for (color, position), odds in model.odds(view.seat).items()
    )


OF_MOVE_LISTS = (the_moves_are_the_models, the_moves_are_in_the_documented_order)


def follow(model, move, after):
    """Make a move in the model. It shuffles nothing, so a new round's deal is the engine's."""
    model.play(str(move), check=False)
    if model.needs_deal:
        model.deal(after.hands)


class Lockstep:
    """A game in both the engine and the model."""

    def __init__(self, state, model=None, now=None):
        self.state, self.model = state, model or model_of(state)
        self.now = now or invariants_of(state).facts(state)

    def copy(self):
        return Lockstep(self.state, self.model.copy(), self.now)

    def play(self, move):
        """Make a move, and check every invariant and the model, with the mover's view."""
        before = self.state
        self.state, self.now = check_move(before, self.now, move)
        follow(self.model, move, self.now)
        hold([the_position_is_the_models], before, move, self.now, self.model)
        self.check([before.to_move])

    def hurry(self, moves):
        """Make some moves, and compare the two only after the last."""
        for move in moves:
            self.state = self.state.apply(move)
            self.model.play(str(move), check=False)
            if self.model.needs_deal:
                self.model.deal(invariants_of(self.state).facts(self.state).hands)
        self.now = invariants_of(self.state).facts(self.state)
        hold([the_position_is_the_models], self.state, None, self.now, self.model)

    def check(self, seats):
        """Check the position, its moves and some seats' views."""
        state, model = self.state, self.model
        check_state(state, seats)
        hold(OF_MOVE_LISTS, state, None, state, model)
        for seat in seats:
            hold([a_seat_knows_what_the_model_says], state, None, state.view(seat), model)
