"""What plugins' figures cost, in any of the searches."""

from collections.abc import Callable, Iterable

from mapgen.balancing.bands import Band, bands_round, outside
from mapgen.fairness.graph import MoveGraph, Site
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.plugins import PluginMeasure

_MISS, _HINT_RANGE = 0.5, 3


class PluginCosts:
    """Nothing is known of such a figure, so it is measured anew on the graph as it changes."""

    def __init__(self, fairness: Fairness, graph: MoveGraph) -> None:
        self.fairness, self.graph = fairness, graph
        self.measures = {
            name: figure.measure
            for name, figure in fairness.figures.items()
            if isinstance(figure.measure, PluginMeasure)
        }
        self.bands: dict[str, list[Band]] = {}
        self.units: dict[str, float] = {}

    def __bool__(self) -> bool:
        return bool(self.measures)

    def set_bands(self) -> None:
        for name, measure in self.measures.items():
            values = [measure.at(self.graph, start.site) for start in self.graph.starts]
            self.bands[name] = bands_round(self.fairness, name, values)
            # A figure may count in thousands, or in thousandths.
            off = [outside(*each) for each in zip(values, self.bands[name], strict=True)]
            self.units.setdefault(name, max(off) / 2 or 1)

    def of(self, starts: Iterable[int]) -> float:
        cost = 0.0
        for start in starts:
            for name, measure in self.measures.items():
                value = measure.at(self.graph, self.graph.starts[start].site)
                if off := outside(value, self.bands[name][start]):
                    cost += _MISS + off / self.units[name]
        return cost

    def hints(self, variants: Callable[[int], list[Site]]) -> dict[int, list[float]]:
        """For sites near the starts that are off, by how much each variant would raise the cost."""
        sites = self.graph.sites
        hints: dict[int, list[float]] = {}
        for number, start in enumerate(self.graph.starts):
            if before := self.of([number]):
                for site in self.graph.distances(start.site, within=_HINT_RANGE):
                    real, hints[site] = sites[site], []
                    for variant in variants(site):
                        sites[site] = variant
                        hints[site].append(self.of([number]) - before)
                    sites[site] = real
        return hints

    def total(self) -> float:
        return self.of(range(len(self.graph.starts)))
