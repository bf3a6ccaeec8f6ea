"""The changes that balancing may make to a state.

Each edits the state and returns its price, or None if it is not allowed; the caller then undoes
it. Prices keep the map natural. A start that is one province off its territory costs about 1.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate

from mapgen.balancing.chains import CHAIN_OF, RANGE, RIVER, TWIN, Chains
from mapgen.balancing.cliffs import wall_between
from mapgen.balancing.ground_fit import GroundFit
from mapgen.balancing.request import Move, Search
from mapgen.balancing.state import SearchState
from mapgen.balancing.underground import fixed_caves
from mapgen.balancing.write_back import starts_were_searched
from mapgen.fairness.graph import Link, link
from mapgen.model.kinds import BorderKind, Medium
from mapgen.model.world import World

Price = float | None

_RAGGED_COAST, _MOVED_GATE, _MOVED_CHAIN = 0.06, 0.05, 0.01
_RING_TURNS = 0.8  # the chance that a flip at a capital comes with one that keeps its ring's size
_FLOODED = 0.6  # or else easy faults would use up all the land that may be flooded
_BROKEN_RANGE, _BROKEN_ROAD, _CURL = 0.5, 0.3, 0.5
# How far the count of each kind of border, and of water, may drift: as a share, and at least.
_BORDER_DRIFT, _WATER_DRIFT, _LEAST_DRIFT = 0.22, 0.025, 2
_WALLS_A_START = 3  # in borders
_AT_MOST_DRIFT = 1.0  # the price of the last step of that drift, which only urgent faults pay


class ShapeMoves:
    def __init__(
        self, world: World, search: Search, state: SearchState, chance: random.Random
    ) -> None:
        self.state, self.graph, self.chance = state, state.graph, chance
        self.chains, self.ground_fit = Chains(state), GroundFit(state, world.provinces)
        self.capitals = state.open.capitals
        site = {province: number for number, province in enumerate(world.provinces)}
        connections = [each for plane in world.planes for each in plane.connections]
        self.pinned = {(site[c.a], site[c.b]) for c in connections if c.pinned}
        self.closed_to_starts = {site[p] for p in world.provinces if p.no_start or p.commands}
        self.islands = set(self.graph.voyages)
        self.fixed = {site[p] for p in world.provinces if p.pinned}
        lanes = {link(site[each.a], site[each.b]) for plane in world.planes for each in plane.lanes}
        self.pinned |= lanes
        self.fixed.update(*lanes)
        self.fixed_caves = fixed_caves(self.graph)
        self.unflipped = self.islands | self.fixed_caves
        self.fixed |= self.fixed_caves
        self.fixed.update(*(self.graph.touching[island] for island in self.islands))
        self.fixed.update(*(e for e in self.pinned if self.graph.borders[e] != BorderKind.OPEN))
        counts = Counter(self.graph.borders.values())
        outside = {site[p] for p in world.provinces if not search.reaches(p)}
        self.fixed |= outside
        self.pinned |= {ends for ends in self.graph.borders if outside.issuperset(ends)}
        self.most_drift: dict[BorderKind | Medium, float] = {
            kind: max(_BORDER_DRIFT * counts[kind], _LEAST_DRIFT)
            for kind in BorderKind
            if kind != BorderKind.OPEN
        }
        if starts_were_searched(world):  # where walls and their passes do what a lattice would
            for kind in (BorderKind.CLIFF, BorderKind.PASS):
                self.most_drift[kind] = max(
                    self.most_drift[kind], _WALLS_A_START * len(world.players)
                )
        self.most_drift[Medium.SEA] = max(_WATER_DRIFT * len(world.surface.provinces), _LEAST_DRIFT)
        self._flood_price = 0.0
        if (
            world.surface.ground
        ):  # whose seas stay, so that flooding is the only way to move a coast
            self._flood_price = _FLOODED
            self.most_drift[Medium.SEA] = max(self.most_drift[Medium.SEA], len(world.players))
        kinds = [
            (Move.FLIPS, self._flip_near, 58),
            (Move.COASTS, self._shift_coast, 6),
            (Move.BARRIERS, self._shift_border, 35),
            (Move.BARRIERS, self._reroute, 4),
        ]
        self._moves_gates = bool(self.graph.gates and search.moves & Move.COASTS)
        self._kinds = [change for move, change, _ in kinds if move in search.moves]
        self._odds = list(accumulate(odds for move, _, odds in kinds if move in search.moves))

    def draw_near(self, site: int) -> Price:
        if self._moves_gates and self._gate_at(site) and self.chance.choice((True, False)):
            return self._move_gate(site)
        (change,) = self.chance.choices(self._kinds, cum_weights=self._odds)
        return change(site)

    def drift_price(self) -> float:
        """Without end where a count has drifted further than it may."""
        price = 0.0
        for kind, most in self.most_drift.items():
            if drift := self.state.drift[kind]:
                if abs(drift) > most:
                    return math.inf
                price += drift**2 / most
        return _AT_MOST_DRIFT * price / 2

    def reversals(self) -> Sequence[Callable[[], Price]]:
        """For each thing that is not as it was at first, the change that would put it back."""
        state = self.state
        turned = [
            partial(self._turn, site, state.first_sites[site].medium)
            for site in sorted(state.changed_sites)
        ]
        return turned + [
            partial(self._lay, ends, state.first_borders[ends])
            if ends in state.first_borders
            else partial(self._flip_back, ends)
            for ends in sorted(state.changed_borders)
        ]

    def openings(self) -> list[Callable[[], Price]]:
        """For each cliff, the change that gives it a pass."""
        cliffs = [ends for ends, kind in self.graph.borders.items() if kind == BorderKind.CLIFF]
        return [partial(self._lay, ends, BorderKind.PASS) for ends in cliffs]

    def move_start(self, start: int, site: int) -> bool:
        """Move a capital to a free site, whose borders are cleared for it."""
        graph, borders = self.graph, [link(site, other) for other in self.graph.touching[site]]
        if site in self.fixed or self._gate_at(site) or graph.sites[site].medium is not Medium.LAND:
            return False
        if site in self.closed_to_starts or self.state.open.claimants[site] != 1 << start:
            return False
        for ends in borders:
            if self.chains.chain(*ends) is RANGE:
                self._cut_range(ends)
            self._lay(ends, BorderKind.OPEN)
        self.state.move_start(start, site)
        is_clear = all(graph.borders[ends] == BorderKind.OPEN for ends in borders)
        if is_clear and self.drift_price() < math.inf and self.chains.are_sound(self.state.edited):
            self.state.label()
            return True
        return False

    def wall_off(self, start: int, rival: int, moves: int) -> Price:
        """Raise cliffs between a start and the capital `rival`, until it is over `moves` away."""
        capital = self.capitals[start]
        wall = wall_between(self.state, (capital, rival), moves)
        if any(
            ends not in self.graph.borders or self.graph.sites[ends[0]].underground for ends in wall
        ):
            return None
        if any(RIVER in corner for ends in wall for corner in self.chains.onward(ends)):
            return None
        prices = [self._lay(ends, BorderKind.CLIFF) for ends in wall]
        return None if None in prices else sum(filter(None, prices))

    def _flip_near(self, site: int) -> Price:
        """Flip one of the site's borders, or one that faces it."""
        mesh, other = self.state.meshes[site], self.chance.choice(tuple(self.graph.touching[site]))
        near = [link(other, each) for each in (site, *mesh.flanks(site, other))]
        if not (ends := self._any_flip(near)):
            return None
        capitals = {*ends, *mesh.flanks(*ends)}.intersection(self.capitals)
        price = self._flip(ends)
        if price is None or len(capitals) != 1 or self.chance.random() > _RING_TURNS:
            return price
        further = self._turn_ring(min(capitals), lost=not capitals.isdisjoint(ends))
        return None if further is None else price + further

    def _turn_ring(self, capital: int, lost: bool) -> Price:
        """Give a capital another neighbour for the one that it lost, or take one for one gained."""
        mesh, ring = self.state.meshes[capital], self.graph.touching[capital]
        if lost:
            sides = [link(n, third) for n in sorted(ring) for third in mesh.flanks(capital, n)]
        else:
            sides = [link(capital, other) for other in sorted(ring)]
        ends = self._any_flip([each for each in sides if each not in self.state.edited])
        return self._flip(ends) if ends else None

    def _flip_back(self, ends: Link) -> Price:
        flanks = self.state.meshes[ends[0]].flanks(*ends)
        was_so = tuple(sorted(flanks)) in self.state.first_borders
        return self._flip(ends) if was_so and self._may_flip(ends) else None

    def _may_flip(self, ends: Link) -> bool:
        mesh, (a, b) = self.state.meshes[ends[0]], ends
        return (
            mesh.is_loose(a, b)
            and mesh.can_flip(a, b)
            and self.ground_fit.allows_flip(ends, flipped := link(*mesh.flanks(a, b)))
            and self.unflipped.isdisjoint(ends + flipped)
        )

    def _any_flip(self, links: list[Link]) -> Link | None:
        self.chance.shuffle(links)
        return next(filter(self._may_flip, links), None)

    def _flip(self, ends: Link) -> Price:
        kind = self.graph.borders[ends]
        flipped = self.state.flip(ends)
        chain = self.chains.bridging(flipped)
        if chain and self._is_land(flipped):
            return self._lay(flipped, kind if CHAIN_OF.get(kind) is chain else chain)
        return _BROKEN_ROAD if kind == BorderKind.ROAD else 0

    def _is_land(self, ends: Link) -> bool:
        return all(self.graph.sites[end].medium is Medium.LAND for end in ends)

    def _lay(self, ends: Link, kind: BorderKind) -> Price:
        """Capitals' borders stay open."""
        if ends not in self.graph.borders or ends in self.pinned or not self._is_land(ends):
            return None
        if kind != BorderKind.OPEN and (ends[0] in self.capitals or ends[1] in self.capitals):
            return None
        curl = self.chains.curl(ends)
        misfit = self.ground_fit.misfit(ends, kind) - self.ground_fit.misfit(
            ends, self.graph.borders[ends]
        )
        self.state.set_border(ends, kind)
        return _MOVED_CHAIN + misfit + _CURL * (self.chains.curl(ends) - curl)

    def _shift_border(self, site: int) -> Price:
        """Bridge or unbridge, open or close a pass, or move the tip of a river or range."""
        sides = [link(site, other) for other in self.graph.touching[site]]
        chained = [ends for ends in sides if self.graph.borders.get(ends) in TWIN]
        ends = self.chance.choice(chained if chained and self.chance.random() < 0.5 else sides)
        kind = self.graph.borders.get(ends)
        if kind == BorderKind.OPEN:
            chain = self.chains.continuation(ends)
            return self._lay(ends, chain) if chain else None
        if kind not in TWIN:
            return None
        is_range = CHAIN_OF[kind] is RANGE
        if not (is_range or self.chains.is_tip(ends)) or self.chance.choice((True, False)):
            return self._lay(ends, TWIN[kind])
        if not is_range:
            return self._lay(ends, BorderKind.OPEN)
        return self._cut_range(ends)

    def _cut_range(self, ends: Link) -> Price:
        """With any single border that the cut would leave standing alone."""
        is_tip = self.chains.is_tip(ends)
        if (price := self._lay(ends, BorderKind.OPEN)) is None:
            return None
        for third in self.state.meshes[ends[0]].flanks(*ends):
            for side in (link(end, third) for end in ends):
                if self.chains.chain(*side) is RANGE and self.chains.is_alone(side):
                    self._lay(side, BorderKind.OPEN)
        return price if is_tip else price + _BROKEN_RANGE

    def _reroute(self, site: int) -> Price:
        """Lead a river or range round the other side of a site."""
        sides = [link(site, other) for other in sorted(self.graph.touching[site])]
        sides = [ends for ends in sides if ends in self.graph.borders]
        run = [ends for ends in sides if self.chains.chain(*ends)]
        met = {chain for ends in sides for corner in self.chains.onward(ends) for chain in corner}
        if len(met) != 1 or not len(sides) - 2 <= 2 * len(run) < 2 * len(sides):
            return None
        (chain,) = met
        kinds = [self.graph.borders[ends] for ends in run]
        prices = [self._lay(ends, BorderKind.OPEN) for ends in run]
        for ends in sides:
            if ends not in run:
                prices.append(self._lay(ends, kinds.pop() if kinds else chain))
        return None if None in prices else sum(filter(None, prices))

    def _shift_coast(self, site: int) -> Price:
        """Turn a site at the edge of its land, sea or rock into what lies beyond that edge."""
        if not self.ground_fit.may_turn(site):
            return self._flip_near(site)
        about = self.graph.sites[site]
        barren = Medium.WALL if about.underground else Medium.SEA
        medium = barren if about.medium is Medium.LAND else Medium.LAND
        return self._turn(site, medium) if self.graph.shores(site, medium) else None

    def _turn(self, site: int, medium: Medium) -> Price:
        if site in self.fixed or site in self.capitals or self._gate_at(site):
            return None
        before = self.graph.sites[site].medium
        around = [self.graph.sites[other].medium for other in self.graph.touching[site]]
        for other in sorted(self.graph.touching[site]):
            if self.graph.border(site, other) != BorderKind.OPEN:
                self.state.set_border(link(site, other), BorderKind.OPEN)
        self.state.set_medium(site, medium)
        if medium is not Medium.WALL and not self.state.open.moves[site]:
            return None
        flooded = (medium is Medium.SEA) - (before is Medium.SEA)
        raggedness = around.count(before) - around.count(medium)
        return self._flood_price * flooded + _RAGGED_COAST * raggedness

    def _gate_at(self, site: int) -> Link | None:
        return next((gate for gate in self.graph.gates if site in gate), None)

    def _move_gate(self, site: int) -> Price:
        gate = self._gate_at(site)
        assert gate
        moved, kept = self.chance.sample(gate, 2)
        target = self.chance.choice(sorted(self.graph.touching[moved]))
        about = self.graph.sites[target]
        in_ring = not about.underground and self.state.open.distance[target] < 2
        if (
            in_ring
            or {moved, target} & self.fixed
            or about.medium is not self.graph.sites[kept].medium
        ):
            return None
        if {moved, target} & set(self.capitals) or self._gate_at(target):
            return None
        self.state.toggle_gate(gate)
        self.state.toggle_gate(link(kept, target))
        return _MOVED_GATE
