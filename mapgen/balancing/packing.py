"""First seatings for the search to improve: full rings that do not overlap."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from mapgen.balancing.start_sites import LEAST_APART, LEAST_RING, Indexes, Marks, NoRoom, StartSites
from mapgen.model.kinds import Realm
from mapgen.model.stage import Random

RING_GAP = 1
_UNSEATED = -1
_TRIES = 3000


class Packing(NamedTuple):
    allowed: Marks
    """By seat and candidate."""
    seats: Indexes


def packings(sites: StartSites) -> list[Packing]:
    """For a graph that stays as it is: one for each range of ring sizes that has room for all."""
    rings = np.array(sites.own["ring"])
    on_land = np.array([player.realm == Realm.LAND for player in sites.players])[:, None]
    crowded, found = sites.apart < LEAST_APART, []
    for least in sorted({LEAST_RING, *rings[(rings > LEAST_RING) & ~sites.sails].tolist()}):
        # Coasts, seas and caves are too few to limit their rings as well.
        allowed = sites.allowed & (~on_land | ((rings >= least) & (rings <= least + RING_GAP)))
        found.append(Packing(allowed, _packed(allowed, crowded, np.random.default_rng(0))))
    if whole := [each for each in found if _UNSEATED not in each.seats]:
        return sorted(whole, key=lambda each: -each.allowed.sum())
    seats = max((each.seats for each in found), key=lambda seats: (seats != _UNSEATED).sum())
    lacking = [each.realm for each, seat in zip(sites.players, seats, strict=True) if seat < 0]
    raise NoRoom(len(seats), Counter(lacking))


def _packed(allowed: Marks, crowded: Marks, rng: Random) -> Indexes:
    """As many as can be: one without a seat takes a free place, or else pushes one other out."""
    seats = np.full(len(allowed), _UNSEATED)
    best, near = seats.copy(), np.zeros(len(crowded), dtype=int)
    seatable, usable = allowed.any(axis=1), allowed.any(axis=0)
    if not usable.any():
        return best
    crowding = crowded[:, usable].sum(axis=1)
    for _ in range(min(_TRIES, 40 * int(usable.sum()))):
        if not len(waiting := np.flatnonzero((seats == _UNSEATED) & seatable)):
            break
        player = waiting[int(rng.random() * len(waiting))]
        # Chance enough to push out two now and then; a place that blocks few others is liked.
        cost = np.where(near, near, -9) + 0.02 * crowding - 0.25 * rng.gumbel(size=len(near))
        place = np.where(allowed[player], cost, np.inf).argmin()
        for other in np.flatnonzero((seats != _UNSEATED) & crowded[place, seats]):
            near -= crowded[seats[other]]
            seats[other] = _UNSEATED
        seats[player] = place
        near += crowded[place]
        if (seats != _UNSEATED).sum() > (best != _UNSEATED).sum():
            best = seats.copy()
    return best


def first_guess(sites: StartSites, rng: Random) -> Packing:
    """For a fresh map: the capitals that it has, and the others as far from all as can be."""
    everywhere = sites.world.provinces
    placed = {everywhere[site].start: n for n, site in enumerate(sites.sites.tolist())}
    seats = np.array([placed.get(player, _UNSEATED) for player in sites.player_numbers])
    # Those with the fewest candidates choose first.
    order = np.argsort(sites.allowed.sum(axis=1) + rng.random(len(seats)))
    for seat in order[seats[order] == _UNSEATED]:
        room = sites.apart[seats[seats != _UNSEATED]].min(axis=0, initial=sites.apart.max())
        is_free = sites.allowed[seat] & ~np.isin(np.arange(len(room)), seats)
        if not is_free.any():
            raise NoRoom(len(seats), Counter([sites.players[seat].realm]))
        seats[seat] = np.where(is_free, room + rng.random(len(room)), -1).argmax()
    return Packing(sites.allowed, seats)
