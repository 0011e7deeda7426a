"""Both games compiled with Numba, for search and for learning.

``dnup`` and ``luz`` have the same four modules, with the same names for the same jobs: ``rules``,
``arrays`` (to and from the engine and the encoding), ``policy`` and ``network``::

    pos = arrays.load(state)[0]          # or blank(players), and then deal or deal_given
    n = rules.legal_moves(pos, moves)    # moves[i] is state.legal_moves()[i]
    rules.apply(pos, moves[0])           # or random_move(pos), or one of heuristic_moves
    if pos.phase == ROUND_OVER:
        rules.deal(pos)                  # or deal_given(pos, arrays.encode_deal(...))

``games`` chooses between the two, so that ``playouts`` and ``loops`` are written once.

A position is one NumPy record, and a move is one integer. The compiled functions can be called from
Python and from compiled code. They change the position in place, draw from its ``rng``, allocate
nothing, release the GIL and check nothing: give them legal moves only. Nothing is compiled before
its first call, and this module alone loads neither NumPy nor Numba.
"""

from functools import cache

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
        import dnup._kernel.compiler  # noqa: F401
    except (ImportError, AttributeError, TypeError) as error:
        return ImportError(
            f"Numba {numba.__version__} lacks a part that the kernel uses ({error}): "
            "install an earlier version"
        )
    return None


def require() -> None:
    """Raise an ``ImportError`` that says why, unless the kernel can run."""
    if error := obstacle():
        raise error.with_traceback(None)
