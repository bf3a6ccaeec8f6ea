"""A local search that tries every sizing of a few provinces of one start at a time.

Single changes fail where a ring's income and resources pull against each other, and scipy's integer
solver takes a hundred times as long. Its chance is fixed, so a seating has one answer.
"""

from itertools import product

import numpy as np

from mapgen.fairness.figures import ECONOMY, YEAR
from mapgen.fairness.measurement import Fairness
from mapgen.importing.sizes.relaxed import Relaxed
from mapgen.importing.sizes.sums import SIZES, Floats, Sizes, Sums, limited
from mapgen.model.kinds import Size
from mapgen.model.parts import Province

_AT_ONCE = 5
_TRIAL_STEPS, _FULL_STEPS, _POLISH_STEPS = 25, 200, 25  # for each row
_MOST_STEPS = 12_000
_HEAT, _STRESS, _CALM_ROW = 0.03, 0.05, 0.15
_WORTH_A_CHANGE = 0.03  # in limits of the first year
_ROUNDING = 1e-9


def unevenness(fairness: Fairness, provinces: list[Province]) -> float:
    """0 where a short try meets the limits; `fairest_sizes` begins the same way, and so will too.

    Otherwise the share of their limits that the spreads need at the least.
    """
    economy = Sums(fairness, limited(fairness, ECONOMY), provinces)
    if not economy.miss(economy.own):
        return 0
    relaxed = Relaxed(economy)
    if relaxed.is_hopeless or economy.miss(_evened(economy, relaxed.rounded(), _TRIAL_STEPS)):
        return 1 + relaxed.overshoot
    return 0


def fairest_sizes(fairness: Fairness, provinces: list[Province]) -> list[Size]:
    economy, year = (Sums(fairness, limited(fairness, g), provinces) for g in (ECONOMY, YEAR))
    sizes = economy.own
    if economy.free.any():
        if economy.miss(sizes):
            found = _evened(economy, Relaxed(economy).rounded(), _FULL_STEPS)
            sizes = min(sizes, found, key=economy.miss)
        sizes = _polished(economy, year, sizes)
    return [SIZES[size] for size in sizes.tolist()]


class _Walk:
    """The sizes as they change, and every way to size the few sites that are in hand."""

    def __init__(self, economy: Sums, sizes: Sizes) -> None:
        self.economy, self.sizes, self.rng = economy, sizes.copy(), np.random.default_rng(0)
        self.counted = np.asarray(economy.table.any(axis=2))
        count = min(_AT_ONCE, int(economy.free.sum()))
        self.ways = np.array(list(product(range(len(SIZES)), repeat=count)))
        self.picks = np.eye(len(SIZES))[self.ways].reshape(len(self.ways), -1).T
        self.sites = np.flatnonzero(economy.free)[:count]

    def steps(self, for_each_row: int) -> range:
        return range(min(for_each_row * len(self.counted), _MOST_STEPS))

    def take_up(self, row: int) -> None:
        """Sites that count for a row or, less often, for the other rows of its start."""
        starts = self.economy.start_of_row
        near = self.counted[starts == starts[row]].any(axis=0)
        lots = self.rng.random(len(near)) - near - self.counted[row] / 2 - 2 * self.economy.free
        self.sites = np.argsort(lots)[: len(self.sites)]

    def outcomes(self, sums: Sums, values: Floats) -> Floats:
        """By row and way, what these values would become."""
        table = sums.table[:, self.sites]
        without = values - table[:, np.arange(len(self.sites)), self.sizes[self.sites]].sum(axis=1)
        return np.asarray(
            without[:, None] + table.reshape(len(table), len(self.picks)) @ self.picks
        )

    def choose(self, way: int) -> None:
        self.sizes[self.sites] = self.ways[way]


def _evened(economy: Sums, sizes: Sizes, steps_a_row: int) -> Sizes:
    """The first that meet the limits, or else those that came nearest.

    A row that stays outside its window counts for more and more, until the others make way.
    """
    walk, values = _Walk(economy, sizes), economy.values(sizes)
    stress, outside = np.ones(len(values)), np.ones(len(values), dtype=bool)
    least, best = np.inf, sizes
    for _ in walk.steps(steps_a_row):
        walk.take_up(int((walk.rng.exponential(size=len(values)) / (outside + _CALM_ROW)).argmin()))
        outcomes = walk.outcomes(economy, values)
        excess = economy.excess(outcomes)
        if (misses := excess.sum(axis=0)).min() < least:
            least, best = misses.min(), walk.sizes.copy()
            best[walk.sites] = walk.ways[misses.argmin()]
            if not least:
                break
        way = int((stress @ excess - _HEAT * walk.rng.gumbel(size=len(misses))).argmin())
        walk.choose(way)
        values, outside = outcomes[:, way], excess[:, way] > 0
        stress += _STRESS * outside
        stress /= stress.mean()
    return best


def _polished(economy: Sums, year: Sums, sizes: Sizes) -> Sizes:
    """Take changes back and bring the first year nearer to its limit, at no cost to the economy."""
    walk, values, incomes = _Walk(economy, sizes), economy.values(sizes), year.values(sizes)
    allowed = economy.miss(sizes)
    for step in walk.steps(_POLISH_STEPS):
        walk.take_up(step % len(values))
        outcomes, years = walk.outcomes(economy, values), walk.outcomes(year, incomes)
        changes = (walk.ways != economy.own[walk.sites]).sum(axis=1)
        costs = _WORTH_A_CHANGE * changes + year.excess(years).sum(axis=0)
        costs[economy.excess(outcomes).sum(axis=0) > allowed + _ROUNDING] = np.inf
        way = int(costs.argmin())
        walk.choose(way)
        values, incomes = outcomes[:, way], years[:, way]
    return walk.sizes
