"""Smooth outlines for the patches of a raster. Two patches share each stretch exactly."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mapgen.errors import InputError
from mapgen.model.border import Border, snap
from mapgen.model.imported.origin import Ends, Raster, SharedByCopies
from mapgen.model.imported.patches import Grid, find_patches
from mapgen.model.outlines import signed_area
from mapgen.model.torus import Points, Torus

_CELLS_A_PITCH, _MOST_CELLS, _MOST_PATCHES = 96, 6_000_000, 20_000
_SMOOTHING = 1 / 40  # of the pitch: the deviation of the blur along a border
_SPACING = 2  # cells between the points of a border
_FRAME = -1
_HEADINGS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])  # each a right turn from the last
_FIRST_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])  # of a cell's side, by its heading


@dataclass(eq=False)
class Arc:
    """A border of two patches from junction to junction. Two patches may have several."""

    patches: tuple[int, int]
    """The lower first. It runs clockwise round that one."""
    border: Border


class Stretch(NamedTuple):
    """An arc as one of its patches has it or, without an arc, a part of the picture's frame."""

    arc: Arc | None
    line: Points


Ring = list[Stretch]


@dataclass(frozen=True, eq=False)
class Tracing(SharedByCopies):
    owners: list[int]
    """Of each patch. The first patches are those that hold the provinces' centres, by id."""
    rings: list[list[Ring]]
    """For each patch its outline, clockwise, and then its holes."""
    arcs: list[Arc]

    @cached_property
    def longest_arcs(self) -> dict[Ends, Arc]:
        """For each two provinces that touch."""
        found = {}
        for arc in sorted(self.arcs, key=lambda arc: arc.border.length):
            a, b = sorted(self.owners[patch] for patch in arc.patches)
            found[a, b] = arc
        return found


class _WrapsAround(Exception):
    """A patch goes all the way round the map, so no outline closes round it."""


def trace(raster: Raster, torus: Torus, centres: Points, pitch: float) -> Tracing:
    cell = max(pitch / _CELLS_A_PITCH, (torus.width * torus.height / _MOST_CELLS) ** 0.5, 1)
    columns, rows = (max(round(side / cell), 1) for side in torus.size)
    owners, scale = raster.sampled((columns, rows)), np.divide(torus.size, (columns, rows))
    cells = ((centres + 0.5) / scale).astype(int)

    def traced(wraps: tuple[bool, bool]) -> Tracing:
        patches, owner_of = find_patches(owners, wraps, cells, pitch / cell)
        if len(owner_of) > _MOST_PATCHES:
            raise InputError(f"the provinces lie in over {_MOST_PATCHES:,} pieces")
        tracer = _Tracer(patches, wraps, scale, _SMOOTHING * pitch / cell)
        rings = tracer.rings(len(owner_of))
        placed = [
            _placed(own, torus, centres[patch] if patch < len(centres) else None)
            for patch, own in enumerate(rings)
        ]
        return Tracing(owner_of, placed, list(tracer.arcs.values()))

    try:
        return traced(torus.wraps)
    except _WrapsAround:
        return traced((False, False))


def points_of(ring: Ring) -> Points:
    return np.concatenate([stretch.line[:-1] for stretch in ring])


def _placed(rings: list[Ring], torus: Torus, centre: Points | None) -> list[Ring]:
    """The copy of an outline that lies round the centre or in the picture, and holes within it."""

    def moved(ring: Ring, near: Points) -> Ring:
        offset = near - _middle(ring)
        shift = np.round(offset - torus.displacement((0, 0), offset))
        return [Stretch(arc, line + shift) for arc, line in ring]

    corners = points_of(rings[0])
    if (corners >= 0).all() and (corners <= torus.size).all():
        outline = rings[0]
    else:
        outline = moved(rings[0], torus.wrap(_middle(rings[0])) if centre is None else centre)
    return [outline, *(moved(hole, _middle(outline)) for hole in rings[1:])]


def _middle(ring: Ring) -> Points:
    points = points_of(ring)
    middle: Points = (points.min(axis=0) + points.max(axis=0)) / 2
    return middle


class _Tracer:
    """Walks the sides of cells that face another patch, with their own patch on the right."""

    def __init__(self, patches: Grid, wraps: tuple[bool, bool], scale: Points, blur: float) -> None:
        self.size, self.scale, self.blur = np.array(patches.shape[::-1]), scale, blur
        self.arcs: dict[tuple[int, int, int], Arc] = {}
        padded = np.pad(patches, 1, mode="wrap")
        if not wraps[0]:
            padded[:, [0, -1]] = _FRAME
        if not wraps[1]:
            padded[[0, -1]] = _FRAME
        self.cells, self.headings = _sides(padded)
        forward, leftward = _HEADINGS[self.headings], _HEADINGS[self.headings - 1]
        own, left, ahead, ahead_left = (
            padded[tuple((self.cells + step + 1).T[::-1])]
            for step in (0, leftward, forward, forward + leftward)
        )
        self.own, self.other = own, left
        lines_out = (own != ahead).astype(int) + (ahead != ahead_left) + (ahead_left != left)
        self.ends_arc = lines_out > 1
        turn = np.select([ahead != own, ahead_left != own], [1, 0], -1)
        onward = self.cells + forward * (turn < 1)[:, None] + leftward * (turn < 0)[:, None]
        following = self._keys(onward % self.size, (self.headings + turn) % 4)
        self.next = np.searchsorted(self._keys(self.cells, self.headings), following).tolist()
        corners = self.cells + _FIRST_CORNERS[self.headings]
        # The same from both sides, unlike a cell and a heading.
        self.corner_keys = (corners % (self.size + ~np.array(wraps))) @ (1, self.size[0] + 1)
        middles = (2 * corners + forward) % (2 * self.size)
        self.side_keys = middles @ (1, 2 * self.size[0])

    def _keys(self, cells: Grid, headings: Grid) -> Grid:
        return np.asarray((headings * self.size[1] + cells[:, 1]) * self.size[0] + cells[:, 0])

    def rings(self, count: int) -> list[list[Ring]]:
        found: list[list[Ring]] = [[] for _ in range(count)]
        outlined = set()
        for sides in sorted(self._cycles(), key=lambda sides: self.own[sides[0]]):
            patch, corners = int(self.own[sides[0]]), self._corners(sides)
            if (corners[0] != corners[-1]).any():
                raise _WrapsAround
            is_outline = signed_area(corners[:-1].astype(float)) > 0
            found[patch].insert(0 if is_outline else len(found[patch]), self._ring(sides, corners))
            outlined |= {patch} if is_outline else set()
        if len(outlined) < count:
            raise _WrapsAround
        return found

    def _cycles(self) -> Iterator[Grid]:
        """Each begins at a junction or, having none, where its other side begins too."""
        seen = bytearray(len(self.next))
        side = seen.find(0)
        while side >= 0:
            walked = []
            while not seen[side]:
                seen[side] = 1
                walked.append(side)
                side = self.next[side]
            sides = np.array(walked)
            ends = np.flatnonzero(self.ends_arc[sides])
            yield np.roll(sides, -(ends[0] + 1 if len(ends) else self.corner_keys[sides].argmin()))
            side = seen.find(0, side)

    def _corners(self, sides: Grid) -> Grid:
        first = self.cells[sides[0]] + _FIRST_CORNERS[self.headings[sides[0]]]
        return np.cumsum(np.vstack([first, _HEADINGS[self.headings[sides]]]), axis=0)

    def _ring(self, sides: Grid, corners: Grid) -> Ring:
        stops = (np.flatnonzero(self.ends_arc[sides[:-1]]) + 1).tolist()
        return [
            self._stretch(sides[start:stop], corners[start : stop + 1])
            for start, stop in zip([0, *stops], [*stops, len(sides)], strict=True)
        ]

    def _stretch(self, sides: Grid, corners: Grid) -> Stretch:
        own, other = int(self.own[sides[0]]), int(self.other[sides[0]])
        if other == _FRAME:
            bends = np.flatnonzero(np.diff(self.headings[sides])) + 1
            return Stretch(None, self._pixels(corners[[0, *bends, -1]]))
        key = min(own, other), max(own, other), int(self.side_keys[sides].min())
        if own < other:
            self.arcs[key] = Arc(key[:2], Border(self._pixels(_smoothed(corners, self.blur))))
        arc = self.arcs[key]
        line = arc.border.points if own < other else arc.border.points[::-1]
        return Stretch(arc, line + np.round(self._pixels(corners[0]) - line[0]))

    def _pixels(self, corners: Grid) -> Points:
        """Whole laps of the map are kept apart, so that every copy is rounded alike."""
        laps, within = np.divmod(corners, self.size)
        pixels: Points = snap(within * self.scale) + laps * np.round(self.size * self.scale)
        return pixels


def _sides(padded: Grid) -> tuple[Grid, Grid]:
    """The cell and the heading of each side that faces another patch, by heading, row, column."""
    height, width = padded.shape[0] - 2, padded.shape[1] - 2
    cells = [
        np.argwhere(padded[1:-1, 1:-1] != padded[y : y + height, x : x + width])[:, ::-1]
        for x, y in (1 + np.roll(_HEADINGS, 1, axis=0)).tolist()
    ]
    return np.concatenate(cells), np.repeat(np.arange(4), [len(each) for each in cells])


def _smoothed(corners: Grid, blur: float) -> Points:
    """The ends stay. A short border is blurred less, or a small island would shrink away."""
    blur = max(min(blur, len(corners) / 16), 0.5)
    reach = min(int(3 * blur), len(corners) - 1)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / blur) ** 2)
    before, after = corners[reach:0:-1], corners[-2 : -reach - 2 : -1]
    padded = np.concatenate([2 * corners[0] - before, corners, 2 * corners[-1] - after])
    line = np.column_stack(
        [np.convolve(each, weights / weights.sum(), "valid") for each in padded.T]
    )
    line[[0, -1]] = corners[[0, -1]]
    count = min(max(len(line) // _SPACING, 5), len(line))
    return line.take(np.linspace(0, len(line) - 1, count).round().astype(int), axis=0)
