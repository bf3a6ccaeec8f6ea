"""A plane's provinces and its places as GeoJSON (RFC 7946), for web maps and GIS programs."""

import json
from collections import defaultdict
from typing import Any

import numpy as np
import shapely
from shapely import Geometry

from mapgen.art.place_shapes import shapes_of
from mapgen.art.scene.lanes import open_lanes
from mapgen.dominions.mapfile import plane_stem
from mapgen.model.invariants import plain_data
from mapgen.model.parts import Connection, Province
from mapgen.model.places import COUNTRY, Lane, Place, Region, River, Road, Town
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

DEGREES_A_PIXEL = 1 / 512  # a power of two keeps shared borders exactly equal

Json = dict[str, Any]


def write_geojson(world: World, in_degrees: bool) -> None:
    for index, plane in enumerate(world.planes):
        stem, features = plane_stem(world.name, index), _Features(world, plane, in_degrees)
        data = {"world": world.data, "plane": plane.data}
        _write(world, f"{stem}.geojson", features.of_provinces(), data=data)
        if plane.places:
            _write(world, f"{stem}_places.geojson", features.of_places())


def _write(world: World, name: str, features: list[Json], **members: object) -> None:
    collection = {"type": "FeatureCollection", "features": features, **members}
    world.output.write(name, json.dumps(collection, default=plain_data) + "\n")


class _Features:
    def __init__(self, world: World, plane: Plane, in_degrees: bool) -> None:
        self.plane, self.shapes = plane, shapes_of(world, plane)
        width, height = plane.torus.size
        self.origin = (width / 2, height / 2) if in_degrees else (0, height)
        self.scale = np.array([1, -1]) * (DEGREES_A_PIXEL if in_degrees else 1)  # north is up
        self.countries = {p: each.name for each in plane.countries for p in each.provinces}
        self.lanes: dict[Province, list[Lane]] = defaultdict(list)
        for lane in plane.lanes:
            self.lanes[lane.a].append(lane)
            self.lanes[lane.b].append(lane)

    def of_provinces(self) -> list[Json]:
        return [
            self._feature(each.id, self.shapes.of_province(each), self._of_province(each))
            for each in self.plane.provinces
        ]

    def of_places(self) -> list[Json]:
        """Areas come first and towns last, so that a viewer draws the small over the large."""
        plane = self.plane
        lanes = open_lanes(plane)
        regions = sorted(plane.regions, key=lambda each: each.kind != COUNTRY)
        return [
            self._feature(number, self.shapes.of(place), self._of_place(place))
            for number, place in enumerate(
                [*regions, *plane.rivers, *plane.roads, *lanes, *plane.towns]
            )
        ]

    def _feature(self, number: int, shape: Geometry, properties: Json) -> Json:
        placed = shapely.orient_polygons(shapely.transform(shape, self._placed))
        geometry = None if shape.is_empty else shapely.geometry.mapping(placed)
        return {"type": "Feature", "id": number, "geometry": geometry, "properties": properties}

    def _placed(self, pixels: Points) -> Points:
        placed: Points = (pixels - self.origin) * self.scale
        return placed

    def _of_province(self, province: Province) -> Json:
        links: list[Connection | Lane] = [*self.plane.around(province), *self.lanes[province]]
        return {
            "name": province.name,
            "terrain": province.terrain,
            "size": province.size,
            "start": None if province.start is None else int(province.start),
            "throne": bool(province.throne),
            "gate": None if province.gate is None else int(province.gate),
            "elevation": float(province.elevation),
            "climate": province.climate,
            "look": province.look,
            "centre": self._placed(province.centre).tolist(),
            "neighbours": sorted(link.other(province).id for link in links),
            "borders": {link.other(province).id: link.kind for link in links},
            "lanes": sorted(lane.other(province).id for lane in self.lanes[province]),
            "data": province.data,
            "border_data": {link.other(province).id: link.data for link in links if link.data},
        }

    def _of_place(self, place: Place) -> Json:
        own = self._by_kind(place)
        properties = {"kind": own.pop("kind"), "name": place.name, **own}
        return properties | {"data": place.data} if place.data else properties

    def _by_kind(self, place: Place) -> Json:
        match place:
            case Region(kind=kind) if kind == COUNTRY:
                capital = place.capital and place.capital.name
                provinces = sorted(each.id for each in place.provinces)
                return {"kind": kind, "capital": capital, "provinces": provinces}
            case Region(kind=kind):
                return {"kind": "sea" if kind == "ocean" else kind}
            case Town():
                return {
                    "kind": "town",
                    "population": place.population,
                    "country": self.countries.get(place.province),
                    "port": bool(place.port),
                }
            case River():
                into = place.into and place.into.name
                return {"kind": "river", "flow": float(place.flow), "into": into}
            case Road():
                return {"kind": "road", "from": place.a.name, "to": place.b.name}
            case Lane():
                start, end = place.ports or (place.a, place.b)
                return {"kind": "lane", "from": start.name, "to": end.name}
        raise TypeError(place)
