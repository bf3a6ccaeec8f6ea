"""The land without its provinces, for pictures that players see before the game begins.

Borders would show how many neighbours each province has, and that narrows the starts down.
"""

from PIL import Image

from mapgen.art.painters.raster import artwork
from mapgen.art.preview import framing
from mapgen.art.preview.own_art import plain_land, shows_own_art
from mapgen.art.scene.compose import compose_without_provinces
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.plane import Plane
from mapgen.model.world import World


def land(world: World, plane: Plane, scale: float = 1) -> Image.Image:
    """Terrain, coasts, rivers and ranges, in a new image. It has the plane's size or less."""
    if isinstance(plane, ImportedPlane) and shows_own_art(world):
        return plain_land(world, plane)  # the author's picture has borders, and may mark starts
    return framing.shifted_at_random(plane, scale, world.seed).of(_painted(world, plane))


def _painted(world: World, plane: Plane) -> Image.Image:
    art = artwork(world, plane)
    scene = compose_without_provinces(art.cover, art.nature, art.theme)
    return art.showing(scene, []).painted(winter=False)
