"""What happens in a game of LUZ, in sight of every seat."""

from typing import TypeAlias

import attrs

from dnup._core import events
from dnup._core.events import GameEnded, GameEvent, RoundStarted
from dnup._core.language import Translator
from dnup._core.words import spaced
from dnup._games.luz.cards import Card
from dnup._games.luz.moves import Bet, bare
from dnup._games.luz.refusal_text import named


@attrs.frozen(kw_only=True)
class BetPlaced(GameEvent):
    """``seat`` made its bet for this deal."""

    seat: int
    bet: Bet

    def _sentence(self, tr: Translator) -> str:
        seat = tr.seat(self.seat)
        tricks = tr.plural("{count} trick", "{count} tricks", self.bet.tricks)
        if self.bet.safety:
            return tr("{seat} bet {tricks}, with the safety bead.", seat=seat, tricks=tricks)
        return tr("{seat} bet {tricks}.", seat=seat, tricks=tricks)


@attrs.frozen(kw_only=True)
class Played(GameEvent):
    """``card`` went to the trick, from ``position`` among ``seat``'s cards of its colour."""

    seat: int
    card: Card
    position: int

    def _sentence(self, tr: Translator) -> str:
        return tr(
            "{seat} played {color} {value}.",
            seat=tr.seat(self.seat),
            color=named(tr, self.card.color),
            value=self.card.value,
        )


@attrs.frozen(kw_only=True)
class TrickWon(GameEvent):
    """``seat`` won the trick of ``cards``, which are in the order played, from ``leader`` on."""

    seat: int
    leader: int
    cards: tuple[Card, ...]

    def _sentence(self, tr: Translator) -> str:
        card = self.cards[(self.seat - self.leader) % len(self.cards)]
        return tr(
            "{seat} won the trick {cards} with {card}.",
            seat=tr.seat(self.seat),
            cards=spaced(self.cards),
            card=card,
        )


@attrs.frozen(kw_only=True)
class RoundEnded(events.RoundEnded):
    """The deal is over: by seat, the bets, tricks, ``points`` won or lost, and new totals."""

    bets: tuple[Bet, ...]
    tricks_won: tuple[int, ...]
    points: tuple[int, ...]

    def _sentence(self, tr: Translator) -> str:
        results = tr("; ").join(
            tr.plural(
                "{seat} bet {bet}, won {count} and scored {points:+}",
                "{seat} bet {bet}, won {count} and scored {points:+}",
                self.tricks_won[seat],
                seat=tr.seat(seat),
                bet=bare(bet),
                points=self.points[seat],
            )
            for seat, bet in enumerate(self.bets)
        )
        return tr("Round {round} ended: {results}.", round=self.round, results=results)


Event: TypeAlias = BetPlaced | Played | TrickWon | RoundEnded | RoundStarted | GameEnded
