import base64
import json
from dataclasses import replace

import numpy as np
import pytest

from mapgen.gridfinder import (
    Grid,
    GridError,
    find_grid,
    foundry_scene_file,
    load_image,
    overlay_file,
    tabletop_settings,
    tabletop_warnings,
    universal_vtt_file,
    whole_cell_file,
)
from tests.gridfinder.drawn import board, encoded, ground, with_grid, with_hexes

MAP = with_grid(ground((520, 430)), 35.4, (10, 20))
GRID = Grid(
    kind="square", cell=(35.4, 35.4), offset=(10, 20), cols=14, rows=11, image_size=MAP.size
)


def test_roll20_scales_to_its_unit_and_loses_nothing():
    assert tabletop_settings(GRID)["roll20"] == {
        "page_width": 16,
        "page_height": 13,
        "cell_width": 1,
        "image_width": 1028,
        "image_height": 850,
        "image_left": 50,
        "image_top": 30,
    }


def test_foundry_stretches_the_scene_to_a_whole_size():
    foundry = tabletop_settings(GRID)["foundry"]
    keys = ("grid_size", "width", "height", "offset_x", "offset_y")
    assert [foundry[key] for key in keys] == [50, 734, 607, 14, 28]


def test_no_settings_without_a_picture():
    assert tabletop_settings(find_grid(points=[(0, 0), (70, 70)])) == {}


def test_whole_cells_are_named_for_owlbear():
    name, media_type, data = whole_cell_file(MAP, GRID, "../Crypt [30x20]")
    assert (name, media_type) == ("Crypt [14x11].png", "image/png")
    again = find_grid(data)
    assert (again.cell, again.offset, again.cols, again.rows) == ((35, 35), (0, 0), 14, 11)


def test_cells_of_whole_pixels_are_cropped_without_resampling():
    image = with_grid(ground((300, 300)), 40, (10, 20))
    cells = load_image(whole_cell_file(image, find_grid(image)).data)
    assert cells.tobytes() == image.crop((10, 20, 290, 300)).tobytes()


def test_universal_vtt():
    scene = json.loads(universal_vtt_file(MAP, GRID).data)
    assert scene["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 14, "y": 11},
        "pixels_per_grid": 50,
    }
    assert load_image(base64.b64decode(scene["image"])).size == (14 * 50, 11 * 50)


@pytest.mark.parametrize(
    ("source", "mode", "suffix", "embedded"),
    [
        ("JPEG", "RGB", ".jpg", "WEBP"),
        ("JPEG", "CMYK", ".jpg", "WEBP"),
        ("WEBP", "RGB", ".webp", "WEBP"),
        ("TGA", "RGB", ".png", "PNG"),
    ],
)
def test_lossy_pictures_stay_lossy(source, mode, suffix, embedded):
    content = encoded(MAP.convert(mode), source)
    assert whole_cell_file(content, GRID).name == f"map [14x11]{suffix}"
    scene = json.loads(universal_vtt_file(content, GRID).data)
    assert load_image(base64.b64decode(scene["image"])).format == embedded


def test_foundry_scene():
    name, _, data = foundry_scene_file(GRID, "Crypt #2.jpg")
    scene = json.loads(data)
    assert (name, scene["name"]) == ("Crypt #2.foundry.json", "Crypt #2")
    assert scene["background"] == {"src": "Crypt%20%232.jpg", "offsetX": 14, "offsetY": 28}
    assert (scene["width"], scene["height"], scene["grid"]) == (734, 607, {"type": 1, "size": 50})


def test_a_warning_over_16000_pixels():
    assert tabletop_warnings(replace(GRID, cell=(16, 16), image_size=(5120, 400))) == []
    (warning,) = tabletop_warnings(replace(GRID, cell=(16, 16), image_size=(5136, 400)))
    assert "16050 x 1250" in warning


def painted(image, grid):
    return (np.asarray(load_image(overlay_file(image, grid).data)) != np.asarray(image)).any(axis=2)


def test_overlay_lines_lie_on_the_grid():
    columns = np.flatnonzero(painted(MAP, GRID).all(axis=0))
    assert columns == pytest.approx(10 + 35.4 * np.arange(15), abs=1)  # lines take whole pixels


def test_board_overlay_marks_centres_and_keeps_to_the_board():
    image = board("gaps", 4, 4, 40)
    marks = painted(image, find_grid(image, board=True))
    assert marks[103:240:40, 57:190:40].all()
    assert not marks[:80].any()


@pytest.mark.parametrize("flat", [False, True])
def test_hexes_have_an_overlay_but_no_universal_vtt(flat):
    image = with_hexes(ground((400, 400), roughness=2), 50, flat=flat, width=4, opacity=1)
    grid = find_grid(image)
    # The ink is 0 and the ground 130, so at most a sixth may lie beside it. Measured: none.
    assert np.asarray(image)[painted(image, grid)].mean() < 20
    with pytest.raises(GridError, match="hexes"):
        universal_vtt_file(image, grid)
