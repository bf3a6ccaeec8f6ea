import numpy as np
import pytest
from PIL import Image, ImageDraw

from mapgen.gridfinder import find_grid
from tests.gridfinder.drawn import ground, offset_error, with_grid, with_hexes
from tests.gridfinder.samples import (
    CELL_ERROR,
    Truth,
    cropped,
    is_right,
    read_truths,
    recompressed,
    rescaled,
)
from tests.shared_files import shared

GROUND = ground((820, 610))


@pytest.mark.parametrize(
    ("cell", "offset", "pen"),
    [
        (53.33, (17.2, 40.6), {}),
        (14.6, (3, 9), {"width": 1}),
        (140, (100, 20), {"width": 7}),
        (61.7, (5, 5), {"colour": "white"}),
        (47.3, (30, 11), {"opacity": 0.06}),
        (70, (12, 60), {"style": "dashed"}),
        (44.4, (12, 30), {"style": "dots", "opacity": 0.9}),
        (58, (21, 3), {"style": "crosses"}),
        (40.5, (8, 25), {"box": (250, 150, 620, 480)}),
    ],
)
def test_drawn_square_grids(cell, offset, pen):
    truth = Truth("square", (cell, cell), offset)
    image, _ = recompressed(with_grid(GROUND, cell, offset, **pen), truth, 80)
    assert is_right(find_grid(image), truth)


@pytest.mark.parametrize("cell", [(60, 90), (64, 40), (50, 51)])
def test_oblong_cells(cell):
    assert is_right(find_grid(with_grid(GROUND, cell, (7, 9))), Truth("rect", cell, (7, 9)))


def test_very_oblong_cells_when_asked():
    grid = find_grid(with_grid(GROUND, (30, 90), (7, 9)), rect=True)
    assert is_right(grid, Truth("rect", (30, 90), (7, 9)))


def test_a_grid_that_fills_the_picture_has_no_offset_and_whole_cells():
    grid = find_grid(with_grid(GROUND.crop((0, 0, 800, 600)), 50, (0.5, 0.5), width=1))
    assert (grid.cell, grid.offset, grid.cols, grid.rows) == ((50, 50), (0, 0), 16, 12)
    assert grid.confidence > 0.9  # a clean grid leaves no doubt; measured: 0.99


def test_a_frame_does_not_move_the_grid():
    framed = Image.new("RGB", (900, 700), "white")
    framed.paste(with_grid(GROUND, 55), (33, 47))
    ImageDraw.Draw(framed).rectangle((10, 10, 889, 689), outline="black", width=4)
    assert is_right(find_grid(framed), Truth("square", (55, 55), (33, 47)))


@pytest.mark.parametrize("tiles", [{"opacity": 0.15}, {"box": (60, 60, 700, 520)}])
def test_half_size_floor_tiles_are_not_the_grid(tiles):
    grid = find_grid(with_grid(with_grid(GROUND, 32, **tiles), 64))
    assert grid.cell == pytest.approx((64, 64), rel=CELL_ERROR)
    assert grid.runners_up[0].cell == pytest.approx((32, 32), rel=CELL_ERROR)


def test_bold_fifth_lines_are_not_the_grid():
    paper = with_grid(with_grid(GROUND, 24, width=1, opacity=0.15), 120, width=3, opacity=0.9)
    assert find_grid(paper).cell == pytest.approx((24, 24), rel=CELL_ERROR)


@pytest.mark.parametrize("flat", [False, True])
def test_hexes(flat):
    grid = find_grid(with_hexes(GROUND, 57.5, (40, 45), flat=flat))
    spacing = (57.5, 57.5 * 3**0.5 / 2)[:: -1 if flat else 1]
    assert (grid.kind, grid.hex_top) == ("hex", "flat" if flat else "pointy")
    assert grid.cell == pytest.approx(spacing, rel=CELL_ERROR)
    # Within the drawn line, which is 2 pixels wide, and its smoothing. Measured: 0.15.
    assert offset_error(grid, spacing, (40, 45)) < 1.5


def test_bricks_are_not_hexes():
    wall = GROUND.copy()
    pen = ImageDraw.Draw(wall)
    for row, col in np.ndindex(13, 15):
        x, y = 60 * col - 30 * (row % 2), 52 * row
        pen.rectangle((x, y, x + 60, y + 52), outline="black", width=1)
    assert find_grid(wall).kind != "hex"


def gridless_pictures():
    yield "terrain", GROUND
    yield "blank", Image.new("RGB", (300, 200), "white")
    yield "smallest", ground((32, 32))
    yield "sliver", ground((2000, 32))
    yield "compressed", recompressed(ground((800, 600), roughness=4), None, 15)[0]
    yield "planks", with_grid(GROUND, (40, 5000), (0, 2500))
    patch = np.random.default_rng(1).integers(90, 160, (100, 100), dtype=np.uint8)
    yield "repeating texture", Image.fromarray(np.tile(patch, (8, 9)))


@pytest.mark.parametrize("picture", list(gridless_pictures()), ids=lambda picture: picture[0])
def test_none(picture):
    grid = find_grid(picture[1])
    assert (grid.kind, grid.cell, grid.offset) == ("none", None, None)


@pytest.mark.parametrize(
    ("name", "box"),
    [
        ("x-underground-ritual-chamber.png", (331, 513, 1605, 1772)),
        ("mbround-chamber-of-echoing-grief.png", (246, 327, 1123, 995)),
        ("x-wyrmrest-castle-fl1.png", (294, 456, 1427, 1575)),
        ("loustaunau-hall.png", (157, 309, 742, 1297)),
    ],
)
def test_a_cropped_faint_grid_beats_its_multiples(name, box):
    folder = shared("grids")
    grid = find_grid(Image.open(folder / name).crop(box))
    assert grid.cell == pytest.approx(read_truths(folder)[name].cell, rel=CELL_ERROR)


def test_a_few_walls_on_a_faint_grid_are_not_the_grid():
    room = with_grid(GROUND, 90, (30, 30), opacity=0.15)
    ImageDraw.Draw(room).rectangle((119, 119, 391, 391), outline="black", width=3)
    assert find_grid(room).cell == pytest.approx((90, 90), rel=CELL_ERROR)


def test_smaller_sample_maps():
    """The benchmark scores the large ones too."""
    folder = shared("grids")
    tried = 0
    for name, truth in read_truths(folder).items():
        with Image.open(folder / name) as image:
            if truth.kind != "board" and image.width * image.height <= 3_500_000:
                assert is_right(find_grid(image), truth), name
                tried += 1
    assert tried


@pytest.mark.parametrize("name", ["bmtv-night-camp.jpg", "mbround-safe-room.png"])
def test_altered_sample(name):
    folder = shared("grids")
    part = cropped(
        Image.open(folder / name).convert("RGB"),
        read_truths(folder)[name],
        np.random.default_rng(0),
    )
    image, truth = recompressed(*rescaled(*part, 0.81), 60)
    assert is_right(find_grid(image), truth)
