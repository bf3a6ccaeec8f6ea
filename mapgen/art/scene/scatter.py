"""Trees, hills, dunes and waves, planted over the whole map as its cover directs."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.cover import Cover
from mapgen.art.scene.description import (
    VARIANTS,
    PlacedSprite,
    Sprite,
    SpriteKind,
    Sprites,
    drawing_of,
)
from mapgen.art.scene.farmland import has_fields
from mapgen.art.scene.landmarks import near_centres
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.placing import Occupancy, Spots, spots
from mapgen.art.scene.plantings import Planting, middle_of, plantings_of, weather_of
from mapgen.art.scene.regions import COOL, DRY
from mapgen.art.scene.sprites import waters
from mapgen.art.theme import Theme
from mapgen.geometry import fields
from mapgen.geometry.fields import Field
from mapgen.model.kinds import Climate, Medium, Terrain

_SPARSEST_SIGNS, _FEWEST_SIGNS = 46, 3
_THINNING = (0.06, 0.7)  # the shares of the cover at which a planting begins, and is full
_MINGLING = 0.08  # in warmth: the width of the belt in which two regions' plants mix
_GRADES = (0.65, 1.22)  # the smallest and the largest size of a graded planting
_SKERRIES = 0.12  # the share of the spots in the surf that hold rocks
_SURF = 0.07  # the depth at which it ends


def weather_signs(context: SceneContext, ground: Occupancy) -> Sprites:
    """Drifts, floes and rising air, which keep to the provinces that are marked."""
    marked: dict[tuple[Planting, Tint], list[int]] = {}
    for id, (terrain, style) in enumerate(zip(context.terrains, context.styles, strict=True)):
        if planting := weather_of(terrain, style.climate):
            marked.setdefault((planting, context.ground(id)), []).append(id)
    placed: list[Sprites] = []
    for (planting, tint), ids in marked.items():
        inside = np.isin(context.land.owners, ids).astype(np.float32)
        signs = _plant(context, ground, planting, tint, inside, ids)
        placed += signs, _missing_signs(context, ground, planting, ids, signs)
    return Sprites.joined(placed)


def scatter(context: SceneContext, ground: Occupancy, cover: Cover, theme: Theme) -> Sprites:
    """Each terrain's sign first, and then what grows between the signs."""
    placed, density = [_skerries(context, ground, theme.density)], theme.density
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
            placed += signs, _missing_signs(context, ground, sign, ids, signs)
    for tint in order:
        for planting in () if tint.style.sunless else plantings[tint][1:]:  # no ships in caves
            sparser = planting._replace(cover=planting.cover * density**2)
            placed.append(_plant(context, ground, sparser, tint, cover[tint]))
    return Sprites.joined(placed)


def _plant(
    context: SceneContext,
    ground: Occupancy,
    planting: Planting,
    tint: Tint,
    share: Field,
    within: list[int] | None = None,
) -> Sprites:
    """A look's sprites stand wholly within its provinces, and others `within` these if given."""
    unit, name = context.sprite_unit, _name(planting, tint)
    found = _suited(context, planting, tint, share, spots(context, planting.spacing * unit, name))
    points = found.points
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
    found = found.where(free)
    if planting.solid:
        ground.take(found.points, down + planting.wings * unit / 2, down)
    if planting.graded:
        ranks = share.take(found.cells) * (0.62 + 0.45 * context.prominence.take(found.cells))
    else:  # lighter variants stand on sunny slopes, so that hills show through a forest
        ranks = 0.5 + 0.5 * context.sunniness.take(found.cells)
    return _sprites(context, planting, tint, found, ranks)


def _suited(
    context: SceneContext, planting: Planting, tint: Tint, share: Field, found: Spots
) -> Spots:
    """Those on its own ground, and within its patches."""
    name = _name(planting, tint)
    found = found.where(share.take(found.cells) > _THINNING[0])
    found = found.where(fields.ramp(share.take(found.cells), *_THINNING) ** 1.5 > found.draws[:, 0])
    cells = found.cells
    patches = context.noise_in(cells, name, 0.45, 0.15) + found.draws[:, 1] - 0.5
    if planting.in_tracts and context.is_atlas:
        patches = 0.6 * patches + 1.2 * context.noise_in(cells, name, 2, 0.3) + 0.3
    if planting.in_valleys:
        patches += 1.6 * context.prominence.take(cells) + 2 * context.cores.take(cells) + 0.3
    wanted = (1 + np.tanh(0.8 * patches)) / 2 < planting.cover
    return found.where(wanted & context.lies_on(Terrain(tint.name).medium, found.points))


def _name(planting: Planting, tint: Tint) -> str:
    return f"{tint.name} {planting.kinds[0].__name__}"


def _sprites(
    context: SceneContext, planting: Planting, tint: Tint, found: Spots, ranks: Field
) -> Sprites:
    """`ranks` run from 0, for the darkest or smallest variant, to 1."""
    kinds, choices = _kinds(context, planting, tint, found)
    shades = ranks + (found.draws[:, 2] * 1000 % 1 - 0.5) * 0.7
    variants = (shades.clip(0, 0.999) * VARIANTS).astype(int)
    sizes = np.linspace(*_GRADES, VARIANTS) if planting.graded else np.ones(VARIANTS)
    scales, feet = (sizes * context.sprite_unit).round(2), found.points
    feet[:, 1] += np.array([middle_of(kind) for kind in kinds])[choices] * scales[variants]
    designs = [
        (Sprite(kind, variant, tint.style), scale)
        for kind in kinds
        for variant, scale in zip(_darkest_first(kind), scales.tolist(), strict=True)
    ]
    return Sprites.at(designs, choices * VARIANTS + variants, feet)


def _kinds(
    context: SceneContext, planting: Planting, tint: Tint, found: Spots
) -> tuple[list[SpriteKind], NDArray[np.intp]]:
    """The kinds that suit these spots, and which suits each: by its region, in stands of one."""
    regions = (planting.cool or planting.kinds, planting.kinds, planting.dry or planting.kinds)
    warmth = context.warmth.take(found.cells) + (found.draws[:, 1] - 0.5) * _MINGLING
    region = (warmth > COOL).astype(int) + (warmth > DRY)
    if tint.style.climate != Climate.NORMAL:
        region[:] = 0 if tint.style.climate == Climate.COLDER else 2
    stands = context.noise_in(found.cells, "stands", 0.45, 0.15) / 4 + found.draws[:, 2] / 2 + 0.25
    counts = np.array([len(each) for each in regions])
    within = (stands.clip(0, 0.999) * counts[region]).astype(int)
    places = (counts.cumsum() - counts)[region] + within
    listed = [kind for each in regions for kind in each]
    kinds = list(dict.fromkeys(listed[place] for place in np.flatnonzero(np.bincount(places))))
    numbers = [kinds.index(kind) if kind in kinds else -1 for kind in listed]
    return kinds, np.array(numbers)[places]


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
    signs: Sprites,
) -> Sprites:
    """More, for provinces too cramped to have got a few."""
    provinces, kind = context.plane.provinces, planting.kinds[0]
    counts = np.bincount(context.at(context.owners, signs.feet), minlength=len(provinces))
    more: list[PlacedSprite] = []
    for count in range(_FEWEST_SIGNS):
        short = [provinces[id] for id in ids if counts[id] <= count]
        more += near_centres(context, ground, short, kind, planting.radius).values()
    return Sprites.of(more)


def _skerries(context: SceneContext, ground: Occupancy, density: float) -> Sprites:
    unit = context.sprite_unit
    if not context.coasts:
        return Sprites.of([])
    found = spots(context, 30 * unit, "skerries")
    in_the_surf = context.depth.take(found.cells) < _SURF
    found = found.where((found.draws[:, 0] < _SKERRIES * density**2) & in_the_surf)
    at_sea = context.lies_on(Medium.SEA, found.points)
    found = found.where(at_sea & ground.is_free(found.points, 8 * unit, 5 * unit))
    ground.take(found.points, 7 * unit)
    planting = Planting((waters.skerry,), 30, 7)
    return _sprites(context, planting, Tint(Terrain.SEA), found, found.draws[:, 1])
