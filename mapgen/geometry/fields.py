"""Values that vary smoothly over a map, on grids of any size that wrap as the map does."""

import math
import zlib
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapgen.model.torus import Torus

Field = NDArray[np.float32]
Size = tuple[int, int]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in a grid's cells. It may reach one cell past the grid."""

_MARGIN = 2  # more than the enlarging filter reaches
_STRIP_CELLS = 1 << 17


def seeded(seed: int, *purpose: str | int) -> np.random.Generator:
    """A generator for one purpose, so that changing one part of a map disturbs no other."""
    return np.random.default_rng([abs(seed), zlib.crc32(repr(purpose).encode())])


def grid_size(torus: Torus, cell: float) -> Size:
    return max(round(torus.width / cell), 2), max(round(torus.height / cell), 2)


def sampled(raster: NDArray[Any], size: Size) -> NDArray[Any]:
    """The raster's value in the middle of each cell of another grid."""
    columns, rows = (
        ((np.arange(cells) + 0.5) * (pixels / cells)).astype(np.intp)
        for cells, pixels in zip(size, raster.shape[1::-1], strict=True)
    )
    if len(rows) > len(raster):  # picking columns is the slow part, so it gets the fewer rows
        return np.asarray(raster.take(columns, axis=1)[rows])
    return np.asarray(raster[rows].take(columns, axis=1))


def cells_at(torus: Torus, points: NDArray[Any], size: Size) -> NDArray[np.intp]:
    """Where pixels lie in a grid of any size, as row times columns plus column."""
    cells = []
    for axis, (count, wraps) in enumerate(zip(size, torus.wraps, strict=True)):
        cell = np.floor(points[..., axis] * (count / torus.size[axis])).astype(np.intp)
        # numpy's `//` by a single number is several times as quick as its `%`.
        cells.append(cell - cell // count * count if wraps else cell.clip(0, count - 1))
    return np.asarray(cells[1] * size[0] + cells[0])


def cut(field: NDArray[Any], torus: Torus, box: Box) -> NDArray[Any]:
    left, top, right, bottom = box
    field = field.take(np.arange(top, bottom), axis=0, mode="wrap" if torus.wrap_y else "clip")
    # Slices are copied far more quickly than columns are picked.
    columns = field.shape[1]
    mode: Literal["wrap", "clip"] = "wrap" if torus.wrap_x else "clip"
    before, after = np.arange(left, min(right, 0)), np.arange(max(left, columns), right)
    within = field[:, max(left, 0) : max(right, 0)]
    return np.hstack([field.take(before, 1, mode=mode), within, field.take(after, 1, mode=mode)])


def padded(field: NDArray[Any], torus: Torus, margin: int) -> NDArray[Any]:
    rows, columns = field.shape[:2]
    return cut(field, torus, (-margin, -margin, columns + margin, rows + margin))


def enlarged_image(
    field: NDArray[Any],
    torus: Torus,
    size: Size,
    box: Box | None = None,
    how: Image.Resampling = Image.Resampling.BILINEAR,
) -> Image.Image:
    """With a `box`, only that part of the larger grid."""
    left, top, right, bottom = box or (0, 0, *size)
    rows, columns = field.shape[:2]
    x0, x1 = (x * columns / size[0] for x in (left, right))
    y0, y1 = (y * rows / size[1] for y in (top, bottom))
    near = (
        math.floor(x0) - _MARGIN,
        math.floor(y0) - _MARGIN,
        math.ceil(x1) + _MARGIN,
        math.ceil(y1) + _MARGIN,
    )
    within = x0 - near[0], y0 - near[1], x1 - near[0], y1 - near[1]
    return Image.fromarray(cut(field, torus, near)).resize(
        (right - left, bottom - top), how, within
    )


def enlarged(field: Field, torus: Torus, size: Size, box: Box | None = None) -> Field:
    return np.asarray(enlarged_image(field, torus, size, box))


def strips(size: Size) -> list[Box]:
    """Whole rows, few enough at a time to stay in the processor's cache."""
    (columns, rows), step = size, max(_STRIP_CELLS // size[0], 1)
    return [(0, top, columns, min(top + step, rows)) for top in range(0, rows, step)]


def enlarged_smoothly(field: Field, torus: Torus, size: Size, box: Box | None = None) -> Field:
    """Slower, but its slopes show nothing of the grid."""
    return np.asarray(enlarged_image(field, torus, size, box, Image.Resampling.BICUBIC))


def blurred(field: NDArray[Any], torus: Torus, passes: int) -> Field:
    """A Gaussian blur whose deviation is sqrt(passes / 2) cells."""
    blur: NDArray[Any] = padded(field.astype(np.float32), torus, passes)
    for _ in range(passes):
        for _ in range(2):
            blur = blur[:-1] + blur[1:]
            blur = blur[:, :-1] + blur[:, 1:]
        blur /= 16
    return blur


def noise(
    torus: Torus,
    rng: np.random.Generator,
    size: Size,
    longest: float,
    shortest: float,
    fall: float = 1.6,
) -> Field:
    """Waves of every direction, between two lengths in pixels, with a deviation of about 1.

    They fit the picture a whole number of times, so the field has no seam. A wave's strength
    goes with its length to the power of `fall`, so a greater one gives a smoother field.
    """
    columns, rows = (_quick_to_transform(cells) for cells in size)
    across = min(int(torus.width / shortest) + 1, (columns - 1) // 2)
    down = min(int(torus.height / shortest) + 1, (rows - 1) // 2)
    ups = np.arange(-down, down + 1)
    frequency = np.hypot(np.arange(across + 1) / torus.width, ups[:, None] / torus.height)
    strength = frequency * longest / (1 + (frequency * longest) ** (1 + fall))
    strength *= np.exp(-((frequency * shortest) ** 4) * 2)
    strength /= np.sqrt(4 * np.square(strength).sum())
    spectrum = np.zeros((rows, across + 1), dtype=np.complex64)
    spectrum[ups] = rng.standard_normal((len(ups), 2 * across + 2)).view(complex) * strength
    waves = np.fft.ifft(spectrum, axis=0, norm="forward")
    field: Field = np.fft.irfft(waves, columns, norm="forward").astype(np.float32, copy=False)
    return field if (columns, rows) == size else enlarged(field, torus, size)


def _quick_to_transform(cells: int) -> int:
    """The next size without a large prime factor."""
    while 30**12 % cells or cells < 4:
        cells += 1
    return cells


def ramp(field: NDArray[Any], low: float, high: float) -> Field:
    """0 up to `low`, rising to 1 at `high`."""
    ramped: Field = np.clip((field - low) / (high - low), 0, 1)
    return ramped
