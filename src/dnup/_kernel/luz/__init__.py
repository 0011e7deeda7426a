"""LUZ, compiled. The parent package shows how these names fit together."""

# ruff: noqa: F401
from dnup._kernel.common import GAME_OVER, NOBODY, PLAYING, ROUND_OVER
from dnup._kernel.luz.bridge import (
    blank,
    cards_in,
    decode_deal,
    decode_move,
    encode_deal,
    is_fresh,
    load,
    state_of,
)
from dnup._kernel.luz.chance import (
    DRAWS_A_CARD,
    deal,
    deal_drawn,
    deal_given,
    play_randomly,
    random_move,
    resample,
)
from dnup._kernel.luz.heuristic import heuristic_moves
from dnup._kernel.luz.neural import MIND, appraise, neural_move, value_moves
from dnup._kernel.luz.observe import (
    HAS_AFTERSTATES,
    action_of,
    move_of,
    plan_for,
    write_observation,
)
from dnup._kernel.luz.position import MAX_MOVES, POSITION, to_move
from dnup._kernel.luz.rules import apply, legal_moves
from dnup._kernel.luz.styles import advance, policy_move, prepare_search, seat_players, worth
