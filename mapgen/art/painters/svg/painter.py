"""A scene as an SVG in named layers."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mapgen.art.atlas.description import Atlas
from mapgen.art.atlas.layout import lay_out
from mapgen.art.atlas.options import AtlasOptions
from mapgen.art.painters.lettering import Word
from mapgen.art.painters.raster import ABOVE_GROUND_SHAPES, ground_shapes
from mapgen.art.painters.svg import paths
from mapgen.art.painters.svg.atlas import AtlasWriter
from mapgen.art.painters.svg.document import Document, Element
from mapgen.art.painters.svg.lines import MEDIUM_NAMES, LineWriter
from mapgen.art.painters.svg.paths import contours
from mapgen.art.painters.svg.sprites import write_sprites
from mapgen.art.painters.svg.text import TextWriter
from mapgen.art.scene.borders import FAINT_BORDERS
from mapgen.art.scene.context import MEDIUMS
from mapgen.art.scene.description import Layer
from mapgen.art.scene.palette import Palette, Tint
from mapgen.dominions.numbering import numbers
from mapgen.geometry import fields
from mapgen.model.decorations import Shape
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.invariants import plain_data
from mapgen.model.kinds import Climate, Medium, Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

_WRAPS = {(True, True): "both", (True, False): "x", (False, True): "y", (False, False): "none"}
_BLENDS = {Medium.LAND: 7, Medium.SEA: 14}
# The tone at which each step of light or shadow begins, and its opacity.
_SHADES = {"light": {0.07: 0.11}, "shadow": {0.06: 0.06, 0.2: 0.12}}
_WASH_STEPS = (0.08, 0.24, 0.4, 0.56, 0.72, 0.88)  # the shares at which a wash deepens
_MOST_IN_DETAIL = 1500  # provinces: a larger map is written shorter, and its tints traced roughly
_MARGIN = 3  # cells round a traced field, so that a blur finds colour beyond the picture's edge


def svg(world: World, plane: Plane, options: AtlasOptions | None = None) -> str:
    return _Painter(world, plane, lay_out(world, plane, options or AtlasOptions())).paint()


def _json(data: dict[str, Any]) -> str | None:
    """In ASCII, so that no character is one that XML forbids."""
    return json.dumps(data, default=plain_data) if data else None


class _Painter:
    def __init__(self, world: World, plane: Plane, atlas: Atlas) -> None:
        art, self.atlas = atlas.art, atlas
        self.plane, self.art, self.torus = plane, art, plane.torus
        self.palette, self.unit = Palette(art.theme), art.scene.context.unit
        self.numbers = numbers(plane)
        self.roughness = float(np.clip(len(plane.provinces) / _MOST_IN_DETAIL, 1, 4))
        self.rings = [plane.rings(each) for each in plane.provinces]
        self.shifts = [
            self.torus.ghosts(
                np.concatenate([piece.line for ring in own for piece in ring]), 40 * self.unit
            )
            for own in self.rings
        ]
        self.document = Document(
            atlas.page.size,
            atlas.page.box,
            world.name,
            data_size="{} {}".format(*self.torus.size) if atlas.page.region else None,
            data_wrap=_WRAPS[self.torus.wraps],
            data_world=_json(world.data),
            data_plane=_json(plane.data),
        )
        self.add = self.document.add
        self.text = TextWriter(self.document, self.torus, self.palette, art.font)
        self.lines = LineWriter(self.document, self.torus, self.palette, 50 * self.unit)
        self._layers: list[Element] = []

    def paint(self) -> str:
        scene, atlas = self.atlas.scene, AtlasWriter(self.document, self.atlas)
        self._provinces()
        self._blend()
        if self.art.ground.tone is not None:
            self._relief(self.art.ground.tone)
        for layer in scene.layers:
            if layer.name == ABOVE_GROUND_SHAPES:
                self._repeat_across_seams()
                atlas.tints()
                on_ground = self._layer("ground")
                for shape in ground_shapes(self.plane):
                    self._shape(on_ground, shape)
            if not layer.above_sprites:
                self._flat_layer(layer)
        write_sprites(self.document, self.lines, self._layer("sprites"), scene.sprites)
        for layer in scene.layers:
            if layer.above_sprites:
                self._flat_layer(layer)
        self._decorations()
        self._repeat_across_seams()
        atlas.overlay()
        self._names()
        return str(self.document)

    def _layer(self, name: str, **attributes: Any) -> Element:
        """A layer that lets the pointer through to the provinces and their titles."""
        self._layers.append(self.document.layer(name, pointer_events="none", **attributes))
        return self._layers[-1]

    def _repeat_across_seams(self) -> None:
        """Where a crop reaches beyond a seam, it shows copies of the latest layers there."""
        layers, self._layers, (width, height) = self._layers, [], self.torus.size
        _, _, right, bottom = self.atlas.page.box
        shifts = [(x, y) for x in range(0, right, width) for y in range(0, bottom, height)]
        if len(shifts) == 1:
            return
        name = self.document.unique_id("seam")
        clip = self.add(self.document.defs, "clipPath", id=f"{name}-clip")
        self.document.path(clip, f"M0 0H{width}V{height}H0Z")
        copies = self.document.layer(name, label="Beyond the seam", pointer_events="none")
        for layer in layers:
            self.document.set(layer, clip_path=f"url(#{name}-clip)")
            for x, y in shifts[1:]:
                self.document.place(copies, layer["id"], x, y)

    def _provinces(self) -> None:
        layer, ground = self.document.layer("provinces"), self.art.scene.context.ground
        self._layers.append(layer)
        outline = paths.short_outline if self.roughness > 1 else paths.outline
        if isinstance(self.plane, ImportedPlane):  # some of its pixels may be nobody's
            frame = "M0 0H{}V{}H0Z".format(*self.torus.size)
            self.add(layer, "path", frame, fill=self.palette.hex("wall"))
        for province in sorted(self.plane.provinces, key=lambda each: self.numbers[each.id]):
            number, colour = self.numbers[province.id], self.palette.hex(ground(province.id))
            neighbours = sorted(self.numbers[each.id] for each in self.plane.neighbours(province))
            border_data = {
                str(self.numbers[each.other(province).id]): each.data
                for each in self.plane.around(province)
                if each.data
            }
            path = self.add(
                layer,
                "path",
                "".join(map(outline, self.rings[province.id])),
                id=f"province-{number}",
                fill=colour,
                stroke=colour,  # or a hairline of the background shows between neighbours
                data_number=number,
                data_x=province.x,
                data_y=province.y,
                data_terrain=province.terrain.value,
                data_size=province.size.value,
                data_neighbours=" ".join(map(str, neighbours)),
                data_start=province.start,
                data_throne="true" if province.throne else None,
                data_gate=province.gate,
                data_climate=None if province.climate == Climate.NORMAL else province.climate.value,
                data_look=self.art.scene.context.styles[province.id].look or None,
                data_province=_json(province.data),
                data_connections=_json(border_data),
            )
            self.document.entitle(path, f"{number} {province.name}".strip())
            for shift in self.shifts[province.id]:
                if shift.any():
                    self._copy(layer, province, shift)

    def _copy(self, parent: Element, province: Province, shift: Points) -> None:
        name = f"province-{self.numbers[province.id]}"
        self.document.place(parent, name, int(shift[0]), int(shift[1]))

    def _blend(self) -> None:
        """Within each medium's true shore: its provinces again, its cover and its washes.

        The provinces are copies, so that recolouring one recolours it here too.
        """
        layer, context = self._layer("blend", fill_rule="evenodd"), self.art.scene.context
        for medium, deviation in _BLENDS.items():
            name = MEDIUM_NAMES[medium]
            clip = self.add(self.document.defs, "clipPath", id=f"on-{name}")
            self.document.path(
                clip,
                self._land_outline if medium == Medium.LAND else self._outline_of(medium),
                clip_rule="evenodd",
            )
            if medium in context.shown_mediums:
                blur = self.art.theme.texture and self.document.blur(
                    f"blend-{name}", deviation * self.unit, self.torus.size
                )
                group = self.add(layer, "g", filter=blur or None, clip_path=f"url(#on-{name})")
                self._cover(group, medium)
                self._washes(group, medium)

    def _outline_of(self, medium: Medium) -> str:
        """To within a pixel or so, which the ink of the coast hides."""
        context = self.art.scene.context
        if medium not in context.shown_mediums:
            return "M0 0"
        if medium == Medium.SEA:
            return self._frame + self._land_outline + self._outline_of(Medium.WALL)
        shown = Image.fromarray(self.art.ground.mediums == MEDIUMS.index(medium)).convert("L")
        shares = shown.resize(fields.grid_size(self.torus, 4), Image.Resampling.BOX)
        return self._traced(np.asarray(shares), [127.5], sharp=True)[0] or "M0 0"

    @cached_property
    def _land_outline(self) -> str:
        return self._outline_of(Medium.LAND)

    @property
    def _frame(self) -> str:
        return "M-99-99H{}V{}H-99Z".format(*np.add(self.torus.size, 99))

    def _cover(self, parent: Element, medium: Medium) -> None:
        context = self.art.scene.context
        shares = {
            tint: share
            for tint, share in self.art.cover.shares.items()
            if Terrain(tint.name).medium == medium
        }
        commonest = max(shares, key=lambda tint: shares[tint].sum())
        self._fill(parent, self._frame, commonest)
        for province in self.plane.provinces:
            for shift in self.shifts[province.id] if context.mediums[province.id] == medium else ():
                self._copy(parent, province, shift)
        grounds = [context.ground(id) for id in range(len(context.terrains))]
        for tint, share in shares.items():
            elsewhere = np.array([each != tint for each in grounds])[context.land.owners]
            self._fill(parent, self._traced(share * elsewhere, [0.45], 2)[0], tint)

    def _washes(self, parent: Element, medium: Medium) -> None:
        size = fields.grid_size(self.torus, 20 * self.unit * self.roughness**0.75)
        for wash in (each for each in self.art.cover.washes if each.medium == medium):
            below, steps = 0.0, self._traced(fields.sampled(wash.share, size), _WASH_STEPS)
            for step, data in zip(_WASH_STEPS, steps, strict=True):
                reached = step + _WASH_STEPS[0]
                self._fill(parent, data, wash.tint.faded(round((reached - below) / (1 - below), 2)))
                below = reached

    def _relief(self, tone: fields.Field) -> None:
        size = min(fields.grid_size(self.torus, 7 * self.unit), self.art.ground.size)
        on_land = fields.sampled(self.art.ground.mediums, size) == MEDIUMS.index(Medium.LAND)
        tone = fields.sampled(tone, size)
        tone[(tone > 0) & ~on_land] *= 0.2  # pale light shows far more on dark water and rock
        blur = self.document.blur("soften", 2.2 * self.unit, self.torus.size)
        layer = self._layer("relief", filter=blur, fill_rule="evenodd")
        for name, sign in (("light", 1), ("shadow", -1)):
            steps = self._traced(tone * np.float32(sign), list(_SHADES[name]), 2)
            for data, opacity in zip(steps, _SHADES[name].values(), strict=True):
                self._fill(layer, data, Tint(name, opacity=opacity))

    def _traced(
        self, field: NDArray[Any], levels: Sequence[float], stride: int = 1, sharp: bool = False
    ) -> list[str]:
        """For each level, the path round all that lies above it, through every `stride`th point.

        Unless it must be `sharp`, it loses the detail that a blur would hide.
        """
        is_blurred = self.art.theme.texture and not sharp
        if stride > 1 and self.roughness > 2 and is_blurred:
            field, stride = np.asarray(Image.fromarray(field.astype(np.float32)).reduce(2)), 1
        cell = np.divide(self.torus.size, field.shape[::-1])
        tolerance = 1.2 * self.roughness * self.unit if is_blurred else 0.3
        padded = fields.padded(field.astype(np.float32), self.torus, _MARGIN)
        return [
            paths.rough_rings(
                [(ring[::stride] + 0.5 - _MARGIN) * cell for ring in rings], tolerance
            )
            for rings in contours(padded, levels)
        ]

    def _fill(self, parent: Element, data: str, tint: Tint) -> None:
        if data:
            self.document.path(parent, data, **self.lines.paint(tint, None))

    def _flat_layer(self, layer: Layer) -> None:
        group = self._layer("borders" if layer.name == FAINT_BORDERS else layer.name)
        self.lines.write(group, [each for each in layer.strokes if not each.winter_only])
        is_too_fine = layer.name == "fields" and self.roughness > 2
        for index, drawing in enumerate([] if is_too_fine else layer.drawings, 1):
            name = f"{layer.name}-{index}"
            self.lines.drawing(self.add(group, "g", id=name), drawing)
            for x, y in self.torus.ghosts([point for mark in drawing for point in mark.points], 4):
                if x or y:
                    self.document.place(group, name, int(x), int(y))

    def _decorations(self) -> None:
        layer = self._layer("decorations")
        for index, each in enumerate(self.plane.decorations):
            if label := self.art.labels.get(index):
                size, colour = label.label.size, label.label.colour
                self.text.write(layer, label.words, size, **self.text.style(size, colour))
            elif isinstance(each, Shape) and not each.on_ground:
                self._shape(layer, each)

    def _shape(self, parent: Element, shape: Shape) -> None:
        for shift in self.torus.ghosts(shape.points, shape.width):
            data = paths.polyline(np.add(shape.points, shift)) + ("Z" if shape.closed else "")
            data += "".join(f"{paths.polyline(np.add(hole, shift))}Z" for hole in shape.holes)
            for colour, width in ((shape.fill, None), (shape.stroke, shape.width)):
                if colour and width != 0:
                    paint = self.lines.paint(Tint(colour, opacity=shape.opacity), width)
                    self.add(parent, "path", data, fill_rule="evenodd", **paint)

    def _names(self) -> None:
        """Hidden, since the game writes names itself; an editor can show the layer."""
        size = max(17 * self.unit, 4)
        layer = self._layer("names", style="display:none", **self.text.style(size, "ink"))
        for province in self.plane.provinces:
            text = f"{self.numbers[province.id]} {province.name}".strip()[:200]
            self.text.write(layer, [Word(text, province.x, province.y)], size)
