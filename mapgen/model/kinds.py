"""The enums of a map: terrains, sizes, borders and the like."""

from enum import StrEnum


class Medium(StrEnum):
    """What an army moves through. Cave floors are land."""

    LAND = "land"
    SEA = "sea"
    WALL = "wall"


class Terrain(StrEnum):
    PLAINS = "plains"
    FARM = "farm"
    FOREST = "forest"
    HIGHLAND = "highland"
    SWAMP = "swamp"
    WASTE = "waste"
    SEA = "sea"
    DEEP_SEA = "deep_sea"
    KELP = "kelp"
    GORGE = "gorge"
    CAVE = "cave"
    FOREST_CAVE = "forest_cave"
    DRIP_CAVE = "drip_cave"
    CRYSTAL_CAVE = "crystal_cave"
    WALL = "wall"

    @property
    def is_water(self) -> bool:
        return self in _WATER

    @property
    def is_cave(self) -> bool:
        return self in _CAVES

    @property
    def is_land(self) -> bool:
        """Armies can walk here: cave floors count, walls do not."""
        return self not in _NOT_LAND

    @property
    def medium(self) -> Medium:
        if self.is_land:
            return Medium.LAND
        return Medium.SEA if self.is_water else Medium.WALL


_WATER = frozenset({Terrain.SEA, Terrain.DEEP_SEA, Terrain.KELP, Terrain.GORGE})
_CAVES = frozenset({Terrain.CAVE, Terrain.FOREST_CAVE, Terrain.DRIP_CAVE, Terrain.CRYSTAL_CAVE})
FLOODED = (Terrain.SEA, Terrain.DEEP_SEA)
"""The water that a cave plane can hold."""
_NOT_LAND = _WATER | {Terrain.WALL}


class Size(StrEnum):
    SMALL = "small"
    NORMAL = "normal"
    LARGE = "large"


class Climate(StrEnum):
    """A province that the game makes colder or warmer than its surroundings."""

    NORMAL = "normal"
    COLDER = "colder"
    WARMER = "warmer"


class MagicPath(StrEnum):
    FIRE = "fire"
    AIR = "air"
    WATER = "water"
    EARTH = "earth"
    ASTRAL = "astral"
    DEATH = "death"
    NATURE = "nature"
    GLAMOUR = "glamour"
    BLOOD = "blood"
    HOLY = "holy"


class BorderKind(StrEnum):
    """What lies between two land provinces. Every other border is open."""

    OPEN = "open"
    RIVER = "river"
    BRIDGE = "bridge"
    PASS = "pass"
    CLIFF = "cliff"
    ROAD = "road"

    @property
    def has_river(self) -> bool:
        return self in (BorderKind.RIVER, BorderKind.BRIDGE)

    @property
    def has_mountains(self) -> bool:
        return self in (BorderKind.PASS, BorderKind.CLIFF)

    @property
    def is_barrier(self) -> bool:
        """It stops an ordinary army for some or all of the year."""
        return self in (BorderKind.RIVER, BorderKind.PASS, BorderKind.CLIFF)


class Realm(StrEnum):
    """Where a player starts."""

    LAND = "land"
    COAST = "coast"
    SEA = "sea"
    CAVE = "cave"
    ISLAND = "island"

    def holds(self, terrain: Terrain) -> bool:
        """Such a player's capital can have this terrain."""
        if self == Realm.SEA:
            return terrain.is_water
        return terrain.is_land and terrain.is_cave == (self == Realm.CAVE)
