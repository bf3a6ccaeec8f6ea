"""The land of a plane, and its heights as the .d6m wants them."""

import numpy as np
from numpy.typing import NDArray

from mapgen.art.caching import once, ownership
from mapgen.geography.land.fitted import Land
from mapgen.geography.land.shores import by_owner
from mapgen.geography.places.countryside import hand_over_land
from mapgen.geometry import fields
from mapgen.model.kinds import Terrain
from mapgen.model.plane import Plane
from mapgen.model.world import World

HIGHEST, DEEPEST = 900, 2000  # in the .d6m's units
_LOWEST = 20


def land_of(world: World, plane: Plane) -> Land:
    drawn = plane.as_drawn()

    def fit() -> Land:
        return hand_over_land(drawn, world.seed) or Land(drawn, world.seed, ownership(world, drawn))

    return once(world, ("land", plane), fit)


def heights(world: World, plane: Plane) -> NDArray[np.int16]:
    """Each pixel's height for the .d6m, in which water and cave walls lie below 0."""
    land = land_of(world, plane)
    are_walls = np.array([each.terrain == Terrain.WALL for each in land.plane.provinces])
    walls = by_owner(are_walls, land.shore.owners) if are_walls.any() else None
    found = np.empty(plane.torus.size[::-1], dtype=np.int16)
    for box in fields.strips(plane.torus.size):
        rows, shares = slice(box[1], box[3]), land.heights_in(box)
        # A share is above 0 just where it is dry.
        distances = np.maximum(shares * HIGHEST, shares * -DEEPEST).astype(np.int16).clip(_LOWEST)
        # The game keeps a flooded cave's floor above 0, or it draws rock.
        sunk = np.zeros(shares.shape, bool) if plane.underground else ~land.shore.dry[rows]
        if walls is not None:
            sunk |= walls[rows]
        np.minimum(distances, HIGHEST, out=found[rows])
        np.negative(distances, out=found[rows], where=sunk)
    return found
