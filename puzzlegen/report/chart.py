"""A game as a chart: the chance of winning or, for players who saw the pile, the shortest known win."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby

from puzzlegen.pictures import scene as paint
from puzzlegen.pictures.scene import Box, Disc, Group, Path, Scene, Shape, Text, text_width
from solver.engines.result import Verdict
from solver.review.analyse import Review
from solver.review.ratings.rated_moves import LARGE_CHANGE, FallCause, Grade, Ratings
from solver.words.review.hindsight import VERDICTS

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
            plot, label = chain(self._counts(), self._bands()), "The open tunnels and the shortest win, move by move."
        return Scene([cursor, *axis, *plot], 0, 0, WIDTH, HEIGHT - BAND * review.ratings_lead, label)

    def _chances(self, ratings: Ratings) -> Iterator[Shape]:
        """The curve passes through the chance that each move left. A bar rises to the best move's where it is worse."""
        yield from _scale((share, f"{share:.0%}") for share in (0, 0.5, 1))
        rated = [(move, self.x(move.number), move.chance) for move in ratings.moves if move.chance is not None]
        start = [(self.x(0), _y(ratings.at_start))] if ratings.at_start is not None else []
        yield from _line([*start, *((x, _y(chance)) for _, x, chance in rated)], paint.MARK, 2.2)
        for move, x, chance in rated:
            if move.luck >= LARGE_CHANGE:
                yield _arrow(x + self.step / 2, _y(chance + move.luck), up=True)
        for cause, number, _, after in ratings.falls:
            if cause is FallCause.DRAW:
                yield _arrow(self.x(number + 0.5), _y(after), up=False)
            elif cause is FallCause.HAND:
                yield _hand(self.x(number), _y(after))
            else:
                yield Disc(self.x(number), _y(after), _GRADE_RADII[Grade.INACCURACY], paint.PAPER, paint.INK)
        for move, x, chance in rated:
            if move.grade in GRADE_COLOURS:
                yield from _line([(x, _y(chance + move.cost)), (x, _y(chance))], GRADE_COLOURS[move.grade], 2.5)
                yield Disc(x, _y(chance), _GRADE_RADII[move.grade], GRADE_COLOURS[move.grade], paint.INK)
        yield from (
            Disc(46 + 13 * n, 10, _GRADE_RADII[grade], GRADE_COLOURS[grade], paint.INK)
            for n, grade in enumerate(GRADE_COLOURS)
        )
        yield from (_arrow(160, 10, up=True), _arrow(173, 10, up=False), _hand(262, 10))
        for x, name in ((83, "a choice"), (183, "a draw"), (272, "a partner's hand")):
            yield Text(x, 10, name, TEXT, anchor="start")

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


def _hand(x: float, y: float) -> Shape:
    return Box(x - 4.5, y - 4.5, 9, 9, fill=paint.MARK, stroke=paint.PAPER)


def _round_step(span: int, most_ticks: int) -> int:
    return next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, span) if step * most_ticks >= span)
