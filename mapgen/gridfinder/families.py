"""A family of parallel lines: its merit, and how it compares with its fractions and multiples."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mapgen.gridfinder.arrays import Floats, sample
from mapgen.gridfinder.combs import Comb, best_comb, fitted, rival_phases
from mapgen.gridfinder.ridges import Ridges

_LEAST_CONTRAST = 3.5
# Pixels of line for each cell. A dot at each intersection has more; compression blocks have less.
_LEAST_INK = 1.5
# In pieces of line one cell long. A wall or a table distorts a comparison of fewer.
_FEWEST_PIECES = 16


@dataclass(frozen=True)
class Family:
    ridges: Ridges
    comb: Comb
    cover: float
    """How fully the lines are drawn, from 0 to 1."""

    @classmethod
    def measured(cls, ridges: Ridges, period: float, near: float | None = None) -> "Family":
        """The best lines of this period; with `near`, those that include that line."""
        comb = best_comb(ridges.votes, period, near)
        covers = np.sort(sample(ridges.cover, comb.lines(len(ridges.cover))))
        return cls(ridges, comb, max(float(covers[:-1].mean()), 0.0) if len(covers) > 1 else 0.0)

    @property
    def merit(self) -> float:
        """Grows with the number of lines and their cover, so a cell beats its multiples."""
        strength = math.pow(max(self.comb.score, 0) ** 3 * max(self.comb.contrast, 0), 0.25)
        return strength * math.sqrt(self.cover)

    @property
    def is_credible(self) -> bool:
        return self.comb.contrast >= _LEAST_CONTRAST and self.cover * self.comb.period >= _LEAST_INK

    @cached_property
    def fitted(self) -> Comb:
        return fitted(self.ridges.cover, self.comb, self.ridges.reach)

    def line_width(self) -> float:
        """In pixels, at half the depth of the mean line."""
        comb, brightness = self.fitted, self.ridges.brightness
        reach = 2 * self.ridges.reach
        lines = comb.lines(len(brightness))
        inner = lines[(lines > reach + 1) & (lines < len(brightness) - reach - 1)]
        section = sample(brightness, inner[:, None] + np.arange(-reach, reach + 0.1, 0.25))
        darkness = -self.ridges.sign * section.sum(axis=0)
        depth = darkness - max(darkness[0], darkness[-1])
        return float((depth > depth.max() / 2).sum() / 4)

    def divided(self, parts: int) -> "Family":
        comb = self.fitted
        return Family.measured(self.ridges, comb.period / parts, comb.phase)

    def thinned(self, every: int) -> "Family":
        """The boldest choice of every so-many-th line."""
        comb = self.fitted
        choices = [Comb(comb.period * every, comb.phase + n * comb.period) for n in range(every)]
        boldest = max(choices, key=lambda c: _pieces(self.ridges, self.ridges.depths, c).mean())
        return Family.measured(self.ridges, boldest.period, boldest.phase)

    def rivals(self) -> list["Family"]:
        """Other lines of the same period that are nearly as clear, such as the joints of planks."""
        period = self.fitted.period
        phases = rival_phases(self.ridges.votes, period, self.comb.phase, 2 * self.ridges.reach + 1)
        return [Family.measured(self.ridges, period, phase) for phase in phases]


@dataclass(frozen=True)
class InBetween:
    """How the lines that would split a family's cells compare with the family's own."""

    own_spread: float
    """The share of the picture in which the family's own lines show."""
    missing: float
    """The share of those places in which the lines in between do not."""
    cover: float
    depth: float
    """Their cover, and in most places at most their depth, as shares of the family's."""
    pieces: int
    """The number of places in which the family's own lines show."""

    @classmethod
    def measured(cls, family: Family, parts: int) -> "InBetween":
        ridges, comb = family.ridges, family.fitted
        own, own_depth = (_pieces(ridges, a, comb) for a in (ridges.strips, ridges.depths))
        others, other_depth = (
            np.mean([_pieces(ridges, a, comb, n / parts) for n in range(1, parts)], axis=0)
            for a in (ridges.strips, ridges.depths)
        )
        level = max(float(np.quantile(own, 0.75)) / 2, 0.01)
        shows = own > level
        if not shows.any():
            return cls(0.0, 1.0, 0.0, 0.0, 0)
        # Past a room's last line there is no floor, and so nothing to miss.
        is_flanked = _pieces(ridges, ridges.strips, comb, shift=1) >= own / 4
        # A line on the picture's very edge cannot be seen, but may well be there.
        width = len(ridges.cover)
        is_flanked[:, -1] |= bool((comb.lines(width) > width - 2 * ridges.reach).any())
        # Clutter hides either kind of line alike, so only the excess counts.
        missing = (shows & is_flanked & (others < own / 4)).sum()
        missing -= ((others > level) & (own < others / 4)).sum()
        return cls(
            float(shows.mean()),
            float(missing / shows.sum()),
            float(others.mean() / max(own.mean(), 1e-6)),
            float(np.quantile(other_depth[shows] / np.maximum(own_depth[shows], 1e-6), 0.75)),
            int(shows.sum()),
        )

    @property
    def are_floor_tiles(self) -> bool:
        """The family runs over the whole map, while these are fainter or keep to a part of it."""
        is_everywhere = self.own_spread >= 0.75 and self.pieces >= _FEWEST_PIECES
        return is_everywhere and (self.missing >= 0.12 or self.depth <= 0.7)

    @property
    def are_peers(self) -> bool:
        return self.cover >= 0.7 and not self.are_floor_tiles

    @property
    def are_between_walls(self) -> bool:
        """The family shows only here and there, as walls do that are built along a grid."""
        return self.own_spread <= 0.5

    @property
    def are_minor_lines(self) -> bool:
        """As on graph paper: fainter, perhaps, but wherever the family is."""
        return self.cover >= 0.3 and self.missing < 0.25


def continuity(ridges: Ridges, comb: Comb) -> float:
    """How well the lines show where they show worst. A grid runs over furniture; planks do not."""
    return float(np.quantile(_pieces(ridges, ridges.strips, comb, length=0.25), 0.1))


def _pieces(
    ridges: Ridges, values: Floats, comb: Comb, shift: float = 0, length: float = 1
) -> Floats:
    """The means over pieces of the lines; `shift` and `length` are in periods."""
    width = values.shape[1]
    lines = comb.lines(width)
    inner = lines[(lines > ridges.reach) & (lines < width - comb.period)]
    lines = (inner if len(inner) else lines[:1]) + shift * comb.period
    on_lines = ridges.sign * values[:, lines.astype(np.intp).clip(0, width - 1)]
    strips = min(max(1, round(length * comb.period / ridges.strip_height)), len(values))
    count = len(values) // strips
    return np.asarray(on_lines[: count * strips].reshape(count, strips, -1).mean(axis=1))
