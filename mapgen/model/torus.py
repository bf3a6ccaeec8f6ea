"""Arithmetic on a picture whose opposite edges may be joined."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]
Offset = tuple[int, int]
"""How many widths and heights away a copy of the picture lies."""


@dataclass(frozen=True)
class Torus:
    width: int
    height: int
    wrap_x: bool = True
    wrap_y: bool = True

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def wraps(self) -> tuple[bool, bool]:
        return self.wrap_x, self.wrap_y

    def shift(self, offset: Offset) -> Points:
        """The pixels from the picture to its copy at `offset`."""
        return np.array([offset[0] * self.width, offset[1] * self.height], dtype=float)

    def wrap(self, points: ArrayLike) -> Points:
        """The same points, brought into the picture along the axes that wrap."""
        array = np.asarray(points, dtype=float)
        return np.where(self.wraps, array % self.size, array)

    def displacement(self, origin: ArrayLike, target: ArrayLike) -> Points:
        """The shortest vector from `origin` to `target`, across a seam if that is shorter."""
        direct = np.asarray(target, dtype=float) - np.asarray(origin, dtype=float)
        shortest: Points = direct - np.round(direct / self.size) * self.wraps * self.size
        return shortest

    def distance(self, origin: ArrayLike, target: ArrayLike) -> Any:
        """The length of `displacement`: a number for two points, an array for arrays."""
        return np.linalg.norm(self.displacement(origin, target), axis=-1)

    def unbroken(self, points: NDArray[Any]) -> Points:
        """A line through these points that goes on across a seam without a jump."""
        return np.cumsum([points[0], *self.displacement(points[:-1], points[1:])], axis=0)

    def offsets(self) -> list[Offset]:
        """The picture itself, first, and the copies that touch it."""
        xs, ys = ((0, -1, 1) if wraps else (0,) for wraps in self.wraps)
        return list(product(xs, ys))

    def ghosts(self, points: ArrayLike, margin: float = 0) -> list[Points]:
        """The shifts at which a shape, grown by `margin`, shows in the picture."""
        return self.shifts_into((0, 0, self.width, self.height), points, margin)

    def shifts_into(
        self, box: Sequence[float], points: ArrayLike, margin: float = 0
    ) -> list[Points]:
        """The same for any box, given as its left, top, right and bottom."""
        xs, ys = np.asarray(points, dtype=float).reshape(-1, 2).T
        across = _laps(
            xs.min() - margin, xs.max() + margin, box[0], box[2], self.width, self.wrap_x
        )
        down = _laps(ys.min() - margin, ys.max() + margin, box[1], box[3], self.height, self.wrap_y)
        return [self.shift(offset) for offset in product(across, down)]


def _laps(low: float, high: float, start: float, end: float, side: int, wraps: bool) -> list[int]:
    """By how many sides of the picture to move one stretch, so that it overlaps another."""
    least, most = float(start - high), float(end - low)
    return [laps for laps in ((0, -1, 1) if wraps else (0,)) if least < laps * side < most]
