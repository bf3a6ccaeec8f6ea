"""A map's files in memory, and the map that the game would make of them."""

from dataclasses import dataclass, replace
from pathlib import Path

from mapgen.documents.text import read_text
from mapgen.dominions import limits
from mapgen.dominions.gamemap import (
    Folder,
    GameMap,
    GamePlane,
    guess_game,
    picture_names,
    plane_paths,
)
from mapgen.dominions.imported.pictures import (
    SUFFIXES,
    content_of,
    decoded,
    find_picture,
    refuse_large_pictures,
    suffix_of,
)
from mapgen.dominions.imported.text import original_of, parsed
from mapgen.dominions.map_reader import MAX_NUMBER
from mapgen.dominions.masks import Edition
from mapgen.dominions.picture import Unreadable
from mapgen.errors import InputError
from mapgen.model.imported.origin import Original, OwnPicture
from mapgen.model.output import is_safe_file_name

MAX_LINKS = 20_000
"""Over all planes: what 2,000 provinces have with the most neighbours that the game keeps."""


@dataclass(frozen=True)
class MapFiles:
    game: Edition
    planes: list[Original]

    def game_map(self, pictures: bool = True) -> GameMap:
        planes: list[GamePlane] = []
        for index, original in enumerate(self.planes):
            plane = GamePlane(parsed(original), self.game, index, sum(p.count for p in planes))
            if pictures:
                _add_pictures(plane, original)
            planes.append(plane)
        game_map = GameMap(self.game, planes)
        _refuse_too_large(game_map)
        return game_map


def load_files(path: Path, game: Edition | None, warnings: list[str]) -> MapFiles:
    """The whole map to which a .map file belongs."""
    given = _text_of(path, warnings)
    folder = Folder(path.parent)
    paths, beyond_gap = plane_paths(path, folder)
    warnings += [f"{name} is left out: the plane before it is missing" for name in beyond_gap]
    if sum(each.stat().st_size for each in paths if each.is_file()) > limits.MAX_MAP_BYTES:
        raise InputError(f"the planes of {path} take over {limits.MAX_MAP_BYTES >> 20} MB together")
    planes = [given if each == path else _text_of(each, warnings) for each in paths]
    game = game or guess_game([parsed(each) for each in planes])
    MapFiles(game, planes).game_map(pictures=False)  # too large a map is refused before they load
    refuse_large_pictures(
        find_picture(folder, name) for each in planes for name in _looks(each, game, folder)
    )
    return MapFiles(game, [_with_pictures(each, game, folder, warnings) for each in planes])


def _text_of(path: Path, warnings: list[str]) -> Original:
    text = read_text(path, limits.MAX_MAP_BYTES)
    content = path.read_bytes()
    if b"\0" in content:
        warnings.append(f"{path.name} is saved as UTF-16 or UTF-32, and is written as UTF-8")
        content = text.encode()
    return original_of(path.name, content, text)


def _looks(original: Original, game: Edition, folder: Folder) -> dict[str, str | None]:
    """The pictures that a plane names, each with its look; a backdrop has None."""
    file = parsed(original)
    looks: dict[str, str | None] = dict(picture_names(file, game, folder))
    if not file.image:  # perhaps the one that the missing line should name
        stem = Path(original.name).stem
        found = (name for each in SUFFIXES if folder.find(name := stem + each))
        looks |= dict.fromkeys(list(found)[:1], "")
    for statement in file.statements:
        name = statement.arguments.strip('"')
        is_backdrop = statement.command in ("skybox", "batmap") and is_safe_file_name(name)
        if is_backdrop and folder.find(name):
            looks.setdefault(name, None)
    return looks


def _with_pictures(
    original: Original, game: Edition, folder: Folder, warnings: list[str]
) -> Original:
    pictures = []
    for name, look in _looks(original, game, folder).items():
        if folder.leads_out(name):
            warnings.append(
                f"{name[:100]} is not a plain file in the map's folder, and is not read"
            )
        elif suffix_of(name) not in SUFFIXES:
            warnings.append(f"{name[:100]} is left out: pictures are {', '.join(SUFFIXES)} files")
        else:
            pictures.append(OwnPicture(name, look, content_of(find_picture(folder, name))))
    return replace(original, pictures=tuple(pictures))


def _add_pictures(plane: GamePlane, original: Original) -> None:
    for picture in original.pictures:
        if picture.content is None:
            plane.unread[picture.name] = ("image-missing", "is not in the map's folder")
        elif picture.look is not None:
            try:
                plane.pictures[picture.name] = decoded(picture)
            except Unreadable as reason:
                plane.unread[picture.name] = ("image-unreadable", str(reason))


def _refuse_too_large(game_map: GameMap) -> None:
    links = sum(len(plane.file.links) for plane in game_map.planes)
    for count, most, what in (
        (game_map.count, MAX_NUMBER, "provinces"),
        (links, MAX_LINKS, "links"),
    ):
        if count > most:
            name = game_map.planes[0].file.name
            raise InputError(f"{name} has {count:,} {what}; a map can be imported with {most:,}")
