"""What counts as fair: the limits, and what a province is worth."""

from typing import Annotated

from pydantic import Field

from mapgen.model.stage import Options

Weight = Annotated[float, Field(gt=0, le=10)]


class Weights(Options):
    """Estimated population, as a multiple of that of plains. Those that apply are multiplied."""

    plains: Weight = 1.0
    farm: Weight = 1.6
    forest: Weight = 0.7
    highland: Weight = 0.7
    swamp: Weight = 0.4
    waste: Weight = 0.25
    sea: Weight = 0.7
    kelp: Weight = 1.2
    deep_sea: Weight = 0.4
    gorge: Weight = 0.7
    cave: Weight | None = None
    """By default 0.7, or 1 in Dominions 5, whose caves are ordinary provinces of the surface."""
    forest_cave: Weight = 1.2
    drip_cave: Weight = 1.0
    crystal_cave: Weight = 0.4
    mountains: Weight = 1.0
    fresh_water: Weight = 1.2
    small: Weight = 0.5
    large: Weight = 1.5

    def in_game(self, game: str) -> "Weights":
        """With that game's defaults filled in."""
        return self.model_copy(update={"cave": self.cave or (0.7 if game == "dom6" else 1.0)})

    def of(self, traits: list[str]) -> float:
        """The weight of a province with these traits; one without a weight counts as 1."""
        weight = 1.0
        for trait in traits:
            weight *= self.__dict__.get(trait) or 1.0
        return weight


class Limits(Options):
    """How far starts may differ. Unset limits are wider in a lobby with sea or cave starts."""

    reach: int | None = Field(None, ge=0, le=100)
    """Largest difference in provinces within two moves: 1, or 2 in a mixed lobby."""
    territory: float | None = Field(None, ge=0, le=2)
    """Largest spread of territory, (max - min) / mean: 0.05, or 0.1 in a mixed lobby."""
    worth: float | None = Field(None, ge=0, le=2)
    """Largest spread of worth: 0.03, or 0.1 in a mixed lobby."""
    throne: int = Field(2, ge=2, le=6)
    """Fewest moves from a start to a throne."""

    def widths(self, mixed: bool) -> dict[str, float]:
        usual = (2, 0.1, 0.1) if mixed else (1, 0.05, 0.03)
        chosen = {"reach": self.reach, "territory": self.territory, "worth": self.worth}
        return {
            figure: default if value is None else value
            for (figure, value), default in zip(chosen.items(), usual, strict=True)
        }


class Rules(Options):
    ring: int = Field(5, ge=4, le=8)
    """Provinces one move from each capital."""
    limits: Limits = Field(default_factory=Limits)
    """How far starts may differ."""
    weights: Weights = Field(default_factory=Weights)
    """What each terrain and size is worth."""
    strict: bool = False
    """Fail the build when a limit is missed."""
