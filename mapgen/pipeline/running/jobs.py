"""The two jobs behind every front end: making a world, and writing one out."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mapgen.dominions.install import refuse_unloadable
from mapgen.errors import CheckFailed
from mapgen.fairness.worlds import measure_world
from mapgen.model.output import GameFiles, Output
from mapgen.model.world import ExportedWorld, World
from mapgen.pipeline.presets.plan import MAKING_PHASES, Plan
from mapgen.pipeline.running import installing, publishing
from mapgen.pipeline.running.runner import Runner
from mapgen.pipeline.worldfile.writer import WORLD_FILE, world_json

AlreadyInstalled = installing.AlreadyInstalled
LARGE_OUTPUT = 100 * 10**6


@dataclass
class Written:
    world: World
    folder: Path
    files: list[Path]
    verified: dict[str, str]
    report: dict[str, Any]
    games: list[GameFiles]
    installed: list[Path] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.world.name,
            "seed": self.world.seed,
            "folder": str(self.folder),
            "files": [str(path) for path in self.files],
            "verified": self.verified,
            "warnings": self.world.warnings,
        }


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
    install_to: Path | bool = False,
) -> Written:
    """Export, validate and report in a temporary folder, then publish that as `out`/NAME.

    `source` is the file that the world was loaded from; it may be replaced without `force`.
    `install_to` is where `install` will put the map, or True for the game's own maps folder.
    """
    from mapgen.report.build import write_report

    if source:
        _enforce_strictness(world)
    if install_to:
        refuse_unloadable(world)
    target = out.absolute() / world.name
    with publishing.staging(target) as folder:
        output = Output(folder)
        exported = ExportedWorld.of(world, output)
        output.write(WORLD_FILE, world_json(world))
        runner.write(exported, plan.steps_of(["export"]))
        games = installing.games_of(output, archive, install_to)
        output.forget()  # validation must see only the files
        runner.write(exported, plan.steps_of(["validate"]))
        output.forget()
        if archive:
            with runner.timed("zip"):
                installing.write_archives(folder, world.name, games)
        _warn_of_size(exported, folder)
        with runner.timed("report"):
            report = write_report(exported)
        names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        with runner.timed("publish"):
            publishing.publish(folder, target, force, source)
    shown = out / world.name
    return Written(world, shown, [shown / name for name in names], output.verified, report, games)


def _warn_of_size(world: World, folder: Path) -> None:
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    if size > LARGE_OUTPUT and world.game != "none":
        world.warn(
            f"the map's files take {size / 10**6:.0f} MB, which is a lot to share. The options "
            "'looks: summer' or 'image: d6m' of dominions, or a smaller 'pitch', make them smaller"
        )


def install(written: Written, maps_folder: Path | None = None, force: bool = False) -> Path:
    """Copy each game's files to its maps folder, or to `maps_folder`."""
    refuse_unloadable(written.world)
    own = {path.relative_to(written.folder).as_posix() for path in written.files}
    written.installed = [
        installing.install(written.folder, own, game, maps_folder or game.maps_folder, force)
        for game in written.games
    ]
    return written.installed[0]
