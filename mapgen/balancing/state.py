"""A world's graph in a form that is quick to change, measure and change back.

Sites are indexes into `world.provinces`.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from mapgen.balancing.request import Move, Search
from mapgen.balancing.territories import Territories, members
from mapgen.fairness.graph import ALWAYS, USUALLY, Link, Site, link
from mapgen.fairness.worlds import move_graph
from mapgen.geometry.triangulation import Triangulation
from mapgen.model.kinds import BorderKind, Medium, Terrain
from mapgen.model.parts import Connection
from mapgen.model.plane import Plane
from mapgen.model.world import World

PLAINEST = {Medium.LAND: Terrain.PLAINS, Medium.SEA: Terrain.SEA, Medium.WALL: Terrain.WALL}


def _flippable(plane: Plane, search: Search) -> Callable[[Connection], bool]:
    # A lattice without diagonals wants its graph left as it is, and so does a free coast.
    is_lattice = any(p.cell for p in plane.provinces) and any(c.diagonal for c in plane.connections)
    flips_sides = bool(search.moves & Move.SIDE_FLIPS) and is_lattice

    def may_flip(connection: Connection) -> bool:
        in_scope = search.reaches(connection.a) or search.reaches(connection.b)
        return bool(search.moves & Move.FLIPS) and in_scope and (connection.diagonal or flips_sides)

    return may_flip


class SearchState:
    """A change is any number of edits, followed by `relabel`, and then by `keep` or `undo`."""

    def __init__(self, world: World, search: Search) -> None:
        self.graph = move_graph(world)
        self.meshes: list[Triangulation] = []
        """For each site, that of its plane."""
        for plane in world.planes:
            mesh = Triangulation(plane, len(self.meshes), _flippable(plane, search))
            self.meshes += [mesh] * len(plane.provinces)
        self.first_borders, self.first_sites = dict(self.graph.borders), list(self.graph.sites)
        by_medium = {
            m: {n for n, s in enumerate(self.first_sites) if s.medium is m} for m in Medium
        }
        self.first_of_its_medium = [by_medium[site.medium] for site in self.first_sites]
        """For each site, all that had its medium at first."""
        self.changed_borders: set[Link] = set()
        """Those that are new, or of another kind than at first."""
        self.changed_sites: set[int] = set()
        """Those of another medium than at first."""
        self.open = Territories(self.graph, ALWAYS)
        self.watched = [self.open]
        self.drift: dict[BorderKind | Medium, int] = dict.fromkeys([*BorderKind, *Medium], 0)
        """How many more borders of each kind, and sites of each medium, there are than at first."""
        self.edited: list[Link] = []
        """The borders and gates of the change that is under way."""
        self.turned: list[int] = []
        self._undoings: list[Callable[[], object]] = []
        self._kept = 0

    def watch_shut(self) -> None:
        """From now on, also keep track of who is nearest with rivers and passes shut."""
        self.watched.append(Territories(self.graph, USUALLY))

    @property
    def watches_shut(self) -> bool:
        return len(self.watched) > 1

    @property
    def change_count(self) -> int:
        return len(self.changed_borders) + len(self.changed_sites)

    def set_border(self, ends: Link, kind: BorderKind | None) -> None:
        before = self.graph.borders.pop(ends, None)
        self._undoings.append(partial(self.set_border, ends, before))
        if before:
            self.drift[before] -= 1
        if kind:
            self.graph.borders[ends] = kind
            self.drift[kind] += 1
        if kind and kind != self.first_borders.get(ends):
            self.changed_borders.add(ends)
        else:
            self.changed_borders.discard(ends)
        self._refresh(ends)

    def flip(self, ends: Link) -> Link:
        """Returns the other diagonal, which starts out open."""
        self.set_border(ends, None)
        mesh = self.meshes[ends[0]]
        flipped = mesh.flip(*ends)
        self._undoings.append(partial(mesh.flip, *flipped))
        self.set_border(flipped, BorderKind.OPEN)
        return flipped

    def set_medium(self, site: int, medium: Medium) -> None:
        before = self.graph.sites[site]
        self._put_site(site, replace(before, medium=medium, traits=(PLAINEST[medium],)))

    def _put_site(self, site: int, about: Site) -> None:
        before, self.graph.sites[site] = self.graph.sites[site], about
        self._undoings.append(partial(self._put_site, site, before))
        self.drift[before.medium] -= 1
        self.drift[about.medium] += 1
        if about.medium is self.first_sites[site].medium:
            self.changed_sites.discard(site)
        else:
            self.changed_sites.add(site)
        self.turned.append(site)
        for other in list(self.graph.touching[site]):
            self._refresh(link(site, other))

    def move_start(self, start: int, site: int) -> None:
        """Too much changes for `relabel`: call `label`, and take it back with `return_to`."""
        before = self.graph.starts[start]
        self._undoings.append(partial(self.move_start, start, before.site))
        self.graph.starts[start] = replace(before, site=site)
        for territories in self.watched:
            territories.capitals[start] = site

    def toggle_gate(self, ends: Link) -> None:
        self.graph.gates ^= {ends}
        self._undoings.append(partial(self.toggle_gate, ends))
        self._refresh(ends)

    def _refresh(self, ends: Link) -> None:
        (a, b), touching = ends, self.graph.touching
        if (ends in self.graph.borders or ends in self.graph.gates) != (b in touching[a]):
            touching[a] ^= {b}
            touching[b] ^= {a}
        self.edited.append(ends)
        crossing = self.graph.crossing(ends)
        for territories in self.watched:
            territories.refresh(a, b, crossing)

    def is_whole(self) -> bool:
        """The change parted no land and no sea, and with borders shut left none to nobody."""
        for territories in self.watched:
            parted = set(territories.parted).difference(self.turned)
            if parted and not territories.are_joined(parted):
                if territories is self.open:
                    return False
                capitals = set(territories.capitals).difference(self.graph.voyages)
                if not all(territories.leads_to(site, capitals) for site in parted):
                    return False
        return True

    def relabel(self) -> set[int]:
        """Returns the starts whose ring, reach or territory the change may have altered."""
        starts = self._starts_beside_the_change()
        self._update_voyages()
        for territories in self.watched:
            starts |= territories.relabel(self.turned)
        return starts | self._starts_beside_the_change()

    def _update_voyages(self) -> None:
        for capital in self.graph.voyages:
            landings = self.graph.voyages[capital] = self.graph.landings(capital)
            for territories in self.watched:
                territories.sail(territories.capitals.index(capital), landings)

    def _starts_beside_the_change(self) -> set[int]:
        distance, claimants, near = self.open.distance, self.open.claimants, 0
        for ends in self.edited:
            for site in ends:
                if distance[site] <= 1:
                    near |= claimants[site]
        return set(members(near))

    def keep(self) -> None:
        self._kept = len(self._undoings)
        self.edited, self.turned = [], []
        for territories in self.watched:
            territories.keep()

    def undo(self) -> None:
        if len(self._undoings) > self._kept:
            self._unwind(self._kept)
            for territories in self.watched:
                territories.restore()

    def bookmark(self) -> int:
        return self._kept

    def return_to(self, bookmark: int) -> None:
        if len(self._undoings) > bookmark:
            self._unwind(bookmark)
            self.label()

    def label(self) -> None:
        for territories in self.watched:
            territories.label()

    def _unwind(self, length: int) -> None:
        for undoing in self._undoings[length:][::-1]:
            undoing()
        self._update_voyages()
        del self._undoings[length:]
        self._kept, self.edited, self.turned = length, [], []
