"""Borders round a centre that straight ones would pass on its wrong side.

It lies very near a neighbour, or almost on the link between two, whose triangle is then too flat
for a corner.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from mapgen.geometry.mesh import Mesh, broken_provinces
from mapgen.model.border import MIN_BORDER_LENGTH, Border
from mapgen.model.invariants import outline_fault
from mapgen.model.outlines import BrokenOutline
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

_FLAT = np.radians(135)
_SHARES = (0.3, 0.1, 0)  # of the border that leads away, the roomiest first
_BOWS = (2, 3, 4.5)  # in pixels


def draw_round_centres(mesh: Mesh, corners: Points, bends: Sequence[Points] | None = None) -> None:
    """As `Mesh.draw`, but a flat triangle's corner leaves it where a province would be broken."""
    if mesh.draw(corners, bends):
        return
    centroids = mesh.centroids
    for cramped, share in _ways_out(mesh):
        # These are what `draw` falls back on.
        mesh.centroids = _led_out(mesh, centroids, cramped, share)
        if mesh.draw_again(_led_out(mesh, corners, cramped, share), bends):
            break
    mesh.centroids = centroids
    _lead_through_the_links(mesh)
    bow_short_borders(mesh.plane)


def _ways_out(mesh: Mesh) -> Iterator[tuple[NDArray[np.intp], float]]:
    """The corners to lead out and how far, for one try after another.

    At first only those by a broken province; then also those by one that a try has broken.
    """
    spokes = [(np.roll(mesh.vertices, turn, axis=1) - mesh.vertices) @ (1, 1j) for turn in (1, 2)]
    flat = np.argwhere(np.abs(np.angle(spokes[0] * spokes[1].conj())) > _FLAT)
    centres = [mesh.triangles[number].provinces[place] for number, place in flat]
    broken = set(broken_provinces(mesh.plane, sorted(mesh.mended)))
    for spreads, share in product((False, True), _SHARES) if centres else ():
        yield flat[[centre in broken for centre in centres]], share
        if spreads:
            broken.update(broken_provinces(mesh.plane, sorted(mesh.mended)))


def bow_short_borders(plane: Plane) -> None:
    """Where the corners cannot be parted, a border takes a longer way between them."""
    for connection in plane.connections:
        short = connection.border
        if not short or short.length >= MIN_BORDER_LENGTH:
            continue
        sides = connection.a, connection.b
        for bowed in _bows(short):
            connection.border = bowed
            if all(_is_sound(plane, each) for each in sides):
                break
        else:
            connection.border = short


def _is_sound(plane: Plane, province: Province) -> bool:
    try:
        return not outline_fault(province, plane.polygon(province))
    except BrokenOutline:  # whoever checks the whole plane will refuse it
        return False


def _bows(border: Border) -> Iterator[Border]:
    """The border with a new middle, each long enough, the gentlest first."""
    first, *_, last = border.points
    for reach, turn in product(_BOWS, np.arange(8) * np.pi / 4):
        middle = (first + last) / 2 + reach * np.array([np.cos(turn), np.sin(turn)])
        if (bowed := Border([first, middle, last])).length >= MIN_BORDER_LENGTH:
            yield bowed


def _lead_through_the_links(mesh: Mesh) -> None:
    """A border that crosses its own link keeps both centres on their sides, however close."""
    for province in broken_provinces(mesh.plane, sorted(mesh.mended)):
        for connection in mesh.plane.around(province):
            row = mesh.connections.index(connection)
            if connection.border and not mesh.outermost[row].any():
                first, *_, last = connection.border.points
                connection.border = Border([first, mesh.origins[row] + mesh.steps[row] / 2, last])


def _led_out(mesh: Mesh, corners: Points, cramped: NDArray[np.intp], share: float) -> Points:
    """Each of these triangles' corners, put on its longest side right behind the centre, and
    moved on by a share of the border that crosses that side."""
    chords, moved = mesh.chords(corners), corners.copy()
    for number, place in cramped:
        row = mesh.connections.index(mesh.triangles[number].sides[(place + 1) % 3])
        own = int(mesh.ends[row, 1] == number)
        centre, end, other = np.roll(mesh.vertices[number], -place, axis=0)
        side = other - end
        foot = end + side * ((centre - end) @ side) / (side @ side)
        onward = chords[row, 1 - own] - mesh.shifts[row, own]
        moved[number] = foot + share * (onward - foot)
    return moved
