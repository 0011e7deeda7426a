"""Both games compiled with Numba, for search and for learning.

``dnup`` and ``luz`` have the same four modules, with the same names for the same jobs: ``rules``,
``arrays`` (to and from the engine and the encoding), ``policy`` and ``network``. ``games`` chooses
between the two, so that all else is written once. ``dnup.kernel`` adds the checks for users.

A position is one NumPy record, and a move is one integer. The compiled functions can be called from
Python and from compiled code. They change the position in place, draw from its ``rng``, allocate
nothing, release the GIL and check nothing: give them legal moves only. Nothing is compiled before
its first call, and this module alone loads neither NumPy nor Numba.
"""

from functools import cache
from importlib import import_module

from dnup._core.errors import needs


@cache
def obstacle() -> ImportError | None:
    """Return the error that says why the kernel cannot run, or ``None`` if it can."""
    try:
        with needs("fast"):
            import numba
    except ImportError as error:
        return error
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return ImportError("NUMBA_DISABLE_JIT is set")
    try:
        import_module("dnup._kernel.compiler").try_out()
        import_module("dnup._kernel.games")  # It imports all the modules of both games.
    except Exception as error:
        return ImportError(
            f"Numba {numba.__version__} lacks a part that the kernel uses ({error}): "
            "install an earlier version"
        )
    return None


def require() -> None:
    """Raise an ``ImportError`` that says why, unless the kernel can run."""
    if error := obstacle():
        raise error.with_traceback(None)
