"""What is drawn where, in any season: the one description that both painters work from."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Protocol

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


@dataclass(frozen=True, eq=False)
class Sprites:
    """Many placed sprites as a table, which is far quicker to make, sort and compare."""

    designs: list[tuple[Sprite, float]]
    """Each with its scale."""
    choices: NDArray[np.intp]
    """For each placed sprite, its place in `designs`."""
    feet: NDArray[np.intp]
    """And its x and y."""

    @classmethod
    def of(cls, placed: Iterable[PlacedSprite]) -> "Sprites":
        designs: dict[tuple[Sprite, float], int] = {}
        rows = [(designs.setdefault((s, scale), len(designs)), x, y) for s, x, y, scale in placed]
        table = np.array(rows, dtype=np.intp).reshape(-1, 3)
        return cls(list(designs), table[:, 0], table[:, 1:])

    @classmethod
    def at(
        cls, designs: list[tuple[Sprite, float]], choices: NDArray[Any], feet: Points
    ) -> "Sprites":
        return cls(designs, choices.astype(np.intp), np.rint(feet).astype(np.intp))

    @classmethod
    def joined(cls, parts: Iterable["Sprites"]) -> "Sprites":
        designs: list[tuple[Sprite, float]] = []
        choices, feet = [np.zeros(0, np.intp)], [np.zeros((0, 2), np.intp)]
        for part in parts:
            choices.append(part.choices + len(designs))
            feet.append(part.feet)
            designs += part.designs
        return cls(designs, np.concatenate(choices), np.concatenate(feet))

    def __getitem__(self, wanted: NDArray[Any]) -> "Sprites":
        return Sprites(self.designs, self.choices[wanted], self.feet[wanted])

    def back_to_front(self) -> "Sprites":
        return self[np.lexsort(self.feet.T)]

    def listed(self) -> list[PlacedSprite]:
        designs = map(self.designs.__getitem__, self.choices.tolist())
        return [
            PlacedSprite(sprite, x, y, scale)
            for (sprite, scale), x, y in zip(designs, *self.feet.T.tolist(), strict=True)
        ]

    def boxes(self) -> Points:
        """For each, a left, top, right and bottom that hold all of its pixels."""
        used, choices = np.unique(self.choices, return_inverse=True)
        designs = [self.designs[each] for each in used.tolist()]
        boxes = np.reshape([_box_of(sprite) * scale for sprite, scale in designs], (-1, 4))
        return np.asarray(np.tile(self.feet, 2) + boxes[choices] + (-3, -3, 3, 3))


@lru_cache(maxsize=2048)
def _box_of(sprite: Sprite) -> Points:
    return box_round(drawing_of(sprite))


def box_round(drawing: Drawing) -> Points:
    """Left, top, right and bottom."""
    xs, ys = zip(*(point for mark in drawing for point in mark.points), strict=True)
    margin = max(mark.width for mark in drawing)
    return np.array([min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin])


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

    @property
    def widest(self) -> float:
        return float(self.width.max() if isinstance(self.width, np.ndarray) else self.width)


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
    standing: Sprites
    """What stands on it, from back to front, with the copies that the seams need."""

    @cached_property
    def sprites(self) -> list[PlacedSprite]:
        return self.standing.listed()
