"""The ways in which a move can be illegal."""

from collections.abc import Callable

from dnup._core.errors import AnyReason
from dnup._games.luz import refusal_text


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
    ``highest_value`` for so many ``players``."""
    OUT_OF_ORDER = "out_of_order"
    """The own card of ``color`` at ``position`` is said to be ``shown``, but the order of its
    colour leaves only the cards ``possible``."""

    def _words(self) -> Callable[..., str]:
        words: Callable[..., str] = getattr(refusal_text, self.value)
        return words
