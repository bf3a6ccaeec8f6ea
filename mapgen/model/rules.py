"""What counts as fair: the limits, and what a province is worth."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from mapgen.model.options import Options
from mapgen.model.traits import ByTrait

Weight = Annotated[float, Field(gt=0, le=10)]

USUAL_RING = 5


class Population(ByTrait):
    """Mean population, as a multiple of that of plains."""

    plains: Weight = 1.0
    farm: Weight = 1.49
    forest: Weight = 0.77
    highland: Weight = 0.79
    swamp: Weight = 0.3
    waste: Weight = 0.25
    sea: Weight = 0.7
    kelp: Weight = 1.2
    deep_sea: Weight = 0.4
    gorge: Weight = 0.7
    cave: Weight | None = None
    """For plain caves: by default 0.7, or 0.4 in Dominions 5."""
    forest_cave: Weight = 1.2
    drip_cave: Weight = 1.0
    crystal_cave: Weight = 0.4
    mountains: Weight | None = None
    """For provinces beside a pass or a cliff: by default 1, or 0.64 in Dominions 5."""
    fresh_water: Weight = 1.21
    small: Weight = 0.5
    large: Weight = 1.52


class Resources(ByTrait):
    """Mean resources, as a multiple of those of plains."""

    plains: Weight = 1.0
    farm: Weight = 0.51
    forest: Weight = 1.58
    highland: Weight = 1.43
    swamp: Weight = 1.0
    waste: Weight = 1.0
    sea: Weight = 1.0
    kelp: Weight = 1.0
    deep_sea: Weight = 1.2
    gorge: Weight = 1.4
    cave: Weight | None = None
    """For plain caves: by default 1, or 1.99 in Dominions 5."""
    forest_cave: Weight = 1.0
    drip_cave: Weight = 2.0
    crystal_cave: Weight = 1.6
    mountains: Weight = 1.98
    fresh_water: Weight = 1.0
    small: Weight = 0.65
    large: Weight = 1.31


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
    ignore: tuple[str, ...] = ()
    """Play figures that mean nothing in your game. They are not balanced, judged or shown."""
    attempts: int = Field(4, ge=1, le=20)
    """The most maps that a build makes from its seed, to find one that meets every limit."""
    strict: bool | Literal["all"] = False
    """Fail the build when a basic limit is missed or, with all, a play limit too."""
