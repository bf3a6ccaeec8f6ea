"""Winding caves: what the options promise, and what each start gets of them."""

import networkx as nx
import numpy as np
import pytest

import mapgen
from mapgen import Terrain
from mapgen.balancing.request import Move, Search
from mapgen.balancing.state import SearchState
from mapgen.balancing.underground import entrances_of
from mapgen.fairness.worlds import measure_world
from mapgen.geography.names.words import words_for
from mapgen.geography.walking import moves_from
from tests.making import CHEAP, figures_of, lobby, map_lines, populated


def dug(players, caves, stages=("terrain",), seed=1, wrap="both", **options):
    layout = {"chunks": {"caves": caves, **options}}
    return populated(players=players, layout=layout, populate=list(stages), seed=seed, wrap=wrap)


def systems_of(plane):
    dry = plane.graph.subgraph(p.id for p in plane.provinces if p.terrain.is_land)
    return [[plane.provinces[each] for each in piece] for piece in nx.connected_components(dry)]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """A cave nation, a sea nation and two lower planes, balanced and read back."""
    out = tmp_path_factory.mktemp("underworld")
    layout = {"chunks": {"pitch": 64, "caves": {"planes": 2}, "cave_thrones": True}}
    preset = CHEAP | {"players": lobby("cave sea land land land land"), "layout": layout}
    preset |= {"populate": ["terrain", "features", "balance", "names"], "style": []}
    return mapgen.build(preset | {"validate": ["readback", "grid"]}, out=out), out


@pytest.mark.parametrize(
    ("players", "wrap", "caves"),
    [
        (2, "both", {"provinces": 4, "gates": 1, "systems": 1, "flooded": 0, "planes": 1}),
        (5, "none", {"provinces": 9, "gates": 2, "systems": 3, "flooded": 4, "planes": 2}),
        (8, "x", {"provinces": 6, "gates": 1, "systems": 4, "flooded": 1, "planes": 3}),
        (12, "both", {"provinces": 12, "gates": 3, "systems": 1, "flooded": 2, "planes": 1}),
    ],
)
def test_every_plane_has_what_was_asked_for(players, wrap, caves):
    world = dug(players, caves, wrap=wrap)
    assert len(world.planes) == 1 + caves["planes"]
    for upper, lower in zip(world.planes, world.planes[1:], strict=False):
        gates = [(a, b) for a, b in world.gates if a in upper.provinces and b in lower.provinces]
        assert len(gates) == players * caves["gates"]
        systems = systems_of(lower)
        assert len(systems) == caves["systems"]
        assert sum(map(len, systems)) == players * caves["provinces"]
        # A system with one gate would lead nowhere.
        assert all(sum(mouth in system for _, mouth in gates) >= 2 for system in systems)
        assert sum(p.terrain.is_water for p in lower.provinces) == players * caves["flooded"]


@pytest.mark.parametrize("seed", range(3))
def test_tunnels_are_narrow_and_lead_to_distant_places(seed):
    world = dug(16, {}, seed=seed)
    surface, caves = world.planes
    floors = [floor for system in systems_of(caves) for floor in system]
    open_sides = [sum(other in floors for other in caves.neighbours(f)) for f in floors]
    assert np.mean(open_sides) < 3  # a passage has 2, and open land 6
    for system in systems_of(caves):
        exits = [top for top, mouth in world.gates if mouth in system]
        apart = [moves_from(surface, [a])[b] for a in exits for b in exits]
        assert max(apart) > 4  # further than from a capital to its neighbour's


def test_lakes_lie_on_the_way_and_have_names_of_their_own(written):
    caves = written[0].planes[1]
    water = [p for p in caves.provinces if p.terrain.is_water]
    assert water
    for lake in nx.connected_components(caves.graph.subgraph(p.id for p in water)):
        provinces = [caves.provinces[each] for each in lake]
        shores = [p for each in provinces for p in caves.neighbours(each) if p.terrain.is_land]
        assert shores or any(each.gate for each in provinces)
    stems, _ = words_for(Terrain.SEA, underground=True)
    assert all(p.name.split()[0] in stems and not p.throne for p in water)


def test_each_start_has_a_way_down_and_the_limits_are_met(written):
    world, _ = written
    figures = figures_of(world)
    assert figures["entrance"] == [None, 2, 2, 2, 2, 2]
    assert measure_world(world).misses() == []
    assert all(a.terrain.medium is b.terrain.medium for a, b in world.gates)
    assert sum(a.terrain.is_water for a, _ in world.gates) == 2  # the sea nation's, on each plane
    assert any(p.throne for p in world.planes[2].provinces)


def test_the_balancers_count_of_gates_is_the_measured_one(written):
    world, _ = written
    board, figures = SearchState(world, Search(Move.SHAPE)), figures_of(world)
    for start in range(1, len(world.players)):
        quick = entrances_of(board, start)
        assert quick and quick == {name: pytest.approx(figures[name][start]) for name in quick}


def test_a_lost_gate_is_named_as_a_miss(written):
    world = mapgen.load(written[1] / "Mine")
    for end in next(g for g in world.gates if not g[0].terrain.is_water and g[0].gate > 2):
        end.gate = None
    assert "entrances" in [miss.figure for miss in measure_world(world).misses()]


def test_gates_are_measured_only_on_request():
    assert "entrance" not in figures_of(dug(4, True))
    asked = populated(players=4, populate=[], fairness={"limits": {"entrance": 1}})
    assert "entrance" in figures_of(asked)


def test_the_games_files_have_every_plane(written):
    _, out = written
    assert mapgen.check(out / "Mine").faults == []
    assert "#planename The Deeps" in (out / "Mine/Mine_plane3.map").read_text()


@pytest.mark.parametrize("seed", range(2))
def test_thrones_that_are_kept_above_are_not_on_gates(seed):
    stages = ["terrain", "features", "balance"]
    world = dug(lobby("cave land land land land land"), "auto", stages, seed, cave_thrones=False)
    thrones = [province for province in world.provinces if province.throne]
    assert len(thrones) == 6
    assert all(p.gate is None and p in world.surface.provinces for p in thrones)
    assert measure_world(world).misses() == []


@pytest.mark.parametrize("caves", [False, True])
def test_the_game_may_dig_the_caves(tmp_path, caves):
    options = {"dominions": {"looks": "summer", "game_caves": True}, "chunks": {"caves": caves}}
    world = mapgen.build(CHEAP | {"options": options}, out=tmp_path)
    assert not {"#nodeepcaves", "#nodeepchoice"} & set(map_lines(tmp_path))
    assert any("the fairness figures do not count" in warning for warning in world.warnings)
    if caves:
        lower = (tmp_path / "Mine/Mine_plane2.map").read_text()
        assert "#nodeepcaves" in lower
        assert "#nodeepchoice" not in lower


@pytest.mark.parametrize(
    ("players", "caves", "words"),
    [
        (8, {"gates": 2}, "caves.provinces: raise this to 8"),
        (8, {"systems": 5}, "caves.systems: .* at most 4"),
        (8, {"flooded": 4}, "caves.flooded: at most 3"),
        (8, {"planes": 8}, "caves.planes"),
        (8, {"gate": 1}, "Did you mean 'gates'"),
        (40, {"planes": 3}, "fewer provinces or planes"),
    ],
)
def test_caves_that_cannot_be_are_refused(players, caves, words):
    with pytest.raises(mapgen.InputError, match=words):
        dug(players, caves)


@pytest.mark.parametrize(
    ("step", "caves", "words"),
    [
        ("link", {"systems": 2}, "caves.systems: .* into 4 systems, and not 2"),
        ("flood", {"flooded": 2}, "caves.flooded: .* room for 0 of the 8"),
    ],
)
def test_caves_that_the_rock_has_no_room_for_are_refused(monkeypatch, step, caves, words):
    monkeypatch.setattr(f"mapgen.geography.caves.tunnels.Tunnels.{step}", lambda *_: None)
    with pytest.raises(mapgen.InputError, match=words):
        dug(4, caves)
