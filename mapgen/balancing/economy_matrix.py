"""The figures that sum population or resources, as a matrix that judges many changes at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mapgen.fairness.figures import ECONOMY, Weighted
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.tables import Table
from mapgen.fairness.yields import Kind

Numbers = NDArray[np.float64]
Indexes = NDArray[np.intp]

KINDS: tuple[Kind, ...] = ("population", "resources")


@dataclass(frozen=True)
class Sum:
    """A figure that is `table` times the sites' yields of one kind, plus `base`."""

    figure: str
    kind: Kind
    table: Table
    width: float
    """The largest spread that will do."""
    base: Numbers | float = 0
    is_estimate: bool = False
    """It only forecasts the figure, so it gives way to the others."""


def economy_sums(fairness: Fairness) -> list[Sum]:
    """Those that have a limit, and that depend on nothing but the yields."""
    return [
        Sum(name, figure.measure.kind, figure.measure.table(fairness.tables), fairness.width(name))
        for name, figure in fairness.figures.items()
        if isinstance(figure.measure, Weighted) and figure.group == ECONOMY
        if np.isfinite(fairness.width(name))
    ]


class EconomyMatrix:
    """A column is one sum of one start. A comparison is the columns that should be alike."""

    def __init__(self, fairness: Fairness, sums: Sequence[Sum]) -> None:
        compared = [
            (each, group)
            for each in sums
            for group in fairness.groups(each.figure).values()
            if len(group) > 1 and each.table[group].any()
        ]
        of_column = [each for each, group in compared for _ in group]
        self.counts = np.array([len(group) for _, group in compared], dtype=np.intp)
        self.firsts = np.cumsum(self.counts) - self.counts
        self.comparison = np.repeat(np.arange(len(compared)), self.counts)
        self.kind = np.array([KINDS.index(each.kind) for each in of_column], dtype=np.intp)
        self.width = np.array([each.width for each in of_column])
        self.is_estimate = np.array([each.is_estimate for each in of_column], dtype=bool)
        self.is_play = np.array([fairness.figures[e.figure].play for e in of_column], dtype=bool)
        rows = [each.table[start] for each, group in compared for start in group]
        self.parts = np.reshape(rows, (len(rows), len(fairness.graph.sites))).T.copy()
        """How much of each site's yield goes to each column."""
        starts = len(fairness.graph.starts)
        bases = [np.broadcast_to(each.base, starts)[group] for each, group in compared]
        self.bases = np.concatenate([np.zeros(0), *bases])

    def __len__(self) -> int:
        return len(self.width)

    def totals(self, yields: Numbers) -> Numbers:
        """By column, given the yields by kind and site."""
        return np.asarray(self.bases + (self.parts * yields[self.kind].T).sum(axis=0))

    def totals_now(self, fairness: Fairness) -> Numbers:
        return self.totals(np.array([fairness.tables.yields(kind) for kind in KINDS]))

    def means(self, totals: Numbers) -> Numbers:
        """For each column, the mean of its comparison."""
        return np.asarray(np.add.reduceat(totals, self.firsts) / self.counts)[self.comparison]

    def allowed_ranges(self, totals: Numbers) -> Numbers:
        return np.asarray(self.means(totals) * self.width + 1e-9)

    def excess(self, totals: Numbers) -> Numbers:
        """For each column, by how much of its limit its comparison is too wide."""
        highest, lowest = (
            ufunc.reduceat(totals, self.firsts) for ufunc in (np.maximum, np.minimum)
        )
        ranges = (highest - lowest)[self.comparison]
        return np.asarray(np.maximum(ranges / self.allowed_ranges(totals) - 1, 0))
