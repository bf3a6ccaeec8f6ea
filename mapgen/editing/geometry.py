"""The two edits that change a plane's triangles: flipping a diagonal and moving a centre."""

import numpy as np

from mapgen.editing.refusals import Refusal, label
from mapgen.geometry.mesh import cross
from mapgen.geometry.triangulation import THINNEST, Triangulation
from mapgen.model.parts import Connection, Province
from mapgen.model.places import Lane
from mapgen.model.plane import Plane
from mapgen.model.torus import Points


def flip(plane: Plane, connection: Connection | Lane) -> Connection:
    """Swap a diagonal for the other one of its square, which starts out open and undrawn."""
    if isinstance(connection, Lane) or not connection.diagonal:
        raise Refusal("Only a diagonal connection can be flipped.")
    flanks = plane.flanks(connection)
    if len(flanks) != 2:
        raise Refusal("This connection lies on the map's edge, so it has no other diagonal.")
    (c, _), (d, _) = flanks
    if c is d or plane.connection(c, d):
        raise Refusal(f"{label(c)} and {label(d)} are neighbours already, round the map.")
    if plane.link(c, d):
        raise Refusal(f"{label(c)} and {label(d)} are neighbours already, by a lane.")
    triangulation, ends = Triangulation(plane), (connection.a.id, connection.b.id)
    if not triangulation.can_flip(*ends):
        raise Refusal(f"There is no room for a border between {label(c)} and {label(d)}.")
    triangulation.flip(*ends)
    (flipped,) = triangulation.apply()
    return flipped


def move_centre(plane: Plane, province: Province, to: tuple[float, float]) -> None:
    """Move a centre to `to`, or to its nearest copy, and drop the borders that depend on it."""
    torus = plane.torus
    target = province.centre + np.round(torus.displacement(province.centre, to))
    inside = torus.wrap(target)
    margin = np.where(torus.wraps, 0, plane.pitch / 10)
    if (inside < margin).any() or (inside >= torus.size - margin).any():
        raise Refusal("A centre must stay clear of the map's open edge.")
    triangles = [each for each in plane.triangles() if province in each.provinces]
    for triangle in triangles:
        before = triangle.beside(province, triangle.points)
        after = before.copy()
        after[triangle.provinces.index(province)] = target
        if _double_area(after) < min(_double_area(before), THINNEST * plane.pitch**2):
            a, b = (label(other) for other in triangle.provinces if other is not province)
            raise Refusal(f"That is too far: the centre must stay on its side of {a} and {b}.")
    across, down = (int(laps) for laps in np.round((target - inside) / torus.size))
    for connection in plane.around(province):
        sign = -1 if province is connection.a else 1
        x, y = connection.offset
        connection.offset = (x + sign * across, y + sign * down)
    province.x, province.y = int(inside[0]), int(inside[1])
    # With all three of its borders gone, each corner follows the centre.
    for triangle in triangles:
        for side in triangle.sides:
            side.border = None


def _double_area(points: Points) -> float:
    return float(cross(points[1] - points[0], points[2] - points[0]))
