"""Read real games of dnup as the proof sees them, following a card picked at random."""

import dnup
from dnup import Card, Reason, Rules
from tests.formal.proof.dnup import helpers, induction, rules
from tests.formal.proof.dnup.rules import NO_CARDS, Cards, Game, Move, Set
from tests.formal.proof.terms import all_of

new_game = dnup.new_game
FOR_CARDS = (Reason.NO_CARDS, Reason.MIXED_VALUES, Reason.NOT_IN_HAND)
RING = [Card(n + 1, (n + step) % 10 + 1) for n in range(10) for step in (1, 2)]
"""Twenty cards that share few enough values for a deck to have three of each."""


def some_options(players):
    largest = [Card(1, 5), *RING * 3][: helpers.MOST_CARDS]
    small = [Card(1, 5), *[Card(1, 2), Card(2, 3), Card(1, 3)] * 3][: 2 * players]
    endings = [Rules(deck=small, finish_round=finish) for finish in (False, True)]
    return [{"rules": each} for each in (Rules(), Rules(deck=largest), *endings, *endings)]


def choose(legal, rng):
    """Return a legal move, if there is one. Most shed cards, so that rounds end."""
    shedding = [move for move in legal if isinstance(move, dnup.Play | dnup.Add)]
    return [rng.choice(shedding if shedding and rng.random() < 0.8 else legal)] if legal else []


class Reader:
    def __init__(self, state, card):
        self.faces = sorted([card, card.rotated()])
        options, deck = state.rules, state.rules.deck_for(state.players)
        self.game = Game(
            state.players,
            options.target_score,
            options.finish_round,
            hand_size=len(deck) // state.players,
            largest_set=state._board.standing.setup.largest_set,
            lower=self.faces[0].up,
            higher=self.faces[0].down,
            copies=deck.count(self.faces[0]),
        )

    def cards(self, cards):
        return Cards(*map(cards.count, self.faces), len(cards))

    def pile(self, pile):
        return self.cards(helpers.engine().cards_in(pile))

    def group(self, group):
        return Set(self.pile(group.pile), group.value) if group else Set(NO_CARDS, 1)

    def position(self, board, hidden, _):
        return induction.read(board, hidden, self.pile, self.group)


def of_deal(state, _, rng):
    reader = Reader(state, rng.choice(helpers.CARDS))
    star = {state.rules.start_card, state.rules.start_card.rotated()}
    (holder,) = (seat for seat, hand in enumerate(state.hands) if star & {*hand})
    dealt = reader.position(*state._position)
    return rules.of_deal(reader.game, dealt, state.round, state.scores, holder)


def of_move(state, move, result, rng):
    """Return the case that a move belongs to, and all that is assumed and claimed of it."""
    cards = (move.card,) if isinstance(move, dnup.Add) else getattr(move, "cards", ())
    reader = Reader(state, rng.choice([*cards, rng.choice(helpers.CARDS)]))
    game, before = reader.game, reader.position(*state._position)
    shown = Set(reader.cards(cards), cards[0].up if cards else 1)
    aim = getattr(move, "seat", 0), getattr(move, "zone", 0)
    made = Move(type(move).__name__.lower(), shown, *aim)
    showing = [sum(card.up == shown.value for card in state.hands[state.to_move])]
    outcome = rules.Outcome(game, before, made)
    if isinstance(result, dnup.IllegalMoveError):
        claims = outcome.of_refusal(result.reason in FOR_CARDS)
    else:
        claims = outcome.of_result(reader.position(*result))
    to_beat = [before.value_at(size) for size in range(game.largest_set + 2)]
    assumed = [*induction.assumptions(game, before, made, showing), state._board.to_beat == to_beat]
    return (before.place, made.kind), {"the assumptions hold": all_of(*assumed), **claims}
