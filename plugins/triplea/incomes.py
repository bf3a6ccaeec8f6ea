"""Giving every start the same income at each distance from its capital.

Equal totals are not enough: income that is won early is spent on more expansion.
"""

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from mapgen import Province, World

from .game import links_of, population_of
from .rules import MOST_PRODUCTION, PEOPLE_PER_PU, production

Array = NDArray[np.float64]

_BANDS = ((1, 1), (2, 2), (3, np.inf))  # the fewest and the most moves from the nearest capital


def even_out_incomes(world: World) -> None:
    """Set each population to a whole number of PUs, as near to what it was as equality allows."""
    land = [p for p in world.surface.provinces if p.terrain.is_land and p.start is None]
    populations = np.array([population_of(world, province) for province in land])
    pus = np.array([production(each) for each in populations], float)
    is_free = np.array([not province.pinned for province in land])
    moves = _moves(world, land)
    fewest = moves.min(axis=0)
    is_nearest = (moves == fewest) & np.isfinite(moves)
    shares = is_nearest / is_nearest.sum(axis=0).clip(min=1)
    shares = shares[shares.any(axis=1)]  # an island start has no land to walk to
    for inner, outer in _BANDS if len(shares) else ():
        in_band = (inner <= fewest) & (fewest <= outer)
        _even_out(pus, shares * (fewest <= outer), is_free & in_band, populations / PEOPLE_PER_PU)
    for province, amount in zip(land, pus, strict=True):
        if not province.pinned:
            province.population = int(amount) * PEOPLE_PER_PU


def _moves(world: World, land: list[Province]) -> Array:
    """From each start to each province, on foot."""
    links = links_of(world).subgraph(each.id for each in (*land, *world.starts))
    tables = [nx.single_source_shortest_path_length(links, start.id) for start in world.starts]
    return np.array([[table.get(each.id, np.inf) for each in land] for table in tables], float)


def _even_out(pus: Array, shares: Array, may_change: NDArray[np.bool_], natural: Array) -> None:
    """Add or take one PU at a time, while that brings the starts' incomes nearer to their mean.

    Of the changes that do, it makes the one that strays least from the natural income.
    """
    target = np.round((shares @ pus).mean())
    steps = np.array([[1], [-1]])
    while True:
        # How the sum of the squared errors would change.
        change = 2 * steps * ((shares @ pus - target) @ shares) + (shares**2).sum(axis=0)
        helps = (
            may_change & (change < -1e-9) & (pus + steps >= 1) & (pus + steps <= MOST_PRODUCTION)
        )
        if not helps.any():
            return
        stray = steps * ((pus + steps / 2) / natural.clip(min=0.5) - 1)
        row, province = np.unravel_index(np.where(helps, stray, np.inf).argmin(), helps.shape)
        pus[province] += steps[row, 0]
