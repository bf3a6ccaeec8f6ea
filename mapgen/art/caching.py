"""Costly work that the pictures of one export have in common."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mapgen.model.plane import Plane
from mapgen.model.world import ExportedWorld, World

T = TypeVar("T")
Owners = NDArray[np.int16]


def once(world: World, key: Hashable, make: Callable[[], T]) -> T:
    """Make something once an export. Outside one the world may change, so nothing is kept."""
    return world.output.once(key, make) if isinstance(world, ExportedWorld) else make()


def latest(world: World, slot: str, key: Hashable, make: Callable[[], T]) -> T:
    """Like `once`, for things too large to keep: each slot holds only its latest value."""
    return world.output._latest(slot, key, make) if isinstance(world, ExportedWorld) else make()


def lasting(world: World, key: Hashable, make: Callable[[], T]) -> T:
    """Like `once`, for small things that the report needs too. No validation may use them."""
    kept = world.output._lasting if isinstance(world, ExportedWorld) else {}
    if key not in kept:
        kept[key] = make()
    made: T = kept[key]
    return made


def ownership(world: World, plane: Plane) -> Owners:
    return once(world, ("ownership", plane), plane.ownership)
