"""Grey pictures whose brightness is height."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage

from mapgen.errors import InputError
from mapgen.geography.land.grid import Mask
from mapgen.geography.land.inputs.pictures import LEAST_TINT, READ_SIDE, Pixels, tint
from mapgen.geometry.fields import Field

_GREYS, _DEEP_GREYS = 255, 65535
_MOST_TINTED = 0.02  # of the pixels
_LEAST_SHADED = 0.2  # of a relief's pixels, whose grey is near neither of the two commonest
_LEAST_OF_EACH = 0.05  # of the picture, for land and for sea
_LEAST_LANDMASS, _STRAIT_WINDOW = 5e-4, 5  # of the picture, and in pixels
_PEAKS = 0.995  # the quantile of the land that counts as the full height


def is_grey(colours: Pixels) -> bool:
    return bool((tint(colours) >= LEAST_TINT).mean() < _MOST_TINTED)


def is_relief(greys: Pixels) -> bool:
    """It has a range of greys, and not two tones."""
    counts = np.bincount(greys.ravel(), minlength=_GREYS + 1)
    shaded = counts.copy()
    for _ in range(2):
        tone = int(shaded.argmax())
        shaded[max(tone - 8, 0) : tone + 9] = 0
    return bool(shaded.sum() > _LEAST_SHADED * counts[1:].sum())


def read_heights(path: Path, picture: Image.Image, sea_level: float | None) -> Field:
    """From -1 to 1, with land above 0, at `READ_SIDE` so that coasts run between the pixels."""
    brightness, step = brightness_of(path, picture)
    if sea_level is None:
        sea_level = evident_shore(brightness)
    if sea_level is None:
        shares = (f"{n}% gives {(brightness >= n / 100).mean():.0%} land" for n in (10, 20, 40))
        raise InputError(
            f"{path.name} is a heightmap whose shore is not evident. Set sea_level to the shore's "
            f"share of white, such as 'sea_level: 20%' ({', '.join(shares)})"
        )
    size = [round(side * READ_SIDE / max(picture.size)) for side in picture.size]
    heights = brightness - np.float32(max(sea_level - step / 2, step / 2))
    heights[_straits(heights > 0)] = min(heights.min(), -step)
    enlarged = Image.fromarray(heights).resize((size[0], size[1]), Image.Resampling.BILINEAR)
    heights = np.asarray(enlarged)
    peaks = np.quantile(heights[heights > 0], _PEAKS) if (heights > 0).any() else 1
    scaled = heights / np.where(heights > 0, peaks, max(-heights.min(), step))
    return np.asarray(scaled.clip(-1, 1), dtype=np.float32)


def _straits(land: Mask) -> Mask:
    """The pixels where two landmasses all but touch, which resampling and tracing would join."""
    pieces, _ = ndimage.label(land, np.ones((3, 3)))  # an isthmus may be a diagonal of pixels
    is_large = np.bincount(pieces.ravel()) > _LEAST_LANDMASS * land.size
    pieces = np.where(is_large[pieces], pieces, 0)
    highest = ndimage.maximum_filter(pieces, _STRAIT_WINDOW)
    lowest = ndimage.minimum_filter(np.where(pieces, pieces, len(is_large)), _STRAIT_WINDOW)
    return np.asarray(highest > lowest)


def brightness_of(path: Path, picture: Image.Image) -> tuple[Field, float]:
    """As a share of white, and the step between two of the file's greys."""
    with Image.open(path) as original:
        if original.mode.startswith("I"):  # 16 bits, which `picture` has lost
            deep = np.asarray(ImageOps.exif_transpose(original), dtype=np.float32)
            return deep / np.float32(_DEEP_GREYS), 1 / _DEEP_GREYS
    greys = np.asarray(picture.convert("L")) * (np.asarray(picture)[..., 3] > 127)
    return (greys / _GREYS).astype(np.float32), 1 / _GREYS


def evident_shore(brightness: Field) -> float | None:
    """The one step in the greys, or else a flat sea with most land just above it."""
    shares = np.bincount(np.rint(brightness * _GREYS).astype(np.intp).ravel()) / brightness.size
    used = np.flatnonzero(shares > 1e-4)
    below = shares.cumsum()[used[:-1]]
    parts_both = (below > _LEAST_OF_EACH) & (below < 1 - 2 * _LEAST_OF_EACH)
    (steps,) = np.nonzero((np.diff(used) > 2) & parts_both)
    if len(steps) == 1:
        return float(used[steps[0]] + used[steps[0] + 1] + 1) / 2 / _GREYS
    floor = brightness.min()
    land = brightness[brightness > floor]
    if not 0 < len(land) < (1 - 2 * _LEAST_OF_EACH) * brightness.size:
        return None
    counts, _ = np.histogram(land, 20, (floor, land.max()))
    return float(land.min()) if counts.argmax() == 0 else None
