"""What an imported world keeps of the files that it came from. None of it ever changes."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from mapgen.model.kinds import BorderKind, Terrain

Ends = tuple[int, int]
"""Two province ids, the lower first."""
NOBODY = -1


class SharedByCopies:
    """Copies of a world share it."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


@dataclass(frozen=True, eq=False)
class OwnPicture(SharedByCopies):
    name: str
    look: str | None
    """What follows the plane's name in the file's: nothing for the main picture, or such as
    '_winter'. None for a picture that does not show the map, such as a battle's sky."""
    content: bytes | None = field(repr=False)
    """None while the file is missing."""


@dataclass(frozen=True, eq=False)
class Original(SharedByCopies):
    """One plane's files."""

    name: str
    text: bytes = field(repr=False)
    pictures: tuple[OwnPicture, ...] = ()


@dataclass(frozen=True)
class Origin:
    game: Literal["dom4", "dom5", "dom6"]
    """The game whose text the planes hold. A world of Dominions 4 counts as one of 5."""
    name: str
    """The pictures keep their own names for as long as the world has this one."""
    repainted: bool = False
    """Exports paint the map anew, in place of copying its own pictures."""
    changes: tuple[str, ...] = ()
    """What importing did to the map, in sentences."""
    before: dict[str, str] = field(default_factory=dict)
    """Each fairness figure's spread with the author's starts, where those were replaced."""
    other_files: dict[str, bytes] = field(default_factory=dict, repr=False)
    """What came with the map, such as a readme, by name. See `dominions.imported.other_files`."""


@dataclass(frozen=True, eq=False)
class AsRead(SharedByCopies):
    """What a plane's file says beyond what provinces and connections can hold."""

    terrains: list[Terrain]
    """By province id, as `traits` are."""
    traits: list[tuple[str, ...]]
    """Several terrains at once, and mountains or fresh water that no border explains."""
    kinds: dict[Ends, BorderKind]
    further_gates: list[Ends]
    """The links of gates that have more than two ends or share a province, over all planes."""
    observers: frozenset[int]
    """The ids of nations that only watch."""


@dataclass(frozen=True, eq=False)
class Raster(SharedByCopies):
    """Who owns each pixel, as runs along the rows from the top."""

    size: tuple[int, int]
    lengths: NDArray[np.int64]
    ids: NDArray[np.int16]
    guessed: bool = False
    """The map says nothing of shapes, so each pixel went to the nearest centre."""

    def sampled(self, size: tuple[int, int]) -> NDArray[np.int16]:
        """The owner in the middle of each cell of a grid, as rows from the top."""
        if size == self.size:
            return np.repeat(self.ids, self.lengths).reshape(size[::-1])
        x, y = (
            ((np.arange(cells) + 0.5) * (pixels / cells)).astype(np.int64)
            for cells, pixels in zip(size, self.size, strict=True)
        )
        pixels = (y[:, None] * self.size[0] + x).ravel()
        cells_of_runs = np.diff(np.searchsorted(pixels, np.cumsum(self.lengths)), prepend=0)
        return np.repeat(self.ids, cells_of_runs).reshape(size[::-1])

    def areas(self, count: int) -> NDArray[np.float64]:
        """Of each of so many provinces, in pixels."""
        return np.asarray(np.bincount(self.ids + 1, self.lengths, count + 1)[1:], dtype=float)
