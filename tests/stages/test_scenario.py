import json
import re

import pytest

import mapgen
from mapgen.editing.applying import apply_edit
from mapgen.editing.edits import MoveStart, Rename, SetDefenders
from mapgen.editing.refusals import Refusal
from mapgen.pipeline.presets.layers import draft_of
from mapgen.pipeline.presets.plan import plan_build
from tests.making import CHEAP, contents, map_lines, planned_text, populated, run

GUARDS = {
    "pick": "thrones",
    "clear": True,
    "population": 9000,
    "poptype": 40,
    "fort": 2,
    "lab": True,
    "sites": ["Grum Tree", 50],
    "defenders": {
        "commander": "Crystal Sorceress",
        "name": 'Zoë "#land 1',
        "magic": {"holy": 2},
        "units": {"348": 20},
    },
    "commands": "UNREST 30 -- angry\n#additem Sun Sword",
}
LOBBY = CHEAP | {"players": ["EA Ulm", {"Blue": "EA Caelum"}]}


def built(*entries, **changes):
    return mapgen.build(LOBBY | {"scenario": list(entries)} | changes, write=False)


def marked(world):
    return {province for province in world.provinces if province.many_sites}


def test_a_scenario_is_written_and_exported_again(tmp_path):
    whole_map = {"commands": ["computerplayer Caelum 3", "#scale cold 13 -2", "#features 60"]}
    world = mapgen.build(LOBBY | {"scenario": [GUARDS, whole_map]}, out=tmp_path)
    lines, numbers = map_lines(tmp_path), mapgen.province_numbers(world)
    for throne in (numbers[each] for each in world.provinces if each.throne):
        at = lines.index(f"#land {throne}")
        assert lines[at + 1 : at + 13] == [
            "#population 9000",
            "#lab",
            "#poptype 40",
            "#fort 2",
            '#feature "Grum Tree"',
            "#feature 50",
            '#commander "Crystal Sorceress"',
            '#comname "Zoe \' land 1"',
            "#mag_priest 2",
            "#units 20 348",
            "#unrest 30",
            '#additem "Sun Sword"',
        ]
    assert sum(line.startswith("#land ") for line in lines) == 2
    assert {"#computerplayer 24 3", "#scale_cold 13 -2", "#features 60"} < set(lines)
    assert run("export", tmp_path / "Mine", "--out", tmp_path / "again").exit_code == 0
    assert contents(tmp_path / "again/Mine") == contents(tmp_path / "Mine")
    assert plan_build(draft_of(world.preset)).world.preset == world.preset


def test_nations_in_commands_follow_the_game(tmp_path):
    scenario = [{"pick": {"place": "rings", "of": 1}, "commands": 'owner "EA Ulm"'}]
    mapgen.build(LOBBY | {"scenario": scenario}, out=tmp_path)
    assert "#owner 13" in map_lines(tmp_path)
    assert run("export", tmp_path / "Mine", "--out", tmp_path, "--set", "game=5").exit_code == 0
    assert {line for line in map_lines(tmp_path) if line.startswith("#owner")} == {"#owner 7"}


def test_picking():
    plain = built()
    plane, numbers = plain.surface, mapgen.province_numbers(plain)
    ring = set(plane.neighbours(plain.starts[1]))
    forests = {each for each in plane.provinces if each.terrain == "forest" and each.start is None}
    for pick, wanted in [
        ("Capitals", set(plain.starts)),
        ({"place": "rings", "of": "blue"}, ring),
        ("forest", forests),
        (["rings", "forest"], forests & {*ring, *plane.neighbours(plain.starts[0])}),
        (plane.provinces[5].name.upper(), {plane.provinces[5]}),
        ([3, 7], {each for each in numbers if numbers[each] in (3, 7)}),
    ]:
        found = marked(built({"pick": pick, "many_sites": True}))
        assert wanted and {each.id for each in found} == {each.id for each in wanted}, pick
    assert len(marked(built({"pick": {"place": "all", "count": 4}, "many_sites": True}))) == 4
    assert "entry 1 picks no province" in built({"pick": "gorge", "lab": True}).warnings[0]
    with pytest.raises(mapgen.InputError, match="no province of this map meets"):
        built({"pick": {"terrain": "gorge", "count": 1}, "lab": True})


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("{pick: capitals, clear: true}", "kill that nation's army"),
        ("{pick: capitals, commands: ['#land']}", "kill that nation's army"),
        ("{pick: capitals, no_start: true}", "'no_start' on a capital"),
        ("{pick: all, commands: land 5}", "'pick' chooses the province"),
        ("{commands: neighbour 1 2}", "mapgen writes #neighbour itself"),
        ("{pick: all, commands: poptyp 30}", "Did you mean 'poptype'?"),
        ("{pick: all, poptype: 7}", "from 25 to 106"),
        ("{pick: all, fort: 26}", "no #fort 26"),
        ("{pick: all, commands: units 5 Militia}", "needs a #commander before it"),
        ("{commands: unrest 5}", "an entry with 'pick'"),
        ("{lab: true}", "'lab' needs a 'pick'"),
        ("{commands: scenario}", "Dominions 6 has no #scenario"),
        ('{pick: all, sites: "Well\\"\\n#land 1"}', "cannot be written in a .map"),
        ('{pick: all, commands: "feature \\"a\\r#land 1\\""}', "cannot be written in a .map"),
        ("{pick: {place: rings, of: Man}, lab: true}", "no player is 'Man'"),
        ("pick: all\n  commands:\n  - #lab", "# begins a comment"),
    ],
)
def test_a_mistake_is_refused_before_any_stage_runs(tmp_path, entry, words):
    with pytest.raises(mapgen.InputError, match=r"my\.yaml:[45]: scenario entry 2") as refused:
        planned_text(tmp_path, f"players: 2\nscenario:\n- {{pick: all, lab: true}}\n- {entry}")
    assert words in str(refused.value)


def test_what_depends_on_the_map_is_refused_once_that_is_known():
    with pytest.raises(mapgen.InputError, match="kill that nation's army"):
        built({"pick": built().starts[0].name, "clear": True})
    with pytest.raises(mapgen.InputError, match=r"no province is called 'thornes'\. Did you mean"):
        built({"pick": "thornes", "lab": True})


def test_a_scenario_survives_edits_and_keeps_starts_off_cleared_land():
    world = built({"pick": "waste", "clear": True, "lab": True})
    cleared = next(each for each in world.provinces if each.commands and not each.throne)
    renamed = apply_edit(world, Rename(province=cleared.id, name="Elsewhere")).world
    assert renamed.provinces[cleared.id].commands == ["#land", "#lab"]
    with pytest.raises(Refusal, match="defenders removed"):
        apply_edit(world, MoveStart(province=cleared.id, player=0))


def test_commands_in_a_saved_world_are_checked_like_a_presets(tmp_path):
    mapgen.build(LOBBY | {"scenario": [GUARDS]}, out=tmp_path)
    path = tmp_path / "Mine/world.json"
    text = path.read_text()
    for line, words in [("#fort 99", "from 1 to 29"), ("#lab\n#start 3", "takes nothing")]:
        path.write_text(text.replace('"#lab"', json.dumps(line)))
        with pytest.raises(mapgen.InputError, match=rf"world\.json:\d+: .*commands: .*{words}"):
            mapgen.load(path)


def test_readback_misses_a_lost_command(tmp_path):
    @mapgen.stage("export")
    def vandal(world, options, rng):
        path = world.output.path("Mine.map")
        path.write_text(path.read_text().replace("#lab\n", "", 1))
        return world

    preset = LOBBY | {"scenario": [GUARDS], "export": ["dominions", "vandal"]}
    with pytest.raises(mapgen.CheckFailed, match="lacks the command #lab"):
        mapgen.build(preset, plugins=[vandal], out=tmp_path)


ODD = [
    {"pick": {"place": "thrones", "count": 1}, "commands": "defence 30"},
    {"pick": {"terrain": "waste", "count": 1}, "commands": ["owner EA Abysia", "defence 9"]},
    {"pick": {"terrain": "farm", "count": 1}, "sites": list(range(1, 10))},
    {
        "pick": {"place": "capitals", "of": "Ulm"},
        "commands": "owner Caelum",
        "defenders": {"commander": "Commander", "bodyguards": {"Militia": 5}},
    },
    {"pick": {"terrain": "forest", "count": 1}, "commands": ["skybox sky.tga", "batmap empty"]},
    {"commands": ['computerplayer "MA Caelum" 3', "victorycondition 6 7", 'god "EA Ermor" 244']},
]
FORBIDDEN = [
    (1, "#defence 30"),
    (2, "#owner 16"),
    (3, "#feature 9"),
    (4, '#bodyguards 5 "Militia"'),
    (4, "#owner 24"),
    (5, '#skybox "sky.tga"'),
    (6, "#victorycondition 6 7"),
    (6, "#computerplayer 71 3"),
    (6, "#god 8 244"),
]


def test_every_forbidden_command_is_refused_at_once():
    with pytest.raises(mapgen.InputError) as refused:
        built(*ODD)
    found = re.findall(r"scenario entry (\d): '(.*?)': ", str(refused.value))
    assert [(int(entry), line) for entry, line in found] == FORBIDDEN


def test_the_same_commands_pass_where_the_manuals_allow_them():
    world = built(
        {"pick": {"terrain": "waste", "count": 1}, "commands": ["owner Ulm", "defence 9"]},
        {"pick": "capitals", "commands": "defence 30"},
        {"pick": "thrones", "sites": list(range(1, 9))},
        {"commands": ["victorycondition 6 6", "god Ulm 244"]},
    )
    assert world.commands == ["#victorycondition 6 6", "#god 13 244"]


def test_a_plugin_a_saved_world_an_edit_and_an_option_are_refused_too(tmp_path):
    @mapgen.stage("populate")
    def fortify(world, options, rng):
        next(each for each in world.provinces if each.throne).commands.append("#defence 30")
        return world

    words = "independents have no province defence"
    preset = LOBBY | {"populate": ["terrain", "fortify"], "validate": []}
    with pytest.raises(mapgen.InputError, match=words):
        mapgen.build(preset, plugins=[fortify], out=tmp_path)
    world = mapgen.build(LOBBY | {"scenario": [GUARDS]}, out=tmp_path)
    throne = next(each for each in world.provinces if each.throne)
    with pytest.raises(Refusal, match=words):
        apply_edit(world, SetDefenders(province=throne.id, defenders={"others": ["defence 30"]}))
    points = run("export", tmp_path / "Mine", "--set", "export.dominions.ascension_points=7")
    assert points.exit_code == 2 and "at most 6 ascension points" in points.stderr
    path = tmp_path / "Mine/world.json"
    path.write_text(path.read_text().replace('"#lab"', '"#defence 30"'))
    result = run("export", path, "--out", tmp_path / "again")
    assert result.exit_code == 2 and result.stderr.count(words) == 2


@pytest.mark.parametrize("ships", [True, False])
def test_a_plugin_may_ship_a_sky(tmp_path, ships):
    @mapgen.stage("export")
    def sky(world, options, rng):
        world.output.write("sky.tga" if ships else "other.tga", b"")
        return world

    preset = LOBBY | {"scenario": [ODD[4]], "export": ["dominions", "sky"]}
    if ships:
        mapgen.build(preset, plugins=[sky], out=tmp_path)
        assert '#skybox "sky.tga"' in map_lines(tmp_path)
    else:
        with pytest.raises(mapgen.CheckFailed, match="the map has no such file"):
            mapgen.build(preset, plugins=[sky], out=tmp_path)


@pytest.mark.parametrize("points", [None, 7])
def test_an_earlier_releases_world_exports_without_forbidden_lines(tmp_path, monkeypatch, points):
    with monkeypatch.context() as earlier:
        earlier.setattr("mapgen.dominions.scenario.checks.forbidden_lines", lambda _: [])
        earlier.setattr("mapgen.pipeline.worldfile.writer.FORMAT_VERSION", 3)
        options = {"dominions": {"looks": "summer", "ascension_points": points}}
        preset = LOBBY | {"scenario": ODD, "validate": [], "options": options}
        world = mapgen.build(preset, out=tmp_path)
    result = run("export", tmp_path / "Mine", "--out", tmp_path / "b", "--set", "validate=readback")
    assert result.exit_code == 0
    gone = set(map_lines(tmp_path)) - set(map_lines(tmp_path / "b"))
    commands = {line for line in gone if not line.startswith("#setland")}
    assert commands == {line for _, line in FORBIDDEN} | {"#defence 9"}
    assert all(f"left out of the .map: '{line}'" in result.stderr for line in commands)
    again = mapgen.load(tmp_path / "b/Mine")
    kept = {line for each in again.provinces for line in each.commands}
    assert kept == {line for each in world.provinces for line in each.commands} - commands


def test_numbers_and_names_go_to_the_other_game_only_on_the_users_word(tmp_path):
    mapgen.build(LOBBY | {"scenario": [GUARDS | {"site_paths": "glamour"}]}, out=tmp_path)
    doubtful = {"#feature 50", '#feature "Grum Tree"', "#units 20 348", '#additem "Sun Sword"'}
    export = ["export", tmp_path / "Mine", "--set", "game=dom5", "--out", tmp_path / "b"]
    refused = run(*export)
    assert refused.exit_code == 2 and not (tmp_path / "b").exists()
    assert all(words in refused.stderr for words in [*doubtful, "glamour", "convert=keep"])
    assert run(*export, "--set", "convert=maybe").exit_code == 2
    assert run(*export, "--set", "convert=keep").exit_code == 0
    assert doubtful < set(map_lines(tmp_path / "b"))
    assert run(*export, "--set", "convert=drop").exit_code == 0
    lines = map_lines(tmp_path / "b")
    first = next(index for index, line in enumerate(lines) if line.startswith("#setland"))
    assert lines[first + 1 : first + 4] == ["#population 9000", "#lab", "#unrest 30"]
    assert not any(line.startswith(("#land ", "#com", "#mag_", "#units")) for line in lines)


def test_a_victory_condition_that_the_other_game_lacks_is_never_written(tmp_path):
    scenario = [{"commands": "victorycondition 3 20"}]
    mapgen.build(LOBBY | {"game": "dom5", "scenario": scenario}, out=tmp_path)
    export = ["export", tmp_path / "Mine", "--set", "game=dom6", "--out", tmp_path / "b"]
    assert "'#victorycondition 3 20'" in run(*export).stderr and not (tmp_path / "b").exists()
    assert run(*export, "--set", "convert=keep").exit_code == 0
    assert not any("victory" in line for line in map_lines(tmp_path / "b"))


def test_a_capital_takes_its_commands_and_population_along():
    world = built({"pick": "capitals", "population": 35000, "temple": True})
    old = world.starts[0].id
    for province in world.surface.neighbours(world.starts[0]):
        if not province.throne and province.terrain.is_land:
            moved = apply_edit(world, MoveStart(province=province.id, player=0)).world
            break
    assert (moved.starts[0].population, moved.starts[0].commands) == (35000, ["#temple"])
    assert (moved.provinces[old].population, moved.provinces[old].commands) == (None, [])


@pytest.mark.parametrize("game", ["dom5", "dom6"])
def test_the_shipped_scenario_has_no_fault(tmp_path, game):
    changes = {key: CHEAP[key] for key in ("name", "theme", "layout", "populate", "export")}
    mapgen.build("sanctuaries", seed=1, players=2, overrides=changes | {"game": game}, out=tmp_path)
    assert map_lines(tmp_path).count('#commander "Crystal Sorceress"') == 2
    assert not mapgen.check(tmp_path / "Mine").faults


def test_a_pick_of_water_that_the_map_cannot_have_is_refused_before_any_work():
    dry = {"terrain": {"shares": {"sea": 0, "deep_sea": 0, "kelp": 0}}}
    scenario = [{"pick": {"terrain": "sea", "count": 2}, "lab": True}]
    preset = {"players": 2, "seed": 1, "options": dry, "scenario": scenario}
    with pytest.raises(mapgen.InputError, match="entry 1: this picks water"):
        plan_build(draft_of(preset))
    world = populated(**preset | {"players": [{}, {"realm": "sea"}]})
    assert sum(bool(each.commands) for each in world.provinces) == 2
