"""The provinces where a lobby's players may start, and what each would give a capital."""

from collections.abc import Iterable
from dataclasses import replace

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from mapgen.dominions.joined_map import is_island
from mapgen.fairness.graph import MoveGraph, Start
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.worlds import move_graph
from mapgen.model.kinds import Medium, Realm
from mapgen.model.world import Player, World

Numbers = NDArray[np.float32]
Indexes = NDArray[np.intp]
Marks = NDArray[np.bool]

FAR = 999
"""Moves, for what cannot be reached."""
OF_THE_CAPITAL = ("ring", "reach", "shut_reach", "ring_income", "ring_resources")
"""The figures that no other start changes."""
_STAND_INS = {Realm.CAVE: Realm.LAND, Realm.ISLAND: Realm.COAST}
_SETTLED_COST, _GATE_COST, _INLAND_COST, _TASTE_COST = 0.3, 0.1, 0.05, 0.01


class Places:
    """A place is an index into `sites`."""

    def __init__(self, world: World, ignore_nostart: bool, cleared: set[int], settled: set[int]):
        self.world, self.players = world, world.players
        self.graph = graph = move_graph(replace(world, players=[]))
        provinces = world.provinces
        closed = np.array([each.no_start and not ignore_nostart for each in provinces])
        usable = ~closed & ~np.isin(np.arange(len(provinces)), list(cleared))
        for player in self.players:
            self._settle_realm(player, usable)
        homes = np.array([self._homes(player) for player in self.players])
        self.closed = int((closed & homes.any(axis=0)).sum())
        """How many more there would be but for nostart."""
        homes &= usable
        self.sites: Indexes = np.flatnonzero(homes.any(axis=0))
        self.allowed: Marks = homes[:, self.sites]
        """By player and place, as `dislike` is."""
        self.sails = np.array([is_island(graph, site) for site in self.sites.tolist()], dtype=bool)
        fairness = self._fairness_of(
            [Start(site, sails=is_island(graph, site)) for site in self.sites.tolist()]
        )
        tables = fairness.tables
        self.yields = {kind: tables.yields(kind).astype(np.float32) for kind in tables.weights}
        self.moves, self.shut_moves = (
            np.minimum(each.moves, FAR).astype(np.float32) for each in (tables.open, tables.shut)
        )
        self.own = {
            name: np.array(fairness.values(name), dtype=np.float32) for name in OF_THE_CAPITAL
        }
        between = self.moves[:, self.sites]
        self.apart: Numbers = np.minimum(between, between.T)
        self.steps = self._steps_over_any_ground()
        self.dislike = np.array([self._dislike(each, settled) for each in self.players], np.float32)

    def _fairness_of(self, starts: list[Start]) -> Fairness:
        graph, world = self.graph, self.world
        seated = MoveGraph(graph.sites, graph.borders, graph.gates, starts, graph.order)
        return Fairness(seated, world.rules, world.game, world.figures)

    def sites_of(self, seats: Iterable[int]) -> list[int]:
        return [int(self.sites[place]) for place in seats]

    def judged(self, seats: Iterable[int]) -> Fairness:
        """With each player at a place."""
        return self._fairness_of(
            [
                Start(int(self.sites[place]), player.team, bool(self.sails[place]))
                for player, place in zip(self.players, seats, strict=True)
            ]
        )

    def _settle_realm(self, player: Player, usable: Marks) -> None:
        """The games give a capital the terrain that its nation needs, but put none under water."""
        if player.realm in _STAND_INS and not (usable & self._homes(player)).any():
            self.world.warn(
                f"the map has no {player.realm} open to {player.nation or 'a player'}, "
                f"who starts as a {_STAND_INS[player.realm]} nation does"
            )
            player.realm = _STAND_INS[player.realm]

    def _homes(self, player: Player) -> list[bool]:
        graph, realm = self.graph, player.realm

        def suits(site: int) -> bool:
            if realm == Realm.ISLAND:
                return is_island(graph, site) and bool(graph.landings(site))
            if graph.sites[site].underground and realm != Realm.CAVE:
                return False
            at_home = realm != Realm.COAST or graph.shores(site, Medium.SEA)
            return bool(at_home and graph.moves_from(site))

        return [realm.holds(p.terrain) and suits(n) for n, p in enumerate(self.world.provinces)]

    def _steps_over_any_ground(self) -> Numbers:
        """Between places, as allies of the land and the sea are near each other."""
        if len({(each.team, each.realm == Realm.SEA) for each in self.players}) == 1:
            return self.apart
        graph = self.graph
        floors = [n for n, site in enumerate(graph.sites) if site.medium is not Medium.WALL]
        ground = nx.from_dict_of_lists({site: graph.touching[site] for site in floors})
        ground.remove_nodes_from(set(ground) - set(floors))
        sites = self.sites.tolist()
        rows = (nx.single_source_shortest_path_length(ground, site) for site in sites)
        steps = [[row.get(site, FAR) for site in sites] for row in rows]
        return np.array(steps, dtype=np.float32).reshape(len(sites), len(sites))

    def _dislike(self, player: Player, settled: set[int]) -> list[float]:
        graph, provinces = self.graph, self.world.provinces

        def is_inland(site: int) -> bool:
            return not any(graph.shores(each, Medium.SEA) for each in graph.distances(site, 1))

        return [
            _SETTLED_COST * (site in settled)
            + _GATE_COST * (provinces[site].gate is not None)
            + _INLAND_COST * (player.near_sea and is_inland(site))
            + _TASTE_COST * (bool(player.terrain) and provinces[site].terrain not in player.terrain)
            for site in self.sites.tolist()
        ]
