"""A few provinces of a plane as a plane of their own, so that only their borders are bent."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from mapgen.model.outlines import Piece
from mapgen.model.parts import Province
from mapgen.model.plane import Plane


class Excerpt(Plane):
    """Copies of the chosen provinces, of all their connections, and of the rim that those reach.

    The rim lacks its further borders, so its outlines stay as they are in the whole plane.
    """

    def __init__(self, whole: Plane, chosen: Collection[int]) -> None:
        super().__init__(whole.torus, whole.underground, ground=whole.ground)
        self._whole = whole
        links = [each for each in whole.connections if each.a.id in chosen or each.b.id in chosen]
        ids = sorted({*chosen, *(end.id for each in links for end in (each.a, each.b))})
        twins = {old: replace(whole.provinces[old], id=new) for new, old in enumerate(ids)}
        self.provinces = list(twins.values())
        self._rim = {twins[old]: whole.provinces[old] for old in ids if old not in chosen}
        self.copies = {
            link: replace(link, a=twins[link.a.id], b=twins[link.b.id]) for link in links
        }
        """Each of its connections, by the whole plane's."""
        self.graph.add_nodes_from(range(len(ids)))
        for copy in self.copies.values():
            self.graph.add_edge(copy.a.id, copy.b.id, connection=copy)

    @property
    def pitch(self) -> float:
        return self._whole.pitch

    def outline(self, province: Province) -> list[Piece]:
        if province not in self._rim:
            return super().outline(province)
        corners = self._whole.polygon(self._rim[province])
        closed = np.concatenate([corners[-1:], corners, corners[:1]])
        return [Piece(None, closed, False, closed[1:])]
