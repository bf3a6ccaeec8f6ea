"""The `free` layout: land first, from a shape or a sketch, and then provinces and starts."""

import math
import random
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from mapgen.balancing.shape import rough_out
from mapgen.errors import InputError
from mapgen.geography.cell_grid import MAX_SIDE
from mapgen.geography.land.brief import Brief
from mapgen.geography.land.finishing import take_elevations, take_terrains
from mapgen.geography.land.making import Land, make_land
from mapgen.geography.seating import capitals_of, fit_rings, place_far_thrones
from mapgen.geography.spreading import scatter_starts, spread_starts
from mapgen.geometry.relaxing import relax
from mapgen.model.kinds import Realm
from mapgen.model.stage import Random, stage
from mapgen.model.world import World
from mapgen.stages.layout.free_options import FreeOptions, brief_of, check_free
from mapgen.stages.layout.free_warnings import warnings_about
from mapgen.stages.layout.surface import balance_options
from mapgen.stages.layout.underworld import add_underworld, surface_players

_LEAST_USUAL_PITCH = 40  # a picture grows beyond the usual size to keep it
_MOST_LANDS, _FEWEST_LANDS, _SEATINGS_TRIED = 30, 4, 3
_MOST_AREA, _LAND_A_FLAW = 9000, 200  # in provinces; the first is for all the lands that are drawn
_GOOD_SEATING = 3.0  # a cost for each start, from which balancing usually succeeds
# Balancing either succeeds soon or takes very long, so a hard map is better drawn again.
_TRIAL_ROUNDS, _MOST_TRIALS, _TRIALS_TIMES_PLAYERS = 70, 5, 80


@stage("layout", provides=["graph"], check=check_free)
def free(world: World, options: FreeOptions, rng: Random) -> World:
    """Cut provinces from the land of a shape or a sketch, and search for fair starts."""
    brief = brief_of(world, options)
    trials = min(max(_TRIALS_TIMES_PLAYERS // max(len(world.players), 1), 1), _MOST_TRIALS)
    rounds, tried = min(_TRIAL_ROUNDS, balance_options(world).get("effort", 0)), []
    for land in islice(_seated_lands(world, options, brief, rng), trials):
        _furnish(world, options, land, rng)
        chance = random.Random(int(rng.integers(2**63)))
        faults = rough_out(world, rounds, chance) if rounds and world.players else 0
        tried.append((land.standing, faults, land, world.planes))
        if not faults:
            break
    if not tried:
        raise InputError("no map of this shape came out sound. Ask for more provinces")
    *_, land, world.planes = min(tried, key=lambda trial: trial[:2])
    take_elevations(land.plane)
    if brief.sketch:
        take_terrains(land.plane, brief.sketch)
    for warning in warnings_about(brief, land):
        world.warn(warning)
    return world


def _seated_lands(world: World, options: FreeOptions, brief: Brief, rng: Random) -> Iterator[Land]:
    """Lands that are worth a trial: each the first with a good seating, or the best of a few."""
    walkers = [
        index
        for index in surface_players(world, options)
        if world.players[index].realm not in (Realm.SEA, Realm.ISLAND)
    ]
    passed_over = []
    for land in _sound_lands(options, brief, rng):
        scatter_starts(world, land.plane, walkers, land.homelands, land.marked, rng)
        cost = spread_starts(world, land.plane, rng, options.allies, land.marked)
        passed_over.append((cost, land))
        if cost <= _GOOD_SEATING or len(passed_over) >= _SEATINGS_TRIED:
            yield min(passed_over, key=itemgetter(0))[1]
            passed_over = []
    if passed_over:
        yield min(passed_over, key=itemgetter(0))[1]


def _sound_lands(options: FreeOptions, brief: Brief, rng: Random) -> Iterator[Land]:
    """Those that came out as asked; or where none did, the one that came nearest."""
    torus = brief.torus(options.pitch, MAX_SIDE, _LEAST_USUAL_PITCH)
    masses, flawed, has_found_one = _landmasses(options, brief, rng), [], False
    drawn = (make_land(brief, torus, masses, rng) for _ in range(_MOST_LANDS))
    for land in islice(filter(None, drawn), max(round(_MOST_AREA / brief.area), _FEWEST_LANDS)):
        if _is_sound(land, brief):
            has_found_one = True
            yield land
        else:
            flawed.append(land)
    if flawed and not has_found_one:
        yield min(flawed, key=lambda land: land.standing)


def _is_sound(land: Land, brief: Brief) -> bool:
    if land.is_parted:
        return False
    if brief.sketch or not brief.settlers:  # another try would mend little, or nobody minds
        return True
    # Some link of a large map always crosses a strait, which does no harm where necks do too.
    return land.flaws <= (brief.land // _LAND_A_FLAW if brief.joined else 0)


def _furnish(world: World, options: FreeOptions, land: Land, rng: Random) -> None:
    """Make it the world's surface, with rings, thrones and caves."""
    world.planes = [surface := land.plane]
    for province in land.marked:
        province.pinned = province.start is not None
    fit_rings(world, surface, rng)
    relax(surface)
    place_far_thrones(surface, dict.fromkeys(capitals_of(surface), options.thrones))
    add_underworld(world, options, options.provinces, options.thrones, options.pitch, rng)


def _landmasses(options: FreeOptions, brief: Brief, rng: Random) -> int:
    if options.continents:
        return options.continents
    if options.shape == "archipelago":
        return max(brief.settlers, 2) if brief.settlers else round(math.sqrt(brief.land))
    if options.shape != "continents":
        return 1
    if not brief.settlers:
        return int(rng.integers(2, 5))
    fitting = [n for n in (2, 3, 4) if 2 * n <= brief.settlers]
    if not brief.joined:
        equal = [n for n in range(2, brief.settlers + 1) if brief.settlers % n == 0]
        fitting = [n for n in fitting if n in equal] or equal[:1]
    return int(rng.choice(fitting or [2]))
