"""Which way the rivers along borders flow."""

from collections import defaultdict, deque
from typing import NamedTuple

from mapgen.geometry import curves
from mapgen.model.parts import Connection
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

Corner = tuple[float, ...]


class Reach(NamedTuple):
    """The river on one border, running downstream."""

    connection: Connection
    line: Points
    upstream: float
    """The length of all the river that drains into its head."""
    end: str
    """'river', 'sea' (or the picture's open edge) or 'pond'."""
    is_spring: bool
    """No river and no sea lies at its head."""


def reaches(plane: Plane) -> list[Reach]:
    """Every river border, directed to the nearest water. A river that finds none ends in a pond."""

    def corners(connection: Connection) -> list[Corner]:
        return corners_of(plane, curves.border_line(connection))

    meeting: dict[Corner, list[Connection]] = defaultdict(list)
    connections = plane.connections
    for connection in connections:
        if connection.kind.has_river:
            for corner in corners(connection):
                meeting[corner].append(connection)
    wet = {
        corner
        for each in connections
        if each.a.terrain.is_water or each.b.terrain.is_water
        for corner in corners(each)
    }
    ends = dict.fromkeys([corner for corner in meeting if corner in wet], "sea")
    directed: dict[Connection, tuple[Corner, Corner]] = {}  # head and foot, lowest reach first

    def climb(outlets: list[Corner]) -> None:
        queue = deque(outlets)
        while queue:
            foot = queue.popleft()
            for connection in meeting[foot]:
                if connection not in directed:
                    first, last = corners(connection)
                    directed[connection] = (last if first == foot else first, foot)
                    queue.append(directed[connection][0])

    climb(list(ends))

    def unfitness_as_outlet(corner: Corner) -> tuple[bool, int, float]:
        height = max(end.elevation for each in meeting[corner] for end in (each.a, each.b))
        return not _on_edge(plane, corner), len(meeting[corner]), height

    for corner in sorted(meeting, key=unfitness_as_outlet):
        if meeting[corner][0] not in directed:
            ends[corner] = "sea" if _on_edge(plane, corner) else "pond"
            climb([corner])

    drained: dict[Corner, float] = defaultdict(float)
    found = []
    for connection, (head, foot) in reversed(directed.items()):
        line = curves.border_line(connection)
        line = line if corners(connection)[0] == head else line[::-1]
        is_spring = not drained[head] and head not in wet
        found.append(Reach(connection, line, drained[head], ends.get(foot, "river"), is_spring))
        drained[foot] += drained[head] + curves.distances_along(line)[-1]
    return found


def corners_of(plane: Plane, line: Points) -> list[Corner]:
    """Its two ends, within the picture."""
    torus = plane.torus
    return [
        (x % torus.width if torus.wrap_x else x, y % torus.height if torus.wrap_y else y)
        for x, y in (line[0].tolist(), line[-1].tolist())
    ]


def _on_edge(plane: Plane, corner: Corner) -> bool:
    sides = zip(corner, plane.torus.size, plane.torus.wraps, strict=True)
    return any(not wraps and at in (0, size) for at, size, wraps in sides)
