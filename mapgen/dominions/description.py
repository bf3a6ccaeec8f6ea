"""A map's description in the game. It tells the host how to set the game up."""

from mapgen.dominions import limits
from mapgen.dominions.map_writer import plain_text
from mapgen.errors import OptionError
from mapgen.model.world import World

SIGNATURE = "Made by mapgen."


def description(world: World, own: str | None) -> str:
    """The host's own words, as far as they leave room for the set-up line, and then that line."""
    set_up = _set_up_line(world)
    if own is None:
        return f"{set_up} {SIGNATURE}"
    room = limits.MAX_DESCRIPTION - len(set_up) - 1
    if room < len(plain_text(own, limits.MAX_DESCRIPTION)):
        if world.output.new_borders:  # a saved world must still export
            raise OptionError("description", f"the set-up line leaves room for {room} characters")
        world.warn(f"the description is cut to {room} characters, to keep the set-up line after it")
    return f"{plain_text(own, room)} {set_up}".lstrip()


def _set_up_line(world: World) -> str:
    thrones = sum(each.throne for each in world.provinces if each.terrain != "wall")
    sentences = [
        *([f"Players: {len(world.players)}."] if world.players else []),
        f"Provinces: {world.province_count}.",
        f"Throne sites: {thrones}.",
    ]
    if any(player.nation_id is not None for player in world.players):
        sentences.append("Turn on special starting locations.")
    if any(player.team is not None for player in world.players):
        sentences.append("Create a disciple game.")
    return " ".join(sentences)
