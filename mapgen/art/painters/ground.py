"""The ground under everything: blended terrain colours, hill shading and mottling."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapgen.art.scene.description import Element, SceneContext
from mapgen.art.scene.palette import BRIGHTEST, Palette
from mapgen.art.scene.regions import washes
from mapgen.art.theme import Theme
from mapgen.geometry import fields
from mapgen.geometry.fields import Box, Field
from mapgen.model.kinds import Terrain

# How mottled each terrain is.
_MOTTLING = {
    Terrain.PLAINS: 0.7,
    Terrain.FARM: 0.6,
    Terrain.FOREST: 0.9,
    Terrain.HIGHLAND: 0.8,
    Terrain.SWAMP: 1.7,
    Terrain.WASTE: 0.8,
    Terrain.SEA: 0.35,
    Terrain.DEEP_SEA: 0.35,
    Terrain.KELP: 0.7,
    Terrain.GORGE: 0.35,
    Terrain.CAVE: 1.2,
    Terrain.FOREST_CAVE: 1.4,
    Terrain.DRIP_CAVE: 1.4,
    Terrain.CRYSTAL_CAVE: 1.2,
    Terrain.WALL: 0.0,
}
# How strongly slopes are shaded: a seabed's show faintly, and the other way round.
_SHADING: dict[Element, float] = {"land": 0.44, "water": -0.07, "rock": 0.55}
_STEEP = 1500  # in height for each pitch: the slope that gets most of that shade
_GENTLE, _FLANK_LIGHT = 220, 0.14  # the same for whole uplands, which are seen from afar
_BRIGHT_HEIGHT, _HEIGHT_LIGHT = 500, 0.24  # high ground catches the light, and low ground is dim
_BLENDS: dict[Element, int] = {"land": 2, "water": 16, "rock": 1}
_TRACE = np.float32(1e-4)  # the weight of other elements' colours, so that no cell has none
# Fewer shades make far smaller files, and steps this small hardly show. Both are of 255.
_TONE_STEP = 8
_STEPPED = [min(level // 4 * 4 + 2, BRIGHTEST) for level in range(256)]
_UNSTEPPED = [min(level, BRIGHTEST) for level in range(256)]


class _Grain(NamedTuple):
    """The fine noise, which is slow to make and which no edit of a plane changes."""

    wear: Field | None
    stains: Field | None


class Ground:
    """What the seasons share. It is worked at half the picture's size, and colours at less."""

    def __init__(self, context: SceneContext, theme: Theme, fine: bool = False) -> None:
        """With `fine` it has every pixel and every shade, for a picture that is to be enlarged."""
        self.context, self.theme, self.torus = context, theme, context.plane.torus
        # Even colours meet in sharp edges, which need every pixel too.
        self.stepped = theme.texture > 0 and not fine
        self.size = fields.grid_size(self.torus, 2 if self.stepped else 1)
        self.coarse = context.relief.owners
        self.owners = fields.sampled(context.owners, self.size)
        elements = np.array(context.elements)
        self.members = {each: elements == each for each in _BLENDS if each in elements}
        self._nearness: dict[tuple[Element, int], Field] = {}
        self.dryness = self._noise("dryness", context.relief.size, 2, 0.15)
        self.washes = washes(context)
        self._grain = self._new_grain() if fine else context.once("grain", [], self._new_grain)
        self._whole, self._tone_step = (0, 0, *self.size), 1 if fine else _TONE_STEP
        self.tone = self._tone(self._whole) if context.focus is None else None
        """From -1, in deep shadow, to 1, in full light."""
        self._masks = _masks(self.tone, self._tone_step)

    def _new_grain(self) -> _Grain:
        wear = self.context.relief.wear(self.size) if self.theme.relief else None
        if not self.theme.texture:
            return _Grain(wear, None)
        blots = self._noise("blots", self.size, 0.4, 0.03)
        stains = fields.ramp(blots, 0.5, 0.62) - fields.ramp(-blots, 0.6, 0.72) * 0.7
        return _Grain(wear, stains + blots * 0.1)

    def _noise(self, purpose: str, size: fields.Size, longest: float, shortest: float) -> Field:
        """With wavelengths in pitches."""
        plane = self.context.plane
        rng = fields.seeded(self.context.seed, purpose, plane.underground)
        return fields.noise(self.torus, rng, size, longest * plane.pitch, shortest * plane.pitch)

    def _lit(self, around: Field, columns: int) -> Field:
        """The slope towards the light in the upper left, for each pitch of distance.

        `around` has heights on a grid of so many columns, with one more cell on every side.
        """
        cell = self.torus.width / columns
        lit: Field = (around[2:, 2:] - around[:-2, :-2]) * (self.context.plane.pitch / cell / 2)
        return lit

    def _fine(self, coarse: NDArray[Any], box: Box) -> Field:
        return fields.enlarged(coarse, self.torus, self.size, box)

    def _spread(self, values: list[float]) -> Field:
        """A value for each province, softened on the coarse grid."""
        return fields.blurred(np.array(values, dtype=np.float32)[self.coarse], self.torus, 2)

    def _shading(self, wear: Field, box: Box) -> Field:
        left, top, right, bottom = box
        heights = self.context.relief.worn(wear, (left - 1, top - 1, right + 1, bottom + 1))
        slopes = np.tanh(self._lit(heights, self.size[0]) * np.float32(1 / _STEEP))
        strength = self._spread([_SHADING[each] for each in self.context.elements])
        shading: Field = slopes * self._fine(strength, box) + self._fine(self._broad_light(), box)
        return shading

    def _broad_light(self) -> Field:
        relief, broad = self.context.relief, np.zeros(self.coarse.shape, dtype=np.float32)
        if "rock" in self.members:
            rock, open_floor = self.members["rock"][self.coarse], 1 - self._near("rock", 14)
            broad += np.where(rock, open_floor * 1.2 - 0.1, (open_floor - 1) * 1.4)
        elif "land" in self.members:
            height = np.minimum(relief.level / _BRIGHT_HEIGHT, 1) - np.float32(0.35)
            uplands = fields.padded(relief.uplands, self.torus, 1)
            flanks = np.tanh(self._lit(uplands, relief.size[0]) / _GENTLE)
            broad += (height * _HEIGHT_LIGHT + flanks * _FLANK_LIGHT) * self._near("land", 2)
        return broad

    def _tone(self, box: Box) -> Field | None:
        (wear, stains), theme = self._grain, self.theme
        if wear is None and stains is None:
            return None
        tone = np.zeros(_within(self.owners, box).shape, dtype=np.float32)
        if wear is not None:
            tone += self._shading(wear, box) * np.float32(theme.relief)
        if stains is not None:
            mottled = self._spread([_MOTTLING[each] for each in self.context.terrains])
            tone += _within(stains, box) * self._fine(mottled * (0.075 * theme.texture), box)
        return np.clip(tone, -0.9, 0.9, out=tone)

    def _near(self, element: Element, passes: int) -> Field:
        if (key := (element, passes)) not in self._nearness:
            members = self.members[element][self.coarse]
            self._nearness[key] = fields.blurred(members, self.torus, passes)
        return self._nearness[key]

    def _colours(self, element: Element, palette: Palette) -> NDArray[np.uint8]:
        """An element's colours on the coarse grid, carried a little way past its edges."""
        own = self._terrain_colours(palette)
        weight = (self.members[element][self.coarse] + _TRACE)[..., None]
        passes = _BLENDS[element]
        colours = fields.blurred(own[self.coarse] * weight, self.torus, passes)
        colours /= (self._near(element, passes) + _TRACE)[..., None]

        def wash(name: str, share: Field) -> None:
            colours[:] += (np.array(palette.rgb(name), np.float32) - colours) * share[..., None]

        if element == "land":
            if not self.context.plane.underground:
                wash("crop", fields.ramp(self.dryness, 0, 2) * (0.13 * self.theme.texture))
                wash("leaves", fields.ramp(-self.dryness, 0, 2) * (0.13 * self.theme.texture))
            for name, share in self.washes:
                wash(name, share)
        elif element == "water" and "land" in self.members:
            wash("shallows", fields.ramp(self.dryness, -0.5, 2) * (0.16 * self.theme.texture))
            wash("shallows", np.minimum(self._near("land", 4) + self._near("land", 22) * 0.9, 1))
        return np.rint(colours).astype(np.uint8)

    def paint(self, palette: Palette) -> Image.Image:
        (image,) = self._coloured(palette, [self._whole])
        return self._exposed(image, self._masks, palette)

    def paint_parts(self, palette: Palette, boxes: list[Box]) -> Image.Image:
        """Black but for these boxes, which are in the map's own pixels."""
        scale = np.tile(np.divide(self.size, self.torus.size), 2)
        reaches = (np.rint(box * scale).astype(int) + np.array([-1, -1, 1, 1]) for box in boxes)
        cells = [tuple(each.clip(0, self.size * 2).tolist()) for each in reaches]
        whole = Image.new("RGB", self.size)
        for box, image in zip(cells, self._coloured(palette, cells), strict=True):
            masks = _masks(self._tone(box), self._tone_step)
            whole.paste(self._exposed(image, masks, palette), box)
        return whole

    def _exposed(
        self, image: Image.Image, masks: dict[str, Image.Image], palette: Palette
    ) -> Image.Image:
        for name, mask in masks.items():
            image.paste(image.point(_exposure(name, palette)), mask=mask)
        return image.point(_STEPPED * 3) if self.stepped else image.point(_UNSTEPPED * 3)

    def _terrain_colours(self, palette: Palette) -> NDArray[np.uint8]:
        grounds = map(self.context.ground, range(len(self.context.terrains)))
        return np.array([palette.rgb(each) for each in grounds], dtype=np.uint8)

    def _coloured(self, palette: Palette, boxes: list[Box]) -> list[Image.Image]:
        """Colours blend within land, water and rock, but not between them."""
        owners = [_within(self.owners, box) for box in boxes]
        if not self.theme.texture:
            colours = self._terrain_colours(palette)
            return [Image.fromarray(colours.take(each, axis=0)) for each in owners]
        images = [Image.new("RGB", (each.shape[1], each.shape[0])) for each in owners]
        for element, members in self.members.items():
            masks = [members.take(each) for each in owners]
            if any(mask.any() for mask in masks):
                colours = self._colours(element, palette)
                for image, box, mask in zip(images, boxes, masks, strict=True):
                    fine = fields.enlarged_image(colours, self.torus, self.size, box)
                    image.paste(fine, mask=Image.fromarray(mask))
        return images


def _within(field: NDArray[Any], box: Box) -> NDArray[Any]:
    left, top, right, bottom = box
    return field[top:bottom, left:right]


def _masks(tone: Field | None, step: int) -> dict[str, Image.Image]:
    if tone is None:
        return {}
    steps = np.rint(tone * (255 / step)).astype(np.int16) * step
    return {
        name: Image.fromarray(np.maximum(amount, 0).astype(np.uint8))
        for name, amount in (("light", steps), ("shadow", -steps))
    }


def _exposure(name: str, palette: Palette) -> list[int]:
    """What each level of each channel becomes in full light or shadow.

    Mixing with the light's or shadow's own colour would turn the ground grey; this keeps its hue.
    """
    level, colour = np.arange(256) / 255, np.array(palette.rgb(name))[:, None] / 255
    if name == "light":
        exposed = colour * (1 - (1 - level) ** 2.2) * 0.92 + 0.08 * colour
    else:
        exposed = level**1.5 * (0.38 + 0.62 * colour)
    table: list[int] = np.rint(exposed * 255).astype(int).ravel().tolist()
    return table
