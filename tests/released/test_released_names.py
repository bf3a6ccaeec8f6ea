"""Every name in the released manual, and in today's, is there."""

import json

import click
import pytest
from PIL import Image, ImageDraw

import mapgen
import mapgen.testing
from mapgen.cli import main
from mapgen.fairness.worlds import move_graph
from mapgen.testing import check_stage, sample_world
from tests.released.manual import names_in
from tests.released.using import FIRST, ROOT, SECOND, TINY, answer, expected, read_json

MANUALS = {"released": read_json(SECOND / "names.json"), "today": names_in(ROOT)}


@pytest.fixture(scope="module")
def owners(tmp_path_factory):
    """One of each thing whose members are public, by the name that the API page gives it."""
    found = {}

    @mapgen.stage("export")
    def peek(world: mapgen.World, options: mapgen.Options, rng: mapgen.Random) -> mapgen.World:
        found["output"] = world.output
        return world

    preset = TINY | {"export": ["peek"], "validate": []}
    world = mapgen.build(preset, plugins=[peek], out=tmp_path_factory.mktemp("out"))
    plane = world.surface
    return found | {
        "Label": mapgen.Label,
        "rules": world.rules,
        "graph": move_graph(world),
        "Shape": mapgen.Shape,
        "world": world,
        "player": world.players[0],
        "plane": plane,
        "torus": plane.torus,
        "triangle": plane.triangles()[0],
        "province": plane.provinces[0],
        "terrain": plane.provinces[0].terrain,
        "connection": plane.connections[0],
        "border": plane.connections[0].border,
        "result": mapgen.check(FIRST / "out/Built/Built.map"),
        "grid": mapgen.find_grid(points=[(10, 10), (80, 10), (220, 150), (360, 290)]),
    }


@pytest.mark.parametrize("manual", MANUALS)
def test_the_python_names_exist(manual, owners):
    def exists(name):
        owner, _, member = name.rpartition(".")
        holders = [owners[owner]] if owner else [mapgen, mapgen.testing]
        return any(hasattr(holder, member) for holder in holders)

    names = MANUALS[manual]["api"]
    assert {"build", "plane.flip"} < set(names)
    assert [name for name in names if not exists(name)] == []


@pytest.mark.parametrize("manual", MANUALS)
def test_the_commands_and_flags_exist(manual):
    context, offered = click.Context(main), set()
    for name in main.list_commands(context):
        options = main.get_command(context, name).get_params(context)
        flags = [flag for each in options for flag in (*each.opts, *each.secondary_opts)]
        offered |= {name, *(f"{name} {flag}" for flag in flags)}
    assert "build --seed" in MANUALS[manual]["commands"]
    assert set(MANUALS[manual]["commands"]) - offered == set()


def test_errors_keep_their_bases():
    for error in (mapgen.InputError, mapgen.CheckFailed, mapgen.StageError):
        assert issubclass(error, mapgen.MapgenError)
    assert issubclass(mapgen.OptionError, mapgen.InputError)
    assert issubclass(mapgen.GridError, ValueError)


def test_a_plugins_own_tests_still_run():
    assert len(sample_world(after="layout").starts) == 4
    world = check_stage("fan", plugins=[FIRST / "plugins/fan.py"], preset={"players": 2})
    assert world.surface.ownership().shape == world.surface.torus.size[::-1]


def key_paths(value, path=""):
    """Every key of a JSON value with the kind of what it holds, as in `faults[].code: text`."""
    if isinstance(value, dict):
        # The keys of `seconds` are whichever steps ran.
        inner = [] if path.endswith(".seconds") else value.items()
        return {f"{path}: object"}.union(*(key_paths(v, f"{path}.{key}") for key, v in inner))
    if isinstance(value, list):
        return {f"{path}: list"}.union(*(key_paths(each, f"{path}[]") for each in value))
    kinds = {str: "text", bool: "boolean", int: "number", float: "number"}
    return set() if value is None else {f"{path}: {kinds[type(value)]}"}


def json_answers(folder):
    """What each command prints with --json."""
    preset, out, picture = folder / "tiny.yaml", ["--out", folder / "out"], folder / "grid.png"
    preset.write_text(json.dumps(TINY))
    image = Image.new("RGB", (400, 400), "white")
    for at in range(10, 400, 40):
        ImageDraw.Draw(image).line([(at, 0), (at, 400)], "black", 2)
        ImageDraw.Draw(image).line([(0, at), (400, at)], "black", 2)
    image.save(picture)
    built, faulty = FIRST / "out/Built", folder / "Built.map"
    faulty.write_bytes((built / "Built.map").read_bytes())  # without its image
    return {
        "build": answer("build", preset, *out, "--zip", "--install", folder / "maps"),
        "build --count": answer("build", preset, *out, "--count", 1),
        "export": answer("export", built, *out),
        "check": answer("check", built / "Built.map"),
        "check, with a fault": answer("check", faulty),
        "grid": answer("grid", picture),
        "grid --point": answer("grid", *(f"--point={p}" for p in ("10,10", "80,10", "220,150"))),
        "grid, of several": answer("grid", picture, folder / "missing.png"),
        "stages": answer("stages", "bezier"),
        "presets": answer("presets"),
    }


def test_json_output_keeps_its_keys(tmp_path):
    answers = json_answers(tmp_path)
    for command, released in expected(FIRST)["json"].items():
        assert set(released) - key_paths(answers[command]) == set(), command
