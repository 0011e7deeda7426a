"""LUZ, written from the rules alone, to be read beside them.

A card is ``(color, value)``, with the colour an index into ``COLORS``. A hand is a sorted tuple of
cards, a bet is ``(tricks, safety)``, and a move is its notation. Nothing is shuffled: while
``needs_deal`` is true, the model waits for ``deal(hands)``. Deals are trusted to be valid.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product

COLORS = ("red", "yellow", "green", "blue", "purple")  # L1
LETTERS = "RYGBP"
TOP_VALUE = {3: 8, 4: 10, 5: 12}


def parse_cards(text):
    return tuple((LETTERS.index(word[0]), int(word[1:])) for word in text.split())


def show_cards(cards):
    return " ".join(f"{LETTERS[color]}{value}" for color, value in cards)


def of_color(cards, color):
    return [card for card in cards if card[0] == color]


def turn_order(start, players):  # L4
    return [(start + step) % players for step in range(players)]


def winning_card(trick, trump):  # L10, L17
    trumps = [card for card in trick if COLORS[card[0]] == trump]
    return max(trumps or of_color(trick, trick[0][0]))


def score_bet(bet, won, round, penalty=5):
    tricks, safety = bet
    if won == tricks or (safety and won == tricks + 1):  # L11
        return (5 if safety else 10) * round
    return -penalty * abs(won - tricks)  # L12, L18


def game_winner(totals, last_deal, holder):  # L13; max() keeps the first of equals
    return max(turn_order(holder, len(totals)), key=lambda seat: (totals[seat], last_deal[seat]))


class LuzModel:
    def __init__(
        self,
        players,
        *,
        first=0,
        round=1,
        scores=None,
        rounds=4,
        trump="yellow",
        penalty=5,
        hand_size=10,
        highest=None,
    ):
        """Wait for deal number ``round``. ``first`` held the first-player card in deal 1."""
        self.players = players
        self.rounds, self.trump, self.penalty = rounds, trump, penalty  # L16, L17, L18
        self.hand_size = hand_size  # L19
        self.highest = highest or TOP_VALUE[players]  # L1, L20
        self.first = first
        self.round = round
        self.scores = [0] * players if scores is None else list(scores)
        self.winner = None
        self.needs_deal = True
        self._lay_out([()] * players)

    def deal(self, hands):
        if not self.needs_deal:
            raise ValueError("no deal is due")
        self._lay_out(hands)  # L2 is the caller's
        self.needs_deal = False

    def _lay_out(self, hands):
        self.hands = [tuple(sorted(hand)) for hand in hands]  # L3
        self.bets = [None] * self.players
        self.tricks_won = [0] * self.players
        self.trick = ()
        self.played = ()
        self.gone = ()  # The cards known to be played before an ending that is set up.
        self.leader = self.holder  # L5, L7
        if self.players == 3 and self.round == self.rounds:  # L6; max() keeps the first of equals
            self.leader = max(turn_order(self.holder, 3), key=lambda seat: self.scores[seat])
        self.to_move = self.leader

    def copy(self):
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.hands, twin.bets = self.hands[:], self.bets[:]
        twin.tricks_won, twin.scores = self.tricks_won[:], self.scores[:]
        return twin

    @property
    def holder(self):  # L4: who has the first-player card
        return (self.first + self.round - 1) % self.players

    @property
    def is_over(self):
        return self.winner is not None

    def legal_moves(self):
        """Each distinct move once, sorted as text."""
        if self.is_over or self.needs_deal:
            return []
        if None in self.bets:  # L5, L19
            bets = product(range(self.hand_size + 1), ("", "+"))
            return sorted(f"bet {tricks}{bead}" for tricks, bead in bets)
        hand = self.hands[self.to_move]
        following = of_color(hand, self.trick[0][0]) if self.trick else []
        return sorted(
            f"play {COLORS[card[0]]}[{of_color(hand, card[0]).index(card)}]"  # L8
            for card in following or hand  # L9
        )

    def play(self, move, *, check=True):
        """Make the move in place. ``check=False`` saves time on a move from ``legal_moves()``."""
        if check and move not in self.legal_moves():
            raise ValueError(f"illegal move: {move}")
        me = self.to_move
        verb, rest = move.split()
        if verb == "bet":  # L5; after the last bet the turn is back with the first bettor (L7)
            self.bets[me] = (int(rest.removesuffix("+")), rest.endswith("+"))
        else:  # L8
            name, position = rest.removesuffix("]").split("[")
            card = of_color(self.hands[me], COLORS.index(name))[int(position)]
            self.hands[me] = tuple(other for other in self.hands[me] if other != card)
            self.trick += (card,)
            self.played += ((me, card, int(position)),)
        if len(self.trick) == self.players:
            self._end_trick()
        else:
            self.to_move = (me + 1) % self.players  # L4

    def _end_trick(self):
        seats = turn_order(self.leader, self.players)
        self.leader = seats[self.trick.index(winning_card(self.trick, self.trump))]  # L7, L10
        self.tricks_won[self.leader] += 1
        self.trick = ()
        if any(self.hands):
            self.to_move = self.leader
        else:
            self._end_deal()

    def _end_deal(self):
        seats = range(self.players)
        points = [
            score_bet(self.bets[seat], self.tricks_won[seat], self.round, self.penalty)
            for seat in seats
        ]
        self.scores = [self.scores[seat] + points[seat] for seat in seats]
        if self.round == self.rounds:  # L4, L13, L16
            self.winner = game_winner(self.scores, points, self.holder)
        else:
            self.round += 1
            self.needs_deal = True

    def knowledge(self, seat):  # L14
        return {
            "others": {other: hand for other, hand in enumerate(self.hands) if other != seat},
            "colors": tuple(tuple(color for color, _ in hand) for hand in self.hands),
            "bets": tuple(self.bets),
            "tricks_won": tuple(self.tricks_won),
            "scores": tuple(self.scores),
            "leader": self.leader,
            "trick": self.trick,
            "played": self.played,
        }

    def possible_holdings(self, seat, color):  # L15
        """What ``seat`` may still hold of one colour, from its knowledge alone: all equally likely.

        Try every holding that it could have been dealt, and keep what is left of those in which its
        own plays, replayed by position, would have shown the cards that they did show.
        """
        knows = self.knowledge(seat)
        theirs = {card for hand in knows["others"].values() for card in hand}
        theirs |= {card for who, card, _ in knows["played"] if who != seat}
        suit = [(color, value) for value in range(1, self.highest + 1)]
        pool = [card for card in suit if card not in theirs and card not in self.gone]
        plays = [(card, at) for who, card, at in knows["played"] if (who, card[0]) == (seat, color)]
        holdings = []
        for dealt in combinations(pool, knows["colors"][seat].count(color) + len(plays)):
            held = list(dealt)
            if all(held.pop(position) == card for card, position in plays):
                holdings.append(tuple(held))
        return holdings

    def possible_hands(self, seat):  # L15
        """Every whole hand that ``seat`` may hold, once each: all equally likely."""
        by_color = [self.possible_holdings(seat, color) for color in range(5)]
        return [sum(holdings, ()) for holdings in product(*by_color)]

    def odds(self, seat):  # L15
        """``{(color, position): {value: Fraction}}`` for each own card; no impossible values."""
        odds = {}
        for color in range(5):
            holdings = self.possible_holdings(seat, color)
            for position, cards in enumerate(zip(*holdings, strict=True)):
                counts = sorted(Counter(value for _, value in cards).items())
                odds[color, position] = {value: Fraction(n, len(holdings)) for value, n in counts}
        return odds
