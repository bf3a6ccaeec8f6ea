"""Bending straight borders into smooth, wandering ones."""

from collections.abc import Callable

import numpy as np
import shapely
from numpy.typing import NDArray

from mapgen.geometry.juts import juts
from mapgen.geometry.mesh import broken_provinces
from mapgen.geometry.network import Indices, Network, Values, knot_counts, left_to_right
from mapgen.geometry.roughening import manner_of, roughened
from mapgen.geometry.rounding import rounded
from mapgen.geometry.vectors import length, scaled
from mapgen.model.border import snap
from mapgen.model.outlines import as_shapely, signed_areas
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.torus import Points

Flags = NDArray[np.bool_]
Judge = Callable[[Points, Indices, Flags], Flags]

# A thicker skin than the usual 0.2, or one pixel could turn a narrow arm into a long spike.
_MOST_JUT, _SKIN = 0.28, 0.225
_MOST_DRAWN_JUT = 0.45  # a real cape or inlet is worth a longer arm
_AREAS = (0.6, 1.56)  # of the mean: roughness takes no province beyond these
_SHORTEST_BORDER, _CENTRE_ROOM = 0.14, 0.2  # in pitches
_SHARPEST_TURN = np.radians(100)  # from one knot to the next
_SHARPEST_CORNER = np.radians(42)
_RIPPLE, _GENTLEST = 0.25, 0.5  # the wavelength and roughness that even a calmed coast keeps
_HALF_A_NECK = 0.75  # in pixels: a neck of twice that always holds a row of them
_CALMING = 0.34  # of the roughness, at a time


def bend(plane: Plane, rounding: float, roughness: float, rng: Random) -> None:
    """Round and roughen the borders. Round a province that this would spoil they are calmed,
    and round one that it would break they are at last left as they were."""
    lines = left_to_right(plane)
    round_lines = rounded(plane, lines, rounding) if rounding else lines
    spacing = np.array([manner_of(each).spacing for each in plane.connections]) * plane.pitch
    network = Network(plane, lines, knot_counts(round_lines, spacing))
    smooth = network.spread_along(round_lines)
    rough = roughened(network, smooth, roughness, rng)
    gentle = roughened(network, smooth, min(roughness, _GENTLEST), rng, _RIPPLE)
    judges = _Judges(network)
    plain, knots = network.spread_along(lines), _calmed(network, gentle, rough, judges.spoiling)
    if plane.ground:  # even a gentle coast follows its outline into a narrow bay
        knots = _calmed(network, plain, knots, judges.spiking)
    _draw(network, plain, knots)


def _calmed(network: Network, gentle: Points, rough: Points, judge: Judge) -> Points:
    """The rough knots, drawn back towards the gentle ones on each border that spoils a shape."""
    knots, kept = rough, np.ones(len(network.connections))
    suspects = np.arange(len(network.plane.provinces))
    while (spoiling := judge(snap(knots), suspects, kept > 0)).any():
        kept[spoiling] = np.maximum(kept[spoiling] - _CALMING, 0)
        knots = _blend(network, gentle, rough, kept)
        suspects = np.unique(network.owners[network.meeting(spoiling)])
    return knots


class _Judges:
    """Each names borders, among those still `rough`, that harm the provinces with these `ids`."""

    def __init__(self, network: Network) -> None:
        self.network, self.plane = network, network.plane
        self._spikes: dict[bytes, Flags] = {}
        """By outline, its points that are spikes. They are slow to find, and asked for again."""

    def spoiling(self, knots: Points, ids: Indices, rough: Flags) -> Flags:
        """Those that pinch, kink, crowd a centre or misshape a province."""
        network, plane, rings = self.network, self.plane, self.network.rings.of(ids)
        narrow = network.widths(knots) < _SHORTEST_BORDER * network.pitches
        spoiling: Flags = narrow | (network.sharpest_turns(knots) > _SHARPEST_TURN)
        spoiling |= network.sharpest_corners(knots) < _SHARPEST_CORNER
        room = length(knots - network.centres).min(axis=0)
        spoiling[network.row[room < _CENTRE_ROOM * network.pitches[network.row]]] = True
        areas = signed_areas(rings.outlines(knots))
        areas /= np.square([plane.pitch * plane.provinces[each].extent for each in ids])
        odd = rings.of(ids[(areas <= _AREAS[0]) | (areas >= _AREAS[1])]).knots
        rows = network.row[odd[odd >= 0]]
        spoiling[rows[network.seaward[rows] == 0]] = True
        return (spoiling & rough) | self.spiking(knots, ids, rough)

    def spiking(self, knots: Points, ids: Indices, rough: Flags) -> Flags:
        """Those that give a province a spike."""
        rings, spiking = self.network.rings.of(ids), np.zeros_like(rough)
        rows, is_knot = self.network.row[rings.knots], rings.knots >= 0
        is_spike = self._spikes_of(rings.outlines(knots)) & is_knot
        for province in np.unique(rings.owners[is_spike]):
            own = (rings.owners == province) & is_knot
            spikes = own & is_spike
            # Once a spike's own borders are calm, it is the others that make it one.
            spiking[rows[spikes if rough[rows[spikes]].any() else own]] = True
        return spiking & rough

    def _spikes_of(self, outlines: list[Points]) -> Flags:
        ground = self.plane.ground
        most_jut = _MOST_DRAWN_JUT if ground and ground.drawn else _MOST_JUT
        new = [outline for outline in outlines if outline.tobytes() not in self._spikes]
        for outline, reaches in zip(new, juts(new, _SKIN) if new else [], strict=True):
            self._spikes[outline.tobytes()] = reaches > most_jut
        return np.concatenate([self._spikes[outline.tobytes()] for outline in outlines])


def _blend(network: Network, old: Points, new: Points, kept: Values) -> Points:
    """Each border keeps its share of the change, and each corner the least of its borders'."""
    at_corners = np.ones(network.corners.max() + 1)
    np.minimum.at(at_corners, network.corners, np.tile(kept, 2))
    moves = scaled(new - old, kept[network.row])
    at_tips = (new - old)[network.tips] * at_corners[network.corners, None]
    return old + moves + network.between_tips(at_tips - moves[network.tips])


def _pinched(plane: Plane, suspects: list[int]) -> list[int]:
    """The provinces whose coasts, along both shores of an inlet, leave no pixel between them."""
    if not plane.ground:
        return []
    coastal = {end.id for each in plane.connections if each.is_coast for end in (each.a, each.b)}
    ids = sorted(coastal.intersection(suspects))
    shapes = as_shapely([plane.polygon(plane.provinces[each]) for each in ids])
    parts = shapely.get_num_geometries(shapely.buffer(shapes, -_HALF_A_NECK, quad_segs=1))
    return [each for each, count in zip(ids, parts, strict=True) if count > 1]


def _draw(network: Network, plain: Points, knots: Points) -> None:
    plane = network.plane
    before = [connection.border for connection in network.connections]
    kept, rows = np.ones(len(before)), list(range(len(before)))
    unchecked: set[int] = set()  # for pinches, which are looked for only when nothing is broken
    broken: list[int] = []
    while True:
        splines = network.splines(_blend(network, plain, knots, kept), rows)
        for row, spline in zip(rows, splines, strict=True):
            network.connections[row].border = spline if kept[row] else before[row]
        changed = np.unique(network.owners[rows]).tolist()
        unchecked.update(changed)
        if not (broken := [each.id for each in broken_provinces(plane, [*changed, *broken])]):
            broken, unchecked = _pinched(plane, sorted(unchecked)), set()
        at_fault = np.isin(network.owners, broken).any(axis=1) & (kept > 0)
        if not at_fault.any():
            return
        kept[at_fault] -= 0.5
        unchecked.update(broken)
        # A corner moves the borders that meet there, and these turn the handles of the next.
        rows = np.flatnonzero(network.meeting(network.meeting(at_fault))).tolist()
