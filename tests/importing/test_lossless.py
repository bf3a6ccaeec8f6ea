"""A plain import changes nothing, and its world is one like any other."""

import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image

import mapgen
from mapgen.dominions.imported import pictures
from mapgen.editing.applying import apply_edit
from mapgen.editing.edits import parse_edit
from mapgen.editing.refusals import Refusal
from mapgen.fairness.worlds import measure_world
from mapgen.pipeline.worldfile.imported import keep_pictures
from mapgen.pipeline.worldfile.writer import world_json
from tests.importing import theirs
from tests.importing.theirs import changed_lines, file_of, imported
from tests.making import contents, run
from tests.shared_files import shared

PLUGINS = Path(__file__).parents[2] / "plugins"


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """The source, the folder that the command wrote, and what it printed."""
    home = tmp_path_factory.mktemp("plain")
    source = theirs.write(home / "source")
    result = run("import", source, "--out", home / "out", "--json", "--zip")
    assert result.exit_code == 0, result.stderr
    return source, home / "out/Theirs", json.loads(result.stdout)


def test_the_folder_holds_the_same_map(plain):
    source, folder, result = plain
    assert contents(source.parent).items() <= contents(folder).items()
    assert result.keys() >= {"name", "seed", "folder", "files", "seconds"}
    assert (result["changes"], result["warnings"], result["faults"]) == ([], [], [])
    names = zipfile.ZipFile(folder / "Theirs.zip").namelist()
    assert names == ["Theirs/Theirs.map", "Theirs/Theirs.tga"]


def test_the_preview_and_the_report_show_the_authors_art(plain):
    _, folder, _ = plain
    with Image.open(folder / "Theirs_preview.png") as preview:
        assert max(preview.getcolors(1 << 20))[1] == (200, 30, 160)
    page = (folder / "report.html").read_text("utf-8")
    assert "<h1>Their land</h1>" in page and "data:image/jpeg" in page


def test_the_world_measures_as_the_files_do(plain):
    """With two terrains in one province, mountains without a range, and a barrier at sea."""
    source, folder, _ = plain
    fairness = measure_world(mapgen.load(folder))
    for name, values in mapgen.check(source).fairness.items():  # sums may differ in their order
        assert fairness.values(name) == pytest.approx(values, abs=1e-4), name


def test_an_export_gives_the_same_files_and_plugins_take_the_world(plain, tmp_path):
    source, folder, _ = plain
    plugins = [
        word for name in ("tiled", "bitmap") for word in ("--plugin", PLUGINS / f"{name}.py")
    ]
    stages = "export=[dominions, geojson, tiled, bitmap]"
    result = run("export", folder, "--out", tmp_path, "--set", stages, *plugins)
    assert result.exit_code == 0, result.stderr
    assert contents(source.parent).items() <= contents(tmp_path / "Theirs").items()
    features = json.loads((tmp_path / "Theirs/Theirs.geojson").read_text())["features"]
    assert len(features) == theirs.COUNT and features[11]["properties"]["name"] == "Café Fields"


def test_another_name_renames_the_pictures_and_the_title(plain, tmp_path):
    source, folder, _ = plain
    assert run("export", folder, "--out", tmp_path, "--set", "name=Ours").exit_code == 0
    written = tmp_path / "Ours/Ours.map"
    assert changed_lines(source, written) == (
        {"#imagefile Theirs.tga", "#dom2title Their land -- second draft"},
        {"#imagefile Ours.tga", "#dom2title Ours -- second draft"},
    )
    assert run("export", written.parent, "--out", tmp_path / "again").exit_code == 0
    assert contents(tmp_path / "again/Ours")["Ours.tga"] == contents(source.parent)["Theirs.tga"]


@pytest.mark.parametrize(
    ("edit", "gone", "new"),
    [
        ({"edit": "terrain", "province": 1, "terrain": "farm"}, 1, {"#terrain 2 4194560"}),
        ({"edit": "size", "province": 0, "size": "large"}, 1, {"#terrain 1 2"}),
        ({"edit": "name", "province": 11, "name": 'A "b"'}, 1, {"#landname 12 \"A 'b'\""}),
        ({"edit": "throne", "province": 11, "throne": False}, 1, {"#terrain 12 256"}),
        (
            {"edit": "border", "between": [4, 5], "kind": "river"},
            2,
            {"#neighbourspec 5 6 2", "#terrain 5 8", "#terrain 6 8"},
        ),
        (
            {"edit": "start", "province": 17, "player": 0},
            3,
            {"#terrain 10 0", f"#terrain 18 {theirs.START}", "#start 18", "#specstart 7 18"},
        ),
    ],
    ids=lambda each: each["edit"] if isinstance(each, dict) else "",
)
def test_an_edit_changes_only_its_own_lines(plain, tmp_path, edit, gone, new):
    source, folder, _ = plain
    world = apply_edit(mapgen.load(folder), parse_edit(edit)).world
    (tmp_path / "world.json").write_bytes(world_json(world))
    keep_pictures(world, tmp_path)
    result = run("export", tmp_path, "--out", tmp_path / "out", "--set", "export=dominions")
    assert result.exit_code == 0 and "warning" not in result.stderr, result.stderr
    went, came = changed_lines(source, tmp_path / "out/Theirs/Theirs.map")
    assert (len(went), came) == (gone, new)


def test_centres_cannot_move(plain):
    with pytest.raises(Refusal):
        apply_edit(mapgen.load(plain[1]), parse_edit({"edit": "centre", "province": 9, "x": 70}))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.encode("utf-8-sig").rstrip(),
        lambda text: text.replace("\n", "\r").replace("#terrain ", "\t#TERRAIN\xa0").encode(),
    ],
    ids=["windows", "marked and unfinished", "odd spaces"],
)
def test_any_way_of_saving_survives_and_can_be_patched(tmp_path, saved):
    source = theirs.write(tmp_path / "source", saved(theirs.text()))
    assert imported(source, tmp_path)[1].read_bytes() == source.read_bytes()
    file = file_of(imported(source, tmp_path, overrides={"game": "dom6", "convert": "keep"})[1])
    assert (file.terrain[10], file.names[12]) == (1 << 26, "Café Fields")


@pytest.mark.parametrize("name", ["Theirs.png", "Theirs.rgb", "Über map.tga"])
def test_every_kind_of_picture_reaches_the_zip(tmp_path, name):
    source = theirs.write(tmp_path / "a", theirs.text().replace("Theirs.tga", name), picture=name)
    assert (
        run("import", source, "--out", tmp_path, "--zip", "--set", "export=dominions").exit_code
        == 0
    )
    written = file_of(tmp_path / "Theirs/Theirs.map").image
    packed = zipfile.ZipFile(tmp_path / "Theirs/Theirs.zip").read(f"Theirs/{written}")
    assert packed == (source.parent / name).read_bytes()


def test_a_missing_picture_is_a_warning(tmp_path):
    world, written = imported(theirs.write(tmp_path / "a", picture=None), tmp_path)
    assert len(world.warnings) == 1 and "Theirs.tga is not in" in world.warnings[0]
    assert written.read_bytes() == theirs.text().encode()


def test_repainting_is_offered_only_where_it_can_work(tmp_path):
    for content, offered in ((theirs.text(), True), (theirs.text().partition("#pb")[0], False)):
        world = mapgen.import_map(theirs.write(tmp_path, content, picture=None), write=False)
        assert ("repaint the map" in world.warnings[0]) == offered


@pytest.mark.parametrize("name", ["../Theirs.tga", "link.tga"])
def test_no_name_leads_out_of_the_folder(tmp_path, name):
    theirs.write(tmp_path)
    source = theirs.write(tmp_path / "a", theirs.text().replace("Theirs.tga", name), picture=None)
    try:
        (tmp_path / "a/link.tga").symlink_to(tmp_path / "Theirs.tga")
        (tmp_path / "a/Theirs_plane2.map").symlink_to(tmp_path / "Theirs.map")
    except OSError:
        pytest.skip("this system allows no links")
    world, _ = imported(source, tmp_path / "out")
    assert "is not read" in world.warnings[0] and len(world.planes) == 1
    assert not list((tmp_path / "out").rglob("*.tga"))


@pytest.mark.parametrize("flag", ["--out", "--install"])
def test_the_source_is_never_written_over(tmp_path, flag):
    source = theirs.write(tmp_path / "Theirs")
    before = contents(source.parent)
    result = run("import", source, "--out", tmp_path / "out", "--force", flag, tmp_path)
    assert result.exit_code == 2 and "never changes" in result.stderr
    assert contents(source.parent) == before


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ("#mapsize 20000 20000\n", "200 megapixels"),
        ("#mapsize 8 8\n", "no room for 48 provinces"),
        ("".join(f"#neighbour {n % 200 + 1} {n // 200 + 201}\n" for n in range(20_001)), "20,000"),
    ],
    ids=["picture", "speck", "links"],
)
def test_a_map_beyond_the_limits_is_refused(tmp_path, extra, words):
    with pytest.raises(mapgen.InputError, match=words):
        mapgen.import_map(theirs.write(tmp_path, theirs.text() + extra), write=False)


def test_pictures_beyond_the_limit_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_BYTES", 1000)
    with pytest.raises(mapgen.InputError, match="pictures take over"):
        mapgen.import_map(theirs.write(tmp_path), write=False)


@pytest.mark.parametrize("lost", ["#poptype 30\n", "#neighbour 1 2\n", "#specstart 7 10\n"])
def test_reading_back_finds_a_lost_line(tmp_path, lost):
    @mapgen.stage("export")
    def lose(world, options, rng):
        path = world.output.path("Theirs.map")
        path.write_bytes(path.read_bytes().replace(lost.encode(), b""))
        return world

    source, stages = theirs.write(tmp_path / "a"), {"export": ["dominions", "lose"]}
    with pytest.raises(mapgen.CheckFailed, match="does not read back"):
        imported(source, tmp_path / "out", plugins=[lose], overrides=stages)
    assert not (tmp_path / "out/Theirs").exists()


@pytest.mark.parametrize("name", ["Avalon", "GiantFight", "MyArena", "ArenaDom6", "da5_s1"])
def test_real_maps_come_through_byte_for_byte(tmp_path, name):
    source = shared(f"maps/{name}")
    _, written = imported(source, tmp_path)
    assert contents(source).items() <= contents(written.parent).items()
