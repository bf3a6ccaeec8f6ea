"""A plane of someone else's map: a graph, and beside it a raster that gives the shapes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import shapely
from numpy.typing import NDArray

from mapgen.model.border import Border
from mapgen.model.imported.origin import NOBODY, AsRead, Original, Raster
from mapgen.model.kinds import BorderKind, Size, Terrain
from mapgen.model.outlines import Piece, signed_area
from mapgen.model.parts import Connection, Province
from mapgen.model.places import Lane
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

if TYPE_CHECKING:
    from mapgen.model.imported.tracing import Tracing
SHORTEST_BORDER = 0.04  # of the pitch: a shorter one does not show that two provinces meet
_SMALLEST_PITCH = 24
_TERRAINS = frozenset(Terrain)


@dataclass(eq=False, repr=False, kw_only=True)
class ImportedPlane(Plane):
    """A province's id is its number in the file, less one."""

    original: Original
    as_read: AsRead
    raster: Raster

    @cached_property
    def _typical_side(self) -> float:
        return math.sqrt(np.median(self.raster.areas(len(self.provinces))))

    @property
    def pitch(self) -> float:
        """Of the median province, since a few may have flooded the picture's margins."""
        return max(self._typical_side, super().pitch / 3, _SMALLEST_PITCH)

    @property
    def is_drawn(self) -> bool:
        return True

    def in_number_order(self) -> list[Province]:
        return list(self.provinces)

    def allows_kind(self, link: Connection | Lane) -> bool:
        """The author may have put a barrier in the sea."""
        was_on_land = all(self.as_read.terrains[end].is_land for end in link.ends)
        is_the_authors = not was_on_land and self.as_read.kinds.get(link.ends) == link.kind
        return link.on_land or is_the_authors

    def has_fresh_water(self, province: Province) -> bool:
        had = any(kind.has_river for kind in self._kinds_as_read(province))
        has = super().has_fresh_water(province)
        return has if has != had else "fresh_water" in self.as_read.traits[province.id]

    def has_mountains(self, province: Province) -> bool:
        had = any(kind.has_mountains for kind in self._kinds_as_read(province))
        has = super().has_mountains(province)
        return has if has != had else "mountains" in self.as_read.traits[province.id]

    def _kinds_as_read(self, province: Province) -> set[BorderKind]:
        own, kinds = province.id, self.as_read.kinds
        pairs = ((min(own, other), max(own, other)) for other in self.graph.adj[own])
        return {kinds[ends] for ends in pairs if ends in kinds}

    def further_traits(self, province: Province) -> list[str]:
        traits = self.as_read.traits[province.id]
        further = [
            each for each in traits[1:] if each in _TERRAINS and province.terrain == traits[0]
        ]
        if province.size == Size.SMALL and {Size.SMALL, Size.LARGE} <= set(traits):
            further.append(Size.LARGE.value)
        return further

    @cached_property
    def tracing(self) -> "Tracing":
        from mapgen.model.imported.tracing import trace  # with scipy, which a plain import spares

        centres = np.array([province.centre for province in self.provinces])
        return trace(self.raster, self.torus, centres, self.pitch)

    def trace_borders(self) -> None:
        """Give each connection the longest stretch of border that its provinces share.

        Where they share none that can be seen, a lane takes its place.
        """
        for connection in self.connections:
            arc = self.tracing.longest_arcs.get(connection.ends)
            if not arc or arc.border.length < SHORTEST_BORDER * self.pitch:
                self.disconnect(connection)
                kept = {key: getattr(connection, key) for key in ("kind", "pinned", "data")}
                self.lanes.append(Lane(a=connection.a, b=connection.b, **kept))
            elif not connection.border:
                points, centre = arc.border.points, connection.a.centre
                middle = points[len(points) // 2]
                shift = np.round(centre + self.torus.displacement(centre, middle) - middle)
                connection.border = Border(points + shift)

    def as_drawn(self) -> Plane:
        from mapgen.model.imported.drawn import drawn_plane

        return drawn_plane(self, self.tracing)

    def outline(self, province: Province) -> list[Piece]:
        """Of the piece that holds the centre."""
        owners = self.tracing.owners
        pieces = []
        for arc, line in self.tracing.rings[province.id][0]:
            other = owners[sum(arc.patches) - province.id] if arc else NOBODY
            link = None if other == NOBODY else self.connection(province, self.provinces[other])
            pieces.append(Piece(link, line, False, line))
        return pieces

    def rings(self, province: Province) -> list[list[Piece]]:
        return [
            [Piece(None, line, False, line) for _, line in ring]
            for owner, rings in zip(self.tracing.owners, self.tracing.rings, strict=True)
            if owner == province.id
            for ring in rings
        ]

    def polygon(self, province: Province) -> Points:
        """Without any loop that smoothing tied into a ragged border."""
        points = super().polygon(province)
        if (shape := shapely.Polygon(points)).is_valid:
            return points
        parts = shapely.get_parts(shapely.make_valid(shape, method="structure"))
        largest = max(parts, key=shapely.area, default=None)
        if not isinstance(largest, shapely.Polygon) or largest.is_empty:
            return points
        ring: Points = shapely.get_coordinates(largest.exterior)[:-1]
        return ring if signed_area(ring) > 0 else ring[::-1]

    def polygons(self, provinces: Iterable[Province]) -> list[list[Points]]:
        shapes = [shapely.make_valid(shapely.Polygon(self.polygon(each))) for each in provinces]
        whole = shapely.orient_polygons(shapely.union_all(shapes))
        return [
            [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(piece)]
            for piece in shapely.get_parts(whole)
            if piece.area
        ]

    def ownership(self) -> NDArray[np.int16]:
        """A pixel that nobody owns goes to the nearest province."""
        from mapgen.model.imported.patches import filled

        owners = self.raster.sampled(self.torus.size)
        return filled(owners, owners == NOBODY).clip(min=0)


def imported_planes(world: World) -> list[ImportedPlane]:
    """None for a world that mapgen built."""
    return [plane for plane in world.planes if isinstance(plane, ImportedPlane)]
