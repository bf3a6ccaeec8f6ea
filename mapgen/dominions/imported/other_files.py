"""The files that an author ships with a map, apart from its text and its pictures."""

import re
from collections.abc import Collection
from pathlib import Path

from mapgen.dominions.imported.pictures import content_of
from mapgen.dominions.install import BANNER, workshop_text_name
from mapgen.dominions.nations import GAMES
from mapgen.model.output import is_safe_file_name

MAX_BYTES = 8 * 1024 * 1024
"""Of all of them together, since world.json holds them."""
_MOST_FILES, _MOST_NAMED = 100, 8
_DOCUMENTS = ("", ".txt", ".md", ".rtf", ".pdf", ".dm")
_FOR_READERS = re.compile(r"read[ _-]?me|licen[cs]e|copying|credits|change[ _-]?log", re.IGNORECASE)
_FOR_THE_WORKSHOP = (BANNER, *map(workshop_text_name, GAMES))


def can_be_kept(name: str) -> bool:
    is_document = Path(name).suffix.lower() in _DOCUMENTS
    return is_safe_file_name(name) and (is_document or name == BANNER)


def is_for_readers(name: str) -> bool:
    """A readme, a licence or the like, which goes wherever the map goes."""
    return bool(_FOR_READERS.search(name)) and can_be_kept(name)


def load_other_files(
    first_plane: Path, accounted_for: Collection[str], warnings: list[str]
) -> dict[str, bytes]:
    """Those that plainly belong to the map. A warning names the others that might."""
    folder, stem = first_plane.parent, first_plane.stem.casefold()
    known = {name.casefold() for name in accounted_for}
    paths = [
        path
        for path in sorted(folder.iterdir())
        if path.name.casefold() not in known and not path.name.startswith(".")
    ]
    other_maps = tuple(path.stem.casefold() for path in paths if path.suffix.lower() == ".map")
    if other_maps:  # in a folder of several maps, only its name ties a file to this one
        longer = tuple(other for other in other_maps if other.startswith(stem))
        named = (path for path in paths if path.name.casefold().startswith(stem))
        paths = [path for path in named if not path.name.casefold().startswith(longer)]

    kept: dict[str, bytes] = {}
    room = MAX_BYTES
    for path in paths:
        name = path.name
        belongs = (
            is_for_readers(name) or name in _FOR_THE_WORKSHOP or name.casefold().startswith(stem)
        )
        is_plain = can_be_kept(name) and path.is_file() and not path.is_symlink()
        if belongs and is_plain and path.stat().st_size <= room and len(kept) < _MOST_FILES:
            kept[name] = content_of(path) or b""
            room -= len(kept[name])
    if left := [path.name for path in paths if path.name not in kept]:
        more = f" and {len(left) - _MOST_NAMED} more" if len(left) > _MOST_NAMED else ""
        warnings.append(f"not copied from the map's folder: {', '.join(left[:_MOST_NAMED])}{more}")
    return kept
