"""What a host is told and handed, and how it gets into the game's folder."""

import errno
import html
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import mapgen
from mapgen.dominions.install import maps_folder
from mapgen.dominions.limits import MAX_DESCRIPTION
from mapgen.pipeline.running import jobs, publishing
from tests.making import CHEAP, contents, map_lines, planned_text, run


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    out = tmp_path_factory.mktemp("original")
    mapgen.build(CHEAP | {"players": ["EA Ulm", "EA Caelum"]}, out=out)
    return out


@pytest.fixture
def built(original, tmp_path):
    return shutil.copytree(original, tmp_path / "out") / "Mine"


def export(folder, *flags):
    return run("export", folder, "--out", folder.parent, *flags)


@pytest.mark.parametrize(("game", "side"), [("dom5", 128), ("dom6", 256)])
def test_the_workshops_files_are_written_and_installed(built, tmp_path, game, side):
    assert (
        export(built, "--set", f"game={game}", "--workshop", "--install", tmp_path).exit_code == 0
    )
    assert (tmp_path / f"Mine/{game}ws.txt").read_text() == 'Visibility = "Private"\n'
    with Image.open(tmp_path / "Mine/banner.png") as banner:
        assert banner.size == (side, side)


@pytest.mark.parametrize("own", ["Be nice.", "x" * MAX_DESCRIPTION])
def test_a_description_keeps_the_set_up_line(built, own):
    result = export(built, "--set", f"options.dominions.description={own}")
    (line,) = (each for each in map_lines(built.parent) if each.startswith("#description"))
    text = line.split('"')[1]
    # The set-up line takes less than the other 100 characters.
    assert text.startswith(own[:400]) and len(text) <= MAX_DESCRIPTION
    assert text.endswith("Throne sites: 2. Turn on special starting locations.")
    assert ("description is cut" in result.stderr) == (len(own) == MAX_DESCRIPTION)


def test_a_build_cuts_none_of_the_hosts_words(tmp_path):
    overrides = {"options.dominions.description": "x" * MAX_DESCRIPTION}
    with pytest.raises(mapgen.InputError, match=r"description.*leaves room for \d+ characters"):
        mapgen.build(CHEAP, overrides=overrides, out=tmp_path)


def test_the_reports_settings_build_the_same_map(built, tmp_path):
    page = (built / "report.html").read_text("utf-8")
    (tmp_path / "again.yaml").write_text(
        html.unescape(re.search("(?s)<pre.*?>(.*)</pre>", page)[1])
    )
    mapgen.build(tmp_path / "again.yaml", out=tmp_path / "again")
    assert contents(tmp_path / "again/Mine") == contents(built)
    assert json.loads((built / "report.json").read_text())["settings"]["seed"] == 1


def test_one_province_count_on_a_map_with_walls_and_seas(tmp_path):
    (tmp_path / "my.yaml").write_text(json.dumps(CHEAP | {"players": "EA Agartha, Ulm, Pelagia"}))
    summary = run("build", tmp_path / "my.yaml", "--out", tmp_path).stderr
    provinces = mapgen.load(tmp_path / "Mine").provinces
    count = sum(each.terrain != "wall" for each in provinces)
    assert count < len(provinces)
    assert set(re.findall(r"(\d+) provinces", summary)) == {str(count)}
    assert f" {count} provinces" in (tmp_path / "Mine/report.html").read_text("utf-8")
    assert f"Provinces: {count}." in " ".join(map_lines(tmp_path))


@pytest.mark.parametrize(
    ("players", "words"),
    [
        ("{team: A, nation: EA Ulm}, {team: A, nation: Ur}, {team: B}", "differ in size"),
        ("{team: A, nation: EA Pelagia}, {team: B, nation: Ulm}", None),
        ("{team: A}, {team: B}", None),
        ("{nation: EA Pelagia, realm: land}, any", "EA Pelagia is a sea nation"),
        ("{nation: EA Ulm, realm: cave}, any", "EA Ulm is a land nation"),
        ("{nation: EA Abysia, realm: cave}, {nation: Ulm, realm: coast}", None),
    ],
)
def test_warnings_about_the_lobby(tmp_path, players, words):
    warnings = planned_text(tmp_path, f"players: [{players}]").world.warnings
    assert words in warnings[-1] if words else warnings == []


def test_teams_are_told_to_create_a_disciple_game(tmp_path):
    mapgen.build(CHEAP | {"players": [{"team": "A"}, {"team": "B"}]}, out=tmp_path)
    assert "Create a disciple game." in " ".join(map_lines(tmp_path))


def test_a_large_output_gets_a_warning(built, monkeypatch):
    assert " MB" not in export(built).stderr
    monkeypatch.setattr(jobs, "LARGE_OUTPUT", 1000)
    assert "warning: the map's files take" in export(built).stderr


def test_a_hand_edited_map_is_kept_with_advice(built, tmp_path):
    with (built / "Mine.map").open("a") as file:
        file.write('#setland 3\n#commander "Fire Lord"\n')
    at_home, elsewhere = export(built), run("export", built, "--out", tmp_path / "other")
    assert (at_home.exit_code, elsewhere.exit_code) == (2, 0)
    assert "scenario:" in at_home.stderr and "scenario:" in elsewhere.stderr
    assert "mapgen import" in at_home.stderr and "mapgen import" in elsewhere.stderr
    assert "Fire Lord" in (built / "Mine.map").read_text()
    assert run("import", built / "Mine.map", "--out", tmp_path / "kept").exit_code == 0
    assert run("export", tmp_path / "kept/Mine", "--out", tmp_path / "again").exit_code == 0
    assert (tmp_path / "again/Mine/Mine.map").read_bytes() == (built / "Mine.map").read_bytes()


def edited(folder, index, version=2, **changes):
    saved = json.loads((folder / "world.json").read_text())
    saved["players"][index] |= changes
    (folder / "world.json").write_text(json.dumps(saved | {"format": version}, indent=1))
    return folder


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"nation": "EA Marverny"}, "Did you mean 'EA Marverni'?"),
        ({"nation": "EA Marverny", "nation_id": None}, "Did you mean 'EA Marverni'?"),
        ({"team": 1}, "give every player a team"),
    ],
)
def test_edited_players_are_refused_as_a_presets_are(built, changes, words):
    result = export(edited(built, 1, **changes))
    assert result.exit_code == 2
    assert re.search(rf"world\.json:\d+: player 2: .*{re.escape(words)}", result.stderr)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"nation": "MA Man", "nation_id": None}, "mixed eras (EA, MA)"),
        ({"nation": "EA Pelagia", "nation_id": None}, "is a sea nation"),
        ({"nation": "Moonfolk"}, "its start goes to EA Caelum"),
        ({"team": 1, "version": 1}, "give every player a team"),
    ],
)
def test_edited_players_are_warned_of_and_open_again(built, changes, words):
    result = export(edited(built, 1, **changes))
    assert (result.exit_code, words in result.stderr) == (0, True)
    assert words in " ".join(mapgen.load(built).warnings)


def test_the_games_variables_move_the_maps_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("DOM5_CONF", str(tmp_path / "five"))
    monkeypatch.setenv("DOM6_CONF", str(tmp_path / "six"))
    monkeypatch.setenv("DOM6_LOCALMAPS", str(tmp_path / "own"))
    assert [maps_folder("dom5"), maps_folder("dom6")] == [tmp_path / "five/maps", tmp_path / "own"]


def test_a_folder_without_a_map_is_nobodys_map(built, tmp_path):
    (tmp_path / "maps/Mine").mkdir(parents=True)
    (tmp_path / "maps/Mine/.DS_Store").write_text("kept")
    assert export(built, "--install", tmp_path / "maps").exit_code == 0
    assert {"Mine.map", ".DS_Store"} < set(contents(tmp_path / "maps/Mine"))


def test_the_next_run_clears_what_a_killed_one_left(built, tmp_path):
    maps = tmp_path / "maps"
    script = (
        "import os, pathlib, sys; from mapgen.pipeline.running.publishing import staging\n"
        "with staging(pathlib.Path(sys.argv[1])) as folder: os._exit(9)"
    )
    export(built, "--install", maps)
    subprocess.run([sys.executable, "-c", script, maps / "Other"], check=False)
    assert list(maps.glob(".Other*"))
    export(built, "--install", maps)
    assert [path.name for path in maps.iterdir()] == ["Mine"]


def test_a_running_builds_folder_is_left_alone(tmp_path):
    with publishing.staging(tmp_path / "One") as running, publishing.staging(tmp_path / "Two"):
        assert running.is_dir()
    assert list(tmp_path.iterdir()) == []


def refuse_renames(monkeypatch, times):
    replace, refusals = Path.replace, iter(range(times))

    def held(source, target):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied", str(source))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(publishing.rename.retry, "sleep", lambda seconds: None)


def test_a_briefly_held_folder_is_tried_again(built, monkeypatch):
    refuse_renames(monkeypatch, 3)
    assert export(built, "--set", "options.dominions.sail_distance=4").exit_code == 0
    assert "#saildist 4" in map_lines(built.parent)


@pytest.mark.skipif(sys.platform == "win32", reason="making a link takes a privilege")
def test_a_failed_rename_under_a_link_is_a_clear_error(built, tmp_path, monkeypatch):
    before = contents(built)
    (tmp_path / "link").symlink_to(built.parent)
    refuse_renames(monkeypatch, 1000)
    with pytest.raises(mapgen.InputError, match=r"cannot write .*Access is denied"):
        mapgen.build(CHEAP, out=tmp_path / "link")
    assert contents(built) == before
    assert [path.name for path in built.parent.iterdir()] == ["Mine"]
