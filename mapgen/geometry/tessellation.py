"""The two ways to give a plane's connections their first borders."""

from mapgen.geometry.evening import even_out
from mapgen.geometry.flat_triangles import draw_round_centres
from mapgen.geometry.mesh import Mesh
from mapgen.geometry.slivers import without_slivers
from mapgen.geometry.voronoi import voronoi_borders
from mapgen.model.plane import Plane
from mapgen.model.stage import Random

_EVENED_BENDS = 0.5  # moving a corner distorts the bends beside it, so they are made smaller


def tessellate(plane: Plane, rng: Random, even: bool, voronoi: bool = False) -> None:
    """Corners lie at the triangles' centroids or Voronoi junctions. `even` then moves them."""
    mesh = Mesh(plane)
    corners, bends = voronoi_borders(mesh) if voronoi else (mesh.centroids, None)
    if even:
        if bends is not None:
            bends = [each * (1, _EVENED_BENDS, _EVENED_BENDS) for each in bends]
        corners = even_out(mesh, corners, bends, rng)
        if plane.ground:  # a lattice has no links so long
            corners, bends = without_slivers(mesh, corners, bends)
    draw_round_centres(mesh, corners, bends)
