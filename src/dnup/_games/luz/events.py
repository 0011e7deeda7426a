"""What happens in a game of LUZ, in sight of every seat."""

from typing import TypeAlias

import attrs

from dnup._core import events
from dnup._core.events import GameEnded, GameEvent, RoundStarted
from dnup._core.words import Namer, counted, spaced
from dnup._games.luz.cards import Card
from dnup._games.luz.moves import Bet


@attrs.frozen(kw_only=True)
class BetPlaced(GameEvent):
    """``seat`` made its bet for this deal."""

    seat: int
    bet: Bet

    def _sentence(self, name: Namer) -> str:
        bead = ", with the safety bead" if self.bet.safety else ""
        return f"{name(self.seat)} bet {counted(self.bet.tricks, 'trick')}{bead}."


@attrs.frozen(kw_only=True)
class Played(GameEvent):
    """``card`` went to the trick, from ``position`` among ``seat``'s cards of its colour."""

    seat: int
    card: Card
    position: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} played {self.card.color} {self.card.value}."


@attrs.frozen(kw_only=True)
class TrickWon(GameEvent):
    """``seat`` won the trick of ``cards``, which are in the order played, from ``leader`` on."""

    seat: int
    leader: int
    cards: tuple[Card, ...]

    def _sentence(self, name: Namer) -> str:
        card = self.cards[(self.seat - self.leader) % len(self.cards)]
        return f"{name(self.seat)} won the trick {spaced(self.cards)} with {card}."


@attrs.frozen(kw_only=True)
class RoundEnded(events.RoundEnded):
    """The deal is over: by seat, the bets, tricks, ``points`` won or lost, and new totals."""

    bets: tuple[Bet, ...]
    tricks_won: tuple[int, ...]
    points: tuple[int, ...]

    def _sentence(self, name: Namer) -> str:
        results = "; ".join(
            f"{name(seat)} {bet}, won {self.tricks_won[seat]} and scored {self.points[seat]:+}"
            for seat, bet in enumerate(self.bets)
        )
        return f"Round {self.round} ended: {results}."


Event: TypeAlias = BetPlaced | Played | TrickWon | RoundEnded | RoundStarted | GameEnded
