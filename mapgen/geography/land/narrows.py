"""Straits and isthmuses that are narrower than a province.

Left alone, links would cross them. Where no flip helps, a province is put into the narrow itself.
"""

from collections import Counter
from collections.abc import Collection

import networkx as nx
import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from mapgen.geography.land.centres import Centres, Indices
from mapgen.geography.land.regions import Regions
from mapgen.model.parts import Connection
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

_ALONG = np.linspace(0, 1, 80)[:, None]
_APART, _CLEAR = 0.8, 0.36  # in pitches: a new centre from other new ones, and from any
_LEAST_DONOR = 4  # provinces, for a region to spare one


class Narrows:
    def __init__(self, regions: Regions) -> None:
        self.regions, self.grid = regions, regions.grid
        cells = np.arange(regions.land.size).reshape(self.grid.shape)
        steps = [
            np.stack([lines, np.roll(lines, -1, axis=0)])[:, : None if wraps else -1].reshape(2, -1)
            for lines, wraps in zip((cells.T, cells), self.grid.cells.wraps, strict=True)
        ]
        pairs = np.concatenate(steps, axis=1)
        self._steps = pairs[:, regions.land.flat[pairs[0]] == regions.land.flat[pairs[1]]]
        """The pairs of cells that lie side by side on land, or in water."""
        both_ways = np.concatenate([self._steps, self._steps[::-1]], axis=1).astype(np.int32)
        self._graph = csr_array((np.ones(both_ways.shape[1]), tuple(both_ways)), (cells.size,) * 2)
        self._cells = cells

    def touching(self, centres: Centres) -> nx.Graph:
        """Which provinces meet, if each takes the cells nearest to it without crossing a shore."""
        sources = self.grid.at(self._cells, centres.points)
        *_, nearest = dijkstra(
            self._graph, indices=sources, min_only=True, return_predecessors=True
        )
        numbers = np.zeros(self._cells.size, dtype=np.intp)
        numbers[sources] = np.arange(len(sources))
        pairs = numbers[nearest.clip(0)][self._steps]
        graph = nx.empty_graph(len(sources))
        graph.add_edges_from(np.unique(pairs[:, pairs[0] != pairs[1]], axis=1).T.tolist())
        return graph

    def with_centres_under(
        self, links: list[Connection], plane: Plane, centres: Centres, exact: Collection[int]
    ) -> tuple[Points, Indices, list[int]] | None:
        """The centres, their regions and the fixed ones, after one has moved under each link.

        The regions in `exact` keep their numbers of provinces. None if no centre could move.
        """
        points, owners, fixed = centres.points.copy(), centres.regions.copy(), list(centres.fixed)
        for link in links:
            place = self._crossing(plane, link)
            if place is None:
                continue
            away, (region,) = self.grid.distance(points, place), self.regions.at(place)
            if away.min() < _CLEAR or (away[fixed[len(centres.fixed) :]] < _APART).any():
                continue
            if (donor := self._donor(region, owners, fixed, away, exact)) is not None:
                points[donor], owners[donor] = place, region
                fixed.append(donor)
        return (points, owners, fixed) if len(fixed) > len(centres.fixed) else None

    def _crossing(self, plane: Plane, link: Connection) -> Points | None:
        """The middle of the water that a link over land crosses, or the other way round."""
        pixels = link.a.centre + _ALONG * plane.step(link.a, link)
        places = self.grid.wrapped(pixels / plane.torus.size * self.grid.size)
        is_other = self.grid.at(self.regions.land, places) != link.a.terrain.is_land
        if not is_other.any():
            return None
        return np.asarray(
            places[(self.grid.at(self.regions.clearance, places) * is_other).argmax()]
        )

    def _donor(
        self, region: int, owners: Indices, fixed: list[int], away: Points, exact: Collection[int]
    ) -> int | None:
        """A free centre of the region or of a larger one, and not from beside the narrow."""
        is_free = np.ones(len(owners), dtype=bool)
        is_free[fixed] = False
        free = Counter(owners[is_free].tolist())
        givers = [region] if region in exact else [r for r in free if r not in exact]
        giver = max(givers, key=free.__getitem__, default=region)
        if free[giver] < (1 if giver == region else _LEAST_DONOR):
            return None
        (members,) = np.nonzero(is_free & (owners == giver))
        return int(members[np.argsort(away[members])[len(members) // 2]])


def is_false_link(touching: nx.Graph, a: int, b: int) -> bool:
    """Two provinces of one medium neither meet nor have a neighbour in common."""
    return b not in touching[a] and touching[a].keys().isdisjoint(touching[b])
