"""The land of a drawn plane, as fields finer than its provinces.

It is fitted to the plane as it now is: the ground rises under ranges and highlands, and drains
into the rivers. Noise depends only on the seed, and nothing is scaled by the whole map, so an
edit changes the fields only nearby and, if it moves water or a range, in the valleys around.
"""

import math
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mapgen.geography.land import filters, weather
from mapgen.geography.land.drainage import Cells, Climb, Drainage, Slopes, steepness
from mapgen.geography.land.grid import LandGrid, Mask
from mapgen.geography.land.reaches import Corner, Reach, corners_of, reaches
from mapgen.geography.land.shores import Owners, shore_of
from mapgen.geometry import fields
from mapgen.geometry.fields import Box, Field, ramp
from mapgen.geometry.memory import Memory
from mapgen.model.ground import LEVELS
from mapgen.model.kinds import BorderKind, Climate, Terrain
from mapgen.model.plane import Plane
from mapgen.model.torus import Points, Torus

STREAM = 0.07
"""The least flow of a stream, in provinces drained."""
LOWEST = 0.01
"""No cell is nearer to sea level."""

_CELLS_A_PITCH, _MOST_CELLS = 24, 600_000
_EROSION_ROUNDS = 2
_HILLS = {  # how steep each terrain's slopes are, in heights a pitch
    Terrain.PLAINS: 0.22,
    Terrain.FARM: 0.11,
    Terrain.FOREST: 0.34,
    Terrain.HIGHLAND: 2.6,
    Terrain.SWAMP: 0.04,
    Terrain.WASTE: 0.34,
}
_CAVE_HEIGHTS = {Terrain.WALL: 0.95, Terrain.CRYSTAL_CAVE: 0.28, Terrain.DRIP_CAVE: 0.1}
_DEPTHS = {Terrain.SEA: 0.2, Terrain.KELP: 0.14, Terrain.DEEP_SEA: 0.62, Terrain.GORGE: 0.85}
_WETNESS = {Terrain.WASTE: -0.4, Terrain.FOREST: 0.18, Terrain.SWAMP: 0.3, Terrain.FARM: 0.05}
_WARMTH = {Climate.COLDER: -0.3, Climate.WARMER: 0.25}
_RANGE_HEIGHTS = {BorderKind.CLIFF: 1.0, BorderKind.PASS: 0.72}
_RANGE_WIDTH, _VALLEY_WIDTH, _SHELF_WIDTH = 0.13, 0.1, 0.7  # in pitches
_SHALLOW, _DEEP = (0.1, 0.22), (0.34, 1)  # well within the depths that Dominions 6 draws as each
_BAND_REACH = 0.36  # in pitches
_CAVE_FLOOR = 0.17
_RUNOFF = (0.25, 0.5, 0.8), (0.05, 1, 1.3)  # rainfalls, and what runs off a province with each
_OUTLETS_APART = 1.5  # in pitches
_RIVER_FALL = 0.005  # in heights, along one border

T = TypeVar("T")


class Land:
    """Every field has the rows and columns of `grid`, and wraps as the plane does."""

    def __init__(
        self, plane: Plane, seed: int, owners: Owners, earlier: "Land | None" = None
    ) -> None:
        """What an edit has not changed is taken from the `earlier` land, to the same result."""
        self.plane, self.seed = plane, seed
        self._frame = seed, plane.torus, plane.pitch, plane.underground
        if earlier and earlier._frame != self._frame:
            earlier = None
        self._parts: dict[str, tuple[Any, Any]] = dict(earlier._parts) if earlier else {}
        self.memory: Memory = Memory(earlier.memory if earlier else None)
        area = math.prod(plane.torus.size) / plane.pitch**2
        per_pitch = min(_CELLS_A_PITCH, math.sqrt(_MOST_CELLS / area), plane.pitch)
        self.grid = LandGrid.over(plane.torus, plane.pitch, per_pitch)
        self.connections = plane.connections
        self.shore = shore_of(plane, seed, owners, self.memory)
        self.owners: Owners = fields.sampled(owners, self.grid.cells.size)

    @cached_property
    def dry(self) -> Mask:
        return fields.sampled(self.shore.dry, self.grid.cells.size)

    @cached_property
    def height(self) -> Field:
        """From -1 in the deepest water to 1 on peaks and cave walls; above 0 just where `dry`."""
        above = self._cave_heights() if self.plane.underground else self._surface_heights()
        signed = np.where(self.dry, above.clip(LOWEST, 1), -self._depths().clip(LOWEST, 1))
        return np.asarray(signed, dtype=np.float32)

    @property
    def downstream(self) -> Cells:
        """For each cell, flat, the index of the one that it drains into; -1 for none."""
        return self._drainage.downstream

    @property
    def flow(self) -> Field:
        """The area that each cell drains, in provinces of usual rain."""
        return self._drainage.flow

    @cached_property
    def reaches(self) -> list[Reach]:
        return reaches(self.plane)

    @cached_property
    def rivers(self) -> Mask:
        """The cells under river borders."""
        return self._along_borders(lambda kind: kind.has_river) > 0

    @cached_property
    def ranges(self) -> Field:
        """About 1 along a cliff and 0.7 along a pass, fading to the sides."""
        return self._near(self._along_borders(lambda k: _RANGE_HEIGHTS.get(k, 0)), _RANGE_WIDTH)

    @cached_property
    def warmth(self) -> Field:
        """From 0 to 1: under 0.35 is cold, and over 0.7 is hot."""
        zones = np.array([_WARMTH.get(each.climate, 0) for each in self.plane.provinces])
        # Equal chunks should look alike, so latitude counts for little without a ground.
        warmth = weather.warmth(self.grid, self.height, 1 if self.plane.ground else 0.25)
        warmth += self.spread(zones, 0.35) + 0.02 * self._noise("warmth", 2, 0.3)
        return warmth.clip(0, 1)

    @cached_property
    def rain(self) -> Field:
        """From 0 to 1: under 0.3 is dry, and over 0.65 is wet."""
        rain = 0.5 + 0.07 * self._noise("rain", 3, 0.3)
        rain += 0.6 * (self._rainfall - 0.5)
        wetness = [_WETNESS.get(each.terrain, 0) for each in self.plane.provinces]
        rain += self._spread(wetness, self.shore.is_dry, 0.2) + 0.15 * self._valleys
        return np.asarray(rain.clip(0, 1), dtype=np.float32)

    def pixel_heights(self) -> Field:
        """`height` for each pixel, above 0 exactly where `shore.dry`."""
        heights = np.empty(self.plane.torus.size[::-1], dtype=np.float32)
        for box in fields.strips(self.plane.torus.size):
            heights[box[1] : box[3]] = self.heights_in(box)
        return heights

    def heights_in(self, box: Box) -> Field:
        """A part of `pixel_heights`."""
        torus, (left, top, right, bottom) = self.plane.torus, box
        smooth = fields.enlarged(self.height, torus, torus.size, box)
        heights: Field = np.minimum(smooth, -LOWEST)
        np.maximum(smooth, LOWEST, out=heights, where=self.shore.dry[top:bottom, left:right])
        return heights

    def spread(self, values: ArrayLike, deviation: float) -> Field:
        """A value for each province, blurred by so many pitches."""
        return self.softened(np.asarray(values, np.float32).take(self.owners), deviation)

    def softened(self, field: NDArray[Any], deviation: float) -> Field:
        """Quicker than `grid.blurred`, for a field whose slopes are not lit."""
        return filters.rough_gaussian(field, self.grid.cells, deviation * self.grid.per_pitch)

    def forget_the_searches(self) -> None:
        """Free what only the land of an edited plane could still use."""
        if "drainage" in self._parts:
            self._drainage = self._drainage._replace(climbs=())
        vars(self).pop("_slopes", None)
        self._parts.clear()

    def _kept(self, purpose: str, make: Callable[[T | None], T], *inputs: NDArray[Any]) -> T:
        """What the earlier land made for this purpose. With other inputs, `make` starts from it."""
        made: T
        earlier_inputs, made = self._parts.get(purpose, (None, None))
        if earlier_inputs is None or not all(map(np.array_equal, earlier_inputs, inputs)):
            made = make(made)
            self._parts[purpose] = inputs, made
        return made

    def _noise(self, purpose: str, longest: float, shortest: float) -> Field:
        rng = fields.seeded(self.seed, "land", purpose, self.plane.underground)
        return self._kept(purpose, lambda _: self.grid.noise(rng, longest, shortest))

    @cached_property
    def _ragged_owners(self) -> Owners:
        """The owners, pushed aside by noise so that no field shows a province's outline."""
        return self.owners.take(self._kept("pushed cells", lambda _: self._pushed_cells()))

    def _pushed_cells(self) -> NDArray[np.intp]:
        places = np.stack([self._noise(axis, 0.9, 0.2) for axis in "xy"])
        places *= 0.09 * self.grid.per_pitch
        places += np.indices(self.grid.shape, dtype=np.float32)[::-1] + 0.5
        return fields.cells_at(self.grid.cells, np.moveaxis(places, 0, -1), self.grid.cells.size)

    def _spread(self, values: ArrayLike, counted: Mask, deviation: float) -> Field:
        """A smooth field from a value for each province, of which only some are `counted`."""
        weights = np.where(counted, 1, 1e-3).astype(np.float32)
        weighted, total = (
            self.softened(each.take(self._ragged_owners), deviation)
            for each in (np.asarray(values, np.float32) * weights, weights)
        )
        return weighted / total

    def _along_borders(self, strength: Callable[[BorderKind], float]) -> Field:
        marked = np.zeros(self.grid.shape, dtype=np.float32)
        for connection in self.connections:
            if connection.border and (value := strength(connection.kind)):
                marked[self._cells_under(connection.border.line)] = value
        return marked

    def _cells_under(self, line: Points) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        return self.memory.call(_cells_under, line, self.plane.torus, self.grid.cells)

    def _near(self, lines: Field | Mask, width: float) -> Field:
        """A line's own value along it, fading over `width` to its sides."""
        across = np.float32(math.sqrt(2 * math.pi) * width * self.grid.per_pitch)
        return np.minimum(self.grid.blurred(lines, width) * across * 0.9, 1)

    @cached_property
    def _valleys(self) -> Field:
        return self._near(self.rivers, _VALLEY_WIDTH)

    @cached_property
    def high_ground(self) -> Field:
        """From 0 to 1: the lie of the land, whatever grows on it."""
        if ground := self.plane.ground:
            return self.grid.resized(ground.levels / LEVELS).clip(0, 1)
        elevations = [each.elevation for each in self.plane.provinces]
        return ramp(self._spread(elevations, self.shore.is_dry, 0.3), 0, 2)

    @cached_property
    def _rainfall(self) -> Field:
        """From 0 to 1, whatever the terrains."""
        if ground := self.plane.ground:
            return self.grid.resized(weather.rainfall_on(ground, self.plane.torus))
        return np.full(self.grid.shape, 0.5, dtype=np.float32)

    @cached_property
    def _slopes(self) -> Slopes:
        return self._kept("slopes", lambda _: Slopes(self.grid, fields.seeded(self.seed, "slopes")))

    @cached_property
    def _drainage(self) -> Drainage:
        """It does not depend on terrains, so that changing one moves no stream."""
        if self.plane.underground:
            nothing = np.zeros(self.grid.shape, dtype=np.float32)
            return Drainage(nothing, np.full(nothing.size, -1, dtype=np.int32), nothing)
        uplift = 0.1 + 0.7 * self.high_ground**1.5 + 1.6 * self.ranges**2
        uplift *= np.exp(0.55 * self._noise("meanders", 0.45, 0.12))
        uplift *= np.where(self.rivers, 0.02, 1 - 0.5 * self._valleys)
        first_flow = STREAM / 4 * np.exp(1.5 * self._noise("valleys", 1.1, 0.15))
        water = ~self.dry | self._outlets()
        if not water.any():
            water.flat[uplift.argmin()] = True
        runoff = np.interp(self._rainfall, *_RUNOFF)

        def erode(earlier: Drainage | None) -> Drainage:
            return self._slopes.eroded(water, uplift, first_flow, _EROSION_ROUNDS, runoff, earlier)

        return self._kept("drainage", erode, water, uplift, runoff)

    def _outlets(self) -> Mask:
        """Where a ground's valleys leave the picture. Streams would else run along its edge."""
        grid, outlets = self.grid, np.zeros(self.grid.shape, dtype=bool)
        if self.plane.ground and any(grid.open_axes):
            edge = grid.from_the_frame(grid.open_axes) < 1 / grid.per_pitch
            if (edge & self.dry).any():
                heights = self.high_ground + 1e-3 * self._noise("outlets", 2, 0.3)
                lowness = np.where(edge, -heights, -np.inf)
                outlets = edge & (lowness == grid.highest_near(lowness, _OUTLETS_APART))
        return outlets

    def _surface_heights(self) -> Field:
        """The valley floors, and the hills that rise from their streams."""
        hills = [_HILLS.get(each.terrain, 0.3) for each in self.plane.provinces]
        uplift = self._spread(hills, self.shore.is_dry, 0.11)
        uplift *= (1 + 0.3 * self._noise("hills", 1.3, 0.3)).clip(0.3, 2)
        uplift += 1.2 * self.high_ground**2 + 6.5 * self.ranges**1.5
        is_stream = self.flow > STREAM * (1 + 2 * uplift**2)
        floors = ~self.dry | self.rivers | is_stream
        slopes = uplift * steepness(self.flow / np.float32(3))
        climb: Climb = self._kept(
            "climb", partial(self._slopes.climb, floors, slopes), floors, slopes
        )
        banks = self.grid.highest_near(self._river_beds, _VALLEY_WIDTH)
        ground = self._drainage.height + climb.height + self.grid.blurred(banks, _VALLEY_WIDTH)
        return np.tanh(1.25 * np.where(self.rivers, self._river_beds, ground) + LOWEST)

    @cached_property
    def _river_beds(self) -> Field:
        """The heights of the cells under rivers, which rise evenly from their mouths."""
        beds = np.zeros(self.grid.shape, dtype=np.float32)
        heights: dict[Corner, float] = {}
        for reach in reversed(self.reaches):
            head, foot = corners_of(self.plane, reach.line)
            heights[head] = heights.get(foot, 0) + _RIVER_FALL
            rows, columns = self._cells_under(reach.line)
            beds[rows, columns] = heights[head] - np.linspace(0, _RIVER_FALL, len(rows))
        return beds

    def _cave_heights(self) -> Field:
        heights = [_CAVE_HEIGHTS.get(each.terrain, _CAVE_FLOOR) for each in self.plane.provinces]
        level = self.grid.blurred(np.array(heights)[self.owners], 0.07)
        folds = np.abs(self._noise("folds", 1.1, 0.15))
        level *= 1.05 - 0.16 * folds
        return level * ramp(self.grid.depth(self.dry, 0.2), -0.02, 0.2)

    def _depths(self) -> Field:
        """A shelf of uneven width along every coast, and then each sea's own depth."""
        if self.dry.all():
            return np.zeros(self.grid.shape, dtype=np.float32)
        depths = [_DEPTHS.get(each.terrain, 0.1) for each in self.plane.provinces]
        floor = self._spread(depths, ~self.shore.is_dry, 0.3)
        if ground := self.plane.ground:
            floor = 0.65 * floor - 0.3 * self.grid.resized(ground.levels / LEVELS).clip(-1, 0)
        banks = self._noise("banks", 1.8, 0.15)
        offshore = self.grid.depth(~self.dry, 2 * _SHELF_WIDTH) * np.exp(0.35 * banks)
        shelf: NDArray[np.float32] = np.tanh(offshore * (2 / _SHELF_WIDTH))
        return self._within_the_games_bands(shelf * floor * (1 + 0.08 * banks), offshore)

    def _within_the_games_bands(self, depths: NDArray[Any], offshore: Field) -> Field:
        """Deepened or raised round each sea's centre, until that looks like its own terrain."""
        grid, torus = self.grid, self.plane.torus
        seas = [each for each in self.plane.provinces if each.terrain.is_water]
        places = np.array([each.centre for each in seas]).reshape(-1, 2) / torus.size * grid.size
        bands = [_DEEP if _DEPTHS[each.terrain] > _DEEP[0] else _SHALLOW for each in seas]
        here = grid.at(depths, places)
        changes = np.zeros(grid.shape)
        x, y = (places * grid.per_pitch).astype(np.intp).T
        changes[y, x] = here.clip(*np.reshape(bands, (-1, 2)).T) - here
        peak = 2 * math.pi * (_BAND_REACH * grid.per_pitch) ** 2
        changed = depths + peak * self.softened(changes, _BAND_REACH) * ramp(offshore, 0, 0.15)
        return np.asarray(changed, dtype=np.float32)


def _cells_under(
    line: Points, torus: Torus, cells: Torus
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns along a line of pixels, from its first to its last."""
    line = line * cells.size / torus.size
    walked = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
    at = np.linspace(0, walked[-1], 2 * math.ceil(walked[-1]) + 1)
    points = np.column_stack([np.interp(at, walked, axis) for axis in line.T])
    x, y = cells.wrap(points).astype(np.intp).clip(0, np.subtract(cells.size, 1)).T
    return y, x
