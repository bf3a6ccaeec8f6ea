"""The shapes of a plane's provinces and places as shapely geometries, cut to the picture."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import shapely
from shapely import Geometry

from mapgen.art.caching import lasting
from mapgen.art.heights import land_of
from mapgen.model.border import SUBPIXELS, snap
from mapgen.model.parts import Province
from mapgen.model.places import Lane, Place, Region, River, Road, Town
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

_SHORE_TOLERANCE = 0.25  # in pixels


def shapes_of(world: World, plane: Plane) -> "PlaceShapes":
    return lasting(world, ("place shapes", plane), lambda: PlaceShapes(world, plane))


class PlaceShapes:
    """In the plane's pixels. What crosses a seam is in several parts, and every shape is valid."""

    def __init__(self, world: World, plane: Plane) -> None:
        self.world, self.plane = world, plane
        self.frame = shapely.box(0, 0, *plane.torus.size)
        self._regions: dict[Region, Geometry] = {}

    def of_province(self, province: Province) -> Geometry:
        return self._polygons_inside([shapely.Polygon(self.plane.polygon(province))])

    def of(self, place: Place) -> Geometry:
        """A point, a line or polygons. It is empty if none of the place is in the picture."""
        if isinstance(place, Town):
            return shapely.Point(place.x, place.y)
        if isinstance(place, Lane):
            return self._line_inside(self.plane.course(place))
        if isinstance(place, Region) and place.line is None:
            if place not in self._regions:
                self._regions[place] = self._area(place)
            return self._regions[place]
        assert isinstance(place, Region | River | Road) and place.line is not None
        return self._line_inside(place.line)

    def _area(self, region: Region) -> Geometry:
        pieces = region.outline or self.plane.polygons(region.provinces)
        polygons = (shapely.Polygon(outline, holes) for outline, *holes in pieces)
        valid = [shapely.make_valid(each, method="structure") for each in polygons]
        area = shapely.union_all(shapely.get_parts(self._polygons_inside(valid)))
        if not region.outline:
            area = self._to_the_shore(area, region.provinces)
        return _polygons_of(shapely.set_precision(area, 1 / SUBPIXELS))

    def _to_the_shore(self, area: Geometry, provinces: list[Province]) -> Geometry:
        """The painted shore is finer than the provinces' coasts."""
        wet = [each.terrain.is_water for each in provinces]
        if not any(wet):
            return area & self._painted_land
        return area - self._painted_land if all(wet) else area

    @cached_property
    def _painted_land(self) -> Geometry:
        shore, torus = land_of(self.world, self.plane).shore, self.plane.torus
        coasts = [
            shapely.LineString(line + shift).simplify(_SHORE_TOLERANCE)
            for line in shore.lines
            for shift in torus.ghosts(line)
        ]
        noded = shapely.union_all([*coasts, self.frame.exterior], grid_size=1 / SUBPIXELS)
        faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(noded)))
        inner = shapely.point_on_surface(faces)
        x, y = shapely.get_coordinates(inner).astype(int).clip(0, np.subtract(torus.size, 1)).T
        return shapely.union_all(faces[shore.dry[y, x] & self.frame.contains(inner)])

    def _polygons_inside(self, shapes: Iterable[Geometry]) -> Geometry:
        copies = [
            _shifted(shape, shift) & self.frame
            for shape in shapes
            if not shape.is_empty
            for shift in self.plane.torus.ghosts(np.reshape(shape.bounds, (2, 2)))
        ]
        return _polygons_of(copies)

    def _line_inside(self, points: Points) -> Geometry:
        """Its parts keep the line's direction and order."""
        torus = self.plane.torus
        points = snap(np.where(torus.wraps, points, np.clip(points, 0, torus.size)))
        line = shapely.LineString(points)
        if not line.length:
            return shapely.LineString()
        if self.frame.covers(line):
            return line
        parts = [
            (line.project(_shifted(part.interpolate(0.5, normalized=True), -shift)), part)
            for shift in torus.ghosts(points, margin=1)
            for part in shapely.get_parts(
                shapely.clip_by_rect(_shifted(line, shift), *self.frame.bounds)
            )
            if part.length
        ]
        ordered = [part for _, part in sorted(parts, key=lambda each: each[0])]
        return ordered[0] if len(ordered) == 1 else shapely.MultiLineString(ordered)


def _shifted(shape: Geometry, shift: Points) -> Geometry:
    return shapely.transform(shape, lambda points: points + shift) if shift.any() else shape


def _polygons_of(shapes: Geometry | list[Geometry]) -> Geometry:
    """Without the lines and points that an intersection leaves where two shapes only touch."""
    parts = shapely.get_parts(shapely.get_parts(shapes))
    return shapely.MultiPolygon([part for part in parts if part.area > 0])
