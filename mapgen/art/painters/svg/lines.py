"""The strokes of a layer as paths, with an object of its own for each river, road and lane."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np

from mapgen.art.painters.svg import paths
from mapgen.art.painters.svg.document import Document, Element
from mapgen.art.scene.description import Stroke, Strokes
from mapgen.art.scene.palette import Palette, Tint
from mapgen.art.scene.pen import Drawing
from mapgen.model.kinds import Medium
from mapgen.model.places import Lane, Place, Road, ends_of
from mapgen.model.torus import Torus

MEDIUM_NAMES = {Medium.LAND: "land", Medium.SEA: "water", Medium.WALL: "rock"}


def name_of(place: Place) -> str:
    """A road or a lane without a name goes by its ends."""
    if not place.name and isinstance(place, Road | Lane):
        a, b = ends_of(place)
        return f"{a.name} to {b.name}"
    return place.name


class LineWriter:
    def __init__(self, document: Document, torus: Torus, palette: Palette, margin: float) -> None:
        """What comes within `margin` of a seam is drawn on both sides."""
        self.document, self.torus, self.palette, self.margin = document, torus, palette, margin
        self._simplified: dict[bytes, str] = {}

    def paint(self, tint: Tint, width: float | None) -> dict[str, object]:
        """The attributes of a line of this width, or without one of a filled shape."""
        colour, opacity = self.palette.hex(tint), tint.opacity if tint.opacity < 1 else None
        if not width:
            return {"fill": colour, "fill_opacity": opacity}
        line = {"stroke": colour, "stroke_width": round(width, 2), "stroke_opacity": opacity}
        return {"fill": "none", **line}

    def drawing(self, parent: Element, drawing: Drawing) -> None:
        for (tint, width), marks in groupby(drawing, lambda mark: (mark.tint, mark.width)):
            parts = [paths.polyline(mark.points) for mark in marks]
            # Fills stay apart: in one path, opposite windings would cut holes in each other.
            for data in ["".join(parts)] if width else parts:
                self.document.path(parent, data, **self.paint(tint, width))

    def write(self, parent: Element, passes: list[Strokes]) -> None:
        """A place's first strokes are its edge. All edges lie under all places, so ways merge."""
        owned: dict[Place, list[Strokes]] = {}
        for strokes in passes:
            by_place: dict[Place | None, list[Stroke]] = {}
            for line in strokes.lines:
                by_place.setdefault(line.place, []).append(line)
            for place, lines in by_place.items():
                if place:
                    owned.setdefault(place, []).append(strokes._replace(lines=lines))
        for index, strokes in enumerate(passes):
            self._paths(parent, strokes._replace(lines=[s for s in strokes.lines if not s.place]))
            if index == 0 and any(len(own) > 1 for own in owned.values()):
                edges = self.document.group(parent, "Edges")
        # The greatest comes first in the scene, and must lie on top.
        for place, own in reversed(owned.items()):
            name = self.document.unique_id(type(place).__name__.lower())
            group = self.document.group(parent, name_of(place), id=name)
            if len(own) > 1 and self._is_edge(*own[:2]):
                self._edged(edges, group, f"{name}-line", *own[:2])
                own = own[2:]
            for strokes in own:
                self._paths(group, strokes)

    def _is_edge(self, edge: Strokes, inner: Strokes) -> bool:
        """Whether it is the inner strokes, made wider by the same amount everywhere."""
        if len(edge.lines) != len(inner.lines) or edge.dash or len(self._data(inner.lines)) != 1:
            return False
        pairs = list(zip(edge.lines, inner.lines, strict=True))
        if not all(np.array_equal(a.points, b.points) for a, b in pairs):
            return False
        return bool(np.ptp(np.hstack([a.width - b.width for a, b in pairs])) < 0.01)

    def _edged(
        self, edges: Element, group: Element, name: str, edge: Strokes, inner: Strokes
    ) -> None:
        """The edge is a copy of the path, so it follows when the path is edited."""
        ((width, data),) = self._data(inner.lines).items()
        self.document.add(group, "path", data, id=name, **self._limits(inner))
        self.document.set(group, **self.paint(inner.tint, width))
        wider = float(np.max(edge.lines[0].width - inner.lines[0].width))
        paint = self.paint(edge.tint, (width or 0) + wider)
        if not width:
            paint |= self.paint(edge.tint, None)
        self.document.add(edges, "use", f"#{name}", **paint, **self._limits(edge))

    def _paths(self, parent: Element, strokes: Strokes) -> None:
        for width, data in self._data(strokes.lines).items():
            paint = self.paint(strokes.tint, width)
            paint.setdefault("stroke", "none")
            self.document.add(parent, "path", data, **self._limits(strokes), **paint)

    def _limits(self, strokes: Strokes) -> dict[str, object]:
        return {
            "clip_path": strokes.only_on and f"url(#on-{MEDIUM_NAMES[strokes.only_on]})",
            "stroke_dasharray": strokes.dash and "{:.1f} {:.1f}".format(*strokes.dash),
        }

    def _data(self, lines: Iterable[Stroke]) -> dict[float | None, str]:
        """One path for each width, since a path does not darken where it overlaps itself."""
        by_width: dict[float | None, list[str]] = {}
        for line in lines:
            for shift in self.torus.ghosts(line.points, self.margin):
                if isinstance(line.width, np.ndarray):
                    width, data = None, paths.ribbon(line.points + shift, line.width)
                elif line.controls is not None:
                    width, data = line.width, paths.bezier(line.controls + shift)
                else:  # one line is often drawn several times, in other widths and colours
                    points = line.points + shift
                    if (key := points.tobytes()) not in self._simplified:
                        self._simplified[key] = paths.simplified(points)
                    width, data = line.width, self._simplified[key]
                by_width.setdefault(width, []).append(data)
        return {width: "".join(parts) for width, parts in by_width.items()}
