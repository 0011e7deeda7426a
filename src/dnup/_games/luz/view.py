"""What one seat, or a spectator, knows of a game of LUZ."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, SupportsIndex, final

import attrs

from dnup._core import checks, turns
from dnup._core.dealing import Dealer
from dnup._core.errors import InvalidValueError, passes, refusal
from dnup._core.language import Translator
from dnup._core.words import spaced
from dnup._games.luz import legality, text, turn
from dnup._games.luz.board import Board
from dnup._games.luz.cards import COLORS, Card, Color, checked_color
from dnup._games.luz.catalog import plays_from
from dnup._games.luz.deals import Hands, checked_sight
from dnup._games.luz.events import Event
from dnup._games.luz.moves import Move, Play
from dnup._games.luz.piles import cards_in, hand_of, held_in
from dnup._games.luz.position import deal_next, follow
from dnup._games.luz.reasons import Reason
from dnup._games.luz.sight import InSight
from dnup._games.luz.unseen import Gap, gaps_in, odds_at, sample_suit

if TYPE_CHECKING:
    from dnup._games.luz.state import State


@final
@attrs.frozen(repr=False, match_args=False)
class PublicView(InSight):
    """All that every seat may know of a game of LUZ. Get one from :meth:`State.public_view`.

    Each value in a hand is a secret from its holder, so this has none of them.
    """

    _board: Board

    def _as_text(self, tr: Translator) -> str:
        return text.table(tr, self, {})

    def __repr__(self) -> str:
        return text.summary(self, colors=[text.backs(colors) for colors in self.colors])


@final
@attrs.frozen(repr=False, match_args=False)
class View(InSight):
    """All that one seat with a perfect memory may know of a game of LUZ (L14).

    It holds none of that seat's own values, not even privately. Get one from :meth:`State.view`,
    or follow a game that someone else deals from :func:`new_view`.
    """

    _board: Board
    _seat: int
    _others: Hands
    """By seat, with no cards for this one."""

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._seat

    @property
    def hand(self) -> tuple[Play, ...]:
        """This seat's cards in order, each as the move that would play it: it names no value."""
        return plays_from(self._board.shapes[self._seat])

    @property
    def others(self) -> Mapping[int, tuple[Card, ...]]:
        """Each other seat's cards, sorted."""
        return {
            seat: cards_in(hand) for seat, hand in enumerate(self._others) if seat != self._seat
        }

    def public_view(self) -> PublicView:
        """Return the part of this view that every seat may know."""
        return PublicView(self._board)

    def legal_moves(self) -> Sequence[Move]:
        """Return the state's legal moves when this seat is to move, and otherwise none."""
        if self._seat != self.to_move:
            return ()
        return legality.legal_moves(self._board)

    def is_legal(self, move: Move) -> bool:
        """Say whether this seat may make the move now. It never raises."""
        return passes(self.check, move)

    def check(self, move: Move) -> None:
        """Raise the error that ``apply`` would, or one for a wrong turn."""
        if self._seat != self.to_move and not self._board.standing.is_round_over:
            raise refusal(Reason.NOT_YOUR_TURN, seat=self._seat, to_move=self.to_move)
        legality.check(self._board, move)

    def after(self, move: Move, *, shown: Card | None = None) -> "View":
        """Return the view once the seat to move, whichever it is, has made a move.

        It equals ``state.apply(move).view(seat)``, but that a round which ends stays as it ended
        until :meth:`with_deal`.

        >>> from dnup import luz
        >>> luz.new_game(players=3, seed=1).view(2).after(luz.Bet(3)).bets
        (Bet(tricks=3, safety=False), None, None)

        :param shown: The card that a play turned out to be. This seat's own plays need it, and
            for another seat's it is checked.
        :raises IllegalMoveError: with the reason, if no state with this view allows the move.
        """
        board, others = follow(self._board, self._seat, self._others, move, shown, None)
        return View(board, self._seat, others)

    def step(self, move: Move, *, shown: Card | None = None) -> "tuple[View, Sequence[Event]]":
        """Return what :meth:`after` does, and what happened, in order."""
        log: list[Event] = []
        board, others = follow(self._board, self._seat, self._others, move, shown, log)
        return View(board, self._seat, others), tuple(log)

    def with_deal(self, *, colors: Iterable[Color], others: Mapping[int, Iterable[Card]]) -> "View":
        """Return the view of the next deal, given as to :func:`new_view`.

        :raises InvalidValueError: unless this view :attr:`awaits_deal` and such a deal can be.
        """
        if not self.awaits_deal:
            raise turns.no_deal_due(self.round, self.winner)
        hands, shapes = checked_sight(self.players, self._seat, colors, others)
        return View(turn.next_round(self._board, shapes, None), self._seat, hands)

    def odds(self, color: Color, position: SupportsIndex) -> Mapping[int, Fraction]:
        """Return the exact odds of each value that an own card can have, lowest first (L15).

        They follow from the order within the colour and the positions of the cards played.

        >>> from dnup import luz
        >>> view = luz.new_game(players=3, seed=1).view(0)
        >>> sum(view.odds(view.colors[0][0], 0).values())
        Fraction(1, 1)
        """
        held = held_in(self._board.shapes[self._seat], checked_color(color))
        if not held:
            raise InvalidValueError(f"seat {self._seat} has no {color} card")
        position = checks.integer(position, f"the position of a {color} card", 0, held - 1)
        return odds_at(self._gaps(color), position)

    def sample(self, rng: Random) -> "State":
        """Return a whole state with this very view, and fresh future deals.

        Every own hand that fits is exactly as likely. Nothing is inferred from others' choices.
        For a view that :attr:`awaits_deal`, the state is the next deal, made at random.
        """
        from dnup._games.luz.state import State  # States and views each give the other.

        checks.instance(rng, Random, "rng")
        if self.awaits_deal:
            return State(deal_next(self._board, Dealer.fresh(rng), None))
        hands = list(self._others)
        hands[self._seat] = sum(hand_of(sample_suit(self._gaps(c), rng)) for c in COLORS)
        return State((self._board, tuple(hands), Dealer.fresh(rng)))

    def _gaps(self, color: Color) -> list[Gap]:
        return gaps_in(color, self._seat, self._board, self._others)

    def _as_text(self, tr: Translator) -> str:
        return text.table(tr, self, self.others)

    def __repr__(self) -> str:
        return text.summary(
            self,
            seat=self._seat,
            hand=text.backs(self.colors[self._seat]),
            others={seat: spaced(cards) for seat, cards in self.others.items()},
        )
