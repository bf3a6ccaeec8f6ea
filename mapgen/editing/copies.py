"""Copies of a world, which an edit changes in place of the original."""

import copy
from typing import Any

from mapgen.model.world import World


def copy_of(world: World) -> World:
    # Borders and grounds never change, so the copy shares them.
    borders = [each.border for plane in world.planes for each in plane.connections]
    grounds = [plane.ground for plane in world.planes]
    shared: dict[int, Any] = {id(each): each for each in (*borders, *grounds) if each}
    return copy.deepcopy(world, shared)


def without_added_commands(world: World) -> World:
    bare = copy_of(world)
    bare.commands = []
    for province in bare.provinces:
        province.commands = []
    return bare
