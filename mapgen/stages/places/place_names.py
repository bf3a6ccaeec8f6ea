"""The `place_names` stage."""

from mapgen import Options, Random, World, stage
from mapgen.geography.places.naming import Namer


class PlaceNameOptions(Options):
    again: bool = False
    """Replace the invented names that places already have. Names that a person gave stay."""


@stage("places", requires=["borders"], provides=["place_names"])
def place_names(world: World, options: PlaceNameOptions, rng: Random) -> World:
    """Name every unnamed place in the tongue of its country."""
    for place in world.surface.places if options.again else ():
        place.name = place.name if place.pinned else ""
    namer = Namer(world, rng)
    namer.name_places()
    namer.rename_provinces()
    return world
