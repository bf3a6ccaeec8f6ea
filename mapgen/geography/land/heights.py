"""Heights for an outline: a shelf along the coasts, and long ridges inland."""

import numpy as np
from numpy.typing import NDArray

from mapgen.geography.land.grid import LandGrid, Mask
from mapgen.geometry.fields import ramp
from mapgen.model.ground import LEVELS, SHORE_SLOPE, SHORE_WIDTH
from mapgen.model.stage import Random

_RIDGE_SPACING = 13  # the wavelength of the noise along whose zero lines they run


def levels_of(grid: LandGrid, land: Mask, hills: Mask, rng: Random) -> NDArray[np.int8]:
    """`hills` is where a sketch asks for high ground; the ridges then stay low."""
    inland = grid.blurred(grid.depth(land) - grid.depth(~land), 0.08)
    crests = np.exp(-np.square(grid.noise(rng, _RIDGE_SPACING, 4.5) / 0.42))
    ridges = crests * ramp(grid.noise(rng, 9, 5), -1.3, 0.5)
    if hills.any():
        ridges = np.maximum(0.4 * ridges, grid.blurred(hills, 0.4))
    uplift = 0.6 * ridges + 0.25 * np.tanh(inland / 3.5) + 0.04 * grid.noise(rng, 3, 1.2)
    heights = SHORE_SLOPE * inland.clip(-SHORE_WIDTH, SHORE_WIDTH)
    heights += ramp(inland, 0.3, 1.1) * np.maximum(uplift, 0)
    heights -= 0.85 * np.tanh(np.maximum(-inland - SHORE_WIDTH, 0) / 1.5)
    return np.asarray(np.round(heights.clip(-1, 1) * LEVELS), dtype=np.int8)
