"""Streams, traced from the land's drainage. They are thin and have no banks, unlike rivers."""

import numpy as np

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Layer, Stroke, Strokes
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
    land, unit, banks, found = context.land, max(context.unit, 0.4), _river_points(context), []
    for cells in watercourses.stream_courses(land):
        flow = land.flow.take(cells[:-1])
        line = watercourses.through_cells(land, cells)
        if cells[-1] in banks:
            line[-1] += context.plane.torus.displacement(line[-1], banks[cells[-1]])
        widths = _SPRING + _GROWTH * np.sqrt(np.append(flow, flow[-1]))
        widths *= 0.4 + 0.6 * ramp(np.arange(len(cells), dtype=np.float32), 0, 6)
        points = np.column_stack([line, np.minimum(widths, WIDEST_STREAM) * unit])
        points = curves.rounded(curves.smoothed(points, 1) if len(points) > 2 else points)
        found.append(Stroke(points[:, :2], points[:, 2]))
    return found


def _river_points(context: SceneContext) -> dict[int, Points]:
    """For each cell under a river, a point of the river in it."""
    rivers = [each for each in context.plane.connections if each.kind.has_river]
    lines = [curves.resampled(curves.border_line(each), 2 * context.unit) for each in rivers]
    points = np.concatenate([np.zeros((0, 2)), *lines])
    return dict(zip(context.cells(points, context.grid).tolist(), points, strict=True))
