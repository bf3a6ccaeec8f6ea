"""Rivers: which way they flow, how wide they have grown, and their bridges."""

import math
from collections import defaultdict, deque
from typing import NamedTuple

import numpy as np

from mapgen.art import curves
from mapgen.art.figures import SHADOW, Figure, Path, Pen, box, moved
from mapgen.art.palette import Tint
from mapgen.art.scene import Layer, Setting, Stroke, Strokes
from mapgen.model.parts import Connection
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

Corner = tuple[float, ...]

_SPRING, _WIDEST, _POND = 4.6, 13.0, 17.0
_GROWTH = 0.3  # width gained for the square root of each pixel of river upstream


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
        return [
            tuple(end) for end in plane.torus.wrap(curves.border_line(connection)[[0, -1]]).tolist()
        ]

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
    for corner in sorted(meeting, key=lambda each: (not _on_edge(plane, each), len(meeting[each]))):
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


def _on_edge(plane: Plane, corner: Corner) -> bool:
    sides = zip(corner, plane.torus.size, plane.torus.wraps, strict=True)
    return any(not wraps and at in (0, size) for at, size, wraps in sides)


def river_layer(setting: Setting) -> Layer:
    unit, terrains = setting.unit, setting.terrains
    courses = []
    for reach in reaches(setting.plane):
        if not (
            terrains[reach.connection.a.id].is_land and terrains[reach.connection.b.id].is_land
        ):
            continue
        line = curves.resampled(reach.line, 3 * unit)
        along = curves.distances_along(line) / unit
        widths = np.minimum(_SPRING + _GROWTH * np.sqrt(reach.upstream / unit + along), _WIDEST)
        if not reach.upstream:
            widths *= np.minimum(0.35 + along / 30, 1)
        if reach.end == "sea":
            widths += 5 * np.clip(1 - (along[-1] - along) / 22, 0, 1) ** 2
        courses.append(Stroke(line, widths * unit))
        if reach.end == "pond":
            pond = line[-1] + np.array([(-4, 1), (0, -1), (4, 0)]) * unit
            courses.append(Stroke(pond, _POND * unit))

    def grown(factor: float, extra: float) -> list[Stroke]:
        return [Stroke(line, width * factor + extra * unit) for line, width, _ in courses]

    strokes = [
        Strokes(Tint("river", -0.62, inked=True), grown(1, 2.2), only_on="land"),
        Strokes(Tint("river"), courses, only_on="land"),
        Strokes(Tint("shallows"), grown(1, 1), only_on="water"),
        Strokes(Tint("shallows", 0.1, 0.7), grown(0.45, 0)),
    ]
    return Layer("rivers", strokes, [])


def bridge(middle: Points, across: Points, unit: float) -> Figure:
    """A stone bridge, seen from above."""
    pen, stone = Pen("bridge"), Tint("house", -0.05)
    deck = [(-13, -5.5), (-8, -4), (8, -4), (13, -5.5), (13, 5.5), (8, 4), (-8, 4), (-13, 5.5)]
    turn = math.atan2(across[1], across[0])

    def laid(points: Path) -> list[tuple[float, float]]:
        cos, sin = math.cos(turn) * unit * 1.15, math.sin(turn) * unit * 1.15
        placed = np.array(points) @ np.array([(cos, sin), (-sin, cos)]) + middle
        return [(x, y) for x, y in placed.tolist()]

    pen.fill(moved(laid(box(-10, -4.5, 10, 4.5)), 2 * unit, 2.6 * unit), SHADOW.faded(0.45))
    pen.fill(laid(deck), Tint("soil", 0.1))
    for x in range(-9, 10, 3):
        pen.line(laid([(x, -4), (x, 4)]), Tint("wood"), 0.8 * unit)
    for parapet in (deck[:4], deck[4:]):
        pen.line(laid(parapet), Tint("ink"), 3.4 * unit)
        pen.line(laid(parapet), stone, 1.4 * unit)
    return pen.marks
