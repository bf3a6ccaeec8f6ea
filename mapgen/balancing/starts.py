"""Seating the players by simulated annealing, in several chains at once.

Each step takes one player, weighs many sites near its own in each chain, and draws one, the
better ones more often. Now and then the worst chains are given the seatings of the best.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mapgen.balancing.packing import Packing, first_guess, packings
from mapgen.balancing.request import Search
from mapgen.balancing.seating_costs import Costs, SeatingCosts
from mapgen.balancing.start_sites import Indexes, Numbers, StartSites
from mapgen.model.stage import Random
from mapgen.model.world import World

_HOT, _WARM, _COLD = 8.0, 3.0, 1.0
_SWEEPS, _FEWEST_STEPS, _MOST_STEPS, _CULLS = 30, 200, 2000, 16
_CHAINS, _CHAINS_TIMES_SITES = 20, 6000  # on a finished map; a larger one gets fewer
_OPTIONS, _OPTIONS_OF_ONE_CHAIN = 12, 60
_SERIOUS = 7.0  # a start's own cost from which the search for a shape may well fail to mend it
_MENDING_SWEEPS, _NEIGHBOURS, _GROWTH, _DECAY = 40, 6, 0.08, 0.995
_MENDING_PATIENCE = 600  # steps
_RUNS_FOR_ROOM, _RUNS_WITHOUT_ROOM = 3, 2
_WIDEST = 500  # when the best seating is picked; annealing needs gentler slopes


class Seating(NamedTuple):
    """The lower, the better."""

    shortfall: float
    is_close: bool
    badly_placed: int
    cost: float
    seats: tuple[int, ...]


def place_starts(world: World, search: Search, rng: Random) -> int:
    """Returns how many starts of a fresh map are left with a fault that may be hard to mend."""
    sites = StartSites(world, search)
    firsts = [first_guess(sites, rng)] if sites.is_fresh else packings(sites)
    costs = SeatingCosts(sites, search, firsts[0].seats)
    best = _Annealing(costs, firsts, rng).run()
    if not sites.is_fresh:
        best = _improved(best, costs, firsts, rng)
    provinces = world.provinces
    for province in provinces:
        province.start = None
    for player, candidate in zip(sites.player_numbers, best.seats, strict=True):
        provinces[sites.sites[candidate]].start = player
    return best.badly_placed


def _improved(best: Seating, costs: SeatingCosts, firsts: list[Packing], rng: Random) -> Seating:
    """On a finished map nothing else evens out the starts, so they are worth further runs."""
    for run in range(_RUNS_FOR_ROOM):
        if run == 0 or best.shortfall or best.is_close:
            best = min(best, _Annealing(costs, firsts, rng).run())
    # Rivals may come a move nearer where nothing else meets the aims.
    costs.wants_room = not (best.shortfall or best.is_close)
    for _ in range(0 if costs.wants_room else _RUNS_WITHOUT_ROOM):
        best = min(best, _Annealing(costs, firsts, rng).run())
    seats = np.array(best.seats)
    alike = [each for each in firsts if each.allowed[np.arange(len(seats)), seats].all()]
    again = [Packing(each.allowed, seats) for each in alike]
    return min(best, _Annealing(costs, again, rng).run(_WARM))


class _Annealing:
    def __init__(self, costs: SeatingCosts, firsts: list[Packing], rng: Random) -> None:
        self.costs, self.sites, self.rng = costs, costs.sites, rng
        count = min(max(_CHAINS_TIMES_SITES // costs.figures.moves.shape[1], 3), _CHAINS)
        # A fresh map needs no more than a good beginning, since the later steps do the rest.
        chains = [firsts[n % len(firsts)] for n in range(1 if self.sites.is_fresh else count)]
        self.seats = np.array([each.seats for each in chains])
        self.allowed = np.array([each.allowed for each in chains])
        self.is_clear = self.sites.apart >= (1 if self.sites.is_fresh else costs.least.min())
        """By two candidates: they are far enough apart for both to be tried as capitals."""
        self.best = Seating(math.inf, True, 0, math.inf, ())

    def run(self, first_temperature: float = _HOT) -> Seating:
        players = self.seats.shape[1]
        steps = min(max(_SWEEPS * players, _FEWEST_STEPS), _MOST_STEPS)
        for step, temperature in enumerate(
            np.geomspace(first_temperature, _COLD, steps).tolist(), 1
        ):
            totals, _ = self._step(step % players, temperature, np.zeros(players))
            if step % (steps // _CULLS) == 0:
                self._cull(totals)
        if self.sites.is_fresh:
            self._mend_serious_faults(min(_MENDING_SWEEPS * players, _MOST_STEPS))
        return self.best

    def _mend_serious_faults(self, steps: int) -> None:
        """Move the starts round one that has such a fault, which weighs more while it stays."""
        urgency, mover = np.zeros(self.seats.shape[1]), 0
        fewest, last_progress = self.best.badly_placed, 0
        for step in range(steps):
            if self.best.badly_placed < fewest:
                fewest, last_progress = self.best.badly_placed, step
            if not fewest or step > last_progress + _MENDING_PATIENCE:
                return
            _, (of_each,) = self._step(mover, _COLD, urgency)
            is_serious = of_each > _SERIOUS
            urgency = urgency * _DECAY + _GROWTH * is_serious
            if is_serious.any():
                (seats,), faulty = self.seats, self.rng.choice(np.flatnonzero(is_serious))
                remoteness = self.sites.apart[seats[faulty], seats] + self.rng.random(len(seats))
                mover = int(self.rng.choice(np.argsort(remoteness)[:_NEIGHBOURS]))

    def _step(
        self, mover: int, temperature: float, urgency: NDArray[np.float64]
    ) -> tuple[Numbers, Numbers]:
        """Move one player in each chain. Returns the chains' costs, in all and for each seat."""
        if self.costs.allied.any():
            self._gather_teams()
        chains, options = np.arange(len(self.seats)), self._options(mover)
        costs = self.costs.of_moving(self.seats, mover, options)
        self.best = min(self.best, self._best_of(costs, mover, options))
        weighed = (costs.total + urgency @ costs.of_each).reshape(options.shape)
        chosen = (weighed - temperature * self.rng.gumbel(size=options.shape)).argmin(axis=1)
        self.seats[:, mover] = options[chains, chosen]
        columns = chains * options.shape[1] + chosen
        return costs.total[columns], costs.of_each[:, columns].T

    def _best_of(self, costs: Costs, mover: int, options: Indexes) -> Seating:
        badly_placed = (costs.of_each > _SERIOUS).sum(axis=0) * self.sites.is_fresh
        keys = costs.total + _WIDEST * costs.widest, badly_placed, costs.is_close, costs.shortfall
        column = int(np.lexsort(keys)[0])
        seats = self.seats[column // options.shape[1]].copy()
        seats[mover] = options.flat[column]
        total, count, is_close, shortfall = (float(key[column]) for key in keys)
        return Seating(shortfall, bool(is_close), int(count), total, tuple(seats.tolist()))

    def _cull(self, costs: Numbers) -> None:
        order, count = np.argsort(costs), len(costs) // 4
        for table in (self.seats, self.allowed):
            table[order[len(order) - count :]] = table[order[:count]]

    def _options(self, mover: int) -> Indexes:
        """Its own candidate and some that touch no other capital, the likelier the nearer."""
        own, is_clear = self.seats[:, mover], self.is_clear.take(self.seats.T, axis=0)
        is_clear[mover] = self.allowed[:, mover]
        free = np.asarray(is_clear.all(axis=0))
        remoteness = np.minimum(self.sites.apart[own], self.costs.figures.unreachable)
        lots = np.where(free, remoteness * self.rng.random(free.shape), np.inf)
        count = _OPTIONS if len(self.seats) > 1 else _OPTIONS_OF_ONE_CHAIN
        options = np.argsort(lots, axis=1)[:, :count]
        return np.where(free[np.arange(len(own))[:, None], options], options, own[:, None])

    def _gather_teams(self) -> None:
        """In each chain two of different teams change places, if that brings allies closer."""
        seats, chains = self.seats, np.arange(len(self.seats))
        steps = self.sites.steps[seats[:, :, None], seats[:, None]]
        to_allies = self.costs.allied @ np.minimum(steps, self.costs.figures.unreachable) ** 2
        gains = np.diagonal(to_allies, axis1=1, axis2=2)[:, :, None] - to_allies
        may = np.take_along_axis(self.allowed, seats[:, None], axis=2) & self.costs.opposed
        gains = np.where(may, gains, -np.inf)
        gains = (gains + gains.transpose(0, 2, 1)).reshape(len(seats), -1)
        chains = chains[gains.max(axis=1) > 0]
        a, b = np.divmod(gains.argmax(axis=1)[chains], seats.shape[1])
        seats[chains, a], seats[chains, b] = seats[chains, b], seats[chains, a]
