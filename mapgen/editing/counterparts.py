"""Which place of a map is which in its next version. An edit copies them, or makes them anew."""

from collections import defaultdict
from collections.abc import Callable, Hashable

import numpy as np

from mapgen.model.places import Lane, Place, Region, River, Road, Town, ends_of, kind_of
from mapgen.model.plane import Plane


def place_label(place: Place) -> str:
    if place.name:
        return place.name
    if isinstance(place, Road | Lane):
        a, b = ends_of(place)
        if a.name and b.name:
            return f"the {kind_of(place)} from {a.name} to {b.name}"
    return f"an unnamed {kind_of(place)}"


def counterparts(before: Plane, after: Plane) -> dict[Place, Place]:
    """For each old place that is still there, the new one."""
    found: dict[Place, Place] = {}

    def match(old: list[Place], new: list[Place], key_of: Callable[[Place], Hashable]) -> None:
        taken, waiting = set(found.values()), defaultdict[object, list[Place]](list)
        for place in (each for each in new if each not in taken):
            waiting[type(place), key_of(place)].append(place)
        for place in (each for each in old if each not in found):
            if alike := waiting[type(place), key_of(place)]:
                found[place] = alike.pop(0)

    def ends(way: Place) -> Hashable:
        assert isinstance(way, Road | Lane)
        if isinstance(way, Lane):
            return way.ends
        return frozenset(found.get(town, town) for town in (way.a, way.b))

    old: list[Place] = [*before.regions, *before.towns, *before.rivers]
    new: list[Place] = [*after.regions, *after.towns, *after.rivers]
    match(old, new, lambda place: (place.name, _ground(place)))
    match(old, new, lambda place: place.name or place)
    match(old, new, _ground)
    match([*before.roads, *before.lanes], [*after.roads, *after.lanes], ends)
    return found


def _ground(place: Place) -> Hashable:
    if isinstance(place, Town):
        return place.x, place.y
    if isinstance(place, River):
        return np.asarray(place.line, dtype=float).tobytes()
    assert isinstance(place, Region)
    return place.kind, frozenset(each.id for each in place.provinces)
