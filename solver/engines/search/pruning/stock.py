"""A stock of cards by shape, for the rules that lay cards in any order."""

import numpy as np

from solver.engines.search.pruning.half_turn import half_turned
from solver.kernel.interface import Numbers, Record, Shape, ShapeSet, count_bits, field, inlined, kernel, lowest_bit


class Stock(Record):
    shapes: ShapeSet  # those with a copy left
    copies: Numbers = field(np.int16, 64)  # by shape; a shape and its half turn always have the same count


@inlined
def both_ways(shape: Shape) -> ShapeSet:
    return 1 << shape | 1 << half_turned(shape)


@inlined
def clear(stock: Stock) -> None:
    stock.shapes = 0
    for shape in range(len(stock.copies)):
        stock.copies[shape] = 0


@kernel
def add_card(stock: Stock, shapes: ShapeSet) -> None:
    """Bandido's card counts once for each side, which can only make closing easier."""
    stock.shapes |= shapes
    for _ in range(count_bits(shapes)):
        stock.copies[lowest_bit(shapes)] += 1
        shapes ^= 1 << lowest_bit(shapes)


@inlined
def change(stock: Stock, shape: Shape, copies: int) -> None:
    stock.copies[shape] = stock.copies[half_turned(shape)] = stock.copies[shape] + copies
    stock.shapes = stock.shapes | both_ways(shape) if stock.copies[shape] else stock.shapes & ~both_ways(shape)
