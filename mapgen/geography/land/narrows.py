"""Straits and isthmuses that are narrower than a province.

Left alone, links would cross them. Where no flip helps, a province is put into the narrow itself.
"""

from collections import Counter
from collections.abc import Collection

import networkx as nx
import numpy as np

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
        self._cells = np.arange(regions.land.size, dtype=np.int32).reshape(self.grid.shape)
        beside = []
        for axis, wraps in zip((1, 0), self.grid.cells.wraps, strict=True):
            for way in (-1, 1):
                is_step = np.roll(regions.land, way, axis) == regions.land
                np.moveaxis(is_step, axis, 0)[0 if way > 0 else -1] &= wraps
                beside.append(np.where(is_step, np.roll(self._cells, way, axis), self._cells))
        self._beside = np.stack(beside, axis=-1).reshape(-1, 4)
        """For each cell, those to its right and left, below and above; itself beyond a shore."""

    def touching(self, centres: Centres) -> nx.Graph:
        """Which provinces meet, if each takes the cells nearest to it without crossing a shore."""
        count = len(centres.points)
        owners = self._grown_from(self.grid.at(self._cells, centres.points))
        graph = nx.empty_graph(count)
        for others in owners[self._beside[:, ::2].T]:
            meet = np.flatnonzero(owners != others)
            pairs = np.divmod(np.unique(owners[meet] * count + others[meet]), count)
            graph.add_edges_from(np.transpose(pairs).tolist())
        return graph

    def _grown_from(self, sources: Indices) -> Indices:
        """For each cell, the number of the source that is the fewest steps away, or else 0."""
        owners, rim = np.full(len(self._beside), -1), sources
        owners[rim] = np.arange(len(rim))
        while len(rim):
            taken = []
            for cells in self._beside.take(rim, axis=0).T:
                fresh = np.flatnonzero(owners[cells] < 0)
                owners[cells[fresh]] = owners[rim[fresh]]
                taken.append(cells[fresh])
            rim = np.concatenate(taken)
        return owners.clip(0)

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
