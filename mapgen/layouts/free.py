"""The free layout: the best of a few lands, with its players seated."""

from itertools import islice
from operator import itemgetter

from mapgen.balancing.operations import rough_out, seat_players
from mapgen.geography.land.finishing import finish_surface
from mapgen.geography.land.surfaces import sound_surfaces
from mapgen.layouts.caves import add_caves_and_thrones
from mapgen.layouts.free_options import FreeOptions, land_spec
from mapgen.model.stage import Random
from mapgen.model.world import World

# Large lands are all about equally good, so fewer of them are tried.
_SEATINGS_TRIED, _PLAYERS_TIMES_SEATINGS = 3, 64
_PLAYERS_FOR_A_FAULT = 14  # hardly any large land seats all its players well


def lay_out(world: World, options: FreeOptions, rng: Random) -> None:
    _lay_out_surface(world, options, rng)
    add_caves_and_thrones(world, options, options.provinces, options.thrones, options.pitch, rng)
    rough_out(world, rng)


def _lay_out_surface(world: World, options: FreeOptions, rng: Random) -> None:
    """Give the world the first land with a good seating, or the best of a few."""
    spec, tried = land_spec(world, options), []
    most = min(_SEATINGS_TRIED, max(_PLAYERS_TIMES_SEATINGS // max(len(world.players), 1), 1))
    for surface in islice(sound_surfaces(spec, rng), most):
        world.planes = [surface.plane]
        allowed = surface.allowed_starts(world, spec.players, rng)
        tried.append((seat_players(world, rng, allowed, options.allies), surface))
        if tried[-1][0] <= len(world.players) // _PLAYERS_FOR_A_FAULT:
            break
    _, surface = min(tried, key=itemgetter(0))
    world.planes = [surface.plane]
    finish_surface(world, spec, surface, rng)
