"""For the length of one search, widening or narrowing what the balancer may change."""

from collections.abc import Iterator
from contextlib import contextmanager

import networkx as nx

from mapgen.editing.refusals import ends
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.world import World

Place = tuple[int, int | tuple[int, int]]
"""A plane's index, and a province's id or a connection's ends. It outlasts a copy of the world."""


@contextmanager
def sides_loosened(world: World) -> Iterator[None]:
    """A lattice without diagonals wants its graph left as it is, and so does a free coast."""
    sides: set[Place] = {
        (index, ends(connection))
        for index, plane in enumerate(world.planes)
        if any(each.cell for each in plane.provinces)
        if any(each.diagonal for each in plane.connections)
        for connection in plane.connections
        if not connection.diagonal
    }
    with _switched_on(world, sides, "diagonal"):
        yield


@contextmanager
def fenced(world: World, steps: int) -> Iterator[None]:
    """Pin all that lies over so many steps from what a hand has pinned."""
    far: set[Place] = {
        (index, key) for index, plane in enumerate(world.planes) for key in _far_in(plane, steps)
    }
    with _switched_on(world, far, "pinned"):
        yield


def _far_in(plane: Plane, steps: int) -> Iterator[int | tuple[int, int]]:
    pins = {each.id for each in plane.provinces if each.pinned}
    pins.update(*(ends(each) for each in plane.connections if each.pinned))
    near = set(nx.multi_source_dijkstra_path_length(plane.graph, pins, steps) if pins else ())
    yield from (ends(each) for each in plane.connections if near.isdisjoint(ends(each)))
    reached = near | nx.node_boundary(plane.graph, near)
    # A pin on a capital would tell the balancer that a hand had placed it.
    yield from (p.id for p in plane.provinces if p.id not in reached and p.start is None)


@contextmanager
def _switched_on(world: World, places: set[Place], flag: str) -> Iterator[None]:
    def switch(is_on: bool) -> None:
        for place, part in _parts(world):
            if place in places:
                setattr(part, flag, is_on)

    switch(True)
    yield
    switch(False)


def _parts(world: World) -> Iterator[tuple[Place, Province | Connection]]:
    for index, plane in enumerate(world.planes):
        yield from (((index, each.id), each) for each in plane.provinces)
        yield from (((index, ends(each)), each) for each in plane.connections)
