"""Joining landmasses by necks of land."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from mapgen.geography.land.grid import Labels, LandGrid, Mask
from mapgen.geometry.fields import Field, ramp
from mapgen.model.stage import Random
from mapgen.model.torus import Points

_WAIST, _FLARE = 0.17, 0.36  # half of a neck's width, and what it gains towards its ends
_BULGE = 0.06  # of its length: the most that headlands add to either side
_FOOTING = 0.5  # how far into the land it reaches
_MARGIN = 2.5  # beyond its gap, where no part of a neck can lie
_BOW = 0.22  # of its length, by which its middle may lie aside
_LONGEST_SPARE = 4.8  # a neck that the land could do without is no longer than this
_CROWDING = 1.5  # the length that is worth sparing a landmass one neck too many
# Where gaps allow, an island has two necks, lest it be a dead end, and a continent three.
_LEAST_FOR_TWO, _LEAST_FOR_THREE = 7, 28


class Gap(NamedTuple):
    width: float
    masses: tuple[int, int]
    start: Points
    across: Points


def joined(grid: LandGrid, land: Mask, rng: Random) -> Mask:
    """The land in one piece, with necks at the narrowest gaps."""
    masses, areas = grid.pieces(land)
    if len(areas) < 2:
        return land
    places, land = grid.warped(rng, 1.6, 0.12, fall=2), land.copy()
    bulges = ramp(grid.noise(rng, 2, 0.6), -0.3, 1.3)
    wanted = 1 + np.digitize(areas, (_LEAST_FOR_TWO, _LEAST_FOR_THREE))
    for gap in _bridged(_gaps(grid, masses, len(areas)), wanted):
        window = grid.window(gap.start + gap.across / 2, gap.width / 2 + _MARGIN)
        land[window] |= _neck(grid, places[window], bulges[window], gap, rng)
    return land


def _bridged(gaps: list[Gap], wanted: NDArray[np.intp]) -> Iterator[Gap]:
    """Narrow gaps that join all landmasses, and give each about the necks that are `wanted`.

    A player on a dead end, or at a crossroads, could not have as many fronts as the others.
    """
    ends, costs = np.array([gap.masses for gap in gaps]), np.array([gap.width for gap in gaps])
    is_spare, groups, necks = costs <= _LONGEST_SPARE, np.arange(len(wanted)), np.zeros_like(wanted)
    while True:
        lacking = (wanted - necks)[ends]
        is_dead_end = (necks < np.minimum(wanted, 2))[ends].any(axis=1)
        helps = (lacking > 0).all(axis=1) | (is_dead_end & (lacking >= 0).all(axis=1))
        is_useful = (groups[ends[:, 0]] != groups[ends[:, 1]]) | (is_spare & helps)
        if not is_useful.any():
            return
        crowding = _CROWDING * np.maximum(1 - lacking, 0).sum(axis=1)
        best = int(np.where(is_useful, costs + crowding, np.inf).argmin())
        yield gaps[best]
        a, b = ends[best]
        necks[[a, b]] += 1
        groups[groups == groups[a]] = groups[b]
        is_spare[best] = False
        costs[(ends == (a, b)).all(axis=1)] += _CROWDING


def _gaps(grid: LandGrid, masses: Labels, count: int) -> list[Gap]:
    """The narrowest gap between each two landmasses, within the picture and over each seam."""
    land = masses >= 0
    shore = land & (grid.depth(land, 0.3) < 1 / grid.per_pitch)
    points, owners = grid.places[shore], masses[shore]
    found = []
    for mass in range(1, count):
        own, others = points[owners == mass], np.flatnonzero(owners < mass)
        widths, nearest = cKDTree(own, boxsize=grid.box).query(points[others])
        across = grid.displacement(points[others], own[nearest])
        laps = np.round((points[others] + across - own[nearest]) / grid.size)
        order = np.argsort(widths, kind="stable")
        keys = np.column_stack([owners[others], laps])[order]
        for first in order[np.unique(keys, axis=0, return_index=True)[1]]:
            other = int(owners[others[first]])
            gap = Gap(float(widths[first]), (other, mass), points[others[first]], across[first])
            found.append(gap)
    return found


def _neck(grid: LandGrid, places: Points, bulges: Field, gap: Gap, rng: Random) -> Mask:
    """A bowed strip that is narrowest off its middle, and widens into both coasts."""
    way, half = gap.across / gap.width, gap.width / 2 + _FOOTING
    offsets = grid.displacement(gap.start + gap.across / 2, places)
    along = (offsets @ way / half).clip(-1, 1)
    bow, waist = rng.uniform(-1, 1, 2) * (_BOW * gap.width, 0.3)
    spine = along[..., None] * half * way + (bow * (1 - along**2))[..., None] * way[::-1] * (1, -1)
    widths = _WAIST + _FLARE * (np.abs(along - waist) / (1 + abs(waist))) ** 2
    widths += _BULGE * min(gap.width, 3) * bulges
    neck: Mask = np.linalg.norm(offsets - spine, axis=-1) < widths
    return neck
