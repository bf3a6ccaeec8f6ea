"""Streams, traced from the land's drainage. They are thin and have no banks, unlike rivers."""

import numpy as np

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Layer, Stroke, Strokes
from mapgen.art.scene.lines import Places, bounds_of, parted, resampled_together, steps_within
from mapgen.art.scene.palette import Tint
from mapgen.geography import watercourses
from mapgen.geometry import curves
from mapgen.geometry.fields import ramp
from mapgen.model.kinds import Medium
from mapgen.model.torus import Points

WIDEST_STREAM = 2.4
_SPRING, _GROWTH = 0.5, 1.5  # the width gained for the square root of the flow


def stream_layer(context: SceneContext) -> Layer:
    lines = _streams(context) if Medium.LAND in context.shown_mediums else []
    return Layer("streams", [Strokes(Tint("river", -0.1, 0.9), lines, only_on=Medium.LAND)], [])


def _streams(context: SceneContext) -> list[Stroke]:
    land, unit = context.land, max(context.unit, 0.4)
    if not (courses := watercourses.stream_courses(land)):
        return []
    bounds, line = bounds_of(courses), watercourses.through_courses(land, courses)
    cells, mouths = np.concatenate(courses), bounds[1:] - 1
    banks = _river_points(context)
    joining = [mouth for mouth in mouths.tolist() if cells[mouth] in banks]
    on_rivers = np.reshape([banks[cells[mouth]] for mouth in joining], (-1, 2))
    line[joining] += context.plane.torus.displacement(line[joining], on_rivers)
    flow = land.flow.take(cells)
    flow[mouths] = flow[mouths - 1]
    widths = (_SPRING + _GROWTH * np.sqrt(flow)) * (0.4 + 0.6 * ramp(steps_within(bounds), 0, 6))
    points = _rounded(np.column_stack([line, np.minimum(widths, WIDEST_STREAM) * unit]), bounds)
    return [Stroke(each[:, :2], each[:, 2]) for each in parted(points, 2 * bounds)]


def _rounded(points: Points, bounds: Places) -> Points:
    """Each line smoothed, and in twice as many points. Their ends stay in place."""
    firsts, lasts = bounds[:-1], bounds[1:] - 1
    smooth = curves.smoothed(points, 1)
    smooth[firsts], smooth[lasts] = points[firsts], points[lasts]
    rounded = curves.rounded(smooth)
    rounded[2 * firsts], rounded[2 * lasts + 1] = points[firsts], points[lasts]
    return rounded


def _river_points(context: SceneContext) -> dict[int, Points]:
    """For each cell under a river, a point of the river in it."""
    if not (lines := [curves.border_line(c) for c in context.connections if c.kind.has_river]):
        return {}
    points = resampled_together(np.concatenate(lines), bounds_of(lines), 2 * context.unit)
    return dict(zip(context.cells(points, context.grid).tolist(), points, strict=True))
