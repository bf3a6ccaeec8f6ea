"""Halving, doubling, runners-up, and the suggestion of a board."""

from dataclasses import replace

import pytest

from mapgen.gridfinder import Grid, GridError, find_grid
from mapgen.gridfinder.choosing import look_alike
from tests.gridfinder.drawn import board, ground, with_grid, with_hexes
from tests.gridfinder.samples import board_truths, is_right, read_truths
from tests.shared_files import shared

GROUND = ground((800, 600))
MAP = with_grid(GROUND, 80, (50, 10))


def measures(grid):
    # Under half a pixel, and too little to hide a wrong count. Measured: 0.01.
    return pytest.approx((*grid.cell, *grid.offset, grid.cols, grid.rows), abs=0.3)


def test_halving_gains_the_cells_at_the_edges():
    assert measures(find_grid(MAP, scale=0.5)) == (40, 40, 10, 10, 19, 14)


def test_doubling_keeps_the_first_lines_or_the_clicked_or_the_bolder():
    assert measures(find_grid(MAP, scale=2)) == (160, 160, 50, 10, 4, 3)
    clicked = find_grid(MAP, points=[(130, 90), (451, 250), (610, 569)], scale=2)
    assert measures(clicked) == (160, 160, 130, 90, 4, 3)
    box = (0, 0, 400, 600)
    bolder = with_grid(with_grid(GROUND, 40, box=box), 80, (40, 0), opacity=0.25, box=box)
    assert measures(find_grid(bolder, scale=2)) == (80, 80, 40, 0, 9, 7)


def test_hexes_boards_and_points_alone_are_halved_too():
    hexes = find_grid(with_hexes(GROUND, 80, (40, 47)), scale=0.5)
    # The tolerance is the 0.25% of a right cell (docs/measurements.md).
    assert (hexes.hex_top, hexes.cell) == ("pointy", pytest.approx((40, 34.64), abs=0.1))
    halved = find_grid(board("chess", 4, 4, 70), board=True, scale=0.5)
    assert (halved.kind, halved.cols, halved.rows) == ("board", 8, 8)
    points = [(50, 10), (130, 170), (450, 250)]
    assert measures(find_grid(points=points, scale=0.5)) == (40, 40, 10, 10, 10, 6)


def test_a_map_whose_lines_are_two_cells_apart():
    folder, name = shared("grids"), "eightfold-paper.jpg"
    assert is_right(find_grid(folder / name, scale=0.5), read_truths(folder)[name])


def test_a_runner_up_can_be_chosen():
    tiled = with_grid(with_grid(GROUND, 32, opacity=0.15), 64)
    assert find_grid(tiled, choose=1) == find_grid(tiled).runners_up[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"choose": 1}, "no runner-up 1; this answer has none"),
        ({"choose": -1}, "no runner-up -1"),
        ({"scale": 0.3}, "halved or doubled"),
        ({"scale": 8}, "no whole cell"),
        ({"board": True, "hexes": True}, "no hexes"),
    ],
)
def test_what_cannot_be_had(options, cause):
    with pytest.raises(GridError, match=cause):
        find_grid(MAP, **options)


@pytest.mark.parametrize(
    ("cell", "offset", "is_alike"),
    [(70.1, (69, 1), True), (70, (35, 0), False), (71, (0, 0), False), (140, (0, 0), False)],
)
def test_grids_look_alike_when_their_lines_keep_together(cell, offset, is_alike):
    grid = Grid(kind="square", cell=(70, 70), offset=(0, 0), cols=20, rows=20)
    assert look_alike(grid, replace(grid, cell=(cell, cell), offset=offset)) == is_alike


def test_a_board_is_suggested_for_a_screenshot_and_not_for_a_map():
    assert find_grid(board("bevel", 16, 16, 16)).suggest_board
    assert not find_grid(with_grid(GROUND, 40, (8, 25), box=(247, 144, 610, 467))).suggest_board


def test_sample_boards_are_suggested_unless_the_grid_is_the_board():
    folder = shared("grids")
    for name, truth in board_truths(folder).items():
        grid = find_grid(folder / name)
        assert grid.suggest_board == ((grid.cols, grid.rows) != truth.counts), name
