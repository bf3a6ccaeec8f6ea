"""`mapgen.triangulate` and `mapgen.noise`: the geometry that a plugin's layout needs."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial import KDTree

from mapgen.errors import InputError, StageError
from mapgen.geography.land.linking import link_centres
from mapgen.geometry import fields
from mapgen.geometry.mesh import Mesh, broken_provinces, cross
from mapgen.geometry.triangulation import THINNEST
from mapgen.model.ground import between_cells
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.torus import Points, Torus

_MOST_ROUNDS = 40
_SAMPLES_A_PITCH = 8
_LEAST_FRONTAGE = 0.25  # in pitches: a province with less of an open edge does not reach it
_OCTAVES = 3


def triangulate(torus: Torus, points: ArrayLike, relax: int = 0) -> Plane:
    """A plane with a province for each point, in their order, and connections that form triangles.

    The connections cross the seams that wrap, and `balance` may flip them all. Points that would
    give slivers are moved towards the middles of their cells until none is left.

    Args:
        points: Rows of x and y, in pixels.
        relax: Rounds in which all points move so beforehand, which evens out random ones.

    Raises:
        InputError: The points are too few for the picture's seams, or too many for its size.
    """
    centres = np.array(points, dtype=float)
    if centres.shape[1:] != (2,) or len(centres) < 3 or not np.isfinite(centres).all():
        raise InputError("to triangulate, give at least 3 points, each as x and y")
    centres = torus.wrap(centres)
    if outside := [each for each in centres.tolist() if not _is_inside(torus, each)]:
        raise InputError(f"the point {outside[0]} lies beyond an open edge of the picture")
    for _ in range(relax):
        centres = _cell_middles(torus, centres)
    for _ in range(_MOST_ROUNDS):
        plane = Plane(torus)
        for x, y in np.minimum(centres, np.subtract(torus.size, 1)):
            plane.add_province(x, y)
        if not (unsound := _link(plane, centres)):
            return plane
        centres[unsound] = _cell_middles(torus, centres)[unsound]
    raise InputError(
        f"{len(centres)} points cannot be triangulated in {torus.width} by {torus.height} pixels. "
        "Give each about 64 pixels square or more, and at least 4 across each side that wraps"
    )


def _is_inside(torus: Torus, point: list[float]) -> bool:
    return 0 <= point[0] <= torus.width and 0 <= point[1] <= torus.height


def _link(plane: Plane, centres: Points) -> list[int]:
    """Connect the provinces. Returns those that must move before borders can be drawn."""
    everyone = list(range(len(centres)))
    if not link_centres(plane, _on_open_edges(plane.torus, centres)):
        return everyone
    if any(degree < 2 for _, degree in plane.graph.degree):
        return everyone
    try:
        mesh = Mesh(plane)
    except StageError:
        return everyone
    sides = mesh.vertices[:, 1:] - mesh.vertices[:, :1]
    is_thin = cross(sides[:, 0], sides[:, 1]) < THINNEST * plane.pitch**2
    thin = [mesh.triangles[index] for index in np.flatnonzero(is_thin)]
    unsound = {province for triangle in thin for province in triangle.provinces}
    unsound = unsound or _broken_by_borders(mesh)
    near = {other for each in unsound for other in plane.neighbours(each)}
    return sorted(province.id for province in unsound | near)


def _broken_by_borders(mesh: Mesh) -> set[Province]:
    mesh.draw(mesh.centroids)
    broken = set(broken_provinces(mesh.plane))
    for connection in mesh.connections:
        connection.border = None
    return broken


def _spacing(torus: Torus, centres: Points) -> float:
    return math.sqrt(torus.width * torus.height / len(centres)) / _SAMPLES_A_PITCH


def _samples_along(length: int, spacing: float) -> Points:
    count = math.ceil(length / spacing)
    return (np.arange(count) + 0.5) * length / count


def _nearest(torus: Torus, centres: Points, samples: Points) -> NDArray[np.intp]:
    copies = np.concatenate([centres + torus.shift(offset) for offset in torus.offsets()])
    return np.asarray(KDTree(copies).query(samples)[1] % len(centres))


def _on_open_edges(torus: Torus, centres: Points) -> NDArray[np.bool_]:
    frontage = np.zeros(len(centres))
    for axis in np.flatnonzero(np.logical_not(torus.wraps)):
        along = _samples_along(torus.size[1 - axis], _spacing(torus, centres))
        for edge in (0, torus.size[axis]):
            samples = np.insert(along[:, None], axis, edge, axis=1)
            np.add.at(frontage, _nearest(torus, centres, samples), 1 / _SAMPLES_A_PITCH)
    return frontage >= _LEAST_FRONTAGE


def _cell_middles(torus: Torus, centres: Points) -> Points:
    """One round of Lloyd's relaxation."""
    axes = [_samples_along(side, _spacing(torus, centres)) for side in torus.size]
    samples = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    owners = _nearest(torus, centres, samples)
    moves = np.zeros_like(centres)
    np.add.at(moves, owners, torus.displacement(centres[owners], samples))
    counts = np.bincount(owners, minlength=len(centres))
    return torus.wrap(centres + moves / np.maximum(counts, 1)[:, None])


def noise(torus: Torus, points: ArrayLike, size: float, rng: Random) -> Points:
    """A smooth random value at each point, with a mean of 0 and a deviation of about 1.

    It has no seam where the picture wraps. Each call draws a new field.

    Args:
        points: Rows of x and y, in pixels.
        size: About the pixels from one high to the next, at least 16.
    """
    if not size >= 16:
        raise InputError("the size of noise is at least 16 pixels")
    size = min(size, max(torus.size))
    shortest = max(size / 2**_OCTAVES, max(torus.size) / 1024)
    field = fields.noise(torus, rng, fields.grid_size(torus, shortest / 2), size, shortest)
    return np.asarray(between_cells(field, torus, np.array(points, dtype=float)), dtype=float)
