"""A world laid out by hand, with every terrain and every kind of border."""

import numpy as np

from mapgen.model.border import Border
from mapgen.model.kinds import BorderKind, Size, Terrain
from mapgen.model.plane import Plane
from mapgen.model.torus import Torus
from mapgen.model.world import Player, World

LETTERS = dict(zip(".fThs_~=kgcmdx#", Terrain, strict=True))
SURFACE = """
    .fT.hh..
    ..Tf.__.
    s..~~.fT
    sT~=k..T
    ..~g=.c.
    Tf..~..h
"""
CAVES = """
    ######
    #cm#x#
    #dccc#
    ##m###
"""
# Each is a pair of (column, row) cells. The river runs from the north down to the sea.
RIVER = [((3, 0), (4, 0)), ((3, 0), (4, 1)), ((3, 1), (4, 1))]
BORDERS = {
    BorderKind.RIVER: RIVER[::2],
    BorderKind.BRIDGE: RIVER[1:2],
    BorderKind.CLIFF: [((7, 0), (0, 0)), ((7, 1), (0, 1)), ((5, 4), (6, 4))],
    BorderKind.PASS: [((7, 0), (0, 1)), ((5, 4), (6, 5))],
    BorderKind.ROAD: [((1, 0), (1, 1)), ((1, 5), (1, 0)), ((1, 1), (2, 2))],
}


def plane_of(drawing, pitch, underground=False):
    rows, rng = drawing.split(), np.random.default_rng(1)
    width, height = len(rows[0]), len(rows)
    plane = Plane(Torus(width * pitch, height * pitch), underground)
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            x, y = (np.array([column, row]) + 0.3 + rng.uniform(-0.15, 0.15, 2)) * pitch
            name = f"Vale of {column}-{row}"
            plane.add_province(x, y, terrain=LETTERS[letter], name=name, cell=(column, row))
    for province in plane.provinces:
        column, row = province.cell
        for right, down in ((1, 0), (0, 1), (1, 1)):
            other = at(plane, ((column + right) % width, (row + down) % height))
            plane.connect(province, other)
    corners = {connection: [] for connection in plane.connections}
    for triangle in plane.triangles():
        corner = np.round(triangle.points.mean(axis=0))
        for side in triangle.sides:
            corners[side].append(triangle.beside(side.a, corner))
    for connection, (start, end) in corners.items():
        points = np.linspace(start, end, 7)
        points[1:3] += rng.uniform(-0.08, 0.08, 2) * pitch
        points[4:6] -= points[2] - (2 * start + end) / 3
        connection.border = Border(points, bezier=True)
    return plane


def at(plane, cell):
    return next(province for province in plane.provinces if province.cell == cell)


def between(plane, cells):
    return plane.connection(*(at(plane, cell) for cell in cells))


def sampler(theme="atlas", pitch=128):
    surface, caves = plane_of(SURFACE, pitch), plane_of(CAVES, pitch, underground=True)
    for kind, pairs in BORDERS.items():
        for cells in pairs:
            between(surface, cells).kind = kind
    at(surface, (1, 1)).start, at(caves, (2, 2)).start = 0, 1
    at(surface, (5, 3)).throne = True
    at(surface, (2, 2)).size = Size.LARGE
    at(surface, (6, 5)).gate = at(caves, (1, 1)).gate = 1
    players = [Player("EA Pyrène"), Player("LA Midgård", team=2)]
    return World("Sampler", 7, players, theme=theme, planes=[surface, caves])
