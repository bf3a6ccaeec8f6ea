"""Deciding which provinces are water."""

from itertools import product

from mapgen.geography.mainland import keep_one_mainland
from mapgen.geography.seating import capitals_of
from mapgen.geography.walking import joined_by_land, land_neighbours, moves_from
from mapgen.model.kinds import Realm, Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import World

_OWN_SEA_SHARE = 0.9  # of what a land player has of land


class SeaMaker:
    """Floods a plane province by province, never parting its land or wetting a land ring."""

    def __init__(self, world: World, plane: Plane, together: bool, rng: Random) -> None:
        """With `together`, the sea nations share one sea."""
        self.plane, self.together = plane, together
        self.players = {c: world.players[c.start or 0] for c in capitals_of(plane)}
        self.sea_capitals = [c for c, player in self.players.items() if player.realm == Realm.SEA]
        self.islands = [c for c, player in self.players.items() if player.realm == Realm.ISLAND]
        dry = [
            capital for capital in self.players if capital not in self.sea_capitals + self.islands
        ]
        self.kept_dry = {p for capital in dry for p in (capital, *plane.neighbours(capital))}
        self.kept_dry |= {province for province in plane.provinces if province.pinned}
        self.kept_dry.update(self.islands)
        self.reaches = {capital: moves_from(plane, [capital]) for capital in self.players}
        self.nearest = moves_from(plane, self.players)
        self.claimants = {
            province: [c for c in dry if self.reaches[c].get(province) == moves]
            for province, moves in self.nearest.items()
        }
        self.losses: dict[Province, float] = dict.fromkeys(dry, 0.0)
        self.luck = dict(zip(plane.provinces, rng.random(len(plane.provinces)), strict=True))
        self.owners: dict[Province, Province] = {}
        """For the water that is a nation's own, that nation's capital."""

    def flood(self, share: float, typical_size: int) -> None:
        """The nations' own seas come out of the share, and open seas make up the rest."""
        self._flood_the_rings()
        count = len(self.plane.provinces)
        land_players = max(len(self.players) - len(self.sea_capitals), 1)
        land_each = min(
            count * (1 - share) / land_players,
            count / (land_players + _OWN_SEA_SHARE * len(self.sea_capitals)),
        )
        if self.together:
            self._join_own_seas()
        self._grow_own_seas(round(_OWN_SEA_SHARE * land_each))
        wet = sum(province.terrain.is_water for province in self.plane.provinces)
        self._open_seas(round(count * share) - wet, typical_size)
        self._move_flooded_thrones()

    def _try_flood(self, province: Province) -> bool:
        shores = land_neighbours(self.plane, province)
        before, province.terrain = province.terrain, Terrain.SEA
        if not joined_by_land(self.plane, shores):
            province.terrain = before
            self.kept_dry.add(province)
            return False
        for capital in (claimants := self.claimants.get(province, [])):
            self.losses[capital] += 1 / len(claimants)
        return True

    def _flood_the_rings(self) -> None:
        for capital in self.sea_capitals + self.islands:
            ring = [
                province for province in self.plane.neighbours(capital) if province.start is None
            ]
            for province in [*ring, capital] if capital in self.sea_capitals else ring:
                province.terrain, self.owners[province] = Terrain.SEA, capital
        if self.owners:
            keep_one_mainland(self.plane, self.islands)
        self.kept_dry |= {p for p in self.plane.provinces if p.gate is not None}

    def _join_own_seas(self) -> None:
        """Dig a strait from each sea nation to the nearest one before it."""
        joined, apart = self.sea_capitals[:1], self.sea_capitals[1:]
        while apart:
            a, b = min(product(apart, joined), key=lambda pair: self.reaches[pair[0]][pair[1]])
            here = a
            while onward := self._ways_towards(here, b):
                here = onward[0]
                if here.terrain.is_land and not self._try_flood(here):
                    break
                self.owners.setdefault(here, a)
            apart.remove(a)
            joined.append(a)

    def _ways_towards(self, here: Province, capital: Province) -> list[Province]:
        moves = self.reaches[capital]
        nearer = [p for p in self.plane.neighbours(here) if moves[p] < moves[here]]
        return sorted(set(nearer) - self.kept_dry, key=lambda p: (p.terrain.is_land, p.id))

    def _grow_own_seas(self, size: int) -> None:
        """A province at a time for each, so that the first takes no room from the last."""
        seas = {c: [p for p, owner in self.owners.items() if owner is c] for c in self.sea_capitals}
        while growing := [c for c in seas if len(seas[c]) < size and self._edge(seas[c], c)]:
            capital = min(growing, key=lambda each: len(seas[each]))
            moves = self.reaches[capital]
            nearest = min(
                self._edge(seas[capital], capital),
                key=lambda p: (moves[p], len(self.claimants[p]), self.luck[p]),
            )
            if self._try_flood(nearest):
                seas[capital].append(nearest)
                self.owners[nearest] = capital

    def _open_seas(self, count: int, typical_size: int) -> None:
        """Flood about `count` more provinces in a few seas, taking alike from every player."""
        seas = [bay for capital in self.players if (bay := self._bay(capital))]
        count -= len(seas)
        wanted = max(round(count / typical_size), 1)
        if self.owners:
            wanted -= len(seas)  # little water is left, and a bay of one province is no sea
        while count > 0:
            edge = self._edge(seas) if wanted <= 0 else []
            spots = edge or [p for p in self.plane.provinces if self._floodable(p)]
            if not spots:
                break
            best = max(spots, key=self._wetness if edge else self._openness)
            if self._try_flood(best):
                seas.append(best)
                count, wanted = count - 1, wanted - 1

    def _move_flooded_thrones(self) -> None:
        """Move each flooded throne to the nearest free land, unless it lies in a nation's sea."""
        for throne in [p for p in self.plane.provinces if p.throne and p.terrain.is_water]:
            if self.owners.get(throne) not in self.sea_capitals:
                for province in moves_from(self.plane, [throne]):
                    is_free = self.nearest.get(province, 2) > 1 and not province.throne
                    is_free = is_free and province.gate is None
                    if province.terrain.is_land and is_free:
                        throne.throne, province.throne = False, True
                        break

    def _bay(self, capital: Province) -> Province | None:
        """Flood a neighbour of a coastal capital, or a province beside a sailing nation's ring."""
        player, moves = self.players[capital], self.reaches[capital]
        if player.realm == Realm.COAST:
            ring = sorted(self.plane.around(capital), key=lambda way: not way.diagonal)
            spots = [way.other(capital) for way in ring if way.other(capital).start is None]
            spots.sort(key=self._touches_an_owned_sea)
        elif player.near_sea and player.realm == Realm.LAND:
            beyond = [province for province in moves if moves[province] == 2]
            is_dry = not any(province.terrain.is_water for province in beyond)
            spots = sorted(filter(self._floodable, beyond), key=self._openness, reverse=True)
            spots = spots if is_dry else []
        else:
            return None
        return next((p for p in spots if p.gate is None and self._try_flood(p)), None)

    def _touches_an_owned_sea(self, province: Province, but: Province | None = None) -> bool:
        own = self.sea_capitals if self.together and but else [but]
        return any(self.owners.get(p, but) not in own for p in self.plane.neighbours(province))

    def _floodable(self, province: Province, owner: Province | None = None) -> bool:
        is_free = province.terrain.is_land and province not in self.kept_dry
        return is_free and not (self.owners and self._touches_an_owned_sea(province, owner))

    def _edge(self, sea: list[Province], owner: Province | None = None) -> list[Province]:
        beside = (other for province in sea for other in self.plane.neighbours(province))
        return [province for province in dict.fromkeys(beside) if self._floodable(province, owner)]

    def _land_lost(self, province: Province) -> float:
        """How much land those who would lose this province have lost already."""
        claimants = self.claimants.get(province) or []
        return max((self.losses[capital] for capital in claimants), default=0.0)

    def _openness(self, province: Province) -> float:
        """A new sea begins far from capitals, among players who have none yet."""
        wet = sum(other.terrain.is_water for other in self.plane.neighbours(province))
        shared = len(self.claimants.get(province, []))
        remote = self.nearest.get(province, 0) + 0.3 * shared
        return remote - 8 * self._land_lost(province) - 2 * wet + float(self.luck[province])

    def _wetness(self, province: Province) -> float:
        ring = self.plane.neighbours(province)
        enclosed = sum(other.terrain.is_water for other in ring) / len(ring)
        return 2.5 * enclosed - 0.8 * self._land_lost(province) + 0.6 * float(self.luck[province])
