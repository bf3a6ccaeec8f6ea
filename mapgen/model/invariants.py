"""What must hold of a world after every stage, and of every world that is loaded."""

import json
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from itertools import compress
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import shapely

from mapgen.model import outlines
from mapgen.model.border import MIN_BORDER_LENGTH, Border
from mapgen.model.decorations import Label, Shape
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.kinds import BorderKind, Climate, MagicPath, Size, Terrain
from mapgen.model.parts import Connection, Province
from mapgen.model.place_faults import place_faults
from mapgen.model.places import Lane
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

MAX_PIXELS = 200_000_000
MAX_SIDE = 30_000
MAX_PROVINCES = 10_000  # of one plane
MAX_PLANES = 8
MAX_POPULATION = 50_000
MAX_NAME = 1000


class Problem(NamedTuple):
    path: tuple[str | int, ...]
    """Where it lies, as keys of `world.json`."""
    message: str

    def within(self, *path: str | int) -> "Problem":
        return Problem((*path, *self.path), self.message)


def plain_data(value: Any) -> Any:
    """For `json.dumps`: numpy's numbers and arrays count as plain data."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} cannot be stored")


def tidy(world: World) -> None:
    """Finish what a stage plainly meant: words become enums, and water has no rivers or roads."""
    for plane in world.planes:
        for province in plane.provinces:
            province.terrain = _member(Terrain, province.terrain)
            province.size = _member(Size, province.size)
            province.climate = _member(Climate, province.climate)
            if isinstance(province.site_paths, list | tuple):
                paths = (_member(MagicPath, path) for path in province.site_paths)
                province.site_paths = tuple(dict.fromkeys(paths))
        known = all(isinstance(province.terrain, Terrain) for province in plane.provinces)
        connections = [each for _, _, each in plane.graph.edges(data="connection")]
        lanes = [each for each in plane.lanes if _joins_own_provinces(plane, each)]
        for link in [*connections, *lanes]:
            if known and isinstance(link, Connection | Lane):
                link.kind = _member(BorderKind, link.kind)
                if not plane.allows_kind(link):
                    link.kind = BorderKind.OPEN
        forget_irregular_chunks(plane)


def _joins_own_provinces(plane: Plane, lane: object) -> bool:
    return isinstance(lane, Lane) and all(
        isinstance(end, Province) and end in plane.provinces[end.id : end.id + 1]
        for end in (lane.a, lane.b)
    )


def forget_irregular_chunks(plane: Plane) -> None:
    """Stop declaring chunks once a start has left its cell."""
    starts = [province for province in plane.provinces if province.start is not None]
    if plane.lattice and plane.lattice.chunk and all(start.cell for start in starts):
        chunks, cells = {start.chunk for start in starts}, {start.cell for start in starts}
        if len(cells) > 1 or len(chunks) < len(starts):
            plane.lattice = replace(plane.lattice, chunk=None, stagger=0)


def _member(kinds: Any, value: Any) -> Any:
    return kinds._value2member_map_.get(value, value) if isinstance(value, str) else value


def structure_problems(world: World) -> Iterator[Problem]:
    """What is wrong, borders' shapes aside. Later checks rely on earlier ones: take the first."""
    if not 1 <= len(world.planes) <= MAX_PLANES:
        yield Problem(("planes",), f"a world has 1 to {MAX_PLANES} planes, not {len(world.planes)}")
    yield from _unstorable(world.data, "the world")
    for number, plane in enumerate(world.planes):
        yield from (problem.within("planes", number) for problem in _plane_problems(plane))
    capitals = Counter(p.start for p in world.provinces if p.start is not None)
    gates = Counter(p.gate for p in world.provinces if p.gate is not None)
    for number, plane in enumerate(world.planes):
        for province in plane.provinces:
            path = ("planes", number, "provinces", province.id)
            start, gate = province.start, province.gate
            if start is not None and start not in range(len(world.players)):
                yield Problem(path, f"start is {start}; players are 0 to {len(world.players) - 1}")
            if capitals[start or 0] > 1 and start is not None:
                yield Problem(path, f"player {start} has {capitals[start]} starts, not one")
            if gate is not None and gates[gate] != 2:
                yield Problem(path, f"gate {gate} is in {gates[gate]} provinces, not two")
    for player in range(len(world.players)):
        if player not in capitals:
            yield Problem(("players", player), f"no province has start = {player}")


def size_problem(width: int, height: int, imported: bool = False) -> str | None:
    least = 1 if imported else 256
    if not all(
        isinstance(side, Integral) and least <= side <= MAX_SIDE for side in (width, height)
    ):
        return f"the picture is {width}x{height}; a side is a whole {least} to {MAX_SIDE} pixels"
    if width * height > MAX_PIXELS:
        return f"the picture is {width}x{height}; the limit is {MAX_PIXELS // 10**6} megapixels"
    return None


def _unstorable(data: Any, owner: str) -> Iterator[Problem]:
    try:
        if not isinstance(data, dict):
            raise TypeError("it must be a dict")
        if data:
            json.dumps(data, allow_nan=False, default=plain_data)
    except (TypeError, ValueError, RecursionError) as error:
        yield Problem(("data",), f"the data of {owner} is not plain JSON: {error}")


def _plane_problems(plane: Plane) -> Iterator[Problem]:
    is_built = not isinstance(plane, ImportedPlane)
    if too := size_problem(*plane.torus.size, imported=not is_built):
        yield Problem(("width",), too)
    if is_built and not 2 <= len(plane.provinces) <= MAX_PROVINCES:
        yield Problem(("provinces",), f"a plane has 2 to {MAX_PROVINCES} provinces")
    if [p.id for p in plane.provinces] != list(range(len(plane.graph))):
        yield Problem(("provinces",), "province ids must count up from 0, as the graph's nodes do")
    yield from _unstorable(plane.data, "a plane")
    if not all(isinstance(each, Shape | Label) for each in plane.decorations):
        yield Problem(("decorations",), "only a Shape or a Label can be drawn")
    centres: dict[tuple[int, int], int] = {}
    for province in plane.provinces:
        path = ("provinces", province.id)
        for fault in _province_faults(plane, province):
            yield Problem(path, f"province {province.id} {fault}")
        if centres.setdefault((province.x, province.y), province.id) != province.id:
            yield Problem(path, f"province {province.id} has the centre of another")
        yield from (p.within(*path) for p in _unstorable(province.data, f"province {province.id}"))
    if not all(isinstance(c, Connection) for _, _, c in plane.graph.edges(data="connection")):
        yield Problem(("connections",), "an edge has no connection; add edges with plane.connect")
    for index, connection in enumerate(plane.connections):
        path, label = ("connections", index), f"connection {connection.a.id}-{connection.b.id}"
        if wrong := _connection_fault(plane, connection):
            yield Problem(path, f"{label} {wrong}")
        yield from (problem.within(*path) for problem in _unstorable(connection.data, label))
    yield from (Problem(path, fault) for path, fault in place_faults(plane))
    for place in plane.places:
        yield from _unstorable(place.data, f"the place {place.name!r:.60}")


def _mark_faults(province: Province) -> Iterator[str]:
    paths = province.site_paths
    if not isinstance(paths, tuple) or not all(isinstance(each, MagicPath) for each in paths):
        yield f"has the site_paths {paths!r:.60}; give a list of: {', '.join(MagicPath)}"
    lines = province.commands
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        yield f"has the commands {lines!r:.60}, which are not a list of lines"
    if province.start is not None and province.no_start:
        yield "is closed to starts, so it cannot be a capital"
    if province.start is not None and "#land" in lines:
        yield "is cleared by #land, which would kill the army and god of a nation that starts there"


def _province_faults(plane: Plane, province: Province) -> Iterator[str]:
    for key, kinds in (("terrain", Terrain), ("size", Size), ("climate", Climate)):
        if not isinstance(value := getattr(province, key), kinds):
            yield f"has the {key} {value!r}; allowed: {', '.join(kinds)}"
    for key in ("x", "y", "start", "gate", "population", "chunk"):
        if not isinstance(value := getattr(province, key), int | np.integer | None):
            yield f"has {key} = {value!r}, which is not a whole number"
    if not isinstance(province.name, str) or len(province.name) > MAX_NAME:
        yield f"has the name {province.name!r:.60}, which is not text of up to {MAX_NAME} letters"
    if not (isinstance(province.look, str | None) and len(province.look or "") <= MAX_NAME):
        yield f"has the look {province.look!r:.60}, which is not a name"
    yield from _mark_faults(province)
    if not (0 <= province.x < plane.torus.width and 0 <= province.y < plane.torus.height):
        yield f"has its centre at ({province.x}, {province.y}), outside the picture"
    if not 0 <= (province.population or 0) <= MAX_POPULATION:
        yield f"has a population outside 0 to {MAX_POPULATION}"
    if province.gate is not None and province.gate < 1:
        yield "has a gate number below 1"
    if province.start is not None and province.throne:
        yield "is both a start and a throne"
    used = province.start is not None or province.throne or province.gate is not None
    if province.terrain == Terrain.WALL and used:
        yield "is a wall, which can hold no start, throne or gate"


def _connection_fault(plane: Plane, connection: Connection) -> str | None:
    if not isinstance(connection.kind, BorderKind):
        return f"has the kind {connection.kind!r}; allowed: {', '.join(BorderKind)}"
    if connection.kind != BorderKind.OPEN and not plane.allows_kind(connection):
        return f"is a {connection.kind}, which needs land on both sides; make it open"
    if connection.offset != (0, 0) and connection.offset not in plane.torus.offsets():
        return f"has the offset {connection.offset}, across an edge that does not wrap"
    if not isinstance(connection.border, Border | None):
        return "has a border that is not a mapgen.Border"
    return None


def geometry_problems(world: World) -> Iterator[Problem]:
    """Why the provinces' outlines do not tile their planes."""
    for number, plane in enumerate(world.planes):
        if not isinstance(plane, ImportedPlane):
            yield from (problem.within("planes", number) for problem in tiling_problems(plane))


def tiling_problems(plane: Plane) -> Iterator[Problem]:
    """Simple clockwise outlines that share their borders and add up to the picture must tile it."""
    connections = list(enumerate(plane.connections))
    covered = yield from outline_problems(plane, connections, plane.provinces)
    if covered is not None and abs(covered - plane.torus.width * plane.torus.height) > 0.5:
        share = covered / (plane.torus.width * plane.torus.height)
        yield Problem((), f"the provinces cover {share:.2%} of the picture, not all of it once")


def outline_problems(
    plane: Plane, connections: Sequence[tuple[int, Connection]], provinces: Sequence[Province]
) -> Generator[Problem, None, float | None]:
    """Of these numbered connections and provinces. Returns their area, if all outlines close."""
    reach = 2 * max(plane.torus.size)
    for index, connection in connections:
        path, label = ("connections", index), f"{connection.a.id}-{connection.b.id}"
        if connection.border is None:
            yield Problem(path, f"connection {label} has no border")
            return None
        if connection.border.reach > reach:
            yield Problem(path, f"border {label} lies far outside the picture")
            return None
        if connection.border.length < MIN_BORDER_LENGTH:
            yield Problem(path, f"border {label} is shorter than {MIN_BORDER_LENGTH} pixels")
    shapes, gaps = {}, {}
    for province in provinces:
        try:
            shapes[province] = plane.polygon(province)
        except outlines.BrokenOutline as error:
            gaps[province] = str(error)
    faults = gaps | _outline_faults(shapes)
    for province in filter(faults.__contains__, provinces):
        yield Problem(("provinces", province.id), faults[province])
    return None if gaps or not shapes else float(outlines.signed_areas([*shapes.values()]).sum())


def outline_fault(province: Province, points: Points) -> str | None:
    return _outline_faults({province: points}).get(province)


def _outline_faults(shapes: dict[Province, Points]) -> dict[Province, str]:
    if not shapes:
        return {}
    is_simple = outlines.signed_areas([*shapes.values()]) > 0
    polygons = np.full(len(shapes), None)
    polygons[is_simple] = outlines.as_shapely([*compress(shapes.values(), is_simple)])
    is_simple &= shapely.is_valid(polygons)
    polygons[~is_simple] = None
    holds_centre = shapely.contains_xy(polygons, [(p.x + 0.5, p.y + 0.5) for p in shapes])
    return {
        province: f"the centre of province {province.id} lies outside its borders"
        if simple
        else f"the outline of province {province.id} crosses itself"
        for province, simple in compress(zip(shapes, is_simple, strict=True), ~holds_centre)
    }


def geometry_key(world: World) -> list[Any]:
    """Equal for as long as no centre, connection or border changes."""
    return [
        (
            plane.torus,
            [(province.x, province.y) for province in plane.provinces],
            [(c.a, c.b, c.offset, c.border) for _, _, c in plane.graph.edges(data="connection")],
        )
        for plane in world.planes
    ]
