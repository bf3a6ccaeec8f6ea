"""Reading a host's sketch: its land, the terrains that it asks for, and its starts."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from mapgen.documents.text import MEGABYTE
from mapgen.errors import InputError
from mapgen.geography.land.grid import Mask
from mapgen.geography.land.palette import PAINTS, PLAIN, START, TERRAIN_PAINTS
from mapgen.gridfinder.errors import GridError
from mapgen.gridfinder.images import decoded, eight_bit
from mapgen.model.torus import Points

SeaTone = Literal["auto", "black", "white"]
Pixels = NDArray[np.uint8]

LEAST_LAND, MOST_ASPECT = 0.1, 5
MAX_PIXELS, MAX_BYTES = 20_000_000, 32 * MEGABYTE  # within which any format decodes in 500 MB
_READ_SIDE = 640  # larger pictures are reduced to this
_BLUE_HUES = (165, 265)  # in degrees: from turquoise to indigo
_LEAST_TINT = 22  # between a pixel's channels: below it, a colour is a grey
_PRESENT = 0.004  # of the picture: less of something is only a stray stroke
_CLEAR_RIM = 2 / 3
_GROUND_COLOUR = 2 / 3  # of the land
_LARGEST_MARK = 0.02  # of the picture


class Sketch(NamedTuple):
    land: Mask
    paints: NDArray[np.intp]
    """For each pixel its place in `PAINTS`, which is `PLAIN` at sea."""
    marks: Points
    """The starts in reading order, as shares of the width and height."""
    doubt: str | None
    """What was assumed, where the picture could be read in two ways."""

    @property
    def aspect(self) -> float:
        return float(self.land.shape[1] / self.land.shape[0])


def read_sketch(path: Path, sea: SeaTone = "auto") -> Sketch:
    image = _reduced(path)
    colours, is_opaque = np.asarray(image.convert("RGB")), np.asarray(image)[..., 3] > 127
    paints = np.where(is_opaque, _paints(colours), PLAIN)
    is_red = paints == START
    water, doubt = _water(image, is_opaque, is_red, sea)
    # A start may have been dabbed on in the colour of neither.
    land = _without_dots_at_sea(~water | is_red, is_red)
    if land.mean() < LEAST_LAND:
        raise InputError(
            f"{path.name} has too little land: {land.mean():.0%} of the picture, where a map needs "
            f"{LEAST_LAND:.0%}. Blue is sea and the rest is land; draw more, or crop the sea"
        )
    paints = np.where(land, paints, PLAIN)
    return Sketch(land, _terrain_paints(colours, paints, land), _marks(is_red), doubt)


def _reduced(path: Path) -> Image.Image:
    with suppress(OSError, ValueError):  # which the decoder puts into words
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_BYTES // MEGABYTE} MB")
    try:
        image = eight_bit(decoded(path, most_pixels=MAX_PIXELS))
    except GridError as error:
        raise InputError(str(error)) from error
    if max(image.size) > MOST_ASPECT * min(image.size):
        raise InputError(
            f"{path.name} is {image.width}x{image.height} pixels; "
            f"a sketch is at most {MOST_ASPECT} times as long as it is wide"
        )
    image.thumbnail((_READ_SIDE, _READ_SIDE), Image.Resampling.BOX)
    return image.convert("RGBA")


def _paints(colours: Pixels) -> NDArray[np.intp]:
    """Each pixel's nearest paint, but for thin seams, where two colours blend into a third."""
    shades = [(number, shade) for number, paint in enumerate(PAINTS) for shade in paint.shades]
    numbers, shades_rgb = map(np.array, zip(*shades, strict=True))
    shades_rgb = shades_rgb.astype(np.float32)
    gaps = colours.reshape(-1, 3).astype(np.float32) @ (-2 * shades_rgb.T)
    gaps += (shades_rgb**2).sum(axis=1)
    nearest = numbers.astype(np.int8)[gaps.argmin(axis=1)].reshape(colours.shape[:2])
    lowest = ndimage.minimum_filter(nearest, 3, mode="constant", cval=-1)
    amid_its_like = lowest == ndimage.maximum_filter(nearest, 3)
    return np.where(ndimage.maximum_filter(amid_its_like, 3), nearest, PLAIN).astype(np.intp)


def _water(
    image: Image.Image, is_opaque: Mask, marked: Mask, sea: SeaTone
) -> tuple[Mask, str | None]:
    colours = np.asarray(image.convert("RGB"))
    hues = np.asarray(image.convert("RGB").convert("HSV"))[..., 0] * (360 / 255)
    is_tinted = is_opaque & (np.ptp(colours, axis=-1) >= _LEAST_TINT)
    is_blue = is_tinted & (hues > _BLUE_HUES[0]) & (hues < _BLUE_HUES[1])
    if sea == "auto" and (~is_opaque).mean() > _PRESENT:
        # What was left bare is whichever of the two was not painted.
        if is_blue.sum() > is_opaque.sum() / 2:
            return is_blue, None
        return is_blue | ~_filled(is_opaque), None
    if sea == "auto" and is_blue.mean() > _PRESENT:
        return is_blue, None
    greys = np.where(is_opaque, np.asarray(image.convert("L")), 255)
    return _water_by_tone(greys, is_tinted & ~is_blue, marked, sea)


def _water_by_tone(
    greys: Pixels, is_tinted: Mask, marked: Mask, sea: SeaTone
) -> tuple[Mask, str | None]:
    """Without blue: the tone that runs round the picture's edge is the sea."""
    low, high = np.quantile(greys, (_PRESENT, 1 - _PRESENT))
    if high - low < _LEAST_TINT:
        raise InputError("the sketch is all of one colour. Paint the sea blue, and the land not")
    is_dark = greys < (low + high) / 2
    dark_rim = np.concatenate([is_dark[0], is_dark[-1], is_dark[:, 0], is_dark[:, -1]]).mean()
    doubt = None
    if sea == "auto":
        sea = "black" if dark_rim > 1 - _CLEAR_RIM else "white"
        if 1 - _CLEAR_RIM < dark_rim < _CLEAR_RIM:
            doubt = "the sketch has no blue, so its dark parts are taken as sea (see 'sketch_sea')"
    land = ~is_dark if sea == "black" else is_dark
    # Paint on a plain ground is land, however light it is.
    land = land | marked | (is_tinted if is_tinted[~land].mean() < 0.9 else False)
    return ~_filled(land), doubt


def _filled(land: Mask) -> Mask:
    """A coast that was only drawn as a line encloses its land."""
    thickness = max(max(land.shape) // 50, 3)
    if ndimage.minimum_filter(land, thickness).sum() > 0.1 * land.sum():
        return land
    mended = ndimage.maximum_filter(land, 5)  # a hand leaves gaps
    return np.asarray(land | ndimage.minimum_filter(ndimage.binary_fill_holes(mended), 5))


def _without_dots_at_sea(land: Mask, is_red: Mask) -> Mask:
    """A red dot is no island, unless red is the colour of all the land."""
    pieces, _ = ndimage.label(land)
    areas, reds = np.bincount(pieces.ravel()), np.bincount(pieces.ravel(), is_red.ravel())
    if reds.sum() > land.sum() / 2:
        return land
    is_dot = (reds > areas / 2) & (areas <= _LARGEST_MARK * land.size)
    return np.asarray(land & ~is_dot[pieces])


def _marks(marked: Mask) -> Points:
    dots, count = ndimage.label(marked)
    small = np.flatnonzero(np.bincount(dots.ravel())[1:] <= _LARGEST_MARK * dots.size) + 1
    if not count or not len(small):
        return np.zeros((0, 2))
    middles = np.array(ndimage.center_of_mass(marked, dots, small)) + 0.5
    return np.asarray((middles / marked.shape)[:, ::-1])


def _terrain_paints(colours: Pixels, paints: NDArray[np.intp], land: Mask) -> NDArray[np.intp]:
    """A colour that covers most of the land is only the land's colour, unless it is exactly the
    terrain's documented shade, with which the studio's brushes paint."""
    shares = np.bincount(paints[land], minlength=len(PAINTS)) / land.sum()

    def is_meant(number: int) -> bool:
        if shares[number] < _GROUND_COLOUR:
            return True
        return tuple(np.median(colours[paints == number], axis=0)) == PAINTS[number].shades[0]

    return np.where(np.isin(paints, list(filter(is_meant, TERRAIN_PAINTS))), paints, PLAIN)
