"""The `terrain` stage: seas, then regions of land by height and moisture, then sizes."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, model_validator

from mapgen.model.kinds import Realm, Size, Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Options, Random, stage
from mapgen.model.world import Player, World
from mapgen.stages.populate.seas import Flood
from mapgen.stages.populate.shares import quotas
from mapgen.stages.walking import moves_from

Share = Annotated[float, Field(ge=0, le=100)]
Values = NDArray[np.float64]

MAX_WATER = 0.5
_SUITED_IN_RING = 2
_CAVE_SHARES = {
    Terrain.CAVE: 0.45,
    Terrain.FOREST_CAVE: 0.25,
    Terrain.DRIP_CAVE: 0.2,
    Terrain.CRYSTAL_CAVE: 0.1,
}
# Where each terrain thrives, as weights of height, moisture and its own patchiness, in the order
# in which they choose. Plains, plain sea and plain caves take what is left.
_HABITATS = {
    Terrain.HIGHLAND: (1, 0, 0.3),
    Terrain.SWAMP: (-0.8, 0.8, 0.4),
    Terrain.WASTE: (0, -1, 0.3),
    Terrain.FOREST: (0.2, 1, 0.4),
    Terrain.FARM: (-0.5, 0, 1),
    Terrain.GORGE: (-1, 0, 0.5),
    Terrain.DEEP_SEA: (-1, 0, 0.1),
    Terrain.KELP: (0.5, 1, 0),
    Terrain.CRYSTAL_CAVE: (0, -1, 0.5),
    Terrain.FOREST_CAVE: (0, 0, 1),
    Terrain.DRIP_CAVE: (0, 1, 0.5),
}
_CAVE_FORMS = {Terrain.FOREST: Terrain.FOREST_CAVE, Terrain.SWAMP: Terrain.DRIP_CAVE}


class Shares(Options):
    """Parts of the surface. Only their proportions count, so they need not add up to 1."""

    plains: Share = 0.32
    farm: Share = 0.12
    forest: Share = 0.18
    highland: Share = 0.1
    swamp: Share = 0.07
    waste: Share = 0.07
    cave: Share = 0.0
    sea: Share = 0.08
    deep_sea: Share = 0.03
    kelp: Share = 0.03
    gorge: Share = 0.0

    def of(self, water: bool) -> dict[Terrain, float]:
        return {Terrain(key): share for key, share in self if Terrain(key).is_water == water}

    @property
    def water(self) -> float:
        return sum(self.of(water=True).values()) / sum(share for _, share in self)

    @model_validator(mode="after")
    def _enough_land(self) -> Self:
        if not any(self.of(water=False).values()):
            raise ValueError("give some land terrain a share")
        if self.water > MAX_WATER:
            raise ValueError(
                f"{self.water:.0%} of the map would be water; at most {MAX_WATER:.0%} "
                "leaves room for the capitals' rings and the land between them"
            )
        return self


class TerrainOptions(Options):
    shares: Shares = Field(default_factory=Shares)
    """How much there is of each terrain. Sea nations' own seas come on top."""
    sea_size: int = Field(8, ge=1, le=1000)
    """Provinces in a typical sea."""
    small: float = Field(0.12, ge=0, le=0.5)
    """The share of provinces that are small."""
    large: float = Field(0.12, ge=0, le=0.5)
    """The share of provinces that are large."""


@stage("populate", requires=["graph"], provides=["terrain"])
def terrain(world: World, options: TerrainOptions, rng: Random) -> World:
    """Flood seas, and give every province a terrain and a size."""
    for plane in world.planes:
        if not plane.underground:
            flood = Flood(world, plane, rng)
            others = len(plane.provinces) - flood.home_seas()
            flood.open_seas(round(others * options.shares.water), options.sea_size)
            _rescue_thrones(plane, flood)
        settled = _suit_nations(world, plane, rng)
        land = [province for province in plane.provinces if province.terrain.is_land]
        water = [province for province in plane.provinces if province.terrain.is_water]
        climate = _climate(plane, water, rng)
        land_shares = _CAVE_SHARES if plane.underground else options.shares.of(water=False)
        for provinces, shares in ((land, land_shares), (water, options.shares.of(water=True))):
            _spread(plane, provinces, shares, settled, climate, rng)
        _size(land + water, options, rng)
    return world


def _rescue_thrones(plane: Plane, flood: Flood) -> None:
    """Move each flooded throne to the nearest free land, unless a sea nation is nearest to it."""
    for throne in [p for p in plane.provinces if p.throne and p.terrain.is_water]:
        if flood.claimants.get(throne):
            for province in moves_from(plane, [throne]):
                if province.terrain.is_land and flood.nearest[province] > 1 and not province.throne:
                    throne.throne, province.throne = False, True
                    break


def liked_terrain(player: Player) -> list[Terrain]:
    """What a nation likes, in the forms that its realm has."""
    forms = _CAVE_FORMS if player.realm == Realm.CAVE else {}
    liked = [forms.get(each, each) for each in player.terrain]
    liked = [each for each in liked if player.realm.holds(each)]
    return liked or [Terrain.CAVE] * (player.realm == Realm.CAVE)


def _suit_nations(world: World, plane: Plane, rng: Random) -> set[Province]:
    """Give capitals, and part of their rings, what their nations like. Returns those provinces."""
    settled = set()
    for capital in (province for province in plane.provinces if province.start is not None):
        liked = liked_terrain(world.players[capital.start or 0])
        capital.terrain = liked[0] if liked else capital.terrain
        ring = [
            other
            for other in plane.neighbours(capital)
            if other.terrain.is_water == capital.terrain.is_water
            and other.terrain != Terrain.WALL
            and other.start is None
        ]
        suited = [ring[i] for i in rng.permutation(len(ring))[: _SUITED_IN_RING * bool(liked)]]
        for index, province in enumerate(suited):
            province.terrain = liked[index % len(liked)]
        settled.update([capital, *suited])
    return settled


def _patches(plane: Plane, rng: Random) -> Values:
    """Noise over the graph, in patches a few provinces wide. It knows no seams."""
    first, second = np.array([(c.a.id, c.b.id) for c in plane.connections]).reshape(-1, 2).T
    ends, others = np.concatenate([first, second]), np.concatenate([second, first])
    values = rng.standard_normal(len(plane.provinces))
    degrees = np.bincount(ends, minlength=len(values))
    for _ in range(2):
        values = (2 * values + np.bincount(ends, values[others], len(values))) / (degrees + 2)
    patches: Values = values / (values.std() or 1)
    return patches


def _climate(plane: Plane, water: list[Province], rng: Random) -> tuple[Values, Values]:
    """Height, which rises inland and falls offshore, and moisture, for each province."""
    height = _patches(plane, rng)
    for province, moves in moves_from(plane, water).items():
        height[province.id] += 0.45 * min(moves, 4)
    for province in water:
        ring = plane.neighbours(province)
        height[province.id] = -4 * sum(other.terrain.is_water for other in ring) / len(ring)
    return height, _patches(plane, rng)


def _spread(
    plane: Plane,
    provinces: list[Province],
    shares: Mapping[Terrain, float],
    settled: set[Province],
    climate: tuple[Values, Values],
    rng: Random,
) -> None:
    """Each terrain takes its quota of the provinces that suit it best."""
    have = Counter(province.terrain for province in provinces if province in settled)
    free = [province for province in provinces if province not in settled]
    wanted = quotas(shares, len(provinces))
    wanted = quotas({kind: max(count - have[kind], 0) for kind, count in wanted.items()}, len(free))
    for kind in [
        *(k for k in _HABITATS if k in wanted),
        *(k for k in wanted if k not in _HABITATS),
    ]:
        by_height, by_moisture, by_patches = _HABITATS.get(kind, (0, 0, 1))
        fitness = by_height * climate[0] + by_moisture * climate[1]
        fitness += by_patches * _patches(plane, rng)
        free.sort(key=lambda province: -fitness[province.id])
        for province in free[: wanted[kind]]:
            province.terrain = kind
        free = free[wanted[kind] :]


def _size(provinces: list[Province], options: TerrainOptions, rng: Random) -> None:
    free = [provinces[i] for i in rng.permutation(len(provinces)) if provinces[i].start is None]
    small, large = round(options.small * len(free)), round(options.large * len(free))
    for province, size in zip(free, [Size.SMALL] * small + [Size.LARGE] * large, strict=False):
        province.size = size
