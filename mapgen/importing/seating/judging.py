"""How unfair many seatings are, all at once. The groups and the limits are those of `fairness`."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mapgen.fairness.figures import ECONOMY, Figure
from mapgen.fairness.limits import Spread, like_places
from mapgen.fairness.measurement import Fairness
from mapgen.importing.seating.aims import WATCHED, WIDEST_SPREAD

Values = NDArray[np.floating[Any]]
"""A row for each start, and a column for each seating."""

_PLAY, _BASIC, _WATCHED = 0.15, 0.5, 2.5
_TOO_WIDE = 8.0
_MARGIN = 0.8  # of the widest spread
_ROUNDING = 1e-4


class Judge:
    def __init__(self, fairness: Fairness, names: Iterable[str], to_balance: bool = False) -> None:
        self.teams: dict[str, list[list[int]]] = {}
        batches: dict[tuple[int, ...], list[str]] = {}
        for name in names:
            if np.isinf(fairness.width(name)):
                continue
            for starts in self._compared(fairness, name):
                if len(starts) > 1:
                    batches.setdefault(tuple(starts), []).append(name)
        self.batches = [
            _Batch(fairness, list(starts), own, to_balance) for starts, own in batches.items()
        ]

    def _compared(self, fairness: Fairness, name: str) -> list[list[int]]:
        groups, limit = list(fairness.groups(name).values()), fairness.figures[name].limit
        if name == "ring":
            return [sorted(start for group in groups for start in group)]
        if not (limit and limit.by_team):
            return groups
        teams = [fairness.teams(group) for group in groups]
        self.teams[name] = [team for own in teams for team in own if len(team) > 1]
        return [starts for own in teams for starts in like_places(own)]

    def costs(self, values: Mapping[str, Values]) -> tuple[Values, Values]:
        """For each seating its cost, and by how much its spreads are wider than seating aims for.

        Sorts the rows of each team, where teams are compared.
        """
        for name, teams in self.teams.items():
            for team in teams:
                values[name][team] = np.sort(values[name][team], axis=0)
        totals = np.zeros((2, next(iter(values.values())).shape[1]), dtype=np.float32)
        for batch in self.batches:
            totals += batch.costs(values)
        return totals[0], totals[1]


class _Batch:
    """The figures on which the same starts are compared."""

    def __init__(
        self, fairness: Fairness, starts: list[int], names: list[str], to_balance: bool
    ) -> None:
        self.names = names
        self.rows = slice(None) if starts == list(range(len(fairness.graph.starts))) else starts
        figures = [fairness.figures[name] for name in names]
        widths = np.array([[fairness.width(name)] for name in names], dtype=np.float32)
        is_spread = np.array([[isinstance(figure.limit, Spread)] for figure in figures])
        self.gaps, self.spreads = widths * ~is_spread, widths * is_spread
        watched = ("territory",) if to_balance else WATCHED  # sizes will see to the worth
        self.watched = np.array([name in watched for name in names], dtype=np.float32)
        self.weights = np.array([_weight(each, to_balance) for each in figures], dtype=np.float32)

    def costs(self, values: Mapping[str, Values]) -> tuple[Values, Values]:
        table = np.stack([values[name][self.rows] for name in self.names])
        means = table.mean(axis=1)
        scales, gaps = 1 / np.maximum(means, 0.5), np.ptp(table, axis=1)
        excess = np.maximum((gaps - self.gaps) * scales - self.spreads, 0)
        # The extremes alone would not tell a step in the right direction from a useless one.
        scatter = np.abs(table - means[:, None]).mean(axis=1) * scales
        too_wide = np.maximum(gaps * scales - _MARGIN * WIDEST_SPREAD, 0)
        costs: Values = self.weights @ (excess / 2 + 1.5 * scatter)
        costs += _TOO_WIDE * (self.watched @ too_wide)
        return costs, self.watched @ np.maximum(gaps * scales - (WIDEST_SPREAD - _ROUNDING), 0)


def _weight(figure: Figure, to_balance: bool) -> float:
    # Sizes scale population and resources alike, so both must be near even to begin with.
    if figure.name in WATCHED or (to_balance and figure.name == "resources"):
        return _WATCHED
    if to_balance and figure.group == ECONOMY:
        return _BASIC
    return _PLAY if figure.play else _BASIC


def drawn(costs: Values, heat: float, rng: np.random.Generator) -> int:
    """One of many, the likelier the less it costs."""
    return int((costs - heat * rng.gumbel(size=len(costs))).argmin())
