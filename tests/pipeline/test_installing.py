"""--install and --zip, for Dominions and for a plugin's game alike."""

import errno
import json
import shutil
import zipfile

import pytest

from mapgen.model.output import Output
from tests.making import CHEAP, contents, run

PLUGIN = """
import mapgen

@mapgen.stage("export")
def chess(world, options, rng):
    world.output.write("chess/map.yml", world.name)
    world.output.write("chess/board/squares.txt", str(rng.random()))
    world.output.write("not_for_chess.txt", "")
    world.output.add_game_files("chess", {maps!r}, ["**/*"], inside="chess")
    return world
"""


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DOM6_LOCALMAPS", str(tmp_path / "dom6"))
    (tmp_path / "chess.py").write_text(PLUGIN.format(maps=str(tmp_path / "chess")))
    (tmp_path / "my.yaml").write_text(json.dumps(CHEAP | {"plugins": ["chess.py"]}))
    return lambda *flags: run("build", "my.yaml", *flags)


def names_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("[!.]*") if p.is_file())


def packed(path):
    with zipfile.ZipFile(path) as archive:
        assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        return archive.namelist()


def test_a_plugins_game_is_installed_and_zipped_with_the_same_guards(build, tmp_path):
    flags, installed = ("--set", "export=[chess]", "--zip", "--install"), tmp_path / "chess/Mine"
    assert [build(*flags).exit_code for _ in range(2)] == [0, 0]
    assert names_in(installed) == ["board/squares.txt", "map.yml"]
    assert packed("out/Mine/Mine.zip") == ["Mine/board/squares.txt", "Mine/map.yml"]
    first = (installed / "board/squares.txt").read_text()
    assert "another version" in build("--seed", 2, *flags).stderr
    assert (installed / "board/squares.txt").read_text() == first
    assert build("--seed", 2, "--force", *flags).exit_code == 0
    assert (installed / "board/squares.txt").read_text() != first
    (installed / ".mapgen.json").unlink()
    assert "someone else's map" in build("--force", *flags).stderr


def test_two_games_each_get_their_own_files(build, tmp_path):
    flags = ("--set", "export=[dominions, chess]", "--zip", "--install")
    assert "one folder cannot take" in build(*flags, "both").stderr
    assert build(*flags).exit_code == 0
    assert names_in(tmp_path / "dom6/Mine") == ["Mine.map", "Mine.tga"]
    assert names_in(tmp_path / "chess/Mine") == ["board/squares.txt", "map.yml"]
    assert packed("out/Mine/Mine.zip") == ["Mine/Mine.map", "Mine/Mine.tga"]
    assert packed("out/Mine/Mine_chess.zip") == ["Mine/board/squares.txt", "Mine/map.yml"]


@pytest.mark.parametrize("flag", ["--zip", "--install"])
def test_an_export_for_no_game_is_refused_and_writes_nothing(build, tmp_path, flag):
    result = build("--set", "export=[svg]", flag)
    assert (result.exit_code, f"{flag} needs the game's files" in result.stderr) == (2, True)
    assert not (tmp_path / "out/Mine").exists()


@pytest.mark.parametrize("wrong", [{"patterns": ["../*"]}, {"patterns": ["/a"]}, {"inside": ".."}])
def test_game_files_lie_in_the_maps_own_folder(tmp_path, wrong):
    with pytest.raises(ValueError, match=r"plain name|names nothing"):
        Output(tmp_path).add_game_files("chess", tmp_path, **{"patterns": ["*"]} | wrong)


def test_workshop_files_come_and_go_without_force(build, tmp_path):
    for flags, extras in ([], []), (["--workshop"], ["banner.png", "dom6ws.txt"]), ([], []):
        assert build(*flags, "--install").exit_code == 0
        assert names_in(tmp_path / "dom6/Mine") == ["Mine.map", "Mine.tga", *extras]


def test_an_install_onto_a_full_disk_is_a_clear_error(build, tmp_path, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    build("--install")
    before = contents(tmp_path / "dom6/Mine")
    monkeypatch.setattr(shutil, "copyfileobj", full)
    result = build("--seed", 2, "--force", "--install")
    assert (result.exit_code, "No space left" in result.stderr) == (2, True)
    assert contents(tmp_path / "dom6/Mine") == before
    assert [path.name for path in (tmp_path / "dom6").iterdir()] == ["Mine"]
