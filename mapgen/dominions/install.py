"""The files that the game needs of a built map, and where it looks for them."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

from platformdirs import user_data_path

from mapgen.dominions.nations import GAMES

BANNER = "banner.png"
_GAME_SUFFIXES = (".map", ".tga", ".d6m", ".rgb")
_NAMED_PNG = re.compile(rb'#(?:winter)?imagefile[ \t"]+([^\r\n"]+?\.png)', re.IGNORECASE)
_UNIX = 3


def workshop_text_name(game: str) -> str:
    return f"{game}ws.txt"


def game_files(folder: Path) -> list[Path]:
    for_workshop = (BANNER, *map(workshop_text_name, GAMES))
    # Of the PNGs, only one that an imported map names is the game's.
    texts = (path.read_bytes() for path in folder.glob("*.map") if path.is_file())
    named = {name.decode(errors="replace") for text in texts for name in _NAMED_PNG.findall(text)}
    files = [
        path
        for path in folder.iterdir()
        if path.is_file()
        and (path.suffix.lower() in _GAME_SUFFIXES or path.name in {*for_workshop, *named})
    ]
    return sorted(files, key=lambda path: path.name)


def zip_game_files(folder: Path, name: str, target: Path) -> None:
    """Write an archive that unpacks to NAME/. The same files always give the same bytes."""
    with zipfile.ZipFile(target, "w") as archive:
        for path in game_files(folder):
            entry = zipfile.ZipInfo(f"{name}/{path.name}", date_time=(1980, 1, 1, 0, 0, 0))
            entry.compress_type = zipfile.ZIP_DEFLATED
            entry.create_system = _UNIX
            entry.external_attr = 0o100644 << 16
            entry.file_size = path.stat().st_size
            with path.open("rb") as source, archive.open(entry, "w") as packed:
                shutil.copyfileobj(source, packed, 1 << 20)


def maps_folder(game: str) -> Path:
    """Where 'dom5' or 'dom6' keeps this user's maps. The folder need not exist."""
    if maps := os.environ.get(f"{game.upper()}_LOCALMAPS"):
        return Path(maps).expanduser()
    if above := os.environ.get(f"{game.upper()}_CONF"):
        return Path(above).expanduser() / "maps"
    title = {"dom5": "dominions5", "dom6": "dominions6"}[game]
    if sys.platform == "win32":
        return user_data_path(title, appauthor=False, roaming=True) / "maps"
    return Path.home() / f".{title}" / "maps"
