"""A game as OpenSpiel sees it: dealt card by card, and remembered from its start."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import Any

import attrs

import dnup
from dnup import luz
from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.game import Hands
from dnup._core.values import GameEvent, Immutable
from dnup._core.words import counted, spaced
from dnup._encoding.encoding import Encoding, codec_of
from dnup._games.dnup.restore import sample_hands


class CardDealer(Immutable, ABC):
    """Deals seat 0's cards, then seat 1's, and so on. An outcome is an index into ``cards``."""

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

    def card(self, outcome: int) -> Any:
        """Return the card that an outcome deals, and refuse what is no outcome."""
        return self.cards[checks.integer(outcome, "a chance outcome", 0, len(self.cards) - 1)]

    def check(self, outcome: int, drawn: Sequence[int]) -> None:
        """Refuse an outcome that cannot come next."""
        card = self.card(outcome)
        if sum(map(drawn.count, self._ways[outcome])) == self._copies[outcome]:
            raise InvalidValueError(f"the deck has no {card} left to deal")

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

    def ways_up(self, card: Any) -> tuple[Any, ...]:
        """Return each way that a card can land."""
        return (card,)

    def told(self, move: Any, events: Sequence[GameEvent]) -> str:
        """Say what every seat learns from a move."""
        return str(move)

    def left_over(self, view: Any, move: Any, rng: Random) -> Hands:
        """Return hands that a round's last move could have left, for all that a view shows."""
        return [()] * self.encoding.players

    @abstractmethod
    def seen(self, view: Any) -> str:
        """Say what a seat sees of a deal, beyond what all do."""

    @abstractmethod
    def seen_by_all(self, view: Any) -> str:
        """Say what a public view shows of a deal."""

    @abstractmethod
    def undo(self, hands: list[list[Any]], event: GameEvent) -> None:
        """Put hands back as they were before an event."""


class DnupDealer(CardDealer):
    """Each card lands either way up."""

    def ways_up(self, card: dnup.Card) -> tuple[dnup.Card, ...]:
        return card, card.rotated()

    def seen(self, view: dnup.View) -> str:
        return f"hand: {spaced(view.hand)}"

    def seen_by_all(self, view: dnup.PublicView) -> str:
        return f"seat {view.starter} starts"

    def left_over(self, view: dnup.View, move: dnup.Move, rng: Random) -> Hands:
        return sample_hands(view.after(move), rng)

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
    """The cards that nobody gets are never drawn."""

    def longest(self, one_round: bool) -> float:
        rounds: int = 1 if one_round else codec_of(self.encoding).rules.rounds
        return rounds * (self.encoding.players + self.draws)

    def seen(self, view: luz.View) -> str:
        return "; ".join(f"seat {seat}: {spaced(hand)}" for seat, hand in view.others.items())

    def seen_by_all(self, view: luz.PublicView) -> str:
        backs = ("".join(color.name[0] for color in colors) for colors in view.colors)
        return f"colours {spaced(backs)}, seat {view.to_move} starts"

    def told(self, move: luz.Move, events: Sequence[GameEvent]) -> str:
        return f"{move} {events[0].card}" if isinstance(events[0], luz.Played) else str(move)

    def undo(self, hands: list[list[luz.Card]], event: GameEvent) -> None:
        if isinstance(event, luz.Played):
            hands[event.seat].append(event.card)


DEALERS: dict[str, type[CardDealer]] = {"dnup": DnupDealer, "luz": LuzDealer}


@attrs.frozen
class Round:
    """A deal, and what has been played of it."""

    seen: tuple[str, ...]
    """By seat, what it alone saw of the deal."""
    told: str
    """All that every seat has seen of the round."""
    actions: tuple[int, ...] = ()
    events: tuple[GameEvent, ...] = ()
    latest: Any = None
    """The latest move, with the state in which it was made."""


@attrs.frozen
class Transcript(Immutable):
    """An engine state with its past. It is immutable, so cloning an OpenSpiel state is cheap."""

    dealer: CardDealer
    state: Any
    """Until its round is among ``rounds``, its hands are stand-ins that nobody is shown."""
    rounds: tuple[Round, ...] = ()
    drawn: tuple[int, ...] = ()
    """The outcomes of a deal under way."""
    moves: int = 0

    @property
    def is_dealt(self) -> bool:
        """Whether the state's hands are real."""
        return bool(len(self.rounds) == self.state.round)

    def after_card(self, outcome: int) -> "Transcript":
        """Return the game after a chance outcome, and refuse an impossible one."""
        dealer, state, rounds, drawn = self.dealer, self.state, self.rounds, (*self.drawn, outcome)
        dealer.check(outcome, self.drawn)
        if len(drawn) == dealer.draws:
            state, drawn = state.with_deal(dealer.hands(drawn)), ()
            seen = tuple(dealer.seen(state.view(seat)) for seat in range(state.players))
            rounds += (Round(seen, dealer.seen_by_all(state.public_view())),)
        return Transcript(dealer, state, rounds, drawn, self.moves)

    def after_move(self, action: int) -> "Transcript":
        """Return the game after an action, and refuse an illegal one."""
        seat, was = self.state.to_move, self.rounds[-1]
        move = codec_of(self.dealer.encoding).actions[seat].move(action)
        state, events = self.state.step(move)
        told = f"{was.told}\n{seat}: {self.dealer.told(move, events)}"
        now = Round(was.seen, told, (*was.actions, action), was.events + events, (move, self.state))
        return Transcript(self.dealer, state, (*self.rounds[:-1], now), (), self.moves + 1)

    def recalled(self, seat: int | None) -> str:
        """Return all that a seat, or with ``None`` a spectator, has seen since the start."""
        lines = ["spectator" if seat is None else f"seat {seat}"]
        for number, round in enumerate(self.rounds, 1):
            lines += [f"round {number}", *([] if seat is None else [round.seen[seat]]), round.told]
        return "\n".join(lines if self.is_dealt else [*lines, self._between_rounds()])

    def described(self, seat: int | None) -> str:
        """Return what a seat, or with ``None`` a spectator, knows now."""
        if not self.is_dealt:
            return self._between_rounds()
        return str(self.state.public_view() if seat is None else self.state.view(seat))

    def secrets(self, seat: int, has_recall: bool) -> str:
        """Return what a seat sees now that not all do, or with recall what it saw of each deal."""
        if has_recall:
            return "\n".join(round.seen[seat] for round in self.rounds)
        return self.dealer.seen(self.state.view(seat)) if self.is_dealt else ""

    def _between_rounds(self) -> str:
        return f"scores {spaced(self.state.scores)}; {counted(len(self.drawn), 'card')} dealt"

    def __str__(self) -> str:
        if self.is_dealt:
            return str(self.state)
        return spaced([self._between_rounds(), *map(self.dealer.card, self.drawn)])

    def resampled(self, seat: int, rng: Random) -> Iterator[int]:
        """Yield a history that a seat cannot tell from this one, made from what it knows alone."""
        dealer = self.dealer
        for number, round in enumerate(self.rounds, 1):
            if number == self.state.round:
                last = self.state.view(seat).sample(rng).hands
            else:
                move, before = round.latest
                last = dealer.left_over(before.view(seat), move, rng)
            hands = [list(hand) for hand in last]
            for event in reversed(round.events):
                dealer.undo(hands, event)
            yield from dealer.outcomes(hands, rng)
            yield from round.actions
        drawn: list[int] = []
        for _ in self.drawn:
            outcomes, odds = zip(*dealer.odds(drawn), strict=True)
            drawn += rng.choices(outcomes, odds)
        yield from drawn
