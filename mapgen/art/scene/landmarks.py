"""What stands once in a province, near its centre: its gate, its settlement or its cave mouth."""

import math

import numpy as np

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import VARIANTS, PlacedSprite, Sprite, SpriteKind
from mapgen.art.scene.placing import Occupancy
from mapgen.art.scene.plantings import middle_of
from mapgen.art.scene.roads import Route
from mapgen.art.scene.sprites import buildings, caves
from mapgen.model.kinds import Size, Terrain
from mapgen.model.parts import Province
from mapgen.model.torus import Points

CLEARING = 13  # the radius kept bare for the game's flag
# The chance that a province without a road has a village.
_SETTLED = {Terrain.PLAINS: 0.45, Terrain.FARM: 1.0, Terrain.FOREST: 0.15, Terrain.HIGHLAND: 0.2}
_CITY = 5000  # people
_TRIES = np.arange(48)
_RIM = np.array(
    [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)]
)


def gates(context: SceneContext, ground: Occupancy) -> list[PlacedSprite]:
    gated = [each for each in context.plane.provinces if each.gate is not None]
    return [
        arch for each in gated for arch in near_centre(context, ground, each, caves.gate, 20, True)
    ]


def settlements(
    context: SceneContext, ground: Occupancy, ways: list[Route], density: float
) -> dict[Province, PlacedSprite]:
    """Every road and track leads to one, which stands on the far side of the centre."""
    arriving: dict[Province, Points] = {}
    for connection, line in ways:
        for province, step in (
            (connection.a, line[0] - line[2]),
            (connection.b, line[-1] - line[-3]),
        ):
            arriving[province] = arriving.get(province, 0) + step
    placed = {}
    for province in context.plane.provinces if density else ():
        terrain, kind = context.terrains[province.id], None
        if context.plane.underground or not terrain.is_land:
            continue
        if terrain.is_cave:
            kind, radius = caves.cave_mouth, 22
        elif province.size == Size.LARGE:
            kind, radius = buildings.town, 23
        elif (
            province in arriving
            or context.rng("settled", province.id).random() < _SETTLED.get(terrain, 0) * density
        ):
            is_poor = province.size == Size.SMALL or terrain not in _SETTLED
            kind, radius = buildings.cottage if is_poor else buildings.village, 16
        if kind:
            found = near_centre(
                context, ground, province, kind, radius, towards=arriving.get(province)
            )
            if found:
                placed[province] = found[0]
    return placed


def towns(context: SceneContext, ground: Occupancy) -> list[PlacedSprite]:
    """Those of an atlas, each as large as its population."""
    unit, placed = context.sprite_unit, []
    for town in context.plane.towns:
        kind, radius = (buildings.town, 20) if town.population >= _CITY else (buildings.village, 14)
        ground.take(np.array([(town.x, town.y)]), radius * unit, 0.8 * radius * unit)
        style = context.ground(town.province.id).style
        sprite = Sprite(kind, town.province.id % VARIANTS, style)
        placed.append(PlacedSprite(sprite, town.x, round(town.y + middle_of(kind) * unit), unit))
    return placed


def near_centre(
    context: SceneContext,
    ground: Occupancy,
    province: Province,
    kind: SpriteKind,
    radius: float,
    always: bool = False,
    towards: Points | None = None,
) -> list[PlacedSprite]:
    """One sprite, as near to the centre as there is room. Without room, none unless `always`."""
    unit, rng = context.sprite_unit, context.rng(kind.__name__, province.id)
    turns = rng.uniform(0, math.tau) + _TRIES * 2.4
    if towards is not None:
        turns = math.atan2(towards[1], towards[0]) + np.sin(_TRIES * 2.4) * np.minimum(
            _TRIES / 5, math.pi
        )
    reach = (CLEARING + radius * 0.8 + _TRIES * 0.7) * unit
    spots = province.centre + np.column_stack([np.cos(turns), np.sin(turns)]) * reach[:, None]
    rims = spots[:, None] + _RIM * radius * unit
    inside = context.at(context.owners, rims) == province.id
    inside &= context.lies_on(context.mediums[province.id], rims)
    fits = inside.all(axis=1) & ground.is_free(spots, 0.85 * radius * unit, 0.7 * radius * unit)
    if fits.any():
        x, y = spots[fits.argmax()]
    elif always:
        x, y = spots[(inside.sum(axis=1) + ground.is_free(spots, 6 * unit, 6 * unit) * 3).argmax()]
    else:
        return []
    ground.take(np.array([(x, y)]), radius * unit, 0.8 * radius * unit)
    sprite = Sprite(kind, int(rng.integers(VARIANTS)), context.ground(province.id).style)
    return [PlacedSprite(sprite, round(x), round(y + middle_of(kind) * unit), unit)]
