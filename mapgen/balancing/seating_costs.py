"""How far seatings are from fair. The groups and the limits are those of `fairness`."""

from typing import NamedTuple

import numpy as np

from mapgen.balancing.packing import RING_GAP
from mapgen.balancing.request import Move, Search
from mapgen.balancing.seating_figures import Between, SeatingFigures, Values, each_seating
from mapgen.balancing.start_sites import FAR, LEAST_APART, LEAST_RING, Indexes, Numbers, StartSites
from mapgen.fairness.measurement import Fairness
from mapgen.geography.seating import least_moves_apart
from mapgen.model.kinds import Realm

WIDEST_SPREAD = 0.25
"""What seating aims for in territory and worth, where nothing else can even them out."""
ROOMY = 4  # moves between rivals

# For a figure that teams compare, the cost of each step outside its limit; for any other, that of
# a start's squared deviation as a share of the mean. What a later step can mend counts for less.

_FRESH_MAP = {
    "territory": 100,
    "reach": 35,
    "rival": 8,
    "fronts": 12,
    "allies": 5,
    "exposure": 1500,
}
_FINISHED_MAP = {
    "territory": 100,
    "worth": 100,
    "resources": 5,
    "ring": 10,
    "reach": 10,
    "shut_reach": 3,
    "shut_territory": 5,
    "ring_income": 2,
    "ring_resources": 2,
    "rival": 0.3,
    "fronts": 0.1,
    "allies": 1,
    "exposure": 100,
}
_WITH_POPULATIONS = _FINISHED_MAP | {
    "worth": 30,
    "resources": 70,
    "ring_income": 15,
    "ring_resources": 100,
}
_TOO_MANY = 0.15  # of a step's cost, for a count that is too high: a range or a flip can lower it
_TOO_NEAR, _ODD_RING, _NEXT_DOOR, _UNCLAIMED = 30.0, 10.0, 6.0, 20.0
_CLOSE_RIVAL, _WIDER_SPREAD, _ALLY_STEP, _FAR_ALLY = 6.0, 40.0, 6.0, 5.0
_NEAR_ALLY = 5  # moves


class Costs(NamedTuple):
    """By column."""

    total: Numbers
    of_each: Values
    """By seat too, the part of the total that is due to its own site and figures."""
    shortfall: Numbers
    """By how much spreads miss their aim, and 1 for each province or move that rings do."""
    is_close: Numbers
    """Some rivals are fewer than `ROOMY` moves apart."""
    widest: Numbers
    """The wider spread of territory and worth, where populations will not even out the worth."""


class SeatingCosts:
    def __init__(self, sites: StartSites, search: Search, first: Indexes) -> None:
        """`first` is any seating. Who is compared with whom does not depend on it."""
        self.sites, self.ally_moves = sites, search.seating.ally_moves
        self.fairness = sites.judged(first, sites.players)
        sets_populations = (search.moves | search.later) & Move.POPULATIONS
        finished = _WITH_POPULATIONS if sets_populations else _FINISHED_MAP
        self.weights = {
            name: weight
            for name, weight in (_FRESH_MAP if sites.is_fresh else finished).items()
            if np.isfinite(self.fairness.width(name))
        }
        self.watched = ["territory"] if sets_populations else ["territory", "worth"]
        self.wants_room = True
        """Rivals should be `ROOMY` moves apart, even at some cost in spreads."""
        self._rows = np.arange(len(first))[:, None] * len(sites.sites)
        self.ashore = ~sites.sails[first]

        starts, everywhere = self.fairness.graph.starts, sites.world.provinces
        # A lattice is flooded later, so its sea and island players will meet no land player.
        walks = [
            player.realm.holds(everywhere[start.site].terrain) and player.realm != Realm.ISLAND
            if player.realm in (Realm.SEA, Realm.ISLAND)
            else True
            for player, start in zip(sites.players, starts, strict=True)
        ]
        self.opposed = np.array([[a.opposes(b) for b in starts] for a in starts])
        self.allied = ~self.opposed & ~np.eye(len(starts), dtype=bool)
        meet = np.outer(walks, walks)
        if sites.is_fresh:
            meet &= sites.apart[np.ix_(first, first)] < FAR
        wanted = {*self.weights, *([] if sites.is_fresh else self.watched)}
        self.figures = SeatingFigures(sites, self.opposed & meet, self.allied & meet, wanted)
        least = LEAST_APART
        if sites.is_fresh:
            on_land = sum(everywhere[start.site].terrain.is_land for start in starts)
            least = least_moves_apart(sites.world.surface, on_land)
        self.least = np.where(self.allied, min(self.ally_moves or least, least), np.float32(least))
        np.fill_diagonal(self.least, 0)
        self.comparisons = {name: self._comparisons(name) for name in wanted}

    def _comparisons(self, name: str) -> list["_Comparison"]:
        groups = list(self.fairness.groups(name).values())
        if name in ("rival", "fronts", "allies"):
            pairs = self.figures.allied if name == "allies" else self.figures.opposed
            groups = [[seat for seat in group if pairs[seat].any()] for group in groups]
        elif name == "exposure":
            is_compared = self.figures.opposed.any(axis=1) & ~self.allied.any(axis=1)
            groups = [[seat for seat in group if is_compared[seat]] for group in groups]
        return [_Comparison(self.fairness, name, group) for group in groups if len(group) > 1]

    def of_moving(self, seats: Indexes, mover: int, options: Indexes) -> Costs:
        values = self.figures.measure(seats, mover, options)
        seatings = each_seating(seats, mover, options)
        of_each = self.sites.dislike.take(seatings + self._rows)
        for name, weight in self.weights.items():
            for comparison in self.comparisons[name]:
                of_each += weight * comparison.unevenness(values[name])
        total = of_each.sum(axis=0)
        apart = Between(self.sites.apart, seats, mover, options)
        crowding = apart.short_of(self.least)
        total += _TOO_NEAR * crowding + self._of_teams(apart, seats, mover, options)
        nothing = np.zeros_like(total)
        costs = Costs(total, of_each, shortfall=nothing, is_close=nothing, widest=nothing)
        return costs if self.sites.is_fresh else self._on_a_finished_map(costs, values, crowding)

    def _of_teams(self, apart: Between, seats: Indexes, mover: int, options: Indexes) -> Numbers:
        """Allies start near each other, and a sea start does not touch a rival's capital."""
        costs, unreachable = np.zeros(options.size, dtype=np.float32), self.figures.unreachable
        if (has_ally := self.figures.allied.any(axis=1)).any() and self.sites.is_fresh:
            nearest = np.minimum(apart.nearest(self.figures.allied)[has_ally], unreachable)
            if self.ally_moves:
                return np.asarray(_TOO_NEAR * np.abs(nearest - self.ally_moves).sum(axis=0))
            costs += _FAR_ALLY * np.maximum(nearest - _NEAR_ALLY, 0).sum(axis=0)
        if not self.sites.is_fresh and (
            self.allied.any() or self.sites.steps is not self.sites.apart
        ):
            steps = Between(self.sites.steps, seats, mover, options)
            costs += _NEXT_DOOR * steps.short_of(self.opposed * np.float32(2))
            pairs = max(self.allied.sum() / 2, 1)
            costs += _ALLY_STEP * steps.total(self.allied, unreachable) / pairs
        return costs

    def _on_a_finished_map(self, costs: Costs, values: dict[str, Values], odd: Numbers) -> Costs:
        """Nothing can mend its rings or its territories later, so their extremes count too."""
        if len(rings := values["ring"][self.ashore]):
            odd = odd + np.maximum(LEAST_RING - rings, 0).sum(axis=0)
            odd += np.maximum(np.ptp(rings, axis=0) - RING_GAP, 0)
        compared = [values[name][c.seats] for name in self.watched for c in self.comparisons[name]]
        spreads = np.reshape(
            [np.ptp(each, axis=0) / np.maximum(each.mean(axis=0), 0.5) for each in compared],
            (len(compared), len(odd)),
        )
        close = (values["rival"] < ROOMY).sum(axis=0)
        unclaimed = 1 - values["territory"].sum(axis=0) / self.figures.moves.shape[1]
        total = costs.total + _WIDER_SPREAD * spreads.sum(axis=0) + _ODD_RING * odd
        total += _UNCLAIMED * unclaimed + _CLOSE_RIVAL * close * self.wants_room
        return costs._replace(
            total=total,
            shortfall=odd + np.maximum(spreads - WIDEST_SPREAD, 0).sum(axis=0),
            is_close=(close > 0).astype(np.float32),
            widest=spreads.max(axis=0, initial=0) if "worth" in self.watched else costs.widest,
        )


class _Comparison:
    """Of one figure, among the starts of one realm."""

    def __init__(self, fairness: Fairness, name: str, seats: list[int]) -> None:
        self.seats, self.width = np.array(seats), fairness.width(name)
        limit, teams = fairness.figures[name].limit, fairness.teams(seats)
        self.is_count = bool(limit and limit.by_team)
        self.teams = [np.array(team) for team in teams if len(team) > 1]
        alike = limit.compared(teams) if limit else []
        self.alike = [np.array(each) for each in alike if len(each) > 1]

    def unevenness(self, values: Values) -> Values:
        if self.is_count:
            return self._steps_outside(values)
        own, squares = values.take(self.seats, axis=0), np.zeros(values.shape, values.dtype)
        means = own.sum(axis=0) / len(own)
        squares[self.seats] = np.square(own - means) / np.maximum(means, 0.5) ** 2
        return squares

    def _steps_outside(self, values: Values) -> Values:
        """By how much the teams' sorted values lie outside the best range of the limit's width."""
        lined_up, steps = values.copy(), np.zeros_like(values)
        for team in self.teams:
            lined_up[team] = np.sort(values[team], axis=0)
        too_many = _TOO_MANY if self.width else 1
        for seats in self.alike:
            alike = lined_up.take(seats, axis=0)
            alike, columns = (alike - alike.min()).astype(np.intp), alike.shape[1]
            # Counts take only a few values, so each is judged once for each top of the range.
            counts = np.arange(alike.max() + 1, dtype=np.float32)
            above = counts - counts[:, None]
            off = np.maximum(np.maximum(too_many * above, -above - self.width), 0)
            cells = (alike * columns + np.arange(columns)).ravel()
            tally = np.bincount(cells, minlength=len(counts) * columns).reshape(-1, columns)
            # Rounded, so that the lowest of equally good tops is taken on every machine.
            tops = (off @ tally).round(4).argmin(axis=0)
            steps[seats] = off.take(tops * len(off) + alike)
        return steps
