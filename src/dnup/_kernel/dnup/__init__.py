"""dnup, compiled. The parent package shows how these names fit together."""

# ruff: noqa: F401
from dnup._kernel.common import GAME_OVER, NOBODY, PLAYING, ROUND_OVER
from dnup._kernel.dnup.arrays import (
    HAS_AFTERSTATES,
    action_of,
    blank,
    cards_in,
    decode_deal,
    decode_move,
    encode_deal,
    is_fresh,
    load,
    move_of,
    plan_for,
    state_of,
    write_observation,
)
from dnup._kernel.dnup.network import MIND, appraise, neural_move, value_moves
from dnup._kernel.dnup.policy import (
    heuristic_moves,
    policy_move,
    prepare_search,
    seat_players,
    worth,
)
from dnup._kernel.dnup.rules import (
    DRAWS_A_CARD,
    MAX_MOVES,
    POSITION,
    apply,
    deal,
    deal_drawn,
    deal_given,
    legal_moves,
    play_randomly,
    random_move,
    resample,
    to_move,
)

advance = apply  # The simulated players keep no notes.
