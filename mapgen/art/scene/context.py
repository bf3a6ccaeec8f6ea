"""A plane as one of the game's terrain images shows it, and the fields that its scenery follows."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mapgen.art.caching import Owners
from mapgen.art.scene.palette import ProvinceStyle, Tint
from mapgen.geography.land.fitted import Land
from mapgen.geometry import curves, fields
from mapgen.geometry.fields import Field
from mapgen.model.kinds import Climate, Medium, Terrain
from mapgen.model.outlines import Piece
from mapgen.model.parts import Connection
from mapgen.model.plane import Plane
from mapgen.model.torus import Points, Torus

STANDARD_PITCH = 192
MEDIUMS = (Medium.LAND, Medium.SEA, Medium.WALL)
_CORE, _CORE_EDGE = 0.35, 0.75  # in a province's radii
_MARKS = {Climate.NORMAL: 0, Climate.COLDER: -0.6, Climate.WARMER: 0.3}
_DROWNED = 0.16

T = TypeVar("T")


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

    def rng(self, *purpose: str | int) -> np.random.Generator:
        return fields.seeded(self.seed, self.plane.underground, *purpose)

    @cached_property
    def unit(self) -> float:
        """The size of the art: 1 at the standard pitch."""
        return round(self.plane.pitch / STANDARD_PITCH, 2)

    @cached_property
    def sprite_unit(self) -> float:
        """The size of trees, houses and fields, which shrink less so that they stay legible."""
        return max(self.unit, round(math.sqrt(self.unit), 2))

    @cached_property
    def outlines(self) -> list[list[Piece]]:
        return [self.plane.outline(province) for province in self.plane.provinces]

    def ground(self, id: int) -> Tint:
        terrain, style = self.terrains[id], self.styles[id]
        if terrain.is_water:  # a red or white tint would make it look like land
            style = style._replace(climate=Climate.NORMAL)
        return Tint(terrain, style=style)

    @cached_property
    def mediums(self) -> list[Medium]:
        return [terrain.medium for terrain in self.terrains]

    def borders_between(self, *sides: Medium) -> list[Connection]:
        mediums, wanted = self.mediums, set(sides)
        return [c for c in self.plane.connections if {mediums[c.a.id], mediums[c.b.id]} == wanted]

    @cached_property
    def wall_borders(self) -> list[Connection]:
        return [
            c for side in (Medium.LAND, Medium.SEA) for c in self.borders_between(side, Medium.WALL)
        ]

    def corners(self, border: Connection) -> list[tuple[float, ...]]:
        ends = self.plane.torus.wrap(curves.border_line(border)[[0, -1]])
        return [tuple(each) for each in ends.tolist()]

    @cached_property
    def shown_mediums(self) -> list[Medium]:
        """Those of the provinces, and of their islets and ponds."""
        counts = [np.count_nonzero(self.medium_of_pixels == place) for place in range(len(MEDIUMS))]
        return [medium for medium, count in zip(MEDIUMS, counts, strict=True) if count]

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
            places[np.equal(self.mediums, Medium.WALL).take(self.owners)] = MEDIUMS.index(
                Medium.WALL
            )
        return places

    @cached_property
    def coasts(self) -> list[Points]:
        if self.plane.underground or Medium.LAND not in self.mediums:
            return list(map(curves.border_line, self.borders_between(Medium.LAND, Medium.SEA)))
        return self.land.shore.lines

    def near(self, medium: Medium) -> Field:
        """1 in a medium's cells and 0 in others, with a soft edge."""
        cells = fields.sampled(self.medium_of_pixels, self.grid) == MEDIUMS.index(medium)
        return fields.blurred(cells, self.plane.torus, 1)

    def lies_on(self, medium: Medium, points: Points) -> NDArray[np.bool_]:
        return np.asarray(self.at(self.medium_of_pixels, points) == MEDIUMS.index(medium))

    @cached_property
    def grid(self) -> fields.Size:
        """The columns and rows of every field here."""
        return self.land.grid.cells.size

    def cells(self, points: Points, size: fields.Size) -> NDArray[np.intp]:
        return fields.cells_at(self.plane.torus, points, size)

    def at(self, raster: NDArray[Any], points: Points) -> NDArray[Any]:
        """A grid's value in the cell of each point."""
        return raster.take(self.cells(points, (raster.shape[1], raster.shape[0])))

    def noise(self, purpose: str, longest: float, shortest: float) -> Field:
        """With wavelengths in pitches. Each purpose gets another part of the same few fields."""
        torus, pitch = self.plane.torus, self.plane.pitch
        waves = self.once(
            ("noise", longest, shortest),
            lambda: fields.noise(
                torus, self.rng("noise", str(longest)), self.grid, longest * pitch, shortest * pitch
            ),
        )
        return np.roll(waves, self.rng(purpose).integers(waves.shape).tolist(), (0, 1))

    def spread(self, values: ArrayLike, deviation: float) -> Field:
        """A value for each province, blurred by so many pitches."""
        return self.land.grid.blurred(np.asarray(values)[self.land.owners], deviation)

    @cached_property
    def cores(self) -> Field:
        """1 round each province's centre, falling to 0 before its borders."""
        torus, owners, (columns, rows) = self.plane.torus, self.land.owners, self.grid
        centres = np.array([each.centre for each in self.plane.provinces], dtype=np.float32)
        areas = np.bincount(owners.ravel() % len(centres), minlength=len(centres))
        radii = np.sqrt((areas + 1) * (torus.width * torus.height / owners.size / np.pi))
        across = (np.arange(columns, dtype=np.float32) + 0.5) * (torus.width / columns)
        down = (np.arange(rows, dtype=np.float32)[:, None] + 0.5) * (torus.height / rows)
        x, y = np.abs(across - centres[owners, 0]), np.abs(down - centres[owners, 1])
        x = np.minimum(x, torus.width - x) if torus.wrap_x else x
        y = np.minimum(y, torus.height - y) if torus.wrap_y else y
        reach = np.hypot(x, y) / radii.astype(np.float32)[owners]
        return fields.blurred(1 - fields.ramp(reach, _CORE, _CORE_EDGE), torus, 1)

    @cached_property
    def warmth(self) -> Field:
        """The land's, with regions of its own where it has no ground, and lower round snow."""
        regions = self.noise("warmth", 14, 3.5) * np.float32(0.03 if self.plane.ground else 0.11)
        marks = [_MARKS[each.climate] for each in self.styles]
        return (
            self.land.warmth + regions + (self.spread(marks, 0.6) if any(marks) else np.float32(0))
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
