"""The course of a game as a chart: open tunnels, the cards of the shortest known win, and the verdicts."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from puzzlegen.render import scene as paint
from puzzlegen.render.scene import Box, Disc, Group, Path, Scene, Shape, Text, text_width
from solver.analysis.review import Review
from solver.core.result import Verdict

WIDTH, HEIGHT = 420, 232
LEFT, RIGHT, TOP, BOTTOM = 30, 410, 44, 172
BAND = 20  # the height of the verdicts, under the plot
TEXT = 13
_BANDS = {
    Verdict.SOLVABLE: ("can be won", "#cfe8d8", paint.INK),
    Verdict.UNKNOWN: ("not known", paint.PAPER, paint.INK),
    Verdict.UNSOLVABLE: ("lost", paint.TUNNEL, paint.PAPER),
}


class Chart:
    def __init__(self, review: Review) -> None:
        self._review, findings = review, review.findings
        self._tunnels = [position.table.open_tunnels for position in findings.positions]
        self._to_go = [
            win.cards - position.placed for win, position in zip(findings.wins, findings.positions, strict=False)
        ]
        self._tick = _round_step(max(self._tunnels + self._to_go), 5)
        self._highest = self._tick * max(1, -(-max(self._tunnels + self._to_go) // self._tick))
        self.step = (RIGHT - LEFT) / len(self._tunnels)

    def x(self, number: float) -> float:
        return LEFT + (number + 0.5) * self.step

    def scene(self) -> Scene:
        cursor = Group([Box(-1, TOP - 4, 2, BOTTOM + BAND + 10 - TOP, fill=paint.INK)], name="cursor")
        lines = [*self._line(self._tunnels, paint.OPEN, dots=False), *self._line(self._to_go, paint.MARK, dots=True)]
        shapes = [*self._axes(), cursor, *self._bands(), *lines, *self._marks(), *_legend()]
        label = "The course of the game: open tunnels and the cards of the shortest known win, move by move."
        return Scene(shapes, 0, 0, WIDTH, HEIGHT, label)

    def _y(self, value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * value / self._highest

    def _axes(self) -> Iterator[Shape]:
        for value in range(0, self._highest + 1, self._tick):
            yield Path(f"M{LEFT} {self._y(value):.1f} L{RIGHT} {self._y(value):.1f}", stroke=paint.GRID)
            yield Text(LEFT - 5, self._y(value), str(value), TEXT, paint.FAINT_INK, "end")
        for number in range(0, len(self._tunnels), _round_step(len(self._tunnels), 8)):
            yield Text(self.x(number), BOTTOM + BAND + 17, str(number), TEXT, paint.FAINT_INK)
        yield Text((LEFT + RIGHT) / 2, HEIGHT - 8, "moves played", TEXT, paint.FAINT_INK)

    def _bands(self) -> Iterator[Shape]:
        for verdict, group in groupby(range(len(self._tunnels)), self._review.findings.verdict):
            numbers, (name, fill, ink) = list(group), _BANDS[verdict]
            left, width = self.x(numbers[0] - 0.5), len(numbers) * self.step
            yield Box(left, BOTTOM + 5, width, BAND, fill=fill, stroke=paint.FAINT_INK)
            name = name if text_width(name, TEXT - 1) < width + 6 else "?" * (verdict is Verdict.UNKNOWN and width > 9)
            yield Text(left + width / 2, BOTTOM + 5 + BAND / 2, name, TEXT - 1, ink)

    def _line(self, values: Sequence[int], colour: str, *, dots: bool) -> Iterator[Shape]:
        points = [(self.x(number), self._y(value)) for number, value in enumerate(values)]
        if points:
            steps = " L".join(f"{x:.1f} {y:.1f}" for x, y in [points[0], *points])
            yield Path(f"M{steps}", stroke=colour, line=1.2 if dots else 2.5)
        if dots:
            yield from (Disc(x, y, min(3.5, max(1, self.step / 2.5)), colour) for x, y in points)

    def _marks(self) -> Iterator[Shape]:
        key = self._review.key_move
        for mark in self._review.marks:
            if not key or abs(self.x(mark.move) - self.x(key.number)) > TEXT:
                yield Text(self.x(mark.move), TOP - 12, "?", TEXT, paint.INK, bold=True)
        if key:
            yield Text(self.x(key.number), TOP - 12, "??", TEXT, paint.RED, bold=True)


def _legend() -> Iterator[Shape]:
    yield Path(f"M{LEFT} 10 L{LEFT + 20} 10", stroke=paint.OPEN, line=2.5)
    yield Text(LEFT + 26, 10, "open tunnels", TEXT, anchor="start")
    yield Path("M160 10 L180 10", stroke=paint.MARK, line=1.2)
    yield Disc(170, 10, 3.5, paint.MARK)
    yield Text(186, 10, "cards to the shortest known win", TEXT, anchor="start")


def _round_step(span: int, most_ticks: int) -> int:
    return next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, span) if step * most_ticks >= span)
