"""The provinces' centres: evenly but not regularly spread, within each landmass and each sea."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from mapgen.geography.land.parting import equal_parts
from mapgen.geography.land.regions import Regions
from mapgen.model.stage import Random
from mapgen.model.torus import Points

Indices = NDArray[np.intp]

_ROUNDS = 9
_STRIDE = 0.2  # pitches between the samples that stand for the ground
_SHORE_ROOM = 0.32  # between a centre and the shore, where its region is that wide
_CHOICES = 4  # of cells, for a centre that is brought back
_ASKED_ROOM = 0.55  # in a province's widths: what a centre that was asked for takes
_LEAST_FRONTAGE = 0.35  # of an open edge, for a province to lie on it


class Centres(NamedTuple):
    points: Points
    regions: Indices
    areas: Points
    on_the_frame: NDArray[np.bool_]
    fixed: list[int]
    """The centres that stay put: first one on each of the points that were asked for."""


class CentreSpreader:
    """Lloyd's relaxation, in which a centre draws only on its own region and never leaves it."""

    def __init__(self, regions: Regions, counts: list[int]) -> None:
        self.regions, self.counts, self._samples = regions, counts, _Samples(regions, counts)

    def spread(self, asked: Points, rng: Random) -> Centres:
        """No region may be `asked` for more centres than its count."""
        points, owners = self._samples.first_centres(self.counts, asked, rng)
        fixed = [int(self.regions.grid.distance(points, each).argmin()) for each in asked]
        return self.relaxed(points, owners, fixed, _ROUNDS)

    def relaxed(self, points: Points, owners: Indices, fixed: list[int], rounds: int) -> Centres:
        regions, samples, held = self.regions, self._samples, points[fixed]
        for _ in range(rounds):
            moved = samples.ashore(samples.middles(points, owners), owners)
            # A narrow lake may have fewer cells well inside it than it has centres.
            _, place, counts = np.unique(moved, axis=0, return_inverse=True, return_counts=True)
            points = np.where(counts[place, None] > 1, points, moved)
            points[fixed] = held
        areas = (
            np.bincount(samples.nearest(points, owners), minlength=len(points)).astype(float) + 1
        )
        areas *= (regions.areas / np.bincount(owners, areas))[owners]
        return Centres(points, owners, areas, _on_the_frame(regions, points, owners), fixed)


def _tree(regions: Regions, points: Points, owners: Indices) -> cKDTree:
    """Each region lies in a layer of its own, further from the next than any two of its points."""
    box = regions.grid.box
    layers = (len(regions.areas) + 1) * box.sum()
    return cKDTree(_layered(regions, points, owners), boxsize=[*box, layers])


def _layered(regions: Regions, points: Points, owners: Indices) -> Points:
    return np.column_stack([points, owners * regions.grid.box.sum()])


def _on_the_frame(regions: Regions, points: Points, owners: Indices) -> NDArray[np.bool_]:
    grid = regions.grid
    rim = grid.from_the_frame(grid.open_axes) < 1 / grid.per_pitch
    frontage = _layered(regions, grid.places[rim], regions.labels[rim])
    cells = np.bincount(_tree(regions, points, owners).query(frontage)[1], minlength=len(points))
    return np.asarray(cells * grid.size[0] / grid.cells.width >= _LEAST_FRONTAGE)


class _Samples:
    def __init__(self, regions: Regions, counts: list[int]) -> None:
        self.regions, self.grid, labels = regions, regions.grid, regions.labels
        stride = round(_STRIDE * self.grid.per_pitch)
        # A region with few cells for its provinces gives them all.
        taken = (np.bincount(labels.ravel()) < 10 * stride**2 * np.array(counts))[labels]
        taken[::stride, ::stride] = True
        self.points, self.owners = self.grid.places[taken], labels[taken].astype(np.intp)
        self.extents = regions.extents[taken]
        depth, deepest = regions.clearance[taken], np.zeros(len(counts))
        np.maximum.at(deepest, self.owners, depth)
        self.least_depth = np.minimum(_SHORE_ROOM, 0.8 * deepest)
        is_core = depth >= self.least_depth[self.owners]
        self.core = _tree(regions, self.points[is_core], self.owners[is_core])

    def first_centres(
        self, counts: list[int], asked: Points, rng: Random
    ) -> tuple[Points, Indices]:
        """Those that were asked for, and the others in equal parts of the ground that is left."""
        centres: list[Points] = []
        asked_in = np.array(self.regions.at(asked))
        for region, count in enumerate(counts):
            own, given = np.flatnonzero(self.owners == region), asked[asked_in == region]
            centres += list(given)
            if not (others := count - len(given)):
                continue
            away = self.grid.distance(self.points[own, None], given).min(axis=1, initial=np.inf)
            if len(left := own[away > _ASKED_ROOM * self.extents[own]]) >= others:
                own = left
            points = self.points[own]
            for part in equal_parts(points, self.extents[own] ** -2.0, others, rng):
                members = points[part]
                centres.append(members[np.abs(members - members.mean(axis=0)).sum(axis=1).argmin()])
        return np.array(centres), np.repeat(np.arange(len(counts)), counts)

    def nearest(self, centres: Points, owners: Indices) -> Indices:
        layered = _layered(self.regions, self.points, self.owners)
        return np.asarray(_tree(self.regions, centres, owners).query(layered)[1])

    def middles(self, centres: Points, owners: Indices) -> Points:
        nearest, count = self.nearest(centres, owners), len(centres)
        weights = self.extents**-4.0  # which makes a cell's width follow its extent
        pulls = self.grid.displacement(centres[nearest], self.points) * weights[:, None]
        moves = np.stack([np.bincount(nearest, axis, count) for axis in pulls.T], axis=1)
        masses = np.maximum(np.bincount(nearest, weights, count), 1e-9)[:, None]
        return self.grid.wrapped(centres + moves / masses)

    def ashore(self, centres: Points, owners: Indices) -> Points:
        """The centres, of which any that strayed are brought back well inside their regions."""
        regions = self.regions
        strayed = self.grid.at(regions.labels, centres) != owners
        strayed |= self.grid.at(regions.clearance, centres) < self.least_depth[owners]
        nearest = self.core.query(_layered(regions, centres[strayed], owners[strayed]), _CHOICES)
        taken: set[int] = set()
        for centre, gaps, cells in zip(np.flatnonzero(strayed), *nearest, strict=True):
            # Two that strayed into one cape must not come back to one cell.
            own = cells[gaps < self.grid.box.sum()].tolist()
            taken.add(cell := next((each for each in own if each not in taken), own[0]))
            centres[centre] = self.core.data[cell, :2]
        return centres
