"""Places and shapes for the provinces of a map that gives none. Here y counts up."""

import math

import numpy as np
from numpy.typing import NDArray

from mapgen.dominions.ownership import Ownership, Pair

_PITCH, _LONGEST_SIDE, _SHORTEST_SIDE = 160, 4096, 512
_WORK, _FEWEST_ROUNDS, _MOST_ROUNDS = 20_000_000, 2, 200
_MOST_CELLS = 1_000_000


def diagram(
    count: int, links: list[Pair], size: tuple[int, int] | None, wraps: tuple[bool, bool]
) -> tuple[tuple[int, int], list[tuple[int, int]]]:
    """A picture's size, and centres in scan order of which those that are linked lie close."""
    # The numbers rise from the bottom row, so a link between far ones crosses the seam.
    near = [(a - 1, b - 1) for a, b in links if b <= count and not (wraps[1] and b - a > count / 2)]
    places = _laid_out(_steps_between(count, near))
    places -= places.min(axis=0) - 0.6
    extent = places.max(axis=0) + 0.6
    if size is None:
        scale = min(_PITCH, _LONGEST_SIDE / extent.max())
        width, height = (max(round(side * scale), _SHORTEST_SIDE) for side in extent)
    else:
        width, height = size
    x, y = (places / extent * (width, height)).astype(int).T
    # Each pixel after the last in scan order, and all of them within the picture.
    ranks = np.arange(count)
    rows = np.maximum.accumulate(y - ranks) + ranks
    keys = (rows if rows[-1] < height else y) * width + x
    keys = np.minimum(np.maximum.accumulate(keys - ranks), width * height - count) + ranks
    return (width, height), [(key % width, key // width) for key in keys.tolist()]


def _steps_between(count: int, links: list[Pair]) -> NDArray[np.float32]:
    from scipy import sparse

    a, b = np.array(links, dtype=int).reshape(-1, 2).T
    graph = sparse.csr_array((np.ones(len(a)), (a, b)), shape=(count, count))
    steps = sparse.csgraph.shortest_path(graph, directed=False, unweighted=True)
    return np.asarray(np.nan_to_num(steps, posinf=math.sqrt(count)), dtype=np.float32)


def _laid_out(steps: NDArray[np.float32]) -> NDArray[np.float32]:
    """Stress majorisation, with the heights kept in the order of the numbers."""
    count = len(steps)
    y = np.linspace(0, min(math.sqrt(count), steps.max()), count, dtype=np.float32)
    across = np.maximum(steps**2 - (y[:, None] - y) ** 2, 0)
    x = np.sqrt(across[:, across.sum(axis=0).argmax()]) + np.sin(y * 97) / 10
    for _ in range(10):  # towards the main axis of what the heights leave unexplained
        x = -across @ (x - x.mean())
        x = (x - x.mean()) / max(x.std(), 1e-6) * math.sqrt(across.mean() / 2)
    weights = np.divide(1, steps**2, where=steps > 0, out=np.zeros_like(steps))
    totals = np.maximum(weights.sum(axis=1), 1e-6)
    for _ in range(min(max(_WORK // count**2, _FEWEST_ROUNDS), _MOST_ROUNDS)):
        pushes = weights * steps / np.maximum(np.hypot(x[:, None] - x, y[:, None] - y), 1e-3)
        x, y = ((weights @ v + v * pushes.sum(axis=1) - pushes @ v) / totals for v in (x, y))
        y = np.sort(y)
    return np.column_stack([x, y])


def nearest_owners(
    size: tuple[int, int], centres: list[tuple[int, int]], wraps: tuple[bool, bool]
) -> Ownership:
    """Each pixel goes to the nearest centre."""
    from scipy.spatial import KDTree

    width, height = size
    step = math.ceil(math.sqrt(width * height / _MOST_CELLS))
    box = [side if wrapped else 3 * side for side, wrapped in zip(size, wraps, strict=True)]
    cells = np.stack(np.meshgrid(np.arange(0, width, step), np.arange(0, height, step)), axis=-1)
    nearest = KDTree(centres, boxsize=box).query(cells)[1].astype(np.int16) + np.int16(1)
    rows = nearest.repeat(step, axis=0)[:height].repeat(step, axis=1)[:, :width]
    x, y = np.array(centres).T
    rows[y, x] = np.arange(1, len(centres) + 1)
    return Ownership.from_rows(rows)
