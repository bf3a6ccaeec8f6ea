"""The map as editable vector art."""

from typing import TYPE_CHECKING

from mapgen.model.stage import Options, stage

if TYPE_CHECKING:
    from numpy.random import Generator

    from mapgen.model.world import World


@stage("export", requires=["borders"], provides=["svg"])
def svg(world: "World", options: Options, rng: "Generator") -> "World":
    """Write each plane as an SVG in named layers, with a path for each province."""
    from mapgen.art.shared import plane_stems
    from mapgen.art.svg import painter

    for stem, plane in plane_stems(world):
        world.output.write(f"{stem}.svg", painter.svg(world, plane))
    return world
