"""A map's grid from its pixels alone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from mapgen.gridfinder.arrays import Floats
from mapgen.gridfinder.choosing import look_alike
from mapgen.gridfinder.combs import likely_periods, repetition, trial_periods
from mapgen.gridfinder.families import Family, InBetween, continuity
from mapgen.gridfinder.grid import Grid
from mapgen.gridfinder.hexes import find_hexes
from mapgen.gridfinder.line_fits import fit_of_lines
from mapgen.gridfinder.placing import over_picture
from mapgen.gridfinder.ridges import Evidence

_SMALLEST_CELL = 10.0
# The best of some million trial combs on noise reaches a contrast of about 4.
_LEAST_CONTRAST = 5.0
# Planks and bricks also repeat differently along each axis, so square cells are preferred.
_RECT_HANDICAP = 1.15
_LONGEST_RECT = 2.05
_GRAPH_PAPER_BOLD_EVERY = 5
# How many of the best families of lines are tried as the edges of hexes.
_FAMILIES_TRIED, _FAMILIES_IF_HEXES = 3, 120


@dataclass(frozen=True)
class Candidate:
    across: Family
    down: Family
    handicap: float = 1.0

    @property
    def families(self) -> tuple[Family, Family]:
        return self.across, self.down

    @property
    def merit(self) -> float:
        return math.sqrt(self.across.merit * self.down.merit) / self.handicap

    @property
    def contrast(self) -> float:
        return math.sqrt(max(self.across.comb.contrast, 0) * max(self.down.comb.contrast, 0))

    @property
    def is_credible(self) -> bool:
        return self.contrast >= _LEAST_CONTRAST and all(f.is_credible for f in self.families)

    def divided(self, parts: int) -> "Candidate":
        return Candidate(self.across.divided(parts), self.down.divided(parts))

    def in_between(self, parts: int) -> Iterator[InBetween]:
        """One axis at a time, since the first mostly settles the question."""
        return (InBetween.measured(family, parts) for family in self.families)


def detect(evidence: Evidence, *, rect: bool = False, hexes: bool = False) -> Grid:
    """The best supported square, rectangular or hex grid, or `none`. `hexes` rules out the rest."""
    size = evidence.size
    if hexes:
        found = _first_hexes(evidence, _every_family(evidence)[:_FAMILIES_IF_HEXES])
        return found or Grid(kind="none", confidence=0.8, image_size=size)
    candidates, families = _propose(evidence, rect)
    ranked = sorted((c for c in candidates if c.is_credible), key=lambda c: -c.merit)
    clearest = sorted(families, key=lambda entry: -entry[1].merit)[:_FAMILIES_TRIED]
    beat_squares = [entry for entry in clearest if not ranked or entry[1].merit > ranked[0].merit]
    if found := _first_hexes(evidence, beat_squares):
        return found
    if not ranked:
        nearest = max((c.contrast for c in candidates), default=0.0)
        doubt = _ramp(nearest, _LEAST_CONTRAST - 2, _LEAST_CONTRAST + 2)
        return Grid(kind="none", confidence=0.95 - 0.75 * doubt, image_size=size)
    best = _at_true_scale(ranked[0])
    best, shifted = _at_true_phase(best, evidence)
    return _with_confidence(best, shifted + ranked, size)


def _first_hexes(evidence: Evidence, families: list[tuple[int, Family]]) -> Grid | None:
    for axis, family in families:
        if family.is_credible and (found := find_hexes(evidence.greys, axis, family)):
            fit, confidence = found
            return over_picture(fit, evidence.size, confidence)
    return None


def _every_family(evidence: Evidence) -> list[tuple[int, Family]]:
    """With its axis, best first. The edges of hexes need not be a picture's clearest lines."""
    periods = _trial_periods(evidence.size)
    families = [
        (axis, Family.measured(ridges, period))
        for channel in evidence.channels
        for axis, ridges in enumerate(channel)
        for period in likely_periods(repetition(ridges.votes, periods), periods, 20)
    ]
    return sorted(families, key=lambda entry: -entry[1].merit)


def _trial_periods(size: tuple[int, int]) -> Floats:
    return trial_periods(_SMALLEST_CELL, min(size) / 2.5, max(size))


def _propose(evidence: Evidence, rect: bool) -> tuple[list[Candidate], list[tuple[int, Family]]]:
    """Candidate grids, and each channel's best family of lines along each axis."""
    periods = _trial_periods(evidence.size)
    candidates: list[Candidate] = []
    families: list[tuple[int, Family]] = []
    for channel in evidence.channels:
        strengths = [repetition(ridges.votes, periods) for ridges in channel]
        trials = set(likely_periods(strengths[0] + strengths[1], periods, 6))
        trials.update(*(likely_periods(strength, periods, 4) for strength in strengths))
        if not trials:
            continue
        across, down = ([Family.measured(r, period) for period in sorted(trials)] for r in channel)
        candidates += map(Candidate, across, down)
        best = [max(choices, key=lambda family: family.merit) for choices in (across, down)]
        families += enumerate(best)
        narrow, wide = sorted(family.comb.period for family in best)
        if rect or wide / narrow < _LONGEST_RECT:
            handicap = 1.0 if rect or wide / narrow < 1.1 else _RECT_HANDICAP
            candidates.append(Candidate(best[0], best[1], handicap))
    return candidates, families


def _at_true_scale(best: Candidate) -> Candidate:
    """The merit alone may prefer floor tiles to the grid over them, or the grid's bolder lines."""
    smallest = min(family.comb.period for family in best.families)
    for parts in (2, 3):
        coarser = Candidate(best.across.thinned(parts), best.down.thinned(parts))
        if coarser.is_credible and all(b.are_floor_tiles for b in coarser.in_between(parts)):
            return coarser
    for parts in (2, 3, _GRAPH_PAPER_BOLD_EVERY):
        if smallest / parts >= _SMALLEST_CELL and (
            _splits(best, parts) or _is_walls_on_a_grid(best, parts)
        ):
            return best.divided(parts)
    return best


def _splits(candidate: Candidate, parts: int) -> bool:
    """Whether the lines that cut each cell into `parts` a side belong to the grid."""
    return all(
        between.are_minor_lines if parts == _GRAPH_PAPER_BOLD_EVERY else between.are_peers
        for between in candidate.in_between(parts)
    )


def _is_walls_on_a_grid(candidate: Candidate, parts: int) -> bool:
    """Whether the lines are patchy, and the fainter ones between them add to the evidence."""
    if not all(between.are_between_walls for between in candidate.in_between(parts)):
        return False
    finer = candidate.divided(parts)
    pairs = zip(finer.families, candidate.families, strict=True)
    return finer.is_credible and all(fine.comb.score > own.comb.score for fine, own in pairs)


def _at_true_phase(best: Candidate, evidence: Evidence) -> tuple[Candidate, list[Candidate]]:
    """Of equally clear lines with one spacing, the least broken; and the other choices."""
    ranked = []
    for axis, family in enumerate(best.families):
        alike = [c[axis] for c in evidence.channels if c[axis].sign == family.ridges.sign]
        choices = [family, *family.rivals()]
        if len(choices) > 1:
            unbroken = [sum(continuity(ridges, c.fitted) for ridges in alike) for c in choices]
            choices = [choices[index] for index in np.argsort(unbroken)[::-1]]
        ranked.append(choices)
    across, down = ranked
    others = [Candidate(x, down[0]) for x in across[1:]] + [
        Candidate(across[0], y) for y in down[1:]
    ]
    return Candidate(across[0], down[0], best.handicap), others


def _with_confidence(best: Candidate, others: list[Candidate], size: tuple[int, int]) -> Grid:
    """The grid, trusted less for weak contrast and for a close rival."""
    others = sorted(others, key=lambda other: -other.merit)
    rival = next((other for other in others if _is_rival(other, best)), None)
    # Every second line of a perfect grid has 0.71 of its merit.
    closeness = _ramp(rival.merit / max(best.merit, 1e-9), 0.75, 1.0) if rival else 0.0
    clarity = 0.3 + 0.69 * _ramp(best.contrast, _LEAST_CONTRAST, 2 * _LEAST_CONTRAST)
    grid = _placed(best, size, clarity * (1 - 0.55 * closeness))
    if rival and closeness > 0.3:
        runner_up = _placed(rival, size, clarity * 0.4 * closeness)
        if not look_alike(grid, runner_up):
            return replace(grid, runners_up=(runner_up,))
    return grid


def _is_rival(other: Candidate, best: Candidate) -> bool:
    """Neither the same lines, nor a part of them that is just like the rest."""
    parts = max(1, round(other.across.comb.period / best.across.comb.period))
    for ours, theirs in zip(best.families, other.families, strict=True):
        period = ours.comb.period
        apart = (ours.comb.phase - theirs.comb.phase + period / 2) % period - period / 2
        # The halo that sharpening leaves beside a line is the same line.
        if abs(theirs.comb.period / period / parts - 1) > 0.01 or abs(apart) > max(5, period / 16):
            return True
    return parts > 1 and not _splits(other, parts)


def _placed(candidate: Candidate, size: tuple[int, int], confidence: float) -> Grid:
    return over_picture(fit_of_lines(candidate.across, candidate.down), size, confidence)


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.0), 1.0)
