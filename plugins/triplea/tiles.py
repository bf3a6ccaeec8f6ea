"""The picture in two layers, between which the engine fills land with its owner's colour."""

from collections.abc import Iterator

import numpy as np
import shapely
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from mapgen import BorderKind, Plane

TILE = 256
_INNER_OPACITY, _BORDER_OPACITY = 0.6, 0.22
_BORDER_BAND = 9  # pixels over which the owner's colour fades
_CLIFF_STROKES = (("#fbf4df", 10), ("#17120e", 6))  # colours and widths
_MINIMAP_SIZE = (260, 200)


def mark_cliffs(picture: Image.Image, plane: Plane) -> None:
    """A player must see at a glance which borders are no links."""
    pen, scale = ImageDraw.Draw(picture), np.divide(picture.size, plane.torus.size)
    cliffs = [
        shapely.get_coordinates(shapely.LineString(each.border.line).simplify(1))
        for each in plane.connections
        if each.kind == BorderKind.CLIFF and each.border
    ]
    lines = [(line + shift) * scale for line in cliffs for shift in plane.torus.ghosts(line)]
    for colour, width in _CLIFF_STROKES:
        for line in lines:
            pen.line(line.ravel().tolist(), colour, width, joint="curve")
            for end in line[[0, -1]]:
                pen.circle(tuple(end), width / 2 - 0.5, colour)


def relief(
    picture: Image.Image, land: list[list[shapely.Polygon]], painted_land: Image.Image
) -> Image.Image:
    """The upper layer: the picture, which lets the owner's colour through, most along borders.

    It is opaque on water and along the edges, where the engine outlines each part of a territory.
    """
    is_land, borders = Image.new("L", picture.size), Image.new("L", picture.size)
    picture_edge = shapely.box(0, 0, *picture.size).exterior
    for part in (part for parts in land for part in parts):
        ImageDraw.Draw(is_land).polygon(part.exterior.coords, 255)
        for line in shapely.get_parts(shapely.line_merge(part.exterior - picture_edge)):
            ImageDraw.Draw(borders).line(line.coords, 255, _BORDER_BAND + 4, joint="curve")
    nearness = borders.filter(ImageFilter.GaussianBlur(_BORDER_BAND / 2))
    levels = np.linspace(255 * _INNER_OPACITY, 255 * _BORDER_OPACITY, 256).round().astype(int)
    opacity = Image.new("L", picture.size, 255)
    opacity.paste(
        nearness.point(levels.tolist()), mask=ImageChops.darker(is_land, painted_land.convert("L"))
    )
    ImageDraw.Draw(opacity).line([(0, picture.height), (0, 0), (picture.width, 0)], 255)
    layer = picture.copy()
    layer.putalpha(opacity)
    return layer


def cut(picture: Image.Image) -> Iterator[tuple[str, Image.Image]]:
    """Each tile, with its name."""
    for column, left in enumerate(range(0, picture.width, TILE)):
        for row, top in enumerate(range(0, picture.height, TILE)):
            right, bottom = min(left + TILE, picture.width), min(top + TILE, picture.height)
            yield f"{column}_{row}", picture.crop((left, top, right, bottom))


def minimap(picture: Image.Image) -> Image.Image:
    small = picture.copy()
    small.thumbnail(_MINIMAP_SIZE)
    return small
