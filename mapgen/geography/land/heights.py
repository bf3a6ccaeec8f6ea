"""The heights of a land: a heightmap's own, or mountain belts that rain has worn down."""

import math

import numpy as np

from mapgen.geography.land.drainage import Slopes
from mapgen.geography.land.grid import LandGrid
from mapgen.geography.land.inputs.palette import PAINTS
from mapgen.geography.land.inputs.sketches import Sketch
from mapgen.geography.land.plates import drifting_plates
from mapgen.geography.land.regions import Regions
from mapgen.geometry.fields import Field, padded, ramp
from mapgen.model.kinds import Terrain
from mapgen.model.stage import Random

_HILLS = [paint.terrain for paint in PAINTS].index(Terrain.HIGHLAND)
_EROSION_ROUNDS = 3
_OLD_RANGES = 0.9  # their uplift, where a belt has about 1
_RIDGE_SPACING, _RIDGE_WIDTH = 16, 0.5  # in pitches
_PEAKS = 0.99  # the quantile of the land that gets the full height
_SHELF = 1.5  # pitches from the shore, over which the sea deepens


def heights_of(regions: Regions, sketch: Sketch | None, rng: Random) -> Field:
    """From -1 to 1, on the outline's grid."""
    grid, land = regions.grid, regions.land
    if sketch and sketch.heights is not None:
        real = grid.resized(sketch.heights)
        return np.where(land, real.clip(1e-3), real.clip(max=-1e-3))
    belts = _drawn_belts(grid, sketch, rng) if sketch else regions.uplift
    assert belts is not None
    uplift = 0.08 + 1.1 * belts**2 + 0.08 * grid.noise(rng, 4, 1).clip(0)
    if not sketch:
        uplift += _OLD_RANGES * _winding_ridges(grid, rng)
    water = ~land
    water.flat[uplift.argmin()] |= not water.any()
    first_flow = np.float32(0.03) * np.exp(grid.noise(rng, 2, 0.4))
    above = Slopes(grid, rng).eroded(water, uplift, first_flow, _EROSION_ROUNDS).height
    above /= np.quantile(above[land], _PEAKS)
    below = 0.85 * np.tanh(regions.depth / _SHELF) * (1 - 0.75 * belts.clip(0, 1))
    return np.where(land, above.clip(1e-3), -below).astype(np.float32)


def _winding_ridges(grid: LandGrid, rng: Random) -> Field:
    """Up to 1 along long lines, so that land far from the plates' edges has lower ranges too."""
    waves = grid.noise(rng, _RIDGE_SPACING, _RIDGE_SPACING / 4, fall=2.6)
    slopes = np.hypot(*np.gradient(padded(waves, grid.cells, 1)))[1:-1, 1:-1] * grid.per_pitch
    away = waves / np.maximum(slopes, 1e-3)
    strength = ramp(grid.noise(rng, _RIDGE_SPACING, _RIDGE_SPACING / 3), -0.8, 0.5)
    return np.asarray(strength * np.exp(-np.square(away / _RIDGE_WIDTH)), dtype=np.float32)


def _drawn_belts(grid: LandGrid, sketch: Sketch, rng: Random) -> Field:
    """Brown paint asks for the high ground, and a drawn river for a valley."""
    belts = drifting_plates(grid, math.sqrt(grid.size.prod() / 12), rng).belts.clip(0)
    if (hills := sketch.paints == _HILLS).any():
        belts = np.maximum(0.3 * belts, 1.3 * grid.blurred(grid.resized(hills), 0.3).clip(0))
    if sketch.rivers.any():
        belts *= ramp(grid.depth(grid.resized(sketch.rivers) < 0.1, 2), 0.3, 1.5)
    return belts
