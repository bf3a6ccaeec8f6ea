"""Telling sea from land in a painted or drawn picture."""

from typing import Literal, NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from mapgen.errors import InputError
from mapgen.geography.land.grid import Mask
from mapgen.geography.land.inputs.line_drawings import ink_of, land_within_lines
from mapgen.geography.land.inputs.pictures import (
    LEAST_TINT,
    PRESENT,
    Pixels,
    grown,
    rim,
    thick_parts,
    tint,
    width_of,
)

SeaTone = Literal["auto", "black", "white"]

_BLUE_HUES = (165, 265)  # in degrees: from turquoise to indigo
_PALE, _STRONG = 0.3, 0.45  # saturations
_WHITE, _DIMMEST_PAPER = 225, 110
_CLEAR_RIM = 0.9  # of the picture's edge, for the tone along it to be the sea
_LEAST_OUTLINED = 0.03  # of the picture
_WIDEST_RIVER, _SHORTEST_RIVER = 0.012, 0.08  # of the picture's length
_LEAST_SHORE = 0.25  # of a pale blue patch's edge on deep water, for it to be shallows


class Reading(NamedTuple):
    land: Mask
    rivers: Mask
    doubt: str | None = None
    """The question to ask, where the picture could be read in two ways."""


class Drawing:
    def __init__(self, picture: Image.Image) -> None:
        self.colours: Pixels = np.asarray(picture.convert("RGB"))
        self.is_opaque: Mask = np.asarray(picture)[..., 3] > 127
        self.greys: Pixels = np.where(self.is_opaque, np.asarray(picture.convert("L")), 255)
        hues, saturations, _ = np.moveaxis(np.asarray(picture.convert("RGB").convert("HSV")), -1, 0)
        hues, self.saturations = hues * (360 / 255), saturations / 255
        self.is_tinted: Mask = self.is_opaque & (tint(self.colours) >= LEAST_TINT)
        self.is_blue: Mask = self.is_tinted & (hues > _BLUE_HUES[0]) & (hues < _BLUE_HUES[1])
        self.is_white: Mask = (self.greys >= _WHITE) & ~self.is_tinted

    def margin(self) -> tuple[int, int, int, int] | None:
        """The box within a white margin round a painted sea, if there is one."""
        rows, columns = (np.flatnonzero((~self.is_white).mean(axis=n) > 0.5) for n in (1, 0))
        if not (self.is_opaque.all() and len(rows) and len(columns)):
            return None
        inner = np.s_[rows[0] + 1 : rows[-1], columns[0] + 1 : columns[-1]]
        outside = np.ones_like(self.is_white)
        outside[inner] = False
        is_framed = 0.02 < outside.mean() < 0.6 and self.is_white[outside].mean() > 0.8
        if is_framed and rim(self.is_blue[inner]).mean() > 0.3 > rim(self.is_white[inner]).mean():
            return columns[0] + 1, rows[0] + 1, columns[-1], rows[-1]
        return None

    def on_paper(self) -> Reading | None:
        """Where the coast is a line with the same paper on both sides."""
        if np.median(self.greys) < _DIMMEST_PAPER:
            return None
        land = land_within_lines(ink := ink_of(self.greys))
        if not _LEAST_OUTLINED < land.mean() < 1 - _LEAST_OUTLINED:
            return None
        is_paint = self.is_opaque & (self.saturations > _PALE)
        beside = grown(land, width_of(land, 0.03)) & ~land
        is_in_blue = self.is_blue[beside].mean() > self.is_blue[land].mean() + 0.4
        if is_paint[beside].mean() > 0.5 or is_in_blue:
            return None
        # The pen may be blue too.
        blue = self.is_blue & is_paint & ~grown(~land, width_of(land, _WIDEST_RIVER))
        lakes = thick_parts(blue, width_of(land, _WIDEST_RIVER))
        return Reading(land & ~lakes, _long_lines(blue & ink & ~lakes))

    def by_colour(self) -> Reading | None:
        """Where blue or transparency shows the sea."""
        if (~self.is_opaque).mean() > PRESENT and self.is_blue.sum() <= self.is_opaque.sum() / 2:
            return _with_rivers(self.is_blue, ~self.is_opaque)
        if self.is_blue.mean() <= PRESENT:
            return None
        paint = self.is_tinted & ~self.is_blue
        is_on_white = rim(self.is_white).mean() > _CLEAR_RIM and self.is_opaque.all()
        bare = np.zeros_like(paint)
        if is_on_white and paint[grown(self.is_blue, 5) & ~self.is_blue].mean() > 0.5:
            bare = ~ndimage.binary_fill_holes(~self.is_white)  # the blue is only lakes and rivers
        return _with_rivers(self._without_blue_greys(), bare)

    def _without_blue_greys(self) -> Mask:
        """Beside a strong blue, a greyish one is shallows along that, and rock elsewhere."""
        strong = self.is_blue & (self.saturations > _STRONG)
        pale = thick_parts(self.is_blue & (self.saturations < _PALE), 3)
        if strong.sum() < pale.sum():
            return self.is_blue
        patches, count = ndimage.label(pale)
        edges = pale & grown(~pale, 3)
        shores = np.bincount(patches[edges & grown(strong, 7)], minlength=count + 1)
        is_rock = shores < _LEAST_SHORE * np.bincount(patches[edges], minlength=count + 1)
        return np.asarray(self.is_blue & ~(grown(is_rock[patches], 5) & ~strong))

    def by_tone(self, sea: SeaTone) -> Reading:
        """Two tones, of which the one that runs all round the picture's edge is the sea."""
        low, high = np.quantile(self.greys, (PRESENT, 1 - PRESENT))
        if high - low < LEAST_TINT:
            raise InputError(
                "the sketch is all of one colour. Paint the sea blue, and the land not"
            )
        is_dark, doubt = self.greys < (low + high) / 2, None
        paint = self.is_tinted & ~self.is_blue
        if sea == "auto":
            sea, doubt = self._sea_tone(is_dark, paint)
        land = ~is_dark if sea == "black" else is_dark
        if paint[~land].mean() < 0.9:  # paint on a plain ground is land, however light it is
            land = land | paint
        if thick_parts(land, width_of(land, 0.02)).sum() < 0.1 * land.sum():
            land = land_within_lines(land)
        return Reading(land, np.zeros_like(land), doubt)

    def _sea_tone(self, is_dark: Mask, paint: Mask) -> tuple[SeaTone, str | None]:
        dark_rim = rim(is_dark).mean()
        if dark_rim > _CLEAR_RIM:
            return "black", None
        if rim(self.is_white | paint).mean() > _CLEAR_RIM and dark_rim < 0.5:
            return "white", None
        if min(is_dark.mean(), 1 - is_dark.mean()) < _LEAST_OUTLINED:  # only lines
            return "black" if is_dark.mean() > 0.5 else "white", None
        return "black", (
            f"the sketch has no blue, and its land could be the light {1 - is_dark.mean():.0%} or "
            f"the dark {is_dark.mean():.0%}. Paint the sea blue, or set 'sketch_sea: black' if the "
            "sea is dark and 'sketch_sea: white' if it is light"
        )


def _with_rivers(blue: Mask, other_water: Mask) -> Reading:
    """Long thin blue lines are rivers, and so part of the land."""
    broad = thick_parts(blue | other_water, width_of(blue, _WIDEST_RIVER))
    rivers = _long_lines(blue & ~grown(broad, 3))
    return Reading(~(blue | other_water) | rivers, rivers)


def _long_lines(thin: Mask) -> Mask:
    lines, _ = ndimage.label(thin, np.ones((3, 3)))
    long = np.zeros_like(thin)
    for number, (rows, columns) in enumerate(ndimage.find_objects(lines), 1):
        length = np.hypot(rows.stop - rows.start, columns.stop - columns.start)
        if length > _SHORTEST_RIVER * max(thin.shape):
            long[rows, columns] |= lines[rows, columns] == number
    return long
