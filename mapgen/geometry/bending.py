"""Bending straight borders into smooth, wandering ones."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mapgen.geometry.juts import juts
from mapgen.geometry.mesh import broken_provinces
from mapgen.geometry.network import Indices, Network, Values, knot_counts, left_to_right
from mapgen.geometry.roughening import manner_of, roughened
from mapgen.geometry.rounding import rounded
from mapgen.model.border import snap
from mapgen.model.outlines import signed_area
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.torus import Points

Flags = NDArray[np.bool_]
Judge = Callable[[Network, Points, Indices, Flags], Flags]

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
    plain, knots = network.spread_along(lines), _calmed(network, gentle, rough, _spoiling)
    if plane.ground:  # even a gentle coast follows its outline into a narrow bay
        knots = _calmed(network, plain, knots, _spiking)
    _draw(network, plain, knots)


def _calmed(network: Network, gentle: Points, rough: Points, judge: Judge) -> Points:
    """The rough knots, drawn back towards the gentle ones on each border that spoils a shape."""
    knots, kept = rough, np.ones(len(network.connections))
    suspects = np.arange(len(network.plane.provinces))
    while (spoiling := judge(network, snap(knots), suspects, kept > 0)).any():
        kept[spoiling] = np.maximum(kept[spoiling] - _CALMING, 0)
        knots = _blend(network, gentle, rough, kept)
        moved = np.isin(network.corners, network.corners[np.tile(spoiling, 2)])
        suspects = np.unique(network.owners[moved.reshape(2, -1).any(axis=0)])
    return knots


def _spoiling(network: Network, knots: Points, ids: Indices, rough: Flags) -> Flags:
    """The borders, among those still `rough`, that pinch, kink, crowd a centre or misshape these
    provinces."""
    plane, rings = network.plane, [network.rings[each] for each in ids]
    narrow = network.widths(knots) < _SHORTEST_BORDER * network.pitches
    spoiling: Flags = narrow | (network.sharpest_turns(knots) > _SHARPEST_TURN)
    spoiling |= network.sharpest_corners(knots) < _SHARPEST_CORNER
    room = np.linalg.norm(knots - network.centres, axis=2).min(axis=0)
    spoiling[network.row[room < _CENTRE_ROOM * network.pitches[network.row]]] = True
    outlines = [ring.outline(knots) for ring in rings]
    areas = np.array([signed_area(outline) for outline in outlines])
    areas /= np.square([plane.pitch * plane.provinces[each].extent for each in ids])
    for ring, area in zip(rings, areas, strict=True):
        if not _AREAS[0] < area < _AREAS[1]:
            rows = network.row[ring.knots]
            spoiling[rows[(ring.knots >= 0) & (network.seaward[rows] == 0)]] = True
    return (spoiling & rough) | _spiking(network, knots, ids, rough)


def _spiking(network: Network, knots: Points, ids: Indices, rough: Flags) -> Flags:
    """The borders, among those still `rough`, that give one of these provinces a spike."""
    ground, rings = network.plane.ground, [network.rings[each] for each in ids]
    most_jut = _MOST_DRAWN_JUT if ground and ground.drawn else _MOST_JUT
    spiking = np.zeros_like(rough)
    for ring, reaches in zip(rings, juts([r.outline(knots) for r in rings], _SKIN), strict=True):
        rows, spikes = network.row[ring.knots], (reaches > most_jut) & (ring.knots >= 0)
        if spikes.any():
            # Once a spike's own borders are calm, it is the others that make it one.
            spiking[rows[spikes if rough[rows[spikes]].any() else ring.knots >= 0]] = True
    return spiking & rough


def _blend(network: Network, old: Points, new: Points, kept: Values) -> Points:
    """Each border keeps its share of the change, and each corner the least of its borders'."""
    at_corners = np.ones(network.corners.max() + 1)
    np.minimum.at(at_corners, network.corners, np.tile(kept, 2))
    moves = (new - old) * kept[network.row, None]
    at_tips = (new - old)[network.tips] * at_corners[network.corners, None]
    return old + moves + network.between_tips(at_tips - moves[network.tips])


def _pinched(plane: Plane) -> list[int]:
    """The provinces whose coasts, along both shores of an inlet, leave no pixel between them."""
    import shapely

    if not plane.ground:
        return []
    ids = sorted(
        {end.id for each in plane.connections if each.is_coast for end in (each.a, each.b)}
    )
    shapes = [shapely.Polygon(plane.polygon(plane.provinces[each])) for each in ids]
    parts = shapely.get_num_geometries(shapely.buffer(shapes, -_HALF_A_NECK, quad_segs=1))
    return [each for each, count in zip(ids, parts, strict=True) if count > 1]


def _draw(network: Network, plain: Points, knots: Points) -> None:
    plane = network.plane
    before = [connection.border for connection in network.connections]
    kept = np.ones(len(before))
    while True:
        splines = network.splines(_blend(network, plain, knots, kept))
        for row, connection in enumerate(network.connections):
            connection.border = splines[row] if kept[row] else before[row]
        broken = [province.id for province in broken_provinces(plane)] or _pinched(plane)
        at_fault = np.isin(network.owners, broken).any(axis=1) & (kept > 0)
        if not at_fault.any():
            return
        kept[at_fault] -= 0.5
