"""Cutting a region into compact parts of equal weight."""

import math

import numpy as np
from numpy.typing import NDArray

from mapgen.model.stage import Random
from mapgen.model.torus import Points

_SKEW = 0.5  # radians by which a cut may stray from the best, so that no rows and columns form


def equal_parts(points: Points, weights: Points, count: int, rng: Random) -> list[NDArray[np.intp]]:
    """The indexes of each part's points, of which there must be at least `count`."""
    parts, pending = [], [(np.arange(len(points)), count)]
    while pending:
        members, share = pending.pop()
        if share == 1:
            parts.append(members)
            continue
        places = points[members] @ (1, 1j)
        places -= places.mean()
        lengthwise = np.exp(1j * (np.angle(places @ places) / 2 + rng.uniform(-_SKEW, _SKEW)))
        members = members[np.argsort((places / lengthwise).real, kind="stable")]
        running, first = np.cumsum(weights[members]), math.ceil(share / 2)
        cut = int(np.searchsorted(running, running[-1] * first / share))
        cut = min(max(cut, first), len(members) - share + first)
        pending += [(members[:cut], first), (members[cut:], share - first)]
    return parts
