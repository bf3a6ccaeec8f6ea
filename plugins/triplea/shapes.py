"""Provinces as TripleA's polygons: in whole pixels, inside the picture, and without holes."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage

from mapgen import Plane, Province

Mask = NDArray[np.bool_]

_OVERLAP = 1.2  # pixels by which a cape reaches into its province, to leave no gap
_SPECK = 200  # square pixels; a smaller hole is filled


def territory_parts(
    plane: Plane, painted_land: Mask, size: tuple[int, int]
) -> list[list[shapely.Polygon]]:
    """Each province's parts on a picture of that size, largest first."""
    capes = _capes(plane, painted_land)
    all_capes = shapely.STRtree([cape for own in capes.values() for cape in own])
    picture, scale = shapely.box(0, 0, *size), np.divide(size, plane.torus.size)
    territories = []
    for province in plane.provinces:
        shape = shapely.union_all([*_copies(plane, province), *capes[province.id]])
        if province.terrain.is_water:
            shape -= shapely.union_all(all_capes.geometries[all_capes.query(shape)])
        parts = without_holes(shapely.transform(shape, lambda points: points * scale) & picture)
        territories.append(sorted(parts, key=lambda part: -part.area))
    return territories


def _copies(plane: Plane, province: Province) -> Iterator[shapely.Polygon]:
    """A province across a seam shows on both sides."""
    for outline, *holes in plane.polygons([province]):
        for shift in plane.torus.ghosts(outline):
            copy = shapely.Polygon(outline + shift, [hole + shift for hole in holes])
            yield from _polygons(shapely.make_valid(copy))


def _capes(plane: Plane, painted_land: Mask) -> dict[int, list[shapely.Geometry]]:
    """By province id, the land that the picture shows beyond a province's border with the sea.

    It must take its owner's colour too. Islets stay a part of the sea.
    """
    owners = plane.ownership()
    is_sea = np.array([each.terrain.is_water for each in plane.provinces])[owners]
    ashore = painted_land & ~is_sea
    pieces, _ = ndimage.label(painted_land & is_sea)
    capes = defaultdict(list)
    for number, bounds in enumerate(ndimage.find_objects(pieces), 1):
        rows, columns = (slice(max(each.start - 1, 0), each.stop + 1) for each in bounds)
        piece = pieces[rows, columns] == number
        root = ndimage.binary_dilation(piece) & ashore[rows, columns]
        if root.any():
            nearest = ndimage.distance_transform_edt(~root, None, False, return_indices=True)
            holders = owners[rows, columns][tuple(nearest)]
            for holder in np.unique(holders[piece]).tolist():
                capes[holder].append(
                    _traced(piece & (holders == holder), columns.start, rows.start)
                )
    return capes


def _traced(mask: Mask, left: int, top: int) -> shapely.Geometry:
    y, x = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    runs = shapely.box(left + x[::2], top + y[::2], left + x[1::2], top + y[::2] + 1)
    return shapely.union_all(runs).simplify(0.9).buffer(_OVERLAP, quad_segs=2)


def without_holes(shape: shapely.Geometry) -> Iterator[shapely.Polygon]:
    """In whole pixels. A part with a hole is cut in two through the hole."""
    for part in _polygons(shape):
        for rounded in _polygons(shapely.set_precision(part, 1)):
            holes = [ring for ring in rounded.interiors if shapely.Polygon(ring).area > _SPECK]
            if not holes:
                yield shapely.Polygon(rounded.exterior).simplify(0)
                continue
            left, top, right, bottom = rounded.bounds
            cut = round(holes[0].centroid.x)
            yield from without_holes(rounded & shapely.box(left, top, cut, bottom))
            yield from without_holes(rounded & shapely.box(cut, top, right, bottom))


def _polygons(shape: shapely.Geometry) -> list[shapely.Polygon]:
    return [part for part in shapely.get_parts(shapely.get_parts(shape)) if part.area]
