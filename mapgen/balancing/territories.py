"""Who is nearest to each site, kept up to date while single moves open and close."""

from collections import Counter
from functools import cache
from itertools import count

from mapgen.fairness.figures import FRONT_SLACK
from mapgen.fairness.graph import Closed, MoveGraph
from mapgen.model.kinds import BorderKind

UNREACHED = 10_000
FURTHEST_SLACK = 4


@cache
def members(mask: int) -> tuple[int, ...]:
    """The starts in a bit mask."""
    return tuple(start for start in range(mask.bit_length()) if mask >> start & 1)


def step_from(moves: list[set[int]], sites: set[int]) -> set[int]:
    """Where one move leads from any of these sites."""
    return set().union(*map(moves.__getitem__, sites))


class Territories:
    """The quick form of `fairness.tables.Distances`, which the tests hold it to."""

    def __init__(self, graph: MoveGraph, closed: Closed) -> None:
        self.graph, self.closed = graph, closed
        self.capitals = [start.site for start in graph.starts]
        self.moves = [graph.moves_from(site, closed) for site in range(len(graph.sites))]
        self.landings: dict[int, int] = {}
        """For each site that islanders sail to, those starts."""
        for start, capital in enumerate(self.capitals):
            for site in graph.voyages.get(capital, ()):
                self.landings[site] = self.landings.get(site, 0) | 1 << start
        self.changed: list[int] = []
        """The ends of the moves that opened or closed since `keep`."""
        self.parted: list[int] = []
        """Of those, the ends of the ones that closed."""
        self._old_labels: dict[int, tuple[int, int]] = {}
        self._old_territories: dict[int, float] = {}
        self.label()

    def label(self) -> None:
        """Work out every site's distance and claimants afresh."""
        self.distance = distance = [UNREACHED] * len(self.moves)
        """Moves to the nearest start."""
        self.claimants = claimants = [0] * len(self.moves)
        """The starts that are that near, as a bit mask."""
        for start, site in enumerate(self.capitals):
            distance[site], claimants[site] = 0, 1 << start
        queue = list(self.capitals)
        for site in queue:
            mask, onward = claimants[site], distance[site] + 1
            for other in self.moves[site]:
                if distance[other] >= onward:
                    if distance[other] == UNREACHED:
                        distance[other] = onward
                        queue.append(other)
                    claimants[other] |= mask
        self.recount()
        self.keep()

    def recount(self) -> None:
        """Sum the territories afresh, without the rounding errors that changes have left."""
        self.territory = [0.0] * len(self.capitals)
        for mask, sites in Counter(self.claimants).items():
            for start in (owners := members(mask)):
                self.territory[start] += sites / len(owners)

    def refresh(self, a: int, b: int, kind: BorderKind | None) -> None:
        """Bring the move between two sites into line with what an army would cross there."""
        is_open = kind is not None and kind not in self.closed
        if is_open == (b in self.moves[a]):
            return
        self.changed += (a, b)
        if is_open:
            self.moves[a].add(b)
            self.moves[b].add(a)
        else:
            self.moves[a].discard(b)
            self.moves[b].discard(a)
            self.parted += (a, b)

    def sail(self, start: int, landings: set[int]) -> None:
        """Give an islander the voyages that it has now."""
        for site in self.moves[self.capitals[start]] ^ landings:
            self.landings[site] = self.landings.get(site, 0) ^ 1 << start
            self.changed.append(site)
        self.moves[self.capitals[start]] = set(landings)

    def relabel(self, first: list[int]) -> set[int]:
        """Update the labels outward from what changed. Returns whose territories did.

        `first` are sites whose labels mean nothing any more. No other site may have been cut off
        from all starts.
        """
        distance, claimants, moves = self.distance, self.claimants, self.moves
        queue = first + self.changed
        for site in queue:
            if not distance[site]:
                continue
            owners = self.landings.get(site, 0)
            best = 0 if owners else UNREACHED - 1
            for other in moves[site]:
                if (away := distance[other]) < best:
                    best, owners = away, claimants[other]
                elif away == best:
                    owners |= claimants[other]
            if best + 1 != distance[site] or owners != claimants[site]:
                self._old_labels.setdefault(site, (distance[site], claimants[site]))
                beyond = min(best + 1, distance[site])
                distance[site], claimants[site] = best + 1, owners
                queue += [other for other in moves[site] if distance[other] > beyond]
        for site, (_, before) in self._old_labels.items():
            for mask, sign in ((before, -1), (claimants[site], 1)):
                for start in (sharers := members(mask)):
                    self._old_territories.setdefault(start, self.territory[start])
                    self.territory[start] += sign / len(sharers)
        return set(self._old_territories)

    def keep(self) -> None:
        self.changed, self.parted = [], []
        self._old_labels, self._old_territories = {}, {}

    def restore(self) -> None:
        """Take back `relabel`."""
        for site, label in self._old_labels.items():
            self.distance[site], self.claimants[site] = label
        for start, territory in self._old_territories.items():
            self.territory[start] = territory
        self.keep()

    def leads_to(self, origin: int, goals: set[int]) -> bool:
        """Moves lead from a site to any of the goals."""
        own, other = ({origin}, {origin}), (set(goals), set(goals))
        # From both ends, the narrower first: a small piece that is cut off is soon gone through.
        while own[0].isdisjoint(other[1]):
            if len(other[0]) < len(own[0]):
                own, other = other, own
            rim, seen = own
            if not (rim := step_from(self.moves, rim) - seen):
                return False
            seen |= rim
            own = rim, seen
        return True

    def are_joined(self, sites: set[int]) -> bool:
        """Moves lead from one of these sites to all the others."""
        joined = {min(sites)}
        for site in sites:
            if self.moves[site].isdisjoint(joined) and not self.leads_to(site, joined):
                return False
            joined.add(site)
        return True

    def reach(self, start: int) -> int:
        ring = self.moves[self.capitals[start]]
        return len(ring.union(*map(self.moves.__getitem__, ring))) - bool(ring)


def distances_within(moves: list[set[int]], origin: int, most: float) -> dict[int, int]:
    found = {origin: 0}
    for here in (queue := [origin]):
        if found[here] < most:
            for there in moves[here].difference(found):
                found[there] = found[here] + 1
                queue.append(there)
    return found


def nearby_rivals(
    moves: list[set[int]], capital: int, rivals: set[int], wanted: float = 0
) -> tuple[list[int], set[int]]:
    """The moves to each rival that is a front, and the sites whose moves decide those.

    It looks a little further while it has found fewer than are `wanted`.
    """
    layer, seen = {capital}, {capital}
    found: list[int] = []
    for distance in count(1):
        beyond = distance - found[0] if found else 0
        layer = step_from(moves, layer) - seen
        found += [distance] * len(rivals & layer)
        if not layer or beyond >= (FRONT_SLACK if len(found) >= wanted else FURTHEST_SLACK):
            break
        seen |= layer
    return found, seen


def moves_to_all(
    moves: list[set[int]], capital: int, goals: set[int], wanted: int
) -> tuple[float, set[int]]:
    """The moves within which so many of the goals lie, and the sites whose moves decide that."""
    layer, seen, distance = {capital}, {capital}, 0
    while layer and len(goals & seen) < wanted:
        layer = step_from(moves, layer) - seen
        seen |= layer
        distance += 1
    return distance, seen
