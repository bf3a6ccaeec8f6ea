"""Warmth by latitude and height, and rain from a west wind that the heights dry out."""

import numpy as np

from mapgen.geography.land.grid import LandGrid
from mapgen.geometry.fields import Field
from mapgen.model.ground import LEVELS, Ground
from mapgen.model.torus import Torus

_POLE_TO_TROPIC = 0.3  # the warmth that latitude adds in the south, and takes in the north
_LAPSE = 0.45  # the warmth that is lost on the highest peak
_SEA_GAIN, _INLAND_LOSS = 0.9, 0.07  # of the wind's moisture, in a pitch
_CLIMB_LOSS, _CLIMB_RAIN = 1.1, 0.9  # for each height gained
_DRY_BELT, _BELT_WIDTH, _BELT_DRYNESS = 0.6, 0.35, 0.35  # the first two in latitudes


def latitude(grid: LandGrid) -> Field:
    """A column from -1 at the cold top to 1 in the warm south, which a wrap puts in the middle."""
    down = (np.arange(grid.shape[0], dtype=np.float32)[:, None] + 0.5) / grid.shape[0]
    return np.asarray(-np.cos(2 * np.pi * down) if grid.cells.wrap_y else 2 * down - 1)


def warmth(grid: LandGrid, height: Field, latitude_counts: float = 1) -> Field:
    at_sea_level = 0.58 + latitude_counts * _POLE_TO_TROPIC * latitude(grid)
    return np.asarray(at_sea_level - _LAPSE * np.maximum(height, 0), dtype=np.float32)


def warmth_on(ground: Ground, torus: Torus) -> Field:
    return warmth(LandGrid.of_ground(ground, torus), (ground.levels / LEVELS).astype(np.float32))


def rainfall_on(ground: Ground, torus: Torus) -> Field:
    """For each of its cells, from 0 to 1, with 0.5 on usual land."""
    grid, height = LandGrid.of_ground(ground, torus), ground.levels / np.float32(LEVELS)
    smooth = grid.blurred(np.maximum(height, 0), 0.25)
    climbs = np.maximum(smooth - np.roll(smooth, 1, axis=1), 0)
    if not grid.cells.wrap_x:
        climbs[:, 0] = 0
    gains = np.where(height <= 0, _SEA_GAIN / grid.per_pitch, 0)
    kept = 1 - gains - _INLAND_LOSS / grid.per_pitch - _CLIMB_LOSS * climbs
    moisture, rain = np.full(len(smooth), 0.7), np.empty_like(smooth)
    for _ in range(1 + grid.cells.wrap_x):  # a second lap brings the wind over the seam
        for column in range(smooth.shape[1]):
            rain[:, column] = moisture = moisture * kept[:, column] + gains[:, column]
    rain *= 1 + _CLIMB_RAIN * climbs * grid.per_pitch
    belt = np.exp(-np.square((latitude(grid) - _DRY_BELT) / _BELT_WIDTH))
    fallen = grid.blurred(rain, 0.6) * (1 - _BELT_DRYNESS * belt)
    return np.asarray((0.1 + 0.8 * fallen).clip(0, 1), dtype=np.float32)
