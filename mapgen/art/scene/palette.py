"""From a theme's named colours to the tints that the art is drawn in."""

from functools import lru_cache, partial
from typing import NamedTuple

from mapgen.art.theme import Theme
from mapgen.model.kinds import Climate

Rgb = tuple[int, int, int]

BRIGHTEST = 253  # the game takes every pure white pixel for a province's centre
# How far a marked province's colours go to winter's, or to `heat`.
_COLDER_SHARE, _WARMER_SHARE = 0.85, 0.25
_SUNLESS_SHARE = 0.45  # how far sunless water's colours go to the rock's


class ProvinceStyle(NamedTuple):
    """What sets one province's colours apart from those of the rest of its terrain."""

    look: str = ""
    climate: Climate = Climate.NORMAL
    sunless: bool = False
    """Water under the ground."""


class Tint(NamedTuple):
    """A colour, whatever the theme and the season."""

    name: str
    """One of the theme's colours, or '#rrggbb'."""
    tone: float = 0
    """From -1, the theme's shadow, to 1, its light."""
    opacity: float = 1
    inked: bool = False
    """An outline, which a theme may turn to ink."""
    snowy: bool = False
    """Snow lies here in winter."""
    style: ProvinceStyle = ProvinceStyle()

    def toned(self, change: float) -> "Tint":
        return self._replace(tone=self.tone + change)

    def faded(self, opacity: float) -> "Tint":
        return self._replace(opacity=opacity)

    @property
    def edge(self) -> "Tint":
        return Tint(self.name, -0.62, inked=True)

    @property
    def under_snow(self) -> "Tint":
        return self._replace(snowy=True)


class Palette:
    def __init__(self, theme: Theme, winter: bool = False) -> None:
        self.theme, self.winter = theme, winter
        self._known: dict[Tint | str, Rgb] = {}

    def rgb(self, tint: Tint | str) -> Rgb:
        if (known := self._known.get(tint)) is None:
            known = self._known[tint] = self._mix(Tint(tint) if isinstance(tint, str) else tint)
        return known

    def hex(self, tint: Tint | str) -> str:
        return "#" + bytes(self.rgb(tint)).hex()

    def _mix(self, tint: Tint) -> Rgb:
        colour = self._in_season(tint, self.winter)
        if tint.style.sunless:
            colour = _between(colour, self._in_season(Tint("wall"), self.winter), _SUNLESS_SHARE)
        if tint.style.climate == Climate.COLDER:
            return _between(colour, self._in_season(tint, winter=True), _COLDER_SHARE)
        if tint.style.climate == Climate.WARMER and not (tint.inked or self.winter):
            return _between(colour, self._in_season(Tint("heat", tint.tone), False), _WARMER_SHARE)
        return colour

    def _named(self, name: str, look_name: str, winter: bool) -> Rgb:
        look = self.theme.looks.get(look_name)
        palettes = [look.colours if look else {}, self.theme.colours]
        if winter:
            palettes[:0] = [look.winter if look else {}, self.theme.winter]
        for palette in palettes:
            if name in palette:
                return parse_colour(palette[name])
        return parse_colour(name)

    def _in_season(self, tint: Tint, winter: bool) -> Rgb:
        named = partial(self._named, look_name=tint.style.look, winter=winter)
        if tint.snowy and winter:
            tint = Tint("snow", min(tint.tone, 0) / 2)
        colour = _between(
            named(tint.name), named("light" if tint.tone > 0 else "shadow"), tint.tone
        )
        return _between(colour, named("ink"), self.theme.outline) if tint.inked else colour


@lru_cache(maxsize=1024)
def parse_colour(colour: str) -> Rgb:
    red, green, blue = (min(channel, BRIGHTEST) for channel in bytes.fromhex(colour[1:]))
    return red, green, blue


def _between(first: Rgb, second: Rgb, share: float) -> Rgb:
    share = min(abs(share), 1)
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
