"""Compact caves for a cave player or for nobody, each system with two gates to the surface."""

import math

from mapgen.geography.caves.gates import open_way_out
from mapgen.geography.walking import moves_from
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import World

CAPITAL_CAVE_SHARE, _NEUTRAL_SHARE = (
    0.85,
    0.4,
)  # of a player's provinces: its land, or a small system


def dig_caves(
    world: World,
    plane: Plane,
    middles: list[Province],
    provinces_each: int,
    rng: Random,
    thrones_above: bool = False,
) -> list[list[Province]]:
    """Dig a system round each of `middles`, which is a cave player's capital or else nobody's.

    Returns each system's floors that have no gate, the furthest from its middle first.
    """
    plane.underground = True
    for province in plane.provinces:
        province.terrain = Terrain.WALL
    systems = []
    for middle in middles:
        count = round(provinces_each * _NEUTRAL_SHARE)
        if middle.start is not None:
            count = max(
                round(provinces_each * CAPITAL_CAVE_SHARE), len(plane.neighbours(middle)) + 4
            )
        floors = _open_nearest(plane, middle, middles, count, rng)
        # A gate in the ring puts a cave player as near a rival as neighbours on the surface are.
        # But its exit is then all that lies two moves away up there, and no place for a throne.
        first = floors[0 if middle.start is None or thrones_above else 1]
        for floor in (first, floors[-1]):
            open_way_out(world, plane, floor, rng)
        systems.append([f for f in reversed(floors) if f.gate is None and f.start is None])
    return systems


def _open_nearest(
    plane: Plane, middle: Province, middles: list[Province], count: int, rng: Random
) -> list[Province]:
    """Open the floors nearest `middle`, in that order, and leave rock towards the others."""
    moves = moves_from(plane, [middle])
    to_others = moves_from(plane, [other for other in middles if other is not middle])
    own = [p for p in moves if moves[p] + 2 <= to_others.get(p, math.inf) or moves[p] < 2]
    floors = sorted(own, key=lambda province: moves[province] + rng.random())[:count]
    for floor in floors:
        floor.terrain = Terrain.CAVE
    return floors
