"""The land of a plane, and its heights as the .d6m wants them."""

import numpy as np
from numpy.typing import NDArray

from mapgen.art.caching import once, ownership
from mapgen.geography.land.fitted import Land
from mapgen.model.kinds import Terrain
from mapgen.model.plane import Plane
from mapgen.model.world import World

HIGHEST, DEEPEST = 900, 2000  # in the .d6m's units
_LOWEST = 20


def land_of(world: World, plane: Plane) -> Land:
    drawn = plane.as_drawn()
    return once(world, ("land", plane), lambda: Land(drawn, world.seed, ownership(world, drawn)))


def heights(world: World, plane: Plane) -> NDArray[np.int16]:
    """Each pixel's height for the .d6m, in which water and cave walls lie below 0."""
    land = land_of(world, plane)
    shares, dry = land.pixel_heights(), land.shore.dry
    distances = np.where(dry, shares * HIGHEST, shares * -DEEPEST).astype(np.int16)
    np.maximum(distances, _LOWEST, out=distances)
    walls = np.array([each.terrain == Terrain.WALL for each in land.plane.provinces])
    sunk = walls[land.shore.owners]
    if not plane.underground:  # the game keeps a flooded cave's floor above 0, or it draws rock
        sunk |= ~dry
    return np.where(sunk, -distances, np.minimum(distances, HIGHEST))
