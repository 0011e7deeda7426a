"""dnup, written from the rules alone, to be read beside them.

A card is ``(up, down)`` (D1), a hand or a set is a sorted tuple of cards (D3), and a move is its
notation. Nothing is shuffled: while ``needs_deal`` is true, the model waits for ``deal(hands)``.
Deals and positions are trusted to be valid.
"""

from collections import Counter
from itertools import combinations


def parse_cards(text):
    return tuple(tuple(map(int, word.split("/"))) for word in text.split())


def show_cards(cards):
    return " ".join(f"{up}/{down}" for up, down in cards)


def rotated(cards):
    return tuple(sorted((down, up) for up, down in cards))


def lower_up(cards):
    return tuple(sorted((min(card), max(card)) for card in cards))


def plus(cards, more):
    return tuple(sorted((*cards, *more)))


def minus(cards, fewer):
    """Remove one copy for each card of ``fewer`` that is there."""
    return tuple(sorted((Counter(cards) - Counter(fewer)).elements()))


STAR = (1, 5)
ADDED = {  # D2
    2: "1/5 1/6 1/6 1/7 1/7 1/8 1/9 2/4 2/4 2/5 2/5 2/6 2/9 2/10 "
    "3/4 3/5 3/6 3/7 3/8 3/9 4/6 4/7 4/8 5/7 5/8 6/7",
    3: "1/10 2/8 3/6 4/5",
    4: "1/8 1/9 2/6 2/7 3/4 3/5",
    5: "3/10 4/9 5/8 6/7",
}
DECKS = {n: lower_up(parse_cards(" ".join(ADDED[k] for k in ADDED if k <= n))) for n in ADDED}


class DnupModel:
    def __init__(self, players, *, target_score=4, finish_round=False, deck=None, start_card=STAR):
        self.players = players
        self.target_score = target_score
        self.finish_round = finish_round
        self.deck = DECKS[players] if deck is None else lower_up(deck)
        self.start_card = start_card
        self.round = 1
        self.scores = [0] * players
        self.winner = None
        self.needs_deal = True
        self._lay_out([()] * players, {}, None, 0, None, None)

    @classmethod
    def from_position(
        cls,
        hands,
        *,
        table=(),
        to_move=0,
        zone=0,
        scores=None,
        round=1,
        known=None,
        starter=None,
        **rules,
    ):
        """A position at rest: the mover's old set is gone, and an empty hand is out."""
        model = cls(len(hands), **rules)
        model._lay_out(hands, dict(table), to_move, zone, known, starter)
        model.scores = [0 if hand else 2 for hand in hands] if scores is None else list(scores)
        model.round = round
        model.needs_deal = False
        return model

    def deal(self, hands):
        if not self.needs_deal:
            raise ValueError("no deal is due")
        star = lower_up([self.start_card])[0]
        (starter,) = (seat for seat, hand in enumerate(hands) if star in lower_up(hand))  # D6
        zone = 1 if self.players == 2 else 0  # D19
        self._lay_out(hands, {}, starter, zone, None, starter)  # D5 is the caller's
        self.needs_deal = False

    def _lay_out(self, hands, table, to_move, zone, known, starter):
        self.hands = [tuple(sorted(hand)) for hand in hands]
        self.table = {place: tuple(sorted(cards)) for place, cards in table.items()}
        self.known = [tuple(sorted(cards)) for cards in known or [()] * self.players]
        self.to_move, self.zone, self.starter = to_move, zone, starter
        in_play = [card for cards in (*self.hands, *self.table.values()) for card in cards]
        self.discards = minus(self.deck, lower_up(in_play))

    def copy(self):
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.hands, twin.known, twin.scores = self.hands[:], self.known[:], self.scores[:]
        twin.table = dict(self.table)
        return twin

    @property
    def is_over(self):
        return self.winner is not None

    def legal_moves(self):
        """Each distinct move once, sorted as text."""
        if self.is_over or self.needs_deal:
            return []
        hand = self.hands[self.to_move]
        moves = {"rotate"}  # D12
        for value in {up for up, _ in hand}:
            alike = [card for card in hand if card[0] == value]
            for size in range(1, len(alike) + 1):
                if self._may_lie(size, value):  # D9
                    moves.update(f"play {show_cards(cards)}" for cards in combinations(alike, size))
        for (seat, zone), cards in self.table.items():
            if seat != self.to_move:  # D20: opponents' sets only
                target = f"{seat}b" if zone else f"{seat}"
                moves.add(f"take {target}")  # D11
                for card in hand:
                    if card[0] == cards[0][0] and self._may_lie(len(cards) + 1, card[0]):  # D10
                        moves.add(f"add {show_cards([card])} to {target}")
        return sorted(moves)

    def _may_lie(self, size, value):  # D7, D20: strictly above any set of that size
        return all(value > cards[0][0] for cards in self.table.values() if len(cards) == size)

    def play(self, move, *, check=True):
        """Make the move in place. ``check=False`` saves time on a move from ``legal_moves()``."""
        if check and move not in self.legal_moves():
            raise ValueError(f"illegal move: {move}")
        me = self.to_move
        verb, _, rest = move.partition(" ")
        if verb == "play":  # D9, D18
            self._put(parse_cards(rest), (me, self.zone))
        elif verb == "add":  # D10
            card, target = rest.split(" to ")
            self._put(parse_cards(card), _place(target))
        elif verb == "take":  # D11
            self._pick_up(_place(rest), me)
        else:  # D12, D23
            self.hands[me], self.known[me] = rotated(self.hands[me]), rotated(self.known[me])
        if not self.hands[me]:  # D21: only after beaten cards went back
            self._go_out(me)
        if not (self.is_over or self.needs_deal):
            self._next_turn()

    def _put(self, cards, place):
        me = self.to_move
        self.hands[me] = minus(self.hands[me], cards)
        self.known[me] = minus(self.known[me], cards)  # D23: an equal card counts as the known one
        self.table[place] = plus(self.table.get(place, ()), cards)
        for other in list(self.table):
            if other != place and len(self.table[other]) == len(self.table[place]):  # D7
                owner = other[0]
                if owner == me or self.hands[owner]:  # D20, D21: the mover is not out yet
                    self._pick_up(other, owner)
                else:  # D13
                    self._discard(other)

    def _pick_up(self, place, seat):
        cards = rotated(self.table.pop(place))  # D4
        self.hands[seat] = plus(self.hands[seat], cards)
        self.known[seat] = plus(self.known[seat], cards)  # D23

    def _discard(self, place):
        self.discards = plus(self.discards, lower_up(self.table.pop(place, ())))

    def _go_out(self, me):
        earlier = [seat for seat, hand in enumerate(self.hands) if not hand and seat != me]
        self.scores[me] += 1 if earlier else 2  # D13, D14, D22
        round_ends = bool(earlier) or self.players == 2  # D14, D22
        best = max(self.scores)
        if best >= self.target_score and (round_ends or not self.finish_round):  # D15, D16
            by_finish = [*earlier, me, *range(self.players)]  # D16: a tie goes to the first out
            self.winner = next(seat for seat in by_finish if self.scores[seat] == best)
        elif round_ends:  # D17: nothing else ends a round or a game
            self.round += 1
            self.needs_deal = True

    def _next_turn(self):
        while True:
            if self.players == 2 and self.zone == 0:  # D18
                self.zone = 1
            else:  # D6
                self.to_move, self.zone = (self.to_move + 1) % self.players, 0
            self._discard((self.to_move, self.zone))  # D8; D13 for a seat that is out
            if self.hands[self.to_move]:
                return

    def knowledge(self, seat):  # D23
        return {
            "hand": self.hands[seat],
            "hand_sizes": tuple(len(hand) for hand in self.hands),
            "table": dict(sorted(self.table.items())),
            "scores": tuple(self.scores),
            "discards": self.discards,
            "known": tuple(self.known),
            "starter": self.starter,
        }


def _place(target):
    return int(target.removesuffix("b")), 1 if target.endswith("b") else 0
