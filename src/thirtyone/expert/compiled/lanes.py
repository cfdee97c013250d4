"""A SIMD vector of 32 numbers for compiled code.

Numba keeps a running sum over rows in memory, which makes the net three times as slow. Arrays must be contiguous, and
a `place` is an index into their flat data.
"""

from typing import Any

import numba
from llvmlite import ir
from numba.extending import intrinsic, models, register_model

LANES = 32


class _Lanes(numba.types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: Any) -> None:
        super().__init__(manager, lanes, ir.VectorType(manager.lookup(lanes.dtype).get_value_type(), LANES))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = signature.args[0]
    number = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
    return builder.bitcast(number, context.get_value_type(_Lanes(array.dtype)).as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def load(typing: Any, array: Any, place: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return _Lanes(array.dtype)(array, numba.int64), build


@intrinsic  # type: ignore[untyped-decorator]
def store(typing: Any, array: Any, place: Any, lanes: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)

    return numba.void(array, numba.int64, lanes), build


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ir.Constant(ir.VectorType(number.type, LANES), None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(ir.IntType(32), LANES), None))


@intrinsic  # type: ignore[untyped-decorator]
def spread(typing: Any, number: Any) -> Any:
    """Return `number` in every lane, in single precision."""
    return _Lanes(numba.float32)(numba.float32), lambda context, builder, _, arguments: _spread(builder, arguments[0])


@intrinsic  # type: ignore[untyped-decorator]
def if_below(typing: Any, lanes: Any, limit: Any, then: Any, otherwise: Any) -> Any:
    """Return `then` where `lanes` is below `limit`, and `otherwise` elsewhere."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", *arguments[:2]), *arguments[2:])

    return lanes(lanes, limit, then, otherwise), build


@intrinsic  # type: ignore[untyped-decorator]
def plus(typing: Any, lanes: Any, factor: Any, other: Any) -> Any:
    """Return `lanes + factor * other`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start, number, added = arguments
        product = builder.fmul(_spread(builder, number), added, flags=["contract"])
        return builder.fadd(start, product, flags=["contract"])

    return lanes(lanes, lanes.dtype, other), build


@intrinsic  # type: ignore[untyped-decorator]
def dot(typing: Any, lanes: Any, other: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        products = builder.fmul(*arguments)
        number = products.type.element
        name = f"llvm.vector.reduce.fadd.v{LANES}f{lanes.dtype.bitwidth}"
        add_up = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(number, [number, products.type]))
        return builder.call(add_up, [number(0), products], fastmath=["reassoc"])

    return lanes.dtype(lanes, other), build


@intrinsic  # type: ignore[untyped-decorator]
def positives(typing: Any, lanes: Any) -> Any:
    """Return a bit for each number that is above zero."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        above = builder.fcmp_ordered(">", arguments[0], ir.Constant(arguments[0].type, None))
        return builder.zext(builder.bitcast(above, ir.IntType(LANES)), ir.IntType(64))

    return numba.int64(lanes), build
