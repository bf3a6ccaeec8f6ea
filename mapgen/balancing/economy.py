"""Evening out resources by terrain and size, and incomes by populations."""

import math
from dataclasses import replace

from mapgen.balancing.economy_matrix import EconomyMatrix, Sum, economy_sums
from mapgen.balancing.forecasts import DAMPED_PULL, TRUE_PULL, forecast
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
_EASILY_EVENED = 0.05  # a spread of populations
_YEARS, _MOST_YEARS, _YEARS_WITH_SWAPS = 2, 10, (1, 2, 4, 6)
# Later years gain only by chance, which cannot favour many players at once.
_PLAYERS_TIMES_YEARS, _FEWEST_YEARS = 160, 4
_GOOD_ENOUGH = 0.12  # the unevenness that will do, for each simulated year beyond the first few
_OVER_THE_LIMIT = 30  # each point by which `opening` is, against 1 for an estimate at twice its aim
_USUAL_AIM, _GREEDY_AIM, _SEEN_AIM = 0.8, 0.6, 0.9  # of the limit of `opening`
_GREEDY = replace(USUAL, greed=(0, 1.5), intervals=(2, 3, 4), ring_liking=(0, 0.3), plays=384)
_FIELDS = ("terrain", "size", "name", "population", "balanced_population")


def even_out_economy(world: World, search: Search, rng: Random) -> None:
    economy = _EconomySearch(world, search, rng)
    economy.meet_the_limits()
    if math.isinf(measure_world(world).width("opening")):
        return
    if not economy.keeps_most:
        economy.even_out_the_year()
    economy.meet_the_years_limit()


class _EconomySearch:
    def __init__(self, world: World, search: Search, rng: Random) -> None:
        self.world, self.search, self.rng = world, search, rng
        self.sets_populations = bool(search.moves & Move.POPULATIONS)
        is_first_time = self.sets_populations and not has_balanced_populations(world)
        self.keeps_most = search.change_cost > 0 and not is_first_time
        """People have seen the populations, or else the game rolls them."""
        self.first_populations = [province.population for province in world.provinces]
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
            # One province of another size or terrain does as much as several other populations.
            may_swap = self.keeps_most and Move.TERRAIN in self.search.moves
            self._swap([], keeps_populations=may_swap and math.isinf(spread))
            fit = self._fit(measure_world(self.world), [])
            if self.keeps_most:
                fit.change_few(self._changed())
            else:
                fit.make_equal()
            if fit.meets_the_limits():
                return

    def even_out_the_year(self) -> None:
        """Simulate, correct and simulate again, since a forecast holds only for small changes.

        Evening out one way of playing leaves others uneven, so this plays two.
        """
        best = _Best(self.world)
        last = min(max(_PLAYERS_TIMES_YEARS // len(self.world.players), _FEWEST_YEARS), _MOST_YEARS)
        for year in range(last + 1):
            fairness = measure_world(self.world)
            width = fairness.width("opening")
            greedy = replace(_GREEDY, seed=int(self.rng.integers(2**32)))
            estimates = [forecast(fairness, USUAL, _USUAL_AIM * width, TRUE_PULL).income]
            estimates += forecast(fairness, greedy, _GREEDY_AIM * width, DAMPED_PULL)
            uneven = _excess(fairness, estimates)
            best.offer(_excess(fairness, self.sums), uneven + _OVER_THE_LIMIT * _too_wide(fairness))
            if year == last or best.standing[1] <= _GOOD_ENOUGH * max(year - _YEARS, 0):
                break
            is_stuck = year in _YEARS_WITH_SWAPS and _too_wide(fairness)
            if self.search.moves & Move.TERRAIN and (is_stuck or not self.sets_populations):
                self._swap(estimates, keeps_populations=True)
                fairness = measure_world(self.world)
            self._correct_populations(fairness, estimates)
        best.restore()

    def meet_the_years_limit(self) -> None:
        """By populations if they can, and otherwise by terrain too."""
        best = _Best(self.world)
        for year in range(_MOST_YEARS + 1):
            fairness = measure_world(self.world)
            best.offer(_excess(fairness, self.sums), _too_wide(fairness))
            if year == _MOST_YEARS or not any(best.standing):
                break
            aim = _SEEN_AIM if self.keeps_most else _USUAL_AIM
            width = aim * fairness.width("opening")
            estimates = [forecast(fairness, USUAL, width, TRUE_PULL).income]
            if self.sets_populations and not self.keeps_most:
                self._narrow_the_extremes(fairness, estimates)
                continue
            if self.search.moves & Move.TERRAIN:
                self._swap(estimates, keeps_populations=True)
                fairness = measure_world(self.world)
            self._correct_populations(fairness, estimates)
        best.restore()

    def _narrow_the_extremes(self, fairness: Fairness, estimates: list[Sum]) -> None:
        """Populations come first, since a forecast holds less well for another terrain."""
        fit = self._fit(fairness, estimates)
        fit.narrow_the_extremes()
        if self.search.moves & Move.TERRAIN and not fit.meets_the_estimates():
            self._swap(estimates, keeps_populations=True)
            fit = self._fit(measure_world(self.world), estimates)
            fit.narrow_the_extremes()
        self._swap_if_short(fit, estimates)

    def _correct_populations(self, fairness: Fairness, estimates: list[Sum]) -> None:
        if not self.sets_populations:
            return
        fit = self._fit(fairness, estimates)
        if self.keeps_most:
            fit.change_few(self._changed())
        else:
            fit.change_little()
        self._swap_if_short(fit, estimates)

    def _swap_if_short(self, fit: PopulationFit, estimates: list[Sum]) -> None:
        """Where populations reach their bounds before incomes are equal, swaps do the rest."""
        if not fit.meets_the_limits() and self.search.moves & Move.TERRAIN:
            sums = [*self.sums, *estimates]
            swap_until_even(self.world, self.search, sums, 0, self.held, self.rng)

    def _changed(self) -> set[Province]:
        pairs = zip(self.world.provinces, self.first_populations, strict=True)
        return {province for province, people in pairs if province.population != people}

    def _fit(self, fairness: Fairness, estimates: list[Sum]) -> PopulationFit:
        return PopulationFit(self.world, self.search, fairness, [*self.sums, *estimates])

    def _swap(self, estimates: list[Sum], keeps_populations: bool = False) -> None:
        if not self.search.moves & (Move.TERRAIN | Move.SIZES):
            return
        sums, left = self.sums, self.left_to_populations
        if keeps_populations and self.sets_populations:
            sums = [replace(each, width=max(each.width, _EASILY_EVENED)) for each in sums]
            left = 0
        swap_until_even(self.world, self.search, [*sums, *estimates], left, self.held, self.rng)


class _Best:
    """The economy with the lowest standing of those that were offered."""

    def __init__(self, world: World) -> None:
        self.provinces, self.standing = world.provinces, (math.inf, math.inf)
        self.values: list[list[object]] = []

    def offer(self, over_the_limits: float, uneven: float) -> None:
        if (standing := (round(over_the_limits, 2), uneven)) < self.standing:
            self.standing = standing
            self.values = [[getattr(each, field) for field in _FIELDS] for each in self.provinces]

    def restore(self) -> None:
        for province, values in zip(self.provinces, self.values, strict=True):
            for field, value in zip(_FIELDS, values, strict=True):
                setattr(province, field, value)


def _too_wide(fairness: Fairness) -> float:
    return max(fairness.spread("opening") - fairness.width("opening"), 0)


def _excess(fairness: Fairness, sums: list[Sum]) -> float:
    """By how much of their limits the sums are too wide, in all."""
    if not len(matrix := EconomyMatrix(fairness, sums)):
        return 0
    return float(matrix.excess(matrix.totals_now(fairness))[matrix.firsts].sum())
