"""Fair, illustrated province maps. What this module and `mapgen.testing` offer is the public API;
every other module may change."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mapgen.art.api import heights, paint
    from mapgen.dominions.numbering import province_numbers
    from mapgen.errors import CheckFailed, InputError, MapgenError, OptionError, StageError
    from mapgen.fairness.graph import MoveGraph
    from mapgen.gridfinder import Grid, GridError, find_grid
    from mapgen.importing.api import import_map
    from mapgen.model.border import Border
    from mapgen.model.decorations import Label, Shape
    from mapgen.model.figure import figure
    from mapgen.model.kinds import BorderKind, Climate, MagicPath, Medium, Realm, Size, Terrain
    from mapgen.model.parts import Connection, Lattice, Province, Triangle
    from mapgen.model.plane import Plane
    from mapgen.model.rules import Rules
    from mapgen.model.stage import Options, Random, stage
    from mapgen.model.torus import Torus
    from mapgen.model.world import Player, World
    from mapgen.pipeline.api import build, load
    from mapgen.pipeline.judging import check

# Imported on first use, so that `mapgen --help` does not wait for numpy.
_HOMES = {
    "mapgen.art.api": "heights paint",
    "mapgen.dominions.numbering": "province_numbers",
    "mapgen.errors": "CheckFailed InputError MapgenError OptionError StageError",
    "mapgen.fairness.graph": "MoveGraph",
    "mapgen.gridfinder": "Grid GridError find_grid",
    "mapgen.importing.api": "import_map",
    "mapgen.model.border": "Border",
    "mapgen.model.decorations": "Label Shape",
    "mapgen.model.figure": "figure",
    "mapgen.model.kinds": "BorderKind Climate MagicPath Medium Realm Size Terrain",
    "mapgen.model.parts": "Connection Lattice Province Triangle",
    "mapgen.model.plane": "Plane",
    "mapgen.model.rules": "Rules",
    "mapgen.model.stage": "Options Random stage",
    "mapgen.model.torus": "Torus",
    "mapgen.model.world": "Player World",
    "mapgen.pipeline.api": "build load",
    "mapgen.pipeline.judging": "check",
}

__all__ = [
    "Border",
    "BorderKind",
    "CheckFailed",
    "Climate",
    "Connection",
    "Grid",
    "GridError",
    "InputError",
    "Label",
    "Lattice",
    "MagicPath",
    "MapgenError",
    "Medium",
    "MoveGraph",
    "OptionError",
    "Options",
    "Plane",
    "Player",
    "Province",
    "Random",
    "Realm",
    "Rules",
    "Shape",
    "Size",
    "StageError",
    "Terrain",
    "Torus",
    "Triangle",
    "World",
    "build",
    "check",
    "figure",
    "find_grid",
    "heights",
    "import_map",
    "load",
    "paint",
    "province_numbers",
    "stage",
]


if not TYPE_CHECKING:  # a checker that saw this would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name == "testing":
            return import_module("mapgen.testing")
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'mapgen' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
