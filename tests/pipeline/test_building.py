import errno
import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

import mapgen
from mapgen.model.output import Output
from mapgen.pipeline.running import publishing
from tests.making import SMALL, contents, run

PRESET = SMALL | {"name": "Mine", "populate": ["terrain", "names"]}


@pytest.fixture
def preset(tmp_path):
    path = tmp_path / "preset.yaml"
    path.write_text(json.dumps(PRESET | {"export": ["dominions"]}))
    return path


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    out = tmp_path_factory.mktemp("original")
    mapgen.build(PRESET, out=out)
    return out


@pytest.fixture
def out(original, tmp_path):
    return shutil.copytree(original, tmp_path / "out")


def test_the_main_job(tmp_path):
    result = run("build", "8player", "--seed", 5, "--out", tmp_path, "--json", "--zip")
    assert result.exit_code == 0
    summary = json.loads(result.stdout)
    name, folder = summary["name"], Path(summary["folder"])
    endings = [".map", ".svg", ".tga", ".zip", "_lobby.png", "_preview.png", "_winter.tga"]
    expected = [name + ending for ending in endings] + ["report.html", "report.json", "world.json"]
    assert [Path(path).name for path in summary["files"]] == expected
    assert summary["seed"] == 5
    assert {"chunks", "balance", "dominions", "grid"} < set(summary["seconds"])
    assert "16x8 provinces at 192x192 px, 4x4 chunks" in result.stderr
    with zipfile.ZipFile(folder / f"{name}.zip") as archive:
        assert f"{name}/{name}.map" in archive.namelist()
        # The files must stay small enough to share. They measure 16 MB, and 7.7 MB zipped.
        assert sum(entry.file_size for entry in archive.infolist()) < 30e6
    assert (folder / f"{name}.zip").stat().st_size < 10e6
    assert not mapgen.check(folder / f"{name}.map").faults


def test_the_same_seed_gives_the_same_bytes_in_any_process(tmp_path):
    arguments = ["build", "mixed", "--seed", "7", "--set", "layout.chunks.pitch=64"]
    arguments += ["--set", "name=Same", "--set", "players=EA Ulm, Berytos, R'lyeh, Agartha"]
    assert run(*arguments, "--out", tmp_path / "here").exit_code == 0
    subprocess.run(
        [sys.executable, "-m", "mapgen", *arguments, "--out", tmp_path / "there"],
        check=True,
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": "random"},
    )
    assert contents(tmp_path / "here" / "Same") == contents(tmp_path / "there" / "Same")


def test_help_imports_no_heavy_library():
    script = "import sys, mapgen.cli as c; c.main(['-h'], standalone_mode=False)"
    script += "; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], check=True, capture_output=True, text=True
    )
    assert {"numpy", "pydantic", "networkx", "PIL", "rich"}.isdisjoint(loaded.stdout.split())


def test_rebuilding_drops_stale_files_and_keeps_the_users(out):
    (out / "Mine" / "notes.txt").write_text("mine")
    (out / "Mine" / "old").mkdir()
    (out / "Mine" / "old" / "turn.2h").write_text("orders")
    mapgen.build(PRESET, out=out, overrides={"export": "svg"})
    assert not (out / "Mine" / "Mine.tga").exists()
    assert (out / "Mine" / "notes.txt").read_text() == "mine"
    assert (out / "Mine" / "old" / "turn.2h").read_text() == "orders"
    assert [path.name for path in out.iterdir()] == ["Mine"]


@pytest.mark.parametrize("cause", ["changed since", "not mapgen's"])
def test_a_file_that_is_not_ours_needs_force(out, preset, cause):
    (out / "Mine" / "Mine.map").write_text("-- by hand")
    if cause == "not mapgen's":
        (out / "Mine" / publishing.MANIFEST).unlink()
    before = contents(out / "Mine")
    result = run("build", preset, "--out", out)
    assert result.exit_code == 2
    assert f"Mine.map ({cause}" in result.stderr
    assert contents(out / "Mine") == before
    assert run("build", preset, "--out", out, "--force").exit_code == 0
    assert "#dom2title" in (out / "Mine" / "Mine.map").read_text()


@pytest.mark.parametrize(
    ("trouble", "raised", "words"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), mapgen.InputError, "No space left"),
        (KeyboardInterrupt("stop"), KeyboardInterrupt, "stop"),
    ],
)
def test_trouble_while_writing_leaves_the_earlier_map_whole(
    out, monkeypatch, trouble, raised, words
):
    before, write = contents(out / "Mine"), Output.write

    def failing(self, name, content):
        if name.endswith(".svg"):
            raise trouble
        return write(self, name, content)

    monkeypatch.setattr(Output, "write", failing)
    with pytest.raises(raised, match=words):
        mapgen.build(PRESET, seed=2, out=out)
    assert contents(out / "Mine") == before
    assert [path.name for path in out.iterdir()] == ["Mine"]


@pytest.mark.parametrize("ending", ["_winter.tga", "_preview.png"])
def test_a_full_disk_is_noticed_by_the_core_that_encodes(out, monkeypatch, ending):
    before, save = contents(out / "Mine"), Image.Image.save

    def failing(self, path, *arguments, **options):
        if str(path).endswith(ending):
            raise OSError(errno.ENOSPC, "No space left on device")
        save(self, path, *arguments, **options)

    monkeypatch.setattr(Image.Image, "save", failing)
    with pytest.raises(mapgen.InputError, match="No space left"):
        mapgen.build(PRESET, seed=2, out=out)
    assert contents(out / "Mine") == before


def slow_the_encoder(monkeypatch):
    save = Image.Image.save

    def slowly(*arguments, **options):
        time.sleep(0.1)
        save(*arguments, **options)

    monkeypatch.setattr(Image.Image, "save", slowly)


def test_a_plugin_finds_the_pictures_of_earlier_stages_whole(tmp_path, monkeypatch):
    seen = {}

    @mapgen.stage("export")
    def look(world, options, rng):
        seen.update(contents(world.output.folder))
        return world

    slow_the_encoder(monkeypatch)
    mapgen.build(
        PRESET | {"export": ["dominions", "preview", "look"]}, plugins=[look], out=tmp_path
    )
    for name in ("Mine.tga", "Mine_winter.tga", "Mine_preview.png"):
        assert seen[name] == (tmp_path / "Mine" / name).read_bytes()


def test_a_kill_between_two_renames_is_undone_by_the_next_run(out):
    before = contents(out / "Mine")
    (out / "Mine").rename(out / ".Mine.mapgen-old")
    with publishing.staging(out / "Mine"):
        assert contents(out / "Mine") == before


def test_another_runs_kill_during_a_build_loses_none_of_the_users_files(out):
    (out / "Mine" / "notes.txt").write_text("mine")
    with publishing.staging(out / "Mine") as folder:
        (out / "Mine").rename(out / ".Mine.mapgen-old")
        with publishing.replacing(folder, out / "Mine") as replacement:
            assert replacement.users_files() == ["notes.txt"]
    assert [path.name for path in out.iterdir()] == ["Mine"]


def test_a_failed_validation_publishes_nothing(tmp_path, preset):
    plugin = tmp_path / "vandal.py"
    plugin.write_text(
        "import mapgen\n"
        "@mapgen.stage('export')\n"
        "def vandal(world, options, rng):\n"
        "    path = world.output.path('Mine.map')\n"
        "    path.write_text(path.read_text().replace('#neighbour 1 ', '-- ', 1))\n"
        "    return world\n"
    )
    changes = ["--plugin", plugin, "--set", "export=[dominions, vandal]"]
    result = run("build", preset, "--out", tmp_path / "out", *changes)
    assert result.exit_code == 1
    assert "error: readback:" in result.stderr
    assert not list((tmp_path / "out").iterdir())


def test_publishing_at_once_leaves_one_whole_folder(tmp_path):
    def publish(version):
        with publishing.staging(tmp_path / "Map") as folder:
            for name in "abcdef":
                (folder / f"{name}.png").write_text(str(version))
            publishing.publish_pictures(folder, tmp_path / "Map")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(publish, range(60)))
    assert len({(tmp_path / "Map" / f"{name}.png").read_text() for name in "abcdef"}) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["Map"]


def test_an_output_folder_that_cannot_be_made_is_a_clear_error(tmp_path, preset):
    result = run("build", preset, "--out", preset / "below")
    assert result.exit_code == 2
    assert "cannot write" in result.stderr


def test_install_copies_game_files_and_replaces_no_other_map(tmp_path, preset):
    maps, arguments = tmp_path / "maps", ["build", preset, "--out", tmp_path / "out", "--install"]
    assert [run(*arguments, maps).exit_code for _ in range(2)] == [0, 0]
    installed = contents(maps / "Mine")
    assert set(installed) == {"Mine.map", "Mine.tga", "Mine_winter.tga", publishing.MANIFEST}
    assert "another version" in run(*arguments, maps, "--seed", 2).stderr
    (maps / "Mine" / publishing.MANIFEST).unlink()
    assert "someone else's map" in run(*arguments, maps, "--seed", 2, "--force").stderr
    assert (maps / "Mine" / "Mine.map").read_bytes() == installed["Mine.map"]


def test_candidates_are_the_maps_of_their_seeds(tmp_path, preset):
    preset.write_text(json.dumps(PRESET))
    summary = json.loads(run("build", preset, "--out", tmp_path, "--count", 2, "--json").stdout)
    assert [(c["name"], c["seed"]) for c in summary["candidates"]] == [
        ("Mine_AA", 1),
        ("Mine_AB", 2),
    ]
    with Image.open(summary["contact_sheet"]) as sheet:
        assert sheet.width > 2 * 640  # two pictures side by side, of 640 pixels each
    mapgen.build(PRESET | {"name": "Mine_AB"}, seed=2, out=tmp_path / "alone")
    assert contents(tmp_path / "Mine_AB") == contents(tmp_path / "alone" / "Mine_AB")


def test_escape_codes_in_a_preset_do_not_reach_the_terminal(tmp_path):
    (tmp_path / "odd.yaml").write_text('players: 2\n"\\e[31mred": 1\n')
    stderr = run("build", tmp_path / "odd.yaml").stderr
    assert "\\x1b[31mred" in stderr
    assert "\x1b" not in stderr


def test_a_stage_from_the_calling_program_joins_a_build(tmp_path):
    @mapgen.stage("export")
    def rival_report(world, options, rng):
        world.output.write("report.html", "mine")
        return world

    with pytest.raises(mapgen.StageError, match=r"'rival_report' changed the file report\.html"):
        mapgen.build(PRESET | {"export": "rival_report"}, plugins=[rival_report], out=tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no read-only folders of this kind")
def test_a_read_only_map_is_not_replaced(out):
    before = contents(out / "Mine")
    (out / "Mine").chmod(0o555)
    try:
        with pytest.raises(mapgen.InputError, match="the folder is read-only"):
            mapgen.build(PRESET, seed=2, out=out, force=True)
    finally:
        (out / "Mine").chmod(0o755)
    assert contents(out / "Mine") == before
    assert [path.name for path in out.iterdir()] == ["Mine"]
