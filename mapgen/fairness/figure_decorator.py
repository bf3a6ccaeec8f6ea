"""`mapgen.figure`."""

import re
from collections.abc import Callable

from mapgen.fairness.graph import MoveGraph
from mapgen.model.figure import PluginFigure

Measure = Callable[[MoveGraph, int], float | None]


def figure(
    *, gap: float | None = None, spread: float | None = None
) -> Callable[[Measure], PluginFigure]:
    """Make a function `(graph, capital) -> number` a fairness figure, named after the function.

    Args:
        gap: The most by which the starts' values may differ.
        spread: Or else their largest spread, (max - min) / mean.

    The function gets the `MoveGraph` and a capital's site in it, and changes neither. It returns
    None where the figure cannot be reached. Its docstring says what the figure means.
    """
    limits = [limit for limit in (gap, spread) if limit is not None]
    if len(limits) != 1 or not limits[0] >= 0:
        raise ValueError("give a figure one limit of 0 or more: either gap or spread")

    def decorate(function: Measure) -> PluginFigure:
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,23}", function.__name__):
            raise ValueError(f"a figure's name is short and in lower case: {function.__name__!r}")
        return PluginFigure(function.__name__, function, gap, spread)

    return decorate
