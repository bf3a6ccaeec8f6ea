"""The towns' ranks and marks."""

import math
from typing import NamedTuple

import numpy as np

from mapgen.art.scene.palette import Tint
from mapgen.art.scene.pen import Drawing, Mark, Path
from mapgen.model.places import Town
from mapgen.model.plane import Plane
from mapgen.model.torus import Points


class Rank(NamedTuple):
    name: str
    radius: float
    """Of its mark, in points like the size of its label."""
    size: float


CAPITAL = Rank("capital", 6.2, 15)
CITY = Rank("city", 4.4, 13)
TOWN = Rank("town", 3.3, 11.5)
VILLAGE = Rank("village", 2.5, 10.5)
_SHARES = ((0.2, CITY), (0.6, TOWN), (1, VILLAGE))  # of the other towns, the largest first
_INK, _PAPER, _RED, _BLUE = Tint("ink"), Tint("paper"), Tint("#b5301f"), Tint("#2f7fd0")


def ranked(plane: Plane) -> dict[Town, Rank]:
    """The most important first."""
    capitals = {country.capital for country in plane.countries}
    towns = sorted(plane.towns, key=lambda town: -town.population)
    ranks = {town: CAPITAL for town in towns if town in capitals}
    others = [town for town in towns if town not in capitals]
    populations = -np.array([town.population for town in others])
    for town in others:
        larger = np.searchsorted(populations, -town.population) / len(others)
        ranks[town] = next(rank for share, rank in _SHARES if larger < share)
    return ranks


def mark_radius(rank: Rank, port: bool) -> float:
    """In points, with its outline."""
    return rank.radius * (1.25 if port else 1) + 0.6


def town_mark(at: Points, rank: Rank, port: bool, point: float) -> Drawing:
    """A circle, or for a port a diamond. A city's has a dot in it, and a capital's a star."""
    radius, corners = mark_radius(rank, port) * point, 4 if port else 24
    rim = (1.5 if port else 1.1) * point
    fill = _RED if rank is CAPITAL else _BLUE if port else _PAPER
    marks = [
        Mark(polygon(at, [radius], corners), _INK),
        Mark(polygon(at, [radius - rim], corners), fill),
    ]
    if rank is CAPITAL:
        marks.append(Mark(polygon(at, [4.9 * point, 2 * point], 10), _PAPER))
    elif rank is CITY:
        marks.append(Mark(polygon(at, [1.9 * point], 16), _PAPER if port else _INK))
    return marks


def polygon(middle: Points, radii: list[float], corners: int) -> Path:
    """With a corner at the top. The corners take the radii in turn."""
    x, y = map(float, middle)
    return [
        (x + radius * math.sin(turn), y - radius * math.cos(turn))
        for index in range(corners)
        for radius, turn in [(radii[index % len(radii)], math.tau * index / corners)]
    ]
