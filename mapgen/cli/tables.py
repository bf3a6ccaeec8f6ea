"""A map's players and fairness, as tables on the terminal."""

from collections.abc import Mapping
from typing import Any

import click
from rich import box
from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mapgen.cli.terminal import print_columns, printable
from mapgen.model.kinds import Realm
from mapgen.model.world import Player
from mapgen.report import cells


def print_fairness(report: Mapping[str, Any], full: bool, console: Console | None = None) -> None:
    """Print a build's or a check's spreads and verdict, by default to standard error."""
    if not report["capitals"]:
        return
    console = console or Console(stderr=True)
    console.print(Text(" ".join(report["compared"])))
    if full:
        for group, columns in cells.grouped(report).items():
            console.print(_every_start(report, group, columns), "")
    else:
        console.print(_spreads(report))
    for miss in report["misses"]:
        console.print(Text.assemble(("missed: ", "red"), miss["message"]), soft_wrap=True)
    hint = "" if full else " --figures shows each start."
    if report["misses"]:
        verdict = f"{cells.counted(len(report['misses']), 'fairness limit')} missed.", "red"
    elif not cells.is_compared(report):
        verdict = f"{cells.NOT_JUDGED}.", "yellow"
    else:
        verdict = f"{cells.all_met(report)}.", "green"
    console.print(Text.assemble(verdict, hint))
    if chance := cells.left_to_chance(report):
        console.print(Text(" ".join(chance)))


def _summary(report: Mapping[str, Any], column: cells.Column) -> Text:
    if column["name"] in cells.missed(report):
        return Text(f"{column['summary']}!", "bold red")
    return Text(column["summary"], "green" if column["limit"] else "")


def _spreads(report: Mapping[str, Any]) -> Columns:
    """The groups side by side, as far as the terminal is wide."""
    blocks = []
    for group, columns in cells.grouped(report).items():
        block = Table(box=None, pad_edge=False, collapse_padding=True)
        block.add_column(Text(group), no_wrap=True)
        block.add_column(justify="right", no_wrap=True)
        for column in columns:
            block.add_row(column["name"], _summary(report, column))
        blocks.append(block)
    return Columns(blocks, padding=(0, 3))


def _every_start(report: Mapping[str, Any], group: str, columns: list[cells.Column]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("start", justify="right", no_wrap=True)
    table.add_column(Text(group), overflow="fold")
    for column in columns:
        table.add_column(column["name"], justify="right", no_wrap=True)
    for index, capital in enumerate(report["capitals"]):
        values = (cells.figure_text(report, column, index) for column in columns)
        table.add_row(str(capital["province"]), Text(printable(cells.who(capital))), *values)
    table.add_row("", "spread", *(_summary(report, column) for column in columns), style="bold")
    return table


def print_players(players: list[Player]) -> None:
    """Nothing is printed where the players are only a number."""
    if all(player == Player() for player in players):
        return
    click.echo(f"Read {len(players)} players:", err=True)
    rows = [["", "nation", "player", "team", "realm"]]
    for number, each in enumerate(players, 1):
        realm = "" if each.realm == Realm.LAND else each.realm
        rows.append(
            [f"{number:>3}", each.nation or "any", each.name or "", each.team_label or "", realm]
        )
    print_columns(rows, err=True)
