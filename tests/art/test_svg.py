import io
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image

from mapgen.art.painters.raster import artwork, paint
from mapgen.art.painters.svg.painter import svg
from mapgen.art.painters.svg.paths import contours, outline, short_outline
from mapgen.dominions.numbering import numbers
from mapgen.model.decorations import Label, Shape
from mapgen.model.outlines import signed_area
from mapgen.report.readback.written_svg import _polygon
from tests.art.sampler import sampler

HREF = "{http://www.w3.org/1999/xlink}href"
INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"


@pytest.fixture(scope="module")
def root(sample):
    return ElementTree.fromstring(svg(sample, sample.surface))


def test_it_is_all_vector_in_named_layers(root):
    layers = [each.get("id") for each in root if each.get(f"{INKSCAPE}groupmode") == "layer"]
    assert layers[0] == "provinces" and {"rivers", "roads", "sprites", "names"} < set(layers)
    assert root.get("data-wrap") == "both"
    assert not root.findall(".//{*}image")
    ids = [each.get("id") for each in root.iter() if each.get("id")]
    assert len(ids) == len(set(ids))


def test_each_province_is_one_exact_path_with_its_facts(sample, root):
    plane, number_of = sample.surface, numbers(sample.surface)
    paths = {each.get("id"): each for each in root.findall("*[@id='provinces']/{*}path")}
    assert len(paths) == len(plane.provinces)
    for province in plane.provinces:
        path = paths[f"province-{number_of[province.id]}"]
        assert province.name in path.find("{*}title").text
        assert path.get("data-terrain") == province.terrain
        assert (int(path.get("data-x")), int(path.get("data-y"))) == (province.x, province.y)
        neighbours = {number_of[each.id] for each in plane.neighbours(province)}
        assert set(map(int, path.get("data-neighbours").split())) == neighbours
        assert ("data-start" in path.attrib) == (province.start is not None)
        assert ("data-throne" in path.attrib) == province.throne
        assert ("data-gate" in path.attrib) == (province.gate is not None)
        curves = path.get("d").removesuffix("Z").split("C")[1:]
        for written, piece in zip(curves, plane.outline(province), strict=True):
            points = [list(map(float, pair.split(","))) for pair in written.split()]
            assert points == piece.points[1:].tolist()


def test_it_has_the_rasters_sprites(sample, root):
    sized = {each.get("id"): each for each in root.findall("{*}defs/{*}use")}
    layers = {each.get("id"): each for each in root.findall("*[@id='sprites']/{*}g")}
    assert {"plants", "mountains", "buildings", "waters"} <= set(layers)
    shown = [
        (copy.get(HREF)[1:], int(use.get("x", 0)), int(use.get("y", 0)), copy.get("transform"))
        for layer in layers.values()
        for use in layer
        for copy in [sized[use.get(HREF)[1:]]]
    ]
    sprites = artwork(sample, sample.surface).scene.sprites
    assert sorted(shown) == sorted((s.name, x, y, f"scale({by})") for s, x, y, by in sprites)
    assert {each[0] for each in shown} == {each.get("id") for each in root.findall(".//{*}symbol")}


def test_a_large_maps_short_outlines_are_the_same_shapes(sample):
    for province in sample.surface.provinces:
        pieces = sample.surface.outline(province)
        assert len(short_outline(pieces)) < len(outline(pieces))
        assert np.array_equal(_polygon(short_outline(pieces)), _polygon(outline(pieces)))


@pytest.mark.parametrize(("theme", "index"), [("atlas", 0), ("parchment", 1), ("flat", 0)])
def test_it_renders_as_the_raster_looks(theme, index):
    world = sampler(theme, pitch=100)
    plane = world.planes[index]
    plane.draw(Shape.circle((5, 5), 60, "#ff00ff", "#000000", 9, opacity=0.7))
    png = resvg_py.svg_to_bytes(svg_string=svg(world, plane), skip_system_fonts=True)
    rendered = Image.open(io.BytesIO(bytes(png)))
    # A gap would be clear; smoothed joins measure 240 or more.
    assert np.asarray(rendered.convert("RGBA"))[..., 3].min() > 230
    vector, raster = (
        np.asarray(each.convert("RGB").reduce(10)).astype(int)
        for each in (rendered, paint(world, plane))
    )
    # In levels of 255. The SVG shades in three tones, so it cannot be equal. Measured: up to 4.4 on
    # the whole, and 23 in one block.
    assert np.abs(vector - raster).mean() < 8
    assert np.abs(vector - raster).mean(axis=2).max() < 45


def test_users_text_stays_text():
    world, name = sampler("flat", pitch=64), '</title><script a="&">]]>\x00\ud800\n--'
    world.surface.provinces[0].name = world.name = name
    world.surface.draw(Label(name, (200, 200)))
    root = ElementTree.fromstring(svg(world, world.surface).encode())
    assert not root.findall(".//{*}script")
    assert root.find("*[@id='decorations']/{*}text").text.startswith('</title><script a="&">]]>')


def test_contours_ring_a_hill_and_its_crater():
    y, x = np.mgrid[-20:21, -20:21]
    (rings,) = contours((4 - np.abs(np.hypot(x, y) - 10)).astype(np.float32), [0.5])
    areas = sorted(abs(signed_area(ring)) for ring in rings)
    # Traced between whole pixels, they are not quite circles. Measured: 0.5% off.
    assert areas == pytest.approx([np.pi * 6.5**2, np.pi * 13.5**2], rel=0.02)
