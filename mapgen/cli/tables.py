"""The fairness table on the terminal."""

from collections.abc import Mapping
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mapgen.cli.terminal import printable
from mapgen.report import cells


def print_fairness(report: Mapping[str, Any], console: Console | None = None) -> None:
    """Print a build's or a check's figures and missed limits, by default to standard error."""
    if not report["capitals"]:
        return
    console = console or Console(stderr=True)
    figures, missed = report["fairness"], {miss["figure"] for miss in report["misses"]}
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("start", justify="right")
    table.add_column("nation", overflow="fold")
    for figure in figures:
        table.add_column(figure, justify="right", no_wrap=True)
    for index, capital in enumerate(report["capitals"]):
        values = (cells.figure_text(figure, each[index]) for figure, each in figures.items())
        table.add_row(str(capital["province"]), Text(printable(cells.who(capital))), *values)
    spreads = (
        Text(cells.spread_text(report, figure), "red" if figure in missed else "green")
        for figure in figures
    )
    table.add_row("", "spread", *spreads, style="bold")
    console.print(table)
    for miss in report["misses"]:
        console.print(Text.assemble(("missed: ", "red"), miss["message"]), soft_wrap=True)
    if not missed:
        console.print(Text("Every fairness limit is met.", "green"))
