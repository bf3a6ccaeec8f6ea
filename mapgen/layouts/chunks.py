"""The options of the `chunks` layout, and its surface: a jittered lattice with starts."""

import math
from typing import Annotated

from pydantic import Field

from mapgen.balancing.operations import seat_players
from mapgen.dominions.limits import MAX_PROVINCES
from mapgen.errors import OptionError
from mapgen.geography.arrangement import Arrangement, arrange, grid_of
from mapgen.geography.cell_grid import MAX_SIDE, MIN_PITCH, CellGrid, LatticePlane
from mapgen.geography.seating import (
    capitals_of,
    fit_rings,
    group_sea_nations,
    move_allies_closer,
)
from mapgen.geometry.framing import clear_the_seams
from mapgen.layouts.caves import (
    CaveOptions,
    add_caves_and_thrones,
    check_caves,
    surface_players,
    surface_shares,
)
from mapgen.model.rules import USUAL_RING
from mapgen.model.stage import Options, Random
from mapgen.model.world import World

ChunkSide = Annotated[int, Field(ge=3, le=12)]
LatticeSide = Annotated[int, Field(ge=3, le=MAX_SIDE // MIN_PITCH)]


class CustomLattice(Options):
    size: tuple[LatticeSide, LatticeSide]
    """Columns and rows of provinces."""
    starts: list[tuple[int, int]]
    """The [column, row] of each surface player's start, counted from [0, 0] at the top left."""
    thrones: list[tuple[int, int]] = Field(default_factory=list)
    """The [column, row] of each throne site."""


class ChunkOptions(CaveOptions):
    size: tuple[ChunkSide, ChunkSide] = (4, 4)
    """Columns and rows of provinces in each player's chunk."""
    provinces: int | None = Field(None, ge=9, le=144)
    """Provinces for each player, in place of `size`. If no near square has that many, the starts
    are placed by search."""
    jitter: float = Field(0.24, ge=0, le=0.25)
    """How far a centre may stray from the lattice, in pitches."""
    pitch: int = Field(192, ge=MIN_PITCH, le=512)
    """Pixels between centres. It shrinks to keep each side of the picture within 4096."""
    thrones: int = Field(1, ge=0)
    """Throne sites for each player."""
    stagger: int = Field(0, ge=0, le=11)
    """Columns by which each row of chunks is shifted from the row above."""
    upright: bool = False
    """Never tilt the lattice; fill up with neutral chunks instead."""
    allies: int | None = Field(None, ge=3, le=8)
    """Moves from each capital to its nearest ally's; by default as many as to a rival's."""
    custom: CustomLattice | None = None
    """Your own upright lattice, in place of chunks."""

    @property
    def each(self) -> int:
        return self.provinces or math.prod(self.size)

    @property
    def chunk(self) -> tuple[int, int] | None:
        """None where `provinces` would make long strips, whose capitals lie too near each other."""
        if not self.provinces:
            return self.size
        rows = math.isqrt(self.provinces)
        columns, left_over = divmod(self.provinces, rows)
        return (columns, rows) if not left_over and columns - rows <= 1 else None


def _surface_chunks(world: World, options: ChunkOptions, size: tuple[int, int]) -> Arrangement:
    count = surface_shares(world, options)
    return arrange(count, size, options.stagger, world.wraps, options.upright)


def _surface_grid(world: World, options: ChunkOptions) -> CellGrid:
    if options.custom:
        return CellGrid((options.custom.size[0], 0), (0, options.custom.size[1]), world.wraps)
    if options.chunk:
        return _surface_chunks(world, options, options.chunk).grid
    return grid_of(options.each * surface_shares(world, options), world.wraps, options.upright)


def _ring(world: World) -> int:
    return world.rules.ring or USUAL_RING


def check_chunks(world: World, options: ChunkOptions) -> None:
    if not (world.players or options.custom):
        raise OptionError("", "each chunk is a player's. Without players, write layout: free")
    if options.stagger >= (columns := options.chunk[0] if options.chunk else 1):
        raise OptionError("stagger", f"with this chunk size it is 0 to {columns - 1}")
    if options.stagger and not world.wraps[0]:
        raise OptionError("stagger", "staggered rows need a map with wrap: both, or wrap: x")
    free = options.each - 1 - _ring(world)
    if options.thrones > free:
        raise OptionError(
            "thrones",
            f"a chunk has {free} provinces outside the capital's ring, so at most {free} "
            "thrones a player. Ask for fewer, or for larger chunks",
        )
    if options.allies and (options.custom or world.players[0].team is None):
        raise OptionError("allies", "this needs players in teams, and no custom lattice")
    if options.custom:
        _check_custom(world, options.custom, len(surface_players(world, options)))
    grid, limit = _surface_grid(world, options), MAX_PROVINCES[world.game]
    total = grid.count + check_caves(world, options, options.each)
    if total > limit and options.custom:
        message = f"the map would have {total} provinces, and {world.game} takes {limit}"
        raise OptionError("custom.size", message)
    if total > limit:
        most = limit // options.each
        raise OptionError(
            "provinces" if options.provinces else "size",
            f"{len(world.players)} players would need {total} provinces, and {world.game} takes "
            f"{limit}: at most {most} players with this chunk size, fewer with caves or filler",
        )
    if grid.longest_side > MAX_SIDE / MIN_PITCH:
        most = MAX_SIDE // MIN_PITCH
        raise OptionError(
            "size", f"the map would be over {most} provinces long; use smaller chunks"
        )


def _check_custom(world: World, custom: CustomLattice, players: int) -> None:
    if len(custom.starts) != players:
        raise OptionError("custom.starts", f"give {players} cells, one for each surface player")
    columns, rows = custom.size
    cells = [("starts", cell) for cell in custom.starts] + [("thrones", c) for c in custom.thrones]
    for index, (key, cell) in enumerate(cells):
        if not (0 <= cell[0] < columns and 0 <= cell[1] < rows):
            span = f"columns 0 to {columns - 1}, rows 0 to {rows - 1}"
            raise OptionError(f"custom.{key}", f"{list(cell)} is outside the lattice: {span}")
        for other_key, other in cells[:index]:
            gaps = [
                min(abs(a - b), side - abs(a - b)) if wraps else abs(a - b)
                for a, b, side, wraps in zip(cell, other, custom.size, world.wraps, strict=True)
            ]
            # Cells that share only a corner are kept apart by the square's other diagonal.
            if sum(gaps) < (2 if other_key == "starts" else 1):
                message = f"{list(cell)} is on or beside {list(other)} of the {other_key}"
                raise OptionError(f"custom.{key}", f"{message}; leave a province between")


def lay_out(world: World, options: ChunkOptions, rng: Random) -> None:
    _lay_out_surface(world, options, rng)
    fit_rings(world, world.surface, rng)
    marked = len(options.custom.thrones) if options.custom else None
    add_caves_and_thrones(world, options, options.each, options.thrones, options.pitch, rng, marked)


def _lay_out_surface(world: World, options: ChunkOptions, rng: Random) -> None:
    lattice = LatticePlane(_surface_grid(world, options), options.pitch, options.jitter, rng)
    world.planes = [lattice.plane]
    if options.custom:
        _mark_custom(lattice, options.custom, surface_players(world, options))
    elif options.chunk:
        _seat_in_chunks(
            world, options, lattice, _surface_chunks(world, options, options.chunk), rng
        )
    else:
        _seat_by_search(world, options, lattice, rng)


def _seat_in_chunks(
    world: World, options: ChunkOptions, lattice: LatticePlane, chunks: Arrangement, rng: Random
) -> None:
    teams = {index: world.players[index].team for index in surface_players(world, options)}
    chunks.mark(lattice, teams, rng)
    group_sea_nations(world, lattice.plane, world.rules.sea_nations == "together", rng)
    if world.wrap != "both":
        seat_players(world, rng, dict.fromkeys(teams, lattice.plane.provinces))
    if options.allies:
        move_allies_closer(world, lattice.plane, options.allies)
    clear_the_seams(lattice.plane)


def _seat_by_search(
    world: World, options: ChunkOptions, lattice: LatticePlane, rng: Random
) -> None:
    """A player's chunk is then the provinces nearest its start, and has no cells."""
    plane, players = lattice.plane, surface_players(world, options)
    seat_players(world, rng, dict.fromkeys(players, plane.provinces), options.allies)
    group_sea_nations(world, plane, world.rules.sea_nations == "together", rng)
    capitals = capitals_of(plane)
    for province in plane.provinces if capitals else []:
        distances = plane.torus.distance([each.centre for each in capitals], province.centre)
        province.chunk = int(distances.argmin())
    lattice.declare()
    clear_the_seams(plane)


def _mark_custom(lattice: LatticePlane, custom: CustomLattice, players: list[int]) -> None:
    for cell, player in zip(custom.starts, players, strict=True):
        lattice.at(cell).start = player
    for cell in custom.thrones:
        lattice.at(cell).throne = lattice.at(cell).pinned = True
    lattice.declare()
