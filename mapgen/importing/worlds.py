"""The world that a map's files describe."""

from pathlib import PurePath

import numpy as np

from mapgen.dominions.description import SIGNATURE
from mapgen.dominions.gamemap import GamePlane
from mapgen.dominions.imported.files import MapFiles
from mapgen.dominions.imported.reading import MAX_STARTS, read
from mapgen.dominions.joined_map import JoinedMap
from mapgen.dominions.limits import name_problem
from mapgen.fairness.populations import adopt_generated_populations, pin_unusual_populations
from mapgen.importing.shapes import shapes_of
from mapgen.model.imported.origin import Origin
from mapgen.model.imported.plane import SHORTEST_BORDER, ImportedPlane
from mapgen.model.stage import PHASES
from mapgen.model.torus import Torus
from mapgen.model.world import World, Wrap
from mapgen.pipeline.presets.map_names import drawn_name, file_name

_WRAPS: dict[tuple[bool, bool], Wrap] = {
    (True, True): "both",
    (True, False): "x",
    (False, True): "y",
    (False, False): "none",
}


def world_of(
    files: MapFiles, seed: int, repainted: bool, changes: list[str], warnings: list[str]
) -> World:
    game_map = files.game_map()
    reading, stem = read(game_map), PurePath(files.planes[0].name).stem
    world = World(_usable_name(stem), seed, reading.players, title=reading.title)
    world.game = "dom6" if files.game == "dom6" else "dom5"
    world.wrap = _WRAPS[game_map.planes[0].file.wraps]
    world.preset = {"players": 0, "game": world.game, "wrap": world.wrap, "theme": world.theme}
    world.preset |= {phase: [] for phase in PHASES}
    world.preset |= {"export": ["dominions", "preview"], "validate": ["readback"]}
    if world.name != stem:
        changes.append(f"the files are named {world.name}: {name_problem(stem)}")
    world.origin = Origin(files.game, stem, repainted, tuple(changes))
    world.warnings = list(dict.fromkeys(warnings))
    if len(starts := JoinedMap(game_map).starts) > MAX_STARTS:
        world.warn(f"the map's {len(starts)} starts stay, but are too many to take for players")
    parts = zip(game_map.planes, files.planes, reading.planes, reading.provinces, strict=True)
    for game_plane, original, as_read, provinces in parts:
        raster, centres = shapes_of(game_plane)
        torus = Torus(*raster.size, *game_plane.file.wraps)
        plane = ImportedPlane(
            torus, game_plane.index > 0, original=original, as_read=as_read, raster=raster
        )
        for province, (x, y) in zip(provinces, centres, strict=True):
            province.x, province.y = x, y
        plane.provinces = provinces
        plane.graph.add_nodes_from(range(len(provinces)))
        _connect(plane, np.array(centres))
        if _may_have_lanes(plane, game_plane):
            plane.trace_borders()
        world.planes.append(plane)
    adopt_generated_populations(world)
    if SIGNATURE in (game_map.planes[0].file.description or ""):
        pin_unusual_populations(world)
    return world


def _connect(plane: ImportedPlane, centres: np.ndarray) -> None:
    """Each link takes the shortest way."""
    kinds = plane.as_read.kinds
    a, b = centres[np.array(list(kinds), dtype=int).reshape(-1, 2).T]
    offsets = np.round((a + plane.torus.displacement(a, b) - b) / plane.torus.size).astype(int)
    for ((first, second), kind), (x, y) in zip(kinds.items(), offsets.tolist(), strict=True):
        plane.connect(plane.provinces[first], plane.provinces[second], (x, y), kind=kind)


def _may_have_lanes(plane: ImportedPlane, game_plane: GamePlane) -> bool:
    """Tracing is slow, and is put off where the pixels show a long border for every link."""
    long = 2 * SHORTEST_BORDER * plane.pitch  # in pixels' edges, which overstate a slanting line
    return any(game_plane.contacts.get(ends, 0) < long for ends in game_plane.file.links)


def _usable_name(stem: str) -> str:
    for name in (stem, file_name(f"{stem.replace('_', ' ')} ")):
        if not name_problem(name):
            return name
    return drawn_name(0, {"title": stem})
