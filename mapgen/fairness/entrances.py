"""How the ways down to the caves are shared. These figures count only where they have a limit."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import Field

from mapgen.fairness.figures import Figure, Values
from mapgen.fairness.graph import MoveGraph
from mapgen.fairness.limits import Gap
from mapgen.fairness.tables import Tables
from mapgen.model.rules import Rules

HOME_REACH = 3
"""The steps from a cave capital within which its home lies."""
_CAVES = "Caves"


@dataclass(frozen=True)
class _WhereSet(Gap):
    def option(self) -> tuple[Any, Any] | None:
        text = f"Largest difference: {self.usual:g} with winding caves, and else not measured."
        return float | None, Field(None, ge=0, le=100, description=text)


def cave_mouths(graph: MoveGraph) -> list[int]:
    """The lower ends of the gates that open on the surface."""
    ends = [[site for site in gate if graph.sites[site].underground] for gate in graph.gates]
    return sorted(below[0] for below in ends if len(below) == 1)


def _for_those_above(tables: Tables, values: Values) -> Values:
    below = [tables.graph.sites[capital].underground for capital in tables.capitals]
    return np.where(below, np.inf, values)


def _entrance(tables: Tables) -> Values:
    mouths, distances = cave_mouths(tables.graph), tables.open
    own = np.where(distances.shares[:, mouths] > 0, distances.moves[:, mouths] - 1, np.inf)
    return _for_those_above(tables, own.min(axis=1, initial=np.inf))


def _entrances(tables: Tables) -> Values:
    return _for_those_above(tables, tables.open.shares[:, cave_mouths(tables.graph)].sum(axis=1))


ENTRANCE_FIGURES = [
    Figure(
        "entrance",
        _CAVES,
        "Moves to the nearest gate that leads down into its own territory",
        _entrance,
        _WhereSet(0, 0, in_moves=True),
        play=True,
        of_neighbours=True,
    ),
    Figure(
        "entrances",
        _CAVES,
        "Gates that lead down into its own territory, ties split evenly",
        _entrances,
        _WhereSet(0.5, 0.5),
        decimals=2,
        play=True,
        of_neighbours=True,
    ),
]


def with_entrance_limits(rules: Rules) -> Rules:
    """The same rules, with the usual limit for each of these figures that has none."""
    usual = {
        figure.name: figure.limit.usual
        for figure in ENTRANCE_FIGURES
        if figure.limit and rules.limits.of(figure.name) is None
    }
    return rules.model_copy(update={"limits": rules.limits.model_copy(update=usual)})
