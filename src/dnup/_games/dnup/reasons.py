"""The ways in which a move can be illegal."""

from enum import Enum


class Reason(Enum):
    """Why a dnup move is illegal. Later versions may add members."""

    GAME_OVER = "game_over"
    """The game has been won."""
    NOT_YOUR_TURN = "not_your_turn"
    """A view was asked about a move while another seat is to act."""
    NOT_A_MOVE = "not_a_move"
    """The value is not a dnup move."""
    NO_CARDS = "no_cards"
    """A Play has no cards."""
    MIXED_VALUES = "mixed_values"
    """A Play's cards show different values."""
    NOT_IN_HAND = "not_in_hand"
    """The hand lacks a card, that way up."""
    PLAY_TOO_LOW = "play_too_low"
    """A Play does not beat the set of its size."""
    NO_SUCH_SEAT = "no_such_seat"
    """The game has no such seat."""
    NO_SUCH_ZONE = "no_such_zone"
    """Only a two-player game has a second zone."""
    OWN_SET = "own_set"
    """An Add or a Take aims at the mover's own seat."""
    NO_SET = "no_set"
    """An Add or a Take aims at a place with no set."""
    WRONG_VALUE = "wrong_value"
    """An added card does not show the set's value."""
    ADD_TOO_LOW = "add_too_low"
    """The grown set would not beat the set of its new size."""
