"""Keeping users' text harmless on a terminal."""

import re

import click

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with control characters spelled out, so that none acts as an escape code."""
    return _CONTROL.sub(lambda match: ascii(match.group())[1:-1], text)


def print_columns(rows: list[list[str]], err: bool = False) -> None:
    """The first row is the header. A column that is empty below it is left out."""
    used = [column for column in zip(*rows, strict=True) if any(column[1:])]
    padded = [[cell.ljust(max(map(len, column))) for cell in column] for column in used]
    for row in zip(*padded, strict=True):
        click.echo(printable("  ".join(row)).rstrip(), err=err)
