"""How spiky a shape is."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from mapgen.geometry.vectors import as_complex
from mapgen.model.outlines import as_shapely
from mapgen.model.torus import Points


def juts(outlines: Sequence[Points], skin: float = 0.2) -> list[NDArray[np.float64]]:
    """How far each point of some clockwise outlines reaches beyond its shape's body and skin,
    in radii of an equal disc. The largest is the shape's jut. Its body is what lies deeper
    inside it than `skin`, without any part that a neck cuts off.

    A disc juts 0, a right angle 0.08, and a corner of 47 degrees 0.3. An outline that crosses
    itself, or a sliver without a body, juts endlessly.
    """
    shapes = as_shapely(outlines)
    radii = np.sqrt(shapely.area(shapes) / np.pi)
    bodies = shapely.buffer(shapes, -skin * radii, quad_segs=2)
    for necked in np.flatnonzero(shapely.get_num_geometries(bodies) > 1):
        bodies[necked] = max(bodies[necked].geoms, key=shapely.area)
    is_sound = shapely.is_valid(shapes) & ~shapely.is_empty(bodies)
    corners = as_complex(shapely.get_coordinates(bodies))
    rims = np.split(corners, np.cumsum(shapely.get_num_coordinates(bodies))[:-1])
    return [
        _gaps(as_complex(outline), rim) / radius - skin if sound else np.full(len(outline), np.inf)
        for outline, rim, radius, sound in zip(outlines, rims, radii, is_sound, strict=True)
    ]


def _gaps(outline: NDArray[np.complex128], rim: NDArray[np.complex128]) -> NDArray[np.float64]:
    """From each convex corner of an outline to a closed line. No other can be the farthest."""
    ring = np.concatenate([outline[-1:], outline, outline[:1]])
    strides, sides = ring[1:] - ring[:-1], rim[1:] - rim[:-1]
    is_convex = (strides[1:] * strides[:-1].conj()).imag >= 0
    away = outline[is_convex, None] - rim[:-1]
    along = (away * (sides.conj() / np.maximum(np.abs(sides) ** 2, 1e-12))).real
    away -= np.minimum(np.maximum(along, 0), 1) * sides
    gaps = np.zeros(len(outline))
    gaps[is_convex] = np.abs(away).min(axis=1, initial=np.inf)
    return gaps
