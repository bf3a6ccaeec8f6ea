"""A JPEG that follows changes is the one that encoding the whole would give."""

import io

import numpy as np
import pytest
from PIL import Image

from mapgen.studio.jpeg import Jpeg


@pytest.mark.parametrize("size", [(64, 160), (101, 157), (8300, 160)])
@pytest.mark.parametrize("rows", [[], [(0, 1)], [(7, 9), (90, 120)], [(150, 157)], [(0, 157)]])
def test_encoding_the_changed_rows_gives_the_same_file(size, rows):
    pixels = np.random.default_rng(1).integers(256, size=(*size[::-1], 3), dtype=np.uint8)
    before = Jpeg.of(Image.fromarray(pixels))
    for top, bottom in rows:
        pixels[top:bottom, 20:30] ^= 128
    image = Image.fromarray(pixels)
    after = before.after(image, [(20, top, 30, bottom) for top, bottom in rows])
    assert after.content == Jpeg.of(image).content
    assert (after == before) == (not rows)


def test_the_rows_decode_as_a_plain_jpeg_does():
    image = Image.fromarray(
        np.random.default_rng(1).integers(256, size=(99, 50, 3), dtype=np.uint8)
    )
    image.save(plain := io.BytesIO(), "JPEG", quality=90, subsampling=0)
    assert Image.open(io.BytesIO(Jpeg.of(image).content)).tobytes() == Image.open(plain).tobytes()
