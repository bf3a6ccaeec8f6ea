"""How equal chunks fill a picture, and which player gets which."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import product

import numpy as np

from mapgen.geography.cell_grid import Cell, CellGrid, LatticePlane
from mapgen.model.stage import Random

_MAX_ASPECT = 2
_TILTS = range(1, 6)  # cells by which a side may run off its row or column
_DEGREES_PER_LOG_ASPECT = 8  # how much shear is worth a squarer picture


@dataclass(frozen=True)
class Arrangement:
    grid: CellGrid
    size: Cell
    stagger: int = 0

    @property
    def count(self) -> int:
        return self.grid.count // (self.size[0] * self.size[1])

    def corner(self, column: int, row: int) -> Cell:
        """The top-left cell of a chunk."""
        return column * self.size[0] + row * self.stagger, row * self.size[1]

    def cells(self, corner: Cell) -> dict[Cell, Cell]:
        """A chunk's cells on the grid, by their column and row within it."""
        inner = product(range(self.size[0]), range(self.size[1]))
        return {(x, y): (corner[0] + x, corner[1] + y) for x, y in inner}

    def corners_in_blocks(self, block: int) -> list[Cell]:
        """Every chunk, ordered so that each run of `block` chunks has the same compact shape.

        Going right from a chunk leads back to it, so the chunks form equally long rows even on
        a tilted grid. Where no rectangle fits, the order snakes, which keeps runs side by side.
        """
        origin = self.grid.wrapped((0, 0))[0]
        columns = next(
            n for n in range(1, self.count + 1) if self.grid.wrapped(self.corner(n, 0))[0] == origin
        )
        rows = self.count // columns
        shapes = [
            (width, block // width)
            for width in range(1, block + 1)
            if block % width == columns % width == rows % (block // width) == 0
        ]
        width, height = min(shapes, key=sum, default=(1, 1))
        return [
            self.corner(left + x, top + y)
            for top in range(0, rows, height)
            for left in range(0, columns, width)[:: -1 if top // height % 2 else 1]
            for y, x in product(range(height), range(width))
        ]

    def seat(self, teams: dict[int, int | None], rng: Random) -> list[tuple[Cell, int | None]]:
        """Each chunk's corner with its player, or None for a neutral chunk."""
        sizes = Counter(team for team in teams.values() if team is not None)
        alike = len(set(sizes.values())) == 1 and len(teams) == self.count
        corners = self.corners_in_blocks(max(sizes.values()) if alike else 1)
        shuffled = [int(player) for player in rng.permutation(list(teams))]
        owners: list[int | None] = [*sorted(shuffled, key=lambda player: teams[player] or 0)]
        spare = self.count - len(owners)
        for filler in range(spare):
            place = int((filler + 0.5) * self.count / spare)
            while (
                sizes and 0 < place < len(owners) and _allies(teams, owners[place - 1 : place + 1])
            ):
                place += 1
            owners.insert(place, None)
        return list(zip(corners, owners, strict=True))

    def mark(self, lattice: LatticePlane, teams: dict[int, int | None], rng: Random) -> None:
        """Give each province its chunk and cell, and each player a start."""
        (columns, rows), (wrap_x, wrap_y) = self.size, self.grid.wraps
        # Bottom left, but away from any open edge.
        start = (0 if wrap_x else columns // 2, rows - 1 if wrap_y else (rows - 1) // 2)
        for number, (corner, player) in enumerate(self.seat(teams, rng)):
            cells = self.cells(corner)
            for inner, cell in cells.items():
                lattice.at(cell).chunk, lattice.at(cell).cell = number, inner
            lattice.at(cells[start]).start = player
        if len(teams) == self.count > 1:
            lattice.declare(self.size, self.stagger)
        else:
            lattice.declare()


def _allies(teams: dict[int, int | None], pair: list[int | None]) -> bool:
    first, second = pair
    return first is not None and second is not None and teams[first] == teams[second]


def arrange(
    count: int, size: Cell, stagger: int, wraps: tuple[bool, bool], upright: bool
) -> Arrangement:
    """At least `count` chunks; exactly that many unless the lattice has to be upright."""
    columns, rows = _upright_shape(count, size[0], stagger if wraps[1] else 0)
    if upright or not all(wraps) or (columns * rows == count and min(columns, rows) >= 2):
        return Arrangement(
            CellGrid((columns * size[0], 0), (0, rows * size[1]), wraps), size, stagger
        )
    return Arrangement(CellGrid(*_tilted_sides(count, size, stagger), wraps), size, stagger)


def grid_of(cells: int, wraps: tuple[bool, bool], upright: bool) -> CellGrid:
    """At least this many cells; exactly that many where a slight tilt is allowed, and does it."""
    columns, rows = _upright_shape(cells, 1, 0)
    plain = CellGrid((columns, 0), (0, rows), wraps)
    if upright or not all(wraps) or plain.count == cells:
        return plain
    tilted = [
        CellGrid((across, rise), (-lean, (cells - rise * lean) // across), wraps)
        for across in range(math.isqrt(cells), math.isqrt(_MAX_ASPECT * cells) + 1)
        for rise, lean in product(_TILTS, repeat=2)
        if (cells - rise * lean) % across == 0
    ]
    return min(tilted, key=lambda grid: abs(np.dot(grid.u, grid.v)), default=plain)


def _upright_shape(count: int, width: int, stagger: int) -> Cell:
    """The fewest columns and rows that hold `count`; staggered rows must come round."""
    shapes = [
        (max(math.ceil(count / rows), math.ceil(rows / _MAX_ASPECT)), rows)
        for rows in range(1, count + width + 1)
        if rows * stagger % width == 0
    ]
    fitting = [(columns, rows) for columns, rows in shapes if columns <= _MAX_ASPECT * rows]
    return min(fitting, key=lambda shape: (shape[0] * shape[1], max(shape), shape[1]))


def _tilted_sides(count: int, size: Cell, stagger: int) -> tuple[Cell, Cell]:
    """Two vectors between starts that enclose `count` chunks, near a right angle and alike."""
    reach = math.isqrt(2 * count) + 2
    steps = np.array(list(product(range(reach, -reach - 1, -1), repeat=2)))
    wide = steps[steps[:, 0] > 0]
    first, second = np.nonzero(
        np.outer(wide[:, 0], steps[:, 1]) - np.outer(wide[:, 1], steps[:, 0]) == count
    )
    chunk_steps = np.array([(size[0], 0), (stagger, size[1])])
    u, v = wide[first] @ chunk_steps, steps[second] @ chunk_steps
    widths, heights = np.hypot(*u.T), np.hypot(*v.T)
    shear = np.degrees(np.arcsin(np.abs((u * v).sum(axis=1)) / (widths * heights)))
    aspect = np.abs(np.log(widths / heights))
    cost = shear + _DEGREES_PER_LOG_ASPECT * aspect
    cost[aspect >= math.log(_MAX_ASPECT)] += 90
    # Among equals: rows that still run across the picture, which is wider than it is high.
    turn = np.degrees(np.abs(np.arctan2(u[:, 1], u[:, 0])))
    best = int(np.lexsort([turn.round(6), widths < heights, turn > 46, cost.round(6)])[0])
    return (int(u[best, 0]), int(u[best, 1])), (int(v[best, 0]), int(v[best, 1]))
