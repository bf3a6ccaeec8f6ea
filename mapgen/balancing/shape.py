"""Annealing the graph, the coasts, the rivers and the ranges until all starts have like room."""

import math
import random
from collections.abc import Sequence
from itertools import accumulate
from operator import mul

import numpy as np
from numpy.typing import NDArray

from mapgen.balancing.fault_sites import FaultSites
from mapgen.balancing.moves import Price, ShapeMoves
from mapgen.balancing.request import Move, Search
from mapgen.balancing.state import SearchState
from mapgen.balancing.targets import FAULTS, RivalDistances, Targets
from mapgen.balancing.territories import distances_within
from mapgen.balancing.write_back import starts_were_searched, write_back
from mapgen.fairness.figures import FIGURES, FRONT_SLACK
from mapgen.fairness.worlds import measure_world
from mapgen.model.kinds import Realm
from mapgen.model.world import World

_STEPS_PER_START = 18  # in one round
_TEMPERATURE, _SEEN_TEMPERATURE = 0.05, 0.28
_GROWTH, _DECAY, _MOST_URGENT = 1.5, 0.97, 5
_ROUNDS_FOR_NEAREST_RIVALS, _ROUNDS_FOR_SHORES, _ROUNDS_BETWEEN_MOVES = 30, 20, 15
_PATIENCE = 0.25  # of the effort: the rounds without a new best after which it gives up
_NEIGHBOURHOOD = 10  # steps
_LEAST_PATIENCE = 30
_ROUNDS_BEFORE_LOWERING = {"reach": 22, "territory": 22, "fronts": 38}
_AGE_KEPT = 0.8  # by a fault, in a round without it
_WALL_CHANCE = 0.1
_ANY_CHANGE, _SEEN_CHANGE, _SEEN_URGENCY = 0.02, 1.0, 12
_TAKEN_BACK = (0.9, 0.6, 0.4) * 5  # the share of the changes, in each try to reduce them
_IS_BASIC = np.isin(FAULTS, [figure.name for figure in FIGURES if not figure.play])
# Mending one of these disturbs several territories, so it must be able to outweigh them.
_HEADROOM = np.where(np.isin(FAULTS, ["ring", "rival", "fronts"]), 3, 1)
_LASTS = np.isin(FAULTS, ["territory", "rival", "fronts", "allies", "extra"])  # despite a few flips


def even_out_shape(world: World, search: Search, chance: random.Random) -> None:
    shape, rounds = ShapeSearch(world, search, chance), search.effort
    if starts_were_searched(world) and not search.change_cost:
        shape.open_cliffs()
    if not shape.anneal(rounds) and Move.FLIPS not in search.later:
        shape.mend_the_rest(1 + rounds // 6)
    if search.change_cost and not shape.set_bands().any():
        shape.reduce_the_changes(1 + rounds // 4)
    if world.figures:
        # Briefly, since such a figure may depend on terrains or thrones alone.
        shape.targets.checks_plugins = True
        shape.anneal(1 + rounds // 6, excused=shape.set_bands().any(axis=0) & _IS_BASIC)
    shape.take_back_needless_changes()
    write_back(shape.state, world)


class ShapeSearch:
    """Each round sets a band for every figure, and tries changes near the starts outside them.

    A fault that stays costs more each round, until it pays to pass it on to a start with more room.
    """

    def __init__(self, world: World, search: Search, chance: random.Random) -> None:
        self.state, self.chance = SearchState(world, search), chance
        fairness = measure_world(world)
        has_limit = any(math.isfinite(fairness.width(n)) for n in ("shut_reach", "shut_territory"))
        if has_limit and Move.BARRIERS not in search.later:
            self.state.watch_shut()
        self.moves = ShapeMoves(world, search, self.state, chance)
        self.targets = Targets(world, self.state, fairness)
        self.price_of_a_change = _ANY_CHANGE + _SEEN_CHANGE * search.change_cost
        # Some faults go only after several changes, of which the first must get past their price.
        self.temperature = _TEMPERATURE + _SEEN_TEMPERATURE * search.change_cost
        self.most_urgent = _MOST_URGENT + _SEEN_URGENCY * search.change_cost
        self.may_wall = Move.BARRIERS in search.moves
        self.may_lower_bands = starts_were_searched(world) and not search.change_cost
        self.everyone = range(len(world.players))
        self.urgency = np.ones((len(world.players), len(FAULTS)))
        steps_starts = Move.START_STEPS in search.moves
        self.movable = [steps_starts and _may_move(world, start) for start in self.everyone]
        self.set_bands()

    def anneal(self, rounds: int, excused: NDArray[np.bool] | bool = False) -> bool:
        """Search until every start is within its bands, or else end on the best that was seen.

        `excused` marks the kinds of fault that proved too hard. It goes on without them.
        """
        pressing = ~np.broadcast_to(excused, len(FAULTS))
        self.urgency[:] = np.where(~pressing & _IS_BASIC, self.most_urgent**2, 1)
        best, bookmark = (math.inf, math.inf), self.state.bookmark()
        ages, last_progress = np.zeros_like(self.urgency), 0
        patience = max(round(_PATIENCE * rounds), _LEAST_PATIENCE)
        for number in range(rounds + 1):
            faults = self.set_bands(after_attempts=number > 0)
            if (standing := (round(faults[:, _IS_BASIC].sum(), 6), faults.sum())) < best:
                best, bookmark, last_progress = standing, self.state.bookmark(), number
            is_stalled = number > last_progress + patience
            if number == rounds or is_stalled or not faults[:, pressing].any():
                break
            ages = np.where(faults * pressing > 0, ages + 1, ages * _AGE_KEPT)
            if self._lower_a_band(ages):
                ages[:], last_progress = 0, number
            self._vary_the_search(number, faults * pressing)
            self._round()
            urgency = self.urgency * np.where(faults > 0, _GROWTH, _DECAY)
            self.urgency[:, pressing] = urgency.clip(1, self.most_urgent * _HEADROOM)[:, pressing]
        self.state.return_to(bookmark)
        self.targets.lowered_bands.clear()
        return not best[1]

    def _lower_a_band(self, ages: NDArray[np.float64]) -> bool:
        """For a start that has been short of something for many rounds. Returns whether it did."""
        for name, rounds in _ROUNDS_BEFORE_LOWERING.items() if self.may_lower_bands else ():
            for start in np.flatnonzero(ages[:, FAULTS.index(name)] >= rounds).tolist():
                if self.targets.lower_band(name, start, self.distances[start]):
                    self.set_bands()
                    return True
        return False

    def _vary_the_search(self, number: int, faults: NDArray[np.float64]) -> None:
        """In some rounds, drop the wishes that are no limits, or move starts."""
        if number == _ROUNDS_FOR_NEAREST_RIVALS:
            self.targets.wants_nearest_rivals = False
        if (number + 1) % _ROUNDS_FOR_SHORES == 0:
            self.targets.accept_shores()
            faults = faults * (self.set_bands() > 0)
        if (number + 1) % _ROUNDS_BETWEEN_MOVES == 0:
            self._move_stuck_starts(faults)

    def open_cliffs(self) -> None:
        """Make a pass of each cliff that spoils what seating had evened out."""
        for opening in self.moves.openings():
            self.attempt(opening(), allowance=0)

    def mend_the_rest(self, rounds: int) -> None:
        """Meet the basic limits without the play figures, and then all but what proved too hard."""
        if self.set_bands()[:, _IS_BASIC].any():
            self.anneal(3 * rounds, excused=~_IS_BASIC)
        too_hard = self.set_bands().any(axis=0) & _IS_BASIC
        if not self.anneal(rounds, excused=too_hard):
            self.anneal(rounds, excused=too_hard | np.isin(FAULTS, ["fronts", "allies"]))

    def reduce_the_changes(self, rounds: int) -> None:
        """Take some changes back and search again, and keep the result wherever it has fewer."""
        for share in _TAKEN_BACK:
            self.take_back_needless_changes()
            bookmark, count = self.state.bookmark(), self.state.change_count
            if not count:
                return
            for reversal in self.moves.reversals():
                if self.chance.random() < share:
                    self.attempt(reversal(), allowance=math.inf)
            is_fair = self.anneal(rounds)
            self.take_back_needless_changes()
            if not is_fair or self.state.change_count > count:
                self.state.return_to(bookmark)

    def take_back_needless_changes(self) -> None:
        """Undo whatever the result does not depend on, so that the map stays as it was made."""
        self.urgency[:] = np.where(_IS_BASIC, self.most_urgent**3, 1)
        faults = self.set_bands()
        for _ in range(2):
            bookmark = self.state.bookmark()
            for reversal in self.moves.reversals():
                self.attempt(None if reversal() is None else 0, 0, may_trade=False)
            # The bands follow the means, which may have moved just enough to matter.
            if (self.set_bands().any(axis=0) > faults.any(axis=0)).any():
                self.state.return_to(bookmark)
                return

    def set_bands(self, after_attempts: bool = False) -> NDArray[np.float64]:
        """Set the bands and the costs anew. Returns each start's faults.

        `after_attempts`, and nothing else since the last time, the distances are still known.
        """
        known = self.distances if after_attempts else None
        self.distances: list[RivalDistances] = self.targets.set_bands(known)
        self.near_faults = near = [self.targets.near_faults(start) for start in self.everyone]
        self.far_faults = far = [self.targets.far_faults(*e) for e in enumerate(self.distances)]
        self.near_weights = self.urgency[:, : len(near[0])].tolist()
        self.far_weights = self.urgency[:, len(near[0]) :].tolist()
        self.near_costs = list(map(_weighed, near, self.near_weights))
        self.far_costs = list(map(_weighed, far, self.far_weights))
        self.price_so_far = self._price_of_all_changes()
        return np.hstack([near, far])

    def _price_of_all_changes(self) -> float:
        """The price of differing from the map as it was."""
        return self.moves.drift_price() + self.price_of_a_change * self.state.change_count

    def _move_stuck_starts(self, faults: NDArray[np.float64]) -> None:
        """Where faults have stayed for long, move starts a step: one in each neighbourhood."""
        is_stuck = ((faults > 0) & (self.urgency >= self.most_urgent)).any(axis=1)
        stuck = [start for start in np.flatnonzero(is_stuck).tolist() if self.movable[start]]
        while stuck:
            start, capitals = self.chance.choice(stuck), self.state.open.capitals
            near = distances_within(self.state.graph.touching, capitals[start], _NEIGHBOURHOOD)
            stuck = [other for other in stuck if capitals[other] not in near]
            self._move_one_of([start, *self._missing_front(start)])

    def _missing_front(self, start: int) -> list[int]:
        """For a start with too few fronts, the nearest rival that is none and may move.

        Unless that comes nearer, every other start has to lose a front.
        """
        distances, capitals = self.distances[start], self.state.open.capitals
        if not distances.fronts < self.targets.bands["fronts"][start][0]:
            return []
        moves = distances.rival + FRONT_SLACK + 1
        near = distances_within(self.state.open.moves, capitals[start], moves)
        rivals = [site for site in self.targets.rivals[start] if near.get(site) == moves]
        return sorted(other for other in map(capitals.index, rivals) if self.movable[other])[:1]

    def _move_one_of(self, starts: list[int]) -> None:
        """To the neighbouring site that leaves the least of the faults that last."""
        state, bookmark, costs = self.state, self.state.bookmark(), {}
        for start in starts:
            for site in sorted(state.open.moves[state.open.capitals[start]]):
                if self.moves.move_start(start, site):
                    costs[start, site] = (self.set_bands() * self.urgency)[:, _LASTS].sum()
                state.return_to(bookmark)
        if costs:
            self.moves.move_start(*min(costs, key=costs.__getitem__))
            state.keep()
        self.set_bands()

    def _open_faults(self, odds: list[list[float]]) -> tuple[list[tuple[int, str]], list[float]]:
        """Each start and kind of fault that there is now, and the running sum of their odds."""
        faults = [
            (start, kind)
            for start in self.everyone
            if self.near_costs[start] or self.far_costs[start]
            for kind, size in enumerate(self.near_faults[start] + self.far_faults[start])
            if size
        ]
        sums = list(accumulate([odds[start][kind] for start, kind in faults]))
        return [(start, FAULTS[kind]) for start, kind in faults], sums

    def _round(self) -> None:
        sites = FaultSites(self.state, self.targets, self.chance)
        odds = np.sqrt(np.minimum(self.urgency, self.most_urgent)).tolist()
        faults, sums = self._open_faults(odds)
        off = len({start for start, _ in faults})
        costs = self._costs()
        for _ in range(_STEPS_PER_START * max(min(len(self.everyone), 3 * off), 4)):
            if not faults:
                return
            ((start, kind),) = self.chance.choices(faults, cum_weights=sums)
            allowance = self.temperature * self.chance.expovariate(1)
            is_kept = self.attempt(self._draw_change(start, kind, sites), allowance)
            if is_kept and costs != (costs := self._costs()):
                faults, sums = self._open_faults(odds)

    def _costs(self) -> tuple[float, float]:
        return sum(self.near_costs), sum(self.far_costs)

    def _draw_change(self, start: int, kind: str, sites: FaultSites) -> Price:
        distances = self.distances[start]
        is_too_near = kind == "fronts" and distances.fronts > self.targets.bands["fronts"][start][1]
        is_too_near |= kind == "rival" and distances.rival < self.targets.bands["rival"][start][0]
        if is_too_near and self.may_wall and self.chance.random() < _WALL_CHANCE:
            moves = int(distances.rival) + (FRONT_SLACK if kind == "fronts" else 0)
            near = distances_within(self.state.open.moves, self.state.open.capitals[start], moves)
            rival = self.chance.choice(sorted(self.targets.rivals[start].intersection(near)))
            return self.moves.wall_off(start, rival, moves)
        return self.moves.draw_near(sites.draw(start, kind, distances))

    def attempt(self, price: Price, allowance: float, may_trade: bool = True) -> bool:
        """Keep the change under way if it raises the cost by no more than `allowance`."""
        kept = price is not None and self._judge(allowance - price, may_trade)
        if kept:
            self.state.keep()
        else:
            self.state.undo()
        return kept

    def _judge(self, allowance: float, may_trade: bool) -> bool:
        """The quick tests come first. Without `may_trade`, no price makes up for a cost."""
        state, targets, price = self.state, self.targets, self._price_of_all_changes()
        if math.isinf(price) or not state.is_whole():
            return False
        rise = price - self.price_so_far if may_trade else max(price - self.price_so_far, 0)
        near_faults = {start: targets.near_faults(start) for start in state.relabel()}
        near = {s: _weighed(faults, self.near_weights[s]) for s, faults in near_faults.items()}
        rise += sum(cost - self.near_costs[start] for start, cost in near.items())
        if rise - sum(self.far_costs) > allowance:
            return False
        watchers = self._watchers()
        rise -= sum(self.far_costs[start] for start in watchers)
        far = {}
        for start in watchers:
            if rise > allowance:
                return False
            distances = targets.distances_from(start)
            faults = targets.far_faults(start, distances)
            cost = _weighed(faults, self.far_weights[start])
            far[start], rise = (distances, faults, cost), rise + cost
        if rise > allowance or not self.moves.chains.are_sound(state.edited):
            return False
        self.price_so_far = price
        for start, cost in near.items():
            self.near_faults[start], self.near_costs[start] = near_faults[start], cost
        for start, seen in far.items():
            self.distances[start], self.far_faults[start], self.far_costs[start] = seen
        return True

    def _watchers(self) -> list[int]:
        """The starts whose distances the change may alter, the worst off first."""
        changed = self.state.open.changed
        if self.targets.checks_plugins:
            changed = [site for ends in self.state.edited for site in ends]
        watchers = [s for s, own in enumerate(self.distances) if not own.sites.isdisjoint(changed)]
        return sorted(watchers, key=self.far_costs.__getitem__, reverse=True)


def _may_move(world: World, start: int) -> bool:
    """Only a start that a search has placed: any other is where somebody asked for it."""
    capital, realm = world.starts[start], world.players[start].realm
    is_ashore = realm in (Realm.LAND, Realm.COAST)
    was_searched = starts_were_searched(world) or (
        world.wrap != "both" and capital.chunk is not None
    )
    return is_ashore and was_searched and not capital.pinned and capital in world.surface.provinces


def _weighed(faults: Sequence[float], weights: Sequence[float]) -> float:
    return float(sum(map(mul, faults, weights)))
