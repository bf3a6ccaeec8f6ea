"""The `centroid` tessellation."""

from mapgen.geometry.evening import even_out
from mapgen.geometry.flat_triangles import draw_round_centres
from mapgen.geometry.mesh import Mesh
from mapgen.model.stage import Options, Random, stage
from mapgen.model.world import World


class CornerOptions(Options):
    even: bool = True
    """Move corners within their triangles so that areas follow the provinces' sizes."""


@stage("tessellate", requires=["graph"], provides=["borders"])
def centroid(world: World, options: CornerOptions, rng: Random) -> World:
    """Draw each province round the centroids of its triangles, taken in order of angle."""
    for plane in world.planes:
        mesh = Mesh(plane)
        corners = even_out(mesh, mesh.centroids, None, rng) if options.even else mesh.centroids
        draw_round_centres(mesh, corners)
    return world
