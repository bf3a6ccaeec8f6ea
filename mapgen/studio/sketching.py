"""Sketches for the `free` layout, as the page draws them and as the layout reads them."""

import io
from pathlib import Path
from typing import Any

from PIL import Image

from mapgen.documents.text import MEGABYTE
from mapgen.geography.land.inputs.palette import PAINTS, PLAIN, SEA, START
from mapgen.geography.land.inputs.sketches import read_sketch
from mapgen.gridfinder.images import decoded, eight_bit

MAX_BYTES = 32 * MEGABYTE


def palette() -> list[dict[str, Any]]:
    names = {PLAIN: "land", START: "start"}
    paints = [(each.terrain or names[n], each.shades[0]) for n, each in enumerate(PAINTS)]
    return [{"name": name, "colour": colour} for name, colour in [("sea", SEA), *paints]]


def as_read(path: Path) -> bytes:
    return _encoded(read_sketch(path).picture())


def as_png(path: Path) -> bytes:
    """The same pixels, whichever format they were sent in."""
    return _encoded(eight_bit(decoded(path)))


def _encoded(image: Image.Image) -> bytes:
    image.save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()
