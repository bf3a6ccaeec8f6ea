import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from mapgen.art.painters.raster import artwork, paint
from mapgen.art.scene.compose import TERRAIN_IMAGES, context_for
from mapgen.art.scene.palette import BRIGHTEST
from mapgen.art.theme import load_theme
from mapgen.geometry import curves
from mapgen.model.decorations import Label, Shape
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.output import Output
from mapgen.model.world import ExportedWorld
from tests.art.sampler import at, sampler

MAGENTA = (253, 0, 253)


def pixels(world, plane=None, **how):
    return np.asarray(paint(world, plane or world.surface, **how)).astype(int)


def distance_to(plane, points, lines):
    targets = np.concatenate([curves.resampled(line, 2) for line in lines])
    return plane.torus.distance(points[:, None], targets).min(axis=1)


def places(mask):
    return np.argwhere(mask)[:, ::-1] + 0.5


def test_not_even_a_white_theme_paints_pure_white():
    world = sampler({"colours": dict.fromkeys(load_theme("atlas").colours, "#ffffff")}, pitch=100)
    world.surface.draw(Shape.circle((90, 90), 40, "#ffffff", "#ffffff"))
    world.surface.draw(Label("Snow", (200, 90), 40, "#ffffff"))
    for plane in world.planes:
        assert pixels(world, plane).min(axis=2).max() == BRIGHTEST < 255


@pytest.mark.parametrize("axis", [0, 1])
def test_a_seam_is_no_sharper_than_the_lines_beside_it(picture, axis):
    steps = np.abs(picture - np.roll(picture, 1, axis)).mean(axis=(1 - axis, 2))
    # Lines differ a little by what they cross. Measured: the seam has 0.9 of their step.
    assert steps[0] <= 1.15 * max(steps[[2, 4, 6, -2, -4, -6]])


def test_river_water_lies_on_river_borders_and_nowhere_else():
    world = sampler({"colours": {"river": "#ff00ff"}})
    plane, painted = world.surface, pixels(world)
    water = places((painted == MAGENTA).all(axis=2))
    rivers = [each.border.line for each in plane.connections if each.kind.has_river]
    # A tenth of a province, for width and bends. Measured: 3.4 pixels.
    assert distance_to(plane, water, rivers).max() < 12
    for line in rivers:
        along = curves.resampled(line, 4)
        gaps = plane.torus.distance(along[:, None], water).min(axis=1)
        # Half a river is about 3 pixels wide; the median passes over bridges. Measured: 0.5.
        assert np.median(gaps) < 3


def test_cliffs_are_shut_and_passes_open():
    world = sampler({"colours": {"cliff": "#ff00ff", "snow": "#ff00ff"}, "density": 0}, pitch=192)
    plane, painted = world.surface, pixels(world)
    rock = painted[..., 1] < np.minimum(painted[..., 0], painted[..., 2]) - 8

    def covered(points):
        x, y = plane.torus.wrap(points).astype(int).T
        return rock[y, x].mean()

    for connection in plane.connections:
        line = connection.border.line
        if connection.kind == BorderKind.CLIFF:
            # Ink and gaps between peaks take the rest. Measured: 0.85 or more.
            assert covered(curves.resampled(line, 2)[4:-4]) > 0.75
        else:
            assert covered(curves.middle(line)[None]) == 0


def test_centres_stay_bare(sample, picture):
    bare = pixels(sampler({"density": 0}))
    for province in sample.surface.provinces:
        if sample.surface.border_kinds(province) & {"road", "bridge", "pass"}:
            continue  # a lane leads on to its village
        patch = np.s_[province.y - 3 : province.y + 4, province.x - 3 : province.x + 4]
        assert (picture[patch] == bare[patch]).all()


def test_each_terrain_has_a_pattern_of_its_own(sample):
    kinds = {terrain: set() for terrain in Terrain}
    for plane in sample.planes:
        art = artwork(sample, plane)
        for placed in art.scene.sprites:
            if 0 <= placed.x < plane.torus.width and 0 <= placed.y < plane.torus.height:
                owner = plane.provinces[art.owners[placed.y, placed.x]]
                kinds[owner.terrain].add(placed.sprite.kind)
    assert all(kinds.values())
    assert len({frozenset(each) for each in kinds.values()}) == len(Terrain)


def test_editing_a_province_leaves_the_rest_as_it_was(picture):
    world = sampler()
    edited = at(world.surface, (6, 3))
    edited.terrain = Terrain.FOREST
    changed = places((pixels(world) != picture).any(axis=2))
    assert len(changed) > 5000  # a third of a province; measured: 23,600
    # Its cover, its hills and its rain reach over its borders. Measured: 1.8 pitches.
    assert world.surface.torus.distance(changed, edited.centre).max() < 2 * world.surface.pitch


def test_another_process_paints_the_same_bytes(sample):
    script = (
        "import hashlib; from tests.art.sampler import sampler;"
        "from mapgen.art.painters.raster import paint"
        "\nworld = sampler(); print(hashlib.md5(paint(world, world.surface).tobytes()).hexdigest())"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": "5"},
        text=True,
    )
    assert printed.strip() == hashlib.md5(paint(sample, sample.surface).tobytes()).hexdigest()


def test_two_threads_paint_the_two_seasons(tmp_path, picture):
    world = sampler()
    world = ExportedWorld.of(world, Output(tmp_path))
    with ThreadPoolExecutor(2) as pool:
        summer, winter = pool.map(lambda cold: pixels(world, winter=cold), (False, True))
    assert (summer == picture).all()
    assert winter.mean() > summer.mean() + 20  # snow is plain to see; measured: 46 levels


def test_the_caller_may_draw_on_its_picture(sample, picture):
    paint(sample, sample.surface).paste((255, 255, 255), (0, 0, 50, 50))
    assert (pixels(sample) == picture).all()


def test_every_terrain_image_is_a_picture_of_its_own(tmp_path):
    world = sampler("flat", pitch=64)
    world = ExportedWorld.of(world, Output(tmp_path))
    assert len({paint(world, world.surface, look).tobytes() for look in TERRAIN_IMAGES}) == len(
        TERRAIN_IMAGES
    )
    sunk = context_for(world, world.planes[1], "water")
    assert set(sunk.terrains) == {Terrain.SEA, Terrain.WALL}
    with pytest.raises(ValueError, match="Did you mean 'plain'"):
        paint(world, world.surface, "plains")


def test_decorations_cross_the_seams():
    world = sampler("flat", pitch=64)
    world.surface.draw(Shape.circle((0, 0), 20, fill="#ff00ff", stroke="#00ff00", width=4))
    world.surface.draw(Label("Wyrm", (0, 200), 40, "#0000ff"))
    painted = pixels(world)
    assert all(tuple(painted[y, x]) == MAGENTA for y in (3, -3) for x in (3, -3))
    assert tuple(painted[0, -20]) == (0, 253, 0)
    lettering = (painted[180:220] == (0, 0, 253)).all(axis=2)
    assert lettering[:, :60].any() and lettering[:, -60:].any()
