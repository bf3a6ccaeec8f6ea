"""Small copies of a picture, which are all that the searches read.

They are made band by band, so that a large picture is in memory once and can then be freed.
"""

import math
from dataclasses import dataclass

from PIL import Image

from mapgen.gridfinder.images import ImageSource, backdrop_for, decoded, eight_bit, opaque

# Averaging along a line suppresses the texture, and bounds the work on a large picture.
_MOST_STRIPS = 400
_LEAST_STRIP_HEIGHT = 4
_MOST_GREY_PIXELS = 40_000_000
_BAND_PIXELS = 500_000


@dataclass(frozen=True)
class Greys:
    """A picture's brightness."""

    size: tuple[int, int]
    strips: tuple[Image.Image, Image.Image]
    """For x and for y: every pixel along that axis, from left to right, and strips across it."""
    strip_heights: tuple[int, int]
    whole: Image.Image
    shrink: int
    """`whole` is the picture reduced by this factor."""

    @classmethod
    def of(cls, source: ImageSource) -> "Greys":
        picture = decoded(source, needs_colour=False)
        tall, wide = (
            max(_LEAST_STRIP_HEIGHT, round(side / _MOST_STRIPS)) for side in picture.size[::-1]
        )
        shrink = math.ceil(math.sqrt(math.prod(picture.size) / _MOST_GREY_PIXELS))
        across, down, whole = _reduced(picture, "L", [(1, tall), (wide, 1), (shrink, shrink)])
        strips = across, down.transpose(Image.Transpose.TRANSPOSE)
        return cls(picture.size, strips, (tall, wide), whole, shrink)


@dataclass(frozen=True)
class Thumbnail:
    """An opaque copy of a picture of `size`, reduced by `shrink`."""

    image: Image.Image
    shrink: int
    size: tuple[int, int]

    @classmethod
    def of(cls, source: ImageSource, longest_side: int) -> "Thumbnail":
        picture = decoded(source)
        shrink = min(math.ceil(max(picture.size) / longest_side), min(picture.size) // 16)
        (image,) = _reduced(picture, "L" if picture.mode == "L" else "RGB", [(shrink, shrink)])
        return cls(image, shrink, picture.size)


def _reduced(picture: Image.Image, mode: str, factors: list[tuple[int, int]]) -> list[Image.Image]:
    width, height = picture.size
    copies = [Image.new(mode, (math.ceil(width / x), math.ceil(height / y))) for x, y in factors]
    backdrop = backdrop_for(picture)
    step = math.lcm(*(y for _, y in factors))
    band_height = step * max(1, _BAND_PIXELS // (width * step))
    for top in range(0, height, band_height):
        band = picture.crop((0, top, width, min(top + band_height, height)))
        band = opaque(eight_bit(band), backdrop).convert(mode)
        for copy, (x, y) in zip(copies, factors, strict=True):
            copy.paste(band.reduce((x, y)), (0, top // y))
    return copies
