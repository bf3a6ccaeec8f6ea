"""What a plugin's fairness figure is."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class PluginFigure:
    name: str
    function: Callable[[Any, int], float | None]
    """Of a `MoveGraph` and a capital's site in it."""
    gap: float | None
    spread: float | None

    def __call__(self, graph: Any, capital: int) -> float | None:
        return self.function(graph, capital)

    @property
    def meaning(self) -> str:
        return " ".join((inspect.getdoc(self.function) or self.name).split("\n\n")[0].split())
