"""What every layout shares: the options of the caves, and adding them under a finished surface."""

import math
from typing import Literal

from pydantic import Field

from mapgen.balancing.operations import place_thrones
from mapgen.dominions.limits import MAX_PROVINCES
from mapgen.errors import OptionError
from mapgen.fairness.entrances import with_entrance_limits
from mapgen.geography.arrangement import Arrangement, arrange
from mapgen.geography.caves.compact import dig_caves
from mapgen.geography.caves.winding import JITTER, WindingDigger, WindingSpec
from mapgen.geography.cell_grid import MAX_SIDE, MIN_PITCH, LatticePlane
from mapgen.geography.seating import fit_rings
from mapgen.geometry.framing import clear_the_seams
from mapgen.model.invariants import MAX_PLANES
from mapgen.model.kinds import Realm
from mapgen.model.parts import Province
from mapgen.model.stage import Options, Random
from mapgen.model.world import World

_PLAYERS_PER_NEUTRAL_CAVE = _WAYS_PER_SYSTEM = 4
_WALL_MARGIN = 2  # columns and rows by which a cave system's block is larger than a player's land
_FLOORS_PER_GATE = 4  # the gate's own, and its part of the tunnels


class WindingCaves(Options):
    provinces: int = Field(6, ge=_FLOORS_PER_GATE, le=40)
    """Caves for each player on each lower plane, besides lakes and a cave nation's own land."""
    gates: int = Field(1, ge=1, le=3)
    """Gates down for each player, to each lower plane. Each takes 4 of the `provinces`."""
    systems: int | None = Field(None, ge=1, le=100)
    """Separate systems of tunnels on each lower plane; by default one for every four gates."""
    flooded: int = Field(1, ge=0, le=20)
    """Flooded caves for each player on each lower plane, which lie in lakes beside the tunnels."""
    planes: int = Field(1, ge=1, le=MAX_PLANES - 1)
    """Lower planes, one under another."""


class CaveOptions(Options):
    caves: bool | Literal["auto"] | WindingCaves = "auto"
    """Add a cave plane (Dominions 6). With auto, only when a cave nation plays. With a mapping,
    even {}, an underworld of winding tunnels that all players share."""
    cave_thrones: bool | Literal["auto"] = "auto"
    """With auto, cave players' thrones lie in their caves; with true, neutral caves get one too."""


def surface_players(world: World, options: CaveOptions) -> list[int]:
    """The players whom the layout must seat. Without a cave plane, that is all of them."""
    below = _cave_players(world, options)
    return [index for index in range(len(world.players)) if index not in below]


def check_caves(world: World, options: CaveOptions, provinces_each: int) -> int:
    """Refuse caves that cannot be; else, the number of provinces that they add, walls included."""
    if options.caves not in (False, "auto"):
        if world.game == "dom5":
            raise OptionError("caves", "Dominions 5 has one plane; there, caves are a terrain")
        if not world.players:
            raise OptionError("caves", "caves are shared among the players, and the map has none")
    if isinstance(options.caves, WindingCaves):
        spec = _winding_spec(world, options, options.caves, provinces_each)
        grids = [spec.grid(world, depth) for depth in range(spec.planes)]
    else:
        blocks = _cave_blocks(world, options, provinces_each)
        grids = [blocks.grid] if blocks else []
    if options.cave_thrones is True and not grids:
        raise OptionError("cave_thrones", "there is no cave plane; set caves: true")
    if any(grid.longest_side > MAX_SIDE / MIN_PITCH for grid in grids):
        most = MAX_SIDE // MIN_PITCH
        raise OptionError("caves", f"the cave plane would be over {most} provinces long")
    total, limit = sum(grid.count for grid in grids), MAX_PROVINCES[world.game]
    surface = provinces_each * len(surface_players(world, options))
    if isinstance(options.caves, WindingCaves) and surface <= limit < surface + total:
        raise OptionError(
            "caves",
            f"with their walls these caves are {total} provinces, and {world.game} leaves them "
            f"{limit - surface}. Ask for fewer provinces or planes",
        )
    return total


def add_caves_and_thrones(
    world: World,
    options: CaveOptions,
    provinces_each: int,
    thrones_each: int,
    pitch: float,
    rng: Random,
    marked_thrones: int | None = None,
) -> None:
    """Dig the caves, if any, under a surface that has its starts, and place all the thrones.

    `marked_thrones` are those of the surface players, where the host has placed them.
    """
    thrones_above = options.cave_thrones is False and thrones_each > 0
    capital_caves: list[list[Province]] = []
    innermost: list[Province] = []
    if isinstance(options.caves, WindingCaves):
        spec = _winding_spec(world, options, options.caves, provinces_each)
        digger = WindingDigger(world, spec, pitch, rng)
        digger.dig(thrones_above)
        capital_caves, innermost = digger.capital_caves, digger.innermost
        world.rules = with_entrance_limits(world.rules)
    elif blocks := _cave_blocks(world, options, provinces_each):
        middles = _seat_in_blocks(world, _cave_players(world, options), blocks, pitch, rng)
        systems = dig_caves(world, world.planes[1], middles, provinces_each, rng, thrones_above)
        floors = dict(zip(middles, systems, strict=True))
        capital_caves = [floors[middle] for middle in middles if middle.start is not None]
        innermost = [
            cave for middle in middles if middle.start is None for cave in floors[middle][:1]
        ]
    neutral = innermost if options.cave_thrones is True and thrones_each else []
    for cave in neutral:
        cave.throne = True
    for floors_of_one in capital_caves if options.cave_thrones else []:
        for floor in [each for each in floors_of_one if each.gate is None and not each.throne][
            :thrones_each
        ]:
            floor.throne = True
    if marked_thrones is None:
        marked_thrones = thrones_each * (len(world.players) - len(capital_caves))
    place_thrones(world, rng, marked_thrones + thrones_each * len(capital_caves) + len(neutral))


def _cave_players(world: World, options: CaveOptions) -> list[int]:
    """The players who start in a cave plane. Without one, caves are a terrain of the surface."""
    if world.game == "dom5" or options.caves is False:
        return []
    return [i for i, player in enumerate(world.players) if player.realm == Realm.CAVE]


def _winding_spec(
    world: World, options: CaveOptions, caves: WindingCaves, provinces_each: int
) -> WindingSpec:
    if caves.provinces < (least := _FLOORS_PER_GATE * caves.gates):
        message = f"raise this to {least}, which the tunnels of {caves.gates} gates a player take"
        raise OptionError("caves.provinces", message)
    if caves.flooded > (most := caves.provinces // 2):
        raise OptionError("caves.flooded", f"at most {most}, which is half of the provinces")
    cave_players = _cave_players(world, options)
    on_land = sum(player.realm not in (Realm.SEA, Realm.CAVE) for player in world.players)
    ways = on_land * caves.gates + len(cave_players)
    if caves.systems and caves.systems > (most := max(ways // 2, 1)):
        message = f"a system links at least two gates or cave capitals, so at most {most} here"
        raise OptionError("caves.systems", message)
    systems = min(caves.systems or max(ways // _WAYS_PER_SYSTEM, 1), ways)
    return WindingSpec(
        caves.provinces,
        caves.gates,
        caves.flooded,
        systems,
        caves.planes,
        cave_players,
        provinces_each,
        needs_its_systems=caves.systems is not None,
    )


def _cave_blocks(world: World, options: CaveOptions, provinces_each: int) -> Arrangement | None:
    systems = len(_cave_players(world, options))
    if not systems and options.caves is True:
        systems = math.ceil(len(world.players) / _PLAYERS_PER_NEUTRAL_CAVE)
    return _blocks(world, systems, provinces_each) if systems else None


def add_cave_start(world: World, player: int, provinces: int, rng: Random) -> Province:
    """On a finished map, in a plane of its own: one that exists has no rock to spare."""
    blocks = _blocks(world, 1, provinces)
    (capital,) = _seat_in_blocks(world, [player], blocks, world.surface.pitch, rng)
    dig_caves(world, world.planes[-1], [capital], provinces, rng)
    return capital


def _blocks(world: World, systems: int, provinces_each: int) -> Arrangement:
    columns = math.ceil(math.sqrt(provinces_each))
    size = (columns + _WALL_MARGIN, math.ceil(provinces_each / columns) + _WALL_MARGIN)
    return arrange(systems, size, 0, world.wraps, upright=True)


def _seat_in_blocks(
    world: World, cave_players: list[int], blocks: Arrangement, pitch: float, rng: Random
) -> list[Province]:
    """Add the plane. Returns the middle of each block, which is a capital or nobody's."""
    lattice, middles = LatticePlane(blocks.grid, pitch, JITTER, rng), []
    for corner, player in blocks.seat({i: world.players[i].team for i in cave_players}, rng):
        middles.append(lattice.at(blocks.cells(corner)[blocks.size[0] // 2, blocks.size[1] // 2]))
        middles[-1].start = player
    lattice.declare()
    clear_the_seams(lattice.plane)
    fit_rings(world, lattice.plane, rng)
    world.planes.append(lattice.plane)
    return middles


_CAVE_PLAYERS_PER_SHARE = 3


def surface_shares(world: World, options: CaveOptions) -> int:
    """One for each player on it. Cave players get none, since their neighbours would inherit it.

    Where no neighbour has land, their gates still need some to open on.
    """
    above = len(surface_players(world, options))
    for_gates = math.ceil((len(world.players) - above) / _CAVE_PLAYERS_PER_SHARE)
    seas = sum(player.realm in (Realm.SEA, Realm.ISLAND) for player in world.players)
    return max(above, seas + for_gates)
