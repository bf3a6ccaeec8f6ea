"""What a free layout is asked for, and the sizes that follow from that."""

import math
from dataclasses import dataclass, field

from mapgen.geography.cell_grid import MAX_SIDE, MIN_PITCH
from mapgen.geography.land.inputs.sketches import Sketch
from mapgen.geography.land.sea_starts import DUG_AREA, ISLAND_LAKE, SEA_AREAS, suits
from mapgen.geography.land.shapes import WATER, WITH_OCEAN, Shape
from mapgen.model.torus import Torus

USUAL_ASPECT = 1.5
LEAST_PITCH = 32  # with less, borders get too short to tell apart
WATER_TOLERANCE = 0.06  # of the picture
_SEA_AREA, _LARGEST_SEA_AREA = 2.8, 8  # of a sea province, in provinces of land
_SEA_SHARE = 0.92  # of a land nation's provinces: about the middle of what the limit allows
_LEAST_OCEAN = 0.72  # of the shape's own area of water
_KEPT_PITCH = 40  # a picture grows beyond the usual size to keep it


@dataclass(frozen=True)
class LandSpec:
    """Areas are in usual provinces of land."""

    shape: Shape
    sketch: Sketch | None
    wraps: tuple[bool, bool]
    asked_water: float | None
    each: int
    """Provinces of land for each of the `land_players`."""
    land_players: int
    """The players who need land; on a map for nobody, none."""
    most: int
    """The provinces that the game leaves the surface. Seas are cut wider to keep within it."""
    pitch: float
    total: int | None = None
    """Provinces of land and sea in all, which `each` then gives way to."""
    size: tuple[int, int] | None = None
    landmasses: int | None = None
    joined: bool = True
    players: list[int] = field(default_factory=list)
    """All who start on the surface."""
    sea_groups: list[list[int]] = field(default_factory=list)
    """The sea players, in groups that share a sea."""
    island_players: list[int] = field(default_factory=list)
    ring: int = 5
    enlargement: float = 1
    """The area of a province of land. Above 1, the same outline has more room in its waters."""

    @property
    def aspect(self) -> float:
        if self.size:
            return self.size[0] / self.size[1]
        return self.sketch.aspect if self.sketch else USUAL_ASPECT

    @property
    def water(self) -> float:
        """The share of the picture that is sea, unless sea players change it."""
        if self.sketch:
            return 1 - float(self.sketch.land.mean())
        return self.asked_water or WATER[self.shape]

    @property
    def has_ocean(self) -> bool:
        return not self.sketch and self.shape in WITH_OCEAN

    @property
    def may_dig(self) -> bool:
        """Sea players may get water of their own, inland."""
        return not (self.sketch or self.has_ocean)

    @property
    def sea_players(self) -> int:
        return sum(map(len, self.sea_groups))

    @property
    def land_each(self) -> int:
        return round(self.land / max(self.land_players, 1))

    @property
    def sea_each(self) -> int:
        """A sea player's provinces."""
        return max(round(_SEA_SHARE * self.land_each), self.ring + 3)

    @property
    def land(self) -> float:
        if self.total is None:
            return self.each * self.land_players
        sea = self.water / (1 - self.water) / _SEA_AREA
        owned = _SEA_SHARE * self.sea_players / max(self.land_players, 1)
        islands = (1 + self.ring) * len(self.island_players)
        return (self.total - islands) / (1 + sea + owned)

    @property
    def sea(self) -> float:
        """The area of the shape's own sea: its share, or what comes nearer to suit sea players."""
        usual = self.enlargement * self.land * self.water / (1 - self.water)
        if self.sketch or self.asked_water or not self.sea_groups or self.shape == "wilds":
            return usual
        provinces = self.sea_each * len(self.sea_groups[0])
        suited = min(max(usual, DUG_AREA * provinces), 0.9 * SEA_AREAS[1] * provinces)
        return max(suited, _LEAST_OCEAN * usual) if self.has_ocean else suited

    @property
    def dug(self) -> float:
        """The area of the seas that will have to be dug out of the land."""
        if self.sketch:
            return 0
        wanted = [self.sea_each * len(group) for group in self.sea_groups if self.may_dig]
        if wanted and self.shape == "inland_sea" and suits(self.sea, wanted[0]):
            wanted = wanted[1:]
        return DUG_AREA * sum(wanted) + ISLAND_LAKE * len(self.island_players)

    @property
    def area(self) -> float:
        """Of the whole picture."""
        return self.enlargement * self.land + self.sea + self.dug

    @property
    def shortfall(self) -> float:
        """How many times longer the sides of `size` must be, for provinces to be wide enough."""
        return LEAST_PITCH / math.sqrt(math.prod(self.size) / self.area) if self.size else 0

    @property
    def fewest(self) -> int:
        """The provinces that it takes with the widest seas."""
        owned = self.sea_each * self.sea_players + (1 + self.ring) * len(self.island_players)
        return self.total or round(self.land + self.sea / _LARGEST_SEA_AREA + owned)

    @property
    def torus(self) -> Torus:
        """The `size` that was asked for; or else one with this pitch, unless that is too large."""
        if self.size:
            return Torus(*self.size, *self.wraps)
        sides = [math.sqrt(self.area * self.aspect), math.sqrt(self.area / self.aspect)]
        usual = max(self.pitch / math.sqrt(self.enlargement), MIN_PITCH)
        pitch = max(min(usual, MAX_SIDE / max(sides)), _KEPT_PITCH, 256 / min(sides))
        width, height = (2 * math.ceil(side * pitch / 2 - 1e-6) for side in sides)
        return Torus(width, height, *self.wraps)
