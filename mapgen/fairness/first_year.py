"""A model of the first year: many plays of the race for free land, side by side in arrays.

Armies leave each capital at intervals and make one move a turn, never through a rival's land.
Each takes a free neighbour if it has one, and otherwise heads for the nearest free province.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mapgen.fairness.graph import IN_SUMMER, IN_WINTER, USUALLY, Closed, FrozenGraph, MoveGraph

MOST_ARMIES = 6
_SEASONS, _SEASON_TURNS = (USUALLY, IN_SUMMER, USUALLY, IN_WINTER), 3
_SIGHT = 4  # moves through its own land at which an army still sees a free province
_MOST_MOVES = 24  # from one site: more than the game takes, so only a broken map is cut short
_FREE, _BLOCKED = -1, 64
_INDIFFERENCE = 0.25  # a province that is liked this much more is chosen e times as often
_RICHEST = 3.0  # greed sees no difference beyond this weight


@dataclass(frozen=True)
class Styles:
    """What varies from play to play, for all players alike."""

    seed: int
    intervals: tuple[int, ...]
    """Turns between one army and the next."""
    greed: tuple[float, float]
    """How much an army likes a province for each unit of its population."""
    ring_liking: tuple[float, float]
    plays: int = 256


USUAL = Styles(seed=1, intervals=(2, 3, 4, 5), greed=(0.0, 1.0), ring_liking=(0.0, 1.5))
UNSEEN = Styles(seed=2, intervals=(1, 6), greed=(0.0, 2.0), ring_liking=(0.0, 2.5))


def play_years(
    graph: MoveGraph, population: NDArray[np.float64], styles: Styles
) -> NDArray[np.float64]:
    """For each start and site, the share of plays that end with the one holding the other."""
    if not graph.starts:
        return np.zeros((0, len(graph.sites)))
    return _holdings(FrozenGraph.of(graph), tuple(population.tolist()), styles).copy()


@lru_cache(maxsize=64)
def _holdings(
    graph: FrozenGraph, population: tuple[float, ...], styles: Styles
) -> NDArray[np.float64]:
    """Remembered, since many edits change no move, and an export measures its map again."""
    return Plays(graph.thawed(), np.array(population), styles).holdings()


class Plays:
    """Sites and starts are renumbered by `graph.order`, so that a map has one answer.

    There is a copy of the map for each starting season, which ends in a dummy site that pads
    the lists of moves. Arrays have a row for each site of each copy, and a column for each play.
    A cell is a place in such an array, and each army stands on one.
    """

    def __init__(self, graph: MoveGraph, population: NDArray[np.float64], styles: Styles) -> None:
        self.rng = np.random.default_rng(styles.seed)
        self.rank = np.argsort(graph.order)
        self.seating = np.argsort(self.rank[[start.site for start in graph.starts]])
        starts = [graph.starts[index] for index in self.seating]
        capitals = self.rank[[start.site for start in starts]]
        self.size, self.width = len(graph.sites) + 1, styles.plays // len(_SEASONS)
        self.moves = _move_tables(FrozenGraph.of(graph).without_yields())
        numbers = np.min_scalar_type(-len(starts) - 1)  # arrays of single bytes are the quickest
        self.ring_of = np.full(self.size, _FREE, dtype=numbers)
        for number, capital in enumerate(capitals):
            self.ring_of[self.moves[USUALLY][:, capital]] = number
        self.ring_of = np.tile(self.ring_of[:, None], (len(_SEASONS), self.width))

        allies = [[not a.opposes(b) for b in starts] for a in starts]
        self.side_of = np.append(np.argmax(allies, axis=1), [len(starts), _FREE]).astype(numbers)
        """By owner: a start, then the dummy site's owner, then nobody."""
        owners = np.full(self.size, _FREE, dtype=numbers)
        owners[capitals], owners[-1] = np.arange(len(starts)), len(starts)
        self.owners = np.tile(owners[:, None], (len(_SEASONS), self.width))
        self.sides = self.side_of.take(self.owners)
        self._raise_armies(capitals, styles)
        self._draw_likings(population[graph.order], styles)
        for quarter in range(len(_SEASONS)):
            moves = self._moves_in(quarter)
            for turn in range(quarter * _SEASON_TURNS, (quarter + 1) * _SEASON_TURNS):
                self._take_turn(turn, moves)

    def _raise_armies(self, capitals: NDArray[np.intp], styles: Styles) -> None:
        """One entry for each start of each play, the starts in a drawn order of moves."""
        rng, plays = self.rng, np.repeat(np.arange(styles.plays), len(capitals))
        orders = rng.permuted(np.tile(np.arange(len(capitals)), (styles.plays, 1)), axis=1)
        self.player = orders.ravel().astype(self.owners.dtype)
        copy, self.column = np.divmod(plays, self.width)
        self.intervals = np.resize(styles.intervals, styles.plays)
        self.interval = self.intervals[plays]
        homes = (copy * self.size + capitals[self.player]) * self.width + self.column
        self.armies = np.tile(homes, (MOST_ARMIES, 1))

    def _draw_likings(self, population: NDArray[np.float64], styles: Styles) -> None:
        """As factors on the odds of a move: for each cell, and for each start's own ring."""
        greed, liking = (
            self.rng.uniform(*limits, styles.plays).astype(np.float32) / _INDIFFERENCE
            for limits in (styles.greed, styles.ring_liking)
        )
        riches = np.append(np.minimum(population, _RICHEST), 0).astype(np.float32)
        self.appeal = np.exp(greed.reshape(len(_SEASONS), 1, self.width) * riches[:, None])
        self.ring_bonus = np.repeat(np.exp(liking) - 1, len(self.seating))

    def _moves_in(self, quarter: int) -> NDArray[np.intp]:
        """Each copy is in another season."""
        seasons = _SEASONS[quarter:] + _SEASONS[:quarter]
        return np.hstack([self.moves[each] + copy * self.size for copy, each in enumerate(seasons)])

    def _take_turn(self, turn: int, moves: NDArray[np.intp]) -> None:
        steps, first_cells = self._steps_to_free_land(moves), moves * self.width
        for number, places in enumerate(self.armies[: 1 + turn // self.intervals.min()]):
            has_work = steps.take(places) < _BLOCKED
            marching = np.flatnonzero(has_work & (self.interval * number <= turn))
            # The order of moves is reversed every other turn.
            self._march(places, marching[:: -1 if turn % 2 else 1], first_cells, steps)

    def _steps_to_free_land(self, moves: NDArray[np.intp]) -> NDArray[np.uint8]:
        """From each site, through the land of its owner's side."""
        beside = self.sides.take(moves, axis=0)
        is_own, steps = beside == self.sides, _blocked_where(self.sides != _FREE)
        is_reached = (beside == _FREE).any(axis=0)
        for step in range(1, _SIGHT + 1):
            if not (is_new := is_reached & (steps == _BLOCKED)).any():
                break
            steps -= is_new.view(np.uint8) * np.uint8(_BLOCKED - step)
            if step < _SIGHT:
                is_reached = (is_new.take(moves, axis=0) & is_own).any(axis=0)
        return steps

    def _march(
        self,
        places: NDArray[np.intp],
        marching: NDArray[np.intp],
        first_cells: NDArray[np.intp],
        steps: NDArray[np.uint8],
    ) -> None:
        player, owners = self.player[marching], self.owners.reshape(-1)
        cells = first_cells.take(places[marching] // self.width, axis=1)
        cells += self.column[marching]
        sides = self.sides.take(cells)
        is_held = sides != _FREE
        # Land that was taken earlier in this turn is a step from free land at best.
        far = np.maximum(steps.take(cells), is_held.view(np.uint8))
        far = np.maximum(far, _blocked_where(is_held & (sides != self.side_of[player])))
        nearest = far.min(axis=0)
        odds = (self.ring_of.take(cells) == player) * self.ring_bonus[marching] + 1
        odds *= self.appeal.take(cells)
        odds *= far == nearest
        odds /= odds.sum(axis=0)
        # Drawn for idle armies too, so that a change in one place leaves the others their luck.
        luck = self.rng.random(len(places), dtype=np.float32)[marching]
        best = _drawn(odds, luck) * len(marching) + np.arange(len(marching))
        cell, takes = cells.take(best), np.flatnonzero(nearest == 0)
        taken = cell[takes]
        owners[taken] = player[takes]  # of several who want one province, the last wins
        self.sides.reshape(-1)[taken] = self.side_of.take(owners[taken])
        arrives = nearest < _BLOCKED
        arrives[takes] = owners[taken] == player[takes]
        places[marching] = np.where(arrives, cell, places[marching])

    def holdings(self) -> NDArray[np.float64]:
        """For each start and site, the share of plays that end with the one holding the other."""
        copies = self.owners.reshape(len(_SEASONS), self.size, self.width)
        owners, sites = np.hstack(list(copies))[self.rank].astype(np.intp) + 1, len(self.rank)
        cells = (owners * sites + np.arange(sites)[:, None]).ravel()
        held = np.bincount(cells, minlength=(len(self.seating) + 1) * sites).reshape(-1, sites)
        return np.asarray(held[1:][np.argsort(self.seating)] / len(self.intervals))


@lru_cache(maxsize=4)
def _move_tables(frozen: FrozenGraph) -> dict[Closed, NDArray[np.intp]]:
    """A column for each site, padded with the dummy. Balancing plays one graph many times."""
    graph, dummy = frozen.thawed(), len(frozen.sites)
    rank = np.argsort(graph.order).tolist()
    lists = {
        closed: [
            sorted([rank[other] for other in graph.moves_from(site, closed)])[:_MOST_MOVES]
            for site in graph.order
        ]
        for closed in set(_SEASONS)
    }
    most = max(1, *(len(moves) for each in lists.values() for moves in each))
    return {
        closed: np.array([(moves + [dummy] * most)[:most] for moves in [*each, []]]).T
        for closed, each in lists.items()
    }


def _blocked_where(mask: NDArray[np.bool_]) -> NDArray[np.uint8]:
    return np.asarray(mask.view(np.uint8) * np.uint8(_BLOCKED))


def _drawn(odds: NDArray[np.float32], luck: NDArray[np.float32]) -> NDArray[np.intp]:
    """For each column, a row drawn by its odds, which are overwritten."""
    for above, row in pairwise(odds):  # `cumsum` would go down each short column in turn
        row += above
    is_passed = odds[:-1] <= luck * np.float32(0.9999)  # the odds may add up to a little under 1
    return np.asarray(is_passed.view(np.uint8).sum(axis=0, dtype=np.uint8), dtype=np.intp)
