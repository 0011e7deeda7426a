"""A whole position of dnup."""

from collections.abc import Iterable, Sequence
from operator import add
from typing import SupportsIndex, final

import attrs

from dnup._core import checks, turns
from dnup._core.dealing import Dealer
from dnup._core.errors import passes
from dnup._core.language import Translator
from dnup._core.values import digest
from dnup._games.dnup import legality, text
from dnup._games.dnup.board import Board, opening_board
from dnup._games.dnup.cards import Card
from dnup._games.dnup.deals import Hands
from dnup._games.dnup.events import Event
from dnup._games.dnup.moves import Move
from dnup._games.dnup.piles import cards_in
from dnup._games.dnup.position import Position, make_move
from dnup._games.dnup.sight import InSight
from dnup._games.dnup.view import PublicView, View


@final
@attrs.frozen(repr=False, match_args=False, weakref_slot=False)
class State(InSight):
    """A game of dnup with all its secrets, at a moment when someone has to choose.

    Get one from :func:`new_game` or :func:`from_position`. Nothing changes it.
    Give players and bots a :meth:`view`, never the state.
    """

    _position: Position

    @property
    def _board(self) -> Board:
        return self._position[0]

    @property
    def _hidden(self) -> Hands:
        return self._position[1]

    @property
    def _dealer(self) -> Dealer[Hands]:
        return self._position[2]

    @property
    def is_over(self) -> bool:
        """Whether someone has won. The last round then stays as it ended."""
        return self._position[0].standing.winner is not None

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Every hand, sorted, by seat."""
        return tuple(map(cards_in, self._piles()))

    @property
    def seed(self) -> int:
        """The secret that future deals come from."""
        return self._dealer.seed

    @property
    def key(self) -> bytes:
        """The position without its future deals, as 16 bytes that are the same in any process."""
        board = self._board
        standing, setup = board.standing, board.standing.setup
        return digest(
            (setup.rules.target_score, setup.rules.finish_round, setup.pile, setup.star),
            (standing.round, standing.scores, standing.starter, standing.winner),
            (board.place.index, [group and group.pile for group in board.table]),
            (tuple(board.known), self._piles()),
        )

    def legal_moves(self) -> Sequence[Move]:
        """Return each distinct legal move once; there are none only when the game is over.

        Plays come first, by value, then size, then cards. Adds follow, by seat, zone and card,
        then Takes, by seat and zone, and last comes Rotate. This order never changes.
        """
        board, hidden, _ = self._position
        return legality.legal_moves(board, hidden)

    def is_legal(self, move: Move) -> bool:
        """Say whether :meth:`apply` would take the move. It never raises."""
        return passes(legality.check, self._board, self._hidden[self.to_move], move)

    def apply(self, move: Move) -> "State":
        """Return the state after a move, with its returns, discards, scoring and any new deal.

        >>> import dnup
        >>> state = dnup.new_game(players=3, seed=1)
        >>> state.apply(dnup.Rotate()).to_move == (state.to_move + 1) % 3
        True

        :raises IllegalMoveError: with the reason, if the rules forbid the move.
        """
        state = _new(State)
        _set_position(state, make_move(self._position, move, None))
        return state

    def step(self, move: Move) -> "tuple[State, Sequence[Event]]":
        """Return what :meth:`apply` does, and what happened, in order, for every seat to see."""
        log: list[Event] = []
        return State(make_move(self._position, move, log)), tuple(log)

    def view(self, seat: SupportsIndex) -> View:
        """Return all that a seat may know, and nothing else."""
        seat = checks.integer(seat, "seat", 0, len(self._hidden) - 1)
        return View(self._board, seat, self._hidden[seat])

    def public_view(self) -> PublicView:
        """Return all that every seat may know, for a spectator."""
        return PublicView(self._board)

    def with_deal(self, hands: Iterable[Iterable[Card]]) -> "State":
        """Return this state with the round dealt anew as ``hands``, before its first move."""
        standing = self._board.standing
        if not self._board.is_fresh:
            raise turns.under_way(self.round)
        setup = standing.setup
        deal = setup.checked_deal(hands, "the deal")
        board = opening_board(setup, standing.round, standing.scores, setup.starter_of(deal))
        return State((board, deal, self._dealer))

    def _piles(self) -> Hands:
        return tuple(map(add, self._board.known, self._hidden))

    def _as_text(self, tr: Translator) -> str:
        return text.table(tr, self, dict(enumerate(self.hands)))

    def __repr__(self) -> str:
        return text.summary(self, hands=text.by_seat(self.hands))


# This is all that the constructor does, and calling that would add a twentieth to every move.
_new, _set_position = object.__new__, vars(State)["_position"].__set__
