"""What one seat, or a spectator, knows of a game of dnup."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, SupportsIndex, final

import attrs

from dnup._core import checks, turns
from dnup._core.dealing import Dealer
from dnup._core.errors import passes, refusal
from dnup._core.language import Translator
from dnup._core.words import spaced
from dnup._games.dnup import legality, position, text, turn, unseen
from dnup._games.dnup.board import Board
from dnup._games.dnup.cards import VALUES, Card
from dnup._games.dnup.events import Event
from dnup._games.dnup.moves import Move
from dnup._games.dnup.piles import Pile, cards_in
from dnup._games.dnup.reasons import Reason
from dnup._games.dnup.sight import InSight

if TYPE_CHECKING:
    from dnup._games.dnup.state import State


@final
@attrs.frozen(repr=False, match_args=False)
class PublicView(InSight):
    """All that every seat may know of a game of dnup. Get one from :meth:`State.public_view`."""

    _board: Board

    def _as_text(self, tr: Translator) -> str:
        return text.table(tr, self, {})

    def __repr__(self) -> str:
        return text.summary(self, hand_sizes=self.hand_sizes)


@final
@attrs.frozen(repr=False, match_args=False)
class View(InSight):
    """All that one seat with a perfect memory may know of a game of dnup (D23).

    It holds nothing else, not even privately. Get one from :meth:`State.view`, or follow a game
    that someone else deals from :func:`new_view`.
    """

    _board: Board
    _seat: int
    _hidden: Pile

    @property
    def seat(self) -> int:
        """Whose view this is."""
        return self._seat

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, sorted."""
        return cards_in(self._board.known[self._seat] + self._hidden)

    def public_view(self) -> PublicView:
        """Return the part of this view that every seat may know."""
        return PublicView(self._board)

    def legal_moves(self) -> Sequence[Move]:
        """Return the state's legal moves when this seat is to move, and otherwise none."""
        if self._seat != self.to_move:
            return ()
        return legality.legal_moves(self._board, (self._hidden,) * self.players)

    def is_legal(self, move: Move) -> bool:
        """Say whether this seat may make the move now. It never raises."""
        return passes(self.check, move)

    def check(self, move: Move) -> None:
        """Raise the error that ``apply`` would, or one for a wrong turn."""
        if self._seat != self.to_move and not self._board.standing.is_round_over:
            raise refusal(Reason.NOT_YOUR_TURN, seat=self._seat, to_move=self.to_move)
        legality.check(self._board, self._hidden, move)

    def after(self, move: Move) -> "View":
        """Return the view once the seat to move, whichever it is, has made a move.

        It equals ``state.apply(move).view(seat)``, but that a round which ends stays as it ended
        until :meth:`with_deal`.

        >>> import dnup
        >>> state = dnup.new_game(players=3, seed=1)
        >>> move = state.legal_moves()[0]
        >>> all(state.view(n).after(move) == state.apply(move).view(n) for n in range(3))
        True

        :raises IllegalMoveError: with the reason, if no state with this view allows the move.
        """
        board, hidden = position.follow(self._board, self._seat, self._hidden, move, None)
        return View(board, self._seat, hidden)

    def step(self, move: Move) -> "tuple[View, Sequence[Event]]":
        """Return what :meth:`after` does, and what happened, in order."""
        log: list[Event] = []
        board, hidden = position.follow(self._board, self._seat, self._hidden, move, log)
        return View(board, self._seat, hidden), tuple(log)

    def with_deal(self, *, hand: Iterable[Card], starter: SupportsIndex) -> "View":
        """Return the view of the next round, in which this seat was dealt ``hand``.

        :param starter: Who was dealt the star.
        :raises InvalidValueError: unless this view :attr:`awaits_deal` and such a deal can be.
        """
        if not self.awaits_deal:
            raise turns.no_deal_due(self.round, self.winner)
        hidden, first = self._board.standing.setup.checked_hand(hand, self._seat, starter)
        return View(turn.next_round(self._board, first, None), self._seat, hidden)

    def odds(self, seat: SupportsIndex, value: SupportsIndex) -> Mapping[int, Fraction]:
        """Return the exact odds that a seat holds 0, 1, 2... cards showing a value, fewest first.

        Impossible counts are left out. These are the odds of :meth:`sample`: they allow for the
        known cards and the star, and infer nothing from the players' choices.

        >>> import dnup
        >>> hands = [dnup.parse_cards("7/1"), dnup.parse_cards("2/5 3/4")]
        >>> dnup.from_position(hands).view(0).odds(1, 5)
        {0: Fraction(1, 2), 1: Fraction(1, 2)}
        """
        seat = checks.integer(seat, "seat", 0, self.players - 1)
        value = checks.integer(value, "value", VALUES[0], VALUES[-1])
        if seat == self._seat:
            return {sum(card.up == value for card in self.hand): Fraction(1)}
        return unseen.odds_of(self._board, self._hidden, seat, value)

    def sample(self, rng: Random) -> "State":
        """Return a whole state with this very view, and fresh future deals.

        Known cards and the starter's star stay where they are, and the other hidden cards fall
        as a fair shuffle would have them. Nothing is inferred from the players' choices.
        For a view that :attr:`awaits_deal`, the state is the next round, dealt at random.

        >>> import dnup, random
        >>> view = dnup.new_game(players=4, seed=1).view(2)
        >>> view.sample(random.Random(0)).view(2) == view
        True
        """
        from dnup._games.dnup.state import State  # States and views each give the other.

        checks.instance(rng, Random, "rng")
        if self.awaits_deal:
            return State(position.deal_next(self._board, Dealer.fresh(rng), None))
        hidden = unseen.sample_hidden(self._board, self._seat, self._hidden, rng)
        return State((self._board, hidden, Dealer.fresh(rng)))

    def _as_text(self, tr: Translator) -> str:
        return text.table(tr, self, {self._seat: self.hand})

    def __repr__(self) -> str:
        return text.summary(
            self, seat=self._seat, hand=spaced(self.hand), hand_sizes=self.hand_sizes
        )
