"""The `grid` stage: the grid finder must find the layout's lattice in the written map."""

from typing import TYPE_CHECKING

from mapgen.model.stage import Options, Random, stage
from mapgen.readback.lattice import check_plane
from mapgen.readback.written import SKIPPED, read_written

if TYPE_CHECKING:
    from mapgen.model.world import World


@stage("validate")
def grid(world: "World", options: Options, rng: Random) -> "World":
    """Measure the lattice in the written files, from centres and from borders."""
    if world.origin:
        world.output.verified["grid"] = "skipped: an imported map declares no lattice"
        return world
    written = [read_written(world, plane) for plane in world.planes]
    if not all(written):
        world.output.verified["grid"] = SKIPPED
        return world
    reports = [
        check_plane(each, plane.lattice)
        for plane, each in zip(world.planes, written, strict=True)
        if each and plane.lattice
    ]
    world.output.verified["grid"] = "; ".join(reports) or "skipped: the layout declares no lattice"
    return world
