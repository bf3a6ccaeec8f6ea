"""What the stages of the `places` phase make by default."""

import re
from collections import Counter

import networkx as nx
import numpy as np
import pytest

import mapgen
from mapgen import BorderKind, Region, River
from mapgen.geography.land.fitted import Land
from mapgen.geography.names.invented import TONGUES
from mapgen.geography.places.countryside import countryside_of, groups_of
from mapgen.pipeline.worldfile.reader import parse_world
from mapgen.pipeline.worldfile.writer import world_json
from tests.making import SMALL
from tests.places.atlases import ATLAS, atlas


@pytest.fixture(params=["none", "both"])
def world(request):
    return atlas(request.param)


def test_countries_share_out_the_land_unequally_round_their_capitals(world):
    plane = world.surface
    owned = sorted(p.id for country in plane.countries for p in country.provinces)
    assert owned == [p.id for p in plane.provinces if p.terrain.is_land]
    sizes = [len(country.provinces) for country in plane.countries]
    assert len(sizes) >= 4 and max(sizes) >= 2 * min(sizes)
    assert all(each.capital.province in each.provinces for each in plane.countries)


def test_frontiers_follow_rivers_and_ranges_more_often_than_other_borders_do():
    counts = Counter()
    for plane in (atlas().surface, atlas("both").surface):
        owner = {p: country for country in plane.countries for p in country.provinces}
        for each in filter(lambda border: border.on_land, plane.connections):
            is_barrier = each.kind.has_river or each.kind.has_mountains
            counts[owner[each.a] is not owner[each.b], is_barrier] += 1
    abroad, at_home = (
        counts[k, True] / (counts[k, True] + counts[k, False]) for k in (True, False)
    )
    assert abroad > 2 * at_home


def test_towns_stand_on_the_land_of_their_provinces(world):
    plane, heights = world.surface, mapgen.heights(world)
    owners = plane.ownership()
    assert len(plane.towns) > 15
    for town in plane.towns:
        assert heights[town.y, town.x] > 0 and owners[town.y, town.x] == town.province.id
        assert town.province.terrain.is_land and town.population > 0


def test_each_landmass_has_one_network_of_roads_and_lanes_join_ports(world):
    plane = world.surface
    network = nx.Graph((road.a, road.b) for road in plane.roads)
    network.add_nodes_from(plane.towns)
    masses = groups_of(plane, [p for p in plane.provinces if p.terrain.is_land])
    towns = {frozenset(t for t in plane.towns if t.province in mass) for mass in masses}
    assert set(map(frozenset, nx.connected_components(network))) == towns - {frozenset()}
    assert all(town.port or network.degree[town] for town in plane.towns)
    assert plane.lanes and all(port.port for lane in plane.lanes for port in lane.ports)


def test_roads_keep_to_the_land_and_lanes_to_the_water(world):
    plane, shows_land = world.surface, countryside_of(world).shows_land
    assert shows_land(np.concatenate([road.line for road in plane.roads])).mean() > 0.99
    assert not shows_land(np.concatenate([lane.line[1:-1] for lane in plane.lanes])).any()
    for road in plane.roads:
        ends = plane.torus.wrap(road.line[[0, -1]]).tolist()
        assert ends == [[road.a.x, road.a.y], [road.b.x, road.b.y]]
        assert np.hypot(*np.diff(road.line, axis=0).T).max() < plane.pitch / 2


def test_the_borders_that_are_roads_are_those_that_roads_cross(world):
    plane, owners = world.surface, countryside_of(world)
    on_a_road = {owners.province_at(point) for road in plane.roads for point in road.line}
    marked = [c for c in plane.connections if c.kind in (BorderKind.ROAD, BorderKind.BRIDGE)]
    assert len(marked) > len(plane.roads)
    assert all(each.a in on_a_road and each.b in on_a_road for each in marked)


def test_every_river_runs_whole_into_a_water_or_a_larger_river(world):
    plane = world.surface
    assert len(plane.rivers) > 5
    for river in plane.rivers:
        assert np.hypot(*np.diff(river.line, axis=0).T).max() < plane.pitch / 2
        if isinstance(river.into, River):
            assert plane.torus.distance(river.into.line, river.line[-1]).min() < 2
            assert river.flow <= river.into.flow
        else:
            assert isinstance(river.into, Region) and river.into.kind in ("ocean", "sea", "lake")


def test_every_water_province_lies_in_one_named_water(world):
    waters = [each for each in world.surface.regions if each.kind in ("ocean", "sea", "lake")]
    held = sorted(p.id for each in waters for p in each.provinces if p.terrain.is_water)
    assert held == [p.id for p in world.provinces if p.terrain.is_water]


def test_every_place_has_a_name_of_its_own(world):
    plane = world.surface
    names = [each.name for each in (*plane.regions, *plane.towns, *plane.rivers, *plane.provinces)]
    assert all(names) and len(set(names)) == len(names)
    assert {"country", "island", "range", "forest"} <= {region.kind for region in plane.regions}


def test_no_two_towns_differ_only_in_their_vowels(world):
    sounds = [re.sub("[aeiou]", "", town.name.lower()) for town in world.surface.towns]
    assert len(set(sounds)) == len(sounds)


def is_in(tongue, name):
    openings, middles, closes, _ = ("|".join(part.split()) for part in TONGUES[tongue])
    return re.search(rf"\b({openings})({middles})*({closes})\b", name)


def test_a_country_has_one_tongue_for_its_towns_and_provinces(world):
    for country in world.surface.countries:
        towns = [town for town in world.surface.towns if town.province in country.provinces]
        assert all(is_in(country.tongue, each.name) for each in (*towns, *country.provinces))


def test_places_come_back_from_the_world_file_unchanged(world):
    saved = world_json(world)
    loaded = parse_world(saved, "world.json")
    assert world_json(loaded) == saved
    assert [each.name for each in loaded.surface.places] == [e.name for e in world.surface.places]


def test_one_seed_gives_one_atlas():
    assert world_json(mapgen.build(ATLAS, write=False)) == world_json(atlas())


def test_a_map_with_players_has_no_places_and_gets_them_without_a_change_of_moves():
    plain = mapgen.build(SMALL | {"game": "none"}, write=False)
    assert plain.surface.places == []
    stages = ["nature", "towns", "countries", "roads", "place_names"]
    plane = mapgen.build(SMALL | {"game": "none", "places": stages}, write=False).surface
    assert plane.roads and not plane.lanes
    assert [c.kind for c in plane.connections] == [c.kind for c in plain.surface.connections]


def test_a_build_fits_its_land_once_for_the_places_and_the_pictures(tmp_path, monkeypatch):
    fitted, fit = [], Land.__init__
    monkeypatch.setattr(Land, "__init__", lambda *given: fitted.append(fit(*given)))
    changes = {"options.free": {"total": 60, "size": [640, 400]}}
    mapgen.build("worldbuilder", seed=3, overrides=changes, out=tmp_path)
    assert len(fitted) == 1
