"""Planes of winding caves, one under another, in which every player has the same share."""

import math
from dataclasses import dataclass

from mapgen.errors import OptionError
from mapgen.fairness.entrances import HOME_REACH
from mapgen.geography.caves import HOME_SHARE, dig_caves
from mapgen.geography.cell_grid import CellGrid, LatticePlane
from mapgen.geography.entrances import ENTRANCE_MOVES, far_flung, join, own_entrances
from mapgen.geography.seating import capitals_of, fit_rings
from mapgen.geography.tunnels import Claim, Warren, WayIn, furthest
from mapgen.geography.walking import moves_from
from mapgen.geometry.framing import clear_the_seams
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import World

JITTER = 0.24
_HOLLOW_SHARE = 0.42  # of a plane; with more, too little rock is left between the passages
_ASPECT, _SHORTEST_SIDE = 1.5, 5
_ATTEMPTS = 12


@dataclass(frozen=True)
class Design:
    provinces: int
    gates: int
    flooded: int
    """These three are for each player on each plane."""
    systems: int
    planes: int
    dwellers: list[int]
    provinces_each: int
    """What a player has on the surface, and so a dweller in its home."""

    def grid(self, world: World, depth: int) -> CellGrid:
        hollow = len(world.players) * (self.provinces + self.flooded)
        if depth == 0:
            hollow += len(self.dwellers) * round(HOME_SHARE * self.provinces_each)
        cells = hollow / _HOLLOW_SHARE
        rows = max(round(math.sqrt(cells / _ASPECT)), _SHORTEST_SIDE)
        columns = max(math.ceil(cells / rows), _SHORTEST_SIDE)
        frame_x, frame_y = (0 if wraps else 2 for wraps in world.wraps)
        return CellGrid((columns + frame_x, 0), (0, rows + frame_y), world.wraps)


@dataclass(frozen=True)
class _Descent:
    """A gate's upper end, which waits for its cave."""

    top: Province
    player: int
    moves: int


class Underworld:
    def __init__(self, world: World, design: Design, pitch: float, rng: Random) -> None:
        self.world, self.design, self.pitch, self.rng = world, design, pitch, rng
        self.homes: list[list[Province]] = []
        """The floors of each dweller's home that have no gate, the furthest out first."""
        self.hearts: list[Province] = []
        """In each system, the floor that is hardest to reach."""

    def dig(self, thrones_above: bool) -> None:
        plane, bedrock = self._new_plane(0)
        self._dig_homes(plane, bedrock, thrones_above)
        descents = self._entrances()
        for depth in range(self.design.planes):
            if depth:
                plane, bedrock = self._new_plane(depth)
            claims = self._dig_plane(plane, bedrock, descents)
            descents = self._stairs(claims) if depth + 1 < self.design.planes else []
            self._find_hearts(Warren(plane, bedrock, self.rng), claims, descents)

    def _new_plane(self, depth: int) -> tuple[Plane, set[Province]]:
        """Solid rock, and the part of it along the open edges, which stays so."""
        grid = self.design.grid(self.world, depth)
        lattice = LatticePlane(grid, self.pitch, JITTER, self.rng)
        lattice.declare()
        lattice.plane.underground = True
        for province in lattice.plane.provinces:
            province.terrain = Terrain.WALL
        clear_the_seams(lattice.plane)
        self.world.planes.append(lattice.plane)
        return lattice.plane, {
            province
            for (x, y), province in lattice.provinces.items()
            if not (grid.holds((x - 1, y - 1)) and grid.holds((x + 1, y + 1)))
        }

    def _dig_homes(self, plane: Plane, bedrock: set[Province], thrones_above: bool) -> None:
        if not self.design.dwellers:
            return
        from_edge = moves_from(plane, bedrock)
        inner = [p for p in plane.provinces if from_edge.get(p, 2) >= 2]
        hubs: list[Province] = []
        for player in self.design.dwellers:
            hubs.append(furthest(plane, inner, hubs, self.rng))
            hubs[-1].start = player
        clear_the_seams(plane)
        fit_rings(self.world, plane, self.rng)
        each = self.design.provinces_each
        self.homes = dig_caves(self.world, plane, hubs, each, self.rng, thrones_above)

    def _entrances(self) -> list[_Descent]:
        descents = []
        for capital in capitals_of(self.world.surface):
            tops = own_entrances(self.world, capital, self.design.gates, self.rng)
            if len(tops) < self.design.gates:
                raise OptionError("caves.gates", "the surface has no room for so many gates")
            for top in tops:
                top.gate = 0  # taken; it gets its number with its cave
                descents.append(_Descent(top, capital.start or 0, ENTRANCE_MOVES))
        return descents

    def _dig_plane(
        self, plane: Plane, bedrock: set[Province], descents: list[_Descent]
    ) -> dict[Province, Claim]:
        """The first attempt that is shared evenly and whose systems all lead on, or the best."""
        attempts = []
        for _ in range(_ATTEMPTS):
            warren = Warren(plane, bedrock, self.rng)
            homes, quotas = self._homes_on(warren)
            mouths = self._open_mouths(warren, descents)
            ways_in = [WayIn(mouths[each], each.player, each.moves + 1) for each in descents]
            unevenness = warren.share_out(homes + ways_in, quotas)
            systems, heads = warren.systems(), {way.floor for way in homes + ways_in}
            blind = sum(len(heads.intersection(system)) == 1 for system in systems)
            fault = unevenness + abs(len(systems) - self.design.systems) + blind
            attempts.append((fault, warren, mouths, homes + ways_in))
            if fault <= 0.5:  # a floor that two players tie for cannot be helped
                break
        _, warren, mouths, ways_in = min(attempts, key=lambda attempt: attempt[0])
        claims = warren.claims(ways_in)
        self._flood(warren)
        warren.carve()
        for descent in descents:
            join(self.world, descent.top, mouths[descent])
        if (count := len(warren.systems())) != self.design.systems:
            self.world.warn(f"a cave plane has {count} systems, not {self.design.systems}")
        return claims

    def _homes_on(self, warren: Warren) -> tuple[list[WayIn], dict[int, int]]:
        """The capitals of a plane, and each player's quota of floors with any home counted in."""
        homes = [WayIn(capital, capital.start or 0, 0) for capital in capitals_of(warren.plane)]
        quotas = dict.fromkeys(range(len(self.world.players)), self.design.provinces)
        for claim in warren.claims(homes).values():
            quotas[min(claim.players)] += 1
        return homes, quotas

    def _open_mouths(self, warren: Warren, descents: list[_Descent]) -> dict[_Descent, Province]:
        """Link the dry mouths into systems. A gate in the sea leads to flooded caves of its own."""
        dry = [each for each in descents if each.top.terrain.is_land]
        mouths = [warren.open_apart(Terrain.CAVE) for _ in dry]
        wet = {each: warren.open_apart(Terrain.SEA) for each in descents if each not in dry}
        warren.link(self.design.systems)
        places = [self._place_above(each) for each in dry]
        tunnels = warren.plane.graph.subgraph(floor.id for floor in warren.floors).copy()
        return wet | dict(
            zip(dry, far_flung(self.world.surface, places, tunnels, mouths), strict=True)
        )

    def _place_above(self, descent: _Descent) -> Province:
        """Where its player is on the surface: at the capital, or else at the nearest way out."""
        capital = self.world.starts[descent.player]
        if descent.player not in self.design.dwellers:
            return capital
        exits = {p.gate: p for p in self.world.surface.provinces if p.gate}
        gates = (floor.gate for floor in moves_from(self.world.planes[1], [capital]))
        return next((exits[gate] for gate in gates if gate in exits), capital)

    def _flood(self, warren: Warren) -> None:
        near = moves_from(warren.plane, capitals_of(warren.plane))
        kept_dry = {province for province, steps in near.items() if steps <= HOME_REACH}
        wanted, before = self.design.flooded * len(self.world.players), len(warren.floors)
        if warren.systems():
            warren.flood(wanted, kept_dry)
            if (count := len(warren.floors) - before) < wanted:
                self.world.warn(f"a cave plane has room for {count} flooded caves, not {wanted}")

    def _stairs(self, claims: dict[Province, Claim]) -> list[_Descent]:
        """Ways further down, from each player's own caves, as deep in them as all can have."""
        own = [
            [f for f, claim in claims.items() if claim.players == {player} and f.gate is None]
            for player in range(len(self.world.players))
        ]
        own = [[floor for floor in floors if floor.start is None] for floors in own]
        if any(len(floors) < self.design.gates for floors in own):
            raise OptionError("caves.provinces", "too few to hold the gates to a lower plane")
        depths = [sorted(claims[f].moves for f in floors)[-self.design.gates] for floors in own]
        above = [depth for player, depth in enumerate(depths) if player not in self.design.dwellers]
        wanted = min(above or depths)
        return [
            _Descent(floor, player, claims[floor].moves)
            for player, floors in enumerate(own)
            for floor in sorted(floors, key=lambda f: abs(claims[f].moves - wanted))[
                : self.design.gates
            ]
        ]

    def _find_hearts(
        self, warren: Warren, claims: dict[Province, Claim], stairs: list[_Descent]
    ) -> None:
        tops = {each.top for each in stairs}
        for system in warren.systems():
            free = [f for f in system if f.gate is None and f.start is None and f not in tops]
            if free:
                self.hearts.append(
                    max(free, key=lambda f: (len(claims[f].players), claims[f].moves))
                )
