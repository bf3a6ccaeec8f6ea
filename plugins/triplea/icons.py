"""Unit counters, flags, coins and crowns. Shapes are laid out on a square of 100 by 100."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageColor, ImageDraw

from .lettering import INK, PAPER, font

UNIT_SIDE = 48
MARK_SIDE = 24
_FINE = 4  # drawn this much larger, and then reduced
_GOLD, _DARK_GOLD = "#f3cb4d", "#8a6414"

# Each shape is a list of x, y. Shapes with a leading minus are cut out of the earlier ones.
_FIGURES = {
    "infantry": (
        "24,26 30,2 36,26 32,30 32,100 28,100 28,30",
        "38,26 62,18 86,26 86,56 78,78 62,96 46,78 38,56",
        "- 59,28 65,28 65,44 78,44 78,50 65,50 65,82 59,82 59,50 46,50 46,44 59,44",
    ),
    "archer": (
        "30,0 46,8 60,22 68,38 70,50 68,62 60,78 46,92 30,100 "
        "42,86 53,73 59,60 60,50 59,40 53,27 42,14",
        "30,0 33,2 18,50 33,98 30,100 13,50",
        "4,40 16,47 78,47 76,37 100,50 76,63 78,53 16,53 4,60 8,50",
    ),
    "knight": (
        "24,100 24,90 32,88 33,76 42,62 48,48 38,52 30,54 22,63 13,61 7,51 18,34 26,20 34,14 "
        "34,0 45,11 52,2 55,13 68,20 78,34 83,54 82,74 80,88 87,90 87,100",
        "- 29,31 35,25 39,29 34,34",
        "- 60,24 68,33 73,48 74,68 71,68 69,49 65,36",
    ),
    "transport": (
        "0,58 20,58 23,70 77,70 80,60 100,60 92,82 80,98 20,98 8,82",
        "47,0 53,0 53,72 47,72",
        "24,12 76,12 82,34 78,60 22,60 28,34",
    ),
    "warship": (
        "-10,52 2,54 10,68 84,68 92,52 102,44 104,52 96,78 112,86 14,86 0,74",
        "36,0 40,0 40,70 36,70",
        "44,2 68,34 72,62 44,62",
        "32,14 32,62 8,60",
        "24,84 29,84 21,100 16,100",
        "42,84 47,84 39,100 34,100",
        "60,84 65,84 57,100 52,100",
        "78,84 83,84 75,100 70,100",
    ),
    "castle": (
        "0,100 0,30 9,30 9,39 17,39 17,30 26,30 26,52 32,52 32,4 41,4 41,13 46,13 46,4 54,4 54,13 "
        "59,13 59,4 68,4 68,52 74,52 74,30 83,30 83,39 91,39 91,30 100,30 100,100",
        "- 39,100 39,76 43,68 50,65 57,68 61,76 61,100",
        "- 47,26 53,26 53,44 47,44",
    ),
}
_CROWN = "10,86 3,26 29,52 50,12 71,52 97,26 90,86"
_SHIELD = "10,4 90,4 90,50 78,76 50,98 22,76 10,50"
# What tells flags apart besides their colour.
_CHARGES = (
    ("30,0 44,0 44,38 100,38 100,62 44,62 44,100 30,100 30,62 0,62 0,38 30,38",),
    ("0,34 100,34 100,66 0,66",),
    ("0,0 45,50 0,100",),
    ("0,0 16,0 100,76 100,100 84,100 0,24",),
    ("36,0 64,0 64,100 36,100",),
    ("50,12 74,50 50,88 26,50",),
    ("0,0 50,0 50,50 0,50", "50,50 100,50 100,100 50,100"),
)


@cache
def unit(name: str, colour: str) -> Image.Image:
    """A counter in its owner's colour. The engine writes a stack's size, in white, on its foot."""
    picture, pen = _canvas(UNIT_SIDE, UNIT_SIDE)
    side = picture.width
    card = (0.04 * side, 0.02 * side, 0.94 * side, 0.96 * side)
    pen.rounded_rectangle([each + 0.035 * side for each in card], side / 8, "#00000060")
    pen.rounded_rectangle(card, side / 8, _mixed(colour, INK, 0.7))
    top_corners = (True, True, False, False)
    pen.rounded_rectangle((*card[:3], 0.71 * side), side / 8, colour, corners=top_corners)
    pen.rounded_rectangle(card, side / 8, outline=INK, width=round(side / 32))
    for shape in _FIGURES[name]:
        fill = colour if shape.startswith("- ") else _contrasting(colour)
        box = (0.2 * side, 0.09 * side, 0.58 * side, 0.57 * side)
        pen.polygon(_points(shape.removeprefix("- "), box), fill)
    return picture.reduce(_FINE)


def flag(colour: str, number: int, width: int, height: int) -> Image.Image:
    picture, pen = _canvas(width, height)
    picture.paste(colour, (0, 0, *picture.size))
    for shape in _CHARGES[number % len(_CHARGES)]:
        pen.polygon(_points(shape, (0, 0, *picture.size)), _contrasting(colour))
    pen.rectangle((0, 0, picture.width - 1, picture.height - 1), outline=INK, width=_FINE)
    return picture.reduce(_FINE)


def capital_mark(colour: str, number: int) -> Image.Image:
    """The nation's flag on a shield."""
    picture, pen = _canvas(MARK_SIDE, MARK_SIDE)
    outline = _points(_SHIELD, (0, 0, *picture.size))
    pen.polygon(outline, INK)
    picture.paste(flag(colour, number, *picture.size), mask=picture.copy())
    pen.polygon(outline, outline=INK, width=round(1.5 * _FINE))
    return picture.reduce(_FINE)


def crown() -> Image.Image:
    picture, pen = _canvas(MARK_SIDE, MARK_SIDE)
    box = (0, 0, *picture.size)
    pen.polygon(_points(_CROWN, box), _GOLD, INK, round(1.5 * _FINE))
    pen.line(_points("14,68 86,68", box), _DARK_GOLD, _FINE)
    return picture.reduce(_FINE)


def coin(value: int) -> Image.Image:
    picture, pen = _canvas(MARK_SIDE, MARK_SIDE)
    middle = picture.width / 2, picture.height / 2
    pen.circle(middle, 0.45 * picture.width, PAPER, INK, round(1.3 * _FINE))
    digits = font(17 * _FINE if value < 10 else 15 * _FINE)
    left, top, right, bottom = digits.getbbox(str(value))
    corner = middle[0] - (left + right) / 2, middle[1] - (top + bottom) / 2
    pen.text(corner, str(value), INK, digits)
    return picture.reduce(_FINE)


def _canvas(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    picture = Image.new("RGBA", (width * _FINE, height * _FINE))
    return picture, ImageDraw.Draw(picture)


def _points(shape: str, box: Sequence[float]) -> list[tuple[float, float]]:
    left, top, width, height = box
    pairs = (pair.split(",") for pair in shape.split())
    return [(left + int(x) * width / 100, top + int(y) * height / 100) for x, y in pairs]


def _contrasting(colour: str) -> str:
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return INK if 0.3 * red + 0.6 * green + 0.1 * blue > 160 else PAPER


def _mixed(colour: str, other: str, share: float) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return tuple(round(a + (b - a) * share) for a, b in pairs)
