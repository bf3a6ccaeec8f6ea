"""Checking a whole preset before any stage runs, and what comes of that: a plan."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from mapgen.art.theme import resolve_theme
from mapgen.documents.checking import checked, unknown
from mapgen.documents.nodes import Node, mistake
from mapgen.dominions.mods import roster_with
from mapgen.dominions.nations import GAME_TITLES, GAMES
from mapgen.dominions.roster import Roster, game_roster
from mapgen.errors import InputError, Remedy
from mapgen.fairness.options import FairnessOptions
from mapgen.model.kinds import Realm
from mapgen.model.rules import Rules
from mapgen.model.stage import PHASES, Phase
from mapgen.model.world import Player, World
from mapgen.pipeline.presets import ambiguities, synonyms
from mapgen.pipeline.presets.dry_maps import refuse_picks_of_absent_water
from mapgen.pipeline.presets.fairness import Statement, merged_rules, plugin_figures
from mapgen.pipeline.presets.layers import DEFAULT_STAGES, Draft
from mapgen.pipeline.presets.lobby import checks
from mapgen.pipeline.presets.lobby.islands import give_islands
from mapgen.pipeline.presets.lobby.listed import is_count, read_players, resized
from mapgen.pipeline.presets.lobby.players import players_of
from mapgen.pipeline.presets.lobby.text import Lobby
from mapgen.pipeline.presets.map_names import drawn_name, drawn_seed, file_name
from mapgen.pipeline.presets.percentages import without_percentages
from mapgen.pipeline.presets.registry import Plugin, Registry
from mapgen.pipeline.presets.settings import Settings
from mapgen.pipeline.presets.stage_lists import Use
from mapgen.pipeline.presets.steps import (
    Step,
    check_needs,
    checked_steps,
    resolved_phases,
    run_checks,
)
from mapgen.stages import BUILT_IN

MAKING_PHASES: tuple[Phase, ...] = PHASES[:5]
WRITING_PHASES: tuple[Phase, ...] = PHASES[5:]
PRESET_KEYS = [
    *Settings.model_fields,
    "provinces",
    "options",
    "mods",
    "extends",
    "plugins",
    *PHASES,
]


def _notebook_picture(world: World) -> bytes:
    from mapgen.art.preview.labelled_map import notebook_picture  # slow to load

    return notebook_picture(world)


# Every world that a user gets, be it built, imported or loaded, is checked in this module.
World.notebook_picture = _notebook_picture


@dataclass
class Plan:
    world: World
    steps: list[Step]
    notices: list[str] = field(default_factory=list)
    """Warnings about this run, which are no part of the map."""

    def steps_of(self, phases: Iterable[Phase]) -> list[Step]:
        return [step for step in self.steps if step.stage.phase in phases]


def plan_build(draft: Draft, plugins: Iterable[Plugin] = ()) -> Plan:
    """A world without planes and the steps that make it, or an InputError."""
    roster = _roster(draft)
    ambiguities.refuse_cut_text(draft)
    lobby = _lobby(draft, roster)
    top = _top_level(draft, lobby)
    settings = _checked_top_level(top)
    _check_lobby_game(draft, settings)
    entries = lobby.entries if lobby else []
    players, settings = players_of(settings, entries, roster, top.locate(["players"]))
    registry = registry_for(draft, plugins)
    steps = all_steps(draft, settings, registry)
    ambiguities.refuse_dropped_stages(draft, steps)
    check_needs(steps, draft.place, has_players=bool(players))
    if not isinstance(settings.players, int):
        give_islands(players, settings.players, roster.nations, steps)
    seed = drawn_seed() if settings.seed is None else settings.seed
    theme = checked_theme(draft, settings)
    statements = _rule_statements(draft, settings, steps)
    ambiguities.refuse_numbers_for_percentages(steps, statements)
    rules, overruled = merged_rules(statements, registry)
    _check_ring(rules, players, statements)
    preset = resolved_settings(settings, without={"name", "seed"})
    preset |= {"theme": theme} | resolved_phases(steps, PHASES)
    name = file_name(settings.name, settings.game) if settings.name else drawn_name(seed, preset)
    world = World(name, seed, players, settings.game, settings.wrap, theme, preset=preset)
    world.rules, world.figures = rules, plugin_figures(rules, registry)
    world.title = title_of(settings)
    for warning in (
        *checks.lobby_warnings(players),
        *checks.realm_warnings(players, roster.nations),
    ):
        world.warn(warning)
    if any(player.near_range for player in players) and not draft.phase_of("balance"):
        world.warn("no capital gets a range, since the stage 'balance' is left out")
    run_checks(world, steps)
    refuse_picks_of_absent_water(world, steps)
    unwritten = [ambiguities.dropped_stages(draft, steps, phase) for phase in WRITING_PHASES]
    left_out = lobby.notices if lobby else []
    notices = [*draft.notices, *left_out, *filter(None, unwritten), *overruled, *registry.failures]
    return Plan(world, steps, notices)


def all_steps(draft: Draft, settings: Settings, registry: Registry) -> list[Step]:
    if not settings.scenario:
        return checked_steps(draft, PHASES, registry)
    written = draft.settings["scenario"]
    if not draft.phase_of("scenario"):
        draft.phases["populate"].append(Use("scenario", Node({}, written.place)))
    # That stage's mistakes lie in the entries under `scenario:`.
    return [
        replace(step, written=written, path=("scenario",))
        if step.stage.name == "scenario"
        else step
        for step in checked_steps(draft, PHASES, registry)
    ]


def _check_ring(rules: Rules, players: list[Player], statements: list[Statement]) -> None:
    if rules.ring == 8 and any(player.realm == Realm.COAST for player in players):
        _, written, path = statements[-1]
        raise mistake(
            written.locate(["ring"]),
            [*path, "ring"],
            "a capital has at most 8 neighbours and a coastal nation needs one to be sea, "
            "so with a coastal nation the ring is 4 to 7",
        )


def title_of(settings: Settings) -> str | None:
    """The name as it was typed, where the files cannot have it."""
    if settings.name and settings.name != file_name(settings.name, settings.game):
        return " ".join(settings.name.split())
    return None


def checked_settings(draft: Draft) -> Settings:
    """Only their form is checked, so a world opens even if its preset would be refused."""
    return _checked_top_level(_top_level(draft, _lobby(draft, _roster(draft))))


def _roster(draft: Draft) -> Roster:
    """A wrong game is refused later, together with the other mistakes."""
    game = synonyms.game(draft.settings["game"].value) if "game" in draft.settings else None
    if game == "none":
        return game_roster("none")
    return roster_with(draft.mods, game if game in GAMES else "dom6")


def _lobby(draft: Draft, roster: Roster) -> Lobby | None:
    """None for a plain number of players."""
    players = draft.settings.get("players")
    if players and not is_count(players):
        return read_players(players, roster)
    if players and draft.earlier_players:
        entries = resized(read_players(draft.earlier_players, roster).entries, players)
        return Lobby(entries) if entries else None
    return None


def _check_lobby_game(draft: Draft, settings: Settings) -> None:
    """The two games give one id to different nations."""
    stated = draft.lobby_game and synonyms.game(draft.lobby_game.value)
    if draft.lobby_game and stated in GAMES and settings.game not in (stated, "none"):
        raise mistake(
            draft.lobby_game.place,
            ["game"],
            f"the lobby is for {GAME_TITLES[stated]}, and the map for "
            f"{GAME_TITLES[settings.game]}. Take 'game' out of the lobby if it is meant for both",
            Remedy("Or change the map's", f"--set game={stated}"),
        )


def _top_level(draft: Draft, lobby: Lobby | None) -> Node:
    settings = dict(draft.settings)
    if lobby:
        entries = [entry.node() for entry in lobby.entries]
        settings["players"] = Node(entries, settings["players"].place)
    if (name := settings.get("name")) and name.typed and name.value is not None:
        settings["name"] = Node(name.typed, name.place)  # a title such as 007 or 1.10 is no number
    return Node(settings, draft.place)


def _checked_top_level(top: Node) -> Settings:
    for key, node in top.value.items():
        if key not in Settings.model_fields:
            raise mistake(node.place, [key], unknown("key", key, PRESET_KEYS) + _advice_for(key))
    return checked(Settings, without_percentages(top, Settings), top.locate)


def _advice_for(key: str) -> str:
    """Advice for a stage, or a stage's option, that was written at the top of a preset."""
    for phase, names in DEFAULT_STAGES.items():
        if key in names:
            return f" That stage goes under '{phase}:', or its options under 'options:'."
    stages = [Registry().find(name).stage for name in BUILT_IN]
    paths = [f"options.{each.name}.{key}" for each in stages if key in each.options.model_fields]
    return f" That is a stage's option: set {' or '.join(paths)}." if paths else ""


def resolved_settings(settings: Settings, without: Iterable[str] = ()) -> dict[str, Any]:
    """With defaults filled in, but for those of `fairness`: they would overrule a plugin's."""
    resolved = settings.model_dump(mode="json", exclude_none=True, exclude=set(without))
    if settings.fairness:
        resolved["fairness"] = settings.fairness.model_dump(mode="json", exclude_unset=True)
    if settings.scenario:
        entries = settings.scenario
        resolved["scenario"] = [
            each.model_dump(mode="json", exclude_defaults=True) for each in entries
        ]
    return resolved


def _rule_statements(draft: Draft, settings: Settings, steps: list[Step]) -> list[Statement]:
    """A plugin's stage may state rules too, as its options."""
    statements: list[Statement] = [
        (step.options, step.written, [step.stage.phase, step.stage.name])
        for step in steps
        if isinstance(step.options, Rules)
    ]
    if settings.fairness:
        statements.append((settings.fairness, draft.settings["fairness"], ["fairness"]))
    elif not statements and any("balance" in step.stage.provides for step in steps):
        statements.append((FairnessOptions(), Node({}, draft.place), ["fairness"]))
    return statements


def checked_theme(draft: Draft, settings: Settings) -> str | dict[str, Any]:
    return resolve_theme(draft.settings.get("theme", settings.theme), draft.theme_folder)


def registry_for(draft: Draft, plugins: Iterable[Plugin]) -> Registry:
    registry = Registry(plugins)
    for path, place in draft.plugins:
        try:
            registry.add_file(path)
        except InputError as error:
            raise mistake(place, ["plugins"], str(error)) from error
    return registry
