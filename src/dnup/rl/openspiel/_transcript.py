"""A game as OpenSpiel sees it: dealt card by card, and remembered from its start."""

from collections.abc import Iterator
from random import Random
from typing import Any

import attrs
import numpy as np

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.values import GameEvent, Immutable
from dnup._core.words import counted, spaced
from dnup._encoding.encoding import codec_of
from dnup._encoding.fields import Observation
from dnup.rl._terms import Terms
from dnup.rl.openspiel._dealers import DEALERS, CardDealer, Hands


@attrs.frozen
class Round:
    """A deal, and what has been played of it."""

    hands: Hands
    seen: tuple[str, ...]
    """By seat, what it alone saw of the deal."""
    told: str
    """All that every seat has seen of the round."""
    plays: tuple[tuple[int, Any], ...] = ()
    """Each action, with its move."""
    events: tuple[GameEvent, ...] = ()


@attrs.frozen
class Transcript(Immutable):
    """An engine state with its past. It is immutable, so cloning an OpenSpiel state is cheap."""

    terms: Terms
    dealer: CardDealer
    one_round: bool
    state: Any
    """Until its round is among ``rounds``, its hands are stand-ins that nobody is shown."""
    rounds: tuple[Round, ...] = ()
    drawn: tuple[int, ...] = ()
    """The outcomes of a deal under way."""
    moves: int = 0

    @classmethod
    def opening(cls, terms: Terms, one_round: bool) -> "Transcript":
        """Return a game before its first card is dealt."""
        encoding = terms.encoding
        dealer = DEALERS[encoding.game](encoding)
        return cls(terms, dealer, one_round, codec_of(encoding).new_game(0))

    @property
    def is_dealt(self) -> bool:
        """Whether the state's hands are real."""
        return bool(len(self.rounds) == self.state.round)

    @property
    def is_decided(self) -> bool:
        """Whether the game, or its only round, was played to the end."""
        return bool(self.state.is_over or (self.one_round and self.state.round > 1))

    @property
    def has_ended(self) -> bool:
        """Whether the game was decided or cut short."""
        return self.moves >= self.terms.max_moves or self.is_decided

    def returns(self) -> list[float]:
        """Return each seat's total reward, all of which is paid at the end."""
        scores, winner = self.state.scores, self.state.winner
        if not self.has_ended:
            return [0.0] * len(scores)
        # The best scores of a single round share its win.
        wins = [
            self.is_decided and (score == max(scores) if winner is None else seat == winner)
            for seat, score in enumerate(scores)
        ]
        return [
            self.terms.earned(float(score), won / (sum(wins) or 1), self.is_decided)
            for score, won in zip(scores, wins, strict=True)
        ]

    def legal_actions(self) -> list[int]:
        """Return the mover's actions, in rising order."""
        actions = codec_of(self.terms.encoding).actions[self.state.to_move]
        return sorted(actions.of(self.state.legal_moves()))

    def move(self, seat: int, action: int) -> Any:
        """Return what a seat's action means."""
        return codec_of(self.terms.encoding).actions[seat].move(action)

    def card(self, outcome: int) -> Any:
        """Return the card that a chance outcome deals."""
        cards = self.dealer.cards
        return cards[checks.integer(outcome, "a chance outcome", 0, len(cards) - 1)]

    def after(self, action: int) -> "Transcript":
        """Return the game after a chance outcome or a move, and refuse an impossible one."""
        if self.has_ended:
            raise InvalidValueError("the game has ended, so no action is legal")
        return self._after_move(action) if self.is_dealt else self._after_card(action)

    def _after_card(self, outcome: int) -> "Transcript":
        dealer, card = self.dealer, self.card(outcome)
        if not dealer.is_left(outcome, self.drawn):
            raise InvalidValueError(f"the deck has no {card} left to deal")
        state, rounds, drawn = self.state, self.rounds, (*self.drawn, outcome)
        if len(drawn) == dealer.draws:
            hands, drawn = dealer.hands(drawn), ()
            state = state.with_deal(hands)
            seen = tuple(dealer.seen(state.view(seat)) for seat in range(state.players))
            rounds += (Round(hands, seen, dealer.seen_by_all(state.public_view())),)
        return Transcript(self.terms, dealer, self.one_round, state, rounds, drawn, self.moves)

    def _after_move(self, action: int) -> "Transcript":
        seat, was = self.state.to_move, self.rounds[-1]
        move = self.move(seat, action)
        state, events = self.state.step(move)
        told = f"{was.told}\n{seat}: {self.dealer.told(move, events)}"
        now = Round(was.hands, was.seen, told, (*was.plays, (action, move)), was.events + events)
        rounds = (*self.rounds[:-1], now)
        return Transcript(
            self.terms, self.dealer, self.one_round, state, rounds, (), self.moves + 1
        )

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

    def observed(self, seat: int) -> Observation:
        """Return a seat's observation; between rounds it has the scores alone."""
        codec = codec_of(self.terms.encoding)
        observation = codec.observe(self.state.view(seat))
        if self.is_dealt:
            return observation
        scores, bare = codec.fields["scores"], np.zeros_like(observation)
        bare[scores.start : scores.stop] = observation[scores.start : scores.stop]
        return bare

    def _between_rounds(self) -> str:
        return f"scores {spaced(self.state.scores)}; {counted(len(self.drawn), 'card')} dealt"

    def __str__(self) -> str:
        if self.is_dealt:
            return str(self.state)
        return spaced([self._between_rounds(), *map(self.card, self.drawn)])

    def resampled(self, seat: int, rng: Random) -> Iterator[int]:
        """Yield a history that a seat cannot tell from this one, made from what it knows alone."""
        dealer = self.dealer
        for number, round in enumerate(self.rounds, 1):
            if number == self.state.round:
                last = self.state.view(seat).sample(rng).hands
            else:
                last = dealer.left_over(round.hands, [move for _, move in round.plays], seat, rng)
            hands = [list(hand) for hand in last]
            for event in reversed(round.events):
                dealer.undo(hands, event)
            yield from dealer.outcomes(hands, rng)
            yield from (action for action, _ in round.plays)
        drawn: list[int] = []
        for _ in self.drawn:
            outcomes, odds = zip(*dealer.odds(drawn), strict=True)
            drawn += rng.choices(outcomes, odds)
        yield from drawn
