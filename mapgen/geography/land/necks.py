"""Joining landmasses by necks of land."""

from typing import NamedTuple

import networkx as nx
import numpy as np
from scipy.spatial import cKDTree

from mapgen.geography.land.grid import Labels, LandGrid, Mask
from mapgen.model.stage import Random
from mapgen.model.torus import Points

_WAIST, _FLARE = 0.17, 0.36  # half of a neck's width, and what it gains towards its ends
_FOOTING = 0.5  # how far into the land it reaches
_MARGIN = 2  # beyond its gap, where no part of a neck can lie
_BOW = 0.16  # of its length, by which its middle may lie aside
_LONGEST_SPARE = 4.8  # a neck that the land could do without is no longer than this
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
    linked, wanted = (
        nx.utils.UnionFind(),
        1 + np.digitize(areas, (_LEAST_FOR_TWO, _LEAST_FOR_THREE)),
    )
    for gap in sorted(_gaps(grid, masses, len(areas)), key=lambda gap: gap.width):
        a, b = gap.masses
        is_spare = gap.width <= _LONGEST_SPARE and min(wanted[a], wanted[b]) > 0
        if linked[a] != linked[b] or is_spare:
            linked.union(a, b)
            wanted[[a, b]] -= 1
            window = grid.window(gap.start + gap.across / 2, gap.width / 2 + _MARGIN)
            land[window] |= _neck(grid, places[window], gap, rng)
    return land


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


def _neck(grid: LandGrid, places: Points, gap: Gap, rng: Random) -> Mask:
    """A bowed strip that is narrowest off its middle, and widens into both coasts."""
    way, half = gap.across / gap.width, gap.width / 2 + _FOOTING
    offsets = grid.displacement(gap.start + gap.across / 2, places)
    along = (offsets @ way / half).clip(-1, 1)
    bow, waist = rng.uniform(-1, 1, 2) * (_BOW * gap.width, 0.3)
    spine = along[..., None] * half * way + (bow * (1 - along**2))[..., None] * way[::-1] * (1, -1)
    widths = _WAIST + _FLARE * (np.abs(along - waist) / (1 + abs(waist))) ** 2
    neck: Mask = np.linalg.norm(offsets - spine, axis=-1) < widths
    return neck
