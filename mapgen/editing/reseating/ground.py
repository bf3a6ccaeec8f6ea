"""Flooding, walling up and draining the territory of one start.

This gives the search a beginning that is about fair. What a person pinned stays as it is.
"""

from dataclasses import replace
from statistics import fmean

import networkx as nx
import numpy as np

from mapgen.editing.refusals import Refusal, label, player_label
from mapgen.fairness.graph import ALWAYS, MoveGraph
from mapgen.fairness.playable import land_masses
from mapgen.fairness.tables import Distances
from mapgen.fairness.worlds import measure_world, move_graph
from mapgen.geography.seating import capitals_of
from mapgen.geography.walking import joined_by_land, land_neighbours, moves_from
from mapgen.model.kinds import BorderKind, Medium, Realm, Size, Terrain
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import World

_ELEVATION = {Medium.LAND: 0.05, Medium.SEA: -0.3, Medium.WALL: 0.0}
_KELP_CHANCE = 0.25
_MOST_DRAINED = 3  # provinces
_MOST_SEA = 1.1  # of the land that a new sea start had


def plane_of(world: World, province: Province) -> Plane:
    return next(plane for plane in world.planes if province in plane.provinces)


def remove_territory(
    world: World, capital: Province, becomes_sea_start: bool, limits_seas: bool, rng: Random
) -> None:
    """Flood a land or cave start's territory, or wall it up, so that no neighbour gains by it.

    The land stays joined. With `limits_seas`, enough stays dry that no sea start gains either.
    """
    fairness, provinces, start = measure_world(world), world.provinces, capital.start or 0
    shares, moves = fairness.tables.open.shares[start], fairness.tables.open.moves[start]
    own = sorted(np.flatnonzero(shares).tolist(), key=lambda site: moves[site])
    graph = move_graph(world)
    graph.voyages.pop(own[0], None)
    mainland = set().union(*(land for land in land_masses(graph) if not land.isdisjoint(own)))
    for site in [own[0], *(graph.touching[own[0]] if becomes_sea_start else ())]:
        medium = Medium.SEA if becomes_sea_start else Medium.WALL
        graph.sites[site] = replace(graph.sites[site], medium=medium)

    had = fairness.tables.open.shares.sum(axis=1)
    on_land = [each for each in fairness.realms.get(Medium.LAND, []) if each != start]
    at_sea = fairness.realms.get(Medium.SEA, [])
    most = np.full(len(had), np.inf)
    if limits_seas:
        most[at_sea] = had[at_sea]
        most[start] = had[at_sea].mean() + 0.5 if at_sea else _MOST_SEA * had[start]

    def faults() -> tuple[float, float]:
        """By how much the seas will be too large, and how far land territories have changed."""
        have = Distances(graph, ALWAYS).shares.sum(axis=1)
        if becomes_sea_start:
            have[start] += sum(shares[n] for n in own if graph.sites[n].medium is Medium.LAND)
        return np.maximum(have - most, 0).sum(), ((have - had)[on_land] ** 2).sum()

    kept = _kept_sites(world, capital, own, shares)
    anchors = kept | {each.site for each in graph.starts}
    for site in (each for each in own[1:] if each not in kept):
        about, (excess, unevenness) = graph.sites[site], faults()
        pieces = _pieces_with(graph, anchors)
        graph.sites[site] = replace(about, medium=Medium.WALL if about.underground else Medium.SEA)
        new_excess, new_unevenness = faults()
        if new_excess >= excess + 1:
            anchors.add(site)  # it parts two seas, and must not be cut off
        is_wanted = shares[site] == 1 or new_unevenness < unevenness
        if site in anchors or not is_wanted or _pieces_with(graph, anchors) > pieces:
            graph.sites[site] = about
    left = set().union(*(land for land in land_masses(graph) if land & anchors))
    _remove(world, [provinces[site] for site in sorted(mainland - left)], rng)


def part_from_other_seas(world: World, capital: Province, rng: Random) -> None:
    """Drain the water beside a ring that is about to be flooded, if a few provinces will do."""
    surface, ring = world.surface, world.surface.neighbours(capital)
    near = moves_from(surface, ring)
    wet = [each for each in near if near[each] <= 1 and each.terrain.is_water and each not in ring]
    others = moves_from(surface, [each for each in capitals_of(surface) if each is not capital])
    if len(wet) <= _MOST_DRAINED and all(others.get(each, 2) > 1 for each in wet):
        for province in (each for each in wet if not each.pinned and each.gate is None):
            _drain(world, province, rng)


def _kept_sites(world: World, capital: Province, own: list[int], shares: np.ndarray) -> set[int]:
    """Hand edits, and what the other starts need: their neighbours, and the gates that they use."""
    provinces = world.provinces
    needed = {
        each
        for plane in world.planes
        for other in capitals_of(plane)
        for each in (plane.neighbours(other) if other is not capital else [])
    }
    needed |= pinned_provinces(world) - {capital}
    return {
        site
        for site in own
        if provinces[site] in needed or (provinces[site].gate is not None and shares[site] < 1)
    }


def pinned_provinces(world: World) -> set[Province]:
    """With the two beside each river, road or range that a person laid."""
    laid = (c for plane in world.planes for c in plane.connections if c.pinned)
    ends = {end for each in laid if each.kind != BorderKind.OPEN for end in (each.a, each.b)}
    return ends | {each for each in world.provinces if each.pinned}


def _pieces_with(graph: MoveGraph, anchors: set[int]) -> int:
    return sum(not anchors.isdisjoint(land) for land in land_masses(graph))


def _remove(world: World, provinces: list[Province], rng: Random) -> None:
    surface = set(world.surface.provinces)
    flood(world, [each for each in provinces if each in surface], rng)
    for cave in (each for each in provinces if each not in surface):
        _set_terrain(world, cave, Terrain.WALL)
    for plane in world.planes[1:]:
        for lake in _sealed_lakes(plane):
            _set_terrain(world, lake, Terrain.WALL)


def _sealed_lakes(plane: Plane) -> list[Province]:
    hollow = plane.graph.subgraph(p.id for p in plane.provinces if p.terrain != Terrain.WALL)
    caves = [[plane.provinces[n] for n in sorted(ids)] for ids in nx.connected_components(hollow)]
    return [
        province
        for cave in caves
        if all(p.terrain.is_water and p.gate is None and p.start is None for p in cave)
        for province in cave
        if not province.pinned
    ]


def flood(world: World, provinces: list[Province], rng: Random) -> None:
    """Deep sea away from the shore, and some kelp along it."""
    dry = [each for each in provinces if each.terrain.is_land]
    for province in dry:
        _set_terrain(world, province, Terrain.SEA)
    for province in dry:
        if all(other.terrain.is_water for other in world.surface.neighbours(province)):
            province.terrain, province.elevation = Terrain.DEEP_SEA, 2 * province.elevation
        elif rng.random() < _KELP_CHANCE:
            province.terrain = Terrain.KELP


def whole_ring(world: World, capital: Province, medium: Medium) -> list[Province]:
    """A capital's neighbours that are not yet of the medium that its new player needs there."""
    ring = [p for p in world.surface.neighbours(capital) if p.terrain.medium is not medium]
    if pinned := [label(each) for each in ring if each in pinned_provinces(world)]:
        raise Refusal(
            f"{player_label(world, capital.start or 0)} needs {medium} all round {label(capital)}, "
            f"but {', '.join(pinned)} was edited by hand. Unpin that in the studio, or build anew."
        )
    return [each for each in ring if each.start is None]


def flood_unreachable_land(world: World, capital: Province, rng: Random) -> None:
    """The scraps that flooding a capital's ring has cut off."""
    surface, provinces, pinned = world.surface, world.provinces, pinned_provinces(world)
    beside = {other for each in surface.neighbours(capital) for other in surface.neighbours(each)}
    for land in land_masses(move_graph(world)):
        members = {provinces[site] for site in land}
        if members <= beside - pinned and all(each.start is None for each in members):
            flood(world, [provinces[site] for site in sorted(land)], rng)


def vary_caves(plane: Plane, rng: Random) -> None:
    """Give the floors of a new plane every kind of cave, for the search to choose among."""
    floors = [each for each in plane.provinces if each.terrain.is_cave and each.start is None]
    kinds = [terrain for terrain in Terrain if terrain.is_cave]
    for floor, index in zip(floors, rng.permutation(len(floors)), strict=True):
        floor.terrain = kinds[index % len(kinds)]


def add_bay(world: World, capital: Province, rng: Random) -> None:
    """Flood one neighbour of a capital: the nearest to the sea, where that parts no land."""
    surface, pinned = world.surface, pinned_provinces(world)
    to_sea = moves_from(surface, [each for each in surface.provinces if each.terrain.is_water])
    ring = [p for p in surface.neighbours(capital) if p not in pinned and p.gate is None]
    for province in sorted(ring, key=lambda each: (to_sea.get(each, 0), rng.random())):
        shores, terrain = land_neighbours(surface, province), province.terrain
        province.terrain = Terrain.SEA
        stays_joined = joined_by_land(surface, shores)
        province.terrain = terrain
        if stays_joined and province.start is None:
            flood(world, [province], rng)
            return


def drain_territory(world: World, capital: Province, rng: Random) -> None:
    """Make land of the sea nearest a capital, until it has as much as the other land starts."""
    surface, start, pinned = world.surface, capital.start or 0, pinned_provinces(world)
    others = [each for each in capitals_of(surface) if each is not capital]
    steps, from_others = moves_from(surface, [capital]), moves_from(surface, others)
    may_drain = {
        each
        for each in surface.provinces
        if each not in pinned and each.gate is None and from_others.get(each, 2) > 1
    }
    for province in (capital, *whole_ring(world, capital, Medium.LAND)):
        _drain(world, province, rng)
    for connection in surface.around(capital):
        connection.kind = connection.kind if connection.pinned else BorderKind.OPEN
    walkers = [c for c in others if world.players[c.start or 0].realm in (Realm.LAND, Realm.COAST)]
    for province in _way_to_land(surface, capital, walkers, may_drain):
        _drain(world, province, rng)
    near = [p for p in steps if p in may_drain and steps[p] <= from_others.get(p, steps[p])]
    for province in sorted(near, key=lambda each: (steps[each], -from_others.get(each, 0))):
        is_offshore = any(each.terrain.is_land for each in surface.neighbours(province))
        if province.terrain.is_water and is_offshore:
            if _has_its_share(world, start):
                return
            _drain(world, province, rng)


def _drain(world: World, province: Province, rng: Random) -> None:
    """Water gets the terrain of a random land province, so that the map's shares hold."""
    if province.terrain.is_water:
        terrains = [p.terrain for p in world.surface.provinces if Realm.LAND.holds(p.terrain)]
        _set_terrain(world, province, Terrain(rng.choice(terrains or [Terrain.PLAINS])))


def _way_to_land(
    plane: Plane, capital: Province, others: list[Province], may_drain: set[Province]
) -> list[Province]:
    """The way to another capital that crosses the least water."""

    def cost(_: int, to: int, edge: dict[str, Connection]) -> float | None:
        province = plane.provinces[to]
        if province.terrain.is_land:
            return None if edge["connection"].impassable else 0.01
        return 1 if province in may_drain else None

    costs, ways = nx.single_source_dijkstra(plane.graph, capital.id, weight=cost)
    reached = [each.id for each in others if each.id in costs]
    return [plane.provinces[n] for n in ways[min(reached, key=costs.get)]] if reached else []


def _has_its_share(world: World, start: int) -> bool:
    fairness = measure_world(world)
    others = [each for each in fairness.realms[Medium.LAND] if each != start]
    others = others or [each for each in range(len(world.players)) if each != start]
    (own,) = fairness.known("territory", [start])
    return own + 0.5 > fmean(fairness.known("territory", others))


def _set_terrain(world: World, province: Province, terrain: Terrain) -> None:
    """One of another medium. Nothing stays that belonged to the old one."""
    province.terrain, province.elevation = terrain, _ELEVATION[terrain.medium]
    province.throne, province.look = False, None
    if not province.pinned:
        province.name = ""
    if province.start is None:
        province.commands = []
    if terrain == Terrain.WALL:
        province.size, province.many_sites, province.site_paths = Size.NORMAL, False, ()
    for end in [p for p in world.provinces if p.gate == province.gate is not None]:
        end.gate = None
    plane = plane_of(world, province)
    for connection in plane.around(province):
        connection.border = None  # coasts are drawn more ragged than other borders
        if not plane.allows_kind(connection):
            connection.kind = BorderKind.OPEN
