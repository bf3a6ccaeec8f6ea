"""Moving starts across a plane's graph until they lie about as well as each other.

This gets them near enough for the balancer to do the rest. Each step takes one start, judges all
the sites near it at once, and draws one, the better ones more often.
"""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from mapgen.geography.seat_costs import SeatCosts
from mapgen.geography.seating import capitals_of
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import World

_SWEEPS, _MOST_STEPS = 50, 2000
_HOT, _COLD = 10, 1.3
_SITES_TRIED = 80


def spread_starts(
    world: World,
    plane: Plane,
    rng: Random,
    allies: int | None = None,
    marked: Sequence[Province] = (),
) -> float:
    """Returns what is still amiss, as a cost for each start. A start keeps to its land or sea.

    `allies` is the moves wanted between each start and its nearest ally, and starts prefer
    `marked` provinces to any others.
    """
    capitals = capitals_of(plane)
    if not capitals:
        return 0
    costs = SeatCosts(world, plane, allies, marked)
    homes = np.array([capital.id for capital in capitals])
    best, least = homes.copy(), math.inf
    steps = min(_SWEEPS * len(homes), _MOST_STEPS)
    for step, temperature in enumerate(np.geomspace(_HOT, _COLD, steps)):
        mover = step % len(homes)
        sites = costs.sites_near(homes, mover, _SITES_TRIED)
        prices = costs.of_moving(homes, mover, sites)
        if prices.min() < least:
            best, least = homes.copy(), float(prices.min())
            best[mover] = sites[prices.argmin()]
        homes[mover] = sites[(prices - temperature * rng.gumbel(size=len(sites))).argmin()]
    players = [capital.start for capital in capitals]
    for capital in capitals:
        capital.start = None
    for home, player in zip(best, players, strict=True):
        plane.provinces[home].start = player
    return least / len(homes)


def scatter_starts(
    world: World,
    plane: Plane,
    players: list[int],
    homelands: list[tuple[list[Province], int]],
    marked: list[Province],
    rng: Random,
) -> None:
    """A first seating, so many on each homeland: far apart, but with allies side by side."""
    seats: list[Province] = []
    for provinces, count in homelands:
        seats += _far_apart(plane, provinces, count, [p for p in marked if p in provinces], rng)
    for seat, player in zip(seats, rng.permutation(players).tolist(), strict=False):
        seat.start = player
    _gather_teams(world, plane, seats[: len(players)])


def _far_apart(
    plane: Plane, provinces: list[Province], count: int, first: list[Province], rng: Random
) -> list[Province]:
    chosen = (first or [provinces[rng.integers(len(provinces))]])[:count]
    if not chosen:
        return []
    centres = np.array([province.centre for province in provinces])
    room = np.min([plane.torus.distance(centres, each.centre) for each in chosen], axis=0)
    while len(chosen) < count:
        chosen.append(provinces[room.argmax()])
        room = np.minimum(room, plane.torus.distance(centres, chosen[-1].centre))
    return chosen


def _gather_teams(world: World, plane: Plane, seats: list[Province]) -> None:
    """Swap players for as long as that brings allies nearer to each other."""
    teams = np.array([world.players[seat.start or 0].team or 0 for seat in seats])
    if len(set(teams.tolist())) < 2:
        return
    centres = np.array([seat.centre for seat in seats])
    apart = plane.torus.distance(centres[:, None], centres) ** 2
    has_swapped = True
    while has_swapped:
        has_swapped = False
        for a, b in combinations(range(len(seats)), 2):
            swapped = teams.copy()
            swapped[[a, b]] = teams[[b, a]]
            if _to_allies(apart, swapped, [a, b]) < _to_allies(apart, teams, [a, b]) - 1:
                seats[a].start, seats[b].start = seats[b].start, seats[a].start
                teams, has_swapped = swapped, True


def _to_allies(apart: np.ndarray, teams: np.ndarray, seats: list[int]) -> float:
    return float((apart[seats] * (teams[seats, None] == teams)).sum())
