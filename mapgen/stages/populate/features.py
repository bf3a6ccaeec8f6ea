"""The `features` stage: mountain ranges, rivers and roads."""

from pydantic import Field

from mapgen.geography.chains import ChainTracer, spaced
from mapgen.geography.walking import joined_by_land
from mapgen.model.kinds import BorderKind
from mapgen.model.stage import Options, Random, stage
from mapgen.model.world import World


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
        if plane.underground:
            continue
        borders = sum(connection.on_land for connection in plane.connections)
        tracer = ChainTracer(plane, rng)
        raised = sum(each.kind.has_mountains for each in plane.connections) if plane.ground else 0
        for chain in tracer.ranges(round(options.ranges * borders) - raised):
            for side in spaced(chain, 1 - options.passes, rng):
                side.kind = BorderKind.CLIFF
                if not joined_by_land(plane, [side.a, side.b]):
                    side.kind = BorderKind.PASS
        tracer.rivers(round(options.rivers * borders), options.bridges)
        tracer.roads(round(options.roads * borders))
    return world
