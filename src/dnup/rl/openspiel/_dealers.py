"""What differs between the games for OpenSpiel: a deal card by card, and finding one again."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from math import inf
from random import Random
from typing import Any, ClassVar, TypeAlias

import attrs

import dnup
from dnup import luz
from dnup._core.values import GameEvent, Immutable
from dnup._core.words import spaced
from dnup._encoding.encoding import Encoding, codec_of
from dnup._games.dnup.restore import sample_hands
from dnup._games.luz.scoring import ROUNDS

Hands: TypeAlias = Sequence[Sequence[Any]]


class CardDealer(Immutable, ABC):
    """Deals seat 0's cards, then seat 1's, and so on. An outcome is an index into ``cards``."""

    options: ClassVar[Mapping[str, int]] = {}
    """The game's own parameters, with their defaults."""

    def __init__(self, encoding: Encoding) -> None:
        codec = codec_of(encoding)
        self.encoding, self.cards = encoding, codec.cards
        self.hand_size, self.draws = codec.dealt, codec.dealt * encoding.players
        self._outcome_of = {card: outcome for outcome, card in enumerate(self.cards)}
        # For each outcome, all those that use up the same card of the deck.
        self._ways = [[self._outcome_of[way] for way in self.ways_up(c)] for c in self.cards]
        self._copies = Counter(self._outcome_of[way] for c in codec.deck for way in self.ways_up(c))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.encoding,)

    def odds(self, drawn: Sequence[int]) -> list[tuple[int, float]]:
        """Return each outcome that can come next, in order, with its probability."""
        left = [self._copies[outcome] for outcome in range(len(self.cards))]
        for outcome in drawn:
            for way in self._ways[outcome]:
                left[way] -= 1
        total = sum(left)
        return [(outcome, copies / total) for outcome, copies in enumerate(left) if copies]

    def is_left(self, outcome: int, drawn: Sequence[int]) -> bool:
        """Say whether an outcome can come next."""
        return sum(map(drawn.count, self._ways[outcome])) < self._copies[outcome]

    def hands(self, drawn: Sequence[int]) -> Hands:
        """Return the hands that some outcomes make."""
        cards = [self.cards[outcome] for outcome in drawn]
        return [cards[at : at + self.hand_size] for at in range(0, self.draws, self.hand_size)]

    def outcomes(self, hands: Hands, rng: Random) -> list[int]:
        """Return outcomes that make these hands, each hand's in a random order."""
        numbered = [sorted(self._outcome_of[card] for card in hand) for hand in hands]
        return [outcome for hand in numbered for outcome in rng.sample(hand, len(hand))]

    def longest(self, one_round: bool) -> float:
        """Return the most moves that the rules allow."""
        return inf

    @abstractmethod
    def ways_up(self, card: Any) -> tuple[Any, ...]:
        """Return each way that a card can land."""

    @abstractmethod
    def seen(self, view: Any) -> str:
        """Say what a seat sees of a deal, beyond what all do."""

    @abstractmethod
    def seen_by_all(self, view: Any) -> str:
        """Say what a public view shows of a deal."""

    @abstractmethod
    def told(self, move: Any, events: Sequence[GameEvent]) -> str:
        """Say what every seat learns from a move."""

    @abstractmethod
    def left_over(self, dealt: Hands, moves: Sequence[Any], seat: int, rng: Random) -> Hands:
        """Return hands that a finished round could have ended with, for all that a seat knows."""

    @abstractmethod
    def undo(self, hands: list[list[Any]], event: GameEvent) -> None:
        """Put hands back as they were before an event."""


class DnupDealer(CardDealer):
    """Each card lands either way up."""

    # A parameter of OpenSpiel's can be a number or a flag, but no card.
    options = {f.name: f.default for f in attrs.fields(dnup.Rules) if isinstance(f.default, int)}  # noqa: RUF012

    def ways_up(self, card: dnup.Card) -> tuple[dnup.Card, ...]:
        return card, card.rotated()

    def seen(self, view: dnup.View) -> str:
        return f"hand: {spaced(view.hand)}"

    def seen_by_all(self, view: dnup.PublicView) -> str:
        return f"seat {view.starter} starts"

    def told(self, move: dnup.Move, events: Sequence[GameEvent]) -> str:
        return str(move)

    def left_over(self, dealt: Hands, moves: Sequence[dnup.Move], seat: int, rng: Random) -> Hands:
        state: Any = codec_of(self.encoding).new_game(0)
        return sample_hands(reduce(dnup.View.after, moves, state.with_deal(dealt).view(seat)), rng)

    def undo(self, hands: list[list[dnup.Card]], event: GameEvent) -> None:
        match event:
            case dnup.Played():
                hands[event.seat] += event.cards
            case dnup.Added():
                hands[event.seat].append(event.card)
            case dnup.Taken() | dnup.Returned():
                for card in event.received:
                    hands[event.seat].remove(card)
            case dnup.Rotated():
                hands[event.seat] = [card.rotated() for card in hands[event.seat]]


class LuzDealer(CardDealer):
    """The ten cards that nobody gets are never drawn."""

    def longest(self, one_round: bool) -> float:
        return (1 if one_round else ROUNDS) * (self.encoding.players + self.draws)

    def ways_up(self, card: luz.Card) -> tuple[luz.Card, ...]:
        return (card,)

    def seen(self, view: luz.View) -> str:
        return "; ".join(f"seat {seat}: {spaced(hand)}" for seat, hand in view.others.items())

    def seen_by_all(self, view: luz.PublicView) -> str:
        backs = ("".join(color.name[0] for color in colors) for colors in view.colors)
        return f"colours {spaced(backs)}, seat {view.to_move} starts"

    def told(self, move: luz.Move, events: Sequence[GameEvent]) -> str:
        return f"{move} {events[0].card}" if isinstance(events[0], luz.Played) else str(move)

    def left_over(self, dealt: Hands, moves: Sequence[luz.Move], seat: int, rng: Random) -> Hands:
        return [()] * len(dealt)

    def undo(self, hands: list[list[luz.Card]], event: GameEvent) -> None:
        if isinstance(event, luz.Played):
            hands[event.seat].append(event.card)


DEALERS: dict[str, type[CardDealer]] = {"dnup": DnupDealer, "luz": LuzDealer}
