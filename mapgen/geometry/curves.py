"""Measuring and bending polylines."""

import math
from collections.abc import Sequence
from typing import cast

import numpy as np
from contourpy import contour_generator
from numpy.typing import NDArray

from mapgen.model.parts import Connection
from mapgen.model.torus import Points

Values = NDArray[np.float64]


def border_line(connection: Connection) -> Points:
    if connection.border is None:
        raise ValueError("a map can be painted only once its provinces have borders")
    return connection.border.line


def distances_along(line: Points) -> Values:
    along = np.zeros(len(line))
    np.cumsum(np.hypot(*(line[1:, :2] - line[:-1, :2]).T), out=along[1:])
    return along


def points_at(line: Points, distances: Values) -> Points:
    return _interpolated(line, distances_along(line), distances)


def _interpolated(line: Points, along: Values, distances: Values) -> Points:
    points = np.empty((len(distances), line.shape[1]))
    for axis in range(line.shape[1]):
        points[:, axis] = np.interp(distances, along, line[:, axis])
    return points


def resampled(line: Points, spacing: float) -> Points:
    """The line in equal steps of at most `spacing`, and at least two of them."""
    along = distances_along(line)
    steps = max(math.ceil(along[-1] / spacing), 2)
    return _interpolated(line, along, np.arange(steps + 1) * (along[-1] / steps))


def smoothed(line: Points, passes: int) -> Points:
    """The line with its corners rounded and its ends in place."""
    line = line.copy()
    for _ in range(passes):
        line[1:-1] = (line[:-2] + line[1:-1] + line[2:]) / 3
    return line


def rounded(line: Points) -> Points:
    """The line with each corner cut off, in twice as many points."""
    cuts = np.stack(
        [0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], axis=1
    )
    return np.concatenate([line[:1], cuts.reshape(-1, line.shape[1]), line[-1:]])


def contours(field: NDArray[np.float32], levels: Sequence[float]) -> list[list[Points]]:
    """For each level, the lines along which a field has that value, as (column, row)."""
    generator = contour_generator(z=field, line_type="Separate")
    return [cast(list[Points], generator.lines(level)) for level in levels]


def normals(line: Points) -> Points:
    """Unit vectors to the right of the line, as seen in the picture."""
    ahead = np.concatenate([line[1:], line[-1:]]) - np.concatenate([line[:1], line[:-1]])
    right: Points = ahead[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*ahead.T), 1e-9)[:, None]
    return right


def crossing(connection: Connection, span: float) -> tuple[Points, Points]:
    """The middle of a border, and the unit vector that leads across it from `a` to `b`."""
    line = border_line(connection)
    around = distances_along(line)[-1] / 2 + np.array([-span, 0, span])
    points = points_at(line, around)
    across = normals(points)[1]
    return points[1], -across if runs_clockwise(connection) else across


def runs_clockwise(connection: Connection) -> bool:
    """Whether a border runs clockwise round `a`, which then lies on its right."""
    (x0, y0), (x1, y1) = (border_line(connection)[[0, -1]] - connection.a.centre).tolist()
    return bool(x0 * y1 > y0 * x1)


def middle(line: Points) -> Points:
    along = distances_along(line)
    point: Points = _interpolated(line, along, along[-1:] / 2)[0]
    return point


def clearance(points: Points, discs: Points) -> Values:
    """How far each point lies outside the nearest of some discs, each (x, y, radius)."""
    here, there = points.astype(np.float32), discs.astype(np.float32)
    across, down = here[:, :1] - there[:, 0], here[:, 1:] - there[:, 1]
    gaps: Values = (np.sqrt(across * across + down * down) - there[:, 2]).min(axis=1)
    return gaps


def discs_along(points: Points, radius: float) -> Points:
    discs = np.full((len(points), 3), float(radius))
    discs[:, :2] = points
    return discs


def runs(keep: NDArray[np.bool_], shortest: int) -> list[slice]:
    """The stretches in which `keep` holds."""
    edges = np.flatnonzero(np.diff(keep, prepend=False, append=False)).reshape(-1, 2).tolist()
    return [slice(start, stop) for start, stop in edges if stop - start >= shortest]
