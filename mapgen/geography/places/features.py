"""Islands, lakes, ranges, forests and deserts."""

import networkx as nx
import numpy as np
import shapely
from numpy.typing import NDArray

from mapgen.geography.land.grid import Labels, Mask
from mapgen.geography.places.countryside import Countryside, groups_of
from mapgen.geometry import curves, fields
from mapgen.model.border import snap
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Connection
from mapgen.model.places import Region
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

# Areas are in provinces.
_SMALLEST_ISLAND, _SMALLEST_LAKE, _LARGEST_LAKE = 0.05, 0.025, 3
_LARGEST_ISLAND = 0.2  # of all the land: a larger piece is a continent
_COVERS = {"forest": (Terrain.FOREST, 3), "desert": (Terrain.WASTE, 2)}
_FEWEST_BORDERS, _MOST_BORDERS = 2, 16  # of one range


def islands_of(countryside: Countryside) -> list[Region]:
    dry = countryside.land.dry
    largest = _LARGEST_ISLAND * countryside.land.grid.area(dry)
    labels, areas = countryside.land.grid.pieces(dry)
    return _regions(countryside, "island", labels, (areas >= _SMALLEST_ISLAND) & (areas <= largest))


def small_lakes_of(countryside: Countryside, mouths: Points) -> list[Region]:
    """Those that lie within land provinces, and even a pond if it has the mouth of a river."""
    labels, areas = countryside.land.grid.pieces(~countryside.land.dry)
    around = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]) * countryside.cell_size / 2
    fed = labels.take(countryside.land_cells_at(mouths[:, None] + around))
    wanted = (areas >= _SMALLEST_LAKE) | np.isin(np.arange(len(areas)), fed)
    # An inlet that is narrower than a cell would pass for a lake.
    by_the_sea = fields.sampled(countryside.beside(countryside.navigable, 2), labels.shape[::-1])
    wanted &= ~np.isin(np.arange(len(areas)), labels[by_the_sea])
    lakes = _regions(countryside, "lake", labels, wanted & (areas < _LARGEST_LAKE))
    return [lake for lake in lakes if all(each.terrain.is_land for each in lake.provinces)]


def _regions(countryside: Countryside, kind: str, labels: Labels, wanted: Mask) -> list[Region]:
    """From numbered pieces of the land's own grid, but for those that an open edge cuts off."""
    land, plane = countryside.land, countryside.plane
    at_an_edge = labels[land.grid.from_the_frame(land.grid.open_axes) < 1 / land.grid.per_pitch]
    cells = np.argsort(labels.ravel(), kind="stable")
    starts = np.searchsorted(labels.take(cells), np.arange(len(wanted) + 1))
    regions = []
    for number in np.flatnonzero(wanted):
        if number in at_an_edge:
            continue
        own = cells[starts[number] : starts[number + 1]]
        owners = [plane.provinces[id] for id in np.unique(land.owners.take(own))]
        on_land = [each for each in owners if each.terrain.is_land and kind == "island"]
        outline = _outline(countryside, own)
        regions.append(Region(kind=kind, provinces=on_land or owners, outline=outline))
    return regions


def _outline(countryside: Countryside, cells: NDArray[np.intp]) -> list[list[Points]]:
    """Round some cells of the land's grid; none if they reach too far round a wrapping map."""
    grid = countryside.land.grid.cells
    places = np.column_stack(np.divmod(cells, grid.width)[::-1])
    places = (places[0] + grid.displacement(places[0], places)).astype(np.intp)
    if (np.ptp(places, axis=0) >= np.divide(grid.size, 2))[list(grid.wraps)].any():
        return []
    corner = places.min(axis=0) - 1
    window = np.zeros(np.ptp(places, axis=0)[::-1] + 3, dtype=np.float32)
    window[tuple((places - corner).T[::-1])] = 1
    ring = max(curves.contours(window, [0.45])[0], key=len)
    scale = np.divide(countryside.plane.torus.size, grid.size)
    shape = shapely.Polygon((ring + corner + 0.5) * scale).simplify(0.4 * scale.min())
    return [[snap(shapely.get_coordinates(shape)[:-1])]]


def covers_of(plane: Plane) -> list[Region]:
    """Forests and deserts."""
    return [
        Region(kind=kind, provinces=group)
        for kind, (terrain, fewest) in _COVERS.items()
        for group in groups_of(plane, [each for each in plane.provinces if each.terrain == terrain])
        if len(group) >= fewest
    ]


def ranges_of(plane: Plane) -> list[Region]:
    """Mountain borders of one province belong to one range. The longest come first."""
    borders = [each for each in plane.connections if each.kind.has_mountains]
    middles = {each: curves.middle(curves.border_line(each)) for each in borders}
    numbers = {border: number for number, border in enumerate(borders)}
    near = nx.Graph()
    near.add_nodes_from(range(len(borders)))
    for border in borders:
        for other in plane.around(border.a) + plane.around(border.b):
            if other in middles and other is not border:
                gap = float(plane.torus.distance(middles[border], middles[other]))
                near.add_edge(numbers[border], numbers[other], weight=gap)
    forest, ranges = nx.minimum_spanning_tree(near), []
    trees = [forest.subgraph(each).copy() for each in nx.connected_components(forest)]
    while trees:
        crest = _longest_path(tree := trees.pop())
        if len(tree) > _MOST_BORDERS:
            tree.remove_edge(*crest[len(crest) // 2 - 1 : len(crest) // 2 + 1])
            trees += [tree.subgraph(each).copy() for each in nx.connected_components(tree)]
        elif len(tree) >= _FEWEST_BORDERS:
            line = plane.torus.unbroken(np.array([middles[borders[each]] for each in crest]))
            ranges.append(_range(plane, [borders[each] for each in tree], line))
    return sorted(ranges, key=lambda each: (-len(each.provinces), each.provinces[0].id))


def _longest_path(tree: nx.Graph) -> list[int]:
    path = [min(tree)]
    for _ in range(2):
        lengths, paths = nx.single_source_dijkstra(tree, path[-1])
        path = paths[max(lengths, key=lengths.get)]
    return path


def _range(plane: Plane, borders: list[Connection], line: Points) -> Region:
    flanks = {end for border in borders for end in (border.a, border.b)}
    crest = curves.smoothed(curves.resampled(line, plane.pitch / 4), 4)
    return Region(kind="range", provinces=sorted(flanks, key=lambda p: p.id), line=snap(crest))
