"""What stands in for LUZ's hands, shapes and their helpers while a move is proved.

``helpers`` proves the same of the real ones.
"""

from dnup import luz
from tests.formal.proof.luz import rules
from tests.formal.proof.luz.rules import COLORS, MOST_TRICKS, NO_TRUMP, Card, Play
from tests.formal.proof.solver import Unproved
from tests.formal.proof.source import Unread
from tests.formal.proof.terms import Int, all_of, any_of, assume, at, if_, require, within


class Color(Int):
    """A colour, or as the trump ``None``."""

    __slots__ = ()

    def is_(self, other):
        if other is not None and not isinstance(other, Color | luz.Color):
            raise Unproved("the engine asks whether a colour is something else")
        return self == (NO_TRUMP if other is None else other)

    def __bool__(self):
        return bool(self != NO_TRUMP)


FOLLOWED = Card(Color.named("followed color"), Int.named("followed value"))


def any_game(players):
    rounds, penalty, hand_size, dealt = map(Int.named, ("rounds", "penalty", "hand size", "dealt"))
    return rules.Game(players, rounds, Color.named("trump"), penalty, hand_size, FOLLOWED, dealt)


class Shape:
    def __init__(self, counts):
        self.counts = counts

    def __and__(self, mask):
        return Shape([if_(mask.color == color, self.counts[color]) for color in COLORS])

    def __sub__(self, other):
        counts = [ours - theirs for ours, theirs in zip(self.counts, other.counts, strict=True)]
        require("only a colour that a shape has is taken from it", *(n >= 0 for n in counts))
        return Shape(counts)

    def __bool__(self):
        return bool(any_of(*(count != 0 for count in self.counts)))

    __eq__ = None


class Hand(Unread):
    """The engine's hand that ``hand`` describes."""

    def __sub__(self, bit):
        card = bit.found.card
        require("only a card that was found in a hand is taken from it", bit.found.hand is self)
        counts = (shape_of(self) - one_card(card.color)).counts
        has = self.hand.has - if_(card.equals(FOLLOWED), 1)
        return Hand(hand=rules.Hand(counts, has, below=Unread()))


class Found(Unread):
    """The index of a hand's card. ``1 << index`` is that card's bit."""

    def __rlshift__(self, one):
        assert one == 1, "a card is one bit"
        return Unread(found=self)


class History(Unread):
    """The plays of a deal, of which those that a move adds are ``added``."""

    def __add__(self, plays):
        return History(added=self.added + plays)


class Table(Unread):
    """A list, whose items are made from their indices by ``item_at``."""

    def __getitem__(self, index):
        return self.item_at(index)


def stored(card):
    return Unread(color=card.color, value=card.value)


def _checked(color):
    require("a colour is one of the five", within(0, color, 4))
    return color


def one_card(color):
    return Shape([if_(_checked(color) == other, 1) for other in COLORS])


def held_in(shape, color):
    return at(shape.counts, _checked(color))


def shape_of(hand):
    return Shape(hand.hand.counts)


def card_at(hand, color, position):
    held, card = held_in(shape_of(hand), color), Card(color, Int.unknown())
    require("a hand has the card that is looked for", within(0, position, held - 1))
    is_followed = any_game(None).is_at(hand.hand, Play(color, position))
    assume(card.is_card(), card.equals(FOLLOWED) == is_followed)
    return Found(hand=hand, card=card)


def winning_index(trick, trump):
    index = Int.unknown()
    assume(any_of(*(all_of(index == n, rules.wins(trick, trump, n)) for n in range(len(trick)))))
    return index


def points(options, bet, won, round):
    require("a result is possible", within(0, bet.tricks, MOST_TRICKS), within(0, won, MOST_TRICKS))
    return rules.points(options.penalty, bet, won, round)


def game_winner(first, scores, last_points):
    winner = Int.unknown()
    require("the first player is a seat", within(0, first, len(scores) - 1))
    assume(rules.is_best(winner, first, scores, last_points))
    return winner


ALL = {
    "ONE_CARD": Table(item_at=one_card),
    "OF_COLOR": Table(item_at=lambda color: Unread(color=_checked(color))),
    "CARDS": Table(item_at=lambda found: stored(found.card)),
    "held_in": held_in,
    "shape_of": shape_of,
    "card_at": card_at,
    "winning_index": winning_index,
    "_points": points,
    "game_winner": game_winner,
}
