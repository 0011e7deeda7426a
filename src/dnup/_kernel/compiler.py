"""How kernel functions are compiled and cached, and how their records are laid out.

Only this module leans on what Numba does not promise to keep. If any of that is gone, importing it
fails, and ``require`` sends the callers to the engine.
"""

import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from numba.core import caching, cpu, event
from numba.extending import register_jitable

_F = TypeVar("_F", bound=Callable[..., Any])

# Counting references to arrays would cost more than the rules do.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINE: Any = _OPTIONS | {"forceinline": True}

# Numba would refuse an unknown option only in mid-game, and would ignore a cache that it has moved.
for _option in INLINE:
    getattr(cpu.CPUTargetOptions, _option)
cast("Any", numba.njit(lambda: None))._cache  # noqa: B018


def _sources(folder: Traversable) -> Iterator[bytes]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.name.endswith(".py"):
            yield entry.read_bytes()
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _sources(entry)


_DIGEST = hashlib.sha256(b"".join(_sources(resources.files("dnup._kernel")))).hexdigest()[:12]


class _ForgivingCache(caching.FunctionCache):
    """Numba's cache, but a damaged file or a full disk costs a compilation and not a game."""

    def load_overload(self: Any, sig: object, target_context: object) -> object:
        try:
            return cast("Any", super()).load_overload(sig, target_context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(Exception):
            cast("Any", super()).save_overload(sig, data)


def compiled(function: _F) -> _F:
    """Compile a function that Python or compiled code can call, and cache it on disk.

    It runs without the GIL and cannot allocate arrays. Numba caches beside the
    source or, failing that, in the user's cache folder. Where it can write to
    neither, each process compiles for itself.
    """
    # Numba watches only the file that defines a function, not those of its callees.
    # It names the cache after the function, so this makes any edit a cache miss.
    function.__qualname__ += f"_{_DIGEST}"
    dispatcher: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):
        dispatcher._cache = cast("Any", _ForgivingCache)(function)
    return cast("_F", dispatcher)


def inlined(function: _F) -> _F:
    """Mark a helper of compiled functions, which becomes part of each caller."""
    return register_jitable(**INLINE)(function)


class _Notice(event.Listener):
    """Says, the first time that a function of ours misses the cache, why there is a wait."""

    _said = False

    def on_start(self, event: Any) -> None:
        if not self._said and event.data["dispatcher"].py_func.__qualname__.endswith(_DIGEST):
            self._said = True
            logging.getLogger("dnup").warning(
                "Compiling the kernel. This takes some seconds, and is kept for later runs."
            )

    def on_end(self, event: Any) -> None:
        pass


cast("Any", event).register("numba:compile", _Notice())


def record_type(layout: type) -> "np.dtype[np.void]":
    """Return the NumPy record with the fields that a class annotates.

    ``int`` is a 64-bit integer, and ``Annotated[list[int], dtype, length]`` an array.
    """
    fields = [
        (name, np.int64) if hint is int else (name, *get_args(hint)[1:])
        for name, hint in get_type_hints(layout, include_extras=True).items()
    ]
    return np.dtype((np.record, np.dtype(fields, align=True)))
