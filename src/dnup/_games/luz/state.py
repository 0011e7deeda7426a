"""A whole position of LUZ."""

from collections.abc import Iterable, Sequence
from typing import SupportsIndex, final

import attrs

from dnup._core import checks, turns
from dnup._core.dealing import Dealer
from dnup._core.errors import passes
from dnup._core.language import Translator
from dnup._core.values import digest
from dnup._core.words import spaced
from dnup._games.luz import legality, text
from dnup._games.luz.board import Board, opening_board
from dnup._games.luz.cards import Card
from dnup._games.luz.deals import Hands, checked_deal
from dnup._games.luz.events import Event
from dnup._games.luz.moves import Move
from dnup._games.luz.piles import cards_in, shape_of
from dnup._games.luz.position import Position, make_move
from dnup._games.luz.sight import InSight
from dnup._games.luz.view import PublicView, View


@final
@attrs.frozen(repr=False, match_args=False, weakref_slot=False)
class State(InSight):
    """A game of LUZ with all its secrets, at a moment when someone has to choose.

    Get one from :func:`new_game`. Nothing changes it.
    Give players and bots a :meth:`view`, never the state.
    """

    _position: Position

    @property
    def _board(self) -> Board:
        return self._position[0]

    @property
    def _hands(self) -> Hands:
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
        return tuple(map(cards_in, self._hands))

    @property
    def seed(self) -> int:
        """The secret that future deals come from."""
        return self._dealer.seed

    @property
    def key(self) -> bytes:
        """The position without its future deals, as 16 bytes that are the same in any process."""
        board, standing = self._board, self._board.standing
        return digest(
            (standing.round, standing.first, standing.scores, standing.winner),
            (board.to_move, spaced(board.bets), board.tricks_won, [*map(spaced, self.hands)]),
            # Who played which cards counts, and the order of past tricks does not.
            sorted((seat, int(color), value) for seat, color, value, _ in board.played),
            spaced(board.trick),
        )

    def legal_moves(self) -> Sequence[Move]:
        """Return each legal move once; there are none only when the game is over.

        Bets come by tricks, each without and then with the bead. Plays come by colour, then
        position. This order never changes.
        """
        return legality.legal_moves(self._position[0])

    def is_legal(self, move: Move) -> bool:
        """Say whether :meth:`apply` would take the move. It never raises."""
        return passes(legality.check, self._board, move)

    def apply(self, move: Move) -> "State":
        """Return the state after a move, with any trick won, deal scored and new deal made.

        >>> from dnup import luz
        >>> luz.new_game(players=3, seed=1).apply(luz.Bet(2)).bets
        (Bet(tricks=2, safety=False), None, None)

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
        """Return all that a seat may know: every hand's values but its own."""
        hands = self._hands
        seat = checks.integer(seat, "seat", 0, len(hands) - 1)
        return View(self._board, seat, (*hands[:seat], 0, *hands[seat + 1 :]))

    def public_view(self) -> PublicView:
        """Return all that every seat may know, for a spectator: colours, and no hand's values."""
        return PublicView(self._board)

    def with_deal(self, hands: Iterable[Iterable[Card]]) -> "State":
        """Return this state with the round dealt anew as ``hands``, before its first bet."""
        if any(self.bets):
            raise turns.under_way(self.round)
        deal = checked_deal(self.players, hands, "the deal")
        board = opening_board(self.round, self.first, self.scores, [*map(shape_of, deal)])
        return State((board, deal, self._dealer))

    def _as_text(self, tr: Translator) -> str:
        return text.table(tr, self, dict(enumerate(self.hands)))

    def __repr__(self) -> str:
        return text.summary(self, hands=[spaced(hand) for hand in self.hands])


# This is all that the constructor does, and calling that would add a twentieth to every move.
_new, _set_position = object.__new__, vars(State)["_position"].__set__
