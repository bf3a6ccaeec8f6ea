"""Making an edit on a copy of the world, with all that must follow from it."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from mapgen.dominions.moved_starts import follow_starts
from mapgen.dominions.scenario.checks import forbidden_in
from mapgen.dominions.scenario.rules import newly_forbidden
from mapgen.editing.copies import copy_of
from mapgen.editing.edits.base import Edit
from mapgen.editing.lattice import narrow_lattice
from mapgen.editing.refusals import Refusal, refuse_new_faults
from mapgen.errors import InputError
from mapgen.fairness.populations import follow_terrain
from mapgen.fairness.worlds import mean_populations
from mapgen.geography.places.mending import mend_places
from mapgen.model import invariants
from mapgen.model.imported.plane import imported_planes
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.running.redrawing import redraw


class Edited(NamedTuple):
    world: World
    summary: str
    details: Sequence[str] = ()
    """What it did, in sentences that comparing the two maps cannot give."""


def apply_edit(world: World, edit: Edit, registry: Registry | None = None) -> Edited:
    """A copy of the world with the edit made, or a Refusal.

    `registry` has the plugins that may redraw it.
    """
    return changed_by_hand(world, edit.change, registry)


def changed_by_hand(
    world: World, change: Callable[[World], str], registry: Registry | None
) -> Edited:
    changed, summary, _ = changed_copy(world, change, registry)
    if _start_places(world) != _start_places(changed):
        follow_starts(world, changed)
    follow_terrain(changed, mean_populations(world))
    refuse_forbidden_lines(world, changed)
    return Edited(
        changed, re.sub("^(the|an unnamed) ", lambda words: words[0].capitalize(), summary)
    )


def _start_places(world: World) -> list[int]:
    return [world.provinces.index(capital) for capital in world.starts]


def refuse_forbidden_lines(before: World, after: World) -> None:
    now = forbidden_in(after)
    if now and (found := newly_forbidden(forbidden_in(before), now)):
        raise Refusal(" ".join(f"{each}." for each in found))


def changed_copy(world: World, change: Callable[[World], str], registry: Registry | None) -> Edited:
    changed = copy_of(world)
    summary = change(changed)
    if world.origin and _centres(world) != _centres(changed):
        raise Refusal("The centres of an imported map stay: they give the provinces their numbers.")
    _restore_authors_borders(world, changed)
    invariants.tidy(changed)
    refuse_new_faults(world, changed)
    if problem := next(invariants.structure_problems(changed), None):
        raise Refusal(f"That would break the map: {problem.message}.")
    try:
        redraw(changed, registry)
    except InputError as error:
        raise Refusal("That leaves no room to draw the borders nearby.") from error
    if _land(world) != _land(changed):
        mend_places(changed)
    for old, new in zip(world.planes, changed.planes, strict=False):
        if _measurables(old) != _measurables(new):
            narrow_lattice(new)
    return Edited(changed, summary)


def _centres(world: World) -> list[tuple[int, int]]:
    return [(each.x, each.y) for each in world.provinces]


def _land(world: World) -> list[object]:
    """All that the places depend on."""
    plane = world.surface
    provinces = [(each.x, each.y, each.terrain, each.climate) for each in plane.provinces]
    return [provinces, [(each.border, each.kind) for each in plane.connections]]


def _restore_authors_borders(before: World, after: World) -> None:
    """A river or road that went under water comes back with the land."""
    for old_plane, new_plane in zip(imported_planes(before), imported_planes(after), strict=True):
        for old, new in zip(old_plane.links, new_plane.links, strict=True):
            if new.on_land and not old.on_land and not new.pinned:
                new.kind = new_plane.as_read.kinds.get(new.ends, new.kind)


def _measurables(plane: Plane) -> list[object]:
    """All that the `grid` validation looks at."""
    centres = [(each.x, each.y, each.start is None) for each in plane.provinces]
    return [centres, [connection.border for connection in plane.connections]]
