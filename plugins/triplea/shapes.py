"""Provinces as TripleA's polygons: in whole pixels, inside the picture, and without holes."""

from collections.abc import Iterator

import numpy as np
import shapely

from mapgen import Plane, Province


def parts_of(plane: Plane, province: Province, size: tuple[int, int]) -> list[shapely.Polygon]:
    """On a picture of that size, largest first. A seam cuts a province into parts."""
    picture, scale = shapely.box(0, 0, *size), np.divide(size, plane.torus.size)
    parts: list[shapely.Polygon] = []
    for outline, *holes in plane.polygons([province]):
        for shift in plane.torus.ghosts(outline):
            shell, *inner = ((ring + shift) * scale for ring in (outline, *holes))
            shape = shapely.make_valid(shapely.Polygon(shell, inner)) & picture
            parts += _without_holes(shape)
    return sorted(parts, key=lambda part: -part.area)


def _without_holes(shape: shapely.Geometry) -> Iterator[shapely.Polygon]:
    """A part with a hole is cut in two through the hole."""
    for part in _polygons(shape):
        for rounded in _polygons(shapely.set_precision(part, 1)):
            if not rounded.interiors:
                yield rounded.simplify(0)
                continue
            left, top, right, bottom = rounded.bounds
            cut = int(rounded.interiors[0].centroid.x)
            yield from _without_holes(rounded & shapely.box(left, top, cut, bottom))
            yield from _without_holes(rounded & shapely.box(cut, top, right, bottom))


def _polygons(shape: shapely.Geometry) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(shapely.get_parts(shape)) if part.area]
