"""The `towns` stage."""

from pydantic import Field

from mapgen import Options, Random, World, stage
from mapgen.geography.places.given import GivenNames
from mapgen.geography.places.towns import found_towns


class TownOptions(Options):
    count: int | None = Field(None, ge=0, le=10_000)
    """How many towns there are; by default one for every four land provinces."""
    names: GivenNames = Field(default_factory=list)
    """Your own names, from the largest town down. One that is written
    `{name: Rome, at: [46%, 38%]}` puts a town at that point."""


@stage("places", requires=["borders"], provides=["towns"])
def towns(world: World, options: TownOptions, rng: Random) -> World:
    """Found towns by rivers, harbours and good land, and give them populations."""
    found_towns(world, options.count, options.names, rng)
    return world
