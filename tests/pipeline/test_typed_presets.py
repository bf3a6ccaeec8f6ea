"""Presets as hosts type and paste them."""

import json
from collections import Counter

import jsonschema
import pytest
from ruamel.yaml import YAML

import mapgen
from mapgen.dominions.nations import nation_table
from mapgen.pipeline.presets.layers import draft_of
from mapgen.pipeline.presets.plan import plan_build
from mapgen.pipeline.running.candidates import _lettered
from mapgen.stages.populate.terrain import Shares
from tests.making import CHEAP, map_lines, planned_text, populated, run

TWO = ["MA Ulm", "MA Man"]


@pytest.fixture
def planned(tmp_path):
    return lambda text, *changes: planned_text(tmp_path, text, *changes).world


def options_of(world, stage):
    uses = (use for value in world.preset.values() if isinstance(value, list) for use in value)
    return next(use[stage] for use in uses if stage in use)


@pytest.mark.parametrize(
    ("players", "nations"),
    [
        (
            "\n- MA Ulm, Forges of Ulm\n- Middle Ages Man\n- Pelagia\n- any",
            [*TWO, "MA Pelagia", None],
        ),
        ("Ulm, Man, Vanheim\nera: MA", [*TWO, "MA Vanheim"]),
        ("Ulm; Man\nera: middle age", TWO),
        ("Ulm, Man, Pelagia", [*TWO, "MA Pelagia"]),
        ("[Ulm, Forges of Ulm, Man, Tower of Avalon]", TWO),
        ("Nidavangr, Bear, Wolf and Crow, Man,", ["MA Nidavangr", "MA Man"]),
        ("\n- Ulm - Forges of Ulm\n- Man (Tower of Avalon)", TWO),
        ("\n- MA Ulm: Forges of Ulm\n- Man (MA)\n-\n- Random", [*TWO, None]),
        ("['Ulm, MA', 'MA, Man', '']", [*TWO, None]),
        ("\n  MA Ulm\n  MA Man\n  MA Ermor", [*TWO, "MA Ermor"]),
        ("\n- MA Ulm\n- MA Man\n-", TWO),
        ("[{nation: MA Ulm (60)}, {nation: Pyth}, {nation: any}]", ["MA Ulm", "MA Pythium", None]),
        ("|\n  1. MA Ulm\n  2. Man", TWO),
    ],
)
def test_nations_as_they_are_pasted(planned, players, nations):
    assert [player.nation for player in planned(f"players: {players}").players] == nations


@pytest.mark.parametrize("game", ["dom5", "dom6"])
def test_every_nation_is_found_as_the_game_lists_it(game):
    for era in ("EA", "MA", "LA"):
        nations = [each for each in nation_table(game).values() if each.era == era]
        pasted = ", ".join(f"{each.name}, {each.epithet}" for each in nations)
        players = plan_build(draft_of({"game": game, "players": pasted})).world.players
        assert [player.nation_id for player in players] == [each.id for each in nations]


@pytest.mark.parametrize(
    "players",
    [
        "\n- Red: MA Ulm\n- Blue: MA Man",
        "\n  Red: MA Ulm, Forges of Ulm\n  Blue: Man",
        "\n- MA Ulm: Red\n- Blue: {nation: Man}",
        "Red - MA Ulm, Man (Blue)",
        "\n- Ulm, Forges of Ulm (Red)\n- Blue = Man",
        "[{player: Red, nation: MA Ulm}, 'Blue: Man']",
    ],
)
def test_players_keep_their_names(planned, players):
    found = planned(f"players: {players}").players
    assert [(each.name, each.nation) for each in found] == [("Red", "MA Ulm"), ("Blue", "MA Man")]


@pytest.mark.parametrize(
    "players",
    [
        "|\n  Team 1\n  MA Ulm, Forges of Ulm\n  Man\n\n  Team 2\n  Ermor\n  Red - Pangaea",
        "|\n  **Team North:**\n  - MA Ulm\n  - Man\n  ## team South\n  - Ermor\n  - Pangaea (Red)",
        "|\n  Team A: MA Ulm, Man\n  **Team B:** Ermor, Red: Pangaea",
        "\n  Team 1: MA Ulm, Man\n  Team 2: Ermor, Red - Pangaea",
        "\n  Team North: [MA Ulm, Man]\n  Team South:\n  - Ermor\n  - Red: Pangaea",
        "\n- Team 1:\n- MA Ulm\n- Man\n- Team 2\n- Ermor\n- {nation: Pangaea, player: Red}",
    ],
)
def test_headings_make_teams(planned, players):
    found = planned(f"players: {players}").players
    assert [each.nation for each in found] == [*TWO, "MA Ermor", "MA Pangaea"]
    assert [each.team for each in found] == [1, 1, 2, 2]
    assert [each.name for each in found] == [None, None, None, "Red"]


def test_a_player_may_be_called_team(planned):
    players = planned("players: [{Team Rocket: MA Ulm}, 'Team Aqua: Man']").players
    assert [each.name for each in players] == ["Team Rocket", "Team Aqua"]
    assert [each.team for each in players] == [None, None]


def test_a_player_above_the_first_heading_is_refused(planned):
    with pytest.raises(mapgen.InputError, match="give every player a team"):
        planned("players: [MA Ulm, Team 1, Man, Team 2, Ermor]")


def test_a_name_may_look_like_a_key(planned):
    players = planned("players: [{Terrance: MA Ulm}, {ringo: Man}]").players
    assert [player.name for player in players] == ["Terrance", "ringo"]


def test_a_key_without_its_space_is_no_name(planned):
    with pytest.raises(mapgen.InputError, match="realm:sea"):
        planned("players: [{}, {realm:sea}]")


def test_candidates_keep_a_title_and_stay_apart():
    assert _lettered("My Game", "AB") == "My Game AB"
    assert _lettered("Winterwar", "AB") == "Winterwar_AB"


def test_names_reach_the_report_as_text(tmp_path):
    mapgen.build(CHEAP | {"players": [{"<b>Red": "MA Ulm"}, {"Blue": "any"}]}, out=tmp_path)
    assert "&lt;b&gt;Red, MA Ulm" in (tmp_path / "Mine/report.html").read_text("utf-8")
    assert [player.name for player in mapgen.load(tmp_path / "Mine").players] == ["<b>Red", "Blue"]


@pytest.mark.parametrize(
    ("text", "game", "wrap"),
    [
        ("game: 6\nwrap: true", "dom6", "both"),
        ("game: Dominions 5\nwrap: No", "dom5", "none"),
        ("game: DOM5\nwrap: East-West", "dom5", "x"),
        ("game: d6\nwrap: Y", "dom6", "y"),
    ],
)
def test_plain_words(planned, text, game, wrap):
    world = planned(f"players: 2\n{text}")
    assert (world.game, world.wrap) == (game, wrap)


def test_teams_by_word_and_by_number(planned):
    world = planned(
        "players: [{team: A}, {team: a, realm: coast}, {team: 1}, {team: Team 1, realm: Coastal}]"
    )
    assert [player.team for player in world.players] == [2, 2, 1, 1]
    assert world.players[3].realm == "coast"


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("My Game 2", "My_Game_2"),
        ("2v2 Cup", "Map_2v2_Cup"),
        ("2024", "Map_2024"),
        ("007", "Map_007"),
        ("1.10", "Map_1_10"),
        ("Big Water", "BigWater"),
        ("Ægir's Höhle!", "Aegirs_Hohle"),
        ("The Long War of the Seven Kingdoms", "The_Long_War_of_the_Seven_King"),
    ],
)
def test_a_title_gives_a_file_name(planned, title, name):
    world = planned(f"players: 2\nname: {title}")
    assert (world.name, world.title) == (name, title)


def test_a_title_is_written_and_follows_a_new_name(tmp_path):
    mapgen.build(CHEAP | {"name": "My Game 2"}, out=tmp_path)
    for changes, name, title in [
        ([], "My_Game_2", "My Game 2"),
        (["--set", "name=Other"], "Other", "Other"),
        (["--set", "name=Third Try"], "Third_Try", "Third Try"),
    ]:
        assert run("export", tmp_path / "My_Game_2", "--out", tmp_path, *changes).exit_code == 0
        assert map_lines(tmp_path, name)[0] == f"#dom2title {title}"


def test_a_percentage_is_a_part_of_the_map():
    world = populated(
        players=8,
        populate="terrain",
        options={"terrain": {"shares": {"forest": "30%", "sea": "10 %", "farm": "0.1"}}},
    )
    counts = Counter(province.terrain for province in world.provinces)
    # Provinces come whole, so a count may be one off.
    assert counts["forest"] == pytest.approx(0.3 * 128, abs=1)
    assert counts["sea"] == pytest.approx(0.1 * 128, abs=1)


def test_percentages_in_limits_and_other_shares(planned):
    world = planned(
        "players: 2\nfairness: {limits: {worth: 2.5%, opening: 200%}}\n"
        "options: {features: {rivers: 5%}, balance: {limits: {territory: 7%}}}"
    )
    assert [world.rules.limits.of(each) for each in ("worth", "territory")] == [0.025, 0.07]
    assert (options_of(world, "features")["rivers"], world.warnings) == (0.05, [])


@pytest.mark.parametrize(
    ("text", "fragments"),
    [
        (
            "populate:\n  terrain: {sea_size: 3}",
            [":3:", "options: {terrain:", "populate: [terrain]"],
        ),
        ("populate: {terrain: {sea_size: 3}, sites: {each: 1}}", ["features, balance, names"]),
        ("options: {terrain: {shares: {forest: 30}}}", ["'forest: 97%'", "'forest: 30%'"]),
        ("options: {terrain: {shares: {waste: 1}}}", ["'waste: 52%'", "'waste: 1%'"]),
        ("options: {terrain: {shares: {forest: 30%, farm: 20}}}", ["'farm: 20%'"]),
        (f"options: {{terrain: {{shares: {dict(Shares()) | {'forest': 30}}}}}}", ["'forest: 30%'"]),
        ("options: {balance: {limits: {territory: 2}}}", ["'territory: 200%'", "'territory: 2%'"]),
        ("fairness: {limits: {opening: 1}}", ["100%", "'opening: 1%'"]),
        ("name: Game #3", [":2: name", "# starts a comment", '"Game #3"']),
        ("name: #3", ['"#3"']),
        ("options:\n  dominions:\n    description: Our #1 map", ['"Our #1 map"']),
    ],
)
def test_a_preset_with_two_meanings_is_refused_with_both(planned, text, fragments):
    with pytest.raises(mapgen.InputError) as refused:
        planned(f"players: 2\n{text}")
    assert [fragment for fragment in fragments if fragment not in str(refused.value)] == []


def test_what_has_one_meaning_still_builds(planned):
    whole = dict.fromkeys(dict(Shares()), 0) | {"plains": 6, "forest": 3, "sea": 1}
    world = planned(
        "players: 2\nname: 'Game #3'  # the title\npopulate: [terrain]\n"
        f"options: {{terrain: {{shares: {whole}}}}}"
    )
    assert (world.title, world.warnings) == ("Game #3", [])
    assert options_of(world, "terrain")["shares"] == whole
    assert planned("players: 2\nname: Game # the title").name == "Game"


def test_a_list_that_drops_exports_gets_a_warning(tmp_path):
    plan = planned_text(tmp_path, "players: 2\nexport: {dominions: {looks: summer}}")
    (notice,) = plan.notices
    assert "leaves out preview, svg" in notice


def test_a_stored_world_exports_though_its_preset_would_be_refused(tmp_path):
    mapgen.build(CHEAP, out=tmp_path)
    path = tmp_path / "Mine/world.json"
    stored = json.loads(path.read_text("utf-8"))
    stored["preset"]["players"] = [{"nation": "EA Ulm"}, {"nation": "MA Man", "team": "A"}]
    stored["preset"]["populate"] = [{"terrain": {"shares": {"forest": 30}}}]
    stored["preset"]["fairness"] = {"limits": {"territory": 2.0}}
    path.write_text(json.dumps(stored), "utf-8")
    assert run("export", path, "--out", tmp_path / "again").exit_code == 0


@pytest.mark.parametrize("preset", ["realms", "islands", "sanctuaries"])
def test_a_stage_that_needs_players_is_refused_without(preset):
    with pytest.raises(mapgen.InputError, match="it would do nothing"):
        mapgen.build(preset, players=0, overrides={"layout": "free"}, write=False)


def test_a_short_list_is_no_slip_and_neither_is_its_saved_form(tmp_path):
    plan = planned_text(tmp_path, "players: 2\npopulate: [terrain]\nexport: dominions")
    again = plan_build(draft_of(plan.world.preset))
    assert [*plan.world.warnings, *plan.notices, *again.world.warnings, *again.notices] == []


def test_options_leave_the_lists_alone(planned):
    text = "extends: tournament\noptions: {balance: {effort: 9}, dominions: {looks: summer}}"
    world = planned(text, "options.bezier.roughness=0")
    assert [len(world.preset[phase]) for phase in ("populate", "export")] == [4, 3]
    assert options_of(world, "balance").items() >= {"effort": 9, "symmetry": "exact"}.items()
    assert options_of(world, "dominions")["looks"] == "summer"
    assert options_of(world, "bezier")["roughness"] == 0


def test_an_optional_stage_outlasts_a_new_list_until_it_is_switched_off(planned):
    def stages(*changes):
        world = planned("extends: sanctuaries\npopulate: [terrain, names]", *changes)
        return [name for use in world.preset["populate"] for name in use]

    assert stages() == ["terrain", "names", "climate", "sites", "scenario"]
    assert stages("options.climate=false") == ["terrain", "names", "sites", "scenario"]


def test_an_export_takes_options_of_its_own_stages_only(tmp_path):
    mapgen.build(CHEAP, out=tmp_path)
    export = ["export", tmp_path / "Mine", "--out", tmp_path, "--set"]
    assert run(*export, "options.dominions.sail_distance=3").exit_code == 0
    assert "#saildist 3" in map_lines(tmp_path)
    assert "only the options of places, export" in run(*export, "options.terrain.small=0").stderr


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("players: [166, EA Ulm]", ["player 1:", "mods:"], []),
        ("players: [EA Ulm, Moonfolk]", ["player 2:", "mods:"], []),
        ("players: [{team: A}, {team: A}, {team: B}]", ["at random", "Name every"], []),
        ("players: [{team: A, realm: sea}, {team: B}]", ["at random"], []),
        ("players: [{nation: EA Ulmm, id: 13}, any]", ["its start goes to EA Ulm"], []),
        ("players: [EA Ulm, MA Man]", ["player 2:", "one era"], []),
        ("players:\n- Red #1: MA Ulm\n- MA Man", [":2:", "starts a comment"], []),
        ("players: [Ulm, Vanheim]", ["several eras"], []),
        ("era: MA\nplayers: [EA Ulm, Man]", ["player 1: EA Ulm is not of the preset's era"], []),
        ("players: [{terrain: forrest}, {}]", ["mountains", "'forest'?"], ["wall", "kelp"]),
        ("players: [{}, {realm: sea, ring: [farm]}]", ["player 2", "kelp"], ["plains"]),
        ("players: [{nasion: EA Ulm}, {}]", ["Did you mean 'nation'?"], []),
        ("players: 2\ntessellate: square", ["centroid, voronoi"], ["svg"]),
        ("players: 2\noptions: {terain: {}}", [":2: options", "'terrain'?"], []),
        ("players: 2\npopulate: {balance: {ring: 6}}", ["write 'options:'"], []),
        ("players: 2\nfairness: {limits: {worth: 5}}", ["write 5%"], []),
        ("players: 2\nfairness: {limits: {reach: 5%}}", ["a whole number"], []),
        ("players: 2\noptions: {terrain: {shares: {farm: 70%, waste: 40%}}}", ["110%"], []),
        ("```yaml\nplayers: 2\n```", [":1:", "code fence"], []),
        ("players: 2\ngame: 4", ["dom5, dom6"], []),
        (
            "players: 2\nlayout: {chunks: {custom: {size: [60, 60], starts: [[1, 1], [9, 9]]}}}",
            ["custom.size", "3600 provinces"],
            ["chunk size"],
        ),
    ],
)
def test_an_error_offers_what_fits_there(planned, text, wanted, unwanted):
    with pytest.raises(mapgen.InputError) as refused:
        planned(text)
    message = str(refused.value)
    assert [each for each in wanted if each not in message] == []
    assert [each for each in unwanted if each in message] == []


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_mountain_capital_is_highland_with_a_range_along_its_ring(seed):
    players = [{"nation": "Moonfolk", "id": 200, "terrain": "mountains"}, "EA Ulm"]
    world = populated(players=players, seed=seed, fairness={"play": False})
    plane, capital = world.surface, world.starts[0]
    assert capital.terrain == "highland"
    assert any(plane.has_mountains(each) for each in plane.neighbours(capital))


def test_an_editors_schema_takes_the_typed_forms():
    schema = json.loads(run("schema").stdout)
    text = """{game: 6, wrap: true, era: middle, mods: [a.dm], name: My Game,
        players: [{Red: MA Ulm}, any, {nation: Man, team: A}],
        options: {terrain: {shares: {forest: 30%}}, climate: true},
        scenario: [{pick: thrones, sites: Well, commands: unrest 5}]}"""
    preset = YAML(typ="safe").load(text)
    validator = jsonschema.Draft202012Validator(schema)
    assert [error.message for error in validator.iter_errors(preset)] == []
    assert not validator.is_valid(preset | {"options": {"terrain": {"sea_sise": 3}}})
