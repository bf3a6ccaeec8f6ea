import json

import pytest

import mapgen
from mapgen.dominions import mods
from mapgen.pipeline.presets.layers import draft_of
from mapgen.pipeline.presets.plan import plan_build
from tests.making import CHEAP, map_lines, planned_text, run
from tests.shared_files import shared

MOD = """#modname "Moon"
#newmonster 7000
#name "Not a nation"
#end
#selectnation 200 -- ours
#name "Moonfolk"
#descr "They came down.
#name Wrong
#end
-- and stayed."
#epithet "Pale Pilgrims"
#era 2
#likesterr 8388736
#idealcold 2
#end
#newnation 136
#name "Deepfolk"
#era 2
#uwnation
#likesterr 2052
#end
#selectnation 60
#cavenation 2
#end
#selectnation 200
#idealcold -1
#end
"""


def listed(*arguments):
    return json.loads(run("nations", *arguments, "--json").stdout)["nations"]


def traits(player):
    return player.nation, player.nation_id, player.realm, player.terrain, player.ideal_cold


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "moon.dm").write_text(MOD)
    return tmp_path / "moon.dm"


def test_a_mods_nations_are_named_like_the_games(mod):
    text = "mods: moon.dm\nplayers: [Moonfolk, Pale Pilgrims, Ulm, {nation: Deepfolk, id: 137}]"
    world = planned_text(mod.parent, text).world
    assert list(map(traits, world.players)) == [
        ("MA Moonfolk", 200, "land", ("forest", "highland"), -1),
        ("MA Ulm", 60, "cave", (), 0),
        ("MA Deepfolk", 137, "sea", ("deep_sea",), 0),
    ]
    assert (world.players[0].near_range, world.warnings) == (True, [])


def test_a_map_needs_its_mod_no_more(mod, tmp_path):
    world = mapgen.build(CHEAP | {"mods": [mod], "players": [200, "Deepfolk"]}, out=tmp_path)
    pins = [line.split()[1] for line in map_lines(tmp_path) if line.startswith("#specstart")]
    assert pins == ["200"]
    assert "{nation: MA Deepfolk, id: N}" in " ".join(world.warnings)
    mod.unlink()
    assert "moon.dm" not in (tmp_path / "Mine/world.json").read_text()
    assert mapgen.load(tmp_path / "Mine").players == world.players
    assert plan_build(draft_of(world.preset)).world.players == world.players


@pytest.mark.parametrize(
    "content",
    [
        MOD.replace("\n", "\r\n").encode("utf-16"),
        MOD.replace("#", "\t#").replace("#era ", "#ERA\t").encode("utf-8-sig"),
        MOD.replace('"Moon"', '"Moon').encode(),
        MOD.replace('"Moonfolk"', '"Moonfolk').encode(),
        MOD.replace("#idealcold 2\n#end", "#idealcold 2").rstrip().encode(),
    ],
    ids=["utf-16", "tabs", "an open quote", "an open name", "a missing end"],
)
def test_however_it_was_saved_it_is_the_same_mod(mod, content):
    clean = listed("moon", "--mod", mod)
    mod.write_bytes(content)
    assert listed("moon", "--mod", mod) == clean
    assert len(clean) == 3


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"#selectnation 200\n#era two\n", r"moon\.dm:2: #era needs a whole number"),
        (b"players: 2\n", "not a Dominions mod"),
        (b"PK\3\4\0\0" + bytes(range(256)), "not a text file"),
        (b" " * (mods.MAX_BYTES + 1), "limit of 16 MB"),
        (b"#newnation\n" * 30_000, "over 20,000 commands"),
        (b"#hp\n" * (mods.MAX_ALL_COMMANDS + 1), "over 800,000 commands"),
    ],
    ids=["a word", "no mod", "a zip", "too large", "too many", "too many of any kind"],
)
def test_what_is_no_usable_mod_is_refused(mod, content, words):
    mod.write_bytes(content)
    with pytest.raises(mapgen.InputError, match=rf"my\.yaml:2: mods: .*{words}"):
        planned_text(mod.parent, "players: 2\nmods: [moon.dm]")


def test_too_many_mods_are_refused_before_any_is_read(tmp_path):
    with pytest.raises(mapgen.InputError, match="more than 20 mods"):
        planned_text(tmp_path, f"players: 2\nmods: {['absent.dm'] * 21}")


def test_an_id_that_contradicts_the_mod_is_refused(mod):
    with pytest.raises(mapgen.InputError, match="gives MA Moonfolk the id 200, not 201"):
        planned_text(mod.parent, "mods: moon.dm\nplayers: [{nation: Moonfolk, id: 201}, any]")


@pytest.mark.parametrize(
    ("file", "game", "found"),
    [
        ("hyperborea.dm", "dom6", [(166, "EA Hyperborea", "The Polar Ascendants", [], 3)]),
        ("hoburg.dm", "dom6", [(None, "MA Burgmeister", "Hermit Kingdom", ["farm"], 0)]),
        ("mordor.dm", "dom5", [(101, "MA Mordor", "Motto not written", [], 0)]),
        ("WH_6_24.dm", "dom5", []),  # it only adds heroes to the game's nations
    ],
)
def test_real_mods(file, game, found):
    nations = listed("--game", game, "--mod", shared(f"mods/{file}"))
    keys = ("id", "nation", "epithet", "terrain", "ideal_cold")
    assert [tuple(map(each.get, keys)) for each in nations if each["mod"]] == found


@pytest.mark.parametrize(
    ("words", "nations"),
    [
        ("ulm", ["EA Ulm", "MA Ulm", "LA Ulm"]),
        ("late sea", ["LA R'lyeh"]),
        ("forges", ["MA Ulm"]),
        ("Middle Ages Man", ["MA Man"]),
        ("EA hot cave", ["EA Xibalba"]),
        ("13 --game 5", ["EA Abysia"]),
    ],
)
def test_searching(words, nations):
    assert [each["nation"] for each in listed(*words.split())] == nations


def test_the_list_is_a_table():
    lines = run("nations").stdout.splitlines()
    assert len(lines) == 1 + 103
    assert " ".join(run("nations", "niefel").stdout.split()[6:]).endswith("land cold 3")
    assert "Did you mean 'MA Pangaea'?" in run("nations", "MA", "Pangeaa").stderr
