"""Real pictures with their true grids, altered copies of them, and how an answer is marked."""

import csv
import io
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from tests.gridfinder.drawn import encoded, offset_error

# What docs/measurements.md counts as right: a share of the cell, and pixels of offset.
CELL_ERROR, OFFSET_ERROR = 0.0025, 2


@dataclass(frozen=True)
class Truth:
    kind: str
    cell: tuple | None = None
    offset: tuple | None = None
    counts: tuple | None = None


def read_truths(folder):
    def pair(row, *keys):
        return tuple(float(row[key]) for key in keys) if row[keys[0]] else None

    with (folder / "truth.csv").open(encoding="utf-8", newline="") as stream:
        return {
            row["file"]: Truth(
                row["kind"],
                pair(row, "cell_x", "cell_y"),
                pair(row, "offset_x", "offset_y"),
                pair(row, "cols", "rows"),
            )
            for row in csv.DictReader(stream)
        }


def board_truths(folder):
    boards = {name: truth for name, truth in read_truths(folder).items() if truth.kind == "board"}
    assert boards
    return boards


def is_right(grid, truth):
    """Cells within 0.25% (hexes and boards, whose labels are rougher: 1%), offsets within 2 px."""
    if grid.kind != truth.kind:
        return False
    if truth.kind == "board" and (grid.cols, grid.rows) != truth.counts:
        return False
    tolerance = 0.01 if truth.kind in ("hex", "board") else CELL_ERROR
    if truth.cell and not np.allclose(grid.cell, truth.cell, rtol=tolerance, atol=0):
        return False
    return not truth.offset or bool(offset_error(grid, truth.cell, truth.offset) <= OFFSET_ERROR)


def rescaled(image, truth, factor):
    size = (round(image.width * factor), round(image.height * factor))
    scale = np.divide(size, image.size)
    return image.resize(size, Image.Resampling.BICUBIC), replace(
        truth,
        cell=truth.cell and tuple(truth.cell * scale),
        offset=truth.offset and tuple(truth.offset * scale),
    )


def cropped(image, truth, rng, most=0.2):
    """Up to the share `most` is cut from each side."""
    corner = (rng.uniform(0, most, 2) * image.size).astype(int)
    end = (rng.uniform(1 - most, 1, 2) * image.size).astype(int)
    offset = truth.offset and tuple(truth.offset - corner)
    return image.crop((*corner, *end)), replace(truth, offset=offset)


def recompressed(image, truth, quality):
    return Image.open(io.BytesIO(encoded(image, "JPEG", quality=quality))), truth
