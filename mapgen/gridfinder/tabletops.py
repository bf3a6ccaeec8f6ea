"""The numbers to type into a virtual tabletop."""

import math
from typing import Any

from mapgen.gridfinder.grid import Grid

_ROLL20_UNIT = 70
# Version 12 allows 20, but 50 suits every version.
_FOUNDRY_SMALLEST_CELL = 50
_OWLBEAR_COUNTS = range(11, 200)


def tabletop_settings(grid: Grid) -> dict[str, dict[str, Any]]:
    """Settings under `roll20`, `foundry` and `owlbear`, as far as they apply to the grid.

    They need the picture's size, so a grid from points alone has none.
    """
    if grid.cell is None or grid.offset is None or grid.image_size is None:
        return {}
    if grid.kind == "hex":
        return {"foundry": _foundry_hexes(grid.cell, grid.image_size, grid.hex_top == "flat")}
    # The picture's size and its first lines, counted in cells.
    extent = [length / cell for length, cell in zip(grid.image_size, grid.cell, strict=True)]
    first = [offset / cell % 1 for offset, cell in zip(grid.offset, grid.cell, strict=True)]
    return {
        "roll20": _roll20(extent, first),
        "foundry": _foundry(extent, first, max(grid.cell)),
        "owlbear": {
            "columns": grid.cols,
            "rows": grid.rows,
            "read_from_name": grid.cols in _OWLBEAR_COUNTS and grid.rows in _OWLBEAR_COUNTS,
        },
    }


def _roll20(extent: list[float], first: list[float]) -> dict[str, Any]:
    # Moved right and down, never left and up, so that none of the picture leaves the page.
    corner = [-cells % 1 for cells in first]
    page = [math.ceil(start + cells - 0.01) for start, cells in zip(corner, extent, strict=True)]
    return {
        "page_width": page[0],
        "page_height": page[1],
        "cell_width": 1,
        "image_width": round(extent[0] * _ROLL20_UNIT),
        "image_height": round(extent[1] * _ROLL20_UNIT),
        "image_left": round(corner[0] * _ROLL20_UNIT),
        "image_top": round(corner[1] * _ROLL20_UNIT),
    }


def _foundry(extent: list[float], first: list[float], cell: float) -> dict[str, Any]:
    # The size must be whole, so the scene is stretched to it; rounding the cell alone drifts.
    size = max(_FOUNDRY_SMALLEST_CELL, round(cell))
    return {
        "grid_type": 1,
        "grid_size": size,
        "width": round(extent[0] * size),
        "height": round(extent[1] * size),
        "offset_x": round(first[0] * size) % size,
        "offset_y": round(first[1] * size) % size,
        "padding": 0,
    }


def _foundry_hexes(
    cell: tuple[float, float], image_size: tuple[int, int], is_flat: bool
) -> dict[str, Any]:
    """Without an offset: where Foundry puts its first hex is not documented."""
    size = max(_FOUNDRY_SMALLEST_CELL, round(cell[is_flat]))
    spacing = size * math.sqrt(3) / 2
    regular = (spacing, size) if is_flat else (size, spacing)
    return {
        "grid_type": 4 if is_flat else 2,
        "grid_size": size,
        "width": round(image_size[0] * regular[0] / cell[0]),
        "height": round(image_size[1] * regular[1] / cell[1]),
        "padding": 0,
    }
