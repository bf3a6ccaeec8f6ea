"""What the colours on a sketch's land ask for. A pixel counts as the shade that is nearest."""

from typing import NamedTuple

from mapgen.model.kinds import Terrain


class Paint(NamedTuple):
    name: str
    terrain: Terrain | None
    shades: list[tuple[int, int, int]]
    """The documented one first, and then others that paint programs offer for it."""


_GREYS = [(255, 255, 255), (195, 195, 195), (127, 127, 127), (64, 64, 64), (0, 0, 0)]
_LAND_TONES = [(34, 177, 76), (0, 255, 0), (181, 230, 29), (110, 170, 80), (225, 205, 160)]

PAINTS = [
    Paint("light green", None, [(160, 210, 120), *_LAND_TONES, *_GREYS]),
    Paint("dark green", Terrain.FOREST, [(0, 100, 0), (0, 128, 0), (30, 100, 50)]),
    Paint("brown", Terrain.HIGHLAND, [(139, 90, 43), (185, 122, 87), (128, 64, 0)]),
    Paint("orange", Terrain.WASTE, [(255, 140, 0), (255, 127, 39)]),
    Paint("yellow", Terrain.FARM, [(255, 230, 0), (255, 255, 0), (255, 242, 60)]),
    Paint("purple", Terrain.SWAMP, [(128, 0, 128), (163, 73, 164), (255, 0, 255)]),
    Paint("red", None, [(255, 0, 0), (237, 28, 36), (190, 0, 0)]),
]
SEA = (70, 130, 200)
PLAIN, START = 0, len(PAINTS) - 1
TERRAIN_PAINTS = [number for number, paint in enumerate(PAINTS) if paint.terrain]
