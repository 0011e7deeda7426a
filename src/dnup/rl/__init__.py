"""Both games for reinforcement learning: one encoding, batches, and three frameworks.

Importing this package registers ``Dnup-v0`` and ``Luz-v0`` with Gymnasium, if it is installed.
Importing :mod:`dnup.rl.openspiel` registers the games with OpenSpiel.
"""

from typing import TYPE_CHECKING, SupportsIndex

from dnup._core.errors import needs
from dnup._core.game import GameName
from dnup._encoding.encoding import CODECS, VERSION, AnyRules, Encoding
from dnup._encoding.fields import Field
from dnup.rl._arrays import Afterstates, Examples, Step, examples
from dnup.rl._batch import Batch
from dnup.rl._episodes import MAX_MOVES, OnIllegal, Reward, Task
from dnup.rl._policy_bot import PolicyBot
from dnup.rl._rendering import RenderMode

if TYPE_CHECKING:
    from dnup.rl._pettingzoo import TableEnv

__all__ = [
    "Afterstates",
    "Batch",
    "Encoding",
    "Examples",
    "Field",
    "PolicyBot",
    "Step",
    "examples",
    "pettingzoo_env",
]


def pettingzoo_env(
    game: GameName = "dnup",
    players: SupportsIndex = 4,
    *,
    rules: AnyRules | None = None,
    reward: Reward = "win",
    max_moves: SupportsIndex = MAX_MOVES,
    on_illegal: OnIllegal = "raise",
    render_mode: RenderMode | None = None,
) -> "TableEnv":
    """Return a PettingZoo AEC environment in which ``player_0`` and so on play one whole game.

    Unless it renders or Numba is missing, it plays on the compiled kernel, with the same values.

    >>> env = pettingzoo_env("luz", players=3)
    >>> env.reset(seed=1)
    >>> env.agent_selection, int(env.last()[0]["action_mask"].sum())
    ('player_0', 22)

    :param rules: That game's ``Rules``, by default the published ones.
    :param reward: ``"win"`` pays the winner 1 and each other seat ``-1 / (players - 1)``.
        ``"points"`` pays each seat its own points, as it scores them.
    :param max_moves: After so many moves by all seats together, every agent is truncated.
    :param on_illegal: ``"raise"`` raises :class:`~dnup.IllegalMoveError` and changes nothing.
        ``"forfeit"`` ends the game, with a penalty for the offender.
    :param render_mode: ``"ansi"``, ``"human"`` or ``"rgb_array"``, to return, print or draw a
        spectator's view.
    """
    with needs("pettingzoo"):
        from dnup.rl._pettingzoo import TableEnv

    task = Task(Encoding(game, players, rules=rules), reward, max_moves, on_illegal)
    return TableEnv(task, render_mode)


def _register_with_gymnasium() -> None:
    try:
        from gymnasium import register, registry
    except ModuleNotFoundError:
        return
    for game in CODECS:
        if (name := f"{game.title()}-v{VERSION}") not in registry:
            register(
                name,
                entry_point="dnup.rl.gymnasium:LearnerEnv",
                vector_entry_point="dnup.rl.gymnasium:make_vector_env",
                kwargs={"game": game},
            )


_register_with_gymnasium()
