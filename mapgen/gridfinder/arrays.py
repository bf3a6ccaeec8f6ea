"""Array types and the small operations that several methods share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]


def spread(values: Floats) -> float:
    """A standard deviation that a minority of outliers does not move."""
    return float(1.4826 * np.median(np.abs(values - np.median(values))))


def highest_peaks(values: Floats, count: int) -> Indices:
    """The indices of the highest local maxima, highest first."""
    inner = values[1:-1]
    peaks = np.flatnonzero((inner > values[:-2]) & (inner >= values[2:])) + 1
    return peaks[np.argsort(-values[peaks], kind="stable")[:count]]


def sample(values: Floats, positions: Floats) -> Floats:
    """Interpolate between pixels. Pixel i covers i to i + 1, and all is zero outside."""
    return np.asarray(np.interp(positions - 0.5, np.arange(len(values)), values, left=0, right=0))
