"""The painted images of a plane, as the game wants them."""

from functools import partial

from mapgen.art.painters.raster import game_artwork
from mapgen.dominions import limits
from mapgen.dominions.gamemap import look_name
from mapgen.dominions.images import write_tga
from mapgen.model.plane import Plane
from mapgen.model.world import World


def write_images(world: World, plane: Plane, stem: str, wanted: str) -> None:
    centres = [(province.x, province.y) for province in plane.provinces]
    looks = ("default", *limits.LOOKS) if wanted == "all" else ("default",)
    seasons = (False,) if wanted == "summer" else (False, True)
    for look in looks:
        art = game_artwork(world, plane, look)
        with art.preparing_grounds(seasons):
            for winter in seasons:
                path = world.output.path(look_name(stem, look, winter))
                world.output._encoder.write(partial(write_tga, path, art.painted(winter), centres))
