"""What a free layout is asked for, and the sizes that follow from that."""

import math
from dataclasses import dataclass, field

from mapgen.geography.land.harbours import DUG_AREA, ISLAND_LAKE, SEA_AREAS, suits
from mapgen.geography.land.shapes import Shape
from mapgen.geography.land.sketches import Sketch
from mapgen.model.torus import Torus

USUAL_ASPECT = 1.5
_SEA_AREA, _LARGEST_SEA_AREA = 2.8, 8  # of a sea province, in provinces of land
_SEA_SHARE = 0.92  # of a land nation's provinces: about the middle of what the limit allows
_LEAST_OCEAN = 0.7  # of the shape's own share of water


@dataclass(frozen=True)
class Brief:
    shape: Shape
    sketch: Sketch | None
    wraps: tuple[bool, bool]
    water: float
    """The share of the picture that is sea."""
    each: int
    """Provinces of land for each of the `settlers`."""
    settlers: int
    """The players who need land; on a map for nobody, none."""
    most: int
    """The provinces that the game leaves the surface. Seas are cut wider to keep within it."""
    total: int | None = None
    """Provinces of land and sea in all, which `each` then gives way to."""
    size: tuple[int, int] | None = None
    joined: bool = True
    fleets: list[list[int]] = field(default_factory=list)
    """The sea nations, in groups that share a sea."""
    islanders: list[int] = field(default_factory=list)
    ring: int = 5

    @property
    def aspect(self) -> float:
        if self.size:
            return self.size[0] / self.size[1]
        return self.sketch.aspect if self.sketch else USUAL_ASPECT

    @property
    def land_each(self) -> int:
        return round(self.land / max(self.settlers, 1))

    @property
    def sea_each(self) -> int:
        """A sea nation's provinces."""
        return max(round(_SEA_SHARE * self.land_each), self.ring + 3)

    @property
    def land(self) -> float:
        """About how many provinces are land."""
        if self.total is None:
            return self.each * self.settlers
        sea = self.water / (1 - self.water) / _SEA_AREA
        fleets = _SEA_SHARE * sum(map(len, self.fleets)) / max(self.settlers, 1)
        islands = (1 + self.ring) * len(self.islanders)
        return (self.total - islands) / (1 + sea + fleets)

    @property
    def sea(self) -> float:
        """The area of the shape's own sea: its share, or where it can, what suits a fleet."""
        usual = self.land * self.water / (1 - self.water)
        if self.sketch or not self.fleets or self.shape not in ("continent", "inland_sea"):
            return usual
        provinces = self.sea_each * len(self.fleets[0])
        suited = min(max(usual, DUG_AREA * provinces), 0.9 * SEA_AREAS[1] * provinces)
        return suited if self.shape == "inland_sea" or suited >= _LEAST_OCEAN * usual else usual

    @property
    def dug(self) -> float:
        """The area of the seas that will have to be dug out of the land."""
        if self.sketch:
            return 0
        divers = [self.sea_each * len(fleet) for fleet in self.fleets]
        homeless = divers[1:] if self.sea_is_a_home else divers
        return DUG_AREA * sum(homeless) + ISLAND_LAKE * len(self.islanders)

    @property
    def sea_is_a_home(self) -> bool:
        """The shape has one sea, which suits the first fleet."""
        if self.sketch or not self.fleets or self.shape == "wilds":
            return False
        return suits(self.sea, self.sea_each * len(self.fleets[0]))

    @property
    def area(self) -> float:
        """Of the whole picture, in provinces of land."""
        return self.land + self.sea + self.dug

    @property
    def fewest(self) -> int:
        """The provinces that it takes with the widest seas."""
        fleets = self.sea_each * sum(map(len, self.fleets)) + (1 + self.ring) * len(self.islanders)
        return self.total or round(self.land + self.sea / _LARGEST_SEA_AREA + fleets)

    def torus(self, pitch: float, longest_side: int, least_pitch: float) -> Torus:
        """The `size` that was asked for; or else one with this pitch, unless that is too large."""
        if self.size:
            return Torus(*self.size, *self.wraps)
        sides = [math.sqrt(self.area * self.aspect), math.sqrt(self.area / self.aspect)]
        pitch = max(min(pitch, longest_side / max(sides)), least_pitch, 256 / min(sides))
        width, height = (2 * math.ceil(side * pitch / 2 - 1e-6) for side in sides)
        return Torus(width, height, *self.wraps)
