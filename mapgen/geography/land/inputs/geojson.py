"""Coasts from a GeoJSON file, projected and filled."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from mapgen.documents.json_file import JsonDocument
from mapgen.documents.text import read_text
from mapgen.errors import InputError
from mapgen.geography.land.grid import Mask
from mapgen.geography.land.inputs.pictures import MAX_BYTES, READ_SIDE
from mapgen.model.outlines import signed_area
from mapgen.model.torus import Points

SUFFIXES = (".json", ".geojson")

_MARGIN = 0.09  # of sea round the land, in the mean of its sides
_LONGEST = 2.5  # in widths: a longer land gets more sea beside it
_WIDEST_REGION = np.radians(75)  # from the middle; beyond it, the land is drawn as a world map


def read_coasts(path: Path) -> Mask:
    """The land, with north at the top."""
    data = JsonDocument(read_text(path, MAX_BYTES), path.name).data
    try:
        polygons = [[_ring(ring) for ring in rings] for rings in _polygons(data) if rings]
    except (TypeError, ValueError, KeyError, IndexError, RecursionError) as error:
        raise InputError(f"{path.name} is not GeoJSON, or its coordinates are damaged") from error
    if not polygons:
        raise InputError(f"{path.name} has no Polygon, MultiPolygon or closed line to take as land")
    rings = [ring for polygon in polygons for ring in polygon]
    points = _projected(np.concatenate(rings)) * (1, -1)
    if not np.ptp(points, axis=0).all():
        raise InputError(f"the shapes in {path.name} have no area")
    size, pixels = _framed(points)
    lines = iter(np.split(pixels, np.cumsum([len(ring) for ring in rings])))
    return _filled([[next(lines) for _ in polygon] for polygon in polygons], size)


def _polygons(entry: Any) -> Iterator[list[Any]]:
    """Each as its outline and then its holes."""
    match entry and entry["type"]:
        case "FeatureCollection" | "GeometryCollection":
            for part in entry.get("features") or entry.get("geometries") or []:
                yield from _polygons(part)
        case "Feature":
            yield from _polygons(entry["geometry"])
        case "Polygon":
            yield entry["coordinates"]
        case "MultiPolygon":
            yield from entry["coordinates"]
        case "LineString" | "MultiLineString" as kind:
            lines = [entry["coordinates"]] if kind == "LineString" else entry["coordinates"]
            yield from ([line] for line in lines if len(line) > 3 and line[0] == line[-1])


def _ring(positions: list[Any]) -> Points:
    ring = np.array([position[:2] for position in positions], dtype=float)
    if ring.ndim != 2 or ring.shape[1] != 2 or len(ring) < 3 or not (np.abs(ring) < 1e12).all():
        raise ValueError
    return ring


def _projected(points: Points) -> Points:
    """Degrees on a plane: a region in equal areas round its middle, and a world after Miller."""
    if (np.abs(points) > (360, 90.01)).any():
        return points  # projected already
    east, north = np.radians(points).T
    on_globe = np.stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])
    middle = on_globe.min(axis=1) + on_globe.max(axis=1)
    middle /= max(float(np.linalg.norm(middle)), 1e-9)
    nearness = middle @ on_globe
    if nearness.min() < np.cos(_WIDEST_REGION):
        return np.column_stack([east, 1.25 * np.arcsinh(np.tan(0.8 * north))])
    turn = np.arctan2(middle[1], middle[0])
    eastward = np.array([-np.sin(turn), np.cos(turn), 0])
    axes = np.stack([eastward, np.cross(middle, eastward)])
    return np.asarray((axes @ on_globe * np.sqrt(2 / (1 + nearness))).T)


def _framed(points: Points) -> tuple[tuple[int, int], Points]:
    extent = np.ptp(points, axis=0)
    frame = extent + 2 * _MARGIN * extent.mean()
    frame = np.maximum(frame, frame.max() / _LONGEST)
    scale = READ_SIDE / frame.max()
    width, height = np.rint(frame * scale).astype(int).tolist()
    return (width, height), (points - points.min(axis=0) + (frame - extent) / 2) * scale


def _filled(polygons: list[list[Points]], size: tuple[int, int]) -> Mask:
    """The largest first, so that a land in another's hole stays."""
    pen = ImageDraw.Draw(image := Image.new("1", size))
    for outline, *holes in sorted(polygons, key=lambda rings: -abs(signed_area(rings[0]))):
        pen.polygon(outline.ravel().tolist(), fill=1)
        for hole in holes:
            pen.polygon(hole.ravel().tolist(), fill=0, outline=1)
    return np.array(image)
