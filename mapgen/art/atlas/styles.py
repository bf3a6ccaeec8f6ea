"""How each kind of place is lettered. Sizes are in points, and tracking is in sizes."""

from statistics import fmean
from typing import NamedTuple

from mapgen.art.atlas.description import Style
from mapgen.art.painters.lettering import ITALIC, SERIF
from mapgen.art.scene.palette import Palette, Tint

HALO = Tint("paper", opacity=0.85)


def _italic(colour: str) -> Style:
    """A theme that draws its outlines in ink writes these in ink too."""
    return Style(ITALIC, Tint(colour, inked=True), HALO)


TOWN = Style(SERIF, Tint("ink"), HALO)
PROVINCE = Style(SERIF, Tint("ink", 0.04), HALO)
RIVER, ROAD = _italic("#0a4a96"), _italic("#5c3414")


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


_LAND = Style(ITALIC, Tint("ink"), HALO)
_SPACED = Style(SERIF, Tint("ink"), HALO.faded(0.65), capitals=True, halo_width=0.8)
_ON_PEAKS = _italic("#3c1804")._replace(halo=HALO.faded(0.88), halo_width=1.25)
_OTHER = AreaStyle(_LAND, 11, 17, (0.2, 0.04), 0.6)
_AREAS = {
    "country": AreaStyle(_SPACED, 12, 30, (0.6, 0.35, 0.12), 1.1),
    "ocean": AreaStyle(RIVER._replace(capitals=True, halo_width=0.7), 14, 25, (0.7, 0.35), 1.25),
    "sea": AreaStyle(RIVER._replace(halo_width=0.8), 11.5, 19, (0.3, 0.14, 0.04), 1.25),
    "lake": AreaStyle(RIVER, 10.5, 14, (0.04,), 0.9),
    "island": AreaStyle(_LAND, 11, 16, (0.25, 0.05), 0.6),
    "range": AreaStyle(_ON_PEAKS, 11.5, 14, (0.22, 0.06), 1.4),
    "forest": AreaStyle(_italic("#0c4210"), 11.5, 15, (0.16, 0.05), 0.7),
    "desert": AreaStyle(_italic("#7a4208"), 11.5, 16, (0.3, 0.08), 0.7),
}


def area_style(kind: str) -> AreaStyle:
    return _AREAS.get(kind, _OTHER)


def _is_dark(palette: Palette, *colours: str) -> bool:
    red, green, blue = map(fmean, zip(*map(palette.rgb, colours), strict=True))
    return 0.3 * red + 0.59 * green + 0.11 * blue < 150


def on_land(style: Style, palette: Palette) -> Style:
    """The colours here are dark, so a theme with dark paper has everything in its ink."""
    return style._replace(colour=Tint("ink")) if _is_dark(palette, "paper") else style


def on_water(style: Style, palette: Palette) -> Style:
    """Pale letters on a dark sea, and dark ones on a pale sea."""
    if _is_dark(palette, "sea", "deep_sea"):
        return style._replace(colour=Tint("#f0f8f6"), halo=Tint("deep_sea", -0.15, 0.6))
    return style._replace(colour=Tint("#1c3c48"), halo=Tint("sea", 0.3, 0.6))
