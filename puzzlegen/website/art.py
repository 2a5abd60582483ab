"""The cards' art for the page: the renderer's own shapes, cut into the parts that art.js puts together."""

from puzzlegen.pictures.scene import Group, Scene, Shape
from puzzlegen.pictures.svg import to_svg
from puzzlegen.pictures.table import CELL, card_shape, open_end_shape
from puzzlegen.website.page import Json
from solver.game.cards import START_SIDES, Card, Kind
from solver.game.grid import DIRECTIONS, EAST
from solver.game.moves import Place


def art_json() -> Json:
    """Bodies and halves lie on cells 0,0 and 1,0, open ends on 0,0, and icons around the origin."""
    every_mouths = range(1 << len(DIRECTIONS))
    halves = [Card(mouths, 0) for mouths in every_mouths if not mouths >> EAST & 1]  # east is the card's inside
    plain = START_SIDES[5]
    icons = {str(kind): _parts(plain._replace(kind=kind))[-1] for kind in Kind if kind is not Kind.PLAIN}
    icons["start"] = _parts(plain, start=True)[-1]
    return {
        "cell": CELL,
        "bodies": {
            "plain": _svg(_parts(plain)[0]),
            "start": _svg(_parts(plain, start=True)[0]),
            "fresh": _svg(_parts(plain, fresh=True)[0]),
        },
        "halves": [
            {str(card).split("-")[0]: _svg(_parts(card)[1]) for card in halves},
            {str(card).split("-")[1]: _svg(_parts(card)[2]) for card in map(Card.half_turned, halves)},
        ],
        "icons": {name: _svg(icon._replace(x=0, y=0)) for name, icon in icons.items() if isinstance(icon, Group)},
        "open": {needed: _svg(open_end_shape((0, 0), needed)) for needed in every_mouths[1:]},
    }


def _parts(card: Card, *, start: bool = False, fresh: bool = False) -> list[Shape]:
    """Its body, its first half, its second half, and its icon if it has one."""
    return list(card_shape(Place(card, (0, 0), EAST), start=start, fresh=fresh).shapes)


def _svg(shape: Shape) -> str:
    """Markup with no `svg` element around it."""
    whole = to_svg(Scene([shape], 0, 0, 2 * CELL, CELL, background=None))
    return whole[whole.index(">") + 1 : whole.rindex("<")]
