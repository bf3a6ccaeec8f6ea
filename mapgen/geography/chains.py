"""Tracing ranges and rivers from corner to corner along borders, and roads across them."""

import heapq
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import networkx as nx
import numpy as np

from mapgen.geography.walking import joined_by_land
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.parts import Connection, Province, Triangle
from mapgen.model.plane import Plane
from mapgen.model.stage import Random

_SPRING_HEIGHT = 1.5  # of a corner, which sums the elevations of its three provinces
_ROAD_TRIES = 8
_TOWNS = {Terrain.FARM: 0.5}  # a head start, where luck gives up to 1
_RANGE_LENGTH, _RIVER_LENGTH, _ROAD_LENGTH = (3, 7), (3, 11), (2, 4)
# Tried in turn until the quota is met: the most barriers on one capital's ring and, for rivers,
# first the fewest borders that one may have.
_RING_RANGES = (3, 6, math.inf)
_RIVER_TRIES = ((5, 6), (3, 6), (3, 9), (2, math.inf))
# In heights of a corner: what it is worth to a range to keep its course, and what luck adds.
_STRAIGHT_ON, _LUCK = 0.3, 0.4
_HIGHLAND = 1.5  # likewise, to run along a highland
_UPHILL = 12  # the cost of each height that a river would have to climb


@dataclass(eq=False)
class Corner:
    provinces: tuple[Province, ...]
    sides: tuple[Connection, ...]
    height: float
    """From -3 to 3: the sum of its provinces' elevations, or the like from the ground under it."""

    @cached_property
    def is_shore(self) -> bool:
        return any(province.terrain.is_water for province in self.provinces)

    @property
    def highlands(self) -> int:
        return sum(province.terrain == Terrain.HIGHLAND for province in self.provinces)

    @property
    def has_river(self) -> bool:
        return any(side.kind.has_river for side in self.sides)

    @property
    def has_mountains(self) -> bool:
        return any(side.kind.has_mountains for side in self.sides)


def is_free(connection: Connection) -> bool:
    """Nothing lies on it yet, and something may: capitals' borders stay open."""
    ends = (connection.a, connection.b)
    return (
        connection.kind == BorderKind.OPEN
        and connection.on_land
        and not connection.pinned
        and all(end.start is None for end in ends)
    )


def add_features(
    plane: Plane,
    rng: Random,
    *,
    rivers: float,
    bridges: float,
    ranges: float,
    passes: float,
    roads: float,
) -> None:
    """Ranges, rivers and roads as shares of the land's borders, with those that it has already."""
    kinds = [connection.kind for connection in plane.connections if connection.on_land]
    tracer = ChainTracer(plane, rng)
    for chain in tracer.ranges(round(ranges * len(kinds)) - sum(k.has_mountains for k in kinds)):
        for side in _spaced(chain, 1 - passes, rng):
            side.kind = BorderKind.CLIFF
            if not joined_by_land(plane, [side.a, side.b]):
                side.kind = BorderKind.PASS
    tracer.rivers(round(rivers * len(kinds)) - sum(k.has_river for k in kinds), bridges)
    tracer.roads(round(roads * len(kinds)))


class ChainTracer:
    """Adds chains of borders to a plane. Each method adds about as many borders as it is asked to.

    With `stand_in`, every connection is represented by the one that it names, so that a chain
    can be traced once for all the chunks of a symmetric map.
    """

    def __init__(
        self, plane: Plane, rng: Random, stand_in: Callable[[Connection], Connection] = lambda c: c
    ) -> None:
        self.plane, self.rng, self.stand_in = plane, rng, stand_in
        distinct = {}
        triangles = plane.triangles()
        for triangle, height in zip(triangles, _heights(plane, triangles), strict=True):
            sides = tuple(map(stand_in, triangle.sides))
            distinct[frozenset(sides)] = Corner(triangle.provinces, sides, height)
        self.corners = list(distinct.values())
        self.ends: dict[Connection, list[Corner]] = {}
        for corner in self.corners:
            for side in corner.sides:
                self.ends.setdefault(side, []).append(corner)
        self.rings = [
            {way for province in plane.neighbours(capital) for way in plane.around(province)}
            for capital in plane.provinces
            if capital.start is not None
        ]
        """For each capital, the borders of the provinces round it."""
        across = math.isqrt(len(self.corners) // 2)
        self.range_length = _RANGE_LENGTH[0], max(_RANGE_LENGTH[1], across // 4)
        self.longest_river = max(_RIVER_LENGTH[1], across // 3)

    def _encloses_a_ring(self, chain: list[Connection], most: float) -> bool:
        """With this chain, a capital that it passes would have over `most` barriers on its ring."""
        return any(
            sum(side.kind.is_barrier or side in chain for side in ring) > most
            for ring in self.rings
            if not ring.isdisjoint(chain)
        )

    def beyond(self, corner: Corner, side: Connection) -> Corner | None:
        return next((other for other in self.ends[side] if other is not corner), None)

    def _highest_first(self, luck: float, for_highland: float = 0) -> list[Corner]:
        inland = [corner for corner in self.corners if not corner.is_shore]
        return sorted(
            inland, key=lambda c: -c.height - for_highland * c.highlands - luck * self.rng.random()
        )

    def _length(self, span: tuple[int, int], left: int) -> int:
        return min(int(self.rng.integers(span[0], span[1] + 1)), max(left, span[0]))

    def ranges(self, count: int) -> list[list[Connection]]:
        """New ranges, all passes as yet, each as its borders in order."""
        chains = []
        for most, corner in product(_RING_RANGES, self._highest_first(0.7, _HIGHLAND / 2)):
            if count < 2:
                break
            chain = self._range_from(corner, self._length(self.range_length, count))
            while len(chain) > _RANGE_LENGTH[0] and not _touches_highland(chain[-1]):
                chain.pop()
            if len(chain) >= _RANGE_LENGTH[0] and not self._encloses_a_ring(chain, most):
                for side in chain:
                    side.kind = BorderKind.PASS
                chains.append(chain)
                count -= len(chain)
        return chains

    def _range_from(self, corner: Corner, length: int) -> list[Connection]:
        """A fairly straight run of free borders along high ground, clear of other chains."""
        chain: list[Connection] = []
        passed, turn = [corner], 1
        entry = int(self.rng.integers(3))
        while len(chain) < length and not (corner.has_river or corner.has_mountains):
            ways = []
            for swerve in (1, -1) if chain else (1, -1, 0):
                side = corner.sides[(entry + swerve) % 3]
                onward = self.beyond(corner, side)
                clear = onward and not (onward.has_river or onward.has_mountains)
                if onward and clear and onward not in passed and is_free(side):
                    # Turning left and right by turns leads straight on.
                    appeal = _STRAIGHT_ON * (swerve != turn) + _LUCK * self.rng.random()
                    appeal += _HIGHLAND * _touches_highland(side)
                    ways.append((appeal + onward.height, swerve, side, onward))
            if not ways:
                break
            _, turn, side, onward = max(ways, key=lambda way: way[0])
            chain.append(side)
            passed.append(onward)
            corner, entry = onward, onward.sides.index(side)
        return chain

    def rivers(self, count: int, bridges: float) -> None:
        """Rivers from high ground to the sea or into another river; without a sea, to a pond."""
        has_sea = any(corner.is_shore for corner in self.corners)
        costs = {side: 1 + 2 * self.rng.random() for side in self.ends}
        sources = self._highest_first(luck=1.0)
        sources.sort(
            key=lambda corner: not (corner.has_mountains or corner.height >= _SPRING_HEIGHT)
        )
        for shortest, most in _RIVER_TRIES:
            courses = self._downhill(costs)
            for source in sources:
                if count < 2:
                    return
                if source.has_river:
                    continue
                chain = _follow(courses, source)
                if not chain and not has_sea:
                    chain = self._range_from(source, self._length(_RIVER_LENGTH, count))
                fits = shortest <= len(chain) <= min(self.longest_river, count + 1)
                if fits and not self._encloses_a_ring(chain, most):
                    for side in chain:
                        side.kind = BorderKind.RIVER
                    for side in _spaced(chain, bridges, self.rng):
                        side.kind = BorderKind.BRIDGE
                    count -= len(chain)

    def lead_rivers_to_the_sea(self) -> None:
        """Carry on each river that stops short of water, by the shortest way over free borders."""
        joins = nx.Graph(
            (*ends, {"side": side}) for side, ends in self.ends.items() if len(ends) == 2
        )
        rivers = joins.edge_subgraph(e[:2] for e in joins.edges(data="side") if e[2].kind.has_river)
        ways = joins.edge_subgraph(e[:2] for e in joins.edges(data="side") if is_free(e[2])).copy()
        if not (shores := [corner for corner in ways if corner.is_shore]):
            return
        paths = nx.multi_source_dijkstra_path(ways, shores)
        for river in list(nx.connected_components(rivers)):
            tips = [c for c in self.corners if c in river and rivers.degree[c] == 1 and c in paths]
            if tips and not any(corner.is_shore for corner in river):
                for one, other in pairwise(min((paths[tip] for tip in tips), key=len)):
                    ways.edges[one, other]["side"].kind = BorderKind.RIVER

    def _downhill(self, costs: dict[Connection, float]) -> dict[Corner, tuple[Connection, Corner]]:
        """For each corner, the next border and corner on the easiest way to existing water."""
        numbers = {corner: number for number, corner in enumerate(self.corners)}
        best = {c: 0.0 for c in self.corners if _takes_river(c)}
        queue = [(0.0, numbers[corner]) for corner in best]
        courses = {}
        while queue:
            cost, number = heapq.heappop(queue)
            corner = self.corners[number]
            if cost > best[corner] or corner.has_mountains:  # a river may rise in a range, no more
                continue
            for side in corner.sides:
                above = self.beyond(corner, side)
                if above and is_free(side) and not (above.is_shore or above.has_river):
                    climb = cost + costs[side] + max(corner.height, 0)
                    climb += _UPHILL * max(corner.height - above.height, 0)
                    if climb < best.get(above, math.inf):
                        best[above], courses[above] = climb, (side, corner)
                        heapq.heappush(queue, (climb, numbers[above]))
        return courses

    def roads(self, count: int) -> None:
        """Roads that run on from province to province, best from farmland, and lead somewhere."""
        towns = sorted(
            (province for province in self.plane.provinces if province.terrain.is_land),
            key=lambda province: self.rng.random() - _TOWNS.get(province.terrain, 0),
        )
        for town in towns:
            if count < 1:
                return
            if BorderKind.ROAD not in self.plane.border_kinds(town):
                length = self._length(_ROAD_LENGTH, count)
                tried = [self._road_from(town, length) for _ in range(_ROAD_TRIES)]
                chain, _ = max(tried, key=lambda road: (len(road[0]), self._appeal(road[1])))
                if len(chain) >= _ROAD_LENGTH[0]:
                    for connection in chain:
                        connection.kind = BorderKind.ROAD
                    count -= len(chain)

    def _appeal(self, end: Province) -> int:
        """A road should end at another road, at farms or at the sea."""
        joins = BorderKind.ROAD in self.plane.border_kinds(end)
        is_port = any(each.terrain.is_water for each in self.plane.neighbours(end))
        return 2 * joins + (end.terrain == Terrain.FARM) + is_port

    def _road_from(self, province: Province, length: int) -> tuple[list[Connection], Province]:
        """Its borders, and the province where it ends."""
        chain: list[Connection] = []
        behind: set[Province] = set()
        while len(chain) < length:
            ways = [
                way
                for way in self.plane.around(province)
                if is_free(self.stand_in(way))
                and self.stand_in(way) not in chain
                and way.other(province) not in behind
            ]
            if not ways:
                break
            way = ways[self.rng.integers(len(ways))]
            chain.append(self.stand_in(way))
            behind.update([province, *self.plane.neighbours(province)])
            province = way.other(province)
        return chain, province


def _touches_highland(side: Connection) -> bool:
    return Terrain.HIGHLAND in (side.a.terrain, side.b.terrain)


def _heights(plane: Plane, triangles: list[Triangle]) -> list[float]:
    """A ground has crests and valleys between the centres, which ranges and rivers should find."""
    heights = np.array([sum(each.elevation for each in t.provinces) for t in triangles])
    if plane.ground and triangles:
        middles = [triangle.points.mean(axis=0) for triangle in triangles]
        heights = (heights + 3 * plane.ground.heights(plane.torus, middles)) / 2
    return list(heights.tolist())


def _takes_river(corner: Corner) -> bool:
    """A shore without a mouth, or the side of a river: a spring would only be moved upstream."""
    flowing = sum(side.kind.has_river for side in corner.sides)
    return flowing == (0 if corner.is_shore else 2)


def _follow(courses: dict[Corner, tuple[Connection, Corner]], corner: Corner) -> list[Connection]:
    """As far as the first water, if that takes a river. Some may be newer than the courses."""
    chain = []
    while corner in courses and not corner.has_river:
        side, corner = courses[corner]
        chain.append(side)
    return chain if _takes_river(corner) else []


def _spaced(chain: list[Connection], share: float, rng: Random) -> list[Connection]:
    """About `share` of a chain's borders, evenly spread along it."""
    phase = rng.random()
    return [
        side
        for place, side in enumerate(chain)
        if int(phase + (place + 1) * share) > int(phase + place * share)
    ]
