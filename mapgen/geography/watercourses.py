"""Which way the rivers along borders flow, and where the land's streams run."""

from collections import defaultdict, deque
from typing import NamedTuple

import numpy as np

from mapgen.geography.land.fitted import STREAM, Land
from mapgen.geometry import curves
from mapgen.model.parts import Connection
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

Corner = tuple[float, ...]

_LEAST_FLOW = 3 * STREAM  # at its end
_FEWEST_CELLS = 7
_DRY_RAIN = 0.22  # no stream rises where less falls


class Reach(NamedTuple):
    """The river on one border, running downstream."""

    connection: Connection
    line: Points
    upstream: float
    """The length of all the river that drains into its head."""
    end: str
    """'river', 'sea' (or the picture's open edge) or 'pond'."""


def reaches(plane: Plane) -> list[Reach]:
    """Every river border, directed to the nearest water. A river that finds none ends in a pond."""

    def corners(connection: Connection) -> list[Corner]:
        return _corners(plane, curves.border_line(connection))

    meeting: dict[Corner, list[Connection]] = defaultdict(list)
    for connection in plane.connections:
        if connection.kind.has_river:
            for corner in corners(connection):
                meeting[corner].append(connection)
    wet = {
        corner
        for each in plane.connections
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
        found.append(Reach(connection, line, drained[head], ends.get(foot, "river")))
        drained[foot] += drained[head] + curves.distances_along(line)[-1]
    return found


def _corners(plane: Plane, line: Points) -> list[Corner]:
    return [tuple(end) for end in plane.torus.wrap(line[[0, -1]]).tolist()]


def _on_edge(plane: Plane, corner: Corner) -> bool:
    sides = zip(corner, plane.torus.size, plane.torus.wraps, strict=True)
    return any(not wraps and at in (0, size) for at, size, wraps in sides)


def border_courses(plane: Plane) -> list[list[Reach]]:
    """Reaches joined into rivers. At a fork the larger runs on and the smaller ends."""
    finished: list[list[Reach]] = []
    ending_at: dict[Corner, list[list[Reach]]] = defaultdict(list)
    for reach in reaches(plane):
        head, foot = _corners(plane, reach.line)
        *tributaries, main = sorted(ending_at.pop(head, [[]]), key=len)
        finished += tributaries
        ending_at[foot].append([*main, reach])
    return finished + [course for courses in ending_at.values() for course in courses]


def winding(line: Points, unit: float, phases: Points) -> Points:
    """A river's line with small bends, which die away at its end. `unit` scales them."""
    along = curves.distances_along(line) / unit
    sway = np.sin(along / 8 + 1.6 * np.sin(along / 23 + phases[0]) + phases[1])
    reach = 2 * unit * sway * np.minimum((along[-1] - along) / 20, 1)
    return np.asarray(line + curves.normals(line) * reach[:, None])


def stream_courses(land: Land) -> list[list[int]]:
    """The cells of each, the longest first, from its spring to the water that it joins."""
    flow, downstream = land.flow.ravel(), land.downstream
    (cells,) = np.nonzero((flow > STREAM) & (downstream >= 0) & ~land.rivers.ravel())
    below = dict(zip(cells.tolist(), downstream[cells].tolist(), strict=True))
    springs = np.setdiff1d(cells, downstream[cells])
    paths = []
    for spring in springs[land.rain.take(springs) > _DRY_RAIN].tolist():
        paths.append(path := [spring])
        while path[-1] in below:
            path.append(below[path[-1]])
    drawn: set[int] = set()
    courses = []
    for path in sorted(paths, key=len, reverse=True):
        end = next((at for at, cell in enumerate(path) if cell in drawn), len(path) - 1)
        if end >= _FEWEST_CELLS and flow[path[-2]] > _LEAST_FLOW:
            courses.append(path[: end + 1])
            drawn.update(path[:end])
    return courses


def through_cells(land: Land, cells: list[int]) -> Points:
    """A line through neighbouring cells of the land's grid."""
    torus, grid = land.plane.torus, land.grid.cells
    places = np.transpose(np.divmod(cells, grid.width)[::-1]) + 0.5
    return torus.unbroken(places * torus.size / grid.size)
