"""What the shape of the map should give each start, and what it costs to fall short."""

import math
from bisect import bisect_right
from collections import defaultdict
from statistics import fmean, median, mode
from typing import NamedTuple

import numpy as np

from mapgen.balancing.bands import ANYTHING, Band, bands_round, outside
from mapgen.balancing.plugin_costs import PluginCosts
from mapgen.balancing.state import SearchState
from mapgen.balancing.territories import FURTHEST_SLACK, moves_to_all, nearby_rivals
from mapgen.balancing.underground import entrances_of
from mapgen.balancing.write_back import starts_were_searched
from mapgen.fairness.entrances import ENTRANCE_FIGURES
from mapgen.fairness.figures import FRONT_SLACK
from mapgen.fairness.measurement import SEA_TERRITORY, Fairness
from mapgen.geography.seating import least_moves_apart
from mapgen.model.kinds import Medium, Realm
from mapgen.model.world import World

_RING_COST, _MISS_COST, _FRONT_COST, _FRONT_MOVE_COST = 3.0, 0.25, 0.3, 1.0
# These are far easier to cause than to mend, so they must not be traded for territory.
_RIVAL_COST, _TOO_FEW_FRONTS = 3.0, 4.0
_ENTRANCE_COST = 6.0  # a gate's caves go with it, so a lower price would trade it for territory
_LEAST_RIVAL = _CLOSE_ALLY = 3
_FEW_DEAD_ENDS = 2  # starts with one front: so many can be given a second
_SEA_MARGIN, _ROUNDING = 0.03, 1e-9
_ROOM = (("reach", "territory"), ("shut_reach", "shut_territory"))

FAULTS = ("ring", *_ROOM[0], *_ROOM[1], "rival", "fronts", "allies", "extra")
"""The near faults, and then the far ones."""


class RivalDistances(NamedTuple):
    """What a start sees beyond its territory, which is slow to measure."""

    rivals: list[int]
    """The moves to the nearest few."""
    farthest_ally: float
    sites: set[int]
    """Only a change at one of these can alter it."""
    extra_cost: float
    """Of plugins' figures, of its ways down, and of a close ally that has drifted away."""

    @property
    def rival(self) -> float:
        return self.rivals[0] if self.rivals else math.nan

    @property
    def fronts(self) -> float:
        return bisect_right(self.rivals, self.rivals[0] + FRONT_SLACK) if self.rivals else math.nan


def _least_rivals(world: World) -> list[int]:
    """The fewest moves to each start's rival that will do. A lattice sees to that by itself."""
    is_free = starts_were_searched(world) and not any(capital.pinned for capital in world.starts)
    ashore = least_moves_apart(world.surface) if is_free else _LEAST_RIVAL
    return [_LEAST_RIVAL if capital.terrain.is_water else ashore for capital in world.starts]


class Targets:
    def __init__(self, world: World, state: SearchState, fairness: Fairness) -> None:
        self.state, self.graph, self.fairness = state, state.graph, fairness
        self.players, self.everyone = world.players, range(len(world.players))
        starts = self.graph.starts
        self._find_the_others()
        self.ring = world.rules.ring or mode(len(state.open.moves[s.site]) for s in starts)
        self.plugins = PluginCosts(fairness, self.graph)
        self.checks_plugins = False
        self.has_drawn_coasts = bool(world.surface.ground and world.surface.ground.drawn)
        self.were_searched = starts_were_searched(world)
        self.checks_fronts = world.rules.play
        self.least_rivals = _least_rivals(world)
        self.wants_nearest_rivals = not (fairness.conditions.mixed or self.were_searched)
        """Seas and caves can put that ideal out of reach; any equal distance is as fair."""
        self.cave_figures = [f.name for f in ENTRANCE_FIGURES if fairness.figures.get(f.name) is f]
        self.lowered_bands: dict[str, tuple[list[int], Band]] = {}
        """By figure: the starts whose band is held down, and the highest that it may be."""
        self.accepted_shores = [0] * len(starts)
        self.bands: dict[str, list[Band]] = {}
        self.reached_allies = [0] * len(starts)
        if math.isfinite(fairness.width("allies")):
            self.reached_allies = np.isfinite(fairness.tables.to_allies).sum(axis=1).tolist()
        self.ally_bands = self._ally_bands()
        self.is_alone = [math.isnan(self.distances_from(start).rival) for start in self.everyone]
        """Who meets no rival, such as a sea nation in a sea of its own, stays that way."""

    def _find_the_others(self) -> None:
        self._starts = starts = list(self.graph.starts)
        walkers, teams = {each.site for each in starts if not each.sails}, defaultdict(set)
        for each in starts:
            if each.team is not None:
                teams[each.team].add(each.site)
        self.allies = [set() if a.team is None else teams[a.team] - {a.site} for a in starts]
        self.rivals = [walkers - own - {a.site} for a, own in zip(starts, self.allies, strict=True)]

    def _ally_bands(self) -> list[Band]:
        """The moves to each start's nearest ally. Allies that the layout drew close stay so."""
        nearest = self.fairness.tables.to_allies.min(axis=1)
        has_ally = [
            math.isfinite(moves) and player.realm not in (Realm.SEA, Realm.ISLAND)
            for moves, player in zip(nearest, self.players, strict=True)
        ]
        are_close = any(has_ally) and median(nearest[has_ally]) <= _CLOSE_ALLY
        band = _CLOSE_ALLY, _CLOSE_ALLY if are_close else math.inf
        return [band if each else ANYTHING for each in has_ally]

    def set_bands(self, known: list[RivalDistances] | None = None) -> list[RivalDistances]:
        """Set the bands round the figures as they now are. `known` distances are up to date."""
        for territories in self.state.watched:
            territories.recount()
        if self._starts != self.graph.starts:
            self._find_the_others()
        if self.checks_plugins:
            self.plugins.set_bands()
        self._set_entrance_bands()
        # These three can alter what a start sees through a change that lies beyond its sites.
        if known is None or self.checks_plugins or self.cave_figures or self.graph.voyages:
            known = [self.distances_from(start) for start in self.everyone]
        all_distances = known
        front_bands = self.bands.get("fronts")
        values = {
            "rival": self._rival_ideals(all_distances),
            "fronts": self._front_ideals(all_distances),
            "allies": [each.farthest_ally for each in all_distances],
        }
        for territories, (reach, territory) in zip(self.state.watched, _ROOM, strict=False):
            values[reach] = [territories.reach(start) for start in self.everyone]
            values[territory] = territories.territory
        self.bands |= {name: bands_round(self.fairness, name, v) for name, v in values.items()}
        for name, (starts, lowered) in self.lowered_bands.items():
            for start in starts:
                self.bands[name][start] = min(self.bands[name][start], lowered)
        self._size_the_seas()
        if self.state.watches_shut:
            self._overlap_the_reach_bands()
        if self.checks_fronts and self.bands["fronts"] != front_bands:
            return [self.distances_from(start) for start in self.everyone]
        return all_distances

    def lower_band(self, name: str, start: int, distances: RivalDistances) -> bool:
        """If a start has too little, ask less of all the land starts. Returns whether it did.

        A cliff or a flood can take reach, territory or a front from any start. Nothing can give
        them to one that the sea hems in.
        """
        group = self.fairness.groups(name).get(Medium.LAND, [])
        low, high = self.bands[name][start]
        value = {
            "reach": self.state.open.reach(start),
            "territory": self.state.open.territory[start],
            "fronts": distances.fronts,
        }[name]
        if start not in group or not value < low or (name == "fronts" and any(self.allies)):
            return False
        if name == "territory":
            low = max(value, low - (high - low) / 2) - _ROUNDING
            self.lowered_bands[name] = group, (low, low * (1 + self.fairness.width(name)))
        else:
            self.lowered_bands[name] = group, (low - 1, high - 1)
        return True

    def accept_shores(self) -> None:
        """Let capitals keep the sea that they touch. No limit forbids it, and few coasts move."""
        for start, capital in enumerate(self.state.open.capitals):
            if self.were_searched and self.graph.sites[capital].medium is Medium.LAND:
                self.accepted_shores[start] = len(self.graph.shores(capital, Medium.SEA))

    def _set_entrance_bands(self) -> None:
        for name in self.cave_figures:
            values = [entrances_of(self.state, start)[name] for start in self.everyone]
            self.bands[name] = bands_round(self.fairness, name, values)

    def _entrance_cost(self, start: int) -> float:
        if not (self.cave_figures and self.bands.keys() & self.cave_figures):
            return 0
        values = entrances_of(self.state, start)
        offs = (outside(values[name], self.bands[name][start]) for name in self.cave_figures)
        return sum(_ENTRANCE_COST + off for off in offs if off)

    def _rival_ideals(self, all_distances: list[RivalDistances]) -> list[float]:
        if not self.wants_nearest_rivals:
            return list(
                map(max, [distances.rival for distances in all_distances], self.least_rivals)
            )
        capitals, touching = self.state.open.capitals, self.graph.touching
        return [
            nearby_rivals(touching, capitals[start], self.rivals[start])[0][0]
            if distances.rivals
            else math.nan
            for start, distances in enumerate(all_distances)
        ]

    def _front_ideals(self, all_distances: list[RivalDistances]) -> list[float]:
        """On the low side where starts were searched: a front is easier walled off than made."""
        fronts = [distances.fronts for distances in all_distances]
        known = sorted(count for count in fronts if not math.isnan(count))
        if not (known and self.were_searched) or any(self.allies):
            return fronts
        fewest = known[len(known) // 5]
        if known.count(1) <= max(_FEW_DEAD_ENDS, len(known) // 10):
            fewest = max(fewest, 2)
        elif fewest == 2:
            fewest = 1
        return [min(count, fewest + 1) for count in fronts]

    def _overlap_the_reach_bands(self) -> None:
        """A start with no barrier near has one reach, open or shut, which must fit both bands."""
        for start, (low, high) in enumerate(self.bands["shut_reach"]):
            if (lift := self.bands["reach"][start][0] - high) > 0:
                self.bands["shut_reach"][start] = low + round(lift), high + round(lift)

    def _size_the_seas(self) -> None:
        realms, territory = self.fairness.realms, self.state.open.territory
        if Medium.SEA not in realms:
            return
        seas, width = realms[Medium.SEA], self.fairness.width("territory")
        land = fmean(territory[start] for start in realms.get(Medium.LAND, seas))
        # With a margin, since the land's mean moves as the seas grow and shrink.
        least = land * SEA_TERRITORY[0] * (1 + _SEA_MARGIN)
        most = land * SEA_TERRITORY[1] * (1 - _SEA_MARGIN)
        if self.has_drawn_coasts:  # its seas can only be shared out
            least, most = 0, math.inf
        band = least, most
        if len(seas) > 1:
            mean = round(min(max(fmean(territory[s] for s in seas), least + 0.5), most - 0.5))
            half = mean * width / (2 + width) + 1e-9
            band = max(mean - half, min(least, mean)), min(mean + half, max(most, mean))
        for start in seas:
            self.bands["territory"][start] = band

    def distances_from(self, start: int) -> RivalDistances:
        territories, capital = self.state.open, self.state.open.capitals[start]
        wanted = (
            self.bands["fronts"][start][0] if self.checks_fronts and "fronts" in self.bands else 0
        )
        rivals, sites = nearby_rivals(territories.moves, capital, self.rivals[start], wanted)
        extra = self.plugins.of([start]) if self.checks_plugins else 0
        extra += self._entrance_cost(start)
        if self.ally_bands[start] != ANYTHING:
            nearest, passed = moves_to_all(territories.moves, capital, self.allies[start], 1)
            extra += outside(nearest, self.ally_bands[start])
            sites |= passed
        farthest = math.nan
        if count := self.reached_allies[start]:
            farthest, passed = moves_to_all(territories.moves, capital, self.allies[start], count)
            sites |= passed
        return RivalDistances(rivals, farthest, sites, extra)

    def near_faults(self, start: int) -> list[float]:
        """How far off its ring is, then its reach and territory, open and shut."""
        faults = [_RING_COST * self._ring_faults(start), 0, 0, 0, 0]
        for shut, territories in enumerate(self.state.watched):
            reach, territory = _ROOM[shut]
            faults[1 + 2 * shut] = outside(territories.reach(start), self.bands[reach][start])
            if off := outside(territories.territory[start], self.bands[territory][start]):
                faults[2 + 2 * shut] = _MISS_COST + off * (1 + off / 2)
        return faults

    def far_faults(self, start: int, distances: RivalDistances) -> list[float]:
        """How far off its rival is, its fronts, and the rest."""
        rival = _RIVAL_COST * outside(distances.rival, self.bands["rival"][start])
        if self.is_alone[start] and distances.rivals:
            rival += _RING_COST
        fronts = (
            self._front_cost(distances, self.bands["fronts"][start]) if self.checks_fronts else 0
        )
        allies = outside(distances.farthest_ally, self.bands["allies"][start])
        return [rival, fronts, allies, distances.extra_cost]

    def _front_cost(self, distances: RivalDistances, band: Band) -> float:
        """By the moves that rivals must come nearer or go further, so that each step there pays."""
        if not (off := outside(distances.fronts, band)):
            return 0
        edge = distances.rival + FRONT_SLACK
        if distances.fronts > band[1]:
            moves = sum(
                edge + 1 - rival
                for rival in distances.rivals[round(band[1]) : int(distances.fronts)]
            )
        else:
            rivals = [*distances.rivals, *[edge + FURTHEST_SLACK] * round(off)]
            moves = sum(rival - edge for rival in rivals[int(distances.fronts) : round(band[0])])
            moves *= _TOO_FEW_FRONTS
        return _FRONT_COST * off + _FRONT_MOVE_COST * moves

    def _ring_faults(self, start: int) -> int:
        graph, player, capital = self.graph, self.players[start], self.state.open.capitals[start]
        if player.realm == Realm.ISLAND:
            return 0
        ring = self.state.open.moves[capital]
        faults = abs(len(ring) - self.ring)
        if player.realm == Realm.COAST:
            return faults + (not graph.shores(capital, Medium.SEA))
        faults += max(len(graph.touching[capital]) - len(ring) - self.accepted_shores[start], 0)
        if graph.sites[capital].underground:
            # So that a cave player is as near its first rival as neighbours on the surface are.
            faults += not any(end in ring for gate in graph.gates for end in gate)
        elif player.near_sea:
            faults += not any(graph.shores(site, Medium.SEA) for site in ring)
        return faults
