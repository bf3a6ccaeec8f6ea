"""Rivers and ranges on a state: how they may move, and when they are still sound.

A corner is the three sites of a triangle. A chain runs from corner to corner along borders.
"""

from mapgen.balancing.state import SearchState
from mapgen.fairness.graph import Link, link
from mapgen.model.kinds import BorderKind, Medium

RIVER, RANGE = BorderKind.RIVER, BorderKind.PASS
CHAIN_OF = {RIVER: RIVER, BorderKind.BRIDGE: RIVER, RANGE: RANGE, BorderKind.CLIFF: RANGE}
"""By kind of border, the plainest kind of its chain."""
TWIN = {
    RIVER: BorderKind.BRIDGE,
    BorderKind.BRIDGE: RIVER,
    RANGE: BorderKind.CLIFF,
    BorderKind.CLIFF: RANGE,
}
_SHORTEST, _STRAIGHT_PAST = 2, 3  # in borders


class Chains:
    def __init__(self, state: SearchState) -> None:
        self.state, self.graph = state, state.graph
        self.has_sea = any(site.medium is Medium.SEA for site in state.graph.sites)

    def chain(self, a: int, b: int) -> BorderKind | None:
        return CHAIN_OF.get(self.graph.borders[(a, b) if a < b else (b, a)])

    def onward(self, ends: Link) -> list[list[BorderKind]]:
        """For each end of a border, the chains of the other borders that meet there."""
        a, b = ends
        return [
            list(filter(None, (self.chain(a, third), self.chain(b, third))))
            for third in self.state.meshes[a].flanks(a, b)
        ]

    def continuation(self, ends: Link) -> BorderKind | None:
        """The chain that stops at one end of this border, if nothing lies at its other end."""
        onward = self.onward(ends)
        chains = [chain for corner in onward for chain in corner]
        return chains[0] if len(chains) == 1 and len(onward) == 2 else None

    def is_tip(self, ends: Link) -> bool:
        return any(self.chain(*ends) not in corner for corner in self.onward(ends))

    def is_alone(self, ends: Link) -> bool:
        return all(self.chain(*ends) not in corner for corner in self.onward(ends))

    def curl(self, ends: Link) -> int:
        """How many more sides of these sites a chain hugs than one that runs straight past."""
        borders, touching = self.graph.borders, self.graph.touching
        hugged = (sum(borders.get(link(e, n)) in CHAIN_OF for n in touching[e]) for e in ends)
        return sum(max(sides - _STRAIGHT_PAST, 0) for sides in hugged)

    def bridging(self, ends: Link) -> BorderKind | None:
        """The chain that a border, fresh from a flip, must carry so as not to break it."""
        if not any(onward := self.onward(ends)):
            return None
        flanks, corners = self.state.meshes[ends[0]].flanks(*ends), list(map(set, onward))
        for third, chains in zip(flanks, corners, strict=True):
            if self.graph.sites[third].medium is Medium.SEA and any(RIVER in c for c in corners):
                chains.add(RIVER)
        return min(corners[0] & corners[1], default=None)

    def are_sound(self, edited: list[Link]) -> bool:
        """Every chain at these borders is long enough, and every river has one mouth."""
        near = set()
        for ends in edited:
            if ends in self.graph.borders:
                thirds = self.state.meshes[ends[0]].flanks(*ends)
                near |= {ends, *(link(end, third) for end in ends for third in thirds)}
        while near:
            if chain := self.chain(*(first := near.pop())):
                sides, corners = self._walk(first, chain)
                near -= sides
                if len(sides) < _SHORTEST or len(corners) <= len(sides):  # a stub or a loop
                    return False
                if chain is RIVER and self.has_sea and self._mouths(sides) != 1:
                    return False
        return True

    def _walk(self, first: Link, chain: BorderKind) -> tuple[set[Link], set[frozenset[int]]]:
        mesh, sides, corners = self.state.meshes[first[0]], [first], set()
        for a, b in sides:
            for third in mesh.flanks(a, b):
                if (corner := frozenset((a, b, third))) not in corners:
                    corners.add(corner)
                    onward = (link(a, third), link(b, third))
                    sides += [s for s in onward if self.chain(*s) is chain and s not in sides]
        return set(sides), corners

    def _mouths(self, sides: set[Link]) -> int:
        thirds = (third for side in sides for third in self.state.meshes[side[0]].flanks(*side))
        return sum(self.graph.sites[third].medium is Medium.SEA for third in thirds)
