"""Labels as SVG text, which stays editable and lies where the raster's letters do."""

import re

import numpy as np

from mapgen.art.painters.lettering import BASELINE, SANS, Word, family_of
from mapgen.art.painters.svg.document import Document, Element
from mapgen.art.scene.palette import Palette
from mapgen.model.torus import Torus


class TextWriter:
    def __init__(self, document: Document, torus: Torus, palette: Palette, font: str | None):
        self.document, self.torus, self.palette = document, torus, palette
        own = re.sub(r"[^\w -]", "", family_of(font) or "") if font else ""
        self.families = "".join(f"'{name}', " for name in (own, SANS.family) if name) + "sans-serif"
        self.em = 1 if own else SANS.em

    def write(self, parent: Element, words: list[Word], size: float, colour: str) -> None:
        places = np.array([(word.x, word.y) for word in words])
        reach = np.array([len(words[0].text) * 0.4 + 1, 1]) * size
        for shift in self.torus.ghosts([places - reach, places + reach]):
            for word, (x, y) in zip(words, places + shift, strict=True):
                self.document.text(
                    parent,
                    word.text,
                    x=f"{x:.1f}",
                    y=f"{y + BASELINE * size:.1f}",
                    transform=f"rotate({word.turn:.1f} {x:.1f} {y:.1f})" if word.turn else None,
                    font_size=round(size * self.em, 1),
                    font_family=self.families,
                    font_weight="bold",
                    text_anchor="middle",
                    fill=self.palette.hex(colour),
                    stroke=self.palette.hex("paper"),
                    stroke_width=round(size / 5, 1),
                    paint_order="stroke",
                )
