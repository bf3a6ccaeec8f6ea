"""Where the land lies: from a shape or a sketch, and with water for those who start in it."""

import math

import numpy as np
from PIL import Image

from mapgen.errors import InputError
from mapgen.geography.land.brief import Brief
from mapgen.geography.land.grid import LandGrid, Mask
from mapgen.geography.land.gulfs import with_gulfs
from mapgen.geography.land.harbours import Berth, Harbours
from mapgen.geography.land.necks import joined
from mapgen.geography.land.regions import Regions
from mapgen.geography.land.shapes import Outline, outline_of
from mapgen.geography.shares import quotas
from mapgen.model.stage import Random

# In provinces. What is smaller is flooded or filled.
_LEAST_JOINED_ISLAND, _LEAST_ISLAND, _LEAST_LAKE = 3, 0.7, 1.1
_LEAST_DRAWN_ISLAND, _LEAST_DRAWN_LAKE = 0.35, 0.5
_MOST_FLOODED = 0.05  # of a sketch's land, which leaves the map about 90% like it
_UNSETTLED_SHARES = (0.6, 1.4)
_FURTHEST_INLAND = 1.05  # in sides of a player's land
_FINEST_DRAWN = 0.11  # a blur, in pitches, that wipes out lines such as rivers and lettering


def outlined(brief: Brief, grid: LandGrid, masses: int, rng: Random) -> Regions | None:
    """None if the shape came out without room for its sea nations."""
    if brief.sketch:
        land, least = _traced(brief.sketch.land, grid), (_LEAST_DRAWN_ISLAND, _LEAST_DRAWN_LAKE)
        plates = np.zeros(land.shape, dtype=np.int32)
    else:
        land, plates = _generated(brief, grid, masses, rng)
        least = _LEAST_ISLAND, _LEAST_LAKE
    if brief.joined:
        land = joined(grid, land, rng)
    harbours = _harbours(brief, grid, _tidied(grid, land, *least), rng)
    if not harbours and brief.sketch:
        raise InputError(
            "the sketch has too little open water for the nations that start at sea. Each needs "
            "a sea about as large as a player's land, and three provinces wide at one place. "
            "Draw more sea, or ask for more provinces"
        )
    if not harbours:
        return None
    land = _tidied(grid, harbours.land, *least)
    if brief.joined and harbours.berths and not brief.sketch:
        land = _without_cut_off_land(grid, land, harbours.berths, brief.land_each)
    return Regions(grid, land, plates, harbours.berths)


def _harbours(brief: Brief, grid: LandGrid, land: Mask, rng: Random) -> Harbours | None:
    """On a sketch, sharing a sea comes before any change to a drawn coast."""
    as_one = [[player for fleet in brief.fleets for player in fleet]]
    tries = [(brief.fleets, True)]
    if brief.sketch and brief.fleets:
        tries = [(brief.fleets, False), (as_one, False), (brief.fleets, True), (as_one, True)]
    for fleets, may_widen in tries:
        harbours = Harbours(grid, land, not brief.sketch, rng)
        if not all(harbours.moor(fleet, brief.sea_each, may_widen) for fleet in fleets):
            continue
        if brief.sketch and harbours.land.sum() < (1 - _MOST_FLOODED) * land.sum():
            continue
        if all(harbours.raise_island(player) for player in brief.islanders):
            return harbours
    return None


def _without_cut_off_land(grid: LandGrid, land: Mask, berths: list[Berth], share: int) -> Mask:
    """Flood what a dug sea has parted from the mainland, unless it is a player's `share`."""
    masses, areas = grid.pieces(land)
    islands = [int(grid.at(masses, berth.centre)) for berth in berths if berth.is_island]
    return land & np.isin(masses, [0, *np.flatnonzero(areas >= share), *islands])


def _generated(brief: Brief, grid: LandGrid, masses: int, rng: Random) -> Outline:
    """Each landmass is as large as its players need, since little land lies beyond a neck."""
    shares = rng.uniform(*_UNSETTLED_SHARES, masses)
    if brief.settlers >= masses:
        shares = np.array([*quotas(dict.fromkeys(range(masses), 1), brief.settlers).values()])
    water = brief.sea / brief.area
    land, plates = outline_of(
        brief.shape, grid, water, shares / shares.sum(), bool(brief.settlers), rng
    )
    if brief.settlers and brief.shape in ("continent", "continents"):
        land = with_gulfs(
            grid, land, _FURTHEST_INLAND * math.sqrt(brief.land / brief.settlers), rng
        )
    if brief.settlers and (masses > 1 or not brief.joined):
        largest = [grid.pieces(land & (plates == plate))[0] == 0 for plate in range(masses)]
        land = np.any(largest, axis=0)
    elif brief.joined:
        land = grid.without_specks(land, _LEAST_JOINED_ISLAND)
    return Outline(land, plates)


def _traced(drawn: Mask, grid: LandGrid) -> Mask:
    covered = Image.fromarray(drawn.astype(np.float32)).resize(
        grid.cells.size, Image.Resampling.BILINEAR
    )
    return grid.blurred(np.asarray(covered), _FINEST_DRAWN) > 0.5


def _tidied(grid: LandGrid, land: Mask, least_island: float, least_lake: float) -> Mask:
    return ~grid.without_specks(~grid.without_specks(land, least_island), least_lake)
