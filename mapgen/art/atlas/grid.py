"""The page as a grid of cells, which tells where each region lies within the painted shore."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mapgen.art.atlas.page import Page
from mapgen.art.scene.context import SceneContext
from mapgen.geometry import fields
from mapgen.model.places import COUNTRY, Region
from mapgen.model.torus import Points

Mask = NDArray[np.bool_]

_CELLS = 1400  # along the page's longer side
_MARGIN = 16  # cells beyond the page, so that no band of colour runs along its edge
_ISLET_REACH = 0.9  # in pitches: an islet further from a land province is nobody's


class Patch(NamedTuple):
    """Some of the grid's cells."""

    mask: Mask
    window: tuple[slice, slice]
    """The rows and columns that the mask stands for."""


class Grid:
    def __init__(self, context: SceneContext, page: Page) -> None:
        self.context, self.page = context, page
        self.cell = max(round(page.extent.max() / _CELLS), 1)
        self.origin = page.corner - _MARGIN * self.cell
        counts = np.ceil(page.extent / self.cell) + 2 * _MARGIN
        left, top, right, bottom = map(int, (*self.origin, *(self.origin + counts * self.cell)))
        self._box = left, top, right, bottom

    @cached_property
    def dry_share(self) -> fields.Field:
        dry = fields.cut(self.context.land.shore.dry, self.page.torus, self._box)
        shares = Image.fromarray(dry).convert("L").reduce(self.cell)
        return np.asarray(shares, dtype=np.float32) / np.float32(255)

    @cached_property
    def dry(self) -> Mask:
        return self.dry_share > 0.5

    @cached_property
    def _true_owners(self) -> NDArray[Any]:
        rows, columns = np.ogrid[: self.dry.shape[0], : self.dry.shape[1]]
        torus, owners = self.page.torus, self.context.owners
        for axis, cells in ((1, rows), (0, columns)):
            pixels = int(self.origin[axis]) + cells.ravel() * self.cell + self.cell // 2
            owners = owners.take(
                pixels, axis=1 - axis, mode="wrap" if torus.wraps[axis] else "clip"
            )
        return owners

    @cached_property
    def _in_water_province(self) -> Mask:
        return np.asarray(~self.context.land.shore.is_dry[self._true_owners])

    @cached_property
    def land_owners(self) -> NDArray[Any]:
        """For dry cells and those beside them, the nearest land province; elsewhere -1.

        The painted shore strays from the provinces' borders, and has islets of its own.
        """
        owners, at_sea = self._true_owners, self._in_water_province
        if at_sea.all() or not at_sea.any():
            return np.where(at_sea, -1, owners)
        # Half as fine is enough for the few cells that the shore adds.
        far, nearest = scipy.ndimage.distance_transform_edt(at_sea[::2, ::2], return_indices=True)
        filled = owners[::2, ::2][tuple(nearest)]
        rows, columns = np.nonzero(at_sea & (self.dry_share > 0))
        pieces, count = scipy.ndimage.label(self.dry_share > 0)
        piece, distances = pieces[rows, columns], far[rows // 2, columns // 2]
        found = filled[rows // 2, columns // 2]
        # An islet goes whole to one province.
        nearest_first = np.argsort(-distances, kind="stable")
        whose = np.full(count + 1, -1)
        reach = _ISLET_REACH * self.context.plane.pitch / (2 * self.cell)
        whose[piece[nearest_first]] = np.where(distances < reach, found, -1)[nearest_first]
        is_mainland = np.bincount(pieces[~at_sea], minlength=count + 1) > 0
        result = np.where(at_sea, -1, owners)
        result[rows, columns] = np.where(is_mainland[piece], found, whose[piece])
        return result

    @cached_property
    def owners(self) -> NDArray[Any]:
        """The land province of each dry cell and the water province of each wet one, or -1."""
        water = np.where(self._in_water_province, self._true_owners, -1)
        return np.where(self.dry, self.land_owners, water)

    @cached_property
    def _bounds(self) -> NDArray[np.intp]:
        """For each province, its first row and column and those after its last."""
        count = len(self.context.plane.provinces)
        windows = scipy.ndimage.find_objects(self.owners + 1, count)
        nowhere = (*self.dry.shape, 0, 0)
        return np.array(
            [(w[0].start, w[1].start, w[0].stop, w[1].stop) if w else nowhere for w in windows]
        )

    def patch(self, region: Region) -> Patch | None:
        """A region's cells, and a few round them. None if it lies off the page."""
        if region.outline:
            return self._outlined(region.outline)
        members = [each for each in region.provinces if each.id < len(self._bounds)]
        if region.kind == COUNTRY:
            members = [each for each in members if not each.terrain.is_water] or members
        if not members:
            return None
        bounds = self._bounds[[each.id for each in members]]
        window = self._window(bounds[:, :2].min(axis=0), bounds[:, 2:].max(axis=0))
        belongs = np.zeros(len(self._bounds) + 1, dtype=bool)
        belongs[[each.id for each in members]] = True
        on_land = not any(each.terrain.is_water for each in members)
        mask = belongs[(self.land_owners if on_land else self.owners)[window]]
        return Patch(mask, window) if mask.any() else None

    def _outlined(self, polygons: list[list[Points]]) -> Patch | None:
        rings = [
            (self.in_cells(np.asarray(ring) + copy[0] - polygon[0][0]), index == 0)
            for polygon in polygons
            for copy in self.page.copies(np.asarray(polygon[0]))
            for index, ring in enumerate(polygon)
        ]
        if not rings:
            return None
        points = np.concatenate([ring for ring, _ in rings])[:, ::-1].astype(int)
        rows, columns = window = self._window(points.min(axis=0), points.max(axis=0))
        image = Image.new("1", (columns.stop - columns.start, rows.stop - rows.start))
        for ring, filled in rings:
            ImageDraw.Draw(image).polygon(
                (ring - (columns.start, rows.start)).ravel().tolist(), filled
            )
        mask = np.asarray(image)
        return Patch(mask, window) if mask.any() else None

    def _window(self, low: NDArray[Any], high: NDArray[Any]) -> tuple[slice, slice]:
        (top, left), (bottom, right) = np.clip([low - 4, high + 4], 0, self.dry.shape).tolist()
        return slice(top, bottom), slice(left, right)

    def in_cells(self, points: Points) -> Points:
        return (points - self.origin) / self.cell

    def in_pixels(self, cells: Points, window: tuple[slice, slice]) -> Points:
        """The middles of a window's cells, given as (column, row)."""
        pixels: Points = (
            self.origin + (cells + (window[1].start, window[0].start) + 0.5) * self.cell
        )
        return pixels

    def at(self, field: NDArray[Any], points: Points) -> NDArray[Any]:
        return lookup(field, self.in_cells(points))


def lookup(field: NDArray[Any], cells: Points) -> NDArray[Any]:
    """A field's value at each (column, row), or at its nearest edge."""
    rows, columns = field.shape
    x, y = cells[..., 0].astype(np.intp), cells[..., 1].astype(np.intp)
    np.minimum(np.maximum(x, 0, out=x), columns - 1, out=x)
    np.minimum(np.maximum(y, 0, out=y), rows - 1, out=y)
    return np.asarray(field.take(y * columns + x))
