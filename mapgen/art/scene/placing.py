"""Places for sprites: spots spread evenly over the map, and the ground that is already taken."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.description import Stroke
from mapgen.art.scene.lines import knots_of, resampled_together
from mapgen.geometry import fields
from mapgen.geometry.fields import Field
from mapgen.model.torus import Points

_CELL = 4  # in pixels at the standard pitch


class Spots(NamedTuple):
    places: Field
    draws: Field
    """Three numbers from 0 to 1 for each."""
    cells: NDArray[np.intp]
    """On the land's grid."""

    @property
    def points(self) -> Points:
        return self.places.astype(float)

    def where(self, wanted: NDArray[np.bool_]) -> "Spots":
        (chosen,) = np.nonzero(wanted)
        return Spots(self.places.take(chosen, 0), self.draws.take(chosen, 0), self.cells[chosen])


def spots(context: SceneContext, spacing: float, *purpose: str | int) -> Spots:
    """Jittered rows over the whole map.

    They depend on no province, so an edit moves no sprite elsewhere.
    """
    return context.once(("spots", spacing, purpose), lambda: _spots(context, spacing, *purpose))


def _spots(context: SceneContext, spacing: float, *purpose: str | int) -> Spots:
    torus, rng = context.plane.torus, context.rng(*purpose)
    # Rows lie closer than columns, as things that stand behind each other seem to.
    columns = max(round(torus.width / (spacing * 1.12)), 1)
    rows = 2 * max(round(torus.height / (spacing * 0.76) / 2), 1)
    row = np.arange(rows, dtype=np.float32)[:, None]
    column = np.add(np.arange(columns), row % 2 / 2, dtype=np.float32)
    places = np.empty((rows * columns, 2), dtype=np.float32)
    for axis, (cells, count) in enumerate(zip([column, row], (columns, rows), strict=True)):
        side, jitter = torus.size[axis], rng.random((rows, columns), dtype=np.float32)
        along = (cells + rng.random() + jitter * 0.6) * (side / count)
        along[along >= side] %= side
        places[:, axis] = along.ravel()
    draws = rng.random((len(places), 3), dtype=np.float32)
    return Spots(places, draws, context.cells(places, context.grid))


class Occupancy:
    """The ground that must stay bare, or that something stands on. Lengths are in pixels."""

    def __init__(self, context: SceneContext) -> None:
        self.context, self.cell = context, _CELL * context.sprite_unit
        self.size = fields.grid_size(context.plane.torus, self.cell)
        self.taken = np.zeros(self.size[0] * self.size[1], dtype=bool)

    def copy(self) -> "Occupancy":
        other = Occupancy(self.context)
        other.taken |= self.taken
        return other

    def take(self, points: Points, across: float, down: float | None = None) -> None:
        """A disc round each point, or an oval with these two radii."""
        self.taken[self._under(points, across, down or across)] = True

    def take_lines(self, lines: list[Points], radius: float) -> None:
        self.take_strokes([Stroke(each, 0) for each in lines], radius)

    def take_strokes(self, strokes: list[Stroke], margin: float) -> None:
        """The ground under them, and a margin to each side."""
        if not strokes:
            return
        discs = resampled_together(*knots_of(strokes), self.cell)
        radii = np.rint((discs[:, 2] / 2 + margin) / self.cell * 2) * self.cell / 2
        for radius in np.unique(radii).tolist():
            self.take(discs[radii == radius, :2], radius)

    def is_free(self, points: Points, across: float, down: float) -> NDArray[np.bool_]:
        return np.asarray(~self.taken[self._under(points, across, down)].any(axis=1))

    def _under(self, points: Points, across: float, down: float) -> NDArray[np.intp]:
        steps = _oval(round(across / self.cell, 1), round(down / self.cell, 1))
        torus = self.context.plane.torus
        cells = np.floor(points * np.divide(self.size, torus.size)).astype(np.intp)
        x, y = (
            np.arange(count).take(
                cells[:, axis, None] + steps[axis], mode="wrap" if wraps else "clip"
            )
            for axis, (count, wraps) in enumerate(zip(self.size, torus.wraps, strict=True))
        )
        return np.asarray(y * self.size[0] + x)


@lru_cache(maxsize=256)
def _oval(across: float, down: float) -> NDArray[np.intp]:
    """The columns and rows of the cells in an oval, counted from its middle."""
    reach = int(max(across, down)) + 1
    x, y = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
    inside = np.hypot(x / (across + 0.2), y / (down + 0.2)) <= 1
    return np.array([x[inside], y[inside]])
