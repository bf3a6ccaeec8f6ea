"""Turning a change into a whole, sound world, and leaving the old one as it was."""

import copy
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from mapgen.dominions.moved_starts import follow_starts
from mapgen.dominions.scenario_checks import forbidden_in
from mapgen.dominions.scenario_rules import newly_forbidden
from mapgen.editing.edits.base import Edit
from mapgen.editing.lattice import narrow_lattice
from mapgen.editing.refusals import Refusal, border_label, ends, refuse_new_faults
from mapgen.errors import InputError
from mapgen.fairness.worlds import site_of
from mapgen.model import invariants
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.running.redrawing import redraw


class Edited(NamedTuple):
    world: World
    summary: str


def apply_edit(world: World, edit: Edit, registry: Registry | None = None) -> Edited:
    """A copy of the world with the edit made, or a Refusal.

    `registry` has the plugins that may redraw it.
    """
    return changed_by_hand(world, edit.change, registry)


def changed_by_hand(
    world: World, change: Callable[[World], str], registry: Registry | None
) -> Edited:
    changed, summary = changed_copy(world, change, registry)
    _scale_populations(world, changed)
    if _start_places(world) != _start_places(changed):
        summary += "".join(f". This {each}" for each in follow_starts(world, changed))
    _refuse_forbidden_lines(world, changed)
    if lost := list(_lost_borders(world, changed)):
        summary += f". This removed {', and '.join(lost)}"
    return Edited(changed, re.sub("^the province", "The province", summary))


def _start_places(world: World) -> list[int]:
    return [world.provinces.index(capital) for capital in world.starts]


def _refuse_forbidden_lines(before: World, after: World) -> None:
    now = forbidden_in(after)
    if now and (found := newly_forbidden(forbidden_in(before), now)):
        raise Refusal(" ".join(f"{each}." for each in found))


def copy_of(world: World) -> World:
    # Borders never change, so the copy shares them.
    borders: dict[int, Any] = {
        id(c.border): c.border for plane in world.planes for c in plane.connections if c.border
    }
    return copy.deepcopy(world, borders)


def changed_copy(world: World, change: Callable[[World], str], registry: Registry | None) -> Edited:
    changed = copy_of(world)
    summary = change(changed)
    if world.origin and _centres(world) != _centres(changed):
        raise Refusal("The centres of an imported map stay: they give the provinces their numbers.")
    invariants.tidy(changed)
    refuse_new_faults(world, changed)
    if problem := next(invariants.structure_problems(changed), None):
        raise Refusal(f"That would break the map: {problem.message}.")
    try:
        redraw(changed, registry)
    except InputError as error:
        raise Refusal("That leaves no room to draw the borders nearby.") from error
    for old, new in zip(world.planes, changed.planes, strict=True):
        if _measurables(old) != _measurables(new):
            narrow_lattice(new)
    return Edited(changed, summary)


def _centres(world: World) -> list[tuple[int, int]]:
    return [(each.x, each.y) for each in world.provinces]


def _lost_borders(before: World, after: World) -> Iterator[str]:
    """The pinned rivers, ranges and roads that a flip or a flood took with it."""
    for old_plane, new_plane in zip(before.planes, after.planes, strict=True):
        on_land = {ends(each) for each in new_plane.connections if each.on_land}
        for old in old_plane.connections:
            if old.pinned and old.kind != BorderKind.OPEN and ends(old) not in on_land:
                yield f"your {old.kind} between {border_label(old)}"


def _measurables(plane: Plane) -> list[object]:
    """All that the `grid` validation looks at."""
    centres = [(each.x, each.y, each.start is None) for each in plane.provinces]
    return [centres, [connection.border for connection in plane.connections]]


def _scale_populations(before: World, after: World) -> None:
    """Where the map fixes populations, they follow what each province is now worth."""
    weights = before.rules.weights.in_game(before.game)
    for old_plane, new_plane in zip(before.planes, after.planes, strict=True):
        for old, new in zip(old_plane.provinces, new_plane.provinces, strict=True):
            if new.terrain == Terrain.WALL != old.terrain:
                new.population = None
            elif new.population:
                was = weights.of(site_of(old_plane, old).traits)
                if was and (now := weights.of(site_of(new_plane, new).traits)) != was:
                    people = int(round(new.population * now / was, -1))
                    new.population = min(people, invariants.MAX_POPULATION)
