"""Copies of a world, which an edit changes in place of the original."""

import copy
from dataclasses import fields
from typing import Any

from mapgen.model.parts import Connection, Province
from mapgen.model.world import World

_UNCHANGING = (str, int, float, type(None))


def copy_of(world: World) -> World:
    # Borders and grounds never change, so the copy shares them.
    connections = [each for plane in world.planes for each in plane.connections]
    borders = [each.border for each in connections]
    grounds = [plane.ground for plane in world.planes]
    shared: dict[int, Any] = {id(each): each for each in (*borders, *grounds) if each}
    # Most of a world is these, and `deepcopy` alone would look into each of their many numbers.
    parts: list[Province | Connection] = [*world.provinces, *connections]
    for part in parts:
        shared[id(part)] = copy.copy(part)
    for part in parts:
        for field in fields(part):
            if not isinstance(value := getattr(part, field.name), _UNCHANGING):
                setattr(shared[id(part)], field.name, copy.deepcopy(value, shared))
    return copy.deepcopy(world, shared)


def without_added_commands(world: World) -> World:
    bare = copy_of(world)
    bare.commands = []
    for province in bare.provinces:
        province.commands = []
    return bare
