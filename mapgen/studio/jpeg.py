"""JPEG, in rows that are encoded apart, so that after an edit most of them can stay."""

import io
import re
from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from PIL import Image

from mapgen.geometry import curves
from mapgen.geometry.fields import Box

_LONGEST_SIDE = 8192  # what every browser can still draw
_ROW = 8  # pixels
_START_OF_SCAN, _END = b"\xff\xda", b"\xff\xd9"
_RESTARTS = [bytes([0xFF, 0xD0 + number]) for number in range(8)]  # in turn, between the rows


class Jpeg(NamedTuple):
    size: tuple[int, int]
    header: bytes
    rows: list[bytes]

    @classmethod
    def of(cls, image: Image.Image) -> Self:
        if max(image.size) > _LONGEST_SIDE:
            image = image.copy()
            image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        stream = io.BytesIO()
        image.save(stream, "JPEG", quality=90, subsampling=0, restart_marker_rows=1)
        content = stream.getvalue()
        scan = _scan_in(content)
        return cls(
            image.size, content[:scan], re.split(b"\xff[\xd0-\xd7]", content[scan : -len(_END)])
        )

    def after(self, image: Image.Image, changes: Iterable[Box]) -> Self:
        """What `of` gives for an image that differs from this one only in some boxes."""
        if image.size != self.size:  # it is another map, or so large that it is shrunk
            return self.of(image)
        changed = np.zeros(len(self.rows), dtype=bool)
        for _, top, _, bottom in changes:
            changed[top // _ROW : (bottom - 1) // _ROW + 1] = True
        rows = list(self.rows)
        for run in curves.runs(changed, 1):
            band = 0, run.start * _ROW, image.width, min(run.stop * _ROW, image.height)
            rows[run] = self.of(image.crop(band)).rows
        return self._replace(rows=rows)

    @property
    def content(self) -> bytes:
        parts = [part for at, row in enumerate(self.rows) for part in (row, _RESTARTS[at % 8])]
        return b"".join([self.header, *parts[:-1], _END])


def _scan_in(content: bytes) -> int:
    """Where the rows begin. Each segment before them has a marker and then its length."""
    at, marker = 2, b""
    while marker != _START_OF_SCAN:
        marker = content[at : at + 2]
        at += 2 + int.from_bytes(content[at + 2 : at + 4])
    return at


def as_jpeg(image: Image.Image) -> bytes:
    return Jpeg.of(image).content
