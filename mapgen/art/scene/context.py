"""A plane as one of the game's terrain images shows it, and the fields that its scenery follows."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from mapgen.art.caching import Owners
from mapgen.art.scene.palette import ProvinceStyle, Tint
from mapgen.geography.land.fitted import Land
from mapgen.geography.land.reaches import Corner, corners_of
from mapgen.geography.land.shores import by_owner
from mapgen.geometry import curves, fields
from mapgen.geometry.fields import Field
from mapgen.geometry.memory import Memory
from mapgen.model.kinds import Climate, Medium, Terrain
from mapgen.model.outlines import Piece
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Points, Torus

STANDARD_PITCH = 192
MEDIUMS = (Medium.LAND, Medium.SEA, Medium.WALL)
_CORE, _CORE_EDGE = 0.35, 0.75  # in a province's radii
_MARKS = {Climate.NORMAL: 0, Climate.COLDER: -0.6, Climate.WARMER: 0.3}
_DROWNED = 0.16

T = TypeVar("T")
Seed = tuple[int, *tuple[str | int, ...]]
"""The arguments of `fields.seeded`."""


def lit(heights: Field, torus: Torus, cells_a_pitch: float) -> Field:
    """The slope towards the light in the upper left, for each pitch of distance."""
    around = fields.padded(heights, torus, 1)
    slopes: Field = (around[2:, 2:] - around[:-2, :-2]) * np.float32(cells_a_pitch / 2)
    return slopes


@dataclass(frozen=True, eq=False)
class SceneContext:
    plane: Plane
    seed: int
    terrains: list[Terrain]
    """By province id, as `styles` are."""
    styles: list[ProvinceStyle]
    land: Land
    """That of the provinces' true terrains."""
    is_atlas: bool = False
    """It is for no game, so its own rivers, roads and towns are drawn where it has any."""
    cache: dict[Hashable, Any] = field(default_factory=dict)

    def once(self, purpose: Hashable, make: Callable[[], T]) -> T:
        """For what no edit of the plane changes: it is handed on to the next version."""
        if purpose not in self.cache:
            self.cache[purpose] = make()
        made: T = self.cache[purpose]
        return made

    @property
    def owners(self) -> Owners:
        return self.land.shore.owners

    @property
    def memory(self) -> Memory:
        """For the parts of a scene that an edit may change, and mostly does not."""
        return self.land.memory

    @property
    def connections(self) -> list[Connection]:
        return self.land.connections

    def rng(self, *purpose: str | int) -> np.random.Generator:
        return fields.seeded(*self.seed_for(*purpose))

    def seed_for(self, *purpose: str | int) -> Seed:
        """For a function that the `memory` calls, which can compare no generator."""
        purposes: tuple[str | int, ...] = (self.plane.underground, *purpose)
        return (self.seed, *purposes)

    @cached_property
    def unit(self) -> float:
        """The size of the art: 1 at the standard pitch."""
        return round(self.plane.pitch / STANDARD_PITCH, 2)

    @cached_property
    def sprite_unit(self) -> float:
        """The size of trees, houses and fields, which shrink less so that they stay legible."""
        return max(self.unit, round(math.sqrt(self.unit), 2))

    def outline(self, province: Province) -> list[Piece]:
        if province not in self._outlines:
            self._outlines[province] = self.plane.outline(province)
        return self._outlines[province]

    @cached_property
    def _outlines(self) -> dict[Province, list[Piece]]:
        return {}

    def middle(self, border: Connection, beside: Province) -> Points:
        """Of a border, on the side of a seam where one of its two provinces has its centre."""
        middle = self.memory.call_on(curves.middle, curves.border_line(border))
        return middle if beside is border.a else middle - self.plane.torus.shift(border.offset)

    def crossing(self, border: Connection) -> tuple[Points, Points]:
        return curves.crossing(border, 8 * self.unit)

    def ground(self, id: int) -> Tint:
        terrain, style = self.terrains[id], self.styles[id]
        if terrain.is_water:  # a red or white tint would make it look like land
            style = style._replace(climate=Climate.NORMAL)
        return Tint(terrain, style=style)

    @cached_property
    def mediums(self) -> list[Medium]:
        return [terrain.medium for terrain in self.terrains]

    def borders_between(self, *sides: Medium) -> list[Connection]:
        return list(self._borders_by_sides.get(frozenset(sides), ()))

    @cached_property
    def _borders_by_sides(self) -> dict[frozenset[Medium], list[Connection]]:
        found: dict[frozenset[Medium], list[Connection]] = {}
        for each in self.connections:
            sides = frozenset((self.mediums[each.a.id], self.mediums[each.b.id]))
            found.setdefault(sides, []).append(each)
        return found

    @cached_property
    def wall_borders(self) -> list[Connection]:
        return [
            c for side in (Medium.LAND, Medium.SEA) for c in self.borders_between(side, Medium.WALL)
        ]

    def corners(self, border: Connection) -> list[Corner]:
        return self._corners[border]

    @cached_property
    def _corners(self) -> dict[Connection, list[Corner]]:
        return {each: corners_of(self.plane, curves.border_line(each)) for each in self.connections}

    @cached_property
    def shown_mediums(self) -> list[Medium]:
        """Those of the provinces, and of their islets and ponds."""
        least, most = self.medium_of_pixels.min(), self.medium_of_pixels.max()
        return [
            medium
            for place, medium in enumerate(MEDIUMS)
            if place in (least, most)
            or (least < place < most and (self.medium_of_pixels == place).any())
        ]

    @cached_property
    def medium_of_pixels(self) -> NDArray[np.uint8]:
        """As places in `MEDIUMS`."""
        shown = (
            self.land.shore.dry
            if Medium.LAND in self.mediums
            else np.zeros(self.owners.shape, bool)
        )
        places = (~shown).view(np.uint8)
        if Medium.WALL in self.mediums:
            walls = by_owner(np.equal(self.mediums, Medium.WALL), self.owners)
            places[walls] = MEDIUMS.index(Medium.WALL)
        return places

    @cached_property
    def coasts(self) -> list[Points]:
        if self.plane.underground or Medium.LAND not in self.mediums:
            return list(map(curves.border_line, self.borders_between(Medium.LAND, Medium.SEA)))
        return self.land.shore.lines

    def near(self, medium: Medium) -> Field:
        """1 in a medium's cells and 0 in others, with a soft edge. Do not change it."""
        return self._near[medium]

    @cached_property
    def _near(self) -> dict[Medium, Field]:
        cells = fields.sampled(self.medium_of_pixels, self.grid)
        return {
            medium: fields.blurred(cells == place, self.plane.torus, 1)
            for place, medium in enumerate(MEDIUMS)
        }

    def lies_on(self, medium: Medium, points: Points) -> NDArray[np.bool_]:
        return np.asarray(self.at(self.medium_of_pixels, points) == MEDIUMS.index(medium))

    @cached_property
    def grid(self) -> fields.Size:
        """The columns and rows of every field here."""
        return self.land.grid.cells.size

    def cells(self, points: NDArray[Any], size: fields.Size) -> NDArray[np.intp]:
        return fields.cells_at(self.plane.torus, points, size)

    def at(self, raster: NDArray[Any], points: NDArray[Any]) -> NDArray[Any]:
        """A grid's value in the cell of each point."""
        return raster.take(self.cells(points, (raster.shape[1], raster.shape[0])))

    def noise(self, purpose: str, longest: float, shortest: float) -> Field:
        """With wavelengths in pitches. Each purpose gets another part of the same few fields."""
        return np.roll(self._waves(longest, shortest), self._shift(purpose), (0, 1))

    def noise_in(
        self, cells: NDArray[np.intp], purpose: str, longest: float, shortest: float
    ) -> Field:
        """What `noise` has in these cells."""
        (down, across), columns = self._shift(purpose), self.grid[0]
        row = cells // columns
        return self._waves(longest, shortest)[row - down, cells - row * columns - across]

    def _waves(self, longest: float, shortest: float) -> Field:
        torus, pitch = self.plane.torus, self.plane.pitch
        return self.once(
            ("noise", longest, shortest),
            lambda: fields.noise(
                torus, self.rng("noise", str(longest)), self.grid, longest * pitch, shortest * pitch
            ),
        )

    def _shift(self, purpose: str) -> list[int]:
        return self.once(
            ("shift", purpose), lambda: list(self.rng(purpose).integers(self.grid[::-1]).tolist())
        )

    @cached_property
    def cores(self) -> Field:
        """1 round each province's centre, falling to 0 before its borders."""
        torus, owners, (columns, rows) = self.plane.torus, self.land.owners, self.grid
        centres = np.array([each.centre for each in self.plane.provinces], dtype=np.float32)
        areas = np.bincount(owners.ravel() % len(centres), minlength=len(centres))
        radii = np.sqrt((areas + 1) * (torus.width * torus.height / owners.size / np.pi))
        across = (np.arange(columns, dtype=np.float32) + 0.5) * (torus.width / columns)
        down = (np.arange(rows, dtype=np.float32)[:, None] + 0.5) * (torus.height / rows)
        x, y = (
            np.abs(across - centres[:, 0].take(owners)),
            np.abs(down - centres[:, 1].take(owners)),
        )
        x = np.minimum(x, torus.width - x) if torus.wrap_x else x
        y = np.minimum(y, torus.height - y) if torus.wrap_y else y
        reach = np.sqrt(x * x + y * y) / radii.astype(np.float32).take(owners)
        return fields.blurred(1 - fields.ramp(reach, _CORE, _CORE_EDGE), torus, 1)

    @cached_property
    def warmth(self) -> Field:
        """The land's, with regions of its own where it has no ground, and lower round snow."""
        regions = self.noise("warmth", 14, 3.5) * np.float32(0.03 if self.plane.ground else 0.11)
        marks = [_MARKS[each.climate] for each in self.styles]
        return (
            self.land.warmth
            + regions
            + (self.land.spread(marks, 0.6) if any(marks) else np.float32(0))
        )

    @cached_property
    def prominence(self) -> Field:
        """From -1 in a valley to 1 on a ridge."""
        around = self.land.grid.blurred(self.land.height, 0.12)
        return np.asarray(np.tanh((self.land.height - around) / (0.3 * np.abs(around) + 0.01)))

    @cached_property
    def sunniness(self) -> Field:
        """From -1 on a slope that faces away from the light to 1 on one that faces it."""
        grid = self.land.grid
        slopes = lit(grid.blurred(self.land.height, 0.06), self.plane.torus, grid.per_pitch)
        return np.asarray(slopes / (np.abs(slopes) + 0.12))

    @cached_property
    def depth(self) -> Field:
        """From 0 to 1. In the image of a flooded map, the land lies under an even sea."""
        drowned = 0 if Medium.LAND in self.mediums else _DROWNED
        return np.maximum(-self.land.height, np.float32(drowned))
