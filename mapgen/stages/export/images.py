"""The painted images of a plane, as the game wants them."""

from concurrent.futures import ThreadPoolExecutor

from mapgen.art.painters.raster import paint
from mapgen.dominions import limits
from mapgen.dominions.gamemap import look_name
from mapgen.dominions.images import write_tga
from mapgen.model.plane import Plane
from mapgen.model.world import World


def write_images(world: World, plane: Plane, stem: str, wanted: str) -> None:
    centres = [(province.x, province.y) for province in plane.provinces]
    looks = ("default", *limits.LOOKS) if wanted == "all" else ("default",)
    seasons = (False,) if wanted == "summer" else (False, True)

    def write(look: str, winter: bool) -> None:
        image = paint(world, plane, image=look, winter=winter)
        write_tga(world.output.path(look_name(stem, look, winter)), image, centres)

    # One look at a time keeps two pictures in memory; painting and encoding release the GIL.
    with ThreadPoolExecutor(len(seasons)) as pool:
        for look in looks:
            list(pool.map(write, [look] * len(seasons), seasons))
