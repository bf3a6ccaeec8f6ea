"""A plane's places in `world.json`. They refer to each other by their positions in its lists."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from mapgen.model.border import snap
from mapgen.model.kinds import BorderKind
from mapgen.model.places import Lane, Place, Region, River, Road, Town
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.pipeline.worldfile.entries import PlaceEntry, PlaneEntry, Point

T = TypeVar("T")
Entry = dict[str, Any]


class MissingPlace(ValueError):
    """An entry refers to a province or a place that its plane does not have."""

    def __init__(self, path: tuple[str | int, ...], message: str) -> None:
        super().__init__(message)
        self.path = path


def stored_places(plane: Plane) -> dict[str, list[Entry]]:
    """Without the lists that are empty."""
    numbers: dict[Place | None, int] = {
        place: number
        for places in (plane.towns, plane.regions, plane.rivers)
        for number, place in enumerate(places)
    }
    towns = [
        _entry(t, x=t.x, y=t.y, province=t.province.id, population=t.population, port=bool(t.port))
        for t in plane.towns
    ]
    regions = [
        _entry(
            region,
            kind=region.kind,
            colour=region.colour,
            opacity=region.opacity,
            capital=numbers.get(region.capital),
            tongue=region.tongue,
            provinces=[province.id for province in region.provinces],
            line=_snapped(region.line),
            outline=[[snap(ring) for ring in piece] for piece in region.outline] or None,
        )
        for region in plane.regions
    ]
    rivers = [
        _entry(
            river,
            flow=float(river.flow),
            into_river=numbers[river.into] if isinstance(river.into, River) else None,
            into_region=numbers[river.into] if isinstance(river.into, Region) else None,
            line=snap(river.line),
        )
        for river in plane.rivers
    ]
    roads = [
        _entry(r, between=[numbers[r.a], numbers[r.b]], line=snap(r.line)) for r in plane.roads
    ]
    lanes = [
        _entry(
            lane,
            between=[lane.a.id, lane.b.id],
            kind=None if lane.kind == BorderKind.OPEN else lane.kind,
            ports=lane.ports and [numbers[port] for port in lane.ports],
            line=_snapped(lane.line),
        )
        for lane in plane.lanes
    ]
    lists = {"towns": towns, "regions": regions, "rivers": rivers, "roads": roads, "lanes": lanes}
    return {key: entries for key, entries in lists.items() if entries}


def _entry(place: Place, **fields: Any) -> Entry:
    entry = {
        "name": place.name,
        "label_at": place.label_at and [float(each) for each in place.label_at],
        "pinned": bool(place.pinned) or None,
        "data": place.data or None,
    }
    return {key: value for key, value in (entry | fields).items() if value is not None}


def _snapped(line: Points | None) -> Points | None:
    return None if line is None else snap(line)


def restore_places(plane: Plane, stored: PlaneEntry) -> None:
    """Raises `MissingPlace`."""
    _restore_towns(plane, stored)
    _restore_regions(plane, stored)
    _restore_rivers(plane, stored)
    _restore_roads(plane, stored)
    _restore_lanes(plane, stored)


def _restore_towns(plane: Plane, stored: PlaneEntry) -> None:
    for index, entry in enumerate(stored.towns):
        province = _item(plane.provinces, entry.province, "province", ("towns", index))
        town = Town(**_common(entry), x=entry.x, y=entry.y, province=province)
        town.population, town.port = entry.population, entry.port
        plane.towns.append(town)


def _restore_regions(plane: Plane, stored: PlaneEntry) -> None:
    for index, entry in enumerate(stored.regions):
        path = ("regions", index)
        provinces = [_item(plane.provinces, each, "province", path) for each in entry.provinces]
        region = Region(**_common(entry), kind=entry.kind, provinces=provinces)
        region.colour, region.tongue, region.line = entry.colour, entry.tongue, _points(entry.line)
        region.opacity = entry.opacity
        region.outline = [[np.array(ring) for ring in piece] for piece in entry.outline]
        if entry.capital is not None:
            region.capital = _item(plane.towns, entry.capital, "town", path)
        plane.regions.append(region)


def _restore_rivers(plane: Plane, stored: PlaneEntry) -> None:
    plane.rivers = [River(**_common(r), line=np.array(r.line), flow=r.flow) for r in stored.rivers]
    for index, (river, entry) in enumerate(zip(plane.rivers, stored.rivers, strict=True)):
        if entry.into_river is not None:
            river.into = _item(plane.rivers, entry.into_river, "river", ("rivers", index))
        elif entry.into_region is not None:
            river.into = _item(plane.regions, entry.into_region, "region", ("rivers", index))


def _restore_roads(plane: Plane, stored: PlaneEntry) -> None:
    for index, entry in enumerate(stored.roads):
        a, b = (_item(plane.towns, end, "town", ("roads", index)) for end in entry.between)
        plane.roads.append(Road(**_common(entry), a=a, b=b, line=np.array(entry.line)))


def _restore_lanes(plane: Plane, stored: PlaneEntry) -> None:
    for index, entry in enumerate(stored.lanes):
        path = ("lanes", index)
        a, b = (_item(plane.provinces, end, "province", path) for end in entry.between)
        lane = Lane(**_common(entry), a=a, b=b, kind=entry.kind, line=_points(entry.line))
        if entry.ports:
            first, second = (_item(plane.towns, end, "town", path) for end in entry.ports)
            lane.ports = first, second
        plane.lanes.append(lane)


def _common(entry: PlaceEntry) -> dict[str, Any]:
    return {name: getattr(entry, name) for name in PlaceEntry.model_fields}


def _points(line: list[Point] | None) -> Points | None:
    return None if line is None else np.array(line)


def _item(items: Sequence[T], number: int, kind: str, path: tuple[str, int]) -> T:
    if number >= len(items):
        raise MissingPlace(path, f"there is no {kind} {number} in this plane; they count from 0")
    return items[number]
