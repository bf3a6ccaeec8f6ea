"""Moving the thrones so that all starts have one equally near, and about as many within reach."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mapgen.balancing.bands import bands_round
from mapgen.balancing.plugin_costs import PluginCosts
from mapgen.balancing.write_back import is_drawn
from mapgen.fairness.figures import NEAR_THRONE
from mapgen.fairness.worlds import measure_world
from mapgen.model.kinds import Medium, Terrain
from mapgen.model.stage import Random
from mapgen.model.world import World

Numbers = NDArray[np.float64]

_SWEEPS, _FURTHEST = 30, 4
_BASIC_COST, _PLAY_COST = 30.0, 6.0
# What is merely unwelcome: a throne beside another, in the sea that is nobody's, in
# a territory that has more than its part, or anywhere but where it lay.
_CROWDED, _NOBODYS, _HOARDED, _MOVED = 2.0, 4.0, 1.0, 0.05
_TRIED_WITH_PLUGINS = 12


def place_thrones(world: World, rng: Random) -> None:
    """On a map that people have already seen, thrones that are fair stay where they are."""
    search = _ThroneSearch(world, rng)
    is_new = not is_drawn(world)
    best, least = search.thrones, np.inf
    for goals in search.distances_to_try():
        if is_new or search.cost(goals) or search.has_stranded_throne():
            search.improve(goals)
        if (cost := search.cost(goals)) < least:
            best, least = list(search.thrones), cost
        if cost < _BASIC_COST:
            break
    for site, province in enumerate(world.provinces):
        province.throne = site in best and bool(search.free[site] or province.pinned)
    if dropped := len(best) - sum(province.throne for province in world.provinces):
        world.warn(f"{dropped} of the throne sites found no room outside the capitals' rings")


class _ThroneSearch:
    """Tables have a row for each start and a column for each site; a throne adds its column."""

    def __init__(self, world: World, rng: Random) -> None:
        self.fairness, self.rng, provinces = measure_world(world), rng, world.provinces
        self.tables, self.graph = self.fairness.tables, self.fairness.graph
        self.thrones = list(self.tables.thrones)
        self.loose = [place for place, s in enumerate(self.thrones) if not provinces[s].pinned]
        self.plane = np.repeat(range(len(world.planes)), [len(p.provinces) for p in world.planes])
        self.free = np.array([not p.pinned and p.terrain != Terrain.WALL for p in provinces])
        self.free &= self.tables.open.moves.min(axis=0) > 1
        for capital in self.tables.capitals:
            self.free[[capital, *self.graph.touching[capital]]] = False
        self.free &= [province.gate is None for province in provinces]
        self.free &= [not (s.underground and s.medium is Medium.SEA) for s in self.graph.sites]
        self.unwelcome = _NOBODYS * (self.tables.open.shares.sum(axis=0) == 0) + _MOVED
        self.unwelcome[self.thrones] -= _MOVED
        self.near = self.tables.open.within(NEAR_THRONE)
        self.plugins = PluginCosts(self.fairness, self.graph)

    def has_stranded_throne(self) -> bool:
        return not all(self.free[self.thrones[place]] for place in self.loose)

    def distances_to_try(self) -> list[Numbers]:
        """For each start, the moves to its nearest throne: halfway to the rivals at best."""
        fairness, moves = self.fairness, self.tables.open.moves
        fixed = [s for place, s in enumerate(self.thrones) if place not in self.loose]
        ideals = np.zeros(len(moves))
        for group in fairness.realms.values():
            halfway = min(min(fairness.known("rival", group), default=0) // 2, _FURTHEST)
            nearest_fixed = moves[np.ix_(group, fixed)].min(initial=np.inf)
            ideals[group] = nearest_fixed if np.isfinite(nearest_fixed) else halfway
        floor = fairness.floor("throne")
        return [
            np.maximum(ideals - less, floor)
            for less in range(max(int(ideals.max()) - floor, 0) + 1)
        ]

    def _tables(self, goals: Numbers) -> NDArray[np.int16]:
        """Whether a site is too near, just right, near enough when shut, and within reach."""
        moves, goal = self.tables.open.moves, goals[:, None]
        shut = self.tables.shut.moves <= goal + self.fairness.width("shut_throne")
        return np.array([moves < goal, moves == goal, shut, self.near], dtype=np.int16)

    def _near_bands(self, counts: NDArray[np.int16]) -> Numbers:
        return np.array(bands_round(self.fairness, "thrones_near", counts.tolist())).T[..., None]

    @staticmethod
    def _costs(counts: NDArray[np.int16], bands: Numbers) -> Numbers:
        too_near, right, shut, near = counts
        off = np.maximum(bands[0] - near, 0) + np.maximum(near - bands[1], 0)
        costs = _BASIC_COST * (too_near + (right == 0)) + _PLAY_COST * (off + (shut == 0))
        return np.asarray(costs.sum(axis=0))

    def cost(self, goals: Numbers) -> float:
        counts = self._tables(goals)[..., self.thrones].sum(axis=2)
        self.plugins.aim()
        cost = float(self._costs(counts[..., None], self._near_bands(counts[3]))[0])
        return cost + _PLAY_COST * self.plugins.total()

    def improve(self, goals: Numbers) -> None:
        """Move each throne to its best site, with more luck in each sweep that does not do."""
        tables, best, least = self._tables(goals), list(self.thrones), np.inf
        for sweep in range(_SWEEPS):
            counts = tables[..., self.thrones].sum(axis=2, dtype=np.int16)
            bands, luck = self._near_bands(counts[3]), _MOVED + (sweep % 6) * _PLAY_COST / 3
            self.plugins.aim()
            for place in self.rng.permutation(self.loose).tolist():
                counts -= tables[..., self.thrones[place]]
                self._move(place, self._best_site(place, counts, tables, bands, luck))
                counts += tables[..., self.thrones[place]]
            if (cost := self.cost(goals)) < least:
                best, least = list(self.thrones), cost
            if not cost:
                break
        for place, site in enumerate(best):
            self._move(place, site)

    def _best_site(
        self,
        place: int,
        counts: NDArray[np.int16],
        tables: NDArray[np.int16],
        bands: Numbers,
        luck: float,
    ) -> int:
        here = self.thrones[place]
        others = self.thrones[:place] + self.thrones[place + 1 :]
        free = self.free & (self.plane == self.plane[here])
        free[others] = False
        sites = np.flatnonzero(free)
        if not len(sites):
            return here
        beside = [site for other in others for site in self.graph.touching[other]]
        shares = self.tables.open.shares
        held = shares[:, others].sum(axis=1)
        hoarded = ((held[:, None] + shares[:, sites]) ** 2).sum(axis=0) / 2
        costs = self._costs(counts[..., None] + tables[..., sites], bands)
        costs += self.unwelcome[sites] + _CROWDED * np.bincount(beside, minlength=len(free))[sites]
        costs += _HOARDED * (hoarded - (shares[:, sites] ** 2).sum(axis=0))
        costs += luck * self.rng.random(len(sites))
        if self.plugins:
            tried = np.argsort(costs)[:_TRIED_WITH_PLUGINS]
            sites, costs = sites[tried], costs[tried]
            for index, site in enumerate(sites.tolist()):
                self._move(place, site)
                costs[index] += _PLAY_COST * self.plugins.total()
        return int(sites[costs.argmin()])

    def _move(self, place: int, site: int) -> None:
        left, self.thrones[place] = self.thrones[place], site
        for each in (left, site):
            self.graph.sites[each] = replace(self.graph.sites[each], throne=each in self.thrones)
