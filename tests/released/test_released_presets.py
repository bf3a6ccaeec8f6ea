"""The released stages and their options, presets, plugins and theme file."""

import pytest

import mapgen
from mapgen.documents.yaml_file import read_yaml
from mapgen.pipeline.presets.layers import draft_of
from mapgen.pipeline.presets.plan import plan_build
from tests.released.using import (
    FIRST,
    SECOND,
    TINY,
    answer,
    expected,
    plan,
    plan_option,
    read_json,
    stored,
)

# A limit of 2 was mostly meant as 2%. It is refused, and the message has the spelling of 200%.
RESPELT = {("limits.territory", "2"): "200%", ("limits.worth", "2"): "200%"}


@pytest.mark.parametrize(("name", "released"), expected(FIRST)["stages"].items())
def test_a_stage_keeps_its_place_and_takes_its_released_options(name, released):
    (stage,) = answer("stages", name)["stages"]
    assert stage["phase"] == released["phase"]
    assert set(released["provides"]) <= set(stage["provides"])
    for option, values in released["options"].items():
        for value in values:
            if (option, repr(value)) in RESPELT:
                with pytest.raises(mapgen.InputError, match=RESPELT[option, repr(value)]):
                    plan_option(name, released["phase"], option, value)
            plan_option(name, released["phase"], option, RESPELT.get((option, repr(value)), value))


def test_planning_reaches_the_last_phase():
    with pytest.raises(mapgen.InputError, match="no_such_option"):
        plan_option("grid", "validate", "no_such_option", 1)


@stored("presets/*.yaml")
def test_a_preset_plans_as_a_file_and_by_name(path):
    (layout,) = [use.name for use in draft_of(path).phases["layout"]]
    plan(path, layout=layout)
    plan(path.stem, layout=layout)


@stored("presets/tournament.yaml")
def test_rules_under_balance_still_hold(path):
    rules = plan_build(draft_of(path)).world.rules
    assert (rules.strict, rules.limits.reach, rules.limits.territory) == (True, 0, 0)


@pytest.mark.parametrize(
    "plugin",
    ["geojson", "gone/geojson.py", FIRST / "plugins/geojson.py", SECOND / "plugins/geojson.py"],
)
def test_a_preset_that_names_the_geojson_plugin_gets_the_built_in_stage(plugin, tmp_path):
    preset = TINY | {"name": "Map", "plugins": [plugin], "export": "geojson"}
    mapgen.build(preset, out=tmp_path)
    assert len(read_json(tmp_path / "Map/Map.geojson")["features"]) == 18


def test_a_changed_copy_of_the_geojson_plugin_is_not_silently_dropped(tmp_path):
    (own := tmp_path / "geojson.py").write_bytes((FIRST / "plugins/geojson.py").read_bytes() + b"#")
    with pytest.raises(mapgen.InputError, match="two stages are named 'geojson'"):
        mapgen.build(TINY | {"plugins": [own]}, write=False)


@pytest.mark.parametrize(
    ("name", "suffix"),
    [
        ("duel", ".map"),
        ("hex", ".svg"),
        ("islands", ".svg"),
        ("quarter_tiles", ".svg"),
        ("tiled", ".tmj"),
    ],
)
def test_a_preset_builds(name, suffix, tmp_path):
    layout = "hex" if name == "hex" else "chunks"
    overrides = {f"layout.{layout}.pitch": 64, "theme": "flat", "name": name}
    overrides["export"] = {".map": TINY["export"], ".svg": "svg", ".tmj": ["svg", "tiled"]}[suffix]
    preset = FIRST / "presets" / f"{name}.yaml"
    mapgen.build(preset, seed=1, players=2, overrides=overrides, out=tmp_path)
    assert (tmp_path / name / f"{name}{suffix}").stat().st_size > 0
    assert len(mapgen.load(tmp_path / name).starts) == 2


def test_a_custom_lattice_and_word_lists_are_used():
    custom = {"size": [8, 4], "starts": [[1, 1], [5, 3]], "thrones": [[1, 3], [5, 1]]}
    words = {"plains": {"stems": ["Qa", "Qe", "Qi", "Qo", "Qu"], "endings": ["sand", "Erg"]}}
    preset = TINY | {
        "layout": {"chunks": {"custom": custom, "pitch": 64}},
        "populate": ["terrain", {"names": {"words": words}}],
    }
    provinces = mapgen.build(preset, write=False).provinces
    assert len(provinces) == 32
    assert {"Q" in each.name for each in provinces if each.terrain == "plains"} == {True}


@stored("themes/*.yaml")
def test_a_theme_file_and_a_decorating_plugin_reach_the_picture(path, tmp_path):
    preset = TINY | {
        "name": "Inked",
        "theme": str(path),
        "style": ["bezier", {"compass": {"ink": "#123456"}}],
        "export": "svg",
    }
    mapgen.build(preset, plugins=[path.parents[1] / "plugins/compass.py"], out=tmp_path)
    picture = (tmp_path / "Inked/Inked.svg").read_text("utf-8")
    assert "#123456" in picture
    colours = read_json(tmp_path / "Inked/world.json")["preset"]["theme"]["colours"]
    assert read_yaml(path).plain()["colours"].items() <= colours.items()


def test_a_preset_that_the_studio_saved_gets_the_measured_yields():
    saved = read_json(SECOND / "worlds/tournament.json")["preset"]
    (balance,) = [step["balance"] for step in saved["populate"] if "balance" in step]
    balance["weights"]["forest"] = 0.9
    rules = plan_build(draft_of(saved)).world.rules
    assert (rules.weights.farm, rules.weights.mountains, rules.weights.forest) == (1.49, None, 0.9)
    assert (rules.resources.small, rules.resources.cave) == (0.65, None)
    balance["weights"] = {"farm": 1.6}
    assert plan_build(draft_of(saved)).world.rules.weights.farm == 1.6
