"""What counts as fair: the limits, and what a province is worth."""

import math
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field

from mapgen.model.kinds import Size, Terrain
from mapgen.model.stage import Options
from mapgen.model.traits import ByTrait

Weight = Annotated[float, Field(gt=0, le=10)]

USUAL_RING = 5
_UNWEIGHED: dict[str, float] = {Size.NORMAL: 1.0, Terrain.WALL: 0.0}


class TraitWeights(ByTrait):
    def of(self, traits: Iterable[str]) -> float:
        """The weight of a province with these traits."""
        weights = _UNWEIGHED | vars(self)
        return math.prod(weights[trait] for trait in traits)


class Population(TraitWeights):
    """Estimated population, as a multiple of that of plains. Those that apply are multiplied."""

    plains: Weight = 1.0
    farm: Weight = 1.6
    forest: Weight = 0.7
    highland: Weight = 0.7
    swamp: Weight = 0.4
    waste: Weight = 0.25
    sea: Weight = 0.7
    kelp: Weight = 1.2
    deep_sea: Weight = 0.4
    gorge: Weight = 0.7
    cave: Weight | None = None
    """By default 0.7, or 1 in Dominions 5, whose caves are ordinary provinces of the surface."""
    forest_cave: Weight = 1.2
    drip_cave: Weight = 1.0
    crystal_cave: Weight = 0.4
    mountains: Weight = 1.0
    fresh_water: Weight = 1.2
    small: Weight = 0.5
    large: Weight = 1.5

    def in_game(self, game: str) -> Self:
        """With that game's defaults filled in."""
        return self.model_copy(update={"cave": self.cave or (0.7 if game == "dom6" else 1.0)})


class Resources(TraitWeights):
    """Estimated resources, as a multiple of those of plains. Those that apply are multiplied."""

    plains: Weight = 1.0
    farm: Weight = 0.5
    forest: Weight = 1.6
    highland: Weight = 1.4
    swamp: Weight = 1.0
    waste: Weight = 1.0
    sea: Weight = 1.0
    kelp: Weight = 1.0
    deep_sea: Weight = 1.2
    gorge: Weight = 1.4
    cave: Weight = 1.0
    forest_cave: Weight = 1.0
    drip_cave: Weight = 2.0
    crystal_cave: Weight = 1.6
    mountains: Weight = 2.0
    fresh_water: Weight = 1.0
    small: Weight = 0.5
    large: Weight = 1.5


class Limits(Options):
    """A limit for any figure, by its name. A figure without one has its usual limit."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Annotated[float, Field(ge=0, le=1000)] | None]

    def of(self, figure: str) -> float | None:
        return dict(self).get(figure)


class Rules(Options):
    ring: int | None = Field(USUAL_RING, ge=4, le=8)
    """Provinces one move from each capital. With null, rings need only be equal."""
    limits: Limits = Field(default_factory=Limits)
    """How far starts may differ. Unset limits are wider in a lobby with sea or cave starts."""
    weights: Population = Field(default_factory=Population)
    """The population of each terrain and size, as a multiple of that of plains."""
    resources: Resources = Field(default_factory=Resources)
    """The resources of each terrain and size, as a multiple of those of plains."""
    sea_nations: Literal["apart", "together"] = "apart"
    """Whether each sea nation gets a sea or a far part of the ocean, or all start in one sea."""
    play: bool = True
    """Hold the play figures to their limits. With false they are only shown."""
    strict: bool | Literal["all"] = False
    """Fail the build when a basic limit is missed or, with all, a play limit too."""
