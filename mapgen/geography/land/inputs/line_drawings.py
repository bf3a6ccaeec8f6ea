"""Coasts that are drawn as lines on paper, which may be ruled, tinted or unevenly lit."""

import numpy as np
from scipy import ndimage

from mapgen.geography.land.grid import Mask
from mapgen.geography.land.inputs.pictures import (
    Pixels,
    grown,
    large_pieces,
    pieces_with,
    width_of,
)
from mapgen.geometry.fields import Field

# Lengths are shares of the picture's, and areas too.
_WIDEST_PEN = 0.018
_GAPS = (0.004, 0.012, 0.025, 0.045)  # that a hand may leave, tried from the narrowest
_LEAST_ISLAND, _LEAST_LAKE = 0.0004, 0.003  # smaller loops are lettering
_FAINTEST_INK = 0.14  # how much darker than the paper
_OF_THE_PEN = 0.45  # a line fainter than this share of the pen's is the paper's ruling or grain
_DIMMEST_PAPER = 0.4  # of the brightest; anything darker is not the sheet


def land_within_lines(ink: Mask) -> Mask:
    """What the lines enclose, less the lakes that are drawn inside that."""
    land = np.zeros_like(ink)
    for gap in _GAPS:
        # A wide gap is closed only in lines that enclose nothing yet, or it would close bays too.
        loose = ink & ~grown(land, width_of(ink, _WIDEST_PEN))
        land |= _enclosed(loose, width_of(ink, gap))
    coasts = pieces_with(grown(ink, 3), grown(~land, 3))
    lakes = large_pieces(_enclosed(ink & ~coasts, width_of(ink, _GAPS[0])), _LEAST_LAKE)
    return land & ~lakes


def ink_of(greys: Pixels) -> Mask:
    """Thin strokes that are darker than the paper beside them, however that is lit."""
    smooth = ndimage.gaussian_filter(greys.astype(np.float32), 0.6)
    paper = ndimage.grey_closing(smooth, width_of(greys, _WIDEST_PEN))
    darkness = _without_ruling(1 - smooth / np.maximum(paper, 1))
    off_the_sheet = paper <= _DIMMEST_PAPER * np.quantile(paper[::4, ::4], 0.9)
    darkness[grown(off_the_sheet, width_of(greys, _WIDEST_PEN))] = 0
    pen = float(np.quantile(darkness, 0.998))
    return np.asarray(darkness > max(_FAINTEST_INK, _OF_THE_PEN * pen))


def _without_ruling(darkness: Field) -> Field:
    """Less what a whole row or column has in common."""
    for axis in (0, 1):
        darkness -= np.quantile(darkness, 0.12, axis=axis, keepdims=True)
    return darkness


def _enclosed(ink: Mask, gap: int) -> Mask:
    """The loops of the ink, filled, where no gap in them is wider than this."""
    mended = grown(ink, gap)
    labels, _ = ndimage.label(np.pad(~mended, 1, constant_values=True))
    outside = (labels == labels[0, 0])[1:-1, 1:-1]
    insides = large_pieces(~outside & ~mended, _LEAST_ISLAND)
    return pieces_with(~grown(outside, gap + 2), insides)
