"""Small vector drawings, which either painter can draw in any theme."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from mapgen.art.scene.palette import ProvinceStyle, Tint

Point = tuple[float, float]
Path = Sequence[Point]

SHADOW = Tint("shadow", opacity=0.26)


class Mark(NamedTuple):
    """A filled polygon, or with a width an open line."""

    points: Path
    tint: Tint
    width: float = 0


Drawing = Sequence[Mark]
"""Marks from back to front. A translucent mark must lie on the ground, not on another mark."""


def styled(drawing: Drawing, style: ProvinceStyle) -> Drawing:
    if style == ProvinceStyle():
        return drawing
    return [Mark(points, tint._replace(style=style), width) for points, tint, width in drawing]


class Pen:
    """Draws a drawing that stands on (0, 0), in pixels of a map with the standard pitch.

    Light comes from the upper left, as it does on the ground.
    """

    def __init__(self, seed: str) -> None:
        self.marks: list[Mark] = []
        self.random = Random(seed)

    def between(self, low: float, high: float) -> float:
        return self.random.uniform(low, high)

    def about(self, reach: float) -> float:
        return self.random.uniform(-reach, reach)

    def fill(self, points: Path, tint: Tint) -> None:
        self.marks.append(Mark(points, tint))

    def line(self, points: Path, tint: Tint, width: float = 0.8) -> None:
        self.marks.append(Mark(points, tint, width))

    def ring(self, points: Path, tint: Tint, width: float = 0.8) -> None:
        self.line([*points, points[0]], tint, width)

    def shape(self, points: Path, tint: Tint, width: float = 0.8) -> None:
        """A filled polygon with an outline."""
        self.fill(points, tint)
        self.ring(points, tint.edge, width)

    def shadow(self, half_width: float, x: float = 0, y: float = 0) -> None:
        """What something of this width casts on the ground."""
        self.fill(oval(x + half_width * 0.45, y, half_width * 1.05, half_width * 0.42), SHADOW)

    def blob(self, x: float, y: float, across: float, down: float, rough: float = 0.2) -> Path:
        """An oval with a gently uneven edge."""
        waves = [(lobes, self.between(0, math.tau)) for lobes in (2, 3, 5)]
        points = []
        for step in range(24):
            turn = math.tau * step / 24
            reach = 1 + rough * sum(math.sin(lobes * turn + at) for lobes, at in waves) / 2
            points.append((x + across * reach * math.cos(turn), y + down * reach * math.sin(turn)))
        return points

    def cloud(self, x: float, y: float, radius: float, lobes: int, squash: float = 0.92) -> Path:
        """A circle of round lobes, such as a tree's crown."""
        start, points = self.between(0, math.tau), []
        for lobe in range(lobes):
            swell = self.between(0.9, 1.1)
            for share, reach in ((0, 0.8), (0.2, 0.95 * swell), (0.5, swell), (0.8, 0.95 * swell)):
                turn = start + math.tau * (lobe + share) / lobes
                reach *= radius
                points.append((x + reach * math.cos(turn), y + reach * squash * math.sin(turn)))
        return points


def oval(x: float, y: float, across: float, down: float) -> Path:
    steps = 8 if across < 2.5 else 16
    turns = (math.tau * step / steps for step in range(steps))
    return [(x + across * math.cos(turn), y + down * math.sin(turn)) for turn in turns]


def box(left: float, top: float, right: float, bottom: float) -> Path:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def curve(*controls: Point, steps: int = 7) -> list[Point]:
    """Points along the Bezier curve with these control points."""
    degree = len(controls) - 1
    points = []
    for step in range(steps + 1):
        t = step / steps
        x = y = 0.0
        for index, (control_x, control_y) in enumerate(controls):
            weight = math.comb(degree, index) * t**index * (1 - t) ** (degree - index)
            x, y = x + weight * control_x, y + weight * control_y
        points.append((x, y))
    return points


def towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def moved(points: Path, x: float, y: float) -> list[Point]:
    return [(a + x, b + y) for a, b in points]
