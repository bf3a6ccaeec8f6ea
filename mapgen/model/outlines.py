"""From shared borders to province outlines, and from outlines to pixels."""

from typing import NamedTuple

import numpy as np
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
    (x0, y0), (x1, y1) = points[0].tolist(), points[-1].tolist()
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


def rasterise(torus: Torus, polygons: list[Points]) -> NDArray[np.int16]:
    """Fill clockwise polygons that tile the torus, giving each pixel its polygon's index.

    An edge that crosses a row adds its polygon's index to every pixel on its right, or takes it
    away. The sums are in integers, so that a shared edge cuts both its sides at the same pixel.
    """
    owners = np.repeat(np.arange(len(polygons)), [len(polygon) for polygon in polygons])
    starts = np.concatenate(polygons)
    ends = np.concatenate([np.roll(polygon, -1, axis=0) for polygon in polygons])
    half = SUBPIXELS // 2
    x0, y0 = (np.round(starts * SUBPIXELS).astype(np.int64) - half).T
    x1, y1 = (np.round(ends * SUBPIXELS).astype(np.int64) - half).T
    first_row = -(-np.minimum(y0, y1) // SUBPIXELS)
    crossings = -(-np.maximum(y0, y1) // SUBPIXELS) - first_row
    edge = np.repeat(np.arange(len(starts)), crossings)
    row = first_row[edge] + np.arange(len(edge)) - (np.cumsum(crossings) - crossings)[edge]
    rise = (y1 - y0)[edge]
    numerator = x0[edge] * rise + (row * SUBPIXELS - y0[edge]) * (x1 - x0)[edge]
    laps, column = np.divmod(-(-numerator // (rise * SUBPIXELS)), torus.width)
    change = np.where(rise < 0, owners[edge], -owners[edge])
    # A change lasts until the end of its row; one beyond a seam bears on the whole row too.
    row %= torus.height
    firsts = np.arange(torus.height) * torus.width
    at_first, at_end = (np.bincount(row, each * change, torus.height) for each in (-laps, laps - 1))
    pixels = np.concatenate([firsts[row] + column, firsts, firsts + torus.width])
    changes = np.concatenate([change, at_first, at_end]).astype(np.int64)
    order = np.argsort(pixels)
    lengths = np.diff(pixels[order], append=torus.width * torus.height)
    runs = np.cumsum(changes[order]).astype(np.int16)
    return np.repeat(runs, lengths).reshape(torus.height, torus.width)
