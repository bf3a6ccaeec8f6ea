"""Mountain ranges: a crest along each of their borders, and lower peaks and foothills beside it.

A cliff's crest is unbroken and has snow. A pass's is lower and bare, and sinks to a saddle.
An atlas draws both alike, and lower only where a road crosses.
"""

import math
from collections import Counter
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.context import SceneContext, Seed
from mapgen.art.scene.cover import Cover, share_of
from mapgen.art.scene.description import (
    VARIANTS,
    GroundCover,
    Sprite,
    SpriteKind,
    Sprites,
)
from mapgen.art.scene.lines import bounds_of, resampled_together
from mapgen.art.scene.placing import Occupancy, spots
from mapgen.art.scene.sprites import landforms
from mapgen.geography.land.crests import crests_on
from mapgen.geometry import curves, fields
from mapgen.geometry.curves import Values
from mapgen.geometry.fields import Field
from mapgen.model.kinds import BorderKind, Medium, Terrain
from mapgen.model.parts import Connection
from mapgen.model.torus import Points

_HALF_GAP = 25  # from the middle of a pass to its first peak
_SIZES = np.array([0.4, 0.65, 0.9, 1.15, 1.45])  # few, since each is drawn anew
_PEAK_HEIGHT, _PASS_HEIGHT = 42, 32
_UPLIFT = {BorderKind.CLIFF: 1.0, BorderKind.PASS: 0.9}
_CRESTS = (0.5, 1.25)  # of the ground, from the first foothills to a massif of full strength
_ATLAS_CREST, _GAME_CREST = 0.85, 0.3  # that strength
_WIDTH = 0.15  # in pitches
_OPEN_WAY = 9  # the radius that stays free of peaks in the middle of any other border
# From the crest outwards: the massif's strength, what stands there, its size and its spacing.
_Flanks = tuple[tuple[float, SpriteKind, float, float], ...]
_FLANKS: _Flanks = (
    (0.66, landforms.low_peak, 1.15, 30),
    (0.46, landforms.low_peak, 0.9, 27),
    (0.34, landforms.low_peak, 0.65, 24),
    (0.17, landforms.foothill, 1.15, 22),
    (0.07, landforms.foothill, 0.9, 30),
)
_ATLAS_FLANKS: _Flanks = ((0.72, landforms.peak, 1.3, 50), *_FLANKS[1:])


def range_borders(context: SceneContext) -> list[Connection]:
    return [
        each
        for each in context.connections
        if each.kind.has_mountains
        and Medium.WALL not in (context.mediums[each.a.id], context.mediums[each.b.id])
    ]


def crest_heights(context: SceneContext, heights: dict[BorderKind, float], width: float) -> Field:
    """Each kind's height along its borders, fading over `width` pitches to their sides."""
    crests, grid = np.zeros(context.grid[::-1], dtype=np.float32), context.land.grid
    for kind, height in heights.items():
        if lines := [curves.border_line(c) for c in range_borders(context) if c.kind == kind]:
            points = resampled_together(np.concatenate(lines), bounds_of(lines), 4 * context.unit)
            crests.flat[context.cells(points, context.grid)] = height
    return grid.blurred(crests, width) * (0.85 * math.sqrt(2 * math.pi) * width * grid.per_pitch)


def massifs(context: SceneContext, cover: Cover) -> Field:
    """About 1 on a crest, and 0 beyond the foothills, which reach further into highlands."""
    near = crest_heights(context, _UPLIFT, _WIDTH)
    breadth = np.exp(0.4 * context.noise("spurs", 0.45, 0.15)) + share_of(
        cover, context, Terrain.HIGHLAND
    )
    massif: Field = np.minimum(near, 1) ** (1 / breadth) * fields.ramp(near, 0, 0.08)
    if ground := context.plane.ground:
        crests = context.land.grid.resized(crests_on(ground, context.plane.torus))
        # In a game, peaks would seem to bar the way, so a crest without a range has only foothills.
        strength = _ATLAS_CREST if context.is_atlas else _GAME_CREST
        massif = np.maximum(massif, strength * fields.ramp(crests + 0.1 * breadth, *_CRESTS))
    return massif if context.is_atlas else np.asarray(massif * (1 - context.cores))


def range_sprites(cover: GroundCover, ground: Occupancy, roads: list[Points]) -> Sprites:
    flanks = _flanks(cover.context, ground, cover.massif)
    return Sprites.joined([flanks, _crests(cover.context, ground, roads)])


def _unit(context: SceneContext) -> float:
    """An atlas has small provinces, and no borders that its peaks must fit between."""
    return context.sprite_unit if context.is_atlas else context.unit


def _crests(context: SceneContext, ground: Occupancy, roads: list[Points]) -> Sprites:
    if not (borders := range_borders(context)):
        return Sprites.of([])
    unit, meeting = _unit(context), Counter(at for each in borders for at in context.corners(each))
    crests = [
        context.memory.call(
            _crest,
            curves.border_line(border),
            border.kind == BorderKind.PASS and not context.is_atlas,
            [meeting[each] > 1 for each in context.corners(border)],
            None if context.is_atlas else _kept_open(context, border),
            unit,
            context.seed_for("range", border.a.id, border.b.id),
        )
        for border in borders
    ]
    points, sizes, variants, is_pass = map(np.concatenate, zip(*crests, strict=True))
    # A road that went behind a range would seem to cross it.
    on_roads = Occupancy(context)
    on_roads.take_lines(roads, 3 * context.unit)
    sizes = np.where(on_roads.is_free(points, 20 * unit, 20 * unit), sizes, np.minimum(sizes, 0.6))
    # Where even the smallest is in the way it is left out, unless the border would be bare.
    bounds = bounds_of([each.sizes for each in crests])
    owners = np.repeat(np.arange(len(crests)), np.diff(bounds))
    second_largest = sizes[np.lexsort((sizes, owners))][bounds[1:] - 2]
    room = sizes >= np.minimum(0.3, second_largest)[owners]
    grades = np.abs(sizes[:, None] - _SIZES).argmin(axis=1)
    # The body, not the foot, sits on the border.
    points[:, 1] += 0.3 * np.where(is_pass, _PASS_HEIGHT, _PEAK_HEIGHT) * _SIZES[grades] * unit
    scales = (_SIZES * unit).round(2).tolist()
    for grade, scale in enumerate(scales):
        ground.take(points[room & (grades == grade)] - (0, 9 * scale), 18 * scale, 11 * scale)
    kinds = (landforms.peak, landforms.low_peak)
    designs = [(Sprite(k, v), scale) for k, scale, v in product(kinds, scales, range(VARIANTS))]
    choices = (is_pass * len(scales) + grades) * VARIANTS + variants
    return Sprites.at(designs, choices, points)[room]


class _Crest(NamedTuple):
    """Each field has a value for each peak."""

    points: Points
    sizes: Values
    variants: NDArray[np.int64]
    is_pass: NDArray[np.bool_]


def _crest(
    line: Points,
    is_pass: bool,
    goes_on: list[bool],
    kept_open: Points | None,
    unit: float,
    seed: Seed,
) -> _Crest:
    """`goes_on` says at which of its two corners the range continues."""
    rng, length = fields.seeded(*seed), curves.distances_along(line)[-1] / unit
    if not is_pass:
        inset = min(7, length / 2)
        along = np.linspace(inset, length - inset, max(math.ceil(length / 22), 2))
        sizes = rng.uniform(0.85, 1.55, len(along))
    else:
        nearest = min(_HALF_GAP, max(length / 2 - 4, 12))
        out = np.arange(nearest, max(length / 2 - 3, nearest + 1), 17)
        along = length / 2 + np.concatenate([-out, out])
        sizes = np.tile(np.minimum(0.3 + out / 44, rng.uniform(1, 1.45, len(out))), 2)
    for continues, to_corner in zip(goes_on, (along, length - along), strict=True):
        if not continues:
            sizes = np.minimum(sizes, 0.7 + to_corner / 55)
    points = curves.points_at(line, along * unit)
    stagger = np.where(np.arange(len(along)) % 2, 7, -7) * sizes * unit
    points += curves.normals(points) * stagger[:, None]
    if kept_open is not None:
        height = _PASS_HEIGHT if is_pass else _PEAK_HEIGHT
        sizes = np.minimum(sizes, curves.clearance(points, kept_open) / (0.55 * height * unit))
    if is_pass:  # however short it is, it must not look like open ground
        sizes = np.where(np.abs(along - length / 2) <= nearest + 1, np.maximum(sizes, 0.65), sizes)
    variants = rng.integers(VARIANTS, size=len(points))
    return _Crest(points, sizes, variants, np.full(len(points), is_pass))


def _kept_open(context: SceneContext, border: Connection) -> Points:
    """Discs that a crest must not hide: the centres, and the middles of the borders beside it."""
    unit, discs = context.unit, []
    for province, shift in (
        (border.a, np.zeros(2)),
        (border.b, context.plane.torus.shift(border.offset)),
    ):
        spots = [(province.centre, 16)]
        for other in (piece.connection for piece in context.outline(province)):
            if other and other is not border and other.kind != BorderKind.CLIFF:
                radius = 14 if other.kind == BorderKind.PASS else 5
                spots.append((context.middle(other, province), radius))
        discs += [[*(point + shift).tolist(), radius * unit] for point, radius in spots]
    return np.array(discs)


def _with_open_ways(context: SceneContext, ground: Occupancy) -> Occupancy:
    """The taken ground, and a way over every border but a cliff."""
    unit, taken = context.unit, ground.copy()
    borders = [c for c in context.connections if c.border and c.kind != BorderKind.CLIFF]
    lines = [curves.border_line(each) for each in borders if each.kind != BorderKind.PASS]
    taken.take(np.reshape([line[len(line) // 2] for line in lines], (-1, 2)), _OPEN_WAY * unit)
    passes = [context.crossing(each) for each in borders if each.kind == BorderKind.PASS]
    ways = [middle + np.outer((-40, 40), across) * unit for middle, across in passes]
    taken.take_lines(ways, 4 * unit)
    return taken


def _flanks(context: SceneContext, ground: Occupancy, massif: Field) -> Sprites:
    """Lower and lower away from the crests."""
    if not massif.any():
        return Sprites.of([])
    unit, placed, ceiling = _unit(context), [], math.inf
    in_the_way = ground.copy() if context.is_atlas else _with_open_ways(context, ground)
    for rank, (floor, kind, size, spacing) in enumerate(
        _ATLAS_FLANKS if context.is_atlas else _FLANKS
    ):
        found = spots(context, spacing * unit, "flanks", rank)
        strength = massif.take(found.cells)
        # Where a larger one had no room, a smaller may.
        found = found.where(
            (strength > floor) & ((strength <= ceiling) | (found.draws[:, 0] < 0.25))
        )
        across, down = np.multiply((11, 5) if kind is landforms.foothill else (16, 14), size * unit)
        on_land = context.lies_on(Medium.LAND, found.points)
        found = found.where(on_land & in_the_way.is_free(found.points, across, down))
        ground.take(found.points, across * 0.8, down * 0.8)
        designs = [(Sprite(kind, variant), round(size * unit, 2)) for variant in range(VARIANTS)]
        feet = found.points + np.array([0, down * 0.85])
        placed.append(Sprites.at(designs, found.draws[:, 1] * VARIANTS, feet))
        ceiling = floor
    return Sprites.joined(placed)
