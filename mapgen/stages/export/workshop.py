"""The `workshop` stage: the two files that the Steam Workshop asks for."""

from typing import Annotated, Literal

from PIL import Image, ImageOps
from pydantic import BeforeValidator

from mapgen.dominions.install import BANNER, add_game_files, workshop_text_name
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
    side = _BANNER_SIDE[world.game]
    banner = ImageOps.fit(_picture(world), (side, side), Image.Resampling.LANCZOS)
    banner.save(world.output.path(BANNER))
    visibility = f'Visibility = "{options.visibility.capitalize()}"\n'
    world.output.write(workshop_text_name(world.game), visibility)
    add_game_files(world, [BANNER, workshop_text_name(world.game)], needed=False)
    return world


def _picture(world: World) -> Image.Image:
    world.output._encoder.wait()
    painted = world.output.path(f"{world.name}.tga")
    if painted.is_file():
        with Image.open(painted) as file:
            return file.convert("RGB")
    from mapgen.art.painters.raster import paint

    return paint(world, world.surface)
