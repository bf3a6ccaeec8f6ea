"""Where the land lies: from a shape or a sketch, and with water for those who start in it."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from PIL import Image
from scipy.spatial import cKDTree

from mapgen.geography.land.grid import OUTLINE_CELLS, Labels, LandGrid, Mask
from mapgen.geography.land.gulfs import with_gulfs
from mapgen.geography.land.inputs.sketches import Sketch
from mapgen.geography.land.necks import joined
from mapgen.geography.land.regions import Regions
from mapgen.geography.land.sea_starts import SeaStart, SeaStarts
from mapgen.geography.land.shapes import Outline, outline_of, widened
from mapgen.geography.land.spec import LandSpec
from mapgen.geography.shares import quotas
from mapgen.geometry.fields import Field
from mapgen.model.stage import Random
from mapgen.model.torus import Points

# Areas, in provinces. Smaller land and water is no province, but only a detail of the coast.
_LEAST_ISLAND, _LEAST_LAKE = 0.5, 1.1
_LEAST_DRAWN_ISLAND, _LEAST_DRAWN_LAKE = 0.15, 0.5
_LEAST_JOINED_ISLAND = 3
_MOST_ISLAND = 3  # beside land for players, to which it adds at most the next share
_MOST_ISLANDS = {"continent": 0.04, "continents": 0.04, "archipelago": 0.07}
_STRAIT = 0.45  # in pitches: the least water round such an island
_HEARTLAND_DEPTH, _LONGEST_CAPE = 0.8, 1.1  # likewise: from the shore, and beyond that depth
_LEAST_KEPT, _MOST_OUTLINES = 0.88, 4  # of each landmass, once its long capes are cut off
_FEW_LANDMASSES = 4
_MOST_FLOODED = 0.05  # of a sketch's land, which leaves the map about 90% like it
_FURTHEST_INLAND = 1.05  # in sides of a player's land
_FINEST_DRAWN, _MOST_DRAWN_CELLS = 30, 300_000  # cells in a pitch, and in all


def outlined(spec: LandSpec, players: list[int], rng: Random) -> Regions | None:
    """A shape gets a landmass for each number of `players`. None if some player has no room."""
    if spec.sketch:
        return _of_a_sketch(spec, spec.sketch, rng)
    grid = LandGrid.of_area(spec.area, spec.aspect, spec.wraps)
    water, shares = spec.sea / spec.area, _shares(players, rng)
    draw = partial(outline_of, spec.shape, grid, water, shares, bool(spec.land_players), rng)
    if spec.land_players:
        outline, land = _compact(grid, draw, shares * (1 - water), rng)
        land = _largest_in_each(grid, _with_gulfs(spec, grid, land, rng), outline.zones)
    else:
        outline = draw()
        land = grid.without_specks(outline.land, _LEAST_JOINED_ISLAND if spec.joined else 0)
    masses = np.where(land, outline.zones, -1)
    if spec.joined:
        land = joined(grid, land, rng)
    starts = _sea_starts(spec, grid, _tidied(grid, land, _LEAST_ISLAND, _LEAST_LAKE), rng)
    if not starts or not (masses >= 0).any():
        return None
    land = starts.land
    if spec.joined and starts.placed:
        land = _without_cut_off_land(grid, land, starts.placed, spec.land_each)
    if spec.land_players and spec.has_ocean:
        land = land | _islands(spec, grid, land, outline.land, starts.placed)
    land = _tidied(grid, land, _LEAST_ISLAND, _LEAST_LAKE)
    return Regions(grid, land, _spread_over(grid, masses, land), starts.placed, outline.uplift)


def _shares(players: list[int], rng: Random) -> Points:
    """Each landmass is as large as its players need, since little land lies beyond a neck."""
    shares = np.array(players, dtype=float) if all(players) else rng.lognormal(0, 0.7, len(players))
    return np.asarray(shares / shares.sum())


def players_by_landmass(spec: LandSpec, rng: Random) -> list[int]:
    """For each landmass of a shape."""
    count = spec.landmasses or _landmass_count(spec, rng)
    return list(quotas(dict.fromkeys(range(count), 1), spec.land_players).values())


def _landmass_count(spec: LandSpec, rng: Random) -> int:
    players = spec.land_players
    if players == 1 and not spec.joined:  # the others start at sea or in caves
        return 1
    if spec.shape == "archipelago" and players:
        return max(players, 2)
    if spec.shape != "continents":
        return 1
    if not players:
        return int(rng.integers(2, 5))
    fitting = [n for n in (2, 3, 4) if 2 * n <= players]
    if not spec.joined:
        equal = [n for n in range(2, players + 1) if players % n == 0]
        fitting = [n for n in fitting if n in equal] or equal[:1]
    return int(rng.choice(fitting or [2]))


def _compact(
    grid: LandGrid, draw: Callable[[], Outline], shares: Points, rng: Random
) -> tuple[Outline, Mask]:
    """An outline, and its land without the long capes in which one player would sit safe.

    It is the first to lose little by that, or the best of a few. Of many landmasses one always
    loses much, so those are widened again instead.
    """
    tried = []
    reach = _HEARTLAND_DEPTH + _LONGEST_CAPE + 0.2 * grid.noise(rng, 1.5, 0.5)
    for _ in range(_MOST_OUTLINES):
        outline = draw()
        land = _tidied(grid, outline.land, 0, _LEAST_LAKE)
        heartland = _largest_in_each(grid, grid.depth(land, 1) > _HEARTLAND_DEPTH, outline.zones)
        land = _largest_in_each(grid, land & (grid.depth(~heartland, 3) < reach), outline.zones)
        if len(shares) > _FEW_LANDMASSES:
            land = _tidied(grid, widened(grid, outline, land, shares, rng), 0, _LEAST_LAKE)
            return outline, _largest_in_each(grid, land, outline.zones)
        kept = np.bincount(outline.zones[land], minlength=len(shares)) / (shares * land.size)
        tried.append((kept.min(), outline, land))
        if kept.min() >= _LEAST_KEPT:
            break
    return max(tried, key=lambda each: each[0])[1:]


def _with_gulfs(spec: LandSpec, grid: LandGrid, land: Mask, rng: Random) -> Mask:
    if spec.shape not in ("continent", "continents"):
        return land
    side = math.sqrt(spec.enlargement * spec.land / spec.land_players)
    return with_gulfs(grid, land, _FURTHEST_INLAND * side, rng)


def _largest_in_each(grid: LandGrid, land: Mask, zones: Labels) -> Mask:
    pieces, _ = grid.pieces(land)
    largest = [
        pieces[own].min() for zone in np.unique(zones) if (own := land & (zones == zone)).any()
    ]
    return np.isin(pieces, largest)


def _islands(
    spec: LandSpec, grid: LandGrid, land: Mask, risen: Mask, starts: list[SeaStart]
) -> Mask:
    """Some of the smaller land that rose beside the players', where it is in nobody's way."""
    is_clear = grid.depth(~land, 1) > _STRAIT
    for start in starts:
        is_clear &= grid.distance(grid.places, start.centre) > start.radius + 1
    pieces, areas = grid.pieces(grid.blurred(risen & is_clear, 0.1) > 0.5)
    (fitting,) = np.nonzero((areas >= _LEAST_ISLAND) & (areas <= _MOST_ISLAND))
    fitting = fitting[::-1]
    is_allowed = areas[fitting].cumsum() <= _MOST_ISLANDS[spec.shape] * spec.land
    return np.isin(pieces, fitting[is_allowed])


def _spread_over(grid: LandGrid, masses: Labels, land: Mask) -> Labels:
    """Each cell of a neck, or of other new land, goes with the nearest landmass."""
    spread, old, new = masses.clip(0), masses >= 0, land & (masses < 0)
    if masses.max() > 0:
        nearest = cKDTree(grid.places[old], boxsize=grid.box).query(grid.places[new])[1]
        spread[new] = masses[old][nearest]
    return spread


def _of_a_sketch(spec: LandSpec, sketch: Sketch, rng: Random) -> Regions | None:
    # Fine enough to keep the straits and isthmuses that the sketch has.
    per_pitch = math.sqrt(min(sketch.land.size, _MOST_DRAWN_CELLS) / spec.area)
    per_pitch = float(np.clip(per_pitch, OUTLINE_CELLS, _FINEST_DRAWN))
    grid = LandGrid.of_area(spec.area, spec.aspect, spec.wraps, per_pitch)
    land = _covered(grid, sketch.land) > 0.5
    traced = land = _tidied(grid, land, _LEAST_DRAWN_ISLAND, _LEAST_DRAWN_LAKE)
    if spec.joined:
        large = grid.without_specks(land, _LEAST_JOINED_ISLAND)
        land = land | joined(grid, large, rng)
    if not (starts := _sea_starts(spec, grid, land, rng)):
        return None
    land = _tidied(grid, starts.land, _LEAST_DRAWN_ISLAND, _LEAST_DRAWN_LAKE)
    zones = np.zeros(grid.shape, dtype=np.int32)
    rivers = _covered(grid, sketch.rivers) > 0.05
    return Regions(grid, land, zones, starts.placed, altered=land != traced, rivers=rivers)


def _covered(grid: LandGrid, pixels: Mask) -> Field:
    """The share of each cell that these pixels of a sketch cover."""
    image = Image.fromarray(pixels.astype(np.float32))
    return np.asarray(image.resize(grid.cells.size, Image.Resampling.BILINEAR))


def _sea_starts(spec: LandSpec, grid: LandGrid, land: Mask, rng: Random) -> SeaStarts | None:
    """On a sketch, sharing a sea comes before any change to a drawn coast."""
    groups, as_one = spec.sea_groups, [[player for group in spec.sea_groups for player in group]]
    tries = [(groups, True)]
    if spec.sketch and groups:
        tries = [(groups, False), (as_one, False), (groups, True), (as_one, True)]
    for tried, may_widen in tries:
        starts = SeaStarts(grid, land, spec.may_dig, rng)
        if not all(starts.place(group, spec.sea_each, may_widen) for group in tried):
            continue
        if not all(starts.raise_island(player, not spec.sketch) for player in spec.island_players):
            continue
        if not spec.sketch or (land & ~starts.land).sum() <= _MOST_FLOODED * land.sum():
            return starts
    return None


def _without_cut_off_land(grid: LandGrid, land: Mask, starts: list[SeaStart], share: int) -> Mask:
    """Flood what a new sea has parted from the mainland, unless it is a player's `share`."""
    masses, areas = grid.pieces(land)
    islands = [int(grid.at(masses, start.centre)) for start in starts if start.is_island]
    return land & np.isin(masses, [0, *np.flatnonzero(areas >= share), *islands])


def _tidied(grid: LandGrid, land: Mask, least_island: float, least_lake: float) -> Mask:
    return ~grid.without_specks(~grid.without_specks(land, least_island), least_lake)
