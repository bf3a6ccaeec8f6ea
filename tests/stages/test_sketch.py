import json

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import mapgen
from mapgen import Terrain
from mapgen.geography.land.inputs.palette import PAINTS
from mapgen.geography.land.inputs.sketches import read_sketch
from tests.making import made, populated, run
from tests.stages.sketches import BLUE, GREEN, SIZE, island, overlap, painted

LAND = island()
WHITE, BLACK, BARE = (255, 255, 255), (0, 0, 0), (0, 0, 0, 0)
SMALL = {"players": 3, "wrap": "none"}


def line_drawing():
    grown = Image.fromarray(LAND).convert("L")
    line = np.array(grown) > np.array(grown.filter(ImageFilter.MinFilter(5)))
    return painted(line, WHITE, BLACK)


def with_river_and_lettering():
    picture = painted(LAND)
    draw = ImageDraw.Draw(picture)
    draw.line([(300, 0), (310, 200), (290, 400)], BLUE, 2)
    draw.text((200, 190), "Here be dragons", BLACK)
    return picture


SAVED = {
    "plain.png": lambda: painted(LAND),
    "soft.png": lambda: painted(LAND).resize((2400, 1600)).filter(ImageFilter.GaussianBlur(6)),
    "lossy.jpg": lambda: painted(LAND, (170, 211, 223), (242, 239, 233)),
    "print.jpg": lambda: painted(LAND).convert("CMYK"),
    "palette.gif": lambda: painted(LAND, (0, 0, 128), (200, 180, 140)),
    "land on nothing.png": lambda: painted(LAND, BARE, (*BLACK, 255)),
    "sea on nothing.png": lambda: painted(LAND, (*BLUE, 255), BARE),
    "black on white.bmp": lambda: painted(LAND, WHITE, BLACK).convert("1"),
    "white on black.png": lambda: painted(LAND, BLACK, WHITE).convert("L"),
    "sand on white.png": lambda: painted(LAND, WHITE, (240, 225, 170)),
    "outline.png": line_drawing,
    "red on blue.png": lambda: painted(LAND, BLUE, (255, 0, 0)),
}


def following(path, **options):
    return {"layout": {"free": {"sketch": str(path), "pitch": 64, **options}}}


@pytest.mark.parametrize("name", SAVED)
def test_a_sketch_reads_the_same_however_it_was_drawn_and_saved(name, tmp_path):
    SAVED[name]().save(tmp_path / name, quality=40)
    sketch = read_sketch(tmp_path / name)
    land = np.array(Image.fromarray(sketch.land).resize(SIZE))
    assert (land != LAND).mean() < 0.01  # a pixel or two along the coast; measured: 0.003
    assert not sketch.paints.any() and not len(sketch.marks) and not sketch.doubt


@pytest.mark.parametrize(
    ("seed", "changes"),
    [(0, {}), (1, {"tessellate": "voronoi", "wrap": "both"}), (2, {"style": []})],
)
def test_the_balanced_map_keeps_the_drawn_coast(seed, changes, tmp_path):
    painted(island(seed)).save(tmp_path / "mine.png")
    preset = SMALL | changes | following(tmp_path / "mine.png")
    plane = made(**preset, fairness={"play": False}).surface
    # Bays and capes much smaller than a province are lost. Measured: 0.93 to 0.97.
    assert overlap(plane, island(seed)) >= 0.9
    heights = plane.ground.heights(plane.torus, [each.centre for each in plane.provinces])
    assert [each.terrain.is_land for each in plane.provinces] == (heights > 0).tolist()


@pytest.mark.parametrize("seed", range(3))
def test_a_thin_sea_keeps_the_land_off_the_edge(seed):
    plane = made(extends="sketch", seed=seed, populate=[], style=[]).surface
    owners = plane.ownership()
    rim = np.unique(np.concatenate([owners[0], owners[-1], owners[:, 0], owners[:, -1]]))
    assert all(plane.provinces[each].terrain.is_water for each in rim)


def test_a_thin_blue_line_is_a_river_and_does_not_part_the_land(tmp_path):
    with_river_and_lettering().save(tmp_path / "mine.png")
    world = populated(**SMALL, **following(tmp_path / "mine.png"), populate=[])
    plane = world.surface
    rivers = [each for each in plane.connections if each.kind.has_river]
    assert not world.warnings and len(rivers) >= 6
    for each in rivers:
        west, east = sorted(end.x / plane.torus.width * SIZE[0] for end in (each.a, each.b))
        assert west < 320 and east > 280


def test_a_dot_beside_a_drawn_river_stays_and_is_warned_of(tmp_path):
    picture = with_river_and_lettering()
    ImageDraw.Draw(picture).circle((320, 200), 6, "red")
    picture.save(tmp_path / "mine.png")
    world = populated(**SMALL, **following(tmp_path / "mine.png"), populate=[])
    (capital,) = (each for each in world.starts if each.pinned)
    assert any(each.kind.has_river for each in world.surface.around(capital))
    said = f"the red dot of player {capital.start + 1} lies by a river"
    assert any(each.startswith(said) for each in world.warnings)


def test_colours_ask_for_terrains_and_red_dots_for_starts(tmp_path):
    picture = Image.new("RGB", SIZE, BLUE)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((30, 30, 570, 370), GREEN)
    asked = {paint.terrain: (90 + 105 * n, 100) for n, paint in enumerate(PAINTS[1:-1])}
    for paint in PAINTS[1:-1]:
        draw.circle(asked[paint.terrain], 50, paint.shades[0])
    marks = [(130, 255), (470, 255)]
    for mark in marks:
        draw.circle(mark, 7, "red")
    picture.save(tmp_path / "mine.jpg")
    preset = SMALL | {"players": 4, "fairness": {"play": False}}
    preset |= {"options": {"balance": {"effort": 5}}}
    plane = populated(**preset, **following(tmp_path / "mine.jpg")).surface

    def province_at(spot):
        place = np.divide(spot, SIZE) * plane.torus.size
        return min(plane.provinces, key=lambda each: plane.torus.distance(each.centre, place))

    rings = {
        p for each in plane.provinces if each.start is not None for p in plane.neighbours(each)
    }
    kept = {terrain: province_at(spot) for terrain, spot in asked.items()}
    kept = {terrain: province for terrain, province in kept.items() if province not in rings}
    assert kept and [province.terrain for province in kept.values()] == list(kept)
    bare = populated(**SMALL, **following(tmp_path / "mine.jpg"), populate=[]).surface
    assert {each.terrain for each in bare.provinces if each.sketched} == set(asked)
    assert all(province_at(mark).start is not None for mark in marks)


def test_a_colour_that_covers_all_the_land_asks_for_nothing(tmp_path):
    painted(LAND, ground=PAINTS[1].shades[1]).save(tmp_path / "mine.png")
    world = populated(**SMALL, **following(tmp_path / "mine.png"), populate=["terrain"])
    assert (
        sum(each.terrain == Terrain.FOREST for each in world.provinces) < 24
    )  # half the land; measured: 10


def test_two_drawn_islands_stay_apart_unless_necks_are_asked_for(tmp_path):
    land = np.zeros(SIZE[::-1], dtype=bool)
    land[40:360, 30:260] = land[40:360, 340:570] = True
    painted(land).save(tmp_path / "two.png")
    preset = {"players": 4, "wrap": "none", "populate": []}
    apart = populated(**preset, **following(tmp_path / "two.png"))
    assert "2 landmasses" in apart.warnings[0]
    assert not populated(**preset, **following(tmp_path / "two.png", landmasses="joined")).warnings


@pytest.mark.parametrize(("light", "reach"), [(WHITE, 340), ((125, 125, 125), 150)])
def test_land_that_could_be_either_tone_gets_a_question(light, reach, tmp_path):
    y, x = np.indices(SIZE[::-1])
    dark = np.hypot(x - 300, y - 330) < reach * 0.9
    painted(dark, light, BLACK).save(path := tmp_path / "half.png")
    with pytest.raises(mapgen.InputError, match=r"sketch_sea: black.*sketch_sea: white"):
        populated(**SMALL, **following(path))
    assert (read_sketch(path, "white").land == dark).all()
    assert (read_sketch(path, "black").land == ~dark).all()


@pytest.mark.parametrize(
    ("save", "complaint"),
    [
        (
            lambda path: painted(LAND & (np.indices(LAND.shape)[0] < 90)).save(path),
            "too little land",
        ),
        (lambda path: Image.new("RGB", SIZE, BLUE).save(path), "too little land"),
        (lambda path: Image.new("RGB", SIZE, WHITE).save(path), "one colour"),
        (lambda path: Image.new("RGB", (2000, 100), GREEN).save(path), "times as long"),
        (lambda path: Image.new("1", (5000, 4001)).save(path), "limit is 20 megapixels"),
        (lambda path: path.write_bytes(bytes(33 << 20)), "limit of 32 MB"),
        (lambda path: path.write_text("<svg/>"), "is not a PNG"),
        (lambda path: path.write_bytes(b"\x89PNG\r\n"), "damaged"),
        (lambda path: None, "cannot read"),
    ],
)
def test_an_unusable_sketch_is_refused_at_its_line(save, complaint, tmp_path):
    save(tmp_path / "mine.png")
    (tmp_path / "my.yaml").write_text("players: 4\nlayout:\n  free:\n    sketch: mine.png\n")
    result = run("build", tmp_path / "my.yaml", "--out", tmp_path / "out")
    assert result.exit_code == 2 and not (tmp_path / "out").exists()
    message = " ".join(result.output.split())
    assert "my.yaml:4" in message and complaint in message


@pytest.mark.parametrize("name", ["a\0.png", "a" * 5000])
def test_a_name_that_no_file_can_have_is_refused(name):
    with pytest.raises(mapgen.InputError, match="cannot read"):
        mapgen.build({"players": 2, "layout": {"free": {"sketch": name}}}, write=False)


@pytest.mark.parametrize(
    ("dots", "complaint"),
    [
        ([(30, 30)], "5% from the left and 8% from the top lies at sea"),
        ([(290, 200), (310, 200)], "with another"),
    ],
)
def test_a_dot_that_can_be_no_start_is_refused(dots, complaint, tmp_path):
    draw = ImageDraw.Draw(image := painted(LAND))
    for dot in dots:
        draw.circle(dot, 7, (255, 0, 0))
    image.save(path := tmp_path / "mine.png")
    with pytest.raises(mapgen.InputError, match=complaint):
        populated(**SMALL, **following(path), populate=[])


def test_a_sea_nation_needs_a_drawn_sea(tmp_path):
    land = np.ones(SIZE[::-1], dtype=bool)
    land[:, :20] = False
    painted(land).save(tmp_path / "dry.png")
    with pytest.raises(mapgen.InputError, match="too little open water"):
        populated(players=[{}, {}, {"realm": "sea"}], **following(tmp_path / "dry.png"))


def test_the_saved_world_needs_neither_the_sketch_nor_its_folder(tmp_path):
    painted(LAND).save(tmp_path / "mine.png")
    preset = SMALL | {"name": "Mine", "populate": ["terrain"], "export": "svg", "theme": "flat"}
    mapgen.build(preset | following(tmp_path / "mine.png"), out=tmp_path)
    (tmp_path / "mine.png").unlink()
    stored = json.loads((tmp_path / "Mine" / "world.json").read_bytes())
    assert stored["preset"]["layout"][0]["free"]["sketch"] == "mine.png"
    assert run("export", tmp_path / "Mine", "--out", tmp_path).exit_code == 0
