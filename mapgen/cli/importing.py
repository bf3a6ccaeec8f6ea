"""`mapgen import`."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from mapgen.cli.build import required, shared_options
from mapgen.cli.check import game_option
from mapgen.cli.tuning import tune_for_one_build


@click.command("import")
@click.argument(
    "map_file",
    metavar="FILE.map",
    type=click.Path(path_type=Path),
    required=False,
    callback=required,
)
@click.option("--players", type=int, help="Replace the starts with the fairest for this many.")
@click.option(
    "--lobby", metavar="FILE", help="Or for the players of a pasted text, a CSV or a preset."
)
@click.option(
    "--ignore-nostart", is_flag=True, help="Also seat players where the author allows no start."
)
@click.option("--balance", is_flag=True, help="Even out the economy by sizes and populations.")
@click.option("--repair", is_flag=True, help="Mend the faults that have one sensible cure.")
@click.option(
    "--repaint", is_flag=True, help="Paint the map anew; --set theme=NAME picks the look."
)
@click.option("--seed", type=int, help="The same map, options and seed give the same files.")
@game_option
@shared_options
def import_map(map_file: Path, **options: Any) -> None:
    """Copy anyone's Dominions map into a folder with a preview, a report and a world.json.

    Nothing changes but what is asked for, and the source never does. --set game=dom5 or game=dom6
    converts the map; where that loses something, add --set convert=keep or convert=drop.
    """
    tune_for_one_build()
    from mapgen.cli import building
    from mapgen.cli.tables import print_players
    from mapgen.importing import importer
    from mapgen.importing.request import Request
    from mapgen.pipeline.running import jobs
    from mapgen.pipeline.running.runner import Runner

    flags = building.Flags(**{each.name: options.pop(each.name) for each in fields(building.Flags)})
    request = Request(**options, overrides=flags.overrides({}), plugins=flags.plugins)
    runner = Runner()
    with building.progress(importer.step_count(request)) as runner.on_stage:
        imported = importer.import_world(map_file, request, runner, with_borders=False)
    plan = imported.plan
    if request.lobby is not None:
        print_players(plan.world.players)
    flags.check_against(plan)
    importer.refuse_writing_over(imported, flags.out)
    if flags.install is not None:
        importer.refuse_writing_over(imported, flags.maps_folder(plan.world.game))
    with building.progress(jobs.step_count(plan, flags.archive)) as runner.on_stage:
        world = jobs.make_world(plan, runner)
        written = flags.write(world, plan, runner)
    _print_changes(written.report)
    keys = ("changes", "faults", "notes", "before", "spreads", "fairness", "capitals", "misses")
    building.conclude(written, runner, flags, {key: written.report[key] for key in keys})


def _print_changes(report: dict[str, Any]) -> None:
    from rich.console import Console
    from rich.table import Table

    from mapgen.cli.check import print_faults
    from mapgen.cli.terminal import printable

    console = Console(stderr=True)
    for change in report["changes"]:
        click.echo(printable(f"changed: {change}"), err=True)
    print_faults(report, console, "report.html lists every fault.")
    if before := report["before"]:
        table = Table("figure", "before", "after", box=None, pad_edge=False)
        for column in report["figures"]:
            table.add_row(column["name"], before.get(column["name"], "-"), column["summary"])
        console.print("", table, "")
