"""Checking a saved world's players, who may have been edited by hand, as a preset's are checked."""

from collections.abc import Callable, Iterator

from mapgen.documents.nodes import KeyPath
from mapgen.dominions.nations import nation_table
from mapgen.errors import InputError
from mapgen.model.world import Player, World
from mapgen.pipeline.presets.lobby import checks


def check_players(
    world: World, refuse: Callable[[KeyPath, str], InputError], imported: bool
) -> None:
    """A complaint that is among the world's warnings was accepted when the map was made."""
    if len(world.players) == 1 and not imported:
        raise refuse(["players"], "a map has at least 2 players, or none")
    for index, player in enumerate(world.players):
        try:
            checks.check_player(player, world.players[:index], world.game)
        except InputError as error:
            raise refuse(["players", index], str(error)) from error
    if imported:  # its author may have left any starts
        return
    for path, message in complaints(world):
        if message not in world.warnings:
            raise refuse(["players", *path], message)
    for warning in _warnings(world):
        world.warn(warning)


def complaints(world: World) -> Iterator[checks.Complaint]:
    """What a preset would be refused for, though the map can be written."""
    for index, player in enumerate(world.players):
        message = checks.misspelling(player, world.game)
        if message and not _is_from_the_preset(player, world):
            yield checks.Complaint((index,), message)
    if complaint := checks.team_problem(world.players):
        yield complaint


def _warnings(world: World) -> Iterator[str]:
    yield from checks.lobby_warnings(world.players)
    others = [player for player in world.players if not _is_from_the_preset(player, world)]
    yield from checks.realm_warnings(others, list(nation_table(world.game).values()))
    yield from filter(None, (checks.borrowed_id(player, world.game) for player in others))


def _is_from_the_preset(player: Player, world: World) -> bool:
    """As a mod's nation, which may have any name, id and realm."""
    listed = world.preset.get("players")
    return isinstance(listed, list) and any(
        given.get("nation") == player.nation and (given.get("id") or given.get("modded"))
        for given in listed
        if isinstance(given, dict)
    )
