"""How the starts lie to the land and to each other: what the figures are measured from."""

from functools import cached_property

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from mapgen.fairness.first_year import UNSEEN, USUAL, play_years
from mapgen.fairness.graph import ALWAYS, USUALLY, Closed, MoveGraph
from mapgen.model.rules import Rules

Table = NDArray[np.float64]
"""A row for each start, and a column for each site."""


class Distances:
    """How far each start is from each site, with some kinds of border closed."""

    def __init__(self, graph: MoveGraph, closed: Closed) -> None:
        network = graph.network(closed)
        self.moves: Table = np.full((len(graph.starts), len(graph.sites)), np.inf)
        for row, start in zip(self.moves, graph.starts, strict=True):
            found = nx.single_source_shortest_path_length(network, start.site)
            row[list(found)] = list(found.values())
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
        self.weights = {"population": rules.weights.in_game(game), "resources": rules.resources}
        self.capitals = [start.site for start in graph.starts]
        self.thrones = [number for number, site in enumerate(graph.sites) if site.throne]

    def yields(self, kind: str) -> NDArray[np.float64]:
        """Each site's population or resources."""
        return np.array([self.weights[kind].of(site.traits) for site in self.graph.sites])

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
    def year(self) -> Table:
        """Each start's chance of holding each site after the simulated first year."""
        return play_years(self.graph, self.yields("population"), USUAL)

    @cached_property
    def unseen_year(self) -> Table:
        """The same, in styles of play that balancing never simulates."""
        return play_years(self.graph, self.yields("population"), UNSEEN)
