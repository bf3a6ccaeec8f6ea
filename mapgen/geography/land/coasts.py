"""The coast in full detail: ragged stretches, fjords, islets and lakes, or a sketch's own."""

import math

import numpy as np
from scipy import ndimage
from scipy.spatial import cKDTree

from mapgen.geography.land.grid import LandGrid, Mask
from mapgen.geography.land.inputs.sketches import Sketch
from mapgen.geography.land.regions import Regions
from mapgen.geography.land.weather import latitude
from mapgen.geometry import fields
from mapgen.geometry.fields import Field, ramp
from mapgen.model.ground import SHORE_CELLS, Levels, as_levels
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.torus import Points

_CELLS_A_PITCH, _LEAST_CELL, _MOST_CELLS = 40, 3, 1_500_000  # the second in pixels
# Lengths are in pitches, and areas in provinces.
_RAGGED, _DRAWN_RAGGED = 0.056, 0.014  # how far noise moves the most ragged coast
_MOST_OF_A_NARROW = 0.6  # of its half width, by which either side of it may move in
_FJORD_LENGTH, _FJORD_WIDTH = 0.42, 0.16  # the second in deviations of the noise that they follow
_CENTRE_ROOM = 0.5  # within which islets and lakes get rarer
_ISLET_AREAS = (0.002, 0.34)
_GAME_LAKES, _ATLAS_LAKES = (2.6, (0.008, 0.1)), (1.75, (0.025, 0.6))  # their rarity and areas


def fine_coast(
    regions: Regions, sketch: Sketch | None, heights: Field, plane: Plane, rng: Random
) -> Levels:
    """For `Ground.shore`."""
    coarse, torus = regions.grid, plane.torus
    pitch = torus.width / coarse.size[0]
    per_pitch = min(pitch / _LEAST_CELL, math.sqrt(_MOST_CELLS / coarse.size.prod()))
    grid = LandGrid.over(torus, pitch, per_pitch if sketch else min(per_pitch, _CELLS_A_PITCH))
    outline = np.where(regions.land, regions.depth, -regions.depth)
    if sketch:
        inland = _drawn(grid, regions, sketch, outline, rng)
    else:
        centres = np.array([each.centre for each in plane.provinces]) / pitch
        has_starts = any(each.start is not None for each in plane.provinces)
        inland = _generated(grid, regions, outline, heights, centres, has_starts, rng)
    slope = np.hypot(*np.gradient(fields.padded(inland, grid.cells, 1)))[1:-1, 1:-1]
    return as_levels(inland / np.maximum(slope, 1e-5) / SHORE_CELLS)


def _drawn(grid: LandGrid, regions: Regions, sketch: Sketch, outline: Field, rng: Random) -> Field:
    """The sketch's coast, roughened too little to change its shape."""
    # Blurred a little at its own size, so that a small sketch's pixels leave no steps.
    covered = grid.resized(ndimage.gaussian_filter(sketch.land.astype(np.float32), 0.6))
    inland = grid.inland(covered > 0.5, 0.3)
    inland = fields.blurred(inland, grid.cells, 1)
    if regions.altered is not None and regions.altered.any():
        near = regions.grid.blurred(regions.grid.highest_near(regions.altered, 0.15), 0.05)
        inland += grid.resized(near).clip(0, 1) * (grid.resized(outline) - inland)
    push = _DRAWN_RAGGED * grid.noise(rng, 0.4, 0.07, fall=1.4)
    return inland + _sparing_narrows(push, *(grid.highest_near(s * inland, 0.1) for s in (1, -1)))


def _generated(
    grid: LandGrid,
    regions: Regions,
    outline: Field,
    heights: Field,
    centres: Points,
    has_starts: bool,
    rng: Random,
) -> Field:
    coarse = regions.grid
    assert regions.uplift is not None
    # Coasts are ragged where they are high or cold, and in some stretches besides.
    ruggedness = 0.6 * coarse.noise(rng, 5, 2) + 1.2 * regions.uplift - 0.35 * latitude(coarse)
    ruggedness += 1.5 * coarse.blurred(heights.clip(0), 0.4)
    rugged = grid.resized(ramp(ruggedness, -0.4, 1.7)).clip(0, 1)
    inland = grid.resized(fields.blurred(outline, coarse.cells, 1))
    push = _RAGGED * (0.45 + rugged) * grid.noise(rng, 0.6, 0.07, fall=1.45)
    valleys = np.abs(grid.noise(rng, 1.7, 0.2, fall=2.3))
    land_room, sea_room = (grid.resized(coarse.highest_near(s * outline, 0.4)) for s in (1, -1))
    is_broad = ramp(grid.resized(coarse.highest_near(outline, 0.6)), 0.4, 0.7)
    push -= _FJORD_LENGTH * is_broad * rugged**2 * np.exp(-valleys / _FJORD_WIDTH)
    coast = inland + _sparing_narrows(push, land_room, sea_room)
    coast = _without(coast, _unjoined(grid, coast <= 0, inland < 0))

    specks = grid.noise(rng, 1.1, 0.08, fall=1.8)
    arcs = grid.resized(regions.uplift).clip(0, 1)
    islets = specks - 3.2 + 2.1 * arcs + 1.7 * rugged * np.exp(inland.clip(max=0) / 0.55)
    islets -= 6 * ramp(coast, -0.16, 0) + 3 * ramp(grid.from_the_frame((True, True)), 0.5, 0)
    # Lakes lie low, and most in the north. Players would take a large one for a province.
    rarity, lake_areas = _GAME_LAKES if has_starts else _ATLAS_LAKES
    lakes = -specks - rarity + 0.7 * rugged - 2.5 * grid.resized(heights) - 0.3 * latitude(grid)
    lakes -= 6 * ramp(coast, 0.3, 0.1)
    away = cKDTree(coarse.wrapped(centres), boxsize=coarse.box).query(
        coarse.places, distance_upper_bound=2 * _CENTRE_ROOM
    )[0]
    under_flags = 3 * ramp(grid.resized(away.clip(max=2 * _CENTRE_ROOM)), _CENTRE_ROOM, 0)
    islets, lakes = islets - 2 * under_flags, lakes - under_flags
    coast = np.maximum(coast, _sized(grid, islets, _ISLET_AREAS) / 10)
    coast = np.minimum(coast, -_sized(grid, lakes, lake_areas) / 10)
    return _without(coast, (coast > 0) & ~grid.without_specks(coast > 0, _ISLET_AREAS[0]))


def _sparing_narrows(push: Field, land_room: Field, sea_room: Field) -> Field:
    """The push seawards, held back so that it parts no isthmus and closes no strait."""
    room = _MOST_OF_A_NARROW * np.maximum(np.where(push < 0, land_room, sea_room), 1e-4)
    return np.asarray(room * np.tanh(push / room), dtype=np.float32)


def _unjoined(grid: LandGrid, mask: Mask, kept: Mask) -> Mask:
    """The pieces of a mask that overlap nothing of `kept`."""
    pieces, areas = grid.pieces(mask)
    overlaps = np.zeros(len(areas) + 1, dtype=bool)
    overlaps[pieces[kept]] = True
    return mask & ~overlaps.take(pieces)


def _sized(grid: LandGrid, field: Field, areas: tuple[float, float]) -> Field:
    """Above 0 only in pieces whose areas lie in this range."""
    pieces, sizes = grid.pieces(field > 0)
    is_wrong = np.append((sizes < areas[0]) | (sizes > areas[1]), False)
    return _without(field, is_wrong.take(pieces))


def _without(field: Field, pieces: Mask) -> Field:
    """With land for water in these pieces, or water for land."""
    turned = field.astype(np.float32)
    turned[pieces] = np.where(field[pieces] > 0, -0.01, 0.01)
    return turned
