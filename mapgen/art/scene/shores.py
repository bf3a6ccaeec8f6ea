"""Coasts, with their beaches and ripples, and the outlines of caves."""

import numpy as np

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Layer, Stroke, Strokes
from mapgen.art.scene.palette import ProvinceStyle, Tint
from mapgen.geography.land.grid import LandGrid
from mapgen.geometry import curves, fields
from mapgen.model.ground import between_cells
from mapgen.model.kinds import Medium
from mapgen.model.torus import Points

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
    ends = np.cumsum([len(each) for each in context.coasts])
    return list(map(Stroke, context.coasts, np.split(along, ends[:-1])))


def _ripples(context: SceneContext) -> list[list[Points]]:
    """For each ring, the broken lines that follow the shore at its distance."""
    plane, rings = context.plane, []
    grid = LandGrid.over(plane.torus, plane.pitch, 1.5 * context.land.grid.per_pitch)
    wet = ~fields.sampled(context.land.shore.dry, grid.cells.size)
    offshore = fields.padded(fields.blurred(grid.depth(wet, 0.2), plane.torus, 1), plane.torus, 1)
    cell = np.divide(plane.torus.size, grid.cells.size)
    levels = [reach * context.unit / plane.pitch for reach, _ in _RIPPLES]
    for (reach, _), found in zip(_RIPPLES, curves.contours(offshore, levels), strict=True):
        gaps = context.noise(f"ripple {reach}", 0.2, 0.08) > 1.5 - reach / 20
        lines = [(each - 0.5) * cell for each in found]
        rings.append(
            [line[run] for line in lines for run in curves.runs(~context.at(gaps, line), 4)]
        )
    return rings


def from_the_shore(context: SceneContext, line: Points, medium: Medium) -> Points:
    """A line that begins at a coast border, led back to the true shore if that lies beyond."""
    backwards = line[0] - line[min(3, len(line) - 1)]
    turns = np.arctan2(backwards[1], backwards[0]) + _FAN
    steps = np.arange(3, _FARTHEST_SHORE, 3) * context.unit
    rays = line[0] + np.column_stack([np.cos(turns), np.sin(turns)])[:, None] * steps[:, None]
    beyond = ~context.lies_on(medium, rays)
    first = beyond.argmax(axis=1)
    costs = np.where(beyond.any(axis=1), first * (1 + np.abs(_FAN)), np.inf)
    ray = int(costs.argmin())
    if not 0 < costs[ray] < np.inf:
        return line
    return np.concatenate([np.linspace(rays[ray, first[ray]], line[0], first[ray] + 1)[:-1], line])


def outline_layer(context: SceneContext) -> Layer:
    unit = max(context.unit, 0.75)
    coasts = [Stroke(each, 2.1 * unit) for each in context.coasts]
    walls = [Stroke(curves.border_line(each), 4 * unit) for each in context.wall_borders]
    return Layer(
        "outlines",
        [Strokes(Tint("ink", opacity=0.85), coasts), Strokes(Tint("wall", -0.6), walls)],
        [],
    )
