"""The examples of the plugin and API pages run, and the API page lists the real API."""

import inspect
import re
import runpy
import shlex
from pathlib import Path

import pytest

import mapgen
import mapgen.testing
from mapgen.fairness.worlds import move_graph
from mapgen.model.output import Output
from mapgen.model.places import Place

DOCS = Path(__file__).parents[2] / "docs"
API = (DOCS / "api.md").read_text(encoding="utf-8")
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def follow(page, cli):
    """Do as a reader would: save titled blocks, and run the rest. Returns what Python defined."""
    names = {"__name__": "__main__"}
    for language, file, text in BLOCK.findall((DOCS / page).read_text(encoding="utf-8")):
        if file:
            Path(file).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(compile(text, page, "exec"), names)
        elif language == "sh":
            for line in text.splitlines():
                program, *arguments = shlex.split(line.partition(" > ")[0])
                assert program == "mapgen"
                cli(*arguments)
    return names


def test_the_tutorial_runs(cli):
    names = follow("plugins.md", cli)
    assert len(Path("out/Ashlands/eruptions.txt").read_text().splitlines()) == 2
    assert list(Path("trace/Ashlands").glob("*volcanoes.png"))
    assert len(names["plane"].decorations) == 2
    tests = [test for name, test in runpy.run_path("test_volcanoes.py").items() if "test_" in name]
    assert tests
    for test in tests:
        test()


def test_the_api_examples_run_and_every_listed_member_exists(cli):
    names = follow("api.md", cli)
    world = names["world"]
    plane, connection = world.surface, world.surface.connections[0]
    owners = {
        "world": world,
        "plane": plane,
        "player": world.players[0],
        "province": connection.a,
        "terrain": connection.a.terrain,
        "connection": connection,
        "lane": mapgen.Lane(a=connection.a, b=connection.b),
        "border": connection.border,
        "triangle": plane.triangles()[0],
        "torus": plane.torus,
        "output": Output(Path()),
        "result": names["result"],
        "grid": names["grid"],
        "rules": world.rules,
        "graph": move_graph(world),
    }
    members = set(re.findall(r"`([a-z]+)\.(\w+)", API)) - {("world", "json"), ("mapgen", "testing")}
    assert {owner for owner, _ in members} == set(owners)
    assert [each for each in members if each[1] not in dir(owners[each[0]])] == []


def public(name):
    return getattr(mapgen.testing if name in mapgen.testing.__all__ else mapgen, name)


def test_the_api_page_lists_exactly_the_public_names():
    listed = re.findall(r"^\| `(\w+)[`(]", API, re.MULTILINE)
    assert sorted([*listed, "testing"]) == sorted([*mapgen.__all__, *mapgen.testing.__all__])


@pytest.mark.parametrize(("name", "listed"), re.findall(r"^\| `(\w+)\((.*?)\)`", API, re.MULTILINE))
def test_the_api_page_gives_the_real_parameters(name, listed):
    parameters = re.findall(r"(?:^|, )(\w+)", listed)
    real = list(inspect.signature(public(name)).parameters)
    if inspect.isclass(public(name)) and issubclass(public(name), Place):  # it lists theirs once
        real = [each for each in real if each not in inspect.signature(Place).parameters]
    assert parameters == real


@pytest.mark.parametrize("name", ["Terrain", "Size", "BorderKind", "Climate", "MagicPath", "Realm"])
def test_the_api_page_gives_every_kind(name):
    assert f"| `{name}` | {', '.join(public(name))} |" in API
