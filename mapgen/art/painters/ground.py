"""The ground under everything: the colours of its cover, in light and shade."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapgen.art.painters.shading import Shading
from mapgen.art.scene.context import MEDIUMS
from mapgen.art.scene.description import GroundCover
from mapgen.art.scene.palette import BRIGHTEST, Palette, Tint
from mapgen.art.theme import Theme
from mapgen.geometry import fields
from mapgen.geometry.fields import Box, Field
from mapgen.model.kinds import Medium, Terrain

_LEVELS_A_TONE = 120  # about how much full light or shadow changes a colour
# Fewer shades make far smaller files, and steps this small hardly show. Both are of 255.
_TONE_STEP = 8
_STEPPED = [min(level // 4 * 4 + 2, BRIGHTEST) for level in range(256)]
_UNSTEPPED = [min(level, BRIGHTEST) for level in range(256)]


class Ground:
    """What the seasons share. It is worked at half the picture's size, and colours at less."""

    def __init__(self, cover: GroundCover, theme: Theme, fine: bool = False) -> None:
        """With `fine` it has every pixel and every shade, for a picture that is to be enlarged."""
        self.cover, self.context, self.theme = cover, cover.context, theme
        self.torus = self.context.plane.torus
        # Even colours meet in sharp edges, which need every pixel too.
        self.stepped = theme.texture > 0 and not fine
        self.size = fields.grid_size(self.torus, 2 if self.stepped else 1)
        self.mediums = fields.sampled(self.context.medium_of_pixels, self.size)
        self.shading = Shading(cover, theme, self.size)
        self._whole, self._tone_step = (0, 0, *self.size), 1 if fine else _TONE_STEP

    def paint(self, palette: Palette) -> Image.Image:
        (image,) = self._coloured(palette, [self._whole])
        return self._exposed(image, self.masks, palette)

    def paint_parts(self, palette: Palette, boxes: list[Box]) -> Image.Image:
        """Black but for these boxes, which are in the map's own pixels."""
        scale = np.tile(np.divide(self.size, self.torus.size), 2)
        reaches = (np.rint(box * scale).astype(int) + np.array([-1, -1, 1, 1]) for box in boxes)
        cells = [tuple(each.clip(0, self.size * 2).tolist()) for each in reaches]
        whole = Image.new("RGB", self.size)
        for box, image in zip(cells, self._coloured(palette, cells), strict=True):
            masks = _masks(self.shading.tone(box), self._tone_step)
            whole.paste(self._exposed(image, masks, palette), box)
        return whole

    def summary(self, palette: Palette) -> Field:
        """A field for each channel and tone, in levels of 255, to compare two versions."""
        context = self.context
        colours = sum(
            np.moveaxis(self._colours(each, palette), -1, 0) * context.near(each)
            for each in context.shown_mediums
        )
        return np.vstack([colours, *([each * _LEVELS_A_TONE] for each in self.shading.summary)])

    @cached_property
    def tone(self) -> Field | None:
        """From -1, in deep shadow, to 1, in full light."""
        return self.shading.tone(self._whole)

    @cached_property
    def masks(self) -> dict[str, Image.Image]:
        return _masks(self.tone, self._tone_step)

    def _colours(self, medium: Medium, palette: Palette) -> NDArray[np.uint8]:
        """A medium's colours in every cell of the land's grid, even in those of other mediums."""

        def rgb(tint: Tint) -> Field:
            return np.array(palette.rgb(tint), np.float32)[:, None, None]

        colours = np.zeros((3, *self.cover.massif.shape), dtype=np.float32)
        for ground, share in self.cover.shares.items():
            if Terrain(ground.name).medium == medium:
                colours += rgb(ground) * share
        for wash in self.cover.washes:
            if wash.medium == medium:
                colours += (rgb(wash.tint) - colours) * wash.share
        return np.dstack(list(np.rint(colours).astype(np.uint8)))

    def _coloured(self, palette: Palette, boxes: list[Box]) -> list[Image.Image]:
        """Colours blend within land, water and rock, but not between them."""
        mediums = [_within(self.mediums, box) for box in boxes]
        images = [Image.new("RGB", (each.shape[1], each.shape[0])) for each in mediums]
        for medium in self.context.shown_mediums:
            colours = self._colours(medium, palette)
            for image, box, each in zip(images, boxes, mediums, strict=True):
                if (mask := each == MEDIUMS.index(medium)).any():
                    fine = fields.enlarged_image(colours, self.torus, self.size, box)
                    image.paste(fine, mask=Image.fromarray(mask))
        if not self.theme.texture:
            for image, box, each in zip(images, boxes, mediums, strict=True):
                self._fill_provinces(image, _within(self.context.owners, box), each, palette)
        return images

    def _fill_provinces(
        self,
        image: Image.Image,
        owners: NDArray[np.int16],
        mediums: NDArray[np.uint8],
        palette: Palette,
    ) -> None:
        """Each in one colour, but for its islets and ponds."""
        context = self.context
        colours = [palette.rgb(context.ground(id)) for id in range(len(context.terrains))]
        own = np.array([MEDIUMS.index(each) for each in context.mediums], np.uint8).take(owners)
        filled = Image.fromarray(np.array(colours, np.uint8).take(owners, axis=0))
        image.paste(filled, mask=Image.fromarray(own == mediums))

    def _exposed(
        self, image: Image.Image, masks: dict[str, Image.Image], palette: Palette
    ) -> Image.Image:
        for name, mask in masks.items():
            image.paste(image.point(_exposure(name, palette)), mask=mask)
        return image.point(_STEPPED * 3) if self.stepped else image.point(_UNSTEPPED * 3)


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
