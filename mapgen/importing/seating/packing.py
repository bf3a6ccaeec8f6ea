"""Whether a lobby fits at all: a first seating with full rings that do not overlap."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from mapgen.errors import InputError, Remedy
from mapgen.importing.seating.aims import LEAST_APART, LEAST_RING, RING_GAP
from mapgen.importing.seating.places import Indexes, Marks, Places
from mapgen.model.kinds import Realm
from mapgen.report.cells import counted

UNSEATED = -1
_TRIES = 3000


class Packing(NamedTuple):
    allowed: Marks
    """By player and place, with the rings of those on land within one range."""
    seats: Indexes


def packings(places: Places) -> list[Packing]:
    """One for each range of ring sizes that has room for all. Without any, an InputError."""
    rings = places.own["ring"]
    on_land = np.array([player.realm == Realm.LAND for player in places.players])[:, None]
    crowded = places.apart < LEAST_APART
    found = []
    for least in sorted({LEAST_RING, *rings[(rings > LEAST_RING) & ~places.sails].tolist()}):
        # Coasts, seas and caves are too few to be choosy about.
        allowed = places.allowed & (~on_land | ((rings >= least) & (rings <= least + RING_GAP)))
        found.append(Packing(allowed, packed(allowed, crowded, np.random.default_rng(0))))
    if whole := [each for each in found if UNSEATED not in each.seats]:
        return whole
    raise _refusal(places, max((each.seats for each in found), key=lambda s: (s >= 0).sum()))


def packed(allowed: Marks, crowded: Marks, rng: np.random.Generator) -> Indexes:
    """As many as can be: one without a seat takes a free place, or else pushes one other out."""
    seats = np.full(len(allowed), UNSEATED)
    best, near = seats.copy(), np.zeros(len(crowded), dtype=int)
    seatable, usable = allowed.any(axis=1), allowed.any(axis=0)
    if not usable.any():
        return best
    crowding = crowded[:, usable].sum(axis=1)
    for _ in range(min(_TRIES, 40 * int(usable.sum()))):
        if not len(waiting := np.flatnonzero((seats == UNSEATED) & seatable)):
            break
        player = waiting[int(rng.random() * len(waiting))]
        # Chance enough to push out two now and then; a place that blocks few others is liked.
        cost = np.where(near, near, -9) + 0.02 * crowding - 0.25 * rng.gumbel(size=len(near))
        place = np.where(allowed[player], cost, np.inf).argmin()
        for other in np.flatnonzero((seats != UNSEATED) & crowded[place, seats]):
            near -= crowded[seats[other]]
            seats[other] = UNSEATED
        seats[player] = place
        near += crowded[place]
        if (seats != UNSEATED).sum() > (best != UNSEATED).sum():
            best = seats.copy()
    return best


def _refusal(places: Places, seats: Indexes) -> InputError:
    players = places.players
    unseated = Counter(each.realm for each, seat in zip(players, seats, strict=True) if seat < 0)
    message = (
        f"the map has room for {len(players) - unseated.total()} of these {len(players)} players, "
        f"with starts {LEAST_APART} moves apart and like rings of at least {LEAST_RING} provinces"
    )
    if any(each.realm != Realm.LAND for each in players):
        lacking = (counted(count, f"{realm} start") for realm, count in unseated.items())
        message += f". It lacks {' and '.join(lacking)}"
    if places.closed:
        closed = counted(places.closed, "province")
        return InputError(
            message, Remedy(f"Open {closed} that its author closed", "--ignore-nostart")
        )
    return InputError(message)
