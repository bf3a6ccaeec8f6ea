"""The `centroid` tessellation."""

from mapgen import Options, Random, World, stage
from mapgen.geometry.tessellation import tessellate


class CornerOptions(Options):
    even: bool = True
    """Move corners within their triangles so that areas follow the provinces' sizes."""


@stage("tessellate", requires=["graph"], provides=["borders"])
def centroid(world: World, options: CornerOptions, rng: Random) -> World:
    """Draw each province round the centroids of its triangles, taken in order of angle."""
    for plane in world.planes:
        tessellate(plane, rng, options.even)
    return world
