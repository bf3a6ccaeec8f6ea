"""What a plane is made of."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from mapgen.model.border import Border
from mapgen.model.kinds import BorderKind, Climate, MagicPath, Size, Terrain
from mapgen.model.torus import Offset, Points


@dataclass(eq=False, slots=True)
class Province:
    id: int
    """Its place in `Plane.provinces`. The game numbers provinces differently."""
    x: int
    y: int
    terrain: Terrain = Terrain.PLAINS
    size: Size = Size.NORMAL
    name: str = ""
    start: int | None = None
    """The index in `World.players` of the player whose capital this is."""
    throne: bool = False
    gate: int | None = None
    """The two provinces of a world that have the same gate number are linked."""
    population: int | None = None
    chunk: int | None = None
    cell: tuple[int, int] | None = None
    """Column and row within the chunk."""
    pinned: bool = False
    """Edited by hand: balancing leaves it alone."""
    data: dict[str, Any] = field(default_factory=dict)
    elevation: float = 0.0
    """The lie of the land, from -1 (deep sea) to 1 (high ground), under its terrain's relief."""
    climate: Climate = Climate.NORMAL
    look: str | None = None
    """One of the theme's looks, in which it is painted. The game knows nothing of it."""
    many_sites: bool = False
    site_paths: tuple[MagicPath, ...] = ()
    """The paths to which its magic sites lean."""
    no_start: bool = False
    """Closed to players whom the game places by itself."""
    commands: list[str] = field(default_factory=list)
    """Scenario commands for this province, as lines of a .map."""
    extent: float = 1.0
    """How wide the layout made it, in pitches."""
    sketched: bool = False
    """A sketch asked for its terrain, which it keeps."""
    balanced_population: int | None = None
    """The `population` that balancing last gave it."""
    invented_name: str = ""
    """The `name` that this build invented, which it may still replace. It is not stored."""

    @property
    def has_typed_population(self) -> bool:
        """A person or a plugin set its population, so that mapgen never changes it."""
        return self.population is not None and self.population != self.balanced_population

    def set_balanced_population(self, people: int | None) -> None:
        self.population = self.balanced_population = people

    @property
    def centre(self) -> Points:
        return np.array([self.x, self.y], dtype=float)


class ProvinceLink:
    """What a connection and a lane have in common: two provinces are neighbours."""

    __slots__ = ()
    a: Province
    b: Province
    kind: BorderKind

    @property
    def ends(self) -> tuple[int, int]:
        """The ids of its provinces, the lower first."""
        a, b = self.a.id, self.b.id
        return (a, b) if a < b else (b, a)

    def other(self, province: Province) -> Province:
        return self.b if province is self.a else self.a

    @property
    def on_land(self) -> bool:
        return self.a.terrain.is_land and self.b.terrain.is_land

    @property
    def impassable(self) -> bool:
        return self.kind == BorderKind.CLIFF or Terrain.WALL in (self.a.terrain, self.b.terrain)


@dataclass(eq=False, slots=True)
class Connection(ProvinceLink):
    a: Province
    """The end with the lower id."""
    b: Province
    offset: Offset = (0, 0)
    """The copy of the picture in which `b` lies beside `a`."""
    kind: BorderKind = BorderKind.OPEN
    border: Border | None = None
    diagonal: bool = False
    """It crosses a lattice square, and may be flipped to the square's other diagonal."""
    pinned: bool = False
    data: dict[str, Any] = field(default_factory=dict)

    def offset_from(self, province: Province) -> Offset:
        """The copy of the picture in which the other end lies beside `province`."""
        return self.offset if province is self.a else (-self.offset[0], -self.offset[1])

    @property
    def is_coast(self) -> bool:
        """Land on one side only; in the caves, floor against wall."""
        return self.a.terrain.is_land != self.b.terrain.is_land


class Triangle(NamedTuple):
    """Three provinces that meet at one corner, clockwise as seen in the picture."""

    provinces: tuple[Province, Province, Province]
    points: Points
    """Their centres, laid side by side even where a seam runs between them."""
    sides: tuple[Connection, Connection, Connection]
    """Side i joins provinces i and i + 1."""

    def beside(self, province: Province, points: Points) -> Points:
        """Move points from this triangle's place to where it touches `province`'s centre."""
        here: Points = self.points[self.provinces.index(province)]
        return points + (province.centre - here)


@dataclass(frozen=True)
class Lattice:
    """What a layout declares regular; the `grid` validation measures this and no more."""

    across: tuple[float, float]
    """The step to the next province of a row, in pixels."""
    down: tuple[float, float]
    chunk: tuple[int, int] | None = None
    """Columns and rows from one start to the next; None where starts are not regular."""
    stagger: int = 0
    """The columns by which each row of chunks lies further right than the one above."""

    def __post_init__(self) -> None:
        for name in ("across", "down"):  # as they come back from world.json
            object.__setattr__(self, name, tuple(map(float, getattr(self, name))))

    @property
    def upright(self) -> bool:
        return self.across[1] == 0 and self.down[0] == 0
