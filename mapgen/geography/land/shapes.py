"""The outlines of generated worlds: plates and noise, bent towards a shape and cut at sea level."""

import math
from typing import Literal, NamedTuple

import numpy as np
from scipy.spatial import cKDTree

from mapgen.geography.land.grid import Labels, LandGrid, Mask
from mapgen.geography.land.plates import Plates, drifting_plates, scattered
from mapgen.geometry.fields import Field, ramp
from mapgen.model.stage import Random
from mapgen.model.torus import Points

Shape = Literal["wilds", "continent", "continents", "inland_sea", "archipelago"]

WATER: dict[Shape, float] = {
    "wilds": 0.2,
    "continent": 0.55,
    "continents": 0.62,
    "inland_sea": 0.25,
    "archipelago": 0.67,
}
"""The share of the picture that is sea."""
WITH_OCEAN: tuple[Shape, ...] = ("continent", "continents", "archipelago")

# Lengths are in pitches.
_FINEST = 0.5  # the shortest wave of an outline; the fine coast adds shorter ones
_CHANNEL, _OFF_THE_FRAME = 0.45, 0.5  # the least sea between land and its zone's edge, or the frame
_PLATES_A_MAP, _PLATE_SIDES = 16, (3.8, 11)
_DOME = {True: 0.38, False: 0.16}  # how steeply a landmass falls from its middle, with players
_CORNERS = 0.3  # the radius of the frame's, in its shorter side
_DEEPEST_BAY = 0.26  # likewise, how far the sea along the frame may reach in
_WIDEST_MARGIN = 0.8  # over which land sinks towards its room's edge; more would copy its shape
_LOBES = {2: 0.12, 3: 0.2, 4: 0.1, 5: 0.09}  # by how much so many of them change a dome's radius
_CORE = 1.65  # the radius of land that a capital and its ring need
# An archipelago for no players has zones of this mean area, or smaller ones to have enough.
_ISLAND_ZONE, _LEAST_ISLAND_ZONE, _ENOUGH_ISLAND_ZONES = 45, 20, 14
# Of a zone's side. The stronger bend tears one zone in many, which leaves no room for its share.
_BEND, _SLIGHT_BEND, _FEW_ZONES = 0.2, 0.14, 4
_ZONE_ROUNDS, _CENTRING_EVERY = 16, 4


class Outline(NamedTuple):
    land: Mask
    zones: Labels
    """Which of the shape's landmasses each cell belongs with."""
    uplift: Field
    """From 0 to about 1.5: where mountains rise on land, and chains of islets at sea."""
    room: Mask
    """Where land may lie: off the frame, and off the channels between the zones."""


def outline_of(
    shape: Shape, grid: LandGrid, water: float, shares: Points, has_players: bool, rng: Random
) -> Outline:
    """`shares` are the parts of the land that each landmass is to have."""
    side = float(np.clip(math.sqrt(grid.size.prod() / _PLATES_A_MAP), *_PLATE_SIDES))
    plates = drifting_plates(grid, side, rng)
    height = _crust(grid, plates, side, rng)
    zones = np.zeros(grid.shape, dtype=np.int32)
    if shape == "inland_sea":
        height += _basin(grid, rng)
    elif shape == "wilds":
        height += 0.3 * np.abs(grid.noise(rng, 9, 3))  # draws the seas out along lowlands
    else:
        inside = _inside_the_frame(grid, min(water / WATER[shape], 1) ** 2, rng)
        if shape == "archipelago" and len(shares) == 1 and not has_players:
            return _island_chains(grid, inside, height, plates, water, rng)
        bend = _SLIGHT_BEND if len(shares) > _FEW_ZONES else _BEND
        zones = _zones(grid, inside > 0, shares, bend, rng)
        height += _domes(grid, inside, zones, _DOME[has_players], rng)
    land = _highest(grid, height, zones, shares * (1 - water), in_one_piece=has_players)
    return Outline(land, zones, np.maximum(plates.belts, 0), np.isfinite(height))


def margin_share(area: float, aspect: float) -> float:
    """The share of a picture that the narrowest ocean round the land takes."""
    width, height = math.sqrt(area * aspect), math.sqrt(area / aspect)
    return 1 - (width - 2 * _OFF_THE_FRAME) * (height - 2 * _OFF_THE_FRAME) / area


def widened(grid: LandGrid, outline: Outline, land: Mask, shares: Points, rng: Random) -> Mask:
    """The land, with the shores of each zone moved out until it has its share of the grid.

    Each first gets room at its widest place for a capital whose ring is all land.
    """
    unevenness = np.exp(0.5 * grid.noise(rng, 2.5, _FINEST))
    width = grid.depth(land, _CORE) + 2 * grid.depth(outline.room, _CORE) + unevenness / 100
    widest = np.zeros(len(shares), dtype=width.dtype)
    np.maximum.at(widest, outline.zones[land], width[land])
    to_the_middle = grid.depth(~(land & (width == widest[outline.zones])), 3)
    land = land | (outline.room & (to_the_middle < _CORE * unevenness**0.2))
    nearness = np.where(outline.room, -grid.depth(~land, 3) * unevenness, -np.inf)
    return np.asarray(land | _highest(grid, nearness, outline.zones, shares, in_one_piece=False))


def _island_chains(
    grid: LandGrid, inside: Points, crust: Field, plates: Plates, water: float, rng: Random
) -> Outline:
    """Many zones under one sea level, so that islands gather on the belts and the thick plates."""
    area = grid.size.prod()
    count = round(max(area / _ISLAND_ZONE, min(area / _LEAST_ISLAND_ZONE, _ENOUGH_ISLAND_ZONES), 3))
    sizes = rng.permutation(np.geomspace(1, 9, count))
    zones = _zones(grid, inside > 0, sizes / sizes.sum(), _BEND, rng)
    height = 1.5 * crust + 0.8 * np.abs(plates.belts) + _domes(grid, inside, zones, 0, rng)
    zones = np.zeros_like(zones)
    land = _highest(grid, height, zones, np.array([1 - water]), in_one_piece=False)
    return Outline(land, zones, np.maximum(plates.belts, 0), np.isfinite(height))


def _crust(grid: LandGrid, plates: Plates, side: float, rng: Random) -> Field:
    """Thick and thin plates, their belts, and noise that leaves some coasts smooth."""
    thickness = rng.permutation(np.linspace(-0.6, 0.6, len(plates.centres)))
    crust = grid.blurred(thickness[plates.owners], side / 8) + 0.5 * plates.belts
    crust += 0.26 * grid.noise(rng, 1.6 * side, _FINEST, fall=1.9)
    roughness = (0.7 + 0.5 * grid.noise(rng, 2 * side, side)).clip(0.15, 1.5)
    crust += 0.1 * roughness * grid.noise(rng, 1.8, _FINEST)
    return crust


def _highest(
    grid: LandGrid, height: Field, zones: Labels, shares: Points, in_one_piece: bool
) -> Mask:
    """The highest cells of each zone: so many that they, or their largest piece, have its share."""
    is_ground = np.isfinite(height)
    heights, owners = height[is_ground], zones[is_ground]
    ranked = [np.sort(heights[owners == zone])[::-1] for zone in range(len(shares))]
    wanted = counts = np.round(shares * height.size).astype(int)
    for _ in range(4 if in_one_piece else 1):
        levels = [own[:n].min(initial=np.inf) for own, n in zip(ranked, counts, strict=True)]
        land: Mask = height >= np.array(levels)[zones]
        pieces, areas = grid.pieces(land)
        largest = np.zeros(len(shares))
        np.maximum.at(largest, zones[land], areas[pieces[land]] * grid.per_pitch**2)
        counts = np.clip(counts + 0.6 * (wanted - largest), wanted, 1.2 * wanted).astype(int)
    return land


def _basin(grid: LandGrid, rng: Random) -> Field:
    """Low in the middle, and high enough at the edges for the land to run all the way round."""
    side = float(grid.size.min())
    away = (grid.warped(rng, 0.9 * side, 0.08 * side) - grid.size / 2) / (grid.size / 2)
    rim = np.maximum(1 - grid.from_the_frame((True, True)) / (0.24 * side), 0)
    radius = np.linalg.norm(away * (0.9, 1.1), axis=-1)
    return np.asarray(2.6 * radius + 3 * rim**2, dtype=np.float32)


def _zones(grid: LandGrid, inside: Mask, shares: Points, bend: float, rng: Random) -> Labels:
    """A part of the picture for each landmass, with room for its share, and bent out of line."""
    if len(shares) == 1:
        return np.zeros(grid.shape, dtype=np.int32)
    side = math.sqrt(grid.size.prod() / len(shares))
    places = grid.warped(rng, 2.2 * side, bend * side, fall=2.05)
    samples = places[::4, ::4][inside[::4, ::4]]
    seeds, reach = scattered(grid, len(shares), rng), np.zeros(len(shares))
    # A small landmass loses more of its zone to the channels round it.
    wanted = np.square(np.sqrt(shares * grid.size.prod() / 2) + 2 * _CHANNEL)
    wanted *= len(samples) / wanted.sum()
    for step in range(_ZONE_ROUNDS):
        owners = _nearest(samples, seeds, reach)
        counts = np.bincount(owners, minlength=len(seeds))
        reach += 0.25 * side**2 * np.clip(1 - counts / wanted, -1, 1)
        if step % _CENTRING_EVERY == 0:
            sums = np.stack([np.bincount(owners, axis, len(seeds)) for axis in samples.T], axis=1)
            seeds = np.where(counts[:, None], sums / np.maximum(counts, 1)[:, None], seeds)
    return _nearest(places, seeds, reach)


def _nearest(places: Points, seeds: Points, reach: Points) -> Labels:
    """A power diagram: a seed with more `reach` takes more."""
    lifted = np.column_stack([seeds, np.sqrt(reach.max() - reach)])
    on_the_plane = np.concatenate([places, np.zeros_like(places[..., :1])], axis=-1)
    return np.asarray(cKDTree(lifted).query(on_the_plane)[1], dtype=np.int32)


def _domes(grid: LandGrid, room: Points, zones: Labels, steepness: float, rng: Random) -> Field:
    """Ground that rises towards the middle of each zone, and is bottomless between them.

    The land keeps off the seams too, so that the picture shows each landmass whole.
    """
    side = math.sqrt(grid.size.prod() / (zones.max() + 1))
    if zones.any():
        inner = grid.highest_near(zones, 0.1) == -grid.highest_near(-zones, 0.1)
        room = np.minimum(room, grid.depth(inner) + 0.1 - _CHANNEL)
    # Land that fills its room would show the room's edges, were they not frayed.
    fraying = ramp(grid.noise(rng, 0.45 * side, _FINEST, fall=2.2), -1.8, 2)
    domes = -2 * np.exp(
        -room.clip(0) / (min(0.1 + 0.07 * side, _WIDEST_MARGIN) * (0.15 + 1.7 * fraying**1.5))
    )
    for zone in np.unique(zones):
        domes[zones == zone] -= steepness * _from_the_middle(grid.places[zones == zone], rng)
    return np.where(room > 0, domes, -np.inf).astype(np.float32)


def _inside_the_frame(grid: LandGrid, scale: float, rng: Random) -> Points:
    """How far each cell lies within the picture's margin, which has round corners and bays.

    `scale` shrinks those where there is little water for them.
    """
    side = float(grid.size.min())
    radius = _CORNERS * scale * side
    waves = grid.noise(rng, 0.6 * side, 0.9, fall=2.2)
    bays = _DEEPEST_BAY * scale * side * (1 + np.tanh(0.9 * (waves - 1.1))) / 2
    beyond = np.abs(grid.places - grid.size / 2) - (grid.size / 2 - _OFF_THE_FRAME - radius)
    outside = np.linalg.norm(beyond.clip(0), axis=-1) + np.minimum(beyond.max(axis=-1), 0)
    return np.asarray(radius - outside - bays)


def _from_the_middle(places: Points, rng: Random) -> Points:
    """Each place's distance from their middle, in their own deviations, squared and halved.

    It is measured against a radius with lobes, which become peninsulas with gulfs between.
    """
    offsets = places - places.mean(axis=0)
    inverse = np.linalg.pinv(offsets.T @ offsets / len(offsets))
    turns = np.arctan2(*offsets.T)
    lobes = sum(size * np.cos(n * turns + rng.uniform(0, 2 * np.pi)) for n, size in _LOBES.items())
    return np.asarray(((offsets @ inverse) * offsets).sum(axis=1) / 2 * np.exp(-2.6 * lobes))
