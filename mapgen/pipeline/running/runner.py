"""Running stages, and catching their mistakes where they happen."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from mapgen.art.theme import load_theme
from mapgen.dominions.limits import name_problem
from mapgen.errors import InputError, StageError
from mapgen.geometry.strays import join_strays
from mapgen.model import invariants
from mapgen.model.world import World
from mapgen.pipeline.presets.lobby.checks import check_player
from mapgen.pipeline.presets.steps import Step
from mapgen.pipeline.running.calling import call_stage, is_from_plugin, stage_random
from mapgen.pipeline.running.publishing import digests_of
from mapgen.pipeline.worldfile.players import complaints
from mapgen.pipeline.worldfile.reader import parse_world
from mapgen.pipeline.worldfile.writer import WORLD_FILE, world_json

_MAP_FILES = (".map", ".tga", ".rgb", ".d6m", ".dm")  # the game finds these by their names


@dataclass
class Runner:
    on_stage: Callable[[str], None] = lambda name: None
    """Told of each stage before it runs. It may raise to cancel the run."""
    after_stage: Callable[[str, World], None] = lambda name, world: None
    seconds: dict[str, float] = field(default_factory=dict)
    _runs: Counter[str] = field(default_factory=Counter)
    _plugged: list[str] = field(default_factory=list)
    _sound_geometry: list[Any] | None = None
    _joined_geometry: list[Any] | None = None

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        self.on_stage(name)
        began = time.perf_counter()
        yield
        self.seconds[name] = round(self.seconds.get(name, 0) + time.perf_counter() - began, 4)

    def make(self, world: World, steps: list[Step]) -> World:
        """Run stages that change the world, checking it after each."""
        self._plugged += [step.stage.name for step in steps if is_from_plugin(step)]
        for step in steps:
            if step.stage.phase == "places":  # they need the borders as they will stay
                self._join_strays(world)
            with self.timed(step.stage.name):
                world = self._call(world, step)
                self._check_invariants(world, step)
            self.after_stage(step.stage.name, world)
        self._join_strays(world)
        if self._sound_geometry and self._plugged:
            _check_it_loads(world, self._plugged)
        return world

    def _join_strays(self, world: World) -> None:
        if self._sound_geometry and self._sound_geometry != self._joined_geometry:
            for plane in world.planes:
                join_strays(plane)
            # Each nudge has checked what it touched.
            self._joined_geometry = self._sound_geometry = invariants.geometry_key(world)

    def for_another_attempt(self) -> "Runner":
        """It adds to the same times and draws further numbers, but reports no progress."""
        return Runner(after_stage=self.after_stage, seconds=self.seconds, _runs=self._runs)

    def write(self, world: World, steps: list[Step]) -> None:
        """Run stages that only read the world."""
        world.output.new_borders = self._sound_geometry is not None
        for plugged, run in groupby(steps, is_from_plugin):
            # A plugin may read any file that an earlier stage wrote.
            with nullcontext() if plugged else world.output._encoder.aside():
                self._write(world, run)

    def _write(self, world: World, steps: Iterable[Step]) -> None:
        before, saved = _map_state(world), _own_files(world)
        for step in steps:
            with self.timed(step.stage.name), _verified_files_protected(world, step):
                result = self._call(world, step)
                verified = world.output.verified
                world.output.verified = {str(name): str(line) for name, line in verified.items()}
                for file, content in _own_files(world).items():
                    if content != saved[file]:
                        raise StageError(f"stage '{step.stage.name}' changed the file {file}")
                if before != _map_state(world) or before != _map_state(result):
                    raise StageError(
                        f"stage '{step.stage.name}' changed the map while it was being written; "
                        "do that in the populate, style or places phase"
                    )

    def _call(self, world: World, step: Step) -> World:
        name = step.stage.name
        rng = stage_random(world.seed, name, self._runs[name])
        self._runs[name] += 1
        return call_stage(world, step, rng)

    def _check_invariants(self, world: World, step: Step) -> None:
        try:
            invariants.tidy(world)
            problem = next(invariants.structure_problems(world), None)
            if is_from_plugin(step):
                _check_settings(world)
            if not problem and (self._sound_geometry or "borders" in step.stage.provides):
                geometry = invariants.geometry_key(world)
                if geometry != self._sound_geometry:
                    problem = next(invariants.geometry_problems(world), None)
                    self._sound_geometry = geometry
        except (AttributeError, TypeError, ValueError, LookupError, InputError) as error:
            raise StageError(f"stage '{step.stage.name}' broke the world: {error}") from error
        if problem:
            raise StageError(f"stage '{step.stage.name}' broke the world: {problem.message}")


def _check_settings(world: World) -> None:
    """A plugin may rename the map or change its theme or nations, but only as a preset could."""
    if problem := name_problem(world.name, world.game):
        raise InputError(f"its name is unusable: {problem}")
    load_theme(world.theme)
    for index, player in enumerate(world.players):
        check_player(player, world.players[:index], world.game)
    for complaint in complaints(world):
        world.warn(complaint.message)


def _check_it_loads(world: World, plugged: list[str]) -> None:
    """Only the reader decides what a saved world may hold."""
    try:
        parse_world(world_json(world), WORLD_FILE)
    except (InputError, TypeError, ValueError, RecursionError) as error:
        stages = " or ".join(f"'{name}'" for name in dict.fromkeys(plugged))
        raise StageError(f"stage {stages} made a world that cannot be loaded: {error}") from error


@contextmanager
def _verified_files_protected(world: World, step: Step) -> Iterator[None]:
    """Once files are verified, a plugin may add notes of its own, but not touch the map's."""
    if not (is_from_plugin(step) and step.stage.phase == "validate" and world.output.verified):
        yield
        return
    before = digests_of(world.output.folder)
    yield
    after = digests_of(world.output.folder)
    protected = before.keys() | {name for name in after if name.lower().endswith(_MAP_FILES)}
    for name in sorted(protected):
        if before.get(name) != after.get(name):
            raise StageError(
                f"stage '{step.stage.name}' changed the file {name} after the map was verified; "
                "do that in the export phase"
            )


def _own_files(world: World) -> dict[str, bytes | None]:
    """The files that the pipeline itself writes, before the stages or after them."""
    paths = map(world.output.path, (WORLD_FILE, "report.html", "report.json"))
    return {path.name: path.read_bytes() if path.is_file() else None for path in paths}


def _map_state(world: World) -> list[Any]:
    return [
        (world.name, [province.population for province in world.provinces]),
        invariants.geometry_key(world),
        [(p.terrain, p.size, p.name, p.start, p.throne, p.gate) for p in world.provinces],
        [(p.elevation, p.climate, p.look) for p in world.provinces],
        [(p.many_sites, p.site_paths, p.no_start, *p.commands) for p in world.provinces],
        (world.title, *world.commands),
        [[c.kind for c in plane.connections] + plane.decorations for plane in world.planes],
        [[(place, place.name) for place in plane.places] for plane in world.planes],
        [[(lane.a, lane.b, lane.kind) for lane in plane.lanes] for plane in world.planes],
    ]
