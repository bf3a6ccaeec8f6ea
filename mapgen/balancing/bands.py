"""A limit on how far starts differ, turned into a band for each start.

With bands, a search can judge a change by the few starts that it affects.
"""

import math
from collections.abc import Sequence
from statistics import fmean

from mapgen.fairness.limits import Spread
from mapgen.fairness.measurement import Fairness

Band = tuple[float, float]
ANYTHING: Band = (-math.inf, math.inf)
_ROUNDING = 1e-9
_ROOM = 0.35  # of a band's width, on each side of the mean


def outside(value: float, band: Band) -> float:
    """Nothing for NaN, which stands for a figure that cannot be reached."""
    if value < band[0]:
        return band[0] - value
    return value - band[1] if value > band[1] else 0


def bands_round(fairness: Fairness, name: str, values: Sequence[float]) -> list[Band]:
    """The bands nearest to these values within which the figure meets its limit."""
    limit, width = fairness.figures[name].limit, fairness.width(name)
    bands = [ANYTHING] * len(values)
    if limit is None or math.isinf(width):
        return bands
    for group in fairness.groups(name).values():
        known = [start for start in group if math.isfinite(values[start])]
        teams = [sorted(team, key=values.__getitem__) for team in fairness.teams(known)]
        for starts in limit.compared(teams):
            if len(starts) > 1:
                own = [values[start] for start in starts]
                band = (
                    _spread_band(own, width) if isinstance(limit, Spread) else _window(own, width)
                )
                for start in starts:
                    bands[start] = band
    return bands


def _spread_band(values: list[float], spread: float) -> Band:
    """What one start gains another mostly loses, so a band must leave room round the mean."""
    mean = fmean(values)
    width = spread * abs(mean)
    low, high = _window(values, width)
    if low <= min(values) and max(values) <= high:
        return low, high
    low = min(max(low, mean - (1 - _ROOM) * width), mean - _ROOM * width)
    return low - _ROUNDING, low + width + _ROUNDING


def _window(values: list[float], width: float) -> Band:
    """Of the ranges of this width that the values stray least from, the one in the middle."""
    edges = sorted([*values, *(value - width for value in values)])
    low = (edges[len(values) - 1] + edges[len(values)]) / 2
    if width == int(width) and all(value == int(value) for value in values):
        low = math.floor(low)  # between two counts, part of the band would be wasted
    return low - _ROUNDING, low + width + _ROUNDING
