"""The two jobs behind every front end: making a world, and writing one out."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mapgen.dominions.install import refuse_unloadable
from mapgen.errors import CheckFailed, InputError
from mapgen.fairness.worlds import measure_world
from mapgen.model.output import GameFiles, Output
from mapgen.model.world import ExportedWorld, World
from mapgen.pipeline.presets.plan import Plan
from mapgen.pipeline.running import installing, publishing, replacing
from mapgen.pipeline.running.attempts import fairest_graph
from mapgen.pipeline.running.earlier_maps import Kept, saved_map
from mapgen.pipeline.running.runner import Runner
from mapgen.pipeline.worldfile.imported import keep_pictures
from mapgen.pipeline.worldfile.writer import WORLD_FILE, world_json
from mapgen.report.build import write_report

LARGE_OUTPUT = 100 * 10**6


@dataclass
class Written:
    world: World
    folder: Path
    files: list[Path]
    verified: dict[str, str]
    report: dict[str, Any]
    games: list[GameFiles]
    kept: list[Kept]
    """What writing and installing displaced."""
    installed: list[Path] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.world.name,
            "seed": self.world.seed,
            "folder": str(self.folder),
            "files": [str(path) for path in self.files],
            "kept": [str(each.folder) for each in self.kept],
            "verified": self.verified,
            "warnings": self.world.warnings,
        }


def step_count(plan: Plan, archive: bool = False) -> int:
    """How often a runner's `on_stage` is called: for the stages, the report and publishing."""
    return len(plan.steps) + (3 if archive else 2)


def make_world(plan: Plan, runner: Runner) -> World:
    """Run every stage that changes the world."""
    after_the_graph = plan.steps_of(["tessellate", "style", "places"])
    world = runner.make(fairest_graph(plan, runner), after_the_graph)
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
    is_changed: bool = False,
    install_to: Path | bool = False,
) -> Written:
    """Export, validate and report in a temporary folder, then publish that as `out`/NAME.

    `source` is the file that the world was loaded from; it may be replaced without `force`.
    If the world `is_changed` since, the map that it replaces is kept.
    `install_to` is where `install` will put the map, or True for the game's own maps folder.
    """
    if source:
        _enforce_strictness(world)
    if install_to:
        refuse_unloadable(world)
    shown, target = out / world.name, out.absolute() / world.name
    with publishing.staging(target) as folder:
        output = Output(folder)
        exported = ExportedWorld.of(world, output)
        output.write(WORLD_FILE, world_json(world))
        for name, content in world.origin.other_files.items() if world.origin else ():
            output.write(name, content)
        runner.write(exported, plan.steps_of(["export"]))
        games = installing.games_of(output, archive, install_to)
        in_maps_folder = installing.is_in_maps_folder(target, games, install_to)
        if in_maps_folder:
            _refuse_uploading_secrets(plan, target)
        if world.origin and world.game not in output.games:
            _write_imported_pictures(world, folder)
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
            saved = saved_map(folder)
            assert saved
            new = replacing.NewMap(folder, saved, games, source, is_changed)
            kept = replacing.publish_map(new, shown, force, in_maps_folder)
    files = [shown / name for name in names]
    return Written(world, shown, files, output.verified, report, games, [kept] if kept else [])


def _refuse_uploading_secrets(plan: Plan, target: Path) -> None:
    if any("workshop" in step.stage.provides for step in plan.steps):
        raise InputError(
            f"an upload of {target} to the Workshop could take the preview, the report and the "
            "seed with it. Choose an --out outside the game's maps folder, and use --install"
        )


def _write_imported_pictures(world: World, folder: Path) -> None:
    """They are part of the saved world, whichever stages ran."""
    keep_pictures(world, folder)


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
    written.installed = []
    for game in written.games:
        target = (maps_folder or game.maps_folder).absolute() / written.world.name
        if kept := installing.install(written.folder, own, game, target, force):
            written.kept.append(kept)
        written.installed.append(target)
    return written.installed[0]
