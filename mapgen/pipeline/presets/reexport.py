"""Planning the export of a world that is already made."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from mapgen.documents.nodes import Node, mistake
from mapgen.dominions.limits import title_problem
from mapgen.dominions.nations import nation_of, nations
from mapgen.dominions.roster import find_nation
from mapgen.dominions.scripting import checked_lines
from mapgen.errors import InputError, did_you_mean
from mapgen.model.world import Game, Player, World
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
    for key, value in overrides:
        if (head := key.split(".")[0]) not in CHANGEABLE:
            allowed = f"A finished map can change only its {', '.join(CHANGEABLE)}."
            raise mistake(value.place, [head], allowed + did_you_mean(head, CHANGEABLE))
        made_by = [list(draft.phases[phase]) for phase in plan.MAKING_PHASES]
        draft.override(key, value)
        if made_by != [draft.phases[phase] for phase in plan.MAKING_PHASES]:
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
        if world.origin and "game" in changed and settings.game != world.origin.game:
            world = _converted(world, settings.game)
        players = [_for_game(player, world.game, settings.game) for player in world.players]
        if settings.game != world.game:
            world = _with_scenario_for(world, players, settings.game)
        if "name" not in changed and (problem := title_problem(world.title or "", settings.game)):
            raise InputError(f"{problem}. Give it another name")
        if settings.game == "dom5" and len(world.planes) > 1:
            raise InputError("this world has a cave plane, which Dominions 5 cannot hold")
    except InputError as error:
        raise mistake(
            Node(draft.settings, source).locate(["game"]), ["game"], str(error)
        ) from error
    world = replace(
        world,
        name=file_name(settings.name or world.name, settings.game),
        title=plan.title_of(settings) if "name" in changed else world.title,
        game=settings.game,
        theme=preset.get("theme", world.theme),
        players=players,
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


def _converted(world: World, game: Game) -> World:
    """An imported map, whose author's text must be carried over too."""
    from mapgen.dominions.imported.converting import converted

    if game == "none":
        raise InputError("an imported map stays one for Dominions; --set export= picks its files")
    if world.game != game:
        world = _with_scenario_for(world, [], game)
    return converted(world, game)


def _with_scenario_for(world: World, players: list[Player], game: Game) -> World:
    """A copy whose commands have the other game's nation ids, and are checked against it."""
    playing = {
        old.nation_id: new.nation_id for old, new in zip(world.players, players, strict=False)
    }

    def renumbered(word: str) -> int:
        number = int(word)
        nation = nation_of(number, world.game) or Player(nation_id=number)
        return playing.get(number) or _for_game(nation, world.game, game).nation_id or number

    world = deepcopy(world)
    world.commands = checked_lines(world.commands, game, "map", renumbered)
    for province in world.provinces:
        province.commands = checked_lines(province.commands, game, "province", renumbered)
    return world


def _for_game(player: Player, old: Game, new: Game) -> Player:
    """The games number their nations differently. A mod's nation keeps its id."""
    built_in = {(known.nation, known.nation_id) for known in nations(old)}
    if (
        new in (old, "none")
        or not player.nation
        or (player.nation, player.nation_id) not in built_in
    ):
        return player
    return replace(player, nation_id=find_nation(player.nation, new).nation_id)
