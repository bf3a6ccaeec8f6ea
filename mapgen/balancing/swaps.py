"""Swapping terrains and sizes between provinces, so that their shares hold.

The cost is a weighted sum of squares of how far each account strays from its mean, which one
matrix product gives for thousands of swaps. An account that stays off weighs more each round.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapgen.balancing.economy_matrix import SIZES, TERRAINS, EconomyMatrix, Indexes, Numbers
from mapgen.balancing.plugin_costs import PluginCosts
from mapgen.fairness.graph import Site
from mapgen.model.kinds import Terrain
from mapgen.model.stage import Random

_SITES_PER_START, _MOST_PARTNERS = 4, 160  # tried in one round
_ROUNDS_FOR_ESTIMATES, _ROUNDS_KEEPING_SHARES = 3, 12
_URGING, _EASING, _MOST_URGENT = 1.5, 0.97, 1000
# Where an account at its limit costs 1: what it takes to justify any swap, a province less like
# its neighbours, and a change that no other province makes up for.
_ANY_CHANGE, _SCATTERING, _UNPAIRED = 0.5, 1.3, 3.0
_MISPLACED = 2.5  # hills that leave the mountains, or a terrain that leaves its height
_LIKES_HEIGHT = {Terrain.HIGHLAND: 2, Terrain.SWAMP: -1.5, Terrain.DEEP_SEA: -2, Terrain.KELP: 2}
_PLUGIN_WEIGHT, _ROUNDS_FOR_PLUGINS = 4, 20
_MOST_DRIFT = 0.01  # of all provinces, for each terrain


class Swaps(NamedTuple):
    """Each array has a first axis of two: a site, and its partner."""

    sites: Indexes
    terrain: Indexes
    size: Indexes


def _suitedness(matrix: EconomyMatrix) -> Numbers:
    """For each site, how well each terrain would suit its ground."""
    heights = [province.elevation for province in matrix.provinces]
    suited = np.outer(heights, [_LIKES_HEIGHT.get(terrain, 0) for terrain in TERRAINS])
    has_mountains = ["mountains" in site.traits for site in matrix.graph.sites]
    suited[:, TERRAINS.index(Terrain.HIGHLAND)] += has_mountains
    return suited


class SwapSearch:
    def __init__(self, matrix: EconomyMatrix, held: set[int], thrifty: bool, rng: Random) -> None:
        """`held` are sites that keep their terrain, though not their size.

        A `thrifty` search makes only the best swap of each round, and so far fewer in all.
        """
        self.thrifty = thrifty
        self.matrix, self.rng, provinces = matrix, rng, matrix.provinces
        self.plugins = PluginCosts(matrix.fairness, matrix.graph)
        self.loose = np.flatnonzero(
            [p.start is None and not p.pinned and p.terrain != Terrain.WALL for p in provinces]
        )
        self.held = np.isin(np.arange(len(provinces)), list(held))
        is_below = [site.underground for site in matrix.graph.sites]
        self.family = np.array(
            [
                2 * p.terrain.is_water + (p.terrain.is_cave or below)
                for p, below in zip(provinces, is_below, strict=True)
            ]
        )
        self.neighbours = [sorted(touching) for touching in matrix.graph.touching]
        self.alike = np.array(
            [np.bincount(matrix.terrain[each], minlength=len(TERRAINS)) for each in self.neighbours]
        )
        """For each site, how many neighbours have each terrain."""
        self.suited = _suitedness(matrix) * (not thrifty)
        """A thrifty search cannot afford to be choosy."""
        self.drift = np.zeros(len(TERRAINS), dtype=int)
        self.most_drift = max(round(_MOST_DRIFT * len(provinces)), 1)

    def run(self, rounds: int) -> None:
        """Swap until no account is off, or else end on the best that was seen."""
        matrix, urgency = self.matrix, np.ones(len(self.matrix.totals))
        best, least = (matrix.terrain.copy(), matrix.size.copy()), (np.inf, np.inf)
        for number in range(rounds if len(self.loose) else 0):
            means, allowed, ranges = matrix.standing()
            off = (ranges > allowed) & (np.abs(matrix.totals - means) > allowed / 2)
            if number >= _ROUNDS_FOR_ESTIMATES:
                off &= ~matrix.is_estimate
            self.plugins.aim()
            plugin_cost = self.plugins.total()
            if not off.any() and not (plugin_cost and number < _ROUNDS_FOR_PLUGINS):
                return
            excess = np.where(off & ~matrix.is_estimate, ranges / allowed - 1, 0)
            standing = excess[~matrix.is_play].sum(), excess.sum() + plugin_cost
            if standing < least:
                best, least = (matrix.terrain.copy(), matrix.size.copy()), standing
            urgency = np.clip(urgency * np.where(off, _URGING, _EASING), 1, _MOST_URGENT)
            weights = urgency / np.maximum(allowed / 2, 1e-3) ** 2
            self._round(weights, means, off, number)
        for site in np.flatnonzero((best[0] != matrix.terrain) | (best[1] != matrix.size)).tolist():
            self._change(site, best[0][site], best[1][site])

    def _round(self, weights: Numbers, means: Numbers, off: NDArray[np.bool], number: int) -> None:
        """Find the best swap for each of some sites, and make those that still pay, best first."""
        matrix = self.matrix
        hints = self._hints() * _PLUGIN_WEIGHT * (1 + number)
        firsts, partners = self._draw(off, hints.min(axis=1) < 0)
        swaps = self._swaps(firsts, partners, may_be_unpaired=number >= _ROUNDS_KEEPING_SHARES)
        prices = self._prices(swaps)
        costs = prices + self._costs(swaps, firsts, partners, weights, means)
        if self.plugins:
            costs += hints[swaps.sites, swaps.terrain].sum(axis=0)
            costs += hints[swaps.sites, len(TERRAINS) + swaps.size].sum(axis=0)
        rows, columns = np.arange(len(firsts)), costs.argmin(axis=1)
        chosen = Swaps(*(each[:, rows, columns] for each in swaps))
        rises = matrix.rises(*chosen)[matrix.kind].transpose(1, 2, 0)
        gains = (matrix.parts[chosen.sites] * rises).sum(axis=0)
        moved: set[int] = set()
        for row in np.argsort(costs[rows, columns]).tolist():
            if moved.isdisjoint(pair := chosen.sites[:, row].tolist()):
                cost = (weights * gains[row]) @ (gains[row] + 2 * (matrix.totals - means))
                cost += prices[row, columns[row]]
                changes = list(zip(pair, chosen.terrain[:, row], chosen.size[:, row], strict=True))
                if self._make_if_it_pays(changes, cost, urgency=1 + number):
                    moved.update(pair)
                    if self.thrifty:
                        return

    def _hints(self) -> Numbers:
        """By site, what each terrain and then each size would do for plugins' figures."""
        matrix, hints = self.matrix, np.zeros((len(self.family), len(TERRAINS) + len(SIZES)))
        if self.plugins:
            present = np.unique(matrix.terrain).tolist()

            def variants(site: int) -> list[Site]:
                terrains = [matrix.variant(site, terrain, matrix.size[site]) for terrain in present]
                return terrains + [
                    matrix.variant(site, matrix.terrain[site], n) for n in range(len(SIZES))
                ]

            for site, rises in self.plugins.hints(variants).items():
                hints[site, [*present, *range(len(TERRAINS), hints.shape[1])]] = rises
        return hints

    def _draw(self, off: NDArray[np.bool], hinted: NDArray[np.bool]) -> tuple[Indexes, Indexes]:
        """Sites that count for the accounts that are off; and partners, some of them near."""
        loose, parts = self.loose, np.abs(self.matrix.parts[self.loose])
        luck = self.rng.random(len(loose))
        count = _SITES_PER_START * len(self.matrix.graph.starts)
        firsts = np.argsort(-(parts @ off + hinted[loose] + 1e-3) * luck)[
            : min(count, _MOST_PARTNERS // 2)
        ]
        shared = parts @ (parts[firsts].sum(axis=0) > 0.5)
        partners = np.argsort(-(shared + 1) * self.rng.random(len(loose)))[:_MOST_PARTNERS]
        return loose[firsts], loose[partners]

    def _swaps(self, firsts: Indexes, partners: Indexes, may_be_unpaired: bool) -> Swaps:
        """A row for each first site, with a column for each partner and way to swap with it."""
        sites = np.array(np.meshgrid(firsts, partners, indexing="ij"))
        terrain, size = self.matrix.terrain[sites], self.matrix.size[sites]
        ways = [(terrain[::-1], size), (terrain, size[::-1])]
        if may_be_unpaired:
            ways += [(terrain[::-1], size[::-1]), (terrain[[1, 1]], size), (terrain, size[[1, 1]])]
        terrains, sizes = zip(*ways, strict=True)
        return Swaps(np.tile(sites, len(ways)), np.dstack(terrains), np.dstack(sizes))

    def _prices(self, swaps: Swaps) -> Numbers:
        """Without end for a swap that is not allowed."""
        sites, terrain, size = swaps
        old_terrain = self.matrix.terrain[sites]
        repainted = terrain != old_terrain
        changed = repainted | (size != self.matrix.size[sites])
        family = self.family[sites]
        barred = ~changed[0] | (repainted & self.held[sites]).any(axis=0)
        barred |= repainted[0] & (family[0] != family[1])
        if (lone := repainted[0] & ~repainted[1]).any():
            drift = np.maximum(self.drift[terrain[0]], -self.drift[old_terrain[0]])
            barred |= lone & (drift >= self.most_drift)
        scattering = (self.alike[sites, old_terrain] - self.alike[sites, terrain]).sum(axis=0)
        misplacing = (self.suited[sites, old_terrain] - self.suited[sites, terrain]).sum(axis=0)
        prices = (
            _ANY_CHANGE
            + _MISPLACED * np.maximum(misplacing, 0)
            + _SCATTERING * np.maximum(scattering, scattering / 2)
            + _UNPAIRED * ~changed[1]
        )
        return np.where(barred, np.inf, prices)

    def _costs(
        self, swaps: Swaps, firsts: Indexes, partners: Indexes, weights: Numbers, means: Numbers
    ) -> Numbers:
        """By how much each swap would raise the weighted sum of squares."""
        matrix, costs = self.matrix, np.zeros(swaps.sites.shape[1:])
        for kind, rise in enumerate(matrix.rises(*swaps)):
            weighted = matrix.parts * (weights * (matrix.kind == kind))
            slope, curve = 2 * weighted @ (matrix.totals - means), (weighted * matrix.parts).sum(1)
            costs += (rise * (slope[swaps.sites] + rise * curve[swaps.sites])).sum(axis=0)
            shared = weighted[firsts] @ matrix.parts[partners].T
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
        old = [(site, self.matrix.terrain[site], self.matrix.size[site]) for site, *_ in changes]
        for change in changes:
            self._change(*change)
        pays = cost + _PLUGIN_WEIGHT * urgency * (self.plugins.total() - before) < 0
        for change in [] if pays else old:
            self._change(*change)
        return pays

    def _change(self, site: int, terrain: int, size: int) -> None:
        for kind, count in ((self.matrix.terrain[site], -1), (terrain, 1)):
            self.alike[self.neighbours[site], kind] += count
            self.drift[kind] += count
        self.matrix.change(site, terrain, size)
