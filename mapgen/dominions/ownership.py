"""Which province owns each pixel, kept as runs so that no question needs the whole raster."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integers = NDArray[np.int64]
Pair = tuple[int, int]
"""Two province numbers, the lower first."""

MIN_CONTACT = 3
"""Provinces that touch along fewer pixel edges only meet at a corner."""


@dataclass(frozen=True, eq=False)
class Ownership:
    """Runs that cover the picture, in the game's order: y counts up from the bottom row."""

    width: int
    height: int
    starts: Integers
    """The index, y * width + x, of each run's first pixel. Every row begins a run."""
    owners: Integers
    """The province number of each run; 0 is nobody."""

    @classmethod
    def from_rows(cls, rows: NDArray[np.integer[Any]]) -> Self:
        """From a raster of province numbers, bottom row first."""
        height, width = rows.shape
        begins = np.ones(rows.shape, dtype=bool)
        np.not_equal(rows[:, 1:], rows[:, :-1], out=begins[:, 1:])
        starts = np.flatnonzero(begins).astype(np.int64)
        return cls(width, height, starts, rows[np.divmod(starts, width)].astype(np.int64))

    @classmethod
    def from_ids(cls, ids: NDArray[np.int16], numbers: list[int]) -> Self:
        """From the model's raster of province ids, top row first."""
        runs = cls.from_rows(ids[::-1])
        return cls(runs.width, runs.height, runs.starts, np.array(numbers)[runs.owners])

    @classmethod
    def from_runs(cls, width: int, height: int, runs: Integers) -> Self:
        """From rows of x, y, length, owner, in any order.

        What lies outside the picture is cut off; where runs overlap, the leftmost wins.
        """
        x, y, length, owner = runs[(runs[:, 1] >= 0) & (runs[:, 1] < height)].T
        first, end = y * width + x.clip(0, width), y * width + (x + length).clip(0, width)
        order = np.argsort(first, kind="stable")
        # A last, empty run at the end of the picture gives every pixel a run to look up.
        first, owner = np.append(first[order], width * height), np.append(owner[order], 0)
        end = np.append(np.maximum.accumulate(end[order]), width * height)
        starts = _merged(first, end, np.arange(height + 1) * width)[:-1]
        run = np.searchsorted(end, starts, side="right")
        return cls(width, height, starts, np.where(first[run] <= starts, owner[run], 0))

    @property
    def lengths(self) -> Integers:
        return np.diff(self.starts, append=self.width * self.height)

    @cached_property
    def provinces(self) -> list[int]:
        """Those that own a pixel."""
        return sorted(set(self.owners.tolist()) - {0})

    def runs(self) -> Integers:
        """Rows of x, y, length, owner, for the pixels that have an owner."""
        y, x = np.divmod(self.starts, self.width)
        table: Integers = np.column_stack([x, y, self.lengths, self.owners])[self.owners != 0]
        return table

    def at(self, x: ArrayLike, y: ArrayLike) -> Integers:
        """The owners of pixels inside the picture."""
        return self._at_index(np.asarray(y) * self.width + np.asarray(x))

    def raster(self, step: int = 1) -> NDArray[np.int16]:
        """Province numbers as rows from the top; with a step, only every so many pixels."""
        y, x = np.divmod(self.starts, self.width)
        kept = (self.height - 1 - y) % step == 0
        samples = -(-(x + self.lengths) // step) + (-x // step)
        rows = np.repeat(self.owners[kept].astype(np.int16), samples[kept])
        return rows.reshape(-1, -(-self.width // step))[::-1]

    def contacts(self, wraps: tuple[bool, bool]) -> dict[Pair, int]:
        """For each two provinces that touch, the number of pixel edges between them."""
        width, area = self.width, self.width * self.height
        inner = np.flatnonzero(self.starts % width)
        sides = [(self.owners[inner - 1], self.owners[inner], np.ones_like(inner))]
        if wraps[0]:
            rows = np.arange(self.height)
            sides.append((self.at(0, rows), self.at(width - 1, rows), np.ones_like(rows)))
        # Between two of these cuts, neither a row nor the row above it changes its owner.
        cuts = _merged(self.starts, (self.starts - width) % area)
        lengths = np.diff(cuts, append=area)
        kept = slice(None) if wraps[1] else cuts < area - width
        below, above = self._at_index(cuts[kept]), self._at_index((cuts[kept] + width) % area)
        sides.append((below, above, lengths[kept]))
        a, b, edges = (np.concatenate(column) for column in zip(*sides, strict=True))
        touch = (a != b) & (a > 0) & (b > 0)
        keys = np.minimum(a, b)[touch] << 32 | np.maximum(a, b)[touch]
        pairs, which = np.unique(keys, return_inverse=True)
        totals = np.bincount(which, edges[touch]).astype(int).tolist()
        return {divmod(key, 1 << 32): n for key, n in zip(pairs.tolist(), totals, strict=True)}

    def runs_on_across(self, axis: int) -> bool:
        """Opposite edges mostly have the same owners, which do not join through the middle."""
        along, depth = (self.width, self.height) if axis else (self.height, self.width)
        first, middle, last = (
            self.at(np.arange(along), line) if axis else self.at(line, np.arange(along))
            for line in (0, depth // 2, depth - 1)
        )
        same = first[(first == last) & (first != middle) & (first > 0)]
        # One or two such owners may be an ocean or a frame round the picture.
        return len(same) > 0.8 * len(first) and len(set(same.tolist())) >= 3

    def difference(
        self, other: "Ownership", beyond_border: bool = False
    ) -> tuple[int, tuple[int, int]] | None:
        """How many pixels have another owner in a picture of the same size, and the first.

        With `beyond_border`, a pixel that touches its owner's shape in `other` does not count.
        """
        cuts = _merged(self.starts, other.starts)
        if beyond_border:
            # Cut again wherever one of a pixel's four neighbours changes its owner.
            area, steps = self.width * self.height, (-1, 1, -self.width, self.width)
            cuts = _merged(cuts, *((other.starts - step) % area for step in steps))
        owners = self._at_index(cuts)
        differs = owners != other._at_index(cuts)
        if beyond_border:
            row, column = np.divmod(cuts, self.width)
            for right, up in ((-1, 0), (1, 0), (0, -1), (0, 1)):
                beside = other.at((column + right) % self.width, (row + up) % self.height)
                differs &= owners != beside
        if not differs.any():
            return None
        y, x = divmod(int(cuts[differs][0]), self.width)
        return int(np.diff(cuts, append=self.width * self.height)[differs].sum()), (x, y)

    def middles(self) -> dict[int, tuple[int, int]]:
        """A pixel well inside each province, for a map whose image is not at hand."""
        runs = self.runs()
        runs = runs[np.argsort(runs[:, 3], kind="stable")]
        found = {}
        for own in np.split(runs, np.flatnonzero(np.diff(runs[:, 3])) + 1) if len(runs) else []:
            broad = own[own[:, 2] >= 0.7 * own[:, 2].max()]
            x, y, length, owner = broad[len(broad) // 2].tolist()
            found[owner] = (x + length // 2, y)
        return found

    def _at_index(self, index: Integers) -> Integers:
        return self.owners[np.searchsorted(self.starts, index, side="right") - 1]


def _merged(*nearly_sorted: Integers) -> Integers:
    """The distinct values, rising. A stable sort merges sorted stretches in linear time."""
    values = np.sort(np.concatenate(nearly_sorted), kind="stable")
    distinct: Integers = values[np.append(True, values[1:] != values[:-1])]
    return distinct
