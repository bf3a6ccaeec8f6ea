"""What is drawn where, in any season: the one description that both painters work from."""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from mapgen.art.caching import Owners
from mapgen.art.scene.palette import ProvinceStyle, Tint
from mapgen.art.scene.pen import Drawing, Pen, styled
from mapgen.art.scene.relief import Relief
from mapgen.geometry import fields
from mapgen.model.kinds import Climate, Terrain
from mapgen.model.outlines import Piece
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

STANDARD_PITCH = 192
VARIANTS = 8
_COOLING = 1.2  # in deviations of warmth, for an elevation of 1

Element = Literal["land", "water", "rock"]
Widths = float | NDArray[np.float64]
Cache = dict[tuple[Hashable, tuple[int, ...]], Any]
"""By purpose and provinces' ids."""
T = TypeVar("T")


class SpriteKind(Protocol):
    """Draws a new variant of one thing with each pen."""

    @property
    def __name__(self) -> str: ...

    def __hash__(self) -> int: ...

    def __call__(self, pen: Pen) -> None: ...


class Sprite(NamedTuple):
    kind: SpriteKind
    variant: int
    style: ProvinceStyle = ProvinceStyle()

    @property
    def name(self) -> str:
        look, climate, sunless = self.style
        parts = [self.kind.__name__, str(self.variant), look, "sunless" if sunless else ""]
        return "-".join(filter(None, parts if climate == Climate.NORMAL else [*parts, climate]))


@lru_cache(maxsize=2048)
def drawing_of(sprite: Sprite) -> Drawing:
    pen = Pen(Sprite(sprite.kind, sprite.variant).name)
    sprite.kind(pen)
    return styled(pen.marks, sprite.style)


class PlacedSprite(NamedTuple):
    """A sprite that stands on a pixel, which may lie beyond a seam."""

    sprite: Sprite
    x: int
    y: int
    scale: float


def sprites_at(
    kind: SpriteKind, points: Points, scales: NDArray[np.float64], rng: np.random.Generator
) -> list[PlacedSprite]:
    variants = rng.integers(VARIANTS, size=len(points)).tolist()
    return [
        PlacedSprite(Sprite(kind, variant), round(x), round(y), round(scale, 2))
        for variant, (x, y), scale in zip(variants, points.tolist(), scales.tolist(), strict=True)
    ]


class Stroke(NamedTuple):
    points: Points
    width: Widths
    """One width, or one for each point."""
    controls: Points | None = None
    """The chain of Bezier curves that the points were taken from, if any."""


class Strokes(NamedTuple):
    """Lines of one tint, with round ends. Where they overlap they do not darken."""

    tint: Tint
    lines: list[Stroke]
    only_on: Element | None = None
    dash: tuple[float, float] | None = None
    """The lengths of a dash and of the gap after it."""
    winter_only: bool = False


class Layer(NamedTuple):
    name: str
    strokes: list[Strokes]
    drawings: list[Drawing]
    """In the map's own pixels, above the strokes."""


@dataclass(frozen=True, eq=False)
class SceneContext:
    """A plane as one of the game's terrain images shows it."""

    plane: Plane
    seed: int
    terrains: list[Terrain]
    """By province id, as `styles` are."""
    styles: list[ProvinceStyle]
    owners: Owners
    focus: frozenset[int] | None = None
    """For a part of the picture: only these provinces and their borders need their scenery."""
    cache: Cache = field(default_factory=dict)

    def once(
        self, purpose: Hashable, of: Iterable[Province], make: Callable[..., T], *given: Any
    ) -> T:
        """Scenery that depends only on these provinces, and so outlasts an edit to any other."""
        key = purpose, tuple(each.id for each in of)
        if key not in self.cache:
            self.cache[key] = make(*given)
        made: T = self.cache[key]
        return made

    @cached_property
    def provinces(self) -> list[Province]:
        """Those in focus, as `connections` are."""
        return [each for each in self.plane.provinces if self._in_focus(each)]

    @cached_property
    def connections(self) -> list[Connection]:
        return [c for c in self.plane.connections if self._in_focus(c.a) or self._in_focus(c.b)]

    def _in_focus(self, province: Province) -> bool:
        return self.focus is None or province.id in self.focus

    @cached_property
    def relief(self) -> Relief:
        return Relief(self.plane, self.seed, self.terrains, self.owners)

    @cached_property
    def warmth(self) -> fields.Field:
        """On the relief's grid, with a deviation of about 1. High ground is cooler."""
        torus, pitch, elevation = self.plane.torus, self.plane.pitch, self.relief.elevation
        rng = fields.seeded(self.seed, "warmth")
        warmth = fields.noise(torus, rng, self.relief.size, 14 * pitch, 3.5 * pitch)
        warmth = warmth / max(warmth.std(), 1e-6)
        high = np.maximum(elevation, 0)
        return np.asarray(warmth - _COOLING * (high - high.mean()))

    @cached_property
    def outlines(self) -> list[list[Piece]]:
        return [self.plane.outline(province) for province in self.plane.provinces]

    def ground(self, id: int) -> Tint:
        terrain, style = self.terrains[id], self.styles[id]
        # A red tint would make water brown.
        return Tint(
            terrain, style=style._replace(climate=Climate.NORMAL) if terrain.is_water else style
        )

    @cached_property
    def unit(self) -> float:
        """The size of the art: 1 at the standard pitch."""
        return round(self.plane.pitch / STANDARD_PITCH, 2)

    @cached_property
    def sprite_unit(self) -> float:
        """The size of trees, houses and fields, which shrink less so that they stay legible."""
        return max(self.unit, round(math.sqrt(self.unit), 2))

    @cached_property
    def elements(self) -> list[Element]:
        return [element_of(terrain) for terrain in self.terrains]


def element_of(terrain: Terrain) -> Element:
    return "land" if terrain.is_land else "water" if terrain.is_water else "rock"


@dataclass(frozen=True, eq=False)
class Scene:
    context: SceneContext
    layers: list[Layer]
    """What lies flat on the ground, from the bottom up."""
    sprites: list[PlacedSprite]
    """What stands on it, from back to front, with the copies that the seams need."""
