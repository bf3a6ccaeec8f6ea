"""For testing stages: a sample world, and the contract that the built-in stages keep too."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mapgen.documents.nodes import Node
from mapgen.errors import InputError, StageError
from mapgen.model.output import Output
from mapgen.model.stage import PHASES, Phase
from mapgen.model.world import ExportedWorld, World
from mapgen.pipeline.presets.layers import ATLAS_STAGES, Draft, draft_of
from mapgen.pipeline.presets.plan import (
    MAKING_PHASES,
    WRITING_PHASES,
    Plan,
    plan_build,
    registry_for,
)
from mapgen.pipeline.presets.registry import Plugin, listed
from mapgen.pipeline.presets.stage_lists import Use
from mapgen.pipeline.running.runner import Runner
from mapgen.pipeline.worldfile.reader import parse_world
from mapgen.pipeline.worldfile.writer import WORLD_FILE, world_json

__all__ = ["check_stage", "sample_world"]

_SAMPLE = {
    "name": "Sample",
    "seed": 1,
    "players": 4,
    "theme": "flat",
    "layout": {"chunks": {"pitch": 96}},
    "export": ["svg"],
}


def sample_world(after: Phase = "style", preset: Mapping[str, Any] | None = None) -> World:
    """A new small world of four players, as it is when the phase `after` has ended.

    `preset` changes the sample's preset, as in `{"wrap": "none"}`.
    """
    if after not in MAKING_PHASES:
        raise InputError(f"after is one of {', '.join(MAKING_PHASES)}, not {after!r}")
    plan = plan_build(_draft(preset))
    return Runner().make(plan.world, plan.steps_of(PHASES[: PHASES.index(after) + 1]))


def check_stage(
    name: str,
    options: Mapping[str, Any] | None = None,
    *,
    plugins: Iterable[Plugin] = (),
    preset: Mapping[str, Any] | None = None,
) -> World:
    """Build the sample world with a stage, check the contract, and return the finished world.

    The stage keeps the place that `preset` gives it. Otherwise it replaces the stages that
    provide what it provides, or else runs last in its phase.

    Raises:
        StageError: It raised, broke the world, gave two results for one seed, or made or
            used something that `world.json` does not keep.
    """
    if not isinstance(name, str):
        raise InputError("give the stage's name, and its file as plugins=[path]")
    draft, given = _draft(preset), listed(plugins)
    phase = _place(draft, Use(name, Node.of(options or {}, "options")), given)
    plans = [plan_build(draft, given) for _ in range(2)]
    world, twin = (Runner().make(plan.world, plan.steps_of(MAKING_PHASES)) for plan in plans)

    def require(kept: bool, breach: str) -> None:
        if not kept:
            raise StageError(f"stage '{name}' {breach}")

    saved = world_json(world)
    require(saved == world_json(twin), "made two maps from one seed; take all chance from rng")
    require(
        all(isinstance(key, str) for key in _keys(_data(world))),
        "stored data under a key that is not text, which world.json would change",
    )
    try:
        loaded = parse_world(saved, WORLD_FILE)
    except InputError as error:
        raise StageError(f"stage '{name}' made a world that cannot be loaded: {error}") from error
    unchanged = json.loads(saved) == json.loads(world_json(loaded))
    require(unchanged, "made something that changes when world.json is loaded")
    if phase in WRITING_PHASES:
        first = _written(world, plans[0], phase)
        require(
            first == _written(loaded, plans[1], phase),
            "wrote other bytes for the same map, read from world.json; leave out times and paths",
        )
    return world


def _draft(preset: Mapping[str, Any] | None) -> Draft:
    draft = draft_of(_SAMPLE)
    draft.add_layer(Node.of(preset or {}, "preset"), Path())
    return draft


def _place(draft: Draft, use: Use, plugins: list[Plugin]) -> Phase:
    registry = registry_for(draft, plugins)
    stage = registry.find(use.name).stage
    if stage.phase == "places" and not draft.phases["places"]:  # so that it has some to read
        draft.choose_stages("places", Node.of(ATLAS_STAGES, "sample"))
    uses = draft.phases[stage.phase]
    if all(other.name != use.name for other in uses):
        rivals = [
            other
            for other in uses
            if set(registry.find(other.name).stage.provides) & set(stage.provides)
        ]
        uses.insert(uses.index(rivals[0]) if rivals else len(uses), use)
        draft.phases[stage.phase] = [other for other in uses if other not in rivals]
    draft.override(f"{stage.phase}.{use.name}", use.options)
    return stage.phase


def _data(world: World) -> list[Any]:
    connections = [connection for plane in world.planes for connection in plane.connections]
    owners: list[Any] = [world, *world.planes, *world.provinces, *connections]
    owners += [place for plane in world.planes for place in plane.places]
    return [owner.data for owner in owners]


def _keys(data: Any) -> Iterator[object]:
    if isinstance(data, dict):
        yield from data
        data = list(data.values())
    if isinstance(data, list | tuple):
        for item in data:
            yield from _keys(item)


def _written(world: World, plan: Plan, last: Phase) -> dict[Path, bytes]:
    with TemporaryDirectory() as folder:
        output = Output(Path(folder))
        output.write(WORLD_FILE, world_json(world))
        for phase in WRITING_PHASES[: WRITING_PHASES.index(last) + 1]:
            Runner().write(ExportedWorld.of(world, output), plan.steps_of([phase]))
            output.forget()
        files = [path for path in output.folder.rglob("*") if path.is_file()]
        files.remove(output.path(WORLD_FILE))
        return {path.relative_to(folder): path.read_bytes() for path in files}
