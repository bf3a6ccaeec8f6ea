"""Filters over a grid that wraps as its torus does. Lengths are in cells.

They give what `scipy.ndimage` gives, at least as quickly. Importing that takes as long as fitting
a whole land, and a map of chunks needs nothing else of it.
"""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from mapgen.geometry import fields
from mapgen.geometry.fields import Field
from mapgen.model.torus import Torus

_TRUNCATED = 3  # deviations


def gaussian(field: NDArray[Any], torus: Torus, deviation: float) -> Field:
    weights = _bell(deviation)
    if len(weights) == 1:
        return field.astype(np.float32)
    around = fields.padded(field.astype(np.float32), torus, len(weights) // 2)
    return _along_both_axes(around, len(weights), partial(_weighted_sum, weights))


def rough_gaussian(field: NDArray[Any], torus: Torus, deviation: float) -> Field:
    """Worked out every half deviation, and straight in between: its slopes would show that."""
    weights, step = _bell(deviation), int(deviation / 2)
    if step < 2:
        return gaussian(field, torus, deviation)
    (rows, columns), reach = field.shape, len(weights) // 2
    box = -reach, -reach, columns + reach + step, rows + reach + step
    around = fields.cut(field.astype(np.float32), torus, box)
    blur = _along_both_axes(
        around, len(weights), lambda shifted: _weighted_sum(weights, shifted[:, ::step])
    )
    across = _stretched(blur.T, step)[:columns]
    return _stretched(across.T.copy(), step)[:rows]


def _bell(deviation: float) -> Field:
    reach = int(_TRUNCATED * deviation + 0.5)
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / deviation) ** 2) if reach else np.ones(1)
    return np.asarray(bell / bell.sum(), dtype=np.float32)


def _weighted_sum(weights: Field, shifted: Field) -> Field:
    # Not a matrix product, whose last bits would depend on the number of BLAS threads.
    total: Field = np.einsum("k,kij", weights, shifted)
    return total


def _stretched(rows: Field, times: int) -> Field:
    """Each row but the last, followed by those that blend it into the next."""
    shares = np.arange(times, dtype=np.float32)[:, None] / times
    blends: Field = rows[:-1, None] + (rows[1:] - rows[:-1])[:, None] * shares
    return blends.reshape(-1, rows.shape[1])


def maximum(field: NDArray[Any], torus: Torus, reach: int) -> NDArray[Any]:
    """The highest value in a square round each cell."""
    around = fields.padded(field, torus, reach)
    return _along_both_axes(around, 2 * reach + 1, lambda rows: reduce(np.maximum, rows))


def _along_both_axes(
    field: NDArray[Any], window: int, combine: Callable[[NDArray[Any]], NDArray[Any]]
) -> NDArray[Any]:
    """`combine` gets a stack of the padded field, shifted by every number of rows in the window."""
    for _ in range(2):
        shifted = np.moveaxis(sliding_window_view(field, window, axis=0), -1, 0)
        field = combine(shifted).T.copy()
    return field


def distance_out(mask: NDArray[np.bool_], most: float) -> Field:
    """From each cell to the nearest one outside the mask. Beyond `most` it is only at least that.

    Nothing wraps. The distances along each column come first, and then the best column.
    """
    rows, far = np.arange(len(mask), dtype=np.float32)[:, None], np.float32(sum(mask.shape))
    above = rows - np.maximum.accumulate(np.where(mask, -far, rows))
    below = np.minimum.accumulate(np.where(mask, 2 * far, rows)[::-1])[::-1] - rows
    in_columns = np.square(np.minimum(above, below)).T.copy()
    squares = in_columns.copy()
    for shift in range(1, len(squares)):
        if shift > most or (shift % 8 == 0 and shift**2 >= squares.max()):
            break
        across = in_columns + shift**2
        np.minimum(squares[shift:], across[:-shift], out=squares[shift:])
        np.minimum(squares[:-shift], across[shift:], out=squares[:-shift])
    return np.asarray(np.sqrt(squares.T, order="C"))
