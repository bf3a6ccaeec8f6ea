"""One network of roads for each landmass, and sea lanes where ports are far apart by land."""

from itertools import pairwise

import networkx as nx
import numpy as np

from mapgen.geography.land.grid import Mask
from mapgen.geography.places import ways
from mapgen.geography.places.countryside import Countryside, countryside_of
from mapgen.geography.places.towns import harbour_of
from mapgen.geometry import curves, fields
from mapgen.geometry.fields import Field
from mapgen.model.border import snap
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.places import Lane, Road, Town
from mapgen.model.torus import Points
from mapgen.model.world import World

# Costs are those of one cell, where open country costs 1.
_TERRAIN_COSTS = {Terrain.FOREST: 1.6, Terrain.HIGHLAND: 1.8, Terrain.WASTE: 2, Terrain.SWAMP: 2.6}
_SLOPE_COST, _RANGE_COST, _RIVER_COST, _WATER_COST, _SHORE_COST = 2.5, 40, 3.5, 60, 1.5
_ON_A_ROAD = 0.35  # the share of the cost that is left where a road already runs
_ROAD_DETOUR, _LANE_DETOUR = 1.75, 2.4
_SAILING = 0.8  # the cost of open sea, against that of a road of the same length
_ROAD_SMOOTHING, _LANE_SMOOTHING = 3, 250


def lay_ways(world: World, lanes: bool, borders: bool) -> None:
    """The surface's roads and, where they can change no player's moves, its lanes and bridges."""
    countryside = countryside_of(world)
    _lay_roads(countryside)
    if lanes and not world.players:
        _lay_lanes(countryside)
    if borders and not world.players and world.game == "none":
        _mark_borders(countryside)


def _lay_roads(countryside: Countryside) -> None:
    """In place of the plane's roads. One between the same two towns keeps its name."""
    plane, towns = countryside.plane, countryside.plane.towns
    earlier, plane.roads = {frozenset((road.a, road.b)): road for road in plane.roads}, []
    if len(towns) < 2:
        return
    costs = _road_costs(countryside)
    cells = countryside.cells_at([(town.x, town.y) for town in towns])
    costs.flat[cells] = 1
    found = ways.ways_between_neighbours(costs, countryside.grid.cells, cells)
    landmass = [countryside.landmasses.get(town.province) for town in towns]
    over_land = [way for way in found if landmass[way.a] == landmass[way.b]]
    chosen = ways.worth_building(over_land, nx.Graph(), _ROAD_DETOUR)
    # The roads between large towns are laid first, and the others join them.
    chosen.sort(key=lambda way: -towns[way.a].population * towns[way.b].population)
    paths, paved = [], costs * _ON_A_ROAD
    for way in chosen:
        paths.append(path := ways.rerouted(countryside, costs, way.cells))
        costs.flat[path] = paved.take(path)
    lines = ways.smooth_lines(countryside, paths, _ROAD_SMOOTHING, countryside.shows_land)
    for way, line in zip(chosen, lines, strict=True):
        a, b = towns[way.a], towns[way.b]
        road = Road(a=a, b=b, line=_between(countryside, a, line[1:-1], b))
        road.take_name_of(earlier.get(frozenset((a, b)), road))
        plane.roads.append(road)


def _road_costs(countryside: Countryside) -> Field:
    plane, grid = countryside.plane, countryside.grid
    costs = countryside.by_province([_TERRAIN_COSTS.get(p.terrain, 1) for p in plane.provinces])
    around = fields.padded(countryside.height.clip(0), plane.torus, 1)
    rises = np.hypot(around[1:-1, 2:] - around[1:-1, :-2], around[2:, 1:-1] - around[:-2, 1:-1])
    costs = grid.blurred(costs, 0.12) + _SLOPE_COST * rises * grid.per_pitch / 2
    costs *= np.exp(0.3 * countryside.noise("roads", 0.9, 0.25))
    costs += _RANGE_COST * countryside.ranges**2 * ~_passes(countryside)
    costs += _RIVER_COST * countryside.beside(countryside.along([r.line for r in plane.rivers]))
    costs += _SHORE_COST * (countryside.beside(~countryside.dry) | countryside.at_an_edge(0.4))
    # Water within a land province is only costly, so that the thinnest isthmus carries a road.
    wet = np.where(countryside.beside(countryside.in_land_provinces), _WATER_COST, np.inf)
    return np.where(countryside.dry, costs, wet).astype(np.float32)


def _passes(countryside: Countryside) -> Mask:
    """The cells of the saddles, which lie across the middles of their borders."""
    plane, lines = countryside.plane, []
    for connection in plane.connections:
        if connection.kind == BorderKind.PASS:
            middle, across = curves.crossing(connection, 0.04 * plane.pitch)
            lines.append(middle + np.outer((-0.3, 0.3), across) * plane.pitch)
    return countryside.along(lines)


def _lay_lanes(countryside: Countryside) -> None:
    """In place of the plane's lanes between ports. Those of plugins and imported maps stay."""
    plane = countryside.plane
    earlier = {frozenset(lane.ports): lane for lane in plane.lanes if lane.ports}
    plane.lanes = [lane for lane in plane.lanes if not lane.ports]
    harbours = {harbour_of(countryside, town.x, town.y): town for town in plane.towns if town.port}
    cells = [cell for cell in harbours if cell is not None]
    if len(cells) < 2:
        return
    ports = [harbours[cell] for cell in cells]
    costs = _sailing_costs(countryside)
    found = ways.ways_between_neighbours(costs, countryside.grid.cells, np.array(cells))
    # A lane is a link without a border, so neighbours can have none.
    apart = [way for way in found if _may_be_linked(countryside, ports[way.a], ports[way.b])]
    chosen = ways.worth_building(apart, _road_network(countryside, ports), _LANE_DETOUR)
    offshore = ~countryside.beside(countryside.dry)
    lines = ways.smooth_lines(
        countryside,
        [ways.rerouted(countryside, costs, way.cells) for way in chosen],
        _LANE_SMOOTHING,
        lambda points: (
            offshore.take(countryside.cells_at(points)) & ~countryside.shows_land(points)
        ),
    )
    for way, line in zip(chosen, lines, strict=True):
        a, b = ports[way.a], ports[way.b]
        if not _may_be_linked(countryside, a, b):  # two ports of one province have one lane
            continue
        lane = Lane(
            a=a.province, b=b.province, ports=(a, b), line=_between(countryside, a, line, b)
        )
        lane.take_name_of(earlier.get(frozenset((a, b)), lane))
        plane.lanes.append(lane)


def _may_be_linked(countryside: Countryside, a: Town, b: Town) -> bool:
    return a.province is not b.province and b.province not in countryside.plane.neighbours(
        a.province
    )


def _sailing_costs(countryside: Countryside) -> Field:
    """Ships keep off the shore."""
    near_land = countryside.grid.blurred(countryside.dry, 0.25)
    currents = np.exp(0.12 * countryside.noise("lanes", 4, 1.5))  # or lanes would be ruled lines
    return np.where(countryside.navigable, _SAILING * currents + 4 * near_land, np.inf).astype(
        np.float32
    )


def _road_network(countryside: Countryside, ports: list[Town]) -> nx.Graph:
    """Weighted in cells. A port is given by its position in `ports`, and other towns as such."""
    numbers: dict[Town, object] = {port: number for number, port in enumerate(ports)}
    network = nx.Graph()
    for road in countryside.plane.roads:
        length = curves.distances_along(road.line)[-1] / countryside.cell_size.mean()
        network.add_edge(numbers.get(road.a, road.a), numbers.get(road.b, road.b), weight=length)
    return network


def _between(countryside: Countryside, a: Town, line: Points, b: Town) -> Points:
    whole = np.concatenate([[(a.x, a.y)], line, [(b.x, b.y)]], dtype=float)
    return snap(countryside.plane.torus.unbroken(whole))


def _mark_borders(countryside: Countryside) -> None:
    """Make roads and bridges of the borders that roads cross, and of no others."""
    plane = countryside.plane
    crossed = set()
    for road in plane.roads:
        provinces = countryside.provinces_at(road.line)
        crossed |= {plane.connection(a, b) for a, b in pairwise(provinces)}
    for connection in plane.connections:
        if connection.pinned or not connection.on_land or connection.kind.has_mountains:
            continue
        if connection.kind.has_river:
            connection.kind = BorderKind.BRIDGE if connection in crossed else BorderKind.RIVER
        else:
            connection.kind = BorderKind.ROAD if connection in crossed else BorderKind.OPEN
