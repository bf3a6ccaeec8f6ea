"""Giving each player of a changed lobby a capital on the ground that its nation needs."""

import math
from collections.abc import Mapping
from statistics import fmean

import numpy as np

from mapgen.dominions.limits import MAX_PROVINCES
from mapgen.dominions.moved_starts import can_be_capital
from mapgen.editing.refusals import Refusal, who
from mapgen.editing.reseating import ground
from mapgen.editing.reseating.matching import shares_ground
from mapgen.fairness.graph import is_island, steps_table
from mapgen.fairness.worlds import measure_world, move_graph
from mapgen.geography.homelands import liked_terrain
from mapgen.geography.walking import moves_from
from mapgen.layouts.caves import add_cave_start
from mapgen.model.invariants import MAX_PLANES
from mapgen.model.kinds import Medium, Realm, Terrain
from mapgen.model.parts import Province
from mapgen.model.stage import Random
from mapgen.model.world import Player, World

_LEAST_STEPS, _LEAST_ROOM = 3, 0.85  # of a free place: to any capital, and as a share of theirs


class Seating:
    """Changes a copy of a world. While it does, `world.players` are those who have a capital."""

    def __init__(self, world: World, limits_seas: bool, rng: Random) -> None:
        self.world, self.limits_seas, self.rng = world, limits_seas, rng
        self.seated = dict(zip(world.starts, world.players, strict=True))
        self.may_reshape = not world.origin or world.origin.repainted
        """Otherwise the picture is its author's, and would not show a change."""

    def seat(self, players: list[Player], capitals: Mapping[int, Province]) -> None:
        """`capitals` are the old ones that the players take over, by their index."""
        kept = {n: c for n, c in capitals.items() if self._can_take_over(c, players[n])}
        for capital in [each for each in self.seated if each not in kept.values()]:
            self._vacate(capital)
        for index, capital in kept.items():
            self._take_over(capital, players[index])
        placed = {
            index: kept.get(index) or self._place(player, is_added=index not in capitals)
            for index, player in enumerate(players)
        }
        self.seated = {placed[index]: player for index, player in enumerate(players)}
        self._number_the_starts()

    def _number_the_starts(self) -> None:
        self.world.players = list(self.seated.values())
        for province in self.world.provinces:
            province.start = None
        for index, capital in enumerate(self.seated):
            capital.start = index

    def _starts_below(self, player: Player) -> bool:
        """Without a cave plane, caves are a terrain of the surface."""
        layouts = [
            options for step in self.world.preset.get("layout", []) for options in step.values()
        ]
        has_planes = self.world.game != "dom5" and not self.world.origin
        allows_caves = any(options.get("caves", False) is not False for options in layouts)
        return player.realm == Realm.CAVE and has_planes and allows_caves

    def _can_take_over(self, capital: Province, player: Player) -> bool:
        if self.seated[capital].realm == player.realm:
            return True
        if not self.may_reshape:
            return capital in self._suitable(player)
        return capital in self.world.surface.provinces and not self._starts_below(player)

    def _vacate(self, capital: Province) -> None:
        if self.may_reshape and capital.terrain.is_land:
            ground.remove_territory(self.world, capital, False, self.limits_seas, self.rng)
        del self.seated[capital]
        self._number_the_starts()

    def _take_over(self, capital: Province, player: Player) -> None:
        world, was = self.world, self.seated[capital]
        if self.may_reshape and player.realm == Realm.SEA and capital.terrain.is_land:
            ground.whole_ring(world, capital, Medium.SEA)
            if self.limits_seas:
                ground.part_from_other_seas(world, capital, self.rng)
            ground.remove_territory(world, capital, True, self.limits_seas, self.rng)
        self.seated[capital] = player
        self._number_the_starts()
        if self.may_reshape and was.realm != player.realm:
            self._fit_the_ground(capital, player, needs_land=was.realm in (Realm.SEA, Realm.ISLAND))
        if liked_terrain(was) != liked_terrain(player) or not shares_ground(was, player):
            self._fit_the_capital(capital, player)

    def _fit_the_ground(self, capital: Province, player: Player, needs_land: bool) -> None:
        world, surface = self.world, self.world.surface
        if needs_land and player.realm != Realm.SEA:
            ground.drain_territory(world, capital, self.rng)
        if player.realm in (Realm.SEA, Realm.ISLAND):
            ring = ground.whole_ring(world, capital, Medium.SEA)
            ground.flood(world, [capital, *ring] if player.realm == Realm.SEA else ring, self.rng)
            ground.flood_unreachable_land(world, capital, self.rng)
        is_inland = not any(each.terrain.is_water for each in surface.neighbours(capital))
        if player.realm == Realm.COAST and is_inland:
            ground.add_bay(world, capital, self.rng)

    def _fit_the_capital(self, capital: Province, player: Player) -> None:
        if not player.realm.holds(capital.terrain) or (self.may_reshape and not capital.pinned):
            plainest = Terrain.SEA if player.realm == Realm.SEA else Terrain.PLAINS
            terrain = next(iter(liked_terrain(player)), plainest)
            if terrain != capital.terrain and not capital.pinned:
                capital.name = ""
            capital.terrain = terrain

    def _place(self, player: Player, is_added: bool) -> Province:
        """For a player who cannot take over a capital."""
        if self._starts_below(player):
            capital = self._dig_caves(player)
        else:
            capital = self._free_place(player, is_added)
            capital.throne = False
            self.seated[capital] = player
            self._number_the_starts()
            if self.may_reshape:
                self._fit_the_ground(capital, player, needs_land=True)
        self._fit_the_capital(capital, player)
        return capital

    def _dig_caves(self, player: Player) -> Province:
        world, provinces = self.world, round(fmean(self._territories()))
        world.players.append(player)
        capital = add_cave_start(world, len(world.players) - 1, provinces, self.rng)
        if len(world.planes) > MAX_PLANES or len(world.provinces) > MAX_PROVINCES[world.game]:
            raise Refusal(
                f"{who(player)} needs a new cave plane, and the game takes no more planes or "
                "provinces than this map has. Build a new map."
            )
        ground.vary_caves(world.planes[-1], self.rng)
        # The search moves a throne only within its plane.
        floors = moves_from(world.planes[-1], [capital], through=lambda each: each.terrain.is_land)
        for floor in [each for each in floors if floors[each] > 1 and each.gate is None][:1]:
            floor.throne = any(each.throne for each in world.provinces)
        self.seated[capital] = player
        return capital

    def _territories(self) -> list[float]:
        fairness = measure_world(self.world)
        starts = fairness.realms.get(Medium.LAND, range(len(self.world.players)))
        return fairness.known("territory", starts) or [len(self.world.surface.provinces)]

    def _free_place(self, player: Player, is_added: bool) -> Province:
        """The province with the most room round it, if that is about as much as the others have."""
        world, graph = self.world, move_graph(self.world)
        site_of = {province: site for site, province in enumerate(world.provinces)}
        capitals = [site_of[each] for each in self.seated]
        nearest = steps_table(graph.touching, capitals).min(axis=0, initial=math.inf)
        places = [site_of[each] for each in self._suitable(player)]
        places = [site for site in places if nearest[site] >= _LEAST_STEPS]
        steps = steps_table(graph.touching, places)
        counts = np.array([each.medium is not Medium.WALL for each in graph.sites])
        rooms = ((steps < nearest) + (steps == nearest) / 2) @ counts
        on_surface = sum(site < len(world.surface.provinces) for site in capitals)
        least = _LEAST_ROOM * len(world.surface.provinces) / (on_surface + 1)
        if places and (not self.may_reshape or rooms.max() >= least):
            return world.provinces[places[int((rooms + nearest[places]).argmax())]]
        if is_added:
            reason = "needs another start, and the map has no room for one"
        elif self.may_reshape:
            reason = "needs a start on the surface, which has no free place"
        else:
            reason = f"needs a start of the realm '{player.realm}', and the map has none free"
        cure = (
            "Seat everyone anew with mapgen import --lobby" if world.origin else "Build a new map"
        )
        raise Refusal(f"{who(player)} {reason}. {cure}.")

    def _suitable(self, player: Player) -> list[Province]:
        """The provinces that could be its capital."""
        world, graph = self.world, move_graph(self.world)
        pinned = ground.pinned_provinces(world)

        def suits(site: int, province: Province) -> bool:
            if self.may_reshape:
                return not graph.sites[site].underground and province not in pinned
            needs = {
                Realm.COAST: bool(graph.shores(site, Medium.SEA) and graph.moves_from(site)),
                Realm.ISLAND: is_island(graph, site),
            }
            is_met = needs.get(player.realm, bool(graph.moves_from(site)))
            is_at_its_depth = player.realm == Realm.CAVE or not graph.sites[site].underground
            medium = Medium.SEA if player.realm == Realm.SEA else Medium.LAND
            return is_met and is_at_its_depth and province.terrain.medium is medium

        return [
            province
            for site, province in enumerate(world.provinces)
            if suits(site, province)
            and (province.start is not None or can_be_capital(world, province))
        ]
