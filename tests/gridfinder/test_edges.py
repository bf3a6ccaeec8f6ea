"""A grid that starts at the picture's edge loses no row, and one that does not is left alone."""

from functools import cache

import numpy as np
import pytest
from PIL import Image

from mapgen.gridfinder import find_grid, load_image, tabletop_settings, whole_cell_file
from mapgen.gridfinder.clicks import fit_clicks
from mapgen.gridfinder.placing import over_picture
from tests.gridfinder.drawn import board, clicks, ground, offset_error, with_grid
from tests.shared_files import shared

CLICKS = [(136.6, 206.9), (1188.7, 559.8), (418.3, 2168.5), (1049.6, 1818.9), (628.7, 1119.8)]


def test_every_tabletop_gets_all_the_rows():
    picture = Image.new("L", (1400, 2450))
    grid = find_grid(picture, points=CLICKS)
    assert (grid.cell, grid.offset, grid.cols, grid.rows) == ((70, 70), (0, 0), 20, 35)
    roll20, foundry, owlbear = tabletop_settings(grid).values()
    assert (roll20["page_width"], roll20["page_height"], roll20["image_left"]) == (20, 35, 0)
    assert (foundry["width"], foundry["height"], foundry["offset_y"]) == (1400, 2450, 0)
    assert (owlbear["columns"], owlbear["rows"]) == (20, 35)
    assert load_image(whole_cell_file(picture, grid).data).size == picture.size


def test_the_same_clicks_on_a_real_map_and_on_none():
    grid = find_grid(shared("grids/arsenico-path-through-woods.jpg"), points=CLICKS)
    assert (grid.offset, grid.cols, grid.rows) == ((0, 0), 20, 35)
    assert find_grid(points=CLICKS).offset == (0, 0)


@cache
def right_fits(offset):
    """Of 200 trials, those that found the cell; test_clicks.py holds their share."""
    rng = np.random.default_rng(0)
    fits = (fit_clicks(clicks(rng, 5, offset=offset))[0].fit for _ in range(200))
    return [fit for fit in fits if abs(fit.cell[0] - 70) < 1]


def placed_trials(size, offset):
    return [over_picture(fit, size, 1) for fit in right_fits(offset)]


@pytest.mark.parametrize(
    ("size", "least"), [((2100, 1400), 0.99), ((2100, 1445), 0.97), ((2130, 1445), 0.97)]
)
def test_unsteady_clicks_keep_the_rows(size, least):
    grids = placed_trials(size, (0, 0))
    # Clicks may stray too far for an edge to count as a line. Measured: 100%, 99.5% and 98.5%.
    assert np.mean([(g.offset, g.cols, g.rows) == ((0, 0), 30, 20) for g in grids]) >= least
    assert {grid.kind for grid in grids} == {"square"}


def test_a_real_offset_is_kept():
    errors = [offset_error(grid, 70, (9, 61)) for grid in placed_trials((2200, 1500), (9, 61))]
    # Snapped to the edge, it would be 9 pixels off. Measured: 98.5% of the trials.
    assert np.mean(np.array(errors) < 4) >= 0.97


def test_points_that_were_worked_out_are_not_moved():
    grid = find_grid(Image.new("L", (800, 600)), points=[(72, 72), (282, 142), (702, 492)])
    assert (grid.cell, grid.offset) == (pytest.approx((70, 70)), pytest.approx((2, 2)))


@pytest.mark.parametrize("factor", [2.15, 4])
@pytest.mark.parametrize("side", [-0.5, 0.5])
def test_lines_beside_their_places_in_an_enlarged_picture(factor, side):
    small = with_grid(ground((560, 420)), 70, (side, side), width=1)
    grid = find_grid(small.resize((round(560 * factor), round(420 * factor))))
    assert (grid.offset, grid.cols, grid.rows) == ((0, 0), 8, 6)


@pytest.mark.parametrize("skin", ["gaps", "lines", "chess"])
def test_a_board_cropped_inside_its_outer_tiles(skin):
    image = board(skin, 7, 6, 60).crop((37 + 7, 83 + 7, 37 + 413, 83 + 353))
    grid = find_grid(image, board=True)
    assert (grid.cols, grid.rows) == (7, 6)
    # Edges lie on whole pixels, and the crop is rounded again. Measured: half a pixel off.
    assert grid.offset == pytest.approx((-7, -7), abs=1)
    settings = tabletop_settings(grid)
    assert (settings["roll20"]["page_width"], settings["roll20"]["page_height"]) == (7, 6)
    assert settings["foundry"]["offset_x"] == pytest.approx(-7, abs=1)
    padded = find_grid(whole_cell_file(image, grid).data, board=True)
    assert (padded.cols, padded.rows) == (7, 6)
    assert padded.cell_boxes()[8] == pytest.approx((60, 60, 60, 60), abs=1.5)
