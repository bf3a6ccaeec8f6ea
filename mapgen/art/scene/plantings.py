"""What grows and stands on each terrain, in each region, and on a theme's own looks."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mapgen.art.scene.description import SpriteKind
from mapgen.art.scene.palette import Tint
from mapgen.art.scene.pen import Pen, moved
from mapgen.art.scene.sprites import buildings, caves, drylands, landforms, plants, waters, weather
from mapgen.art.theme import Look, SpriteShape
from mapgen.model.kinds import Climate, Terrain


class Planting(NamedTuple):
    kinds: tuple[SpriteKind, ...]
    """With several, each takes its own patches."""
    spacing: float
    radius: float
    """The room that one needs, round the middle of its body."""
    cover: float = 1
    """The share of its ground that it takes, in patches."""
    solid: bool = False
    """Later plantings keep off it."""
    wings: float = 0
    """How much further than its radius a wide sprite reaches to each side."""
    crown: float = 0
    """And a tall one upwards."""
    graded: bool = False
    """They are larger on ridges, and smaller towards the edge of their ground."""
    in_valleys: bool = False
    """It gathers along valleys, and keeps out of provinces' cores."""
    in_tracts: bool = False
    """On an atlas it has clearings a province or two wide."""
    cool: tuple[SpriteKind, ...] = ()
    """What stands in place of `kinds` in a cool region."""
    dry: tuple[SpriteKind, ...] = ()


_BROADLEAF, _CONIFER, _BIRCH, _PALM = plants.broadleaf, plants.conifer, plants.birch, drylands.palm
# The first planting of each is the sign by which the terrain is known, and is never left out.
PLANTINGS: dict[Terrain, tuple[Planting, ...]] = {
    Terrain.PLAINS: (
        Planting((plants.grass,), 25, 4, 0.55, dry=(drylands.tussock,)),
        Planting(
            (_BROADLEAF,),
            16,
            7,
            0.03,
            True,
            in_valleys=True,
            cool=(_BIRCH, _CONIFER),
            dry=(drylands.acacia, drylands.holm_oak, drylands.acacia, _PALM),
        ),
        Planting((plants.flowers,), 28, 6, 0.16, cool=(plants.heather,), dry=(drylands.agave,)),
        Planting((plants.bush,), 33, 4, 0.12, cool=(plants.heather,), dry=(drylands.thornbush,)),
    ),
    Terrain.FARM: (
        Planting((buildings.field,), 42, 10, 0.8, solid=True, wings=6),
        Planting((buildings.haystack,), 52, 5, 0.5, solid=True),
        Planting((buildings.windmill, buildings.cottage), 85, 12, 0.7, solid=True),
        Planting((plants.bush,), 36, 4, 0.35, dry=(drylands.cypress, drylands.thornbush)),
    ),
    Terrain.FOREST: (
        Planting(
            (_BROADLEAF,),
            13,
            6,
            0.94,
            crown=4,
            in_tracts=True,
            cool=(_CONIFER, _CONIFER, _CONIFER, _CONIFER, _BIRCH),
            # Repeated, so that the palms stand singly: a thicket of them is all trunks.
            dry=(
                drylands.holm_oak,
                drylands.holm_oak,
                drylands.holm_oak,
                drylands.holm_oak,
                drylands.holm_oak,
                _BROADLEAF,
                _PALM,
            )
            * 9,
        ),
    ),
    Terrain.HIGHLAND: (
        Planting((landforms.hill,), 25, 9, 1, solid=True, wings=12, graded=True),
        Planting(
            (landforms.stones, plants.bush),
            19,
            5,
            0.35,
            crown=8,
            cool=(landforms.stones, _CONIFER, _CONIFER),
            dry=(landforms.stones, drylands.cypress),
        ),
    ),
    Terrain.SWAMP: (
        Planting((waters.pool,), 38, 9, 0.95, solid=True, wings=8),
        Planting(
            (plants.willow, plants.willow, plants.dead_tree),
            30,
            6,
            0.5,
            crown=4,
            cool=(_BIRCH, plants.dead_tree),
            dry=(_PALM, plants.willow),
        ),
        Planting((plants.reeds,), 17, 5, 0.65),
    ),
    Terrain.WASTE: (
        Planting((landforms.dune,), 35, 10, 0.8, solid=True, wings=19, in_tracts=True),
        Planting(
            (landforms.outcrop, plants.dead_tree),
            38,
            9,
            0.8,
            solid=True,
            cool=(landforms.stones, plants.dead_tree),
            dry=(landforms.outcrop, drylands.cactus),
        ),
        Planting((landforms.cracks, plants.scrub), 27, 6, 0.7),
    ),
    Terrain.SEA: (
        Planting((waters.wave,), 42, 12, 0.6, solid=True),
        Planting((waters.ship,), 150, 12, 0.2),
    ),
    Terrain.DEEP_SEA: (
        Planting((waters.swell,), 48, 9, 0.65, solid=True, wings=9),
        Planting((waters.serpent,), 170, 16, 0.12),
    ),
    Terrain.KELP: (Planting((plants.kelp,), 23, 8, 0.55),),
    Terrain.GORGE: (Planting((waters.chasm,), 44, 12, wings=16),),
    Terrain.CAVE: (
        Planting((caves.stalagmites,), 38, 8, 0.6, solid=True),
        Planting((caves.rubble,), 28, 5, 0.6),
    ),
    Terrain.FOREST_CAVE: (Planting((caves.mushroom,), 17, 8, 0.85),),
    Terrain.DRIP_CAVE: (
        Planting((waters.pool,), 42, 10, 0.8, solid=True, wings=9),
        Planting((caves.dripstones,), 24, 7, 0.7),
    ),
    Terrain.CRYSTAL_CAVE: (Planting((caves.crystals,), 25, 9, 0.8),),
    Terrain.WALL: (Planting((caves.fissure,), 48, 16, 0.7),),
}
# By a province's mark, and whether it is water.
_WEATHER: dict[tuple[Climate, bool], Planting] = {
    (Climate.COLDER, False): Planting((weather.drift,), 70, 8, solid=True, wings=5),
    (Climate.COLDER, True): Planting((weather.floe,), 48, 9, solid=True, wings=4),
    (Climate.WARMER, False): Planting((weather.shimmer,), 74, 8, solid=True),
    (Climate.WARMER, True): Planting((weather.shimmer,), 70, 8, solid=True),
}

_MIDDLES: dict[SpriteKind, float] = {
    **dict.fromkeys((plants.broadleaf, plants.conifer, plants.willow, plants.kelp), 10),
    **dict.fromkeys((plants.birch, drylands.holm_oak, drylands.palm, drylands.acacia), 10),
    **dict.fromkeys((drylands.cypress, drylands.cactus), 7),
    **dict.fromkeys((caves.mushroom, caves.dripstones, caves.crystals, caves.cave_mouth), 9),
    **dict.fromkeys((buildings.windmill, waters.ship, caves.gate), 11),
    **dict.fromkeys((buildings.town, landforms.hill, landforms.outcrop, plants.dead_tree), 7),
    **dict.fromkeys((waters.wave, waters.swell, waters.skerry, waters.chasm, landforms.cracks), 0),
}


@dataclass(frozen=True)
class _ThemeSprite:
    """A theme's own sprite."""

    name: str
    shapes: tuple[SpriteShape, ...]

    @property
    def __name__(self) -> str:
        return self.name

    @property
    def corners(self) -> list[list[float]]:
        points = np.concatenate([shape.points for shape in self.shapes])
        return [points.min(axis=0).tolist(), points.max(axis=0).tolist()]

    def __call__(self, pen: Pen) -> None:
        (left, _), (right, _) = self.corners
        for shape in self.shapes:
            points = moved(shape.points, -(left + right) / 2, 0)
            if shape.fill:
                pen.fill(points, Tint(shape.fill))
            if shape.stroke or not shape.fill:
                draw = pen.ring if shape.closed else pen.line
                draw(points, Tint(shape.stroke or "ink"), shape.width)


def plantings_of(terrain: Terrain, name: str, look: Look | None) -> tuple[Planting, ...]:
    if not (look and look.sprites):
        return PLANTINGS[terrain]
    plantings = []
    for number, sprite in enumerate(look.sprites, 1):
        kind = _ThemeSprite(f"{name}-{number}", sprite.shapes)
        width, height = np.ptp(kind.corners, axis=0).tolist()
        wings = max(width - height, 0) / 2
        plantings.append(Planting((kind,), sprite.spacing, height / 2, solid=True, wings=wings))
    return tuple(plantings)


def weather_of(terrain: Terrain, climate: Climate) -> Planting | None:
    return _WEATHER.get((climate, terrain.is_water))


def middle_of(kind: SpriteKind) -> float:
    """How far above its foot the middle of a sprite lies."""
    if isinstance(kind, _ThemeSprite):
        (_, top), (_, bottom) = kind.corners
        return -(top + bottom) / 2
    return _MIDDLES.get(kind, 4)
