"""Finding every natural feature of a plane, and giving it the name that it had or was given."""

from collections.abc import Mapping

import networkx as nx
import numpy as np
import shapely

from mapgen.errors import OptionError
from mapgen.geography.places import features
from mapgen.geography.places.countryside import Countryside, countryside_of
from mapgen.geography.places.given import GivenName, give_in_order
from mapgen.geography.places.rivers import ends_in_water, trace_rivers
from mapgen.geography.places.waters import seas_of
from mapgen.model.places import Region, River, kind_of
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

NATURAL_KINDS = ("ocean", "sea", "lake", "island", "range", "forest", "desert")
_FARTHEST_GIVEN = 2  # in pitches, from where a preset puts a name

Feature = Region | River


def find_nature(world: World, names: Mapping[str, list[GivenName]]) -> None:
    """In place of the surface's rivers and natural regions, whose names pass to the new ones."""
    plane, countryside = world.surface, countryside_of(world)
    rivers = trace_rivers(countryside)
    mouths = np.reshape([river.line[-1] for river in rivers if not river.into], (-1, 2))
    regions = [
        *seas_of(countryside),
        *features.small_lakes_of(countryside, mouths),
        *features.islands_of(countryside),
        *features.ranges_of(plane),
        *features.covers_of(plane),
    ]
    waters = [each for each in regions if each.kind in ("ocean", "sea", "lake")]
    for river in rivers:
        if not river.into and ends_in_water(countryside, river):
            river.into = _water_at(countryside, waters, river.line[-1])
    earlier = _features(plane)
    plane.regions = [each for each in plane.regions if each.kind not in NATURAL_KINDS] + regions
    plane.rivers = rivers
    _pass_names_on(countryside, earlier, _features(plane))
    if left := _give_names(plane, names):
        world.warn(f"the map has too few natural features for these names: {', '.join(left)}")


def _features(plane: Plane) -> list[Feature]:
    return [*(each for each in plane.regions if each.kind in NATURAL_KINDS), *plane.rivers]


def _water_at(countryside: Countryside, waters: list[Region], mouth: Points) -> Region | None:
    """The lake there, or else the sea of that province or of the nearest one."""
    plane, province = countryside.plane, countryside.province_at(mouth)
    for lake in waters:
        is_near = lake.outline and province in lake.provinces
        if is_near and _distance(plane, lake, mouth) < 0.1 * plane.pitch:
            return lake
    around = [plane.provinces[id] for id in nx.ego_graph(plane.graph, province.id, 2)]
    near = [each for each in around if each.terrain.is_water]
    near.sort(key=lambda each: (each is not province, plane.torus.distance(each.centre, mouth)))
    return next((sea for each in near for sea in waters if each in sea.provinces), None)


def _distance(plane: Plane, feature: Feature, point: Points) -> float:
    if feature.line is not None:
        return float(plane.torus.distance(feature.line, point).min())
    assert isinstance(feature, Region)
    pieces = feature.outline or plane.polygons(feature.provinces)
    shapes = [shapely.Polygon(outline, holes) for outline, *holes in pieces]
    copies = shapely.points([point + plane.torus.shift(each) for each in plane.torus.offsets()])
    return float(shapely.distance(np.array(shapes)[:, None], copies).min())


def _pass_names_on(countryside: Countryside, earlier: list[Feature], new: list[Feature]) -> None:
    """Each goes to the feature of its kind that covers most nearly the same ground."""
    if not earlier:
        return
    grounds = {each: _ground(countryside, each) for each in earlier + new}
    holders: dict[object, list[Feature]] = {}
    for feature in new:
        for part in grounds[feature]:
            holders.setdefault(part, []).append(feature)
    matches = [
        (len(grounds[old] & grounds[each]) / len(grounds[old] | grounds[each]), old, each)
        for old in earlier
        for each in dict.fromkeys(f for part in sorted(grounds[old]) for f in holders.get(part, ()))
    ]
    matched: set[Feature] = set()
    for _, old, feature in sorted(matches, key=lambda match: -match[0]):
        if matched.isdisjoint((old, feature)):
            matched |= {old, feature}
            feature.take_name_of(old)


def _ground(countryside: Countryside, feature: Feature) -> set[tuple[str, int]]:
    """Cells for what has a shape of its own, and else provinces. Seas and oceans are one kind."""
    kind = kind_of(feature).replace("ocean", "sea")
    if isinstance(feature, Region) and not feature.outline:
        return {(kind, -1 - province.id) for province in feature.provinces}
    line = feature.outline[0][0] if isinstance(feature, Region) else feature.line
    return {(kind, cell) for cell in countryside.cells_at(line).tolist()}


def _give_names(plane: Plane, names: Mapping[str, list[GivenName]]) -> list[str]:
    """By kind. A name with `at` goes to the nearest feature, and the others to the largest.

    Returns the names for which the map has too few features.
    """
    left = []
    for kind, given in names.items():
        own = [each for each in _features(plane) if kind_of(each) == kind]
        alike = ("sea", "ocean") if kind in ("sea", "ocean") else (kind,)
        free = [each for each in _features(plane) if kind_of(each) in alike]
        for index, entry in enumerate(given):
            if entry.at:
                distances = [_distance(plane, each, entry.pixel(plane)) for each in free]
                if min(distances, default=np.inf) > _FARTHEST_GIVEN * plane.pitch:
                    message = f"there is no unnamed {kind} near where '{entry.name}' should be"
                    advice = "Build without this name to see what lies there"
                    raise OptionError(f"names.{kind}.{index}.at", f"{message}. {advice}")
                entry.give_to(free.pop(int(np.argmin(distances))))
        left += [entry.name for entry in give_in_order(given, list(own))]
    return left
