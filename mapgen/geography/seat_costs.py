"""How far a seating is from fair, worked out for many sites of one start at once.

Starts are numbered as `capitals_of` lists them. Tables have a row for each site that is tried.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mapgen.fairness.figures import FRONT_SLACK, REACH
from mapgen.fairness.graph import SAILING_RANGE
from mapgen.fairness.limits import like_places
from mapgen.geography.seating import capitals_of, least_moves_apart
from mapgen.geography.walking import moves_from
from mapgen.model.kinds import Realm
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.rules import USUAL_RING
from mapgen.model.world import Player, World

Sites = NDArray[np.intp]
Counts = NDArray[np.int16]
Costs = NDArray[np.float64]

_FAR = 60  # moves, which also stands for no way at all
# What a fault costs: a move too few or too many, and a province of territory or reach, squared.
_OF_RIVALS, _OF_FRONTS, _OF_TERRITORY, _OF_REACH = 5, 5, 0.4, 0.12
_OF_EXCESS = 0.3  # of that, for a value that is too high: a range or a flip can lower it
_BY_A_SEAM, _SEAM_ROOM = 4, 0.45  # a cost, and the pitches that a capital's name needs
_OF_THE_RING, _UNFIT, _UNMARKED = 0.3, 30, 1000


class SeatCosts:
    def __init__(
        self, world: World, plane: Plane, ally_moves: int | None, marked: Sequence[Province]
    ) -> None:
        capitals = capitals_of(plane)
        players = [world.players[capital.start or 0] for capital in capitals]
        self.moves = _moves_between(plane)
        self.reach = (self.moves <= REACH).sum(axis=1)
        self.is_islander = np.array([not self.moves[c.id].tolist().count(1) for c in capitals])
        for island in np.array(capitals)[self.is_islander]:
            self.moves[island.id] = _voyages(plane, island, self.moves)
        self.marked = np.array([province.id for province in marked], dtype=np.intp)
        self.unfitness = _unfitness(world, plane, players, self.marked)

        homes = [capital.id for capital in capitals]
        walks = np.array([player.realm not in (Realm.SEA, Realm.ISLAND) for player in players])
        is_wet = np.array([capital.terrain.is_water for capital in capitals])
        self.realms = [np.flatnonzero(realm) for realm in (~is_wet, is_wet) if realm.sum() > 1]
        sides = np.array([~n if p.team is None else p.team for n, p in enumerate(players)])
        meet = (self.moves[np.ix_(homes, homes)] < _FAR) & ~np.eye(len(homes), dtype=bool)
        self.opposed = (sides != sides[:, None]) & meet & walks & walks[:, None]
        self.allied = (sides == sides[:, None]) & meet & walks & walks[:, None]
        self.ally_moves = ally_moves
        self._line_up_teams(sides)
        least = least_moves_apart(plane)
        self.least = np.where(self.allied, min(ally_moves or least, least), least * meet)
        """The fewest moves between two capitals."""

    def _line_up_teams(self, sides: Sites) -> None:
        """Sorted by team and then by value, these are the columns that must be alike."""
        self.contenders = np.flatnonzero(self.opposed.any(axis=1))
        self.team_order = np.unique(sides[self.contenders], return_inverse=True)[1] * 1000
        order = np.sort(self.team_order)
        teams = [np.flatnonzero(order == team).tolist() for team in np.unique(order)]
        self.places = [np.array(place) for place in like_places(teams) if len(place) > 1]

    def sites_near(self, homes: Sites, mover: int, count: int) -> Sites:
        """Those that a start may move to, with its own first."""
        if self.is_islander[mover]:
            return homes[[mover]]
        moves = self.moves[homes[mover]].copy()
        moves[self.marked] = np.where(moves[self.marked] < _FAR, 1, _FAR)
        moves[homes] = _FAR
        nearest = np.argsort(moves, kind="stable")[:count]
        return np.concatenate([homes[[mover]], nearest[moves[nearest] < _FAR]])

    def of_moving(self, homes: Sites, mover: int, sites: Sites) -> Costs:
        """The cost of the whole seating, with the mover at each of these sites."""
        seats = np.tile(homes, (len(sites), 1))
        seats[:, mover] = sites
        between = _Between(self.moves, homes, mover, sites)
        territory, reach = self._territories(homes, mover, sites), self.reach[seats]
        costs = self.unfitness[np.arange(len(homes)), seats].sum(axis=1)
        costs += _UNFIT * between.short_of(self.least)
        for realm in self.realms:
            costs += _OF_TERRITORY * _scatter(territory[:, realm])
            costs += _OF_REACH * _scatter(reach[:, realm[~self.is_islander[realm]]])
        rival = between.nearest(self.opposed)
        costs += _OF_RIVALS * self._unlike(rival, 0)
        fronts = between.within(self.opposed, rival + FRONT_SLACK)
        costs += _OF_FRONTS * self._unlike(fronts, 1)
        if self.allied.any():
            costs += self._of_allies(between)
        return np.asarray(costs)

    def _of_allies(self, between: "_Between") -> Costs:
        has_ally = self.allied.any(axis=1)
        nearest = between.nearest(self.allied)[:, has_ally]
        if self.ally_moves:
            return np.asarray(_UNFIT * np.abs(nearest - self.ally_moves).sum(axis=1))
        return np.asarray(_OF_RIVALS * np.maximum(nearest - 5, 0).sum(axis=1))

    def _territories(self, homes: Sites, mover: int, sites: Sites) -> Costs:
        others = self.moves[homes]
        others[mover] = _FAR
        nearest = others.min(axis=0)
        claims = ((others == nearest) & (others < _FAR)).astype(np.float32)
        own = self.moves[sites]
        is_tied = (own == nearest) & (own < _FAR)
        parts = (own >= nearest) / np.maximum(claims.sum(axis=0) + is_tied, 1)
        territories = parts @ claims.T
        territories[:, mover] = (own < nearest).sum(axis=1) + (parts * is_tied).sum(axis=1)
        return np.asarray(territories)

    def _unlike(self, values: Counts, width: int) -> Costs:
        """By how much the teams' sorted values lie outside a range of this width."""
        lined_up = np.sort(values[:, self.contenders] + self.team_order, axis=1) % 1000
        costs = np.zeros(len(values))
        for place in self.places:
            alike = np.sort(lined_up[:, place], axis=1)
            above = alike - alike[:, [(len(place) - 1) // 2]]
            excess = _OF_EXCESS if width else 1
            tops = {0, width, -width}
            ranges = [np.maximum(excess * (above - top), top - width - above) for top in tops]
            costs += np.min([off.clip(0).sum(axis=1) for off in ranges], axis=0)
        return costs


class _Between:
    """The moves between the starts, while only those to and from the mover vary."""

    def __init__(self, moves: Counts, homes: Sites, mover: int, sites: Sites) -> None:
        self.mover = mover
        self.fixed, self.varied = moves[np.ix_(homes, homes)], moves[np.ix_(sites, homes)]
        self.fixed[mover] = self.fixed[:, mover] = self.varied[:, mover] = _FAR

    def short_of(self, least: Sites) -> Costs:
        """The moves by which pairs of starts are nearer than they may be, in all."""
        varied = (least[self.mover] - self.varied).clip(0).sum(axis=1)
        return np.asarray((least - self.fixed).clip(0).sum() / 2 + varied)

    def nearest(self, counted: NDArray[np.bool_]) -> Counts:
        """For each start, the moves to the nearest of those that count for it."""
        varied = np.where(counted[self.mover], self.varied, _FAR)
        nearest: Counts = np.minimum(np.where(counted, self.fixed, _FAR).min(axis=1), varied)
        nearest[:, self.mover] = varied.min(axis=1)
        return nearest

    def within(self, counted: NDArray[np.bool_], limits: Counts) -> Counts:
        """For each start, how many of those that count for it are no further than its limit."""
        starts = np.arange(len(counted))
        rows = np.where(counted, self.fixed, _FAR) + starts[:, None] * (_FAR + 1)
        running = np.bincount(rows.ravel(), minlength=len(starts) * (_FAR + 1))
        limits = np.minimum(limits, _FAR - 1)
        varied = np.where(counted[self.mover], self.varied, _FAR)
        counts: Counts = running.reshape(len(starts), -1).cumsum(axis=1)[starts, limits]
        counts += varied <= limits
        counts[:, self.mover] = (varied <= limits[:, [self.mover]]).sum(axis=1)
        return counts


def _moves_between(plane: Plane) -> Counts:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import shortest_path

    ways = np.array([(c.a.id, c.b.id) for c in plane.connections if not c.is_coast], np.int32).T
    graph = coo_array((np.ones(ways.shape[1]), tuple(ways)), (len(plane.provinces),) * 2)
    moves = shortest_path(graph.tocsr(), directed=False, unweighted=True)
    return np.asarray(np.where(np.isinf(moves), _FAR, moves.clip(0, _FAR - 2)), dtype=np.int16)


def _voyages(plane: Plane, island: Province, moves: Counts) -> Counts:
    """The moves from an island to all land, of which the voyage is the first."""
    sailed = moves_from(plane, [island], through=lambda each: each.terrain.is_water)
    waters = [water for water, count in sailed.items() if 0 < count <= SAILING_RANGE]
    landings = [p.id for water in waters for p in plane.neighbours(water) if p.terrain.is_land]
    voyages: Counts = np.minimum(moves[landings].min(axis=0, initial=_FAR) + 1, _FAR)
    voyages[island.id] = 0
    return voyages


def _unfitness(world: World, plane: Plane, players: list[Player], marked: Sites) -> Costs:
    """For each start and site, what is wrong with the site itself."""
    ids = range(len(plane.provinces))
    sides = np.array([len(plane.graph[each]) for each in ids])
    corners = np.bincount([p.id for t in plane.triangles() for p in t.provinces], None, len(ids))
    coasts = [end.id for c in plane.connections if c.is_coast for end in (c.a, c.b)]
    shores = np.bincount(coasts, minlength=len(ids))
    is_near_shore = np.array([shores[list(plane.graph[each])].any() for each in ids])
    common = _UNFIT * (corners < sides).astype(float)
    common += _OF_THE_RING * np.abs(sides - shores - (world.rules.ring or USUAL_RING)) ** 2
    if plane.ground:  # which cannot be slid clear of the seams afterwards
        centres = np.array([province.centre for province in plane.provinces])
        room = np.minimum(centres, plane.torus.size - centres).min(axis=1)
        common += _BY_A_SEAM * (room < _SEAM_ROOM * plane.pitch)
    if len(marked):
        common += _UNMARKED * np.isin(ids, marked, invert=True)
    rows = []
    for player in players:
        if player.realm == Realm.ISLAND:
            rows.append(np.zeros(len(ids)))
        elif player.realm == Realm.COAST and shores.any():
            rows.append(common + _UNFIT * (shores == 0))
        else:
            is_too_dry = player.near_sea and shores.any() and ~is_near_shore
            rows.append(common + _UNFIT / 2 * (shores + is_too_dry))
    return np.array(rows)


def _scatter(values: NDArray[np.number]) -> Costs:
    means = values.sum(axis=1, keepdims=True) / max(values.shape[1], 1)
    return np.asarray(np.square(values - means).sum(axis=1))
