"""What grows and stands in each province, clear of its borders, its roads and its centre."""

import math

import numpy as np
import shapely

from mapgen.art.scene import curves
from mapgen.art.scene.cave_walls import spurs
from mapgen.art.scene.description import (
    VARIANTS,
    PlacedSprite,
    SceneContext,
    Sprite,
    SpriteKind,
    element_of,
)
from mapgen.art.scene.plantings import Planting, middle_of, plantings_of, weather_of
from mapgen.art.scene.regions import COOL, DRY, warmth_at
from mapgen.art.scene.sprites import buildings, caves, waters
from mapgen.art.theme import Theme
from mapgen.geometry import fields
from mapgen.model.kinds import BorderKind, Climate, Size, Terrain
from mapgen.model.parts import Connection, Province
from mapgen.model.torus import Points

CLEARING = 13  # the radius kept bare for the game's flag
_SPARSEST_SIGNS, _FEWEST_SIGNS = 46, 3
_MARGINS = {BorderKind.RIVER: 8, BorderKind.BRIDGE: 8, BorderKind.PASS: 27, BorderKind.CLIFF: 26}
_VERGE = 5.5  # kept bare to each side of any other border, so that it shows through a forest
_SKERRIES = 0.2  # the share of the spots in the surf that hold rocks
_MINGLING = 0.22  # in deviations of warmth: how far one region's plants stray into the next
# The chance that a province has a village.
_SETTLED = {Terrain.PLAINS: 0.45, Terrain.FARM: 1.0, Terrain.FOREST: 0.15, Terrain.HIGHLAND: 0.2}


class _Plot:
    """One province, and the discs in it that are taken."""

    def __init__(self, context: SceneContext, province: Province, roads: list[Points]) -> None:
        self.unit, self.province = context.sprite_unit, province
        self.context, self.style = context, context.styles[province.id]
        self.rng = fields.seeded(context.seed, "scatter", context.plane.underground, province.id)
        pieces = context.outlines[province.id]
        outline = np.concatenate([piece.line[:-1] for piece in pieces])
        self.shape = shapely.Polygon(outline)
        shapely.prepare(self.shape)
        self.low, self.high = outline.min(axis=0), outline.max(axis=0)
        taken = [curves.discs_along(province.centre[None], CLEARING * self.unit)]
        taken += [curves.discs_along(road[::2], 4 * self.unit) for road in roads]
        for piece in pieces:
            if piece.connection:
                margin = _margin(context, piece.connection) * context.unit
                taken.append(
                    curves.discs_along(curves.resampled(piece.line, 7 * self.unit), margin)
                )
                for line, widths, _ in spurs(context, piece.connection):
                    shift = piece.line.min(axis=0) - curves.border_line(piece.connection).min(
                        axis=0
                    )
                    taken.append(np.column_stack([line + shift, widths / 2]))
        self.taken = np.concatenate(taken)
        self.coasts = [
            piece.line
            for piece in pieces
            if piece.connection and context.terrains[piece.connection.other(province).id].is_land
        ]
        self.placed: list[PlacedSprite] = []

    def landmark(self, kind: SpriteKind, radius: float) -> None:
        """Stand one thing as near to the centre as there is room, or else where there is most."""
        turns = self.rng.uniform(0, math.tau) + np.arange(48) * 2.4
        reach = (CLEARING + radius + 1 + np.arange(48) * 0.7) * self.unit
        spots = (
            self.province.centre + np.column_stack([np.cos(turns), np.sin(turns)]) * reach[:, None]
        )
        room = np.minimum(curves.clearance(spots, self.taken), radius * self.unit)
        best = int(np.where(shapely.contains_xy(self.shape, *spots.T), room, -np.inf).argmax())
        if kind is caves.gate or room[best] > 0.8 * radius * self.unit:
            self._stand([kind], spots[best : best + 1], radius, solid=True)

    def offshore(self, kind: SpriteKind, share: float) -> None:
        """Stand a few things in a sea's surf."""
        for coast in self.coasts:
            line = curves.resampled(coast, 26 * self.unit)
            spots = (
                line + curves.normals(line) * self.rng.uniform(13, 21, (len(line), 1)) * self.unit
            )
            spots = spots[
                (self.rng.random(len(spots)) < share) & shapely.contains_xy(self.shape, *spots.T)
            ]
            spots = spots[curves.clearance(spots, self.taken) > 6 * self.unit]
            self._stand([kind] * len(spots), spots, 7, solid=True)

    def plant_sign(self, planting: Planting) -> None:
        """Plant something that must show, even in a cramped province."""
        before = len(self.placed)
        self.plant(planting)
        for _ in range(_FEWEST_SIGNS - (len(self.placed) - before)):
            self.landmark(planting.kinds[0], planting.radius)

    def plant(self, planting: Planting) -> None:
        spacing, rng = planting.spacing * self.unit, self.rng
        # Rows lie closer than columns, as things that stand behind each other seem to.
        step = np.array([spacing * 1.12, spacing * 0.76])
        columns, rows = ((self.high - self.low) / step + 2).astype(int)
        row, column = np.divmod(np.arange(rows * columns), columns)
        cells = np.column_stack([column + row % 2 / 2, row]) - rng.random(2)
        spots = self.low + (cells + rng.uniform(-0.3, 0.3, cells.shape)) * step
        spots = spots[shapely.contains_xy(self.shape, *spots.T)]
        for reach in {(-planting.wings, 0), (planting.wings, 0), (0, -planting.crown)}:
            room = curves.clearance(spots + np.multiply(reach, self.unit), self.taken)
            spots = spots[room > planting.radius * self.unit]
        count = int(len(spots) * planting.cover + rng.random())
        spots = spots[np.argsort(self._patches(spots), kind="stable")[:count]]
        shares = np.clip(0.5 + self._patches(spots) / 4 + rng.uniform(-0.3, 0.3), 0, 0.999)
        choices = self._regional_kinds(planting, spots)
        kinds = [own[int(share * len(own))] for own, share in zip(choices, shares, strict=True)]
        self._stand(kinds, spots, planting.radius, planting.solid)

    def _regional_kinds(self, planting: Planting, spots: Points) -> list[tuple[SpriteKind, ...]]:
        cool, dry = planting.cool or planting.kinds, planting.dry or planting.kinds
        if self.style.climate != Climate.NORMAL:
            return [cool if self.style.climate == Climate.COLDER else dry] * len(spots)
        warmth = warmth_at(self.context, spots) + self.rng.normal(0, _MINGLING, len(spots))
        return [cool if each < COOL else dry if each > DRY else planting.kinds for each in warmth]

    def _patches(self, spots: Points) -> curves.Values:
        """A value for each spot, alike for spots near each other."""
        waves = self.rng.normal(0, 1 / (24 * self.unit), (3, 2))
        phases = spots[:, :1] * waves[:, 0] + spots[:, 1:] * waves[:, 1] + self.rng.uniform(0, 6, 3)
        patches: curves.Values = np.sin(phases).sum(axis=1) + self.rng.normal(0, 0.5, len(spots))
        return patches

    def _stand(self, kinds: list[SpriteKind], spots: Points, radius: float, solid: bool) -> None:
        variants = self.rng.integers(VARIANTS, size=len(spots)).tolist()
        style = self.context.ground(self.province.id).style
        for kind, variant, (x, y) in zip(kinds, variants, spots.tolist(), strict=True):
            foot = round(y + middle_of(kind) * self.unit)
            self.placed.append(
                PlacedSprite(Sprite(kind, variant, style), round(x), foot, self.unit)
            )
        if solid:
            self.taken = np.concatenate([self.taken, curves.discs_along(spots, radius * self.unit)])


def _margin(context: SceneContext, connection: Connection) -> float:
    sides = {element_of(context.terrains[end.id]) for end in (connection.a, connection.b)}
    if len(sides) == 2:
        return 9 if "rock" in sides else 6
    return -30 if sides == {"rock"} else _MARGINS.get(connection.kind, _VERGE)


def has_patchwork(context: SceneContext, province: Province, theme: Theme) -> bool:
    """Fields cover it, in place of its first planting."""
    look = theme.looks.get(context.styles[province.id].look)
    farmed = context.terrains[province.id] == Terrain.FARM
    return farmed and theme.texture > 0 and not (look and look.sprites)


def scatter(
    context: SceneContext, province: Province, roads: list[Points], theme: Theme
) -> list[PlacedSprite]:
    terrain, density = context.terrains[province.id], theme.density
    weather = weather_of(terrain, context.styles[province.id].climate)
    if density == 0 and province.gate is None and not weather:
        return []
    plot = _Plot(context, province, roads)
    if province.gate is not None:
        plot.landmark(caves.gate, 20)
    if weather:
        plot.plant_sign(weather)
    if density == 0:
        return plot.placed
    if terrain.is_cave and not context.plane.underground:
        plot.landmark(caves.cave_mouth, 22)
    elif terrain.is_water:
        plot.offshore(waters.skerry, _SKERRIES * density**2)
    elif terrain.is_land and not terrain.is_cave:
        if province.size == Size.LARGE:
            plot.landmark(buildings.town, 23)
        elif plot.rng.random() < _SETTLED.get(terrain, 0) * density:
            plot.landmark(
                buildings.cottage if province.size == Size.SMALL else buildings.village, 16
            )
    sign, *others = plantings_of(terrain, plot.style.look, theme.looks.get(plot.style.look))
    spacing = min(sign.spacing / math.sqrt(density), max(sign.spacing, _SPARSEST_SIGNS))
    if not has_patchwork(context, province, theme):
        plot.plant_sign(sign._replace(spacing=spacing))
    for planting in () if plot.style.sunless else others:  # no ships sail under the ground
        plot.plant(planting._replace(cover=planting.cover * density**2))
    return plot.placed
