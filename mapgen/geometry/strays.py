"""Pixels that a sharp corner cuts off from their province."""

from collections.abc import Iterable, Iterator
from itertools import chain, product

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from mapgen.model.border import MIN_BORDER_LENGTH, Border
from mapgen.model.invariants import outline_fault
from mapgen.model.outlines import BrokenOutline, rasterise
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Points, Torus

Owners = NDArray[np.int16]
Borders = dict[Connection, Border]

# In pixels, the smallest first. Which pixels a corner cuts off turns on fractions of one.
_STEPS = (
    0,
    *(side * step for step in (0.25, 0.625, 1, 1.5, 2.25, 3.375, 5, 7.5) for side in (1, -1)),
)
_NUDGES = np.array(sorted(product(_STEPS, repeat=2), key=np.linalg.norm))[1:]
_KNOTS_TRIED = 4  # where a neck cuts pixels off, the knot to move is not the nearest
_TRIMMED = (2, 4, 8)  # in pixels
_INWARD = (0.15, 0.3, 0.45, 0.6, 0.75, 0.9)  # of the way to the centre


def piece_counts(owners: Owners, wraps: tuple[bool, bool]) -> NDArray[np.intp]:
    """For each owner, the pieces that its pixels form when only their sides join them.

    Each run of pixels along a row is a piece, and each contact with a run of the next row joins
    two. That holds for any shape without a hole, and is far quicker than flooding.
    """
    height, count = len(owners), int(owners.max()) + 1
    begins = np.ones(owners.shape, dtype=bool)
    np.not_equal(owners[:, 1:], owners[:, :-1], out=begins[:, 1:])
    if wraps[0]:
        begins[:, 0] = owners[:, 0] != owners[:, -1]
    y, x = np.divmod(np.flatnonzero(begins), owners.shape[1])
    owner, below, above = owners[y, x], (y + 1) % height, y - 1
    joins_down = (owners[below, x] == owner) & (wraps[1] | (below > 0))
    joins_up = (owners[above, x] == owner) & ~begins[above, x] & (wraps[1] | (y > 0))
    joins = np.concatenate([owner[joins_down], owner[joins_up]])
    return np.bincount(owner, minlength=count) - np.bincount(joins, minlength=count)


def join_strays(plane: Plane) -> None:
    """Nudge each corner that cuts pixels off its province, until it does not.

    A sliver takes many nudges. Each leaves fewer pieces, so they come to an end.
    """
    while True:
        split = np.flatnonzero(piece_counts(plane.ownership(), plane.torus.wraps) > 1)
        mended = [_mend(plane, plane.provinces[each]) for each in split]
        if not any(mended):
            return


def _mend(plane: Plane, province: Province) -> bool:
    strays = _strays(plane, province)
    if not len(strays):
        return False
    knots = np.concatenate(
        [piece.points[:: 3 if piece.bezier else 1] for piece in plane.outline(province)]
    )
    knots = np.unique(knots, axis=0)
    nearest = knots[np.argsort(np.hypot(*(knots - strays[0]).T))[:_KNOTS_TRIED]]
    tries = [_nudged(plane, province, knot, _NUDGES) for knot in nearest]
    tries.append(_trimmed(plane, province, strays[0]))
    for knot in nearest:  # only a long move shortens a sliver
        tries.append(_nudged(plane, province, knot, np.outer(_INWARD, province.centre - knot)))
    return any(_keep_if_better(plane, borders) for borders in chain(*tries))


def _nudged(plane: Plane, province: Province, knot: Points, nudges: Points) -> Iterator[Borders]:
    """The borders that meet at a knot, with that knot moved by each of the nudges."""
    knot = plane.torus.wrap(knot)
    before = dict(_borders_at(plane, province, knot))
    free = ((knot != 0) & (knot != plane.torus.size)) | plane.torus.wraps
    for nudge in np.where(free, nudges, 0):
        yield {each: _moved(plane, border, knot, nudge) for each, border in before.items()}


def _moved(plane: Plane, border: Border, knot: Points, nudge: Points) -> Border:
    moved = _is_at(plane, border, knot)
    if border.bezier:  # with its handles, so that a smooth curve stays so
        moved = np.convolve(moved, (1, 1, 1), "same") > 0
    return Border(np.where(moved[:, None], border.points + nudge, border.points), border.bezier)


def _trimmed(plane: Plane, province: Province, stray: Points) -> Iterator[Borders]:
    """The province's borders without ever more of the knots near a stray, which form a hook."""
    before = {each: each.border for each in plane.around(province) if each.border}
    for reach in _TRIMMED:
        yield {each: _without(plane, border, stray, reach) for each, border in before.items()}


def _without(plane: Plane, border: Border, point: Points, reach: float) -> Border:
    step = 3 if border.bezier else 1
    is_kept = plane.torus.distance(border.points[::step], point) > reach
    is_kept[[0, -1]] = True
    own_knots = (np.arange(len(border.points)) + step // 2) // step
    return Border(border.points[is_kept[own_knots]], border.bezier)


def _keep_if_better(plane: Plane, borders: Borders) -> bool:
    before = {connection: connection.border for connection in borders}
    sides = {end for connection in borders for end in (connection.a, connection.b)}
    pieces = _pieces(plane, sides)
    for connection, border in borders.items():
        connection.border = border
    if _pieces(plane, sides) < pieces and _is_sound(plane, borders, sides):
        return True
    for connection, earlier in before.items():
        connection.border = earlier
    return False


def _is_sound(plane: Plane, moved: Iterable[Connection], sides: Iterable[Province]) -> bool:
    """Only what a nudge touched is checked, or a large plane would take quadratic time."""
    if any(each.border and each.border.length < MIN_BORDER_LENGTH for each in moved):
        return False
    return not any(outline_fault(province, plane.polygon(province)) for province in sides)


def _borders_at(plane: Plane, near: Province, knot: Points) -> Iterator[tuple[Connection, Border]]:
    for province in plane.neighbours(near):
        for connection in plane.around(province):
            if connection.border and _is_at(plane, connection.border, knot).any():
                yield connection, connection.border


def _is_at(plane: Plane, border: Border, knot: Points) -> NDArray[np.bool_]:
    return np.asarray((plane.torus.wrap(border.points) == knot).all(axis=1))


def _pieces(plane: Plane, provinces: Iterable[Province]) -> float:
    try:
        masks = [_mask(plane, province)[0] for province in provinces]
    except BrokenOutline:
        return np.inf
    # A province that encloses another's stray has a hole, which counts as a piece less.
    return sum(max(int(piece_counts(mask, (False, False))[1]), 1) for mask in masks)


def _mask(plane: Plane, province: Province) -> tuple[Owners, Points]:
    """1 on a province's pixels, in a box of their own; and that box's corner."""
    outline = plane.polygon(province)
    corner = np.floor(outline.min(axis=0)) - 1
    box = Torus(*(np.ceil(outline.max(axis=0) - corner) + 1).astype(int).tolist())
    return rasterise(box, [np.zeros((1, 2)), outline - corner]).clip(0, 1), corner


def _strays(plane: Plane, province: Province) -> Points:
    """A pixel of each row of the pieces that are cut off."""
    mask, corner = _mask(plane, province)
    rows, edges = np.nonzero(np.diff(mask, axis=1))
    y, left, right = rows[::2], edges[::2] + 1, edges[1::2] + 1
    touching = (y[:, None] == y + 1) & (left[:, None] < right) & (left < right[:, None])
    runs = nx.empty_graph(len(y))
    runs.add_edges_from(np.argwhere(touching).tolist())
    cut_off = sorted(set(runs) - max(nx.connected_components(runs), key=len))
    strays: Points = np.column_stack([left, y])[cut_off] + corner + 0.5
    return strays
