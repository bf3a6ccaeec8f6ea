"""Showing the players as they were read."""

import click

from mapgen.cli.terminal import print_columns
from mapgen.model.kinds import Realm
from mapgen.model.world import Player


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
