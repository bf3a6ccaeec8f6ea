"""Where a change could mend a start's fault. Most changes elsewhere would be tried in vain."""

import random

from mapgen.balancing.state import SearchState
from mapgen.balancing.targets import RivalDistances, Targets
from mapgen.balancing.territories import distances_within, step_from
from mapgen.fairness.figures import FRONT_SLACK

# Steps from the capital at which a change is tried; one that is listed twice is twice as likely.
_OF_TERRITORY, _ANYWHERE_NEAR = (1, 2, 2, 2, 3, 3, 4), (1, 2, 2, 3, 3, 4, 5, 6)
_STEPS = {
    "ring": (0, 0, 1, 1, 2),
    "reach": (1, 1, 2, 2, 3),
    "shut_reach": (1, 1, 2, 2, 3),
    "territory": _OF_TERRITORY,
    "shut_territory": _OF_TERRITORY,
}
_FURTHEST, _ON_A_WAY = 12, 0.8  # steps, and the chance of a site on the way to another start


class FaultSites:
    """For one round. Its steps are counted once, and are only a little out of date by the end."""

    def __init__(self, state: SearchState, targets: Targets, chance: random.Random) -> None:
        self.state, self.targets, self.chance = state, targets, chance
        self._layers: dict[int, list[list[int]]] = {}
        self._unbarred: list[set[int]] = []
        self._ways: dict[tuple[int, str], list[int]] = {}

    def draw(self, start: int, kind: str, distances: RivalDistances) -> int:
        if kind in ("rival", "fronts", "allies") and self.chance.random() < _ON_A_WAY:
            if (start, kind) not in self._ways:
                self._ways[start, kind] = self._on_the_ways(start, kind, distances)
            if self._ways[start, kind]:
                return self.chance.choice(self._ways[start, kind])
        if start not in self._layers:
            self._layers[start] = self._by_steps(self.state.open.capitals[start])
        layers, steps = self._layers[start], self.chance.choice(_STEPS.get(kind, _ANYWHERE_NEAR))
        return self.chance.choice(layers[min(steps, len(layers) - 1)])

    def _by_steps(self, capital: int) -> list[list[int]]:
        """Over any ground, since coasts and walls may move too."""
        layers, layer, seen = [[capital]], {capital}, {capital}
        while len(layers) <= max(_ANYWHERE_NEAR):
            if not (layer := step_from(self.state.graph.touching, layer) - seen):
                break
            layers.append(sorted(layer))
            seen |= layer
        return layers

    def _on_the_ways(self, start: int, kind: str, distances: RivalDistances) -> list[int]:
        """The sites on the shortest ways to the starts that should be nearer or further."""
        targets, capital = self.targets, self.state.open.capitals[start]
        is_too_near = {
            "rival": distances.rival < targets.bands["rival"][start][0],
            "fronts": distances.fronts > targets.bands["fronts"][start][1],
        }.get(kind, False)
        # A shorter way may lie over a cliff, or over land that this search has flooded.
        moves = self.state.open.moves if is_too_near else self._moves_without_barriers()
        found = distances_within(moves, capital, _FURTHEST)
        others = targets.allies[start] if kind == "allies" else targets.rivals[start]
        goals = sorted(others.intersection(found), key=found.__getitem__)
        if is_too_near:
            furthest = distances.rival + (FRONT_SLACK if kind == "fronts" else 0)
            goals = [goal for goal in goals if found[goal] <= furthest]
        elif kind != "allies":
            goals = goals[: 3 if kind == "fronts" else 2]
        for here in (ways := list(goals)):
            ways += [n for n in moves[here] if found.get(n) == found[here] - 1 and n not in ways]
        return sorted(ways)

    def _moves_without_barriers(self) -> list[set[int]]:
        if not self._unbarred:
            alike = self.state.first_of_its_medium
            self._unbarred = list(map(set.intersection, self.state.graph.touching, alike))
        return self._unbarred
