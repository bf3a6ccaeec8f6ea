"""The files that the game needs of a built map, and where it looks for them."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_data_path

from mapgen.errors import InputError, Remedy
from mapgen.model.imported.plane import imported_planes
from mapgen.model.world import World

BANNER = "banner.png"
MAP_FILES = ("*.map", "*.tga", "*.d6m", "*.rgb")


def workshop_text_name(game: str) -> str:
    return f"{game}ws.txt"


def add_game_files(world: World, patterns: Iterable[str], needed: bool = True) -> None:
    world.output.add_game_files(world.game, maps_folder(world.game), patterns, needed=needed)


def refuse_dominions_4(world: World) -> None:
    """Such a world counts as one of Dominions 5, but its files are still the older game's."""
    if world.origin and world.origin.game == "dom4":
        raise InputError(
            "this map is for Dominions 4, and the later games would misread it",
            Remedy("Convert it", "--set game=dom5 or game=dom6"),
        )


def refuse_unloadable(world: World) -> None:
    """Nothing goes into the game's maps folder that the game cannot open."""
    refuse_dominions_4(world)
    if not world.origin or world.origin.repainted:
        return
    for plane in imported_planes(world):
        for picture in plane.original.pictures:
            if picture.look == "" and picture.content is None:
                raise InputError(
                    f"not installed: the game cannot open the map without {picture.name}. "
                    "Add that file to the map's own",
                    Remedy("Or paint a new picture", "--repaint"),
                )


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
