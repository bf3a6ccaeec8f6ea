"""Coasts, with their beaches and ripples, and the outlines of caves."""

from functools import partial

import numpy as np

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Layer, Stroke, Strokes
from mapgen.art.scene.lines import bounds_of, parted, stretches
from mapgen.art.scene.palette import ProvinceStyle, Tint
from mapgen.geography.land.grid import LandGrid, Mask
from mapgen.geometry import curves, fields
from mapgen.model.ground import between_cells
from mapgen.model.kinds import Medium
from mapgen.model.torus import Points, Torus

_RIPPLES = ((7, 0.55), (14, 0.32), (23, 0.16))  # distance from the shore, and opacity
_NARROWEST_BEACH, _WIDEST_BEACH = 3.5, 15
_HIGH_COAST = 0.14  # where the ground behind is this high, there is no beach
_FARTHEST_SHORE = 120
_FAN = np.linspace(-1.4, 1.4, 9)  # in radians: the ways in which to look for it


def coast_layer(context: SceneContext, textured: bool) -> Layer:
    unit, coasts = context.unit, context.coasts
    style = ProvinceStyle(sunless=context.plane.underground)
    strokes = [
        Strokes(
            Tint("shallows", style=style), [Stroke(each, 7 * unit) for each in coasts], Medium.SEA
        ),
        Strokes(Tint("beach", style=style), _beaches(context), Medium.LAND),
    ]
    if textured and coasts:
        for lines, (_, opacity) in zip(_ripples(context), _RIPPLES, strict=True):
            foam = Tint("foam", opacity=opacity, style=style)
            strokes.append(Strokes(foam, [Stroke(each, 1.1 * unit) for each in lines], Medium.SEA))
    return Layer("coasts", strokes, [])


def _beaches(context: SceneContext) -> list[Stroke]:
    if not context.coasts:
        return []
    behind = context.land.grid.highest_near(context.land.height, 0.1)
    sand = fields.ramp(context.noise("beaches", 0.9, 0.2), -0.8, 1.3) * fields.ramp(
        behind, _HIGH_COAST, 0.03
    )
    widths = (_NARROWEST_BEACH + (_WIDEST_BEACH - _NARROWEST_BEACH) * sand) * context.unit
    along = between_cells(widths, context.plane.torus, np.concatenate(context.coasts)).round(1)
    return list(map(Stroke, context.coasts, parted(along, bounds_of(context.coasts))))


def _ripples(context: SceneContext) -> list[list[Points]]:
    """For each ring, the broken lines that follow the shore at its distance."""
    plane, per_pitch = context.plane, 1.5 * context.land.grid.per_pitch
    size = LandGrid.over(plane.torus, plane.pitch, per_pitch).cells.size
    wet = ~fields.sampled(context.land.shore.dry, size)
    distances = [reach * context.unit / plane.pitch for reach, _ in _RIPPLES]
    rings = context.memory.call(_offshore, wet, plane.torus, per_pitch, distances)

    def shows(reach: int, points: Points) -> Mask:
        cells = context.cells(points, context.grid)
        return context.noise_in(cells, f"ripple {reach}", 0.2, 0.08) <= 1.5 - reach / 20

    return [
        stretches(lines, partial(shows, reach), 4)
        for (reach, _), lines in zip(_RIPPLES, rings, strict=True)
    ]


def _offshore(
    wet: Mask, torus: Torus, per_pitch: float, distances: list[float]
) -> list[list[Points]]:
    """The lines at each of these distances from the shore, which are in pitches."""
    rows, columns = wet.shape
    depth = LandGrid(Torus(columns, rows, *torus.wraps), per_pitch).depth(wet, 0.2)
    field = fields.padded(fields.blurred(depth, torus, 1), torus, 1)
    cell = np.divide(torus.size, (columns, rows))
    return [[(each - 0.5) * cell for each in found] for found in curves.contours(field, distances)]


def from_the_shore(context: SceneContext, lines: list[Points], medium: Medium) -> list[Points]:
    """Lines that begin at coast borders, each led back to the true shore if that lies beyond."""
    starts = np.reshape([line[0] for line in lines], (-1, 2))
    x, y = (starts - np.reshape([line[min(3, len(line) - 1)] for line in lines], (-1, 2))).T
    turns = np.arctan2(y, x)[:, None, None] + _FAN[:, None]
    steps = np.arange(3, _FARTHEST_SHORE, 3) * context.unit
    rays = starts[:, None, None] + np.stack([np.cos(turns) * steps, np.sin(turns) * steps], axis=-1)
    beyond = ~context.lies_on(medium, rays)
    firsts = beyond.argmax(axis=2)
    costs = np.where(beyond.any(axis=2), firsts * (1 + np.abs(_FAN)), np.inf)
    led, least = list(lines), costs.min(axis=1)
    for index in np.flatnonzero((least > 0) & (least < np.inf)):
        ray = costs[index].argmin()
        led[index] = np.concatenate([rays[index, ray, firsts[index, ray] : 0 : -1], lines[index]])
    return led


def outline_layer(context: SceneContext) -> Layer:
    unit = max(context.unit, 0.75)
    coasts = [Stroke(each, 2.1 * unit) for each in context.coasts]
    walls = [Stroke(curves.border_line(each), 4 * unit) for each in context.wall_borders]
    return Layer(
        "outlines",
        [Strokes(Tint("ink", opacity=0.85), coasts), Strokes(Tint("wall", -0.6), walls)],
        [],
    )
