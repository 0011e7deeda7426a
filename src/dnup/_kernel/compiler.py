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
from typing import Any, Protocol, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba import typeof, types
from numba.core import caching, cgutils, cpu, event
from numba.extending import intrinsic, register_jitable

_F = TypeVar("_F", bound=Callable[..., Any])

# Counting references to arrays would cost more than the rules do.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINE: Any = _OPTIONS | {"forceinline": True}

# Numba would refuse an unknown option only in mid-game, and would ignore a cache that it has moved.
for _option in INLINE:
    getattr(cpu.CPUTargetOptions, _option)
cast("Any", numba.njit(lambda: None))._cache  # noqa: B018
cgutils.for_range, cgutils.true_bit  # noqa: B018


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


def _instruction(emit: Any) -> Any:
    """Return a function of one integer that compiles to what ``emit`` builds."""

    def typed(typing_context: Any, mask: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return emit(builder, args[0], context.get_constant(types.boolean, False))

        return types.int64(types.int64), generate

    return intrinsic(typed)


class _Instruction(Protocol):
    def __call__(self, mask: int, /) -> int: ...


#: The number of bits that are set.
count: _Instruction = _instruction(lambda builder, mask, _: builder.ctpop(mask))
#: The index of the lowest bit that is set, or 64.
lowest: _Instruction = _instruction(lambda builder, mask, no: builder.cttz(mask, no))
#: The index of the highest bit that is set, or -1.
highest: _Instruction = _instruction(
    lambda builder, mask, no: builder.sub(mask.type(63), builder.ctlz(mask, no))
)


_variable: Any = cgutils.alloca_once_value


def _add_rows(
    typing_context: Any, total: Any, bias: Any, matrix: Any, inputs: Any, span: Any, floor: Any
) -> Any:
    """Set ``total`` to ``bias`` plus the rows that some inputs number or, as floats, weigh.

    The span counts floats in runs of 64. Most are zero, so only the others are visited. No part
    of the total stays below the floor. Numba's own loops would keep the total in memory, and take
    several times as long as they do in registers.
    """

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row, run = (ir.VectorType(ir.FloatType(), size) for size in (total.shape[0], 64))
        *vectors, given = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args[:4], args, strict=False)
        )
        out, first, rows = (builder.bitcast(data, row.as_pointer()) for data in vectors)
        start, stop = (builder.extract_value(args[4], i) for i in range(2))
        running = _variable(builder, builder.load(first, align=4))

        def everywhere(number: Any) -> Any:
            lane = builder.insert_element(row(None), number, ir.IntType(32)(0))
            return builder.shuffle_vector(
                lane, lane, ir.VectorType(ir.IntType(32), row.count)(None)
            )

        def at(array: Any, index: Any) -> Any:
            return builder.load(builder.gep(array, [index]), align=2)

        def add(term: Any) -> None:
            builder.store(builder.fadd(builder.load(running), term), running)

        with cgutils.for_range(builder, stop, start=start) as loop:
            if inputs.dtype != floor:
                add(at(rows, at(given, loop.index)))
            else:
                floats = at(builder.bitcast(given, run.as_pointer()), loop.index)
                mask = builder.bitcast(builder.fcmp_ordered(">", floats, run(None)), stop.type)
                left = _variable(builder, mask)
                with cgutils.for_range(builder, builder.ctpop(mask)):
                    bits = builder.load(left)
                    builder.store(builder.and_(bits, builder.sub(bits, bits.type(1))), left)
                    offset = builder.mul(loop.index, bits.type(64))
                    index = builder.add(offset, builder.cttz(bits, cgutils.true_bit))
                    add(builder.fmul(at(rows, index), everywhere(at(given, index))))
        sums, least = builder.load(running), everywhere(args[5])
        builder.store(builder.select(builder.fcmp_ordered(">", sums, least), sums, least), out, 4)

    span = typeof((0, 0))  # type: ignore[no-untyped-call]
    return types.none(total, bias, matrix, inputs, span, floor), generate


add_rows: Any = intrinsic(_add_rows)
