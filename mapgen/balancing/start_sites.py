"""The sites where players may start, and what each would give a capital."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from mapgen.balancing.request import Move, Search
from mapgen.errors import InputError
from mapgen.fairness.graph import MoveGraph, Start, is_island, steps_table
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.worlds import move_graph
from mapgen.model.kinds import Medium, Realm
from mapgen.model.plane import Plane
from mapgen.model.rules import USUAL_RING
from mapgen.model.world import Player, World

Numbers = NDArray[np.float32]
Indexes = NDArray[np.intp]
Marks = NDArray[np.bool]

LEAST_RING = 4
LEAST_APART = 3  # moves, so that no two rings overlap
FAR = 999
"""Moves, for what cannot be reached."""
OF_THE_CAPITAL = ("ring", "reach", "shut_reach", "ring_income", "ring_resources")
"""The figures that no other start changes."""
# Costs are on the scale of `seating_costs`, where a start that is 10% off its territory costs 1.
_AVOIDED, _GATE, _FAR_FROM_THE_SEA, _OTHER_TERRAIN = 2.0, 0.6, 0.3, 0.06
_UNFIT, _OF_THE_RING, _BY_A_SEAM = 30.0, 0.3, 4.0
_SEAM_ROOM = 0.45  # the pitches that a capital's name needs


class NoRoom(InputError):
    def __init__(self, players: int, lacking: Counter[Realm]) -> None:
        self.lacking = lacking
        super().__init__(
            f"the map has room for {players - lacking.total()} of these {players} players, with "
            f"starts {LEAST_APART} moves apart and like rings of at least {LEAST_RING} provinces"
        )


class StartSites:
    """A candidate is an index into `sites`, and a seat one into `players`."""

    def __init__(self, world: World, search: Search) -> None:
        self.world, self.graph = world, move_graph(world, with_starts=False)
        self.is_fresh = bool((search.moves | search.later) & Move.FLIPS)
        """A later step can change the graph."""
        provinces = world.provinces
        allowed = {each.start: [each] for each in provinces if each.start is not None}
        allowed |= {player: list(own) for player, own in search.seating.allowed.items()}
        self.player_numbers = sorted(allowed)
        self.players = [world.players[number] for number in self.player_numbers]
        if not any(allowed.values()):
            raise NoRoom(len(self.players), Counter(player.realm for player in self.players))
        sets = [set(allowed[number]) for number in self.player_numbers]
        may_start = np.array([[each in own for each in provinces] for own in sets])
        self.sites: Indexes = np.flatnonzero(may_start.any(axis=0))
        self.allowed: Marks = may_start[:, self.sites]
        """By seat and candidate, as `dislike` is."""
        self.sails = np.array([is_island(self.graph, site) for site in self.sites.tolist()])

        everywhere = self.judged(np.arange(len(self.sites)), [Player()] * len(self.sites))
        self.tables = everywhere.tables
        self.moves = _capped(self.tables.open.moves)
        self.own = {name: everywhere.values(name) for name in OF_THE_CAPITAL if not self.is_fresh}
        self.own |= {name: everywhere.values(name) for name in ("ring", "reach")}
        between = self.moves[:, self.sites]
        self.apart: Numbers = np.minimum(between, between.T, order="C")
        self.steps = self._steps_over_any_ground()
        self.dislike = self._fresh_dislike() if self.is_fresh else self._dislike(search)

    def judged(self, seats: Indexes, players: list[Player]) -> Fairness:
        """With each player at a candidate."""
        starts = [
            Start(int(self.sites[candidate]), player.team, bool(self.sails[candidate]))
            for player, candidate in zip(players, seats, strict=True)
        ]
        graph = self.graph
        seated = MoveGraph(graph.sites, graph.borders, graph.gates, starts, graph.order)
        return Fairness(seated, self.world.rules, self.world.game)

    def _steps_over_any_ground(self) -> Numbers:
        """Between candidates, since allies of the land and the sea should be near each other."""
        graph = self.graph
        if len({graph.sites[site].medium for site in self.sites}) == 1:
            return self.apart
        walls = {n for n, site in enumerate(graph.sites) if site.medium is Medium.WALL}
        steps = steps_table([each - walls for each in graph.touching], self.sites.tolist())
        return _capped(steps[:, self.sites])

    def _touches_the_sea(self, moves: int) -> Marks:
        """For each candidate, whether it or a province so many moves away lies on a coast."""
        on_a_coast = [bool(self.graph.shores(n, Medium.SEA)) for n in range(len(self.graph.sites))]
        return np.asarray(((self.moves <= moves) & on_a_coast).any(axis=1))

    def _dislike(self, search: Search) -> Numbers:
        """On a finished map."""
        everywhere = self.world.provinces
        provinces = [everywhere[site] for site in self.sites]
        common = _AVOIDED * np.array([each in search.seating.avoided for each in provinces])
        common += _GATE * np.array([each.gate is not None for each in provinces])
        is_inland, rows = ~self._touches_the_sea(1), []
        for player in self.players:
            is_other = [bool(player.terrain) and p.terrain not in player.terrain for p in provinces]
            wishes = _FAR_FROM_THE_SEA * player.near_sea * is_inland
            rows.append(common + wishes + _OTHER_TERRAIN * np.array(is_other))
        return np.array(rows, dtype=np.float32)

    def _fresh_dislike(self) -> Numbers:
        """What flips could not mend, or only with many."""
        common = np.concatenate([_badly_placed(plane) for plane in self.world.planes])[self.sites]
        rings = np.array(self.own["ring"])
        common += _OF_THE_RING * (rings - (self.world.rules.ring or USUAL_RING)) ** 2
        is_wet = np.array([self.graph.sites[site].medium is Medium.SEA for site in self.sites])
        neighbours = np.array([len(self.graph.touching[site]) for site in self.sites])
        shores = neighbours - rings
        # A lattice has no sea yet; it will be flooded to suit the starts.
        has_sea, is_inland, rows = shores.any(), ~self._touches_the_sea(1) & ~is_wet, []
        for player in self.players:
            if player.realm == Realm.COAST and has_sea:
                rows.append(common + _UNFIT * (shores == 0))
            else:
                is_too_dry = player.near_sea and has_sea and is_inland
                rows.append(common + _UNFIT / 2 * (shores + is_too_dry))
        return np.array(rows, dtype=np.float32)


def _badly_placed(plane: Plane) -> NDArray[np.float64]:
    """For each province, the cost of lying on an open edge or by a seam."""
    corners = [province.id for triangle in plane.triangles() for province in triangle.provinces]
    sides = [len(plane.graph[province.id]) for province in plane.provinces]
    costs = _UNFIT * (np.bincount(corners, minlength=len(sides)) < sides)
    if plane.ground:  # which cannot be slid clear of the seams afterwards
        centres = np.array([province.centre for province in plane.provinces])
        room = np.minimum(centres, plane.torus.size - centres).min(axis=1)
        costs += _BY_A_SEAM * (room < _SEAM_ROOM * plane.pitch)
    return np.asarray(costs)


def _capped(moves: NDArray[np.float64]) -> Numbers:
    return np.minimum(moves, FAR).astype(np.float32, order="C")
