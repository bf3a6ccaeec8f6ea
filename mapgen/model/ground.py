"""The height field that a plane's provinces were cut from."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mapgen.model.torus import Torus

MAX_CELLS = 4096  # along a side
LEVELS = 127  # above the sea, and below it
SHORE_SLOPE = 0.3
"""The height that the ground gains in a pitch from the shore, for the first `SHORE_WIDTH`."""
SHORE_WIDTH = 0.5
SHORE_CELLS = 2


@dataclass(frozen=True, eq=False)
class Ground:
    levels: NDArray[np.int8]
    """Rows of cells from the top, over the whole picture. Land lies above 0."""
    pitch: float
    """The side of a square as large as a usual land province, in pixels."""
    drawn: bool = False
    """It comes from someone's sketch, so its coasts must stay where they are."""
    shore: NDArray[np.int8] | None = None
    """The coast in full detail, on a finer grid: land lies above 0, and `LEVELS` is `SHORE_CELLS`
    cells from the water. Without it, the coast is where the provinces' borders are."""

    def heights(self, torus: Torus, points: ArrayLike) -> NDArray[np.float64]:
        """From -1 to 1, at each of these pixels."""
        return between_cells(self.levels, torus, points) / LEVELS

    def inland(self, torus: Torus, points: ArrayLike) -> NDArray[np.float64]:
        """How many pitches each pixel lies from the shore, up to `SHORE_WIDTH`; below 0 at sea."""
        return np.clip(self.heights(torus, points) / SHORE_SLOPE, -SHORE_WIDTH, SHORE_WIDTH)


def between_cells(grid: NDArray[Any], torus: Torus, points: ArrayLike) -> NDArray[np.float64]:
    """A grid's value at each pixel, blended from the four nearest cells."""
    counts = np.array(grid.shape[::-1])
    places = np.asarray(points, dtype=float) / torus.size * counts - 0.5
    before = np.floor(places).astype(np.intp)
    (left, right), (top, bottom) = (
        np.arange(count).take([cells, cells + 1], mode="wrap" if wraps else "clip")
        for cells, count, wraps in zip(_axes(before), counts, torus.wraps, strict=True)
    )
    across, down = _axes(places - before)
    upper = grid[top, left] * (1 - across) + grid[top, right] * across
    lower = grid[bottom, left] * (1 - across) + grid[bottom, right] * across
    blended: NDArray[np.float64] = upper * (1 - down) + lower * down
    return blended


def _axes(points: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    return points[..., 0], points[..., 1]
