"""The outlines of generated worlds: noise, bent towards a shape and cut at sea level."""

import math
from typing import Literal, NamedTuple

import numpy as np
from scipy.spatial import cKDTree

from mapgen.geography.land.grid import Labels, LandGrid, Mask
from mapgen.geometry.fields import Field, ramp
from mapgen.model.stage import Random
from mapgen.model.torus import Points

Shape = Literal["wilds", "continent", "continents", "inland_sea", "archipelago"]

WATER: dict[Shape, float] = {
    "wilds": 0.2,
    "continent": 0.48,
    "continents": 0.56,
    "inland_sea": 0.25,
    "archipelago": 0.6,
}
"""The share of the picture that is sea."""

_FINEST = 1.1  # the shortest wave of a coast, in pitches; the style adds finer ones
_CHANNEL, _OFFING = 0.75, 0.7  # the least sea between a plate's land and its edge, or the frame
_LEAST_LAKE = 1.2
_SEED_ROUNDS = {True: 6, False: 1}  # players need like plates; without them, those look laid out
_DOME = (0.62, 1.05)  # how steeply a plate falls from its middle: a lone one, and one of several


class Outline(NamedTuple):
    land: Mask
    plates: Labels
    """Which of the shape's landmasses each cell belongs with."""


def outline_of(
    shape: Shape, grid: LandGrid, water: float, shares: Points, is_settled: bool, rng: Random
) -> Outline:
    """`shares` are the parts of the land that each landmass is to have."""
    if shape in ("wilds", "inland_sea"):
        height = _wilds(grid, rng) if shape == "wilds" else _basin(grid, rng)
        owners = np.zeros(height.shape, dtype=np.int32)
    else:
        owners, height = _plates(
            grid, _seeds(grid, len(shares), _SEED_ROUNDS[is_settled], rng), rng
        )
    land = np.zeros(height.shape, dtype=bool)
    roomiest = np.argsort(np.bincount(owners[np.isfinite(height)], minlength=len(shares)))
    for plate, share in zip(roomiest, np.sort(shares), strict=True):
        own = (owners == plate) & np.isfinite(height)
        wanted = round(share * (1 - water) * height.size)
        if own.any():
            land |= own & (height >= np.sort(height[own])[::-1][:wanted][-1])
    land = grid.blurred(land, 0.2) > 0.5
    return Outline(~grid.without_specks(~land, _LEAST_LAKE), owners)


def _wilds(grid: LandGrid, rng: Random) -> Field:
    """Seas a few provinces wide, drawn out along winding lowlands."""
    return np.asarray(grid.noise(rng, 7, _FINEST) + 0.9 * np.abs(grid.noise(rng, 11, 3)))


def _basin(grid: LandGrid, rng: Random) -> Field:
    """Low in the middle, with arms and peninsulas."""
    side = float(grid.size.min())
    away = (grid.warped(rng, 0.6 * side, 0.07 * side) - grid.size / 2) / (grid.size / 2)
    radius = np.linalg.norm(away * (0.9, 1.1), axis=-1)
    height = 3.6 * radius + _ragged(grid, 0.42 * side, rng)
    # The land must run on all the way round.
    rim = np.maximum(1 - grid.from_the_frame((True, True)) / (0.24 * side), 0)
    return np.asarray(height + 5 * rim**2, dtype=np.float32)


def _plates(grid: LandGrid, seeds: Points, rng: Random) -> tuple[Labels, Field]:
    """Ground that rises towards the middle of each plate, and is bottomless between them.

    The land keeps off the seams too, so that the picture shows each landmass whole.
    """
    side = math.sqrt(grid.size.prod() / len(seeds))
    places = grid.warped(rng, 0.9 * side, 0.06 * side)
    distances, nearest = cKDTree(seeds).query(places, k=2)
    owners = nearest[..., 0].astype(np.int32)
    between = (distances[..., 1] - distances[..., 0]) / 2
    frame = grid.from_the_frame((True, True))
    # Land that fills its room would show the straight edges of the frame, were they not frayed.
    frayed = (0.3 + 0.02 * side) * ramp(grid.noise(rng, 3, _FINEST), -1, 1.6)
    room = np.minimum(between - _CHANNEL, frame - _OFFING - 1.6 * frayed)
    height = _ragged(grid, 0.4 * side, rng) - 1.3 * np.exp(-room.clip(0) / (0.07 * side))
    height -= _DOME[len(seeds) > 1] * _from_the_middle(places - seeds[owners], owners)
    return owners, np.where(room > 0, height, -np.inf).astype(np.float32)


def _from_the_middle(offsets: Points, owners: Labels) -> Points:
    """Each cell's distance from its plate's seed, in deviations of that plate, squared."""
    distances = np.zeros(owners.shape)
    for plate in np.unique(owners):
        own = offsets[owners == plate]
        inverse = np.linalg.pinv(own.T @ own / len(own))
        distances[owners == plate] = np.sqrt(((own @ inverse) * own).sum(axis=1))
    return distances**2


def _seeds(grid: LandGrid, count: int, rounds: int, rng: Random) -> Points:
    """Points that each round spreads more evenly."""
    samples = grid.places[::5, ::5].reshape(-1, 2)
    seeds = rng.choice(samples, count, replace=False)
    for _ in range(rounds):
        owners = cKDTree(seeds).query(samples)[1]
        sums = np.stack([np.bincount(owners, axis, count) for axis in samples.T], axis=1)
        seeds = sums / np.maximum(np.bincount(owners, minlength=count), 1)[:, None]
    return seeds


def _ragged(grid: LandGrid, wavelength: float, rng: Random) -> Field:
    """Bulges and bays, cut by the long troughs that become gulfs."""
    wavelength = max(wavelength, 2.6)
    troughs = np.abs(grid.noise(rng, 1.7 * wavelength, 0.55 * wavelength))
    ragged: Field = 0.62 * grid.noise(rng, wavelength, _FINEST) + 0.75 * np.minimum(troughs, 0.9)
    return ragged
