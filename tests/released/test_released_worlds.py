"""Worlds that the releases saved open whole, and are judged by the rules that they carry."""

import json
import shutil

import numpy as np
import pytest

import mapgen
from tests.released.using import FIRST, SECOND, answer, expected, read_json, run, stored, verdict

# What a key means when a file leaves it out.
PROVINCE = dict.fromkeys(["start", "gate", "population", "chunk", "cell"]) | {
    "throne": False,
    "pinned": False,
    "data": {},
}
CONNECTION = {"kind": "open", "diagonal": False, "pinned": False, "data": {}}


def plain(value):
    if isinstance(value, list | tuple | np.ndarray):
        return [plain(each) for each in value]
    return value


def assert_has(thing, fields):
    assert {key: plain(getattr(thing, key)) for key in fields} == fields


def assert_whole(world, saved):
    assert_has(world, {key: saved[key] for key in ("name", "seed", "data")})
    assert_has(world, {key: saved["preset"][key] for key in ("game", "wrap")})
    assert set(saved["warnings"]) <= set(world.warnings)
    for player, entry in zip(world.players, saved["players"], strict=True):
        assert_has(player, entry)
    for plane, entry in zip(world.planes, saved["planes"], strict=True):
        assert_plane_whole(plane, entry)


def assert_plane_whole(plane, saved):
    assert_has(plane.torus, {"size": [saved["width"], saved["height"]], "wraps": saved["wrap"]})
    assert_has(plane, {"underground": saved["underground"], "data": saved.get("data", {})})
    assert_has(plane.lattice, saved["lattice"] or {})
    for province, entry in zip(plane.provinces, saved["provinces"], strict=True):
        assert_has(province, PROVINCE | entry)
    for connection, entry in zip(plane.connections, saved["connections"], strict=True):
        a, b = connection.a, connection.b
        assert [a.id, b.id] == entry["between"]
        shift = np.multiply(entry.get("offset", 0), plane.torus.size)
        assert plain(plane.step(a, connection)) == plain(b.centre + shift - a.centre)
        assert_has(connection, {key: entry.get(key, value) for key, value in CONNECTION.items()})
        if points := entry.get("bezier") or entry.get("line"):  # an imported map stores none
            points = plain(np.reshape(points, (-1, 2)))
            assert_has(connection.border, {"points": points, "bezier": "bezier" in entry})
    for decoration, entry in zip(plane.decorations, saved.get("decorations", []), strict=True):
        assert_has(decoration, entry.get("shape") or entry["label"])


def saved_at(path):
    return read_json(path / "world.json" if path.is_dir() else path)


@stored("worlds/*")
def test_a_world_loads_whole(path):
    assert_whole(mapgen.load(path), saved_at(path))


@stored("worlds/*")
def test_a_world_exports_whole_with_the_same_figures(path, tmp_path):
    name, saved, was = path.stem, saved_at(path), expected(path.parents[1])["worlds"][path.stem]
    folder = tmp_path / name
    assert run("export", path, "--out", tmp_path).exit_code == 0
    if was["status"]:  # its release refused to export it, so there are no figures to compare
        return
    assert_whole(mapgen.load(folder), saved)
    game_maps = "".join(each.read_text("ascii") for each in folder.glob("*.map"))
    for player in saved["players"]:
        assert player["nation_id"] is None or f"#specstart {player['nation_id']} " in game_maps
    commands = [line for p in saved["planes"][0]["provinces"] for line in p.get("commands", [])]
    assert all(line in game_maps for line in [*commands, *saved.get("commands", [])])
    assert ("#setland 3\n#fort 1" in game_maps) == ("imported" in saved)

    # The rules must also survive being saved anew.
    bare = ["--set", "export=[]", "--set", "validate=[]"]
    assert run("export", folder, "--out", tmp_path / "again", *bare).exit_code == 0
    for each in (folder, tmp_path / "again" / name):
        found = verdict(read_json(each / "report.json"))
        assert found["missed"] == was["missed"]
        for figure, values in was["fairness"].items():
            assert found["fairness"][figure] == pytest.approx(values)


def test_a_worlds_rules_move_from_balance_to_the_fairness_key():
    world = mapgen.load(SECOND / "worlds/populations.json")
    rules = world.preset["fairness"]
    assert (rules["ring"], rules["limits"]["territory"], rules["limits"]["reach"]) == (4, 0.3, 3)
    assert (world.rules.ring, world.rules.limits.territory, world.rules.play) == (4, 0.3, False)
    assert "ring" not in world.preset["populate"][2]["balance"]


def test_a_strict_world_that_misses_by_the_measured_yields_exports_and_names_the_miss(tmp_path):
    saved = read_json(FIRST / "worlds/strict_missed.json")
    for province in saved["planes"][0]["provinces"]:
        province.pop("population", None)
    (tmp_path / "rolled.json").write_text(json.dumps(saved))
    result = run("export", tmp_path / "rolled.json", "--out", tmp_path)
    assert result.exit_code == 0
    report = read_json(tmp_path / "strict_missed/report.json")
    assert "strict was switched off" in report["warnings"][-1]
    assert "worth" in [miss["figure"] for miss in report["misses"]]


@stored("worlds/*")
def test_a_world_gets_the_measured_yields_and_exports_the_populations_it_had(path, tmp_path):
    world, saved = mapgen.load(path), saved_at(path)
    assert (world.rules.weights.swamp, world.rules.resources.small) == (0.3, 0.65)
    run("export", path, "--out", tmp_path, "--set", "validate=[]", "--set", "export=[dominions]")
    lines = "".join(each.read_text("ascii") for each in tmp_path.glob("*/*.map")).splitlines()
    written = [int(line.split()[1]) for line in lines if line.startswith("#population")]
    had = [
        p["population"]
        for plane in saved["planes"]
        for p in plane["provinces"]
        if "population" in p
    ]
    assert sorted(written) == sorted(had)


def test_a_hosts_own_weights_outlast_the_change_of_defaults():
    weights = mapgen.load(FIRST / "worlds/strict_missed.json").rules.weights
    assert (weights.farm, weights.forest, weights.large, weights.highland) == (3, 0.2, 2, 0.79)


def test_a_world_keeps_its_theme_and_its_plugins_options(tmp_path):
    assert run("export", FIRST / "worlds/plugins.json", "--out", tmp_path).exit_code == 0
    folder = tmp_path / "plugins"
    changes = ["--set", "export=[svg, geojson]"]
    assert run("export", folder, "--out", tmp_path, *changes).exit_code == 0
    assert "#335522" in (folder / "world.json").read_text("utf-8")
    world, features = mapgen.load(folder), read_json(folder / "plugins.geojson")["features"]
    in_pixels = [[each.x, world.surface.torus.height - each.y] for each in world.provinces]
    assert [each["properties"]["centre"] for each in features] == in_pixels


def test_check_measures_a_released_map_as_it_did(tmp_path):
    for name in ("Built.map", "Built.tga"):
        shutil.copy(FIRST / "out/Built" / name, tmp_path)
    assert verdict(answer("check", tmp_path / "Built.map")) == expected(FIRST)["check"]
    assert run("check", tmp_path / "Built.map").exit_code == 0
    (tmp_path / "Built.tga").unlink()
    assert run("check", tmp_path / "Built.map").exit_code == 1
    assert run("check", tmp_path / "Missing.map").exit_code == 2


@stored("out/Built")
def test_a_released_folder_is_still_known_as_mapgens_own(path, tmp_path):
    folder = shutil.copytree(path, tmp_path / "Built")
    (folder / "notes.txt").write_text("mine")
    repaint = ["--out", tmp_path, "--set", "theme={base: flat, colours: {plains: '#102030'}}"]
    assert run("export", folder, *repaint).exit_code == 0
    assert (folder / "Built.tga").read_bytes() != (path / "Built.tga").read_bytes()
    assert (folder / "notes.txt").read_text() == "mine"


def test_an_imported_world_with_an_unreachable_victory_still_exports(tmp_path):
    folder = shutil.copytree(SECOND / "worlds/imported", tmp_path / "old")
    saved = read_json(folder / "world.json")
    saved["preset"]["export"] = [{"dominions": {"ascension_points": 600}}]
    (folder / "world.json").write_text(json.dumps(saved))
    result = run("export", folder, "--out", tmp_path / "new")
    assert result.exit_code == 0 and "left out of the .map" in result.output
    (written,) = tmp_path.glob("new/*/*.map")
    assert "#victorycondition" not in written.read_text("ascii")
