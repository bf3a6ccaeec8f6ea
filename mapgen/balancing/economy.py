"""Evening out resources by terrain and size, and incomes by populations."""

import math
from dataclasses import replace

from mapgen.balancing.economy_matrix import EconomyMatrix, Sum, economy_sums
from mapgen.balancing.forecasts import forecast
from mapgen.balancing.populations import PopulationFit
from mapgen.balancing.request import Move, Search
from mapgen.balancing.swaps import swap_until_even
from mapgen.fairness.first_year import USUAL
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.populations import (
    fill_in_populations,
    follow_terrain,
    has_balanced_populations,
)
from mapgen.fairness.worlds import mean_populations, measure_world
from mapgen.geography.homelands import keep_wanted_terrains
from mapgen.geography.terrains import move_highlands_to_ranges
from mapgen.model.parts import Province
from mapgen.model.stage import Random
from mapgen.model.world import World

_LEFT_TO_POPULATIONS = (0.45, 0.25, 0.1)
"""The spread of mean populations that swaps leave, each time that populations fall short."""
_YEARS, _YEARS_WITHOUT_SWAPS, _MOST_YEARS = 6, 4, 12
_USUAL_AIM, _GREEDY_AIM = 0.8, 0.6  # of the limit of `opening`
_GREEDY = replace(USUAL, greed=(0, 1.5), intervals=(2, 3, 4), ring_liking=(0, 0.3), plays=384)
_FIELDS = ("terrain", "size", "name", "population", "balanced_population")


def even_out_economy(world: World, search: Search, rng: Random) -> None:
    economy = _EconomySearch(world, search, rng)
    economy.meet_the_limits()
    if math.isfinite(measure_world(world).width("opening")):
        economy.even_out_the_year()


class _EconomySearch:
    def __init__(self, world: World, search: Search, rng: Random) -> None:
        self.world, self.search, self.rng = world, search, rng
        self.sets_populations = bool(search.moves & Move.POPULATIONS)
        is_first_time = self.sets_populations and not has_balanced_populations(world)
        self.keeps_most = search.change_cost > 0 and not is_first_time
        """People have seen the populations, or else the game rolls them."""
        self.held: set[Province] = set()
        if search.moves & Move.TERRAIN:
            means = mean_populations(world)
            self.held = keep_wanted_terrains(world, search.may_change, rng)
            if not search.change_cost:
                move_highlands_to_ranges(world.surface, self.held)
            follow_terrain(world, means)
        if self.sets_populations:
            fill_in_populations(world)
        self.sums = economy_sums(measure_world(world))
        self.left_to_populations = 0.0

    def meet_the_limits(self) -> None:
        """Swap as far as resources need, and further only if populations then fall short."""
        if not self.sets_populations:
            self._swap([])
            return
        first_try = [math.inf] if self.search.change_cost else []
        for spread in (*first_try, *_LEFT_TO_POPULATIONS):
            self.left_to_populations = spread
            self._swap([])
            fit = PopulationFit(self.world, self.search, measure_world(self.world), self.sums)
            if self.keeps_most:
                fit.change_few()
            else:
                fit.make_equal()
            if fit.meets_the_limits():
                return

    def even_out_the_year(self) -> None:
        """Simulate, correct and simulate again, since a forecast holds only for small changes."""
        best, least = self._snapshot(), (math.inf,) * 3
        for year in range(_MOST_YEARS + 1):
            fairness = measure_world(self.world)
            estimates = self._forecasts(fairness)
            too_wide = max(fairness.spread("opening") - fairness.width("opening"), 0)
            uneven = 0 if self.keeps_most else _excess(fairness, estimates)
            if (standing := (round(_excess(fairness, self.sums), 2), too_wide, uneven)) < least:
                best, least = self._snapshot(), standing
            if year == _MOST_YEARS or (not least[1] and (year >= _YEARS or not uneven)):
                break
            needs_swaps = not self.sets_populations or (least[1] and year >= _YEARS_WITHOUT_SWAPS)
            if needs_swaps and self.search.moves & Move.TERRAIN:
                self._swap(estimates)
                fairness = measure_world(self.world)
            if self.sets_populations:
                fit = PopulationFit(self.world, self.search, fairness, [*self.sums, *estimates])
                if self.keeps_most:
                    fit.change_few()
                else:
                    fit.change_little()
        for province, values in zip(self.world.provinces, best, strict=True):
            for field, value in zip(_FIELDS, values, strict=True):
                setattr(province, field, value)

    def _forecasts(self, fairness: Fairness) -> list[Sum]:
        """Evening out one way of playing leaves others uneven, so a fresh map is played in two."""
        width = fairness.width("opening")
        usual = forecast(fairness, USUAL, _USUAL_AIM * width).income
        if self.keeps_most:
            return [usual]
        greedy = replace(_GREEDY, seed=int(self.rng.integers(2**32)))
        return [usual, *forecast(fairness, greedy, _GREEDY_AIM * width)]

    def _swap(self, estimates: list[Sum]) -> None:
        if self.search.moves & (Move.TERRAIN | Move.SIZES):
            sums = [*self.sums, *estimates]
            swap_until_even(
                self.world, self.search, sums, self.left_to_populations, self.held, self.rng
            )

    def _snapshot(self) -> list[list[object]]:
        return [[getattr(each, field) for field in _FIELDS] for each in self.world.provinces]


def _excess(fairness: Fairness, sums: list[Sum]) -> float:
    """By how much of their limits the sums are too wide, in all."""
    if not len(matrix := EconomyMatrix(fairness, sums)):
        return 0
    return float(matrix.excess(matrix.totals_now(fairness))[matrix.firsts].sum())
