"""Building several maps from one preset, on all cores, with a contact sheet to choose from."""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from PIL import Image

from mapgen.art.preview.contact_sheet import contact_sheet
from mapgen.art.preview.lobby import land
from mapgen.documents.nodes import Node
from mapgen.errors import CheckFailed
from mapgen.fairness.worlds import measure_world
from mapgen.model.world import World
from mapgen.pipeline.presets.layers import Draft
from mapgen.pipeline.presets.map_names import file_name
from mapgen.pipeline.presets.plan import Plan, plan_build
from mapgen.pipeline.presets.settings import MAX_SEED
from mapgen.pipeline.running import jobs, publishing
from mapgen.pipeline.running.earlier_maps import Kept
from mapgen.pipeline.running.runner import Runner

_THUMBNAIL = (1024, 1024)


@dataclass
class BuiltCandidate:
    result: dict[str, Any]
    caption: list[str]
    thumbnail: Image.Image
    kept: list[Kept]


@dataclass(frozen=True)
class Batch:
    draft: Draft
    plugins: tuple[Path, ...]
    out: Path
    force: bool
    archive: bool

    def build(
        self, first: World, count: int, on_built: Callable[[str], None]
    ) -> tuple[list[BuiltCandidate], Path]:
        """Build from `first`'s seed upwards. Returns the candidates and the sheet's path."""
        seeds = [(first.seed + index) % (MAX_SEED + 1) for index in range(count)]
        for index, seed in enumerate(seeds):
            self._plan(index, seed)  # a mistake shows before any work
        candidates, failures = [], []
        # Spawned on every system, so that what works here works on Windows.
        pool = ProcessPoolExecutor(min(count, _cores()), get_context("spawn"))
        try:
            futures = [pool.submit(self._build_one, *each) for each in enumerate(seeds)]
            for seed, future in zip(seeds, futures, strict=True):
                try:
                    candidates.append(future.result())
                    on_built(f"seed {seed}")
                except CheckFailed as error:
                    failures.append(f"seed {seed}: {error}")
        finally:
            pool.shutdown(cancel_futures=True)
        if candidates:
            sheet = self._write_sheet(f"{first.name}_candidates", candidates)
            if failures:
                failures.append(f"the other candidates are built: see {sheet}")
        if failures:
            raise CheckFailed("\n".join(failures))
        return candidates, sheet

    def _plan(self, index: int, seed: int) -> Plan:
        draft = deepcopy(self.draft)
        draft.override("seed", Node(seed, "--count"))
        if (name := draft.settings.get("name")) and name.value:
            letters = "".join(chr(ord("A") + digit) for digit in divmod(index, 26))
            place = f"{name.place}, with _{letters} added by --count"
            draft.override("name", Node(_lettered(str(name.value), letters), place))
        return plan_build(draft, self.plugins)

    def _build_one(self, index: int, seed: int) -> BuiltCandidate:
        plan, runner = self._plan(index, seed), Runner()
        world = jobs.make_world(plan, runner)
        written = jobs.write_world(
            world, plan, runner, self.out, force=self.force, archive=self.archive
        )
        result = written.to_dict() | {"seconds": runner.seconds}
        return BuiltCandidate(result, _caption(world), _thumbnail(written), written.kept)

    def _write_sheet(self, name: str, candidates: list[BuiltCandidate]) -> Path:
        sheet = contact_sheet([(each.thumbnail, "\n".join(each.caption)) for each in candidates])
        with publishing.staging(self.out.absolute() / name) as folder:
            sheet.save(folder / "contact_sheet.png", compress_level=3)
            publishing.publish_pictures(folder, self.out.absolute() / name, self.force)
        return self.out / name / "contact_sheet.png"


def _lettered(name: str, letters: str) -> str:
    """A title keeps its spaces, unless its letters would then be cut off the file name."""
    title = f"{name} {letters}"
    if name != file_name(name) and file_name(title) == f"{file_name(name)}_{letters}":
        return title
    return f"{file_name(name)}_{letters}"


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else min(os.cpu_count() or 1, 61)  # Windows takes 61


def _caption(world: World) -> list[str]:
    """Without the seed, since hosts post the sheet for their players to choose from."""
    if not world.players:
        return [world.name]
    fairness = measure_world(world)
    missed = [miss.figure for miss in fairness.misses()]
    verdict = f"misses {', '.join(missed)}" if missed else "meets every limit"
    spreads = ", ".join(f"{name} {fairness.spread(name):.1%}" for name in ("territory", "worth"))
    return [world.name, verdict, f"spread of {spreads}"]


def _thumbnail(written: jobs.Written) -> Image.Image:
    world = written.world
    lobby, torus = written.folder / f"{world.name}_lobby.png", world.surface.torus
    if lobby in written.files:  # quicker than painting again
        with Image.open(lobby) as file:
            picture = file.crop((0, 0, file.width, file.width * torus.height // torus.width))
    else:
        picture = land(world, world.surface)
    picture.thumbnail(_THUMBNAIL)
    return picture
