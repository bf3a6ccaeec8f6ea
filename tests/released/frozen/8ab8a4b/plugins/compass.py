"""A decoration: what a stage draws appears in the SVG and in the game's picture alike."""

import math

from pydantic import Field

from mapgen import Label, Options, Random, Shape, Triangle, World, stage

COLOUR = "^#[0-9a-fA-F]{6}$"


class CompassOptions(Options):
    radius: float = Field(0.42, ge=0.1, le=2)
    """From the middle to the north tip, in provinces."""
    ink: str = Field("#2b2118", pattern=COLOUR)
    """The colour of the lines and of the shaded halves."""
    paper: str = Field("#f4e9c9", pattern=COLOUR)
    """The colour of the lit halves."""


@stage("style", requires=["graph"])
def compass(world: World, options: CompassOptions, rng: Random) -> World:
    """Draw a compass rose on open water, or else far from the capitals."""
    plane, ink, paper = world.surface, options.ink, options.paper
    radius = options.radius * plane.pitch

    def openness(triangle: Triangle) -> tuple[bool, int, float]:
        middle = triangle.points.mean(axis=0)
        uncut = min(*middle, *(plane.torus.size - middle)) > 1.4 * radius
        water = sum(province.terrain.is_water for province in triangle.provinces)
        return uncut, water, min(plane.torus.distance(middle, c.centre) for c in world.starts)

    # Where three provinces meet, it hides nobody's flag.
    x, y = max(plane.triangles(), key=openness).points.mean(axis=0)

    def toward(eighths: float, length: float) -> tuple[float, float]:
        turn = eighths * math.tau / 8
        return x + length * radius * math.sin(turn), y - length * radius * math.cos(turn)

    plane.draw(Shape.circle((x, y), 0.7 * radius, fill=paper, stroke=ink, opacity=0.55))
    for point in (1, 3, 5, 7, 0, 2, 4, 6):
        tip = toward(point, 0.62 if point % 2 else 1)
        for side, fill in ((-1, paper), (1, ink)):
            plane.draw(Shape([(x, y), tip, toward(point + side, 0.2)], fill, ink, width=1))
    plane.draw(Label("N", toward(0, 1.2), size=min(max(0.34 * radius, 4), 200), colour=ink))
    return world
