import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from mapgen.gridfinder import GridError, find_grid, load_image
from tests.gridfinder.drawn import encoded, ground, with_grid, with_hexes
from tests.gridfinder.samples import CELL_ERROR, Truth, is_right

MAP = with_grid(ground((330, 250)), 31.5, (7, 19))
TRUTH = Truth("square", (31.5, 31.5), (7, 19))
FORMATS = ["PNG", "JPEG", "WEBP", "TGA", "BMP", "GIF"]


@pytest.mark.parametrize(
    ("image_format", "mode"),
    [
        *((each, "RGB") for each in FORMATS),
        ("PNG", "L"),
        ("PNG", "P"),
        ("PNG", "LA"),
        ("JPEG", "CMYK"),
    ],
)
def test_formats_and_modes(image_format, mode):
    assert is_right(find_grid(encoded(MAP.convert(mode), image_format)), TRUTH)


@pytest.mark.parametrize("image_format", ["JPEG", "PNG"])
def test_a_large_picture_is_read_reduced_and_measured_in_full(monkeypatch, image_format):
    monkeypatch.setattr("mapgen.gridfinder.images._LARGE_PIXELS", 200_000)
    monkeypatch.setattr("mapgen.gridfinder.reductions._MOST_GREY_PIXELS", 200_000)
    grid = find_grid(encoded(with_hexes(ground((900, 700)), 70, (40, 45), width=3), image_format))
    assert grid.cell == pytest.approx((70, 60.62), rel=CELL_ERROR)
    # A pixel of the full picture; measured: 0.14.
    assert grid.offset == pytest.approx((40, 45), abs=1)


def test_sixteen_bits():
    deep = Image.fromarray(np.asarray(MAP.convert("L")).astype(np.uint16) * 257)
    assert is_right(find_grid(encoded(deep)), TRUTH)


@pytest.mark.parametrize("ink", ["black", "white"])
def test_lines_on_a_transparent_ground(ink):
    image = Image.new("RGBA", MAP.size, ink)
    image.putalpha(with_grid(Image.new("L", MAP.size), 31.5, (7, 19), colour="white").convert("L"))
    assert is_right(find_grid(encoded(image)), TRUTH)


def test_exif_rotation():
    exif = Image.Exif()
    exif[0x0112] = 6
    stored = encoded(MAP.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)
    assert is_right(find_grid(stored), TRUTH)
    assert load_image(load_image(stored)).size == MAP.size


def png_claiming(width, height):
    data = encoded(MAP)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a PNG"),
        (b"%PDF-1.7 and so on, for a while", "not a PNG"),
        (encoded(MAP.resize((20, 200))), "a side is 32"),
        (png_claiming(1_000_000, 40), "to 65,535"),
        (png_claiming(60_000, 60_000), "200 megapixels"),
        *((encoded(MAP, each)[:2000], "truncated") for each in FORMATS),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(data, cause):
    with pytest.raises(GridError, match=cause):
        find_grid(data)


def test_bad_paths(tmp_path):
    with pytest.raises(GridError, match="cannot read"):
        find_grid(tmp_path / "absent.png")
    with pytest.raises(GridError, match="not a file"):
        find_grid(tmp_path)


@pytest.mark.parametrize("image_format", FORMATS)
def test_damaged_files_load_or_give_an_error(image_format):
    rng = random.Random(0)
    whole = encoded(MAP.crop((0, 0, 48, 40)), image_format)
    for _ in range(100):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(120)] = rng.randrange(256)
        try:
            assert load_image(bytes(data)).mode in ("L", "RGB", "RGBA")
        except GridError as error:
            assert "\n" not in str(error)
