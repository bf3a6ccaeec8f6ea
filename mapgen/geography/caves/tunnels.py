"""Digging winding cave systems through a plane of rock, on its graph alone."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import networkx as nx
import numpy as np

from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random

_HARDNESS = 0.9  # the spread of its logarithm; tunnels wind round hard rock
_CROWDING = 2.0  # the cost of each floor that a tunnel brushes, which would make a hall of it
_CHAMBERS = 0.35  # the chance that a new floor widens a cave, and does not lead further
_LAKE = 3  # provinces


class WayIn(NamedTuple):
    """Where a player's armies first stand on a plane."""

    floor: Province
    player: int
    moves: int
    """From that player's capital."""


class Arrival(NamedTuple):
    moves: int
    players: frozenset[int]


class Tunnels:
    """A plane of rock, and what is hollowed out of it so far. `apply` writes that to the plane."""

    def __init__(self, plane: Plane, edge_rock: Collection[Province], rng: Random) -> None:
        """No cave is dug in `edge_rock`. What is not wall already counts as dug."""
        self.plane, self.edge_rock, self.rng = plane, edge_rock, rng
        self.around = {province: plane.neighbours(province) for province in plane.provinces}
        self.floors: dict[Province, Terrain] = {
            p: p.terrain for p in plane.provinces if p.terrain != Terrain.WALL
        }
        self.hardness = rng.lognormal(0, _HARDNESS, len(plane.provinces))

    def open_apart(self, terrain: Terrain) -> Province:
        """Open the rock that lies furthest from every cave."""
        rock = [province for province in self.plane.provinces if self._is_soft(province)]
        floor = furthest(self.plane, rock, self.floors, self.rng)
        self.floors[floor] = terrain
        return floor

    def systems(self) -> list[list[Province]]:
        """The dry floors between which an army can walk, smallest first."""
        dry = self.plane.graph.subgraph(p.id for p, kind in self.floors.items() if kind.is_land)
        pieces = sorted(map(sorted, nx.connected_components(dry)), key=lambda p: (len(p), p))
        return [[self.plane.provinces[each] for each in piece] for piece in pieces]

    def link(self, count: int) -> None:
        """Tunnel from the smallest system to its nearest, until only so many are left."""
        while len(systems := self.systems()) > count:
            system_of = {floor: number for number, each in enumerate(systems) for floor in each}
            lone = sum(len(each) == 1 for each in systems)
            # Where few tunnels are left to dig, each must serve two caves that lead nowhere yet.
            goals = range(lone if lone > len(systems) - count else len(systems))
            tunnels = (self._tunnel(each, system_of, goals) for each in systems)
            if not (tunnel := next(filter(None, tunnels), None)):
                return
            self.floors |= dict.fromkeys(tunnel, Terrain.CAVE)

    def _tunnel(
        self, system: list[Province], system_of: dict[Province, int], goals: range
    ) -> list[Province]:
        """The way through the softest rock to one of the goals, which touches no third system."""
        queue: list[tuple[float, tuple[int, ...]]] = [(0, (floor.id,)) for floor in system]
        seen = set(system)
        while queue:
            cost, way = heapq.heappop(queue)
            here = self.plane.provinces[way[-1]]
            reached = {system_of[p] for p in self._open_beside(here)} - {system_of[system[0]]}
            if len(reached) == 1 and min(reached) in goals:
                return [self.plane.provinces[each] for each in way[1:]]
            for rock in () if reached else self.around[here]:
                beside = self._open_beside(rock)
                if rock not in seen and self._is_soft(rock) and all(p in system_of for p in beside):
                    seen.add(rock)
                    step = self.hardness[rock.id] + _CROWDING * max(len(beside) - 1, 0)
                    heapq.heappush(queue, (cost + step, (*way, rock.id)))
        return []

    def arrivals(self, ways_in: Iterable[WayIn]) -> dict[Province, Arrival]:
        """For each floor, the players whose armies get there first."""
        by_moves: dict[int, dict[Province, set[int]]] = defaultdict(lambda: defaultdict(set))
        for floor, player, moves in ways_in:
            by_moves[moves][floor].add(player)
        arrivals: dict[Province, Arrival] = {}
        while by_moves:
            for floor, players in by_moves.pop(moves := min(by_moves)).items():
                if floor not in arrivals:
                    arrivals[floor] = Arrival(moves, frozenset(players))
                    for other in self._open_beside(floor):
                        by_moves[moves + 1][other] |= players
        return arrivals

    def dig_to_quotas(self, ways_in: list[WayIn], quotas: Mapping[int, int]) -> float:
        """Dig side passages and chambers for whoever is furthest short of their quota.

        Returns how far the player who is furthest from it still is, short or over.
        """
        growing = dict(quotas)
        while True:
            arrivals = self.arrivals(ways_in)
            lacking = {player: float(quota) for player, quota in quotas.items()}
            for arrival in arrivals.values():
                for player in arrival.players:
                    lacking[player] -= 1 / len(arrival.players)
            if not growing or len(self.floors) >= sum(quotas.values()):
                return max(map(abs, lacking.values()))
            if not self._extend(player := max(growing, key=lacking.__getitem__), arrivals):
                del growing[player]

    def _extend(self, player: int, arrivals: dict[Province, Arrival]) -> bool:
        own = [floor for floor, arrival in arrivals.items() if arrival.players == {player}]
        faces = {}
        for floor in own:
            for rock in filter(self._is_soft, self.around[floor]):
                beside = self._open_beside(rock)
                # Only a chamber's side is dug away, so no two passages run into each other.
                is_one_cave = nx.is_connected(self.plane.graph.subgraph(p.id for p in beside))
                if is_one_cave and all(player in arrivals[p].players for p in beside):
                    faces[rock] = floor
        if not faces:
            return False
        widens = self.rng.random() < _CHAMBERS

        def merit(rock: Province) -> tuple[int, float]:
            touched = len(self._open_beside(rock))
            depth = arrivals[faces[rock]].moves
            return (min(touched, 3) if widens else -touched), depth - self.hardness[rock.id]

        rock = max(faces, key=merit)
        self.floors[rock] = self.floors[faces[rock]]
        return True

    def flood(self, count: int, kept_dry: Collection[Province]) -> None:
        """Hollow lakes out beside the passages, where they are in nobody's way."""
        homes = [floor for floor, terrain in self.floors.items() if terrain.is_water]
        shunned = {*kept_dry, *(other for home in homes for other in self.around[home])}
        lakes: list[Province] = []
        for number in range(count):
            rock = [p for p in self.plane.provinces if self._is_soft(p) and p not in shunned]
            last = lakes[len(lakes) - number % _LAKE :]
            banks = Counter(p for water in last for p in self.around[water] if p in rock)
            if banks:
                lake = min(banks, key=lambda p: len(self._open_beside(p)) - 2 * banks[p])
            elif shores := [p for p in rock if self._open_beside(p)]:
                coves = [p for p in shores if len(self._open_beside(p)) <= 2]
                lake = furthest(self.plane, coves or shores, lakes, self.rng)
            else:
                return
            lakes.append(lake)
            self.floors[lake] = Terrain.SEA

    def apply(self) -> None:
        for floor, terrain in self.floors.items():
            floor.terrain = terrain

    def _is_soft(self, province: Province) -> bool:
        return province not in self.floors and province not in self.edge_rock

    def _open_beside(self, province: Province) -> list[Province]:
        return [other for other in self.around[province] if other in self.floors]


def furthest(
    plane: Plane, choices: list[Province], others: Collection[Province], rng: Random
) -> Province:
    """The choice that lies furthest from all the others, give or take half a province."""
    room = rng.random(len(choices)) * plane.pitch / 2
    if others:
        here, there = (np.array([p.centre for p in group]) for group in (choices, others))
        room += plane.torus.distance(here[:, None], there).min(axis=1)
    return choices[int(room.argmax())]
