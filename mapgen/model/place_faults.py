"""What must hold of a plane's places."""

import re
from collections.abc import Iterator
from numbers import Integral, Real

import numpy as np

from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.parts import Province
from mapgen.model.places import LONGEST_NAME, Lane, Place, Region, River, Road, Town
from mapgen.model.plane import Plane

_KINDS: dict[str, type[Place]] = {
    "towns": Town,
    "regions": Region,
    "rivers": River,
    "roads": Road,
    "lanes": Lane,
}


def place_faults(plane: Plane) -> Iterator[tuple[tuple[str, int], str]]:
    """Each with the list that holds the place, and its position there."""
    own: set[object] = {*plane.provinces}
    own.update(each for key in _KINDS for each in getattr(plane, key) if isinstance(each, Place))
    for key, kind in _KINDS.items():
        for index, place in enumerate(getattr(plane, key)):
            if not isinstance(place, kind):
                yield (key, index), f"{key} holds {place!r:.60}, which is no {kind.__name__}"
                return
            for fault in _faults(plane, place, own):
                yield (key, index), f"{_called(place, kind)} {fault}"
    joined: set[tuple[int, int]] = set()
    for index, lane in enumerate(plane.lanes):
        if lane.ends in joined:
            yield ("lanes", index), f"{_called(lane, Lane)} joins what another lane joins already"
        joined.add(lane.ends)
    owners: dict[Province, Region] = {}
    for country in plane.countries:
        for province in country.provinces:
            if (other := owners.setdefault(province, country)) is not country:
                message = f"province {province.id} is in both {other.name} and {country.name}"
                yield ("regions", plane.regions.index(country)), message


def _called(place: Place, kind: type[Place]) -> str:
    if isinstance(place, Lane) and isinstance(place.a, Province) and isinstance(place.b, Province):
        return f"the lane from province {place.a.id} to {place.b.id}"
    return f"the {kind.__name__.lower()} {place.name!r:.60}"


def _faults(plane: Plane, place: Place, own: set[object]) -> Iterator[str]:
    if not isinstance(place.name, str) or len(place.name) > LONGEST_NAME:
        yield f"has a name that is not text of up to {LONGEST_NAME} letters"
    if place.label_at is not None and not _is_line([place.label_at], least=1):
        yield "has a label_at that is not an x and a y"
    if isinstance(place, Lane):
        yield from _lane_faults(plane, place, own)
    if not own.issuperset(each for each in _referred_to(place) if each is not None):
        yield "refers to a province or a place that its plane does not have"
    line = getattr(place, "line", None)
    if (line is not None or isinstance(place, River | Road)) and not _is_line(line):
        yield "has a line that is not two or more points, each [x, y]"
    if isinstance(place, Town):
        yield from _town_faults(plane, place)
    if isinstance(place, Region):
        yield from _region_faults(place)
    if isinstance(place, River) and not (isinstance(place.flow, Real) and place.flow >= 0):
        yield "has a flow that is not a number of 0 or more"


def _referred_to(place: Place) -> list[object]:
    if isinstance(place, Town):
        return [place.province]
    if isinstance(place, Region):
        return [*place.provinces, place.capital]
    if isinstance(place, River):
        return [place.into]
    if isinstance(place, Lane):
        return [place.a, place.b, *(place.ports or ())]
    return [place.a, place.b] if isinstance(place, Road) else []


def _lane_faults(plane: Plane, lane: Lane, own: set[object]) -> Iterator[str]:
    if not (isinstance(lane.a, Province) and isinstance(lane.b, Province)):
        yield "needs a Province as its a and as its b"
    elif not own.issuperset((lane.a, lane.b)):
        yield "leads out of its plane; only a gate joins two planes"
    elif lane.a is lane.b:
        yield "must join two different provinces"
    elif plane.connection(lane.a, lane.b):
        yield "joins provinces that share a border, and so are neighbours already"
    # An author may link walls, and the map keeps its links.
    elif Terrain.WALL in (lane.a.terrain, lane.b.terrain) and not isinstance(plane, ImportedPlane):
        yield "ends in a wall, which no army can enter"
    elif not isinstance(lane.kind, BorderKind):
        yield f"has the kind {lane.kind!r:.60}; allowed: {', '.join(BorderKind)}"
    elif lane.kind != BorderKind.OPEN and not plane.allows_kind(lane):
        yield f"is a {lane.kind}, which needs land at both ends; make it open"
    elif lane.ports is not None and [type(each) for each in lane.ports] != [Town, Town]:
        yield "has ports that are not two towns"


def _town_faults(plane: Plane, town: Town) -> Iterator[str]:
    if not all(isinstance(each, Integral) for each in (town.x, town.y, town.population)):
        yield "has an x, a y or a population that is not a whole number"
    elif not (0 <= town.x < plane.torus.width and 0 <= town.y < plane.torus.height):
        yield f"lies at ({town.x}, {town.y}), outside the picture"
    elif town.population < 0:
        yield "has a population below 0"


def _region_faults(region: Region) -> Iterator[str]:
    if not (isinstance(region.kind, str) and 0 < len(region.kind) <= LONGEST_NAME):
        yield "has no kind, such as 'country'"
    if not region.provinces:
        yield "has no provinces"
    if region.colour is not None and not re.fullmatch(r"#[0-9a-fA-F]{6}", str(region.colour)):
        yield f"has the colour {region.colour!r:.20}; write one like '#8a2be2'"
    if not all(piece and all(_is_line(ring, 3) for ring in piece) for piece in region.outline):
        yield "has an outline that is not a list of pieces, each a list of rings"


def _is_line(line: object, least: int = 2) -> bool:
    points = np.asarray(line, dtype=float)
    return points.shape[1:] == (2,) and len(points) >= least and bool(np.isfinite(points).all())
