"""The line between two provinces."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mapgen.model.torus import Points

# Coordinates are whole eighths of a pixel: exact in binary, so that a corner is the very same
# point for all three of its borders, on either side of a seam and after a trip through JSON.
SUBPIXELS = 8
MIN_BORDER_LENGTH = 8
_SAMPLE_SPACING = 4


def snap(points: ArrayLike) -> Points:
    snapped: Points = np.rint(np.asarray(points, dtype=float) * SUBPIXELS) / SUBPIXELS
    return snapped + 0.0  # no negative zero


@cache
def _shares_of_controls(steps: int) -> Points:
    """How much each of a cubic's four points counts, at each of these steps along it."""
    t = np.arange(steps) / steps
    return np.array([(1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3])[:, None]


@cache
def _controls(cubics: int) -> NDArray[np.intp]:
    """Where each cubic's first point lies in a chain, then its second, third and fourth."""
    return np.add.outer(np.arange(4), 3 * np.arange(cubics))[..., None]


class Border:
    """An unchanging polyline, or with `bezier` a chain of cubics: knot, handle, handle, knot...

    It runs in either direction, and lies beside the centre of its connection's province `a`,
    even where that puts it outside the picture.
    """

    def __init__(self, points: ArrayLike, bezier: bool = False) -> None:
        self.points = snap(np.ascontiguousarray(points, dtype=float))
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
        places = self.points.view(complex).ravel()
        longest = float(np.abs(places[3::3] - places[:-1:3]).max())
        steps = min(max(round(longest / _SAMPLE_SPACING), 2), 12)
        curves = (_shares_of_controls(steps) * places[_controls(len(places) // 3)]).sum(axis=0)
        line = snap(np.concatenate([curves.ravel(), places[-1:]]).view(float).reshape(-1, 2))
        line.flags.writeable = False
        return line

    @cached_property
    def length(self) -> float:
        places = self.line.view(complex)
        return float(np.abs(places[1:] - places[:-1]).sum())

    @cached_property
    def reach(self) -> float:
        """The largest of its coordinates, whatever the sign."""
        return float(np.abs(self.points).max())

    @cached_property
    def ends(self) -> tuple[list[float], list[float]]:
        """Its first and its last point."""
        return self.points[0].tolist(), self.points[-1].tolist()
