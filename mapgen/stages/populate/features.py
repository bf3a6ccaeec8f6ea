"""The `features` stage: mountain ranges, rivers and roads."""

from pydantic import Field

from mapgen import Options, Random, World, stage
from mapgen.geography.chains import add_features


class FeatureOptions(Options):
    rivers: float = Field(0.12, ge=0, le=0.3)
    """The share of borders between land provinces that rivers follow."""
    bridges: float = Field(0.25, ge=0, le=1)
    """The share of river borders that are bridged."""
    ranges: float = Field(0.09, ge=0, le=0.3)
    """The share of borders between land provinces that mountain ranges follow."""
    passes: float = Field(0.45, ge=0, le=1)
    """The share of mountain borders that have a pass; the rest are cliffs."""
    roads: float = Field(0.05, ge=0, le=0.3)
    """The share of borders between land provinces that a road crosses."""


@stage("populate", requires=["terrain"], provides=["features"])
def features(world: World, options: FeatureOptions, rng: Random) -> World:
    """Trace ranges, rivers and roads, keeping capitals' borders open and all land reachable."""
    for plane in world.planes:
        if not plane.underground:
            add_features(plane, rng, **dict(options))
    return world
