"""Keeping an imported map's own pictures, which its world file only names."""

import hashlib
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from mapgen.art.preview.own_art import shows_own_art
from mapgen.dominions.imported.pictures import suffix_of, views, written_name
from mapgen.model.imported.origin import OwnPicture
from mapgen.model.imported.plane import ImportedPlane, imported_planes
from mapgen.model.plane import Plane
from mapgen.model.world import World

_digests: WeakKeyDictionary[OwnPicture, str] = WeakKeyDictionary()


def digest_of(world: World) -> str | None:
    """Equal for the versions of a map that can share one folder of pictures."""
    if not (named := list(_named_digests(world))):
        return None
    return hashlib.sha256(ascii(named).encode()).hexdigest()[:16]


def _named_digests(world: World) -> Iterator[tuple[str, str]]:
    for index, plane in enumerate(imported_planes(world)):
        for picture in plane.original.pictures:
            if picture.content and (picture.look is None or shows_own_art(world)):
                if picture not in _digests:
                    _digests[picture] = hashlib.sha256(picture.content).hexdigest()
                yield written_name(world, index, picture), _digests[picture]


def is_authored(world: World, plane: Plane) -> bool:
    """The plane is shown as its author painted it, whatever is edited."""
    pictures = views(plane.original) if isinstance(plane, ImportedPlane) else []
    return shows_own_art(world) and any(suffix_of(each.name) != ".d6m" for each in pictures)
