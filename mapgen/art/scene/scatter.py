"""Trees, hills, dunes and waves, planted over the whole map as its cover directs."""

import math
from collections import Counter
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.cover import Cover
from mapgen.art.scene.description import VARIANTS, PlacedSprite, Sprite, SpriteKind, drawing_of
from mapgen.art.scene.farmland import has_fields
from mapgen.art.scene.landmarks import near_centre
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.placing import Occupancy, spots
from mapgen.art.scene.plantings import Planting, middle_of, plantings_of, weather_of
from mapgen.art.scene.regions import COOL, DRY
from mapgen.art.scene.sprites import waters
from mapgen.art.theme import Theme
from mapgen.geometry import fields
from mapgen.geometry.curves import Values
from mapgen.geometry.fields import Field
from mapgen.model.kinds import Climate, Medium, Terrain
from mapgen.model.torus import Points

_SPARSEST_SIGNS, _FEWEST_SIGNS = 46, 3
_THINNING = (0.06, 0.7)  # the shares of the cover at which a planting begins, and is full
_MINGLING = 0.08  # in warmth: the width of the belt in which two regions' plants mix
_GRADES = (0.65, 1.22)  # the smallest and the largest size of a graded planting
_SKERRIES = 0.12  # the share of the spots in the surf that hold rocks
_SURF = 0.07  # the depth at which it ends


def weather_signs(context: SceneContext, ground: Occupancy) -> list[PlacedSprite]:
    """Drifts, floes and rising air, which keep to the provinces that are marked."""
    marked: dict[tuple[Planting, Tint], list[int]] = {}
    for id, (terrain, style) in enumerate(zip(context.terrains, context.styles, strict=True)):
        if planting := weather_of(terrain, style.climate):
            marked.setdefault((planting, context.ground(id)), []).append(id)
    placed = []
    for (planting, tint), ids in marked.items():
        inside = np.isin(context.land.owners, ids).astype(np.float32)
        signs = _plant(context, ground, planting, tint, inside, ids)
        placed += signs + _missing_signs(context, ground, planting, ids, signs)
    return placed


def scatter(
    context: SceneContext, ground: Occupancy, cover: Cover, theme: Theme
) -> list[PlacedSprite]:
    """Each terrain's sign first, and then what grows between the signs."""
    placed, density = _skerries(context, ground, theme.density), theme.density
    plantings = {
        tint: plantings_of(Terrain(tint.name), tint.style.look, theme.looks.get(tint.style.look))
        for tint in cover
    }
    # In an order that no edit changes, and with hills and pools before the trees round them.
    order = sorted(cover, key=lambda tint: (not plantings[tint][0].solid, tint))
    grounds = [context.ground(id) for id in range(len(context.terrains))]
    for tint in order:
        if not has_fields(tint, theme):
            sign = plantings[tint][0]
            spacing = min(sign.spacing / math.sqrt(density), max(sign.spacing, _SPARSEST_SIGNS))
            signs = _plant(context, ground, sign._replace(spacing=spacing), tint, cover[tint])
            ids = [id for id, each in enumerate(grounds) if each == tint]
            placed += signs + _missing_signs(context, ground, sign, ids, signs)
    for tint in order:
        for planting in () if tint.style.sunless else plantings[tint][1:]:  # no ships in caves
            sparser = planting._replace(cover=planting.cover * density**2)
            placed += _plant(context, ground, sparser, tint, cover[tint])
    return placed


def _plant(
    context: SceneContext,
    ground: Occupancy,
    planting: Planting,
    tint: Tint,
    share: Field,
    within: list[int] | None = None,
) -> list[PlacedSprite]:
    """A look's sprites stand wholly within its provinces, and others `within` these if given."""
    unit, name = context.sprite_unit, f"{tint.name} {planting.kinds[0].__name__}"
    points, draws = spots(context, planting.spacing * unit, name)
    wanted = fields.ramp(context.at(share, points), *_THINNING) ** 1.5 > draws[:, 0]
    points, draws = points[wanted], draws[wanted]
    patches = context.at(context.noise(name, 0.45, 0.15), points) + draws[:, 1] - 0.5
    if planting.in_tracts and context.is_atlas:
        patches = 0.6 * patches + 1.2 * context.at(context.noise(name, 2, 0.3), points) + 0.3
    if planting.in_valleys:
        patches += context.at(1.6 * context.prominence + 2 * context.cores, points) + 0.3
    wanted = (1 + np.tanh(0.8 * patches)) / 2 < planting.cover
    wanted &= context.lies_on(Terrain(tint.name).medium, points)
    points, draws = points[wanted], draws[wanted]
    across, down = (planting.radius + planting.wings) * unit, planting.radius * unit
    crown = planting.crown * unit / 2
    free = ground.is_free(points - (0, crown), across, down + crown)
    if tint.style.look and within is None:
        within = [id for id, each in enumerate(context.styles) if each.look == tint.style.look]
    if within is not None:
        corners = points[:, None] + np.multiply(
            [(-1, -1), (1, -1), (1, 1), (-1, 1)], (across + 2, down + 2)
        )
        free &= np.isin(context.at(context.owners, corners), within).all(axis=1)
    points, draws = points[free], draws[free]
    if planting.solid:
        ground.take(points, down + planting.wings * unit / 2, down)
    if planting.graded:
        ranks = context.at(share, points) * (0.62 + 0.45 * context.at(context.prominence, points))
    else:  # lighter variants stand on sunny slopes, so that hills show through a forest
        ranks = 0.5 + 0.5 * context.at(context.sunniness, points)
    return _sprites(context, planting, tint, points, draws[:, 1:], ranks)


def _sprites(
    context: SceneContext,
    planting: Planting,
    tint: Tint,
    points: Points,
    draws: Points,
    ranks: Values,
) -> list[PlacedSprite]:
    """`ranks` run from 0, for the darkest or smallest variant, to 1."""
    kinds, choices = _kinds(context, planting, tint, points, draws)
    variants = ((ranks + (draws[:, 1] * 1000 % 1 - 0.5) * 0.7).clip(0, 0.999) * VARIANTS).astype(
        int
    )
    sizes = np.linspace(*_GRADES, VARIANTS) if planting.graded else np.ones(VARIANTS)
    scales = (sizes * context.sprite_unit).round(2)[variants]
    feet = points[:, 1] + np.array([middle_of(kind) for kind in kinds])[choices] * scales
    sprites = [[Sprite(kind, each, tint.style) for each in _darkest_first(kind)] for kind in kinds]
    whole_numbers = np.rint([choices, variants, points[:, 0], feet]).astype(int).tolist()
    return [
        PlacedSprite(sprites[choice][variant], x, y, scale)
        for choice, variant, x, y, scale in zip(*whole_numbers, scales.tolist(), strict=True)
    ]


def _kinds(
    context: SceneContext, planting: Planting, tint: Tint, points: Points, draws: Points
) -> tuple[list[SpriteKind], NDArray[np.intp]]:
    """All of a planting's kinds, and which suits each point: by its region, in stands of one."""
    regions = (planting.cool or planting.kinds, planting.kinds, planting.dry or planting.kinds)
    warmth = context.at(context.warmth, points) + (draws[:, 0] - 0.5) * _MINGLING
    region = (warmth > COOL).astype(int) + (warmth > DRY)
    if tint.style.climate != Climate.NORMAL:
        region[:] = 0 if tint.style.climate == Climate.COLDER else 2
    stands = context.at(context.noise("stands", 0.45, 0.15), points) / 4 + draws[:, 1] / 2 + 0.25
    counts = np.array([len(each) for each in regions])
    within = (stands.clip(0, 0.999) * counts[region]).astype(int)
    return [kind for each in regions for kind in each], (counts.cumsum() - counts)[region] + within


@lru_cache(maxsize=256)
def _darkest_first(kind: SpriteKind) -> list[int]:
    def tone(variant: int) -> float:
        tones = [mark.tint.tone for mark in drawing_of(Sprite(kind, variant))]
        return sum(tones) / len(tones)

    return sorted(range(VARIANTS), key=tone)


def _missing_signs(
    context: SceneContext,
    ground: Occupancy,
    planting: Planting,
    ids: list[int],
    signs: list[PlacedSprite],
) -> list[PlacedSprite]:
    """More, for provinces too cramped to have got a few."""
    feet = np.reshape([(each.x, each.y) for each in signs], (-1, 2))
    counts = Counter(context.at(context.owners, feet).tolist())
    return [
        sprite
        for id in ids
        for _ in range(_FEWEST_SIGNS - counts[id])
        for sprite in near_centre(
            context, ground, context.plane.provinces[id], planting.kinds[0], planting.radius
        )
    ]


def _skerries(context: SceneContext, ground: Occupancy, density: float) -> list[PlacedSprite]:
    unit = context.sprite_unit
    if not context.coasts:
        return []
    points, draws = spots(context, 30 * unit, "skerries")
    wanted = (draws[:, 0] < _SKERRIES * density**2) & (context.at(context.depth, points) < _SURF)
    points, draws = points[wanted], draws[wanted]
    free = context.lies_on(Medium.SEA, points) & ground.is_free(points, 8 * unit, 5 * unit)
    ground.take(points[free], 7 * unit)
    return _sprites(
        context,
        Planting((waters.skerry,), 30, 7),
        Tint(Terrain.SEA),
        points[free],
        draws[free, 1:],
        draws[free, 1],
    )
