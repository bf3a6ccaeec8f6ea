"""A layout: it makes the planes, their provinces and connections, and the starts."""

import math
from itertools import count, product

from pydantic import Field

from mapgen import Lattice, OptionError, Options, Plane, Random, Torus, World, stage

LONGEST_SIDE, SHORTEST_SIDE, LEAST_PITCH = 4096, 256, 64
ROW_HEIGHT = math.sqrt(3) / 2


class HexOptions(Options):
    size: int = Field(4, ge=4, le=12, multiple_of=2)
    """Columns and rows in each player's chunk; even, so that shifted rows meet at a seam."""
    jitter: float = Field(0.1, ge=0, le=0.25)
    """How far a centre may stray from the lattice, in pitches."""
    pitch: int = Field(200, ge=LEAST_PITCH, le=512)
    """Pixels between centres. It shrinks to keep each side of the picture within 4096."""


def chunk_grid(players: int) -> tuple[int, int]:
    """The fewest chunks, across and down, that seat everyone and are not a long strip."""
    return next(
        (chunks // down, down)
        for chunks in count(players)
        for down in range(math.isqrt(chunks), 0, -1)
        if chunks % down == 0 and chunks // down <= 3 * down
    )


def chunks_in_blocks(across: int, down: int, team: int) -> list[tuple[int, int]]:
    """Each run of `team` chunks is a compact block or, where none fits, lies side by side."""
    shapes = [
        (width, team // width)
        for width in range(1, team + 1)
        if team % width == across % width == down % (team // width) == 0
    ]
    width, height = min(shapes, key=sum, default=(1, 1))
    return [
        (left + x, top + y)
        for top in range(0, down, height)
        for left in range(0, across, width)[:: -1 if top // height % 2 else 1]
        for y, x in product(range(height), range(width))
    ]


def fits(world: World, options: HexOptions) -> None:
    if chunk_grid(len(world.players))[0] * options.size * LEAST_PITCH > LONGEST_SIDE:
        raise OptionError("size", "the map would be over 64 provinces wide; use smaller chunks")


@stage("layout", name="hex", provides=["graph"], check=fits)
def hex_layout(world: World, options: HexOptions, rng: Random) -> World:
    """Lay out provinces as a honeycomb, where each has six neighbours."""
    players, size = len(world.players), options.size
    across, down = chunk_grid(players)
    columns, rows = across * size, down * size
    pitch = min(options.pitch, LONGEST_SIDE // columns)
    rise = max(round(pitch * ROW_HEIGHT), math.ceil(SHORTEST_SIDE / rows))
    plane = Plane(Torus(columns * pitch, rows * rise, *world.wraps))
    plane.lattice = Lattice(across=(float(pitch), 0.0), down=(pitch / 2, float(rise)))

    at = {}
    for row, column in product(range(rows), range(columns)):
        # Short of the full throw sideways, so that no centre leaves the picture.
        stray_x, stray_y = rng.uniform(-0.7, 0.7, 2) * options.jitter
        x, y = column + 0.25 + row % 2 / 2 + stray_x, row + 0.5 + stray_y
        chunk, cell = row // size * across + column // size, (column % size, row % size)
        at[column, row] = plane.add_province(x * pitch, y * rise, chunk=chunk, cell=cell)
    for (column, row), province in at.items():
        below = column + row % 2
        for x, y in ((column + 1, row), (below - 1, row + 1), (below, row + 1)):
            cell = (x % columns if plane.torus.wrap_x else x, y % rows if plane.torus.wrap_y else y)
            if cell in at:
                plane.connect(province, at[cell])

    teams = [player.team or 0 for player in world.players]
    largest = max(map(teams.count, teams)) if len(set(teams)) > 1 else 1
    by_team, middle = sorted(range(players), key=teams.__getitem__), size // 2
    for player, (x, y) in zip(by_team, chunks_in_blocks(across, down, largest), strict=False):
        left, top = x * size, y * size
        at[left + middle, top + middle].start = player
        at[left, top].throne = True
    if across * down > players:
        world.warn(
            f"hex leaves {across * down - players} of {across * down} chunks without a player"
        )
    world.planes = [plane]
    return world
