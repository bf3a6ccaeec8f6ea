"""Reading any supported picture as an upright 8-bit image."""

import io
import os
import struct
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import IO, TypeAlias

import numpy as np
from PIL import (
    BmpImagePlugin,
    GifImagePlugin,
    Image,
    ImageOps,
    JpegImagePlugin,
    PngImagePlugin,
    TgaImagePlugin,
    WebPImagePlugin,
)

from mapgen.gridfinder.errors import GridError

ImageSource: TypeAlias = str | os.PathLike[str] | bytes | Image.Image

MAX_PIXELS = 200_000_000
MIN_SIDE, MAX_SIDE = 32, 65_535
_LARGE_PIXELS = 40_000_000
_SAMPLED_SIDE = 1021  # a prime, so that the samples do not keep missing a grid's lines
SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".jfif", ".webp", ".tga", ".bmp", ".gif"})

# Called directly because Image.open applies a process-wide size limit lower than ours.
# TGA has no signature, so it comes last.
_READERS: tuple[Callable[[IO[bytes]], Image.Image], ...] = (
    PngImagePlugin.PngImageFile,
    JpegImagePlugin.JpegImageFile,
    WebPImagePlugin.WebPImageFile,
    GifImagePlugin.GifImageFile,
    BmpImagePlugin.BmpImageFile,
    TgaImagePlugin.TgaImageFile,
)
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF8", b"BM", b"")
_USUAL_SUFFIXES = (".png", ".jpg", ".webp", ".gif", ".bmp", ".tga")
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)


def usual_suffix(content: bytes) -> str:
    """For a file that `decoded` has accepted."""
    formats = zip(_USUAL_SUFFIXES, _SIGNATURES, strict=True)
    return next(suffix for suffix, signature in formats if content.startswith(signature))


def load_image(source: ImageSource) -> Image.Image:
    """The picture as a viewer shows it, in mode L, RGB or RGBA. `format` is the file's."""
    picture = decoded(source)
    converted = eight_bit(picture)
    converted.format = picture.format
    return converted


def decoded(
    source: ImageSource, *, needs_colour: bool = True, most_pixels: int = MAX_PIXELS
) -> Image.Image:
    """The upright picture in whichever 8-bit mode it is stored, which spares a copy."""
    if isinstance(source, Image.Image):
        return _loaded(source, "the image", most_pixels)
    if isinstance(source, bytes | bytearray):
        return _read(io.BytesIO(source), "the image", needs_colour, most_pixels)
    if not isinstance(source, str | os.PathLike):
        raise GridError(f"an image is a path, bytes or a PIL image, not {type(source).__name__}")
    path = Path(source)
    try:
        if path.exists() and not path.is_file():
            raise GridError(f"{path} is not a file")
        with path.open("rb") as stream:
            return _read(stream, str(path), needs_colour, most_pixels)
    except OSError as error:
        raise GridError(f"cannot read {path}: {error.strerror}") from None
    except GridError:
        raise
    except ValueError as error:  # no file can have that name
        raise GridError(f"cannot read {path}: {error}") from None


def eight_bit(image: Image.Image) -> Image.Image:
    """A decoded image in mode L, RGB or RGBA."""
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in "1L" else "RGB"
    return image if image.mode == mode else image.convert(mode)


def opaque(image: Image.Image, backdrop: str | None = None) -> Image.Image:
    """A loaded image in mode L or RGB."""
    if image.mode != "RGBA":
        return image
    canvas = Image.new("RGB", image.size, backdrop or backdrop_for(image))
    canvas.paste(image, mask=image)
    return canvas


def backdrop_for(image: Image.Image) -> str:
    """The colour against which the strokes of a transparent image show."""
    if not image.has_transparency_data:
        return "white"
    size = (min(image.width, _SAMPLED_SIDE), min(image.height, _SAMPLED_SIDE))
    sample = image.resize(size, Image.Resampling.NEAREST).convert("RGBA")
    counts = sample.convert("L").histogram(mask=sample.getchannel("A"))
    return "black" if sum(counts[128:]) > sum(counts[:128]) else "white"


def _read(stream: IO[bytes], name: str, needs_colour: bool, most_pixels: int) -> Image.Image:
    start = stream.read(4)
    stream.seek(0)
    reader = next(r for r, s in zip(_READERS, _SIGNATURES, strict=True) if start.startswith(s))
    try:
        with warnings.catch_warnings(action="ignore"):
            image = reader(stream)
    except Image.DecompressionBombError:
        raise GridError(f"{name} claims too many pixels") from None
    except _DAMAGE:
        if reader is TgaImagePlugin.TgaImageFile:
            raise GridError(f"{name} is not a PNG, JPEG, WebP, TGA, BMP or GIF image") from None
        raise GridError(f"{name} is truncated or damaged") from None
    if not needs_colour and image.width * image.height > _LARGE_PIXELS:
        image.draft("L", None)  # A JPEG then decodes into a quarter of the memory.
    return _loaded(image, name, most_pixels)


def _loaded(image: Image.Image, name: str, most_pixels: int) -> Image.Image:
    width, height = image.size
    if width * height > most_pixels:
        raise GridError(
            f"{name} is {width}x{height} pixels; the limit is {most_pixels // 10**6} megapixels"
        )
    if min(width, height) < MIN_SIDE or max(width, height) > MAX_SIDE:
        raise GridError(f"{name} is {width}x{height} pixels; a side is {MIN_SIDE} to {MAX_SIDE:,}")
    try:
        with warnings.catch_warnings(action="ignore"):
            image.load()
            picture = _without_deep_levels(_upright(image))
    except (*_DAMAGE, Image.DecompressionBombError):
        raise GridError(f"{name} is truncated or damaged") from None
    picture.format = image.format
    return picture


def _upright(image: Image.Image) -> Image.Image:
    try:
        if image.getexif().get(0x0112, 1) != 1:
            return ImageOps.exif_transpose(image)
    except _DAMAGE:
        pass  # Viewers, too, ignore EXIF data that they cannot parse.
    return image


def _without_deep_levels(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow's own conversion clips at 255, which would turn a 16-bit picture white.
        values = np.nan_to_num(np.asarray(image, dtype=np.float32), posinf=0, neginf=0).clip(0)
        values *= 255 / (values.max() or 1)
        return Image.fromarray(values.round().astype(np.uint8))
    return image
