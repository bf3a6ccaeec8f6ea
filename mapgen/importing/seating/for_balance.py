"""Starts whose economy sizes can even out. Annealing only guesses that, so its best are tried."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product

from mapgen.importing.seating.packing import packings
from mapgen.importing.seating.places import Places
from mapgen.importing.seating.starts import ATTEMPTS, Search, Seating
from mapgen.importing.sizes.search import unevenness
from mapgen.model.stage import Random

_TRIALS = 6
_WIDER = 0.05  # the spread of territory that an even economy is worth, where nothing less gives it


def starts_to_balance(places: Places, rng: Random) -> list[int]:
    """A site for each player. An even economy may cost a move to the rival."""
    firsts, least_shortfall = packings(places), math.inf
    tried: list[Seating] = []

    @cache
    def left_uneven(seats: tuple[int, ...]) -> float:
        return unevenness(places.judged(seats), places.world.provinces)

    for for_room in ATTEMPTS:
        found = list(Search(places, firsts, rng, to_balance=True).run(for_room))
        least_shortfall = min(least_shortfall, *(each.shortfall for each in found))
        for seating in _shortlist(found, least_shortfall + _WIDER):
            tried.append(seating)
            if not left_uneven(seating.seats):
                break
        tried = [each for each in tried if each.shortfall <= least_shortfall + _WIDER]
        even = [each for each in tried if not left_uneven(each.seats)]
        if any(each.meets_the_aims for each in even):
            break
    nearest = min(tried, key=lambda each: (each.shortfall, left_uneven(each.seats)))
    return places.sites_of(min(even, default=nearest).seats)


def _shortlist(seatings: list[Seating], bar: float) -> Iterator[Seating]:
    """A few that meet every aim, then a few with close rivals, then the same with wider spreads."""
    good = sorted((each for each in seatings if each.shortfall <= bar), reverse=True)
    distinct = sorted({frozenset(each.seats): each for each in good}.values())
    for kind in product((False, True), repeat=2):
        yield from [each for each in distinct if (each.shortfall > 0, each.is_close) == kind][
            :_TRIALS
        ]
