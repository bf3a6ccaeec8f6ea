"""What an atlas adds to the SVG: each country, town and label as an object with its name."""

from base64 import b64encode
from dataclasses import replace
from pathlib import Path

import numpy as np

from mapgen.art.atlas.description import BAND_STEPS, Atlas, Figure, PlacedLabel
from mapgen.art.atlas.setting import SPACE
from mapgen.art.painters.svg import paths
from mapgen.art.painters.svg.document import Document, Element
from mapgen.art.painters.svg.lines import LineWriter
from mapgen.art.painters.svg.text import font_families
from mapgen.art.scene.palette import Palette
from mapgen.geometry import curves
from mapgen.model.places import COUNTRY
from mapgen.model.torus import Points

_OWN_SPACE = 0.19  # the width of the faces' space, in sizes
_SPARE_PATH = 0.35  # of a label's length at each end, for a longer name or a wider font
# Browsers space the last letter too, which shifts a centred text, and editors do not.
_TRAILING = 0.2
_LAYER_NAMES = {"country": "countries"}


def overlay_svg(atlas: Atlas) -> str:
    """The atlas without its painting, on a clear ground."""
    document = Document(atlas.page.size, atlas.page.box, "Atlas")
    writer = AtlasWriter(document, atlas)
    writer.tints()
    writer.overlay()
    return str(document)


class AtlasWriter:
    def __init__(self, document: Document, atlas: Atlas) -> None:
        self.document, self.atlas, self.palette = document, atlas, Palette(atlas.art.theme)
        # What the atlas holds lies on its page already, so it needs no copies across a seam.
        _, _, right, bottom = atlas.page.box
        unwrapped = replace(
            atlas.page.torus, width=right, height=bottom, wrap_x=False, wrap_y=False
        )
        self.lines = LineWriter(document, unwrapped, self.palette, 0)

    def _layer(self, name: str, **attributes: str) -> Element:
        return self.document.layer(name, pointer_events="none", **attributes)

    def tints(self) -> None:
        """They go on the ground. A band is the inner half of strokes round a copy of its shape."""
        document = self.document
        if self.atlas.areas:
            layer = self._layer("countries", fill_rule="evenodd")
        for region, colour, edge, polygons, opacity, band in self.atlas.areas:
            name = document.unique_id("country" if region.kind == COUNTRY else "region")
            group = document.group(layer, region.name, id=name, fill=colour, fill_opacity=opacity)
            data = "".join(paths.polyline(ring) + "z" for each in polygons for ring in each)
            document.path(group, data, id=f"{name}-shape", clip_rule="evenodd")
            document.place(
                document.add(document.defs, "clipPath", id=f"in-{name}"), f"{name}-shape"
            )
            strokes = document.add(
                group, "g", fill="none", stroke=edge, clip_path=f"url(#in-{name})"
            )
            document.label(strokes, "Band")
            for share, strength in BAND_STEPS:
                paint = {"stroke_width": round(2 * share * band, 1), "stroke_opacity": strength}
                document.add(strokes, "use", f"#{name}-shape", **paint)

    def overlay(self) -> None:
        atlas = self.atlas
        if atlas.frontiers:
            self.lines.write(self._layer("frontiers"), atlas.frontiers)
        if atlas.marks:
            layer = self._layer("towns")
            for mark in atlas.marks:
                self._figure(layer, mark, self.document.unique_id("mark"))
        if atlas.labels:
            layer, kinds = self._layer("labels"), {}
            for label in atlas.labels:
                if label.kind not in kinds:
                    name = _LAYER_NAMES.get(label.kind, f"{label.kind}s").capitalize()
                    kinds[label.kind] = self.document.layer(
                        self.document.unique_id("labels"), layer, name
                    )
                self._label(kinds[label.kind], label)
        if atlas.furniture:
            layer = self._layer("furniture")
            for figure in atlas.furniture:
                self._figure(layer, figure, figure.name.lower())
        self._embed_fonts()

    def _figure(self, parent: Element, figure: Figure, name: str) -> None:
        group = self.document.group(parent, figure.name, id=name)
        for drawing in figure.drawings:
            self.lines.drawing(group, drawing)
        for label in figure.labels:
            self._label(group, label)

    def _label(self, parent: Element, label: PlacedLabel) -> None:
        if all(len(baseline) == 2 for _, baseline in label.lines):
            self._straight(self._text(parent, label), label)
            return
        # Inkscape garbles a text that has several paths, so each bent line is a text of its own.
        if len(label.lines) > 1:
            parent = self.document.group(parent, label.text)
        for line, baseline in label.lines:
            self._bent(self._text(parent, label), line, baseline, label.tracking)

    def _text(self, parent: Element, label: PlacedLabel) -> Element:
        """An empty text in the label's style."""
        document, (face, colour, halo, _, wider) = self.document, label.style
        font = self.atlas.art.font  # a theme's own has one style, in the PNG too
        text = document.text(
            parent,
            "",
            id=document.unique_id("label"),
            font_family=font_families(face, font),
            font_size=round(label.size, 2),
            font_weight=None if font else face.weight,
            font_style="italic" if face.italic and not font else None,
            letter_spacing=round(label.tracking, 2) or None,
            word_spacing=round((SPACE - _OWN_SPACE) * label.size, 2),
            text_anchor="middle",
            fill=self.palette.hex(colour),
        )
        document.label(text, label.text)
        if halo:
            document.set(
                text,
                stroke=self.palette.hex(halo),
                stroke_opacity=halo.opacity,
                stroke_width=round(wider * label.size / 3.8, 1),
                paint_order="stroke",
            )
        return text

    def _straight(self, text: Element, label: PlacedLabel) -> None:
        x, y = label.middle
        if label.turn:
            self.document.set(
                text, transform=f"rotate({np.degrees(label.turn):.1f} {x:.1f} {y:.1f})"
            )
        down = np.array([-np.sin(label.turn), np.cos(label.turn)])
        for line, baseline in label.lines:
            below = (baseline.mean(axis=0) - label.middle) @ down
            at = {"x": f"{x + _TRAILING * label.tracking:.1f}", "y": f"{y + below:.1f}"}
            self.document.span(text, line, **at)

    def _bent(self, text: Element, line: str, baseline: Points, tracking: float) -> None:
        name = self.document.unique_id("baseline")
        data = paths.arc(baseline[[0, len(baseline) // 2, -1]], _SPARE_PATH)
        self.document.path(self.document.defs, data, id=name)
        length = curves.distances_along(baseline)[-1] * (1 + 2 * _SPARE_PATH)
        self.document.span(
            text, line, name, startOffset=f"{50 + 100 * _TRAILING * tracking / length:.1f}%"
        )

    def _embed_fonts(self) -> None:
        """For browsers. An editor uses the fonts that are installed."""
        figures = [label for each in self.atlas.furniture for label in each.labels]
        faces = sorted({label.style.face for label in self.atlas.labels + figures})
        rules = [
            f"@font-face{{font-family:{face.family};font-weight:{face.weight};"
            f"font-style:{'italic' if face.italic else 'normal'};"
            f"src:url(data:font/ttf;base64,{b64encode(Path(face.path).read_bytes()).decode()})}}"
            for face in faces
        ]
        if rules:
            # Inkscape skips this block. It would print a bare rule, whole, as a warning.
            block = f"@supports (display:block){{{''.join(rules)}}}"
            self.document.add(self.document.defs, "style", block)
