"""The ground under everything: blended terrain colours, hill shading and mottling."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapgen.art.scene.description import Element, Setting
from mapgen.art.scene.palette import BRIGHTEST, Palette
from mapgen.art.scene.regions import washes
from mapgen.art.theme import Theme
from mapgen.geometry import fields
from mapgen.geometry.fields import Field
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
# Fewer shades make far smaller files, and these steps pass for brushwork. Both are of 255.
_TONE_STEP = 8
_STEPPED = [min(level // 4 * 4 + 2, BRIGHTEST) for level in range(256)]
_UNSTEPPED = [min(level, BRIGHTEST) for level in range(256)]


class Ground:
    """What the seasons share. It is worked at half the picture's size, and colours at less."""

    def __init__(self, setting: Setting, theme: Theme, fine: bool = False) -> None:
        """With `fine` it has every pixel and every shade, for a picture that is to be enlarged."""
        self.setting, self.theme, self.torus = setting, theme, setting.plane.torus
        # Even colours meet in sharp edges, which need every pixel too.
        self.stepped = theme.texture > 0 and not fine
        self.size = fields.grid_size(self.torus, 2 if self.stepped else 1)
        self.coarse = setting.relief.owners
        self.owners = fields.sampled(setting.owners, self.size)
        elements = np.array(setting.elements)
        self.members = {each: elements == each for each in _BLENDS if each in elements}
        self.tone = self._tone() if theme.relief or theme.texture else None
        """From -1, in deep shadow, to 1, in full light."""
        self.dryness = self._noise("dryness", setting.relief.size, 2, 0.15)
        self.washes = washes(setting)
        self.masks = {} if self.tone is None else _masks(self.tone, 1 if fine else _TONE_STEP)

    def _noise(self, purpose: str, size: fields.Size, longest: float, shortest: float) -> Field:
        """With wavelengths in pitches."""
        plane = self.setting.plane
        rng = fields.seeded(self.setting.seed, purpose, plane.underground)
        return fields.noise(self.torus, rng, size, longest * plane.pitch, shortest * plane.pitch)

    def _lit(self, height: Field) -> Field:
        """The slope towards the light in the upper left, for each pitch of distance."""
        around = fields.padded(height, self.torus, 1)
        cell = self.torus.width / height.shape[1]
        lit: Field = (around[2:, 2:] - around[:-2, :-2]) * (self.setting.plane.pitch / cell / 2)
        return lit

    def _fine(self, coarse: NDArray[Any]) -> Field:
        return fields.enlarged(coarse, self.torus, self.size)

    def _spread(self, values: list[float]) -> Field:
        """A value for each province, softened on the coarse grid."""
        return fields.blurred(np.array(values, dtype=np.float32)[self.coarse], self.torus, 2)

    def _shading(self) -> Field:
        relief, elements = self.setting.relief, self.setting.elements
        strength = self._spread([_SHADING[each] for each in elements])
        slopes = np.tanh(self._lit(relief.at(self.size)) * np.float32(1 / _STEEP))
        broad = np.zeros_like(strength)
        if "rock" in self.members:
            rock, open_floor = self.members["rock"][self.coarse], 1 - self._near("rock", 14)
            broad += np.where(rock, open_floor * 1.2 - 0.1, (open_floor - 1) * 1.4)
        elif "land" in self.members:
            height = np.minimum(relief.level / _BRIGHT_HEIGHT, 1) - np.float32(0.35)
            flanks = np.tanh(self._lit(relief.uplands) / _GENTLE)
            broad += (height * _HEIGHT_LIGHT + flanks * _FLANK_LIGHT) * self._near("land", 2)
        shading: Field = slopes * self._fine(strength) + self._fine(broad)
        return shading

    def _tone(self) -> Field:
        theme = self.theme
        tone = np.zeros(self.size[::-1], dtype=np.float32)
        if theme.relief:
            tone += self._shading() * np.float32(theme.relief)
        if theme.texture:
            mottled = self._spread([_MOTTLING[each] for each in self.setting.terrains])
            blots = self._noise("blots", self.size, 0.4, 0.03)
            stains = fields.ramp(blots, 0.5, 0.62) - fields.ramp(-blots, 0.6, 0.72) * 0.7
            tone += (stains + blots * 0.1) * self._fine(mottled * (0.075 * theme.texture))
        return np.clip(tone, -0.9, 0.9, out=tone)

    def _near(self, element: Element, passes: int) -> Field:
        return fields.blurred(self.members[element][self.coarse], self.torus, passes)

    def _colours(self, element: Element, palette: Palette) -> NDArray[np.uint8]:
        """An element's colours on the coarse grid, carried a little way past its edges."""
        own = self._terrain_colours(palette)
        weight = (self.members[element][self.coarse] + np.float32(1e-4))[..., None]
        passes = _BLENDS[element]
        colours = fields.blurred(own[self.coarse] * weight, self.torus, passes)
        colours /= fields.blurred(weight, self.torus, passes)

        def wash(name: str, share: Field) -> None:
            colours[:] += (np.array(palette.rgb(name), np.float32) - colours) * share[..., None]

        if element == "land":
            if not self.setting.plane.underground:
                wash("crop", fields.ramp(self.dryness, 0, 2) * (0.13 * self.theme.texture))
                wash("leaves", fields.ramp(-self.dryness, 0, 2) * (0.13 * self.theme.texture))
            for name, share in self.washes:
                wash(name, share)
        elif element == "water" and "land" in self.members:
            wash("shallows", fields.ramp(self.dryness, -0.5, 2) * (0.16 * self.theme.texture))
            wash("shallows", np.minimum(self._near("land", 4) + self._near("land", 22) * 0.9, 1))
        return np.rint(colours).astype(np.uint8)

    def paint(self, palette: Palette) -> Image.Image:
        image = self._blended(palette) if self.theme.texture else self._even(palette)
        for name, mask in self.masks.items():
            image.paste(image.point(_exposure(name, palette)), mask=mask)
        return image.point(_STEPPED * 3) if self.stepped else image.point(_UNSTEPPED * 3)

    def _terrain_colours(self, palette: Palette) -> NDArray[np.uint8]:
        grounds = map(self.setting.ground, range(len(self.setting.terrains)))
        return np.array([palette.rgb(each) for each in grounds], dtype=np.uint8)

    def _even(self, palette: Palette) -> Image.Image:
        return Image.fromarray(self._terrain_colours(palette).take(self.owners, axis=0))

    def _blended(self, palette: Palette) -> Image.Image:
        """Like blends with like; land, water and rock meet in an edge."""
        image = Image.new("RGB", self.size)
        for element, members in self.members.items():
            colours = fields.enlarged_image(self._colours(element, palette), self.torus, self.size)
            image.paste(colours, mask=Image.fromarray(members.take(self.owners)))
        return image


def _masks(tone: Field, step: int) -> dict[str, Image.Image]:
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
