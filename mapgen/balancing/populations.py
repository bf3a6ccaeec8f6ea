"""Choosing fixed populations that make the starts' incomes equal.

Each figure is a matrix times the populations, so this is bounded least squares, or a linear
program where few populations should change.
"""

from collections.abc import Collection, Sequence

import numpy as np
import scipy

from mapgen.balancing.economy_matrix import EconomyMatrix, Indexes, Numbers, Sum
from mapgen.balancing.least_squares import bounded_ridge
from mapgen.balancing.request import Search
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.populations import set_population, usual_populations
from mapgen.model.invariants import MAX_POPULATION
from mapgen.model.parts import Province
from mapgen.model.world import World

LEAST_FACTOR, MOST_FACTOR = 0.7, 1.3
"""Of its terrain's mean. The game's own roll keeps nine provinces in ten within about that."""
_NARROWEST = 0.01  # stands for a limit of 0
# Where changing a province by all its people weighs 1: a deviation of half a limit.
_OF_A_FIGURE, _OF_AN_ESTIMATE = 2.0, 0.5
_WITH_ROOM = 0.25  # of that, for a column that may change without missing its limit
# Where changing a province costs 1: changing it again, and missing by half a limit.
_AGAIN, _MISSED_ESTIMATE, _MISSED_FIGURE = 0.1, 15, 200
# The parts of a limit that are left as they are.
_NEARLY_ALL, _LITTLE_OF_A_FIGURE, _PART_OF_AN_ESTIMATE = 0.95, 0.2, 0.3
_MOST_OF_A_FIGURE, _MOST_OF_AN_ESTIMATE = 0.85, 0.8
_REWEIGHINGS, _GROWTH = 8, 2.0


class PopulationFit:
    """One choice of populations. They are multiples of the mean of plains here."""

    def __init__(
        self, world: World, search: Search, fairness: Fairness, sums: Sequence[Sum]
    ) -> None:
        self.provinces = world.provinces
        self.matrix = EconomyMatrix(fairness, [each for each in sums if each.kind == "population"])
        self.unit = fairness.tables.means.plains_population
        self.yields = fairness.tables.yields("population")
        self.usual = np.array(usual_populations(world)) / self.unit
        self.highest = np.minimum(MOST_FACTOR * self.usual, MAX_POPULATION / self.unit)
        self.lowest = np.minimum(LEAST_FACTOR * self.usual, 0.9 * self.highest)
        is_free = [
            each.population is not None
            and not each.has_typed_population
            and search.may_change(each)
            for each in self.provinces
        ]
        self.free = np.flatnonzero(np.array(is_free) & self.matrix.parts.any(axis=1))
        self.weights = np.where(self.matrix.is_estimate, _OF_AN_ESTIMATE, _OF_A_FIGURE)

    def make_equal(self) -> None:
        """Keep as near to the terrains' means as equal incomes allow."""
        if len(self.free):
            preferred = self.yields.copy()
            preferred[self.free] = self.usual[self.free]
            self._apply(self._solved(self.free, preferred, np.zeros(len(self.matrix))))

    def change_little(self) -> None:
        if len(self.free):
            is_estimate = self.matrix.is_estimate
            tolerated = np.where(is_estimate, _PART_OF_AN_ESTIMATE, _LITTLE_OF_A_FIGURE)
            self._apply(self._solved(self.free, self.yields, tolerated))

    def narrow_the_extremes(self) -> None:
        """As `change_little`, but each column that stays outside its range gains weight."""
        if not len(self.free):
            return
        tolerated = np.where(self.matrix.is_estimate, _MOST_OF_AN_ESTIMATE, _LITTLE_OF_A_FIGURE)
        allowed = np.where(self.matrix.is_estimate, 1, _MOST_OF_A_FIGURE)
        for _ in range(_REWEIGHINGS):
            yields = self._solved(self.free, self.yields, tolerated)
            totals = self._totals(yields)
            off = np.abs(totals - self.matrix.means(totals)) / self._half_widths()
            if not (is_outside := off > allowed).any():
                break
            if (off > 1)[~self.matrix.is_estimate].any():  # the estimates must give way
                is_outside &= ~self.matrix.is_estimate
            self.weights = self.weights * np.where(is_outside, _GROWTH, 1)
        self._apply(yields)

    def change_few(self, changed: Collection[Province]) -> None:
        """A linear program, whose best solutions change few provinces and each by much.

        The unknowns are each free site's rise and fall, each comparison's lowest value, and how
        far each column stays outside its range. Sites that are `changed` already cost little.
        """
        matrix, free = self.matrix, self.free
        if not len(free) or not self._excess(self.yields).any():
            return
        totals, half_widths = self._totals(self.yields), self._half_widths()
        effects = scipy.sparse.csr_array((matrix.parts[free] / half_widths).T)
        levels = scipy.sparse.csr_array(
            (np.ones(len(matrix)), (np.arange(len(matrix)), matrix.comparison))
        )
        outside = scipy.sparse.eye_array(len(matrix))
        rows = scipy.sparse.block_array(
            [[-effects, effects, levels, -outside], [effects, -effects, -levels, -outside]]
        )
        off = (totals - matrix.means(totals)) / half_widths
        room = np.concatenate(
            [(self.highest - self.yields)[free], (self.yields - self.lowest)[free]]
        )
        prices = np.tile([_AGAIN if self.provinces[site] in changed else 1 for site in free], 2)
        costs = [
            prices / np.maximum(room, 1e-3),
            np.zeros(len(matrix.counts)),
            np.where(matrix.is_estimate, _MISSED_ESTIMATE, _MISSED_FIGURE),
        ]
        bounds = [(0, max(each, 0)) for each in room] + [(None, None)] * len(matrix.counts)
        bounds += [(0, None)] * len(matrix)
        limits = np.concatenate([off, 2 * _NEARLY_ALL - off])
        solution = scipy.optimize.linprog(np.concatenate(costs), rows, limits, bounds=bounds).x
        yields = self.yields.copy()
        yields[free] += solution[: len(free)] - solution[len(free) : 2 * len(free)]
        self._apply(yields)

    def meets_the_estimates(self) -> bool:
        return not len(self.matrix) or not self._excess(self.yields).any()

    def meets_the_limits(self) -> bool:
        return not len(self.matrix) or not self._excess(self.yields)[~self.matrix.is_estimate].any()

    def _apply(self, yields: Numbers) -> None:
        for site in np.flatnonzero(~np.isclose(yields, self.yields)):
            set_population(self.provinces[site], yields[site] * self.unit)
        self.yields = yields

    def _totals(self, yields: Numbers) -> Numbers:
        return np.asarray(self.matrix.bases + yields @ self.matrix.parts)

    def _excess(self, yields: Numbers) -> Numbers:
        return self.matrix.excess(self._totals(yields))

    def _half_widths(self) -> Numbers:
        means = self.matrix.means(self._totals(self.yields))
        return np.asarray(np.maximum(np.maximum(self.matrix.width, _NARROWEST) * means / 2, 1e-6))

    def _solved(self, free: Indexes, preferred: Numbers, tolerated: Numbers) -> Numbers:
        """All yields, with those of the `free` sites chosen near the `preferred` ones.

        Each column is drawn to within the part of its limit that is `tolerated`. The unknowns
        are each free site's change, as a share of its usual yield.
        """
        matrix, usual, yields = self.matrix, self.usual[free], preferred.copy()
        totals, half_widths = self._totals(yields), self._half_widths()
        off = (totals - matrix.means(totals)) / half_widths
        misses = off - off.clip(-tolerated, tolerated)
        has_room = tolerated - np.abs(off) > _LITTLE_OF_A_FIGURE
        weights = self.weights * np.where(has_room, _WITH_ROOM, 1)
        changes = (matrix.parts[free] * usual[:, None] * weights / half_widths).T
        # A comparison may settle at any level, so what all its columns share is taken out.
        levels = weights[:, None] * (matrix.comparison[:, None] == np.unique(matrix.comparison))
        levels /= np.linalg.norm(levels, axis=0)
        changes, wanted = (
            each - levels @ (levels.T @ each) for each in (changes, -misses * weights)
        )
        lowest, highest = ((each - yields)[free] / usual for each in (self.lowest, self.highest))
        yields[free] += bounded_ridge(changes, wanted, lowest, highest) * usual
        return yields
