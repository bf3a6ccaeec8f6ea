import numpy as np
import pytest

from mapgen.gridfinder import find_grid
from tests.gridfinder.drawn import ground, hex_clicks, with_grid, with_hexes
from tests.gridfinder.samples import OFFSET_ERROR

GROUND = ground((900, 700))
SPACING = (60, 30 * 3**0.5)


def corners(count, seed=0, **options):
    return hex_clicks(np.random.default_rng(seed), count, 60, (42, 45), (13, 11), **options)


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("picture", [None, GROUND.resize((900, 900))])
def test_corners_alone_give_hexes(flat, picture):
    order = -1 if flat else 1
    grid = find_grid(picture, points=corners(7, error=1)[:, ::order])
    assert (grid.kind, grid.hex_top) == ("hex", "flat" if flat else "pointy")
    # From clicks that are a pixel off. Measured: 0.0006, and 1 pixel of offset.
    assert grid.cell == pytest.approx(SPACING[::order], rel=0.005)
    assert grid.offset == pytest.approx((42, 45)[::order], abs=OFFSET_ERROR)


@pytest.mark.parametrize(("count", "hexes", "least"), [(4, True, 0.9), (6, False, 0.95)])
def test_share_of_trials_within_one_percent(count, hexes, least):
    grids = [find_grid(points=corners(count, seed), hexes=hexes) for seed in range(100)]
    # docs/measurements.md has 89.8% from four clicks and 96.6% from five. These give 91 and 98%.
    assert np.mean([np.allclose(grid.cell, SPACING, rtol=0.01) for grid in grids]) >= least


@pytest.mark.parametrize("count", [2, 3, 5])
def test_clicks_keep_the_hexes_of_a_picture(count):
    grid = find_grid(with_hexes(GROUND, 60, (42, 45)), points=corners(count))
    # The picture's lines give more than the clicks could. Measured: 0.0006, and 0.2 pixels.
    assert grid.cell == pytest.approx(SPACING, rel=0.002)
    assert grid.offset == pytest.approx((42, 45), abs=1)


def test_so_do_clicks_on_centres():
    points = np.array([(0, 0), (7, 2), (3.5, 9)]) * SPACING + (43, 44)
    grid = find_grid(with_hexes(GROUND, 60, (42, 45)), points=points)
    # The clicks are a pixel off, and the picture's lines must do better.
    assert (grid.kind, grid.offset) == ("hex", pytest.approx((42, 45), abs=0.5))


def test_many_corners_are_not_taken_for_fine_squares():
    points = hex_clicks(np.random.default_rng(0), 5000, 60, counts=(100, 100))
    # So many clicks average out. Measured: 0.0002.
    assert find_grid(points=points).cell == pytest.approx(SPACING, abs=0.01)


def test_hexes_larger_than_the_picture():
    grid = find_grid(ground((400, 33)), points=[(50.2, 15.5), (275.1, 11.2)], hexes=True)
    assert (grid.kind, grid.cols * grid.rows) == ("hex", 0)


def test_a_bad_click_is_ignored():
    points = corners(7, error=0.7)
    points[2] += (14, 9)
    grid = find_grid(points=points)
    assert (grid.kind, grid.ignored_points) == ("hex", (tuple(points[2]),))


def test_corners_of_one_kind_leave_a_doubt_that_the_next_click_settles():
    tops = np.array([(0, 0), (7, 2), (3.5, 9), (10.5, 5)]) * SPACING + (42, 45 - 60 / 3**0.5)
    doubtful = find_grid(points=tops, hexes=True)
    assert doubtful.confidence < 0.6  # two grids fit equally, so about a half
    assert doubtful.runners_up[0].cell == pytest.approx(doubtful.cell)
    # One grid is left. Measured: 0.98.
    assert find_grid(points=[*tops, doubtful.next_click], hexes=True).confidence > 0.9


def test_stretched_hexes():
    grid = find_grid(points=corners(8, error=0.7) * (1, 1.12), hexes=True, rect=True)
    # Each axis is fitted alone. Measured: 0.002.
    assert grid.cell == pytest.approx((60, SPACING[1] * 1.12), rel=0.005)


@pytest.mark.parametrize("hint", [{"hexes": True}, {"points": corners(6)}])
def test_hexes_under_bolder_squares(hint):
    picture = with_grid(with_hexes(GROUND, 60, (42, 45), opacity=0.3), 47, opacity=0.9)
    assert find_grid(picture).kind == "square"
    # Within the drawn line, which is 2 pixels wide. Measured: 0.23.
    assert find_grid(picture, **hint).offset == pytest.approx((42, 45), abs=0.7)


def test_no_hexes_among_squares():
    assert find_grid(with_grid(GROUND, 47), hexes=True).kind == "none"
