"""The `workshop` stage: the two files that the Steam Workshop asks for."""

from typing import Annotated, Literal

from PIL import Image, ImageOps
from pydantic import BeforeValidator

from mapgen.dominions.install import BANNER, add_game_files, workshop_text_name
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.stage import Options, Random, stage
from mapgen.model.world import World

_BANNER_SIDE = {"dom5": 128, "dom6": 256}

Visibility = Annotated[
    Literal["public", "friends", "private"], BeforeValidator(lambda word: str(word).lower())
]


class WorkshopOptions(Options):
    visibility: Visibility = "private"
    """Who can see the map, once you have uploaded it from the game."""


@stage("export", requires=["dominions"], provides=["workshop"])
def workshop(world: World, options: WorkshopOptions, rng: Random) -> World:
    """Write the banner and the text file for the Steam Workshop."""
    if not (world.origin and BANNER in world.origin.other_files):
        size = (_BANNER_SIDE[world.game],) * 2
        banner = ImageOps.fit(_picture(world), size, Image.Resampling.LANCZOS)
        banner.save(world.output.path(BANNER))
    visibility = f'Visibility = "{options.visibility.capitalize()}"\n'
    world.output.write(workshop_text_name(world.game), visibility)
    add_game_files(world, [BANNER, workshop_text_name(world.game)], needed=False)
    return world


def _picture(world: World) -> Image.Image:
    from mapgen.art.preview.lobby import land
    from mapgen.art.preview.own_art import own_picture, shows_own_art

    if isinstance(world.surface, ImportedPlane) and shows_own_art(world):
        return own_picture(world, world.surface)
    return land(world, world.surface)
