"""How the kernel is compiled and cached: all that leans on what Numba does not promise to keep.

If a part of the cache is gone, each process compiles. If any other is, the import or ``try_out``
fails, and ``obstacle`` sends callers to the engine.
"""

import hashlib
import logging
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import caching, cgutils, cpu, serialize
from numba.extending import intrinsic, register_jitable

import dnup

_F = TypeVar("_F", bound=Callable[..., Any])

# Counting references to arrays would cost more than the rules do.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINE: Any = _OPTIONS | {"forceinline": True}
attrgetter(*INLINE)(cpu.CPUTargetOptions)  # A lost option would show only in mid-game.


def _sources(entries: Iterable[Traversable]) -> Iterator[bytes]:
    for entry in sorted(entries, key=lambda entry: entry.name):
        if entry.name.endswith((".py", ".json")):
            yield entry.read_bytes()
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _sources(entry.iterdir())


# Compiled code has its callees built in, so an edit to any file of the kernel makes it stale.
# A release may also change constants outside the kernel, and a frozen program has no sources.
_KERNEL = [entry for entry in resources.files("dnup").iterdir() if "kernel" in entry.name]
_DIGEST = hashlib.sha256(b"".join([dnup.__version__.encode(), *_sources(_KERNEL)])).digest()


def _seal(path: Path, code: bytes) -> bytes:
    """Return 32 bytes that only this code, under this name and from these sources, has."""
    return hashlib.sha256(_DIGEST + f"{numba.__version__} {path.name}".encode() + code).digest()


@cache
def _say_once_that_it_compiles() -> None:
    logging.getLogger("dnup").warning(
        "Compiling the kernel. This takes some seconds, and is kept for later runs."
    )


class _Cache(caching.NullCache):
    """Keeps a function's code on disk, in one sealed file for each signature and machine.

    Numba's own cache has an index, which can name the wrong code after a failed write. Here a file
    that is missing, cut short, stale or another's costs a compilation, and is then written anew.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def _entry(self, signature: object, target: Any) -> tuple[Any, Path]:
        """Return Numba's packer and the file. It raises if no folder can be written to."""
        packer = cast("Any", caching.CompileResultCacheImpl)(self._function)
        key = hashlib.sha256(repr((signature, target.magic_tuple(), sys.version)).encode())
        name = f"{self._function.__module__}.{self._function.__name__}-{key.hexdigest()[:16]}.nbc"
        return packer, Path(packer.locator.get_cache_path(), name)

    def load_overload(self, sig: object, target_context: Any) -> object:
        target_context.refresh()
        with suppress(Exception):
            packer, path = self._entry(sig, target_context.codegen())
            stored = path.read_bytes()
            if stored[:32] == _seal(path, stored[32:]):
                return packer.rebuild(target_context, pickle.loads(stored[32:]))
        _say_once_that_it_compiles()
        return None

    def save_overload(self, sig: object, cres: Any) -> None:
        with suppress(Exception):
            packer, path = self._entry(sig, cres.codegen)
            code = cast("Any", serialize).dumps(packer.reduce(cres))
            path.unlink(missing_ok=True)  # It may be read-only, or open in another process.
            path.write_bytes(_seal(path, code) + code)


def compiled(function: _F) -> _F:
    """Compile a function that Python or compiled code can call, and cache it on disk.

    It runs without the GIL and cannot allocate arrays. The cache is beside the source or, failing
    that, in the user's cache folder. Where neither can be written, each process compiles.

    A constant or a record's own array as an argument costs another compilation. So pass a NumPy
    integer, or a slice.
    """
    dispatcher: Any = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = _Cache(function)
    return cast("_F", dispatcher)


def inlined(function: _F) -> _F:
    """Mark a helper of compiled functions, which becomes part of each caller."""
    return register_jitable(**INLINE)(function)


@cache  # Numba is slow to recognise a record whose type is equal to a known one but not the same.
def record_type(layout: type, **records: "np.dtype[Any]") -> "np.dtype[np.void]":
    """Return the NumPy record with the fields that a class annotates.

    ``int`` is a 64-bit integer, and ``Annotated[list[int], dtype, length]`` an array. A field that
    is itself a record is named in ``records``. NumPy does not align it, so put it after an ``int``.
    """
    fields = [
        (name, *(get_args(hint)[1:] or [np.int64 if hint is int else records[name]]))
        for name, hint in get_type_hints(layout, include_extras=True).items()
    ]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def position_type(layout: type) -> "np.dtype[np.void]":
    """Return a ``record_type`` with one more field, whose name is this kernel's alone.

    Numba files a user's cached function under the types of its arguments. So one that takes a
    position is compiled again for another kernel, and a position stored by another is refused.
    """
    fields = [*record_type(layout).descr, (f"kernel_{_DIGEST.hex()[:16]}", np.int64)]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def _instruction(emit: Any) -> Callable[[int], int]:
    """Return a function of one integer that compiles to what ``emit`` builds."""

    def typed(typing_context: Any, mask: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return emit(builder, args[0], context.get_constant(types.boolean, False))

        return types.int64(types.int64), generate

    return cast("Callable[[int], int]", intrinsic(typed))


#: The number of bits that are set.
count = _instruction(lambda builder, mask, _: builder.ctpop(mask))
#: The index of the lowest bit that is set, or 64.
lowest = _instruction(lambda builder, mask, no: builder.cttz(mask, no))
#: The index of the highest bit that is set, or -1.
highest = _instruction(lambda builder, mask, no: builder.sub(mask.type(63), builder.ctlz(mask, no)))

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

    span = numba.typeof((0, 0))  # type: ignore[no-untyped-call]
    return types.none(total, bias, matrix, inputs, span, floor), generate


add_rows: Any = intrinsic(_add_rows)

_TRIAL = np.dtype([("total", np.float32, 4), ("rows", np.float32, (64, 4)), ("by", np.float32, 64)])


@compiled
def _try_out(trial: Any, mask: int) -> int:
    add_rows(trial.total, trial.rows[0], trial.rows, trial.by, (0, 1), np.float32(0))
    return count(mask) + lowest(mask) + highest(mask) + int(trial.total[0])


def try_out() -> None:
    """Compile and run a little of everything here, so that a break does not show in mid-game."""
    if (found := _try_out(np.ones(1, _TRIAL)[0], 0b1100)) != 2 + 2 + 3 + 65:
        raise ArithmeticError(f"a trial of compiled code gave {found}")
