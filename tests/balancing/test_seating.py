"""The batch form of the figures, against the plain measurement."""

import numpy as np
import pytest

from mapgen.balancing.packing import packings
from mapgen.balancing.request import Move, Search, SeatingRules
from mapgen.balancing.seating_costs import SeatingCosts
from mapgen.balancing.start_sites import StartSites
from tests.making import populated


@pytest.mark.parametrize("mover", [0, 3])
def test_the_quick_figures_are_the_plain_ones(mover):
    world = populated(players=[{"team": number // 2} for number in range(6)])
    land = [province for province in world.provinces if province.terrain.is_land]
    search = Search(Move.STARTS, seating=SeatingRules(dict.fromkeys(range(6), land)))
    sites = StartSites(world, search)
    first = packings(sites)[0].seats
    seats = np.array([first, first[::-1]])
    free = np.setdiff1d(np.arange(len(sites.sites)), first)
    options = np.random.default_rng(1).choice(free, (2, 4))

    figures = SeatingCosts(sites, search, first).figures.measure(seats, mover, options)

    assert {"territory", "worth", "shut_territory", "rival", "fronts", "allies"} <= set(figures)
    figures["worth"] *= sites.tables.means.plains_population
    for column, candidate in enumerate(options.ravel()):
        seating = seats[column // options.shape[1]].copy()
        seating[mover] = candidate
        plain = sites.judged(seating, world.players)
        for name, values in figures.items():
            # The quick ones are sums in 32 bits.
            assert values[:, column] == pytest.approx(plain.values(name), rel=1e-4), name
