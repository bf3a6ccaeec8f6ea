"""Reading a host's land: its coasts, heights and rivers, the terrains it asks for, its starts."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

from mapgen.errors import InputError
from mapgen.geography.land.grid import Mask
from mapgen.geography.land.inputs import geojson, heightmaps
from mapgen.geography.land.inputs.drawings import Drawing, Reading, SeaTone
from mapgen.geography.land.inputs.palette import PAINTS, PLAIN, SEA, START, TERRAIN_PAINTS
from mapgen.geography.land.inputs.pictures import Pixels, grown, open_picture
from mapgen.geometry.fields import Field
from mapgen.gridfinder.images import opaque
from mapgen.model.ground import Source
from mapgen.model.torus import Points

LEAST_LAND = 0.1
_GROUND_COLOUR = 2 / 3  # of the land
_LARGEST_MARK = 0.02  # of the picture
_MARK_RADIUS, _SHOWN_SIDE = 7, 560  # in pixels


class Sketch(NamedTuple):
    """What a drawing, a heightmap or a GeoJSON file says. Its arrays have one shape."""

    original: Image.Image | None
    land: Mask
    rivers: Mask
    paints: NDArray[np.intp]
    """For each pixel its place in `PAINTS`, which is `PLAIN` at sea."""
    marks: Points
    """The starts in reading order, as shares of the width and height."""
    heights: Field | None = None
    """From -1 to 1."""
    doubt: str | None = None
    """The question to ask, where land and sea could be either way round."""

    @classmethod
    def of_land(
        cls, original: Image.Image | None, land: Mask, heights: Field | None = None
    ) -> "Sketch":
        plain = np.full(land.shape, PLAIN, dtype=np.intp)
        return cls(original, land, np.zeros_like(land), plain, np.zeros((0, 2)), heights)

    @property
    def aspect(self) -> float:
        return float(self.land.shape[1] / self.land.shape[0])

    def picture(self) -> Image.Image:
        """In the palette's colours: it shows what was understood, and can be drawn on."""
        shades = np.array([each.shades[0] for each in PAINTS], dtype=np.uint8)
        is_dry = (self.land & ~self.rivers)[..., None]
        image = Image.fromarray(np.where(is_dry, shades[self.paints], np.array(SEA, np.uint8)))
        for mark in (self.marks * image.size).tolist():
            ImageDraw.Draw(image).circle(mark, _MARK_RADIUS, PAINTS[START].shades[0])
        return image

    def source(self) -> Source:
        kind = "heightmap" if self.heights is not None else "sketch"
        summary = f"{self.land.mean():.0%} of the {kind} was taken as land"
        shown = {"The original": self.original, "As it was read": self.picture()}
        return Source(summary, {title: _jpeg(each) for title, each in shown.items() if each})


def _jpeg(image: Image.Image) -> bytes:
    small = opaque(image).convert("RGB")
    small.thumbnail((_SHOWN_SIDE, _SHOWN_SIDE))
    small.save(stream := BytesIO(), "JPEG", quality=85)
    return stream.getvalue()


def read_sketch(path: Path, sea: SeaTone = "auto", sea_level: float | None = None) -> Sketch:
    """With a `sea_level`, or where it is a grey relief, the picture is read as a heightmap."""
    if path.suffix.lower() in geojson.SUFFIXES:
        coasts = Sketch.of_land(None, geojson.read_coasts(path))
        return _with_enough_land(coasts, path, "Leave out the shapes that lie far from the rest")
    if sea_level is not None:
        return read_heightmap(path, sea_level)
    picture = open_picture(path)
    if not (sketch := _drawn(picture.tobytes(), picture.size, sea)):
        return read_heightmap(path, None)
    advice = "Paint the sea blue, or draw each coast as a closed line; or crop the sea"
    return sketch if sketch.doubt else _with_enough_land(sketch, path, advice)


@lru_cache(maxsize=1)  # a build reads its sketch to check the preset, and again for each attempt
def _drawn(rgba: bytes, size: tuple[int, int], sea: SeaTone) -> Sketch | None:
    """None for a picture that is a heightmap."""
    drawing = Drawing(picture := Image.frombytes("RGBA", size, rgba))
    if margin := drawing.margin():
        drawing = Drawing(picture.crop(margin))
    reading = (drawing.on_paper() or drawing.by_colour()) if sea == "auto" else None
    if sea == "auto" and not reading and _is_heightmap(drawing):
        return None
    return _painted(picture, drawing, reading or drawing.by_tone(sea))


def read_heightmap(path: Path, sea_level: float | None) -> Sketch:
    picture = open_picture(path)
    if not heightmaps.is_grey(np.asarray(picture.convert("RGB"))):
        raise InputError(
            f"{path.name} is in colour, and a heightmap is grey. Give it as a sketch, "
            "without sea_level"
        )
    heights = heightmaps.read_heights(path, picture, sea_level)
    sketch = Sketch.of_land(picture, heights > 0, heights)
    return _with_enough_land(sketch, path, "Lower sea_level, or crop the sea")


def _is_heightmap(drawing: Drawing) -> bool:
    return heightmaps.is_grey(drawing.colours) and heightmaps.is_relief(drawing.greys)


def _with_enough_land(sketch: Sketch, path: Path, advice: str) -> Sketch:
    if sketch.land.mean() < LEAST_LAND:
        raise InputError(
            f"{path.name} has too little land: {sketch.land.mean():.0%} of the picture, where a "
            f"map needs {LEAST_LAND:.0%}. {advice}"
        )
    return sketch


def _painted(picture: Image.Image, drawing: Drawing, reading: Reading) -> Sketch:
    paints = np.where(drawing.is_tinted & ~drawing.is_blue, _paints(drawing.colours), PLAIN)
    is_red = paints == START
    # A start may have been dabbed on in the colour of neither.
    land = _without_dots_at_sea(reading.land | is_red, is_red)
    terrains = _terrain_paints(drawing.colours, np.where(land, paints, PLAIN), land)
    return Sketch(picture, land, reading.rivers, terrains, _marks(is_red), doubt=reading.doubt)


def _paints(colours: Pixels) -> NDArray[np.intp]:
    """Each pixel's nearest paint, but for thin seams, where two colours blend into a third."""
    shades = [(number, shade) for number, paint in enumerate(PAINTS) for shade in paint.shades]
    numbers, shades_rgb = map(np.array, zip(*shades, strict=True))
    shades_rgb = shades_rgb.astype(np.float32)
    pixels = colours.reshape(-1, 3)
    # Most pixels have the colour of the one before, and need not be measured again.
    firsts = np.flatnonzero(np.diff(pixels @ np.array([1 << 16, 1 << 8, 1], np.int32), prepend=-1))
    gaps = pixels[firsts].astype(np.float32) @ (-2 * shades_rgb.T)
    gaps += (shades_rgb**2).sum(axis=1)
    of_runs = numbers.astype(np.int8)[gaps.argmin(axis=1)]
    nearest = of_runs.repeat(np.diff(firsts, append=len(pixels))).reshape(colours.shape[:2])
    lowest = ndimage.minimum_filter(nearest, 3, mode="constant", cval=-1)
    amid_its_like = lowest == ndimage.maximum_filter(nearest, 3)
    return np.where(grown(amid_its_like, 3), nearest, PLAIN).astype(np.intp)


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
    shares = np.bincount(paints[land], minlength=len(PAINTS)) / max(land.sum(), 1)

    def is_meant(number: int) -> bool:
        if shares[number] < _GROUND_COLOUR:
            return True
        return tuple(np.median(colours[paints == number], axis=0)) == PAINTS[number].shades[0]

    return np.where(np.isin(paints, list(filter(is_meant, TERRAIN_PAINTS))), paints, PLAIN)
