"""Each plane as its written files tell it. The validators trust this, not the world in memory."""

import numpy as np

from mapgen.dominions.exported import is_exported
from mapgen.dominions.gamemap import GamePlane, read_game_map
from mapgen.dominions.joined_map import JoinedMap
from mapgen.dominions.mapfile import plane_stem
from mapgen.dominions.nations import edition_of
from mapgen.errors import CheckFailed, InputError
from mapgen.model.plane import Plane
from mapgen.model.world import World
from mapgen.report.readback.written_plane import WrittenPlane
from mapgen.report.readback.written_svg import written_svg

SKIPPED = "skipped: neither a .map nor an SVG was exported"
"""What a validator puts in `world.output.verified` when `read_written` finds nothing."""


def read_written(world: World, plane: Plane) -> WrittenPlane | None:
    """From the game's files, or else from the SVG; None when there is neither."""
    index = world.planes.index(plane)

    def read() -> WrittenPlane | None:
        if joined := written_map(world):
            return _from_game_files(joined, joined.map.planes[index])
        svg = written_svg(world, index)
        return svg.plane if svg else None

    return world.output.once(("written", index), read)


def written_map(world: World) -> JoinedMap | None:
    """The graph of the written .map files, with the files themselves as its `map`."""
    return world.output.once("written joined", lambda: _read_map(world))


def _read_map(world: World) -> JoinedMap | None:
    path = world.output.path(f"{world.name}.map")
    if not is_exported(world):
        return None
    try:
        game_map = read_game_map(path, edition_of(world.game))
    except InputError as error:
        # A file of our own that cannot be read is a failed check, not the user's bad input.
        raise CheckFailed(str(error)) from error
    if (found := len(game_map.planes)) < len(world.planes):
        raise CheckFailed(f"{plane_stem(world.name, found)}.map was not written")
    if found > len(world.planes):
        raise CheckFailed(f"{game_map.planes[-1].file.name} belongs to no plane of the world")
    return JoinedMap(game_map)


def _from_game_files(joined: JoinedMap, plane: GamePlane) -> WrittenPlane:
    for name, (_, reason) in plane.unread.items():
        raise CheckFailed(f"{name} {reason}")
    picture, owners = plane.picture, plane.ownership
    if picture is None or owners is None:
        raise CheckFailed(f"{plane.file.name} has no {'#pb lines' if picture else '#imagefile'}")
    width, height = picture.size
    if (owners.width, owners.height) != picture.size:
        declared = f"{owners.width}x{owners.height}"
        raise CheckFailed(f"{plane.file.image} is {width}x{height}, but the map is {declared}")
    if len(picture.centres) != plane.count:
        counts = f"{len(picture.centres)} centres for {plane.count} provinces"
        raise CheckFailed(f"{plane.file.image} has {counts}")
    centres = np.array(picture.centres * (1, -1) + (0, height - 1), dtype=float)
    own = [start.province - plane.offset for start in joined.starts]
    starts = [number for number in own if 1 <= number <= plane.count]
    file = plane.file
    return WrittenPlane(
        file.name, width, height, file.wraps, centres, starts, set(file.links), owners
    )
