"""The lattice under a map of jittered regions, from their centres or from their borders.

A lattice that fills a picture repeats a whole number of times across it and down it, so only
waves with whole wave numbers need trying. Two waves whose determinant is the number of regions
define a lattice with one site for each, upright or tilted.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapgen.gridfinder.arrays import Floats, Indices

# Wavelengths tried, as shares of the side of a square as large as the mean region.
_SHORTEST_WAVE, _LONGEST_WAVE = 0.4, 2.5
_MOST_WAVES = 200
_WEAKEST_WAVE = 0.45  # as a share of the strongest
# A lattice with this share of the best one's strength ties with it. Among few regions, chance
# patterns can outdo the true lattice, so the share falls with their number; and a large map
# that repeats one chunk has as few regions as that chunk.
_TIE, _TIE_A_REGION = 0.6, 1 / 64
SAMPLES_A_REGION = 12
"""How many samples across a mean region `lattices_from_borders` needs."""


@dataclass(frozen=True, eq=False)
class FoundLattice:
    size: tuple[int, int]
    waves: Indices
    """Two rows, each the number of crests across the picture and down it."""
    strength: float
    """From 0 to 1: how well the input keeps in phase with both waves."""

    @property
    def steps(self) -> Floats:
        """Two rows, each a step in pixels from one site to the next: across, then down."""
        return np.asarray(np.linalg.inv(self.waves).T * self.size)

    @property
    def shape(self) -> tuple[int, int] | None:
        """Columns and rows; a tilted lattice has none."""
        (columns, skew_x), (skew_y, rows) = self.waves.tolist()
        return None if skew_x or skew_y else (columns, rows)

    def sites(self, points: Floats) -> Indices:
        """The site of each point, in steps, with the sites placed amid the points."""
        turns = points / self.size @ self.waves.T
        phases = np.sort(turns % 1, axis=0)
        gaps = np.diff(phases, axis=0, append=phases[:1] + 1)
        # Rows and columns part where the points leave the widest gap.
        parting = (phases + gaps / 2)[gaps.argmax(axis=0), [0, 1]]
        return np.asarray(np.floor(turns - parting), dtype=np.intp)


class Chunks(NamedTuple):
    """A coarser lattice on a lattice's sites, with steps (columns, 0) and (stagger, rows)."""

    columns: int
    rows: int
    stagger: int

    @property
    def area(self) -> int:
        return self.columns * self.rows


def lattices_from_points(points: Floats, size: tuple[int, int], count: int) -> list[FoundLattice]:
    """By phase coherence: lattices of `count` sites that give each point a site of its own.

    The best comes first, followed by any that the points cannot tell from it.
    """
    across, down = _wave_numbers(size, count)
    turns = 2j * math.pi * points / size
    sums = np.exp(np.outer(across, turns[:, 0])) @ np.exp(np.outer(turns[:, 1], down))
    ranked = _ranked(np.abs(sums) / len(points), size, count)
    return _strongest((each for each in ranked if _has_a_site_for_each(each, points, count)), count)


def lattices_from_borders(
    regions: NDArray[np.integer[Any]], size: tuple[int, int], count: int
) -> list[FoundLattice]:
    """By the spectrum of the border pixels in an evenly sampled raster of region numbers.

    For an upright lattice this is the spectrum of their projections onto the two axes.
    """
    across, down = _wave_numbers(size, count)
    headings = np.arctan2(down / size[1], across[:, None] / size[0])
    # Borders that run along a wave's crests carry it, so each wave looks across them only.
    nearest = np.rint(headings / (math.pi / 4)) % 4
    strengths = np.zeros(nearest.shape)
    for heading, shift in enumerate(((0, 1), (1, 1), (1, 0), (1, -1))):
        is_border = regions != np.roll(regions, shift, axis=(0, 1))
        spectrum = np.fft.fft(np.fft.rfft(is_border, axis=1)[:, across], axis=0)
        found = np.abs(spectrum[down].T) / max(int(is_border.sum()), 1)
        strengths = np.where(nearest == heading, found, strengths)
    return _strongest(_ranked(strengths, size, count), count)


def chunks_through(steps: Indices) -> Chunks | None:
    """The coarsest lattice that holds all these steps; None if they lie along one line."""
    columns, stagger, rows = 0, 0, 0
    for x, y in steps.tolist():
        # Euclid's algorithm on the rows, carrying the columns along.
        while y:
            times = rows // y
            stagger, rows, x, y = x, y, stagger - times * x, rows - times * y
        columns = math.gcd(columns, x)
    if not (columns and rows):
        return None
    return Chunks(columns, abs(rows), (stagger if rows > 0 else -stagger) % columns)


def _wave_numbers(size: tuple[int, int], count: int) -> tuple[Indices, Indices]:
    shortest = _SHORTEST_WAVE * math.sqrt(size[0] * size[1] / count)
    across, down = (math.ceil(side / shortest) for side in size)
    return np.arange(across + 1), np.arange(-down, down + 1)


def _ranked(strengths: Floats, size: tuple[int, int], count: int) -> Iterator[FoundLattice]:
    """The lattice of each pair of strong waves, strongest first."""
    across, down = np.meshgrid(*_wave_numbers(size, count), indexing="ij")
    frequency = np.hypot(across / size[0], down / size[1]) * math.sqrt(size[0] * size[1] / count)
    is_tried = (frequency >= 1 / _LONGEST_WAVE) & (frequency <= 1 / _SHORTEST_WAVE)
    is_tried &= (across > 0) | (down > 0)
    # Or a pattern of another scale would leave only noise to choose from, and any lattice tie.
    is_tried &= strengths >= min(_WEAKEST_WAVE, _TIE_A_REGION * count) * strengths[is_tried].max()
    best = np.argsort(-strengths[is_tried], kind="stable")[:_MOST_WAVES]
    x, y, strength = (values[is_tried][best] for values in (across, down, strengths))
    pairs = np.argwhere(np.outer(x, y) - np.outer(y, x) == count)
    merits = np.sqrt(strength[pairs].prod(axis=1))
    for index in np.argsort(-merits, kind="stable"):
        waves = np.column_stack([x[pairs[index]], y[pairs[index]]])
        yield FoundLattice(size, waves, float(merits[index]))


def _strongest(ranked: Iterator[FoundLattice], count: int) -> list[FoundLattice]:
    leaders: dict[Chunks | None, FoundLattice] = {}
    least = 1e-6
    for lattice in ranked:
        if lattice.strength < least:
            break
        least = max(least, min(_TIE, _TIE_A_REGION * count) * lattice.strength)
        # Pairs of waves that differ by a change of basis have one normal form.
        leaders.setdefault(chunks_through(lattice.waves), _reduced(lattice))
    return list(leaders.values())


def _reduced(lattice: FoundLattice) -> FoundLattice:
    """The same lattice with its two longest waves, the first more across and the second down."""
    first, second = lattice.waves
    while True:
        first, second = sorted((first, second), key=lambda wave: math.hypot(*wave / lattice.size))
        a, b = first / lattice.size, second / lattice.size
        if abs(overlap := float(a @ b / (a @ a))) <= 0.5 + 1e-9:
            break
        second = second - round(overlap) * first
    if abs(first[0] * second[1]) < abs(first[1] * second[0]):
        first, second = second, first
    waves = np.array([first * np.sign(first[0]), second * np.sign(second[1])])
    return FoundLattice(lattice.size, waves, lattice.strength)


def _has_a_site_for_each(lattice: FoundLattice, points: Floats, count: int) -> bool:
    (a, b), (c, d) = lattice.waves.tolist()
    # Whole numbers that are the same for all copies of a site, and differ between sites.
    x, y = (lattice.sites(points) @ np.array([[d, -c], [-b, a]]) % count).T
    return len(set((x * count + y).tolist())) == len(points)
