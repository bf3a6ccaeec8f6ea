"""Where armies can go."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from mapgen.model.kinds import BorderKind, Medium

Link = tuple[int, int]
"""Two sites, the lower first."""
Closed = frozenset[BorderKind]
"""The kinds of border that stop an army."""

ALWAYS: Closed = frozenset({BorderKind.CLIFF})
IN_SUMMER: Closed = ALWAYS | {BorderKind.RIVER}
IN_WINTER: Closed = ALWAYS | {BorderKind.PASS}
USUALLY: Closed = IN_SUMMER | IN_WINTER
_NONE: Closed = frozenset()

SAILING_RANGE = 2  # sea provinces, as in the game


def link(a: int, b: int) -> Link:
    return (a, b) if a < b else (b, a)


def can_cross(a: Medium, b: Medium, kind: BorderKind, closed: Closed = ALWAYS) -> bool:
    """An army keeps to the land, or to the sea."""
    return a is b and a is not Medium.WALL and kind not in closed


def steps_table(neighbours: Sequence[set[int]], origins: Sequence[int]) -> NDArray[np.float64]:
    """The fewest steps from each origin to each site, given where each site leads."""
    if not len(origins):
        return np.zeros((0, len(neighbours)))
    # Not by scipy, which takes longer to import than `mapgen check` takes to measure a map.
    sites = np.arange(len(neighbours))
    tails = np.concatenate([sites, np.repeat(sites, list(map(len, neighbours)))])
    heads = np.array([*sites.tolist(), *(other for each in neighbours for other in each)])
    by_head = np.argsort(heads)
    tails, firsts = tails[by_head], np.searchsorted(heads[by_head], sites)
    # A row for each site, with a bit for each origin that has reached it, in words of 64.
    padded = np.pad(origins, (0, -len(origins) % 64), constant_values=-1)
    reached = np.packbits(sites[:, None] == padded, axis=1).view(np.uint64)
    # Likewise for each binary digit of the steps, so that bits are unpacked only at the end.
    digits: dict[int, NDArray[np.uint64]] = defaultdict(lambda: np.zeros_like(reached))
    for step in count(1):
        fresh = np.bitwise_or.reduceat(reached.take(tails, axis=0), firsts) ^ reached
        if not fresh.any():
            break
        reached |= fresh
        for digit in range(step.bit_length()):
            if step >> digit & 1:
                digits[digit] |= fresh
    steps = np.zeros((len(sites), len(origins)), dtype=np.int32)
    for digit, bits in digits.items():
        steps |= _unpacked(bits, len(origins)) * np.int32(1 << digit)
    return np.ascontiguousarray(np.where(_unpacked(reached, len(origins)), steps, np.inf).T)


def _unpacked(words: NDArray[np.uint64], bits: int) -> NDArray[np.uint8]:
    return np.unpackbits(words.view(np.uint8), axis=1, count=bits)


@dataclass(frozen=True)
class Site:
    """A province, as far as fairness cares."""

    medium: Medium
    traits: tuple[str, ...] = ()
    """Its terrains and size, and `fresh_water` or `mountains` where it has them."""
    throne: bool = False
    underground: bool = False
    population: int | None = None
    """Where the map fixes it."""


@dataclass(frozen=True)
class Start:
    site: int
    team: int | None = None
    sails: bool = False
    """Its capital is an island, and a voyage from there is one move."""
    observer: bool = False

    def opposes(self, other: "Start") -> bool:
        allied = self.team is not None and self.team == other.team
        return self.site != other.site and not allied


class FrozenGraph(NamedTuple):
    """All that makes a `MoveGraph`, as a key for remembering what was worked out from it."""

    sites: tuple[Site, ...]
    borders: frozenset[tuple[Link, BorderKind]]
    gates: frozenset[Link]
    starts: tuple[Start, ...]
    order: tuple[int, ...]

    @classmethod
    def of(cls, graph: "MoveGraph") -> "FrozenGraph":
        borders, gates = frozenset(graph.borders.items()), frozenset(graph.gates)
        return cls(tuple(graph.sites), borders, gates, tuple(graph.starts), tuple(graph.order))

    def without_yields(self) -> "FrozenGraph":
        return self._replace(sites=tuple(Site(each.medium) for each in self.sites))

    def thawed(self) -> "MoveGraph":
        return MoveGraph(self.sites, dict(self.borders), self.gates, self.starts, self.order)


class MoveGraph:
    """All planes of a map as one graph. A site is a province's place in `sites`."""

    def __init__(
        self,
        sites: Iterable[Site],
        borders: Mapping[Link, BorderKind],
        gates: Iterable[Link],
        starts: Iterable[Start],
        order: Sequence[int] | None = None,
    ) -> None:
        self.sites, self.starts = list(sites), list(starts)
        self.borders = dict(borders)
        """Lanes are among them, since to an army a lane is a border like any other."""
        self.gates = set(gates)
        self.order = list(order or range(len(self.sites)))
        """The sites in an order that is the same in a world and in the files written from it."""
        self.touching: list[set[int]] = [set() for _ in self.sites]
        """Neighbours by border or gate, passable or not."""
        for a, b in [*self.borders, *sorted(self.gates)]:
            if a != b:
                self.touching[a].add(b)
                self.touching[b].add(a)
        self.voyages = {s.site: self.landings(s.site) for s in self.starts if s.sails}
        """For each island capital, the land that it can sail to."""

    def neighbours(self, site: int) -> list[int]:
        """The sites that share a border, a lane or a gate with this one, passable or not."""
        return sorted(self.touching[site])

    def border(self, a: int, b: int) -> BorderKind | None:
        """What lies between two sites; None if they share no border or lane."""
        return self.borders.get(link(a, b))

    def distances(self, site: int, within: int | None = None, shut: bool = False) -> dict[int, int]:
        """The moves to each site that an army can reach, with rivers and passes open or `shut`."""
        closed = USUALLY if shut else ALWAYS
        found, queue = {site: 0}, [site]
        # Asks the graph itself, since the balancer calls this between one change and the next.
        for here in queue:
            if within is None or found[here] < within:
                for there in self.moves_from(here, closed).difference(found):
                    found[there] = found[here] + 1
                    queue.append(there)
        return found

    def can_move(self, a: int, b: int, closed: Closed = ALWAYS) -> bool:
        kind = self.crossing(link(a, b))
        return kind is not None and kind not in closed

    def crossing(self, ends: Link) -> BorderKind | None:
        """What lies between two sites, if they are neighbours and an army could be in both."""
        kind = BorderKind.OPEN if ends in self.gates else self.borders.get(ends)
        a, b = self.sites[ends[0]].medium, self.sites[ends[1]].medium
        return kind if kind and can_cross(a, b, kind, _NONE) else None

    def moves_from(self, site: int, closed: Closed = ALWAYS) -> set[int]:
        """As `can_move` says, but in one pass, since every measurement asks it of every site."""
        sites, medium, walked = self.sites, self.sites[site].medium, set()
        for other in () if medium is Medium.WALL else self.touching[site]:
            ends = (site, other) if site < other else (other, site)
            is_open = self.borders.get(ends) not in closed or ends in self.gates
            if is_open and sites[other].medium is medium:
                walked.add(other)
        return walked.union(self.voyages.get(site, ()))

    def network(self, closed: Closed = ALWAYS) -> nx.DiGraph:
        moves = {site: self.moves_from(site, closed) for site in range(len(self.sites))}
        return nx.from_dict_of_lists(moves, nx.DiGraph)

    def moves_table(self, origins: Sequence[int], closed: Closed = ALWAYS) -> NDArray[np.float64]:
        """A row for each origin, with the moves to each site; infinite where no way leads."""
        return steps_table([self.moves_from(n, closed) for n in range(len(self.sites))], origins)

    def shores(self, site: int, medium: Medium) -> set[int]:
        """The neighbours of a medium, across borders that are not impassable."""
        return {
            other
            for other in self.touching[site]
            if self.sites[other].medium is medium and self.border(site, other) not in ALWAYS
        }

    def landings(self, island: int) -> set[int]:
        """The land that a ship from an island can reach."""
        seas = self.shores(island, Medium.SEA)
        for _ in range(SAILING_RANGE - 1):
            seas = seas.union(*(self.shores(sea, Medium.SEA) for sea in seas))
        return set().union(*(self.shores(sea, Medium.LAND) for sea in seas)) - {island}


def is_island(graph: MoveGraph, site: int) -> bool:
    """Land that an army can leave only by sea."""
    is_land = graph.sites[site].medium is Medium.LAND
    return is_land and not graph.shores(site, Medium.LAND) and bool(graph.shores(site, Medium.SEA))
