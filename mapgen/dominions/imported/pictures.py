"""A map's own pictures: what they show, and what they are called when they are written."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePath
from weakref import WeakKeyDictionary

from mapgen.dominions.d6m import check_d6m_size, parse_d6m
from mapgen.dominions.gamemap import Folder
from mapgen.dominions.images import encoded, opened, read_image
from mapgen.dominions.mapfile import plane_stem
from mapgen.dominions.picture import Picture, Unreadable
from mapgen.errors import InputError
from mapgen.model.imported.origin import Original, OwnPicture
from mapgen.model.imported.plane import imported_planes
from mapgen.model.output import is_safe_file_name
from mapgen.model.world import World

SUFFIXES = (".tga", ".d6m", ".png", ".rgb")
MAX_BYTES = 1000 * 1024 * 1024
"""Of all the pictures of one map."""
_OFF_WHITE = 253
_decoded: WeakKeyDictionary[OwnPicture, Picture] = WeakKeyDictionary()


def suffix_of(name: str) -> str:
    return PurePath(name).suffix.lower()


def find_picture(folder: Folder, *names: str) -> Path | None:
    """The first of these that is a picture's name and a plain file of the folder."""
    for name in names:
        if (
            (path := folder.find(name))
            and suffix_of(name) in SUFFIXES
            and not folder.leads_out(name)
        ):
            return path
    return None


def refuse_large_pictures(paths: Iterable[Path | None]) -> None:
    """Those of one map, by their sizes and headers, before any takes memory."""
    room = MAX_BYTES
    for path in filter(None, paths):
        with suppress(OSError, Unreadable):  # which reading them will report
            if (room := room - path.stat().st_size) < 0:
                raise InputError(f"with {path}, the map's pictures take over {MAX_BYTES >> 20} MB")
            if suffix_of(path.name) == ".d6m":
                check_d6m_size(path)
            else:
                with opened(path, path.name):
                    pass


def content_of(path: Path | None) -> bytes | None:
    try:
        return path.read_bytes() if path else None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def decoded(picture: OwnPicture) -> Picture:
    """Raises Unreadable."""
    if picture not in _decoded:
        read = parse_d6m if suffix_of(picture.name) == ".d6m" else read_image
        _decoded[picture] = read(picture.content or b"", picture.name)
    return _decoded[picture]


def views(original: Original) -> list[OwnPicture]:
    """The pictures at hand that show the plane, the main one first."""
    return [each for each in original.pictures if each.look is not None and each.content]


def written_name(world: World, index: int, picture: OwnPicture) -> str:
    """Its own name where that can stay, and otherwise one made from the map's."""
    assert world.origin
    is_taken = picture.name.endswith("_preview.png") or any(
        other.name.casefold() == picture.name.casefold() and other.content != picture.content
        for plane in imported_planes(world)[:index]
        for other in plane.original.pictures
    )
    can_stay = is_safe_file_name(picture.name) and not is_taken
    if picture.look is None or (can_stay and world.name == world.origin.name):
        return picture.name
    return f"{plane_stem(world.name, index)}{picture.look}{suffix_of(picture.name)}"


def with_white_pixels(picture: OwnPicture, centres: Iterable[tuple[int, int]]) -> OwnPicture:
    """White at these pixels, whose y counts up, and nowhere else."""
    with opened(picture.content or b"", picture.name) as file:
        image = file.convert("RGBA" if file.mode == "RGBA" else "RGB")
    shades = dict.fromkeys(map(tuple, decoded(picture).centres.tolist()), _OFF_WHITE)
    for (x, y), shade in (shades | dict.fromkeys(centres, 255)).items():
        image.putpixel((x, image.height - 1 - y), (shade, shade, shade, 255)[: len(image.mode)])
    return replace(picture, content=encoded(image, picture.name))


def as_tga(picture: OwnPicture) -> OwnPicture:
    name = f"{PurePath(picture.name).stem}.tga"
    if not picture.content:
        return replace(picture, name=name)
    try:
        with opened(picture.content, picture.name) as image:
            return replace(picture, name=name, content=encoded(image.convert("RGB"), name))
    except Unreadable as reason:
        raise InputError(f"{picture.name} {reason}") from reason
