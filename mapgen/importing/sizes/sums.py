"""The figures that sizes change, each as a sum of what the provinces add to it."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mapgen.fairness.figures import Weighted
from mapgen.fairness.measurement import Fairness
from mapgen.model.kinds import Size
from mapgen.model.parts import Province

Floats = NDArray[np.float64]
Sizes = NDArray[np.intp]
"""For each site, an index into `SIZES`."""

SIZES = list(Size)
NARROWEST = 0.01
"""Stands for a limit of 0 where a limit is the unit."""
_AIM = 0.998  # of a limit, for rounding


def yields_by_size(fairness: Fairness, name: str, provinces: list[Province]) -> Floats:
    """By site and size, the weight that a figure would give it."""
    weights, rows = fairness.tables.weights[_measure(fairness, name).kind], []
    for site, province in zip(fairness.graph.sites, provinces, strict=True):
        ground = [trait for trait in site.traits if trait not in SIZES]
        rows.append(
            [weights.of(site.traits if s == province.size else [*ground, s]) for s in SIZES]
        )
    return np.array(rows)


def limited(fairness: Fairness, group: str) -> list[str]:
    """The figures of a group that sizes change, and that have a limit."""
    return [
        name
        for name, figure in fairness.figures.items()
        if figure.group == group and isinstance(figure.measure, Weighted)
        if np.isfinite(fairness.width(name))
    ]


class Sums:
    """A sum is one figure over starts that are compared with each other, and has a row for each."""

    def __init__(self, fairness: Fairness, names: Iterable[str], provinces: list[Province]) -> None:
        tables, limits, starts = [], [], []
        for name in names:
            parts = _measure(fairness, name).table(fairness.tables)[:, :, None]
            table = parts * yields_by_size(fairness, name, provinces)
            for group in fairness.groups(name).values():
                if len(group) > 1 and table[group].any():
                    tables.append(table[group])
                    starts += group
                    limits.append(fairness.width(name))
        self.table: Floats = np.concatenate([np.zeros((0, len(provinces), len(SIZES))), *tables])
        """What each site would add, by row, site and size."""
        self.limits, self.start_of_row = np.array(limits), np.array(starts)
        self.counts = np.array([len(each) for each in tables], dtype=np.intp)
        self.firsts = np.cumsum(self.counts) - self.counts
        self.sum_of_row = np.repeat(np.arange(len(tables)), self.counts)
        self.own: Sizes = np.array([SIZES.index(each.size) for each in provinces])
        self.free = np.any(self.table, axis=(0, 2)) & ~np.array([each.pinned for each in provinces])
        """The sites whose size counts, and may change."""

    def values(self, sizes: Sizes) -> Floats:
        values: Floats = self.table[:, np.arange(len(sizes)), sizes].sum(axis=1)
        return values

    def means(self, values: Floats) -> Floats:
        """By sum and column, of values by row and column."""
        return np.asarray(np.add.reduceat(values, self.firsts) / self.counts[:, None])

    def excess(self, values: Floats) -> Floats:
        """By row and column: how far, in limits, a value lies outside the window of its sum.

        The window is as wide as the limit, and lies midway between the extremes.
        """
        excess = np.empty_like(values)
        for first, count, limit in zip(self.firsts, self.counts, self.limits, strict=True):
            own = values[first : first + count]
            off = np.abs(own - (own.max(axis=0) + own.min(axis=0)) / 2) / own.mean(axis=0)
            excess[first : first + count] = (off - _AIM * limit / 2) / max(limit, NARROWEST)
        return np.maximum(excess, 0)

    def miss(self, sizes: Sizes) -> float:
        """0 where every limit is met."""
        return float(self.excess(self.values(sizes)[:, None]).sum())


def _measure(fairness: Fairness, name: str) -> Weighted:
    measure = fairness.figures[name].measure
    assert isinstance(measure, Weighted)
    return measure
