from io import BytesIO

from PIL import Image, ImageChops, ImageStat

from puzzlegen.pictures.table import table_scene
from puzzlegen.pictures.formats import to_png
from puzzlegen.pictures.svg import to_svg
from solver.files.game_file import from_json
from tests.reference import rows

pytest_plugins = ["tests.browser"]


def test_the_svg_and_the_png_show_the_same_picture(page):
    scene = table_scene(from_json(rows("lost-games")[20]).after(24).position.table)
    page.set_content(to_svg(scene))
    seen = Image.open(BytesIO(page.locator("svg").screenshot())).convert("L")
    drawn = Image.open(BytesIO(to_png(scene))).convert("L").resize(seen.size)
    far_apart = ImageChops.difference(seen, drawn).point(lambda gap: gap > 100)
    assert ImageStat.Stat(far_apart).mean[0] < 0.005
