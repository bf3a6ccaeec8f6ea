"""Searches over a plane's graph that several stages need."""

from collections.abc import Callable, Iterable

import networkx as nx

from mapgen.fairness.graph import can_cross
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane


def moves_from(
    plane: Plane, origins: Iterable[Province], through: Callable[[Province], bool] | None = None
) -> dict[Province, int]:
    """Steps from the nearest origin to each province, nearest first, whatever the borders."""
    graph, sources = plane.graph, [province.id for province in origins]
    if through:
        graph = graph.subgraph([*sources, *(p.id for p in plane.provinces if through(p))])
    layers = enumerate(nx.bfs_layers(graph, sources))
    return {plane.provinces[each]: moves for moves, layer in layers for each in sorted(layer)}


def _is_walkable(connection: Connection) -> bool:
    a, b = connection.a.terrain, connection.b.terrain
    return a.is_land and can_cross(a.medium, b.medium, connection.kind)


def walkable(plane: Plane) -> nx.Graph:
    """A live view of where an army can walk, in some season."""
    adjacency = plane.graph.adj
    return nx.subgraph_view(
        plane.graph, filter_edge=lambda a, b: _is_walkable(adjacency[a][b]["connection"])
    )


def land_neighbours(plane: Plane, province: Province) -> list[Province]:
    return [plane.provinces[other] for other in walkable(plane)[province.id]]


def joined_by_land(plane: Plane, provinces: list[Province]) -> bool:
    """An army can walk from any of these provinces to all the others."""
    missing = {province.id for province in provinces}
    for layer in nx.bfs_layers(walkable(plane), [p.id for p in provinces[:1]]):
        missing.difference_update(layer)
        if not missing:
            break
    return not missing


def within_sailing(plane: Plane, lands: list[list[Province]], seas: int) -> bool:
    """From any of these lands, voyages over so many provinces of sea lead to all the others."""
    voyages = nx.empty_graph(len(lands))
    for number, land in enumerate(lands):
        moves = moves_from(plane, land, through=lambda each: each.terrain.is_water)
        waters = [province for province, count in moves.items() if 0 < count <= seas]
        shores = {shore for water in waters for shore in plane.neighbours(water)}
        voyages.add_edges_from((number, n) for n, other in enumerate(lands) if shores & set(other))
    return len(lands) < 2 or bool(nx.is_connected(voyages))
