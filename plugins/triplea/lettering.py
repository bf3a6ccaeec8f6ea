"""Text as pictures. The engine's own lettering is thin and black, and has only the ASCII names."""

import textwrap
import unicodedata
from functools import cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

INK, PAPER = "#2b2118", "#fbf4df"
_SEA_INK, _SEA_HALO = "#eaf6fb", "#1f4a6b"
_FONT = files("mapgen") / "fonts" / "AlegreyaSans-Bold.ttf"
_SIZES = (19, 17, 15)
_HALO = 2


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.FreeTypeFont(str(_FONT), size, layout_engine=ImageFont.Layout.BASIC)


def can_letter(text: str) -> bool:
    """A font draws every letter that it lacks alike."""
    lacking = bytes(font(16).getmask("\U0010ffff"))
    letters = unicodedata.normalize("NFC", "".join(text.split()))
    return all(each.isprintable() and bytes(font(16).getmask(each)) != lacking for each in letters)


def name_picture(name: str, widest: float, at_sea: bool) -> Image.Image:
    """As large as fits, on one line or two."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    two_lines = min(
        ("\n".join(lines) for lines in _wrappings(name) if len(lines) <= 2),
        key=lambda text: max(map(len, text.split("\n"))),
    )
    for size in _SIZES:
        for text in (name, two_lines):
            picture = _lettered(text, size, at_sea)
            if picture.width <= widest:
                return picture
    return picture


def _wrappings(name: str) -> list[list[str]]:
    return [textwrap.wrap(name, width, break_long_words=False) for width in range(1, len(name) + 1)]


def _lettered(text: str, size: int, at_sea: bool) -> Image.Image:
    ink, halo = (_SEA_INK, _SEA_HALO) if at_sea else (INK, PAPER)
    picture = Image.new("RGBA", (size * (len(text) + 2), size * 4), halo + "00")
    # The halos would close this typeface's narrow spaces.
    ImageDraw.Draw(picture).multiline_text(
        (size, size // 2),
        text.replace(" ", "  "),
        ink,
        font(size),
        spacing=-4,
        align="center",
        stroke_width=_HALO,
        stroke_fill=halo,
    )
    return picture.crop(picture.getbbox())
