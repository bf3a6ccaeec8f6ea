"""What other sizes could make of a capital's ring.

A ring has few provinces, so every way to size them is tried. Rings can be evened out when each
has a way that lies in one window: a range of income and one of resources, as wide as the limits.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mapgen.fairness.measurement import Fairness
from mapgen.importing.sizes.sums import NARROWEST, SIZES, yields_by_size
from mapgen.model.parts import Province

FIGURES = ("ring_income", "ring_resources")
_MOST_RESIZED = 7
_ROW, _STEPS = 1 << 20, np.arange(3)


class Rings:
    def __init__(self, fairness: Fairness, provinces: list[Province]) -> None:
        self.provinces = provinces
        self.yields = np.stack([yields_by_size(fairness, name, provinces) for name in FIGURES], -1)
        self.widths = np.array([max(fairness.width(name), NARROWEST) for name in FIGURES])
        self.have_limits = bool(np.isfinite(self.widths).all())

    def windows(self, ring: Sequence[int]) -> NDArray[np.int64]:
        """The keys of those that some sizing of these sites lies in."""
        sums = np.zeros((1, len(FIGURES)))
        for place, site in enumerate(ring):
            province, ways = self.provinces[site], self.yields[site]
            if province.pinned or place >= _MOST_RESIZED:
                ways = ways[[SIZES.index(province.size)]]
            sums = (sums[:, None] + ways).reshape(-1, len(FIGURES))
        # On these scales a window is as many cells wide as there are steps.
        cells = np.log(np.maximum(sums, 1e-3)) / np.log1p(self.widths) * len(_STEPS)
        keys = np.unique(np.floor(cells).astype(np.int64) @ (_ROW, 1))
        return np.unique(keys[:, None] - (_STEPS[:, None] * _ROW + _STEPS).ravel())
