"""Map images, in which each pure white pixel is a province."""

import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageFile, PngImagePlugin, SgiImagePlugin, TgaImagePlugin

from mapgen.dominions import limits
from mapgen.dominions.ownership import Integers
from mapgen.dominions.picture import Picture, Unreadable

# Chosen by suffix, as the game does, so that a foreign file reaches no other decoder.
_DECODERS: dict[str, type[ImageFile.ImageFile]] = {
    ".tga": TgaImagePlugin.TgaImageFile,
    ".png": PngImagePlugin.PngImageFile,
    ".rgb": SgiImagePlugin.SgiImageFile,
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, KeyError, struct.error)
_MAX_WHITE_PIXELS = 100_000
_STRIP_PIXELS = 1 << 18


def write_tga(path: Path, image: Image.Image, centres: Iterable[tuple[int, int]]) -> None:
    """Mark each centre (y down) in white on a copy, and write that run-length, bottom up."""
    image = image.convert("RGB")
    for centre in centres:
        image.putpixel(centre, (255, 255, 255))
    image.save(path, "TGA", compression="tga_rle", orientation=-1)


def encoded(image: Image.Image, name: str) -> bytes:
    """As a file of this name's type, in the form that the games take."""
    stream, kind = BytesIO(), _DECODERS[Path(name).suffix.lower()].format
    options = {"compression": "tga_rle", "orientation": -1} if kind == "TGA" else {}
    image.save(stream, kind, **options)
    return stream.getvalue()


@contextmanager
def opened(source: Path | bytes, name: str) -> Iterator[Image.Image]:
    """Damage shows only as pixels are read, so that too is raised as Unreadable."""
    suffix = Path(name).suffix.lower()
    if suffix not in _DECODERS:
        raise Unreadable("is not a .tga, .d6m, .png or .rgb file")
    try:
        with (
            BytesIO(source) if isinstance(source, bytes) else source.open("rb") as stream,
            _DECODERS[suffix](stream) as image,
        ):
            limits.check_image_size(*image.size, name)
            yield image
    except _DAMAGE as error:
        raise Unreadable(f"is not a whole {suffix} image ({error})") from error


def read_image(source: Path | bytes, name: str) -> Picture:
    with opened(source, name) as image:
        return Picture(image.size, _white_pixels(image))


def _white_pixels(image: Image.Image) -> Integers:
    """In the game's scan order. Strips keep the copies small and in the cache."""
    width, height = image.size
    rows = max(_STRIP_PIXELS // width, 1)
    found, count = [], 0
    for top in range(0, height, rows):
        strip = image.crop((0, top, width, min(top + rows, height)))
        packed = (strip if strip.mode == "RGB" else strip.convert("RGB")).tobytes("raw", "RGBX")
        white = np.flatnonzero(np.frombuffer(packed, "<u4") & 0xFFFFFF == 0xFFFFFF)
        if (count := count + len(white)) > _MAX_WHITE_PIXELS:
            raise Unreadable(f"has over {_MAX_WHITE_PIXELS:,} white pixels; each is a province")
        found.append(white + top * width)
    row, x = np.divmod(np.concatenate(found), width)
    centres: Integers = np.column_stack([x, height - 1 - row])[np.lexsort((x, -row))]
    return centres
