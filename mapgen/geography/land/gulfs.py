"""Gulfs and lakes that reach into broad land.

A player in the middle of such land has rivals on every side, and one on its coast only a few.
Where all live near some shore, they can have as many as each other.
"""

import numpy as np

from mapgen.geography.land.grid import LandGrid, Mask
from mapgen.geometry.fields import Field
from mapgen.model.stage import Random
from mapgen.model.torus import Points

_HEAD, _MOUTH = 0.5, 1.25  # half of a gulf's width
_MOST_WARP = 3  # by which noise pushes a place aside
_LAKE_CHANCE, _LAKE_SHARE = 0.3, 0.45  # a lake goes only this part of the way to the sea


def with_gulfs(grid: LandGrid, land: Mask, furthest: float, rng: Random) -> Mask:
    """The land, of which none lies more than `furthest` from water."""
    places, has_gulf = grid.warped(rng, 3.4, 0.42, fall=1.8), False
    breadth = np.exp(0.4 * grid.noise(rng, 2.2, 0.5))
    while (depth := grid.depth(land)).max() > furthest:
        inmost = grid.places.reshape(-1, 2)[(depth + grid.blurred(depth, 1) / 10).argmax()]
        seaward = _way_to_the_ocean(grid, land, inmost)
        is_lake = has_gulf and rng.random() < _LAKE_CHANCE
        cut = land & ~_inlet(
            grid, places, breadth, inmost, seaward * (_LAKE_SHARE if is_lake else 1.15)
        )
        if len(grid.pieces(grid.without_specks(cut, 3))[1]) > len(grid.pieces(land)[1]):
            cut = land & ~_inlet(grid, places, breadth, inmost, seaward * _LAKE_SHARE)
        land, has_gulf = cut, True
    return land


def _way_to_the_ocean(grid: LandGrid, land: Mask, origin: Points) -> Points:
    ways = grid.displacement(origin, grid.places[grid.pieces(~land)[0] == 0])
    return np.asarray(ways[np.linalg.norm(ways, axis=1).argmin()])


def _inlet(grid: LandGrid, places: Points, breadth: Field, head: Points, way: Points) -> Mask:
    length, inlet = float(np.linalg.norm(way)), np.zeros(grid.shape, dtype=bool)
    widening = (_MOUTH - _HEAD) * length / 6
    window = grid.window(head + way / 2, length / 2 + _HEAD + widening + _MOST_WARP)
    offsets = grid.displacement(head, places[window])
    along = (offsets @ way / (way @ way)).clip(0, 1)
    aside = np.linalg.norm(offsets - along[..., None] * way, axis=-1)
    is_at_the_head = grid.distance(head, grid.places[window]) < _HEAD
    inlet[window] = is_at_the_head | (aside < (_HEAD + widening * along**1.5) * breadth[window])
    return inlet
