"""What is drawn where, in any season: the one description that both painters work from."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.palette import ProvinceStyle, Tint
from mapgen.art.scene.pen import Drawing, Pen, styled
from mapgen.geometry.fields import Field
from mapgen.model.kinds import Climate, Medium
from mapgen.model.places import Place
from mapgen.model.torus import Points

VARIANTS = 5

Widths = float | NDArray[np.float64]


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
    place: Place | None = None
    """The river, road or lane of which it is a part."""


class Strokes(NamedTuple):
    """Lines of one tint, with round ends. Where they overlap they do not darken."""

    tint: Tint
    lines: list[Stroke]
    only_on: Medium | None = None
    dash: tuple[float, float] | None = None
    """The lengths of a dash and of the gap after it."""
    winter_only: bool = False


class Layer(NamedTuple):
    name: str
    strokes: list[Strokes]
    drawings: list[Drawing]
    """In the map's own pixels, above the strokes."""
    above_sprites: bool = False


class Wash(NamedTuple):
    """A colour laid thinly over the cover."""

    medium: Medium
    tint: Tint
    share: Field
    """From 0 to 1."""


@dataclass(frozen=True, eq=False)
class GroundCover:
    """The fields that colour the ground, and that say what grows on it."""

    context: SceneContext
    shares: dict[Tint, Field]
    """Of each kind of ground in each cell. Those of one medium add up to 1."""
    massif: Field
    """About 1 on a range's crest, and 0 beyond its foothills."""
    washes: list[Wash]


@dataclass(frozen=True, eq=False)
class Scene:
    context: SceneContext
    layers: list[Layer]
    """What lies flat, from the bottom up."""
    sprites: list[PlacedSprite]
    """What stands on it, from back to front, with the copies that the seams need."""
