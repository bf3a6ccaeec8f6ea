"""The `free` layout: land first, from a shape or a sketch, and then provinces and starts."""

import math
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from mapgen.balancing.operations import seat_players
from mapgen.errors import InputError
from mapgen.geography.cell_grid import MAX_SIDE
from mapgen.geography.land.brief import Brief
from mapgen.geography.land.finishing import take_elevations, take_terrains
from mapgen.geography.land.making import Land, make_land
from mapgen.geography.seating import capitals_of, fit_rings
from mapgen.geography.walking import moves_from
from mapgen.geometry.relaxing import relax
from mapgen.layouts.caves import add_caves_and_thrones, surface_players
from mapgen.model.kinds import Realm
from mapgen.model.parts import Province
from mapgen.model.stage import Random, stage
from mapgen.model.world import World
from mapgen.stages.layout.free_options import FreeOptions, brief_of, check_free
from mapgen.stages.layout.free_warnings import warnings_about

_LEAST_USUAL_PITCH = 40  # a picture grows beyond the usual size to keep it
_MOST_LANDS, _FEWEST_LANDS, _SEATINGS_TRIED = 30, 4, 3
_MOST_AREA, _LAND_A_FLAW = 9000, 200  # in provinces; the first is for all the lands that are drawn
_GOOD_SEATING = 3.0  # a cost for each start, from which balancing usually succeeds


@stage("layout", provides=["graph"], check=check_free)
def free(world: World, options: FreeOptions, rng: Random) -> World:
    """Cut provinces from the land of a shape or a sketch, and search for fair starts."""
    brief = brief_of(world, options)
    land = _seated_land(world, options, brief, rng)
    for province in land.marked:
        province.pinned = province.start is not None
    fit_rings(world, land.plane, rng)
    relax(land.plane)
    add_caves_and_thrones(world, options, options.provinces, options.thrones, options.pitch, rng)
    take_elevations(land.plane)
    if brief.sketch:
        take_terrains(land.plane, brief.sketch)
    for warning in warnings_about(brief, land):
        world.warn(warning)
    return world


def _seated_land(world: World, options: FreeOptions, brief: Brief, rng: Random) -> Land:
    """The first land with a good seating, or the best of a few. It becomes the world's surface."""
    tried = []
    for land in islice(_sound_lands(options, brief, rng), _SEATINGS_TRIED):
        world.planes = [land.plane]
        allowed = _allowed_starts(world, surface_players(world, options), land, rng)
        tried.append((seat_players(world, rng, allowed, options.allies), land))
        if tried[-1][0] <= _GOOD_SEATING:
            break
    if not tried:
        raise InputError("no map of this shape came out sound. Ask for more provinces")
    _, land = min(tried, key=itemgetter(0))
    world.planes = [land.plane]
    return land


def _allowed_starts(
    world: World, players: list[int], land: Land, rng: Random
) -> dict[int, list[Province]]:
    """Each landmass gets its share of the players, with teams together, and a sea keeps its own."""
    allowed = {
        capital.start or 0: list(moves_from(land.plane, [capital], lambda p: p.terrain.is_water))
        for capital in capitals_of(land.plane)
        if capital.terrain.is_water
    }
    on_land = [n for n in players if world.players[n].realm not in (Realm.SEA, Realm.ISLAND)]
    on_land = sorted(rng.permutation(on_land).tolist(), key=lambda n: world.players[n].team or 0)
    places = []
    for provinces, count in land.homelands:
        marked = [each for each in land.marked if each in provinces]
        places += [marked] * min(len(marked), count) + [provinces] * (count - len(marked))
    return allowed | dict(zip(on_land, places, strict=False))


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
