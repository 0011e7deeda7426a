"""The rules: a state, and what each seat sees of it."""

from functools import partial

import attrs

from dnup._core.dealing import Dealer, shuffled, stream
from dnup._core.errors import IllegalMoveError, InvalidValueError, passes
from dnup._core.events import GameEnded, RoundEnded, RoundStarted
from dnup._core.values import digest
from tests.tiny.pieces import Card, Options, Reason, Show, Shown

DECK = [Card(value) for value in range(1, 10)]


def seeded_deal(players, seed, round):
    cards = [DECK[card] for card in shuffled(len(DECK), stream("tiny", seed, round, len(DECK)))]
    return tuple(tuple(sorted(cards[2 * seat : 2 * seat + 2])) for seat in range(players))


def checked_deal(state, hands, name):
    deal = tuple(tuple(sorted(hand)) for hand in hands)
    if [*map(len, deal)] != [2] * state.players or len(set(sum(deal, ()))) != 2 * state.players:
        raise InvalidValueError(f"{name} must give each seat two cards, and no card twice")
    return deal


@attrs.frozen
class PublicView:
    options: Options
    round: int
    earlier: tuple[int, ...]
    """The scores before this round."""
    shown: tuple[Card, ...]

    players = property(lambda self: len(self.earlier))
    is_over = property(lambda self: len(self.shown) == 2 * self.players)
    to_move = property(lambda self: (len(self.shown) - self.is_over) % self.players)
    winner = property(lambda self: self.scores.index(max(self.scores)) if self.is_over else None)

    @property
    def hand_sizes(self):
        return tuple(2 - len(self.shown[seat :: self.players]) for seat in range(self.players))

    @property
    def scores(self):
        tricks = [self.shown[: self.players], self.shown[self.players :]]
        winners = [trick.index(max(trick)) for trick in tricks if len(trick) == self.players]
        return tuple(score + winners.count(seat) for seat, score in enumerate(self.earlier))

    def public_view(self):
        return PublicView(self.options, self.round, self.earlier, self.shown)

    def describe(self, names=()):
        return f"Round {self.round}, scores {self.scores}, shown {[*map(str, self.shown)]}"


@attrs.frozen
class View(PublicView):
    seat: int
    hand: tuple[Card, ...]

    def legal_moves(self):
        return [*map(Show, self.hand)] if self.seat == self.to_move else []

    def check(self, move):
        if move not in self.legal_moves():
            raise IllegalMoveError(Reason.NOT_PLAYABLE, f"seat {self.seat} cannot {move}")

    def is_legal(self, move):
        return passes(self.check, move)


@attrs.frozen
class State(PublicView):
    deal: tuple[tuple[Card, ...], ...]
    dealer: Dealer

    seed = property(lambda self: self.dealer.seed)
    key = property(lambda self: digest(self.public_view(), self.deal))

    @property
    def hands(self):
        return tuple(tuple(card for card in hand if card not in self.shown) for hand in self.deal)

    def view(self, seat):
        return View(self.options, self.round, self.earlier, self.shown, seat, self.hands[seat])

    def legal_moves(self):
        return self.view(self.to_move).legal_moves()

    def is_legal(self, move):
        return self.view(self.to_move).is_legal(move)

    def apply(self, move):
        return self.step(move)[0]

    def step(self, move):
        self.view(self.to_move).check(move)
        state = attrs.evolve(self, shown=(*self.shown, move.card))
        events = [Shown(self.to_move, move.card)]
        if any(state.hands):
            return state, events
        events.append(RoundEnded(round=self.round, scores=state.scores))
        if self.round >= self.options.rounds:
            return state, [*events, GameEnded(winner=state.winner, scores=state.scores)]
        deal, dealer = self.dealer.deal(self.round + 1, partial(seeded_deal, self.players))
        state = State(self.options, self.round + 1, state.scores, (), deal, dealer)
        return state, [*events, RoundStarted(round=state.round, starter=0)]

    def with_deal(self, hands):
        if self.shown:
            raise InvalidValueError(f"round {self.round} is under way")
        return attrs.evolve(self, deal=checked_deal(self, hands, "the deal"))
