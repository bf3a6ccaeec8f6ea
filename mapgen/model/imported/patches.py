"""From a raster of owners to its patches: the pieces that hold together, without the specks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse

from mapgen.model.imported.origin import NOBODY

Grid = NDArray[Any]


def find_patches(
    owners: Grid, wraps: tuple[bool, bool], centres: Grid, pitch: float
) -> tuple[Grid, list[int]]:
    """The patch of each cell, and the owner of each patch. Patch i holds the centre of province i.

    `centres` are rows of a column and a row, and `pitch` is in cells.
    """
    owners = _without_hairlines(owners, round(pitch / 16))
    x, y = _one_to_a_cell(centres, owners.shape[::-1]).T
    owners[y, x] = np.arange(len(centres))
    labels = _labels(owners, wraps)
    kept = np.bincount(labels.ravel()) >= (pitch / 8) ** 2
    kept[labels[y, x]] = True
    if not kept.all():
        owners = _filled_along_rows(owners, kept[labels])
        labels = _labels(owners, wraps)
    count = int(labels.max()) + 1
    order = np.concatenate([labels[y, x], np.setdiff1d(np.arange(count), labels[y, x])])
    owner_of = np.zeros(count, dtype=int)
    owner_of[labels] = owners
    return np.argsort(order).astype(np.int32)[labels], owner_of[order].tolist()


def filled(owners: Grid, gaps: Grid) -> Grid:
    """Each cell of the gaps goes to the nearest owner."""
    if not gaps.any() or (owners == NOBODY).all():
        return owners.copy()
    nearest = ndimage.distance_transform_edt(
        owners == NOBODY, return_distances=False, return_indices=True
    )
    return np.where(gaps, owners[tuple(nearest)], owners)


def _without_hairlines(owners: Grid, width: int) -> Grid:
    """Some maps leave the lines between provinces to nobody."""
    void = owners == NOBODY
    if not void.any():
        return owners.copy()
    side = width | 1
    broad = ndimage.maximum_filter(ndimage.minimum_filter(void, side), side)
    return filled(owners, void & ~broad)


def _one_to_a_cell(centres: Grid, size: tuple[int, ...]) -> Grid:
    width, height = size
    taken: dict[int, None] = {}
    for x, y in centres.tolist():
        cell = min(y, height - 1) * width + min(x, width - 1)
        while cell in taken:
            cell = (cell + 1) % (width * height)
        taken[cell] = None
    return np.column_stack(np.divmod(list(taken), width)[::-1])


def _labels(owners: Grid, wraps: tuple[bool, bool]) -> Grid:
    """Runs along the rows are joined to those of the same owner that they touch."""
    begins = np.ones(owners.shape, dtype=bool)
    begins[:, 1:] = owners[:, 1:] != owners[:, :-1]
    runs = np.cumsum(begins, dtype=np.int32).reshape(owners.shape) - 1
    joins = (owners[1:] == owners[:-1]) & (begins[1:] | begins[:-1])
    pairs = [(runs[1:][joins], runs[:-1][joins])]
    for wrapped, cells, numbers in zip(wraps, (owners.T, owners), (runs.T, runs), strict=True):
        same = (cells[0] == cells[-1]) & wrapped
        pairs.append((numbers[0][same], numbers[-1][same]))
    a, b = map(np.concatenate, zip(*pairs, strict=True))
    count = int(runs[-1, -1]) + 1
    graph = sparse.coo_array((np.ones(len(a)), (a, b)), shape=(count, count))
    return np.asarray(sparse.csgraph.connected_components(graph, directed=False)[1][runs])


def _filled_along_rows(owners: Grid, kept: Grid) -> Grid:
    """Each other cell goes to the kept one on its left or, at the row's start, on its right."""
    columns = np.arange(owners.shape[1], dtype=np.int32)
    first = kept.argmax(axis=1).astype(np.int32)[:, None]
    source = np.maximum.accumulate(np.where(kept, columns, first), axis=1)
    return np.take_along_axis(owners, source, axis=1)
