"""An imported plane as the painters need it: shapes that tile it, and a connection on each border.

Each patch is a province here, and what nobody owns is rock.
"""

from dataclasses import dataclass, field, replace

import numpy as np
import shapely
from numpy.typing import NDArray

from mapgen.model.border import Border
from mapgen.model.imported.origin import NOBODY
from mapgen.model.imported.tracing import Arc, Ring, Tracing, points_of
from mapgen.model.kinds import BorderKind, Size, Terrain
from mapgen.model.outlines import Piece
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Points

_BARRED = 0.2  # of the pitch: a longer border without a link would be taken for a way through
# A link has one bridge, gap or road, however many stretches of border it has.
_BESIDE_THE_WAY = {
    BorderKind.BRIDGE: BorderKind.RIVER,
    BorderKind.PASS: BorderKind.CLIFF,
    BorderKind.ROAD: BorderKind.OPEN,
}


@dataclass(eq=False, repr=False, kw_only=True)
class DrawnPlane(Plane):
    real_pitch: float
    borders: list[Connection] = field(default_factory=list)
    outlines: list[list[Piece]] = field(default_factory=list)

    @property
    def pitch(self) -> float:
        return self.real_pitch

    @property
    def connections(self) -> list[Connection]:
        return self.borders

    def outline(self, province: Province) -> list[Piece]:
        return self.outlines[province.id]

    def ownership(self) -> NDArray[np.int16]:
        # Where smoothing made two borders cross, a sliver under their ink gets any number.
        return super().ownership().clip(0, len(self.provinces) - 1)


def drawn_plane(plane: Plane, tracing: Tracing) -> DrawnPlane:
    drawn = DrawnPlane(
        plane.torus, plane.underground, decorations=plane.decorations, real_pitch=plane.pitch
    )
    drawn.provinces = [_province(plane, tracing, patch) for patch in range(len(tracing.owners))]
    drawn.graph.add_nodes_from(range(len(drawn.provinces)))
    lines = _lines_by_side(tracing)
    connections: dict[Arc | None, Connection] = {}
    for arc in tracing.arcs:
        a, b = (drawn.provinces[patch] for patch in arc.patches)
        line, far_line = lines[arc, a.id], lines[arc, b.id]
        x, y = np.round((line[0] - far_line[-1]) / plane.torus.size).astype(int).tolist()
        connections[arc] = Connection(a, b, (x, y), _kind(plane, tracing, arc), Border(line))
        drawn.graph.add_edge(a.id, b.id, connection=connections[arc])
    drawn.borders = list(connections.values())
    drawn.outlines = [_one_outline(rings, connections) for rings in tracing.rings]
    drawn.lanes = plane.lanes
    return drawn


def _province(plane: Plane, tracing: Tracing, patch: int) -> Province:
    owner = tracing.owners[patch]
    if patch == owner:
        return plane.provinces[owner]
    shape = shapely.make_valid(shapely.Polygon(points_of(tracing.rings[patch][0])))
    x, y = shapely.get_coordinates(shape.representative_point())[0].astype(int).tolist()
    if owner == NOBODY:
        return Province(patch, x, y, Terrain.WALL)
    return replace(plane.provinces[owner], id=patch, x=x, y=y, size=Size.SMALL, gate=None)


def _lines_by_side(tracing: Tracing) -> dict[tuple[Arc | None, int], Points]:
    return {
        (arc, patch): line
        for patch, rings in enumerate(tracing.rings)
        for ring in rings
        for arc, line in ring
    }


def _kind(plane: Plane, tracing: Tracing, arc: Arc) -> BorderKind:
    a, b = sorted(tracing.owners[patch] for patch in arc.patches)
    if a == NOBODY:
        return BorderKind.OPEN
    ends = plane.provinces[a], plane.provinces[b]
    if link := plane.connection(*ends):
        if not link.on_land and link.kind != BorderKind.CLIFF:
            return BorderKind.OPEN
        is_the_way = tracing.longest_arcs[a, b] is arc
        return link.kind if is_the_way else _BESIDE_THE_WAY.get(link.kind, link.kind)
    on_land = all(end.terrain.is_land for end in ends)
    is_barred = on_land and arc.border.length > _BARRED * plane.pitch
    return BorderKind.CLIFF if is_barred else BorderKind.OPEN


def _one_outline(rings: list[Ring], connections: dict[Arc | None, Connection]) -> list[Piece]:
    """Each hole hangs on the outline by a cut without width."""

    def cut(start: Points, end: Points) -> Piece:
        line = np.array([start, end])
        return Piece(None, line, False, line)

    outline, *holes = (
        [Piece(connections.get(arc), line, False, line) for arc, line in ring] for ring in rings
    )
    start = outline[0].line[0]
    for hole in holes:
        outline += [cut(start, hole[0].line[0]), *hole, cut(hole[0].line[0], start)]
    return outline if len(outline) > 1 else [*outline, cut(start, start)]
