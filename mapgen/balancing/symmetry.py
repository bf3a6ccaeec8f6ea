"""`symmetry: exact`: one chunk's graph, terrain and features, repeated for every player."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from typing import TypeVar

from mapgen.errors import OptionError
from mapgen.fairness.populations import fill_in_populations
from mapgen.geography.chains import ChainTracer
from mapgen.geography.seating import capitals_of
from mapgen.geography.shares import quotas
from mapgen.geography.walking import joined_by_land, moves_from
from mapgen.model.kinds import BorderKind, Realm, Size, Terrain
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.rules import USUAL_RING
from mapgen.model.stage import Random
from mapgen.model.world import World

Item = TypeVar("Item")


def _orbits(keyed: Iterable[tuple[Hashable, Item]]) -> list[list[Item]]:
    groups: dict[Hashable, list[Item]] = defaultdict(list)
    for key, item in keyed:
        groups[key].append(item)
    return list(groups.values())


def _cells(*provinces: Province) -> frozenset[tuple[int, int] | None]:
    return frozenset(province.cell for province in provinces)


def repeat_chunk(world: World, rng: Random, populations: bool) -> None:
    plane, players = world.surface, len(world.players)
    twins = {orbit[0].cell: orbit for orbit in _orbits((p.cell, p) for p in plane.provinces)}
    regular = len(world.planes) == 1 and all(len(orbit) == players for orbit in twins.values())
    if not regular or None in twins or len({capital.cell for capital in world.starts}) > 1:
        raise OptionError("symmetry", "exact needs one equal chunk a player, and no cave plane")
    counts = Counter(connection.kind for connection in plane.connections)
    for connection in plane.connections:
        connection.kind = BorderKind.OPEN
    capital = world.starts[0]
    coastal = any(player.realm == Realm.COAST for player in world.players)
    _align_diagonals(plane, capital, (world.rules.ring or USUAL_RING) + coastal, rng)
    orbits = [orbit for orbit in twins.values() if orbit[0].start is None]
    _align_terrain(plane, capital, orbits, coastal, rng)
    _align_thrones(plane, orbits)
    _align_features(plane, counts, players, rng)
    if populations:
        fill_in_populations(world)


def _align_diagonals(plane: Plane, capital: Province, degree: int, rng: Random) -> None:
    squares = _orbits(
        (frozenset([_cells(c.a, c.b), _cells(*(third for third, _ in plane.flanks(c)))]), c)
        for c in plane.connections
        if c.diagonal
    )
    wanted = degree - 4
    for index in rng.permutation(len(squares)):
        model = squares[index][int(rng.integers(len(squares[index])))]
        diagonals = [_cells(model.a, model.b), _cells(*(third for third, _ in plane.flanks(model)))]
        if any(capital.cell in cells for cells in diagonals):
            diagonals.sort(key=lambda cells: (capital.cell in cells) != (wanted > 0))
            wanted -= 1
        for connection in squares[index]:
            is_blocked = plane.link(*(third for third, _ in plane.flanks(connection)))
            if _cells(connection.a, connection.b) != diagonals[0] and not is_blocked:
                plane.flip(connection)


def _align_terrain(
    plane: Plane, capital: Province, orbits: list[list[Province]], coastal: bool, rng: Random
) -> None:
    """Give each cell one terrain and size, in the shares that the whole map had."""
    everything = [province for orbit in orbits for province in orbit]
    counts = quotas(Counter(province.terrain for province in everything), len(orbits))
    water = [kind for kind, count in counts.items() if kind.is_water for _ in range(count)]
    sizes = quotas(Counter(province.size for province in everything), len(orbits))
    land_shares = Counter(p.terrain for p in everything if p.terrain.is_land)
    likeness = {orbit[0].cell: Counter(province.terrain for province in orbit) for orbit in orbits}
    for province in everything:
        province.terrain = Terrain.PLAINS
    if coastal and not water:
        water = [Terrain.SEA]
    dry = _flood(plane, capital, orbits, water, coastal, rng)
    for kind, count in quotas(land_shares, len(dry)).items():
        dry.sort(key=lambda orbit: -likeness[orbit[0].cell][kind])
        for province in (each for orbit in dry[:count] for each in orbit):
            province.terrain = kind
        dry = dry[count:]
    drawn = rng.permutation([size for size, count in sizes.items() for _ in range(count)])
    for orbit, size in zip(orbits, drawn, strict=True):
        for province in orbit:
            province.size, province.name = Size(size), ""


def _flood(
    plane: Plane,
    capital: Province,
    orbits: list[list[Province]],
    water: list[Terrain],
    coastal: bool,
    rng: Random,
) -> list[list[Province]]:
    """Lay one sea in each chunk, if the land stays in one piece. Returns the dry cells."""
    ring = _cells(*plane.neighbours(capital))
    bays = _cells(*(way.other(capital) for way in plane.around(capital) if way.diagonal))
    dry = [orbits[index] for index in rng.permutation(len(orbits))]
    for number, kind in enumerate(water):
        bay = coastal and not number
        spots = [orbit for orbit in dry if orbit[0].cell in bays] if bay else dry
        spots = [orbit for orbit in spots if bay or orbit[0].cell not in ring]
        spots.sort(key=lambda orbit: -sum(p.terrain.is_water for p in plane.neighbours(orbit[0])))
        for orbit in spots:
            for province in orbit:
                province.terrain = kind
            if joined_by_land(plane, [p for p in plane.provinces if p.terrain.is_land]):
                dry.remove(orbit)
                break
            for province in orbit:
                province.terrain = Terrain.PLAINS
    return dry


def _align_thrones(plane: Plane, orbits: list[list[Province]]) -> None:
    capitals = capitals_of(plane)
    count = sum(province.throne for province in plane.provinces) // len(capitals)
    moves = moves_from(plane, capitals)
    ranked = sorted(
        (orbit for orbit in orbits if moves[orbit[0]] > 1),
        key=lambda orbit: (orbit[0].terrain.is_water, -moves[orbit[0]]),
    )
    for orbit in orbits:
        for province in orbit:
            province.throne = orbit in ranked[:count]


def _align_features(plane: Plane, counts: Counter[BorderKind], chunks: int, rng: Random) -> None:
    """Trace one chunk's part of the borders that the whole map had, for all chunks at once."""
    orbits = _orbits((_cells(c.a, c.b), c) for c in plane.connections)
    stand_ins: dict[Connection, Connection] = {c: orbit[0] for orbit in orbits for c in orbit}
    tracer = ChainTracer(plane, rng, stand_ins.__getitem__)
    rivers = counts[BorderKind.RIVER] + counts[BorderKind.BRIDGE]
    ranges = counts[BorderKind.PASS] + counts[BorderKind.CLIFF]
    traced = sum(map(len, tracer.ranges(round(ranges / chunks))))
    tracer.rivers(round(rivers / chunks), counts[BorderKind.BRIDGE] / max(rivers, 1))
    tracer.roads(round(counts[BorderKind.ROAD] / chunks))
    land = [province for province in plane.provinces if province.terrain.is_land]
    cliffs = round(traced * counts[BorderKind.CLIFF] / max(ranges, 1))
    for index in rng.permutation(len(orbits)):
        orbit, kind = orbits[index], orbits[index][0].kind
        closing = kind == BorderKind.PASS and cliffs > 0
        for connection in orbit:
            connection.kind = BorderKind.CLIFF if closing else kind
        if closing and not joined_by_land(plane, land):
            for connection in orbit:
                connection.kind = kind
        cliffs -= closing
