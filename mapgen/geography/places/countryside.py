"""The land of a plane on the coarser grid where towns are placed and ways are found."""

from functools import cached_property
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import ArrayLike, NDArray

from mapgen.geography.land.fitted import Land
from mapgen.geography.land.grid import LandGrid, Mask
from mapgen.geometry import curves, fields
from mapgen.geometry.fields import Field
from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

_CELLS_A_PITCH = 12
_SHAPING = {  # roads and bridges leave the land as it is
    BorderKind.RIVER: "river",
    BorderKind.BRIDGE: "river",
    BorderKind.PASS: "pass",
    BorderKind.CLIFF: "cliff",
}


class Countryside:
    """A cell is given by its flat index: its row times the columns, plus its column."""

    def __init__(self, land: Land) -> None:
        self.land, self.plane = land, land.plane
        per_pitch = min(_CELLS_A_PITCH, land.grid.per_pitch)
        self.grid = LandGrid.over(self.plane.torus, self.plane.pitch, per_pitch)
        self.cell_size = np.divide(self.plane.torus.size, self.grid.cells.size)
        self.dry: Mask = self.sampled(land.shore.dry)
        self.owners = self.sampled(land.shore.owners)

    def sampled(self, field: NDArray[Any]) -> NDArray[Any]:
        return fields.sampled(field, self.grid.cells.size)

    def by_province(self, values: ArrayLike) -> NDArray[Any]:
        """For each cell, the value of its province."""
        return np.asarray(np.asarray(values)[self.owners])

    def noise(self, purpose: str, longest: float, shortest: float) -> Field:
        """From the world's seed alone, so that what is made again after an edit stays alike."""
        return self.grid.noise(fields.seeded(self.land.seed, "places", purpose), longest, shortest)

    def cells_at(self, points: ArrayLike) -> NDArray[np.intp]:
        return fields.cells_at(self.plane.torus, np.asarray(points), self.grid.cells.size)

    def land_cells_at(self, points: Points) -> NDArray[np.intp]:
        """On the land's own, finer grid."""
        return fields.cells_at(self.plane.torus, points, self.land.grid.cells.size)

    def middles(self, cells: ArrayLike) -> Points:
        """In pixels."""
        rows, columns = np.divmod(cells, self.grid.cells.width)
        return np.asarray((np.stack([columns, rows], axis=-1) + 0.5) * self.cell_size)

    def shows_land(self, points: ArrayLike) -> Mask:
        """Exactly as the picture does."""
        torus = self.plane.torus
        return self.land.shore.dry.take(fields.cells_at(torus, np.asarray(points), torus.size))

    def provinces_at(self, points: ArrayLike) -> list[Province]:
        torus = self.plane.torus
        pixels = fields.cells_at(torus, np.asarray(points), torus.size)
        return [self.plane.provinces[id] for id in self.land.shore.owners.take(pixels).tolist()]

    def province_at(self, point: ArrayLike) -> Province:
        return self.provinces_at(np.reshape(point, (1, 2)))[0]

    def along(self, lines: list[Points]) -> Mask:
        """The cells under some lines."""
        marked = np.zeros(self.grid.shape, dtype=bool)
        for line in lines:
            marked.flat[self.cells_at(curves.resampled(line, self.cell_size.min() / 2))] = True
        return marked

    def at_an_edge(self, reach: float) -> Mask:
        """The cells within so many pitches of an open edge."""
        return self.grid.from_the_frame(self.grid.open_axes) < reach

    def beside(self, cells: Mask, steps: int = 1) -> Mask:
        return self.grid.highest_near(cells, steps / self.grid.per_pitch)

    @cached_property
    def in_land_provinces(self) -> Mask:
        return self.by_province([each.terrain.is_land for each in self.plane.provinces])

    @cached_property
    def height(self) -> Field:
        return self.sampled(self.land.height)

    @cached_property
    def ranges(self) -> Field:
        return self.sampled(self.land.ranges)

    @cached_property
    def navigable(self) -> Mask:
        """The water of sea provinces, with the inlets that lead off it; no ponds."""
        pieces, _ = self.grid.pieces(~self.dry)
        seas = [each.centre for each in self.plane.provinces if each.terrain.is_water]
        return np.isin(pieces, pieces.take(self.cells_at(np.reshape(seas, (-1, 2))))) & ~self.dry

    @cached_property
    def landmasses(self) -> dict[Province, int]:
        """A number for each land province, shared by those that are joined over land."""
        groups = groups_of(self.plane, [p for p in self.plane.provinces if p.terrain.is_land])
        return {province: number for number, group in enumerate(groups) for province in group}


def groups_of(plane: Plane, provinces: list[Province]) -> list[list[Province]]:
    """Those that are joined by borders, the largest group first."""
    pieces = nx.connected_components(plane.graph.subgraph(each.id for each in provinces))
    ordered = sorted(map(sorted, pieces), key=lambda ids: (-len(ids), ids[0]))
    return [[plane.provinces[id] for id in ids] for ids in ordered]


_latest: dict[tuple[object, ...], Countryside] = {}
"""At most one, by all that its land depends on."""


def countryside_of(world: World) -> Countryside:
    """That of the surface. Fitting is slow, so it is kept while what it depends on stays alike."""
    plane = world.surface
    state = _state_of(plane, world.seed)
    if (found := _latest.get(state)) is None:
        earlier = next((each.land for each in list(_latest.values())), None)
        _latest.clear()
        found = _latest[state] = Countryside(Land(plane, world.seed, plane.ownership(), earlier))
    return found


def hand_over_land(plane: Plane, seed: int) -> Land | None:
    """The land on which this plane's places were just made, if any. It is kept here no longer."""
    found = _latest.pop(_state_of(plane, seed), None) if _latest else None
    if found is None:
        return None
    if found.land.shore.depends_on_roads:  # which were laid after it was fitted
        return Land(plane, seed, found.land.shore.owners, found.land)
    return found.land


def _state_of(plane: Plane, seed: int) -> tuple[object, ...]:
    provinces = [(p.x, p.y, p.terrain, p.elevation, p.climate) for p in plane.provinces]
    borders = [(c.border, _SHAPING.get(c.kind)) for c in plane.connections]
    return (plane, seed, plane.ground, *provinces, *borders)
