"""Planning the export of a world that is already made."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from mapgen.documents.nodes import Node, located, mistake
from mapgen.dominions.conversion import Choice, converted
from mapgen.dominions.imported import converting
from mapgen.dominions.install import refuse_dominions_4
from mapgen.dominions.limits import title_problem
from mapgen.errors import InputError, did_you_mean
from mapgen.model.world import Game, World
from mapgen.pipeline.presets import plan
from mapgen.pipeline.presets.fairness import plugin_figures, plugin_limits
from mapgen.pipeline.presets.layers import Draft, Override
from mapgen.pipeline.presets.map_names import file_name
from mapgen.pipeline.presets.registry import Plugin
from mapgen.pipeline.presets.steps import checked_steps, resolved_phases, run_checks

CHANGEABLE = ("name", "game", "theme", *plan.WRITING_PHASES, "options")


def plan_export(
    world: World, overrides: Iterable[Override], plugins: Iterable[Plugin], source: str
) -> plan.Plan:
    """The plan's world is a shallow copy of `world`, with the changes made."""
    draft = Draft(source)
    draft.add_layer(Node.of(world.preset | {"name": world.name}, source), Path())
    stored = {phase: [use.name for use in draft.phases[phase]] for phase in plan.WRITING_PHASES}
    changed = set()
    choice = None
    for key, value in overrides:
        if key == "convert":
            choice = _checked_choice(value)
            continue
        if (head := key.split(".")[0]) not in CHANGEABLE:
            allowed = f"A finished map can change only its {', '.join(CHANGEABLE)}."
            raise mistake(value.place, [head], allowed + did_you_mean(head, CHANGEABLE))
        made_by = _made_by(draft)
        draft.override(key, value)
        if made_by != _made_by(draft):
            allowed = "A finished map can change only the options of export and validate stages."
            raise mistake(value.place, [head], allowed)
        changed.add(key)
    settings = plan.checked_settings(draft)
    registry = plan.registry_for(draft, plugins)
    notices, preset = list(registry.failures), dict(world.preset)
    steps = []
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


def _made_by(draft: Draft) -> list[object]:
    stages = [list(draft.phases[phase]) for phase in plan.MAKING_PHASES]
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
