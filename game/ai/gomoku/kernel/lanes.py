"""SIMD: arithmetic on a row of integers at once, in the processor's vector registers.

The compiler seldom finds these instructions by itself. Uncompiled, the same calls work on numpy arrays.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.ai.jit import IS_COMPILED, NUMBA_TYPES

WIDTH = 32

Lanes: TypeAlias = NDArray[np.int64]
"""Compiled, they are as wide as the row that they came from. As a function's result they have 16 bits."""


def load(row: list[int]) -> Lanes:
    return np.array(row, np.int64)


def store(row: list[int], lanes: Lanes) -> None:
    row[:] = lanes.tolist()


def relu(lanes: Lanes) -> Lanes:
    return np.maximum(lanes, 0)


def dot(left: Lanes, right: Lanes) -> int:
    """The sum must fit in 32 bits."""
    return int(left @ right)


def _register_intrinsics() -> None:
    from llvmlite import ir  # type: ignore[import-untyped]
    from numba import extending, types
    from numba.core import cgutils

    extend: Any = extending
    kinds: Any = types
    helpers: Any = cgutils

    class Vector(kinds.Type):  # type: ignore[misc]
        def __init__(self, bitwidth: int) -> None:
            self.bitwidth = bitwidth
            super().__init__(f"lanes{bitwidth}")

    def vector(bits: int) -> Any:
        return ir.VectorType(ir.IntType(bits), WIDTH)

    @extend.register_model(Vector)
    class Model(extend.models.PrimitiveModel):  # type: ignore[misc]
        def __init__(self, manager: Any, kind: Vector) -> None:
            super().__init__(manager, kind, vector(kind.bitwidth))

    def resized(builder: Any, value: Any, bits: int) -> Any:
        """Converts lanes to so many bits, or broadcasts a number to every lane."""
        if not isinstance(value.type, ir.VectorType):
            single = builder.trunc(value, ir.IntType(bits))
            first = builder.insert_element(vector(bits)(None), single, ir.IntType(32)(0))
            return builder.shuffle_vector(first, first, vector(32)(None))
        return (builder.sext if value.type.element.width < bits else builder.trunc)(value, vector(bits))

    def address(context: Any, builder: Any, kind: Any, row: Any) -> Any:
        data = context.make_array(kind)(context, builder, row).data
        return builder.bitcast(data, vector(kind.dtype.bitwidth).as_pointer())

    def define(function: Any, arguments: tuple[Any, ...], result: Callable[..., Any], emit: Any) -> None:
        def type_of_result(*given: Any) -> Any:
            return result(*given) if all(map(isinstance, given, arguments)) else None

        typer = (lambda a: type_of_result(a)) if len(arguments) == 1 else (lambda a, b: type_of_result(a, b))
        extend.type_callable(function)(lambda _: typer)
        extend.lower_builtin(function, *arguments)(emit)

    def emit_load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(address(context, builder, signature.args[0], values[0]), align=1)

    def emit_store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = resized(builder, values[1], signature.args[0].dtype.bitwidth)
        builder.store(lanes, address(context, builder, signature.args[0], values[0]), align=1)
        return context.get_dummy_value()

    def emit_relu(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        zero = values[0].type(None)
        return builder.select(builder.icmp_signed(">", values[0], zero), values[0], zero)

    def emit_dot(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        products = builder.mul(*(resized(builder, value, 32) for value in values))
        kind = ir.FunctionType(ir.IntType(32), [vector(32)])
        reduce_add = helpers.get_or_insert_function(
            builder.module, kind, f"llvm.vector.reduce.add.v{WIDTH}i32"
        )
        return builder.sext(builder.call(reduce_add, [products]), ir.IntType(64))

    def emitter(instruction: str) -> Any:
        return lambda _, builder, signature, values: getattr(builder, instruction)(
            *(resized(builder, value, signature.return_type.bitwidth) for value in values)
        )

    define(load, (kinds.Array,), lambda row: Vector(row.dtype.bitwidth), emit_load)
    define(store, (kinds.Array, Vector), lambda *_: kinds.void, emit_store)
    define(relu, (Vector,), lambda lanes: lanes, emit_relu)
    define(dot, (Vector, Vector), lambda *_: kinds.int64, emit_dot)
    for function, name in ((operator.add, "add"), (operator.sub, "sub")):
        define(function, (Vector, Vector), lambda a, b: Vector(max(a.bitwidth, b.bitwidth)), emitter(name))
    for function, name in ((operator.mul, "mul"), (operator.rshift, "ashr")):
        define(function, (Vector, kinds.Integer), lambda *_: Vector(32), emitter(name))
    NUMBA_TYPES[Lanes] = Vector(16)


if IS_COMPILED:
    _register_intrinsics()
