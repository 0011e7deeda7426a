"""The real piles, their helpers and the scoring do what ``contracts`` says."""

from collections import defaultdict
from functools import cache
from itertools import combinations, permutations

from dnup import Card
from tests.formal.proof import shuffles
from tests.formal.proof.bits import Bits, choose, smaller, total
from tests.formal.proof.dnup import rules
from tests.formal.proof.dnup.contracts import Out, any_game
from tests.formal.proof.source import Engine, Unread, built
from tests.formal.proof.terms import Int, all_of, any_of, prove, require, require_all

VALUES = range(1, 11)
CARDS = [Card(*pair) for pair in permutations(VALUES, 2)]
MOST_CARDS = 60


@cache
def engine():
    return Engine("dnup", min=smaller)


@cache
def one(card):
    return engine().pile_of([card])


def copies(pile, card):
    return pile >> one(card).bit_length() - 1 & 3


def any_pile(name):
    return Bits.named(name, 2 * len(CARDS))


def require_pile(words, pile, copies_of):
    is_pile = all_of(pile >= 0, pile < 4 ** len(CARDS))
    require(words, is_pile, *(copies(pile, card) == copies_of(card) for card in CARDS))


def written(*piles):
    cards = ([str(card) for card in CARDS for _ in range(copies(pile, card))] for pile in piles)
    return "piles: " + " | ".join(map(" ".join, cards))


def prove_piles():
    """Prove that a pile is a count of each card, and what adding, taking and turning do to it."""
    assert sorted(map(one, CARDS)) == [4**n for n in range(len(CARDS))], "each card has a counter"
    a, b = any_pile("a"), any_pile("b")

    def add():
        require_pile("+ adds cards", a + b, lambda card: copies(a, card) + copies(b, card))

    def subtract():
        require_pile("- takes cards", a - b, lambda card: copies(a, card) - copies(b, card))

    def rotate():
        require_pile("rotated turns", engine().rotated(a), lambda card: copies(a, card.rotated()))

    def either_way(card):
        return copies(a, card) + copies(a, card.rotated()) if card.up < card.down else 0

    def flatten():
        require_pile("flattened puts lower values up", engine().flattened(a), either_way)

    return [
        *prove([copies(a, card) + copies(b, card) <= 3 for card in CARDS], add, written, a, b),
        *prove([copies(a, card) >= copies(b, card) for card in CARDS], subtract, written, a, b),
        *prove([], rotate, written, a),
        *prove([either_way(card) <= 3 for card in CARDS], flatten, written, a),
    ]


def prove_shared(value):
    """Prove ``shared`` for any group of a value. A card that it lacks has 0 for its counter."""
    pile, own = any_pile("a"), [card for card in CARDS if card.up == value]
    cards = any_pile("b") & sum(3 * one(card) for card in own)
    counters = [choose(copies(cards, card) > 0, 3 * one(card), 0) for card in own]
    group = Unread(pile=cards, counters=counters, mask=total(counters))

    def attempt():
        require_pile(
            "shared gives as many of each card as both have",
            engine().shared(pile, group),
            lambda card: smaller(copies(pile, card), copies(cards, card)),
        )

    return prove([cards != 0], attempt, written, pile, cards)


def try_groups(value):
    """Try ``group_of`` on every pile whose cards show one value."""
    expected = [(0, 0, ())]
    for card in (card for card in CARDS if card.up == value):
        unit = one(card)
        expected += [
            (pile + count * unit, size + count, (*counters, 3 * unit))
            for pile, size, counters in expected
            for count in (1, 2, 3)
        ]
    group_of, rotated, flattened = engine().group_of, engine().rotated, engine().flattened
    for pile, size, counters in expected[1:]:
        got = group_of(pile)
        assert (
            (got.pile, got.value, got.size) == (pile, value, size)
            and (got.counters, got.mask) == (counters, sum(counters))
            and (got.rotated, got.flattened) == (rotated(pile), flattened(pile))
        ), f"group_of describes its cards.\n{written(pile)}"
    return expected[1:]


def prove_star_holder(players):
    """Prove that the real helper finds the one copy of any start card."""
    hands, paths = [any_pile(f"hand {seat}") for seat in range(players)], []
    for pair in combinations(VALUES, 2):
        star = Card(*pair)
        held = [copies(hand, star) + copies(hand, star.rotated()) for hand in hands]
        setup = built(engine().Setup, star=one(star))

        def attempt(setup=setup, held=held):
            holder = setup.star_holder(hands)
            found = (count == 1 for seat, count in enumerate(held) if seat == holder)
            require("star_holder finds the star", any_of(*found))

        paths += prove([total(held) == 1], attempt, written, *hands)
    return paths


def prove_go_out(players, mover):
    """Prove ``go_out`` of the seats that ``Board.out`` lists."""
    game, seats = any_game(players), range(players)
    scores = [Int.named(f"score {seat}") for seat in seats]
    sizes = [0 if seat == mover else Int.named(f"size {seat}") for seat in seats]
    earlier = [seat != mover and size == 0 for seat, size in enumerate(sizes)]
    board = built(engine().Board, sizes=sizes, place=Unread(seat=mover))
    options = Unread(target_score=game.target, finish_round=game.finish_round)

    def attempt():
        require("the mover is listed last", board.out() == [*Out(earlier=earlier, mover=mover)])
        _, *result = engine().go_out(options, tuple(scores), board.out())
        require_all(rules.Scoring(game, scores, earlier, mover).of_result(*result))

    def describe(game, scores, sizes):
        return f"{rules.heading(game)}\nscores {scores}, hand sizes {sizes}, seat {mover} goes out"

    assumed = [game.is_allowed(), rules.goes_on(game, scores, earlier)]
    return prove(assumed, attempt, describe, game, scores, sizes)


def try_deals(players):
    """Try ``seeded_deal`` on any shuffle of a deck of every size."""
    sizes = range(players, MOST_CARDS + 1, players)
    for size in sizes:
        contracts, cards = shuffles.any_shuffle(size)
        faces = {index: defaultdict(lambda card=card: card) for index, card in cards.items()}
        setup = built(engine().Setup, players=players, deck=[None] * size, faces=faces)
        with engine().using(**contracts):
            shuffles.check_dealt(setup.seeded_deal(None, None), players, size // players)
    return sizes


def prove_for(players):
    """Prove the contracts that depend on the number of players."""
    going_out = sum(len(prove_go_out(players, mover)) for mover in range(players))
    return going_out + len(prove_star_holder(players)) + len(try_deals(players))


def prove_all():
    """Prove the other contracts, but for that of ``group_of``."""
    return len(prove_piles()) + sum(len(prove_shared(value)) for value in VALUES)
