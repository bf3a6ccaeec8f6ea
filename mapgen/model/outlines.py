"""From shared borders to province outlines, and from outlines to pixels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from mapgen.model.border import SUBPIXELS
from mapgen.model.parts import Connection, Province
from mapgen.model.torus import Points, Torus


class BrokenOutline(ValueError):
    """A province's borders do not join up."""


class Piece(NamedTuple):
    """A stretch of an outline: one border, or without a connection the picture's open edge."""

    connection: Connection | None
    points: Points
    bezier: bool
    line: Points


def assemble(torus: Torus, province: Province, around: list[Connection]) -> list[Piece]:
    borders = [_oriented(torus, province, connection) for connection in around]
    if not borders:
        raise BrokenOutline(f"province {province.id} has no connection")
    pieces = []
    for piece, following in zip(borders, borders[1:] + borders[:1], strict=True):
        pieces.append(piece)
        end, start = piece.points[-1].tolist(), following.points[0].tolist()
        if end != start:
            edge = _along_open_edge(torus, end, start)
            if edge is None:
                raise BrokenOutline(
                    f"the borders of province {province.id} do not close round its centre: "
                    f"they leave a gap from {end} to {start}"
                )
            pieces.append(Piece(None, edge, False, edge))
    return pieces


def _oriented(torus: Torus, province: Province, connection: Connection) -> Piece:
    border = connection.border
    if border is None:
        raise BrokenOutline(f"connection {connection.a.id}-{connection.b.id} has no border")
    points, line = border.points, border.line
    # A border starts to the left of the way from a to b; b goes along it backwards.
    (x0, y0), (x1, y1) = border.ends
    step_x = connection.b.x + connection.offset[0] * torus.width - connection.a.x
    step_y = connection.b.y + connection.offset[1] * torus.height - connection.a.y
    if (step_x * (y1 - y0) > step_y * (x1 - x0)) != (province is connection.a):
        points, line = points[::-1], line[::-1]
    if province is connection.b and connection.offset != (0, 0):
        shift = torus.shift(connection.offset)
        points, line = points - shift, line - shift
    return Piece(connection, points, border.bezier, line)


def _along_open_edge(torus: Torus, end: list[float], start: list[float]) -> Points | None:
    """The way clockwise along the picture's frame from one border's end to the next's start."""
    width, height = torus.size
    # Top, right, bottom, left: the axis that is fixed, its value, and the corner that ends it.
    sides = [
        (1, 0, (width, 0)),
        (0, width, (width, height)),
        (1, height, (0, height)),
        (0, 0, (0, 0)),
    ]
    on = [
        [i for i, (axis, at, _) in enumerate(sides) if point[axis] == at and not torus.wraps[axis]]
        for point in (end, start)
    ]
    if not on[0] or not on[1]:
        return None
    first, last = on[0][0], on[1][0]
    if first != last and any(torus.wraps):
        return None
    corners = [sides[(first + turn) % 4][2] for turn in range((last - first) % 4)]
    return np.array([end, *corners, start], dtype=float)


def signed_area(polygon: Points) -> float:
    """Positive for a polygon that runs clockwise in the picture."""
    x, y = polygon.T
    return float(x[:-1] @ y[1:] - y[:-1] @ x[1:] + x[-1] * y[0] - y[-1] * x[0]) / 2


def signed_areas(polygons: Sequence[Points]) -> NDArray[np.float64]:
    """`signed_area` of many polygons at once."""
    owners, starts, ends = _edges(polygons)
    swept = starts[:, 0] * ends[:, 1] - starts[:, 1] * ends[:, 0]
    return np.bincount(owners, swept, len(polygons)) / 2


def as_shapely(polygons: Sequence[Points]) -> NDArray[np.object_]:
    """Each must have three points or more."""
    if not polygons:
        return np.empty(0, dtype=object)
    owners = np.repeat(np.arange(len(polygons)), [len(polygon) for polygon in polygons])
    rings = shapely.linearrings(np.concatenate(polygons), indices=owners)
    return np.asarray(shapely.polygons(rings))


def _edges(polygons: Sequence[Points]) -> tuple[NDArray[np.intp], Points, Points]:
    """Each edge's polygon, start and end."""
    sizes = np.array([len(polygon) for polygon in polygons])
    starts, stops = np.concatenate(polygons), np.cumsum(sizes)[sizes > 0]
    ends = np.roll(starts, -1, axis=0)
    ends[stops - 1] = starts[stops - sizes[sizes > 0]]
    return np.repeat(np.arange(len(sizes)), sizes), starts, ends


def rasterise(torus: Torus, polygons: list[Points]) -> NDArray[np.int16]:
    """Fill clockwise polygons that tile the torus, giving each pixel its polygon's index.

    An edge that crosses a row adds its polygon's index to every pixel on its right, or takes it
    away. The sums are in integers, so that a shared edge cuts both its sides at the same pixel.
    """
    owners, starts, ends = _edges(polygons)
    half = SUBPIXELS // 2
    x0, y0 = (np.round(starts * SUBPIXELS).astype(np.int64) - half).T
    x1, y1 = (np.round(ends * SUBPIXELS).astype(np.int64) - half).T
    first_row = -(-np.minimum(y0, y1) // SUBPIXELS)
    crossings = -(-np.maximum(y0, y1) // SUBPIXELS) - first_row
    # From here on, an entry for each crossing of an edge and a row.
    row = np.repeat(first_row - np.cumsum(crossings) + crossings, crossings)
    row += np.arange(len(row))
    run, rise = x1 - x0, y1 - y0
    numerator = (x0 * rise - y0 * run).repeat(crossings) + row * (SUBPIXELS * run).repeat(crossings)
    column = -(numerator // (-SUBPIXELS * rise).repeat(crossings))
    laps = column // torus.width
    column -= laps * torus.width
    change = np.where(rise < 0, owners, -owners).repeat(crossings)
    # A change lasts until the end of its row; one beyond a seam bears on the whole row too.
    row -= row // torus.height * torus.height
    firsts = np.arange(torus.height) * torus.width
    at_first, at_end = (np.bincount(row, each * change, torus.height) for each in (-laps, laps - 1))
    pixels = np.concatenate([firsts[row] + column, firsts, firsts + torus.width])
    changes = np.concatenate([change, at_first.astype(np.int64), at_end.astype(np.int64)])
    # Each change rides in the low bits of its pixel, since sorting is far quicker than `argsort`.
    in_order = np.sort(pixels << 16 | changes & 0xFFFF)
    lengths = np.diff(in_order >> 16, append=torus.width * torus.height)
    runs = np.cumsum(in_order.astype(np.int16), dtype=np.int16)
    return np.repeat(runs, lengths).reshape(torus.height, torus.width)
