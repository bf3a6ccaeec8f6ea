"""A plugin's figure as a row of the table."""

from dataclasses import dataclass

import numpy as np

from mapgen.errors import StageError
from mapgen.fairness.figures import Figure, Values
from mapgen.fairness.graph import MoveGraph
from mapgen.fairness.limits import Gap, Spread
from mapgen.fairness.tables import Tables
from mapgen.model.figure import PluginFigure

GROUP = "From plugins"


@dataclass(frozen=True)
class PluginMeasure:
    figure: PluginFigure

    def __call__(self, tables: Tables) -> Values:
        return np.array([self.at(tables.graph, capital) for capital in tables.capitals])

    def at(self, graph: MoveGraph, capital: int) -> float:
        try:
            value = self.figure(graph, capital)
            return np.nan if value is None else float(value)
        except (Exception, SystemExit) as error:
            raise StageError(
                f"the figure '{self.figure.name}' gave no number: {type(error).__name__}: {error}"
            ) from error


def table_row(figure: PluginFigure) -> Figure:
    if figure.spread is None:
        limit, decimals = Gap(figure.gap or 0, figure.gap or 0), 0
    else:
        limit, decimals = Spread(figure.spread, figure.spread), 2
    measure = PluginMeasure(figure)
    return Figure(figure.name, GROUP, figure.meaning, measure, limit, decimals, of_neighbours=True)
