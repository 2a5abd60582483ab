"""The chance of winning, move by move, with a mark for each choice, draw and hand that changed it much."""

from collections.abc import Iterator, Sequence

from puzzlegen.pictures import scene as paint
from puzzlegen.pictures.scene import Box, Disc, Group, Path, Scene, Shape, Text
from solver.review.ratings.rated_moves import LARGE_CHANGE, FallCause, Grade, Ratings

WIDTH, HEIGHT = 400, 172
LEFT, RIGHT, TOP, BOTTOM = 40, 392, 32, 146
TEXT = 13
MOST_TICKS = 8
_DISCS = {Grade.INACCURACY: (3.5, paint.GOLD), Grade.MISTAKE: (4.8, paint.OPEN), Grade.BLUNDER: (6, paint.RED)}


class Chart:
    def __init__(self, ratings: Ratings) -> None:
        self._ratings, self._positions = ratings, len(ratings.moves) + 1
        self.step = (RIGHT - LEFT) / self._positions

    def x(self, number: float) -> float:
        return LEFT + (number + 0.5) * self.step

    def scene(self) -> Scene:
        cursor = Group([Box(-1, TOP - 4, 2, BOTTOM + 4 - TOP, fill=paint.FAINT_INK)], name="cursor")
        shapes = [cursor, *self._axes(), *self._curve(), *_legend()]
        return Scene(shapes, 0, 0, WIDTH, HEIGHT, "The chance of winning, move by move.")

    def _axes(self) -> Iterator[Shape]:
        tick = next(tick for tick in (1, 2, 5, 10, 20, self._positions) if tick * MOST_TICKS >= self._positions)
        for number in range(0, self._positions, tick):
            yield Text(self.x(number), BOTTOM + 13, str(number), TEXT, paint.FAINT_INK)
        for chance in (0, 0.5, 1):
            yield _line([(LEFT, _y(chance)), (RIGHT, _y(chance))], paint.GRID, 1)
            yield Text(LEFT - 4, _y(chance), f"{chance:.0%}", TEXT, paint.FAINT_INK, "end")

    def _curve(self) -> Iterator[Shape]:
        """It passes through the chance that each move left. A bar rises to the best move's where it is worse."""
        ratings = self._ratings
        rated = [(move, self.x(move.number), move.chance) for move in ratings.moves if move.chance is not None]
        start = [] if ratings.at_start is None else [(self.x(0), _y(ratings.at_start))]
        if rated:
            yield _line([*start, *((x, _y(chance)) for _, x, chance in rated)], paint.MARK, 2.2)
        for cause, number, _, after in ratings.falls:
            if cause is FallCause.DRAW:
                yield _arrow(self.x(number + 0.5), _y(after), up=False)
            elif cause is FallCause.HAND:
                yield _hand(self.x(number), _y(after))
            else:
                yield Disc(self.x(number), _y(after), 3.5, paint.PAPER, paint.INK)
        for move, x, chance in rated:
            if move.luck >= LARGE_CHANGE:
                yield _arrow(x + self.step / 2, _y(chance + move.luck), up=True)
            if move.grade in _DISCS:
                radius, colour = _DISCS[move.grade]
                yield _line([(x, _y(chance + move.cost)), (x, _y(chance))], colour, 2.5)
                yield Disc(x, _y(chance), radius, colour, paint.INK)


def _legend() -> Iterator[Shape]:
    for index, (radius, colour) in enumerate(_DISCS.values()):
        yield Disc(46 + 13 * index, 10, radius, colour, paint.INK)
    yield from (_arrow(160, 10, up=True), _arrow(173, 10, up=False), _hand(262, 10))
    for x, name in ((83, "a choice"), (183, "a draw"), (272, "a partner's hand")):
        yield Text(x, 10, name, TEXT, anchor="start")


def _y(chance: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * chance


def _line(points: Sequence[tuple[float, float]], colour: str, width: float) -> Shape:
    return Path("M" + " L".join(f"{x:.1f} {y:.1f}" for x, y in points), stroke=colour, line=width)


def _arrow(x: float, y: float, *, up: bool) -> Shape:
    tip = -5 if up else 5
    return Group([Path(f"M0 {tip} L-5 {-tip} L5 {-tip} Z", paint.GREEN if up else paint.INK, paint.PAPER)], x, y)


def _hand(x: float, y: float) -> Shape:
    return Box(x - 4.5, y - 4.5, 9, 9, fill=paint.MARK, stroke=paint.PAPER)
