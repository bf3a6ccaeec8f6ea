"""Cheapest paths over a grid of costs, and the networks that they make between places."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from mapgen.geography.land.drainage import STEPS, neighbour_cells
from mapgen.geography.land.grid import Mask
from mapgen.geography.places.countryside import Countryside
from mapgen.geometry.fields import Field
from mapgen.model.torus import Points, Torus

Cells = NDArray[np.intp]

_ROOM = 1.0  # in pitches: how far a way may leave its first course, to join another


class Way(NamedTuple):
    cost: float
    a: int
    """A position in the list of places, as `b` is."""
    b: int
    cells: Cells


def ways_between_neighbours(costs: Field, torus: Torus, places: Cells) -> list[Way]:
    """The cheapest way between each two places whose surroundings meet, the cheapest first.

    Together they join all the places that can be joined. A cell of infinite cost is closed.
    """
    graph = _graph(costs, torus)
    reached, before, nearest = dijkstra(
        graph, indices=places, min_only=True, return_predecessors=True
    )
    here, there = np.repeat(np.arange(costs.size), len(STEPS)), graph.indices
    (meeting,) = np.nonzero((nearest[here] >= 0) & (nearest[here] < nearest[there]))
    here, there = here[meeting], there[meeting]
    totals = reached[here] + graph.data[meeting] + reached[there]
    order = np.argsort(totals, kind="stable")
    pairs = nearest[here].astype(np.int64) * costs.size + nearest[there]
    cheapest = order[np.sort(np.unique(pairs[order], return_index=True)[1])]
    numbers = {cell: number for number, cell in enumerate(places.tolist())}
    ways = []
    for step in cheapest:
        cells = [*_back_from(here[step], before)[::-1], *_back_from(there[step], before)]
        ways.append(Way(totals[step], numbers[cells[0]], numbers[cells[-1]], np.array(cells)))
    return ways


def worth_building(ways: Iterable[Way], network: nx.Graph, detour: float) -> list[Way]:
    """Those that the network lacks, or replaces only by `detour` times their cost. They join it."""
    chosen = []
    for way in ways:
        network.add_node(way.a)
        within_reach = nx.single_source_dijkstra_path_length(network, way.a, detour * way.cost)
        if way.b not in within_reach:
            network.add_edge(way.a, way.b, weight=way.cost)
            chosen.append(way)
    return chosen


def rerouted(countryside: Countryside, costs: Field, cells: Cells) -> Cells:
    """The cheapest way between the ends of a path, searched for only near that path."""
    torus, margin = countryside.grid.cells, round(_ROOM * countryside.grid.per_pitch)
    spots = torus.unbroken(np.column_stack(np.divmod(cells, torus.width)[::-1])).astype(np.intp)
    low, high = spots.min(axis=0) - margin, spots.max(axis=0) + margin + 1
    low = np.where(torus.wraps, low, low.clip(0))
    high = np.where(torus.wraps, high, np.minimum(high, torus.size))
    columns, rows = (np.arange(low[axis], high[axis]) % torus.size[axis] for axis in (0, 1))
    window = rows[:, None] * torus.width + columns
    start, end = (spots[[0, -1]] - low) @ (1, len(columns))
    graph = _graph(costs.take(window), Torus(len(columns), len(rows), False, False))
    _, before = dijkstra(graph, indices=end, return_predecessors=True)
    return np.asarray(window.take(_back_from(start, before)))


def smooth_lines(
    countryside: Countryside,
    paths: list[Cells],
    passes: int,
    allowed: Callable[[Points], Mask],
) -> list[Points]:
    """Paths as lines in pixels. Their ends stay, and what they share is smoothed as one."""
    if not paths:
        return []
    torus, cells = countryside.plane.torus, np.unique(np.concatenate(paths))
    numbered = [np.searchsorted(cells, path) for path in paths]
    links = {pair for path in numbered for step in pairwise(path) for pair in (step, step[::-1])}
    here, there = np.array(sorted(links)).T
    counts = np.bincount(here, minlength=len(cells))
    is_free = counts > 1
    is_free[[path[end] for path in numbered for end in (0, -1)]] = False
    points = countryside.middles(cells)
    for _ in range(passes):
        pulls = np.zeros_like(points)
        np.add.at(pulls, here, torus.displacement(points[here], points[there]))
        moved = points + pulls / (counts + 1)[:, None]
        points = np.where((is_free & allowed(moved))[:, None], moved, points)
    return [torus.unbroken(points[path]) for path in numbered]


def _graph(costs: Field, torus: Torus) -> csr_array:
    targets = neighbour_cells(torus)
    weights = (costs.reshape(-1, 1) + costs.take(targets)) * (np.hypot(*np.transpose(STEPS)) / 2)
    starts = np.arange(0, targets.size + 1, len(STEPS), dtype=np.int32)
    return csr_array((weights.ravel(), targets.ravel(), starts), (costs.size, costs.size))


def _back_from(cell: int, before: NDArray[np.int32]) -> list[int]:
    cells = [int(cell)]
    while before[cells[-1]] >= 0:
        cells.append(int(before[cells[-1]]))
    return cells
