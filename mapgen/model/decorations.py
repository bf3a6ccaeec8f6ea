"""What a plugin can add to the picture. Both painters draw it, and `world.json` keeps it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass


def _check_colour(colour: str | None) -> None:
    if colour is not None and not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        raise ValueError(f"a colour is written like '#8a2be2', not {colour!r}")


def _check_range(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise ValueError(f"{what} runs from {low} to {high}, not {value}")


def _point(point: Sequence[float]) -> tuple[float, float]:
    x, y = (round(float(value), 2) for value in point)
    for value in (x, y):
        _check_range("a coordinate", value, -30_000, 30_000)
    return x, y


@dataclass
class Shape:
    """A polygon, or with `closed=False` a line. `on_ground` lays it under borders and sprites."""

    points: Sequence[Sequence[float]]
    fill: str | None = None
    stroke: str | None = None
    width: float = 2.0
    closed: bool = True
    opacity: float = 1.0
    holes: Sequence[Sequence[Sequence[float]]] = ()
    on_ground: bool = False
    secret: bool = False
    """It gives starts away, so the game's own picture leaves it out."""

    def __post_init__(self) -> None:
        self.points = [_point(point) for point in self.points]
        self.width, self.opacity = float(self.width), float(self.opacity)
        self.holes = [[_point(point) for point in hole] for hole in self.holes]
        self.closed, self.on_ground = bool(self.closed), bool(self.on_ground)
        self.secret = bool(self.secret)
        if len(self.points) < 2:
            raise ValueError("a shape needs two or more points")
        if any(len(hole) < 3 for hole in self.holes):
            raise ValueError("a hole needs three or more points")
        _check_colour(self.fill)
        _check_colour(self.stroke)
        _check_range("width", self.width, 0, 200)
        _check_range("opacity", self.opacity, 0, 1)

    @classmethod
    def circle(
        cls,
        centre: Sequence[float],
        radius: float,
        fill: str | None = None,
        stroke: str | None = None,
        width: float = 2.0,
        opacity: float = 1.0,
    ) -> "Shape":
        x, y = centre
        turns = [math.tau * step / 48 for step in range(48)]
        points = [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]
        return cls(points, fill, stroke, width, opacity=opacity)


@dataclass
class Label:
    """One line of text, centred on a point. With a `path`, it bends along that instead."""

    text: str
    at: Sequence[float]
    size: float = 18.0
    colour: str = "#2b2118"
    path: Sequence[Sequence[float]] = ()
    secret: bool = False
    """As for a `Shape`."""

    def __post_init__(self) -> None:
        self.text, self.at, self.size = str(self.text), _point(self.at), float(self.size)
        self.path, self.secret = [_point(point) for point in self.path], bool(self.secret)
        if len(set(self.path)) == 1:
            raise ValueError("a label's path needs two or more different points")
        _check_colour(self.colour)
        _check_range("a label's length", len(self.text), 0, 200)
        _check_range("size", self.size, 4, 200)

    @classmethod
    def along(
        cls, text: str, path: Sequence[Sequence[float]], size: float = 18.0, colour: str = "#2b2118"
    ) -> "Label":
        if len(path) < 2:
            raise ValueError("a label's path needs two or more different points")
        return cls(text, path[len(path) // 2], size, colour, path)
