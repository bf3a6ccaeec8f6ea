"""Running stages, and catching their mistakes where they happen."""

import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mapgen.errors import MapgenError, OptionError, StageError
from mapgen.model import invariants
from mapgen.model.stage import Random
from mapgen.model.world import World
from mapgen.pipeline.plan import Step


def stage_random(seed: int, name: str, repeat: int = 0) -> Random:
    """From the seed and the stage's name alone, so that adding a stage disturbs no other."""
    return np.random.default_rng([seed, zlib.crc32(name.encode()), repeat])


@dataclass
class Runner:
    on_stage: Callable[[str], None] = lambda name: None
    """Told of each stage before it runs. It may raise to cancel the run."""
    after_stage: Callable[[str, World], None] = lambda name, world: None
    seconds: dict[str, float] = field(default_factory=dict)
    _runs: Counter[str] = field(default_factory=Counter)
    _sound_geometry: list[Any] | None = None

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        self.on_stage(name)
        began = time.perf_counter()
        yield
        self.seconds[name] = round(self.seconds.get(name, 0) + time.perf_counter() - began, 4)

    def make(self, world: World, steps: list[Step]) -> World:
        """Run stages that change the world, checking it after each."""
        for step in steps:
            with self.timed(step.stage.name):
                world = self._call(world, step)
                self._inspect(world, step)
            self.after_stage(step.stage.name, world)
        return world

    def write(self, world: World, steps: list[Step]) -> None:
        """Run stages that only read the world."""
        before = _essentials(world)
        for step in steps:
            with self.timed(step.stage.name):
                if _essentials(self._call(world, step)) != before:
                    raise StageError(
                        f"stage '{step.stage.name}' changed the map while it was being written; "
                        "do that in the populate or style phase"
                    )

    def _call(self, world: World, step: Step) -> World:
        name = step.stage.name
        rng = stage_random(world.seed, name, self._runs[name])
        self._runs[name] += 1
        try:
            result = step.stage(world, step.options, rng)
        except OptionError as error:
            raise step.refusal(error) from error
        except MapgenError as error:
            raise type(error)(f"{name}: {error}") from error
        except (Exception, SystemExit) as error:
            raise step.failure(error) from error
        if not isinstance(result, World):
            raise StageError(f"stage '{name}' returned {result!r:.40}; end it with 'return world'")
        return result

    def _inspect(self, world: World, step: Step) -> None:
        try:
            invariants.tidy(world)
            problem = next(invariants.structure_problems(world), None)
            if not problem and (self._sound_geometry or "borders" in step.stage.provides):
                geometry = invariants.geometry_key(world)
                if geometry != self._sound_geometry:
                    problem = next(invariants.geometry_problems(world), None)
                    self._sound_geometry = geometry
        except (AttributeError, TypeError, ValueError, LookupError) as error:
            raise StageError(f"stage '{step.stage.name}' broke the world: {error}") from error
        if problem:
            raise StageError(f"stage '{step.stage.name}' broke the world: {problem.message}")


def _essentials(world: World) -> list[Any]:
    return [
        invariants.geometry_key(world),
        [(p.terrain, p.size, p.name, p.start, p.throne, p.gate) for p in world.provinces],
        [[c.kind for c in plane.connections] + plane.decorations for plane in world.planes],
    ]
