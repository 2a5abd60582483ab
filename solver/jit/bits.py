"""Machine instructions that Python lacks, on signed 64-bit integers. They work in compiled code only."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from solver.jit.compiler import inlined

GAMMA = 0x9E3779B97F4A7C15 - (1 << 64)


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def instruction(context: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda context, builder, signature, words: emit(builder, *words)

    return cast(Callable[[int], int], intrinsic(instruction))


def _binary(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int, int], int]:
    def instruction(context: Any, word: Any, other: Any) -> Any:
        return types.int64(types.int64, types.int64), lambda context, builder, signature, words: emit(builder, *words)

    return cast(Callable[[int, int], int], intrinsic(instruction))


def _rotate(builder: Any, word: Any, by: Any) -> Any:
    last = by.type(63)
    return builder.or_(
        builder.shl(word, builder.and_(by, last)), builder.lshr(word, builder.and_(builder.neg(by), last))
    )


count_bits = _unary(lambda builder, word: builder.ctpop(word))
lowest_bit = _unary(lambda builder, word: builder.cttz(word, cgutils.false_bit))
shift_right = _binary(lambda builder, word, by: builder.lshr(word, by))
remainder = _binary(lambda builder, word, by: builder.urem(word, by))  # of the word read as unsigned
rotate = _binary(_rotate)  # to the left, by any amount modulo 64
# numba lets the optimiser assume that signed + and * never overflow; these two wrap around.
add = _binary(lambda builder, word, other: builder.add(word, other))
multiply = _binary(lambda builder, word, other: builder.mul(word, other))


@inlined
def mix(word: int) -> int:
    """SplitMix64's output function."""
    word = multiply(word ^ shift_right(word, 30), 0xBF58476D1CE4E5B9 - (1 << 64))
    word = multiply(word ^ shift_right(word, 27), 0x94D049BB133111EB - (1 << 64))
    return word ^ shift_right(word, 31)
