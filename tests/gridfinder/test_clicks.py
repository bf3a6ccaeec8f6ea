import numpy as np
import pytest

from mapgen.gridfinder import GridError, find_grid
from tests.gridfinder.drawn import clicks, ground, offset_error, with_grid

GROUND = ground((800, 600))


@pytest.mark.parametrize(("count", "least"), [(3, 0.88), (5, 0.99)])
def test_share_of_trials_within_one_percent(count, least):
    """Two to three standard errors under the 91.7% and 99.6% of docs/measurements.md."""
    rng = np.random.default_rng(count)
    cells = np.array([find_grid(points=clicks(rng, count)).cell[0] for _ in range(400)])
    assert np.mean(np.abs(cells / 70 - 1) <= 0.01) >= least


@pytest.mark.parametrize("cell", [12.5, 33.33, 70, 256, 600])
def test_cell_and_offset(cell):
    grid = find_grid(points=clicks(np.random.default_rng(1), 8, cell, (5, 9), error=0.4))
    assert grid.kind == "square"
    # Each about five standard errors of a fit through these eight clicks.
    assert grid.cell == pytest.approx((cell, cell), abs=0.06)
    assert offset_error(grid, cell, (5, 9)) < 1.2
    # Eight steady clicks leave no doubt. Measured: over 0.999.
    assert grid.confidence > 0.95 and not grid.runners_up and not grid.next_click


@pytest.mark.parametrize("order", [1, -1])
def test_points_in_one_row_or_column(order):
    points = [(20, 31), (161, 30), (369, 29), (790, 30)]
    grid = find_grid(points=[point[::order] for point in points])
    # The clicks are up to a pixel off, and 11 cells apart.
    assert grid.cell == pytest.approx((70, 70), abs=0.2)
    assert offset_error(grid, 70, (20, 30)[::order]) < 1


def test_oblong_cells():
    grid = find_grid(points=clicks(np.random.default_rng(2), 7, (64, 40), (3, 8), 1), rect=True)
    assert grid.kind == "rect"
    assert grid.cell == pytest.approx((64, 40), rel=0.005)  # measured: 0.0004


@pytest.mark.parametrize("bad", range(5))
def test_one_bad_click_among_five(bad):
    points = np.array([(70, 140), (491, 69), (1049, 700), (280, 981), (1750, 1330)], dtype=float)
    points[bad] += (27, -16)
    grid = find_grid(points=points)
    assert grid.cell[0] == pytest.approx(70, abs=0.1)  # good clicks are a pixel off over 14 cells
    assert grid.ignored_points == (tuple(points[bad]),)


def test_the_suggested_click_settles_a_doubt():
    points = [(140, 140), (420, 280), (700, 700)]
    doubtful = find_grid(points=points)
    assert [round(grid.cell[0]) for grid in (doubtful, *doubtful.runners_up)][:2] == [140, 70]
    true_intersection = np.round(np.divide(doubtful.next_click, 70)) * 70
    settled = find_grid(points=[*points, true_intersection])
    assert settled.cell[0] == pytest.approx(70)
    assert settled.confidence > doubtful.confidence


@pytest.mark.parametrize("skip", [1, 2, 3])
def test_the_picture_settles_the_choice_and_sharpens_the_fit(skip):
    image = with_grid(GROUND, 41.7, (10, 20))
    misses = [(2, -1), (-2, 2), (1, 2)]
    points = np.array([(1, 1), (3, 2), (4, 4)]) * skip * 41.7 + (10, 20) + misses
    grid = find_grid(image, points=points)
    # Far closer than clicks that are 2 pixels off can give. Measured: 0.0001, 0.006 and 0.99.
    assert grid.cell == pytest.approx((41.7, 41.7), abs=0.02)
    assert offset_error(grid, 41.7, (10, 20)) < 0.3
    assert grid.confidence > 0.9


def test_clicks_choose_between_two_grids_in_a_picture():
    image = with_grid(with_grid(GROUND, 37, opacity=0.8), 60, (15, 15), opacity=0.3)
    # Within the 0.25% of a right cell (docs/measurements.md). Measured: 0.01 pixels at most.
    assert find_grid(image).cell[0] == pytest.approx(37, abs=0.05)
    grid = find_grid(image, points=[(76, 74), (255, 196), (614, 495)])
    assert grid.cell[0] == pytest.approx(60, abs=0.05)


def test_clicks_on_a_gridless_picture_stand():
    grid = find_grid(GROUND, points=[(60, 60), (260, 160), (710, 510)])
    assert grid.cell == pytest.approx((50, 50))
    assert grid.offset == pytest.approx((10, 10))
    assert (grid.cols, grid.rows) == (15, 11)


def test_ten_thousand_points():
    rng = np.random.default_rng(0)
    points = rng.integers(0, 200, (10_000, 2)) * 33.3 + rng.normal(0, 1.5, (10_000, 2))
    # Ten standard errors.
    assert find_grid(points=points).cell[0] == pytest.approx(33.3, abs=0.002)


def test_scattered_points_get_low_confidence():
    rng = np.random.default_rng(0)
    found = [find_grid(points=rng.uniform(0, 2000, (8, 2))).confidence for _ in range(20)]
    # Under 0.5 is doubt (docs/grid-finder.md). A few may fit a grid by chance; here none does.
    assert np.mean(np.array(found) < 0.5) >= 0.9


@pytest.mark.parametrize(
    ("points", "cause"),
    [
        (None, "give an image"),
        ([(1, 2)], "one point"),
        ([(5, 5)] * 3, "identical"),
        ([(0, 0), (float("nan"), 1)], "point 2"),
        ([(0, 0), (1e300, 1)], "point 2"),
        ([(0, 0), (1, 2, 3)], "point 2 is not a pair"),
        (["12", "34"], "point 1 is not a pair"),
        (7, "list of"),
        ([(n, n) for n in range(10_001)], "10,000"),
    ],
)
def test_bad_points(points, cause):
    with pytest.raises(GridError, match=cause):
        find_grid(points=points)


def test_oblong_cells_need_two_rows():
    with pytest.raises(GridError, match="two rows"):
        find_grid(points=[(0, 0), (70, 1), (210, 0)], rect=True)


def test_a_point_outside_the_picture():
    with pytest.raises(GridError, match="900,10 lies outside"):
        find_grid(GROUND, points=[(0, 0), (900, 10)])


def test_any_points_give_a_finite_grid_or_an_error():
    rng = np.random.default_rng(5)
    picture = with_grid(GROUND.crop((0, 0, 90, 60)), 15)
    found = 0
    for trial in range(30):
        image = picture if trial % 8 == 0 else None
        scale = 60 if image else 10 ** rng.uniform(0.8, 6.5)
        points = (rng.random((rng.integers(2, 14), 2)) * scale).round(rng.integers(-1, 2))
        try:
            grid = find_grid(image, points=points, rect=trial % 3 == 0)
        except GridError:
            continue
        assert np.isfinite([*grid.cell, *grid.offset]).all() and min(grid.cell) > 0
        assert 0 <= grid.confidence <= 1
        found += 1
    assert found
