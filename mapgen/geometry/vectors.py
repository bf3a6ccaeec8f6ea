"""Arithmetic on many vectors at once. numpy is slow along an axis as short as (x, y)."""

import numpy as np
from numpy.typing import NDArray

from mapgen.model.torus import Points

Values = NDArray[np.float64]


def as_complex(points: Points) -> NDArray[np.complex128]:
    """Each point as one number, without a copy where that can be."""
    return np.ascontiguousarray(points).view(complex)[..., 0]


def as_points(places: NDArray[np.complex128]) -> Points:
    return places[..., None].view(float)


def scaled(vectors: Points, factors: Values) -> Points:
    return as_points(as_complex(vectors) * factors)


def dot(a: Points, b: Points) -> Values:
    return a[:, 0] * b[:, 0] + a[:, 1] * b[:, 1]


def length(vectors: Points) -> Values:
    return np.abs(as_complex(vectors))
