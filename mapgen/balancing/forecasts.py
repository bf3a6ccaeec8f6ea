"""The simulated first year, as linear functions of the populations.

Armies turn towards rich land. Where that lies behind a capital, they reach the front late, and
the start wins fewer provinces. That, more than the shape of the map, makes a first year uneven.
So a forecast includes each province's pull: how its riches change who wins the land near it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapgen.balancing.economy_matrix import Sum
from mapgen.fairness.first_year import Styles, play_years
from mapgen.fairness.graph import ALWAYS, USUALLY, MoveGraph
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.tables import Table

TRUE_PULL, DAMPED_PULL = 3.5, 9.0
"""For each unit of mean greed. Simulations give the first; the second keeps corrections small."""
_PULL_RANGE = 4  # moves


class Forecast(NamedTuple):
    income: Sum
    provinces: Sum


def forecast(fairness: Fairness, styles: Styles, width: float, strength: float) -> Forecast:
    """The population and the number of provinces that each start holds after such plays."""
    population, moves = fairness.tables.yields("population"), fairness.tables.open.moves
    holdings = play_years(fairness.graph, population, styles)
    pull = strength * np.mean(styles.greed) * _pull(fairness.graph, holdings, moves)
    held = holdings * (moves > 0)
    on_income = pull * (held @ population).sum() / max(held.sum(), 1)
    counts = held.sum(axis=1) - pull @ population
    return Forecast(
        Sum("opening", "population", held + on_income, width, -on_income @ population, True),
        Sum("opening_provinces", "population", pull, width, counts, True),
    )


def _pull(graph: MoveGraph, holdings: Table, moves: Table) -> Table:
    """By start and site, the provinces that it wins as the site gets richer, up to a factor.

    A start gains from a rival where the site has more land beside it that the two contest than
    the other sites at that distance have, to which its armies could go instead.
    """
    pull, (neighbours, weights) = np.zeros_like(holdings), _neighbours(graph)
    for start, own in enumerate(holdings):
        for distance in range(1, _PULL_RANGE + 1):
            if len(sites := np.flatnonzero((own > 0) & (moves[start] == distance))):
                choices, beside = own[sites], neighbours[sites]
                contested = (holdings[:, beside] * (own[beside] * weights[sites])).sum(axis=2)
                contested[start] = 0
                usual = contested @ choices / choices.sum()
                gains = choices * (contested - usual[:, None])
                pull[:, sites] -= gains
                pull[start, sites] += gains.sum(axis=0)
    return pull


def _neighbours(graph: MoveGraph) -> tuple[NDArray[np.intp], Table]:
    """For each site, a row of its neighbours and one of their weights, which add up to 1.

    Rivers and passes count for the quarter of the year in which they are open.
    """
    ways = [
        dict.fromkeys(graph.moves_from(site, ALWAYS), 0.25)
        | dict.fromkeys(graph.moves_from(site, USUALLY), 1.0)
        for site in range(len(graph.sites))
    ]
    shape = len(ways), max(map(len, ways))
    neighbours, weights = np.zeros(shape, dtype=np.intp), np.zeros(shape)
    for site, own in enumerate(ways):
        neighbours[site, : len(own)], weights[site, : len(own)] = list(own), list(own.values())
    return neighbours, weights / np.maximum(weights.sum(axis=1, keepdims=True), 0.25)
