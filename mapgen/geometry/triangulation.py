"""A plane's triangles, in a form that is quick to flip and flip back."""

import math
from collections import defaultdict
from collections.abc import Callable

from mapgen.model.parts import Connection
from mapgen.model.plane import Plane

# Twice a triangle's area, in square pitches. A lattice's own have 1; thinner ones than this
# leave borders too short to click on in the game.
THINNEST = 0.1

Edge = tuple[int, int]


def _edge(a: int, b: int) -> Edge:
    return (a, b) if a < b else (b, a)


def is_diagonal(connection: Connection) -> bool:
    return connection.diagonal


class Triangulation:
    """Vertices are province ids, plus `first`. The plane is left as it is until `apply`.

    Flipping the edge that a flip returned undoes that flip.
    """

    def __init__(
        self, plane: Plane, first: int = 0, may_flip: Callable[[Connection], bool] = is_diagonal
    ) -> None:
        self.plane, self.first, self.pitch = plane, first, plane.pitch
        self._steps: dict[Edge, tuple[int, int]] = {}
        """Each edge, both ways, as a vector in pixels."""
        self._around: dict[int, set[int]] = defaultdict(set)
        self._apex: dict[Edge, int] = {}
        """The third vertex of the triangle on an edge's right."""
        self._loose: set[Edge] = set()
        self._lanes = {_edge(first + lane.a.id, first + lane.b.id) for lane in plane.lanes}
        self._thinnest = THINNEST * self.pitch**2
        for connection in plane.connections:
            a, b = self._ends(connection)
            self._join(a, b, plane.step(connection.a, connection))
            if may_flip(connection) and not connection.pinned:
                self._loose.add((a, b))
        for triangle in plane.triangles():
            self._fill(*(first + province.id for province in triangle.provinces))

    def _ends(self, connection: Connection) -> Edge:
        return self.first + connection.a.id, self.first + connection.b.id

    def _join(self, a: int, b: int, step: tuple[int, int]) -> None:
        self._steps[a, b], self._steps[b, a] = step, (-step[0], -step[1])
        self._around[a].add(b)
        self._around[b].add(a)

    def _fill(self, a: int, b: int, c: int) -> None:
        self._apex[a, b], self._apex[b, c], self._apex[c, a] = c, a, b

    def neighbours(self, vertex: int) -> list[int]:
        return sorted(self._around[vertex])

    def flanks(self, a: int, b: int) -> list[int]:
        """The third vertices of the triangles beside an edge; on an open edge there is one."""
        try:
            return [self._apex[a, b], self._apex[b, a]]
        except KeyError:
            return [self._apex[way] for way in ((a, b), (b, a)) if way in self._apex]

    def is_loose(self, a: int, b: int) -> bool:
        """It may be flipped, and no hand has pinned it."""
        return _edge(a, b) in self._loose

    def step(self, a: int, b: int) -> tuple[int, int]:
        """The vector along an edge, in pixels."""
        return self._steps[a, b]

    def length(self, a: int, b: int) -> float:
        """In pitches."""
        return math.hypot(*self._steps[a, b]) / self.pitch

    def can_flip(self, a: int, b: int) -> bool:
        """Its triangles form a convex quadrilateral, whose other corners are not yet joined."""
        c, d, steps = self._apex.get((a, b)), self._apex.get((b, a)), self._steps
        if c is None or d is None or c == d or (c, d) in steps or _edge(c, d) in self._lanes:
            return False
        (bx, by), (cx, cy), (dx, dy) = steps[a, b], steps[a, c], steps[a, d]
        near, far = dx * cy - dy * cx, (cx - bx) * (dy - by) - (cy - by) * (dx - bx)
        return near >= self._thinnest and far >= self._thinnest

    def flip(self, a: int, b: int) -> Edge:
        """Swap an edge for the other diagonal of its two triangles, and return that."""
        c, d = self._apex.pop((a, b)), self._apex.pop((b, a))
        (cx, cy), (dx, dy) = self._steps[a, c], self._steps[a, d]
        del self._steps[a, b], self._steps[b, a]
        self._around[a].remove(b)
        self._around[b].remove(a)
        self._join(c, d, (dx - cx, dy - cy))
        self._fill(a, d, c)
        self._fill(b, c, d)
        old, flipped = _edge(a, b), _edge(c, d)
        if old in self._loose:
            self._loose.remove(old)
            self._loose.add(flipped)
        return flipped

    def apply(self) -> list[Connection]:
        """Give the plane these edges. Returns the new connections, which have no border yet."""
        plane, (width, height) = self.plane, self.plane.torus.size
        missing = {(a, b) for a, b in self._steps if a < b}
        for connection in plane.connections:
            if self._steps.get(ends := self._ends(connection)) == plane.step(
                connection.a, connection
            ):
                missing.remove(ends)
            else:
                plane.disconnect(connection)
        made = []
        for first, second in sorted(missing):
            a, b = plane.provinces[first - self.first], plane.provinces[second - self.first]
            x, y = self._steps[first, second]
            offset = (a.x + x - b.x) // width, (a.y + y - b.y) // height
            made.append(plane.connect(a, b, offset, diagonal=True))
        return made
