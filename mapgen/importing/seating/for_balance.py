"""Starts whose economy sizes can even out. Annealing only guesses that, so its best are tried."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from mapgen.importing.seating.packing import packings
from mapgen.importing.seating.places import Places
from mapgen.importing.seating.starts import ATTEMPTS, Search, Seating
from mapgen.importing.sizes.search import can_even_out
from mapgen.model.stage import Random

_TRIALS = 6
_WIDER = 0.05  # the spread of territory that an even economy is worth, where nothing less gives it


def starts_to_balance(places: Places, rng: Random) -> list[int]:
    """A site for each player. An even economy may cost a move to the rival."""
    firsts = packings(places)
    bests: list[Seating] = []
    even: list[Seating] = []

    @cache
    def evens_out(seats: tuple[int, ...]) -> bool:
        return can_even_out(places.judged(seats), places.world.provinces)

    for for_room in ATTEMPTS:
        found = list(Search(places, firsts, rng, to_balance=True).run(for_room))
        bests.append(min(found))
        bar = min(bests).shortfall + _WIDER
        even += islice((each for each in _shortlist(found, bar) if evens_out(each.seats)), 1)
        even = [each for each in even if each.shortfall <= bar]
        if any(each.meets_the_aims for each in even):
            break
    return places.sites_of(min(even or bests).seats)


def _shortlist(seatings: list[Seating], bar: float) -> Iterator[Seating]:
    """A few that meet every aim, then a few with close rivals, then the same with wider spreads."""
    good = sorted((each for each in seatings if each.shortfall <= bar), reverse=True)
    distinct = sorted({frozenset(each.seats): each for each in good}.values())
    for kind in product((False, True), repeat=2):
        yield from [each for each in distinct if (each.shortfall > 0, each.is_close) == kind][
            :_TRIALS
        ]
