"""Tectonic plates: where two press together the ground rises, and where they part it sinks."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import cKDTree

from mapgen.geography.land.grid import Labels, LandGrid
from mapgen.geometry.fields import Field
from mapgen.model.stage import Random
from mapgen.model.torus import Points

_FEWEST = 6
_BEND = 0.13  # of a plate's side, by which noise moves its edges
_BELT_WIDTH = 0.08  # likewise
_NARROWEST_BELT = 0.45  # in pitches
_PRESSURES = (-1, 1.6)
_CANDIDATES = 4  # for each new point, of which the one furthest from the others is taken


class Plates(NamedTuple):
    owners: Labels
    centres: Points
    belts: Field
    """About 1 along edges where plates collide, and below 0 along rifts."""


def drifting_plates(grid: LandGrid, side: float, rng: Random) -> Plates:
    """Plates of about this `side`, in pitches."""
    centres = scattered(grid, max(round(grid.size.prod() / side**2), _FEWEST), rng)
    drifts = rng.standard_normal(centres.shape)
    places = grid.wrapped(grid.warped(rng, 2 * side, _BEND * side))
    distances, nearest = cKDTree(centres, boxsize=grid.box).query(places, k=2)
    own, other = np.moveaxis(nearest, -1, 0)
    across = grid.displacement(centres[:, None], centres)
    gaps = np.maximum(np.linalg.norm(across, axis=-1), 1e-6)
    pressures = ((drifts[:, None] - drifts) * across).sum(axis=-1) / gaps
    to_edge = np.diff(distances**2)[..., 0] / (2 * gaps[own, other])
    width = max(_BELT_WIDTH * side, _NARROWEST_BELT)
    belts = pressures.clip(*_PRESSURES)[own, other] * np.exp(-np.square(to_edge / width))
    return Plates(own.astype(np.int32), centres, grid.blurred(belts, width / 4))


def scattered(grid: LandGrid, count: int, rng: Random) -> Points:
    """Points that keep apart, but form no rows."""
    points = rng.random((1, 2)) * grid.size
    while len(points) < count:
        tried = rng.random((_CANDIDATES, 2)) * grid.size
        best = grid.distance(tried[:, None], points).min(axis=1).argmax()
        points = np.vstack([points, tried[best]])
    return points
