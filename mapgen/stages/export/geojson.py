"""The provinces as GeoJSON (RFC 7946), for web maps and GIS programs."""

import json
from typing import Any, Literal

import numpy as np
import shapely

from mapgen import Connection, Lane, Options, Plane, Province, Random, World, stage
from mapgen.dominions.mapfile import plane_stem

DEGREES_A_PIXEL = 1 / 512  # a power of two keeps shared borders exactly equal


class GeoJsonOptions(Options):
    units: Literal["degrees", "pixels"] = "degrees"
    """Degrees put the map's middle at 0, 0. Pixels count from its bottom-left corner."""


@stage("export", requires=["borders"], provides=["geojson"])
def geojson(world: World, options: GeoJsonOptions, rng: Random) -> World:
    """Write each plane as a GeoJSON file with a feature for each province."""
    for index, plane in enumerate(world.planes):
        features = [_feature(plane, province, options) for province in plane.provinces]
        collection: dict[str, Any] = {"type": "FeatureCollection", "features": features}
        collection["data"] = {"world": world.data, "plane": plane.data}
        text = json.dumps(collection, default=lambda array: array.tolist())  # data may hold numpy's
        world.output.write(f"{plane_stem(world.name, index)}.geojson", text + "\n")
    return world


def _feature(plane: Plane, province: Province, options: GeoJsonOptions) -> dict[str, Any]:
    width, height = plane.torus.size
    in_degrees = options.units == "degrees"
    origin = (width / 2, height / 2) if in_degrees else (0, height)
    scale = np.array([1, -1]) * (DEGREES_A_PIXEL if in_degrees else 1)  # north is up

    # A province that lies over a seam shows in several parts.
    outline, frame = plane.polygon(province), shapely.box(0, 0, width, height)
    copies = [shapely.Polygon(outline + shift) & frame for shift in plane.torus.ghosts(outline)]
    parts = shapely.MultiPolygon([part for part in shapely.get_parts(copies) if part.area > 0])
    placed = shapely.transform(parts, lambda points: (points - origin) * scale)
    lanes = [lane for lane in plane.lanes if province in (lane.a, lane.b)]
    links: list[Connection | Lane] = [*plane.around(province), *lanes]
    return {
        "type": "Feature",
        "id": province.id,
        "geometry": shapely.geometry.mapping(shapely.orient_polygons(placed)),
        "properties": {
            "name": province.name,
            "terrain": province.terrain,
            "size": province.size,
            "start": None if province.start is None else int(province.start),
            "throne": bool(province.throne),
            "gate": None if province.gate is None else int(province.gate),
            "elevation": float(province.elevation),
            "climate": province.climate,
            "look": province.look,
            "centre": ((province.centre - origin) * scale).tolist(),
            "neighbours": [other.id for other in plane.neighbours(province)],
            "borders": {side.other(province).id: side.kind for side in links},
            "lanes": sorted(lane.other(province).id for lane in lanes),
            "data": province.data,
            "border_data": {side.other(province).id: side.data for side in links if side.data},
        },
    }
