"""What the engine reports of a move: the events of a legal one, and the reason against another.

Each reason is worded by the function of its name, which takes its details.
"""

from typing import TypeAlias

import attrs

from dnup._core import values
from dnup._core.errors import AnyReason
from dnup._core.language import Translator
from dnup._core.positions import game_over as game_over
from dnup._core.positions import not_a_move as not_a_move
from dnup._core.positions import not_your_turn as not_your_turn
from dnup._core.values import GameEnded, GameEvent, RoundStarted
from dnup._games.luz.cards import HIGHEST_VALUE, Card, Color, named, placed, spelt
from dnup._games.luz.moves import Bet, bare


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
            cards=tr.within("between cards", " ").join(spelt(tr, each) for each in self.cards),
            card=spelt(tr, card),
        )


@attrs.frozen(kw_only=True)
class RoundEnded(values.RoundEnded):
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


class Reason(AnyReason):
    """Why a LUZ move is illegal. Later versions may add members.

    Each names the keys of its error's :attr:`~dnup.IllegalMoveError.details`.
    """

    GAME_OVER = "game_over"
    """The game has been won, by ``winner``."""
    NOT_YOUR_TURN = "not_your_turn"
    """``seat``'s view was asked about a move while ``to_move`` is to act."""
    NOT_A_MOVE = "not_a_move"
    """The value, whose short repr is ``given``, is not a move of ``game``. Its ``kind`` is
    ``"text"``, ``"other_game"`` or ``"other"``."""
    MUST_BET = "must_bet"
    """``seat`` plays a card before all have bet."""
    ALREADY_BET = "already_bet"
    """``seat`` makes a second bet in one deal."""
    BET_TOO_HIGH = "bet_too_high"
    """A bet is on more ``tricks`` than there are, which is ``most``."""
    COLOR_NOT_HELD = "color_not_held"
    """``seat`` has no card of that ``color``."""
    NO_SUCH_POSITION = "no_such_position"
    """``seat`` has only ``held`` cards of that ``color``, so its last position is ``highest``."""
    MUST_FOLLOW = "must_follow"
    """``seat`` has the colour ``led``, and plays another."""
    AWAITS_DEAL = "awaits_deal"
    """A view's ``round`` is over, and :meth:`View.with_deal` has not yet started the next."""
    CARD_NOT_SHOWN = "card_not_shown"
    """A view was told of its own ``seat``'s play, but not which card that turned out to be."""
    WRONG_CARD = "wrong_card"
    """The card ``shown`` is not ``seat``'s card of ``color`` at ``position``. That is ``actual``,
    or ``None`` if the view cannot see it."""
    CARD_ELSEWHERE = "card_elsewhere"
    """The own card of ``color`` at ``position`` is said to be ``shown``, but the seat ``holder``
    has that, or it was ``played_by`` a seat. If both are ``None``, it is above the
    ``highest_value`` for so many ``players``, or else in :attr:`~PublicView.played_before`."""
    OUT_OF_ORDER = "out_of_order"
    """The own card of ``color`` at ``position`` is said to be ``shown``, but the order of its
    colour leaves only the cards ``possible``."""


def awaits_deal(tr: Translator, round: int) -> str:
    return tr.within("LUZ", "round {round} is over, and the next is not yet dealt", round=round)


def must_bet(tr: Translator, seat: int) -> str:
    return tr("{seat} must bet before cards are played", seat=tr.seat(seat))


def already_bet(tr: Translator, seat: int) -> str:
    return tr("{seat} {seat:has|have} already bet, and must play a card", seat=tr.seat(seat))


def bet_too_high(tr: Translator, tricks: int, most: int) -> str:
    return tr("a bet is on 0 to {most} tricks, not {tricks}", most=most, tricks=tricks)


def color_not_held(tr: Translator, seat: int, color: Color) -> str:
    return tr("{seat} {seat:has|have} no {color} card", seat=tr.seat(seat), color=named(tr, color))


def no_such_position(tr: Translator, seat: int, color: Color, held: int, highest: int) -> str:
    return tr.plural(
        "{seat} {seat:has|have} {count} {color} card, so the highest is {play}",
        "{seat} {seat:has|have} {count} {color} cards, so the highest is {play}",
        held,
        seat=tr.seat(seat),
        color=named(tr, color),
        play=placed(tr, color, highest),
    )


def must_follow(tr: Translator, seat: int, led: Color) -> str:
    return tr(
        "{seat} must follow {color}, the colour led", seat=tr.seat(seat), color=named(tr, led)
    )


def card_not_shown(tr: Translator, seat: int) -> str:
    return tr(
        "{seat} cannot see {seat:its|your} own values, so say which card this turned out to be",
        seat=tr.seat(seat),
    )


def wrong_card(
    tr: Translator, seat: int, color: Color, position: int, shown: Card, actual: Card | None
) -> str:
    facts = {"seat": tr.seat(seat), "play": placed(tr, color, position), "shown": spelt(tr, shown)}
    if actual is None:
        return tr("{seat:*'s|your} {play} is {color}, not {shown}", color=named(tr, color), **facts)
    return tr("{seat:*'s|your} {play} is {card}, not {shown}", card=spelt(tr, actual), **facts)


def card_elsewhere(
    tr: Translator,
    color: Color,
    position: int,
    shown: Card,
    holder: int | None,
    played_by: int | None,
    players: int,
    highest_value: int,
) -> str:
    if holder is not None:
        cause = tr("{seat} {seat:holds|hold} it", seat=tr.seat(holder))
    elif played_by is not None:
        cause = tr("{seat} {seat:has|have} played it", seat=tr.seat(played_by))
    elif shown.value <= highest_value:
        cause = tr("it was played before this position")
    else:
        cause = value_range(tr, players, highest_value)
    return _cannot_be(tr, color, position, shown, cause)


def value_range(tr: Translator, players: int, highest: int) -> str:
    """Say which values the deck has. Only the published deck's go by the number of players."""
    if highest != HIGHEST_VALUE[players]:
        return tr("in this game values run from 1 to {highest}", highest=highest)
    return tr(
        "with {players} players values run from 1 to {highest}", players=players, highest=highest
    )


def out_of_order(
    tr: Translator, color: Color, position: int, shown: Card, possible: tuple[Card, ...]
) -> str:
    cards = tr(" or ").join(spelt(tr, card) for card in possible)
    cause = tr("by the order of the hand it is {cards}", cards=cards)
    return _cannot_be(tr, color, position, shown, cause)


def _cannot_be(tr: Translator, color: Color, position: int, shown: Card, cause: str) -> str:
    play = placed(tr, color, position)
    return tr("{play} cannot be {shown}: {cause}", play=play, shown=spelt(tr, shown), cause=cause)
