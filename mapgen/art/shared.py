"""Costly work that the pictures of one export have in common."""

import threading
from collections.abc import Callable, Hashable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mapgen.model.plane import Plane
from mapgen.model.world import World

T = TypeVar("T")
Owners = NDArray[np.int16]

# Summer and winter may be painted on two threads; the second waits for what the first makes.
_making = threading.RLock()


def once(world: World, key: Hashable, make: Callable[[], T]) -> T:
    """Make something once an export. Outside one the world may change, so nothing is kept."""
    try:
        output = world.output
    except RuntimeError:
        return make()
    with _making:
        return output.once(key, make)


def latest(world: World, shelf: str, key: Hashable, make: Callable[[], T]) -> T:
    """Like `once`, for things too large to hoard: a new key pushes the last off its shelf."""
    with _making:
        kept: dict[Hashable, T] = once(world, shelf, dict)
        if key not in kept:
            kept.clear()
            kept[key] = make()
        return kept[key]


def ownership(world: World, plane: Plane) -> Owners:
    return once(world, ("ownership", plane), plane.ownership)
