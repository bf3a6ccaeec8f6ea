"""The lines between provinces. They lie above the sprites, since forests grow across them."""

import numpy as np

from mapgen.art.scene import curves
from mapgen.art.scene.cave_walls import spurs
from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Layer, Stroke, Strokes
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.ranges import range_borders
from mapgen.art.theme import Theme
from mapgen.model.kinds import Medium
from mapgen.model.parts import Connection
from mapgen.model.torus import Points

_UNDER_PEAKS, _RIVER_BANK = 17, 4  # how far from their corners a range and a river hide a border
_FARTHEST_SHORE = 50


def border_layer(context: SceneContext, theme: Theme) -> Layer:
    unit, opacity = max(context.unit, 0.75), theme.border_opacity  # thinner lines would fade away
    strokes = []
    if theme.borders != "none":
        inland = _lines(context, Medium.LAND, theme)
        strokes += [
            Strokes(Tint("paper", opacity=0.5 * opacity), _along(inland, 5 * unit), Medium.LAND),
            Strokes(Tint("ink", opacity=0.88 * opacity), _along(inland, 1.8 * unit), Medium.LAND),
        ]
    if theme.borders == "all":
        at_sea, foam = _lines(context, Medium.SEA, theme), Tint("foam", opacity=0.6 * opacity)
        strokes.append(Strokes(foam, _along(at_sea, 1.7 * unit), Medium.SEA, (7 * unit, 5 * unit)))
    return Layer("borders", strokes, [], above_sprites=True)


def _along(lines: list[Points], width: float) -> list[Stroke]:
    return [Stroke(line, width) for line in lines]


def _lines(context: SceneContext, medium: Medium, theme: Theme) -> list[Points]:
    """Each border within a medium that no river or crest shows, from shore to shore."""
    unit, lines = context.unit, []
    rivers = [each for each in context.plane.connections if each.kind.has_river]
    ranges = range_borders(context) if theme.sprites else []
    hidden = dict.fromkeys(_corners(context, rivers), _RIVER_BANK * unit)
    hidden |= dict.fromkeys(_corners(context, ranges), _UNDER_PEAKS * unit)
    on_coasts = set(_corners(context, context.borders_between(Medium.LAND, Medium.SEA)))
    shown_otherwise = {*rivers, *ranges} if medium == Medium.LAND else set()
    for border in context.borders_between(medium):
        if border in shown_otherwise:
            continue
        line = curves.border_line(border)
        rock = [
            curves.distances_along(each.points)[-1] + 4 * unit for each in spurs(context, border)
        ]
        for end, corner in enumerate(context.corners(border)):
            if cut := rock[end] if rock else hidden.get(corner, 0):
                line = _shortened(line, cut)
            elif corner in on_coasts:
                line = _from_the_shore(context, line, medium)
            line = line[::-1]
        lines.append(line)
    return lines


def _corners(context: SceneContext, borders: list[Connection]) -> list[tuple[float, ...]]:
    return [corner for border in borders for corner in context.corners(border)]


def _shortened(line: Points, by: float) -> Points:
    """Without its beginning, but never by more than a third."""
    along = curves.distances_along(line)
    start = min(by, along[-1] / 3)
    return (
        np.concatenate([curves.points_at(line, np.array([start])), line[along > start]])
        if start
        else line
    )


def _from_the_shore(context: SceneContext, line: Points, medium: Medium) -> Points:
    """Where the coast lies a little beyond a border's first corner, the line begins there."""
    backwards = line[0] - line[min(3, len(line) - 1)]
    steps = np.arange(4, _FARTHEST_SHORE, 2)[:, None] * context.unit
    onwards = line[0] + backwards / max(np.hypot(*backwards), 1e-9) * steps
    reached = int(context.lies_on(medium, onwards).argmin())
    return np.concatenate([onwards[reached : reached + 1], line]) if reached else line
