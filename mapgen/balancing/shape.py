"""Annealing the graph, the coasts, the rivers and the ranges until all starts have like room."""

import math
import random
from collections.abc import Sequence
from itertools import compress
from operator import mul

import numpy as np
from numpy.typing import NDArray

from mapgen.balancing.moves import Price, ShapeMoves
from mapgen.balancing.state import SearchState
from mapgen.balancing.targets import FAULTS, Targets
from mapgen.balancing.write_back import has_sought_starts, is_drawn, write_back
from mapgen.fairness.figures import FIGURES, FRONT_SLACK
from mapgen.fairness.worlds import measure_world
from mapgen.model.kinds import Realm
from mapgen.model.world import World

_STEPS_PER_START = 30  # in one round
_TEMPERATURE = 0.1
# Steps from a start to where a change is tried; rivals are decided further off than room.
_WALKS, _LONG_WALKS = (1, 1, 2, 2, 3, 3, 4, 4, 5, 7), (1, 2, 3, 4, 4, 5, 5, 6, 7, 9)
_URGING, _EASING, _MOST_URGENT = 1.3, 0.97, 8
_ROUNDS_FOR_NEAREST_RIVALS, _ROUNDS_BETWEEN_MOVES = 30, 20
_WALL_CHANCE, _ANY_GAIN = 0.04, 0.01
_IS_BASIC = np.isin(FAULTS, [figure.name for figure in FIGURES if not figure.play])
_LASTS = np.isin(FAULTS, ["territory", "rival", "fronts", "extra"])  # a few flips will not mend it


def reshape(world: World, rounds: int, chance: random.Random) -> None:
    """Meet the basic limits of shape first, so that the others can never cost one of those."""
    search = ShapeSearch(world, chance)
    if has_sought_starts(world) and not is_drawn(world):
        search.open_cliffs()
    search.anneal(rounds)
    if world.rules.play:
        search.state.watch_shut()
        search.targets.heeds_fronts = True
        if not search.anneal(rounds):
            search.anneal(1 + rounds // 6, excused=["rival", "fronts", *search.basic_faults()])
    if world.figures:
        # Briefly, since such a figure may depend on terrains or thrones alone.
        search.targets.heeds_plugins = True
        search.anneal(1 + rounds // 6, excused=search.basic_faults())
    search.take_back_needless_changes()
    write_back(search.state, world)


def rough_out(world: World, rounds: int, chance: random.Random) -> float:
    """Even out a bare graph, before it has terrains and barriers. Returns the faults that stay."""
    search = ShapeSearch(world, chance)
    search.anneal(rounds)
    search.take_back_needless_changes()
    write_back(search.state, world)
    return float(search.aim().sum())


class ShapeSearch:
    """Each round sets a band for every figure, and tries changes near the starts outside them.

    A fault that stays costs more each round, until it pays to pass it on to a start with more room.
    """

    def __init__(self, world: World, chance: random.Random) -> None:
        self.state, self.chance = SearchState(world), chance
        self.moves = ShapeMoves(world, self.state, chance)
        self.targets = Targets(world, self.state, measure_world(world))
        self.everyone = range(len(world.players))
        self.urgency = np.ones((len(world.players), len(FAULTS)))
        self.movable = [not is_drawn(world) and _may_move(world, start) for start in self.everyone]
        self.aim()

    def anneal(self, rounds: int, excused: Sequence[str] = ()) -> bool:
        """Search until every start is within its bands, or else end on the best that was seen.

        It gives up when half of the rounds have gone by without a new best. `excused` are kinds
        of fault that proved too hard: it presses on without them, to mend at least the others.
        """
        pressing = np.isin(FAULTS, excused, invert=True)
        self.urgency[:] = np.where(~pressing & _IS_BASIC, _MOST_URGENT**2, 1)
        best, bookmark, last = (math.inf, math.inf), self.state.bookmark(), rounds
        for number in range(rounds + 1):
            faults = self.aim()
            if (standing := (round(faults[:, _IS_BASIC].sum(), 6), faults.sum())) < best:
                best, bookmark = standing, self.state.bookmark()
                last = min(rounds, number + 1 + rounds // 2)
            if number >= last or not faults[:, pressing].any():
                break
            if number == _ROUNDS_FOR_NEAREST_RIVALS:
                self.targets.wants_nearest_rivals = False
            if number % _ROUNDS_BETWEEN_MOVES == _ROUNDS_BETWEEN_MOVES - 1:
                self._move_a_start(faults * pressing)
            self._round()
            change = np.where(faults > 0, _URGING, _EASING)
            self.urgency[:, pressing] = np.clip(self.urgency * change, 1, _MOST_URGENT)[:, pressing]
        self.state.return_to(bookmark)
        return not best[1]

    def basic_faults(self) -> list[str]:
        """The basic figures in which some start is still outside its band."""
        return list(compress(FAULTS, self.aim().any(axis=0) & _IS_BASIC))

    def open_cliffs(self) -> None:
        """Make a pass of each cliff that spoils what the layout had evened out."""
        for opening in self.moves.openings():
            self.attempt(None if opening() is None else _ANY_GAIN, 0, may_trade=False)

    def take_back_needless_changes(self) -> None:
        """Undo whatever the result does not depend on, so that the map stays as it was made."""
        self.urgency[:] = np.where(_IS_BASIC, _MOST_URGENT**3, 1)
        faults = self.aim()
        for _ in range(2):
            bookmark = self.state.bookmark()
            for reversal in list(self.moves.reversals()):
                price = reversal()
                self.attempt(None if price is None else 0, 0, may_trade=False)
            # The bands follow the means, which may have moved just enough to matter.
            if (self.aim().any(axis=0) > faults.any(axis=0)).any():
                self.state.return_to(bookmark)
                return

    def aim(self) -> NDArray[np.float64]:
        """Set the bands and the costs anew. Returns each start's faults."""
        self.outlooks = self.targets.aim()
        near = [self.targets.near_faults(start) for start in self.everyone]
        far = [self.targets.far_faults(*each) for each in enumerate(self.outlooks)]
        self.near_weights = self.urgency[:, : len(near[0])].tolist()
        self.far_weights = self.urgency[:, len(near[0]) :].tolist()
        self.near_costs = list(map(_weighed, near, self.near_weights))
        self.far_costs = list(map(_weighed, far, self.far_weights))
        self.drift_price = self.moves.drift_price()
        return np.hstack([near, far])

    def _move_a_start(self, faults: NDArray[np.float64]) -> None:
        """Where faults have stayed for long, move one of those starts a step, as best helps."""
        stuck = ((faults > 0) & (self.urgency == _MOST_URGENT)).any(axis=1) & self.movable
        if not stuck.any():
            return
        start, state = self.chance.choice(np.flatnonzero(stuck).tolist()), self.state
        bookmark, costs = state.bookmark(), {}
        for site in sorted(state.open.moves[state.open.capitals[start]]):
            if self.moves.move_start(start, site):
                costs[site] = (self.aim() * self.urgency)[:, _LASTS].sum()
            state.return_to(bookmark)
        if costs:
            self.moves.move_start(start, min(costs, key=costs.__getitem__))
            state.keep()
        self.aim()

    def _starts_off(self) -> list[int]:
        return [s for s in self.everyone if self.near_costs[s] or self.far_costs[s]]

    def _round(self) -> None:
        off = self._starts_off()
        for _ in range(_STEPS_PER_START * max(min(len(self.everyone), 4 * len(off)), 6)):
            if not off:
                return
            allowance = _TEMPERATURE * self.chance.expovariate(1)
            if self.attempt(self._draw_change(self.chance.choice(off)), allowance):
                off = self._starts_off()

    def _draw_change(self, start: int) -> Price:
        outlook = self.outlooks[start]
        is_beset = (
            self.targets.heeds_fronts and outlook.fronts > self.targets.bands["fronts"][start][1]
        )
        if is_beset and self.chance.random() < _WALL_CHANCE:
            moves = int(outlook.rival) + FRONT_SLACK
            near = self.state.graph.distances(self.state.open.capitals[start], within=moves)
            foe = self.chance.choice(sorted(self.targets.rivals[start].intersection(near)))
            return self.moves.wall_off(start, foe, moves)
        return self.moves.draw_near(self._site_near(start))

    def _site_near(self, start: int) -> int:
        draw, touching = self.chance.random, self.state.graph.touching
        site = self.state.open.capitals[start]
        for _ in range(self.chance.choice(_LONG_WALKS if self.far_costs[start] else _WALKS)):
            around = tuple(touching[site])
            site = around[int(draw() * len(around))]
        return site

    def attempt(self, price: Price, allowance: float, may_trade: bool = True) -> bool:
        """Keep the change on the state if it raises the cost by no more than `allowance`."""
        kept = price is not None and self._judge(allowance - price, may_trade)
        if kept:
            self.state.keep()
        else:
            self.state.undo()
        return kept

    def _judge(self, allowance: float, may_trade: bool) -> bool:
        """The quick tests come first. Without `may_trade`, no price makes up for a cost."""
        state, targets = self.state, self.targets
        if not state.is_whole():
            return False
        drift_price = self.moves.drift_price()
        rise = drift_price - self.drift_price
        if not may_trade:
            rise = max(rise, 0)
        near = {s: _weighed(targets.near_faults(s), self.near_weights[s]) for s in state.relabel()}
        rise += sum(cost - self.near_costs[start] for start, cost in near.items())
        if rise - sum(self.far_costs) > allowance:
            return False
        watchers = self._watchers()
        rise -= sum(self.far_costs[start] for start in watchers)
        far = {}
        for start in watchers:
            if rise > allowance:
                return False
            outlook = targets.outlook(start)
            far[start] = (
                outlook,
                _weighed(targets.far_faults(start, outlook), self.far_weights[start]),
            )
            rise += far[start][1]
        if rise > allowance or not self.moves.chains.are_sound(state.edited):
            return False
        self.drift_price = drift_price
        for start, cost in near.items():
            self.near_costs[start] = cost
        for start, (outlook, cost) in far.items():
            self.outlooks[start], self.far_costs[start] = outlook, cost
        return True

    def _watchers(self) -> list[int]:
        """The starts whose outlook the change may alter, the worst off first."""
        changed = self.state.open.changed
        if self.targets.heeds_plugins:
            changed = [site for ends in self.state.edited for site in ends]
        watchers = [s for s in self.everyone if not self.outlooks[s].sites.isdisjoint(changed)]
        return sorted(watchers, key=self.far_costs.__getitem__, reverse=True)


def _may_move(world: World, start: int) -> bool:
    """Only a start that a search has placed: any other is where somebody asked for it."""
    capital, realm = world.starts[start], world.players[start].realm
    is_ashore = realm in (Realm.LAND, Realm.COAST)
    was_sought = has_sought_starts(world) or (world.wrap != "both" and capital.chunk is not None)
    return is_ashore and was_sought and not capital.pinned and capital in world.surface.provinces


def _weighed(faults: list[float], weights: list[float]) -> float:
    return float(sum(map(mul, faults, weights)))
