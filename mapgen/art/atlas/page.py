"""The part of a plane that a picture shows, and how large its lettering is."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from mapgen.errors import OptionError, did_you_mean
from mapgen.geometry.fields import Box
from mapgen.model.invariants import MAX_PIXELS
from mapgen.model.places import COUNTRY, Region
from mapgen.model.plane import Plane
from mapgen.model.torus import Points, Torus

NARROWEST = 16
_USUAL_AREA = 1600 * 1000  # the picture in which a point is one pixel
# Lettering grows more slowly than the picture, which makes room for more names on a poster.
_LETTERING_GROWTH, _SMALLEST_POINT = 0.75, 0.8
_SURROUNDINGS = 0.14  # of a region's longer side, all round it
_SQUATTEST, _USUAL_ZOOM = 1.5, 2.5  # of a crop


@dataclass(frozen=True)
class Page:
    torus: Torus
    box: Box
    """In the plane's pixels. It may reach across a seam."""
    size: tuple[int, int]
    """Of the picture."""
    label_size: float = 1
    region: Region | None = None

    @property
    def corner(self) -> Points:
        return np.array(self.box[:2], dtype=float)

    @property
    def extent(self) -> Points:
        return np.subtract(self.box[2:], self.box[:2], dtype=float)

    @property
    def zoom(self) -> float:
        return self.size[0] / (self.box[2] - self.box[0])

    @property
    def point(self) -> float:
        """The unit of all lettering and marks, in the plane's pixels."""
        growth: float = (math.prod(self.size) / _USUAL_AREA) ** (_LETTERING_GROWTH / 2)
        return max(growth, _SMALLEST_POINT) * self.label_size / self.zoom

    def place(self, points: ArrayLike) -> Points:
        """The copies of these points that lie on the page, if any do."""
        placed: Points = self.torus.wrap(np.subtract(points, self.corner)) + self.corner
        return placed

    def shows(self, point: ArrayLike) -> bool:
        within = self.place(point) - self.corner
        return bool(((within >= 0) & (within <= self.extent)).all())

    def copies(self, line: Points) -> list[Points]:
        """A line at each of its shifts that meets the page."""
        return [line + shift for shift in self.torus.shifts_into(self.box, line)]


def find_region(planes: Iterable[Plane], name: str) -> tuple[Plane, Region]:
    """Whatever the case. A country goes before an island of the same name."""
    named = [(plane, each) for plane in planes for each in plane.regions if each.name]
    named.sort(key=lambda pair: (pair[1].kind != COUNTRY, pair[1].name != name))
    for plane, region in named:
        if region.name.casefold() == name.strip().casefold():
            return plane, region
    names = [region.name for _, region in named]
    partly = [each for each in names if name.strip().casefold() in each.casefold()]
    hint = did_you_mean(name, names) or (f" Did you mean '{partly[0]}'?" if partly else "")
    if not hint:
        hint = f" It has, among others: {', '.join(names[:8])}." if names else " It has no regions."
    raise OptionError("region", f"this map has no region named {name[:80]!r}.{hint}")


def page_for(plane: Plane, name: str | None, width: int | None, label_size: float = 1) -> Page:
    torus = plane.torus
    region = find_region([plane], name)[1] if name else None
    box = _box_round(plane, region) if region else (0, 0, *torus.size)
    across, down = box[2] - box[0], box[3] - box[1]
    if width is None:
        width = round(across * min(torus.width / across, torus.height / down, _USUAL_ZOOM))
    return Page(torus, box, _picture_size(across, down, width), label_size, region)


def _picture_size(across: int, down: int, width: int) -> tuple[int, int]:
    def height_at(width: int) -> int:
        return max(round(down * (width / across)), 1)

    widest = int((MAX_PIXELS * across / down) ** 0.5)
    while widest * height_at(widest) > MAX_PIXELS:
        widest -= 1
    if not isinstance(width, Integral) or not NARROWEST <= width <= widest:
        raise OptionError(
            "width",
            f"this picture can be a whole {NARROWEST} to {widest} pixels wide, not {width!r}: "
            f"the limit is {MAX_PIXELS // 10**6} megapixels",
        )
    return int(width), height_at(width)


def _box_round(plane: Plane, region: Region) -> Box:
    torus = plane.torus
    outlines = [polygon[0] for polygon in region.outline]
    outlines = outlines or [plane.polygon(each) for each in region.provinces]
    if not outlines:
        raise OptionError("region", f"the region {region.name!r} has no provinces")
    points = torus.wrap(np.concatenate(outlines))
    for axis in np.flatnonzero(torus.wraps):  # begin after the widest gap, which may not be a seam
        along = np.sort(points[:, axis])
        first = along[np.diff(along, prepend=along[-1] - torus.size[axis]).argmax()]
        points[points[:, axis] < first, axis] += torus.size[axis]
    low, high = points.min(axis=0), points.max(axis=0)
    extent = high - low + 2 * max(_SURROUNDINGS * (high - low).max(), plane.pitch)
    extent = np.minimum(np.maximum(extent, extent.max() / _SQUATTEST), torus.size).round()
    corner = ((low + high - extent) / 2).round()
    corner = np.where(torus.wraps, torus.wrap(corner), corner.clip(0, torus.size - extent))
    corner[extent == torus.size] = 0
    left, top, right, bottom = map(int, (*corner, *(corner + extent)))
    return left, top, right, bottom
