"""The `voronoi` tessellation."""

from mapgen.geometry.evening import even_out
from mapgen.geometry.flat_triangles import draw_round_centres
from mapgen.geometry.mesh import Mesh
from mapgen.geometry.voronoi import voronoi_borders
from mapgen.model.stage import Random, stage
from mapgen.model.world import World
from mapgen.stages.tessellate.centroid import CornerOptions

_EVENED_BENDS = 0.5  # corners that move take the cells' jogs along, which then need softening


@stage("tessellate", requires=["graph"], provides=["borders"])
def voronoi(world: World, options: CornerOptions, rng: Random) -> World:
    """Give each province the Voronoi cells of its centre and of points along its connections."""
    for plane in world.planes:
        mesh = Mesh(plane)
        corners, bends = voronoi_borders(mesh)
        if options.even:
            bends = [each * (1, _EVENED_BENDS, _EVENED_BENDS) for each in bends]
            corners = even_out(mesh, corners, bends, rng)
        draw_round_centres(mesh, corners, bends)
    return world
