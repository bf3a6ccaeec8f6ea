"""Annealing the starts, at several tables side by side.

Each step lifts one player at every table, and weighs many places for it at once. Now and then the
worst tables are given the seatings of the best.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapgen.importing.seating.aims import LEAST_APART, LEAST_RING, RING_GAP, ROOMY
from mapgen.importing.seating.judging import Judge, Values
from mapgen.importing.seating.outlook import Outlook, between
from mapgen.importing.seating.packing import Packing, packings
from mapgen.importing.seating.places import Indexes, Marks, Places
from mapgen.importing.seating.rings import Rings
from mapgen.model.stage import Random

ATTEMPTS = (True, True, True, True, False, False)
"""For each search, whether it drives the rivals apart. Most maps need only the first."""
_TABLES, _OPTIONS = 20, 12
_TABLES_OF_SITES = 6000  # a larger map gets fewer tables
_SWEEPS, _FEWEST_STEPS, _MOST_STEPS, _CULLS = 35, 200, 2000, 16
_HOT, _COLD = 1.2, 0.2
_CLOSE_RIVAL, _SHORT_OF_ROOM, _ODD_RING, _NEXT_DOOR = 0.3, 1.0, 1.5, 1.0
_MISFIT, _WINDOWS = 0.8, 384
_SKEW, _CURABLE_SKEW = 6.0, 0.15
_UNCLAIMED, _ALLY_MOVE, _RIVAL_MOVE = 3.0, 2.0, 0.03
# What a missed aim counts when the best seating is picked. Annealing needs gentler slopes.
_TOO_CLOSE, _TOO_WIDE, _A_WIDER_SPREAD, _ANY_MISFIT = 6.0, 12.0, 60.0, 3.0


class Seating(NamedTuple):
    demerits: float
    is_close: bool
    """Some rivals are fewer than `ROOMY` moves apart."""
    shortfall: float
    """By how much its spreads miss their aim, and 1 for each province that rings do."""
    seats: tuple[int, ...]

    @property
    def meets_the_aims(self) -> bool:
        return not (self.is_close or self.shortfall)


def fairest_starts(places: Places, rng: Random) -> list[int]:
    """A site for each player. Where the aims need it, rivals may be only `LEAST_APART`."""
    firsts = packings(places)
    bests: list[Seating] = []
    for for_room in ATTEMPTS:
        if for_room or min(bests).shortfall:
            bests.append(min(Search(places, firsts, rng).run(for_room)))
        if min(bests).meets_the_aims:
            break
    return places.sites_of(min(bests).seats)


class Search:
    def __init__(
        self, places: Places, firsts: list[Packing], rng: Random, to_balance: bool = False
    ) -> None:
        """With `to_balance`, it likes rings that sizes can even out."""
        self.places, self.rng, fairness = places, rng, places.judged(firsts[0].seats)
        starts = fairness.graph.starts
        self.foes: Marks = np.array([[a.opposes(b) for b in starts] for a in starts])
        self.allies = ~self.foes & ~np.eye(len(starts), dtype=bool)
        self.outlook, self.crowded = Outlook(places, self.foes), places.apart < LEAST_APART
        self.ashore = ~places.sails[firsts[0].seats]
        count = min(max(_TABLES_OF_SITES // self.outlook.moves.shape[1], 3), _TABLES)
        firsts = sorted(firsts, key=lambda each: -each.allowed.sum())
        tables = [firsts[table % len(firsts)] for table in range(count)]
        self.seats = np.array([each.seats for each in tables])
        self.allowed = np.array([each.allowed for each in tables])
        names = self.outlook.figures(self.seats, 0, self.seats[:, :1])
        self.judge = Judge(fairness, names, to_balance)
        self.compared = [each for each in fairness.groups("ring_income").values() if len(each) > 1]
        rings = Rings(fairness, places.world.provinces) if to_balance else None
        self.windows = _windows_of_places(places, rings) if rings and rings.have_limits else None

    def run(self, for_room: bool = True) -> Iterator[Seating]:
        """Yields the best of each step. `for_room` drives the rivals apart."""
        tables, players = np.arange(len(self.seats)), self.seats.shape[1]
        steps = min(max(_SWEEPS * players, _FEWEST_STEPS), _MOST_STEPS)
        for step, heat in enumerate(np.geomspace(_HOT, _COLD, steps).tolist(), 1):
            player = step % players
            if self.allies.any():
                self._gather_teams()
            options = self._options(player)
            costs, best = self._weigh(player, options, for_room)
            yield best
            costs = costs.reshape(options.shape)
            chosen = (costs - heat * self.rng.gumbel(size=costs.shape)).argmin(axis=1)
            self.seats[:, player] = options[tables, chosen]
            if step % (steps // _CULLS) == 0:
                self._cull(costs[tables, chosen])

    def _cull(self, costs: Values) -> None:
        order, count = np.argsort(costs), len(costs) // 4
        for table in (self.seats, self.allowed):
            table[order[len(order) - count :]] = table[order[:count]]

    def _options(self, player: int) -> Indexes:
        """Its own place and some free ones, the likelier the nearer they are."""
        own = self.seats[:, player]
        others = np.delete(self.seats, player, axis=1)
        free = self.allowed[:, player] & ~self.crowded[others].any(axis=1)
        remoteness = np.minimum(self.places.apart[own], self.outlook.horizon)
        lots = np.where(free, remoteness * self.rng.random(free.shape), np.inf)
        options = np.argsort(lots, axis=1)[:, :_OPTIONS]
        return np.where(np.take_along_axis(free, options, axis=1), options, own[:, None])

    def _gather_teams(self) -> None:
        """At each table two of different teams change places, if that brings allies closer."""
        seats, tables = self.seats, np.arange(len(self.seats))
        steps = np.minimum(
            self.places.steps[seats[:, :, None], seats[:, None]], self.outlook.horizon
        )
        to_allies = self.allies.astype(np.float32) @ steps
        gains = np.diagonal(to_allies, axis1=1, axis2=2)[:, :, None] - to_allies
        may = np.take_along_axis(self.allowed, seats[:, None], axis=2) & self.foes
        gains = np.where(may, gains, -np.inf)
        gains = (gains + gains.transpose(0, 2, 1)).reshape(len(seats), -1)
        tables = tables[gains.max(axis=1) > 0]
        a, b = np.divmod(gains.argmax(axis=1)[tables], seats.shape[1])
        seats[tables, a], seats[tables, b] = seats[tables, b], seats[tables, a]

    def _weigh(self, player: int, options: Indexes, for_room: bool) -> tuple[Values, Seating]:
        """The cost of each option of each table, and the best of them all."""
        places, outlook = self.places, self.outlook
        values = outlook.figures(self.seats, player, options)
        close, rings = (values["rival"] < ROOMY).sum(axis=0), values["ring"][self.ashore]
        costs = _CLOSE_RIVAL * close - _RIVAL_MOVE * values["rival"].min(axis=0)
        odd = np.maximum(LEAST_RING - rings, 0).sum(axis=0)
        odd += np.maximum(np.ptp(rings, axis=0) - RING_GAP, 0) if len(rings) else 0
        costs += _ODD_RING * odd
        costs += _UNCLAIMED * (1 - values["territory"].sum(axis=0) / outlook.moves.shape[1])
        seatings = outlook.seatings(self.seats, player, options)
        costs += np.take_along_axis(places.dislike, seatings, axis=1).sum(axis=0)
        if places.steps is not places.apart:
            steps = np.minimum(between(places.steps, self.seats, player, options), outlook.horizon)
            costs += _NEXT_DOOR * (steps[self.foes] < 2).sum(axis=0)
            if self.allies.any():
                costs += _ALLY_MOVE * steps[self.allies].mean(axis=0)
        unfairness, too_wide = self.judge.costs(values)
        costs += unfairness
        misfits = self._misfits(player, options)
        costs += _MISFIT * misfits + _SKEW * self._skew(values)
        demerits = costs + _TOO_WIDE * ((too_wide > 0) + odd) + _A_WIDER_SPREAD * too_wide
        demerits += _ANY_MISFIT * (misfits > 0)
        crowding = _SHORT_OF_ROOM * close + _TOO_CLOSE * (close > 0)
        best = (demerits + for_room * crowding).argmin()
        return costs + for_room * _SHORT_OF_ROOM * close, Seating(
            demerits=demerits[best] + crowding[best],
            is_close=close[best] > 0,
            shortfall=too_wide[best] + odd[best],
            seats=tuple(seatings[:, best].tolist()),
        )

    def _skew(self, values: dict[str, Values]) -> Values | float:
        """How far the territories differ in resources for each head, which sizes hardly change."""
        skew: Values | float = 0
        for group in self.compared if self.windows is not None else ():
            worth, resources = (
                np.maximum(values[name][group], 0.1) for name in ("worth", "resources")
            )
            ratios = np.log(resources / worth)
            skew += np.maximum(np.abs(ratios - ratios.mean(axis=0)) - _CURABLE_SKEW, 0).sum(axis=0)
        return skew

    def _misfits(self, player: int, options: Indexes) -> Indexes:
        """How many rings no sizes would make like the others."""
        misfits = np.zeros(options.shape, dtype=np.intp)
        for group in self.compared if self.windows is not None else ():
            assert self.windows is not None
            staying = self.seats[:, [start for start in group if start != player]]
            fits = self.windows[staying].sum(axis=1, keepdims=True, dtype=np.int8)
            fits = fits + self.windows[options] if player in group else fits
            misfits += len(group) - fits.max(axis=2)
        return misfits.ravel()


def _windows_of_places(places: Places, rings: Rings) -> NDArray[np.int8]:
    """By place, 1 for each of the commonest windows that some sizing of its ring lies in."""
    found = [rings.windows(np.flatnonzero(moves == 1).tolist()) for moves in places.moves]
    keys, counts = np.unique(np.concatenate(found), return_counts=True)
    common = keys[np.argsort(-counts, kind="stable")[:_WINDOWS]]
    return np.array([np.isin(common, own) for own in found], dtype=np.int8)
