"""Light and shade on the ground: its slopes, its grain and its mottling."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.context import MEDIUMS, SceneContext, lit
from mapgen.art.scene.description import GroundCover
from mapgen.art.theme import Theme
from mapgen.geometry import fields
from mapgen.geometry.fields import Box, Field
from mapgen.model.kinds import Medium, Terrain
from mapgen.model.torus import Torus

_MOTTLING = {Terrain.SWAMP: 1.7, Terrain.FOREST_CAVE: 1.4, Terrain.DRIP_CAVE: 1.4, Terrain.WALL: 0}
_USUAL_MOTTLING = {Medium.LAND: 0.6, Medium.SEA: 0.25}
_SHADING = {Medium.LAND: 0.47, Medium.SEA: 0.05, Medium.WALL: 0.55}
_STEEP = 1.2  # in heights a pitch: the slope that gets most of that shade
_GENTLE, _FLANK_LIGHT = 0.3, 0.12  # the same for whole uplands, which are seen from afar
_GULLY_WIDTH, _GULLY_STEP, _GULLY_DEPTH = 0.2, 0.03, 0.016  # in pitches, and in heights
_GRAIN_PITCHES = 4  # about how often the grain repeats


class Shading:
    def __init__(self, cover: GroundCover, theme: Theme, size: fields.Size) -> None:
        self.cover, self.context, self.theme, self.size = cover, cover.context, theme, size
        self.torus = self.context.plane.torus

    @property
    def summary(self) -> list[Field]:
        """What the tone depends on, in each cell of the land's grid."""
        parts = [self._light, self._roughness, self._mottling] if self._has_tone else []
        return [fields.sampled(each, self.context.grid) for each in parts]

    @property
    def _has_tone(self) -> bool:
        return bool(self.theme.relief or self.theme.texture)

    def tone(self, box: Box) -> Field | None:
        """From -1, in deep shadow, to 1, in full light. None where the ground is even."""
        if not self._has_tone:
            return None
        left, top, right, bottom = box
        crags, stains = (
            tile.take(rows[top:bottom], axis=0).take(columns[left:right], axis=1)
            for tile, columns, rows in self.context.once(("grain", self.size), self._grain)
        )
        tone: Field = crags * self._fine(self._roughness, box)
        tone += stains * self._fine(self._mottling, box)
        tone += self._fine(self._light, box)
        return np.clip(tone, -0.9, 0.9, out=tone)

    def _fine(self, coarse: Field, box: Box) -> Field:
        return fields.enlarged(coarse, self.torus, self.size, box)

    def _grain(self) -> list[tuple[Field, NDArray[np.intp], NDArray[np.intp]]]:
        """Tiles of lit crags and of stains, each with its column and row for every pixel."""
        pitch, rng = self.context.plane.pitch, self.context.rng("grain")
        repeats = [max(round(side / pitch / _GRAIN_PITCHES), 1) for side in self.torus.size]
        size = self.size[0] // repeats[0], self.size[1] // repeats[1]
        tile, cell = Torus(*size), pitch * self.size[0] / self.torus.width
        crags = -np.abs(fields.noise(tile, rng, size, 0.3 * cell, 0.05 * cell))
        blots = fields.noise(tile, rng, size, 0.4 * cell, 0.03 * cell)
        stains = fields.ramp(blots, 0.5, 0.62) - fields.ramp(-blots, 0.6, 0.72) * 0.7 + blots * 0.1
        columns, rows = (
            np.arange(pixels) * times * side // pixels % side
            for pixels, times, side in zip(self.size, repeats, size, strict=True)
        )
        return [(np.tanh(lit(crags, tile, cell) / 25), columns, rows), (stains, columns, rows)]

    @cached_property
    def _strength(self) -> Field:
        shares = (
            self.context.near(each) * _SHADING[each]
            for each in MEDIUMS
            if each in self.context.shown_mediums
        )
        return np.asarray(sum(shares) * self.theme.relief, dtype=np.float32)

    @cached_property
    def _light(self) -> Field:
        """On a grid finer than the land's. Ground without sprites needs more detail."""
        grid, height = self.context.land.grid, self.context.land.height
        fineness = 2 if self.theme.sprites else 4
        size = (fineness * grid.shape[1], fineness * grid.shape[0])
        # The land's finest valleys follow its grid, which would show.
        finer = fields.enlarged_smoothly(
            grid.blurred(height, 0.65 / grid.per_pitch), self.torus, size
        )
        if not self.theme.sprites:
            finer = finer + _gullies(self.context, size)
        slopes = lit(finer, self.torus, fineness * grid.per_pitch) / _STEEP
        shade = slopes / (np.abs(slopes) ** 0.75 + 0.5)
        shade *= fields.enlarged(self._strength, self.torus, size)
        broad = self._broad_light() * np.float32(self.theme.relief)
        return np.asarray(shade * 0.72 + fields.enlarged(broad, self.torus, size))

    def _broad_light(self) -> Field:
        grid, height = self.context.land.grid, self.context.land.height
        if Medium.WALL in self.context.shown_mediums:
            rock = self.context.near(Medium.WALL) > 0.5
            open_floor = 1 - grid.blurred(rock, 0.11)
            folds = lit(-np.abs(self.context.noise("folds", 0.9, 0.2)), self.torus, 1)
            return np.where(
                rock, open_floor * 1.2 - 0.1 + 0.3 * np.tanh(3 * folds), (open_floor - 1) * 1.4
            )
        uplands = grid.blurred(np.maximum(height, 0), 0.25)
        flanks = np.tanh(lit(uplands, self.torus, grid.per_pitch) / _GENTLE)
        return np.asarray(flanks * _FLANK_LIGHT * self.context.near(Medium.LAND))

    @cached_property
    def _roughness(self) -> Field:
        """How strongly the crags show: hardly, but for on rock."""
        rock = self.context.near(Medium.WALL) + 0.3 * self.cover.massif
        return np.asarray(self._strength * (0.05 + 0.45 * rock))

    @cached_property
    def _mottling(self) -> Field:
        near = {each: self.context.near(each) for each in self.context.shown_mediums}
        mottling = np.zeros_like(self.cover.massif)
        for ground, share in self.cover.shares.items():
            terrain = Terrain(ground.name)
            mottling += (
                share
                * near.get(terrain.medium, 0)
                * _MOTTLING.get(terrain, _USUAL_MOTTLING.get(terrain.medium, 0))
            )
        return mottling * np.float32(0.075 * self.theme.texture)


def _gullies(context: SceneContext, size: fields.Size) -> Field:
    """Heights of small ridges that run downhill: noise, averaged along the slope."""
    torus, grid, (columns, rows) = context.plane.torus, context.land.grid, size
    heights = fields.padded(grid.blurred(context.land.height, 0.07), torus, 1)
    down, across = (each[1:-1, 1:-1] for each in np.gradient(heights))
    slope = np.hypot(across, down) + np.float32(1e-4)
    step = _GULLY_STEP * context.plane.pitch * columns / torus.width
    x, y = (
        fields.enlarged(each / slope * np.float32(step), torus, size) for each in (across, down)
    )
    longest, margin = _GULLY_WIDTH * context.plane.pitch, int(3 * step) + 2
    noise = context.once(
        "gullies", lambda: fields.noise(torus, context.rng("gullies"), size, longest, longest / 3)
    )
    around = fields.padded(noise, torus, margin)
    here = (np.arange(rows)[:, None] + margin) * around.shape[1] + np.arange(columns) + margin
    streaks = noise.copy()
    for steps, weight in ((1, 0.8), (2, 0.55), (3, 0.3)):
        away = np.rint(y * steps).astype(np.intp) * around.shape[1] + np.rint(x * steps).astype(
            np.intp
        )
        streaks += (around.take(here + away) + around.take(here - away)) * weight
    steepness = fields.enlarged(np.tanh(slope * np.float32(grid.per_pitch)), torus, size)
    return np.asarray(np.abs(streaks) * steepness * -_GULLY_DEPTH)
