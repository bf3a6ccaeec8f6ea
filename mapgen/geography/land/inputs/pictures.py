"""Opening a picture of a land, and measures that its readers share."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from mapgen.documents.text import MEGABYTE
from mapgen.errors import InputError
from mapgen.geography.land.grid import Mask
from mapgen.gridfinder.errors import GridError
from mapgen.gridfinder.images import decoded, eight_bit

Pixels = NDArray[np.uint8]

MOST_ASPECT = 5
MAX_PIXELS, MAX_BYTES = 20_000_000, 32 * MEGABYTE  # within which any format decodes in 500 MB
READ_SIDE = 1024  # larger pictures are reduced to this
PRESENT = 0.004  # of the picture: less of something is only a stray stroke
LEAST_TINT = 22  # between a pixel's channels: below it, a colour is a grey


def open_picture(path: Path) -> Image.Image:
    """In RGBA, and at most `READ_SIDE` pixels long."""
    with suppress(OSError, ValueError):  # which the decoder puts into words
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_BYTES // MEGABYTE} MB")
    try:
        image = eight_bit(decoded(path, most_pixels=MAX_PIXELS))
    except GridError as error:
        raise InputError(str(error)) from error
    if max(image.size) > MOST_ASPECT * min(image.size):
        raise InputError(
            f"{path.name} is {image.width}x{image.height} pixels; "
            f"a map is at most {MOST_ASPECT} times as long as it is wide"
        )
    image.thumbnail((READ_SIDE, READ_SIDE), Image.Resampling.BOX)
    return image.convert("RGBA")


def tint(colours: Pixels) -> Pixels:
    """How far each pixel's channels lie apart."""
    red, green, blue = np.moveaxis(colours, -1, 0)
    highest = np.maximum(np.maximum(red, green), blue)
    return np.asarray(highest - np.minimum(np.minimum(red, green), blue))


def rim(pixels: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def width_of(mask: NDArray[Any], share: float) -> int:
    """An odd number of pixels that is about this share of the picture's length."""
    return max(2 * round(share * max(mask.shape[:2]) / 2) + 1, 3)


def grown(mask: Mask, width: int) -> Mask:
    return np.asarray(ndimage.maximum_filter(mask, width))


def thick_parts(mask: Mask, width: int) -> Mask:
    return grown(ndimage.minimum_filter(mask, width), width)


def pieces_with(mask: Mask, other: Mask) -> Mask:
    """The pieces of a mask that overlap the other."""
    labels, count = ndimage.label(mask)
    overlaps = np.bincount(labels[other], minlength=count + 1) > 0
    return np.asarray(mask & overlaps.take(labels))


def large_pieces(mask: Mask, least: float) -> Mask:
    """Those that cover at least this share of the picture."""
    labels, _ = ndimage.label(mask)
    return np.asarray(mask & (np.bincount(labels.ravel()) >= least * mask.size).take(labels))
