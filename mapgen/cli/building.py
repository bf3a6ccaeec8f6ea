"""What `build` and `export` do once their arguments are parsed: progress, and the summary."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from mapgen.cli.tables import print_fairness, print_players
from mapgen.cli.terminal import printable
from mapgen.documents.nodes import Node
from mapgen.dominions.install import maps_folder
from mapgen.model.world import World
from mapgen.pipeline.presets.layers import Draft, Override
from mapgen.pipeline.presets.plan import Plan, plan_build
from mapgen.pipeline.presets.reexport import plan_export
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.running import jobs, publishing
from mapgen.pipeline.running.earlier_maps import Kept
from mapgen.pipeline.running.runner import Runner
from mapgen.pipeline.worldfile.reader import read_world, world_file


@dataclass(frozen=True)
class Flags:
    changes: tuple[str, ...]
    out: Path
    plugins: tuple[Path, ...]
    force: bool
    archive: bool
    install: str | None
    """Empty for the game's own maps folder."""
    workshop: bool
    figures: bool
    as_json: bool

    def overrides(self, by_flag: dict[str, int]) -> list[Override]:
        flags = [Override(key, Node(value, f"--{key} {value}")) for key, value in by_flag.items()]
        if self.workshop:
            flags.append(Override("options.workshop", Node(True, "--workshop")))
        return [*map(Override.parse, self.changes), *flags]

    @property
    def install_to(self) -> Path | bool:
        """The folder given, or whether to install into the game's own."""
        return Path(self.install).expanduser() if self.install else self.install is not None

    def maps_folder(self, game: str) -> Path:
        return Path(self.install).expanduser() if self.install else maps_folder(game)

    def write(
        self,
        world: World,
        plan: Plan,
        runner: Runner,
        source: Path | None = None,
        is_changed: bool = False,
    ) -> jobs.Written:
        return jobs.write_world(
            world,
            plan,
            runner,
            self.out,
            force=self.force,
            archive=self.archive,
            source=source,
            is_changed=is_changed,
            install_to=self.install_to,
        )

    def check_against(self, plan: Plan) -> None:
        for notice in plan.notices:
            _say(f"warning: {notice}")


def _say(text: str) -> None:
    click.echo(printable(text), err=True)


@contextmanager
def progress(total: int) -> Iterator[Callable[[str], None]]:
    """Yields a function to call as each step begins: a bar on a terminal, else a line a step."""
    if not sys.stderr.isatty():
        numbers = iter(range(1, total + 1))
        yield lambda name: _say(f"[{next(numbers, total)}/{total}] {name}")
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn

    columns = SpinnerColumn(), BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=total)
        yield lambda name: bar.update(task, description=name, advance=1, refresh=True)


def build_one(draft: Draft, flags: Flags, trace: Path | None) -> None:
    from mapgen.pipeline.running.snapshots import snapshots

    if trace and trace.resolve() == flags.out.resolve():
        raise click.UsageError("--trace needs another folder than --out, where the map goes.")
    plan = plan_build(draft, flags.plugins)
    print_players(plan.world.players)
    flags.check_against(plan)
    _say(f"Building {plan.world.name} from seed {plan.world.seed}")
    with progress(jobs.step_count(plan, flags.archive)) as on_stage:
        runner = Runner(on_stage)
        with snapshots(runner, trace / plan.world.name, flags.force) if trace else nullcontext():
            world = jobs.make_world(plan, runner)
        written = flags.write(world, plan, runner)
    conclude(written, runner, flags)


def export_again(source: Path, flags: Flags) -> None:
    world = read_world(source, Registry(flags.plugins))
    plan = plan_export(world, flags.overrides({}), flags.plugins, str(source), may_remake=True)
    flags.check_against(plan)
    with progress(jobs.step_count(plan, flags.archive)) as on_stage:
        runner = Runner(on_stage)
        remaking = plan.steps_of(["places"])
        world = runner.make(plan.world, remaking)
        written = flags.write(world, plan, runner, world_file(source), is_changed=bool(remaking))
    say_of_the_source(world_file(source), written)
    conclude(written, runner, flags)


def say_of_the_source(source: Path, written: jobs.Written) -> None:
    """Where a world was written to another folder than its own."""
    folder = source.resolve().parent
    if folder == written.folder.resolve():
        return
    if folder.name == written.world.name:
        _say(f"note: {folder} is left as it was; --out {folder.parent} would export into it")
    for path in publishing.edited_maps(folder):
        _say(f"warning: {path} was edited by hand; {publishing.HAND_EDIT_ADVICE}")


def _file_list(written: jobs.Written) -> str:
    """A subfolder is one entry, since it may hold hundreds of files."""
    paths = [path.relative_to(written.folder).parts for path in written.files]
    counts = Counter(parts[0] + "/" * (len(parts) > 1) for parts in paths)
    return ", ".join(
        f"{name} ({count} files)" if count > 1 else name for name, count in counts.items()
    )


def conclude(
    written: jobs.Written, runner: Runner, flags: Flags, more: dict[str, Any] | None = None
) -> None:
    """`more` goes into the JSON."""
    world, result = written.world, written.to_dict() | {"seconds": runner.seconds} | (more or {})
    print_fairness(written.report, flags.figures)
    for warning in world.warnings:
        _say(f"warning: {warning}")
    sizes = " and ".join(f"{plane.torus.width}x{plane.torus.height}" for plane in world.planes)
    players = f"{len(world.players)} players, " if world.players else ""
    title = f" ({world.title})" if world.title and world.title != world.name else ""
    rows = [
        ("Name", world.name + title),
        ("Seed", str(world.seed)),
        ("Size", f"{players}{world.province_count} provinces, {sizes} px"),
        *([("Land", written.report["reading"])] if "reading" in written.report else []),
        *(("Verified", f"{name}: {line}") for name, line in written.verified.items()),
        *([] if written.verified else [("Verified", "nothing")]),
        ("Folder", str(written.folder)),
        ("Files", _file_list(written)),
    ]
    for label, value in rows:
        _say(f"{label:<9} {value}")
    _say_kept(written.kept)
    if flags.install is not None:
        result["installed"] = str(_install(written, flags))
        result["kept"] = written.to_dict()["kept"]
    _print_json(result, flags)


def _install(written: jobs.Written, flags: Flags) -> Path:
    given, said = Path(flags.install).expanduser() if flags.install else None, len(written.kept)
    first = jobs.install(written, given, flags.force)
    for folder in written.installed:
        _say(f"Installed {folder}")
    _say_kept(written.kept[said:])
    return first


def _say_kept(kept: list[Kept]) -> None:
    for each in kept:
        _say(f"{'Kept':<9} {each}")


def build_candidates(draft: Draft, flags: Flags, count: int) -> None:
    from mapgen.pipeline.running.candidates import Batch

    plan = plan_build(draft, flags.plugins)
    print_players(plan.world.players)
    flags.check_against(plan)
    batch = Batch(draft, flags.plugins, flags.out, flags.force, flags.archive)
    with progress(count) as on_built:
        candidates, sheet = batch.build(plan.world, count, on_built)
    for candidate in candidates:
        result = candidate.result
        _say(", ".join([f"{result['folder']}: seed {result['seed']}", *candidate.caption[1:]]))
        for warning in result["warnings"]:
            _say(f"warning: {result['name']}: {warning}")
        _say_kept(candidate.kept)
    _say(f"Contact sheet: {sheet}")
    results = [candidate.result for candidate in candidates]
    _print_json(results[0] | {"candidates": results, "contact_sheet": str(sheet)}, flags)


def _print_json(result: dict[str, Any], flags: Flags) -> None:
    if flags.as_json:
        click.echo(json.dumps(result, indent=2))
