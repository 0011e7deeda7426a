"""Read real games of LUZ as the proof sees them, following a card picked at random."""

from dnup import IllegalMoveError, luz
from tests.formal.proof.luz import helpers, induction, rules
from tests.formal.proof.luz.rules import NO_TRUMP, Bet, Card, Game, Hand, Play
from tests.formal.proof.terms import all_of

new_game = luz.new_game


def some_options(players):
    short = [
        luz.Rules(rounds=2),
        luz.Rules(rounds=10, trump=None, hand_size=1, highest=1, penalty=0),
        luz.Rules(rounds=1, trump=luz.Color.RED, highest=12, penalty=1000),
        luz.Rules(hand_size=3, highest=3),
    ]
    return [{"rules": each, "first": n % players} for n, each in enumerate(short)]


def choose(legal, rng):
    """Return a legal move, if there is one."""
    return [rng.choice(legal)] if legal else []


class Reader:
    def __init__(self, state, card):
        self.card, options = card, state.rules
        self.game = Game(
            state.players,
            options.rounds,
            NO_TRUMP if options.trump is None else int(options.trump),
            options.penalty,
            options.hand_size,
            Card(card.color, card.value),
            dealt=int(card in [*sum(state.hands, ()), *(play.card for play in state.played)]),
        )

    def hand(self, hand):
        colors = [card.color for card in helpers.engine().cards_in(hand)]
        below = sum(
            helpers.has(hand, luz.Card(self.card.color, value))
            for value in range(1, self.card.value)
        )
        return Hand([*map(colors.count, luz.Color)], helpers.has(hand, self.card), below)

    def position(self, board, hands, _):
        played = [(color, value) for _, color, value, _ in board.played]
        times = played.count((self.card.color, self.card.value))
        return induction.read(board, hands, times, helpers.counts, self.hand)


def of_deal(state, was, rng):
    reader = Reader(state, rng.choice(helpers.CARDS))
    dealt = reader.position(*state._position)
    first = state.first if was is None else (was.first + 1) % state.players
    claims = rules.of_deal(reader.game, dealt, state.round, first, state.scores)
    return claims | {"the assumptions hold": rules.is_deal(reader.game, dealt.hands)}


def of_move(state, move, result, rng):
    """Return the case that a move belongs to, and all that is assumed and claimed of it."""
    reader = Reader(state, rng.choice(state.hands[state.to_move] or helpers.CARDS))
    game, before = reader.game, reader.position(*state._position)
    is_bet = isinstance(move, luz.Bet)
    made = Bet(move.tricks, move.safety) if is_bet else Play(move.color, move.position)
    if isinstance(result, IllegalMoveError):
        claims = rules.of_refusal(game, before, made)
    else:
        card = None if is_bet else Card(*result[0].played[-1][1:3])
        claims = rules.of_result(game, before, made, card, reader.position(*result))
    stage = state.players - state.bets.count(None) + len(state.trick)
    assumed = all_of(*induction.assumptions(game, before, made))
    case = state.to_move, stage, "bet" if is_bet else "play"
    return case, {"the assumptions hold": assumed, **claims}
