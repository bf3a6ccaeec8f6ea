"""What seating alone can promise. A build meets narrower limits, since it shapes the land too."""

from collections.abc import Iterator
from itertools import chain

from mapgen.fairness.limits import span
from mapgen.fairness.measurement import Fairness

LEAST_RING, RING_GAP = 4, 1
LEAST_APART, ROOMY = 3, 4  # moves; at the first, no two rings overlap
WIDEST_SPREAD = 0.25
WATCHED = ("territory", "worth")


def shortfalls(fairness: Fairness) -> Iterator[str]:
    rings = fairness.known("ring", chain(*fairness.groups("ring").values()))
    if rings and (min(rings) < LEAST_RING or max(rings) - min(rings) > RING_GAP):
        yield f"the best starts that were found have rings of {span(rings)} provinces"
    for name in WATCHED:
        if (spread := fairness.spread(name)) > WIDEST_SPREAD:
            yield (
                f"the best starts that were found differ by {spread:.0%} in {name}; "
                "another number of players may suit the map better"
            )
