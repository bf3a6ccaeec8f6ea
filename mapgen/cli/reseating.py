"""`mapgen reseat`."""

from pathlib import Path
from typing import Any

import click

from mapgen.cli.build import required, shared_options
from mapgen.cli.terminal import printable
from mapgen.cli.tuning import tune_for_one_build

_NOTHING: dict[str, Any] = {
    "lobby_changes": [],
    "changes": [],
    "changed_provinces": [],
    "before": None,
}


@click.command()
@click.argument(
    "world", metavar="WORLD", type=click.Path(path_type=Path), required=False, callback=required
)
@click.option(
    "--lobby",
    metavar="FILE",
    required=True,
    help="The whole lobby as it now is: a pasted text, a CSV or a preset.",
)
@click.option("--allow-unfair", is_flag=True, help="Write the map even if it cannot be made fair.")
@shared_options
def reseat(world: Path, lobby: str, allow_unfair: bool, **shared: Any) -> None:
    """Change a saved WORLD (a world.json) for a changed lobby.

    Everyone who stays keeps their capital, and as little changes as fairness needs. The map that
    this replaces is kept. --set takes what export does, and the lobby's era and mods.
    """
    tune_for_one_build()
    from mapgen.cli import building
    from mapgen.cli.tables import print_players
    from mapgen.editing.reseating.api import plan_reseat
    from mapgen.pipeline.running import jobs
    from mapgen.pipeline.running.runner import Runner
    from mapgen.pipeline.worldfile.reader import world_file

    flags, runner = building.Flags(**shared), Runner()
    with building.progress(1) as runner.on_stage, runner.timed("reseat"):
        plan = plan_reseat(world, lobby, flags.overrides({}), flags.plugins, allow_unfair)
    print_players(plan.world.players)
    flags.check_against(plan)
    with building.progress(jobs.step_count(plan, flags.archive)) as runner.on_stage:
        written = flags.write(plan.world, plan, runner, world_file(world), is_changed=True)
    building.say_of_the_source(world_file(world), written)
    report = _NOTHING | written.report
    _print_changes(report)
    keys = (*_NOTHING, "spreads", "fairness", "capitals", "misses")
    building.conclude(written, runner, flags, {key: report[key] for key in keys})


def _print_changes(report: dict[str, Any]) -> None:
    lines = [f"{each}." for each in report["lobby_changes"]]
    closing = "report.html lists and shows every change." if lines else "Nothing had to change."
    for line in (*lines, closing):
        click.echo(printable(line), err=True)
