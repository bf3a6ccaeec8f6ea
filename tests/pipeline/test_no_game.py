"""Maps without players, and maps for no game."""

import json

import pytest
from PIL import Image

import mapgen
from tests.making import populated, run

SMALL = {"layout": {"chunks": {"pitch": 64, "custom": {"size": [6, 5], "starts": []}}}}
FREE = SMALL | {"players": 0, "game": "none", "seed": 1, "theme": "flat"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("free")
    (out / "preset.yaml").write_text(json.dumps(FREE | {"name": "Atlas"}))
    result = run("build", out / "preset.yaml", "--out", out)
    assert result.exit_code == 0, result.stderr
    return out / "Atlas", result.stderr


def test_it_is_written_as_svg_png_and_geojson(built):
    folder, _ = built
    assert {path.name for path in folder.glob("Atlas*")} == {
        "Atlas.svg",
        "Atlas.png",
        "Atlas.geojson",
        "Atlas_heightmap.png",
        "Atlas_places.geojson",
    }
    features = json.loads((folder / "Atlas.geojson").read_text())["features"]
    assert len(features) == 30
    assert all(each["properties"]["start"] is None for each in features)


def test_nothing_speaks_of_players_or_fairness(built):
    folder, said = built
    page = (folder / "report.html").read_text("utf-8").partition("<h2>Settings")[0]
    for word in ("player", "fairness", "Dominions", "Territories"):
        assert word not in said
        assert word not in page
    assert json.loads((folder / "report.json").read_text())["fairness"] == {}


def test_it_is_exported_again_the_same(built, tmp_path):
    folder, _ = built
    assert run("export", folder, "--out", tmp_path).exit_code == 0
    for name in ("world.json", "Atlas.svg", "Atlas.png", "Atlas.geojson"):
        assert (tmp_path / "Atlas" / name).read_bytes() == (folder / name).read_bytes()


def test_it_can_become_a_dominions_map_without_starts(built, tmp_path):
    changes = ["--set", "game=dom6", "--set", "export=[dominions, preview]"]
    assert run("export", built[0], "--out", tmp_path, *changes).exit_code == 0
    found = mapgen.check(tmp_path / "Atlas/Atlas.map").to_dict()
    assert (found["provinces"], found["starts"], found["faults"]) == (30, 0, [])


@pytest.mark.parametrize(
    ("title", "files"),
    [
        ("9th-world_water", "9th-world_water"),
        ("The Nine Realms of the Sundered Crown, Revised", None),
        ("../up", "up"),
        ("Средиземье", None),
        ("con", None),
    ],
)
def test_any_title_will_do(tmp_path, title, files):
    world = mapgen.build(
        FREE | {"name": title, "populate": [], "style": [], "export": ["svg"]}, out=tmp_path
    )
    loaded = mapgen.load(tmp_path / (files or world.name))
    assert (loaded.title or loaded.name) == title


def test_two_settings_are_a_whole_preset():
    world = populated(players=0, game="none", options={"free": {"total": 40}})
    assert (world.province_count, world.starts) == (40, [])
    assert [next(iter(use)) for use in world.preset["export"]] == [
        "svg",
        "png",
        "geojson",
        "heightmap",
    ]


def test_the_shipped_preset_has_the_count_and_size_that_it_says():
    world = populated(extends="worldbuilder")
    assert (len({p.name for p in world.provinces}), world.surface.torus.size) == (500, (4096, 2560))


@pytest.mark.parametrize(
    ("drawn", "size"),
    [((200, 80), (640, 256)), ((80, 100), (320, 400)), ((161, 100), (640, 400))],
)
def test_a_sketch_keeps_its_proportions_within_the_size(tmp_path, drawn, size):
    picture = Image.new("RGB", drawn, "blue")
    picture.paste("lightgreen", (10, 10, drawn[0] - 10, drawn[1] - 10))
    picture.save(tmp_path / "land.png")
    free = {"sketch": str(tmp_path / "land.png"), "total": 40, "size": [640, 400]}
    assert populated(extends="worldbuilder", options={"free": free}).surface.torus.size == size


def test_a_nation_is_only_a_name():
    preset = {"players": ["Gondor", "Ulm"], "game": "none", "layout": {"chunks": {"pitch": 64}}}
    world = mapgen.build(preset | {"populate": [], "style": []}, write=False)
    assert [(p.nation, p.nation_id) for p in world.players] == [("Gondor", None), ("Ulm", None)]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"export": ["dominions"]}, "has no game files"),
        ({"players": 1}, "from 2 to 100, or 0"),
        ({"options": {"sites": True}}, "it would do nothing"),
        ({"options": {"balance": {"symmetry": "exact"}}}, "needs players"),
        ({"scenario": [{"commands": ["#nohomelandnames"]}]}, "the map is for no game"),
    ],
)
def test_what_needs_a_game_or_players_is_refused(change, words):
    with pytest.raises(mapgen.InputError, match=words):
        mapgen.build(FREE | change, write=False)
