"""An atlas as an SVG: its objects, its text, and how it looks beside the PNG."""

import io
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image

import mapgen
from mapgen import AtlasOptions
from mapgen.art.atlas.layout import lay_out
from mapgen.art.atlas.page import page_for
from mapgen.art.painters.lettering import ITALIC, SERIF
from mapgen.art.painters.svg.atlas import overlay_svg
from mapgen.art.painters.svg.painter import svg
from tests.art.test_svg import HREF, INKSCAPE
from tests.places.atlases import ATLAS, atlas, own_atlas

LABEL = f"{INKSCAPE}label"


@cache
def root():
    return ElementTree.fromstring(svg(atlas(), atlas().surface))


def names_in(layer):
    (found,) = root().findall(f"*[@id='{layer}']")
    assert found.get(f"{INKSCAPE}groupmode") == "layer"
    return sorted(each.get(LABEL) for each in found if each.get("id") and each.get(LABEL))


def test_each_country_river_and_road_is_one_named_object():
    plane = atlas().surface
    assert names_in("countries") == sorted(each.name for each in plane.countries)
    assert names_in("rivers") == sorted(each.name for each in plane.rivers)
    assert names_in("roads") == sorted(f"{each.a.name} to {each.b.name}" for each in plane.roads)
    ids = [each.get("id") for each in root().iter() if each.get("id")]
    assert len(ids) == len(set(ids))
    assert {each.get(HREF)[1:] for each in root().iter() if each.get(HREF)} <= set(ids)


def test_the_edges_of_all_roads_lie_under_them_so_that_junctions_merge():
    edges, *roads = root().findall("*[@id='roads']/{*}g[@" + LABEL + "]")
    copies = {each.get(HREF)[1:] for each in edges.findall("{*}use")}
    assert copies == {each.find("{*}path").get("id") for each in roads} and copies


def test_each_label_is_one_object_and_bent_ones_run_along_paths():
    laid = lay_out(atlas(), atlas().surface, AtlasOptions())
    texts = root().findall("*[@id='labels']/{*}g/*")
    assert sorted(each.get(LABEL) for each in texts) == sorted(each.text for each in laid.labels)
    for text in texts:
        lines = [each.text for each in text.iter() if each.tag.endswith(("tspan", "textPath"))]
        assert " ".join(lines).casefold() == text.get(LABEL).casefold()
    assert any(each.find("{*}textPath") is not None for each in texts)


def test_each_bent_line_is_a_text_of_its_own_as_inkscape_needs():
    laid = lay_out(atlas(), atlas().surface, AtlasOptions())
    bent = next(each for each in laid.labels if len(each.lines[0][1]) > 2)
    baseline = bent.lines[0][1]
    laid.labels[:] = [bent._replace(lines=[("High", baseline), ("Peaks", baseline + 20)])]
    (label,) = ElementTree.fromstring(overlay_svg(laid)).findall("*[@id='labels']/{*}g/*")
    assert label.get(LABEL) == bent.text
    assert [list(text.itertext()) for text in label.findall("{*}text")] == [["High"], ["Peaks"]]


def test_a_users_names_stay_text():
    world, name = own_atlas(), '</text><a b="&">\x00\ud800'
    for place in world.surface.places:
        place.name = name
    world.title = name
    found = ElementTree.fromstring(svg(world, world.surface).encode())
    assert not found.findall(".//{*}a")
    assert '</text><a b="&">' in [each.text for each in found.findall(".//{*}tspan")]


def rendered(text):
    fonts = {"font_files": [SERIF.path, ITALIC.path], "skip_system_fonts": True}
    return Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=text, **fonts))))


@pytest.mark.parametrize(("wrap", "cropped"), [("none", False), ("both", True)])
def test_it_renders_as_the_png_looks(wrap, cropped):
    world, options = atlas(wrap) if cropped else atlas(), {"view": "auto"}
    plane = world.surface
    if cropped:
        boxes = {each.name: page_for(plane, each.name, None).box for each in plane.countries}
        across = next(name for name, box in boxes.items() if box[2] > 1280 or box[3] > 800)
        options["region"] = across
    vector = rendered(svg(world, world.surface, AtlasOptions(**options))).convert("RGB")
    raster = mapgen.paint(world, **options)
    difference = np.abs(np.asarray(vector.reduce(6), int) - raster.reduce(6)).mean(axis=2)
    # In levels of 255. Letters and sprites may lie a pixel or two apart, which shows in few blocks.
    assert difference.mean() < 3 and np.quantile(difference, 0.995) < 35
    unlabelled = mapgen.paint(world, **options, labels=False).reduce(6)
    difference = np.abs(np.asarray(vector.reduce(6), int) - unlabelled).mean(axis=2)
    assert np.quantile(difference, 0.995) > 35


def test_the_overlay_alone_is_clear_over_open_sea():
    laid = lay_out(atlas(), atlas().surface, AtlasOptions())
    alpha = np.asarray(rendered(overlay_svg(laid)).convert("RGBA"))[..., 3]
    dry = laid.art.scene.context.land.shore.dry
    assert np.median(alpha[~dry]) == 0 < np.median(alpha[dry])


def test_a_cropped_svg_passes_the_builds_checks(tmp_path):
    name = atlas().surface.countries[-1].name
    preset = ATLAS | {"export": {"svg": {"region": name}}, "validate": ["readback"]}
    mapgen.build(preset, out=tmp_path)
    written = ElementTree.parse(tmp_path / "Atlas/Atlas.svg").getroot()
    assert written.get("data-size") == "1280 800" and written.get("viewBox") != "0 0 1280 800"
