"""The corners of a plane as arrays, and the borders that run between them."""

from collections.abc import Sequence

import numpy as np

from mapgen.errors import StageError
from mapgen.model.border import Border, snap
from mapgen.model.invariants import outline_problems
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

Ids = list[int]

_REPAIR_STEPS = (0.7, 0.5, 0.0)


def cross(a: Points, b: Points) -> Points:
    product: Points = a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
    return product


def pitches_at(plane: Plane, connections: Sequence[Connection]) -> Points:
    """The pitch at each border: less than the plane's where a province was cut small."""
    pitch = plane.pitch
    return np.array([pitch * min(c.a.extent, c.b.extent, 1) for c in connections])


def to_open_edge(plane: Plane, connection: Connection, inside: Points) -> Points:
    """Where the border of an outermost connection, coming from `inside`, meets the frame."""
    step = np.array(plane.step(connection.a, connection), dtype=float)
    middle: Points = connection.a.centre + step / 2
    outward = np.array([step[1], -step[0]]) * np.sign(cross(step, inside - middle))
    axis = int(np.argmax(np.where(plane.torus.wraps, 0, np.abs(outward))))
    middle[axis] = plane.torus.size[axis] if outward[axis] > 0 else 0
    return middle


class Mesh:
    """Each triangle has one corner. Rows of the per-connection arrays follow `connections`.

    An outermost connection has a triangle on one side only. Its midpoint stands in for the
    other corner, and its border goes on from there to the frame.
    """

    def __init__(self, plane: Plane) -> None:
        self.plane = plane
        self.triangles = plane.triangles()
        self.connections = plane.connections
        self.vertices = np.array([t.points for t in self.triangles]).reshape(-1, 3, 2)
        self.members = np.array([[p.id for p in t.provinces] for t in self.triangles])
        """The provinces at each triangle's vertices."""
        self.mended: set[int] = set()
        """The provinces that were broken at some time while they were drawn."""
        self.centroids = self.vertices.mean(axis=1)
        self.owners = np.array([(c.a.id, c.b.id) for c in self.connections])
        self.origins = np.array([(c.a.x, c.a.y) for c in self.connections], dtype=float)
        self.steps = np.array([plane.step(c.a, c) for c in self.connections], dtype=float)
        self.ends = np.full((len(self.connections), 2), -1)
        """The triangles left and right of the way from a to b; -1 for none."""
        self.shifts = np.zeros((len(self.connections), 2, 2))
        """What brings each of those triangles beside a."""
        row = {connection: index for index, connection in enumerate(self.connections)}
        places = np.zeros_like(self.ends)
        for number, triangle in enumerate(self.triangles):
            for place, side in enumerate(triangle.sides):
                right = int(triangle.provinces[place] is side.a)
                self.ends[row[side], right] = number
                places[row[side], right] = place if right else (place + 1) % 3
        self.outermost = self.ends < 0
        self._require_triangulation()
        self.shifts = self.origins[:, None] - self.vertices[self.ends, places]

    def _require_triangulation(self) -> None:
        closed = all(self.plane.torus.wraps)
        loose = self.outermost.any(axis=1) if closed else self.outermost.all(axis=1)
        if loose.any():
            a, b = self.owners[loose][0]
            raise StageError(
                f"connection {a}-{b} is not a side of two triangles. To be tessellated, "
                "a plane's connections must cut it into triangles, without crossing"
            )

    def chords(self, corners: Points) -> Points:
        """Each connection's left and right corner, beside its province a."""
        middles = (self.origins + self.steps / 2)[:, None]
        chords: Points = corners.take(self.ends, axis=0) + self.shifts
        return np.where(self.outermost[..., None], middles, chords)

    def held_inside(self, corners: Points, margin: float) -> Points:
        """The corners, moved until no barycentric coordinate is below `margin`."""
        a, b, c = (self.vertices[:, place] - corners for place in range(3))
        shares = np.array([cross(b, c), cross(c, a), cross(a, b)])
        spare = np.maximum(shares / shares.sum(axis=0) - margin, 0)
        shares = margin + spare * (1 - 3 * margin) / spare.sum(axis=0)
        return np.column_stack([(shares * axis).sum(axis=0) for axis in self.vertices.T])

    def set_borders(
        self, corners: Points, bends: Sequence[Points] | None = None, near: Ids | None = None
    ) -> None:
        """Draw the borders between these corners: all, or those of the provinces `near`.

        `bends` are points on the way, each a share of the straight line from the left corner to
        the right, then an x and y away from there.
        """
        chords, outermost = self.chords(snap(corners)), self.outermost.tolist()
        for row in range(len(chords)) if near is None else self.rows_of(near):
            connection, points = self.connections[row], chords[row]
            left, right = points
            if bends is not None:
                between = left + bends[row][:, :1] * (right - left) + bends[row][:, 1:]
                points = np.concatenate([points[:1], between, points[1:]])
            if outermost[row][0]:
                points = np.vstack([to_open_edge(self.plane, connection, right), points])
            elif outermost[row][1]:
                points = np.vstack([points, to_open_edge(self.plane, connection, left)])
            connection.border = Border(points)

    def rows_of(self, provinces: Ids) -> list[int]:
        """The connections of these provinces."""
        return np.flatnonzero(np.isin(self.owners, provinces).any(axis=1)).tolist()

    def beside(self, provinces: Ids) -> list[int]:
        """These provinces, and all whose outlines share a corner with theirs."""
        return sorted(set(self.owners[self.rows_of(provinces)].ravel().tolist()))

    def draw(self, corners: Points, bends: Sequence[Points] | None = None) -> bool:
        """Give the plane these borders. Round any province that they would break, straighten
        them and draw the corners back towards the centroids. False if one stays broken."""
        self.mended.clear()
        return self._draw(corners, bends, None)

    def draw_again(self, corners: Points, bends: Sequence[Points] | None = None) -> bool:
        """As `draw`, for corners that differ from its own only round the `mended` provinces."""
        return self._draw(corners, bends, self.beside(sorted(self.mended)))

    def _draw(self, corners: Points, bends: Sequence[Points] | None, changed: Ids | None) -> bool:
        corners, bends = corners.copy(), None if bends is None else list(bends)
        for kept in (*_REPAIR_STEPS, *_REPAIR_STEPS, None):
            self.set_borders(corners, bends, changed)
            broken = [province.id for province in broken_provinces(self.plane, changed)]
            self.mended.update(broken)
            if not broken or kept is None:
                break
            near = np.isin(self.members, broken).any(axis=1)
            if bends is None and np.array_equal(corners[near], self.centroids[near]):
                break  # nothing is left to draw back
            corners[near] = self.centroids[near] + kept * (corners - self.centroids)[near]
            for row in self.rows_of(broken):
                if bends is not None:
                    bends[row] = bends[row] * (1, kept, kept)
            changed = self.beside(broken)
        return not broken


def broken_provinces(plane: Plane, suspects: Ids | None = None) -> list[Province]:
    """With `suspects`, only those provinces and their borders are looked at."""
    connections, broken = plane.connections, []
    ids = range(len(plane.provinces)) if suspects is None else dict.fromkeys(suspects)
    own = [(n, c) for n, c in enumerate(connections) if c.a.id in ids or c.b.id in ids]
    for (kind, index), _ in outline_problems(plane, own, [plane.provinces[id] for id in ids]):
        if kind == "provinces":
            broken.append(plane.provinces[int(index)])
        else:
            broken += [connections[int(index)].a, connections[int(index)].b]
    return broken
