"""From a map back to the settings that rolled it."""

import io
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from mapgen.model.world import World
from mapgen.pipeline.presets.map_names import drawn_name
from mapgen.report.reseated import RECORD
from mapgen.studio.uploads import Upload, upload_called


def preset_text(world: World, parent: str | None, plugins: Sequence[Path]) -> bytes:
    """The preset that builds this map again, as it was before any hand edit."""
    flags = "".join(f" --plugin {path.name}" for path in plugins)
    stream = io.StringIO()
    stream.write(f"# mapgen build {world.name}.yaml{flags}\n")
    if RECORD in world.data:
        stream.write("# The map's lobby was changed, so this gives a new map for that lobby.\n")
    else:
        stream.write("# This gives the map as it was rolled. Hand edits are kept in world.json.\n")
    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style, yaml.width = None, 4096
    yaml.representer.sort_base_mapping_type_on_output = False
    settings = deepcopy(settings_of(world))
    if sketch := sketch_of(world):
        _free_options(settings)["sketch"] = sketch.name
    yaml.dump(({"extends": parent} if parent else {}) | settings, stream)
    return stream.getvalue().encode()


def settings_of(world: World) -> dict[str, Any]:
    return {"name": world.title or world.name, "seed": world.seed} | world.preset


def is_named(world: World) -> bool:
    """Someone gave it its name, which was not made up from the seed."""
    return world.name != drawn_name(world.seed, world.preset)


def sketch_of(world: World) -> Upload | None:
    """The upload that a map was rolled from. Its preset holds that one's id as a file's name."""
    stored = _free_options(world.preset).get("sketch")
    return upload_called(stored, f"{world.name}_sketch{Path(str(stored)).suffix or '.png'}")


def _free_options(settings: dict[str, Any]) -> dict[str, Any]:
    return next((step["free"] for step in settings.get("layout", []) if "free" in step), {})
