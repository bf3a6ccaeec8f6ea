"""How each kind of place is lettered. Sizes are in points, and tracking is in sizes."""

from typing import NamedTuple

from mapgen.art.atlas.description import Style
from mapgen.art.painters.lettering import ITALIC, SERIF
from mapgen.art.scene.palette import Palette, Tint

HALO = Tint("paper", opacity=0.8)
TOWN = Style(SERIF, Tint("ink"), HALO)
PROVINCE = Style(SERIF, Tint("ink", 0.12), HALO.faded(0.7))
RIVER = Style(ITALIC, Tint("deep_sea", -0.4), HALO)
ROAD = Style(ITALIC, Tint("wood", -0.3), HALO)


class AreaStyle(NamedTuple):
    style: Style
    smallest: float
    largest: float
    trackings: tuple[float, ...]
    """The widest first."""
    steepest: float
    """In radians."""
    fill: float = 0.16
    """Its size, as a share of the side of a square as large as the region."""


_OTHER = AreaStyle(Style(ITALIC, Tint("ink"), HALO), 11, 17, (0.2, 0.04), 0.6)
_AREAS = {
    "country": AreaStyle(
        Style(SERIF, Tint("ink"), HALO.faded(0.6), capitals=True), 12, 30, (0.6, 0.35, 0.12), 1.1
    ),
    "ocean": AreaStyle(RIVER._replace(capitals=True), 14, 27, (0.7, 0.35), 1.25),
    "sea": AreaStyle(RIVER, 11.5, 21, (0.3, 0.14, 0.04), 1.25),
    "lake": AreaStyle(RIVER, 10.5, 14, (0.04,), 0.9),
    "island": AreaStyle(Style(SERIF, Tint("ink"), HALO), 11, 16, (0.25, 0.08), 0.6),
    "range": AreaStyle(
        Style(ITALIC, Tint("wood", -0.45), HALO, capitals=True), 10.5, 13, (0.3, 0.08), 1.4
    ),
    "forest": AreaStyle(Style(ITALIC, Tint("needles", -0.62), HALO), 11.5, 16, (0.2, 0.05), 0.7),
    "desert": AreaStyle(Style(ITALIC, Tint("soil", -0.55), HALO), 11.5, 17, (0.3, 0.08), 0.7),
}


def area_style(kind: str) -> AreaStyle:
    return _AREAS.get(kind, _OTHER)


def on_water(style: Style, palette: Palette) -> Style:
    """Pale letters on a dark sea, and dark ones on a pale sea."""
    red, green, blue = palette.rgb("sea")
    if 0.3 * red + 0.59 * green + 0.11 * blue < 150:
        return style._replace(colour=Tint("foam", 0.3), halo=Tint("deep_sea", -0.1, 0.55))
    return style._replace(colour=Tint("deep_sea", -0.68), halo=Tint("sea", 0.2, 0.55))
