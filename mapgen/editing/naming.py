"""Which names a province can keep when balancing gives it another terrain."""

from mapgen.geography.names.words import WORDS
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.world import World

# The other terrains that a name made for one will suit.
_ALSO_SUITS = {
    Terrain.PLAINS: {Terrain.FARM},
    Terrain.FARM: {Terrain.PLAINS},
    Terrain.SEA: {each for each in Terrain if each.is_water},
    Terrain.KELP: {Terrain.SEA},
    Terrain.DEEP_SEA: {Terrain.GORGE},
    Terrain.GORGE: {Terrain.DEEP_SEA},
    Terrain.CAVE: {each for each in Terrain if each.is_cave},
}


def restore_fitting_names(before: World, after: World) -> None:
    for old, new in zip(before.provinces, after.provinces, strict=False):
        if not new.name and _still_fits(old, new.terrain):
            new.name = old.name


def _still_fits(old: Province, terrain: Terrain) -> bool:
    if terrain == old.terrain or terrain in _ALSO_SUITS.get(old.terrain, ()):
        return True
    _, endings = WORDS[old.terrain]
    tells_of_its_terrain = old.name.partition(" of ")[0].endswith(tuple(endings.split()))
    return terrain.medium == old.terrain.medium and not tells_of_its_terrain
