"""Where a ground stands out from the land around it."""

import numpy as np

from mapgen.geography.land.grid import LandGrid
from mapgen.geometry.fields import Field
from mapgen.model.ground import LEVELS, Ground
from mapgen.model.torus import Torus

_CREST, _SURROUNDINGS = 0.22, 1.1  # in pitches
_OF_HEIGHT = 0.3  # what height is worth by itself


def crests_on(ground: Ground, torus: Torus) -> Field:
    """For each of its cells: about 1 on the boldest ridges, and 0 or less on plains.

    By height alone, one plateau would get all the mountains and a lower chain none.
    """
    grid = LandGrid.of_ground(ground, torus)
    height = grid.blurred((ground.levels / LEVELS).clip(0) ** 0.75, _CREST)
    crests = (1 + _OF_HEIGHT) * height - grid.blurred(height, _SURROUNDINGS)
    highest = np.quantile(crests[ground.levels > 0], 0.98) if (ground.levels > 0).any() else 1
    return np.asarray(crests / max(highest, 1e-3), dtype=np.float32)
