"""New starts and throne sites."""

import json
import re
from itertools import combinations

import numpy as np
import pytest

import mapgen
from mapgen.fairness.worlds import measure_world, move_graph
from tests.importing import theirs
from tests.importing.theirs import changed_lines, file_of, imported
from tests.making import CHEAP, run
from tests.shared_files import shared


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return theirs.write(tmp_path_factory.mktemp("source"))


def spread(values):
    return (max(values) - min(values)) / np.mean(values)


def test_only_starts_and_thrones_change(source, tmp_path):
    result = run("import", source, "--players", 3, "--seed", 1, "--out", tmp_path, "--json")
    written = tmp_path / "Theirs/Theirs.map"
    went, came = changed_lines(source, written)
    assert {line.split()[0] for line in went} == {"#terrain", "#specstart", "#allowedplayer"}
    assert {line.split()[0] for line in came} == {"#terrain", "#start"}
    file, marks = file_of(written), theirs.START | theirs.THRONE
    assert all((mask ^ theirs.MASKS[n]) & ~marks == 0 for n, mask in file.terrain.items())
    assert [n for n, mask in file.terrain.items() if mask & theirs.START] == file.starts
    assert (
        len(file.starts) == sum(bool(mask & theirs.THRONE) for mask in file.terrain.values()) == 3
    )
    assert re.search(r"figure +before +after\s+ring +4 +4", result.stderr)
    assert json.loads(result.stdout)["fairness"]["ring"] == [4, 4, 4]


def test_the_number_in_a_refusal_fits_and_keeps_off_closed_provinces(source):
    with pytest.raises(mapgen.InputError, match=r"Open 2 .* with --ignore-nostart") as refusal:
        mapgen.import_map(source, players=30, write=False)
    most = int(re.search(r"room for (\d+)", str(refusal.value))[1])
    with pytest.raises(mapgen.InputError, match=f"room for {most} "):
        mapgen.import_map(source, players=most + 1, write=False)
    world = mapgen.import_map(source, players=most, seed=1, write=False)
    assert min(measure_world(world).values("rival")) >= 3
    assert {each.id + 1 for each in world.starts}.isdisjoint({20, 28, 21})  # nostart, and #land


def test_nations_get_their_realms_and_teams_stay_together(source, tmp_path):
    nations = {"EA Ulm": 1, "EA R'lyeh": 2, "EA Ermor": 1, "EA Berytos": 2}
    lobby = {"players": [{"nation": name, "team": team} for name, team in nations.items()]}
    world, written = imported(source, tmp_path, lobby=lobby, seed=1)
    ulm, rlyeh, ermor, berytos = world.starts
    assert rlyeh.terrain.is_water and ulm.terrain.is_land
    assert any(each.terrain.is_water for each in world.surface.neighbours(berytos))
    assert all(
        world.surface.distance(rlyeh, berytos) < world.surface.distance(rlyeh, foe)
        for foe in (ulm, ermor)
    )
    file = file_of(written)
    assert file.nation_starts[7] == ulm.id + 1  # EA Ulm, in Dominions 5
    assert sorted(file.nation_starts) == file.allowed_nations
    assert (
        file.team_starts[ulm.id + 1]
        == file.team_starts[ermor.id + 1]
        != file.team_starts[rlyeh.id + 1]
    )


@pytest.mark.parametrize(("mask", "in_the_cave"), [(4096, True), (4096 | 512, False)])
def test_a_cave_nations_capital_is_made_a_cave_unless_one_is_open(tmp_path, mask, in_the_cave):
    source = theirs.write(tmp_path, theirs.text(theirs.MASKS | {35: mask}))
    world = mapgen.import_map(
        source, lobby={"players": [{"realm": "cave"}, {}]}, seed=1, write=False
    )
    assert (world.starts[0].id + 1 == 35) == in_the_cave
    assert world.starts[0].terrain == "cave" and world.players[0].realm == "cave"
    assert any("a cave, as the capital" in each for each in world.origin.changes) != in_the_cave


def test_an_island_nation_without_an_island_is_refused(tmp_path):
    source, lobby = theirs.write(tmp_path, theirs.text()), {"players": [{"realm": "island"}, {}]}
    with pytest.raises(mapgen.InputError, match=r"no island open.*realm: coast"):
        mapgen.import_map(source, lobby=lobby, write=False)


def test_an_observers_cell_is_closed_when_it_leaves(tmp_path):
    cell = "#neighbourspec 47 48 4\n#neighbourspec 40 48 4\n#specstart 499 48\n"
    source = theirs.write(tmp_path / "a", theirs.text(tail=theirs.TAIL + cell))
    _, written = imported(source, tmp_path, players=2, seed=1)
    assert theirs.codes(source) == theirs.codes(written) == []
    assert file_of(written).terrain[48] == 512


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": 1}, "players"),
        ({"players": 0}, "at least 2"),
        ({"players": 3, "lobby": "duel"}, "not both"),
        ({"lobby": {"players": [{"realm": "sea"}] * 3}}, "lacks . sea start"),
        ({"lobby": {"players": ["EA Ulm", "EA Ermor"]}, "game": "dom4"}, "Dominions 4"),
    ],
)
def test_a_lobby_that_cannot_be_seated_is_refused(source, options, words):
    with pytest.raises(mapgen.InputError, match=words):
        mapgen.import_map(source, write=False, **options)


@pytest.mark.parametrize(("name", "players"), [("testWinter", 8), ("Nipponia", 5)])
def test_real_maps_meet_the_aims(name, players):
    world = mapgen.import_map(shared(f"maps/{name}"), players=players, seed=1, write=False)
    fairness, graph = measure_world(world), move_graph(world)
    rings = fairness.values("ring")  # the bounds below are the aims of the manual
    assert 4 <= min(rings) >= max(rings) - 1
    assert all(graph.distances(a.site)[b.site] >= 4 for a, b in combinations(graph.starts, 2))
    assert max(spread(fairness.values(each)) for each in ("territory", "worth")) <= 0.25


def test_a_map_without_a_place_for_any_player_says_what_it_lacks(tmp_path):
    dry = {"terrain": {"shares": {"sea": 0, "deep_sea": 0, "kelp": 0}}}
    mapgen.build(CHEAP | {"options": CHEAP["options"] | dry}, out=tmp_path)
    (lobby := tmp_path / "lobby.yaml").write_text("players: [{realm: sea}, {realm: sea}]")
    with pytest.raises(mapgen.InputError, match=r"room for 0 of these 2 .* lacks 2 sea starts"):
        mapgen.import_map(tmp_path / "Mine" / "Mine.map", lobby=str(lobby), write=False)
