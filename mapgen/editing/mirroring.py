"""Repeating edits for every player, on a map where all have exactly the same land."""

from collections.abc import Hashable
from functools import partial

from mapgen.editing import geometry
from mapgen.editing.applying import Edited, changed_by_hand
from mapgen.editing.changes import changes_between, tally
from mapgen.editing.edits.land import set_terrain
from mapgen.editing.refusals import Refusal, border_label, ends, label
from mapgen.fairness.worlds import site_of
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.parts import Connection
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.pipeline.presets.registry import Registry


def can_mirror(fair: World, edited: World) -> bool:
    """`fair` was rolled with exact symmetry, and its capitals are still where they were."""
    options = [each for step in fair.preset.get("populate", []) for each in step.values()]
    is_symmetric = any(each.get("symmetry") == "exact" for each in options)
    return is_symmetric and {each.id for each in fair.starts} == {each.id for each in edited.starts}


def mirror(fair: World, edited: World, registry: Registry | None = None) -> Edited:
    """A copy of `edited`, in which what changed since `fair` is changed in every chunk."""
    if not can_mirror(fair, edited):
        raise Refusal("Only a map with exact symmetry and unmoved capitals can repeat its edits.")
    world, _ = changed_by_hand(edited, partial(_repeat, fair.surface), registry)
    _level_populations(world.surface)
    changed = tally(changes_between(edited, world))
    return Edited(world, f"Repeated your edits for every player: {changed} changed")


def _repeat(fair: Plane, world: World) -> str:
    _repeat_flips(fair, world.surface)
    _repeat_provinces(fair, world)
    _repeat_borders(fair, world.surface)
    return "Repeated"


def _cells(connection: Connection) -> Hashable:
    """The same for a connection and its twins in the other chunks."""
    return frozenset((connection.a.cell, connection.b.cell))


def _repeat_flips(fair: Plane, plane: Plane) -> None:
    gone = {_cells(each) for each in fair.connections if not plane.graph.has_edge(*ends(each))}
    for twin in plane.connections:
        if _cells(twin) in gone:
            geometry.flip(plane, twin).pinned = True


def _repeat_provinces(fair: Plane, world: World) -> None:
    plane = world.surface
    for trait in ("terrain", "size", "throne"):
        wanted: dict[Hashable, Hashable] = {}
        for old, new in zip(fair.provinces, plane.provinces, strict=True):
            value = getattr(new, trait)
            if value != getattr(old, trait) and wanted.setdefault(new.cell, value) != value:
                raise _clash(label(new))
        for twin in plane.provinces:
            if twin.cell in wanted:
                twin.pinned = True
                if trait == "terrain":
                    set_terrain(world, plane, twin, Terrain(str(wanted[twin.cell])))
                else:
                    setattr(twin, trait, wanted[twin.cell])


def _repeat_borders(fair: Plane, plane: Plane) -> None:
    before = {ends(each): each.kind for each in fair.connections}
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
        if province.population:
            twins = province.cell, site_of(plane, province).traits
            province.population = people.setdefault(twins, province.population)
