"""The simulated first year, as linear functions of the populations.

Armies turn towards rich land. Where that lies behind a capital, they reach the front late, and
the start wins fewer provinces. That, more than the shape of the map, makes a first year uneven.
So a forecast includes each province's pull: how its riches change who wins the land near it.
"""

from typing import NamedTuple

import numpy as np
import scipy

from mapgen.balancing.economy_matrix import Sum
from mapgen.fairness.first_year import Styles, play_years
from mapgen.fairness.graph import ALWAYS, USUALLY, MoveGraph
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.tables import Table

_PULL = 9.0
"""For each unit of mean greed. Simulations give about 4; more keeps each correction small."""
_PULL_RANGE = 4  # moves


class Forecast(NamedTuple):
    income: Sum
    provinces: Sum


def forecast(fairness: Fairness, styles: Styles, width: float) -> Forecast:
    """The population and the number of provinces that each start holds after such plays."""
    population, moves = fairness.tables.yields("population"), fairness.tables.open.moves
    holdings = play_years(fairness.graph, population, styles)
    pull = _PULL * np.mean(styles.greed) * _pull(fairness.graph, holdings, moves)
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
    pull, to_neighbours = np.zeros_like(holdings), _mean_of_neighbours(graph)
    for start, own in enumerate(holdings):
        contested = (own * holdings) @ to_neighbours.T
        contested[start] = 0
        for distance in range(1, _PULL_RANGE + 1):
            if (choices := own * (moves[start] == distance)).any():
                usual = contested @ choices / choices.sum()
                gains = choices * (contested - usual[:, None])
                pull -= gains
                pull[start] += gains.sum(axis=0)
    return pull


def _mean_of_neighbours(graph: MoveGraph) -> "scipy.sparse.csr_array":
    """Rivers and passes count for the quarter of the year in which they are open."""
    rows, columns, weights = [], [], []
    for site in range(len(graph.sites)):
        ways = dict.fromkeys(graph.moves_from(site, ALWAYS), 0.25)
        ways |= dict.fromkeys(graph.moves_from(site, USUALLY), 1)
        rows += [site] * len(ways)
        columns += list(ways)
        weights += [weight / sum(ways.values()) for weight in ways.values()]
    return scipy.sparse.csr_array((weights, (rows, columns)), (len(graph.sites),) * 2)
