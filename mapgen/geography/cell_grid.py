"""A lattice laid on a picture: which cells there are, where they lie, and how they link."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from mapgen.model.parts import Lattice, Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.torus import Offset, Torus

Cell = tuple[int, int]

MIN_SIDE, MAX_SIDE = 256, 4096
MIN_PITCH = 64


@dataclass(frozen=True)
class CellGrid:
    """Cells that differ by `u` or `v` are one cell; `u` spans the width and `v` the height."""

    u: Cell
    v: Cell
    wraps: tuple[bool, bool]

    @property
    def count(self) -> int:
        return self.u[0] * self.v[1] - self.u[1] * self.v[0]

    @property
    def longest_side(self) -> float:
        return max(math.hypot(*self.u), math.hypot(*self.v))

    def fractions(self, x: float, y: float) -> tuple[float, float]:
        """A vector in cells, as shares of the picture's width and height."""
        u, v = self.u, self.v
        return (x * v[1] - y * v[0]) / self.count, (y * u[0] - x * u[1]) / self.count

    def wrapped(self, cell: Cell) -> tuple[Cell, Offset]:
        """The same cell within the picture, and the copy of the picture that `cell` is in."""
        across, down = map(math.floor, self.fractions(cell[0] + 0.5, cell[1] + 0.5))
        x = cell[0] - across * self.u[0] - down * self.v[0]
        return (x, cell[1] - across * self.u[1] - down * self.v[1]), (across, down)

    def holds(self, cell: Cell) -> bool:
        """False beyond an edge that does not wrap."""
        return all(w or not lap for w, lap in zip(self.wraps, self.wrapped(cell)[1], strict=True))

    def cells(self) -> list[Cell]:
        corners = np.array([(0, 0), self.u, self.v, np.add(self.u, self.v)])
        (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
        box = product(range(top - 1, bottom + 1), range(left - 1, right + 1))
        return [(x, y) for y, x in box if self.wrapped((x, y))[1] == (0, 0)]

    def torus(self, pitch: float) -> Torus:
        lengths = math.hypot(*self.u), math.hypot(*self.v)
        pitch = max(min(pitch, MAX_SIDE // max(lengths)), math.ceil(MIN_SIDE / min(lengths)))
        width, height = (2 * math.ceil(length * pitch / 2) for length in lengths)
        return Torus(width, height, *self.wraps)


class LatticePlane:
    """A plane under construction, whose provinces are still known by their cells."""

    def __init__(self, grid: CellGrid, pitch: float, jitter: float, rng: Random) -> None:
        self.grid = grid
        self.plane = Plane(grid.torus(pitch))
        self.provinces: dict[Cell, Province] = {}
        self._laps: dict[Cell, Offset] = {}
        self.falling = {cell: bool(rng.integers(2)) for cell in grid.cells()}
        """By a square's top-left cell: its diagonal runs down to the right."""
        for cell in self.falling:
            # Within a disc, since at the corners of a square three centres could line up.
            # Long strays are favoured: they hide the lattice best.
            stray, turn = jitter * rng.random() ** 0.25, math.tau * rng.random()
            x, y = cell[0] + 0.5 + stray * math.cos(turn), cell[1] + 0.5 + stray * math.sin(turn)
            spot = [round(value) for value in self._pixels(x, y)]
            self.provinces[cell] = self.plane.add_province(*spot)
            width, height = self.plane.torus.size
            self._laps[cell] = (spot[0] // width, spot[1] // height)
        self._link()

    def _pixels(self, x: float, y: float) -> tuple[float, float]:
        across, down = self.grid.fractions(x, y)
        return across * self.plane.torus.width + 0.0, down * self.plane.torus.height + 0.0

    def at(self, cell: Cell) -> Province:
        return self.provinces[self.grid.wrapped(cell)[0]]

    def declare(self, chunk: Cell | None = None, stagger: int = 0) -> None:
        self.plane.lattice = Lattice(self._pixels(1, 0), self._pixels(0, 1), chunk, stagger)

    def _link(self) -> None:
        for first, second, diagonal in self._pairs():
            if self.grid.holds(first) and self.grid.holds(second):
                (ax, ay), (bx, by) = self._lap(first), self._lap(second)
                offset = (bx - ax, by - ay)
                self.plane.connect(self.at(first), self.at(second), offset, diagonal=diagonal)

    def _pairs(self) -> Iterator[tuple[Cell, Cell, bool]]:
        for (x, y), falling in self.falling.items():
            yield (x, y), (x + 1, y), False
            yield (x, y), (x, y + 1), False
            yield ((x, y), (x + 1, y + 1), True) if falling else ((x + 1, y), (x, y + 1), True)

    def _lap(self, cell: Cell) -> Offset:
        """The copy of the picture that a cell's centre is in; jitter can carry it over a seam."""
        inside, (across, down) = self.grid.wrapped(cell)
        return across + self._laps[inside][0], down + self._laps[inside][1]
