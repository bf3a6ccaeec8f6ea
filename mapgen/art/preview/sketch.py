"""A quick diagram of a plane, at whatever stage it has reached."""

import numpy as np
from PIL import Image, ImageDraw

from mapgen.art.painters.lettering import write
from mapgen.art.scene.palette import Palette, Rgb, Tint
from mapgen.art.theme import load_theme
from mapgen.model.decorations import Label
from mapgen.model.kinds import BorderKind
from mapgen.model.outlines import BrokenOutline
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

_LONGEST_SIDE = 1536
_KINDS = {
    BorderKind.RIVER: (20, 90, 220),
    BorderKind.BRIDGE: (0, 200, 230),
    BorderKind.PASS: (220, 130, 30),
    BorderKind.CLIFF: (20, 20, 20),
    BorderKind.ROAD: (250, 245, 225),
}
_START, _THRONE, _GATE = (200, 30, 30), (250, 200, 20), (150, 50, 200)


class _Diagram:
    """A reduced picture on which everything is repeated across the seams."""

    def __init__(self, plane: Plane, ground: Rgb) -> None:
        self.torus = plane.torus
        self.scale = min(_LONGEST_SIDE / max(self.torus.size), 1)
        width, height = (max(round(side * self.scale), 1) for side in self.torus.size)
        self.image = Image.new("RGB", (width, height), ground)
        self.draw = ImageDraw.Draw(self.image)

    def copies(self, points: Points) -> list[list[float]]:
        shifts = self.torus.ghosts(points, 8)
        return [((points + shift) * self.scale).ravel().tolist() for shift in shifts]

    def line(self, points: Points, colour: Rgb, width: int) -> None:
        for copy in self.copies(points):
            self.draw.line(copy, colour, width)

    def fill(self, points: Points, colour: Rgb) -> None:
        for copy in self.copies(points):
            self.draw.polygon(copy, colour)

    def disc(self, centre: Points, radius: float, colour: Rgb, rim: Rgb) -> None:
        for copy in self.copies(np.array([centre - radius, centre + radius])):
            self.draw.ellipse(copy, colour, rim)


def sketch(world: World, plane: Plane) -> Image.Image:
    """Provinces by terrain and id, their connections, and their borders once there are any."""
    palette = Palette(load_theme("flat"))
    ink = palette.rgb("ink")
    diagram = _Diagram(plane, palette.rgb(Tint("paper", -0.12)))
    for province in plane.provinces:
        try:
            diagram.fill(plane.polygon(province), palette.rgb(province.terrain))
        except BrokenOutline:
            continue  # not tessellated yet, or the very fault that the trace is to show
    for connection in plane.connections:
        link = connection.a.centre + np.array([(0, 0), plane.step(connection.a, connection)])
        diagram.line(link, palette.rgb(Tint("paper", -0.4)), 1)
        if connection.border:
            diagram.line(connection.border.line, ink, 1)
        if connection.kind in _KINDS:
            on_border = connection.border if connection.kind != BorderKind.ROAD else None
            diagram.line(on_border.line if on_border else link, _KINDS[connection.kind], 4)
    for province in plane.provinces:
        radius = plane.pitch / 8
        marks = {_GATE: province.gate is not None, _THRONE: province.throne}
        for colour, applies in (marks | {_START: province.start is not None}).items():
            if applies:
                diagram.disc(province.centre, radius * 1.45, colour, ink)
        diagram.disc(province.centre, radius, palette.rgb(province.terrain), ink)
        at = (province.x * diagram.scale, province.y * diagram.scale)
        write(diagram.image, at, str(province.id), 10, ink, palette.rgb("paper"))
    for decoration in plane.decorations:
        if isinstance(decoration, Label):
            at = (decoration.at[0] * diagram.scale, decoration.at[1] * diagram.scale)
            write(diagram.image, at, decoration.text, 12, palette.rgb(decoration.colour))
        else:
            points = list(decoration.points)
            if decoration.closed:
                points.append(points[0])
            diagram.line(np.array(points), palette.rgb(decoration.stroke or "ink"), 1)
    return diagram.image
