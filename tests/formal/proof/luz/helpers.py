"""The real hands, shapes and their helpers do what ``contracts`` says."""

from functools import cache
from itertools import product

from dnup import InvalidValueError, luz
from tests.formal.proof import shuffles
from tests.formal.proof.bits import Bits, total
from tests.formal.proof.luz import rules
from tests.formal.proof.luz.contracts import Color, stored
from tests.formal.proof.luz.rules import MOST_TRICKS, NO_TRUMP
from tests.formal.proof.source import Engine, Unread
from tests.formal.proof.terms import (
    Int,
    Truth,
    all_of,
    any_of,
    equal,
    implies,
    prove,
    require,
    within,
)

VALUES = range(1, 13)
CARDS = [luz.Card(color, value) for color in luz.Color for value in VALUES]
SHAPE_BITS = 4 * len(luz.Color)


@cache
def engine():
    return Engine("luz")


def has(hand, card):
    return hand >> CARDS.index(card) & 1


def held(hand, color, below=VALUES.stop):
    return total([has(hand, luz.Card(color, value)) for value in range(1, below)])


def counts(shape):
    return [engine().held_in(shape, color) for color in luz.Color]


def require_shape(words, shape, expected):
    require(words, shape >= 0, shape < 1 << SHAPE_BITS, equal(counts(shape), expected))


def written(*things):
    return f"with {', '.join(map(str, things))}"


def written_hand(hand):
    return "hand: " + " ".join(str(card) for card in CARDS if has(hand, card))


def prove_hands():
    """Prove that a hand is a bit for each card, and what shows and takes its cards."""
    assert [*engine().CARDS] == CARDS, "CARDS has each card at its index"
    bits = [engine().hand_of([card]) for card in CARDS]
    assert bits == [1 << n for n in range(len(CARDS))], "each card has the bit of its index"
    hand = Bits.named("hand", len(CARDS))

    def show():
        expected = [held(hand, color) for color in luz.Color]
        require_shape("shape_of counts the colours", engine().shape_of(hand), expected)

    def take():
        taken = (implies(hand & bit == bit, hand - bit == hand & ~bit) for bit in bits)
        require("- takes a card that a hand has, and no other", *taken)

    paths = prove([], show, written_hand, hand) + prove([], take, written_hand, hand)
    for color, position in product(luz.Color, range(len(VALUES))):

        def find(color=color, position=position):
            index = engine().card_at(hand, color, position)
            ways = [
                all_of(index == n, has(hand, card) == 1, held(hand, color, card.value) == position)
                for n, card in enumerate(CARDS)
                if card.color is color
            ]
            require(f"card_at finds {color}[{position}]", any_of(*ways))

        paths += prove([held(hand, color) > position], find, written_hand, hand)
    return paths


def prove_shapes():
    """Prove that a shape is a count of each colour, and what masking and taking do to it."""
    shape, paths = Bits.named("shape", SHAPE_BITS), []
    for color in luz.Color:

        def attempt(color=color):
            before = counts(shape)
            require("only the shape of no cards is 0", (shape == 0) == (total(before) == 0))
            kept = [
                count if other is color else 0
                for other, count in zip(luz.Color, before, strict=True)
            ]
            require_shape("OF_COLOR keeps one colour", shape & engine().OF_COLOR[color], kept)
            if before[color]:
                before[color] -= 1
                require_shape("ONE_CARD is one card", shape - engine().ONE_CARD[color], before)

        paths += prove([], attempt, written, shape)
    return paths


def prove_points():
    penalty, round, safety = Int.named("penalty"), Int.named("round"), Truth.named("safety")
    options, paths = Unread(penalty=penalty), []
    for tricks, won in product(range(MOST_TRICKS + 1), repeat=2):
        bet = rules.Bet(tricks, safety)

        def attempt(bet=bet, won=won):
            paid = engine()._points(options, Unread(tricks=bet.tricks, safety=safety), won, round)
            require("scores follow the bets", paid == rules.points(penalty, bet, won, round))

        def describe(bet, round, penalty, won=won):
            return written(bet, f"{won} tricks won", f"deal {round}", f"a penalty of {penalty}")

        paths += prove([round >= 1, penalty >= 0], attempt, describe, bet, round, penalty)
    return paths


def prove_winning_index(players):
    trick = [rules.Card(Color.named(f"color {n}"), Int.named(f"value {n}")) for n in range(players)]
    trump = Color.named("trump")

    def attempt():
        index = engine().winning_index(tuple(map(stored, trick)), trump)
        require("the right card wins", index in range(players) and rules.wins(trick, trump, index))

    def describe(trump, *cards):
        return written(*cards, f"and trump {None if trump == NO_TRUMP else luz.Color(trump)}")

    assumed = [within(NO_TRUMP, trump, 4), *(card.is_card() for card in trick)]
    return prove(assumed, attempt, describe, trump, *trick)


def prove_game_winner(players):
    first = Int.named("first")
    scores, last = (
        [Int.named(f"{name} {n}") for n in range(players)] for name in ("score", "last")
    )

    def attempt():
        winner = engine().game_winner(first, scores, last)
        require(
            "the highest total wins, with ties by L13", rules.is_best(winner, first, scores, last)
        )

    def describe(first, scores, last):
        return written(f"first {first}", f"totals {scores}", f"the last deal's points {last}")

    return prove([within(0, first, players - 1)], attempt, describe, first, scores, last)


def try_deals(players):
    """Try ``seeded_deal`` on any shuffle, with every deck and hand size that ``Rules`` allows."""
    tried = []
    for hand_size, highest in product(range(1, MOST_TRICKS + 1), [None, *VALUES]):
        try:
            options = luz.Rules(hand_size=hand_size, highest=highest)
            setup = engine().Setup(options, players)
        except InvalidValueError:
            continue
        deck = engine()._deck(setup.highest)
        top = highest or {3: 8, 4: 10, 5: 12}[players]
        bits = [1 << n for n, card in enumerate(CARDS) if card.value <= top]
        assert sorted(deck) == bits, "the deck has each of its cards once"
        contracts, cards = shuffles.any_shuffle(len(deck))
        with engine().using(**contracts, _deck=lambda value, deck={top: cards}: deck[value]):
            shuffles.check_dealt(setup.seeded_deal(None, None), players, hand_size)
        tried.append(options)
    return tried


def prove_for(players):
    """Prove the contracts that depend on the number of players."""
    return sum(len(part(players)) for part in (prove_winning_index, prove_game_winner, try_deals))


def prove_all():
    """Prove the other contracts."""
    return sum(len(part()) for part in (prove_points, prove_shapes, prove_hands))
