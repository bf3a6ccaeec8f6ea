"""Oceans and seas, which part where the water between them narrows."""

import networkx as nx
import numpy as np

from mapgen.geography.places.countryside import Countryside, groups_of
from mapgen.geometry.fields import Field
from mapgen.model.parts import Province
from mapgen.model.places import Region
from mapgen.model.torus import Points

# Lengths are in pitches, and areas in land provinces.
_NARROWS = 0.72  # a passage that is this much narrower than the lesser basin parts two seas
_SMALLEST_SEA, _LARGEST_LAKE = 3, 7
_OCEAN_WIDTH, _OCEAN_SHARE = 2.6, 0.09  # from its middle to the shore; of the map
_LARGEST_SHARE = 0.2
_FARTHEST = 6


def seas_of(countryside: Countryside) -> list[Region]:
    """Every water province lies in one ocean, sea or lake. The largest come first."""
    plane, grid = countryside.plane, countryside.grid
    land = grid.without_specks(countryside.dry, 0.5)
    offshore = grid.depth(~land, _FARTHEST)
    cells = np.bincount(countryside.owners.ravel(), minlength=len(plane.provinces))
    areas = cells / grid.per_pitch**2
    widths = np.zeros(len(plane.provinces))
    np.maximum.at(widths, countryside.owners.ravel(), offshore.ravel())
    regions = []
    for body in groups_of(plane, [each for each in plane.provinces if each.terrain.is_water]):
        is_lake = _area(body, areas) < _LARGEST_LAKE and not _at_an_edge(countryside, body)
        for basin in [body] if is_lake else _basins(countryside, body, offshore, widths, areas):
            is_wide = widths[[each.id for each in basin]].max() > _OCEAN_WIDTH
            is_ocean = is_wide and _area(basin, areas) > _OCEAN_SHARE * areas.sum()
            kind = "lake" if is_lake else "ocean" if is_ocean else "sea"
            regions.append(Region(kind=kind, provinces=basin))
    return sorted(regions, key=lambda region: -_area(region.provinces, areas))


def _area(provinces: list[Province], areas: Points) -> float:
    return float(areas[[each.id for each in provinces]].sum())


def _at_an_edge(countryside: Countryside, provinces: list[Province]) -> bool:
    at_an_edge = countryside.owners[countryside.at_an_edge(0.2)]
    return bool(np.isin(at_an_edge, [each.id for each in provinces]).any())


def _basins(
    countryside: Countryside, body: list[Province], offshore: Field, widths: Points, areas: Points
) -> list[list[Province]]:
    """Neighbours are joined across the widest passages first, but not across narrows."""
    plane, members = countryside.plane, set(body)
    passages = [
        (float(offshore.take(countryside.cells_at(each.border.line)).max()), each.a.id, each.b.id)
        for each in plane.connections
        if each.a in members and each.b in members and each.border
    ]
    basins = nx.utils.UnionFind(each.id for each in body)
    widest, area = widths.copy(), areas.copy()
    for is_last_round in (False, True):
        for passage, *ends in sorted(passages, reverse=True):
            a, b = (basins[end] for end in ends)
            is_open = passage > _NARROWS * min(widest[a], widest[b])
            fits = area[a] + area[b] < _LARGEST_SHARE * areas.sum()
            is_too_small = is_last_round and min(area[a], area[b]) < _SMALLEST_SEA
            if a != b and ((is_open and fits) or is_too_small):
                basins.union(a, b)
                widest[basins[a]], area[basins[a]] = max(widest[a], widest[b]), area[a] + area[b]
    return [[plane.provinces[id] for id in ids] for ids in sorted(map(sorted, basins.to_sets()))]
