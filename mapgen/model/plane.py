"""One picture's worth of provinces, and the graph that joins them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

import networkx as nx
import numpy as np
import shapely
from numpy.typing import NDArray

from mapgen.model import outlines
from mapgen.model.decorations import Label, Shape
from mapgen.model.ground import Ground
from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Connection, Lattice, Province, Triangle
from mapgen.model.places import COUNTRY, Lane, Place, Region, River, Road, Town
from mapgen.model.torus import Offset, Points, Torus

_LANE_BOW = 0.08  # of its length, so that lanes in one line can be told apart


@dataclass(eq=False, repr=False)
class Plane:
    torus: Torus
    underground: bool = False
    lattice: Lattice | None = None
    decorations: list[Shape | Label] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)
    ground: Ground | None = None
    provinces: list[Province] = field(default_factory=list, init=False)
    graph: Any = field(default_factory=nx.Graph, init=False)
    """A networkx graph of province ids; each edge has its `connection` as an attribute."""
    regions: list[Region] = field(default_factory=list, init=False)
    towns: list[Town] = field(default_factory=list, init=False)
    rivers: list[River] = field(default_factory=list, init=False)
    roads: list[Road] = field(default_factory=list, init=False)
    lanes: list[Lane] = field(default_factory=list, init=False)

    def __repr__(self) -> str:
        return f"<Plane of {len(self.provinces)} provinces, {self.torus.width}x{self.torus.height}>"

    def add_province(self, x: float, y: float, **fields: Any) -> Province:
        """Add a province whose centre is the pixel nearest to (x, y), wrapped into the picture."""
        x, y = self.torus.wrap([round(x), round(y)])
        province = Province(len(self.provinces), int(x), int(y), **fields)
        self.provinces.append(province)
        self.graph.add_node(province.id)
        return province

    def connect(
        self, a: Province, b: Province, offset: Offset | None = None, **fields: Any
    ) -> Connection:
        """Join two provinces: the shortest way, or to `b`'s copy at `offset`."""
        if a is b or self.graph.has_edge(a.id, b.id):
            raise ValueError(f"provinces {a.id} and {b.id} cannot be connected twice")
        if offset is None:
            beside = a.centre + self.torus.displacement(a.centre, b.centre)
            offset = tuple(np.round((beside - b.centre) / self.torus.size))
        x, y = int(offset[0]), int(offset[1])
        if a.id > b.id:
            a, b, x, y = b, a, -x, -y
        connection = Connection(a, b, (x, y), **fields)
        self.graph.add_edge(a.id, b.id, connection=connection)
        return connection

    def disconnect(self, connection: Connection) -> None:
        self.graph.remove_edge(connection.a.id, connection.b.id)

    def connection(self, a: Province, b: Province) -> Connection | None:
        edge = self.graph.get_edge_data(a.id, b.id)
        return edge["connection"] if edge else None

    @property
    def connections(self) -> list[Connection]:
        """Every connection, in an order that does not depend on how the graph came to be."""
        found = [
            edge["connection"]
            for own, edges in self.graph.adjacency()
            for other, edge in edges.items()
            if own <= other
        ]
        return sorted(found, key=attrgetter("a.id", "b.id"))

    @property
    def links(self) -> list[Connection | Lane]:
        """All that makes two provinces neighbours."""
        return [*self.connections, *self.lanes]

    def link(self, a: Province, b: Province) -> Connection | Lane | None:
        lanes = (lane for lane in self.lanes if {lane.a, lane.b} == {a, b})
        return self.connection(a, b) or next(lanes, None)

    def course(self, lane: Lane) -> Points:
        """Its own line, or else a slight curve that takes the shortest way."""
        if lane.line is not None:
            return np.asarray(lane.line, dtype=float)
        start, end = ((each.x, each.y) for each in lane.ports or (lane.a, lane.b))
        step, share = self.torus.displacement(start, end), np.linspace(0, 1, 33)[:, None]
        aside = step[::-1] * (-1, 1) * _LANE_BOW * 4 * share * (1 - share)
        curve: Points = start + step * share + aside
        return np.where(self.torus.wraps, curve, curve.clip(0, self.torus.size))

    @property
    def places(self) -> list[Place]:
        return [*self.regions, *self.towns, *self.rivers, *self.roads, *self.lanes]

    @property
    def countries(self) -> list[Region]:
        return [region for region in self.regions if region.kind == COUNTRY]

    def remove_towns(self, towns: Iterable[Town]) -> None:
        """With their roads and lanes."""
        gone = set(towns)
        self.towns = [town for town in self.towns if town not in gone]
        self.roads = [road for road in self.roads if gone.isdisjoint((road.a, road.b))]
        self.lanes = [lane for lane in self.lanes if gone.isdisjoint(lane.ports or ())]
        for region in self.regions:
            region.capital = None if region.capital in gone else region.capital

    @property
    def is_drawn(self) -> bool:
        return all(connection.border for connection in self.connections)

    def as_drawn(self) -> "Plane":
        """For the painters: provinces that tile the picture, with a connection on each border."""
        return self

    def in_number_order(self) -> list[Province]:
        """From the bottom row up, and from left to right."""
        return sorted(self.provinces, key=lambda province: (-province.y, province.x))

    def allows_kind(self, link: Connection | Lane) -> bool:
        return link.on_land

    def further_traits(self, province: Province) -> list[str]:
        """Terrains and sizes beside its own. Only imported maps have any."""
        return []

    def neighbours(self, province: Province) -> list[Province]:
        """By a border or a lane."""
        ids = list(self.graph.neighbors(province.id))
        ids += [each.other(province).id for each in self.lanes if province in (each.a, each.b)]
        return [self.provinces[other] for other in sorted(ids)]

    def step(self, province: Province, connection: Connection) -> tuple[int, int]:
        """The vector from a province's centre along one of its connections."""
        a, b, (across, down) = connection.a, connection.b, connection.offset
        x, y = b.x + across * self.torus.width - a.x, b.y + down * self.torus.height - a.y
        return (x, y) if province is a else (-x, -y)

    def around(self, province: Province) -> list[Connection]:
        """A province's connections, clockwise as seen in the picture."""

        def heading(connection: Connection) -> float:
            x, y = self.step(province, connection)
            return math.atan2(y, x)

        return sorted(self._connections_of(province), key=heading)

    def _connections_of(self, province: Province) -> list[Connection]:
        own, graph = province.id, self.graph
        return [graph.get_edge_data(own, other)["connection"] for other in graph.neighbors(own)]

    def distance(self, a: Province, b: Province) -> float:
        """Pixels between two centres, across a seam if that is shorter."""
        return float(self.torus.distance(a.centre, b.centre))

    @property
    def pitch(self) -> float:
        """The side of a square as large as the mean province; of land, where seas are larger."""
        if self.ground:
            return self.ground.pitch
        return math.sqrt(self.torus.width * self.torus.height / len(self.provinces))

    def triangles(self) -> list[Triangle]:
        found = []
        corners: list[int] = []
        for first in self.provinces:
            ring = self.around(first)
            for left, right in zip(ring, ring[1:] + ring[:1], strict=True):
                second, third = left.other(first), right.other(first)
                if second.id < first.id or third.id < first.id:
                    continue
                far = self.connection(second, third)
                (ax, ay), (bx, by) = self.step(first, left), self.step(first, right)
                # On a narrow torus, three linked provinces may instead ring the whole map.
                if far and ax * by > ay * bx and self.step(second, far) == (bx - ax, by - ay):
                    x, y = first.x, first.y
                    corners += (x, y, x + ax, y + ay, x + bx, y + by)
                    found.append(((first, second, third), (left, far, right)))
        points = np.array(corners, dtype=np.float64).reshape(-1, 3, 2)
        return [Triangle(own, at, sides) for (own, sides), at in zip(found, points, strict=True)]

    def flanks(self, connection: Connection) -> list[tuple[Province, Offset]]:
        """The third provinces of the triangles beside a connection, with their offsets from `a`."""
        ring = self.around(connection.a)
        place = ring.index(connection)
        found = []
        for side in dict.fromkeys((ring[place - 1], ring[(place + 1) % len(ring)])):
            third, (x, y) = side.other(connection.a), side.offset_from(connection.a)
            far = self.connection(third, connection.b)
            if far and far.offset_from(third) == (
                connection.offset[0] - x,
                connection.offset[1] - y,
            ):
                found.append((third, (x, y)))
        return found

    def flip(self, connection: Connection) -> Connection:
        """Swap a connection for the other diagonal of its two triangles; that has no border yet."""
        flanks = self.flanks(connection)
        if len(flanks) != 2:
            raise ValueError("only a connection between two triangles can be flipped")
        (c, (cx, cy)), (d, (dx, dy)) = flanks
        flipped = self.connect(c, d, (dx - cx, dy - cy), diagonal=connection.diagonal)
        self.disconnect(connection)
        return flipped

    def border_kinds(self, province: Province) -> set[BorderKind]:
        return {connection.kind for connection in self._connections_of(province)}

    def has_fresh_water(self, province: Province) -> bool:
        return any(kind.has_river for kind in self.border_kinds(province))

    def has_mountains(self, province: Province) -> bool:
        return any(kind.has_mountains for kind in self.border_kinds(province))

    def outline(self, province: Province) -> list[outlines.Piece]:
        """A province's borders, clockwise round its centre, with any stretches of open edge."""
        return outlines.assemble(self.torus, province, self.around(province))

    def rings(self, province: Province) -> list[list[outlines.Piece]]:
        """The outlines of all its pieces, and of their holes."""
        return [self.outline(province)]

    def polygon(self, province: Province) -> Points:
        """A province's shape round its centre, in one piece even where it crosses a seam."""
        return np.concatenate([piece.line[:-1] for piece in self.outline(province)])

    def polygons(self, provinces: Iterable[Province]) -> list[list[Points]]:
        """The shape of a group: for each of its pieces an outline, and then any holes.

        A piece stays whole where it crosses a seam. One that rings the map is cut along a border.
        """
        group, found = self.graph.subgraph(each.id for each in provinces), []
        for members in sorted(nx.connected_components(group), key=min):
            shifts = {min(members): np.zeros(2)}
            for here, there in nx.bfs_edges(group, min(members), sort_neighbors=sorted):
                offset = group.edges[here, there]["connection"].offset_from(self.provinces[here])
                shifts[there] = shifts[here] + self.torus.shift(offset)
            parts = [self.polygon(self.provinces[each]) + shift for each, shift in shifts.items()]
            whole = shapely.orient_polygons(shapely.union_all(list(map(shapely.Polygon, parts))))
            middle = np.reshape(whole.bounds, (2, 2)).mean(axis=0)
            shift = np.round(self.torus.wrap(middle) - middle)
            for piece in shapely.get_parts(whole):
                rings = shapely.get_rings(piece)
                found.append([shapely.get_coordinates(ring)[:-1] + shift for ring in rings])
        return found

    def ownership(self) -> NDArray[np.int16]:
        """The id of the province that owns each pixel, as rows from the top."""
        return outlines.rasterise(self.torus, [self.polygon(each) for each in self.provinces])

    def draw(self, *decorations: Shape | Label) -> None:
        """Add to the picture, above the terrain, in both the SVG and the game's image."""
        self.decorations.extend(decorations)
