"""Planes of winding caves, one under another, in which every player has the same share."""

import math
from dataclasses import dataclass

from mapgen.errors import ChanceError, OptionError
from mapgen.fairness.entrances import HOME_REACH
from mapgen.geography.caves.compact import CAPITAL_CAVE_SHARE, dig_caves
from mapgen.geography.caves.gates import ENTRANCE_MOVES, join, own_entrances, paired_far_apart
from mapgen.geography.caves.tunnels import Arrival, Tunnels, WayIn, furthest
from mapgen.geography.cell_grid import CellGrid, LatticePlane
from mapgen.geography.seating import capitals_of, fit_rings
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
class WindingSpec:
    provinces: int
    gates: int
    flooded: int
    """These three are for each player on each plane."""
    systems: int
    planes: int
    cave_players: list[int]
    provinces_each: int
    """What a player has on the surface, and so a cave player round its capital."""
    needs_its_systems: bool
    """The preset states their number. Otherwise one near it will do."""

    def grid(self, world: World, depth: int) -> CellGrid:
        hollow = len(world.players) * (self.provinces + self.flooded)
        if depth == 0:
            hollow += len(self.cave_players) * round(CAPITAL_CAVE_SHARE * self.provinces_each)
        cells = hollow / _HOLLOW_SHARE
        rows = max(round(math.sqrt(cells / _ASPECT)), _SHORTEST_SIDE)
        columns = max(math.ceil(cells / rows), _SHORTEST_SIDE)
        frame_x, frame_y = (0 if wraps else 2 for wraps in world.wraps)
        return CellGrid((columns + frame_x, 0), (0, rows + frame_y), world.wraps)


@dataclass(frozen=True)
class _GateDown:
    """A gate's upper end, which waits for its cave."""

    top: Province
    player: int
    moves: int


class WindingDigger:
    def __init__(self, world: World, spec: WindingSpec, pitch: float, rng: Random) -> None:
        self.world, self.spec, self.pitch, self.rng = world, spec, pitch, rng
        self.capital_caves: list[list[Province]] = []
        """The floors round each cave capital that have no gate, the furthest out first."""
        self.innermost: list[Province] = []
        """In each system, the floor that is hardest to reach."""

    def dig(self, thrones_above: bool) -> None:
        plane, edge_rock = self._new_plane(0)
        self._dig_capital_caves(plane, edge_rock, thrones_above)
        gates_down = self._entrances()
        for depth in range(self.spec.planes):
            if depth:
                plane, edge_rock = self._new_plane(depth)
            arrivals = self._dig_plane(plane, edge_rock, gates_down)
            gates_down = self._gates_further_down(arrivals) if depth + 1 < self.spec.planes else []
            self._find_innermost(Tunnels(plane, edge_rock, self.rng), arrivals, gates_down)

    def _new_plane(self, depth: int) -> tuple[Plane, set[Province]]:
        """Solid rock, and the part of it along the open edges, which stays so."""
        grid = self.spec.grid(self.world, depth)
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

    def _dig_capital_caves(
        self, plane: Plane, edge_rock: set[Province], thrones_above: bool
    ) -> None:
        if not self.spec.cave_players:
            return
        from_edge = moves_from(plane, edge_rock)
        inner = [p for p in plane.provinces if from_edge.get(p, 2) >= 2]
        middles: list[Province] = []
        for player in self.spec.cave_players:
            middles.append(furthest(plane, inner, middles, self.rng))
            middles[-1].start = player
        clear_the_seams(plane)
        fit_rings(self.world, plane, self.rng)
        each = self.spec.provinces_each
        self.capital_caves = dig_caves(self.world, plane, middles, each, self.rng, thrones_above)

    def _entrances(self) -> list[_GateDown]:
        gates_down = []
        for capital in capitals_of(self.world.surface):
            tops = own_entrances(self.world, capital, self.spec.gates, self.rng)
            if len(tops) < self.spec.gates:
                raise OptionError("caves.gates", "the surface has no room for so many gates")
            for top in tops:
                top.gate = 0  # taken; it gets its number with its cave
                gates_down.append(_GateDown(top, capital.start or 0, ENTRANCE_MOVES))
        return gates_down

    def _dig_plane(
        self, plane: Plane, edge_rock: set[Province], gates_down: list[_GateDown]
    ) -> dict[Province, Arrival]:
        """The first attempt that is shared evenly and whose systems all lead on, or the best."""
        attempts = []
        for _ in range(_ATTEMPTS):
            dug = Tunnels(plane, edge_rock, self.rng)
            capitals, quotas = self._capitals_and_quotas(dug)
            lower_ends = self._open_lower_ends(dug, gates_down)
            ways_in = [WayIn(lower_ends[each], each.player, each.moves + 1) for each in gates_down]
            unevenness = dug.dig_to_quotas(capitals + ways_in, quotas)
            systems, heads = dug.systems(), {way.floor for way in capitals + ways_in}
            dead_ends = sum(len(heads.intersection(system)) == 1 for system in systems)
            fault = (abs(len(systems) - self.spec.systems), unevenness + dead_ends)
            attempts.append((fault, dug, lower_ends, capitals + ways_in))
            if fault <= (0, 0.5):  # a floor that two players tie for cannot be helped
                break
        _, dug, lower_ends, ways_in = min(attempts, key=lambda attempt: attempt[0])
        arrivals = dug.arrivals(ways_in)
        self._flood(dug)
        dug.apply()
        for gate_down in gates_down:
            join(self.world, gate_down.top, lower_ends[gate_down])
        if self.spec.needs_its_systems and (count := len(dug.systems())) != self.spec.systems:
            raise ChanceError(
                "caves.systems",
                f"the gates could be linked into {count} systems, and not {self.spec.systems}. "
                "Ask for that many, or for more provinces",
            )
        return arrivals

    def _capitals_and_quotas(self, dug: Tunnels) -> tuple[list[WayIn], dict[int, int]]:
        """The capitals of a plane, and each player's quota of floors with those dug already."""
        capitals = [WayIn(capital, capital.start or 0, 0) for capital in capitals_of(dug.plane)]
        quotas = dict.fromkeys(range(len(self.world.players)), self.spec.provinces)
        for arrival in dug.arrivals(capitals).values():
            quotas[min(arrival.players)] += 1
        return capitals, quotas

    def _open_lower_ends(
        self, dug: Tunnels, gates_down: list[_GateDown]
    ) -> dict[_GateDown, Province]:
        """Link the dry ends into systems. A gate in the sea leads to flooded caves of its own."""
        dry = [each for each in gates_down if each.top.terrain.is_land]
        lower_ends = [dug.open_apart(Terrain.CAVE) for _ in dry]
        wet = {each: dug.open_apart(Terrain.SEA) for each in gates_down if each not in dry}
        dug.link(self.spec.systems)
        places = [self._place_above(each) for each in dry]
        tunnels = dug.plane.graph.subgraph(floor.id for floor in dug.floors).copy()
        return wet | dict(
            zip(dry, paired_far_apart(self.world.surface, places, tunnels, lower_ends), strict=True)
        )

    def _place_above(self, gate_down: _GateDown) -> Province:
        """Where its player is on the surface: at the capital, or else at the nearest way out."""
        capital = self.world.starts[gate_down.player]
        if gate_down.player not in self.spec.cave_players:
            return capital
        exits = {p.gate: p for p in self.world.surface.provinces if p.gate}
        gates = (floor.gate for floor in moves_from(self.world.planes[1], [capital]))
        return next((exits[gate] for gate in gates if gate in exits), capital)

    def _flood(self, dug: Tunnels) -> None:
        near = moves_from(dug.plane, capitals_of(dug.plane))
        kept_dry = {province for province, steps in near.items() if steps <= HOME_REACH}
        wanted, before = self.spec.flooded * len(self.world.players), len(dug.floors)
        if dug.systems():
            dug.flood(wanted, kept_dry)
            if (count := len(dug.floors) - before) < wanted:
                raise ChanceError(
                    "caves.flooded",
                    f"the rock beside the tunnels has room for {count} of the {wanted} flooded "
                    "caves. Ask for fewer, or for more provinces",
                )

    def _gates_further_down(self, arrivals: dict[Province, Arrival]) -> list[_GateDown]:
        """Ways further down, from each player's own caves, as deep in them as all can have."""
        own = [
            [f for f, arrival in arrivals.items() if arrival.players == {player} and f.gate is None]
            for player in range(len(self.world.players))
        ]
        own = [[floor for floor in floors if floor.start is None] for floors in own]
        if any(len(floors) < self.spec.gates for floors in own):
            raise OptionError("caves.provinces", "too few to hold the gates to a lower plane")
        depths = [sorted(arrivals[f].moves for f in floors)[-self.spec.gates] for floors in own]
        above = [
            depth for player, depth in enumerate(depths) if player not in self.spec.cave_players
        ]
        wanted = min(above or depths)
        return [
            _GateDown(floor, player, arrivals[floor].moves)
            for player, floors in enumerate(own)
            for floor in sorted(floors, key=lambda f: abs(arrivals[f].moves - wanted))[
                : self.spec.gates
            ]
        ]

    def _find_innermost(
        self, dug: Tunnels, arrivals: dict[Province, Arrival], gates_down: list[_GateDown]
    ) -> None:
        tops = {each.top for each in gates_down}
        for system in dug.systems():
            free = [f for f in system if f.gate is None and f.start is None and f not in tops]
            if free:
                self.innermost.append(
                    max(free, key=lambda f: (len(arrivals[f].players), arrivals[f].moves))
                )
