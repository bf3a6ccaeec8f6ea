"""What a search may do. Building, importing and Rebalance differ only in this."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto

from mapgen.model.parts import Province

USUAL_EFFORT = 400


class Move(Flag):
    STARTS = auto()
    """Seat the players anew."""
    START_STEPS = auto()
    """Move a capital to a neighbour, if a search placed it and its faults persist."""
    FLIPS = auto()
    """Flip the connections that are marked as diagonals."""
    SIDE_FLIPS = auto()
    """Flip the sides of a lattice's squares too."""
    BARRIERS = auto()
    """Move, open and close rivers and ranges."""
    COASTS = auto()
    """Move coasts, cave walls and gates."""
    THRONES = auto()
    TERRAIN = auto()
    SIZES = auto()
    POPULATIONS = auto()

    SHAPE = FLIPS | BARRIERS | COASTS
    ECONOMY = TERRAIN | SIZES | POPULATIONS


@dataclass(frozen=True)
class SeatingRules:
    """Where players may start. A player who is not listed keeps any capital that it has."""

    allowed: Mapping[int, Sequence[Province]] = field(default_factory=dict)
    """By player."""
    avoided: Collection[Province] = ()
    """Taken only where that is clearly fairer."""
    ally_moves: int | None = None
    """The moves from each capital to its nearest ally's."""


@dataclass(frozen=True)
class Search:
    moves: Move
    scope: Collection[Province] | None = None
    """Only these provinces and their borders change, and of those only what is not pinned."""
    change_cost: float = 0
    """Nothing on a fresh map. On one that people have seen, 1 keeps the changes few."""
    effort: int = USUAL_EFFORT
    """The most rounds of the search for a shape."""
    later: Move = Move(0)  # noqa: RUF009
    """The moves that a later search will have, so that this one can leave faults to it."""
    seating: SeatingRules = field(default_factory=SeatingRules)
    thrones: int | None = None
    """How many throne sites there are to be, if not as many as there are."""
    no_thrones: Collection[Province] = ()
    """Provinces that must not become throne sites."""

    def may_change(self, province: Province) -> bool:
        return not province.pinned and self.reaches(province)

    def reaches(self, province: Province) -> bool:
        return self.scope is None or province in self.scope
