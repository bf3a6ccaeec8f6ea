"""`mapgen check`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mapgen.cli.build import figures_option, plugin_option

if TYPE_CHECKING:
    from rich.console import Console

game_option = click.option(
    "--game",
    type=click.Choice(["dom4", "dom5", "dom6"]),
    help="Read the map as this game's, instead of telling from the file.",
)


@click.command()
@click.argument("map_file", metavar="FILE.map", type=click.Path(path_type=Path))
@game_option
@click.option(
    "--report",
    metavar="FILE.html",
    type=click.Path(path_type=Path),
    help="Also write a page with the figures, every fault and a picture of territories.",
)
@click.option("--force", is_flag=True, help="Let --report replace a file that is no report.")
@click.option(
    "--rules",
    metavar="PRESET|WORLD",
    help="Judge fairness by the limits and weights of a preset, or of a world.json.",
)
@plugin_option
@click.option("--strict", is_flag=True, help="Also fail when a basic fairness limit is missed.")
@click.option("--strict-all", is_flag=True, help="Also fail when any fairness limit is missed.")
@figures_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def check(
    map_file: Path,
    game: Any,
    report: Path | None,
    force: bool,
    rules: str | None,
    plugins: tuple[Path, ...],
    strict: bool,
    strict_all: bool,
    figures: bool,
    as_json: bool,
) -> None:
    """Find the faults of any Dominions map, and measure its fairness.

    Exits with 1 when the map has a fault.
    """
    from mapgen.pipeline.checking import check as check_map
    from mapgen.report.cells import is_compared

    result = check_map(map_file, game, rules=rules, plugins=plugins)
    found = result.to_dict()
    if report:
        _write_page(report, result.to_html(), force)
    if as_json:
        click.echo(json.dumps(found, indent=2))
    else:
        _print_findings(found, figures)
    enforced = [miss for miss in found["misses"] if strict_all or (strict and not miss["play"])]
    is_unproven = (strict or strict_all) and not is_compared(found)
    if result.faults or enforced or is_unproven:
        raise click.exceptions.Exit(1)


def _write_page(path: Path, html: str, force: bool) -> None:
    from mapgen.cli.terminal import printable
    from mapgen.errors import InputError
    from mapgen.report.page import is_report

    try:
        if path.exists() and not force and not is_report(path):
            raise InputError(f"{path} exists and is no report of mapgen's; --force replaces it")
        path.write_bytes(html.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    click.echo(f"Wrote {printable(str(path))}", err=True)


def _print_findings(found: dict[str, Any], figures: bool) -> None:
    from rich.console import Console

    from mapgen.cli.tables import print_fairness
    from mapgen.dominions.nations import GAME_TITLES

    console = Console()
    counts = ", ".join(f"{found[key]} {key}" for key in ("provinces", "connections", "starts"))
    planes = f"; one of {len(found['planes'])} planes" if len(found["planes"]) > 1 else ""
    _say(console, found["name"], "bold", f" ({GAME_TITLES[found['game']]}): {counts}{planes}\n")
    print_fairness(found, figures, console)
    console.print()
    for note in found["notes"]:
        _say(console, "note: ", "yellow", note)
    print_faults(found, console, "--json and --report list every fault.")


def print_faults(found: dict[str, Any], console: "Console", where_all_are: str) -> None:
    from mapgen.report.cells import FAULTS_SHOWN, counted, faults_by_kind

    kinds = faults_by_kind(found)
    for code, messages in kinds.items():
        if len(messages) <= FAULTS_SHOWN:
            for message in messages:
                _say(console, f"{code}: ", "red", message)
        else:
            _say(console, f"{code}, {len(messages)} times: ", "red", f"such as {messages[0]}")
    if any(len(messages) > FAULTS_SHOWN for messages in kinds.values()):
        _say(console, "", "", where_all_are)
    if count := len(found["faults"]):
        _say(console, f"{counted(count, 'fault')}.", "bold red", "")
    else:
        _say(console, "No faults.", "green", "")


def _say(console: "Console", label: str, style: str, text: str) -> None:
    from rich.text import Text

    from mapgen.cli.terminal import printable

    console.print(Text.assemble((printable(label), style), printable(text)), soft_wrap=True)
