"""Which new links and ranges suit the ground that they would cross."""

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


class Fitting:
    def __init__(self, state: SearchState, provinces: list[Province]) -> None:
        self.state, self.provinces = state, provinces
        self._staying: set[int] = set()
        surface = state.meshes[0].plane
        if ground := surface.ground:
            heights = ground.heights(surface.torus, [each.centre for each in surface.provinces])
            self._staying = set(np.flatnonzero((heights <= 0) | ground.drawn).tolist())
        self._trespasses: dict[Link, float] = {}

    def allows(self, old: Link, new: Link) -> bool:
        """The flip from one link to the other, which has just been made, leaves a natural map."""
        mesh, (a, b) = self.state.meshes[new[0]], new
        if not mesh.plane.ground:
            return mesh.length(a, b) <= _LONGEST_LINK
        extent = (self.provinces[a].extent + self.provinces[b].extent) / 2
        touching, sites = self.state.graph.touching, self.state.graph.sites
        is_dry = sites[a].medium is sites[b].medium is Medium.LAND
        return (
            mesh.length(a, b) <= (_LONGEST_FREE_LINK if is_dry else _LONGEST_WET_LINK) * extent
            and all(len(touching[end]) >= _FEWEST_SIDES for end in old)
            and all(
                len(touching[end]) <= _MOST_SIDES * self.provinces[end].extent + 0.5 for end in new
            )
            and self._trespass(new) <= SHALLOW
        )

    def misfit(self, ends: Link, kind: BorderKind) -> float:
        """The price of a range in the lowlands, which is below 0 along a highland."""
        if not kind.has_mountains:
            return 0
        is_high = any(self.provinces[end].terrain == Terrain.HIGHLAND for end in ends)
        return -_RANGE_FIT if is_high else _RANGE_FIT

    def may_turn(self, site: int) -> bool:
        """From land to sea or back. The seas that were cut from a height field all stay."""
        return site not in self._staying

    def _trespass(self, ends: Link) -> float:
        if ends not in self._trespasses:
            mesh, (a, b) = self.state.meshes[ends[0]], (self.provinces[end] for end in ends)
            self._trespasses[ends] = trespass(mesh.plane, a, b, mesh.step(*ends))
        return self._trespasses[ends]
