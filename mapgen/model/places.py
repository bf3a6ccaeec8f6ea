"""Countries, towns, rivers, roads and lanes. A plane lists them, and `world.json` keeps them.

Coordinates are pixels. A line or an outline goes on across a seam without a jump, so parts of it
may lie outside the picture.
"""

from dataclasses import dataclass, field
from typing import Any

from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Province, ProvinceLink
from mapgen.model.torus import Points

COUNTRY = "country"
LONGEST_NAME = 200


@dataclass(eq=False, kw_only=True)
class Place:
    name: str = ""
    label_at: tuple[float, float] | None = None
    """Where a person put the middle of its label. Without it, mapgen finds room."""
    pinned: bool = False
    """A person named it, so it keeps its name when the places are named again."""
    data: dict[str, Any] = field(default_factory=dict)

    def take_name_of(self, earlier: "Place") -> None:
        """With all else that people and plugins gave to the place that this one replaces."""
        self.name, self.label_at = earlier.name, earlier.label_at
        self.pinned, self.data = earlier.pinned, earlier.data


@dataclass(eq=False, kw_only=True)
class Town(Place):
    x: int
    y: int
    province: Province
    population: int = 0
    port: bool = False


@dataclass(eq=False, kw_only=True)
class Region(Place):
    """A named set of provinces."""

    kind: str
    """`country`, `ocean`, `sea`, `lake`, `island`, `range`, `forest`, `desert`, or a plugin's."""
    provinces: list[Province]
    colour: str | None = None
    """Its tint on a political map, such as '#8a2be2'."""
    opacity: float | None = None
    """How strong that tint is, from 0 to 1, where not the usual."""
    capital: Town | None = None
    tongue: str | None = None
    """The style of its invented names."""
    outline: list[list[Points]] = field(default_factory=list)
    """Its own shape, as `Plane.polygons` gives one, where that is not its provinces' shape."""
    line: Points | None = None
    """The crest of a range."""


@dataclass(eq=False, kw_only=True)
class River(Place):
    line: Points
    """From its source to its mouth, or to the larger river that it joins."""
    flow: float = 0.0
    """The area that it drains, in provinces."""
    into: "River | Region | None" = None


@dataclass(eq=False, kw_only=True)
class Road(Place):
    a: Town
    b: Town
    line: Points
    """From `a` to `b`. Roads that join run along the same points."""


@dataclass(eq=False, kw_only=True)
class Lane(Place, ProvinceLink):
    """A link without a border, such as a sea route or a tunnel. Armies move over it."""

    a: Province
    b: Province
    kind: BorderKind = BorderKind.OPEN
    """What lies in the way, as on a border: a river closes it in summer, and a pass in winter."""
    ports: tuple[Town, Town] | None = None
    line: Points | None = None
    """From `a` to `b`. Without it, the picture draws a curve between its ports or centres."""


def ends_of(way: Road | Lane) -> tuple[Town | Province, Town | Province]:
    """The towns that it joins, or the provinces of a lane without ports."""
    return way.ports if isinstance(way, Lane) and way.ports else (way.a, way.b)


def kind_of(place: Place) -> str:
    return place.kind if isinstance(place, Region) else type(place).__name__.lower()
