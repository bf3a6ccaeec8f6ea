"""The `countries` stage."""

import numpy as np
from pydantic import Field

from mapgen import Options, Random, World, stage
from mapgen.geography.names.invented import TongueName
from mapgen.geography.places.countries import found_countries
from mapgen.geography.places.given import GivenNames


class CountryOptions(Options):
    count: int | None = Field(None, ge=0, le=10_000)
    """How many countries there are; by default about 10 on 350 land provinces, and 30 on 3,500."""
    names: GivenNames = Field(default_factory=list)
    """Your own names, from the largest country down. One that is written
    `{name: Gaul, at: [25%, 15%]}` has its capital in the town nearest to that point. It may
    also have a `tongue`."""
    tongues: list[TongueName] = Field(default=list(TongueName), min_length=1)
    """The styles in which names are invented. Each country has one."""
    variant: int = Field(0, ge=0, le=1_000_000)
    """Another number gives other countries on the same land."""


@stage("places", requires=["towns"], provides=["countries"])
def countries(world: World, options: CountryOptions, rng: Random) -> World:
    """Grow countries of unequal sizes from their capitals, up to ranges, rivers and seas."""
    chance = np.random.default_rng([int(rng.integers(2**32)), options.variant])
    found_countries(world.surface, options.count, options.names, list(options.tongues), chance)
    return world
