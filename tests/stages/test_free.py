"""The free layout's shapes. Its geometry is in test_geometry.py, and sketches in test_sketch.py."""

import json
from collections import Counter
from statistics import fmean

import networkx as nx
import numpy as np
import pytest

import mapgen
from mapgen import Terrain
from mapgen.dominions.limits import MAX_PROVINCES
from mapgen.fairness.playable import land_masses
from mapgen.fairness.worlds import measure_world, move_graph
from mapgen.geography.chains import ChainTracer
from mapgen.model.outlines import signed_area
from mapgen.pipeline.worldfile.reader import parse_world
from mapgen.pipeline.worldfile.writer import world_json
from tests.making import BARE, RIVAL_MOVES, contents, lobby, made, planned_text, populated, run

SHAPES = ["wilds", "continent", "continents", "inland_sea", "archipelago"]


def free(**options):
    return {"layout": {"free": {"pitch": 64, **options}}}


def land_of(world):
    return [province for province in world.surface.provinces if province.terrain.is_land]


def settled_masses(world):
    """Without the small islands on which nobody starts."""
    graph = move_graph(world)
    return [mass for mass in land_masses(graph) if any(s.site in mass for s in graph.starts)]


@pytest.fixture(scope="module")
def country():
    return made(players=0, game="none", **free(shape="continent", total=500, size=[1500, 1000]))


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_is_one_land_within_every_limit(shape):
    world = populated(extends=shape, players=4)
    fairness = measure_world(world)
    assert fairness.misses() == []
    assert min(fairness.values("rival")) >= RIVAL_MOVES
    assert len(settled_masses(world)) == 1
    links = [np.hypot(*world.surface.step(c.a, c)) for c in world.surface.connections if c.on_land]
    # A flip leaves a link of 1.9 pitches until it is eased. Measured: 1.3 to 1.5.
    assert np.quantile(links, 0.95) / world.surface.pitch < 1.8


@pytest.mark.parametrize(("shape", "players"), [("continents", 6), ("archipelago", 5)])
def test_separate_landmasses_hold_equal_numbers_within_sailing_distance(shape, players):
    world = populated(players=players, **free(shape=shape, landmasses="separate"))
    graph = move_graph(world)
    masses = settled_masses(world)
    held = Counter(sum(start.site in mass for start in graph.starts) for mass in masses)
    assert len(masses) > 1 and list(held) == [players // len(masses)]
    voyages = nx.Graph(
        (a, b)
        for a, mass in enumerate(masses)
        for b, other in enumerate(masses)
        if any(graph.landings(site) & other for site in mass)
    )
    assert len(voyages) == len(masses) and nx.is_connected(voyages)


@pytest.mark.parametrize("shape", ["wilds", "inland_sea"])
def test_every_realm_gets_its_kind_of_start(shape):
    players = lobby("land land coast sea cave island")
    world = populated(players=players, fairness={"play": False}, **free(shape=shape))
    rings = [
        [other.terrain.is_water for other in plane.neighbours(capital)]
        for capital in world.starts
        for plane in world.planes
        if capital in plane.provinces
    ]
    assert [sum(ring) > 0 for ring in rings] == [False, False, True, True, False, True]
    assert all(rings[3]) and all(rings[5]) and world.starts[3].terrain.is_water
    assert world.starts[4] in world.planes[1].provinces
    assert measure_world(world).misses(play=False) == []


def test_allies_start_side_by_side():
    players = [{"team": number % 2} for number in range(6)]
    world = populated(players=players, wrap="none", **free(shape="continent", allies=3))
    moves = measure_world(world).tables.open.moves[:, [capital.id for capital in world.starts]]
    for number, row in enumerate(moves):
        assert sorted(row[number % 2 :: 2])[1] == 3 and min(row[1 - number % 2 :: 2]) >= RIVAL_MOVES


@pytest.mark.parametrize("layout", ["chunks", "free"])
def test_fifteen_provinces_a_player(layout):
    preset = {"players": 7, "provinces": 15, "layout": layout}
    bare = populated(**preset, populate=[])
    plane = bare.surface  # the search may already have flooded a coastal province
    cut = [
        p
        for p in plane.provinces
        if not plane.ground or plane.ground.inland(plane.torus, p.centre) > 0
    ]
    assert len(cut) == 7 * 15
    # The longest picture that chunks are arranged in is 2 to 1.
    assert max(bare.surface.torus.size) <= 2 * min(bare.surface.torus.size)
    fairness = measure_world(populated(**preset))
    assert min(fairness.values("rival")) >= RIVAL_MOVES and fairness.misses() == []


def test_provinces_at_the_top_follow_a_change_of_layout(tmp_path):
    plan = planned_text(tmp_path, "players: 4\nprovinces: 20", "layout=free")
    assert plan.world.preset["layout"][0]["free"]["provinces"] == 20


def test_seas_are_cut_wider_to_keep_within_the_games_limit(monkeypatch):
    monkeypatch.setitem(MAX_PROVINCES, "dom6", 150)
    world = populated(extends="continent", populate=[])
    plane = world.surface
    cut_as_land = plane.ground.inland(plane.torus, [each.centre for each in plane.provinces]) > 0
    assert len(plane.provinces) == 150 and cut_as_land.sum() >= 8 * 16


def test_a_total_with_players_still_gives_landmasses_equal_shares():
    options = free(shape="continents", continents=2, landmasses="separate", total=111)
    world = populated(players=4, populate=[], **options)
    assert len(world.provinces) == 111
    assert len(set(map(len, settled_masses(world)))) == 1


def test_a_total_and_a_size_are_exact(country):
    assert (len(country.provinces), country.surface.torus.size) == (500, (1500, 1000))


def test_sea_provinces_are_two_to_four_times_as_large(country):
    areas = {True: [], False: []}
    for province in country.provinces:
        areas[province.terrain.is_water].append(signed_area(country.surface.polygon(province)))
    # docs/geography.md says about three times. Measured: 3.4.
    assert 2 < fmean(areas[True]) / fmean(areas[False]) < 4


def test_ranges_and_hills_lie_high_and_swamps_low(country):
    plane, land = country.surface, land_of(country)
    middle = np.median([province.elevation for province in land])
    for chosen in (plane.has_mountains, lambda province: province.terrain == Terrain.HIGHLAND):
        heights = [province.elevation for province in land if chosen(province)]
        assert np.mean(np.array(heights) > middle) > 0.8  # by chance 0.5; measured: 0.87 up
    assert fmean(p.elevation for p in land if p.terrain == Terrain.SWAMP) < middle


def test_every_river_falls_from_its_springs_to_one_mouth(country):
    tracer = ChainTracer(country.surface, np.random.default_rng(0))
    rivers = nx.Graph(ends for side, ends in tracer.ends.items() if side.kind.has_river)
    assert rivers.number_of_edges() > 50, "too few rivers to judge by"
    for river in nx.connected_components(rivers):
        (mouth,) = [corner for corner in river if corner.is_shore]
        assert all(c.height > mouth.height for c in river - {mouth} if rivers.degree[c] == 1)


def test_waste_lies_further_from_the_sea_than_forest(country):
    seas = [province.id for province in country.provinces if province.terrain.is_water]
    moves = nx.multi_source_dijkstra_path_length(country.surface.graph, seas)
    inland = {
        terrain: fmean(moves[p.id] for p in country.provinces if p.terrain == terrain)
        for terrain in (Terrain.WASTE, Terrain.FOREST)
    }
    assert inland[Terrain.WASTE] > inland[Terrain.FOREST]


@pytest.mark.parametrize(("game", "wrap"), [("dom6", "x"), ("dom5", "none")])
def test_it_is_written_read_back_and_exported_again_alike(game, wrap, tmp_path):
    preset = {"players": 2, "name": "Mine", "game": game, "wrap": wrap, "theme": BARE}
    preset |= {"populate": ["terrain", "features"], "export": "dominions"}
    mapgen.build(preset | free(shape="continent"), seed=1, out=tmp_path)
    assert run("export", tmp_path / "Mine", "--out", tmp_path / "again").exit_code == 0
    assert contents(tmp_path / "again" / "Mine") == contents(tmp_path / "Mine")


@pytest.mark.parametrize(
    "change", [{"levels": "no zlib"}, {"cells": [2, 2]}, {"cells": [900, 900]}]
)
def test_damaged_heights_are_refused(change):
    stored = json.loads(world_json(made(players=2, populate=[], style=[], **free())))
    stored["planes"][0]["ground"] |= change
    with pytest.raises(mapgen.InputError, match="the heights are"):
        parse_world(json.dumps(stored).encode(), "world.json")


@pytest.mark.parametrize(
    ("players", "options", "complaint"),
    [
        (100, {"provinces": 40}, "dom6 takes 1900"),
        (8, {"total": 40}, "needs 9"),
        ([{}, {"realm": "cave"}], {"provinces": 9}, "13 or more"),
        (8, {"size": [300, 256]}, "need at least"),
        (8, {"size": [6000, 600]}, "times as long"),
        (8, {"thrones": 12}, "at most 10"),
        (8, {"allies": 3}, "teams"),
        (8, {"shape": "archipelago", "water": 0.05}, "at least 35%"),
        (8, {"continents": 3}, "only the shapes"),
        (8, {"landmasses": "separate"}, "only the shapes"),
        (5, {"shape": "continents", "continents": 3, "landmasses": "separate"}, "equally"),
        (2, {"shape": "continent", "water": 0.05}, "ocean round so small a continent"),
    ],
)
def test_what_cannot_be_is_refused(players, options, complaint):
    with pytest.raises(mapgen.InputError, match=complaint):
        populated(players=players, **free(**options))


@pytest.mark.parametrize(("thrones", "is_warned"), [(4, False), (20, True)])
def test_thrones_that_find_room_only_offshore_are_warned_of(thrones, is_warned):
    quick = {"fairness": {"play": False, "attempts": 1}, "options": {"balance": {"effort": 5}}}
    world = populated(players=4, thrones=thrones, **quick, **free(shape="continent", provinces=10))
    said = [each for each in world.warnings if "no player can walk to" in each]
    assert any(each.throne and each.terrain.is_water for each in world.provinces) == is_warned
    assert bool(said) == is_warned


def test_a_dug_sea_cuts_no_land_off():
    players = [{"realm": realm} for realm in ("cave", "sea", "cave", "sea", "sea")]
    preset = {"players": players, "wrap": "none", "seed": 59365915, "fairness": {"play": False}}
    preset["options"] = {"balance": {"effort": 5}}
    world = populated(**preset, **free(shape="inland_sea", provinces=14))
    assert len(land_masses(move_graph(world))) == 1


def test_chunks_without_players_point_to_the_free_layout():
    with pytest.raises(mapgen.InputError, match="layout: free"):
        populated(extends="8player", players=0)
