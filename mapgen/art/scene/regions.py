"""How one terrain differs across a map: cool regions, mild ones and dry ones.

This is scenery alone. Snow and heat are kept for provinces that are marked colder or warmer.
"""

from typing import NamedTuple

import numpy as np

from mapgen.art.scene.curves import Values
from mapgen.art.scene.description import SceneContext
from mapgen.geometry import fields
from mapgen.geometry.fields import Field
from mapgen.model.kinds import Climate, Terrain
from mapgen.model.torus import Points

COOL, DRY = -0.5, 0.5
"""The warmth below which conifers and heath take over, and above which scrub and palms do."""

# How far a region tints each terrain's ground: little where the colour is the terrain's sign.
_TINTED = {
    Terrain.PLAINS: 0.8,
    Terrain.FARM: 0.4,
    Terrain.FOREST: 0.2,
    Terrain.HIGHLAND: 0.3,
    Terrain.SWAMP: 0.15,
    Terrain.WASTE: 0.1,
}


class Wash(NamedTuple):
    """A colour laid thinly over the land."""

    colour: str
    share: Field
    """From 0 to 1, on the relief's grid."""


def warmth_at(context: SceneContext, points: Points) -> Values:
    rows, columns = context.warmth.shape
    x, y = np.floor(points / context.plane.torus.size * (columns, rows)).astype(np.intp).T
    warmth: Values = context.warmth[y % rows, x % columns].astype(float)
    return warmth


def washes(context: SceneContext) -> list[Wash]:
    relief = context.relief
    foothills = Wash("pass", relief.ranges * np.float32(0.3))
    if context.plane.underground:
        return [foothills]
    own = [
        _TINTED.get(terrain, 0) if not style.look and style.climate == Climate.NORMAL else 0
        for terrain, style in zip(context.terrains, context.styles, strict=True)
    ]
    tinted = fields.blurred(np.array(own)[relief.owners], context.plane.torus, 2)
    return [
        Wash("heath", tinted * fields.ramp(-context.warmth, 0, -2.4 * COOL)),
        Wash("straw", tinted * fields.ramp(context.warmth, 0, 2.4 * DRY)),
        foothills,
    ]
