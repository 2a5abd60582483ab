"""An icon for each special card. Each fits a disc of radius 20 around the origin, and is known by its outline."""

from puzzlegen.pictures.scene import EARTH, GOLD, GREEN, INK, PAPER, RED, STONE, Box, Disc, Path, Shape, Text
from solver.game.cards import Kind

WOOD = "#a9672c"


def _bell(number: str) -> list[Shape]:
    return [
        Disc(0, -14, 2, INK),
        Disc(0, 12, 3.2, INK),
        Path("M-13 10 Q-9 6 -9 -2 Q-9 -13 0 -13 Q9 -13 9 -2 Q9 6 13 10 Z", RED, INK, 1.5),
        Text(0, 0, number, 16, PAPER, bold=True),
    ]


PRISON: list[Shape] = [
    Box(-11.5, -11.5, 23, 23, 3, STONE, INK, 2.4),
    Path("M-5.7 -11 L-5.7 11 M0 -11 L0 11 M5.7 -11 L5.7 11", stroke=INK, line=2.2),
]

ICONS: dict[Kind, list[Shape]] = {
    Kind.BACKPACK: [
        Path("M-4 -10 Q-4 -15 0 -15 Q4 -15 4 -10", stroke=INK, line=2),
        Box(-13, 0, 26, 10, 2, WOOD, INK, 1.5),
        Path("M-9.5 13 L-9.5 -3 Q-9.5 -10.5 0 -10.5 Q9.5 -10.5 9.5 -3 L9.5 13 Z", GREEN, INK, 1.6),
        Path("M-9 -3 Q0 2 9 -3", stroke=INK, line=1.4),
        Box(-5.5, 3.5, 11, 6.5, 1.5, EARTH, INK, 1.3),
    ],
    Kind.DYNAMITE: [
        Path("M2 -3 Q4 -8 8 -9", stroke=INK, line=1.8),
        Path("M-14 7 L-1 -6 L6 1 L-7 14 Z", RED, INK, 1.6),
        Path("M-7.5 0.5 L-0.5 7.5", stroke=INK, line=2.6),
        Path(
            "M8 -15.5 L9.6 -11.6 L13.6 -11.6 L11.2 -8.4 L13 -4.6 L9 -6.2 L6 -4 L6 -8 L2.6 -10.6 L6.6 -11.4 Z", GOLD, INK
        ),
    ],
    Kind.SHOVEL: [
        Path("M0 -10 L0 3", stroke=INK, line=3),
        Path("M-5 -16 L5 -16 L3 -10.5 L-3 -10.5 Z", PAPER, INK, 2),
        Path("M-7.5 1 L7.5 1 L7.5 7 Q7 13 0 17 Q-7 13 -7.5 7 Z", STONE, INK, 1.7),
        Path("M0 1 L0 8", stroke=INK, line=1.7),
    ],
    Kind.MAP: [
        Path("M-13 -8 L-4.5 -11 L4.5 -8 L13 -11 L13 8 L4.5 11 L-4.5 8 L-13 11 Z", EARTH, INK, 1.7),
        Path("M-4.5 -11 L-4.5 8 M4.5 -8 L4.5 11", stroke=WOOD),
        Path("M-10 5 Q-7 -3 -3 1 Q-1 3 1 2", stroke=INK, line=1.5),
        Path("M3.5 -5 L10 1.5 M10 -5 L3.5 1.5", stroke=RED, line=2.4),
    ],
    Kind.BOTTLE: [
        Path("M-2.5 -14 L2.5 -14 L2.5 -8 Q7 -6 7 -1 L7 15 L-7 15 L-7 -1 Q-7 -6 -2.5 -8 Z", GREEN, INK, 1.6),
        Box(-3.2, -16.5, 6.4, 3.5, 1, INK),
        Box(-7, 2, 14, 8, 0, PAPER, INK, 1.2),
    ],
    Kind.ALARM1: _bell("1"),
    Kind.ALARM5: _bell("5"),
    Kind.LADDER: [
        Disc(0, 0, 18, GOLD),
        Path("M-6.5 -14 L-6.5 14 M6.5 -14 L6.5 14", stroke=INK, line=2.8),
        Path("M-6 -9 L6 -9 M-6 -3 L6 -3 M-6 3 L6 3 M-6 9 L6 9", stroke=INK, line=2.2),
    ],
    Kind.BANDIDO: [
        Disc(0, 0, 18, GOLD),
        Disc(0, 5, 9.5, PAPER, INK, 1.4),
        Path("M-5.5 -5 Q-4 -16 0 -16 Q4 -16 5.5 -5 Z", INK, INK),
        Path("M-16 -7 Q0 -4 16 -7 Q13 0 0 0 Q-13 0 -16 -7 Z", INK, INK),
        Disc(-3.5, 3.2, 1.3, INK),
        Disc(3.5, 3.2, 1.3, INK),
        Path("M0 6.5 Q-5 6 -7 11 Q-3 10.5 0 8.5 Q3 10.5 7 11 Q5 6 0 6.5 Z", INK, INK, 0.8),
    ],
}
