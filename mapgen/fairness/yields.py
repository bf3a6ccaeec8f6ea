"""The population and resources that a province yields on average, in each game.

The factors are in `model.rules`, where a preset can override them. They were measured in a saved
game of Dominions 5. No saved game of Dominions 6 was at hand, so it is assumed to be alike except
where its rule book says otherwise.
"""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from mapgen.model.rules import Rules

Kind = Literal["population", "resources"]

ROLL: dict[Kind, float] = {"population": 0.18, "resources": 0.25}
"""The standard deviation of the game's roll for a province, as a share of its mean."""

_SCALING = ("farm", "fresh_water", "small", "large")
_SEAS_AND_CAVES = ("gorge", "kelp", "deep_sea", "sea", "crystal_cave", "drip_cave", "forest_cave")
# Where a province has several terrains, the first of these sets its yield.
_PRECEDENCE: dict[Kind, tuple[str, ...]] = {
    "population": (*_SEAS_AND_CAVES, "waste", "swamp", "highland", "cave", "mountains", "forest"),
    "resources": (*_SEAS_AND_CAVES, "mountains", "cave", "forest", "highland", "swamp", "waste"),
}


@dataclass(frozen=True)
class _Game:
    plains_population: int
    factors: Mapping[Kind, Mapping[str, float]]
    """Those that differ between the games."""
    bonuses_add_up: bool
    """Resource bonuses add up, and mountains leave the terrain's own population in place."""


_DOM5 = _Game(
    7_700,
    {
        "population": {"cave": 0.4, "mountains": 0.64},
        "resources": {"cave": 1.99},
    },
    bonuses_add_up=False,
)
_DOM6 = _Game(
    11_000,
    {
        "population": {"cave": 0.7, "mountains": 1.0},
        "resources": {"cave": 1.0},
    },
    bonuses_add_up=True,
)


class Yields:
    """Yields are multiples of what a normal province of plains has."""

    def __init__(self, rules: Rules, game: str) -> None:
        self._game = _DOM5 if game in ("dom4", "dom5") else _DOM6
        self.plains_population = self._game.plains_population
        self._means: dict[tuple[Kind, tuple[str, ...]], float] = {}
        stated: dict[Kind, Mapping[str, float | None]] = {
            "population": dict(rules.weights),
            "resources": dict(rules.resources),
        }
        self._factors = {
            kind: {
                trait: self._game.factors[kind][trait] if factor is None else factor
                for trait, factor in factors.items()
            }
            for kind, factors in stated.items()
        }

    def mean(self, kind: Kind, traits: Collection[str]) -> float:
        key = kind, tuple(traits)
        if key not in self._means:
            self._means[key] = self._mean(kind, traits)
        return self._means[key]

    def _mean(self, kind: Kind, traits: Collection[str]) -> float:
        if "wall" in traits:
            return 0
        factors = self._factors[kind]
        scale = math.prod(factors[trait] for trait in _SCALING if trait in traits)
        return scale * self._of_terrains(kind, traits)

    def people(self, traits: Collection[str]) -> float:
        return self.plains_population * self.mean("population", traits)

    def _of_terrains(self, kind: Kind, traits: Collection[str]) -> float:
        factors = self._factors[kind]
        terrains = [trait for trait in _PRECEDENCE[kind] if trait in traits]
        plain = factors["plains"] if "plains" in traits else 1
        if not self._game.bonuses_add_up:
            return factors[terrains[0]] if terrains else plain
        if kind == "resources":
            added = plain + sum(factors[terrain] - 1 for terrain in terrains)
            # Penalties that a preset sets could add up to less than nothing.
            return max(added, min((factors[terrain] for terrain in terrains), default=0) / 2)
        own = next((factors[terrain] for terrain in terrains if terrain != "mountains"), plain)
        return own * factors["mountains"] if "mountains" in traits else own
