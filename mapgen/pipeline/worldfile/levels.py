"""A plane's ground. Each of its grids is one line of text: its bytes, deflated, in Base64."""

import base64
import zlib
from typing import Any

import numpy as np

from mapgen.model.ground import Ground, Levels
from mapgen.pipeline import migrations
from mapgen.pipeline.worldfile.entries import GroundEntry


def stored_ground(ground: Ground) -> dict[str, Any]:
    def grid(levels: Levels) -> dict[str, Any]:
        return {"cells": levels.shape[::-1], "levels": _packed(levels)}

    stored = {"pitch": ground.pitch, "drawn": ground.drawn, **grid(ground.levels)}
    stored["outline"] = _packed(ground.outline)
    return stored if ground.shore is None else stored | {"shore": grid(ground.shore)}


def ground_of(entry: GroundEntry) -> Ground:
    """Raises a ValueError if a grid is damaged."""
    levels = _unpacked(entry.levels, *entry.cells)
    if entry.outline is None:
        outline = migrations.outline_in(levels)
    else:
        outline = _unpacked(entry.outline, *entry.cells)
    shore = _unpacked(entry.shore.levels, *entry.shore.cells) if entry.shore else None
    return Ground(levels, outline, entry.pitch, entry.drawn, shore)


def _packed(levels: Levels) -> str:
    return base64.b64encode(zlib.compress(levels.tobytes())).decode("ascii")


def _unpacked(text: str, columns: int, rows: int) -> Levels:
    """Raises a ValueError unless the text holds exactly that many cells."""
    try:
        # One byte more than is right shows that there are too many, without unpacking them all.
        content = zlib.decompressobj().decompress(base64.b64decode(text), columns * rows + 1)
    except (ValueError, zlib.error):
        raise ValueError("the heights are damaged") from None
    if len(content) != columns * rows:
        raise ValueError(f"the heights are not {columns} by {rows} cells")
    return np.frombuffer(content, dtype=np.int8).reshape(rows, columns)
