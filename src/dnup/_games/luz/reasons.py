"""The ways in which a move can be illegal."""

from enum import Enum


class Reason(Enum):
    """Why a LUZ move is illegal. Later versions may add members."""

    GAME_OVER = "game_over"
    """The game has been won."""
    NOT_YOUR_TURN = "not_your_turn"
    """A view was asked about a move while another seat is to act."""
    NOT_A_MOVE = "not_a_move"
    """The value is not a LUZ move."""
    MUST_BET = "must_bet"
    """A card is played before all have bet."""
    ALREADY_BET = "already_bet"
    """A second bet is made in one deal."""
    BET_TOO_HIGH = "bet_too_high"
    """A bet is on more tricks than there are."""
    COLOR_NOT_HELD = "color_not_held"
    """The hand has no card of that colour."""
    NO_SUCH_POSITION = "no_such_position"
    """The hand has too few cards of that colour to have one at that position."""
    MUST_FOLLOW = "must_follow"
    """The hand has the colour led, and another is played."""
