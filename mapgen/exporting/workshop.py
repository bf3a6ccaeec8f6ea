"""The two files that the Steam Workshop asks for."""

from typing import Annotated, Literal

from PIL import Image, ImageOps
from pydantic import BeforeValidator

from mapgen.art.preview.lobby import land
from mapgen.art.preview.own_art import own_picture, shows_own_art
from mapgen.dominions.install import BANNER, add_game_files, workshop_text_name
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.world import World

_BANNER_SIDE = {"dom5": 128, "dom6": 256}

Visibility = Annotated[
    Literal["public", "friends", "private"], BeforeValidator(lambda word: str(word).lower())
]


def write_workshop_files(world: World, visibility: Visibility) -> None:
    if not (world.origin and BANNER in world.origin.other_files):
        size = (_BANNER_SIDE[world.game],) * 2
        banner = ImageOps.fit(_picture(world), size, Image.Resampling.LANCZOS)
        banner.save(world.output.path(BANNER))
    text = f'Visibility = "{visibility.capitalize()}"\n'
    world.output.write(workshop_text_name(world.game), text)
    add_game_files(world, [BANNER, workshop_text_name(world.game)], needed=False)


def _picture(world: World) -> Image.Image:
    if isinstance(world.surface, ImportedPlane) and shows_own_art(world):
        return own_picture(world, world.surface)
    return land(world, world.surface)
