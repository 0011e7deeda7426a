"""What an object that writes into its arrays needs in order to survive a pickle."""

from typing import Any

import numpy as np


def with_own_arrays(attributes: dict[str, Any]) -> dict[str, Any]:
    """Return attributes with each array copied: Ray and joblib unpickle arrays as read-only."""
    return {
        name: np.array(value) if isinstance(value, np.ndarray) else value
        for name, value in attributes.items()
    }
