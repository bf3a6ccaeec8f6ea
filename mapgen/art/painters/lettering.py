"""Text on rasters: in a theme's typeface, one that comes with mapgen, or one on the machine."""

import math
import os
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from mapgen.art.scene.palette import Rgb


class Face(NamedTuple):
    """A typeface that comes with mapgen."""

    family: str
    path: str
    weight: int
    italic: bool
    em: float
    """Its font size, in sizes."""


_FONTS = files("mapgen") / "fonts"
SANS = Face("Alegreya Sans", str(_FONTS / "AlegreyaSans-Bold.ttf"), 700, False, 1.14)
SERIF = Face("Vollkorn", str(_FONTS / "Vollkorn-SemiBold.ttf"), 600, False, 1)
ITALIC = Face("Vollkorn", str(_FONTS / "Vollkorn-SemiBoldItalic.ttf"), 600, True, 1)
BASELINE = 0.32  # below the middle of a line, in sizes
_BUILT_IN = {face.path: face for face in (SANS, SERIF, ITALIC)}
_FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
_LINE_HEIGHT = 1.3
_IN_NO_FONT, _BOX = "\U0010ffff", "\u25a1"


class Word(NamedTuple):
    """Text that is drawn in one go: a whole straight label, or one letter of a bent one."""

    text: str
    x: float
    """Of its middle."""
    y: float
    turn: float = 0
    """Clockwise, in degrees."""


@lru_cache(maxsize=64)
def _font(path: str, size: float, shaped: bool = True) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every machine has, so that all give the same bytes.
    layout = None if shaped and path not in _BUILT_IN else ImageFont.Layout.BASIC
    em = _BUILT_IN[path].em if path in _BUILT_IN else 1
    return ImageFont.FreeTypeFont(path, size * em, layout_engine=layout)


def family_of(font: str) -> str | None:
    """The name of the typeface in a file, or None if it cannot be read."""
    try:
        return _font(font, 16).getname()[0] or ""
    except OSError:
        return None


@lru_cache(maxsize=4096)
def _has(path: str, letter: str) -> bool:
    """A font draws every letter that it lacks alike."""
    try:
        font = _font(path, 16, shaped=False)  # shaping would set a lone accent on a dotted circle
        if letter == " " or font.getlength(letter) != font.getlength(_IN_NO_FONT):
            return True
        return bytes(font.getmask(letter)) != bytes(font.getmask(_IN_NO_FONT))
    except OSError:  # a font of the machine may be damaged, or hold only bitmaps
        return False


@cache
def installed_fonts() -> list[str]:
    """The font files of this machine, with the shortest names, the regular weights', first."""
    found = [
        path
        for folder in _FONT_FOLDERS
        for path in Path(os.path.expandvars(folder)).expanduser().rglob("*.[toTO][tT][fcFC]")
        if "LastResort" not in path.name  # it has a box for every letter
    ]
    found.sort(key=lambda path: (len(path.stem.removesuffix("-Regular")), path))
    return list(map(str, found))


@lru_cache(maxsize=8192)
def _file_for(letter: str, font: str | None, face: Face) -> str | None:
    preferred = filter(None, (font, face.path, SANS.path))
    return next((path for path in preferred if _has(path, letter)), None) or next(
        (path for path in installed_fonts() if _has(path, letter)), None
    )


def one_line(text: str) -> str:
    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(each for each in spaced if unicodedata.category(each) not in ("Cc", "Cs"))


def _runs(text: str, font: str | None, face: Face) -> list[tuple[str, str]]:
    """The stretches of a text, each with the file that letters it."""
    line = one_line(text).translate(dict.fromkeys(map(ord, missing_letters(text, font)), _BOX))
    paths = [_file_for(letter, font, face) or SANS.path for letter in line]
    for index in range(1, len(line) - 1):
        # Words that run from right to left are put in order only within one stretch.
        if line[index] == " " and paths[index - 1] == paths[index + 1]:
            paths[index] = paths[index - 1]
    runs = []
    for path, pairs in groupby(zip(paths, line, strict=True), lambda pair: pair[0]):
        letters = [letter for _, letter in pairs]
        if path in _BUILT_IN:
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
    return "".join(each for each in one_line(text) if not _file_for(each, font, SERIF))


def _fineness(size: float) -> int:
    """Small text is drawn large and reduced, since at its own size it is spaced unevenly."""
    return 2 if size < 32 else 1


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, font: str | None = None, face: Face = SANS) -> float:
    fineness = _fineness(size)
    runs = _runs(text, font, face)
    return sum(_glyphs(path, size * fineness, run).advance for path, run in runs) / fineness


def text_mask(
    text: str, size: float, margin: int, font: str | None = None, face: Face = SANS
) -> Image.Image:
    """The text as a mask, in whose middle lies the middle of the line."""
    fineness = _fineness(size)
    width = round(text_width(text, size, font, face)) + 2 * margin
    height = round(_LINE_HEIGHT * size) + 2 * margin
    mask = Image.new("L", (width * fineness, height * fineness))
    x, baseline = float(margin * fineness), round(height / 2 + BASELINE * size) * fineness
    for path, run in _runs(text, font, face):
        glyphs = _glyphs(path, size * fineness, run)
        mask.paste(255, (round(x) + glyphs.left, baseline + glyphs.top), glyphs.mask)
        x += glyphs.advance
    return mask.reduce(fineness)


@lru_cache(maxsize=2048)
def _word_glyphs(text: str, size: float, font: str | None, face: Face) -> _Glyphs:
    pieces = [_glyphs(path, size, run) for path, run in _runs(text, font, face)]
    advance, room = sum(each.advance for each in pieces), math.ceil(size)
    mask, x = Image.new("L", (math.ceil(advance) + 2 * room, 3 * room)), float(room)
    for each in pieces:
        mask.paste(255, (round(x) + each.left, 2 * room + each.top), each.mask)
        x += each.advance
    left, top, right, bottom = mask.getbbox() or (0, 0, 1, 1)
    mask = mask.crop((left - 2, top - 2, right + 2, bottom + 2))
    return _Glyphs(mask, left - 2 - room, top - 2 - 2 * room, advance)


def words_mask(
    words: Sequence[Word], size: float, font: str | None, face: Face = SANS
) -> tuple[Image.Image, int, int]:
    """One mask for all the words, with room for a wide halo, and where its left and top go."""
    fineness = 3 if size < 24 else 2 if size < 64 else 1
    glyphs = [_word_glyphs(word.text, round(size * fineness, 1), font, face) for word in words]
    middles = np.array([(word.x, word.y) for word in words])
    corners, turnings, margin = [], [], margin_for(1.5 * size)
    for word, middle, each in zip(words, middles * fineness, glyphs, strict=True):
        cos, sin = math.cos(math.radians(word.turn)), math.sin(math.radians(word.turn))
        turnings.append(np.array([(cos, sin), (-sin, cos)]))
        origin = (each.left - each.advance / 2, each.top + BASELINE * size * fineness)
        box = np.array([(0, 0), (1, 0), (0, 1), (1, 1)]) * each.mask.size + origin
        corners.append(box @ turnings[-1] + middle)
    low = np.floor(np.min(corners, axis=(0, 1)) / fineness).astype(int) - margin
    high = np.ceil(np.max(corners, axis=(0, 1)) / fineness).astype(int) + margin
    mask = Image.new("L", tuple(((high - low) * fineness).tolist()))
    for each, box, turning in zip(glyphs, corners, turnings, strict=True):
        near, far = np.floor(box.min(axis=0)).astype(int), np.ceil(box.max(axis=0)).astype(int)
        back = np.column_stack([turning, turning @ (near - box[0])]).ravel().tolist()
        turned = each.mask.transform(
            tuple((far - near).tolist()), Image.Transform.AFFINE, back, Image.Resampling.BILINEAR
        )
        mask.paste(255, tuple((near - low * fineness).tolist()), turned)
    return mask.reduce(fineness), int(low[0]), int(low[1])


def halo_reach(size: float) -> float:
    return max(size / 13, 1)


def margin_for(size: float) -> int:
    return round(2 * halo_reach(size)) + 1


@cache
def _halo_levels(opacity: float) -> list[int]:
    return [round(min(level * 10, 255) * opacity) for level in range(256)]


def coloured(
    letters: Image.Image, size: float, colour: Rgb, halo: Rgb | None, halo_opacity: float = 1
) -> Image.Image:
    """A mask of letters on a clear ground, with a halo to lift them off the map."""
    image = Image.new("RGBA", letters.size, halo or colour)
    if halo:
        image.paste(colour, mask=letters)
        around = letters.filter(ImageFilter.GaussianBlur(halo_reach(size)))
        letters = ImageChops.lighter(letters, around.point(_halo_levels(halo_opacity)))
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
