"""The rule set: units, incomes, armies and victory."""

import math
from dataclasses import dataclass
from fractions import Fraction

PEOPLE_PER_PU = 4000
"""PUs are TripleA's money. A territory's production is the PUs that it yields each round."""
CAPITAL_PRODUCTION = 10
MOST_PRODUCTION = 8
"""Of any other territory."""
THRONE_GUARDS = 2


@dataclass(frozen=True)
class Unit:
    name: str
    cost: int
    attack: int
    defence: int
    moves: int
    options: dict[str, int | bool]
    """Further options of the engine's unit attachment."""


UNITS = (
    Unit("infantry", 3, 1, 2, 1, {"transportCost": 1, "artillerySupportable": True}),
    Unit("archer", 4, 2, 2, 1, {"transportCost": 1, "artillery": True}),
    Unit("knight", 6, 3, 3, 2, {"transportCost": 2, "canBlitz": True}),
    Unit("transport", 6, 0, 1, 2, {"isSea": True, "transportCapacity": 3}),
    Unit("warship", 8, 3, 3, 2, {"isSea": True}),
    Unit("castle", 12, 0, 0, 0, {"isFactory": True}),
)

CAPITAL_ARMY = {"castle": 1, "infantry": 4, "archer": 1, "knight": 1}
RING_ARMY = {"infantry": 1}
ISLAND_FLEET = {"transport": 2}


def production(population: float) -> int:
    return min(max(round(population / PEOPLE_PER_PU), 1), MOST_PRODUCTION)


def neutral_army(production: int, is_throne: bool) -> dict[str, int]:
    army = {"infantry": production // 2, "archer": THRONE_GUARDS if is_throne else 0}
    return {unit: count for unit, count in army.items() if count}


def cities_to_win(cities: int, members: int, players: int) -> int:
    """More than half, and more than one and a half times the alliance's own share.

    An alliance of most of the players needs more than its share and half of the rest.
    """
    share = Fraction(members, players)
    return math.floor(cities * max(share + min(share, 1 - share) / 2, Fraction(1, 2))) + 1


def late_turn_bonus(place: int, players: int) -> int:
    """The PUs that make up for a later place in the order of turns, counted from 0."""
    return round(8 * place / players)
