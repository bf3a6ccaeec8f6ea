"""Who is nearest to each site, kept up to date while single moves open and close."""

from functools import cache
from itertools import count

from mapgen.fairness.figures import FRONT_SLACK
from mapgen.fairness.graph import Closed, MoveGraph

UNREACHED = 10_000
FURTHEST_SLACK = 4


@cache
def members(mask: int) -> tuple[int, ...]:
    """The starts in a bit mask."""
    return tuple(start for start in range(mask.bit_length()) if mask >> start & 1)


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
        self.distance = [UNREACHED] * len(self.moves)
        """Moves to the nearest start."""
        self.claimants = [0] * len(self.moves)
        """The starts that are that near, as a bit mask."""
        self.territory = [0.0] * len(self.capitals)
        for start, site in enumerate(self.capitals):
            self.distance[site], self.claimants[site] = 0, 1 << start
        queue = list(self.capitals)
        for site in queue:
            for start in (owners := members(self.claimants[site])):
                self.territory[start] += 1 / len(owners)
            for other in self.moves[site]:
                if self.distance[other] == UNREACHED:
                    self.distance[other] = self.distance[site] + 1
                    queue.append(other)
                if self.distance[other] > self.distance[site]:
                    self.claimants[other] |= self.claimants[site]
        self.keep()

    def refresh(self, a: int, b: int) -> None:
        """Bring the move between two sites into line with the graph."""
        was_open = b in self.moves[a]
        if self.graph.can_move(a, b, self.closed) != was_open:
            self.moves[a] ^= {b}
            self.moves[b] ^= {a}
            self.changed += (a, b)
            if was_open:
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
                if distance[other] < best:
                    best, owners = distance[other], claimants[other]
                elif distance[other] == best:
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

    def leads_to(self, origin: int, goals: set[int], every: bool) -> bool:
        """Moves lead from a site to any of the goals, or to `every` one."""
        missing = goals - {origin}
        queue, seen = [origin], {origin}
        for site in queue:
            missing -= self.moves[site]
            if not missing or (not every and len(missing) < len(goals)):
                return True
            fresh = self.moves[site] - seen
            seen |= fresh
            queue += fresh
        return False

    def reach(self, start: int) -> int:
        ring = self.moves[self.capitals[start]]
        return len(ring.union(*[self.moves[site] for site in ring])) - bool(ring)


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
        layer = set().union(*[moves[site] for site in layer]) - seen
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
        layer = set().union(*[moves[site] for site in layer]) - seen
        seen |= layer
        distance += 1
    return distance, seen
