"""Evening out an imported map's economy by what no picture shows: sizes and populations."""

from collections.abc import Iterator
from statistics import median

import numpy as np

from mapgen.errors import InputError
from mapgen.fairness.figures import ECONOMY, Weighted
from mapgen.fairness.verdict import Fairness
from mapgen.fairness.worlds import measure_world
from mapgen.importing.seating.judging import Values, drawn
from mapgen.model.invariants import MAX_POPULATION
from mapgen.model.kinds import Size, Terrain
from mapgen.model.parts import Province
from mapgen.model.stage import Random
from mapgen.model.world import World
from mapgen.report.cells import counted

_SIZES = list(Size)
_STEPS_A_START, _YEARS = 120, 3
_HOT, _COLD = 0.03, 0.002
_AIM = 0.95  # of a limit
_YEAR_WEIGHT, _CHANGE_COST = 0.25, 0.002


def even_out(world: World, rng: Random) -> Iterator[str]:
    """Yields what it changed."""
    if len(world.players) < 2:
        raise InputError("there are no starts to balance; give --players or --lobby too")
    provinces = world.provinces
    before = [province.size for province in provinces]
    # Armies go where the land is rich, so the year is played again after each run of changes.
    for with_year in [*[True] * _YEARS, False]:
        ledger = _Ledger(measure_world(world), provinces, before, with_year)
        if ledger.is_even():
            break
        ledger.anneal(_STEPS_A_START * len(world.players) // (2 if with_year else 1), rng)
        ledger.take_back_needless_changes()
        for province, size in zip(provinces, ledger.sizes.tolist(), strict=True):
            province.size = _SIZES[size]
    for size in Size:
        pairs = enumerate(zip(provinces, before, strict=True), 1)
        if numbers := [str(n) for n, (now, was) in pairs if was != now.size == size]:
            yield f"made {counted(len(numbers), 'province')} {size}: {', '.join(numbers)}"
    if count := _refit_populations(world):
        yield f"set {counted(count, 'fixed population')} by terrain and size, and none for capitals"


class _Ledger:
    """Each figure is a table times the provinces' weights, so all changes are judged at once."""

    def __init__(
        self, fairness: Fairness, provinces: list[Province], authors: list[Size], with_year: bool
    ) -> None:
        self.sizes = np.array([_SIZES.index(each.size) for each in provinces])
        self.authors = np.array([_SIZES.index(size) for size in authors])
        self.tables: list[Values] = []
        """Of each sum: by start, site and size, what that site would add."""
        limits, weights = [], []
        for name, figure in fairness.figures.items():
            wanted = figure.group == ECONOMY or with_year
            if (
                isinstance(figure.measure, Weighted)
                and wanted
                and np.isfinite(fairness.width(name))
            ):
                yields = _yields_by_size(fairness, figure.measure.kind, provinces)
                table = figure.measure.table(fairness.contest)[:, :, None] * yields
                for group in fairness.groups(name).values():
                    if len(group) > 1:
                        self.tables.append(table[group].astype(np.float32))
                        limits.append(_AIM * fairness.width(name))
                        weights.append(1 if figure.group == ECONOMY else _YEAR_WEIGHT)
        self.limits, self.weights = np.array(limits), np.array(weights)
        self.free = np.array([not (p.pinned or p.start is not None) for p in provinces])
        self.free &= sum(
            (table.any(axis=(0, 2)) for table in self.tables), np.zeros_like(self.free)
        )

    def _judged(self) -> tuple[Values, Values]:
        """For each site and size, after that one change: how far off the limits, and how uneven."""
        sites = np.arange(len(self.sizes))
        excess, scatter = np.zeros((2, len(sites), len(_SIZES)))
        for table, limit, weight in zip(self.tables, self.limits, self.weights, strict=True):
            now = table[:, sites, self.sizes]
            values = (now.sum(axis=1)[:, None] - now)[:, :, None] + table
            means = np.maximum(values.mean(axis=0), 1e-6)
            excess += weight * np.maximum(np.ptp(values, axis=0) / means - limit, 0)
            outside = np.maximum(np.abs(values / means - 1) - 0.4 * limit, 0)
            scatter += weight * outside.sum(axis=0)
        return excess, scatter

    def is_even(self) -> bool:
        return not self._judged()[0][0, self.sizes[0]]

    def anneal(self, steps: int, rng: Random) -> None:
        least, best = self._judged()[0][0, self.sizes[0]], self.sizes.copy()
        changed = np.arange(len(_SIZES)) != self.authors[:, None]
        for heat in np.geomspace(_HOT, _COLD, steps).tolist() if self.free.any() else []:
            excess, scatter = self._judged()
            was_changed = self.sizes != self.authors
            costs = excess + scatter + _CHANGE_COST * (changed - 1.0 * was_changed[:, None])
            costs[~self.free] = np.inf
            costs[np.arange(len(costs)), self.sizes] = np.inf
            site, size = divmod(drawn(costs.ravel(), heat / 4, rng), len(_SIZES))
            self.sizes[site] = size
            if excess[site, size] < least:
                least, best = excess[site, size], self.sizes.copy()
            if not least:
                break
        self.sizes = best

    def take_back_needless_changes(self) -> None:
        sites = np.arange(len(self.sizes))
        while True:
            excess = self._judged()[0]
            harmless = excess[sites, self.authors] <= excess[0, self.sizes[0]]
            if not len(needless := np.flatnonzero(harmless & (self.sizes != self.authors))):
                return
            self.sizes[needless[0]] = self.authors[needless[0]]


def _yields_by_size(fairness: Fairness, kind: str, provinces: list[Province]) -> Values:
    weights = fairness.contest.weights[kind]
    return np.array(
        [
            [
                weights.of(site.traits if size == province.size else [*ground, size])
                for size in _SIZES
            ]
            for site, province in zip(fairness.graph.sites, provinces, strict=True)
            for ground in [[trait for trait in site.traits if trait not in _SIZES]]
        ]
    )


def _refit_populations(world: World) -> int:
    """Where the map fixes most populations, sizes count for nothing until those follow them."""
    weights = measure_world(world).contest.yields("population").tolist()
    floors = [
        (p, w) for p, w in zip(world.provinces, weights, strict=True) if p.terrain != Terrain.WALL
    ]
    fixed = {p: (p.population, w) for p, w in floors if p.population and p.start is None}
    new: dict[Province, int | None] = dict.fromkeys(world.starts)
    if 2 * len(fixed) > len(floors):
        scale = median(population / weight for population, weight in fixed.values())
        for province, (_, weight) in fixed.items():
            if not province.pinned:
                new[province] = min(int(round(scale * weight, -1)), MAX_POPULATION)
    changed = [province for province, people in new.items() if province.population != people]
    for province in changed:
        province.population = new[province]
    return len(changed)
