"""The raster painter: the picture that the game shows, and the same at any larger size."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapgen.art.caching import latest, once
from mapgen.art.painters.canvas import Canvas
from mapgen.art.painters.coverage import Coverage, cover, tint_pixels
from mapgen.art.painters.ground import Ground
from mapgen.art.painters.lettering import family_of, missing_letters
from mapgen.art.painters.stamps import Stamp, sprite_stamp, stamp_of
from mapgen.art.painters.typesetting import set_labels
from mapgen.art.scene.compose import compose, context_for, ground_cover, natural_layers
from mapgen.art.scene.context import MEDIUMS, SceneContext
from mapgen.art.scene.cropping import cropped
from mapgen.art.scene.description import (
    Layer,
    Scene,
    Sprite,
    Sprites,
    Stroke,
    Strokes,
    drawing_of,
)
from mapgen.art.scene.palette import Palette
from mapgen.art.scene.shifting import decorations_in, scene_in
from mapgen.art.theme import load_theme
from mapgen.geometry import fields
from mapgen.geometry.fields import Box
from mapgen.model.decorations import Label, Shape
from mapgen.model.plane import Plane
from mapgen.model.torus import Torus
from mapgen.model.world import World

ABOVE_GROUND_SHAPES = "outlines"
"""The lowest layer that covers a shape which lies on the ground."""


def paint(world: World, plane: Plane, image: str = "default", winter: bool = False) -> Image.Image:
    """A new RGB image of the plane, without a pure white pixel.

    `image` is one of `compose.TERRAIN_IMAGES`: the map as it is, or with its terrain changed.
    """
    return artwork(world, plane, image).paint(winter)


def game_artwork(world: World, plane: Plane, image: str = "default") -> "Artwork":
    """For the pictures that players get: without the secret decorations."""
    art = artwork(world, plane, image)
    public = [each for each in art.plane.decorations if not each.secret]
    return art if len(public) == len(art.plane.decorations) else art.showing(art.scene, public)


def artwork(world: World, plane: Plane, image: str = "default") -> "Artwork":
    def make() -> Artwork:
        art = Artwork(world, context_for(world, plane, image))
        art.cover.context.land.forget_the_searches()
        return art

    if image == "default":
        return once(world, ("artwork", plane), make)
    return latest(world, "other artwork", (plane, image), make)


def warn_of_missing_letters(world: World, texts: Iterable[str], font: str | None) -> None:
    if missing := missing_letters(" ".join(texts), font):
        shown = "".join(dict.fromkeys(missing))[:8]
        world.warn(f"the pictures' font lacks letters such as {shown}; give the theme a `font`")


class _Drawn(NamedTuple):
    """A layer as pixels that still lack their colours."""

    layer: Layer
    lines: Iterable[tuple[Strokes, Coverage]]
    stamps: Iterable[Stamp]


class Artwork:
    """All of a picture but its colours, which is what the seasons and the SVG share."""

    def __init__(self, world: World, context: SceneContext) -> None:
        self.plane, self.theme = context.plane, load_theme(world.theme)
        self.owners, self.cover = context.owners, ground_cover(context, self.theme)
        self.ground = Ground(self.cover, self.theme)
        self.font = self.theme.font
        if self.font and family_of(self.font) is None:
            world.warn(f"cannot read the theme's font {self.font}, so the usual one stands in")
            self.font = None
        self.labels = set_labels(self.plane, self.font)
        warn_of_missing_letters(
            world, (each.label.text for each in self.labels.values()), self.font
        )
        self._prepared: dict[bool, Future[Canvas]] = {}
        # These are shared with the copies that `showing` makes.
        self._drawn_layers: dict[str, _Drawn] = {}
        self._grounds: dict[bool, Image.Image] = {}

    # These are made when first needed, so that `preparing_grounds` can begin before them.
    @cached_property
    def nature(self) -> list[Layer]:
        return natural_layers(self.cover, self.theme)

    @cached_property
    def scene(self) -> Scene:
        return compose(self.cover, self.nature, self.theme)

    def showing(self, scene: Scene, decorations: list[Shape | Label]) -> "Artwork":
        """The same ground, with other things on it. A layer that differs needs another name."""
        other = copy(self)
        other.scene, other.plane, other._prepared = scene, copy(self.plane), {}
        other.plane.decorations = decorations
        other.labels = set_labels(other.plane, self.font)
        vars(other).pop("_summer", None)
        return other

    def paint(self, winter: bool) -> Image.Image:
        """A new RGB image."""
        return self.painted(winter).convert("RGB")

    def painted(self, winter: bool) -> Image.Image:
        """The canvas itself, in RGBX, for those who shrink it or convert it on another core."""
        return self._painted(winter=True) if winter else self._summer

    @cached_property
    def _summer(self) -> Image.Image:
        """Kept for the preview."""
        return self._painted(winter=False)

    def _painted(self, winter: bool) -> Image.Image:
        layers, palette = self._layers, Palette(self.theme, winter)
        canvas = (
            self._prepared.pop(winter).result()
            if winter in self._prepared
            else self._ground_canvas(winter)
        )
        self._finish(canvas, layers, self.scene.standing, palette)
        return Image.frombuffer("RGBX", canvas.torus.size, canvas.pixels, "raw", "RGBX", 0, 1)

    @contextmanager
    def preparing_grounds(self, seasons: Iterable[bool]) -> Iterator[None]:
        """Another core paints the ground of these seasons, for the calls of `paint` within."""
        with ThreadPoolExecutor(1) as pool:
            self._prepared = {
                winter: pool.submit(self._ground_canvas, winter) for winter in seasons
            }
            yield
        self._prepared = {}

    def _ground_canvas(self, winter: bool) -> Canvas:
        if winter not in self._grounds:
            self._grounds[winter] = self.ground.paint(Palette(self.theme, winter))
        return Canvas(self.plane.torus, 1, self._grounds[winter])

    def paint_parts(self, winter: bool, boxes: list[Box]) -> list[Image.Image]:
        """What `paint` would give in each of these boxes."""
        palette, torus = Palette(self.theme, winter), self.plane.torus
        canvas = Canvas(torus, 1, self.ground.paint_parts(palette, boxes), boxes)
        scene = cropped(self.scene, boxes, winter)
        layers = [self._drawn(layer, torus, 1) for layer in scene.layers]
        image = self._finish(canvas, layers, scene.standing, palette)
        return [image.crop(box).convert("RGB") for box in boxes]

    def paint_enlarged(self, winter: bool, size: tuple[int, int]) -> Image.Image:
        """Lines, sprites and letters are drawn anew at this size. Nothing of it is kept."""
        palette, zoom = Palette(self.theme, winter), size[0] / self.plane.torus.width
        torus = replace(self.plane.torus, width=size[0], height=size[1])
        ground = Ground(self.cover, self.theme, fine=True).paint(palette)
        layers = [self._drawn(layer, torus, zoom) for layer in self.scene.layers]
        canvas = Canvas(torus, zoom, ground)
        return self._finish(canvas, layers, self.scene.standing, palette).convert("RGB")

    def paint_cropped(self, winter: bool, size: tuple[int, int], box: Box) -> Image.Image:
        """One box of the plane, which may span a seam, drawn anew at this size."""
        palette, zoom = Palette(self.theme, winter), size[0] / (box[2] - box[0])
        whole, torus = self.plane.torus, Torus(*size, wrap_x=False, wrap_y=False)
        part = self.showing(scene_in(self.scene, box), [])
        part.plane.torus = replace(torus, width=box[2] - box[0], height=box[3] - box[1])
        part = part.showing(part.scene, decorations_in(self.plane.decorations, whole, box))
        part._mediums = fields.cut(self._mediums, whole, box)
        ground = np.asarray(Ground(self.cover, self.theme, fine=True).paint(palette))
        canvas = Canvas(torus, zoom, Image.fromarray(fields.cut(ground, whole, box)))
        layers = [part._drawn(layer, torus, zoom) for layer in part.scene.layers]
        return part._finish(canvas, layers, part.scene.standing, palette).convert("RGB")

    @cached_property
    def _mediums(self) -> NDArray[np.uint8]:
        return self.cover.context.medium_of_pixels

    @property
    def _layers(self) -> list[_Drawn]:
        for layer in self.scene.layers:
            if layer.name not in self._drawn_layers:
                _, lines, stamps = self._drawn(layer, self.plane.torus, 1)
                self._drawn_layers[layer.name] = _Drawn(layer, list(lines), list(stamps))
        return [self._drawn_layers[layer.name] for layer in self.scene.layers]

    def _drawn(self, layer: Layer, torus: Torus, zoom: float) -> _Drawn:
        lines = ((each, self._coverage(each, torus, zoom)) for each in layer.strokes if each.lines)
        stamps = (stamp_of(drawing, zoom, 2) for drawing in layer.drawings)
        return _Drawn(layer, lines, stamps)

    def _coverage(self, strokes: Strokes, torus: Torus, zoom: float) -> Coverage:
        lines = [Stroke(points * zoom, width * zoom) for points, width, *_ in strokes.lines]
        dash = strokes.dash and (strokes.dash[0] * zoom, strokes.dash[1] * zoom)
        coverage = cover(lines, torus, dash)
        if strokes.only_on is None:
            return coverage
        pixels, (height, width) = coverage.pixels, self._mediums.shape
        if zoom != 1:  # the map's own pixels are fine enough, since a coast's ink hides their edge
            rows, columns = np.divmod(pixels, torus.width)
            pixels = rows * height // torus.height * width + columns * width // torus.width
        return coverage.where(self._mediums.take(pixels) == MEDIUMS.index(strokes.only_on))

    def _finish(
        self,
        canvas: Canvas,
        layers: list[_Drawn],
        sprites: Sprites,
        palette: Palette,
    ) -> Image.Image:
        for drawn in (each for each in layers if not each.layer.above_sprites):
            if drawn.layer.name == ABOVE_GROUND_SHAPES:
                for shape in ground_shapes(self.plane):
                    canvas.shape(shape, palette)
            _paint_layer(canvas, drawn, palette)
        self._stamp_sprites(canvas, sprites, palette)
        for drawn in (each for each in layers if each.layer.above_sprites):
            _paint_layer(canvas, drawn, palette)
        for index, decoration in enumerate(self.plane.decorations):
            if index in self.labels:
                canvas.label(self.labels[index], palette, self.font)
            elif isinstance(decoration, Shape) and not decoration.on_ground:
                canvas.shape(decoration, palette)
        return canvas.image

    def _stamp_sprites(self, canvas: Canvas, sprites: Sprites, palette: Palette) -> None:
        zoom, paste = canvas.zoom, canvas.image.paste
        pictures = {
            choice: self._coloured(sprites.designs[choice], zoom, palette)
            for choice in set(sprites.choices.tolist())
        }
        feet = np.rint(sprites.feet.T * zoom).astype(int).tolist()
        for choice, x, y in zip(sprites.choices.tolist(), *feet, strict=True):
            image, left, top = pictures[choice]
            paste(image, (x + left, y + top), image)

    def _coloured(
        self, design: tuple[Sprite, float], zoom: float, palette: Palette
    ) -> tuple[Image.Image, int, int]:
        """Its picture, and where the left and top of that lie from its foot."""
        sprite, scale = design
        if zoom != 1:
            stamp = stamp_of(drawing_of(sprite), scale * zoom, 4 if zoom < 3 else 2)
            return stamp.coloured(palette), stamp.left, stamp.top
        stamp, purpose = sprite_stamp(sprite, scale), ("sprite", sprite, scale, palette.winter)
        image = self.scene.context.once(purpose, lambda: stamp.coloured(palette))
        return image, stamp.left, stamp.top


def _paint_layer(canvas: Canvas, layer: _Drawn, palette: Palette) -> None:
    for strokes, coverage in layer.lines:
        if palette.winter or not strokes.winter_only:
            tint_pixels(canvas.pixels, coverage, palette.rgb(strokes.tint), strokes.tint.opacity)
    for stamp in layer.stamps:
        canvas.paste(stamp.coloured(palette), stamp.left, stamp.top)


def ground_shapes(plane: Plane) -> Iterator[Shape]:
    return (each for each in plane.decorations if isinstance(each, Shape) and each.on_ground)
