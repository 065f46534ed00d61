"""SIMD: arithmetic on a row of integers at once, in the processor's vector registers. Also two more of its
instructions, `lowest_bit` and `prefetch`.

The compiler seldom finds these instructions by itself. Uncompiled, the same calls work on numpy arrays.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.ai.jit import IS_COMPILED

WIDTH = 32
"""The lanes of `load`: a layer's units."""
WIDE = 64
"""The lanes of `load_wide`: a point's features, the first side's and then the second's."""
_LARGEST = (1 << 15) - 1

Lanes: TypeAlias = NDArray[np.int64]
"""Compiled, each has as many bits as the numbers of the row that it came from."""


def load(row: list[int]) -> Lanes:
    return np.array(row, np.int64)


def load_wide(row: list[int]) -> Lanes:
    return np.array(row, np.int64)


def store(row: list[int], lanes: Lanes) -> None:
    row[:] = lanes.tolist()


def relu(lanes: Lanes) -> Lanes:
    return np.maximum(lanes, 0)


def clamp(lanes: Lanes) -> Lanes:
    """Narrows to 16 bits."""
    return np.clip(lanes, -_LARGEST - 1, _LARGEST)


def scaled(lanes: Lanes, factors: Lanes) -> Lanes:
    """Of 16-bit lanes. A factor counts in 65,536ths."""
    return lanes * factors >> 16


def swap_halves(lanes: Lanes) -> Lanes:
    """Of a wide row. These two cost nothing where a quarter fills a register."""
    return np.roll(lanes, WIDE // 2)


def swap_quarters(lanes: Lanes) -> Lanes:
    """Within each half."""
    return np.roll(lanes.reshape(2, -1), WIDE // 4, axis=1).ravel()


def dot(left: Lanes, right: Lanes) -> int:
    """Of 16-bit lanes. The sum must fit in 32 bits."""
    return int(left @ right)


def weigh_pair(weights: list[int], inputs: list[int], pair: int) -> Lanes:
    """Two neighbouring 16-bit inputs, each times its weight for every lane. The weights alternate."""
    return load(weights[::2]) * inputs[2 * pair] + load(weights[1::2]) * inputs[2 * pair + 1]


def lowest_bit(bits: int) -> int:
    """Its place. There must be one."""
    return (bits & -bits).bit_length() - 1


def prefetch(row: list[int]) -> None:
    """Asks the processor to bring a row from memory while it does other work."""


def _register_intrinsics() -> None:
    from llvmlite import ir  # type: ignore[import-untyped]
    from numba import extending, types
    from numba.core import cgutils

    extend: Any = extending
    kinds: Any = types
    helpers: Any = cgutils
    word = ir.IntType(32)

    class Vector(kinds.Type):  # type: ignore[misc]
        def __init__(self, bitwidth: int, count: int) -> None:
            self.bitwidth, self.count = bitwidth, count
            super().__init__(f"lanes{count}x{bitwidth}")

    def vector(bits: int, count: int) -> Any:
        return ir.VectorType(ir.IntType(bits), count)

    @extend.register_model(Vector)
    class Model(extend.models.PrimitiveModel):  # type: ignore[misc]
        def __init__(self, manager: Any, kind: Vector) -> None:
            super().__init__(manager, kind, vector(kind.bitwidth, kind.count))

    def picked(builder: Any, value: Any, places: Sequence[int]) -> Any:
        return builder.shuffle_vector(value, value, vector(32, len(places))([word(at) for at in places]))

    def resized(builder: Any, value: Any, bits: int, count: int) -> Any:
        """Converts lanes to so many bits, or broadcasts a number to every lane."""
        if isinstance(value.type, ir.IntType):
            value = picked(builder, builder.bitcast(value, vector(value.type.width, 1)), [0] * count)
        return (builder.sext if value.type.element.width < bits else builder.trunc)(
            value, vector(bits, count)
        )

    def address(context: Any, builder: Any, kind: Any, row: Any, target: Any) -> Any:
        return builder.bitcast(context.make_array(kind)(context, builder, row).data, target.as_pointer())

    def call(builder: Any, name: str, result: Any, *values: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in values])
        return builder.call(helpers.get_or_insert_function(builder.module, kind, name), values)

    def bounded(builder: Any, value: Any, comparison: str, bound: int) -> Any:
        bounds = value.type([value.type.element(bound)] * value.type.count)
        return builder.select(builder.icmp_signed(comparison, value, bounds), value, bounds)

    def pair_sums(builder: Any, left: Any, right: Any) -> Any:
        """Written so that the compiler sees one instruction in it (`pmaddwd`)."""
        count = left.type.count
        products = builder.mul(resized(builder, left, 32, count), resized(builder, right, 32, count))
        return builder.add(*(picked(builder, products, range(first, count, 2)) for first in (0, 1)))

    def define(function: Any, arguments: tuple[Any, ...], result: Callable[..., Any], emit: Any) -> None:
        def type_of_result(*given: Any) -> Any:
            return result(*given) if all(map(isinstance, given, arguments)) else None

        typer = (
            lambda a: type_of_result(a),
            lambda a, b: type_of_result(a, b),
            lambda a, b, c: type_of_result(a, b, c),
        )[len(arguments) - 1]
        extend.type_callable(function)(lambda _: typer)
        extend.lower_builtin(function, *arguments)(emit)

    def emit_load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        target = context.get_value_type(signature.return_type)
        return builder.load(address(context, builder, signature.args[0], values[0], target), align=1)

    def emit_store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        row, given = signature.args
        lanes = resized(builder, values[1], row.dtype.bitwidth, given.count)
        builder.store(lanes, address(context, builder, row, values[0], lanes.type), align=1)
        return context.get_dummy_value()

    def emit_relu(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return bounded(builder, values[0], ">", 0)

    def emit_clamp(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        within = bounded(builder, bounded(builder, values[0], ">", -_LARGEST - 1), "<", _LARGEST)
        return resized(builder, within, 16, within.type.count)

    def emit_scaled(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        """The compiler sees `pmulhw` in it."""
        count = values[0].type.count
        products = builder.mul(*(resized(builder, value, 32, count) for value in values))
        return resized(builder, builder.lshr(products, resized(builder, word(16), 32, count)), 16, count)

    def swapper(distance: int) -> Any:
        places = [place ^ distance for place in range(WIDE)]
        return lambda context, builder, signature, values: picked(builder, values[0], places)

    def emit_dot(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = pair_sums(builder, *values)
        total = call(builder, f"llvm.vector.reduce.add.v{sums.type.count}i32", word, sums)
        return builder.sext(total, ir.IntType(64))

    def emit_weigh_pair(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        weights = address(context, builder, signature.args[0], values[0], vector(16, 2 * WIDTH))
        pairs = address(context, builder, signature.args[1], values[1], word)
        pair = resized(builder, builder.load(builder.gep(pairs, [values[2]]), align=1), 32, WIDTH)
        return pair_sums(
            builder, builder.load(weights, align=1), builder.bitcast(pair, vector(16, 2 * WIDTH))
        )

    def emit_lowest_bit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(1))

    def emit_prefetch(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start = address(context, builder, signature.args[0], values[0], ir.IntType(8))
        call(builder, "llvm.prefetch.p0", ir.VoidType(), start, word(0), word(3), word(1))
        return context.get_dummy_value()

    def emitter(instruction: str) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            kind = signature.return_type
            both = (resized(builder, value, kind.bitwidth, kind.count) for value in values)
            return getattr(builder, instruction)(*both)

        return emit

    def wider(a: Vector, b: Vector) -> Vector:
        return Vector(max(a.bitwidth, b.bitwidth), a.count)

    define(load, (kinds.Array,), lambda row: Vector(row.dtype.bitwidth, WIDTH), emit_load)
    define(load_wide, (kinds.Array,), lambda row: Vector(row.dtype.bitwidth, WIDE), emit_load)
    define(store, (kinds.Array, Vector), lambda *_: kinds.void, emit_store)
    define(relu, (Vector,), lambda lanes: lanes, emit_relu)
    define(clamp, (Vector,), lambda lanes: Vector(16, lanes.count), emit_clamp)
    define(scaled, (Vector, Vector), lambda lanes, _: lanes, emit_scaled)
    define(swap_halves, (Vector,), lambda lanes: lanes, swapper(WIDE // 2))
    define(swap_quarters, (Vector,), lambda lanes: lanes, swapper(WIDE // 4))
    define(dot, (Vector, Vector), lambda *_: kinds.int64, emit_dot)
    define(
        weigh_pair, (kinds.Array, kinds.Array, kinds.Integer), lambda *_: Vector(32, WIDTH), emit_weigh_pair
    )
    define(lowest_bit, (kinds.Integer,), lambda bits: bits, emit_lowest_bit)
    define(prefetch, (kinds.Array,), lambda _: kinds.void, emit_prefetch)
    define(operator.add, (Vector, Vector), wider, emitter("add"))
    define(operator.sub, (Vector, Vector), wider, emitter("sub"))
    for function, name in ((operator.mul, "mul"), (operator.rshift, "ashr")):
        define(function, (Vector, kinds.Integer), lambda lanes, _: Vector(32, lanes.count), emitter(name))


if IS_COMPILED:
    _register_intrinsics()
