"""All the borders of a plane as one array of knots, tied together at their corners."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapgen.geometry.mesh import pitches_at
from mapgen.geometry.shoreline import seawards, to_the_shore
from mapgen.geometry.vectors import as_complex, as_points, dot, length, scaled
from mapgen.model.border import Border, snap
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

Values = NDArray[np.float64]
Indices = NDArray[np.intp]


class Rings(NamedTuple):
    """The ways round some provinces, clockwise, one after another."""

    owners: Indices
    """For each point, its province."""
    knots: Indices
    """-1 for a corner of the frame."""
    shifts: Points
    """What brings each knot beside the province; for the frame's corner, its place."""

    def of(self, provinces: Indices) -> "Rings":
        kept = np.flatnonzero(np.isin(self.owners, provinces))
        return Rings(self.owners[kept], self.knots[kept], self.shifts.take(kept, axis=0))

    def outlines(self, knots: Points) -> list[Points]:
        """In the order of the provinces' ids."""
        points = np.vstack([knots, (0, 0)]).take(self.knots, axis=0) + self.shifts
        return np.split(points, np.flatnonzero(np.diff(self.owners)) + 1)


class Network:
    """Which knots belong together. Their places are passed in, so that shapes can be compared.

    A border's knots lie beside its province a, and run from left to right as seen from there.
    Its first and last are its tips; the tips that meet at a corner always move alike.
    """

    def __init__(self, plane: Plane, lines: Sequence[Points], counts: Indices) -> None:
        self.plane, self.connections, self.counts = plane, plane.connections, counts
        self.row = np.repeat(np.arange(len(counts)), counts)
        """Each knot's place in `connections`."""
        self.firsts = np.cumsum(counts) - counts
        self.lasts = self.firsts + counts - 1
        self.share = (np.arange(len(self.row)) - self.firsts[self.row]) / (counts[self.row] - 1)
        """How far along its border each knot lies, from 0 to 1."""
        self.owners = np.array([(each.a.id, each.b.id) for each in self.connections])
        self.pitches = pitches_at(plane, self.connections)
        self.seaward = seawards(plane, self.connections)
        origins = np.array([each.a.centre for each in self.connections])
        beyond = origins + [plane.step(each.a, each) for each in self.connections]
        self.centres = np.stack([origins, beyond]).take(self.row, axis=1)
        """The centres of the provinces a and b, beside each knot."""
        steps = beyond - origins
        self.rightwards = steps[:, ::-1] * (-1, 1) / np.hypot(*steps.T)[:, None]
        """For each border, the unit vector across the way from a to b."""
        self.tips = np.concatenate([self.firsts, self.lasts])
        self.beside_tips = np.concatenate([self.firsts + 1, self.lasts - 1])
        places = np.array([line[end] for end in (0, -1) for line in lines])
        self.corners = np.unique(plane.torus.wrap(places), axis=0, return_inverse=True)[1].ravel()
        """Each tip's corner."""
        on_frame = (places == 0) | (places == plane.torus.size)
        self.free = ~on_frame | plane.torus.wraps
        """The axes along which each tip may move: one on an open edge only slides."""
        self.through = self._through()
        """Pairs of tips where a coast or a river runs on into the next border."""
        passing = np.full(self.corners.max() + 1, -1)
        passing[self.corners[self.through[:, 0]]] = self.tips[self.through[:, 0]]
        self.stems = np.setdiff1d(np.flatnonzero(passing[self.corners] >= 0), self.through)
        """The tips that end on such a coast or river."""
        self.passing = passing[self.corners[self.stems]]
        """For each stem, the coast's or river's own knot at that corner."""

    def _through(self) -> Indices:
        coasts: dict[int, list[int]] = defaultdict(list)
        rivers: dict[int, list[int]] = defaultdict(list)
        for tip, corner in enumerate(self.corners.tolist()):
            connection = self.connections[tip % len(self.connections)]
            if connection.is_coast:
                coasts[corner].append(tip)
            elif connection.kind.has_river:
                rivers[corner].append(tip)
        pairs = [tips for tips in (rivers | coasts).values() if len(tips) == 2]
        return np.array(pairs, dtype=np.intp).reshape(-1, 2)

    def spread_along(self, lines: Sequence[Points]) -> Points:
        """The knots, evenly spaced along these lines."""
        return self._spread(np.concatenate(lines), np.array([len(line) for line in lines]))

    def respaced(self, knots: Points) -> Points:
        return self._spread(knots, self.counts)

    def _spread(self, points: Points, sizes: Indices) -> Points:
        lasts = np.cumsum(sizes) - 1
        strides = length(np.diff(points, axis=0))
        strides[lasts[:-1]] = 1  # keeps one line's end apart from the next one's start
        walked = np.concatenate([[0], np.cumsum(strides)])
        begin, end = walked[lasts - sizes + 1][self.row], walked[lasts][self.row]
        at = begin * (1 - self.share) + end * self.share
        return as_points(np.interp(at, walked, as_complex(points)))

    def lines(self, knots: Points) -> list[Points]:
        return np.split(knots, self.firsts[1:])

    def meeting(self, borders: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """These borders, and all that share a corner with one."""
        tips = np.isin(self.corners, self.corners[np.tile(borders, 2)])
        return np.asarray(tips.reshape(2, -1).any(axis=0))

    def widths(self, knots: Points) -> Values:
        """How wide each border lies across the way from a to b."""
        return dot(knots.take(self.lasts, 0) - knots.take(self.firsts, 0), self.rightwards)

    def sharpest_turns(self, knots: Points) -> Values:
        """For each border, the largest angle by which it turns at a knot or a smooth corner."""
        places = as_complex(knots)
        back, ahead = np.roll(places, 1) - places, np.roll(places, -1) - places
        inward = places[self.beside_tips] - places[self.tips]
        ahead[self.tips], back[self.tips] = inward, -inward
        back[self.tips[self.through]] = inward[self.through[:, ::-1]]
        turns: Values = np.maximum.reduceat(np.abs(np.angle(-ahead * back.conj())), self.firsts)
        return turns

    def sharpest_corners(self, knots: Points) -> Values:
        """For each border, the smallest angle that it makes with another at one of its ends."""
        strides = as_complex(self.strides(knots))
        leaving = np.concatenate([strides[self.firsts], -strides[self.lasts]])
        order = np.argsort(self.corners, kind="stable")
        sharpest = np.full(len(order), np.pi)
        for apart in range(1, np.bincount(self.corners).max()):
            pairs = np.stack([order[:-apart], order[apart:]])
            one, other = pairs = pairs[:, self.corners[pairs[0]] == self.corners[pairs[1]]]
            angles = np.abs(np.angle(leaving[one] * leaving[other].conj()))
            np.minimum.at(sharpest, pairs.ravel(), np.tile(angles, 2))
        by_border: Values = sharpest.reshape(2, -1).min(axis=0)
        return by_border

    @cached_property
    def uphill(self) -> Indices:
        """For each border, 1 for a range, -1 for a river, and otherwise 0."""
        return np.array([c.kind.has_mountains - c.kind.has_river for c in self.connections])

    @cached_property
    def rings(self) -> Rings:
        """Of all provinces."""
        rows = {connection: row for row, connection in enumerate(self.connections)}
        firsts, lasts, counts = self.firsts.tolist(), self.lasts.tolist(), self.counts.tolist()
        runs = []  # each a province, its first knot, the way on, how many, and their shift
        for province in self.plane.provinces:
            for connection, points, *_ in self.plane.outline(province):
                if connection is None:
                    runs += [(province.id, -1, 0, 1, x, y) for x, y in points[1:-1].tolist()]
                elif province is connection.b:
                    row, (x, y) = rows[connection], self.plane.torus.shift(connection.offset)
                    runs.append((province.id, lasts[row], -1, counts[row], -x, -y))
                else:
                    row = rows[connection]
                    runs.append((province.id, firsts[row], 1, counts[row], 0, 0))
        owners, starts, ways, sizes = np.array(runs)[:, :4].astype(np.intp).T
        along = np.arange(sizes.sum()) - (np.cumsum(sizes) - sizes).repeat(sizes)
        knots = starts.repeat(sizes) + ways.repeat(sizes) * along
        return Rings(owners.repeat(sizes), knots, np.array(runs)[:, 4:].repeat(sizes, axis=0))

    def strides(self, knots: Points) -> Points:
        """The step along its border at each knot, which carries on through a smooth corner."""
        places = as_complex(knots)
        strides = np.empty_like(places)
        strides[1:-1] = (places[2:] - places[:-2]) * 0.5
        inward = places[self.beside_tips] - places[self.tips]
        one, other = self.through.T
        along = (inward[one] - inward[other]) * 0.5
        inward[one], inward[other] = along, -along
        forward, backward = inward.reshape(2, -1)
        strides[self.firsts], strides[self.lasts] = forward, -backward
        return as_points(strides)

    def across(self, knots: Points) -> Points:
        """The strides, turned towards b."""
        return as_points(as_complex(self.strides(knots)) * -1j)

    def towards_b(self, knots: Points) -> Points:
        """The unit vector across its border at each knot."""
        across = self.across(knots)
        return scaled(across, 1 / np.maximum(length(across), 1e-9))

    def shorewards(self, knots: Points) -> Values:
        """How far towards b each knot must go, on a coast that has a shore to follow."""
        return to_the_shore(self.plane, knots, self.seaward[self.row])

    def agreed(self, moves: Points, weights: Values) -> Points:
        """One move for each tip, from the weighted mean of those that its corner's tips want."""
        total = np.bincount(self.corners, weights)
        mean = [np.bincount(self.corners, axis * weights) / total for axis in moves.T]
        agreed: Points = np.where(self.free, np.stack(mean, axis=1).take(self.corners, 0), 0)
        return agreed

    def between_tips(self, moves: Points) -> Points:
        """The moves of all knots that carry each border along with its tips."""
        at_first, at_last = as_complex(moves).reshape(2, -1)
        return as_points(at_first[self.row] + (at_last - at_first)[self.row] * self.share)

    def splines(self, knots: Points, rows: Sequence[int]) -> list[Border]:
        """For these borders, the Catmull-Rom splines through the knots, as cubic Beziers."""
        knots, handles = snap(knots), self.strides(knots) / 3
        points = np.stack([knots - handles, knots, knots + handles], axis=1).reshape(-1, 2)
        ends = zip(3 * self.firsts[rows] + 1, 3 * self.lasts[rows] + 2, strict=True)
        return [Border(points[first:stop], bezier=True) for first, stop in ends]


def left_to_right(plane: Plane) -> list[Points]:
    """The plane's borders as lines that run as a network's do."""
    lines = []
    for connection in plane.connections:
        assert connection.border, "the plane is not tessellated"
        line, ((x0, y0), (x1, y1)) = connection.border.line, connection.border.ends
        step_x, step_y = plane.step(connection.a, connection)
        lines.append(line if step_x * (y1 - y0) > step_y * (x1 - x0) else line[::-1])
    return lines


def knot_counts(lines: Sequence[Points], spacing: float | Values) -> Indices:
    lasts = np.cumsum([len(line) for line in lines]) - 1
    strides = length(np.diff(np.concatenate(lines), axis=0))
    strides[lasts[:-1]] = 0
    lengths = np.add.reduceat(strides, np.append(0, lasts[:-1]))
    counts: Indices = np.maximum(np.round(lengths / spacing).astype(np.intp), 2) + 1
    return counts
