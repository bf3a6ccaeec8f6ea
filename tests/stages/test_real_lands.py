"""Heightmaps, GeoJSON coasts and drawings on paper, and the narrow waters in them."""

import json

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage

import mapgen
from mapgen import Terrain
from mapgen.geography.land.inputs.sketches import read_heightmap, read_sketch
from tests.making import made, populated, run
from tests.shared_files import SHARED
from tests.stages.sketches import BLUE, GREEN, SIZE, island, painted

LAND = island()
Y, X = np.indices(LAND.shape)
NO_GAME = {"players": 0, "game": "none", "wrap": "none"}


def free(**options):
    return NO_GAME | {"layout": {"free": {"pitch": 64, "total": 70, **options}}}


def mismatch(sketch, land=LAND):
    return (np.array(Image.fromarray(sketch.land).resize(SIZE)) != land).mean()


def on_paper(pen=(40, 40, 40), paper=(240, 240, 236), light=1.0, ruled=False, gap=False):
    draw = ImageDraw.Draw(picture := Image.new("RGB", SIZE, paper))
    for y in range(5, SIZE[1], 17) if ruled else []:
        draw.line([(0, y), (SIZE[0], y + 6)], (165, 195, 230))
    line = LAND & ~np.all([np.roll(LAND, n, axis) for n in (2, -2) for axis in (0, 1)], axis=0)
    if gap:
        line &= (np.abs(X - 300) > 7) | (Y > 200)
    pixels = np.where(line[..., None], pen, np.array(picture)) * np.asarray(light)[..., None]
    return Image.fromarray(pixels.astype(np.uint8))


def on_a_desk():
    draw = ImageDraw.Draw(picture := on_paper())
    draw.polygon([(0, 0), (600, 0), (600, 3), (0, 14)], (90, 60, 40))
    draw.polygon([(0, 0), (12, 0), (4, 400), (0, 400)], (90, 60, 40))
    return picture


DRAWINGS = {
    "blue pen": lambda: on_paper(pen=(40, 50, 150)),
    "pencil in bluish light": lambda: on_paper((110, 115, 130), (195, 210, 230), 1 - X / 3000),
    "shadow": lambda: on_paper(light=np.where(X + Y > 620, 0.55, 1)),
    "ruled": lambda: on_paper(ruled=True),
    "gap": lambda: on_paper(gap=True),
    "desk": on_a_desk,
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_a_drawing_on_paper_is_the_land_within_its_line(name, tmp_path):
    DRAWINGS[name]().save(path := tmp_path / "mine.jpg", quality=80)
    sketch = read_sketch(path)
    assert mismatch(sketch) < 0.01
    assert not sketch.rivers.any() and not sketch.doubt


@pytest.mark.parametrize("is_painted", [False, True])
def test_a_lake_in_a_land_on_white_is_water(is_painted, tmp_path):
    picture = painted(LAND, (255, 255, 255)) if is_painted else on_paper()
    style = {"fill": BLUE} if is_painted else {"outline": "black", "width": 2}
    ImageDraw.Draw(picture).circle((300, 200), 40, **style)
    picture.save(path := tmp_path / "mine.png")
    assert mismatch(read_sketch(path), LAND & (np.hypot(X - 300, Y - 200) > 40)) < 0.01


def test_a_white_margin_is_no_land(tmp_path):
    (page := Image.new("RGB", (660, 470), "white")).paste(painted(LAND), (30, 35))
    page.save(path := tmp_path / "mine.png")
    assert mismatch(read_sketch(path)) < 0.01


def relief():
    """A sloping sea floor, a shore at 0.3 of white, and a ridge along x = 300."""
    ridge = 0.6 * np.exp(-(((X - 300) / 45) ** 2))
    return np.where(LAND, 0.3 + ridge + Y / 4000, 0.295 - 0.29 * np.abs(X - 300) / 300)


@pytest.mark.parametrize("kind", [np.uint8, np.uint16])
def test_sea_level_is_a_share_of_white_in_8_and_16_bits(kind, tmp_path):
    Image.fromarray((relief() * np.iinfo(kind).max).astype(kind)).save(path := tmp_path / "h.png")
    assert mismatch(read_heightmap(path, 0.3)) < 0.01


def test_a_relief_given_as_a_sketch_asks_for_its_shore_unless_that_is_evident(tmp_path):
    heights = np.where(LAND, relief() - Y / 4000, relief()) + (Y - 200) / 8000
    Image.fromarray((heights.clip(0) * 255).astype(np.uint8)).save(path := tmp_path / "h.png")
    with pytest.raises(mapgen.InputError, match="Set sea_level"):
        read_sketch(path)
    Image.fromarray((relief() * LAND * 255).astype(np.uint8)).save(path)
    assert mismatch(sketch := read_sketch(path)) < 0.01 and sketch.heights is not None


def test_a_heightmap_places_the_highlands_and_ranges(tmp_path):
    Image.fromarray((relief() * 255).astype(np.uint8)).save(tmp_path / "h.png")
    preset = free(heightmap=str(tmp_path / "h.png"), sea_level="30%", total=150)
    plane = populated(**preset).surface
    high = [p for p in plane.provinces if p.terrain == Terrain.HIGHLAND]
    high += [end for c in plane.connections if c.kind.has_mountains for end in (c.a, c.b)]
    assert len(high) > 10
    assert np.mean([abs(p.x / plane.torus.width - 0.5) < 0.1 for p in high]) > 0.9


def feature(*rings):
    return {"type": "Feature", "geometry": {"type": "Polygon", "coordinates": rings}}


@pytest.mark.parametrize("west", [10, 178])
def test_degrees_are_projected_so_that_a_square_land_is_square(west, tmp_path):
    """At 60 degrees north, a degree of longitude is half as long as one of latitude."""
    corners = [(0, 59), (4, 59), (4, 61), (0, 61), (0, 59)]
    ring = [((west + x + 180) % 360 - 180, y) for x, y in corners]
    (path := tmp_path / "land.geojson").write_text(json.dumps(feature(ring)))
    land = read_sketch(path).land
    widths = land.sum(axis=1)[land.any(axis=1)]
    assert np.median(widths) / len(widths) == pytest.approx(1, abs=0.03)
    assert widths[len(widths) // 4] < widths[-len(widths) // 4], "north is at the top"


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ({"type": "Point", "coordinates": [1, 2]}, "has no Polygon"),
        ([1, 2], "is not GeoJSON"),
        (feature([(1, 2), ("a", 3), (4, 5)]), "damaged"),
        (feature([(1, 2), (1, 2), (1, 2)]), "no area"),
    ],
)
def test_geojson_without_land_is_refused(content, complaint, tmp_path):
    (path := tmp_path / "land.json").write_text(json.dumps(content))
    with pytest.raises(mapgen.InputError, match=complaint):
        read_sketch(path)


def pieces(plane, is_water):
    ids = [each.id for each in plane.provinces if each.terrain.is_water == is_water]
    return nx.number_connected_components(plane.graph.subgraph(ids))


def test_a_narrow_ring_of_water_stays_open_in_the_links_and_the_picture(tmp_path):
    draw = ImageDraw.Draw(picture := Image.new("RGB", SIZE, GREEN))
    draw.rectangle((0, 310, 600, 400), BLUE)
    draw.ellipse((170, 50, 430, 230), outline=BLUE, width=13)
    draw.rectangle((294, 225, 306, 310), BLUE)
    picture.save(path := tmp_path / "moat.png")
    world = made(**free(sketch=str(path)), populate=[])
    plane = world.surface
    assert (len(plane.provinces), pieces(plane, True), pieces(plane, False)) == (70, 1, 2)
    given = np.array(Image.fromarray(read_sketch(path).land).resize(plane.torus.size))
    assert ((mapgen.heights(world) > 0) == given).mean() > 0.99


@pytest.mark.skipif(not (SHARED / "lands").is_dir(), reason="the real lands are not here")
def test_gibraltar_stays_open_and_crete_is_an_island():
    path = SHARED / "lands" / "heights-mediterranean-sea.png"
    plane = populated(**free(heightmap=str(path), sea_level=0.2, total=200)).surface

    def nearest(x, y, is_water):
        own = [each for each in plane.provinces if each.terrain.is_water == is_water]
        spot = np.multiply((x, y), plane.torus.size)
        return min(own, key=lambda each: plane.torus.distance(each.centre, spot))

    seas = plane.graph.subgraph(each.id for each in plane.provinces if each.terrain.is_water)
    assert nx.has_path(seas, nearest(0.03, 0.7, True).id, nearest(0.5, 0.75, True).id)
    assert all(each.terrain.is_water for each in plane.neighbours(nearest(0.68, 0.715, False)))


@pytest.mark.parametrize(
    ("options", "complaint"),
    [({"sea_level": 0.2}, "needs a heightmap"), ({"sketch": "a", "heightmap": "b"}, "not both")],
)
def test_options_that_contradict_each_other_are_refused(options, complaint):
    with pytest.raises(mapgen.InputError, match=complaint):
        populated(**free(**options))


def test_the_build_and_its_report_say_what_was_taken_as_land(tmp_path):
    painted(LAND).save(tmp_path / "mine.png")
    preset = NO_GAME | {"name": "Mine", "export": [], "style": []}
    preset["layout"] = {"free": {"sketch": "mine.png", "total": 30, "pitch": 64}}
    (tmp_path / "my.yaml").write_text(json.dumps(preset))
    said = f"{LAND.mean():.0%} of the sketch was taken as land"
    assert said in run("build", tmp_path / "my.yaml", "--out", tmp_path).output
    page = (tmp_path / "Mine" / "report.html").read_text("utf-8")
    assert said in page and page.count('src="data:image/jpeg') == 2


def test_a_strait_of_one_pixel_stays_open_in_a_heightmap(tmp_path):
    greys = np.zeros((235, 500), dtype=np.uint8)
    greys[40:200, 40:460] = 110
    greys[40:200, 235:266] = 0
    greys[110:125, 235:266] = 110  # two capes, which all but meet
    greys[:, 250] = 30
    Image.fromarray(greys).save(tmp_path / "capes.png")
    plane = made(**free(heightmap=str(tmp_path / "capes.png"), sea_level=0.2)).surface
    pieces, _ = ndimage.label(plane.ground.shore > 0)
    assert (np.bincount(pieces.ravel())[1:] > 0.1 * pieces.size).sum() == 2
