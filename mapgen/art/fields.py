"""Values that vary smoothly over a map, on grids of any size that wrap as the map does."""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapgen.model.torus import Torus

Field = NDArray[np.float32]
Size = tuple[int, int]

_MARGIN = 2  # what a bicubic filter reaches


def seeded(seed: int, *purpose: str | int) -> np.random.Generator:
    """A generator for one purpose, so that changing one part of a map disturbs no other."""
    return np.random.default_rng([abs(seed), zlib.crc32(repr(purpose).encode())])


def grid_size(torus: Torus, cell: float) -> Size:
    return max(round(torus.width / cell), 2), max(round(torus.height / cell), 2)


def sampled(raster: NDArray[Any], size: Size) -> NDArray[Any]:
    """The raster's value in the middle of each cell of a coarser grid."""
    columns, rows = (
        ((np.arange(cells) + 0.5) * (pixels / cells)).astype(np.intp)
        for cells, pixels in zip(size, raster.shape[1::-1], strict=True)
    )
    return np.asarray(raster[rows].take(columns, axis=1))


def padded(field: NDArray[Any], torus: Torus, margin: int) -> NDArray[Any]:
    for axis, wraps in ((1, torus.wrap_x), (0, torus.wrap_y)):
        places = np.arange(-margin, field.shape[axis] + margin)
        field = field.take(places, axis=axis, mode="wrap" if wraps else "clip")
    return field


def enlarged_image(
    field: NDArray[Any],
    torus: Torus,
    size: Size,
    resample: Image.Resampling = Image.Resampling.BILINEAR,
) -> Image.Image:
    rows, columns = field.shape[:2]
    inside = (_MARGIN, _MARGIN, _MARGIN + columns, _MARGIN + rows)
    return Image.fromarray(padded(field, torus, _MARGIN)).resize(size, resample, inside)


def enlarged(field: Field, torus: Torus, size: Size) -> Field:
    return np.asarray(enlarged_image(field, torus, size, Image.Resampling.BICUBIC))


def blurred(field: NDArray[Any], torus: Torus, passes: int) -> Field:
    """A Gaussian blur whose deviation is sqrt(passes / 2) cells."""
    blur: NDArray[Any] = padded(field.astype(np.float32), torus, passes)
    for _ in range(passes):
        blur = blur[:-2] + blur[2:] + 2 * blur[1:-1]
        blur = (blur[:, :-2] + blur[:, 2:] + 2 * blur[:, 1:-1]) / 16
    return blur


def noise(
    torus: Torus,
    rng: np.random.Generator,
    size: Size,
    longest: float,
    weights: Sequence[float],
    ridged: bool = False,
) -> Field:
    """Octaves of noise about 0. The first has features of `longest` pixels, the next half that.

    Ridged noise has sharp crests and round valleys, as worn mountains do.
    """
    total: NDArray[Any] = np.zeros((2, 2), dtype=np.float32)
    for octave, weight in enumerate(weights):
        cell = longest / 2**octave
        columns, rows = grid_size(torus, cell)
        layer: NDArray[Any] = rng.standard_normal((rows, columns), dtype=np.float32)
        if ridged:
            layer = 0.6 - np.abs(enlarged(layer, torus, min(grid_size(torus, cell / 6), size)))
        total = enlarged(total, torus, (layer.shape[1], layer.shape[0])) + weight * layer
    return total if total.shape[::-1] == size else enlarged(total, torus, size)


def ramp(field: Field, low: float, high: float) -> Field:
    """0 up to `low`, rising to 1 at `high`."""
    ramped: Field = np.clip((field - low) / (high - low), 0, 1)
    return ramped
