"""Placing the thrones so that all starts have one equally near, and about as many within reach."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mapgen.balancing.bands import bands_round
from mapgen.balancing.plugin_costs import PluginCosts
from mapgen.balancing.request import Move, Search
from mapgen.fairness.figures import CLOSE_THRONE, NEAR_THRONE
from mapgen.fairness.worlds import measure_world
from mapgen.model.kinds import Medium, Terrain
from mapgen.model.stage import Random
from mapgen.model.world import World

Numbers = NDArray[np.float64]
Counts = NDArray[np.float32]

_SWEEPS, _FURTHEST = 30, 4
_BASIC_COST, _PLAY_COST = 30.0, 6.0
# What is merely unwelcome: a throne beside another, in a territory that has more than its part,
# or anywhere but where it lay. One that no start can reach is the last resort.
_CROWDED, _HOARDED, _MOVED, _UNREACHED = 2.0, 1.0, 0.05, 1000.0
_COUNTED = {"thrones_near": NEAR_THRONE, "thrones_close": CLOSE_THRONE}
_TRIED_WITH_PLUGINS = 12


def even_out_thrones(world: World, search: Search, rng: Random) -> None:
    """There are fewer than were asked for only where no province is left for one."""
    thrones = _ThroneSearch(world, search, rng)
    all_goals = thrones.distances_to_try()
    thrones.fit_the_count(all_goals[0])
    best, least = list(thrones.sites), np.inf
    # A first guess will do where a later search has the finished map to place them on.
    is_first_guess = Move.THRONES in search.later
    for goals in all_goals[:1] if is_first_guess else all_goals:
        if not search.change_cost or thrones.cost(goals) or thrones.has_misplaced_throne():
            thrones.improve(goals, 2 if is_first_guess else _SWEEPS)
        if (cost := thrones.cost(goals)) < least:
            best, least = list(thrones.sites), cost
        if cost < _BASIC_COST:
            break
    for site, province in enumerate(world.provinces):
        province.throne = site in best


class _ThroneSearch:
    """Tables have a row for each start and a column for each site; a throne adds its column."""

    def __init__(self, world: World, search: Search, rng: Random) -> None:
        self.fairness, self.rng, provinces = measure_world(world), rng, world.provinces
        self.tables, self.graph = self.fairness.tables, self.fairness.graph
        self.sites = list(self.tables.thrones)
        self.count = len(self.sites) if search.thrones is None else search.thrones
        self.fixed = {site for site in self.sites if not search.may_change(provinces[site])}
        self.plane = np.repeat(range(len(world.planes)), [len(p.provinces) for p in world.planes])
        self.keeps_planes = not world.origin
        self.free = np.array(
            [
                search.may_change(province)
                and province not in search.no_thrones
                and province.terrain != Terrain.WALL
                and province.gate is None
                and not (site.underground and site.medium is Medium.SEA)
                for province, site in zip(provinces, self.graph.sites, strict=True)
            ]
        )
        self.free &= self.tables.open.moves.min(axis=0) > 1
        for capital in self.tables.capitals:
            self.free[[capital, *self.graph.touching[capital]]] = False
        self.is_unreached = self.tables.open.shares.sum(axis=0) == 0
        self.own_shares = (self.tables.open.shares**2).sum(axis=0)
        self.unwelcome = _UNREACHED * self.is_unreached + _MOVED + search.change_cost
        self.unwelcome[self.sites] -= _MOVED + search.change_cost
        compared = [start for group in self.fairness.realms.values() for start in group]
        self.is_compared = np.isin(np.arange(len(self.graph.starts)), compared)
        self.plugins = PluginCosts(self.fairness, self.graph)

    def has_misplaced_throne(self) -> bool:
        loose = [site for site in self.sites if site not in self.fixed]
        return not (self.free & ~self.is_unreached)[loose].all()

    def distances_to_try(self) -> list[Numbers]:
        """For each start, the moves to its nearest throne: halfway to the rivals at best."""
        fairness, moves = self.fairness, self.tables.open.moves
        ideals, floor = np.zeros(len(moves)), fairness.floor("throne")
        for group in fairness.realms.values():
            halfway = min(min(fairness.known("rival", group), default=0) // 2, _FURTHEST)
            nearest_fixed = moves[np.ix_(group, sorted(self.fixed))].min(initial=np.inf)
            ideals[group] = nearest_fixed if np.isfinite(nearest_fixed) else halfway
        nearer = range(0, min(floor - int(ideals.max()), 0) - 1, -1)
        further = range(1, 4) if self.count < len(moves) else ()  # so that starts can share them
        return [np.maximum(ideals + step, floor) for step in (*nearer, *further)]

    def fit_the_count(self, goals: Numbers) -> None:
        tables = self._tables(goals)
        while len(self.sites) > self.count and (loose := sorted(set(self.sites) - self.fixed)):
            counts = self._counts(tables)
            costs = self._costs(counts[..., None] - tables[..., loose], self._bands(counts))
            self._move(
                loose[(costs - self.unwelcome[loose] - _UNREACHED * ~self.free[loose]).argmin()],
                None,
            )
        while len(self.sites) < self.count:
            counts = self._counts(tables)
            site = self._best_site(None, counts, tables, self._bands(counts, spare=1), _MOVED)
            if site is None:
                return
            self._move(None, site)

    def _tables(self, goals: Numbers) -> Counts:
        """Whether a site is too near, near enough, nearly so, near enough shut, and counted."""
        moves, goal = self.tables.open.moves, goals[:, None]
        shut = self.tables.shut.moves <= goal + self.fairness.width("shut_throne")
        counted = [moves <= most for most in _COUNTED.values()]
        rows = [moves < goal, moves <= goal, moves <= goal + 1, shut, *counted]
        return np.array(rows, dtype=np.float32)

    def _counts(self, tables: Counts) -> Counts:
        return np.asarray(tables[..., self.sites].sum(axis=2))

    def _bands(self, counts: Counts, spare: int = 0) -> Numbers:
        """By counted figure, its lowest and highest value for each start."""
        bands = [
            np.array(bands_round(self.fairness, name, values.tolist())).T
            for name, values in zip(_COUNTED, counts[-len(_COUNTED) :], strict=True)
        ]
        return np.asarray(np.array(bands) + np.array([[0], [spare]]))[..., None]

    def _cost_of_each(self, counts: Counts, bands: Numbers) -> Numbers:
        too_near, is_missing, counted = counts[:1], counts[1:4] == 0, counts[4:]
        off = np.maximum(bands[:, 0] - counted, 0) + np.maximum(counted - bands[:, 1], 0)
        basic = np.concatenate([too_near, is_missing[:2]])
        play = np.concatenate([is_missing[2:], off])
        costs = np.concatenate([_BASIC_COST * basic, _PLAY_COST * play])
        return np.asarray(costs * self.is_compared[:, None])

    def _costs(self, counts: Counts, bands: Numbers) -> Numbers:
        return np.asarray(self._cost_of_each(counts, bands).sum(axis=(0, 1)))

    def cost(self, goals: Numbers) -> float:
        counts = self._counts(self._tables(goals))
        self.plugins.set_bands()
        cost = float(self._costs(counts[..., None], self._bands(counts))[0])
        return cost + _PLAY_COST * self.plugins.total()

    def improve(self, goals: Numbers, sweeps: int) -> None:
        """Move each throne to its best site, with more chance in each sweep that does not do."""
        tables, best, least = self._tables(goals), list(self.sites), np.inf
        for sweep in range(sweeps):
            counts = self._counts(tables)
            bands, noise = self._bands(counts), _MOVED + (sweep % 6) * _PLAY_COST / 3
            self.plugins.set_bands()
            for here in self.rng.permutation(sorted(set(self.sites) - self.fixed)).tolist():
                counts -= tables[..., here]
                there = self._best_site(here, counts, tables, bands, noise)
                self._move(here, there)
                counts += 0 if there is None else tables[..., there]
            if (cost := self.cost(goals)) < least:
                best, least = list(self.sites), cost
            if not cost:
                break
        for site in list(self.sites):
            self._move(site, None)
        for site in best:
            self._move(None, site)

    def _best_site(
        self, here: int | None, counts: Counts, tables: Counts, bands: Numbers, noise: float
    ) -> int | None:
        """For the throne that is `here`, or a new one. `counts` are those of the others."""
        others, free = [site for site in self.sites if site != here], self.free.copy()
        free[others] = False
        # A throne keeps to its plane and a new one goes on the surface, while there is room.
        on_its_plane = free & (self.plane == (0 if here is None else self.plane[here]))
        if self.keeps_planes and on_its_plane.any():
            free = on_its_plane
        if not len(sites := np.flatnonzero(free)):
            return None
        beside = [site for other in others for site in self.graph.touching[other]]
        shares = self.tables.open.shares
        # A throne adds 0 or 1 to each count, and each count has a cost of its own.
        now, with_one_more = (self._cost_of_each(counts[..., None] + n, bands) for n in (0, 1))
        rises = (with_one_more - now).ravel().astype(np.float32)
        costs = (rises @ tables.reshape(len(rises), -1))[sites].astype(float)
        costs += self.unwelcome[sites] + _CROWDED * np.bincount(beside, minlength=len(free))[sites]
        costs += _HOARDED * (shares[:, others].sum(axis=1) @ shares - self.own_shares / 2)[sites]
        costs += noise * self.rng.random(len(sites))
        if self.plugins and here is not None:
            tried = np.argsort(costs)[:_TRIED_WITH_PLUGINS]
            sites, costs = sites[tried], costs[tried]
            for index, site in enumerate(sites.tolist()):
                self._move(here, site)
                costs[index] += _PLAY_COST * self.plugins.total()
                self._move(site, here)
        return int(sites[costs.argmin()])

    def _move(self, here: int | None, there: int | None) -> None:
        if here is not None:
            self.sites.remove(here)
            self.graph.sites[here] = replace(self.graph.sites[here], throne=False)
        if there is not None:
            self.sites.append(there)
            self.graph.sites[there] = replace(self.graph.sites[there], throne=True)
