"""The .d6m of Dominions 6: centres, heights and owners, from which the game paints the map."""

import math
import struct
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from mapgen.dominions import limits, masks
from mapgen.dominions.ownership import Ownership
from mapgen.dominions.picture import Picture, Unreadable

MAGIC, VERSION, END_MARK = 898933, 3, 1155
FLAG_BITS = masks.SEA | masks.DEEP
"""The part of the terrain mask that a province's record repeats."""

_START = struct.Struct("<iiii")
# By version: what follows the size, up to the province count, and a province's record.
_HEADERS = {1: struct.Struct("<Hii"), 2: struct.Struct("<qHii"), 3: struct.Struct("<qHii")}
_CENTRE = [("x", "<i2"), ("y", "<i2")]
_RECORDS = {1: np.dtype(_CENTRE), 2: np.dtype(_CENTRE), 3: np.dtype([*_CENTRE, ("flags", "<i8")])}


def write_d6m(
    path: Path,
    provinces: list[tuple[int, int, int]],
    heights: NDArray[np.int16],
    ownership: Ownership,
) -> None:
    """`provinces` holds x, y (up) and terrain mask, by number; `heights` has the top row first."""
    width, height = ownership.width, ownership.height
    # The game's own formula. It sets the width of the rivers and borders that the game draws.
    spacing = math.isqrt(max((width - 37) * (height - 37) // (5 * len(provinces)), 1))
    records = [(x, y, mask & FLAG_BITS) for x, y, mask in provinces]
    with path.open("wb") as file:
        file.write(_START.pack(MAGIC, VERSION, width, height))
        file.write(_HEADERS[VERSION].pack(0, 0, spacing, len(provinces)))
        file.write(np.array(records, _RECORDS[VERSION]).tobytes())
        file.write(np.ascontiguousarray(heights[::-1], "<i2").data)
        file.write(np.ascontiguousarray(ownership.raster()[::-1], "<i2").data)
        file.write(struct.pack("<i", END_MARK))


def read_d6m(path: Path) -> Picture:
    try:
        with path.open("rb") as file:
            return _read(file, path.name, path.stat().st_size)
    except struct.error as error:
        raise Unreadable("is too short to be a .d6m file") from error
    except OSError as error:
        raise Unreadable(f"cannot be read ({error.strerror})") from error


def check_d6m_size(path: Path) -> None:
    """Refuse too large a picture from its header alone."""
    with path.open("rb") as file:
        magic, _, width, height = _START.unpack(file.read(_START.size).ljust(_START.size, b"\0"))
    if magic == MAGIC and min(width, height) > 0:
        limits.check_image_size(width, height, path.name)


def parse_d6m(content: bytes, name: str) -> Picture:
    try:
        return _read(BytesIO(content), name, len(content))
    except struct.error as error:
        raise Unreadable("is too short to be a .d6m file") from error


def _read(file: BinaryIO, name: str, length: int) -> Picture:
    magic, version, width, height = _START.unpack(file.read(_START.size))
    if magic != MAGIC:
        raise Unreadable("does not begin like a .d6m file")
    if version not in _HEADERS:
        raise Unreadable(f"has the unknown .d6m version {version}")
    *_, spacing, count = _HEADERS[version].unpack(file.read(_HEADERS[version].size))
    if min(width, height, count, spacing) < 1:
        raise Unreadable(f"claims {width}x{height} pixels and {count} provinces {spacing} apart")
    limits.check_image_size(width, height, name)
    heights_at = file.tell() + count * _RECORDS[version].itemsize
    if length != (expected := heights_at + 4 * width * height + 4):
        raise Unreadable(f"has {length:,} bytes, where its header calls for {expected:,}")
    if count > limits.MAX_IMAGE_SIDE:
        raise Unreadable(f"claims {count:,} provinces")
    records = np.frombuffer(file.read(heights_at - file.tell()), _RECORDS[version])
    centres = np.column_stack([records["x"], records["y"]]).astype(np.int64)
    heights: list[int] = []
    for number, (x, y) in enumerate(centres.tolist(), 1):
        if not (0 <= x < width and 0 <= y < height):
            raise Unreadable(f"has the centre of province {number} outside it, at ({x}, {y})")
        file.seek(heights_at + 2 * (y * width + x))
        heights += struct.unpack("<h", file.read(2))
    file.seek(heights_at + 2 * width * height)
    owners = np.frombuffer(file.read(2 * width * height), "<i2").reshape(height, width)
    if struct.unpack("<i", file.read(4)) != (END_MARK,):
        raise Unreadable("lacks the end mark of a .d6m file")
    flags = records["flags"].astype(np.int64) if version == VERSION else None
    return Picture((width, height), centres, Ownership.from_rows(owners), np.array(heights), flags)
