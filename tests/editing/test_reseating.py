"""A changed lobby on a finished map."""

import json
from functools import cache
from pathlib import Path

import pytest

import mapgen
from mapgen import Player, Realm
from mapgen.editing import edits
from mapgen.editing.applying import apply_edit
from mapgen.editing.reseating.matching import match_players
from mapgen.editing.reseating.telling import changed_sites
from mapgen.fairness.worlds import measure_world
from mapgen.pipeline.worldfile.writer import world_json
from tests.importing import theirs
from tests.making import BARE, contents, run
from tests.plain_reader import PlainMap

FIRST = {"Anna": "Ulm", "Ben": "Man", "Cleo": "Pythium", "Dara": "Ermor", "Eve": "Mictlan"}
FIRST |= {"Finn": "Marignon"}
QUICK = {
    "name": "Late",
    "seed": 1,
    "era": "MA",
    "theme": BARE,
    "layout": {"chunks": {"pitch": 64}},
    "export": [{"dominions": {"looks": "summer"}}],
}
RELEASED = Path(__file__).parents[1] / "released/frozen"


def lobby(**changes):
    """A change is a nation, a whole entry, or None for a player who drops out."""
    entries = {k: {"nation": v} if isinstance(v, str) else v for k, v in (FIRST | changes).items()}
    return {"players": [{"player": name} | entry for name, entry in entries.items() if entry]}


@cache
def approved(game="dom6"):
    return mapgen.build(QUICK | lobby() | {"game": game}, write=False)


@cache
def without_ben():
    return mapgen.reseat(approved(), lobby(Ben=None), write=False)


def capitals(world):
    seated = zip(world.players, world.starts, strict=True)
    return {player.name: world.provinces.index(capital) for player, capital in seated}


def assert_fair_in_the_files(world, out):
    written = PlainMap(out / "Late/Late.map", world.game)
    assert len(written.starts) == len(world.players)
    assert max(written.spreads(written.worth()) + written.spreads(written.ring_income())) <= 0.03
    assert measure_world(world).spread("territory") <= 0.1
    assert mapgen.check(out / "Late/Late.map").faults == []


def players(text):
    """Such as 'Anna:Ulm:1 :Sea'; a nation called Sea is of that realm."""
    parts = ((*each.split(":"), "")[:3] for each in text.split())
    return [
        Player(
            nation or None,
            realm=Realm.SEA if nation == "Sea" else Realm.LAND,
            team=int(team) if team else None,
            name=name or None,
        )
        for name, nation, team in parts
    ]


@pytest.mark.parametrize(
    ("old", "new", "takers"),
    [
        ("a:Ulm b:Man c:Ys", "c:Ys A:Ulm b:Man", [1, 2, 0]),
        (":Ulm :Man :Ys", ":Ys :Ulm", [1, None, 0]),
        (":Ulm :Man :Ys", ":Ulm :Ind :Ys", [0, 1, 2]),
        ("a:Ulm b:Man", "a:Man b:Ulm", [0, 1]),
        ("a:Ulm b:Sea", "a:Sea b:Ulm", [1, 0]),
        ("a:Ulm b:Man c:Ys", "c:Ys b:Ulm", [None, 1, 0]),
        ("a:Ulm b:Man c:Ys", "z:Ys y:Ulm b:Man", [1, 2, 0]),
        ("a:Ulm b:Sea c:Ys", "b:Man c:Ys", [0, None, 1]),
        (": : :", ": :", [0, 1, None]),
        (":A:1 :B:1 :C:1 :D:2 :E:2 :F:2", ":A:1 :E:1 :F:1 :D:2 :B:2 :C:2", [3, 4, 5, 0, 1, 2]),
    ],
)
def test_players_are_known_by_name_team_nation_and_place(old, new, takers):
    matches = match_players(players(old), players(new))
    assert [matches.get(index) for index in range(len(takers))] == takers


def test_the_same_lobby_in_another_order_changes_nothing():
    text = "\n".join(f"{name} - {nation}" for name, nation in reversed(FIRST.items()))
    assert world_json(mapgen.reseat(approved(), text, write=False)) == world_json(approved())


@pytest.mark.parametrize(("nation", "terrain"), [("Abysia", "waste"), ("C'tis", "swamp")])
def test_another_land_nation_changes_only_its_capital_and_ring(tmp_path, nation, terrain):
    before = approved()
    saved, after = world_json(before), mapgen.reseat(before, lobby(Ben=nation), out=tmp_path)
    capital, ring = after.starts[1], after.surface.neighbours(after.starts[1])
    assert world_json(before) == saved and capitals(after) == capitals(before)
    assert capital.terrain == terrain and terrain in [each.terrain for each in ring]
    assert set(changed_sites(before, after)) <= {each.id for each in (capital, *ring)}
    assert (before.surface.ownership() == after.surface.ownership()).all()
    assert all(each.name for each in after.provinces)
    assert_fair_in_the_files(after, tmp_path)


@pytest.mark.parametrize(
    ("game", "change", "terrains", "planes"),
    [
        ("dom6", None, None, 1),
        ("dom6", "Pelagia", "sea deep_sea kelp", 1),
        ("dom6", {"realm": "coast"}, "plains", 1),
        ("dom6", "Agartha", "cave", 2),
        ("dom5", "Agartha", "cave", 1),
    ],
)
def test_a_drop_or_another_realm_keeps_the_others_and_fairness(
    tmp_path, game, change, terrains, planes
):
    before = approved(game)
    after = mapgen.reseat(before, lobby(Ben=change), out=tmp_path)
    assert capitals(after) | {"Ben": 0} == capitals(before) | {"Ben": 0}
    assert len(after.planes) == planes and len(after.players) == 6 - (change is None)
    assert not change or after.starts[1].terrain in terrains.split()
    assert sum(each.throne for each in after.provinces) == len(after.players)
    assert set(measure_world(after).values("ring")) == {5}
    pairs = zip(before.provinces, after.provinces, strict=False)
    assert all(new.name == old.name for old, new in pairs if new.terrain == old.terrain)
    assert_fair_in_the_files(after, tmp_path)


def test_an_island_nation_gets_its_island():
    after = mapgen.reseat(
        approved(), lobby(Ben={"realm": "island"}), write=False, allow_unfair=True
    )
    assert all(each.terrain.is_water for each in after.surface.neighbours(after.starts[1]))
    assert capitals(after) == capitals(approved())


def test_exact_symmetry_outlasts_a_new_nation_but_not_a_drop():
    exact = {"extends": "tournament", "players": ["Ulm", "Man", "Pythium", "Ermor"]}
    before = mapgen.build(QUICK | exact, write=False)
    after = mapgen.reseat(before, {"players": ["Ulm", "Abysia", "Pythium", "Ermor"]}, write=False)
    assert changed_sites(before, after) == [after.starts[1].id]
    three = {"players": ["Ulm", "Pythium", "Ermor"]}
    with pytest.raises(mapgen.MapgenError, match=r"allow-unfair|strict is set"):
        mapgen.reseat(before, three, write=False)
    assert len(mapgen.reseat(before, three, write=False, allow_unfair=True).players) == 3


def test_a_player_can_join_only_where_a_place_is_free(tmp_path):
    crowd = lobby(Gus="Asphodel", Hal="Sceleria", Ida="Nazca", Jo="Uruk", Kim="Ashdod")
    with pytest.raises(mapgen.InputError, match=r"\(MA \w+\) needs another start.*new map"):
        mapgen.reseat(approved(), crowd, out=tmp_path)
    assert not list(tmp_path.iterdir())
    after = mapgen.reseat(without_ben(), lobby(Ben=None, Gus="Asphodel"), out=tmp_path)
    assert capitals(after).items() > capitals(without_ben()).items()
    assert_fair_in_the_files(after, tmp_path)


def test_the_caves_go_with_their_last_player(tmp_path):
    before = mapgen.build(QUICK | lobby(Ben="Agartha"), write=False)
    with pytest.raises(mapgen.InputError, match="needs a start on the surface"):
        mapgen.reseat(before, lobby(), write=False)
    after = mapgen.reseat(before, lobby(Ben=None), out=tmp_path)
    assert len(after.planes) == 1 and all(each.gate is None for each in after.provinces)
    assert_fair_in_the_files(after, tmp_path)


def test_hand_edits_and_typed_populations_stay():
    world = approved()
    edited, typed, *_ = world.surface.neighbours(world.starts[1])
    world = apply_edit(world, edits.Rename(province=edited.id, name="Mine")).world
    world.provinces[typed.id].population = people = typed.population + 10
    for change in ("Abysia", None):
        after = mapgen.reseat(world, lobby(Ben=change), write=False, allow_unfair=True)
        kept = after.provinces[edited.id]
        assert (kept.name, kept.terrain, kept.size) == ("Mine", edited.terrain, edited.size)
        assert after.provinces[typed.id].population == people
    with pytest.raises(mapgen.InputError, match="Mine was edited by hand"):
        mapgen.reseat(world, lobby(Ben="Pelagia"), write=False)


def test_a_scenario_follows_the_nations():
    scenario = [
        {"pick": "capitals", "commands": ["unrest 7"]},
        {"pick": {"place": "capitals", "of": "Man"}, "commands": ["poptype 30"]},
        {"pick": {"place": "capitals", "of": "Ulm"}, "commands": ["poptype 31"]},
        {"commands": ["computerplayer Ulm 3", "computerplayer Man 2"]},
    ]
    before = mapgen.build(QUICK | lobby() | {"scenario": scenario}, write=False)
    after = mapgen.reseat(before, lobby(Anna="Man", Ben="Machaka"), write=False)
    assert [each.commands for each in after.starts[:3]] == [
        ["#unrest 7", "#poptype 30"],
        ["#unrest 7"],
        ["#unrest 7"],
    ]
    assert after.commands == [f"#computerplayer {after.players[0].nation_id} 2"]


def test_the_command_says_what_changed_and_keeps_the_old_map(tmp_path):
    (tmp_path / "world.json").write_bytes(world_json(approved()))
    run("export", tmp_path / "world.json", "--out", tmp_path)
    folder, text = tmp_path / "Late", tmp_path / "players.txt"
    first = contents(folder)
    crowd = {"Gus": "Asphodel", "Hal": "Sceleria", "Ida": "Nazca", "Jo": "Uruk", "Kim": "Ashdod"}
    text.write_text("".join(f"{k}: {v}\n" for k, v in (FIRST | crowd).items()))
    assert run("reseat", folder, "--lobby", text, "--out", tmp_path).exit_code == 2
    assert contents(folder) == first

    text.write_text("".join(f"{k}: {v}\n" for k, v in (FIRST | {"Ben": "Abysia"}).items()))
    result = run("reseat", folder, "--lobby", text, "--out", tmp_path, "--json", "--zip")
    found, page = json.loads(result.stdout), (folder / "report.html").read_text("utf-8")
    assert {"name", "seed", "folder", "files", "seconds"} < found.keys()
    assert found["lobby_changes"][0].endswith("in place of Ben (MA Man)")
    assert found["lobby_changes"][0] in result.stderr and "in place of Ben (MA Man)" in page
    assert len(found["changes"]) == len(found["changed_provinces"]) > 0
    assert "The provinces that changed are red" in page and (folder / "Late.zip").exists()
    assert (Path(found["kept"][0]) / "world.json").read_bytes() == first["world.json"]


def test_an_authors_picture_and_terrain_stay(tmp_path):
    source = theirs.write(tmp_path, theirs.text())
    three = {"players": ["MA Ulm", "MA Man", "MA Ermor"]}
    before = mapgen.import_map(source, lobby=three, seed=1, write=False)
    swapped = {"players": ["Ermor", "Abysia", "Ulm"]}
    after = mapgen.reseat(before, swapped, out=tmp_path / "out")
    assert [each.nation for each in after.players] == ["MA Ulm", "MA Abysia", "MA Ermor"]
    assert not changed_sites(before, after)
    text = (tmp_path / "out" / after.name / f"{after.name}.map").read_text("latin-1")
    assert f"#specstart {after.players[1].nation_id} {before.starts[1].id + 1}" in text
    assert f"#specstart {before.players[1].nation_id} " not in text


@pytest.mark.parametrize("name", ["teams_dom5", "scenario", "caves", "continent"])
def test_a_released_world_keeps_leaving_its_populations_to_the_game(tmp_path, name):
    before = mapgen.load(RELEASED / f"e0aaa49/worlds/{name}.json")
    listed = before.preset["players"]
    entries = [dict(each) for each in listed] if isinstance(listed, list) else [{}] * listed
    first = [each.realm for each in before.players].index(Realm.LAND)
    entries[first] = entries[first] | {"terrain": "swamp"}
    quick = {"export": ["svg"], "validate": []}
    mapgen.reseat(before, {"players": entries}, overrides=quick, out=tmp_path)
    after = mapgen.load(tmp_path / before.name)
    assert after.starts[first].terrain == "swamp" and capitals(after) == capitals(before)
    assert [each.population for each in after.provinces] == [p.population for p in before.provinces]
