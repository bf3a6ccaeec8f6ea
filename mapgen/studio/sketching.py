"""Sketches, heightmaps and GeoJSON for the `free` layout, as the page shows them."""

import io
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from PIL import Image, ImageOps
from pydantic import Field

from mapgen.documents.text import MEGABYTE
from mapgen.errors import InputError
from mapgen.geography.land.inputs import geojson, heightmaps
from mapgen.geography.land.inputs.drawings import SeaTone
from mapgen.geography.land.inputs.palette import PAINTS, PLAIN, SEA, START
from mapgen.geography.land.inputs.pictures import open_picture
from mapgen.geography.land.inputs.sketches import LEAST_LAND, Sketch, read_sketch
from mapgen.gridfinder.images import decoded, eight_bit, opaque
from mapgen.model.stage import Options
from mapgen.studio.uploads import GEOJSON

MAX_BYTES = 32 * MEGABYTE
_FIRST_SEA = 0.6  # of a heightmap whose shore is not evident, until the user moves the slider


class Reading(Options):
    """The options of the layout that say how its file is read."""

    sketch_sea: SeaTone = "auto"
    sea_level: float | None = Field(None, ge=0, lt=1)


def palette() -> list[dict[str, Any]]:
    names = {PLAIN: "land", START: "start"}
    paints = [(each.terrain or names[n], each.shades[0]) for n, each in enumerate(PAINTS)]
    return [{"name": name, "colour": colour} for name, colour in [("sea", SEA), *paints]]


def stored_suffix(name: str) -> str:
    """The layout knows a picture by its content, and GeoJSON by its name."""
    return GEOJSON if PurePath(name).suffix.lower() in geojson.SUFFIXES else ""


def description(path: Path) -> dict[str, Any]:
    """What kind of file it is, and for a grey picture the range of its sea levels."""
    if path.suffix == GEOJSON:
        _read(path, "auto", None)
        return {"kind": "coasts"}
    picture = open_picture(path)
    if not heightmaps.is_grey(np.asarray(picture.convert("RGB"))):
        return {"kind": "drawing", "is_in_doubt": bool(_read(path, "auto", None).doubt)}
    try:
        sketch = _read(path, "auto", None)
        is_heightmap, is_in_doubt = sketch.heights is not None, bool(sketch.doubt)
    except InputError:  # such as for want of a sea level, which the page will ask for
        if not heightmaps.is_relief(np.asarray(picture.convert("L"))):
            raise
        is_heightmap, is_in_doubt = True, False
    return {
        "kind": "heightmap" if is_heightmap else "drawing",
        "is_in_doubt": is_in_doubt,
        "levels": _sea_levels(path, picture),
    }


def _sea_levels(path: Path, picture: Image.Image) -> dict[str, Any]:
    brightness, step = heightmaps.brightness_of(path, picture)
    evident = heightmaps.evident_shore(brightness)
    least, most = float(brightness.min()) + step, min(float(brightness.max()), 1 - step)
    first = evident or float(np.quantile(brightness, _FIRST_SEA))
    return {
        "least": least,
        "most": most,
        "first": min(max(first, least), most),
        "is_evident": evident is not None,
    }


@lru_cache(maxsize=2)  # an upload never changes, and the page asks about it three times
def _read(path: Path, sea: SeaTone, sea_level: float | None) -> Sketch:
    if sea_level is None:
        return read_sketch(path, sea)
    # However little land there is, since the slider passes through such levels.
    picture = open_picture(path)
    return Sketch.of_land(picture, heightmaps.read_heights(path, picture, sea_level) > 0)


def land_share(path: Path, reading: Reading) -> dict[str, float]:
    sketch = _read(path, reading.sketch_sea, reading.sea_level)
    return {"land": float(sketch.land.mean()), "least_land": LEAST_LAND}


def as_read(path: Path, reading: Reading) -> bytes:
    return _encoded(_read(path, reading.sketch_sea, reading.sea_level).picture())


def original(path: Path) -> bytes:
    """Small, and with its greys spread out: heights in metres are all but black in 16 bits."""
    picture = open_picture(path)
    with Image.open(path) as stored:
        if not stored.mode.startswith("I"):
            return _encoded(opaque(picture))
    brightness, step = heightmaps.brightness_of(path, picture)
    greys = Image.fromarray((255 * brightness / max(brightness.max(), step)).astype(np.uint8))
    return _encoded(greys.resize(picture.size))


def as_download(path: Path) -> bytes:
    """GeoJSON as it came, and a picture as a PNG of the same pixels."""
    if path.suffix == GEOJSON:
        return path.read_bytes()
    with Image.open(path) as stored:
        if stored.mode.startswith("I"):
            return _encoded(ImageOps.exif_transpose(stored).convert("I;16"))
    return _encoded(eight_bit(decoded(path)))


def _encoded(image: Image.Image) -> bytes:
    image.save(stream := io.BytesIO(), "PNG", compress_level=1)
    return stream.getvalue()
