"""What one seat, or a spectator, knows of a game of dnup."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, final

import attrs

from dnup._core import checks
from dnup._core.dealing import Dealer
from dnup._core.errors import IllegalMoveError, passes
from dnup._core.words import spaced
from dnup._games.dnup import legality, text
from dnup._games.dnup.board import Board
from dnup._games.dnup.cards import Card
from dnup._games.dnup.moves import Move
from dnup._games.dnup.piles import Pile, cards_in
from dnup._games.dnup.reasons import Reason
from dnup._games.dnup.sampling import sample_hidden
from dnup._games.dnup.sight import InSight

if TYPE_CHECKING:
    from dnup._games.dnup.state import State


@final
@attrs.frozen(repr=False, match_args=False)
class PublicView(InSight):
    """All that every seat may know of a game of dnup. Get one from :meth:`State.public_view`."""

    _board: Board

    def _as_text(self, names: Sequence[str]) -> str:
        return text.table(self, {}, names)

    def __repr__(self) -> str:
        return text.summary(self, hand_sizes=self.hand_sizes)


@final
@attrs.frozen(repr=False, match_args=False)
class View(InSight):
    """All that one seat with a perfect memory may know of a game of dnup (D23).

    It holds nothing else, not even privately. Get one from :meth:`State.view`.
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
        return legality.legal_moves(self._board, self._hidden)

    def is_legal(self, move: Move) -> bool:
        """Say whether this seat may make the move now. It never raises."""
        return passes(self.check, move)

    def check(self, move: Move) -> None:
        """Raise the error that ``apply`` would, or one for a wrong turn."""
        if self._seat != self.to_move and not self.is_over:
            raise IllegalMoveError(
                Reason.NOT_YOUR_TURN,
                f"it is seat {self.to_move}'s turn, not seat {self._seat}'s",
            )
        legality.check(self._board, self._hidden, move)

    def sample(self, rng: Random) -> "State":
        """Return a whole state with this very view, and fresh future deals.

        Known cards and the starter's star stay where they are, and the other hidden cards fall
        as a fair shuffle would have them. Nothing is inferred from the players' choices.

        >>> import dnup, random
        >>> view = dnup.new_game(players=4, seed=1).view(2)
        >>> view.sample(random.Random(0)).view(2) == view
        True
        """
        from dnup._games.dnup.state import State  # States and views each give the other.

        checks.instance(rng, Random, "rng")
        hidden = sample_hidden(self._board, self._seat, self._hidden, rng)
        return State((self._board, hidden, Dealer.fresh(rng)))

    def _as_text(self, names: Sequence[str]) -> str:
        return text.table(self, {self._seat: self.hand}, names)

    def __repr__(self) -> str:
        return text.summary(
            self, seat=self._seat, hand=spaced(self.hand), hand_sizes=self.hand_sizes
        )
