"""Labels as SVG text, which stays editable and lies where the raster's letters do."""

import re

import numpy as np

from mapgen.art.painters.lettering import BASELINE, SANS, Face, Word, family_of
from mapgen.art.painters.svg.document import Document, Element
from mapgen.art.scene.palette import Palette
from mapgen.model.torus import Torus


def _own_family(font: str | None) -> str:
    return re.sub(r"[^\w -]", "", family_of(font) or "") if font else ""


def font_families(face: Face, font: str | None) -> str:
    """Times stands in for the serif faces, since it is a little narrower than they are."""
    names = [_own_family(font), face.family, "" if face is SANS else "Times New Roman"]
    generic = "sans-serif" if face is SANS else "serif"
    return "".join(f"'{name}', " for name in names if name) + generic


class TextWriter:
    def __init__(self, document: Document, torus: Torus, palette: Palette, font: str | None):
        self.document, self.torus, self.palette, self.font = document, torus, palette, font

    def style(self, size: float, colour: str) -> dict[str, object]:
        return {
            "font_size": round(size * (1 if _own_family(self.font) else SANS.em), 1),
            "font_family": font_families(SANS, self.font),
            "font_weight": "bold",
            "text_anchor": "middle",
            "fill": self.palette.hex(colour),
            "stroke": self.palette.hex("paper"),
            "stroke_width": round(size / 5, 1),
            "paint_order": "stroke",
        }

    def write(self, parent: Element, words: list[Word], size: float, **style: object) -> None:
        places = np.array([(word.x, word.y) for word in words])
        reach = np.array([len(words[0].text) * 0.4 + 1, 1]) * size
        for shift in self.torus.ghosts([places - reach, places + reach]):
            for word, (x, y) in zip(words, places + shift, strict=True):
                self.document.text(
                    parent,
                    word.text,
                    x=f"{round(x, 1):g}",
                    y=f"{y + BASELINE * size:.1f}",
                    transform=f"rotate({word.turn:.1f} {x:.1f} {y:.1f})" if word.turn else None,
                    **style,
                )
