"""Colours laid thinly over the cover: climate and bare rock on land, and depth at sea.

This is scenery alone. In a game, low ground has snow only round provinces marked colder.
"""

import numpy as np

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.cover import Cover, share_of
from mapgen.art.scene.description import Wash
from mapgen.art.scene.palette import ProvinceStyle, Tint
from mapgen.art.scene.ranges import crest_heights
from mapgen.art.theme import Theme
from mapgen.geometry.fields import Field, ramp
from mapgen.model.kinds import BorderKind, Climate, Medium, Terrain

COOL, DRY = 0.42, 0.6
"""The warmth below which conifers and heath take over, and above which scrub and palms do."""

_DRY_FRINGE = 0.3  # in pitches

# How far the climate or the depth tints each terrain: little where the colour is its sign.
_TINTED = {
    Terrain.PLAINS: 0.85,
    Terrain.FARM: 0.5,
    Terrain.FOREST: 0.2,
    Terrain.HIGHLAND: 0.4,
    Terrain.SWAMP: 0.15,
    Terrain.WASTE: 0.12,
    Terrain.SEA: 1.0,
    Terrain.DEEP_SEA: 1.0,
    Terrain.KELP: 0.7,
    Terrain.GORGE: 0.7,
}


def washes(context: SceneContext, cover: Cover, massif: Field, theme: Theme) -> list[Wash]:
    """From the bottom up."""
    if not theme.texture:
        return []
    tinted = {medium: np.zeros_like(massif) for medium in Medium}
    for ground, share in cover.items():
        if not ground.style.look and ground.style.climate == Climate.NORMAL:
            terrain = Terrain(ground.name)
            tinted[terrain.medium] += share * _TINTED.get(terrain, 0)
    found = _rock(context, massif, theme) + _depth(context, tinted[Medium.SEA])
    if not context.plane.underground:
        found = _climate(context, cover, tinted[Medium.LAND]) + _far_north(context) + found
    return [each for each in found if each.medium in context.shown_mediums and each.share.any()]


def _climate(context: SceneContext, cover: Cover, tinted: Field) -> list[Wash]:
    warmth, rain = context.warmth, context.land.rain - 0.035 * context.prominence
    # The grass dries well before a waste begins.
    by_a_waste = context.land.softened(share_of(cover, context, Terrain.WASTE), _DRY_FRINGE)
    rain = rain - 0.5 * by_a_waste * (1 - context.cores)
    shares = {
        "heath": ramp(warmth, 0.5, 0.3),
        "straw": ramp(np.asarray(warmth - 0.6 * rain), 0.24, 0.54),
        "waste": ramp(rain, 0.42, 0.1) * 0.7,
        "leaves": ramp(rain, 0.44, 0.8) * 0.42,
    }
    return [Wash(Medium.LAND, Tint(name), share * tinted) for name, share in shares.items()]


def _far_north(context: SceneContext) -> list[Wash]:
    """Tundra and snow, on an atlas of a whole world. A game's snow would mean a colder province."""
    if not (context.is_atlas and (ground := context.plane.ground)) or ground.drawn:
        return []
    warmth = (
        context.warmth + 0.3 * context.land.height.clip(0) + 0.02 * context.noise("snow", 0.9, 0.2)
    )
    return [
        Wash(Medium.LAND, Tint("foothill"), ramp(warmth, 0.47, 0.37) * 0.55),
        Wash(Medium.LAND, Tint("snow"), ramp(warmth - 0.02 * context.prominence, 0.4, 0.33) * 0.85),
    ]


def _rock(context: SceneContext, massif: Field, theme: Theme) -> list[Wash]:
    shares = {"foothill": ramp(massif, 0.06, 0.5) * 0.8, "pass": ramp(massif, 0.4, 0.9) * 0.7}
    if not theme.sprites:  # then only the snow tells a cliff from a pass
        cliffs = crest_heights(context, {BorderKind.CLIFF: 1}, 0.07)
        shares["cliff"] = ramp(cliffs, 0.02, 0.3)
        patches = 0.3 * context.noise("snow", 0.2, 0.08) + 0.3 * context.prominence
        shares["snow"] = ramp(cliffs + patches * ramp(cliffs, 0, 0.3), 0.45, 0.85) * 0.9
    return [Wash(Medium.LAND, Tint(name), share) for name, share in shares.items()]


def _depth(context: SceneContext, tinted: Field) -> list[Wash]:
    depth, softened = context.depth, context.land.softened
    # The game needs each sea's own depth at its centre. Evened out, that shows no outline.
    wet = context.near(Medium.SEA) + np.float32(1e-3)
    reach = 0.5 if context.plane.ground else 0.25  # in pitches; seas cut from a ground are larger
    around = softened(depth * wet, reach) / softened(wet, reach)
    share = 0.15 if context.plane.ground else 0.3
    basins = (share * depth + (1 - share) * around) * (1 + 0.06 * context.noise("basins", 2, 0.3))
    shares = {
        "sea": tinted * 0.93,
        "deep_sea": tinted * ramp(np.asarray(basins), 0.15, 0.58) * ramp(depth, 0.03, 0.2) * 0.92,
        "shallows": ramp(depth, 0.17, 0) ** 1.4 * (0.5 + 0.4 * tinted),
    }
    style = ProvinceStyle(sunless=context.plane.underground)
    return [Wash(Medium.SEA, Tint(name, style=style), share) for name, share in shares.items()]
