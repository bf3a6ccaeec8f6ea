"""Rivers: how wide they have grown, their ice and their bridges."""

import math

import numpy as np

from mapgen.art.scene.context import SceneContext, Seed
from mapgen.art.scene.description import Layer, Stroke, Strokes, Widths
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.pen import SHADOW, Drawing, Path, Pen, box, moved
from mapgen.art.scene.shores import from_the_shore
from mapgen.geography.land.reaches import Reach
from mapgen.geography.watercourses import border_courses, winding
from mapgen.geometry import curves, fields
from mapgen.geometry.curves import Values
from mapgen.model.kinds import Medium
from mapgen.model.places import River
from mapgen.model.torus import Points

_SPRING, _WIDEST, _POND = 4.4, 13.0, 20.0
_GROWTH = 0.26  # width gained for the square root of each pixel of river upstream
_SOURCE, _FLOW_WIDTH = 1.2, 2.9  # on an atlas; gained for the square root of each province drained


def _water(context: SceneContext, course: list[Reach]) -> list[tuple[Stroke, Stroke]]:
    unit, source, end = context.unit, course[0].connection, course[-1].end
    line, flow = context.memory.call(_joined, [(each.line, each.upstream) for each in course], unit)
    if end == "sea":
        line = _to_its_mouth(context, line)
        flow = flow.take(np.arange(len(line)), mode="clip")
    seed = context.seed, "river", source.a.id, source.b.id
    return context.memory.call(_flowing, line, flow, end, unit, seed)


def _joined(reaches: list[tuple[Points, float]], unit: float) -> tuple[Points, Values]:
    """One line from those of a river's reaches, and the length of river above each point."""
    lines, flows = [reaches[0][0][:1]], [np.array([reaches[0][1]])]
    for rough, upstream in reaches:
        line = curves.resampled(rough, 3 * unit)
        lines.append(line[1:] - line[0] + lines[-1][-1])  # on across a seam, without a jump
        flows.append(upstream + curves.distances_along(line)[1:])
    return np.concatenate(lines), np.concatenate(flows)


def _flowing(
    line: Points, flow: Values, end: str, unit: float, seed: Seed
) -> list[tuple[Stroke, Stroke]]:
    """A river's water and its deep channel.

    Its bends are rounded and it sways, but by less than it takes to leave its border.
    """
    line, flow = curves.smoothed(line, 8), curves.smoothed(flow, 8) / unit
    along = curves.distances_along(line) / unit
    to_go = along[-1] - along
    widths = np.minimum(_SPRING + _GROWTH * np.sqrt(flow), _WIDEST)
    phases = fields.seeded(*seed).uniform(0, 6, 3)
    line = winding(line, unit, phases)
    widths *= 1 + 0.13 * np.sin(along / 13 + phases[2])
    if not flow[0]:
        widths *= np.minimum(0.4 + along / 30, 1)
    depths = widths * 0.72
    if end == "sea":
        widths += 5 * np.clip(1 - to_go / 26, 0, 1) ** 2
        depths *= np.minimum(to_go / 24, 1) ** 0.6  # it pales into the shallows
    water = [(Stroke(line, widths * unit), Stroke(line, depths * unit))]
    if end == "pond":
        water.append(_pond(line[-1], unit))
    return water


def _whole(context: SceneContext, river: River) -> list[tuple[Stroke, Stroke]]:
    """A river of an atlas, which widens from its source to what its flow gives."""
    unit, line = context.unit, np.asarray(river.line, dtype=float)
    along = curves.distances_along(line)
    mouth = min(_SOURCE + _FLOW_WIDTH * math.sqrt(river.flow), _WIDEST)
    widths = (_SOURCE + (mouth - _SOURCE) * (along / max(along[-1], 1)) ** 0.7) * unit
    water = [(Stroke(line, widths, place=river), Stroke(line, 0.72 * widths, place=river))]
    is_inside = ((line[-1] > 1) & (line[-1] < np.subtract(context.plane.torus.size, 1))).all()
    if not river.into and is_inside and context.lies_on(Medium.LAND, line[-3:]).all():
        water.append(_pond(line[-1], unit, river))
    return water


def _pond(middle: Points, unit: float, river: River | None = None) -> tuple[Stroke, Stroke]:
    line = middle + np.array([(-6, 1), (0, -2), (6, 1)]) * unit
    return Stroke(line, _POND * unit, place=river), Stroke(line, (_POND - 4) * unit, place=river)


def _to_its_mouth(context: SceneContext, line: Points) -> Points:
    """The true shore may lie beyond a river's last corner, or before it."""
    line = from_the_shore(context, [line[::-1]], Medium.LAND)[0][::-1]
    (on_land,) = np.nonzero(context.lies_on(Medium.LAND, line))
    return line[: max(on_land.max(initial=0) + 2, 3)]


def river_layer(context: SceneContext) -> Layer:
    if Medium.LAND not in context.mediums:
        waters = []
    elif context.is_atlas and context.plane.rivers:
        waters = [water for river in context.plane.rivers for water in _whole(context, river)]
    else:
        courses = border_courses(context.land)
        waters = [water for course in courses for water in _water(context, course)]
    surfaces = [surface for surface, _ in waters]
    banks = [each._replace(width=each.width + 2.2 * context.unit) for each in surfaces]
    strokes = [
        Strokes(Tint("river", -0.62, inked=True), banks, only_on=Medium.LAND),
        Strokes(Tint("shallows"), surfaces),
        Strokes(Tint("river"), [channel for _, channel in waters]),
        *_ice(context, surfaces),
    ]
    return Layer("rivers", strokes, [])


def _ice(context: SceneContext, surfaces: list[Stroke]) -> list[Strokes]:
    """Armies cross a river in winter, so it must look solid: white, and cracked across."""
    cracks = []
    for line, widths, *_ in surfaces:
        seed = context.seed_for("ice", *map(round, line[0].tolist()))
        cracks += context.memory.call(_cracks, line, widths, context.unit, seed)
    snow = [Stroke(line, widths * 0.5) for line, widths, *_ in surfaces]
    return [
        Strokes(Tint("ice"), surfaces, only_on=Medium.LAND, winter_only=True),
        Strokes(Tint("snow", opacity=0.75), snow, only_on=Medium.LAND, winter_only=True),
        Strokes(Tint("ice", -0.4), cracks, only_on=Medium.LAND, winter_only=True),
    ]


def _cracks(line: Points, widths: Widths, unit: float, seed: Seed) -> list[Stroke]:
    rng, aside = fields.seeded(*seed), curves.normals(line) * np.reshape(widths, (-1, 1)) / 2
    places = np.cumsum(rng.integers(3, 8, len(line)))
    places = places[places < len(line) - 2]
    near, knee, far = places + rng.integers(-1, 2, (len(places), 3)).T
    cracks = np.stack([line[near] - aside[near], line[knee], line[far] + aside[far]], axis=1)
    return [Stroke(crack, 0.9 * unit) for crack in cracks]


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
