"""An encoding's Gymnasium spaces. Each call makes new ones, as a space has random state."""

from typing import cast

import numpy as np
from gymnasium import spaces

from dnup._encoding.encoding import Encoding
from dnup._encoding.fields import Observation


def observation_space(encoding: Encoding) -> spaces.Space[Observation]:
    """Return the space of an encoding's observations."""
    return cast("spaces.Space[Observation]", spaces.Box(*encoding.bounds(), dtype=np.float32))


def action_space(encoding: Encoding) -> "spaces.Discrete[np.int64]":
    """Return the space of an encoding's actions."""
    return spaces.Discrete(encoding.action_count)
