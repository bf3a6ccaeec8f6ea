"""`mapgen new-plugin` and `mapgen init`."""

import json
import runpy
from pathlib import Path

import pytest

import mapgen
from mapgen.pipeline.presets.layers import draft_of
from mapgen.pipeline.presets.plan import plan_build


@pytest.mark.parametrize("name", ["my-rivers", "class", "null"])
def test_a_new_plugin_its_preset_and_its_test_work_at_once(cli, name):
    cli("new-plugin", name)
    world = mapgen.build(f"{name}.yaml", seed=1, players=2, overrides={"style": []}, write=False)
    assert any(name in province.data for province in world.provinces)
    runpy.run_path(f"test_{name}.py")["test_it_keeps_the_contract_and_plants_forests"]()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *((name, "beginning with a letter") for name in ("My Stage", "../up", "9", "", "a.py")),
        *((name, "Python module") for name in ("random", "numpy", "mapgen", "conftest")),
        ("terrain", "a stage of that name"),
        ("con", "Windows"),
    ],
)
def test_a_name_that_would_not_work_is_refused(cli, name, reason):
    assert reason in cli("new-plugin", name, status=2).stderr
    assert [path.name for path in Path().iterdir()] == ["small.yaml"]


@pytest.mark.parametrize(
    ("command", "mine"),
    [
        (("new-plugin", "groves"), "test_groves.py"),
        (("init",), "preset.yaml"),
        (("init",), "mapgen.schema.json"),
    ],
)
def test_no_file_is_replaced_without_force(cli, command, mine):
    Path(mine).write_text("mine")
    assert mine in cli(*command, status=2).stderr
    assert {path.name for path in Path().iterdir()} == {"small.yaml", mine}
    assert Path(mine).read_text() == "mine"
    cli(*command, "--force")
    assert Path(mine).read_text() != "mine"


def test_init_writes_the_eight_player_preset_and_its_schema(cli):
    cli("init", "maps/my map.yaml")
    text = Path("maps/my map.yaml").read_text()
    assert text.startswith("# yaml-language-server: $schema=./mapgen.schema.json\n")
    assert 'mapgen build "my map.yaml"' in text
    assert "players" in json.loads(Path("maps/mapgen.schema.json").read_text())["properties"]
    mine, original = (plan_build(draft_of(each)) for each in ("maps/my map.yaml", "8player"))
    assert mine.world.preset == original.world.preset
    cli("init", "maps/second.yaml")


def test_init_says_why_it_cannot_write(cli):
    assert "cannot write" in cli("init", "small.yaml/mine.yaml", status=2).stderr
