"""A map's grid from its pixels alone."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from mapgen.gridfinder.arrays import sample
from mapgen.gridfinder.combs import (
    Comb,
    best_comb,
    fitted,
    likely_periods,
    repetition,
    trial_periods,
)
from mapgen.gridfinder.grid import Grid, grid_over_image
from mapgen.gridfinder.hexes import find_hexes
from mapgen.gridfinder.ridges import Ridges, find_ridges

SMALLEST_CELL = 10.0
# The best of some million trial combs on noise reaches a contrast of about 4.
_LEAST_CONTRAST = 5.0
_LEAST_CONTRAST_ON_ONE_AXIS = 3.5
# Pixels of line for each cell. A dot at each intersection has more; compression blocks have less.
_LEAST_INK = 1.5
# Planks and bricks also repeat differently along each axis, so square cells get the benefit.
_RECT_HANDICAP = 1.15
_LONGEST_RECT = 2.05


@dataclass(frozen=True)
class Lines:
    """One family of parallel lines that a picture may hold."""

    ridges: Ridges
    comb: Comb
    cover: float
    merit: float


@dataclass(frozen=True)
class Candidate:
    across: Lines
    down: Lines
    merit: float

    @property
    def contrast(self) -> float:
        return math.sqrt(max(self.across.comb.contrast, 0) * max(self.down.comb.contrast, 0))

    @property
    def is_credible(self) -> bool:
        return self.contrast >= _LEAST_CONTRAST and all(
            _is_credible(lines) for lines in (self.across, self.down)
        )


class Evidence:
    """The line evidence of one picture, for both axes."""

    def __init__(self, grey: Image.Image) -> None:
        self.grey = grey
        self.channels = list(zip(find_ridges(grey, 0), find_ridges(grey, 1), strict=True))


def detect(evidence: Evidence, *, rect: bool = False) -> Grid:
    """The best supported square, rectangular or hex grid, or `none`."""
    size = evidence.grey.size
    candidates, families = _propose(evidence, rect)
    credible = sorted((c for c in candidates if c.is_credible), key=lambda c: -c.merit)
    for axis, lines in sorted(families, key=lambda family: -family[1].merit)[:3]:
        if not _is_credible(lines) or (credible and credible[0].merit > lines.merit):
            continue
        comb = fitted(lines.ridges.cover, lines.comb, lines.ridges.reach)
        if hexes := find_hexes(evidence.grey, axis, lines.ridges, comb):
            return hexes
    if not credible:
        nearest = max((c.contrast for c in candidates), default=0.0)
        doubt = _ramp(nearest, _LEAST_CONTRAST - 2, _LEAST_CONTRAST + 2)
        return Grid(kind="none", confidence=0.95 - 0.75 * doubt, image_size=size)
    return _judged(credible, size)


def measure_lines(ridges: Ridges, comb: Comb) -> Lines:
    """Merit grows with the number of lines and with how fully each is drawn.

    So the true cell beats its multiples, and beats half-size floor tiles whose joints
    are markedly less complete than the grid's lines.
    """
    covers = np.sort(sample(ridges.cover, comb.lines(len(ridges.cover))))
    cover = max(float(covers[:-1].mean()), 0.0) if len(covers) > 1 else 0.0
    strength = max(comb.score, 0) ** 0.75 * max(comb.contrast, 0) ** 0.25
    return Lines(ridges, comb, cover, strength * math.sqrt(cover))


def _is_credible(lines: Lines) -> bool:
    return (
        lines.comb.contrast >= _LEAST_CONTRAST_ON_ONE_AXIS
        and lines.cover * lines.comb.period >= _LEAST_INK
    )


def _propose(evidence: Evidence, rect: bool) -> tuple[list[Candidate], list[tuple[int, Lines]]]:
    """Candidate grids, and each channel's best family of lines along each axis."""
    size = evidence.grey.size
    periods = trial_periods(SMALLEST_CELL, min(size) / 2.5, max(size))
    candidates = []
    families: list[tuple[int, Lines]] = []
    for channel in evidence.channels:
        strengths = [repetition(ridges.votes, periods) for ridges in channel]
        own = [likely_periods(strength, periods, 4) for strength in strengths]
        trials = {*likely_periods(strengths[0] + strengths[1], periods, 6), *own[0], *own[1]}
        across, down = (
            [measure_lines(ridges, best_comb(ridges.votes, period)) for period in sorted(trials)]
            for ridges in channel
        )
        candidates += [_paired(*pair) for pair in zip(across, down, strict=True)]
        best = [max(family, key=lambda lines: lines.merit) for family in (across, down) if family]
        families += enumerate(best)
        if best:
            narrow, wide = sorted(lines.comb.period for lines in best)
            if rect or wide / narrow < _LONGEST_RECT:
                handicap = 1.0 if rect or wide / narrow < 1.1 else _RECT_HANDICAP
                candidates.append(_paired(best[0], best[1], handicap))
    return candidates, families


def _paired(across: Lines, down: Lines, handicap: float = 1.0) -> Candidate:
    return Candidate(across, down, math.sqrt(across.merit * down.merit) / handicap)


def _judged(ranked: list[Candidate], size: tuple[int, int]) -> Grid:
    """The first candidate, trusted less for weak contrast and for a close rival."""
    best = ranked[0]
    rival = next((c for c in ranked if not _same_lines(c, best)), None)
    # Every second line of a perfect grid has 0.71 of its merit.
    closeness = _ramp(rival.merit / best.merit, 0.78, 1.0) if rival else 0.0
    clarity = 0.3 + 0.69 * _ramp(best.contrast, _LEAST_CONTRAST, 2 * _LEAST_CONTRAST)
    grid = _placed(best, size, clarity * (1 - 0.6 * closeness))
    if rival and closeness > 0.3:
        return replace(grid, runners_up=(_placed(rival, size, clarity * 0.4 * closeness),))
    return grid


def _same_lines(first: Candidate, second: Candidate) -> bool:
    for one, other in ((first.across, second.across), (first.down, second.down)):
        period = one.comb.period
        apart = (one.comb.phase - other.comb.phase + period / 2) % period - period / 2
        # The halo that sharpening leaves beside a line is the same line.
        if abs(other.comb.period / period - 1) > 0.01 or abs(apart) > max(5, period / 16):
            return False
    return True


def _placed(candidate: Candidate, size: tuple[int, int], confidence: float) -> Grid:
    across, down = (
        fitted(lines.ridges.cover, lines.comb, lines.ridges.reach)
        for lines in (candidate.across, candidate.down)
    )
    return grid_from_combs(across, down, size, confidence)


def grid_from_combs(across: Comb, down: Comb, size: tuple[int, int], confidence: float) -> Grid:
    """Both axes get one cell size where that moves no line by more than half a pixel."""
    combs = (across, down)
    counts = [length / comb.period for comb, length in zip(combs, size, strict=True)]
    cell = [comb.period for comb in combs]
    middles = [c.phase + n // 2 * c.period for c, n in zip(combs, counts, strict=True)]
    if abs(cell[0] - cell[1]) * min(counts) < 1:
        # The error of a fitted spacing falls with the number of lines to the power 1.5.
        cell = [float(np.average(cell, weights=np.power(counts, 3)))] * 2
    return grid_over_image((cell[0], cell[1]), (middles[0], middles[1]), size, confidence)


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.0), 1.0)
