"""The line between two provinces."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike

from mapgen.model.torus import Points

# Coordinates are whole eighths of a pixel: exact in binary, so that a corner is the very same
# point for all three of its borders, on either side of a seam and after a trip through JSON.
SUBPIXELS = 8
MIN_BORDER_LENGTH = 8
_SAMPLE_SPACING = 4


def snap(points: ArrayLike) -> Points:
    snapped: Points = np.round(np.asarray(points, dtype=float) * SUBPIXELS) / SUBPIXELS
    return snapped + 0.0  # no negative zero


@cache
def _shares_of_controls(steps: int) -> tuple[Points, ...]:
    """How much each of a cubic's four points counts, at each of these steps along it."""
    t = (np.arange(steps) / steps)[None, :, None]
    return (1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3


class Border:
    """An unchanging polyline, or with `bezier` a chain of cubics: knot, handle, handle, knot...

    It runs in either direction, and lies beside the centre of its connection's province `a`,
    even where that puts it outside the picture.
    """

    def __init__(self, points: ArrayLike, bezier: bool = False) -> None:
        self.points = snap(points)
        self.points.flags.writeable = False
        self.bezier = bezier
        shape = self.points.shape
        if len(shape) != 2 or shape[0] < 2 or shape[1] != 2 or not np.isfinite(self.points).all():
            raise ValueError("a border needs two or more points, each [x, y]")
        if bezier and shape[0] % 3 != 1:
            raise ValueError(f"a Bezier border needs 4, 7, 10... points, not {shape[0]}")

    @cached_property
    def line(self) -> Points:
        """The border as a polyline, with curves cut into steps of a few pixels."""
        if not self.bezier:
            return self.points
        knots = self.points[::3]
        longest = float(np.hypot(*(knots[1:] - knots[:-1]).T).max())
        steps = min(max(round(longest / _SAMPLE_SPACING), 2), 12)
        a, b, c, d = _shares_of_controls(steps)
        controls = [self.points[i::3][: len(knots) - 1, None] for i in range(4)]
        curves = a * controls[0] + b * controls[1] + c * controls[2] + d * controls[3]
        line = snap(np.concatenate([curves.reshape(-1, 2), knots[-1:]]))
        line.flags.writeable = False
        return line

    @cached_property
    def length(self) -> float:
        return float(np.hypot(*(self.line[1:] - self.line[:-1]).T).sum())
