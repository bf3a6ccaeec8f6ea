"""Sketches for the `free` layout, as the page draws them and as the layout reads them."""

import io
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from mapgen.documents.text import MEGABYTE
from mapgen.geography.land.palette import PAINTS, PLAIN, START
from mapgen.geography.land.sketches import read_sketch
from mapgen.gridfinder.images import decoded, eight_bit

MAX_BYTES = 32 * MEGABYTE
_MARK_RADIUS = 7
_SEA = (70, 130, 200)


def palette() -> list[dict[str, Any]]:
    names = {PLAIN: "land", START: "start"}
    paints = [(each.terrain or names[n], each.shades[0]) for n, each in enumerate(PAINTS)]
    return [{"name": name, "colour": colour} for name, colour in [("sea", _SEA), *paints]]


def as_read(path: Path) -> bytes:
    """A PNG in the palette's colours: it shows what was understood, and can be drawn on."""
    sketch = read_sketch(path)
    shades = np.array([each.shades[0] for each in PAINTS], dtype=np.uint8)
    pixels = np.where(sketch.land[..., None], shades[sketch.paints], np.array(_SEA, np.uint8))
    image = Image.fromarray(pixels)
    for mark in (sketch.marks * image.size).tolist():
        ImageDraw.Draw(image).circle(mark, _MARK_RADIUS, PAINTS[START].shades[0])
    return _encoded(image)


def as_png(path: Path) -> bytes:
    """The same pixels, whichever format they were sent in."""
    return _encoded(eight_bit(decoded(path)))


def _encoded(image: Image.Image) -> bytes:
    image.save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()
