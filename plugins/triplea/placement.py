"""Where in a territory its name, its marks and its unit stacks go."""

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage

from .shapes import Mask

Point = tuple[int, int]
Size = tuple[int, int]

_CELL = 3  # pixels; the places lie on a grid of these
_MARGIN = 3  # pixels kept clear along the border
_FEWEST_STACKS, _MOST_STACKS = 4, 10
_SPILL_COST = 1500  # in pixels of distance, for a box that lies wholly outside
_PARTLY_INSIDE, _NEARLY_INSIDE = 0.4, 0.88


@dataclass
class Placement:
    centre: Point
    heading: Point
    """The top left corner of the name, which has the marks under it."""
    stacks: list[Point]
    """Top left corners, in the order in which the engine fills them."""


def place(parts: list[shapely.Polygon], heading: Size, stack: int, ground: Mask) -> Placement:
    """The heading goes above the middle of the largest part, and the stacks as near as they fit.

    `ground` is where the picture shows what the territory is: land, or water.
    """
    room = _Room(parts[0], ground)
    x, y = room.middle
    corner, _ = room.take(heading, (x, y - stack * 0.6))
    below = (corner[0] + heading[0] / 2, corner[1] + heading[1] + stack / 2)
    stacks = room.stacks(stack, below, _FEWEST_STACKS)
    for part in parts[1:]:
        if part.area > stack**2:
            further = _Room(part, ground)
            stacks += further.stacks(stack, further.middle, 0)
    stacks = stacks[:_MOST_STACKS]
    # The engine lines up further stacks to the right of the last, where they must hide nothing.
    last = max(stacks)
    return Placement(room.middle, corner, sorted(stacks, key=lambda each: each == last))


class _Room:
    """What is still free of a polygon, on a grid that covers its bounds.

    The engine draws a territory's name and marks only on the tiles that its bounds touch.
    """

    def __init__(self, part: shapely.Polygon, ground: Mask) -> None:
        left, top, right, bottom = map(int, part.bounds)
        self.picture = ground.shape[::-1]
        self.x, self.y = np.meshgrid(np.arange(left, right, _CELL), np.arange(top, bottom, _CELL))
        inside = shapely.contains_xy(part, self.x + 0.5, self.y + 0.5)
        suited = inside & ground[self.y, self.x]
        padded = np.pad(suited if suited.any() else inside, 1)
        depth = ndimage.distance_transform_edt(padded)[1:-1, 1:-1]
        self.free: NDArray[np.float64] = (depth * _CELL > _MARGIN).astype(float)
        # Of the deep points, the one nearest to the centroid.
        off_centre = np.hypot(self.x - part.centroid.x, self.y - part.centroid.y)
        best = np.where(depth >= 0.8 * depth.max(), off_centre, np.inf).argmin()
        self.middle = int(self.x.flat[best]), int(self.y.flat[best])

    def take(self, size: Size, wanted: tuple[float, float]) -> tuple[Point, float]:
        """The corner of the free box whose middle is nearest, and the share of it that was free."""
        width, height = size
        cells = -(-height // _CELL), -(-width // _CELL)
        free = ndimage.uniform_filter(self.free, cells, mode="constant")
        # Stacks read best side by side, so height costs more than width.
        distance = np.hypot(self.x - wanted[0], 1.5 * (self.y - wanted[1]))
        best = np.round(distance + _SPILL_COST * (1 - free), 3).argmin()
        row, column = np.unravel_index(best, free.shape)
        top, left = int(row) - cells[0] // 2, int(column) - cells[1] // 2
        # Covering what is already placed is worse than reaching over the border.
        self.free[max(top, 0) : top + cells[0], max(left, 0) : left + cells[1]] = -3
        x = min(self.x[0, 0] + left * _CELL, self.picture[0] - width)
        y = min(self.y[0, 0] + top * _CELL, self.picture[1] - height)
        return (max(int(x), 0), max(int(y), 0)), float(free.flat[best])

    def stacks(self, side: int, wanted: tuple[float, float], fewest: int) -> list[Point]:
        corners: list[Point] = []
        while len(corners) < _MOST_STACKS:
            corner, free = self.take((side, side), wanted)
            least_free = _PARTLY_INSIDE if len(corners) < fewest else _NEARLY_INSIDE
            is_needed = fewest > 0 and not corners
            if free < least_free and not is_needed:
                break
            corners.append(corner)
        return corners
