"""One block of pixels that both numpy and Pillow draw on, at any multiple of a map's own size."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from mapgen.art.painters.coverage import cover, tint_pixels
from mapgen.art.painters.lettering import coloured, margin_for, text_mask
from mapgen.art.painters.typesetting import SetLabel
from mapgen.art.scene.description import Stroke
from mapgen.art.scene.palette import Palette, Rgb
from mapgen.geometry import fields
from mapgen.model.decorations import Shape
from mapgen.model.torus import Points, Torus

_FINEST_MASK = 24_000_000  # pixels: a larger shape gets less smoothing
_BAND = 64  # rows enlarged at a time, so that a huge picture is in memory only once


class Canvas:
    """Its methods take the map's own pixels, but for `paste`."""

    def __init__(
        self, torus: Torus, zoom: float, ground: Image.Image, boxes: Sequence[fields.Box] = ()
    ) -> None:
        """`torus` is already `zoom` times the map's. With `boxes`, only they get ground."""
        self.torus, self.zoom = torus, zoom
        self.pixels = np.empty(torus.width * torus.height, dtype=np.uint32)
        self.image = Image.frombuffer("RGBA", torus.size, self.pixels, "raw", "RGBA", 0, 1)
        self.image.readonly = 0  # or Pillow would draw on a copy
        for box in boxes or [(0, 0, *torus.size)]:
            self._enlarge(ground, box)

    def _enlarge(self, ground: Image.Image, part: fields.Box) -> None:
        """At the map's own size the ground's pixels are repeated, which keeps the files small."""
        (width, height), margin = self.torus.size, 0
        how = Image.Resampling.NEAREST if self.zoom == 1 else Image.Resampling.BILINEAR
        columns, all_rows = ground.size
        if self.zoom != 1:
            ground, margin = Image.fromarray(fields.padded(np.asarray(ground), self.torus, 1)), 1
        left, first, right, last = part
        x0, x1 = (margin + x * columns / width for x in (left, right))
        for top in range(first, last, _BAND):
            rows = min(_BAND, last - top)
            upper, lower = (margin + row * all_rows / height for row in (top, top + rows))
            band = ground.resize((right - left, rows), how, (x0, upper, x1, lower))
            # Opaque, since on a clear pixel Pillow lays even the faintest colour in full.
            self.image.paste(band.convert("RGBA"), (left, top))

    def paste(self, image: Image.Image, left: int, top: int) -> None:
        for x, y in self.torus.ghosts([(left, top), (left + image.width, top + image.height)]):
            self.image.paste(image, (left + int(x), top + int(y)), image)

    def shape(self, shape: Shape, palette: Palette) -> None:
        outline, *holes = (np.array(ring) * self.zoom for ring in (shape.points, *shape.holes))
        if shape.fill:
            for shift in self.torus.ghosts(outline):
                rings = [ring + shift for ring in (outline, *holes)]
                self._fill(rings, palette.rgb(shape.fill), shape.opacity)
        if shape.stroke and shape.width:
            lines = [_closed(outline) if shape.closed else outline, *map(_closed, holes)]
            coverage = cover([Stroke(line, shape.width * self.zoom) for line in lines], self.torus)
            tint_pixels(self.pixels, coverage, palette.rgb(shape.stroke), shape.opacity)

    def _fill(self, rings: list[Points], colour: Rgb, opacity: float) -> None:
        low = np.clip(np.floor(rings[0].min(axis=0)), 0, self.torus.size).astype(int)
        high = np.clip(np.ceil(rings[0].max(axis=0)), 0, self.torus.size).astype(int)
        if (high > low).all():
            fineness = int(np.clip(math.sqrt(_FINEST_MASK / (high - low).prod()), 1, 4))
            mask = Image.new("L", tuple(((high - low) * fineness).tolist()))
            for index, ring in enumerate(rings):
                outline = ((ring - low) * fineness).ravel().tolist()
                ImageDraw.Draw(mask).polygon(outline, 0 if index else round(255 * opacity))
            self.image.paste((*colour, 255), tuple(low.tolist()), mask.reduce(fineness))

    def label(self, label: SetLabel, palette: Palette, font: str | None) -> None:
        size, masks = label.label.size * self.zoom, []
        for text, x, y, turn in label.words:
            mask = text_mask(text, size, margin_for(size), font)
            if turn:
                mask = mask.rotate(-turn, Image.Resampling.BICUBIC, expand=True)
            corner = np.multiply((x, y), self.zoom) - np.divide(mask.size, 2)
            masks.append((mask, np.rint(corner).astype(int)))
        # One mask for all the letters, or each one's halo would cover the one before.
        low = np.min([corner for _, corner in masks], axis=0)
        high = np.max([corner + mask.size for mask, corner in masks], axis=0)
        letters = Image.new("L", tuple((high - low).tolist()))
        for mask, corner in masks:
            letters.paste(255, tuple((corner - low).tolist()), mask)
        image = coloured(letters, size, palette.rgb(label.label.colour), palette.rgb("paper"))
        self.paste(image, *low.tolist())


def _closed(ring: Points) -> Points:
    return np.concatenate([ring, ring[:1]])
