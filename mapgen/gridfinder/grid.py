"""The answer: a grid, or the absence of one."""

import math
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Pair: TypeAlias = tuple[float, float]
Kind: TypeAlias = Literal["square", "rect", "hex", "board", "none"]

# A cell that lacks no more than this many pixels still counts as whole.
_EDGE_TOLERANCE = 2.0
_SQUARE_TOLERANCE = 0.005


@dataclass(frozen=True, kw_only=True)
class Grid:
    """A grid in pixels from the picture's top-left corner, with y pointing down."""

    kind: Kind
    cell: Pair | None = None
    """Width and height of a cell. For hexes, the spacing of columns and of rows."""
    offset: Pair | None = None
    """The first grid lines; a board's top-left corner; the centre of the first hex."""
    cols: int | None = None
    rows: int | None = None
    """Whole cells in the picture or on the board; without a picture, between the points."""
    confidence: float = 0.0
    """From 0 to 1. Under 0.5, look at an overlay before relying on the grid."""
    image_size: tuple[int, int] | None = None
    hex_top: Literal["pointy", "flat"] | None = None
    runners_up: tuple["Grid", ...] = ()
    """Other grids that fit nearly as well, best first."""
    ignored_points: tuple[Pair, ...] = ()
    """Clicks that lie on no intersection."""
    next_click: Pair | None = None
    """Clicking the true intersection nearest to this spot would rule out the runners-up."""

    def cell_boxes(self) -> list[tuple[float, float, float, float]]:
        """Left, top, width and height of each whole cell, row by row. Hexes have none."""
        if self.cell is None or self.offset is None or self.kind == "hex":
            return []
        (width, height), (left, top) = self.cell, self.offset
        return [
            (left + col * width, top + row * height, width, height)
            for row in range(self.rows or 0)
            for col in range(self.cols or 0)
        ]

    def to_dict(self) -> dict[str, Any]:
        """The grid as JSON data."""
        data: dict[str, Any] = {
            "kind": self.kind,
            "cell": _rounded(self.cell, 4),
            "offset": _rounded(self.offset),
            "cols": self.cols,
            "rows": self.rows,
            "confidence": round(self.confidence, 3),
            "image_size": list(self.image_size) if self.image_size else None,
            "hex_top": self.hex_top,
            "runners_up": [grid.to_dict() for grid in self.runners_up],
            "ignored_points": [_rounded(point) for point in self.ignored_points],
            "next_click": _rounded(self.next_click),
        }
        if self.kind == "board":
            data["cells"] = [
                {"rect": _rounded((x, y, w, h)), "centre": _rounded((x + w / 2, y + h / 2))}
                for x, y, w, h in self.cell_boxes()
            ]
        return data


def kind_of(cell: Pair) -> Kind:
    return "square" if math.isclose(*cell, rel_tol=_SQUARE_TOLERANCE) else "rect"


def grid_over_image(cell: Pair, lines: Pair, size: tuple[int, int], confidence: float) -> Grid:
    """The square or rectangular grid with an intersection at `lines`, over a whole picture."""
    (width, left, cols), (height, top, rows) = map(_along_axis, cell, lines, size)
    return Grid(
        kind=kind_of(cell),
        cell=(width, height),
        offset=(left, top),
        cols=cols,
        rows=rows,
        confidence=float(confidence),
        image_size=size,
    )


def _along_axis(cell: float, line: float, length: int) -> tuple[float, float, int]:
    tolerance = min(_EDGE_TOLERANCE, cell / 10)
    first = (line + tolerance) % cell - tolerance
    count = max(0, int((length - first + tolerance) / cell))
    # A line one pixel wide cannot be centred on a pixel's edge, so it lies half a pixel off.
    if count and max(abs(first), abs(first + count * cell - length)) <= 0.75:
        return length / count, 0.0, count
    if first < -1:
        return float(cell), float(first + cell), max(0, count - 1)
    return float(cell), max(float(first), 0.0), count


def _rounded(values: tuple[float, ...] | None, digits: int = 2) -> list[float] | None:
    return None if values is None else [round(value, digits) for value in values]
