"""What the validators learn of a plane, whichever file it was read from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mapgen.dominions.ownership import Ownership, Pair


@dataclass(eq=False)
class WrittenPlane:
    """Provinces go by the game's numbers for this plane, from 1; y points down."""

    source: str
    """The name of the .map or SVG file."""
    width: int
    height: int
    wraps: tuple[bool, bool]
    centres: NDArray[np.float64]
    """Rows of x and y: the centre of province n is row n - 1."""
    starts: list[int]
    links: set[Pair]
    owners: Ownership

    @cached_property
    def ownership(self) -> NDArray[np.int16]:
        """The number of the province that owns each pixel, as rows from the top."""
        return self.owners.raster()
