"""Comparing two versions of a map, field by field.

The fields are taken from the model's classes, so one that is added later is compared too.
"""

import json
from collections.abc import Collection, Iterator
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np

from mapgen.editing.counterparts import counterparts
from mapgen.model.imported.origin import Ends
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Province
from mapgen.model.places import Lane, Place
from mapgen.model.plane import Plane
from mapgen.model.world import World

# Compared part by part, or only bookkeeping.
_NOT_OF_WORLDS = ("planes", "figures")
_NOT_OF_PLANES: tuple[str, ...] = ("provinces", "graph", "original", "as_read", "raster")
_NOT_OF_PLANES += ("regions", "towns", "rivers", "roads", "lanes")
_NOT_OF_PROVINCES = ("id", "pinned", "balanced_population", "invented_name")
# A border's line is drawn from the centres, which are compared.
_NOT_OF_CONNECTIONS = ("a", "b", "offset", "border", "diagonal", "pinned")
_OF_LANES_AS_PLACES = ("name", "label_at", "ports", "line")
_NOT_OF_LINKS = (*_NOT_OF_CONNECTIONS, *_OF_LANES_AS_PLACES)
_NOT_OF_PLACES = ("a", "b", "pinned")
_MAY_HOLD_ARRAYS = ("ground", "decorations")


class Difference(NamedTuple):
    plane: int
    provinces: tuple[int, ...]
    """One id, the two of a border, or none; as they are numbered afterwards."""
    field: str
    """Besides the model's own: 'plane', 'link' and 'place', whose `old` or `new` is None."""
    old: Any
    new: Any
    place: Place | None = None
    """The country, town or the like whose field it is; as it is afterwards, unless it is gone."""

    @property
    def is_of_map(self) -> bool:
        return not (self.provinces or self.place)


def differences(before: World, after: World) -> Iterator[Difference]:
    yield from _of_fields(0, (), before, after, _NOT_OF_WORLDS)
    for index in range(max(len(before.planes), len(after.planes))):
        if index >= len(after.planes):
            yield Difference(index, (), "plane", before.planes[index], None)
        elif index >= len(before.planes):
            yield Difference(index, (), "plane", None, after.planes[index])
        else:
            yield from _of_plane(index, before.planes[index], after.planes[index])


def _of_plane(index: int, before: Plane, after: Plane) -> Iterator[Difference]:
    yield from _of_fields(index, (), before, after, _NOT_OF_PLANES)
    if len(before.provinces) != len(after.provinces):
        yield Difference(index, (), "provinces", len(before.provinces), len(after.provinces))
    ids = new_ids(before, after)
    for old, new_id in zip(before.provinces, ids, strict=True):
        yield from _of_fields(index, (new_id,), old, after.provinces[new_id], _NOT_OF_PROVINCES)
    old_links = {_ordered(ids[each.a.id], ids[each.b.id]): each for each in before.links}
    new_links = {each.ends: each for each in after.links}
    flipped = _flipped(after, old_links.keys() - new_links, new_links.keys() - old_links)
    for pair in sorted(old_links | new_links):
        if pair in old_links and pair in new_links:
            yield from _of_fields(index, pair, old_links[pair], new_links[pair], _NOT_OF_LINKS)
        elif pair not in flipped or old_links[pair].kind != BorderKind.OPEN:
            yield Difference(index, pair, "link", old_links.get(pair), new_links.get(pair))
    yield from _of_places(index, before, after)


def _of_places(index: int, before: Plane, after: Plane) -> Iterator[Difference]:
    """A lane that comes or goes is a link."""
    successors = counterparts(before, after)
    kept = set(successors.values())

    def comparable(value: Any) -> Any:
        if isinstance(value, Place):
            return successors.get(value, value)
        if isinstance(value, Province):
            return value.id
        if isinstance(value, np.ndarray):
            return value.tolist()
        return list(map(comparable, value)) if isinstance(value, list | tuple) else value

    for old in before.places:
        if new := successors.get(old):
            names = [each.name for each in fields(old) if each.name not in _NOT_OF_PLACES]
            for name in _OF_LANES_AS_PLACES if isinstance(old, Lane) else names:
                was, now = getattr(old, name), getattr(new, name)
                if comparable(was) != comparable(now):
                    yield Difference(index, (), name, was, now, new)
        elif not isinstance(old, Lane):
            yield Difference(index, (), "place", old, None, old)
    for new in after.places:
        if new not in kept and not isinstance(new, Lane):
            yield Difference(index, (), "place", None, new, new)


def new_ids(before: Plane, after: Plane) -> list[int]:
    """Of each old province. Repainting renumbers an imported map whose shapes leave no room for
    its centres in their order."""
    ids, size = list(range(len(before.provinces))), before.torus.size
    if not (isinstance(before, ImportedPlane) and isinstance(after, ImportedPlane)):
        return ids
    if before.raster is after.raster or before.raster.guessed or size != after.torus.size:
        return ids
    old, new = (each.raster.sampled(size) for each in (before, after))
    moved = dict(zip(*(each[old != new].tolist() for each in (old, new)), strict=True))
    return [moved.get(each, each) for each in ids]


def _flipped(plane: Plane, gone: set[Ends], made: set[Ends]) -> set[Ends]:
    """The links that gave way to their square's other diagonal, which is one change with them."""
    near = plane.graph.adj
    return {(a, b) for a, b in gone if any({c, d} <= near[a].keys() & near[b] for c, d in made)}


def _ordered(a: int, b: int) -> Ends:
    return min(a, b), max(a, b)


def _of_fields(
    plane: int, provinces: tuple[int, ...], before: Any, after: Any, skipped: Collection[str]
) -> Iterator[Difference]:
    for name in (each.name for each in fields(before) if each.name not in skipped):
        old, new = getattr(before, name), getattr(after, name)
        if old is not new and _comparable(name, old) != _comparable(name, new):
            yield Difference(plane, provinces, name, old, new)


def _comparable(field: str, value: Any) -> Any:
    if field not in _MAY_HOLD_ARRAYS:
        return value
    return json.dumps(
        value, default=lambda each: each.tolist() if hasattr(each, "tolist") else vars(each)
    )
