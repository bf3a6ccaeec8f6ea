"""The `terrain` stage: seas, then regions of land by height and moisture, then sizes."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from mapgen.geography.climate import climate_of, spread_terrains
from mapgen.geography.homelands import suit_nations
from mapgen.geography.seas import Flood
from mapgen.model.kinds import FLOODED, Size, Terrain
from mapgen.model.parts import Province
from mapgen.model.stage import Options, Random, stage
from mapgen.model.traits import ByTrait
from mapgen.model.world import World

Share = Annotated[float, Field(ge=0, le=100)]

MAX_WATER = 0.5
_CAVE_SHARES = {
    Terrain.CAVE: 0.45,
    Terrain.FOREST_CAVE: 0.25,
    Terrain.DRIP_CAVE: 0.2,
    Terrain.CRYSTAL_CAVE: 0.1,
}
_FLOODED_SHARES = dict(zip(FLOODED, (0.7, 0.3), strict=True))


class Shares(ByTrait):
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
    """How much there is of each terrain. With chunks, water includes the sea nations' seas."""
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
        if not plane.underground and not plane.ground:
            Flood(world, plane, world.rules.sea_nations == "together", rng).flood(
                options.shares.water, options.sea_size
            )
        settled = suit_nations(world, plane, rng) | {p for p in plane.provinces if p.sketched}
        land = [province for province in plane.provinces if province.terrain.is_land]
        water = [province for province in plane.provinces if province.terrain.is_water]
        climate = climate_of(plane, water, rng)
        land_shares = _CAVE_SHARES if plane.underground else options.shares.of(water=False)
        water_shares = _FLOODED_SHARES if plane.underground else options.shares.of(water=True)
        for provinces, shares in ((land, land_shares), (water, water_shares)):
            spread_terrains(plane, provinces, shares, settled, climate, rng)
        _size(land + water, options, rng)
    return world


def _size(provinces: list[Province], options: TerrainOptions, rng: Random) -> None:
    free = [provinces[i] for i in rng.permutation(len(provinces)) if provinces[i].start is None]
    small, large = round(options.small * len(free)), round(options.large * len(free))
    for province, size in zip(free, [Size.SMALL] * small + [Size.LARGE] * large, strict=False):
        province.size = size
