"""What covers the ground. Forests, fields, marsh and desert spread over borders and thin out.

A province's own terrain fills its core, so that the picture still tells what it is in the game.
"""

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.palette import ProvinceStyle, Tint
from mapgen.geometry import fields
from mapgen.geometry.fields import Field
from mapgen.model.kinds import Medium, Terrain

Cover = dict[Tint, Field]
"""The share that each kind of ground has in each cell. Those of one medium add up to 1."""

_REACH = {Medium.LAND: 0.25, Medium.SEA: 0.33, Medium.WALL: 0.05}  # in pitches
# The longest and shortest waves that move an edge, in pitches, and how much they do.
_WAVES = (((2, 0.3), 0.55), ((0.9, 0.2), 0.8), ((0.2, 0.08), 0.3))
_CORE_STRENGTH, _ATLAS_CORE = 5, 1.5  # nobody has to read an atlas for a game
# These also have tongues and patches well beyond their provinces.
_OUTLIERS = {Terrain.FOREST: 0.4, Terrain.WASTE: 0.7, Terrain.PLAINS: 0.1, Terrain.SEA: 0.5}
_OUTLIER_REACH, _ATLAS_REACH = 0.3, 0.6  # in a game, an edit shows at most two pitches away
# How much each terrain gains on ground that stands above its surroundings.
_UPHILL = {
    Terrain.HIGHLAND: 1.0,
    Terrain.FOREST: 0.3,
    Terrain.FARM: -0.5,
    Terrain.SWAMP: -0.8,
    Terrain.KELP: 0.6,
}
# These gain a little everywhere, so they show between other covers and on far islets.
_EVERYWHERE = {Terrain.PLAINS: 0.09, Terrain.FOREST: 0.02, Terrain.SEA: 0.02}
_EVERYWHERE_BELOW = {Terrain.CAVE: 0.3, Terrain.SEA: 0.02}
_TRACE = 1e-5


def cover_of(context: SceneContext, blended: bool) -> Cover:
    """Unless it is `blended`, each province has its own terrain right up to its borders."""
    grounds = [context.ground(id) for id in range(len(context.terrains))]
    kinds = {ground: number for number, ground in enumerate(dict.fromkeys(grounds))}
    numbers = np.array([kinds[each] for each in grounds])
    members = {ground: numbers == number for ground, number in kinds.items()}
    cover: Cover = {}
    for medium in Medium:
        weights = {
            ground: _weight(context, ground, own, blended)
            for ground, own in members.items()
            if Terrain(ground.name).medium == medium
        }
        if not weights and medium in context.shown_mediums:  # there are only ponds of it
            weights = {
                Tint(Terrain.SEA if medium == Medium.SEA else Terrain.PLAINS): np.ones_like(
                    context.cores
                )
            }
        total = sum(weights.values())
        cover |= {ground: weight / total for ground, weight in weights.items()}
    return cover


def _weight(
    context: SceneContext, ground: Tint, members: NDArray[np.bool_], blended: bool
) -> Field:
    terrain, own = Terrain(ground.name), members.take(context.land.owners)
    if ground.style.look:  # a look stays in its provinces
        near = fields.blurred(own, context.plane.torus, 1) * own
    else:
        near = context.land.spread(members, _REACH[terrain.medium])
    is_plain = ground.style == ProvinceStyle(sunless=ground.style.sunless)
    everywhere = _EVERYWHERE_BELOW if context.plane.underground else _EVERYWHERE
    near += everywhere.get(terrain, _TRACE) if is_plain else _TRACE
    if not blended:
        return np.asarray(own + near**4 * 1e-3, dtype=np.float32)
    if terrain in _OUTLIERS:  # marked ground gains as much, but no further out
        reach = _ATLAS_REACH if context.is_atlas else _OUTLIER_REACH
        near += _OUTLIERS[terrain] * (context.land.spread(members, reach) if is_plain else near)
    if is_plain and context.is_atlas:
        near += _by_nature(context, terrain)
    favour = context.cores * own * (_ATLAS_CORE if context.is_atlas else _CORE_STRENGTH)
    for waves, size in _WAVES:
        favour += context.noise(terrain, *waves) * np.float32(size)
    if terrain in _UPHILL:
        favour += context.prominence * _UPHILL[terrain]
    weight: Field = np.square(near * np.exp(favour))
    return weight


def _by_nature(context: SceneContext, terrain: Terrain) -> Field | float:
    """What an atlas shows whatever the provinces are: woods in the rain, and hills up high."""
    if terrain == Terrain.FOREST:
        return 0.3 * fields.ramp(context.land.rain, 0.4, 0.7)
    if terrain == Terrain.WASTE:
        return (
            0.8 * fields.ramp(context.land.rain, 0.4, 0.2) * fields.ramp(context.warmth, 0.5, 0.6)
        )
    if terrain == Terrain.HIGHLAND:
        return 0.9 * fields.ramp(context.land.high_ground, 0.2, 0.7)
    return 0


def share_of(cover: Cover, context: SceneContext, *terrains: Terrain) -> Field:
    none = np.zeros(context.grid[::-1], dtype=np.float32)
    return sum((share for ground, share in cover.items() if ground.name in terrains), none)
