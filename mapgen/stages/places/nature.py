"""The `nature` stage."""

from typing import Literal

from pydantic import Field

from mapgen import Options, Random, World, stage
from mapgen.geography.places.given import GivenNames
from mapgen.geography.places.nature import find_nature

Kind = Literal["ocean", "sea", "lake", "island", "range", "forest", "desert", "river"]


class NatureOptions(Options):
    names: dict[Kind, GivenNames] = Field(default_factory=dict)
    """Your own names for each kind of feature, from the largest down. One that is written
    `{name: Sicily, at: [48%, 70%]}` goes to the feature nearest to that point."""


@stage("places", requires=["borders"], provides=["nature"])
def nature(world: World, options: NatureOptions, rng: Random) -> World:
    """Find the oceans, seas, lakes, islands, ranges, rivers, forests and deserts."""
    find_nature(world, dict(options.names.items()))
    return world
