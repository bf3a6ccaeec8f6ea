"""The land without its provinces, for pictures that players see before the game begins.

Borders would show how many neighbours each province has, and that narrows the starts down.
"""

from dataclasses import replace

from PIL import Image

from mapgen.art.caching import once
from mapgen.art.painters.raster import artwork
from mapgen.art.preview import framing
from mapgen.art.preview.own_art import plain_land, shows_own_art
from mapgen.art.scene.description import Layer
from mapgen.art.scene.shores import coastline
from mapgen.art.scene.sprites import buildings, caves
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.plane import Plane
from mapgen.model.world import World

_SIGNS_OF_PROVINCES = (buildings.town, buildings.village, buildings.cottage, caves.gate)


def land(world: World, plane: Plane) -> Image.Image:
    """Terrain, coasts, rivers and ranges, in a new image. It has the plane's size or less."""
    if isinstance(plane, ImportedPlane) and shows_own_art(world):
        return plain_land(world, plane)  # the author's picture has borders, and may mark starts
    painted = once(world, ("land", plane), lambda: _painted(world, plane))
    return framing.shifted_at_random(plane, 1, world.seed).of(painted)


def _painted(world: World, plane: Plane) -> Image.Image:
    art = artwork(world, plane)
    coast = Layer("coastline", [coastline(art.scene.context)], [])
    layers = [
        coast if layer.name == "borders" else layer
        for layer in art.scene.layers
        if layer.name != "roads"
    ]
    sprites = [each for each in art.scene.sprites if each.sprite.kind not in _SIGNS_OF_PROVINCES]
    return art.showing(replace(art.scene, layers=layers, sprites=sprites), []).summer
