"""Many short lines at once, since a call of numpy costs more than the points of one."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.description import Stroke
from mapgen.geometry import curves
from mapgen.model.torus import Points

Places = NDArray[np.intp]


def bounds_of(lines: list[Any]) -> Places:
    """Where each begins among the points of all, and then where the last one ends."""
    return np.cumsum([0, *map(len, lines)])


def parted(values: NDArray[Any], bounds: Places) -> list[NDArray[Any]]:
    return [values[start:stop] for start, stop in pairwise(bounds.tolist())]


def steps_within(bounds: Places) -> Places:
    """For each point, its place in its own line."""
    return np.arange(bounds[-1]) - np.repeat(bounds[:-1], np.diff(bounds))


def knots_of(strokes: list[Stroke]) -> tuple[Points, Places]:
    """The x, y and width of all their points, and the bounds of each stroke among them."""
    lines = [each.points for each in strokes]
    bounds = bounds_of(lines)
    knots = np.empty((bounds[-1], 3))
    knots[:, :2] = np.concatenate(lines) if lines else 0
    for stroke, widths in zip(strokes, parted(knots[:, 2], bounds), strict=True):
        widths[:] = stroke.width
    return knots, bounds


def segment_starts(bounds: Places) -> Places:
    """The places of all points but each line's last."""
    return np.delete(np.arange(bounds[-1]), bounds[1:] - 1)


def boxes_between(starts: Points, ends: Points) -> Points:
    """For each segment between two knots, a left, top, right and bottom that hold its pixels."""
    reach = np.maximum(starts[:, 2:], ends[:, 2:]) / 2 + 2
    return np.hstack(
        [np.minimum(starts, ends)[:, :2] - reach, np.maximum(starts, ends)[:, :2] + reach]
    )


def resampled_together(points: Points, bounds: Places, spacing: float) -> Points:
    """The points that `curves.resampled` gives for each line."""
    along = curves.distances_along(points) + np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    starts, lengths = along[bounds[:-1]], along[bounds[1:] - 1] - along[bounds[:-1]]
    # Rounded, so that the lines before one do not decide a tie.
    steps = np.maximum(np.ceil((lengths / spacing).round(6)), 2).astype(np.intp)
    places = steps_within(np.cumsum([0, *(steps + 1)]))
    wanted = np.repeat(starts, steps + 1) + places * np.repeat(lengths / steps, steps + 1)
    return np.column_stack([np.interp(wanted, along, axis) for axis in points.T]).round(6)


def stretches(
    lines: list[Points], is_wanted: Callable[[Points], NDArray[np.bool_]], shortest: int
) -> list[Points]:
    """The runs of so many wanted points or more."""
    if not lines:
        return []
    points = np.concatenate(lines)
    wanted, joined = is_wanted(points), np.zeros(len(points) + 1, dtype=bool)
    joined[1:-1] = wanted[:-1] & wanted[1:]
    joined[bounds_of(lines)] = False
    starts, stops = np.flatnonzero(wanted & ~joined[:-1]), np.flatnonzero(wanted & ~joined[1:]) + 1
    runs = zip(starts.tolist(), stops.tolist(), strict=True)
    return [points[start:stop] for start, stop in runs if stop - start >= shortest]
