"""The `terrain` stage: seas, then regions of land by height and moisture, then sizes."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from mapgen import OptionError, Options, Plane, Random, Size, Terrain, World, stage
from mapgen.geography.terrains import give_terrains
from mapgen.model.traits import ByTrait

Share = Annotated[float, Field(ge=0, le=100)]

MAX_WATER = 0.5
_WATER_TOLERANCE = 0.07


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
    _refuse_water_for_a_free_land(world, options)
    shares = options.shares.of(water=False) | options.shares.of(water=True)
    for plane in world.planes:
        give_terrains(world, plane, shares, options.sea_size, rng)
        _give_sizes(plane, options.small, options.large, rng)
    return world


def _give_sizes(plane: Plane, small: float, large: float, rng: Random) -> None:
    """To these shares of the provinces that are neither capitals nor walls."""
    free = [p for p in plane.provinces if p.start is None and p.terrain != Terrain.WALL]
    sizes = [Size.SMALL] * round(small * len(free)) + [Size.LARGE] * round(large * len(free))
    for index, size in zip(rng.permutation(len(free)), sizes, strict=False):
        free[index].size = size


def _refuse_water_for_a_free_land(world: World, options: TerrainOptions) -> None:
    """Its seas are cut already, so the shares can only say how much of them is deep, or kelp."""
    if not (ground := world.surface.ground):
        return
    cure = "Change the seas in the sketch" if ground.drawn else "Set options.free.water"
    asked, usual = options.shares.water, TerrainOptions()
    if min(abs(asked - each) for each in (usual.shares.water, ground.water)) > _WATER_TOLERANCE:
        raise OptionError(
            "shares",
            f"these make {asked:.0%} of the map water, but the free layout has made it "
            f"{ground.water:.0%}. {cure}, and keep the shares of water near "
            f"{usual.shares.water:.0%} in all: they only divide the sea among its kinds",
        )
    if options.sea_size != usual.sea_size:
        raise OptionError("sea_size", f"the free layout makes its own seas. {cure} instead")
