"""The figures of one map, who is compared with whom, and the limits that are missed."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np

from mapgen.fairness.entrances import ENTRANCE_FIGURES
from mapgen.fairness.figures import EXPOSURE, FIGURES, Figure, Weighted
from mapgen.fairness.graph import MoveGraph
from mapgen.fairness.limits import Conditions, EqualAndAtLeast, span, spread
from mapgen.fairness.plugins import table_row
from mapgen.fairness.tables import Tables
from mapgen.fairness.yields import ROLL
from mapgen.model.figure import PluginFigure
from mapgen.model.kinds import Medium
from mapgen.model.rules import Rules

SEA_TERRITORY = (0.75, 1.1)
"""A sea start's territory, as a share of the land starts' mean."""
LEAST_RIVAL = 3
"""The fewest moves between rivals at which their rings share no province."""
_DECIMALS = 10  # sums of thirds are equal to that many
_GAMES = 401  # rolled to find the spread of a median game


@dataclass(frozen=True)
class Miss:
    figure: str
    message: str
    play: bool = False
    """Only `strict: all` enforces it."""


class Fairness:
    """Each figure is measured when it is first asked for."""

    def __init__(
        self, graph: MoveGraph, rules: Rules, game: str, plugins: Iterable[PluginFigure] = ()
    ) -> None:
        self.graph, self.rules = graph, rules
        self.tables = Tables(graph, rules, game)
        optional = (*ENTRANCE_FIGURES, EXPOSURE)
        limited = [each for each in optional if rules.limits.of(each.name) is not None]
        self.figures = {each.name: each for each in (*FIGURES, *limited, *map(table_row, plugins))}
        self._values: dict[str, list[float | None]] = {}
        self.realms: dict[Medium, list[int]] = {}
        """The starts that are compared with each other. Observers and the shut-in are in none."""
        for index, start in enumerate(graph.starts):
            if graph.moves_from(start.site) and not start.observer:
                self.realms.setdefault(graph.sites[start.site].medium, []).append(index)
        self.realms = dict(sorted(self.realms.items()))

    @cached_property
    def conditions(self) -> Conditions:
        graph = self.graph
        capitals = [graph.starts[index].site for group in self.realms.values() for index in group]
        sites = [graph.sites[capital] for capital in capitals]
        rings = {site for capital in capitals for site in graph.moves_from(capital)} - {*capitals}
        return Conditions(
            mixed=any(site.medium is Medium.SEA or site.underground for site in sites),
            duel=len(capitals) == 2,
            rolled=any(graph.sites[site].population is None for site in rings),
        )

    def values(self, name: str) -> list[float | None]:
        """One for each start; None where the figure cannot be reached."""
        if name not in self._values:
            measured: Iterable[float] = (
                self.figures[name].measure(self.tables) if self.graph.starts else []
            )
            self._values[name] = [_plain(value, self.figures[name]) for value in measured]
        return self._values[name]

    def known(self, name: str, starts: Iterable[int]) -> list[float]:
        return [value for start in starts if (value := self.values(name)[start]) is not None]

    def groups(self, name: str) -> dict[Medium, list[int]]:
        """The starts that are compared with each other on this figure."""
        if not self.figures[name].of_neighbours:
            return self.realms
        groups = {
            realm: [index for index in group if not self.graph.starts[index].sails]
            for realm, group in self.realms.items()
        }
        return {realm: group for realm, group in groups.items() if group}

    def teams(self, starts: list[int]) -> list[list[int]]:
        """A start without a team is a team of its own."""
        teams: dict[tuple[bool, int], list[int]] = {}
        for index in starts:
            team = self.graph.starts[index].team
            teams.setdefault((True, index) if team is None else (False, team), []).append(index)
        return list(teams.values())

    def spread(self, name: str) -> float:
        """The largest spread of a figure within one realm."""
        return max((spread(self.known(name, g)) for g in self.groups(name).values()), default=0.0)

    def rolled_spread(self, name: str) -> float | None:
        """A figure's spread in a median game, or None if the game's rolls do not change it."""
        measure = self.figures[name].measure
        groups = [group for group in self.groups(name).values() if len(group) > 1]
        if not (isinstance(measure, Weighted) and groups):
            return None
        order = self.graph.order  # so that a world and its files give one answer
        parts = (measure.table(self.tables) * self.tables.yields(measure.kind))[:, order]
        is_rolled = self.tables.is_rolled(measure.kind)[order]
        if not any(parts[group][:, is_rolled].any() for group in groups):
            return None
        rolls = np.random.default_rng(0).normal(0, ROLL[measure.kind], (len(order), _GAMES))
        games = parts @ (1 + is_rolled[:, None] * rolls)
        spreads = [
            np.ptp(games[group], axis=0) / np.maximum(games[group].mean(axis=0), 1e-9)
            for group in groups
        ]
        return float(np.median(np.max(spreads, axis=0)))

    def width(self, name: str) -> float:
        """How far the starts may differ on a figure; without end where it has no limit."""
        figure = self.figures.get(name)
        if figure is None:
            return math.inf
        is_off = name in self.rules.ignore or (figure.play and not self.rules.play)
        if figure.limit is None or is_off:
            return math.inf
        return figure.limit.width(self.rules.limits.of(name), self.conditions)

    def floor(self, name: str) -> int:
        limit = self.figures[name].limit
        return limit.floor(self.rules.limits.of(name)) if isinstance(limit, EqualAndAtLeast) else 0

    def limit_text(self, name: str) -> str | None:
        """What the starts' values should do."""
        limit, width = self.figures[name].limit, self.width(name)
        if limit is None or math.isinf(width):
            return None
        return limit.text(width) + (f", and at least {n}" if (n := self.floor(name)) else "")

    def misses(self, play: bool = True) -> list[Miss]:
        """The limits that are not met, with or without those of the play figures."""
        found = list(self._ring_misses())
        for name, figure in self.figures.items():
            if name != "ring" and self.limit_text(name) and (play or not figure.play):
                found += self._misses_of(figure)
        if play and self.rules.play:
            found += [*self._sea_misses(), *self._throneless_misses(), *self._crowded_misses()]
        return found

    def unfairness(self) -> tuple[int, int, float]:
        """For choosing between maps: the basic misses, all misses, and their spreads."""
        misses = self.misses()
        spreads = sum(self.spread(miss.figure) for miss in misses)
        return sum(not miss.play for miss in misses), len(misses), spreads

    def _misses_of(self, figure: Figure) -> Iterator[Miss]:
        assert figure.limit
        name = figure.name
        for realm, group in self.groups(name).items():
            if not (values := self.known(name, group)):
                continue
            teams = [self.known(name, team) for team in self.teams(group)]
            complaint = figure.limit.complaint(teams, self.width(name))
            if self.floor(name) and (complaint or min(values) < self.floor(name)):
                complaint = f"is {figure.limit.shown(values)}; it should {self.limit_text(name)}"
            if complaint:
                among = f" among {realm} starts" if len(self.realms) > 1 else ""
                yield Miss(name, f"{name}{among} {complaint}", figure.play)

    def _ring_misses(self) -> Iterator[Miss]:
        """Rings are equal across the realms. Where a size is asked for, so is a shut-in start's."""
        wanted = self.rules.ring
        starts = [index for group in self.groups("ring").values() for index in group]
        if wanted:
            starts = [i for i, s in enumerate(self.graph.starts) if not (s.observer or s.sails)]
        rings = self.known("ring", starts)
        if rings and set(rings) != {wanted or rings[0]}:
            yield Miss("ring", f"ring is {span(rings)}; all should be {wanted or 'equal'}")

    def _sea_misses(self) -> Iterator[Miss]:
        if {Medium.LAND, Medium.SEA} <= self.realms.keys():
            land = fmean(self.known("territory", self.realms[Medium.LAND]))
            shares = [sea / land for sea in self.known("territory", self.realms[Medium.SEA])]
            low, high = SEA_TERRITORY
            if not all(low <= round(share, _DECIMALS) <= high for share in shares):
                message = (
                    f"territory of sea starts is {span([round(100 * s, 1) for s in shares])}% "
                    f"of the land starts' mean; it should be {100 * low:g} to {high:.0%}"
                )
                yield Miss("territory", message, play=True)

    def _throneless_misses(self) -> Iterator[Miss]:
        starts = [index for group in self.realms.values() for index in group]
        count = len(starts) - len(self.known("throne", starts))
        if count and self.tables.thrones:
            who = "1 start" if count == 1 else f"{count} starts"
            yield Miss("throne", f"{who} cannot reach any throne site", play=True)

    def _crowded_misses(self) -> Iterator[Miss]:
        """Two starts that crowd each other can be equal, if they are the only ones at sea."""
        starts = [index for group in self.groups("rival").values() for index in group]
        if close := [moves for moves in self.known("rival", starts) if moves < LEAST_RIVAL]:
            message = f"{len(close)} of the starts have a rival fewer than {LEAST_RIVAL} moves away"
            yield Miss("rival", message, play=True)


def _plain(value: float, figure: Figure) -> float | None:
    if not math.isfinite(value):
        return None
    is_count = not figure.decimals and value == int(value)
    return int(value) if is_count else round(float(value), _DECIMALS)
