import random
import re

import pytest

import mapgen
from mapgen.pipeline.presets import shipped
from mapgen.pipeline.presets.layers import Override, draft_of
from mapgen.pipeline.presets.map_names import drawn_name
from mapgen.pipeline.presets.plan import plan_build
from tests.making import run

CLEAN = "players: [EA Pyrène, {nation: EA Ulm}]\nseed: 4\nstyle:\n  bezier: {roughness: 0.25}\n"
BOMB = "a: &a [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 10)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


def planned(source, *changes):
    return plan_build(draft_of(source, map(Override.parse, changes))).world


@pytest.fixture
def preset(tmp_path):
    def write(content, name="my.yaml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def test_the_spelled_out_preset_is_the_defaults():
    spelled, bare = planned("8player", "seed=1"), planned({"players": 8, "seed": 1})
    assert spelled.preset == bare.preset | {"fairness": {"ring": 5, "strict": False}}
    assert spelled.rules.model_dump() == bare.rules.model_dump()


@pytest.mark.parametrize("name", shipped.presets())
def test_shipped_presets_pass_their_checks_and_fix_no_name_or_seed(name):
    assert planned(name).name != planned(name).name


def test_a_resolved_preset_resolves_to_itself():
    world = planned("mixed")
    again = planned(world.preset | {"seed": world.seed})
    assert (again.preset, again.name, again.players) == (world.preset, world.name, world.players)


def test_likely_slips_are_explained(preset):
    outdented = preset("players: 2\npopulate:\n- terrain\n- balance:\n  effort: 6\n")
    for arguments, words in [
        (["build", outdented], "'effort' is an option of 'balance'"),
        (["build", preset("{}", "world.json")], "Use: mapgen export"),
        (["build", "--install", "duel"], "build duel --install"),
        (["export"], "Missing argument"),
    ]:
        result = run(*arguments)
        assert result.exit_code == 2
        assert words in result.stderr


def test_no_drawn_name_is_obscene():
    names = " ".join(drawn_name(seed, {}).lower() for seed in range(20_000))
    assert not re.search("penis|anus|anal|nazi|rape|nigo", names)


def test_a_count_keeps_the_size_of_the_presets_teams():
    for draft in (
        draft_of("teams", [Override.parse("players=6")]),
        draft_of({"extends": "teams", "players": 6}),
    ):
        assert [each.team for each in plan_build(draft).world.players] == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("preset", "count", "cause"),
    [("teams", 5, "teams of 2"), ("teams", 2, "teams of 2"), ("mixed", 6, "--lobby")],
)
def test_a_count_that_would_drop_teams_or_nations_is_refused(preset, count, cause):
    with pytest.raises(mapgen.InputError, match=cause):
        mapgen.build(preset, players=count, write=False)


def test_a_name_and_an_id_of_two_nations_are_refused():
    with pytest.raises(mapgen.InputError, match=r"player 1: .*13 is the id of EA Ulm"):
        planned({"players": [{"nation": "EA Marverni", "id": 13}, {}]})


def test_the_drawn_name_follows_seed_and_settings():
    names = [planned("duel", *each).name for each in (["seed=1"], ["seed=2"], ["seed=1", "wrap=x"])]
    assert len(set(names)) == 3
    assert all(name.isalpha() for name in names)


@pytest.mark.parametrize(
    ("text", "line", "fragments"),
    [
        (
            "players: 8\nplayerz: 3",
            2,
            ["playerz", "Did you mean 'players'?", "Allowed: players, game"],
        ),
        ("players: 8\nWrap: x", 2, ["Did you mean 'wrap'?"]),
        ("players: 8\nbalance: {ring: 6}", 2, ["under 'populate:'"]),
        ("players: 101", 1, ["players", "from 2 to 100"]),
        ("game: dom6", 0, ["players: missing"]),
        ("players: 94\ngame: dom5", 0, ["at most 93 players"]),
        ("players: 8\nwrap: bath", 2, ["one of both, x, y, none", "Did you mean 'both'?"]),
        ("players: 8\ntessellate: vornoi", 2, ["Did you mean 'voronoi'?"]),
        ("players: 8\nstyle: voronoi", 2, ["belongs under 'tessellate:'"]),
        (
            "players: 8\nlayout:\n  chunks:\n    jitter: 0.3",
            4,
            ["layout.chunks.jitter", "0 to 0.25"],
        ),
        ("players: 8\nlayout:\n  chunks:\n    jiter: 0.1", 4, ["Did you mean 'jitter'?"]),
        ("players: 8\nlayout:\n  chunks:\n    jitter: 0,1", 4, ["with a point"]),
        ("players: 8\nlayout: {chunks: {jitter: 0,1}}", 2, ["with a point"]),
        ("players: 8\nlayout: {chunks: {size: [2, 4]}}", 2, ["size[0]", "3 to 12"]),
        ("players: 8\nlayout:\n  chunks:\n    thrones: 11", 4, ["at most 10 thrones"]),
        ("players: 8\npopulate:\n- terrain\n- balance:\n    ring: 9", 5, ["from 4 to 8"]),
        ("players: [EA Berytos, {}]\npopulate:\n- terrain\n- balance: {ring: 8}", 4, ["4 to 7"]),
        ("players: 8\npopulate: [features, terrain]", 2, ["needs 'terrain'", "after 'terrain'"]),
        ("players: 8\npopulate: {terrain: {shares: {sea: 5}}}", 2, ["at most 50%"]),
        ("players:\n- EA Ulm\n- EA Ulmm", 3, ["player 2:", "EA Ulm"]),
        ("players:\n- EA Ulm\n- 13", 3, ["listed twice"]),
        ("players:\n- {}\n- {realm: see}", 3, ["player 2, realm", "Did you mean 'sea'?"]),
        ("players:\n- {team: 1}\n- {}", 3, ["every player a team"]),
        ("players: 8\nname: ../up", 2, ["name"]),
        ("players: 8\ntheme: atlass", 2, ["atlas"]),
        ("players: 8\nplayers: 9", 2, ["given twice"]),
        ("players: 8\nlayout:\n\tchunks: {}", 3, ["tab"]),
        ("players: !!python/object/apply:os.getcwd []", 1, ["tags"]),
        ("players: 8\n---\nplayers: 9", 3, ["second document"]),
        ("players: 8\nextends: my.yaml", 2, ["cycle"]),
        ("players: 8\nextends: 8playr", 2, ["Did you mean '8player'?"]),
        ("", 1, ["a preset is a mapping"]),
        pytest.param(BOMB, 5, ["100,000 values"], id="alias bomb"),
        pytest.param("a: &a [*a]", 1, ["no finished anchor"], id="alias cycle"),
        pytest.param("a: " + "[" * 30 + "]" * 30, 1, ["20 levels"], id="deep"),
        pytest.param("a: [" + "1," * 200_000 + "]", 0, ["100,000 values"], id="many values"),
    ],
)
def test_a_mistake_gives_the_place_and_the_remedy(preset, tmp_path, text, line, fragments):
    path = preset(text)
    result = run("build", path, "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert f"{path}:{line or ''}" in result.stderr
    assert [fragment for fragment in fragments if fragment not in result.stderr] == []
    assert not (tmp_path / "out").exists()


def test_a_preset_over_a_megabyte_is_refused(preset):
    with pytest.raises(mapgen.InputError, match="limit of 1 MB"):
        planned(preset("# " + "x" * 2**20))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("4", '"4"').replace("0.25", "'0.25'").encode(),
        f"# My map\n---\n{CLEAN}...\n".encode(),
    ],
)
def test_however_it_was_saved_it_is_the_same_preset(preset, content):
    assert planned(preset(content)).name == planned(preset(CLEAN, "clean.yaml")).name


def test_set_and_extends_change_only_what_they_name(preset):
    preset("extends: duel\nexport: [{dominions: {looks: summer}}, svg]", "base.yaml")
    world = planned(
        preset("extends: base.yaml\nlayout: {chunks: {thrones: 2}}"),
        "export=dominions",
        "export.dominions.description=Game #3",
        "populate.terrain.shares.sea=0.2",
    )
    (layout,), (export,) = world.preset["layout"], world.preset["export"]
    assert (layout["chunks"]["size"], layout["chunks"]["thrones"]) == ([5, 5], 2)
    assert (export["dominions"]["looks"], export["dominions"]["description"]) == (
        "summer",
        "Game #3",
    )
    shares = world.preset["populate"][0]["terrain"]["shares"]
    assert (shares["sea"], shares["farm"]) == (0.2, 0.12)


@pytest.mark.parametrize(
    ("change", "fragment"),
    [("seed", "KEY=VALUE"), ("export.svgg.x=1", "Did you mean 'svg'?"), ("seed=x", "--set seed=x")],
)
def test_a_mistake_in_set_is_named(change, fragment):
    with pytest.raises(mapgen.InputError, match=re.escape(fragment)):
        planned("duel", change)


def test_nations_by_name_and_id_and_custom_nations():
    mod = {"nation": "Mole Folk", "id": 200, "realm": "cave", "terrain": "drip_cave"}
    world = planned({"players": ["ea pyrene", 13, mod]})
    assert [(p.nation, p.nation_id, p.realm) for p in world.players] == [
        ("EA Pyrène", 14, "cave"),
        ("EA Ulm", 13, "land"),
        ("Mole Folk", 200, "cave"),
    ]


def test_mangled_presets_end_in_a_plan_or_a_clear_error(preset):
    chance = random.Random(1)
    source = re.sub(r" *#.*", "", shipped.presets()["8player"].read_text(encoding="utf-8"))
    junk = [
        *"[]{}:,-&*!|>'\"%@\t\n\x07",
        "null",
        "1e999",
        ".nan",
        "- ",
        ": ",
        "<<: ",
        "\\U99999999",
    ]
    assert len(planned(preset(source)).players) == 8
    refused = 0
    for _ in range(150):
        text = source
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(junk) + text[at + chance.randrange(6) :]
        try:
            planned(preset(text))
        except mapgen.InputError as error:
            refused += 1
            assert "my.yaml" in str(error)
    assert refused > 100, "too little of the damage was noticed to try the errors"
