"""Both games for reinforcement learning: one encoding, batches, and three frameworks.

Importing this package registers ``Dnup-v0`` and ``Luz-v0`` with Gymnasium, if it is installed.
Importing :mod:`dnup.rl.openspiel` registers the games with OpenSpiel.
"""

from dnup._encoding.encoding import Encoding
from dnup._encoding.fields import Field
from dnup.rl._arrays import Afterstates, Examples, Step
from dnup.rl._batch import Batch
from dnup.rl._entry_points import pettingzoo_env
from dnup.rl._entry_points import register_with_gymnasium as _register
from dnup.rl._examples import examples
from dnup.rl._policy_bot import PolicyBot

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

_register()
