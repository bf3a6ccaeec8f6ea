"""The figures that sum population or resources, as a matrix that judges many swaps at once."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from mapgen.fairness.graph import Site
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.tables import Table
from mapgen.model.kinds import Size, Terrain
from mapgen.model.parts import Province

Numbers = NDArray[np.float64]
Indexes = NDArray[np.intp]

TERRAINS, SIZES = list(Terrain), list(Size)


@dataclass(frozen=True)
class Sum:
    """A figure that is `table` times the sites' yields of one kind, plus `base`."""

    figure: str
    kind: str
    table: Table
    width: float
    base: Numbers | float = 0
    is_estimate: bool = False
    """It only forecasts the figure, so it gives way to the others."""


class EconomyMatrix:
    """An account is one sum of one start. Arrays by site and account follow each change."""

    def __init__(self, fairness: Fairness, provinces: list[Province]) -> None:
        self.fairness, self.graph, self.provinces = fairness, fairness.graph, provinces
        self.terrain = np.array([TERRAINS.index(province.terrain) for province in provinces])
        self.size = np.array([SIZES.index(province.size) for province in provinces])
        weights = fairness.tables.weights
        self.kinds = list(weights)
        self.yields = np.array(
            [
                [[each.of([t, size]) for size in SIZES] for t in TERRAINS]
                for each in weights.values()
            ]
        )
        """By kind, terrain and size."""
        self._from_borders = {
            kind: np.array([each.of(site.traits[2:]) for site in self.graph.sites])
            for kind, each in weights.items()
        }

    def open_accounts(self, sums: list[Sum]) -> bool:
        """False if no start has another to be compared with."""
        compared = [
            (each, group)
            for each in sums
            for group in self.fairness.groups(each.figure).values()
            if len(group) > 1
        ]
        if not compared:
            return False
        counts = [len(group) for _, group in compared]
        self.firsts = np.cumsum([0, *counts[:-1]])
        self.comparison = np.repeat(range(len(counts)), counts)
        self.kind = np.repeat([self.kinds.index(each.kind) for each, _ in compared], counts)
        self.width = np.repeat([each.width for each, _ in compared], counts)
        self.is_estimate = np.repeat([each.is_estimate for each, _ in compared], counts)
        self.is_play = np.repeat(
            [self.fairness.figures[e.figure].play for e, _ in compared], counts
        )
        self.parts = np.vstack(
            [e.table[g] * self._from_borders[e.kind] for e, g in compared]
        ).T.copy()
        """How much of each site's yield goes to each account."""
        bases = [np.broadcast_to(each.base, len(each.table))[group] for each, group in compared]
        now = self.yields[:, self.terrain, self.size][self.kind].T
        self.totals = np.concatenate(bases) + (self.parts * now).sum(axis=0)
        return True

    def standing(self) -> tuple[Numbers, Numbers, Numbers]:
        """For each account: the mean of its comparison, the widest range that the limit allows
        there, and the range that there is."""
        totals, firsts = self.totals, self.firsts
        means = np.add.reduceat(totals, firsts) / np.bincount(self.comparison)
        ranges = np.maximum.reduceat(totals, firsts) - np.minimum.reduceat(totals, firsts)
        means = means[self.comparison]
        return means, means * self.width + 1e-9, ranges[self.comparison]

    def is_even(self) -> bool:
        _, allowed, ranges = self.standing()
        return bool((ranges <= allowed).all())

    def rises(self, sites: Indexes, terrain: Indexes, size: Indexes) -> Numbers:
        """By kind, how much more each site would yield with that terrain and size."""
        now = self.yields[:, self.terrain[sites], self.size[sites]]
        return np.asarray(self.yields[:, terrain, size] - now)

    def change(self, site: int, terrain: int, size: int) -> None:
        rise = self.yields[:, terrain, size] - self.yields[:, self.terrain[site], self.size[site]]
        self.totals = self.totals + self.parts[site] * rise[self.kind]
        self.terrain[site], self.size[site] = terrain, size
        self.graph.sites[site] = self.variant(site, terrain, size)

    def variant(self, site: int, terrain: int, size: int) -> Site:
        about = self.graph.sites[site]
        return replace(about, traits=(TERRAINS[terrain], SIZES[size], *about.traits[2:]))

    def write_back(self) -> None:
        for province, terrain, size in zip(self.provinces, self.terrain, self.size, strict=True):
            if province.terrain != TERRAINS[terrain]:
                province.name = ""
            province.terrain, province.size = TERRAINS[terrain], SIZES[size]
