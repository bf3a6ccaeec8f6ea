"""What nations, seas, islands, caves and teams get."""

from collections import Counter
from statistics import fmean

import networkx as nx
import pytest

import mapgen
from mapgen import Terrain
from mapgen.fairness.worlds import measure_world, move_graph
from mapgen.pipeline.presets.layers import draft_of
from mapgen.pipeline.presets.plan import plan_build
from tests.making import RIVAL_MOVES, SMALL, figures_of, lobby, populated


def misses(world):
    return [miss.message for miss in measure_world(world).misses()]


def ring_of(world, player):
    return world.surface.neighbours(world.starts[player])


def test_rings_follow_their_recipes_within_the_limits():
    players = ["MA Ulm", "MA Ermor", "MA Vanheim", "MA Phaeacia", {"nation": "MA Man"}, {}]
    players[4]["ring"] = ["swamp", "swamp", "farm"]
    world = populated(players=players)
    rings = [Counter(p.terrain for p in ring_of(world, player)) for player in range(6)]
    assert rings[0] >= Counter(["forest", "highland"])
    assert rings[1] >= Counter(waste=2)
    assert rings[4] >= Counter(swamp=2, farm=1)
    beyond = [p for near in ring_of(world, 2) for p in world.surface.neighbours(near)]
    assert any(province.terrain.is_water for province in beyond)
    assert misses(world) == []


def test_a_recipe_must_fit_its_realm():
    with pytest.raises(mapgen.InputError, match="a sea ring's terrain is one of sea"):
        populated(players=[{"realm": "sea", "ring": ["farm"]}, {}])


@pytest.mark.parametrize("wish", ["apart", "together"])
def test_sea_nations_keep_apart_or_together_in_seas_of_a_fair_size(wish):
    players = lobby("sea sea" + " land" * 10)
    world = populated(players=players, fairness={"sea_nations": wish})
    figures = figures_of(world)
    assert figures["rival"][:2] == ([None, None] if wish == "apart" else [4, 4])
    land = fmean(figures["territory"][2:])
    # As docs/fairness.md says.
    assert all(0.75 <= sea / land <= 1.1 for sea in figures["territory"][:2])
    water = fmean(province.terrain.is_water for province in world.provinces)
    # The default share of water, which two home seas may exceed a little. Measured: 0.016 off.
    assert water == pytest.approx(0.14, abs=0.04)
    assert misses(world) == []


def test_an_island_is_compared_by_what_it_sails_to(tmp_path):
    players = ["MA Phaeacia", *[{}] * 5]
    preset = {"players": players, "name": "Isle", "export": {"dominions": {"looks": "summer"}}}
    world = mapgen.build(SMALL | preset, out=tmp_path)
    assert all(province.terrain.is_water for province in ring_of(world, 0))
    assert world.starts[0].terrain.is_land
    # The island alone would be 1, and a chunk has 16. Measured: 13.9.
    assert figures_of(world)["territory"][0] > 10
    assert misses(world) == []
    result = mapgen.check(tmp_path / "Isle", rules=tmp_path / "Isle")
    assert (result.faults, result.misses) == ([], [])


@pytest.mark.parametrize("seed", range(3))
def test_a_cave_nations_way_out_is_no_throne(seed):
    world = populated(players=lobby("cave cave land land land land"), seed=seed)
    assert world.gates and not any(end.throne for gate in world.gates for end in gate)
    assert sum(province.throne for province in world.provinces) == 6
    assert Terrain.WALL not in {p.terrain for p in world.provinces if p.throne}
    assert misses(world) == []


def test_allies_can_start_closer_than_rivals():
    players = [{"team": index // 2} for index in range(8)]
    world = populated(players=players, layout={"chunks": {"allies": 3}})
    graph = move_graph(world)
    for first, second in zip(graph.starts[::2], graph.starts[1::2], strict=True):
        assert nx.shortest_path_length(graph.network(), first.site, second.site) == 3
    assert min(figures_of(world)["rival"]) >= RIVAL_MOVES
    assert misses(world) == []


@pytest.mark.parametrize(("players", "wrap"), [(5, "none"), (7, "x"), (8, "y")])
def test_with_open_edges_only_fronts_may_be_out_of_reach(players, wrap):
    missed = measure_world(populated(players=players, wrap=wrap)).misses()
    assert {miss.figure for miss in missed} <= {"fronts"}


@pytest.mark.parametrize("realms", ["cave cave", "cave cave cave sea", "cave sea sea"])
def test_thrones_above_the_caves_survive_the_flood_and_keep_off_gates(realms):
    for seed in range(4):
        options = {"chunks": {"cave_thrones": False}, "terrain": {"shares": {"sea": 0.6}}}
        world = populated(players=lobby(realms), seed=seed, populate=["terrain"], options=options)
        assert {province.gate for province in world.provinces if province.throne} == {None}


def test_a_limit_that_cannot_be_met_does_not_cost_the_later_ones():
    unreachable = {"limits": {"territory": 0.001}}
    options = {"balance": {"effort": 60}}
    world = populated(players=5, wrap="x", seed=2, fairness=unreachable, options=options)
    assert [miss.split()[0] for miss in misses(world)] == ["territory"]


@pytest.mark.parametrize(
    ("first", "others", "changes", "realm"),
    [
        ("MA Phaeacia", 3, {}, "island"),
        ("MA Phaeacia", 3, {"extends": "continents"}, "island"),
        ("MA Phaeacia", 1, {}, "coast"),
        ("MA Phaeacia", 3, {"extends": "tournament"}, "coast"),
        ("MA Phaeacia", 3, {"extends": "sketch"}, "coast"),
        ({"nation": "MA Phaeacia", "realm": "coast"}, 3, {}, "coast"),
    ],
)
def test_phaeacia_gets_its_island_where_the_map_allows_it(first, others, changes, realm):
    plan = plan_build(draft_of({"players": [first, *[{}] * others], **changes}))
    assert plan.world.players[0].realm == realm
