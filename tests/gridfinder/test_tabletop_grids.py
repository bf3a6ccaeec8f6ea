"""The tabletops' own grids, drawn from our numbers, must lie on the picture's lines."""

import json
import re

import pytest

from mapgen.gridfinder import (
    find_grid,
    foundry_scene_file,
    load_image,
    tabletop_settings,
    whole_cell_file,
)
from tests.gridfinder.drawn import ground, with_grid, with_hexes
from tests.gridfinder.tabletop_rules import foundry_cells, roll20_cells, share_on_ink
from tests.shared_files import shared

GROUND = ground((620, 500), roughness=3)
INK = {"width": 4, "opacity": 1}
# Tabletops take whole pixels, which may put a few of an outline beside the ink. Measured: none.
ON_INK = 0.97


def cells_on_both(picture, grid):
    scene = json.loads(foundry_scene_file(grid, "map.png").data)
    return foundry_cells(picture, scene), roll20_cells(picture, tabletop_settings(grid)["roll20"])


@pytest.mark.parametrize(
    ("cell", "offset"), [(62, (0, 0)), (53.33, (17, 45)), (35.4, (30, 4)), ((60, 80), (7, 9))]
)
def test_squares(cell, offset):
    picture = with_grid(GROUND, cell, offset, **INK)
    grid = find_grid(picture)
    for cells in cells_on_both(picture, grid):
        assert share_on_ink(picture, cells) > ON_INK
        assert len(cells) == grid.cols * grid.rows


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize(
    ("across", "centre", "stretch"),
    [(80, (40, 46.2), 1), (80, (0, 46.2), 1), (57.5, (12, 9), 1), (44, (33, 50), 1.1)],
)
def test_hexes(across, centre, stretch, flat):
    picture = with_hexes(GROUND, across, centre[:: -1 if flat else 1], flat=flat, **INK)
    picture = picture.resize((round(picture.width * stretch), picture.height))
    grid = find_grid(picture)
    foundry, roll20 = cells_on_both(picture, grid)
    assert share_on_ink(picture, foundry) > ON_INK and share_on_ink(picture, roll20) > ON_INK
    # Roll20's page holds the whole picture, so Foundry's canvas cuts off no whole hex either.
    assert len(foundry) == len(roll20) >= (grid.cols - 1) * (grid.rows - 1)

    name, _, data = whole_cell_file(picture, grid, "Marsh")
    lines, parity, size = re.fullmatch(r"Marsh \[hex (\w+) (\w+) (\d+)px].png", name).groups()
    cropped = load_image(data)
    scene = {
        "grid": {"type": {"rows": 2, "columns": 4}[lines] + (parity == "even"), "size": int(size)},
        "background": {"offsetX": 0, "offsetY": 0},
        "width": cropped.width,
        "height": cropped.height,
        "padding": 0,
    }
    cells = foundry_cells(cropped, scene)
    assert share_on_ink(cropped, cells) > ON_INK
    assert len(cells) == len(foundry)


@pytest.mark.parametrize(("name", "grid_type"), [("hex_a.png", 3), ("hex_b.png", 2)])
def test_hexes_half_a_cell_apart_get_the_other_type(name, grid_type):
    foundry = tabletop_settings(find_grid(shared(f"cases/grids/{name}")))["foundry"]
    assert (foundry["grid_type"], foundry["grid_size"]) == (grid_type, 80)
    # The offsets are rounded to whole pixels.
    assert (foundry["offset_x"], foundry["offset_y"]) == pytest.approx((0, 0), abs=1)
