"""A map as the game finds it on disk: every plane's .map file, with the pictures beside it."""

import os
import re
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from pathlib import Path

from mapgen.dominions import limits, masks
from mapgen.dominions.d6m import read_d6m
from mapgen.dominions.images import read_image
from mapgen.dominions.map_reader import read_map
from mapgen.dominions.mapfile import MapFile, plane_stem
from mapgen.dominions.masks import Edition
from mapgen.dominions.ownership import Ownership, Pair
from mapgen.dominions.picture import Picture, Unreadable
from mapgen.errors import InputError
from mapgen.model.kinds import Terrain

_DOM6_COMMANDS = {"nodeepcaves", "nodeepchoice", "mapnohide", "planename"}


@dataclass(eq=False)
class GamePlane:
    file: MapFile
    game: Edition
    index: int
    offset: int
    """The provinces of all earlier planes: added to an own number, it gives the running number."""
    pictures: dict[str, Picture] = field(default_factory=dict)
    """Those that could be read, by file name, the main one first."""
    unread: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For each of the others, a fault's code and the reason."""

    @cached_property
    def count(self) -> int:
        return self.file.count

    @property
    def picture(self) -> Picture | None:
        """The main picture or, failing that, any other."""
        return next(iter(self.pictures.values()), None)

    @property
    def size(self) -> tuple[int, int] | None:
        return self.file.size or (self.picture.size if self.picture else None)

    @cached_property
    def drawn_ownership(self) -> Ownership | None:
        """What the `#pb` lines say."""
        if not len(self.file.runs):
            return None
        x, y, length, _ = self.file.runs.T
        extent = [min(max(int(end.max()), 1), limits.MAX_IMAGE_SIDE) for end in (x + length, y + 1)]
        width, height = self.size or extent
        return Ownership.from_runs(width, height, self.file.runs)

    @property
    def ownership(self) -> Ownership | None:
        return (self.picture and self.picture.ownership) or self.drawn_ownership

    @cached_property
    def contacts(self) -> dict[Pair, int]:
        return self.ownership.contacts(self.file.wraps) if self.ownership else {}

    def mask(self, number: int) -> int:
        return self.file.terrain.get(number, 0)

    def terrain(self, number: int) -> Terrain:
        return masks.terrains(self.mask(number), self.game)[0]

    @cached_property
    def scenery(self) -> set[int]:
        """Provinces without a link or a gate that are closed to starts."""
        used = {end for ends in self.file.links for end in ends}
        used |= {number for number, _ in self.file.gates}
        return {
            number
            for number in range(1, self.count + 1)
            if number not in used
            and (self.mask(number) & masks.NO_START or number in self.file.no_starts)
        }

    def is_wall(self, number: int) -> bool:
        return bool(self.mask(number) & masks.HIGH_BITS[self.game].wall)

    def marked_starts(self) -> set[int]:
        """The starts that this file names or marks, by the numbers that it gives them."""
        file, bit = self.file, masks.HIGH_BITS[self.game].start
        marked = {number for number, mask in file.terrain.items() if mask & bit}
        return marked | {*file.starts, *file.nation_starts.values(), *file.team_starts}


@dataclass(eq=False)
class GameMap:
    game: Edition
    planes: list[GamePlane]
    beyond_gap: list[str] = field(default_factory=list)
    """Plane files that follow a missing one."""
    file_names: Collection[str] | None = None
    """Those in the map's folder, where that is known."""

    @property
    def count(self) -> int:
        return self.planes[-1].offset + self.planes[-1].count

    def locate(self, running: int) -> tuple[GamePlane, int]:
        """The plane and own number of a running number from 1 to `count`."""
        plane = next(plane for plane in reversed(self.planes) if plane.offset < running)
        return plane, running - plane.offset


def map_path(given: str | os.PathLike[str]) -> Path:
    """A .map file, or the one map of a folder."""
    path = Path(given)
    if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        return path
    maps = [each for each in path.glob("*.map") if "_plane" not in each.stem]
    if len(maps) != 1:
        raise InputError(f"{path} is a folder with {len(maps) or 'no'} maps; name a .map file")
    return maps[0]


def read_game_map(
    path: Path, game: Edition | None = None, known: Mapping[str, Picture] | None = None
) -> GameMap:
    """Read the whole map to which a .map file belongs, whichever plane it is.

    `known` has what some of its pictures show, by name, which spares decoding them.
    """
    given = read_map(path)
    folder = Folder(path.parent)
    paths, beyond_gap = plane_paths(path, folder)
    files = [given if each.name == path.name else read_map(each) for each in paths]
    game = game or guess_game(files)
    planes: list[GamePlane] = []
    for index, file in enumerate(files):
        plane = GamePlane(file, game, index, sum(earlier.count for earlier in planes))
        _read_pictures(plane, folder, known or {})
        planes.append(plane)
    return GameMap(game, planes, beyond_gap, folder.names)


def look_name(stem: str, look: str = "default", winter: bool = False) -> str:
    """The name under which Dominions 6 looks for one of a plane's images."""
    if look == "default":
        return f"{stem}_winter.tga" if winter else f"{stem}.tga"
    return f"{stem}_{look}{'w' * winter}.tga"


class Folder:
    """Files are found in a listing and never by a path, so no name in a map leads elsewhere."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.names = sorted(entry.name for entry in path.iterdir())
        except OSError as error:
            raise InputError(f"cannot list the folder {path}: {error.strerror}") from error

    def find(self, name: str) -> Path | None:
        """The file of this name, or else one that differs only in letter case."""
        alike = [each for each in self.names if each.casefold() == name.casefold()]
        return self.path / (name if name in alike else alike[0]) if alike else None

    def holds(self, path: Path) -> bool:
        """It is a plain file, and no link to somewhere else."""
        return path.is_file() and path.resolve().parent == self.path.resolve()

    def leads_out(self, name: str) -> bool:
        path = self.find(name)
        return bool(re.search(r"[/\\:]", name) or (path and not self.holds(path)))


def plane_paths(path: Path, folder: Folder) -> tuple[list[Path], list[str]]:
    def planes_of(name: str) -> list[Path | None]:
        found = [folder.find(f"{plane_stem(name, i)}.map") for i in range(limits.MAX_PLANES)]
        return [each if each and folder.holds(each) else None for each in found]

    lower = re.fullmatch(r"(.+)_plane([2-8])", path.stem, re.IGNORECASE)
    place, found = (int(lower[2]) - 1, planes_of(lower[1])) if lower else (0, planes_of(path.stem))
    if not all(found[:place]):
        return [path], []
    found[place] = path
    gap = [*found, None].index(None)
    return [each for each in found[:gap] if each], [each.name for each in found[gap:] if each]


def guess_game(files: list[MapFile]) -> Edition:
    """`#domversion` is optional and overlaps between the games, so firmer signs come first."""
    first = files[0]
    if (
        len(files) > 1
        or first.gates
        or _DOM6_COMMANDS & first.settings.keys()
        or (first.image or "").lower().endswith(".d6m")
    ):
        return "dom6"
    for game in masks.HIGH_BITS:
        if first.saved_by == game:
            return game
    if re.fullmatch(r"[0-9]{1,4}", version := first.settings.get("domversion", "")):
        return "dom4" if int(version) < 450 else "dom5" if int(version) < 550 else "dom6"
    if any(mask >> 31 for mask in first.terrain.values()):
        return "dom6"
    return "dom5" if first.size or first.run_lines else "dom4"


def picture_names(file: MapFile, game: Edition, folder: Folder) -> dict[str, str]:
    """The names of a plane's pictures, each with what marks its look, such as '_winter'."""
    image = file.image
    named = {image: ""} if image else {}
    if game != "dom6" and (name := file.settings.get("winterimagefile")):
        named.setdefault(name, "_winter")
    elif game == "dom6" and image and image.lower().endswith(".tga"):
        for look, winter in product(("default", *limits.LOOKS), (False, True)):
            if (name := look_name(image[:-4], look, winter)) in folder.names:
                named.setdefault(name, name[len(image) - 4 : -4])
    return named


def _read_pictures(plane: GamePlane, folder: Folder, known: Mapping[str, Picture]) -> None:
    paths = {}
    for name in picture_names(plane.file, plane.game, folder):
        path = folder.find(name)
        if folder.leads_out(name):
            plane.unread[name] = ("image-path", "is not a plain file in the map's own folder")
        elif path is None:
            plane.unread[name] = ("image-missing", "is not in the map's folder")
        else:
            paths[name] = path
    with ThreadPoolExecutor(2) as pool:
        read = {n: pool.submit(_read_picture, path) for n, path in paths.items() if n not in known}
    for name, path in paths.items():
        try:
            plane.pictures[name] = known.get(name) or read[name].result()
        except Unreadable as reason:
            plane.unread[name] = ("image-unreadable", str(reason))
        if path.name != name:
            reason_given = f"is called {path.name} on disk, so Linux will not find it"
            plane.unread.setdefault(name, ("image-path", reason_given))


def _read_picture(path: Path) -> Picture:
    if path.suffix.lower() == ".d6m":
        return read_d6m(path)
    return read_image(path, path.name)
