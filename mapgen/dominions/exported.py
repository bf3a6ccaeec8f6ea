"""Whether an export has written a map for Dominions. Other games use the name NAME.map too."""

import re

from mapgen.model.world import World

BUILT_IN_EXPORTERS = {"dominions", "svg", "preview", "png", "geojson", "heightmap", "workshop"}
_GAME_COMMAND = re.compile(rb"^[ \t]*#(dom2title|imagefile)[ \t]", re.MULTILINE)


def exporters(world: World) -> set[str]:
    """The names of the world's export stages."""
    steps = world.preset.get("export", ["dominions"])
    return {name for step in steps for name in ([step] if isinstance(step, str) else step)}


def has_export_plugin(world: World) -> bool:
    return not exporters(world) <= BUILT_IN_EXPORTERS


def is_exported(world: World) -> bool:
    """By the `dominions` stage, or by a plugin that writes the game's commands itself."""
    path = world.output.path(f"{world.name}.map")
    if world.game == "none" or not path.is_file():
        return False
    return "dominions" in exporters(world) or bool(_GAME_COMMAND.search(path.read_bytes()))
