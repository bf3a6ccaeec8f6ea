"""The `voronoi` tessellation."""

from mapgen import Random, World, stage
from mapgen.geometry.tessellation import tessellate
from mapgen.stages.tessellate.centroid import CornerOptions


@stage("tessellate", requires=["graph"], provides=["borders"])
def voronoi(world: World, options: CornerOptions, rng: Random) -> World:
    """Give each province the Voronoi cells of its centre and of points along its connections."""
    for plane in world.planes:
        tessellate(plane, rng, options.even, voronoi=True)
    return world
