"""Views as arrays, and moves as numbers.

Each game has a ``Codec`` in a module of its name, and ``encoding`` has the table of them.
"""

from dnup._core.errors import MissingExtraError, install_hint

try:
    import numpy  # noqa: F401
except ModuleNotFoundError as error:
    raise MissingExtraError(
        "dnup.rl needs numpy, which comes with each of the extras 'fast', 'pettingzoo', "
        f"'gymnasium' and 'openspiel'; for the first, {install_hint('fast')}",
        name=error.name,
    ) from error
