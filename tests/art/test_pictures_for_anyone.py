"""The `png` stage, and what the public API offers for drawing and painting."""

import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
import shapely
from PIL import Image

import mapgen
from mapgen import Label, Shape
from mapgen.art.heights import DEEPEST, HIGHEST, heights as game_heights
from mapgen.art.painters.svg.painter import svg
from tests.art.sampler import at, sampler
from tests.art.test_raster import MAGENTA, pixels
from tests.making import SMALL, made


def square(x, y, half):
    return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]


def rendered(world):
    png = resvg_py.svg_to_bytes(svg_string=svg(world, world.surface), skip_system_fonts=True)
    return np.asarray(Image.open(io.BytesIO(bytes(png))).convert("RGB")).astype(int)


def enlarged(world):
    return np.asarray(mapgen.paint(world, width=2 * world.surface.torus.width).reduce(2)).astype(
        int
    )


@pytest.mark.parametrize(
    ("theme", "painter"), [("atlas", enlarged), ("parchment", pixels), ("flat", pixels)]
)
def test_a_faint_shape_is_faint_everywhere(theme, painter):
    world = sampler(theme, pitch=64)
    before = painter(world)
    world.surface.draw(Shape(square(200, 200, 150), "#0000ff", opacity=0.1))
    expected = 0.9 * before + 0.1 * np.array([0, 0, 253])
    # Opacity and colours are each rounded to 8 bits.
    assert np.abs(painter(world) - expected)[55:345, 55:345].max() <= 2


@pytest.mark.parametrize("painter", [pixels, enlarged, rendered])
def test_a_shape_has_holes_and_can_lie_under_the_sprites(painter):
    world = sampler("flat", pitch=64)
    x, y = at(world.surface, (2, 1)).centre.astype(int)
    before, shares = painter(world), []
    for on_ground in (False, True):
        holes = [square(x, y, 10)]
        shape = Shape(square(x, y, 50), "#ff00ff", holes=holes, on_ground=on_ground)
        world.surface.decorations = [shape]
        painted = painter(world)
        assert (painted == before)[y - 8 : y + 8, x - 8 : x + 8].all()
        shares.append((painted == MAGENTA).all(axis=2).sum() / (100**2 - 20**2))
    # Only its edges are soft. On the ground, trees and borders hide some: 0.72 is left.
    assert shares[0] > 0.98 and 0.4 < shares[1] < 0.95


def test_new_decorations_are_saved(tmp_path):
    drawn = [
        Shape(square(90, 90, 50), "#112233", holes=[square(90, 90, 9)], on_ground=True),
        Label.along("Wyrm", np.array([(0, 9), (50, 0), (99, 9)])),
    ]

    @mapgen.stage("style")
    def draw(world, options, rng):
        world.surface.draw(*drawn)
        return world

    world = mapgen.build(SMALL | {"style": ["draw"], "export": []}, plugins=[draw], out=tmp_path)
    assert mapgen.load(tmp_path / world.name).surface.decorations == drawn


def test_a_group_is_one_piece_across_a_seam_with_its_holes():
    plane = sampler().surface
    middle, far = at(plane, (0, 0)), at(plane, (4, 3))
    (outline, hole), (alone,) = plane.polygons([*plane.neighbours(middle), far])
    area = {each: shapely.Polygon(plane.polygon(each)).area for each in plane.provinces}
    ring = sum(area[each] for each in plane.neighbours(middle))
    found = [shapely.Polygon(outline, [hole]), shapely.Polygon(hole), shapely.Polygon(alone)]
    assert shapely.area(found) == pytest.approx([ring, area[middle], area[far]])
    assert found[0].exterior.is_ccw == shapely.Polygon(plane.polygon(far)).exterior.is_ccw
    everything = sum(
        shapely.Polygon(o, holes).area for o, *holes in plane.polygons(plane.provinces)
    )
    assert everything == pytest.approx(plane.torus.width * plane.torus.height)
    assert plane.polygons([]) == []


def test_a_wide_picture_is_the_same_map_drawn_sharper():
    world = sampler(pitch=64)
    usual = mapgen.paint(world)
    wide = mapgen.paint(world, width=4 * usual.width)
    blown_up = usual.resize(wide.size, Image.Resampling.LANCZOS)
    # Of 255 levels, for finer lines and texture. Measured: 2.6.
    assert np.abs(np.asarray(wide.reduce(16), int) - usual.reduce(4)).mean() < 5

    def steepest(image):
        return np.quantile(np.abs(np.diff(np.asarray(image.convert("L"), int))), 0.99)

    assert steepest(wide) > 1.5 * steepest(blown_up)  # a blown-up picture gives 1; measured: 3


def test_the_png_stage_writes_each_season_at_any_width_without_white(tmp_path):
    options = {"width": 777, "season": "both", "names": True}
    world = mapgen.build(SMALL | {"name": "Map", "export": {"png": options}}, out=tmp_path)
    summer, winter = (np.asarray(Image.open(tmp_path / f"Map/Map{s}.png")) for s in ("", "_winter"))
    assert summer.shape == winter.shape == (777, 777, 3)
    # Snow must be plain to see: it measures 34 levels lighter.
    assert max(summer.max(), winter.max()) < 255 and winter.mean() > summer.mean() + 20
    # The names cover a measured 4.8% of the pixels.
    assert (summer != np.asarray(mapgen.paint(world, width=777))).any(axis=2).mean() > 0.02


def test_a_picture_beyond_the_limit_or_without_borders_is_refused(tmp_path):
    with pytest.raises(mapgen.InputError, match=r"png\.width.*16 to 14142 pixels"):
        mapgen.build(SMALL | {"export": {"png": {"width": 14143}}}, out=tmp_path)
    with pytest.raises(mapgen.InputError, match="once it has borders"):
        mapgen.heights(mapgen.testing.sample_world("populate"))


def test_heights_follow_the_elevation_and_agree_with_the_games():
    world = made(**SMALL)
    plane, owners = world.surface, world.surface.ownership()
    heights, game = mapgen.heights(world), game_heights(world, plane)
    assert heights.shape == owners.shape and -1 <= heights.min() < 0 < heights.max() <= 1
    # The game's are whole numbers, and keep 20 from sea level.
    scaled = np.where(
        heights < 0, np.minimum(heights * DEEPEST, -20), np.maximum(heights * HIGHEST, 20)
    )
    assert np.abs(game - scaled).max() <= 1
    raised = next(p for p in plane.provinces if p.terrain.is_land and p.elevation < 0.4)
    raised.elevation = 1
    # Over the whole province, since its centre may lie in a valley. Measured: 0.027 to 0.034.
    assert (mapgen.heights(world) - heights)[owners == raised.id].mean() > 0.015


def test_data_reaches_the_svg_as_json():
    world, awkward = sampler("flat", pitch=64), {'"<a>': ["\x00é\ud800", np.int64(2)]}
    plane = world.surface
    world.data, plane.data, plane.provinces[0].data = {"age": 1}, {"moons": 2}, awkward
    plane.around(plane.provinces[0])[0].data = {"toll": 3}
    root = ElementTree.fromstring(svg(world, plane).encode())
    assert [json.loads(root.get(f"data-{key}")) for key in ("world", "plane")] == [
        {"age": 1},
        {"moons": 2},
    ]
    (path,) = root.findall(".//*[@data-province]")
    assert json.loads(path.get("data-province")) == awkward
    ((neighbour, data),) = json.loads(path.get("data-connections")).items()
    assert neighbour in path.get("data-neighbours").split() and data == {"toll": 3}
