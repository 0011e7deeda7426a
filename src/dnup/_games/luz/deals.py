"""How hands are shuffled, and how a deal that a user gives is checked."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import Final, TypeAlias

from dnup._core import checks
from dnup._core.dealing import listed, shuffled, stream
from dnup._core.errors import InvalidValueError
from dnup._core.words import counted
from dnup._games.luz.cards import DECKS, HAND_SIZE, HIGHEST_VALUE, Card
from dnup._games.luz.piles import Hand, bit_of, hand_of

Hands: TypeAlias = tuple[Hand, ...]

_DECKS: Final = {players: [bit_of(card) for card in deck] for players, deck in DECKS.items()}


def seeded_deals(players: int) -> Callable[[int, int], Hands]:
    """Return the function from a seed and a round to its deal."""
    return partial(_seeded_deal, players)


def _seeded_deal(players: int, seed: int, round: int) -> Hands:
    """Shuffle and give each seat ten cards. The last ten stay hidden (L2)."""
    deck, hands = _DECKS[players], [0] * players
    order = shuffled(len(deck), stream("luz", seed, round, len(deck)))
    for dealt in range(players * HAND_SIZE):
        hands[dealt // HAND_SIZE] += deck[order[dealt]]
    return tuple(hands)


def checked_deal(players: int, hands: Iterable[Iterable[Card]], name: str) -> Hands:
    """Return a user's deal, if it is ten of the deck's cards for each seat."""
    dealt = [
        checks.cards(hand, Card, f"seat {seat}'s hand in {name}")
        for seat, hand in enumerate(checks.by_seat(hands, players, name, "hands"))
    ]
    for seat, hand in enumerate(dealt):
        if len(hand) != HAND_SIZE:
            raise InvalidValueError(
                f"{name} gives seat {seat} {counted(len(hand), 'card')}; each seat gets {HAND_SIZE}"
            )
    given = Counter(chain.from_iterable(dealt))
    if too_high := Counter(given.keys() - DECKS[players]):
        raise InvalidValueError(
            f"{name} has {listed(too_high)}, but with {players} players values run "
            f"from 1 to {HIGHEST_VALUE[players]}"
        )
    if twice := given - Counter(given.keys()):
        raise InvalidValueError(f"{name} has {listed(twice)} more than once")
    return tuple(map(hand_of, dealt))
