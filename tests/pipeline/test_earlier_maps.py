"""No command loses a map, or leaves a part of one where the game would load it."""

import errno
import json
import shutil
import zipfile
from pathlib import Path

import pytest

import mapgen
from mapgen.pipeline.running import earlier_maps, publishing
from tests.making import CHEAP, contents, run

MINE, EARLIER = Path("out/Mine"), Path("out/Mine.earlier")
FROZEN = Path(__file__).parents[1] / "released/frozen"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    out = tmp_path_factory.mktemp("original")
    mapgen.build(CHEAP, out=out)
    return out


@pytest.fixture(autouse=True)
def first(original, tmp_path, monkeypatch):
    """The files of the map in out/Mine."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DOM6_LOCALMAPS", str(tmp_path / "maps"))
    monkeypatch.setattr(earlier_maps, "user_data_path", lambda *_, **__: tmp_path / "data")
    Path("my.yaml").write_text(json.dumps(CHEAP))
    return contents(shutil.copytree(original, "out") / Path("Mine"))


def done(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr
    return result


def build(seed, *flags):
    return done("build", "my.yaml", "--seed", seed, *flags)


def names(folder):
    return sorted(path.name for path in Path(folder).glob("[!.]*"))


def append(path, text):
    with Path(path).open("a") as file:
        file.write(text)


@pytest.fixture
def theirs(first):
    """Someone's map of the same name, with a picture that no painter of ours would give."""
    Path("theirs").mkdir()
    Path("theirs/Mine.map").write_bytes(first["Mine.map"])
    Path("theirs/Mine.tga").write_bytes(first["Mine.tga"] + b"signed")
    return Path("theirs/Mine.map")


def test_a_replaced_map_is_kept_and_comes_back_whole(first):
    result = build(2, "--json")
    assert f'mapgen export "{EARLIER / "1"}"' in result.stderr
    assert json.loads(result.stdout)["kept"] == [str(EARLIER / "1")]
    assert (mapgen.load(MINE).seed, names(EARLIER / "1")) == (2, ["world.json"])
    done("export", EARLIER / "1")
    assert contents(MINE) == first
    assert mapgen.load(EARLIER / "2").seed == 2


def test_the_python_api_says_where_and_saves_no_path():
    assert str(EARLIER / "1") in mapgen.build(CHEAP, seed=2).warnings[-1]
    assert mapgen.load(MINE).warnings == []


def test_the_same_map_does_not_pile_up():
    build(1)
    done("export", MINE, "--set", "options.dominions.reveal=false")
    build(1, "--set", "theme=flat")
    build(1)
    assert not EARLIER.exists()
    for seed in (2, 1, 2, 1):
        build(seed)
    assert names(EARLIER) == ["1", "2"]


def test_candidates_are_kept_too():
    build(1, "--count", 1)
    assert "Mine_AA.earlier" in build(2, "--count", 1).stderr
    assert mapgen.load("out/Mine_AA.earlier/1").seed == 1


@pytest.mark.parametrize("release", ["8ab8a4b/worlds/dom5.json", "e0aaa49/worlds/populations.json"])
def test_the_folder_of_an_earlier_release_is_kept(release):
    shutil.copyfile(FROZEN / release, MINE / "world.json")
    (MINE / publishing.MANIFEST).unlink()
    (MINE / publishing.MANIFEST).write_text(json.dumps({"files": publishing.digests_of(MINE)}))
    build(2)
    assert (EARLIER / "1/world.json").read_bytes() == (FROZEN / release).read_bytes()


def test_a_hand_edited_world_exports_in_place_and_outlives_force():
    world = json.loads((MINE / "world.json").read_text())
    world["planes"][0]["provinces"][0]["name"] = "By Hand"
    (MINE / "world.json").write_text(json.dumps(world))
    for _ in range(2):
        done("export", MINE)
    assert not EARLIER.exists()
    assert run("build", "my.yaml").exit_code == 2
    build(1, "--force")
    assert mapgen.load(EARLIER / "1").provinces[0].name == "By Hand"


def test_force_keeps_a_hand_edited_map_file():
    append(MINE / "Mine.map", "-- by hand\n")
    assert "Mine.map from" in done("export", MINE, "--force").stderr
    assert (EARLIER / "1/Mine.map").read_text().endswith("-- by hand\n")


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("{")])
def test_without_a_sound_world_every_file_is_kept(first, damage):
    damage(MINE / "world.json")
    build(2, "--force")
    assert all((EARLIER / "1" / n).read_bytes() == first[n] for n in ("Mine.map", "Mine.tga"))


def test_no_plane_or_picture_of_another_map_stays_for_the_game_to_load():
    build(1, "--set", "options.chunks.caves=true")
    append(MINE / "Mine_plane2.map", "-- by hand\n")
    (MINE / "Mine_forest.tga").write_text("my painting")
    (MINE / "notes.txt").write_text("mine")
    build(2)
    assert names(MINE) == [
        *("Mine.map", "Mine.tga", "notes.txt", "report.html", "report.json", "world.json")
    ]
    assert names(EARLIER / "2") == ["Mine_forest.tga", "Mine_plane2.map", "world.json"]


def test_a_map_that_cannot_be_kept_is_not_replaced(first, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copy2", full)
    with pytest.raises(mapgen.InputError, match=r"No space left.* cannot be kept"):
        mapgen.build(CHEAP, seed=2)
    assert contents(MINE) == first


def test_a_trace_takes_no_maps_place(first):
    for out in ("out", "other"):
        assert run("build", "my.yaml", "--trace", "out", "--out", out).exit_code == 2
    assert contents(MINE) == first


def test_an_import_keeps_the_map_before_it_and_is_kept_with_its_picture(theirs, first):
    assert str(EARLIER / "1") in mapgen.import_map(theirs).warnings[-1]
    assert (EARLIER / "1/world.json").read_bytes() == first["world.json"]
    imported = contents(MINE)
    append("theirs/Mine.tga", "again")
    done("import", theirs)
    done("export", EARLIER / "2")
    assert contents(MINE) == imported


def test_exporting_only_a_preview_takes_nothing_from_an_imported_map(theirs):
    done("import", theirs, "--out", "in")
    for out in ("in", "in", "elsewhere"):
        done("export", "in/Mine", "--out", out, "--set", "export=[preview]")
    assert contents(Path("theirs")).items() <= contents(Path("in/Mine")).items()
    done("export", "elsewhere/Mine", "--out", "elsewhere", "--set", "export=[dominions]")
    assert contents(Path("theirs")).items() <= contents(Path("elsewhere/Mine")).items()


def test_the_authors_other_files_are_copied_or_named(theirs):
    kept = {"README.txt": b"Hello", "Mine.dm": b"#modname", "dom6ws.txt": b'Visibility = "Public"'}
    for name, content in (kept | {"diary.txt": b"", "Mine.psd": b""}).items():
        Path("theirs", name).write_bytes(content)
    assert "not copied from the map's folder: Mine.psd, diary.txt" in done("import", theirs).stderr
    done("export", MINE, "--out", "again", "--zip")
    assert kept.items() <= contents(Path("again/Mine")).items()
    with zipfile.ZipFile("again/Mine/Mine.zip") as archive:
        assert archive.namelist() == ["Mine/Mine.map", "Mine/Mine.tga", "Mine/README.txt"]


def test_the_files_of_a_neighbouring_map_are_left_alone(theirs):
    for name in ("Mine2.map", "Mine2.txt", "README.txt", "Mine.txt"):
        Path("theirs", name).write_text("")
    world = mapgen.import_map(theirs, write=False)
    assert (list(world.origin.other_files), world.warnings) == (["Mine.txt"], [])


@pytest.mark.parametrize("name", ["../README.txt", "Mine.map", "report.html"])
def test_a_world_can_bring_only_documents(theirs, name):
    Path("theirs/README.txt").write_text("Hello")
    done("import", theirs)
    (MINE / "world.json").write_text((MINE / "world.json").read_text().replace("README.txt", name))
    with pytest.raises(mapgen.InputError, match="not the name of a file that goes with a map"):
        mapgen.load(MINE)


@pytest.mark.parametrize(
    ("folder", "put"),
    [
        ("maps", ["--install"]),
        ("maps", ["--out", "maps"]),
        ("server", ["--install", "server"]),
    ],
)
def test_out_passes_no_guard_for_running_games(first, folder, put):
    build(1, *put)
    for flags in (["--seed", 2], ["--set", "export=[svg]"], ["--seed", 2, "--install", folder]):
        result = run("build", "my.yaml", "--out", folder, *flags)
        assert (result.exit_code, "a running game may need" in result.stderr) == (2, True)
    with pytest.raises(mapgen.InputError, match="a running game may need"):
        mapgen.build(CHEAP, seed=2, out=folder)
    assert Path(folder, "Mine/Mine.map").read_bytes() == first["Mine.map"]
    build(2, "--out", folder, "--force")
    assert (names(folder), names("data/earlier/Mine")) == (["Mine"], ["1"])


def test_out_replaces_nobody_elses_installed_map(theirs):
    shutil.copytree("theirs", "maps/Mine")
    assert "someone else's map" in run("build", "my.yaml", "--out", "maps", "--force").stderr
    assert contents(Path("maps/Mine")) == contents(Path("theirs"))


def test_an_install_by_force_keeps_another_map_but_not_the_same_one(first):
    build(1, "--install")
    build(2, "--install", "--force")
    done("export", MINE, "--install", "--force", "--set", "options.dominions.reveal=false")
    assert names("data/earlier/Mine") == ["1"]
    assert Path("data/earlier/Mine/1/Mine.tga").read_bytes() == first["Mine.tga"]
