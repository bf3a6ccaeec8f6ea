"""The sizes that meet the economy limits, with few changes.

Each figure is a sum of what the provinces' sizes add to it, so this is an integer program. A local
search fails where a ring's income and resources pull against each other.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from mapgen.fairness.figures import ECONOMY, Weighted
from mapgen.fairness.verdict import Fairness
from mapgen.importing.muting import muted_stdout
from mapgen.importing.seating.judging import Values
from mapgen.importing.seating.places import Indexes
from mapgen.importing.seating.rings import SIZES, yields_by_size
from mapgen.model.kinds import Size
from mapgen.model.parts import Province

_AIM, _NO_MISS = 0.998, 1e-5  # of a limit, and of a spread: for the solver's rounding
_NODES_OF_SITES, _FEWEST_NODES, _MOST_NODES = 300_000, 20, 3000
_MISS_COST = 100_000  # in changed provinces, for a spread that is 100% too wide
_GOOD_ENOUGH = 0.5  # the share of its cost by which a solution may exceed the proven least
_WORTH_A_CHANGE = 0.003  # of the first year's spread


class _Sum(NamedTuple):
    """One figure, over starts that are compared with each other."""

    table: Values
    """What each site would add, by start, site and size."""
    limit: float
    is_economy: bool

    def excess_after_each_change(self, sizes: Indexes) -> Values:
        """By site and size: how far the spread would be beyond its limit."""
        now = self.table[:, np.arange(len(sizes)), sizes]
        values = (now.sum(axis=1, keepdims=True) - now)[:, :, None] + self.table
        spreads = np.ptp(values, axis=0) / np.maximum(values.mean(axis=0), 1e-9)
        return np.asarray(np.maximum(spreads - self.limit, 0))


def fairest_sizes(fairness: Fairness, provinces: list[Province]) -> list[Size]:
    sums = _sums(fairness, provinces)
    own = np.array([SIZES.index(each.size) for each in provinces])
    free = np.array([not each.pinned for each in provinces])
    free &= np.any([each.table.any(axis=(0, 2)) for each in sums], axis=0)
    economy = [each for each in sums if each.is_economy]
    is_uneven = any(each.excess_after_each_change(own)[0, own[0]] for each in economy)
    sizes = _solved(economy, own, free) if is_uneven and free.any() else own.copy()
    _polish(sums, sizes, own, free)
    return [SIZES[size] for size in sizes.tolist()]


def _sums(fairness: Fairness, provinces: list[Province]) -> list[_Sum]:
    sums = []
    for name, figure in fairness.figures.items():
        if isinstance(figure.measure, Weighted) and np.isfinite(limit := fairness.width(name)):
            parts = figure.measure.table(fairness.contest)[:, :, None]
            table = parts * yields_by_size(fairness, name, provinces)
            groups = (group for group in fairness.groups(name).values() if len(group) > 1)
            sums += [_Sum(table[group], _AIM * limit, figure.group == ECONOMY) for group in groups]
    return sums


def _solved(sums: list[_Sum], own: Indexes, free: np.ndarray) -> Indexes:
    """The unknowns are a 0 or 1 for each change, and for each sum its least value and its miss."""
    sites, sizes = np.nonzero(free[:, None] & (np.arange(len(SIZES)) != own[:, None]))
    rows, bounds = [], []
    for index, (table, limit, _) in enumerate(sums):
        now = table[:, np.arange(len(own)), own].sum(axis=1)
        adds = table[:, sites, sizes] - table[:, sites, own[sites]]
        least, miss = (np.tile(np.eye(2 * len(sums))[2 * index + n], (len(now), 1)) for n in (0, 1))
        # Each value is at least the least, and at most that and the limit's share of the mean.
        rows.append(np.hstack([-adds, least]))
        rows.append(np.hstack([adds - limit * adds.mean(axis=0), -least - miss * now.mean()]))
        bounds += [now, limit * now.mean() - now]
    unknowns, changes = len(sites) + 2 * len(sums), np.arange(len(sites))
    one_size_each = sparse.coo_array((np.ones(len(sites)), (sites, changes)), (len(own), unknowns))
    is_change = np.arange(unknowns) < len(sites)
    constraints = [
        LinearConstraint(np.vstack(rows), ub=np.concatenate(bounds)),
        LinearConstraint(one_size_each, ub=1),
    ]
    misses = np.concatenate([np.zeros(len(sites)), np.tile([0, 1], len(sums))])
    nodes = min(max(_NODES_OF_SITES // int(free.sum()), _FEWEST_NODES), _MOST_NODES)
    solved, least_miss = own.copy(), np.inf
    # Sparing changes makes the search far slower, so that gets only a short try.
    for costs, node_limit in ((is_change + _MISS_COST * misses, 1), (misses, nodes)):
        with muted_stdout():
            found = milp(
                costs,
                constraints=constraints,
                integrality=is_change,
                bounds=Bounds(0, np.where(is_change, 1, np.inf)),
                options={"node_limit": node_limit, "mip_rel_gap": _GOOD_ENOUGH},
            )
        if found.x is not None and (missed := float(misses @ found.x)) < least_miss:
            made = found.x[: len(sites)] > 0.5
            solved, least_miss = own.copy(), missed
            solved[sites[made]] = sizes[made]
        if least_miss < _NO_MISS:
            break
    return solved


def _polish(sums: list[_Sum], sizes: Indexes, own: Indexes, free: np.ndarray) -> None:
    """Make or take back single changes, for as long as that pays and the economy allows."""
    changes = _WORTH_A_CHANGE * (np.arange(len(SIZES)) != own[:, None])
    for _ in range(2 * int(free.sum())):
        costs = changes - changes[np.arange(len(sizes)), sizes][:, None]
        for each in sums:
            excess = each.excess_after_each_change(sizes)
            weight = _MISS_COST * _WORTH_A_CHANGE if each.is_economy else 1
            costs += weight * (excess - excess[0, sizes[0]])
        costs[~free] = 0
        if costs.min() > -1e-9:
            return
        site, size = np.unravel_index(costs.argmin(), costs.shape)
        sizes[site] = size
