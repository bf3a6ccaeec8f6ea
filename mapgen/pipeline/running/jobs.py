"""The two jobs behind every front end: making a world, and writing one out."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mapgen.errors import CheckFailed, InputError
from mapgen.fairness.worlds import measure_world
from mapgen.model.output import Output
from mapgen.model.world import ExportedWorld, World
from mapgen.pipeline.presets.plan import MAKING_PHASES, Plan
from mapgen.pipeline.running import publishing
from mapgen.pipeline.running.runner import Runner
from mapgen.pipeline.worldfile.writer import WORLD_FILE, world_json

LARGE_OUTPUT = 100 * 10**6


@dataclass
class Written:
    world: World
    folder: Path
    files: list[Path]
    verified: dict[str, str]
    report: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.world.name,
            "seed": self.world.seed,
            "folder": str(self.folder),
            "files": [str(path) for path in self.files],
            "verified": self.verified,
            "warnings": self.world.warnings,
        }


class AlreadyInstalled(InputError):
    def __init__(self, target: Path) -> None:
        self.target = target
        super().__init__(self.advising("use --force"))

    def advising(self, how_to_replace: str) -> str:
        return (
            f"not installed: {self.target} holds another version of this map, which a running "
            f"game may need. Choose another name, or {how_to_replace}"
        )


def step_count(plan: Plan, archive: bool = False) -> int:
    """How often a runner's `on_stage` is called: for the stages, the report and publishing."""
    return len(plan.steps) + (3 if archive else 2)


def make_world(plan: Plan, runner: Runner) -> World:
    """Run the stages up to the finished borders."""
    world = runner.make(plan.world, plan.steps_of(MAKING_PHASES))
    _enforce_strictness(world)
    return world


def _enforce_strictness(world: World) -> None:
    strict = world.rules.strict
    if strict and (misses := measure_world(world).misses(play=strict == "all")):
        named = "; ".join(miss.message for miss in misses)
        raise CheckFailed(f"the map misses its fairness limits, and strict is set: {named}")


def write_world(
    world: World,
    plan: Plan,
    runner: Runner,
    out: Path,
    *,
    force: bool = False,
    archive: bool = False,
    source: Path | None = None,
) -> Written:
    """Export, validate and report in a temporary folder, then publish that as `out`/NAME.

    `source` is the file that the world was loaded from; it may be replaced without `force`.
    """
    from mapgen.report.build import write_report

    if source:
        _enforce_strictness(world)
    target = out.absolute() / world.name
    with publishing.staging(target) as folder:
        output = Output(folder)
        exported = ExportedWorld.of(world, output)
        output.write(WORLD_FILE, world_json(world))
        runner.write(exported, plan.steps_of(["export"]))
        output.forget()  # validation must see only the files
        runner.write(exported, plan.steps_of(["validate"]))
        output.forget()
        if archive:
            with runner.timed("zip"):
                _write_archive(folder, world.name)
        _warn_of_size(exported, folder)
        with runner.timed("report"):
            report = write_report(exported)
        names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        with runner.timed("publish"):
            publishing.publish(folder, target, force, source)
    shown = out / world.name
    return Written(world, shown, [shown / name for name in names], output.verified, report)


def _warn_of_size(world: World, folder: Path) -> None:
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    if size > LARGE_OUTPUT and world.game != "none":
        world.warn(
            f"the map's files take {size / 10**6:.0f} MB, which is a lot to share. The options "
            "'looks: summer' or 'image: d6m' of dominions, or a smaller 'pitch', make them smaller"
        )


def require_game_files(plan: Plan, flag: str) -> None:
    if plan.world.game == "none":
        raise InputError(f"{flag} needs the game's files, and this map is for no game")
    if not any("dominions" in step.stage.provides for step in plan.steps):
        raise InputError(f"{flag} needs the game's files: add 'dominions' to export")


def _write_archive(folder: Path, name: str) -> None:
    from mapgen.dominions.install import zip_game_files

    zip_game_files(folder, name, folder / f"{name}.zip")


def install(written: Written, maps_folder: Path | None = None, force: bool = False) -> Path:
    """Copy the game's files to its maps folder. A map of that name is replaced only if mapgen
    installed it, and then only with `force`, since a running game may depend on it."""
    from mapgen.dominions import install as game

    world = written.world
    target = (maps_folder or game.maps_folder(world.game)).absolute() / world.name
    files = [path for path in game.game_files(written.folder) if path in written.files]
    if target.resolve() == written.folder.resolve():
        return target
    with publishing.staging(target) as folder:
        if _holds(target, files):
            return target
        if target.is_dir() and game.game_files(target):
            if not (target / publishing.MANIFEST).is_file():
                message = f"not installed: {target} is someone else's map. Choose another name"
                raise InputError(message)
            if not force:
                raise AlreadyInstalled(target)
        # The .map files come last: without them, the game sees no map in what a kill leaves.
        for path in sorted(files, key=lambda path: path.suffix == ".map"):
            shutil.copyfile(path, folder / path.name)
        publishing.publish(folder, target, force)
    return target


def _holds(folder: Path, files: list[Path]) -> bool:
    copies = [(path, folder / path.name) for path in files]
    return all(copy.is_file() and copy.read_bytes() == path.read_bytes() for path, copy in copies)
