from collections import Counter
from functools import cache

import networkx as nx
import pytest

import mapgen
from mapgen import BorderKind, Size, Terrain
from mapgen.dominions.limits import MAX_PROVINCE_NAME
from mapgen.fairness.limits import Spread
from mapgen.fairness.worlds import measure_world
from mapgen.geography.names.words import RIVER_STEMS
from mapgen.pipeline.running.calling import stage_random
from mapgen.stages.populate.balance import BalanceOptions, balance
from mapgen.stages.populate.terrain import Shares
from tests.making import SMALL, figures_of, lobby, made, populated

ROUNDING = 1e-9


def balanced(players, seed=1, layout=None, **options):
    stages = ["terrain", "features", {"balance": options}]
    return populated(players=players, seed=seed, layout={"chunks": layout}, populate=stages)


def misses(world):
    return [miss.message for miss in measure_world(world).misses()]


def spread(values):
    return (max(values) - min(values)) / (sum(values) / len(values))


def walkable(world):
    graph = nx.Graph(world.gates)
    graph.add_nodes_from(province for province in world.provinces if province.terrain.is_land)
    for plane in world.planes:
        graph.add_edges_from(
            (c.a, c.b) for c in plane.connections if c.on_land and not c.impassable
        )
    return graph


@cache
def land_lobby(players, seed):
    """Shared between tests. Do not change it."""
    return populated(players=players, seed=seed)


@pytest.fixture(params=[(2, 1), (3, 2), (5, 3), (8, 4), (16, 1)], ids=str)
def world(request):
    return land_lobby(*request.param)


def test_land_lobbies_meet_every_limit(world):
    """The limits are those of docs/fairness.md, spelled out so that none can slip unseen."""
    figures = figures_of(world)
    assert (set(figures["ring"]), set(figures["rival"]), set(figures["throne"])) == ({5}, {4}, {2})
    assert max(figures["reach"]) - min(figures["reach"]) <= 1
    assert spread(figures["territory"]) <= 0.05 + ROUNDING
    assert spread(figures["worth"]) <= 0.03 + ROUNDING
    assert sum(province.throne for province in world.provinces) == len(world.players)
    assert misses(world) == []


def test_all_land_is_reachable_and_capitals_are_open(world):
    assert nx.is_connected(walkable(world))
    for capital in world.starts:
        assert world.surface.border_kinds(capital) == {BorderKind.OPEN}
        assert not any(other.throne for other in world.surface.neighbours(capital))


def test_balancing_keeps_the_shares_and_the_variety(world):
    counts, total = Counter(p.terrain for p in world.provinces), len(world.provinces)
    for name, share in Shares():
        # The 3 points of docs/measurements.md. On a small map that is under one province.
        assert abs(counts[Terrain(name)] - share * total) <= max(2, 0.03 * total)
    chunks = [
        tuple(sorted((p.cell, p.terrain) for p in world.provinces if p.chunk == start.chunk))
        for start in world.starts
    ]
    assert len(set(chunks)) == len(chunks)
    assert {province.size for province in world.provinces} == set(Size)


def test_every_river_reaches_water(world):
    corners = nx.Graph()
    for number, triangle in enumerate(world.surface.triangles()):
        corners.add_edges_from((number, side) for side in triangle.sides if side.kind.has_river)
        if any(province.terrain.is_water for province in triangle.provinces):
            corners.add_edge(number, "water")
    assert any(connection.kind.has_river for connection in world.surface.connections)
    assert nx.is_connected(corners)


def test_features_run_in_chains_and_terrain_in_regions():
    plane = land_lobby(16, 1).surface
    kinds = Counter(connection.kind for connection in plane.connections if connection.on_land)
    assert set(kinds) == set(BorderKind)
    rivers = kinds[BorderKind.RIVER] + kinds[BorderKind.BRIDGE]
    # The default share. Balancing may move it by 22% (docs/fairness.md); here it is 0.001 off.
    assert rivers / kinds.total() == pytest.approx(0.12, abs=0.02)
    joints = [[side for side in t.sides if side.kind.has_mountains] for t in plane.triangles()]
    chained = {side for sides in joints if len(sides) > 1 for side in sides}
    # Balancing may leave the odd border of a range alone. Measured: all are in chains.
    assert len(chained) > 0.9 * (kinds[BorderKind.PASS] + kinds[BorderKind.CLIFF])
    alike = sum(c.a.terrain == c.b.terrain for c in plane.connections) / len(plane.connections)
    # The sum is how often neighbours would be alike by chance. Measured: 2.1 times that.
    assert alike > 1.6 * sum(share**2 for _, share in Shares())


@pytest.mark.parametrize("seed", range(5))
def test_no_ring_is_hemmed_in(seed):
    world = populated(players=8, seed=seed, populate=["terrain", "features"])
    plane = world.surface
    for capital in world.starts:
        borders = {way for province in plane.neighbours(capital) for way in plane.around(province)}
        # The most that the tracer allows on one ring until it has no other way to fill its quota.
        assert sum(way.kind.is_barrier for way in borders) <= 6


def test_a_narrow_miss_is_shown_with_enough_decimals():
    complaint = Spread(0.03, 0.1).complaint([[100], [103.08]], 0.03)
    assert complaint == "has a spread of 3.03%; the limit is 3.00%"


def test_shares_follow_the_preset():
    shares = dict.fromkeys(Shares.model_fields, 0) | {"waste": 3, "sea": 1}
    world = populated(players=8, populate="terrain", options={"terrain": {"shares": shares}})
    counts = Counter(p.terrain for p in world.provinces if p.start is None)
    assert counts == {Terrain.WASTE: 88, Terrain.SEA: 32}


@pytest.mark.parametrize("ring", [4, 6, 7, 8])
def test_other_rings(ring):
    world = balanced(6, ring=ring)
    assert measure_world(world).values("ring") == [ring] * 6
    assert misses(world) == []


@pytest.mark.parametrize("layout", [{"thrones": 3}, {"size": [5, 5]}, {"stagger": 2}])
def test_other_layouts(layout):
    world = balanced(6, layout=layout)
    assert misses(world) == []
    assert sum(p.throne for p in world.provinces) == 6 * layout.get("thrones", 1)


@pytest.mark.parametrize(("teams", "size"), [(4, 2), (3, 3), (2, 5)])
def test_teams_are_placed_alike(teams, size):
    world = balanced([{"team": index % teams} for index in range(teams * size)])
    rivals = measure_world(world).values("rival")
    assert len({tuple(sorted(rivals[team::teams])) for team in range(teams)}) == 1
    assert misses(world) == []


@pytest.mark.parametrize(
    "realms", ["land cave", "sea land land land", "sea sea cave cave coast land land land"]
)
def test_mixed_lobbies(realms):
    """The limits are those of docs/fairness.md for lobbies with sea or cave starts."""
    world = populated(players=lobby(realms))
    figures = figures_of(world)
    on_land = [index for index, realm in enumerate(realms.split()) if realm != "sea"]
    reach, territory, worth = (
        [figures[f][i] for i in on_land] for f in ("reach", "territory", "worth")
    )
    assert set(figures["ring"]) == {5}
    assert max(reach) - min(reach) <= 2
    assert max(spread(territory), spread(worth)) <= 0.1 + ROUNDING
    assert nx.is_connected(walkable(world))


def test_capitals_and_rings_suit_their_nations():
    world = populated(extends="mixed", seed=2)
    surface = world.surface
    homes = {p.nation: start for p, start in zip(world.players, world.starts, strict=True)}
    for nation, terrain in (("EA Ulm", "forest"), ("EA C'tis", "swamp"), ("EA R'lyeh", "deep_sea")):
        assert homes[nation].terrain == terrain
        assert any(other.terrain == terrain for other in surface.neighbours(homes[nation]))
    assert any(other.terrain.is_water for other in surface.neighbours(homes["EA Berytos"]))
    assert all(other.terrain.is_water for other in surface.neighbours(homes["EA R'lyeh"]))
    water = surface.graph.subgraph(p.id for p in surface.provinces if p.terrain.is_water)
    # Well beyond the capital and its ring, which are 6. Measured: 15.
    assert len(nx.node_connected_component(water, homes["EA R'lyeh"].id)) >= 10
    assert homes["EA Agartha"] in world.planes[1].provinces


@pytest.mark.parametrize(
    ("players", "layout"), [(8, {}), (5, {}), (6, {"size": [5, 4], "stagger": 2})]
)
def test_exact_symmetry_has_no_spread_and_keeps_its_features(players, layout):
    world = balanced(players, layout=layout, symmetry="exact", populations=True)
    unequal = [name for name, values in figures_of(world).items() if len(set(values)) > 1]
    assert unequal == ["opening", "opening_provinces", "opening_unseen"]  # by the luck of the plays
    assert misses(world) == []
    traits = {(p.cell, p.terrain, p.size, p.throne, p.population) for p in world.provinces}
    assert len(traits) == len(world.provinces) // players
    assert len({connection.kind for connection in world.surface.connections}) == len(BorderKind)
    assert nx.is_connected(walkable(world))


def test_fixed_populations_follow_the_weights():
    world = balanced(4, populations=True, weights={"farm": 2})
    farms = [p for p in world.provinces if p.terrain == "farm" and p.size == "normal"]
    people = [p.population for p in farms if not world.surface.has_fresh_water(p)]
    assert people and all(0.7 * 22_000 <= each <= 1.3 * 22_000 for each in people)
    assert misses(world) == []


def test_rebalancing_keeps_hand_edits_and_leaves_a_fair_map_alone():
    world = made(players=6, seed=3, style=[])

    def state():
        kinds = [(c.a, c.b, c.kind) for c in world.surface.connections]
        return [(p.terrain, p.size, p.throne) for p in world.provinces], kinds

    before = state()
    balance(world, BalanceOptions(), stage_random(1, "again"))
    assert state() == before
    edited = world.surface.neighbours(world.starts[0])[:2]
    for province in edited:
        province.terrain, province.size, province.pinned = Terrain.FARM, Size.LARGE, True
        province.set_balanced_population(24_000)
    assert misses(world)
    balance(world, BalanceOptions(), stage_random(1, "again"))
    assert misses(world) == []
    assert {(p.terrain, p.size) for p in edited} == {(Terrain.FARM, Size.LARGE)}


def test_a_miss_is_named_and_strict_makes_it_a_failure(tmp_path):
    custom = {"size": [12, 6], "starts": [[1, 1], [4, 1], [8, 4]]}
    preset = SMALL | {"players": 3, "wrap": "none", "style": []}
    preset["layout"] = {"chunks": {"pitch": 64, "custom": custom}}
    preset["populate"] = ["terrain", {"balance": {"effort": 10}}]
    assert any("rival" in miss for miss in misses(mapgen.build(preset, write=False)))
    with pytest.raises(mapgen.CheckFailed, match=r"strict.*rival"):
        mapgen.build(preset, overrides={"populate.balance.strict": True}, out=tmp_path)
    assert not list(tmp_path.iterdir())


def test_names_are_unique_and_short_on_the_largest_map():
    names = [p.name for p in populated(players=100, populate=["terrain", "names"]).provinces]
    assert len(set(names)) == 1600
    assert all(0 < len(name) <= MAX_PROVINCE_NAME and name.isascii() for name in names)


def test_provinces_along_a_river_share_its_word():
    plane = populated(players=8, populate=["terrain", "features", "names"]).surface
    words = {
        p: p.name.split()[0] for p in plane.provinces if p.name.split()[0] in RIVER_STEMS.split()
    }
    assert len(words) >= 6 and all(plane.has_fresh_water(province) for province in words)
    assert max(list(words.values()).count(word) for word in words.values()) == 3


def test_most_roads_end_at_farms_or_the_sea():
    ends = []
    for seed in range(4):
        plane = populated(players=8, seed=seed, populate=["terrain", "features"]).surface
        for province in plane.provinces:
            if [each.kind for each in plane.around(province)].count(BorderKind.ROAD) == 1:
                is_port = any(each.terrain.is_water for each in plane.neighbours(province))
                ends.append(is_port or province.terrain == Terrain.FARM)
    assert sum(ends) > 0.8 * len(ends) > 0


def test_a_preset_can_replace_a_word_list():
    words = {"forest": {"stems": ["Mirk"], "endings": ["wood", "Shade"]}}
    world = populated(players=8, populate=["terrain", {"names": {"words": words}}])
    forests = [p.name for p in world.provinces if p.terrain == Terrain.FOREST]
    assert {"Mirkwood", "Mirk Shade", "Upper Mirkwood"} < set(forests)
    assert len(set(forests)) == len(forests)
    assert all("Mirk" in name for name in forests)


@pytest.mark.parametrize(
    ("realms", "seed", "size", "settings"),
    [
        ("sea cave cave cave sea sea", 467, [3, 4], {"game": "dom5", "wrap": "x"}),
        ("cave cave cave sea sea cave sea", 650, [3, 3], {"wrap": "none"}),
        ("cave cave cave sea cave sea cave", 695, [3, 3], {}),
        *(("sea sea sea sea cave", seed, [3, 3], {"wrap": "y"}) for seed in range(4)),
    ],
)
def test_sea_rings_on_a_cramped_map_strand_no_land(realms, seed, size, settings):
    layout = {"chunks": {"size": size}}
    world = populated(
        players=lobby(realms), seed=seed, layout=layout, populate="terrain", **settings
    )
    assert nx.is_connected(walkable(world))
    assert all(end.terrain.is_land for gate in world.gates for end in gate)


def test_a_sea_ring_that_parts_the_capitals_is_refused():
    strip = {"custom": {"size": [9, 3], "starts": [[1, 1], [4, 1], [7, 1]]}}
    with pytest.raises(mapgen.InputError, match="rings part the land capitals"):
        populated(players=lobby("land sea land"), wrap="none", layout={"chunks": strip})


@pytest.mark.parametrize("options", [{"caves": True}, {"caves": {}}, {"provinces": 18}])
def test_exact_symmetry_is_refused_without_one_equal_chunk_a_player(options):
    preset = {"players": 2, "options": {"chunks": options, "balance": {"symmetry": "exact"}}}
    with pytest.raises(mapgen.InputError, match="one equal chunk a player"):
        mapgen.build(preset, seed=1, write=False)
