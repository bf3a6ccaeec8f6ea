"""The grid of cells on which land is shaped. Lengths are in pitches, and areas in provinces."""

import math
from functools import cached_property
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from mapgen.geometry import fields
from mapgen.geometry.fields import Field
from mapgen.model.stage import Random
from mapgen.model.torus import Points, Torus

Mask = NDArray[np.bool_]
Labels = NDArray[np.int32]

CELLS_A_PITCH = 10
_SEEN_ACROSS_A_SEAM = 6  # pitches: greater depths need not be exact


class Sheet:
    def __init__(self, area: float, aspect: float, wraps: tuple[bool, bool]) -> None:
        rows = math.sqrt(area / aspect) * CELLS_A_PITCH
        self.cells = Torus(round(rows * aspect), round(rows), *wraps)
        self.size: Points = np.array(self.cells.size) / CELLS_A_PITCH

    @cached_property
    def places(self) -> Points:
        """The x and y of each cell's middle."""
        rows, columns = np.indices(self.cells.size[::-1])
        return np.asarray((np.stack([columns, rows], axis=-1) + 0.5) / CELLS_A_PITCH)

    def at(self, grid: NDArray[Any], points: Points) -> NDArray[Any]:
        """The value of the cell in which each point lies."""
        cells = self.cells.wrap(points * CELLS_A_PITCH).astype(np.intp)
        x, y = np.moveaxis(cells.clip(0, np.subtract(self.cells.size, 1)), -1, 0)
        return np.asarray(grid[y, x])

    def displacement(self, origins: Points, targets: Points) -> Points:
        scale = CELLS_A_PITCH
        return self.cells.displacement(origins * scale, targets * scale) / scale

    def distance(self, origins: Points, targets: Points) -> Points:
        return np.asarray(np.linalg.norm(self.displacement(origins, targets), axis=-1))

    def wrapped(self, points: Points) -> Points:
        """The points within the sheet: round a seam, or held back at an open edge."""
        wrapped = self.cells.wrap(points * CELLS_A_PITCH) / CELLS_A_PITCH
        return np.asarray(wrapped.clip(0, self.size - 1e-9))

    @property
    def box(self) -> Points:
        """The periods for a k-d tree. An open axis gets one too long to matter."""
        return np.where(self.cells.wraps, 1, 4) * self.size

    def area(self, mask: Mask) -> float:
        return int(mask.sum()) / CELLS_A_PITCH**2

    def noise(self, rng: Random, longest: float, shortest: float) -> Field:
        cells, scale = self.cells, CELLS_A_PITCH
        return fields.noise(cells, rng, cells.size, longest * scale, shortest * scale)

    def warped(self, rng: Random, wavelength: float, reach: float) -> Points:
        """The cells' places, each pushed aside by about `reach`, so that shapes come out bent."""
        pushes = [self.noise(rng, wavelength, min(wavelength / 2, 1.6)) for _ in "xy"]
        return self.places + reach * np.stack(pushes, axis=-1)

    def blurred(self, grid: NDArray[Any], deviation: float) -> Field:
        modes = ["wrap" if wraps else "nearest" for wraps in self.cells.wraps[::-1]]
        blurred: Field = ndimage.gaussian_filter(
            grid.astype(np.float32), deviation * CELLS_A_PITCH, mode=modes
        )
        return blurred

    def highest_near(self, grid: Field, reach: float) -> Field:
        modes = ["wrap" if wraps else "nearest" for wraps in self.cells.wraps[::-1]]
        highest: Field = ndimage.maximum_filter(grid, round(2 * reach * CELLS_A_PITCH), mode=modes)
        return highest

    def depth(self, mask: Mask) -> Field:
        """How far inside the mask each cell lies; 0 outside it."""
        if mask.all():
            return np.full(mask.shape, _SEEN_ACROSS_A_SEAM, dtype=np.float32)
        margin = _SEEN_ACROSS_A_SEAM * CELLS_A_PITCH
        cells = ndimage.distance_transform_edt(fields.padded(mask, self.cells, margin))
        inside = cells[margin:-margin, margin:-margin]
        return np.asarray(np.maximum(inside - 0.5, 0) / CELLS_A_PITCH, dtype=np.float32)

    def from_the_frame(self, axes: tuple[bool, bool]) -> Points:
        """How far each cell lies from the nearest edge across these axes."""
        room = np.minimum(self.places, self.size - self.places)
        return np.asarray(np.where(axes, room, self.size.max()).min(axis=-1))

    @property
    def open_axes(self) -> tuple[bool, bool]:
        return not self.cells.wrap_x, not self.cells.wrap_y

    def pieces(self, mask: Mask) -> tuple[Labels, Points]:
        """Each cell's piece of the mask, from 0 and largest first, or else -1; and their areas."""
        labels, count = ndimage.label(mask)
        joins = nx.empty_graph(range(1, count + 1))
        for wraps, lines in zip(self.cells.wraps, (labels.T, labels), strict=True):
            if wraps:
                joins.add_edges_from(np.transpose([lines[0], lines[-1]])[lines[0] * lines[-1] > 0])
        areas = np.bincount(labels.ravel(), minlength=count + 1) / CELLS_A_PITCH**2
        groups = sorted(map(sorted, nx.connected_components(joins)), key=lambda g: -areas[g].sum())
        numbers = np.full(count + 1, -1, dtype=np.int32)
        for number, group in enumerate(groups):
            numbers[group] = number
        return numbers[labels], np.array([areas[group].sum() for group in groups])

    def without_specks(self, mask: Mask, least: float) -> Mask:
        """Without the pieces whose area is under `least`."""
        labels, areas = self.pieces(mask)
        kept: Mask = mask & (labels < (areas >= least).sum())
        return kept
