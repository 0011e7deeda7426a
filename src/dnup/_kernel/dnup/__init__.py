"""dnup, compiled. The parent package shows how these names fit together."""

# ruff: noqa: F401
from dnup._kernel.common import GAME_OVER, NOBODY, PLAYING, ROUND_OVER
from dnup._kernel.dnup.bridge import (
    blank,
    cards_in,
    decode_deal,
    decode_move,
    encode_deal,
    is_fresh,
    load,
    state_of,
)
from dnup._kernel.dnup.chance import (
    DRAWS_A_CARD,
    deal,
    deal_drawn,
    deal_given,
    play_randomly,
    random_move,
    resample,
)
from dnup._kernel.dnup.heuristic import heuristic_moves
from dnup._kernel.dnup.neural import MIND, appraise, neural_move, value_moves
from dnup._kernel.dnup.observe import (
    HAS_AFTERSTATES,
    action_of,
    move_of,
    plan_for,
    write_observation,
)
from dnup._kernel.dnup.policy import policy_move, prepare_search, seat_players, worth
from dnup._kernel.dnup.position import MAX_MOVES, POSITION, to_move
from dnup._kernel.dnup.rules import apply, legal_moves

advance = apply  # The simulated players keep no notes.
