"""The grid of cells on which land is shaped. Lengths are in pitches, and areas in provinces."""

import math
from functools import cached_property
from typing import Any, Self

import numpy as np
import scipy
from numpy.typing import NDArray

from mapgen.geography.land import filters
from mapgen.geometry import fields
from mapgen.geometry.fields import Field
from mapgen.model.ground import Ground
from mapgen.model.stage import Random
from mapgen.model.torus import Points, Torus

Mask = NDArray[np.bool_]
Labels = NDArray[np.int32]

OUTLINE_CELLS = 10  # in a pitch, on the grid where land is shaped and cut into provinces
_FINEST_BEND = 0.5
_SEEN_ACROSS_A_SEAM = 6  # pitches: greater depths need not be exact


class LandGrid:
    def __init__(self, cells: Torus, per_pitch: float) -> None:
        self.cells, self.per_pitch = cells, per_pitch
        self.size: Points = np.array(cells.size) / per_pitch
        self.shape = cells.height, cells.width

    @classmethod
    def of_area(
        cls, area: float, aspect: float, wraps: tuple[bool, bool], per_pitch: float = OUTLINE_CELLS
    ) -> Self:
        rows = math.sqrt(area / aspect) * per_pitch
        return cls(Torus(round(rows * aspect), round(rows), *wraps), per_pitch)

    @classmethod
    def over(cls, torus: Torus, pitch: float, per_pitch: float) -> Self:
        """The grid of a picture, whose `pitch` is in pixels."""
        return cls(Torus(*fields.grid_size(torus, pitch / per_pitch), *torus.wraps), per_pitch)

    @classmethod
    def of_ground(cls, ground: Ground, torus: Torus) -> Self:
        rows, columns = ground.levels.shape
        return cls(Torus(columns, rows, *torus.wraps), columns * ground.pitch / torus.width)

    @cached_property
    def places(self) -> Points:
        """The x and y of each cell's middle."""
        rows, columns = np.indices(self.cells.size[::-1])
        return np.asarray((np.stack([columns, rows], axis=-1) + 0.5) / self.per_pitch)

    def at(self, field: NDArray[Any], points: Points) -> NDArray[Any]:
        """The value of the cell in which each point lies."""
        cells = np.moveaxis(np.floor(points * self.per_pitch).astype(np.intp), -1, 0)
        x, y = (
            along % count if wraps else along.clip(0, count - 1)
            for along, count, wraps in zip(cells, self.cells.size, self.cells.wraps, strict=True)
        )
        return np.asarray(field[y, x])

    def displacement(self, origins: Points, targets: Points) -> Points:
        scale = self.per_pitch
        return self.cells.displacement(origins * scale, targets * scale) / scale

    def distance(self, origins: Points, targets: Points) -> Points:
        return np.asarray(np.linalg.norm(self.displacement(origins, targets), axis=-1))

    def window(self, middle: Points, reach: float) -> tuple[NDArray[np.intp], ...]:
        """An index of the cells that are at most `reach` from a point along both axes."""
        columns, rows = (np.arange(count) for count in self.cells.size)
        x = self.displacement(middle, self.places[0])[:, 0]
        y = self.displacement(middle, self.places[:, 0])[:, 1]
        return np.ix_(rows[np.abs(y) <= reach], columns[np.abs(x) <= reach])

    def wrapped(self, points: Points) -> Points:
        """The points within the grid: round a seam, or held back at an open edge."""
        wrapped = self.cells.wrap(points * self.per_pitch) / self.per_pitch
        return np.asarray(wrapped.clip(0, self.size - 1e-9))

    @property
    def box(self) -> Points:
        """The periods for a k-d tree. An open axis gets one too long to matter."""
        return np.where(self.cells.wraps, 1, 4) * self.size

    def area(self, mask: Mask) -> float:
        return int(mask.sum()) / self.per_pitch**2

    def noise(self, rng: Random, longest: float, shortest: float, fall: float = 1.6) -> Field:
        cells, scale = self.cells, self.per_pitch
        return fields.noise(cells, rng, cells.size, longest * scale, shortest * scale, fall)

    def warped(self, rng: Random, wavelength: float, reach: float, fall: float = 2) -> Points:
        """The cells' places, each pushed aside by about `reach`, so that shapes come out bent."""
        pushes = [self.noise(rng, wavelength, _FINEST_BEND, fall) for _ in "xy"]
        return self.places + reach * np.stack(pushes, axis=-1)

    def resized(self, field: NDArray[Any]) -> Field:
        """A field of another grid over the same picture, on this one."""
        return fields.enlarged_smoothly(field.astype(np.float32), self.cells, self.cells.size)

    def blurred(self, field: NDArray[Any], deviation: float) -> Field:
        return filters.gaussian(field, self.cells, deviation * self.per_pitch)

    def highest_near(self, field: NDArray[Any], reach: float) -> NDArray[Any]:
        return filters.maximum(field, self.cells, round(reach * self.per_pitch))

    def depth(self, mask: Mask, most: float | None = None) -> Field:
        """How far inside the mask each cell lies, up to `most`; 0 outside it."""
        reach = most or _SEEN_ACROSS_A_SEAM
        if mask.all():
            return np.full(mask.shape, reach, dtype=np.float32)
        margin = math.ceil(reach * self.per_pitch) + 1 if any(self.cells.wraps) else 1
        furthest = most * self.per_pitch + 1 if most else math.inf
        cells = filters.distance_out(fields.padded(mask, self.cells, margin), furthest)
        inside = (cells[margin:-margin, margin:-margin] - 0.5) / self.per_pitch
        return np.asarray(inside.clip(0, most), dtype=np.float32)

    def inland(self, land: Mask, most: float | None = None) -> Field:
        """How far each cell lies from the shore, below 0 at sea."""
        return self.depth(land, most) - self.depth(~land, most)

    def from_the_frame(self, axes: tuple[bool, bool]) -> Points:
        """How far each cell lies from the nearest edge across these axes."""
        rooms = []
        for is_counted, cells, side in zip(axes, self.cells.size, self.size, strict=True):
            along = (np.arange(cells) + 0.5) / self.per_pitch
            rooms.append(np.where(is_counted, np.minimum(along, side - along), self.size.max()))
        return np.asarray(np.minimum.outer(rooms[1], rooms[0]))

    @property
    def open_axes(self) -> tuple[bool, bool]:
        return not self.cells.wrap_x, not self.cells.wrap_y

    def pieces(self, mask: Mask) -> tuple[Labels, Points]:
        """Each cell's piece of the mask, from 0 and largest first, or else -1; and their areas."""
        labels, count = scipy.ndimage.label(mask)
        lines = [
            each for each, wraps in zip((labels.T, labels), self.cells.wraps, strict=True) if wraps
        ]
        pairs = np.concatenate([np.zeros((2, 1), int), *(each[[0, -1]] for each in lines)], axis=1)
        pairs = pairs[:, pairs.all(axis=0)]
        joins = scipy.sparse.coo_array((np.ones(pairs.shape[1]), tuple(pairs - 1)), (count, count))
        groups = scipy.sparse.csgraph.connected_components(joins, directed=False)[1]
        areas = np.bincount(groups, np.bincount(labels[mask], minlength=count + 1)[1:])
        order = np.argsort(-areas, kind="stable")
        numbers = np.append(-1, np.argsort(order)[groups]).astype(np.int32)
        return numbers.take(labels), areas[order] / self.per_pitch**2

    def without_specks(self, mask: Mask, least: float) -> Mask:
        """Without the pieces whose area is under `least`."""
        labels, areas = self.pieces(mask)
        kept: Mask = mask & (labels < (areas >= least).sum())
        return kept
