"""Piles behave as counters of cards do."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from dnup import Card
from dnup._games.dnup import piles

CARDS = [Card(up, down) for up in range(1, 11) for down in range(1, 11) if up != down]
heaps = st.dictionaries(st.sampled_from(CARDS), st.integers(1, 3)).map(Counter)


@given(heaps)
def test_a_pile_keeps_counts_and_rotates_its_cards(heap):
    pile = piles.pile_of(heap.elements())
    assert piles.cards_in(pile) == tuple(sorted(heap.elements()))
    assert piles.size_of(pile) == heap.total()
    assert piles.rotated(pile) == piles.pile_of(card.rotated() for card in heap.elements())


def test_each_card_can_be_counted_to_three_rotated_and_flattened():
    for card in CARDS:
        pile = piles.pile_of([card] * 3)
        assert (piles.cards_in(pile), piles.size_of(pile)) == ((card,) * 3, 3)
        assert piles.rotated(pile) == piles.pile_of([card.rotated()] * 3)
        assert piles.flattened(pile) == piles.pile_of([min(card, card.rotated())] * 3)


def test_a_pile_shares_with_a_group_the_lesser_count_of_each_card():
    for first, second in zip(CARDS, [*CARDS[1:], CARDS[0]], strict=True):
        for a, b, c, d in ((n & 3, n >> 2 & 3, n >> 4 & 3, n >> 6) for n in range(256)):
            pile = piles.pile_of([first] * a + [second] * b)
            part = piles.pile_of([first] * c + [second] * d)
            if part and first.up == second.up:
                both = piles.pile_of([first] * min(a, c) + [second] * min(b, d))
                assert piles.shared(pile, piles.group_of(part)) == both
