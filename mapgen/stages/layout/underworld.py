"""What every layout shares: the options of the caves, and adding them under a finished surface."""

import math
from typing import Literal

from mapgen.errors import OptionError
from mapgen.geography.arrangement import Arrangement, arrange
from mapgen.geography.caves import dig_caves
from mapgen.geography.cell_grid import MAX_SIDE, MIN_PITCH, LatticePlane
from mapgen.geography.seating import fit_rings, place_far_thrones
from mapgen.geography.shares import quotas
from mapgen.geometry.framing import clear_the_seams
from mapgen.model.kinds import Realm
from mapgen.model.stage import Options, Random
from mapgen.model.world import World

_PLAYERS_PER_NEUTRAL_CAVE = 4
_WALL_MARGIN = 2  # columns and rows by which a cave system's block is larger than a player's land
_JITTER = 0.24


class CaveOptions(Options):
    caves: bool | Literal["auto"] = "auto"
    """Add a cave plane (Dominions 6). With auto, only when a cave nation plays."""
    cave_thrones: bool | Literal["auto"] = "auto"
    """With auto, cave players' thrones lie in their caves; with true, neutral caves get one too."""


def surface_players(world: World, options: CaveOptions) -> list[int]:
    """The players whom the layout must seat. Without a cave plane, that is all of them."""
    below = _dwellers(world, options)
    return [index for index in range(len(world.players)) if index not in below]


def check_underworld(world: World, options: CaveOptions, provinces_each: int) -> int:
    """Refuse caves that cannot be; else, the number of provinces that they add, walls included."""
    if options.caves is True and world.game == "dom5":
        raise OptionError("caves", "Dominions 5 has one plane; there, caves are a terrain")
    blocks = _cave_blocks(world, options, provinces_each)
    if options.cave_thrones is True and not blocks:
        raise OptionError("cave_thrones", "there is no cave plane; set caves: true")
    if blocks and blocks.grid.longest_side > MAX_SIDE / MIN_PITCH:
        most = MAX_SIDE // MIN_PITCH
        raise OptionError("caves", f"the cave plane would be over {most} provinces long")
    return blocks.grid.count if blocks else 0


def add_underworld(
    world: World,
    options: CaveOptions,
    provinces_each: int,
    thrones_each: int,
    pitch: float,
    rng: Random,
) -> None:
    """Dig the caves, if any, under a surface that has its starts and their thrones."""
    blocks = _cave_blocks(world, options, provinces_each)
    if not blocks:
        return
    lattice, hubs = LatticePlane(blocks.grid, pitch, _JITTER, rng), []
    dwellers = {index: world.players[index].team for index in _dwellers(world, options)}
    for corner, player in blocks.seat(dwellers, rng):
        hubs.append(lattice.at(blocks.cells(corner)[blocks.size[0] // 2, blocks.size[1] // 2]))
        hubs[-1].start = player
    lattice.declare()
    clear_the_seams(lattice.plane)
    fit_rings(world, lattice.plane, rng)
    world.planes.append(lattice.plane)
    systems = dig_caves(world, lattice.plane, hubs, provinces_each, rng)
    for hub, floors in zip(hubs, systems, strict=True):
        if hub.start is None:
            count = min(thrones_each, 1) if options.cave_thrones is True else 0
        else:
            count = thrones_each if options.cave_thrones else 0
        for floor in floors[:count]:
            floor.throne = True
    # Those that are asked for above, or that found no room below.
    lacking = thrones_each * len(dwellers) - sum(p.throne for p in lattice.plane.provinces)
    exits = [province for province in world.surface.provinces if province.gate is not None]
    place_far_thrones(world.surface, quotas(dict.fromkeys(exits, 1), max(lacking, 0)))


def _dwellers(world: World, options: CaveOptions) -> list[int]:
    """The players who start in a cave plane. Without one, caves are a terrain of the surface."""
    if world.game == "dom5" or options.caves is False:
        return []
    return [i for i, player in enumerate(world.players) if player.realm == Realm.CAVE]


def _cave_blocks(world: World, options: CaveOptions, provinces_each: int) -> Arrangement | None:
    systems = len(_dwellers(world, options))
    if not systems and options.caves is True:
        systems = math.ceil(len(world.players) / _PLAYERS_PER_NEUTRAL_CAVE)
    columns = math.ceil(math.sqrt(provinces_each))
    size = (columns + _WALL_MARGIN, math.ceil(provinces_each / columns) + _WALL_MARGIN)
    return arrange(systems, size, 0, world.wraps, upright=True) if systems else None
