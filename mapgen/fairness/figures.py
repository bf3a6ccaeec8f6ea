"""The table of figures. The terminal, the report, the studio, presets and the docs follow it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mapgen.fairness.limits import Equal, EqualAndAtLeast, Gap, Spread
from mapgen.fairness.tables import Distances, Table, Tables
from mapgen.fairness.yields import Kind
from mapgen.model.kinds import Terrain

Values = NDArray[Any]
"""One for each start; infinite or NaN where the figure cannot be reached."""

ROOM, RIVALS, ECONOMY, YEAR = "Room", "Rivals and thrones", "Economy", "First year"
REACH, NEAR_THRONE, CLOSE_THRONE, FRONT_SLACK = 2, 3, 2, 1  # in moves
FULL_VARIETY = 5  # kinds of terrain; more than that are no further advantage
_TERRAINS = frozenset(Terrain)


@dataclass(frozen=True)
class Figure:
    name: str
    group: str
    meaning: str
    measure: Callable[[Tables], Values]
    limit: Gap | None
    decimals: int = 0
    play: bool = False
    """A play figure, which only `strict: all` enforces."""
    of_neighbours: bool = False
    """It counts by nearness to the capital, which says nothing of an island."""

    @property
    def is_spread(self) -> bool:
        """Starts are compared by its spread, and not by its range."""
        return self.limit is None or isinstance(self.limit, Spread)


@dataclass(frozen=True)
class Weighted:
    """Population or resources, summed over each start's parts of provinces but its capital."""

    kind: Kind
    parts: Callable[[Tables], Table]

    def table(self, tables: Tables) -> Table:
        table: Table = self.parts(tables) * (tables.open.moves > 0)
        return table

    def __call__(self, tables: Tables) -> Values:
        sums = self.table(tables) @ tables.yields(self.kind)
        if self.kind == "population":
            return np.round(sums * tables.means.plains_population, 6)
        return sums


def _ring(tables: Tables) -> Table:
    return tables.open.within(1).astype(float)


def _rival(tables: Tables) -> Values:
    return np.asarray(tables.to_rivals.min(axis=1, initial=np.inf))


def _fronts(tables: Tables) -> Values:
    rival = _rival(tables)
    fronts = (tables.to_rivals <= rival[:, None] + FRONT_SLACK).sum(axis=1)
    return np.where(np.isfinite(rival), fronts, np.inf)


def _exposure(tables: Tables) -> Values:
    exposure = (1 / tables.to_rivals.clip(min=1)).sum(axis=1)
    has_ally = np.isfinite(tables.to_allies).any(axis=1)
    return np.where((exposure > 0) & ~has_ally, exposure, np.nan)


def _allies(tables: Tables) -> Values:
    reached = np.where(np.isfinite(tables.to_allies), tables.to_allies, -np.inf)
    return np.asarray(reached.max(axis=1, initial=-np.inf))


def _variety(tables: Tables) -> Values:
    sites = tables.graph.sites
    kinds = [
        {trait for site in np.flatnonzero(near) for trait in sites[site].traits} & _TERRAINS
        for near in tables.open.within(REACH)
    ]
    return np.minimum([len(each) for each in kinds], FULL_VARIETY)


def _throne(tables: Tables, distances: Distances) -> Values:
    return np.asarray(distances.moves[:, tables.thrones].min(axis=1, initial=np.inf))


EXPOSURE = Figure(
    "exposure",
    RIVALS,
    "The sum of 1 / moves over all rivals, for a start without allies",
    _exposure,
    Spread(math.inf, math.inf),
    decimals=2,
    play=True,
    of_neighbours=True,
)
"""It is measured only where the rules give it a limit."""

FIGURES = [
    Figure(
        "ring",
        ROOM,
        "Provinces one move from the capital",
        lambda tables: _ring(tables).sum(axis=1),
        Equal(),
        of_neighbours=True,
    ),
    Figure(
        "reach",
        ROOM,
        "Provinces one or two moves away",
        lambda tables: tables.open.within(REACH).sum(axis=1),
        Gap(1, 2),
        of_neighbours=True,
    ),
    Figure(
        "rival",
        RIVALS,
        "Moves to the nearest start of another team",
        _rival,
        Equal(by_team=True, in_moves=True),
        of_neighbours=True,
    ),
    Figure(
        "throne",
        RIVALS,
        "Moves to the nearest throne site",
        lambda tables: _throne(tables, tables.open),
        EqualAndAtLeast(least=2, in_moves=True),
    ),
    Figure(
        "territory",
        ROOM,
        "Provinces nearer to it than to any other start, its own included, ties split evenly",
        lambda tables: tables.open.shares.sum(axis=1),
        Spread(0.05, 0.1),
        decimals=2,
    ),
    Figure(
        "worth",
        ECONOMY,
        "The population of the territory, without the capital",
        Weighted("population", lambda tables: tables.open.shares),
        Spread(0.03, 0.03),
    ),
    Figure(
        "ring_income",
        ECONOMY,
        "The population of the ring",
        Weighted("population", _ring),
        Spread(0.03, 0.03, rolled=0.1),
        play=True,
        of_neighbours=True,
    ),
    Figure(
        "ring_resources",
        ECONOMY,
        "The mean resources of the ring, which feed the capital's fort",
        Weighted("resources", _ring),
        Spread(0.15, 0.3),
        decimals=2,
        play=True,
        of_neighbours=True,
    ),
    Figure(
        "resources",
        ECONOMY,
        "The mean resources of the territory, without the capital",
        Weighted("resources", lambda tables: tables.open.shares),
        Spread(0.1, 0.2),
        decimals=2,
        play=True,
    ),
    Figure(
        "variety",
        ECONOMY,
        "Kinds of terrain one or two moves away, counted up to five",
        _variety,
        Gap(2, 2),
        play=True,
        of_neighbours=True,
    ),
    Figure(
        "shut_reach",
        ROOM,
        "Reach with rivers and passes closed, as they are for most of the year",
        lambda tables: tables.shut.within(REACH).sum(axis=1),
        Gap(1, 2),
        play=True,
        of_neighbours=True,
    ),
    Figure(
        "shut_throne",
        RIVALS,
        "Moves to the nearest throne site with rivers and passes closed",
        lambda tables: _throne(tables, tables.shut),
        Gap(0, 1, in_moves=True),
        play=True,
    ),
    Figure(
        "shut_territory",
        ROOM,
        "Territory with rivers and passes closed",
        lambda tables: tables.shut.shares.sum(axis=1),
        Spread(0.08, 0.16),
        decimals=2,
        play=True,
    ),
    Figure(
        "fronts",
        RIVALS,
        "Starts of other teams at most one move further than the nearest",
        _fronts,
        Gap(1, 2, by_team=True),
        play=True,
        of_neighbours=True,
    ),
    Figure(
        "allies",
        RIVALS,
        "Moves to the farthest start of its own team",
        _allies,
        Gap(1, 2, by_team=True, across_sizes=False, in_moves=True),
        play=True,
        of_neighbours=True,
    ),
    Figure(
        "thrones_close",
        RIVALS,
        "Throne sites at most two moves away",
        lambda tables: tables.open.within(CLOSE_THRONE)[:, tables.thrones].sum(axis=1),
        Gap(math.inf, math.inf, duel=0),
        play=True,
        of_neighbours=True,
    ),
    Figure(
        "thrones_near",
        RIVALS,
        "Throne sites at most three moves away",
        lambda tables: tables.open.within(NEAR_THRONE)[:, tables.thrones].sum(axis=1),
        Gap(1, 2, duel=0),
        play=True,
        of_neighbours=True,
    ),
    Figure(
        "opening",
        YEAR,
        "The population held after a simulated first year, without the capital, over many plays",
        Weighted("population", lambda tables: tables.year),
        Spread(0.1, 0.1),
        play=True,
    ),
    Figure(
        "opening_provinces",
        YEAR,
        "The provinces held after that year, without the capital",
        lambda tables: (tables.year * (tables.open.moves > 0)).sum(axis=1),
        None,
        decimals=2,
        play=True,
    ),
    Figure(
        "opening_unseen",
        YEAR,
        "The population held in other plays and styles, which balancing never sees",
        Weighted("population", lambda tables: tables.unseen_year),
        None,
        play=True,
    ),
]
