"""Small atlases, each built once."""

from copy import deepcopy
from functools import cache

import mapgen
from tests.making import BARE

LAND = {"shape": "continents", "total": 150, "size": [1280, 800]}
ATLAS = {"players": 0, "game": "none", "wrap": "none", "seed": 2, "name": "Atlas", "theme": BARE}
ATLAS |= {"layout": {"free": LAND}, "options": {"names": {"invented": 1}}, "validate": []}


@cache
def atlas(wrap="none"):
    """Shared, so not to be changed."""
    return mapgen.build(ATLAS | {"wrap": wrap}, write=False)


def own_atlas():
    return deepcopy(atlas())


def land_of(world):
    """All that makes the land what it is."""
    plane = world.surface
    return (
        [(p.x, p.y, p.terrain, p.name, p.elevation) for p in plane.provinces],
        [(c.kind, c.border.points.tolist()) for c in plane.connections],
        plane.ground.levels.tobytes(),
    )
