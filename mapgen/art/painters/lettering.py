"""Text on rasters, in a typeface that is installed with mapgen, or else in a theme's own."""

import unicodedata
from functools import lru_cache
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from mapgen.art.scene.palette import Rgb

FAMILY = "Alegreya Sans"
_BUILT_IN = str(files("mapgen") / "fonts" / "AlegreyaSans-Bold.ttf")
BUILT_IN_EM = 1.14  # its letters are small for their size
BASELINE = 0.32  # below the middle of a line, in sizes
_LINE_HEIGHT = 1.3
_IN_NO_FONT, _BOX = "\U0010ffff", "\u25a1"
_SOLID = [min(level * 10, 255) for level in range(256)]


@lru_cache(maxsize=64)
def _font(path: str, size: float) -> ImageFont.FreeTypeFont:
    if path == _BUILT_IN:  # the one layout that every machine has, so that all give the same bytes
        basic = ImageFont.Layout.BASIC
        return ImageFont.FreeTypeFont(path, size * BUILT_IN_EM, layout_engine=basic)
    return ImageFont.FreeTypeFont(path, size)


def family_of(font: str) -> str | None:
    """The name of the typeface in a file, or None if it cannot be read."""
    try:
        return _font(font, 16).getname()[0] or ""
    except OSError:
        return None


@lru_cache(maxsize=4096)
def _has(path: str, letter: str) -> bool:
    """A font draws every letter that it lacks alike."""
    font = _font(path, 16)
    own, lacking = (
        (bytes(font.getmask(each)), font.getlength(each)) for each in (letter, _IN_NO_FONT)
    )
    return own != lacking or letter == " "


def one_line(text: str) -> str:
    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(each for each in spaced if unicodedata.category(each) not in ("Cc", "Cs"))


def _runs(text: str, font: str | None) -> list[tuple[str, str]]:
    """The stretches of a text, each with the file that letters it."""
    line = one_line(text).translate(dict.fromkeys(map(ord, missing_letters(text, font)), _BOX))
    by_file = groupby(line, lambda each: font if font and _has(font, each) else _BUILT_IN)
    runs = []
    for path, letters in by_file:
        if path == _BUILT_IN:
            # It has no kerning, so each letter is drawn once and used again. Halos would close
            # its narrow spaces.
            runs += [(path, letter.replace(" ", "  ")) for letter in letters]
        else:
            runs.append((path, "".join(letters)))
    return runs


class _Glyphs(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    """From the baseline."""
    advance: float


@lru_cache(maxsize=1024)
def _glyphs(path: str, size: float, run: str) -> _Glyphs:
    font = _font(path, size)
    left, top, right, bottom = map(int, font.getbbox(run, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), run, 255, font, anchor="ls")
    return _Glyphs(mask, left, top, font.getlength(run))


def missing_letters(text: str, font: str | None = None) -> str:
    paths = [font, _BUILT_IN] if font else [_BUILT_IN]
    return "".join(each for each in one_line(text) if not any(_has(path, each) for path in paths))


def _fineness(size: float) -> int:
    """Small text is drawn large and reduced, since at its own size it is spaced unevenly."""
    return 2 if size < 32 else 1


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, font: str | None = None) -> float:
    fineness = _fineness(size)
    runs = _runs(text, font)
    return sum(_glyphs(path, size * fineness, run).advance for path, run in runs) / fineness


def text_mask(text: str, size: float, margin: int, font: str | None = None) -> Image.Image:
    """The text as a mask, in whose middle lies the middle of the line."""
    fineness = _fineness(size)
    width = round(text_width(text, size, font)) + 2 * margin
    height = round(_LINE_HEIGHT * size) + 2 * margin
    mask = Image.new("L", (width * fineness, height * fineness))
    x, baseline = float(margin * fineness), round(height / 2 + BASELINE * size) * fineness
    for path, run in _runs(text, font):
        glyphs = _glyphs(path, size * fineness, run)
        mask.paste(255, (round(x) + glyphs.left, baseline + glyphs.top), glyphs.mask)
        x += glyphs.advance
    return mask.reduce(fineness)


def halo_reach(size: float) -> float:
    return max(size / 13, 1)


def margin_for(size: float) -> int:
    return round(2 * halo_reach(size)) + 1


def coloured(letters: Image.Image, size: float, colour: Rgb, halo: Rgb | None) -> Image.Image:
    """A mask of letters on a clear ground, with a halo to lift them off the map."""
    image = Image.new("RGBA", letters.size, halo or colour)
    if halo:
        image.paste(colour, mask=letters)
        letters = letters.filter(ImageFilter.GaussianBlur(halo_reach(size))).point(_SOLID)
    image.putalpha(letters)
    return image


def lettered(
    text: str, size: float, colour: Rgb, halo: Rgb | None = None, font: str | None = None
) -> Image.Image:
    return coloured(text_mask(text, size, margin_for(size), font), size, colour, halo)


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: float,
    colour: Rgb,
    halo: Rgb | None = None,
    centred: bool = True,
    font: str | None = None,
) -> None:
    """Write one line, centred on a point or else beginning there."""
    label = lettered(text, size, colour, halo, font)
    left = at[0] - (label.width / 2 if centred else 0)
    image.paste(label, (round(left), round(at[1] - label.height / 2)), label)
