"""The course of a game as a chart: the chance of winning or, for players who saw the pile, the shortest known win."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from puzzlegen.pictures import scene as paint
from puzzlegen.pictures.scene import Box, Disc, Group, Path, Scene, Shape, Text, text_width
from puzzlegen.report.proof_story import VERDICTS
from solver.engines.result import Verdict
from solver.review.analyse import Review
from solver.review.ratings.rated_moves import Grade, Ratings

WIDTH, HEIGHT = 400, 196
LEFT, RIGHT, TOP, BOTTOM = 40, 392, 32, 146
BAND = 18  # the height of the verdicts, under the plot
TEXT = 13
GRADE_COLOURS = {Grade.INACCURACY: paint.GOLD, Grade.MISTAKE: paint.OPEN, Grade.BLUNDER: paint.RED}
_GRADE_RADII = {Grade.INACCURACY: 3.5, Grade.MISTAKE: 4.8, Grade.BLUNDER: 6}
_BAND_COLOURS = {
    Verdict.SOLVABLE: ("#cfe8d8", paint.INK),
    Verdict.UNKNOWN: (paint.PAPER, paint.INK),
    Verdict.UNSOLVABLE: (paint.TUNNEL, paint.PAPER),
}


class Chart:
    def __init__(self, review: Review) -> None:
        self._review, self._findings = review, review.hindsight.findings
        self._positions = len(self._findings.positions)
        self.step = (RIGHT - LEFT) / self._positions

    def x(self, number: float) -> float:
        return LEFT + (number + 0.5) * self.step

    def scene(self) -> Scene:
        review = self._review
        cursor = Group([Box(-1, TOP - 4, 2, BOTTOM + 4 - TOP, fill=paint.FAINT_INK)], name="cursor")
        numbers = range(0, self._positions, _round_step(self._positions, 8))
        axis = [Text(self.x(number), BOTTOM + 13, str(number), TEXT, paint.FAINT_INK) for number in numbers]
        if review.ratings and review.ratings_lead:
            plot, label = self._chances(review.ratings), "The chance of winning, move by move."
        else:
            plot, label = self._counts(), "The open tunnels and the cards of the shortest known win, move by move."
        return Scene([cursor, *axis, *plot, *self._bands()], 0, 0, WIDTH, HEIGHT, label)

    def _chances(self, ratings: Ratings) -> Iterator[Shape]:
        """The curve passes through the chance that each move left. A bar rises to the best move's where it is worse."""
        yield from _scale((share, f"{share:.0%}") for share in (0, 0.5, 1))
        rated = [(move, self.x(move.number), move.chance.estimate) for move in ratings.moves if move.chance]
        start = [(self.x(0), _y(ratings.at_start.estimate))] if ratings.at_start else []
        yield from _line([*start, *((x, _y(chance)) for _, x, chance in rated)], paint.MARK, 2.2)
        for move, x, chance in rated:
            if move.notable_luck:
                yield _arrow(x + self.step / 2, _y(chance + move.luck), up=move.luck > 0)
        for move, x, chance in rated:
            if colour := GRADE_COLOURS.get(move.grade):
                yield from _line([(x, _y(chance + move.cost)), (x, _y(chance))], colour, 2.5)
                yield Disc(x, _y(chance), _GRADE_RADII[move.grade], colour, paint.INK)
        x = 6.0
        for grade, colour in GRADE_COLOURS.items():
            yield Disc(x + 3, 10, _GRADE_RADII[grade], colour, paint.INK)
            yield Text(x + 12, 10, grade, TEXT, anchor="start")
            x += text_width(grade, TEXT) + 17
        yield from (_arrow(x + 3, 10, up=True), _arrow(x + 16, 10, up=False))
        yield Text(x + 25, 10, "luck of the draw", TEXT, anchor="start")

    def _counts(self) -> Iterator[Shape]:
        findings, hindsight = self._findings, self._review.hindsight
        tunnels = [position.table.open_tunnels for position in findings.positions]
        to_go = [win.cards - each.placed for win, each in zip(findings.wins, findings.positions, strict=False)]
        tick = _round_step(max(tunnels + to_go), 4)
        highest = tick * max(1, -(-max(tunnels + to_go) // tick))
        yield from _scale((value / highest, str(value)) for value in range(0, highest + 1, tick))
        for values, colour, name, x in (
            (tunnels, paint.OPEN, "open tunnels", 6),
            (to_go, paint.MARK, "cards to the shortest known win", 140),
        ):
            points = [(self.x(number), _y(value / highest)) for number, value in enumerate(values)]
            yield from _line(points, colour, 2.2)
            yield from _line([(x, 10), (x + 18, 10)], colour, 2.2)
            yield Text(x + 24, 10, name, TEXT, anchor="start")
        if key := hindsight.key_move:
            yield Disc(self.x(key.number), _y(tunnels[key.number] / highest), 6, paint.RED, paint.INK)

    def _bands(self) -> Iterator[Shape]:
        top = HEIGHT - BAND - 4
        for verdict, group in groupby(range(self._positions), self._findings.verdict):
            numbers, (fill, ink) = list(group), _BAND_COLOURS[verdict]
            left, width = self.x(numbers[0] - 0.5), len(numbers) * self.step
            yield Box(left, top, width, BAND, fill=fill, stroke=paint.FAINT_INK)
            if text_width(VERDICTS[verdict], TEXT - 1) < width + 6:
                yield Text(left + width / 2, top + BAND / 2, VERDICTS[verdict], TEXT - 1, ink)


def _y(share: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * share


def _scale(ticks: Iterable[tuple[float, str]]) -> Iterator[Shape]:
    for share, name in ticks:
        yield from _line([(LEFT, _y(share)), (RIGHT, _y(share))], paint.GRID, 1)
        yield Text(LEFT - 4, _y(share), name, TEXT, paint.FAINT_INK, "end")


def _line(points: Sequence[tuple[float, float]], colour: str, width: float) -> Iterator[Shape]:
    if points:
        steps = " L".join(f"{x:.1f} {y:.1f}" for x, y in [points[0], *points])  # a single point shows as a dot
        yield Path(f"M{steps}", stroke=colour, line=width)


def _arrow(x: float, y: float, *, up: bool) -> Shape:
    tip = -5 if up else 5
    return Group([Path(f"M0 {tip} L-5 {-tip} L5 {-tip} Z", paint.GREEN if up else paint.INK, paint.PAPER)], x, y)


def _round_step(span: int, most_ticks: int) -> int:
    return next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, span) if step * most_ticks >= span)
