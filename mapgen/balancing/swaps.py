"""Swapping terrains and sizes between provinces, so that their shares hold.

The cost is a weighted sum of squares of how far each column of the economy matrix lies from its
mean, which one matrix product gives for thousands of swaps. A column that stays off weighs more
each round.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapgen.balancing.economy_matrix import EconomyMatrix, Indexes, Numbers, Sum
from mapgen.balancing.plugin_costs import PluginCosts
from mapgen.balancing.request import Move, Search
from mapgen.balancing.terrain_choices import SIZES, TERRAINS, TerrainChoices
from mapgen.fairness.graph import Site
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.populations import follow_terrain
from mapgen.fairness.worlds import mean_populations, measure_world
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.stage import Random
from mapgen.model.world import World

_ROUNDS, _ROUNDS_FOR_ESTIMATES, _ROUNDS_KEEPING_SHARES = 150, 11, 12
_SITES_PER_START, _MOST_PARTNERS = 4, 160  # tried in one round
_GROWTH, _DECAY, _MOST_URGENT = 1.5, 0.97, 1000
# Where a column at its limit costs 1: what it takes to justify any swap, another terrain, a
# province less like its neighbours, and a change that no other province makes up for.
_ANY_CHANGE, _NEW_TERRAIN, _SCATTERING, _UNPAIRED = 2.0, 10.0, 3.0, 8.0
_MISPLACED = 6.0  # hills that leave the mountains, or a terrain that leaves its height
_PLUGIN_WEIGHT, _ROUNDS_FOR_PLUGINS = 4, 20
_MOST_DRIFT = 0.01  # of all provinces, for each terrain


def swap_until_even(
    world: World,
    search: Search,
    sums: Sequence[Sum],
    left_to_populations: float,
    held: Collection[Province],
    rng: Random,
) -> None:
    """`held` provinces keep their terrain, though not their size."""
    fairness, means = measure_world(world), mean_populations(world)
    choices = TerrainChoices(fairness, world.provinces)
    if left_to_populations:
        sums = [_of_the_means(each, choices, left_to_populations) for each in sums]
    matrix = EconomyMatrix(fairness, [e for e in sums if math.isfinite(e.width)])
    if len(matrix):
        SwapSearch(fairness, matrix, choices, search, held, rng).run()
        choices.write_back()
        follow_terrain(world, means)


def _of_the_means(figure: Sum, choices: TerrainChoices, width: float) -> Sum:
    """The same sum as if each balanced population were its terrain's mean, with a wider limit."""
    if figure.kind != "population" or figure.is_estimate:
        return figure
    return replace(figure, table=figure.table / choices.factors, width=max(figure.width, width))


class Swaps(NamedTuple):
    """Each array has a first axis of two: a site, and its partner."""

    sites: Indexes
    terrain: Indexes
    size: Indexes


class SwapSearch:
    def __init__(
        self,
        fairness: Fairness,
        matrix: EconomyMatrix,
        choices: TerrainChoices,
        search: Search,
        held: Collection[Province],
        rng: Random,
    ) -> None:
        self.matrix, self.choices, self.search, self.rng = matrix, choices, search, rng
        self.totals, provinces = matrix.totals(choices.current()), choices.provinces
        self.plugins = PluginCosts(fairness, fairness.graph)
        self.loose = np.flatnonzero(
            [
                p.start is None and search.may_change(p) and p.terrain != Terrain.WALL
                for p in provinces
            ]
        )
        self.squared_parts, self.loose_parts = matrix.parts**2, np.abs(matrix.parts[self.loose])
        self.held = np.array([each in held for each in provinces])
        self.first = choices.terrain.copy(), choices.size.copy()
        self.most_drift = max(round(_MOST_DRIFT * len(provinces)), 1)

    def run(self) -> None:
        """Swap until no column is off, or else end on the best that was seen."""
        matrix, choices, urgency = self.matrix, self.choices, np.ones(len(self.matrix))
        best, least = self.first, (np.inf, np.inf)
        for number in range(_ROUNDS if len(self.loose) else 0):
            means, allowed = matrix.means(self.totals), matrix.allowed_ranges(self.totals)
            excess = matrix.excess(self.totals)
            off = (excess > 0) & (np.abs(self.totals - means) > allowed / 2)
            if number >= _ROUNDS_FOR_ESTIMATES:
                off &= ~matrix.is_estimate
            self.plugins.set_bands()
            plugin_cost = self.plugins.total()
            excess *= off & ~matrix.is_estimate
            standing = excess[~matrix.is_play].sum(), excess.sum() + plugin_cost
            if standing <= least:
                best, least = (choices.terrain.copy(), choices.size.copy()), standing
            if not off.any() and not (plugin_cost and number < _ROUNDS_FOR_PLUGINS):
                break
            urgency = np.clip(urgency * np.where(off, _GROWTH, _DECAY), 1, _MOST_URGENT)
            self._round(urgency / np.maximum(allowed / 2, 1e-3) ** 2, means, off, number)
        for site in self._differing_from(best):
            self._change(site, best[0][site], best[1][site])
        if self.search.change_cost and not self.plugins:
            self._take_back_needless_changes()

    def _differing_from(self, other: tuple[Indexes, Indexes]) -> list[int]:
        differs = (other[0] != self.choices.terrain) | (other[1] != self.choices.size)
        return [int(site) for site in np.flatnonzero(differs)]

    def _take_back_needless_changes(self) -> None:
        for site in self._differing_from(self.first):
            before = self.matrix.excess(self.totals)
            changed = self.choices.terrain[site], self.choices.size[site]
            self._change(site, self.first[0][site], self.first[1][site])
            if (self.matrix.excess(self.totals) > before).any():
                self._change(site, *changed)

    def _round(self, weights: Numbers, means: Numbers, off: NDArray[np.bool], number: int) -> None:
        """Find the best swap for each of some sites, and make those that still pay, best first."""
        matrix = self.matrix
        hints = self._hints() * _PLUGIN_WEIGHT * (1 + number)
        firsts, partners = self._draw(off, hints.min(axis=1) < 0)
        keeps_shares = number < _ROUNDS_KEEPING_SHARES and not self.search.change_cost
        swaps = self._swaps(firsts, partners, keeps_shares)
        prices = self._prices(swaps)
        costs = prices + self._costs(swaps, firsts, partners, weights, means)
        if self.plugins:
            costs += hints[swaps.sites, swaps.terrain].sum(axis=0)
            costs += hints[swaps.sites, len(TERRAINS) + swaps.size].sum(axis=0)
        rows, columns = np.arange(len(firsts)), costs.argmin(axis=1)
        chosen = Swaps(*(each[:, rows, columns] for each in swaps))
        rises = self.choices.rises(*chosen)[matrix.kind].transpose(1, 2, 0)
        gains = (matrix.parts[chosen.sites] * rises).sum(axis=0)
        moved: set[int] = set()
        for row in np.argsort(costs[rows, columns]).tolist():
            if moved.isdisjoint(pair := chosen.sites[:, row].tolist()):
                cost = (weights * gains[row]) @ (gains[row] + 2 * (self.totals - means))
                cost += prices[row, columns[row]]
                changes = list(zip(pair, chosen.terrain[:, row], chosen.size[:, row], strict=True))
                if self._make_if_it_pays(changes, cost, urgency=1 + number):
                    moved.update(pair)
                    if self.search.change_cost:  # the best swap alone may already do
                        return

    def _hints(self) -> Numbers:
        """By site, what each terrain and then each size would do for plugins' figures."""
        choices = self.choices
        hints = np.zeros((len(choices.terrain), len(TERRAINS) + len(SIZES)))
        if self.plugins:
            present = np.unique(choices.terrain).tolist()

            def variants(site: int) -> list[Site]:
                terrain, size = choices.terrain[site], choices.size[site]
                others = [choices.variant(site, each, size) for each in present]
                return others + [choices.variant(site, terrain, n) for n in range(len(SIZES))]

            for site, rises in self.plugins.hints(variants).items():
                hints[site, [*present, *range(len(TERRAINS), hints.shape[1])]] = rises
        return hints

    def _draw(self, off: NDArray[np.bool], hinted: NDArray[np.bool]) -> tuple[Indexes, Indexes]:
        """Sites that count for the columns that are off; and partners, some of them near."""
        loose, parts = self.loose, self.loose_parts
        count = min(_SITES_PER_START * len(self.choices.graph.starts), _MOST_PARTNERS // 2)
        lots = (parts @ off + hinted[loose] + 1e-3) * self.rng.random(len(loose))
        firsts = np.argsort(-lots)[:count]
        shared = parts @ (parts[firsts].sum(axis=0) > 0.5)
        partners = np.argsort(-(shared + 1) * self.rng.random(len(loose)))[:_MOST_PARTNERS]
        return loose[firsts], loose[partners]

    def _swaps(self, firsts: Indexes, partners: Indexes, keeps_shares: bool) -> Swaps:
        """A row for each first site, with a column for each partner and way to swap with it."""
        sites = np.array(np.meshgrid(firsts, partners, indexing="ij"))
        terrain, size = self.choices.terrain[sites], self.choices.size[sites]
        terrains, sizes = [terrain], [size]
        if self.search.moves & Move.TERRAIN:
            terrains += [terrain[::-1]] if keeps_shares else [terrain[::-1], terrain[[1, 1]]]
        if self.search.moves & Move.SIZES:
            # Any size for the first site alone, since the map may have none of that size yet.
            any_size = np.array([self.rng.integers(len(SIZES), size=size[0].shape), size[1]])
            sizes += [size[::-1]] if keeps_shares else [size[::-1], any_size]
        ways = [(each, size) for each in terrains[1:]] + [(terrain, each) for each in sizes[1:]]
        if not keeps_shares:
            ways += zip(terrains[1:], sizes[1:], strict=False)
        new_terrains, new_sizes = zip(*ways, strict=True)
        return Swaps(np.tile(sites, len(ways)), np.dstack(new_terrains), np.dstack(new_sizes))

    def _prices(self, swaps: Swaps) -> Numbers:
        """Without end for a swap that is not allowed."""
        choices, (sites, terrain, size) = self.choices, swaps
        old_terrain = choices.terrain[sites]
        repainted = terrain != old_terrain
        changed = repainted | (size != choices.size[sites])
        family = choices.family[sites]
        barred = ~changed[0] | (repainted & self.held[sites]).any(axis=0) | (sites[0] == sites[1])
        barred |= repainted[0] & (family[0] != family[1])
        scattering = choices.alike[sites, old_terrain] - choices.alike[sites, terrain]
        scattering = np.maximum(scattering.sum(axis=0), scattering.sum(axis=0) / 2)
        if self.search.change_cost:  # few changes matter more than shares or suitable ground
            was_changed = (old_terrain != self.first[0][sites]) | (
                choices.size[sites] != self.first[1][sites]
            )
            newly_changed = (changed & ~was_changed).sum(axis=0)
            prices = _ANY_CHANGE + _UNPAIRED * self.search.change_cost * newly_changed
            return np.where(barred, np.inf, prices + _SCATTERING * np.maximum(scattering, 0) / 2)
        if (lone := repainted[0] & ~repainted[1]).any():
            drift = np.maximum(choices.drift[terrain[0]], -choices.drift[old_terrain[0]])
            barred |= lone & (drift >= self.most_drift)
        misplacing = choices.suited[sites, old_terrain] - choices.suited[sites, terrain]
        prices = (
            _ANY_CHANGE
            + _NEW_TERRAIN * repainted[0]
            + _MISPLACED * np.maximum(misplacing.sum(axis=0), 0)
            + _SCATTERING * scattering
            + _UNPAIRED * ~changed[1]
        )
        return np.where(barred, np.inf, prices)

    def _costs(
        self, swaps: Swaps, firsts: Indexes, partners: Indexes, weights: Numbers, means: Numbers
    ) -> Numbers:
        """By how much each swap would raise the weighted sum of squares."""
        matrix, costs = self.matrix, np.zeros(swaps.sites.shape[1:])
        for kind, rise in enumerate(self.choices.rises(*swaps)):
            own = weights * (matrix.kind == kind)
            slope = 2 * (matrix.parts @ (own * (self.totals - means)))
            curve = self.squared_parts @ own
            costs += (rise * (slope[swaps.sites] + rise * curve[swaps.sites])).sum(axis=0)
            shared = (matrix.parts[firsts] * own) @ matrix.parts[partners].T
            costs += 2 * rise[0] * rise[1] * np.tile(shared, swaps.sites.shape[2] // len(partners))
        return costs

    def _make_if_it_pays(
        self, changes: list[tuple[int, int, int]], cost: float, urgency: int
    ) -> bool:
        if not self.plugins or not np.isfinite(cost):
            pays = cost < 0
            for change in changes if pays else []:
                self._change(*change)
            return pays
        before = self.plugins.total()
        old = [(site, self.choices.terrain[site], self.choices.size[site]) for site, *_ in changes]
        for change in changes:
            self._change(*change)
        pays = cost + _PLUGIN_WEIGHT * urgency * (self.plugins.total() - before) < 0
        for change in [] if pays else old:
            self._change(*change)
        return pays

    def _change(self, site: int, terrain: int, size: int) -> None:
        rise = self.choices.change(site, terrain, size)
        self.totals = self.totals + self.matrix.parts[site] * rise[self.matrix.kind]
