"""The small network that judges a position for one seat, and the files of its weights.

A game describes a position by *features*, which are numbers of rows in the first layer. Their sum
goes through one more layer to an *outlook*: the chances of ``OUTCOMES`` ways for the round to end.

Every sum is taken in one fixed order, so that a position has the same outlook on every machine.
"""

from functools import cache
from importlib import resources
from typing import Annotated, Any, Protocol, TypeAlias

import numpy as np
from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from dnup._kernel.bits import Floats, Ints, Records
from dnup._kernel.compiler import compiled, inlined, record_type

Singles: TypeAlias = NDArray[np.float32]

FEATURES, WIDE, NARROW, OUTCOMES = 4864, 128, 64, 64
#: Each decision takes one random number below this.
DRAWS = 4096
#: Room for the features, and the legal moves, of any position under any ``Rules``.
MOST_FEATURES, MOST_MOVES = 256, 4096 + 64


class Network(Protocol):
    """The weights. The last row of each layer is its bias."""

    first: Annotated[Singles, np.float32, (FEATURES, WIDE)]
    second: Annotated[Singles, np.float32, (WIDE + 1, NARROW)]
    third: Annotated[Singles, np.float32, (NARROW + 1, OUTCOMES)]


class Mind(Protocol):
    """Scratch space for one decision at a time."""

    noted: int
    shared: int  # so many of the features noted are the same for the next few positions
    best: int  # the place of the best move among the legal ones
    features: Annotated[list[int], np.int16, MOST_FEATURES]
    base: Annotated[Singles, np.float32, WIDE]  # the sum of the shared features
    wide: Annotated[Singles, np.float32, WIDE]
    narrow: Annotated[Singles, np.float32, NARROW]
    odds: Annotated[Singles, np.float32, OUTCOMES]
    outlook: Annotated[Singles, np.float32, OUTCOMES]  # of the move being judged
    best_outlook: Annotated[Singles, np.float32, OUTCOMES]
    worths: Annotated[Singles, np.float32, (2, OUTCOMES)]  # what each outcome is worth to the mover
    moves: Annotated[Ints, np.int64, MOST_MOVES]  # the legal moves
    values: Annotated[Floats, np.float64, MOST_MOVES]  # and their chances of winning the game


NETWORK = record_type(Network)
_ZERO, _ONE, _STEEPEST, NO_FLOOR = np.array([0, 1, 30, -np.inf], np.float32)


@cache
def shipped(game: str) -> Records:
    """Return an array of one network, which ``python -m tests.benchmarks networks`` learned."""
    networks = np.zeros(1, NETWORK)
    with (resources.files("dnup._kernel") / game / "network.npz").open("rb") as file:
        for layer, weights in np.load(file, allow_pickle=False).items():
            networks[layer] = weights
    return networks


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


@inlined
def note(mind: Mind, feature: int) -> None:
    """Add a feature to the position being described."""
    mind.features[mind.noted & MOST_FEATURES - 1] = feature
    mind.noted += 1


@compiled
def share(mind: Mind, network: Network) -> None:
    """Make the features noted so far a part of each position that is judged from now on."""
    mind.shared = mind.noted
    add_rows(mind.base, network.first[-1], network.first, mind.features, (0, mind.shared), NO_FLOOR)


@inlined
def _exp(x: np.float32) -> np.float32:
    """Return about ``e ** x``, by arithmetic that every machine rounds alike."""
    power = _ONE + min(x, _STEEPEST) * np.float32(1 / 256)
    for _ in range(8):
        power *= power
    return np.float32(power)


@compiled
def judge(mind: Mind, network: Network, chance: float) -> None:
    """Add the outlook of the position described to the move's, which leads there by this chance."""
    add_rows(mind.wide, mind.base, network.first, mind.features, (mind.shared, mind.noted), _ZERO)
    second, third = network.second, network.third
    add_rows(mind.narrow, second[-1], second, mind.wide, (0, WIDE // 64), _ZERO)
    add_rows(mind.odds, third[-1], third, mind.narrow, (0, NARROW // 64), -_STEEPEST)
    for i in range(OUTCOMES):
        mind.odds[i] = _exp(mind.odds[i])
    total = _ZERO
    for i in range(OUTCOMES):
        total += mind.odds[i]
    scale = np.float32(chance) / total
    for i in range(OUTCOMES):
        mind.outlook[i] += scale * mind.odds[i]


@inlined
def clear(outlook: Singles) -> None:
    """Rule everything out."""
    for i in range(OUTCOMES):
        outlook[i] = 0


@inlined
def worth_of(mind: Mind, worths: Singles) -> float:
    """Return the mover's chance of winning the game, by the outlook."""
    value = _ZERO
    for i in range(OUTCOMES):
        value += mind.outlook[i] * worths[i]
    return float(value)


@inlined
def conclude(mind: Mind, place: int, worths: Singles) -> None:
    """Value a legal move by its outlook, and keep the outlook if it is the best so far."""
    value = worth_of(mind, worths)
    mind.values[place] = value
    if place == 0 or value > mind.values[mind.best]:
        mind.best = place
        for i in range(OUTCOMES):
            mind.best_outlook[i] = mind.outlook[i]
