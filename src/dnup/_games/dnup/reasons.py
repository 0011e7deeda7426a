"""The ways in which a move can be illegal."""

from collections.abc import Callable

from dnup._core.errors import AnyReason
from dnup._games.dnup import refusal_text


class Reason(AnyReason):
    """Why a dnup move is illegal. Later versions may add members.

    Each names the keys of its error's :attr:`~dnup.IllegalMoveError.details`. A ``zone`` beside an
    ``owner`` is ``None`` unless two play.
    """

    GAME_OVER = "game_over"
    """The game has been won, by ``winner``."""
    NOT_YOUR_TURN = "not_your_turn"
    """``seat``'s view was asked about a move while ``to_move`` is to act."""
    NOT_A_MOVE = "not_a_move"
    """The value, whose short repr is ``given``, is not a move of ``game``. Its ``kind`` is
    ``"text"``, ``"other_game"`` or ``"other"``."""
    NO_CARDS = "no_cards"
    """A Play has no cards."""
    MIXED_VALUES = "mixed_values"
    """A Play's ``card`` and ``other`` show different values."""
    NOT_IN_HAND = "not_in_hand"
    """``seat`` has too few of ``card``, that way up: it has ``held``. If it has the card the other
    way up, that is ``rotated``, which is otherwise ``None``."""
    PLAY_TOO_LOW = "play_too_low"
    """A Play of ``size`` cards does not beat the value ``to_beat``, which the set of that size in
    ``owner``'s ``zone`` shows."""
    NO_SUCH_SEAT = "no_such_seat"
    """The game has no such ``seat``: they run from 0 to ``last_seat``."""
    NO_SUCH_ZONE = "no_such_zone"
    """Only a two-player game has this ``zone``."""
    OWN_SET = "own_set"
    """An Add or a Take aims at the mover's own ``seat``."""
    NO_SET = "no_set"
    """An Add or a Take aims at ``owner``'s ``zone``, which has no set."""
    WRONG_VALUE = "wrong_value"
    """An added ``card`` does not show the ``value`` of the ``size`` cards in ``owner``'s
    ``zone``."""
    ADD_TOO_LOW = "add_too_low"
    """The grown set, ``size`` cards of ``value``, would not beat the value ``to_beat``, which the
    set of that size in ``owner``'s ``zone`` shows."""
    AWAITS_DEAL = "awaits_deal"
    """A view's ``round`` is over, and :meth:`View.with_deal` has not yet started the next."""
    CARD_ELSEWHERE = "card_elsewhere"
    """A view was told that ``seat`` showed more of ``card`` than the number ``possible``. The deck
    has ``copies`` of it, and those seen are ``in_hands`` (by seat), ``on_table`` and
    ``discarded``."""
    STAR_ELSEWHERE = "star_elsewhere"
    """A view was told that a seat showed the ``star``, which the ``starter`` holds."""
    TOO_MANY_UNSEEN = "too_many_unseen"
    """A view was told that ``seat`` showed a number of new cards, ``shown``, that its ``unseen``
    cards are too few for. If one of those must be the ``star`` this is that card, and otherwise
    ``None``."""

    def _words(self) -> Callable[..., str]:
        words: Callable[..., str] = getattr(refusal_text, self.value)
        return words
