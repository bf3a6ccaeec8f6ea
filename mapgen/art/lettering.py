"""Text on rasters, in the font that comes with Pillow, so that it is the same on every machine."""

import unicodedata
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from mapgen.art.palette import Rgb

_FINENESS = 4  # accents are drawn this much larger, then reduced
_BEYOND_ASCII = "©«°±·»\u2018\u2019“”…"
_SPELLINGS = str.maketrans(
    {"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th", "ð": "d"}
    | {"Ð": "D", "đ": "d", "ł": "l", "Ł": "L", "ø": "o\u0338", "Ø": "O\u0338"}
    | {"\u0131": "i", "\u2013": "-", "\u2014": "-", "\u00d7": "x"}
)
# The font has no accents, so they are strokes: in ems, from the top of the letter's middle.
_ACCENTS = {
    "\u0300": [[(-0.11, -0.22), (0.05, -0.09)]],
    "\u0301": [[(-0.05, -0.09), (0.11, -0.22)]],
    "\u0302": [[(-0.13, -0.09), (0, -0.21), (0.13, -0.09)]],
    "\u0303": [[(-0.16, -0.1), (-0.07, -0.18), (0.07, -0.1), (0.16, -0.18)]],
    "\u0304": [[(-0.14, -0.13), (0.14, -0.13)]],
    "\u0308": [[(-0.1, -0.19), (-0.1, -0.09)], [(0.1, -0.19), (0.1, -0.09)]],
    "\u030a": [[(0, -0.06), (-0.08, -0.14), (0, -0.23), (0.08, -0.14), (0, -0.06)]],
    "\u030c": [[(-0.13, -0.21), (0, -0.09), (0.13, -0.21)]],
    "\u0327": [[(0, 0.52), (0.07, 0.64), (-0.07, 0.72)]],
    "\u0338": [[(0.22, -0.03), (-0.22, 0.58)]],
}


@lru_cache(maxsize=32)
def _font(size: float) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(size)
    assert isinstance(font, ImageFont.FreeTypeFont), "Pillow was built without FreeType"
    return font


def _letters(text: str) -> tuple[str, list[tuple[int, str]]]:
    """The text in letters that the font has, and each accent with its letter's place."""
    plain, accents = "", []
    for character in unicodedata.normalize("NFD", " ".join(text.split()).translate(_SPELLINGS)):
        if character in _ACCENTS and plain:
            accents.append((len(plain) - 1, character))
        elif " " <= character <= "~" or character in _BEYOND_ASCII:
            plain += character
        elif unicodedata.category(character)[0] not in "MC":
            plain += "?"
    return plain, accents


def text_width(text: str, size: float) -> float:
    return _font(size).getlength(_letters(text)[0])


def text_mask(text: str, size: float, margin: int = 2) -> Image.Image:
    """The text as a mask, in whose middle lies the middle of the line."""
    font, (plain, accents) = _font(size), _letters(text)
    width, height = round(font.getlength(plain)) + 2 * margin, round(1.3 * size) + 2 * margin
    baseline = round(height / 2 + 0.34 * size)
    mask = Image.new("L", (width, height))
    ImageDraw.Draw(mask).text((margin, baseline), plain, 255, font, anchor="ls")
    if accents:
        marks = Image.new("L", (width * _FINENESS, height * _FINENESS))
        for place, accent in accents:
            letter = plain[place]
            x = margin + font.getlength(plain[:place]) + font.getlength(letter) / 2
            y = baseline - size * (0.7 if letter.isupper() else 0.52)
            if letter == "i":  # the accent takes the dot's place
                mask.paste(0, (round(x - size / 8), 0, round(x + size / 8), round(y - size / 20)))
            for stroke in _ACCENTS[accent]:
                points = [
                    ((x + a * size) * _FINENESS, (y + b * size) * _FINENESS) for a, b in stroke
                ]
                ImageDraw.Draw(marks).line(points, 255, max(round(size * 0.08 * _FINENESS), 1))
        mask.paste(255, mask=marks.reduce(_FINENESS))
    return mask


def lettered(text: str, size: float, colour: Rgb, halo: Rgb | None = None) -> Image.Image:
    """The text on a clear ground, with a halo to lift it off the map."""
    reach = max(size / 11, 1)
    mask = text_mask(text, size, round(2 * reach) + 1)
    image = Image.new("RGBA", mask.size, halo or colour)
    # The font is thin; a steeper edge gives it the weight that small sizes need.
    letters = mask.point([min(level * 3 // 2, 255) for level in range(256)])
    if halo:
        image.paste(colour, mask=letters)
        glow = mask.filter(ImageFilter.GaussianBlur(reach))
        letters = glow.point([min(level * 8, 255) for level in range(256)])
    image.putalpha(letters)
    return image


def write(
    image: Image.Image,
    at: tuple[float, float],
    text: str,
    size: float,
    colour: Rgb,
    halo: Rgb | None = None,
    centred: bool = True,
) -> None:
    """Write one line, centred on a point or else beginning there."""
    label = lettered(text, size, colour, halo)
    left = at[0] - (label.width / 2 if centred else 0)
    image.paste(label, (round(left), round(at[1] - label.height / 2)), label)
