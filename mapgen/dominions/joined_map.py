"""A map's planes as one graph, in running numbers: the way the game joins them."""

from dataclasses import dataclass
from itertools import combinations

from mapgen.dominions import limits, masks
from mapgen.dominions.gamemap import GameMap
from mapgen.dominions.ownership import Pair
from mapgen.fairness.graph import MoveGraph, Site, Start, is_island
from mapgen.fairness.playable import is_shut_in

OBSERVER = 499
"""The last nation id, which generators give to a start that only watches."""


@dataclass(frozen=True)
class MapStart:
    province: int
    nations: tuple[int, ...]
    """Those pinned here; more than one is a fault."""
    team: int | None


class JoinedMap:
    """Numbers that no province has are left out here, and reported by the fault finder."""

    def __init__(self, game_map: GameMap) -> None:
        self.map = game_map
        self.sites: list[Site] = []
        """By running number, less one."""
        self.borders: dict[Pair, int] = {}
        self.gates: dict[int, list[int]] = {}
        """The provinces of each gate number."""
        throne = masks.HIGH_BITS[game_map.game].throne
        for plane in game_map.planes:
            for number in range(1, plane.count + 1):
                mask, medium = plane.mask(number), plane.terrain(number).medium
                traits = tuple(masks.traits(mask, plane.game))
                people = plane.file.population.get(number)
                if not 0 <= (people or 0) <= limits.MAX_POPULATION:  # the fault finder names it
                    people = None
                is_throne = bool(mask & throne)
                self.sites.append(Site(medium, traits, is_throne, plane.index > 0, people))
            for (a, b), mask in plane.file.links.items():
                if b <= plane.count:
                    self.borders[a + plane.offset, b + plane.offset] = mask
            for number, gate in sorted(set(plane.file.gates)):
                if 1 <= number <= plane.count:
                    self.gates.setdefault(gate, []).append(number + plane.offset)
        self.gate_links = {
            pair
            for ends in self.gates.values()
            for pair in combinations(ends[: limits.MAX_NEIGHBOURS + 2], 2)
        }
        self.starts = self._find_starts()

    def graph(self, islands_sail: bool = False) -> MoveGraph:
        """Its sites are running numbers less one, and its starts follow `starts`."""
        borders = {(a - 1, b - 1): masks.border_kind(m) for (a, b), m in self.borders.items()}
        gates = [(a - 1, b - 1) for a, b in self.gate_links]
        land = MoveGraph(self.sites, borders, gates, [])
        starts = [
            Start(
                start.province - 1,
                start.team,
                sails=islands_sail and is_island(land, start.province - 1),
                observer=start.nations == (OBSERVER,),
            )
            for start in self.starts
        ]
        return MoveGraph(self.sites, borders, gates, starts)

    def _find_starts(self) -> list[MapStart]:
        found: set[int] = set()
        nations: dict[int, set[int]] = {}
        teams: dict[int, int] = {}
        bit = masks.HIGH_BITS[self.map.game].start
        for plane in self.map.planes:
            file = plane.file
            own = [number for number, mask in file.terrain.items() if mask & bit] + file.starts
            found.update(number + plane.offset for number in own)
            teams |= {number + plane.offset: team for number, team in file.team_starts.items()}
            for nation, running in file.nation_starts.items():
                nations.setdefault(running, set()).add(nation)
        return [
            MapStart(province, tuple(sorted(nations.get(province, ()))), teams.get(province))
            for province in sorted(found | nations.keys() | teams.keys())
            if province <= len(self.sites)
        ]


def sealed_observers(graph: MoveGraph) -> set[int]:
    """The sites of those that are walled in, so that they stay out of the game."""
    return {start.site for start in graph.starts if start.observer and is_shut_in(graph, start)}
