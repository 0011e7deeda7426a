"""Version 0 of LUZ's encoding. Trained policies depend on every index, so none may change."""

from dnup._encoding.codec import Actions, Codec, from_seat, one_hots
from dnup._encoding.fields import Observation
from dnup._games.luz import LUZ
from dnup._games.luz.cards import COLORS, HAND_SIZE, Card, Rules
from dnup._games.luz.moves import Bet, Move, Play
from dnup._games.luz.restore import readout
from dnup._games.luz.scoring import score_bet
from dnup._games.luz.state import View

SCORE_UNIT = 100
BETS = HAND_SIZE + 1
_LED, _NOTHING_LED = one_hots(len(COLORS)), bytes(len(COLORS))
_ACTIONS: Actions[Move] = Actions(
    [Bet(tricks, safety) for tricks in range(BETS) for safety in (False, True)]
    + [Play(color, position) for color in COLORS for position in range(HAND_SIZE)]
)


class LuzCodec(Codec[View, Move]):
    """The fields that follow from some rules. The actions are the same under all, for all seats."""

    game = LUZ
    rules_type = Rules
    cards: tuple[Card, ...]

    def __init__(self, players: int, rules: Rules) -> None:
        super().__init__(players, rules)
        self.deck = self.cards = rules.deck_for(players)
        self.dealt = tricks = rules.hand_size
        self.values = values = rules.highest_for(players)
        self.actions = [_ACTIONS] * players
        self.score_range = worst, best = (
            rules.rounds * score_bet(Bet(0), tricks, 1, rules=rules),
            sum(score_bet(Bet(0), 0, deal + 1, rules=rules) for deal in range(rules.rounds)),
        )

        colors, longest = len(COLORS), min(values, tricks)
        self._lay_out(
            {
                "colors": ((colors,), 0, longest),
                "unseen": ((colors, values), 0, 1),
                "held_below": ((colors, values), 0, max(longest - 1, 1)),  # Gymnasium warns of 0.
                "others": ((players - 1, colors, values), 0, 1),
                "played": ((players, colors, values), 0, 1),
                "trick": ((colors, values), 0, 1),
                "led": ((colors,), 0, 1),
                "bets": ((players, BETS), 0, 1),
                "safety": ((players,), 0, 1),
                "tricks_won": ((players,), 0, tricks),
                "scores": ((players,), worst / SCORE_UNIT, best / SCORE_UNIT),
                "round": ((rules.rounds,), 0, 1),
                "first": ((players,), 0, 1),
                "leader": ((players,), 0, 1),
                "turn": ((players,), 0, 1),
                "winner": ((players,), 0, 1),
            },
            SCORE_UNIT,
        )
        self._whole_deck, self._rounds = bytes([1] * len(self.deck)), one_hots(rules.rounds)
        self._before = [color * values - 1 for color in range(colors)]

    def observe(self, view: View) -> Observation:
        shape, hands, plays = readout(view)
        seat, players, deck, before = view.seat, self.players, len(self.cards), self._before

        unseen, others, row = bytearray(self._whole_deck), bytearray((players - 1) * deck), 0
        for hand in from_seat(hands, seat)[1:]:
            for suit in hand:
                for card in suit:
                    index = before[card.color] + card.value
                    unseen[index] = 0
                    others[row + index] = 1
            row += deck
        for card in view.played_before:
            unseen[before[card.color] + card.value] = 0

        played, held_below = bytearray(players * deck), bytearray(deck)
        own: tuple[list[int], ...] = ([], [], [], [], [])
        for player, color, value, position in plays:
            index = before[color] + value
            unseen[index] = 0
            played[(player - seat) * deck + index] = 1
            if player == seat:
                held_below[index] = position
                for earlier in own[color]:
                    if earlier > index:
                        held_below[earlier] -= 1
                own[color].append(index)

        trick, cards = bytearray(deck), view.trick
        for card in cards:
            trick[before[card.color] + card.value] = 1

        bets, safety = bytearray(players * BETS), bytearray(players)
        for ahead, bet in enumerate(view.bets, -seat):
            if bet is not None:
                bets[ahead * BETS + bet.tricks] = 1
                safety[ahead] = bet.safety

        seats = self._seat_of[seat]
        return self._assembled(from_seat(view.scores, seat), (
            bytes(shape), unseen, held_below, others, played, trick,
            _LED[cards[0].color] if cards else _NOTHING_LED, bets, safety,
            bytes(from_seat(view.tricks_won, seat)), self._no_scores, self._rounds[view.round - 1],
            seats[view.first], seats[view.leader], seats[view.to_move], seats[view.winner],
        ))  # fmt: skip
