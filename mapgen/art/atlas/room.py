"""The room that is left on a page, and what a label would hide there."""

import numpy as np
import scipy
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mapgen.art.atlas.grid import lookup
from mapgen.art.atlas.page import Page
from mapgen.model.torus import Points

_CELL, _MOST_CELLS = 2, 1600  # in points, and along a side
_LARGEST_RADIUS = 32  # in points: no label needs more room round its middle line


class Room:
    def __init__(self, page: Page, margin: float) -> None:
        """Nothing goes within `margin` of the page's edge."""
        self.page, self.cell = page, max(_CELL * page.point, page.extent.max() / _MOST_CELLS)
        self.origin = page.corner - self.cell
        self._xs, self._ys = (
            (start + (np.arange(np.ceil(side / self.cell) + 2) + 0.5) * self.cell).astype(
                np.float32
            )
            for start, side in zip(self.origin, page.extent, strict=True)
        )
        left, top, right, bottom = page.box
        across = np.minimum(self._xs - left, right - self._xs)
        down = np.minimum(self._ys - top, bottom - self._ys)
        self._reach = _LARGEST_RADIUS * page.point + self.cell
        self._clearance = np.minimum(np.minimum(across, down[:, None]) - margin, self._reach)
        """From each cell's middle to the nearest thing that nothing may cover."""
        self._clutter = np.zeros_like(self._clearance)

    def take(self, middles: Points, radius: float) -> None:
        """Keep everything else off these discs."""
        window, across, down = self._near(
            middles.min(axis=0) - radius, middles.max(axis=0) + radius
        )
        xs, ys = middles.T.astype(np.float32)[:, :, None, None]
        squares = ((across - xs) ** 2 + (down - ys) ** 2).min(axis=0)
        np.minimum(self._clearance[window], np.sqrt(squares) - radius, out=self._clearance[window])

    def take_box(self, middle: Points, size: Points) -> None:
        window, across, down = self._near(middle - size / 2, middle + size / 2)
        x, y = np.abs(across - middle[0]) - size[0] / 2, np.abs(down - middle[1]) - size[1] / 2
        distances = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
        np.minimum(self._clearance[window], distances, out=self._clearance[window])

    def _near(
        self, low: Points, high: Points
    ) -> tuple[tuple[slice, slice], NDArray[np.float32], NDArray[np.float32]]:
        cells = (np.array([low - self._reach, high + self._reach]) - self.origin) / self.cell
        (left, top), (right, bottom) = np.maximum(cells, 0).astype(int).tolist()
        rows, columns = slice(top, bottom + 1), slice(left, right + 1)
        return (rows, columns), self._xs[columns], self._ys[rows, None]

    def is_free(self, middles: Points, radius: float) -> NDArray[np.bool_]:
        """For each disc. A point may lie 0.71 cells from the middle of its cell."""
        clearance = lookup(self._clearance, (middles - self.origin) / self.cell)
        return np.asarray(clearance >= radius + 0.71 * self.cell)

    def add_clutter(self, lines: list[Points], weight: float, width: float = 0) -> None:
        """Labels had better not cross these lines."""
        image = Image.new("L", self._clutter.shape[::-1])
        draw = ImageDraw.Draw(image)
        for line in (copy for each in lines for copy in self.page.copies(each)):
            cells = ((line - self.origin) / self.cell).ravel().tolist()
            draw.line(cells, 1, max(round(width / self.cell), 1))
        near = scipy.ndimage.maximum_filter(np.asarray(image), 3).astype(np.float32)
        self._clutter += weight * scipy.ndimage.uniform_filter(near, 3)

    def clutter(self, middles: Points) -> NDArray[np.float32]:
        return lookup(self._clutter, (middles - self.origin) / self.cell)
