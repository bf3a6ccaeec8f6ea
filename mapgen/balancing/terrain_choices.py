"""Each province's terrain and size during a search, and what it would yield with others."""

from dataclasses import replace
from functools import cache

import numpy as np

from mapgen.balancing.economy_matrix import KINDS, Indexes, Numbers
from mapgen.fairness.graph import Site
from mapgen.fairness.measurement import Fairness
from mapgen.model.kinds import Size, Terrain
from mapgen.model.parts import Province

TERRAINS, SIZES = list(Terrain), list(Size)
_LIKES_HEIGHT = {Terrain.HIGHLAND: 2, Terrain.SWAMP: -1.5, Terrain.DEEP_SEA: -2, Terrain.KELP: 2}
_BY_A_RANGE = 3  # what a range adds to the ground's fitness for a highland


class TerrainChoices:
    """Terrains and sizes are indexes into `TERRAINS` and `SIZES`."""

    def __init__(self, fairness: Fairness, provinces: list[Province]) -> None:
        self.graph, self.provinces = fairness.graph, provinces
        self.terrain = np.array([TERRAINS.index(province.terrain) for province in provinces])
        self.size = np.array([SIZES.index(province.size) for province in provinces])
        self.yields = _mean_yields(fairness)
        """By kind, site, terrain and size."""
        population, means = fairness.tables.yields("population"), self.current()[0]
        is_typed = np.array([province.has_typed_population for province in provinces])
        self.factors = np.where(is_typed | (means == 0), 1, population / np.maximum(means, 1e-9))
        """Each balanced population as a multiple of its mean. It keeps that in a swap."""
        self.yields[0] *= self.factors[:, None, None]
        self.yields[0, is_typed] = population[is_typed, None, None]

        self.family = np.array(
            [
                2 * province.terrain.is_water + (province.terrain.is_cave or site.underground)
                for province, site in zip(provinces, self.graph.sites, strict=True)
            ]
        )
        """Terrains are swapped within the land, the sea, the caves or the flooded caves."""
        self._neighbours = [np.array(sorted(each), dtype=np.intp) for each in self.graph.touching]
        self.alike = np.array(
            [np.bincount(self.terrain[each], minlength=len(TERRAINS)) for each in self._neighbours]
        )
        """For each site, how many neighbours have each terrain."""
        heights = [province.elevation for province in provinces]
        self.suited = np.outer(heights, [_LIKES_HEIGHT.get(terrain, 0) for terrain in TERRAINS])
        """For each site, how well each terrain would suit its ground."""
        has_mountains = ["mountains" in site.traits for site in self.graph.sites]
        self.suited[:, TERRAINS.index(Terrain.HIGHLAND)] += _BY_A_RANGE * np.array(has_mountains)
        self.drift = np.zeros(len(TERRAINS), dtype=int)
        """How many more provinces have each terrain than at first."""

    def current(self) -> Numbers:
        """The yields by kind and site."""
        return self.yields[:, np.arange(len(self.terrain)), self.terrain, self.size]

    def rises(self, sites: Indexes, terrain: Indexes, size: Indexes) -> Numbers:
        """By kind, how much more each site would yield with that terrain and size."""
        return np.asarray(self.yields[:, sites, terrain, size] - self.current()[:, sites])

    def change(self, site: int, terrain: int, size: int) -> Numbers:
        """Returns the rise of each kind of yield."""
        yields = self.yields[:, site]
        rise: Numbers = yields[:, terrain, size] - yields[:, self.terrain[site], self.size[site]]
        for kind, count in ((self.terrain[site], -1), (terrain, 1)):
            self.alike[self._neighbours[site], kind] += count
            self.drift[kind] += count
        self.terrain[site], self.size[site] = terrain, size
        self.graph.sites[site] = self.variant(site, terrain, size)
        return rise

    def variant(self, site: int, terrain: int, size: int) -> Site:
        about = self.graph.sites[site]
        return replace(about, traits=(TERRAINS[terrain], SIZES[size], *about.traits[2:]))

    def write_back(self) -> None:
        for province, terrain, size in zip(self.provinces, self.terrain, self.size, strict=True):
            if province.terrain != TERRAINS[terrain]:
                province.name = ""
            province.terrain, province.size = TERRAINS[terrain], SIZES[size]


def _mean_yields(fairness: Fairness) -> Numbers:
    mean = fairness.tables.means.mean

    @cache
    def with_traits(further: tuple[str, ...]) -> Numbers:
        return np.array(
            [
                [[mean(kind, (terrain, size, *further)) for size in SIZES] for terrain in TERRAINS]
                for kind in KINDS
            ]
        )

    return np.stack([with_traits(site.traits[2:]) for site in fairness.graph.sites], axis=1)
