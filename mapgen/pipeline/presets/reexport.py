"""Planning the export of a world that is already made."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from mapgen.documents.nodes import Node, located, mistake
from mapgen.dominions.conversion import Choice, converted
from mapgen.dominions.imported import converting
from mapgen.dominions.install import refuse_dominions_4
from mapgen.dominions.limits import title_problem
from mapgen.errors import InputError, did_you_mean
from mapgen.model.world import Game, World
from mapgen.pipeline.presets import plan, remaking
from mapgen.pipeline.presets.fairness import plugin_figures, plugin_limits
from mapgen.pipeline.presets.layers import ATLAS_STAGES, Draft, Override
from mapgen.pipeline.presets.map_names import file_name
from mapgen.pipeline.presets.registry import Plugin, Registry
from mapgen.pipeline.presets.stage_lists import Use
from mapgen.pipeline.presets.steps import Step, checked_steps, resolved_phases, run_checks

CHANGEABLE = ("name", "game", "theme", *plan.WRITING_PHASES, "options")


def plan_export(
    world: World,
    overrides: Iterable[Override],
    plugins: Iterable[Plugin],
    source: str,
    may_remake: bool = False,
) -> plan.Plan:
    """The plan's world is a shallow copy of `world`, with the changes made.

    If it `may_remake` its places, the plan has the steps for those that were asked for.
    """
    draft = Draft(source)
    draft.add_layer(Node.of(world.preset | {"name": world.name}, source), Path())
    stored = {phase: [use.name for use in draft.phases[phase]] for phase in plan.WRITING_PHASES}
    stored_places, named = list(draft.phases["places"]), set()
    changeable = (*CHANGEABLE, "places") if may_remake else CHANGEABLE
    changed = set()
    choice = None
    for key, value in overrides:
        if key == "convert":
            choice = _checked_choice(value)
            continue
        if (head := key.split(".")[0]) not in changeable:
            allowed = f"A finished map can change only its {', '.join(changeable)}."
            raise mistake(value.place, [head], allowed + did_you_mean(head, changeable))
        named |= remaking.stages_named(key, value)
        if may_remake and not draft.phases["places"] and not named.isdisjoint(ATLAS_STAGES):
            remaking.add_atlas_stages(draft, value.place)
        made_by = _made_by(draft, changeable)
        draft.override(key, value)
        remaking.keep_earlier_stages(draft, stored_places, value.place)
        if made_by != _made_by(draft, changeable):
            phases = "places, export and validate" if may_remake else "export and validate"
            allowed = f"A finished map can change only the options of {phases} stages."
            raise mistake(value.place, [head], allowed)
        changed.add(key)
    settings = plan.checked_settings(draft)
    registry = plan.registry_for(draft, plugins)
    notices, preset = list(registry.failures), dict(world.preset)
    preset["places"] = [{name: options.plain()} for name, options in draft.phases["places"]]
    steps = _remaking_steps(draft, stored_places, named, registry, preset)
    for phase in plan.WRITING_PHASES:
        uses = draft.phases[phase]
        absent = [
            use
            for use in uses
            if use.name not in registry.names and use.name in stored[phase] and phase not in changed
        ]
        draft.phases[phase] = [use for use in uses if use not in absent]
        steps += checked_steps(draft, [phase], registry)
        # A skipped stage stays in the saved world, for whoever has its plugin.
        preset |= resolved_phases(steps, [phase])
        for use in absent:
            preset[phase].insert(uses.index(use), {use.name: use.options.plain()})
            notices.append(f"skipped '{use.name}': install its plugin, or give it with --plugin")
    preset["game"] = settings.game
    if any(key.split(".")[0] == "theme" for key in changed):
        preset["theme"] = plan.checked_theme(draft, settings)
    try:
        if "game" in changed:
            world = _for_game(world, settings.game, choice)
        if "name" not in changed and (problem := title_problem(world.title or "", settings.game)):
            raise InputError(f"{problem}. Give it another name")
    except InputError as error:
        if len(error.problems) > 1:  # a list of what a conversion loses needs no place
            raise
        raise located(Node(draft.settings, source).locate(["game"]), ["game"], error) from error
    if "workshop" not in stored["export"] and any(each.stage.name == "workshop" for each in steps):
        refuse_dominions_4(world)
    world = replace(
        world,
        name=file_name(settings.name or world.name, settings.game),
        title=plan.title_of(settings) if "name" in changed else world.title,
        game=settings.game,
        theme=preset.get("theme", world.theme),
        preset=preset,
        warnings=list(world.warnings),
        figures=plugin_figures(world.rules, registry),
    )
    for name in plugin_limits(world.rules):
        if name not in registry.figures:
            notices.append(f"skipped the figure '{name}': give its plugin with --plugin")
    if world.origin and not world.origin.repainted and "theme" in changed:
        notices.append("the map keeps its own pictures; import it with --repaint for the theme's")
    run_checks(world, steps)
    return plan.Plan(world, steps, notices)


def _remaking_steps(
    draft: Draft, stored: list[Use], named: set[str], registry: Registry, preset: dict[str, Any]
) -> list[Step]:
    """Their options are also written into `preset`, as they were checked."""
    draft.phases["places"] = remaking.stages_to_run(draft.phases["places"], stored, named)
    steps = checked_steps(draft, ["places"], registry)
    resolved = {next(iter(use)): use for use in resolved_phases(steps, ["places"])["places"]}
    preset["places"] = [resolved.get(next(iter(use)), use) for use in preset["places"]]
    return steps


def _made_by(draft: Draft, changeable: tuple[str, ...]) -> list[object]:
    stages = [list(draft.phases[phase]) for phase in plan.MAKING_PHASES if phase not in changeable]
    return [*stages, draft.settings.get("fairness")]


def _checked_choice(value: Node) -> Choice:
    if value.value == "keep":
        return "keep"
    if value.value == "drop":
        return "drop"
    raise mistake(value.place, ["convert"], "this is 'keep' or 'drop'")


def _for_game(world: World, game: Game, choice: Choice | None) -> World:
    if not world.origin:
        return world if game == world.game else converted(world, game, choice)
    if game == "none":
        raise InputError("an imported map stays one for Dominions; --set export= picks its files")
    return world if game == world.origin.game else converting.converted(world, game, choice)
