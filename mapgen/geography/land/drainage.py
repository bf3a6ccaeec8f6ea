"""Heights and drainage in one step: a cell's height is the cheapest climb to it from the water.

The way of that climb is the way that rain runs off, so there are no pits to fill.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mapgen.geography.land.grid import LandGrid, Mask
from mapgen.geometry import fields
from mapgen.geometry.fields import Field
from mapgen.model.stage import Random
from mapgen.model.torus import Torus

Cells = NDArray[np.int32]

STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_UNEVEN = 0.45  # of a step's length; with equal steps, valleys would follow the grid
_CONCAVITY = 0.45  # slopes fall with this power of the area that they drain
_HILLSIDE = 0.004  # in provinces: a smaller drained area makes a slope no steeper
_FRONT_PARTS, _LEAST_ROUND = 5, 500  # larger rounds reach more cells twice; smaller ones cost calls


class Climb(NamedTuple):
    water: Mask
    steepness: Field
    gained: NDArray[np.float64]
    """For each cell, flat, the least height from the water; infinite if there is no water."""
    before: Cells
    """For each cell, the flat index of the one before it on that way; -1 in the water."""

    @property
    def height(self) -> Field:
        height = np.where(np.isinf(self.gained), 0, self.gained)
        return height.astype(np.float32).reshape(self.water.shape)


class Drainage(NamedTuple):
    height: Field
    downstream: Cells
    """For each cell, the flat index of the one that it drains into; -1 in the water."""
    flow: Field
    """The area that each cell drains, in provinces."""
    climbs: Sequence[Climb] = ()
    """That of each round."""


def neighbour_cells(cells: Torus) -> Cells:
    """For each cell of a grid, the flat index of the one that each of `STEPS` leads to."""
    columns, rows = cells.size
    around = fields.padded(np.arange(rows * columns, dtype=np.int32).reshape(rows, -1), cells, 1)
    beside = [around[1 + y : 1 + y + rows, 1 + x : 1 + x + columns] for x, y in STEPS]
    return np.stack(beside, axis=-1).reshape(-1, len(STEPS))


class Slopes:
    """The steps between the cells of a grid, and the climbs over them."""

    def __init__(self, grid: LandGrid, rng: Random) -> None:
        self.grid = grid
        self._targets = neighbour_cells(grid.cells)
        self._lengths: Field = np.asarray(rng.random(self._targets.shape, dtype=np.float32))
        self._lengths *= 2 * _UNEVEN
        self._lengths += 1 - _UNEVEN
        lengths = np.hypot(*np.transpose(STEPS)) / grid.per_pitch
        self._lengths *= lengths.astype(np.float32)

    def climb(self, water: Mask, steepness: Field, earlier: Climb | None = None) -> Climb:
        """Of an `earlier` climb, the ways that cross no changed cell are not searched again."""
        steepness = steepness.astype(np.float32)
        # In double precision no two ways tie, so the order of the search leaves no trace.
        gained, before = np.where(water, 0, np.inf).ravel(), np.full(water.size, -1, np.int32)
        unknown = ~water
        if earlier:
            changed = (water != earlier.water) | (~water & (steepness != earlier.steepness))
            if not changed.any():
                return earlier
            unknown = _upstream_of(changed, earlier.before)
            np.copyto(gained, earlier.gained, where=~unknown.ravel())
            np.copyto(before, earlier.before, where=~unknown.ravel())
        near = self.grid.highest_near(unknown, 1 / self.grid.per_pitch).ravel()
        self._search(np.flatnonzero(near & np.isfinite(gained)), steepness, gained, before)
        return Climb(water, steepness, gained, before)

    def _search(
        self, front: NDArray[np.intp], steepness: Field, height: NDArray[np.float64], before: Cells
    ) -> None:
        """Dijkstra's, but each round steps on from all the lower cells of the front at once.

        A cell that is later reached by a cheaper way joins the front again.
        """
        place = np.empty(len(height), np.intp)
        while len(front):
            # On flat arrays, `take` and `compress` are quicker than indexing.
            heights = height.take(front)
            is_low = heights <= _nth_lowest(heights, max(len(front) // _FRONT_PARTS, _LEAST_ROUND))
            sources = front.compress(is_low)
            targets = self._targets.take(sources, axis=0).ravel().astype(np.intp)
            offers = heights.compress(is_low).repeat(len(STEPS))
            offers += self._lengths.take(sources, axis=0).ravel() * steepness.take(targets)
            (lower,) = (offers < height.take(targets)).nonzero()
            targets, offers = targets.take(lower), offers.take(lower)
            np.minimum.at(height, targets, offers)
            is_best = offers == height.take(targets)
            reached = targets.compress(is_best)
            before[reached] = sources.take(lower.compress(is_best) // len(STEPS))
            front = np.concatenate([front.compress(~is_low), reached])
            place[front] = places = np.arange(len(front))
            front = front.compress(place.take(front) == places)  # each cell once

    def eroded(
        self,
        water: Mask,
        uplift: Field,
        flow: Field,
        rounds: int,
        runoff: ArrayLike = 1,
        earlier: Drainage | None = None,
    ) -> Drainage:
        """Each round deepens the valleys of the last. `flow` is a first guess at them."""
        water_in, climbs = np.broadcast_to(runoff, water.shape).ravel(), []
        for last in earlier.climbs if earlier else [None] * rounds:
            climbs.append(climb := self.climb(water, uplift * steepness(flow), last))
            drained = _drained(climb.before, water_in).reshape(water.shape) / self.grid.per_pitch**2
            flow = np.sqrt(flow * drained)
        return Drainage(climb.height, climb.before, drained, climbs)


def steepness(flow: Field) -> Field:
    """1 on a hillside, and less the more a cell drains."""
    return np.asarray((1 + flow / _HILLSIDE) ** -_CONCAVITY, dtype=np.float32)


def _upstream_of(cells: Mask, downstream: Cells) -> Mask:
    """These, and all that drain through them. Every round doubles the length of the jumps."""
    found, jumps = cells.flatten(), downstream.astype(np.intp)
    moving = np.flatnonzero((jumps >= 0) & ~found)
    while len(moving):
        below = jumps[moving]
        found[moving] = is_found = found[below]
        jumps[moving] = further = jumps[below]
        moving = moving[(further >= 0) & ~is_found]
    return found.reshape(cells.shape)


def _nth_lowest(values: NDArray[np.float64], rank: int) -> float:
    return float(np.partition(values, rank)[rank]) if rank < len(values) else np.inf


def _drained(downstream: Cells, water_in: NDArray[np.float64]) -> Field:
    """How much drains through each cell. Every round doubles the length of the jumps."""
    counts, jumps = water_in.astype(float), downstream.astype(np.intp)
    moving = np.flatnonzero(jumps >= 0)
    while len(moving):
        below = jumps[moving]
        counts += np.bincount(below, counts[moving], len(counts))
        jumps[moving] = further = jumps[below]
        moving = moving[further >= 0]
    return counts.astype(np.float32)
