"""Tracing ranges and rivers from corner to corner along borders, and roads across them."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from operator import attrgetter, itemgetter

import networkx as nx
import numpy as np

from mapgen.geography.land.crests import crests_on
from mapgen.geography.walking import joined_by_land
from mapgen.model.ground import between_cells
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.parts import Connection, Province, Triangle
from mapgen.model.plane import Plane
from mapgen.model.stage import Random

_ROAD_TRIES = 8
_TOWNS = {Terrain.FARM: 0.5}  # a head start, where luck gives up to 1
_RANGE_LENGTH, _RIVER_LENGTH, _ROAD_LENGTH = (3, 7), (3, 11), (2, 4)
# Tried in turn until the quota is met: the fewest borders of a chain, the most barriers on one
# capital's ring, and whether chains keep apart.
_RANGE_TRIES = ((5, 4, True), (3, 6, True), (3, 6, False), (3, math.inf, False))
_LONG_RANGES = (7, 5, True)  # first, on a ground; on a lattice they would slow the balancing
_RIVER_TRIES = ((5, 6, True), (3, 6, True), (3, 9, False), (2, math.inf, False))
# In heights of a corner: what it is worth to a range to keep its course, and what luck adds.
_STRAIGHT_ON, _LUCK = 1.2, 0.4
_HIGHLAND = 1.5  # likewise, to run along a highland
_MOUNTAIN_SPRING, _DRY_SPRING = 2, 0.6  # to a river's source: a range, and each waste less
_FAR_SPRING = 0.3  # and each border between it and the sea
_RIDGE = 1.3  # a crest that carries a range on beyond the highlands
_MOST_CURL, _LONGEST_LOW = 1, 3  # a range's borders: too many round a province, and off highlands
_MOST_UNLIKELY = 3  # borders of a river
_GATHERING, _GATHERING_ROUNDS = 0.5, 3  # the first is a power of the corners that are drained
_UPHILL = 12  # the cost of each height that a river would have to climb
_KIND = attrgetter("kind")
_RIVERS = {kind for kind in BorderKind if kind.has_river}
_RANGES = {kind for kind in BorderKind if kind.has_mountains}


@dataclass(eq=False)
class Corner:
    provinces: tuple[Province, ...]
    sides: tuple[Connection, ...]
    height: float
    """From -3 to 3: the sum of its provinces' elevations, or the like from the ground under it."""
    crest: float
    """Likewise, how well a range suits it."""

    @cached_property
    def is_shore(self) -> bool:
        return any(province.terrain.is_water for province in self.provinces)

    @property
    def highlands(self) -> int:
        return sum(province.terrain == Terrain.HIGHLAND for province in self.provinces)

    @cached_property
    def wastes(self) -> int:
        return sum(province.terrain == Terrain.WASTE for province in self.provinces)

    @property
    def has_river(self) -> bool:
        return not _RIVERS.isdisjoint(map(_KIND, self.sides))

    @property
    def has_mountains(self) -> bool:
        return not _RANGES.isdisjoint(map(_KIND, self.sides))


Courses = dict[Corner, tuple[Connection, Corner]]
"""For each corner, the next border and corner downstream. Each comes after those below it."""
WaysUp = dict[Corner, list[tuple[Connection, Corner]]]
"""For each corner, the borders by which a river may come to it, and the corners that they leave."""


def is_free(connection: Connection) -> bool:
    """Nothing lies on it yet, and something may: capitals' borders stay open."""
    return (
        connection.kind == BorderKind.OPEN
        and not connection.pinned
        and connection.a.start is None
        and connection.b.start is None
        and connection.on_land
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
        for triangle, height, crest in zip(triangles, *_heights(plane, triangles), strict=True):
            sides = tuple(map(stand_in, triangle.sides))
            distinct[frozenset(sides)] = Corner(triangle.provinces, sides, height, crest)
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
        if plane.ground:  # its crests and valleys say where chains end
            self.range_length = max(_RANGE_LENGTH[1], across // 2), max(_RANGE_LENGTH[1], across)
            self.longest_river = max(_RIVER_LENGTH[1], 2 * across)

    def _encloses_a_ring(self, chain: list[Connection], most: float) -> bool:
        """With this chain, a capital that it passes would have over `most` barriers on its ring."""
        return any(
            sum(side.kind.is_barrier or side in chain for side in ring) > most
            for ring in self.rings
            if not ring.isdisjoint(chain)
        )

    def beyond(self, corner: Corner, side: Connection) -> Corner | None:
        for other in self.ends[side]:
            if other is not corner:
                return other
        return None

    def _inland(self, appeal: Callable[[Corner], float], luck: float) -> list[Corner]:
        """The corners away from the shore, the most appealing first."""
        inland = [corner for corner in self.corners if not corner.is_shore]
        return sorted(inland, key=lambda corner: -appeal(corner) - luck * self.rng.random())

    def _length(self, span: tuple[int, int], left: int) -> int:
        return min(int(self.rng.integers(span[0], span[1] + 1)), max(left, span[0]))

    def ranges(self, count: int) -> list[list[Connection]]:
        """New ranges, all passes as yet, each as its borders in order."""
        chains = []
        summits = self._inland(lambda c: c.crest + _HIGHLAND / 2 * c.highlands, luck=0.7)
        tries = (_LONG_RANGES, *_RANGE_TRIES) if self.plane.ground else _RANGE_TRIES
        for (shortest, most, keeps_apart), summit in product(tries, summits):
            if count < 2:
                break
            if shortest > _RANGE_LENGTH[0] and (count < shortest or not summit.highlands):
                continue
            chain = self._range_over(summit, self._length(self.range_length, count), keeps_apart)
            while len(chain) > shortest and self._encloses_a_ring(chain, most):
                chain.pop(0 if self._crest_of(chain[0]) < self._crest_of(chain[-1]) else -1)
            for end in (0, -1):
                while len(chain) > shortest and not self._is_high(chain[end]):
                    chain.pop(end)
            if len(chain) >= shortest and not self._encloses_a_ring(chain, most):
                for side in chain:
                    side.kind = BorderKind.PASS
                chains.append(chain)
                count -= len(chain)
        return chains

    def _crest_of(self, side: Connection) -> float:
        return max(corner.crest for corner in self.ends[side])

    def _is_high(self, side: Connection) -> bool:
        is_ridge = bool(self.plane.ground) and self._crest_of(side) > _RIDGE
        return is_ridge or _touches_highland(side)

    def _range_over(self, summit: Corner, length: int, keeps_apart: bool) -> list[Connection]:
        """A fairly straight run of free borders along high ground, clear of other chains.

        It grows at whichever end has the better way on. If it `keeps_apart`, it shares no
        province with another range, and does not run on through the lowlands.
        """
        chain: list[Connection] = []
        passed, beside = [summit], Counter[Province]()
        while len(chain) < length and not (summit.has_river or summit.has_mountains):
            ways = []
            for end in (0, -1):
                last = chain[:_LONGEST_LOW] if end == 0 else chain[-_LONGEST_LOW:]
                if keeps_apart and len(last) == _LONGEST_LOW and not any(map(self._is_high, last)):
                    continue
                for side, onward in self._ways_on(passed[end], keeps_apart):
                    # A straight range runs along two sides of each province.
                    curl = max(beside[side.a], beside[side.b], 1) - 1
                    if onward not in passed and curl <= _MOST_CURL:
                        appeal = onward.crest + _HIGHLAND * (_touches_highland(side) and not curl)
                        appeal += _LUCK * self.rng.random() - _STRAIGHT_ON * curl
                        ways.append((appeal, end, side, onward))
            if not ways:
                break
            _, end, side, onward = max(ways, key=itemgetter(0))
            chain.insert(len(chain) if end else 0, side)
            passed.insert(len(passed) if end else 0, onward)
            beside.update((side.a, side.b))
        return chain

    def _ways_on(self, corner: Corner, keeps_apart: bool) -> Iterator[tuple[Connection, Corner]]:
        """The borders on which a range may leave a corner, each with the corner beyond."""
        for side in corner.sides:
            onward = self.beyond(corner, side)
            if not onward or onward.has_river or onward.has_mountains or not is_free(side):
                continue
            if not (keeps_apart and any(map(self.plane.has_mountains, (side.a, side.b)))):
                yield side, onward

    def rivers(self, count: int, bridges: float) -> None:
        """Rivers from high ground to the sea or into another river; without a sea, to a pond."""
        has_sea = any(corner.is_shore for corner in self.corners)
        costs = {side: 1 + 2 * self.rng.random() for side in self.ends}
        for shortest, most, keeps_apart in _RIVER_TRIES:
            if count < 2:
                return
            ways_up = self._ways_up()
            straight = self._downhill(ways_up, costs, Counter())
            courses = self._gathered(straight, ways_up, costs)
            for source in self._sources(straight):
                if count < 2:
                    return
                if source.has_river:
                    continue
                chain = _follow(courses, source)
                if not chain and not has_sea:
                    chain = self._range_over(source, self._length(_RIVER_LENGTH, count), False)
                fits = shortest <= len(chain) <= min(self.longest_river, count + 1)
                if fits and keeps_apart:
                    fits = sum(map(self._is_unlikely, chain)) <= _MOST_UNLIKELY
                if fits and not self._encloses_a_ring(chain, most):
                    for side in chain:
                        side.kind = BorderKind.RIVER
                    for side in _spaced(chain, bridges, self.rng):
                        side.kind = BorderKind.BRIDGE
                    count -= len(chain)

    def _is_unlikely(self, side: Connection) -> bool:
        """A river here would cross a desert, or run beside another."""
        if side.a.terrain == side.b.terrain == Terrain.WASTE:
            return True
        ways = (way for bank in (side.a, side.b) for way in self.plane.around(bank))
        return any(way.kind.has_river for way in ways)

    def _sources(self, courses: Courses) -> list[Corner]:
        """The best first: in mountains or on high ground, far from the sea and not in a desert."""
        lengths = Counter[Corner]()
        for corner, (_, below) in courses.items():
            lengths[corner] = lengths[below] + (not corner.wastes)
        for_length = _FAR_SPRING if self.plane.ground else 0

        def appeal(corner: Corner) -> float:
            land = corner.height + _MOUNTAIN_SPRING * corner.has_mountains
            return land + for_length * lengths[corner] - _DRY_SPRING * corner.wastes

        return self._inland(appeal, luck=1)

    def _gathered(
        self, courses: Courses, ways_up: WaysUp, costs: dict[Connection, float]
    ) -> Courses:
        """On a ground, a border gets easier the more drains along it, so that rivers gather."""
        for _ in range(_GATHERING_ROUNDS if self.plane.ground else 0):
            drained = Counter[Corner]()
            for corner, (_, below) in reversed(courses.items()):
                drained[below] += drained[corner] + (not corner.wastes)
            courses = self._downhill(ways_up, costs, drained)
        return courses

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

    def _ways_up(self) -> WaysUp:
        ways: WaysUp = {corner: [] for corner in self.corners}
        dry = {corner for corner in self.corners if not (corner.is_shore or corner.has_river)}
        free = set(filter(is_free, self.ends))
        for corner in self.corners:
            if not corner.has_mountains:  # a river may rise in a range, no more
                for side in filter(free.__contains__, corner.sides):
                    if (above := self.beyond(corner, side)) and above in dry:
                        ways[corner].append((side, above))
        return ways

    def _downhill(
        self, ways_up: WaysUp, costs: dict[Connection, float], drained: Counter[Corner]
    ) -> Courses:
        """The easiest ways to existing water."""
        numbers = {corner: number for number, corner in enumerate(self.corners)}
        best = {c: 0.0 for c in self.corners if ways_up[c] and _takes_river(c)}
        queue = [(0.0, numbers[corner]) for corner in best]
        courses = {}
        while queue:
            cost, number = heapq.heappop(queue)
            corner = self.corners[number]
            if cost > best[corner]:
                continue
            for side, above in ways_up[corner]:
                if (so_far := best.get(above, math.inf)) > cost:
                    climb = cost + costs[side] / (1 + drained[above]) ** _GATHERING
                    climb += max(corner.crest, 0)
                    climb += _UPHILL * max(corner.height - above.height, 0)
                    if climb < so_far:
                        best[above], courses[above] = climb, (side, corner)
                        heapq.heappush(queue, (climb, numbers[above]))
        return {corner: courses[corner] for corner in sorted(courses, key=best.__getitem__)}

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


def _heights(plane: Plane, triangles: list[Triangle]) -> tuple[list[float], list[float]]:
    """Each corner's height and crest. A ground has ridges and valleys between the centres."""
    heights = crests = np.array([sum(each.elevation for each in t.provinces) for t in triangles])
    if plane.ground and triangles:
        middles = np.array([triangle.points for triangle in triangles]).mean(axis=1)
        heights = (heights + 3 * plane.ground.heights(plane.torus, middles)) / 2
        crests = 3 * between_cells(crests_on(plane.ground, plane.torus), plane.torus, middles)
    return heights.tolist(), crests.tolist()


def _takes_river(corner: Corner) -> bool:
    """A shore without a mouth, or the side of a river: a spring would only be moved upstream."""
    flowing = sum(side.kind.has_river for side in corner.sides)
    return flowing == (0 if corner.is_shore else 2)


def _follow(courses: Courses, corner: Corner) -> list[Connection]:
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
