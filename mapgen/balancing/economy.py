"""Evening out population and resources, with the simulated year in the loop.

Meeting the static limits leaves the first year as uneven as it was, and evening out one way of
playing it leaves the others uneven. So three styles are evened out at once, in plays of their own.
"""

import math
from dataclasses import replace

import numpy as np

from mapgen.balancing.economy_matrix import EconomyMatrix, Sum
from mapgen.balancing.swaps import SwapSearch
from mapgen.balancing.write_back import is_drawn
from mapgen.fairness.figures import Weighted
from mapgen.fairness.first_year import USUAL, Plays, Styles, play_years
from mapgen.fairness.limits import spread
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.tables import Table
from mapgen.fairness.worlds import measure_world
from mapgen.geography.homelands import furnish_rings
from mapgen.geography.seating import capitals_of
from mapgen.model.stage import Random
from mapgen.model.world import World

_ROUNDS = 150
_LEAST_YEARS, _MOST_YEARS = 3, 8
_OPENING_AIM = 0.6  # of its limit, since other plays give other figures
_CALM = replace(USUAL, greed=(0, 0), ring_liking=(0, 1))
_GREEDY = [replace(USUAL, greed=(0.3, 1), ring_liking=each) for each in ((0, 0.3), (0.7, 1.5))]
_PULL_RANGE = 3  # moves; what the plays show of sites further off is mostly noise


def even_out_economy(world: World, rng: Random) -> None:
    site = {province: number for number, province in enumerate(world.provinces)}
    held = {site[province] for province in furnish_rings(world, rng)}
    # A ring of one terrain cannot be made like the others by sizes alone.
    rings = {p for capital in capitals_of(world.surface) for p in world.surface.neighbours(capital)}
    held |= {site[p] for p in world.provinces if p.sketched and p not in rings}
    fairness = measure_world(world)
    matrix = EconomyMatrix(fairness, world.provinces)
    search, sums = SwapSearch(matrix, held, is_drawn(world), rng), _static_sums(fairness)
    if not matrix.open_accounts(sums):
        return
    if math.isinf(fairness.width("opening")):
        search.run(_ROUNDS)
    elif is_drawn(world):
        _mend_the_year(matrix, search, sums, rng)
    else:
        _even_out_the_year(matrix, search, sums, rng)
    matrix.write_back()


def _static_sums(fairness: Fairness) -> list[Sum]:
    return [
        Sum(name, figure.measure.kind, figure.measure.table(fairness.tables), fairness.width(name))
        for name, figure in fairness.figures.items()
        if isinstance(figure.measure, Weighted) and name != "opening"
        if math.isfinite(fairness.width(name))
    ]


def _even_out_the_year(
    matrix: EconomyMatrix, search: SwapSearch, sums: list[Sum], rng: Random
) -> None:
    """Armies go where the land is rich, so the year is played again after each run of swaps."""
    fairness = matrix.fairness
    sums = [*sums, _Forecast(fairness, _CALM).renewed(rng)]
    matrix.open_accounts(sums)
    search.run(_ROUNDS)
    forecasts = [_Forecast(fairness, styles) for styles in _GREEDY]
    for year in range(1, _MOST_YEARS + 1):
        matrix.open_accounts([*sums, *(forecast.renewed(rng) for forecast in forecasts)])
        was_even = matrix.is_even()
        search.run(_ROUNDS)
        if (was_even or year >= _LEAST_YEARS) and _year_is_fair(fairness):
            return


def _mend_the_year(matrix: EconomyMatrix, search: SwapSearch, sums: list[Sum], rng: Random) -> None:
    """On a map that people have seen: no more swaps than the limits need."""
    search.run(_ROUNDS)
    forecast = _Forecast(matrix.fairness, USUAL)
    for _ in range(_MOST_YEARS):
        if _year_is_fair(matrix.fairness):
            return
        matrix.open_accounts([*sums, forecast.renewed(rng)])
        search.run(_ROUNDS)


def _year_is_fair(fairness: Fairness) -> bool:
    population = fairness.tables.yields("population")
    held = play_years(fairness.graph, population, USUAL) * (fairness.tables.open.moves > 0)
    incomes = [(held @ population)[group].tolist() for group in fairness.groups("opening").values()]
    return max(map(spread, incomes)) <= fairness.width("opening")


class _Forecast:
    """Each start's income in one style of play, as a linear function of the populations."""

    def __init__(self, fairness: Fairness, styles: Styles) -> None:
        self.fairness, self.styles = fairness, styles
        self.pulls: list[Table] = []

    def renewed(self, rng: Random) -> Sum:
        tables = self.fairness.tables
        population, moves = tables.yields("population"), tables.open.moves
        plays = Plays(tables.graph, population, replace(self.styles, seed=int(rng.integers(2**32))))
        self.pulls.append(plays.pull() * (moves <= _PULL_RANGE))
        pull = np.mean(self.pulls, axis=0)
        table, width = plays.holdings() * (moves > 0) + pull, self.fairness.width("opening")
        return Sum("opening", "population", table, _OPENING_AIM * width, -pull @ population, True)
