"""What stands once in a province, near its centre: its gate, its settlement or its cave mouth."""

import math

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.context import MEDIUMS, SceneContext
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
_TO_EITHER_SIDE = np.sin(_TRIES * 2.4) * np.minimum(_TRIES / 5, math.pi)  # in radians
_RIM = np.array(
    [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)]
)


def gates(context: SceneContext, ground: Occupancy) -> list[PlacedSprite]:
    gated = [each for each in context.plane.provinces if each.gate is not None]
    return list(near_centres(context, ground, gated, caves.gate, 20, always=True).values())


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
    wanted: dict[tuple[SpriteKind, int], list[Province]] = {}
    draws = context.rng("settled").random(len(context.terrains))
    for province in context.plane.provinces if density else ():
        terrain = context.terrains[province.id]
        kind: SpriteKind | None = None
        if context.plane.underground or not terrain.is_land:
            continue
        if terrain.is_cave:
            kind, radius = caves.cave_mouth, 22
        elif province.size == Size.LARGE:
            kind, radius = buildings.town, 23
        elif province in arriving or draws[province.id] < _SETTLED.get(terrain, 0) * density:
            is_poor = province.size == Size.SMALL or terrain not in _SETTLED
            kind, radius = buildings.cottage if is_poor else buildings.village, 16
        if kind:
            wanted.setdefault((kind, radius), []).append(province)
    placed: dict[Province, PlacedSprite] = {}
    # In an order that no edit changes.
    for kind, radius in sorted(wanted, key=lambda each: each[0].__name__):
        placed |= near_centres(context, ground, wanted[kind, radius], kind, radius, arriving)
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


def near_centres(
    context: SceneContext,
    ground: Occupancy,
    provinces: list[Province],
    kind: SpriteKind,
    radius: float,
    towards: dict[Province, Points] | None = None,
    always: bool = False,
) -> dict[Province, PlacedSprite]:
    """One for each, as near to its centre as there is room. Without room, none unless `always`."""
    if not provinces:
        return {}
    unit, ids = context.sprite_unit, np.array([each.id for each in provinces])
    draws = context.rng(kind.__name__).random((len(context.terrains), 2))[ids]
    turns = draws[:, :1] * math.tau + _TRIES * 2.4
    for row, province in enumerate(provinces):
        if towards and province in towards:
            turns[row] = math.atan2(*towards[province][::-1]) + _TO_EITHER_SIDE
    reach = (CLEARING + radius * 0.8 + _TRIES * 0.7) * unit
    centres = np.array([(each.x, each.y) for each in provinces])
    spots = centres[:, None] + np.dstack([np.cos(turns), np.sin(turns)]) * reach[:, None]
    inside = _inside(context, ids, spots[:, :, None] + _RIM * radius * unit)

    def is_free(across: float, down: float) -> NDArray[np.bool_]:
        return ground.is_free(spots.reshape(-1, 2), across * unit, down * unit).reshape(turns.shape)

    fits = inside.all(axis=2) & is_free(0.85 * radius, 0.7 * radius)
    best, has_room = fits.argmax(axis=1), fits.any(axis=1)
    if always:
        best = np.where(has_room, best, (inside.sum(axis=2) + is_free(6, 6) * 3).argmax(axis=1))
    (rows,) = np.nonzero(has_room | always)
    chosen, placed = spots[rows, best[rows]], {}
    ground.take(chosen, radius * unit, 0.8 * radius * unit)
    for row, (x, y) in zip(rows.tolist(), chosen.tolist(), strict=True):
        province = provinces[row]
        sprite = Sprite(kind, int(draws[row, 1] * VARIANTS), context.ground(province.id).style)
        placed[province] = PlacedSprite(sprite, round(x), round(y + middle_of(kind) * unit), unit)
    return placed


def _inside(context: SceneContext, ids: NDArray[np.intp], rims: Points) -> NDArray[np.bool_]:
    """For each province, try and point of a rim: whether that lies on the province's own ground."""
    pixels = context.cells(rims, context.plane.torus.size)
    mediums = np.array([MEDIUMS.index(context.mediums[id]) for id in ids])
    is_own = context.owners.take(pixels) == ids[:, None, None]
    return np.asarray(is_own & (context.medium_of_pixels.take(pixels) == mediums[:, None, None]))
