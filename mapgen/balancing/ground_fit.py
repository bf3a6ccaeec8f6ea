"""Which new links and ranges suit the ground that they would cross."""

import math

import numpy as np

from mapgen.balancing.state import SearchState
from mapgen.fairness.graph import Link
from mapgen.geometry.shoreline import SHALLOW, trespass
from mapgen.model.kinds import BorderKind, Medium, Terrain
from mapgen.model.parts import Province

_LONGEST_LINK = 2.0  # in pitches; a lattice's diagonals stay below it
_LONGEST_FREE_LINK = 2.3  # between evenly spread centres, a flipped link is 1.9 on average
_LONGEST_WET_LINK = 1.7  # a longer one would draw a sea or a cape out into a spike
_FEWEST_SIDES, _MOST_SIDES = 4, 8  # of a province on land, as on a lattice
_RANGE_FIT = 0.1


class GroundFit:
    def __init__(self, state: SearchState, provinces: list[Province]) -> None:
        self.state, self.provinces = state, provinces
        self._staying: set[int] = set()
        surface = state.meshes[0].plane
        if ground := surface.ground:
            heights = ground.heights(surface.torus, [each.centre for each in surface.provinces])
            self._staying = set(np.flatnonzero((heights <= 0) | ground.drawn).tolist())
        self._suits_the_ground: dict[tuple[Link, bool], bool] = {}

    def allows_flip(self, old: Link, new: Link) -> bool:
        """Flipping one link into the other would leave a natural map."""
        graph, (a, b) = self.state.graph, new
        if self.state.meshes[a].plane.ground and not self._keeps_the_sides(old, new):
            return False
        is_dry = graph.sites[a].medium is graph.sites[b].medium is Medium.LAND
        if (suits := self._suits_the_ground.get((new, is_dry))) is None:
            suits = self._suits_the_ground[new, is_dry] = self._is_natural(old, new, is_dry)
        return suits

    def _keeps_the_sides(self, old: Link, new: Link) -> bool:
        touching = self.state.graph.touching
        for loser, gainer in zip(old, new, strict=True):
            if len(touching[loser]) <= _FEWEST_SIDES:
                return False
            if len(touching[gainer]) + 0.5 > _MOST_SIDES * self.provinces[gainer].extent:
                return False
        return True

    def misfit(self, ends: Link, kind: BorderKind) -> float:
        """The price of a range in the lowlands, which is below 0 along a highland."""
        if not kind.has_mountains:
            return 0
        is_high = any(self.provinces[end].terrain == Terrain.HIGHLAND for end in ends)
        return -_RANGE_FIT if is_high else _RANGE_FIT

    def _is_natural(self, old: Link, new: Link, is_dry: bool) -> bool:
        mesh, (a, b) = self.state.meshes[old[0]], (self.provinces[end] for end in new)
        (ax, ay), (bx, by) = (mesh.step(old[0], end) for end in new)
        length = math.hypot(bx - ax, by - ay) / mesh.pitch
        if not mesh.plane.ground:
            return length <= _LONGEST_LINK
        longest = (_LONGEST_FREE_LINK if is_dry else _LONGEST_WET_LINK) * (a.extent + b.extent) / 2
        return length <= longest and trespass(mesh.plane, a, b, (bx - ax, by - ay)) <= SHALLOW

    def may_turn(self, site: int) -> bool:
        """From land to sea or back. The seas that were cut from a height field all stay."""
        return site not in self._staying
