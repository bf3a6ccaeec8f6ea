"""The land that a plane's provinces were cut from."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mapgen.model.torus import Torus

MAX_CELLS = 4096  # along a side
LEVELS = 127  # above the sea, and below it
SHORE_WIDTH = 0.5  # in pitches: the distance from the outline that `LEVELS` stands for
SHORE_CELLS = 2  # likewise for the fine coast, in its cells

Levels = NDArray[np.int8]


class Source(NamedTuple):
    """How a host's file was read, for the report. It is not stored with the world."""

    summary: str
    pictures: dict[str, bytes]
    """As JPEG, by their captions."""


@dataclass(frozen=True, eq=False)
class Ground:
    """Its grids have rows of cells from the top, over the whole picture. Land lies above 0."""

    levels: Levels
    """The heights."""
    outline: Levels
    """On the same grid, the distance from the coast that borders follow."""
    pitch: float
    """The side of a square as large as a usual land province, in pixels."""
    drawn: bool = False
    """It comes from someone's sketch, so its coasts must stay where they are."""
    shore: Levels | None = None
    """On a finer grid, the distance from the coast as it is painted, with its islets, fjords and
    lakes. Without it, the painted coast is where the provinces' borders are."""
    source: Source | None = None

    @property
    def water(self) -> float:
        """The share of the picture that is sea."""
        return float((self.outline <= 0).mean())

    def heights(self, torus: Torus, points: ArrayLike) -> NDArray[np.float64]:
        """From -1 to 1, at each of these pixels."""
        return between_cells(self.levels, torus, points) / LEVELS

    def inland(self, torus: Torus, points: ArrayLike) -> NDArray[np.float64]:
        """How many pitches each pixel lies from the shore, up to `SHORE_WIDTH`; below 0 at sea."""
        return between_cells(self.outline, torus, points) * (SHORE_WIDTH / LEVELS)


def as_levels(field: NDArray[Any]) -> Levels:
    """Values from -1 to 1, rounded away from 0 so that land stays land."""
    scaled = np.ceil(np.abs(field).clip(1e-6, 1) * LEVELS)
    return np.asarray(np.where(field > 0, scaled, -scaled), dtype=np.int8)


def between_cells(grid: NDArray[Any], torus: Torus, points: ArrayLike) -> NDArray[np.float64]:
    """A grid's value at each pixel, blended from the four nearest cells."""
    places, (rows, columns) = np.asarray(points, dtype=float), grid.shape
    left, right, across = _either_side(places[..., 0] / torus.width, columns, torus.wrap_x)
    top, bottom, down = _either_side(places[..., 1] / torus.height, rows, torus.wrap_y)
    upper = grid[top, left] * (1 - across) + grid[top, right] * across
    lower = grid[bottom, left] * (1 - across) + grid[bottom, right] * across
    blended: NDArray[np.float64] = upper * (1 - down) + lower * down
    return blended


def _either_side(shares: NDArray[Any], count: int, wraps: bool) -> tuple[NDArray[Any], ...]:
    """For shares of an axis: the cells before and after, and how far on from the one before."""
    places = shares * count - 0.5
    before = np.floor(places).astype(np.intp)
    cells = np.arange(count)
    mode: Literal["wrap", "clip"] = "wrap" if wraps else "clip"
    return cells.take(before, mode=mode), cells.take(before + 1, mode=mode), places - before
