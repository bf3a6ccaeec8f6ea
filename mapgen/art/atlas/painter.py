"""An atlas as a raster."""

import numpy as np
import shapely
from PIL import Image

from mapgen.art.atlas.description import BAND_STEPS, Area, Atlas, Figure, PlacedLabel
from mapgen.art.painters.coverage import cover
from mapgen.art.painters.lettering import Word, coloured, words_mask
from mapgen.art.painters.stamps import stamp_of
from mapgen.art.scene.description import Stroke, Strokes
from mapgen.art.scene.palette import Palette
from mapgen.geometry.fields import Box
from mapgen.model.decorations import Shape
from mapgen.model.torus import Points, Torus


def paint_atlas(atlas: Atlas, winter: bool = False) -> Image.Image:
    painter = _Painter(atlas, _painting(atlas, winter), Palette(atlas.art.theme, winter))
    for strokes in atlas.frontiers:
        painter.strokes(strokes)
    for mark in atlas.marks:
        painter.figure(mark)
    for label in atlas.labels:
        painter.label(label)
    for figure in atlas.furniture:
        painter.figure(figure)
    return painter.image


def _painting(atlas: Atlas, winter: bool) -> Image.Image:
    """The page's part of the painting, with the tints on its ground."""
    art, page = atlas.art, atlas.page
    tints = [shape for area in atlas.areas for shape in _on_ground(area, page.box)]
    if tints or atlas.scene is not art.scene:
        art = art.showing(atlas.scene, [*tints, *art.plane.decorations])
    if page.box != (0, 0, *page.torus.size):
        return art.paint_cropped(winter, page.size, page.box)
    if page.zoom > 1:
        return art.paint_enlarged(winter, page.size)
    painted = art.painted(winter)
    if page.size != painted.size:
        painted = painted.resize(page.size, Image.Resampling.HAMMING)
    return painted.convert("RGB")


def _on_ground(area: Area, box: Box) -> list[Shape]:
    """Cut at the page's edge, or what lies beyond a seam would be tinted twice."""
    whole = shapely.MultiPolygon([(outline, holes) for outline, *holes in area.polygons])
    shapes = []
    for piece in shapely.get_parts(shapely.clip_by_rect(whole, *box)):
        if isinstance(piece, shapely.Polygon) and not piece.is_empty:
            outline, *holes = (_points(ring) for ring in shapely.get_rings(piece))
            fill = Shape(outline, area.colour, opacity=area.opacity, holes=holes, on_ground=True)
            shapes.append(fill)
    for share, opacity in BAND_STEPS:
        width = share * area.band
        rough = whole.simplify(width / 20, preserve_topology=False)
        middle = rough.buffer(-width / 2, quad_segs=2).simplify(width / 16).boundary
        for line in shapely.get_parts(shapely.clip_by_rect(middle, *box)):
            if line.length:
                points = _points(line)
                shapes.append(Shape(points, None, area.edge, width, False, opacity, on_ground=True))
    return shapes


def _points(line: shapely.LineString) -> list[list[float]]:
    points: list[list[float]] = shapely.get_coordinates(line).tolist()
    return points


class _Painter:
    def __init__(self, atlas: Atlas, image: Image.Image, palette: Palette) -> None:
        self.image, self.palette, self.font = image, palette, atlas.art.font
        self.corner, self.zoom = atlas.page.corner, atlas.page.zoom

    def _in_picture(self, points: Points) -> Points:
        return (points - self.corner) * self.zoom

    def strokes(self, strokes: Strokes) -> None:
        zoom, (width, height) = self.zoom, self.image.size
        lines = [Stroke(self._in_picture(each.points), each.width * zoom) for each in strokes.lines]
        dash = strokes.dash and (strokes.dash[0] * zoom, strokes.dash[1] * zoom)
        coverage = cover(lines, Torus(width, height, False, False), dash)
        mask = np.zeros(width * height, dtype=np.uint8)
        mask[coverage.pixels] = coverage.shades * (255 * strokes.tint.opacity / 8)
        colour = self.palette.rgb(strokes.tint)
        self.image.paste(colour, mask=Image.fromarray(mask.reshape(height, width)))

    def figure(self, figure: Figure) -> None:
        left, top = self.corner.tolist()
        for drawing in figure.drawings:
            moved = [m._replace(points=[(x - left, y - top) for x, y in m.points]) for m in drawing]
            stamp = stamp_of(moved, self.zoom, 4 if self.image.width < 3000 or figure.town else 2)
            image = stamp.coloured(self.palette)
            self.image.paste(image, (stamp.left, stamp.top), image)
        for label in figure.labels:
            self.label(label)

    def label(self, label: PlacedLabel) -> None:
        size, (face, colour, halo, _, wider) = label.size * self.zoom, label.style
        if size < 1:  # a long title on a thumbnail
            return
        middles = self._in_picture(np.array([word[1:3] for word in label.words])).tolist()
        words = [Word(w.text, x, y, w.turn) for w, (x, y) in zip(label.words, middles, strict=True)]
        mask, left, top = words_mask(words, size, self.font, face)
        rgb = self.palette.rgb
        image = coloured(
            mask, wider * size, rgb(colour), halo and rgb(halo), halo.opacity if halo else 1
        )
        self.image.paste(image, (left, top), image)
