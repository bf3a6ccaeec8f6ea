"""Compact caves: a cave nation's home, or a small grotto, each with two gates to the surface."""

import math

from mapgen.geography.entrances import open_way_out
from mapgen.geography.walking import moves_from
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import World

HOME_SHARE, _NEUTRAL_SHARE = 0.85, 0.4  # of a player's provinces: its land, or a small system


def dig_caves(
    world: World,
    plane: Plane,
    hubs: list[Province],
    provinces_each: int,
    rng: Random,
    thrones_above: bool = False,
) -> list[list[Province]]:
    """Hollow a system round each hub, which is a dweller's capital or else nobody's.

    Returns each system's floors that have no gate, the furthest from its hub first.
    """
    plane.underground = True
    for province in plane.provinces:
        province.terrain = Terrain.WALL
    systems = []
    for hub in hubs:
        count = round(provinces_each * _NEUTRAL_SHARE)
        if hub.start is not None:
            count = max(round(provinces_each * HOME_SHARE), len(plane.neighbours(hub)) + 4)
        floors = _hollow(plane, hub, hubs, count, rng)
        # A gate in the ring puts a dweller as near its first rival as neighbours on the surface.
        # But its exit is then all that lies two moves away up there, and no place for a throne.
        first = floors[0 if hub.start is None or thrones_above else 1]
        for floor in (first, floors[-1]):
            open_way_out(world, plane, floor, rng)
        systems.append([f for f in reversed(floors) if f.gate is None and f.start is None])
    return systems


def _hollow(
    plane: Plane, hub: Province, hubs: list[Province], count: int, rng: Random
) -> list[Province]:
    """Open the floors nearest a hub, in that order, and leave rock towards the other hubs."""
    moves = moves_from(plane, [hub])
    to_others = moves_from(plane, [other for other in hubs if other is not hub])
    own = [p for p in moves if moves[p] + 2 <= to_others.get(p, math.inf) or moves[p] < 2]
    floors = sorted(own, key=lambda province: moves[province] + rng.random())[:count]
    for floor in floors:
        floor.terrain = Terrain.CAVE
    return floors
