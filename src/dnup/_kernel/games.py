"""The table of compiled games, and the functions that compiled code can call on any of them."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from types import ModuleType
from typing import Any

import numba
from numba.extending import is_jitted, overload

from dnup._kernel import dnup, luz
from dnup._kernel.compiler import INLINE, compiled

KERNELS: dict[str, ModuleType] = {"dnup": dnup, "luz": luz}
BY_TYPE = {kernel.rules.POSITION: kernel for kernel in KERNELS.values()}
# Numba names cached code by the order in which it met the types. So it meets them now, or else
# the code from a run of one game could have the same name as that from a run of the other.
_MET = [*map(numba.from_dtype, BY_TYPE)]


def _of_the_game(name: str) -> Callable[..., Any]:
    """Return a function that calls the one of that name in the game of its first argument."""

    @cache
    def dispatcher(kernel: ModuleType) -> Any:
        target = attrgetter(name)(kernel)
        return target if is_jitted(target) else compiled(target)

    def function(pos: Any, *rest: Any) -> Any:
        return dispatcher(BY_TYPE[pos.dtype])(pos, *rest)

    def typed(pos: Any, *rest: Any) -> Any:
        target = attrgetter(name)(BY_TYPE[pos.dtype])
        return lambda pos, *rest: target(pos, *rest)

    overload(function, jit_options=INLINE, strict=False)(typed)
    return function


to_move = _of_the_game("rules.to_move")
legal_moves = _of_the_game("rules.legal_moves")
apply = _of_the_game("rules.apply")
is_legal = _of_the_game("rules.is_legal")
random_move = _of_the_game("rules.random_move")
deal = _of_the_game("rules.deal")
sees = _of_the_game("rules.sees")
hand = _of_the_game("arrays.hand")
key = _of_the_game("arrays.key")
playout_move = _of_the_game("policy.playout_move")
write_deal = _of_the_game("rules.write_deal")
deal_given = _of_the_game("rules.deal_given")
resample = _of_the_game("rules.resample")
action_of = _of_the_game("arrays.action_of")
move_of = _of_the_game("arrays.move_of")
write_observation = _of_the_game("arrays.write_observation")
write_hand = _of_the_game("arrays.write_hand")
heuristic_moves = _of_the_game("policy.heuristic_moves")
seat_players = _of_the_game("policy.seat_players")
policy_move = _of_the_game("policy.policy_move")
advance = _of_the_game("policy.advance")
worth = _of_the_game("policy.worth")
neural_move = _of_the_game("network.neural_move")
value_moves = _of_the_game("network.value_moves")
review = _of_the_game("network.review")
write_outcome = _of_the_game("network.write_outcome")
appraise = _of_the_game("network.appraise")
