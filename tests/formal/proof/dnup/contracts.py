"""What stands in for dnup's piles, their helpers and its scoring while a move is proved.

``helpers`` proves of the real ones, card by card, what these do to the followed card.
"""

import attrs

from tests.formal.proof.dnup.rules import Cards, Game, Scoring, Set, goes_on
from tests.formal.proof.solver import Unproved
from tests.formal.proof.source import Unread
from tests.formal.proof.terms import (
    Int,
    Truth,
    all_of,
    any_of,
    assume,
    if_,
    implies,
    least,
    require,
)

VALUE = Int.named("the value that the move shows")


def any_game(players):
    names = ("hand size", "largest set", "lower value", "higher value", "copies")
    return Game(players, Int.named("target"), Truth.named("finish"), *map(Int.named, names))


def any_cards(name):
    return Cards(*(Int.named(f"{name} {count}") for count in ("low", "high", "size")))


class Pile:
    """A pile, of which ``showing`` cards show the move's ``VALUE``."""

    def __init__(self, cards, showing, part_of=()):
        self.cards, self.showing, self.part_of = cards, showing, part_of

    def __add__(self, other):
        total = self.cards + other.cards
        require("no counter overflows", total.low <= 3, total.high <= 3)
        return Pile(total, self.showing + other.showing)

    def __sub__(self, other):
        require("only cards that a pile has are taken from it", self.cards.has(other.cards))
        return Pile(self.cards - other.cards, self.showing - other.showing)

    def __bool__(self):
        return bool(self.cards.size)

    def __eq__(self, other):
        if self is other:
            return True
        if any(whole is other for whole in self.part_of):
            return self.cards.size == other.cards.size
        # The cards that are not followed may differ.
        return all_of(self.cards.equals(other.cards), Truth.unknown())

    def __ne__(self, other):
        return not self == other


class Group:
    """A group, or if it has no cards the ``None`` at an empty place."""

    def __init__(self, lying):
        self.lying = lying
        self._pile = Pile(lying.cards, if_(lying.value == VALUE, lying.cards.size))
        self.shared = []

    def is_(self, other):
        if other is not None:
            raise Unproved("the engine asks for the identity of a group")
        return self.lying.cards.size == 0

    def __bool__(self):
        return bool(self.lying.cards.size)

    def __eq__(self, other):
        return self._pile == other._pile

    def _there(self, field):
        require("an empty place is not read as a set", self.lying.cards.size > 0)
        return field

    pile = property(lambda self: self._there(self._pile))
    size = property(lambda self: self._there(self.lying.cards.size))
    value = property(lambda self: self._there(self.lying.value))
    cards = property(lambda self: self._there(Unread()))
    rotated = property(lambda self: rotated(self.pile))

    @property
    def flattened(self):
        cards = self.pile.cards
        require("no counter overflows", cards.low + cards.high <= 3)
        return Pile(Cards(cards.low + cards.high, 0, cards.size), Int.unknown())


def rotated(pile):
    return Pile(pile.cards.turned(), Int.unknown())


def shared(pile, group):
    """Return as many of each of a group's cards as a pile has. Asked twice, it answers alike."""
    for part in group.shared:
        if part.part_of[0] is pile:
            return part
    ours, theirs, others = pile.cards, group.pile.cards, Int.unknown()
    low, high = least(ours.low, theirs.low), least(ours.high, theirs.high)
    part = Cards(low, high, low + high + others)
    showing = if_(group.value == VALUE, part.size)
    assume(others >= 0, ours.has(part), theirs.has(part), showing <= pile.showing)
    group.shared.append(Pile(part, showing, part_of=(pile, group.pile)))
    return group.shared[-1]


def group_of(pile):
    size, lying = pile.cards.size, Set(pile.cards, Int.unknown())
    require("a group is cards of one value", size > 0, any_of(size == 1, pile.showing == size))
    assume(any_game(None).is_set(lying), implies(pile.showing == size, lying.value == VALUE))
    return Group(lying)


class Out(Unread):
    """The seats that are out: by seat whether it went ``earlier``, and then the ``mover``."""

    def __iter__(self):
        return iter([*(seat for seat, is_out in enumerate(self.earlier) if is_out), self.mover])


def out(board):
    mover = board.place.seat
    require("only an empty hand goes out", board.sizes[mover] == 0)
    earlier = [seat != mover and size == 0 for seat, size in enumerate(board.sizes)]
    return Out(earlier=earlier, mover=mover)


def go_out(options, scores, out):
    if not isinstance(out, Out):
        assert len(set(out)) == len(out), "no seat goes out twice"
        out = Out(earlier=[seat in out[:-1] for seat in range(len(scores))], mover=out[-1])
    ending = {"target": options.target_score, "finish_round": options.finish_round}
    game, winner = attrs.evolve(any_game(len(scores)), **ending), None
    require("a seat goes out only while the round goes on", goes_on(game, scores, out.earlier))
    scoring = Scoring(game, scores, out.earlier, out.mover)
    if scoring.is_won:
        assume(scoring.is_winner(winner := Int.unknown()))
    return Unread(), tuple(scoring.scores), winner, bool(scoring.is_over)
