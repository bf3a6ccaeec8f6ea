"""The `bezier` style: smooth, wandering borders."""

from pydantic import Field

from mapgen import Options, Random, World, stage
from mapgen.geometry.bending import bend


class BezierOptions(Options):
    roughness: float = Field(0.5, ge=0, le=1)
    """How far borders wander. Coasts and cave walls are more ragged than inland borders."""
    rounding: float = Field(1, ge=0, le=1)
    """How far provinces are rounded first. Near 0 they keep the tessellation's own shapes."""


@stage("style", requires=["borders"], provides=["curves"])
def bezier(world: World, options: BezierOptions, rng: Random) -> World:
    """Round the provinces, and bend every border into a smooth, wandering spline."""
    for plane in world.planes:
        bend(plane, options.rounding, options.roughness, rng)
    return world
