"""The linear program in which a province may lie between two sizes.

What it cannot reach, no sizes can. What it can reach, rounded, is a good start for the search.
"""

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from mapgen.importing.sizes.sums import NARROWEST, SIZES, Floats, Sizes, Sums

_ROUNDING = 1e-6
_ROOM = 0.5  # of each limit, kept clear where that can be, for rounding to use up


class Relaxed:
    """The unknowns are a share of each change, the least value of each sum, and the overshoot."""

    def __init__(self, sums: Sums) -> None:
        self.own = own = sums.own
        is_change = sums.free[:, None] & (np.arange(len(SIZES)) != own[:, None])
        self.sites, self.sizes = sites, sizes = np.nonzero(is_change)
        now = sums.values(own)[:, None]
        adds = sums.table[:, sites, sizes] - sums.table[:, sites, own[sites]]
        limits = sums.limits[sums.sum_of_row, None]
        mean, mean_adds = (sums.means(each)[sums.sum_of_row] for each in (now, adds))
        least = np.eye(len(sums.limits))[sums.sum_of_row]
        changes = np.arange(len(sites))
        one_size_each = sparse.coo_array(
            (np.ones(len(sites)), (sites, changes)), (len(own), len(sites))
        )
        # Each value is at least the least, and at most that and the limit's share of the mean.
        self.rows = sparse.block_array(
            [
                [-adds, least, None],
                [adds - limits * mean_adds, -least, -np.maximum(limits, NARROWEST) * mean],
                [one_size_each, None, None],
            ]
        )
        self.bounds = np.concatenate([now, limits * mean - now, np.ones((len(own), 1))])
        self.overshoot = float(self._solved(0, 1, (-_ROOM, None))[-1])
        """The least by which all spreads can exceed their limits, in limits."""

    @property
    def is_hopeless(self) -> bool:
        return self.overshoot > _ROUNDING

    def rounded(self) -> Sizes:
        """With the fewest changes that come as near to the limits as can be."""
        made = self._solved(1, 0, (None, self.overshoot + _ROUNDING))[: len(self.sites)] > 0.5
        sizes = self.own.copy()
        sizes[self.sites[made]] = self.sizes[made]
        return sizes

    def _solved(
        self, change_cost: int, overshoot_cost: int, overshoots: tuple[float | None, float | None]
    ) -> Floats:
        costs = np.zeros(self.rows.shape[1])
        costs[: len(self.sites)], costs[-1] = change_cost, overshoot_cost
        ranges = [*[(0, None)] * (len(costs) - 1), overshoots]
        return np.asarray(linprog(costs, self.rows, self.bounds, bounds=ranges).x)
