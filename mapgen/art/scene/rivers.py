"""Rivers: which way they flow, how wide they have grown, and their bridges."""

import math
from collections import defaultdict, deque
from typing import NamedTuple

import numpy as np

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Layer, Stroke, Strokes
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.pen import SHADOW, Drawing, Path, Pen, box, moved
from mapgen.art.scene.shores import from_the_shore
from mapgen.geometry import curves, fields
from mapgen.model.kinds import Medium
from mapgen.model.parts import Connection
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

Corner = tuple[float, ...]

_SPRING, _WIDEST, _POND = 4.4, 13.0, 20.0
_GROWTH = 0.26  # width gained for the square root of each pixel of river upstream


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


def _courses(context: SceneContext) -> list[list[Reach]]:
    """Reaches joined into rivers. At a fork the larger runs on and the smaller ends."""
    finished: list[list[Reach]] = []
    ending_at: dict[Corner, list[list[Reach]]] = defaultdict(list)
    for reach in reaches(context.plane):
        if all(
            context.terrains[end.id].is_land for end in (reach.connection.a, reach.connection.b)
        ):
            head, foot = _corners(context.plane, reach.line)
            *tributaries, main = sorted(ending_at.pop(head, [[]]), key=len)
            finished += tributaries
            ending_at[foot].append([*main, reach])
    return finished + [course for courses in ending_at.values() for course in courses]


def _water(context: SceneContext, course: list[Reach]) -> list[tuple[Stroke, Stroke]]:
    """A river's water and its deep channel.

    Its bends are rounded and it sways, but by less than it takes to leave its border.
    """
    unit, source = context.unit, course[0].connection
    lines, flows = [course[0].line[:1]], [np.array([course[0].upstream])]
    for reach in course:
        line = curves.resampled(reach.line, 3 * unit)
        lines.append(line[1:] - line[0] + lines[-1][-1])  # on across a seam, without a jump
        flows.append(reach.upstream + curves.distances_along(line)[1:])
    line, flow = np.concatenate(lines), np.concatenate(flows)
    if course[-1].end == "sea":
        line = _to_its_mouth(context, line)
        flow = flow.take(np.arange(len(line)), mode="clip")
    line, flow = curves.smoothed(line, 8), curves.smoothed(flow, 8) / unit
    along = curves.distances_along(line) / unit
    to_go = along[-1] - along
    widths = np.minimum(_SPRING + _GROWTH * np.sqrt(flow), _WIDEST)
    phases = fields.seeded(context.seed, "river", source.a.id, source.b.id).uniform(0, 6, 3)
    sway = np.sin(along / 8 + 1.6 * np.sin(along / 23 + phases[0]) + phases[1])
    line += curves.normals(line) * (2 * unit * sway * np.minimum(to_go / 20, 1))[:, None]
    widths *= 1 + 0.13 * np.sin(along / 13 + phases[2])
    if not course[0].upstream:
        widths *= np.minimum(0.4 + along / 30, 1)
    depths = widths * 0.72
    if course[-1].end == "sea":
        widths += 5 * np.clip(1 - to_go / 26, 0, 1) ** 2
        depths *= np.minimum(to_go / 24, 1) ** 0.6  # it pales into the shallows
    water = [(Stroke(line, widths * unit), Stroke(line, depths * unit))]
    if course[-1].end == "pond":
        pond = line[-1] + np.array([(-6, 1), (0, -2), (6, 1)]) * unit
        water.append((Stroke(pond, _POND * unit), Stroke(pond, (_POND - 4) * unit)))
    return water


def _to_its_mouth(context: SceneContext, line: Points) -> Points:
    """The true shore may lie beyond a river's last corner, or before it."""
    line = from_the_shore(context, line[::-1], Medium.LAND)[::-1]
    (on_land,) = np.nonzero(context.lies_on(Medium.LAND, line))
    return line[: max(on_land.max(initial=0) + 2, 3)]


def river_layer(context: SceneContext) -> Layer:
    waters = [water for course in _courses(context) for water in _water(context, course)]

    surfaces = [surface for surface, _ in waters]
    banks = [Stroke(line, width + 2.2 * context.unit) for line, width, *_ in surfaces]
    strokes = [
        Strokes(Tint("river", -0.62, inked=True), banks, only_on=Medium.LAND),
        Strokes(Tint("shallows"), surfaces),
        Strokes(Tint("river"), [channel for _, channel in waters]),
        *_ice(context, surfaces),
    ]
    return Layer("rivers", strokes, [])


def _ice(context: SceneContext, surfaces: list[Stroke]) -> list[Strokes]:
    """Armies cross a river in winter, so it must look solid: white, and cracked across."""
    unit, cracks = context.unit, []
    for line, widths, *_ in surfaces:
        rng = context.rng("ice", str(line[0].round()))
        aside = curves.normals(line) * np.reshape(widths, (-1, 1)) / 2
        places = np.cumsum(rng.integers(3, 8, len(line)))
        for at in places[places < len(line) - 2]:
            near, knee, far = at + rng.integers(-1, 2, 3)
            crack = np.array([line[near] - aside[near], line[knee], line[far] + aside[far]])
            cracks.append(Stroke(crack, 0.9 * unit))
    snow = [Stroke(line, widths * 0.5) for line, widths, *_ in surfaces]
    return [
        Strokes(Tint("ice"), surfaces, only_on=Medium.LAND, winter_only=True),
        Strokes(Tint("snow", opacity=0.75), snow, only_on=Medium.LAND, winter_only=True),
        Strokes(Tint("ice", -0.4), cracks, only_on=Medium.LAND, winter_only=True),
    ]


def bridge(middle: Points, across: Points, unit: float) -> Drawing:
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
