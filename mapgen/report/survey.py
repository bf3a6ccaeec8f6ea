"""What a report tells of a map, whether mapgen built it or not.

Provinces are sites, as in the fairness figures: running numbers less one, or for a built world
indexes into its provinces.
"""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mapgen.dominions.numbering import province_numbers
from mapgen.fairness.figures import Figure
from mapgen.fairness.graph import Link
from mapgen.fairness.limits import span, spread
from mapgen.fairness.measurement import Fairness, Miss
from mapgen.fairness.worlds import measure_world
from mapgen.geography.shares import quotas
from mapgen.model.kinds import BorderKind, Medium, Realm
from mapgen.model.world import World

PICTURE_SIDE = 1280
"""The longest side of a picture of territories, in pixels."""
BARRIERS = [kind for kind in BorderKind if kind.is_barrier]
_PARTS = 4


@dataclass(frozen=True)
class SiteRaster:
    """One plane, small enough to draw."""

    place: str
    """What follows a picture's title."""
    sites: NDArray[np.int16]
    """The site at each pixel, as rows from the top; -1 is nobody's."""
    centres: dict[int, tuple[float, float]]
    """In the same pixels."""


@dataclass(frozen=True)
class Capital:
    """Who starts somewhere."""

    plane: int
    nation: str | None
    name: str
    """The province's."""
    player: str | None = None
    team_name: str | None = None


@dataclass(frozen=True)
class Survey:
    fairness: Fairness
    capitals: list[Capital]
    """One for each of the graph's starts."""
    numbers: list[int]
    """The game's running number for each site."""
    gates: dict[int, int]
    """A label from 1 for each site with a gate; the ends of one gate have the same."""

    @cached_property
    def misses(self) -> list[Miss]:
        return self.fairness.misses()

    @cached_property
    def barriers(self) -> dict[Link, BorderKind]:
        """Rivers, passes and cliffs; cave walls are not among them."""
        graph = self.fairness.graph
        return {
            ends: kind
            for ends, kind in graph.borders.items()
            if kind.is_barrier and all(graph.sites[end].medium is not Medium.WALL for end in ends)
        }

    def facts(self) -> dict[str, Any]:
        """What a build, a check and the studio all tell."""
        fairness = self.fairness
        shown = [name for name in fairness.figures if name not in fairness.rules.ignore]
        return {
            "fairness": {
                name: [_rounded(value) for value in fairness.values(name)] for name in shown
            },
            "spreads": {name: round(fairness.spread(name), 6) for name in shown},
            "figures": [self._column(fairness.figures[name]) for name in shown],
            "compared": self.comparisons(
                [f"Start {self.numbers[each.site]}" for each in self.fairness.graph.starts]
            ),
            "misses": [asdict(miss) for miss in self.misses],
            "capitals": [self._capital(index) for index in range(len(self.capitals))],
        }

    def likely_holders(self) -> list[list[int]]:
        """For each site, who holds it after the simulated year: a start for each quarter chance."""
        holders = []
        for chances in self.fairness.tables.year.T:
            held = {int(start): float(chances[start]) for start in np.flatnonzero(chances)}
            parts = quotas(held, _PARTS) if chances.sum() >= 0.5 else {}
            holders.append([start for start, count in parts.items() for _ in range(count)])
        return holders

    def _column(self, figure: Figure) -> dict[str, Any]:
        return {
            "name": figure.name,
            "group": figure.group,
            "meaning": figure.meaning,
            "limit": self.fairness.limit_text(figure.name),
            "decimals": figure.decimals,
            "summary": self._summary(figure),
            "rolled_spread": _rounded(self.fairness.rolled_spread(figure.name)),
        }

    def _summary(self, figure: Figure) -> str:
        """A spread, or a range of counts; one for each realm in which starts are compared."""
        groups = self.fairness.groups(figure.name).values()
        compared = [self.fairness.known(figure.name, group) for group in groups if len(group) > 1]
        texts = [
            f"{spread(values):.1%}" if figure.is_spread else span(values).replace(" to ", "-")
            for values in compared
            if values
        ]
        return " / ".join(texts) or "-"

    def comparisons(self, named: list[str]) -> list[str]:
        """Which starts are compared with which, in sentences that call the starts as `named`."""
        starts, realms = self.fairness.graph.starts, self.fairness.realms
        lines = []
        for realm, group in realms.items():
            if len(group) > 1:
                lines.append(f"{len(group)} {realm} starts are compared with each other.")
            else:
                lines.append(f"{named[group[0]]} has no other {realm} start to compare with.")
        if sum(len(group) > 1 for group in realms.values()) > 1:
            lines.append("Spreads are given as land / sea.")
        if {Medium.LAND, Medium.SEA} <= realms.keys():
            lines.append("Sea is compared with land only on ring and territory.")
        for index, start in enumerate(starts):
            if start.observer:
                lines.append(f"{named[index]} is an observer, and is not compared.")
            elif self._realm(index) is None:
                lines.append(f"{named[index]} has no move, and is not compared.")
            elif start.sails:
                lines.append(f"{named[index]} is compared by the land that it can sail to.")
        return lines

    def _realm(self, index: int) -> Medium | None:
        realms = self.fairness.realms.items()
        return next((realm for realm, group in realms if index in group), None)

    def _capital(self, index: int) -> dict[str, Any]:
        graph, capital = self.fairness.graph, self.capitals[index]
        start = graph.starts[index]
        site, ring = graph.sites[start.site], graph.distances(start.site, within=1).keys()
        near = Counter(kind for ends, kind in self.barriers.items() if not ring.isdisjoint(ends))
        realm = Realm.CAVE if site.underground and site.medium is Medium.LAND else site.medium
        return {
            "province": self.numbers[start.site],
            "plane": capital.plane,
            "name": capital.name or None,
            "nation": capital.nation,
            "player": capital.player,
            "team": start.team,
            "team_name": capital.team_name,
            "realm": str(Realm.ISLAND if start.sails else realm),
            "compared_with": self._realm(index) and str(self._realm(index)),
            "barriers": {kind.value: near[kind] for kind in BARRIERS},
        }


def survey_world(world: World) -> Survey:
    sites = {province: site for site, province in enumerate(world.provinces)}
    planes = {
        each: index for index, plane in enumerate(world.planes, 1) for each in plane.provinces
    }
    running = province_numbers(world)
    return Survey(
        measure_world(world),
        capitals=[
            Capital(planes[capital], player.nation, capital.name, player.name, player.team_name)
            for capital, player in zip(world.starts, world.players, strict=True)
        ],
        numbers=[running[province] for province in sites],
        gates={sites[end]: gate for gate, ends in enumerate(world.gates, 1) for end in ends},
    )


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)
