"""The tables that the figures are measured from: distances, territories, yields and the year."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mapgen.fairness.first_year import UNSEEN, USUAL, play_years
from mapgen.fairness.graph import ALWAYS, USUALLY, Closed, MoveGraph
from mapgen.fairness.yields import Kind, Yields
from mapgen.model.rules import Rules

Table = NDArray[np.float64]
"""A row for each start, and a column for each site."""


class Distances:
    """How far each start is from each site, with some kinds of border closed."""

    def __init__(self, graph: MoveGraph, closed: Closed) -> None:
        self.moves: Table = graph.moves_table([start.site for start in graph.starts], closed)
        nearest = np.isfinite(self.moves) & (self.moves == self.moves.min(axis=0, initial=np.inf))
        self.shares: Table = nearest / np.maximum(nearest.sum(axis=0), 1)
        """Each site belongs to the starts nearest to it, in equal parts."""

    def within(self, moves: int) -> NDArray[np.bool]:
        """The sites that many moves away or fewer, without the capital."""
        return (self.moves > 0) & (self.moves <= moves)

    def claimants(self, site: int) -> list[int]:
        return [int(start) for start in np.flatnonzero(self.shares[:, site])]


class Tables:
    def __init__(self, graph: MoveGraph, rules: Rules, game: str) -> None:
        self.graph, self.rules = graph, rules
        self.means = Yields(rules, game)
        self.capitals = [start.site for start in graph.starts]
        self.thrones = [number for number, site in enumerate(graph.sites) if site.throne]

    def yields(self, kind: Kind) -> NDArray[np.float64]:
        """Each site's population or resources, as a multiple of the mean of plains."""
        sites = self.graph.sites
        yields = np.array([self.means.mean(kind, site.traits) for site in sites], dtype=float)
        fixed = np.flatnonzero(~self.is_rolled(kind))
        yields[fixed] = [sites[site].population for site in fixed]
        yields[fixed] /= self.means.plains_population
        return yields

    def is_rolled(self, kind: Kind) -> NDArray[np.bool]:
        """For each site, whether the game rolls that yield."""
        rolled = [kind == "resources" or site.population is None for site in self.graph.sites]
        return np.array(rolled, dtype=bool)

    @cached_property
    def open(self) -> Distances:
        return Distances(self.graph, ALWAYS)

    @cached_property
    def shut(self) -> Distances:
        return Distances(self.graph, USUALLY)

    @cached_property
    def to_rivals(self) -> Table:
        """The moves from each start to each other, where that one is of another team."""
        starts = self.graph.starts
        opposed = [[a.opposes(b) and not b.observer for b in starts] for a in starts]
        return np.where(opposed, self.open.moves[:, self.capitals], np.inf)

    @cached_property
    def to_allies(self) -> Table:
        """The same for the other starts of its own team."""
        starts = self.graph.starts
        allied = [[a != b and not (a.opposes(b) or b.observer) for b in starts] for a in starts]
        return np.where(allied, self.open.moves[:, self.capitals], np.inf)

    @cached_property
    def year(self) -> Table:
        """Each start's chance of holding each site after the simulated first year."""
        return play_years(self.graph, self.yields("population"), USUAL)

    @cached_property
    def unseen_year(self) -> Table:
        """The same, in styles of play that balancing never simulates."""
        return play_years(self.graph, self.yields("population"), UNSEEN)
