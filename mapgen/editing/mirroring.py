"""Repeating edits for every player, on a map where all have exactly the same land."""

from collections.abc import Hashable
from copy import copy
from functools import partial
from typing import Any

from mapgen.editing import geometry
from mapgen.editing.applying import Edited, changed_by_hand
from mapgen.editing.changes import changes_between, tally
from mapgen.editing.edits.land import set_terrain
from mapgen.editing.refusals import Refusal, border_label, ends, label
from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.pipeline.presets.registry import Registry

_MARKS = ("climate", "many_sites", "site_paths", "no_start")
_REPEATED = ("terrain", "size", "throne", *_MARKS, "commands", "population")


def has_exact_symmetry(world: World) -> bool:
    """It was rolled so, whatever edits have done since."""
    options = [each for step in world.preset.get("populate", []) for each in step.values()]
    return any(each.get("symmetry") == "exact" for each in options)


def asymmetries(world: World) -> set[Hashable]:
    """Each cell and trait in which twins differ. Twins have the same cell of different chunks."""
    plane, first_values, found = world.surface, dict[Hashable, object](), set[Hashable]()
    for province in plane.provinces:
        borders = {(each.other(province).cell, each.kind) for each in plane.around(province)}
        traits = {trait: _value(province, trait) for trait in _REPEATED} | {"borders": borders}
        for trait, value in traits.items():
            if first_values.setdefault((province.cell, trait), value) != value:
                found.add((province.cell, trait))
    return found


def can_mirror(symmetric: World, edited: World) -> bool:
    """`symmetric` has exact symmetry, and each chunk still has a capital in the same cell."""
    capitals = [{each.id for each in world.starts} for world in (symmetric, edited)]
    cell = edited.starts[0].cell
    twins = {each.id for each in edited.surface.provinces if each.cell == cell}
    return has_exact_symmetry(symmetric) and capitals[0] == capitals[1] == twins


def mirror(symmetric: World, edited: World, registry: Registry | None = None) -> Edited:
    """A copy of `edited`, in which what changed since `symmetric` is changed in every chunk."""
    if not can_mirror(symmetric, edited):
        raise Refusal("Only a map with exact symmetry and unmoved capitals can repeat its edits.")
    world = changed_by_hand(edited, partial(_repeat, symmetric.surface), registry).world
    _level_populations(world.surface)
    changed = tally(changes_between(edited, world))
    return Edited(world, f"Repeated your edits for every player: {changed} changed")


def _repeat(symmetric: Plane, world: World) -> str:
    _repeat_flips(symmetric, world.surface)
    _repeat_provinces(symmetric, world)
    _repeat_borders(symmetric, world.surface)
    return "Repeated"


def _value(province: Province, trait: str) -> Any:
    """A population counts only if it was typed. The others follow their terrains."""
    if trait == "population" and not province.has_typed_population:
        return None
    return getattr(province, trait)


def _cells(connection: Connection) -> Hashable:
    """The same for a connection and its twins in the other chunks."""
    return frozenset((connection.a.cell, connection.b.cell))


def _repeat_flips(symmetric: Plane, plane: Plane) -> None:
    gone = {_cells(each) for each in symmetric.connections if not plane.graph.has_edge(*ends(each))}
    for twin in plane.connections:
        if _cells(twin) in gone:
            geometry.flip(plane, twin).pinned = True


def _repeat_provinces(symmetric: Plane, world: World) -> None:
    plane = world.surface
    for trait in _REPEATED:
        wanted: dict[Hashable, Any] = {}
        for old, new in zip(symmetric.provinces, plane.provinces, strict=True):
            value = _value(new, trait)
            if value != _value(old, trait) and wanted.setdefault(new.cell, value) != value:
                raise _clash(label(new))
        for twin in plane.provinces:
            if twin.cell in wanted and _value(twin, trait) != wanted[twin.cell]:
                _set(world, twin, trait, wanted[twin.cell])


def _set(world: World, province: Province, trait: str, value: Any) -> None:
    province.pinned = True
    if trait == "terrain":
        set_terrain(world, world.surface, province, value)
    else:
        setattr(province, trait, copy(value))
    if trait == "population":
        province.balanced_population = None


def _repeat_borders(symmetric: Plane, plane: Plane) -> None:
    before = {ends(each): each.kind for each in symmetric.connections}
    wanted: dict[Hashable, BorderKind] = {}
    for new in plane.connections:
        is_edited = new.kind != before.get(ends(new), BorderKind.OPEN)
        if is_edited and wanted.setdefault(_cells(new), new.kind) != new.kind:
            raise _clash(f"The border of {border_label(new)}")
    for twin in plane.connections:
        if _cells(twin) in wanted:
            twin.kind, twin.pinned = wanted[_cells(twin)], True


def _clash(what: str) -> Refusal:
    return Refusal(f"{what} and its twin were edited in different ways. Undo one of the two.")


def _level_populations(plane: Plane) -> None:
    """A province that was edited in several steps was rounded more often than its twins."""
    people: dict[Hashable, int] = {}
    for province in plane.provinces:
        if province.population and not province.has_typed_population:
            province.set_balanced_population(people.setdefault(province.cell, province.population))
