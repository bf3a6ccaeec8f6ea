"""Annealing the starts. Each step lifts one, and weighs every place for it at once."""

from itertools import combinations

import numpy as np

from mapgen.fairness.figures import FRONT_SLACK
from mapgen.importing.seating.aims import LEAST_APART, LEAST_RING, RING_GAP, ROOMY
from mapgen.importing.seating.judging import Judge, Values, drawn
from mapgen.importing.seating.packing import UNSEATED, Packing, packed, packings
from mapgen.importing.seating.places import FAR, Indexes, Marks, Numbers, Places
from mapgen.model.kinds import Medium
from mapgen.model.stage import Random

_RUNS, _FINALISTS = 6, 2
_SWEEPS, _FEWEST_STEPS, _MOST_STEPS = 12, 60, 500  # of one run; a finalist's is three times as long
_HOT, _WARM, _COLD = 0.25, 0.12, 0.02
_MOST_PLACES = 160  # weighed in one step
_CLOSE_RIVALS, _CLOSE_PAIR, _ODD_RING, _NEXT_DOOR = 0.8, 0.25, 1.5, 1.0
_UNCLAIMED, _ALLY_MOVE, _RIVAL_MOVE = 3.0, 0.8, 0.03


def fairest_starts(places: Places, rng: Random) -> list[int]:
    """A site for each player."""
    options = packings(places)
    options.sort(key=lambda each: -each.allowed.sum())
    search = Search(places, options[0].seats, rng)
    steps = min(max(_SWEEPS * len(places.players), _FEWEST_STEPS), _MOST_STEPS)
    runs = [search.run(search.afresh(options[n % len(options)]), steps, _HOT) for n in range(_RUNS)]
    runs.sort(key=lambda run: run[0])
    finals = [search.run(packing, 3 * steps, _WARM) for _, packing in runs[:_FINALISTS]]
    _, best = min(finals, key=lambda run: run[0])
    sites: list[int] = places.sites[best.seats].tolist()
    return sites


class Search:
    def __init__(self, places: Places, seats: Indexes, rng: Random) -> None:
        self.places, self.rng, fairness = places, rng, places.judged(seats)
        starts, sites = fairness.graph.starts, fairness.graph.sites
        self.crowded = places.apart < LEAST_APART
        self.foes: Marks = np.array([[a.opposes(b) for b in starts] for a in starts])
        self.allies = ~self.foes & ~np.eye(len(starts), dtype=bool)
        self.ashore = ~places.sails[seats]
        self.room = sum(site.medium is not Medium.WALL for site in sites)
        self.horizon = float(places.moves[places.moves < FAR].max()) + 1
        """Stands for a rival, or an ally, that cannot be reached."""
        self.weights = np.stack([np.ones(len(sites), dtype=np.float32), *places.yields.values()])
        self.judge = Judge(fairness, self.figures(seats, 0, seats[:1]))

    def afresh(self, packing: Packing) -> Packing:
        """Another first seating, where chance finds one."""
        seats = packed(packing.allowed, self.crowded, self.rng)
        return packing if UNSEATED in seats else Packing(packing.allowed, seats)

    def run(self, packing: Packing, steps: int, heat: float) -> tuple[float, Packing]:
        allowed, seats = packing.allowed, packing.seats.copy()
        best, count = (np.inf, packing), len(seats)
        for step, now in enumerate(np.geomspace(heat, _COLD, steps).tolist()):
            player = step % count
            if player == 0 and self.allies.any():
                self._gather_teams(seats, allowed)
            options = self._options(seats, player, allowed[player])
            costs = self.costs(seats, player, options)
            if costs.min() < best[0]:
                seats[player] = options[costs.argmin()]
                best = float(costs.min()), Packing(allowed, seats.copy())
            seats[player] = options[drawn(costs, now, self.rng)]
        return best

    def _options(self, seats: Indexes, player: int, allowed: Marks) -> Indexes:
        options = np.flatnonzero(allowed & ~self.crowded[np.delete(seats, player)].any(axis=0))
        if len(options) > _MOST_PLACES:
            distances = self.places.apart[seats[player], options]
            options = options[np.argsort(distances * self.rng.random(len(options)))[:_MOST_PLACES]]
        return options

    def _gather_teams(self, seats: Indexes, allowed: Marks) -> None:
        """Two of different teams change places, wherever that brings allies closer."""
        steps = np.minimum(self.places.steps[np.ix_(seats, seats)], self.horizon)
        order = np.arange(len(seats))
        for a, b in combinations(range(len(seats)), 2):
            if self.foes[a, b] and allowed[a, seats[b]] and allowed[b, seats[a]]:
                further = steps[order[b], order] - steps[order[a], order]
                if further[self.allies[a]].sum() < further[self.allies[b]].sum():
                    seats[[a, b]], order[[a, b]] = seats[[b, a]], order[[b, a]]

    def figures(self, seats: Indexes, player: int, options: Indexes) -> dict[str, Values]:
        """What each start would have, with one player at each of some places."""
        places = self.places
        table = np.repeat(seats[:, None], len(options), axis=1)
        table[player] = options
        values: dict[str, Values] = {name: own[table] for name, own in places.own.items()}
        held = _holdings(places.moves, self.weights, seats, player, options)
        values["territory"] = held[0]
        for name, sums, weights in zip(
            ("worth", "resources"), held[1:], self.weights[1:], strict=True
        ):
            values[name] = sums - weights[places.sites[table]]
        shut = _holdings(places.shut_moves, self.weights[:1], seats, player, options)
        values["shut_territory"] = shut[0]
        to_foes = np.where(
            self.foes[:, :, None], self._between(places.apart, seats, player, options), FAR
        )
        rival = to_foes.min(axis=1)
        values["fronts"] = (to_foes <= np.minimum(rival, FAR - 2)[:, None] + FRONT_SLACK).sum(
            axis=1, dtype=np.float32
        )
        values["rival"] = np.minimum(rival, self.horizon)
        return values

    def _between(self, distances: Numbers, seats: Indexes, player: int, options: Indexes) -> Values:
        """By start, start and seating."""
        between = np.repeat(distances[seats][:, seats, None], len(options), axis=2)
        between[player] = between[:, player] = distances[seats][:, options]
        between[player, player] = 0
        return between

    def costs(self, seats: Indexes, player: int, options: Indexes) -> Values:
        places, values = self.places, self.figures(seats, player, options)
        rivals, rings = values["rival"], values["ring"][self.ashore]
        costs = _CLOSE_RIVALS * (rivals.min(axis=0) < ROOMY) + _CLOSE_PAIR * (rivals < ROOMY).sum(
            axis=0
        )
        costs -= _RIVAL_MOVE * rivals.min(axis=0)
        if len(rings):
            odd = np.maximum(np.ptp(rings, axis=0) - RING_GAP, 0)
            costs += _ODD_RING * (odd + np.maximum(LEAST_RING - rings, 0).sum(axis=0))
        costs += _UNCLAIMED * (1 - values["territory"].sum(axis=0) / self.room)
        dislikes = places.dislike[np.arange(len(seats)), seats]
        costs += dislikes.sum() - dislikes[player] + places.dislike[player, options]
        if places.steps is not places.apart:
            steps = np.minimum(self._between(places.steps, seats, player, options), self.horizon)
            costs += _NEXT_DOOR * (steps[self.foes] < 2).sum(axis=0)
            if self.allies.any():
                costs += _ALLY_MOVE * steps[self.allies].mean(axis=0)
        total: Values = costs + self.judge.costs(values)
        return total


def _holdings(
    moves: Numbers, weights: Numbers, seats: Indexes, player: int, options: Indexes
) -> Values:
    """By weight, start and seating: the sum over each start's share of the sites nearest to it.

    The others keep their shares of whatever the one who moves does not take.
    """
    others = moves[seats]
    others[player] = FAR
    nearest = others.min(axis=0)
    claims = (others == nearest) & (nearest < FAR)
    count = claims.sum(axis=0, dtype=np.float32)
    own = moves[options]
    taken = (own < nearest) + (own == nearest) * ((nearest < FAR) / (count + 1))
    shares = claims / np.maximum(count, 1)
    shares[player] = -1
    weighted = (weights[:, None] * shares).reshape(-1, len(nearest))
    held = weighted.sum(axis=1)[:, None] - weighted @ taken.T
    held = held.reshape(len(weights), len(seats), -1)
    held[:, player] += weights.sum(axis=1)[:, None]
    return np.asarray(held)
