"""From the roll form to a plan.

A request may name a shipped preset or an upload, and nothing else that lies on the disk.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field

from mapgen.art.theme import load_theme
from mapgen.documents.checking import unknown
from mapgen.documents.nodes import Node
from mapgen.dominions.mods import MAX_MODS, Mod, read_mod
from mapgen.errors import InputError
from mapgen.fairness.options import FairnessOptions
from mapgen.geography.land.inputs.sketches import read_sketch
from mapgen.model.stage import PHASES, Options, Phase, Stage
from mapgen.model.world import World
from mapgen.pipeline.presets import plan, shipped
from mapgen.pipeline.presets.layers import DEFAULT_STAGES, Draft, Override, draft_of
from mapgen.pipeline.presets.plan import Plan
from mapgen.pipeline.presets.reexport import plan_export
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.presets.steps import Step, checked_steps, resolved_phases
from mapgen.studio.messages import STORED_PRESET
from mapgen.studio.path_guard import refuse_paths, sketches_of
from mapgen.studio.rolled_settings import preset_text
from mapgen.studio.uploads import Upload, Uploads

_PLACE = "Settings"


Mods = Annotated[list[Upload], Field(max_length=MAX_MODS)]


class RollForm(Options):
    preset: str
    settings: dict[str, Any]
    mods: Mods = Field(default_factory=list)
    sketch: Upload | None = None

    def with_seed(self, seed: int) -> Self:
        return self.model_copy(update={"settings": self.settings | {"seed": seed}})


class LobbyForm(Options):
    lobby: str
    game: str
    mods: Mods = Field(default_factory=list)


class Presets:
    def __init__(self, plugins: Sequence[Path], uploads: Uploads) -> None:
        """`plugins` are those of the command line."""
        self._plugins = [path.absolute() for path in plugins]
        self._uploads = uploads
        self.notices = Registry(self._plugins).failures

    def plugins_of(self, preset: str | None) -> list[Path]:
        return [*self._plugins, *_shipped_plugins(preset)]

    def registry(self, preset: str | None) -> Registry:
        return Registry(self.plugins_of(preset))

    def form(self, preset: str) -> dict[str, Any]:
        """A shipped preset's values, and the stages that the form can offer with it."""
        draft = _shipped_draft(preset)
        settings = plan.checked_settings(draft)
        registry = self.registry(preset)
        stages = [registry.find(name).stage for name in registry.names]
        steps = plan.all_steps(draft, settings, registry)
        return {
            "sketch": self._shipped_sketch(steps),
            "settings": plan.resolved_settings(settings)
            | {"theme": plan.checked_theme(draft, settings)}
            | resolved_phases(steps, PHASES),
            "rules": FairnessOptions.model_json_schema(),
            "stages": [
                {
                    "name": stage.name,
                    "phase": stage.phase,
                    "summary": stage.summary,
                    "before": _followers(stage, stages),
                    "schema": _schema(stage),
                }
                for stage in stages
            ],
        }

    def _shipped_sketch(self, steps: list[Step]) -> dict[str, Any] | None:
        """As an upload, which is the one way in which the form has a sketch."""
        for path in map(Path, sketches_of(steps)):
            return self._uploads.add(path.read_bytes(), path.name, read_sketch)[0].model_dump()
        return None

    def plan(self, form: RollForm) -> Plan:
        """The shipped preset with the form's settings on top."""
        preset, settings = form.preset, form.settings
        for key in ("plugins", "extends", "mods"):
            if key in settings:
                raise InputError(
                    f"The studio takes no '{key}' from a page. Choose a shipped preset, add mods "
                    "as files, and give plugins to `mapgen studio --plugin`."
                )
        draft = _shipped_draft(preset)
        registry = self.registry(preset)
        own_sketches = sketches_of(checked_steps(draft, ["layout"], registry))
        draft.mods += self.mods(form.mods)
        draft.switched_on.clear()  # the form lists every stage that it wants
        draft.add_layer(Node.of(settings, _PLACE), Path())
        if "theme" in settings and load_theme(plan.checked_settings(draft).theme).font:
            raise InputError(
                "A theme's font names a file, which the studio does not take from a page. "
                "Use a preset on the command line."
            )
        refuse_paths(draft, PHASES, registry, allowed=own_sketches)
        if not (form.sketch and draft.phase_of("free")):
            return plan.plan_build(draft, self._plugins)

        def with_sketch(path: Path) -> Plan:
            draft.override("layout.free.sketch", Node(str(path), _PLACE))
            return plan.plan_build(draft, self._plugins)

        return self._uploads.read(form.sketch, with_sketch)

    def text(self, world: World, preset: str | None) -> bytes:
        # Extending a shipped preset is the one way to name its plugins on every computer.
        return preset_text(world, preset if _shipped_plugins(preset) else None, self._plugins)

    def pasted_players(self, form: LobbyForm) -> Any:
        """A pasted list of nations and players, as a preset's entries."""
        if not form.lobby.strip():
            raise InputError("Paste the nations first, one on each line.")
        # As a list, so that a lone name or number is not taken for the count of players.
        return self.spelled_out([form.lobby], form.game, form.mods)

    def spelled_out(self, players: object, game: str, mods: list[Upload]) -> Any:
        """A preset's `players`, in a form that needs no mod file."""
        draft = Draft(_PLACE, mods=self.mods(mods))
        draft.add_layer(Node.of({"game": game, "players": players}, _PLACE), Path())
        return plan.plan_build(draft).world.preset["players"]

    def export_plan(
        self, world: World, preset: str | None, changes: dict[str, Any], may_remake: bool = False
    ) -> Plan:
        """`changes` are as with `mapgen export --set`."""
        draft = Draft(STORED_PRESET)
        draft.add_layer(Node.of(world.preset, STORED_PRESET), Path())
        phases: Sequence[Phase] = (
            ["places", *plan.WRITING_PHASES] if may_remake else plan.WRITING_PHASES
        )
        refuse_paths(draft, phases, self.registry(preset))
        overrides = [Override(key, Node.of(value, STORED_PRESET)) for key, value in changes.items()]
        return plan_export(world, overrides, self.plugins_of(preset), STORED_PRESET, may_remake)

    def mods(self, uploads: list[Upload]) -> list[Mod]:
        return [replace(self._uploads.read(each, read_mod), name=each.name) for each in uploads]


@lru_cache(maxsize=128)
def _schema(stage: Stage[Any]) -> dict[str, Any]:
    schema: dict[str, Any] = stage.options.model_json_schema()
    return schema


def _followers(stage: Stage[Any], stages: list[Stage[Any]]) -> list[str]:
    """The stages that must run after this one: they need its work, or usually follow it."""
    usual = DEFAULT_STAGES[stage.phase]
    later = usual[usual.index(stage.name) + 1 :] if stage.name in usual else []
    return [*later, *(each.name for each in stages if set(each.requires) & set(stage.provides))]


def _shipped_draft(preset: str) -> Draft:
    presets = shipped.presets()
    if preset not in presets:
        raise InputError(unknown("preset", preset, list(presets)))
    return draft_of(presets[preset])


@cache  # every edit asks
def _shipped_plugins(preset: str | None) -> list[Path]:
    if preset is None or preset not in shipped.presets():
        return []
    return [path for path, _ in _shipped_draft(preset).plugins]
