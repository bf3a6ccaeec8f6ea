"""Shortening the slivers that a long link, or two borders bent alike, give a province."""

from collections.abc import Sequence

import numpy as np

from mapgen.geometry.evening import CORNER_MARGIN
from mapgen.geometry.juts import juts
from mapgen.geometry.mesh import Mesh
from mapgen.model.torus import Points

_MOST_JUT = 0.45
_ROUNDS = 14
_PULL = 0.15  # of the way from a sliver's tip to its province's centre, in a round


def without_slivers(
    mesh: Mesh, corners: Points, bends: Sequence[Points] | None
) -> tuple[Points, list[Points] | None]:
    """A province with a sliver gets straight borders, and then the sliver's tip is drawn in."""
    plane, corners = mesh.plane, corners.copy()
    bends = None if bends is None else list(bends)
    suspects = list(range(len(plane.provinces)))
    for _ in range(_ROUNDS):
        mesh.set_borders(corners, bends, suspects)
        outlines = [plane.polygon(plane.provinces[each]) for each in suspects]
        tips = {
            id: outline[reaches.argmax()] - plane.provinces[id].centre
            for id, outline, reaches in zip(suspects, outlines, juts(outlines), strict=True)
            if reaches.max() > _MOST_JUT
        }
        if not tips:
            break
        for id, tip in tips.items():
            rows = mesh.rows_of([id])
            if bends is not None and any(len(bends[row]) for row in rows):
                for row in rows:
                    bends[row] = bends[row][:0]
            else:
                triangles, places = np.nonzero(mesh.members == id)
                spokes = corners[triangles] - mesh.vertices[triangles, places]
                nearest = np.hypot(*(spokes - tip).T).argmin()
                corners[triangles[nearest]] -= _PULL * spokes[nearest]
        corners = mesh.held_inside(corners, CORNER_MARGIN)
        suspects = mesh.beside(list(tips))
    return corners, bends
