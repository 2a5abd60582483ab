"""A row of the network as one value that stays in the processor's vector registers. For compiled code only.

numba would not vectorise loops this short. Every operation rounds as IEEE 754 says and in a fixed order, so all
machines get the same numbers, and the same moves.
"""

from collections.abc import Callable
from typing import Any, NewType, TypeAlias, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

WIDTH = 32

Vector = NewType("Vector", object)
Floats: TypeAlias = NDArray[np.float32]

_MACHINE_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_ZERO = ir.Constant(_MACHINE_VECTOR, None)


class _VectorType(types.Type):
    pass


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        cast(Any, super()).__init__(manager, kind, _MACHINE_VECTOR)


_VECTOR = cast(Any, _VectorType)(f"vector{WIDTH}")


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(builder.bitcast(array.data, _MACHINE_VECTOR.as_pointer()), [arguments[1]])


def _lanes(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), order))


def _load(typing: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return _VECTOR(array, types.int64), emit


def _store(typing: Any, array: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)
        return context.get_dummy_value()

    return types.void(array, types.int64, _VECTOR), emit


def _zero(typing: Any) -> Any:
    return _VECTOR(), lambda context, builder, signature, arguments: _ZERO


def _plus(typing: Any, one: Any, other: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda context, builder, signature, arguments: builder.fadd(*arguments)


def _scaled(typing: Any, vector: Any, factor: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_ZERO, arguments[1], ir.IntType(32)(0))
        return builder.fmul(arguments[0], _lanes(builder, first, [0] * WIDTH))

    return _VECTOR(_VECTOR, types.float32), emit


def _gated(typing: Any, vector: Any, gate: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", arguments[1], _ZERO), arguments[0], _ZERO)

    return _VECTOR(_VECTOR, _VECTOR), emit


def _dot(typing: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums, half = builder.fmul(*arguments), WIDTH
        while half := half // 2:
            sums = builder.fadd(sums, _lanes(builder, sums, [(lane + half) % WIDTH for lane in range(WIDTH)]))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return types.float32(_VECTOR, _VECTOR), emit


_intrinsic = cast(Any, intrinsic)
load: Callable[[Floats, int], Vector] = _intrinsic(_load)  # a row of an array that is WIDTH wide
store: Callable[[Floats, int, Vector], None] = _intrinsic(_store)
zero: Callable[[], Vector] = _intrinsic(_zero)
plus: Callable[[Vector, Vector], Vector] = _intrinsic(_plus)
scaled: Callable[[Vector, float], Vector] = _intrinsic(_scaled)
gated: Callable[[Vector, Vector], Vector] = _intrinsic(_gated)  # the first where the second is positive, else 0
dot: Callable[[Vector, Vector], float] = _intrinsic(_dot)
