"""The files made from a picture and its grid, as a name and bytes."""

import base64
import io
import json
import math
import re
from typing import NamedTuple

from PIL import Image

from mapgen.gridfinder.errors import GridError
from mapgen.gridfinder.grid import Grid
from mapgen.gridfinder.images import MAX_PIXELS, ImageSource, load_image, opaque
from mapgen.gridfinder.overlay import draw_overlay

# Suffix -> Pillow's format and its options. Higher PNG levels take seconds and save little.
_WRITERS: dict[str, tuple[str, dict[str, int]]] = {
    ".png": ("PNG", {"compress_level": 3}),
    ".jpg": ("JPEG", {"quality": 92, "subsampling": 0}),
    ".jpeg": ("JPEG", {"quality": 92, "subsampling": 0}),
    ".webp": ("WEBP", {"quality": 92, "method": 2}),
}
_EXIF_SOFTWARE = 0x0131
_OVERLAY_MARK = "mapgen grid overlay"


class Download(NamedTuple):
    name: str
    media_type: str
    data: bytes


def overlay_file(
    image: ImageSource, grid: Grid, stem: str = "map", suffix: str = ".png"
) -> Download:
    """The picture with the grid drawn on it."""
    return _encoded(draw_overlay(image, grid), f"{_safe(stem)} overlay", suffix, _OVERLAY_MARK)


def is_overlay(data: bytes) -> bool:
    """Whether a file came from `overlay_file`, and so is nobody's own work."""
    return _OVERLAY_MARK.encode("ascii") in data


def whole_cell_file(
    image: ImageSource, grid: Grid, stem: str = "map", suffix: str = ".png"
) -> Download:
    """The picture cropped and scaled to whole cells, named as Owlbear Rodeo reads it."""
    cells, cols, rows = _whole_cells(image, grid)
    # Owlbear takes the last pair in a name, and an old one would mislead a reader.
    stem = re.sub(r"[\[(]?\d+ ?[xX] ?\d+[\])]?", "", stem)
    return _encoded(cells, f"{_safe(stem)} [{cols}x{rows}]", suffix)


def universal_vtt_file(image: ImageSource, grid: Grid, stem: str = "map") -> Download:
    """A Universal VTT scene of the whole cells, without walls or lights."""
    cells, cols, rows = _whole_cells(image, grid)
    scene = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": cols, "y": rows},
            "pixels_per_grid": cells.width // cols,
        },
        "line_of_sight": [],
        "objects_line_of_sight": [],
        "portals": [],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": base64.b64encode(_encoded(cells, stem, ".png").data).decode("ascii"),
    }
    return Download(f"{_safe(stem)}.uvtt", "application/json", json.dumps(scene).encode("ascii"))


def _whole_cells(image: ImageSource, grid: Grid) -> tuple[Image.Image, int, int]:
    if grid.cell is None or grid.offset is None or not (grid.cols and grid.rows):
        raise GridError("there are no whole cells to crop to")
    if grid.kind == "hex":
        raise GridError("hexes cannot be cropped to whole cells or saved as Universal VTT")
    picture = load_image(image)
    if picture.size != grid.image_size:
        raise GridError("the grid was not found in an image of this size")
    side = round(max(grid.cell))
    size = (grid.cols * side, grid.rows * side)
    if math.prod(size) > MAX_PIXELS:
        raise GridError(f"{size[0]}x{size[1]} pixels is over {MAX_PIXELS // 10**6} megapixels")
    # Where only cropping is needed, resampling would blur the picture for nothing.
    is_whole = abs(grid.cell[0] - side) * grid.cols + abs(grid.cell[1] - side) * grid.rows < 1
    left, top = map(round, grid.offset) if is_whole else grid.offset
    width, height = size if is_whole else (grid.cols * grid.cell[0], grid.rows * grid.cell[1])
    box = (left, top, min(left + width, picture.width), min(top + height, picture.height))
    resample = Image.Resampling.NEAREST if is_whole else Image.Resampling.LANCZOS
    return picture.resize(size, resample, box), grid.cols, grid.rows


def _encoded(picture: Image.Image, stem: str, suffix: str, software: str = "mapgen") -> Download:
    suffix = suffix.lower()
    if suffix not in _WRITERS:
        raise GridError(f"cannot write '{suffix}' images; use {', '.join(_WRITERS)}")
    image_format, options = _WRITERS[suffix]
    stream, exif = io.BytesIO(), Image.Exif()
    exif[_EXIF_SOFTWARE] = software
    try:
        (opaque(picture) if image_format == "JPEG" else picture).save(
            stream, image_format, exif=exif, **options
        )
    except (OSError, ValueError):
        raise GridError(f"the image is too large for {image_format}; use .png") from None
    return Download(stem + suffix, f"image/{image_format.lower()}", stream.getvalue())


def _safe(stem: str) -> str:
    """A file name that is no path, and is allowed on Windows too."""
    stem = " ".join(re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]', " ", stem).split())
    stem = stem[:60].strip(" ._-") or "map"
    return f"map {stem}" if re.match(r"(?i)(con|prn|aux|nul|(com|lpt)\d)(\.|$)", stem) else stem
