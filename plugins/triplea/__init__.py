"""An exporter for another game: a complete game for TripleA, with its rules and its art."""

from pydantic import Field

from mapgen import CheckFailed, Options, Random, World, stage

from .folder import GAME_FILES, maps_folder, write_folder
from .game import check_lobby, check_map, game_of
from .incomes import even_out_incomes
from .readback import faults


@stage("populate", requires=["terrain"], check=check_lobby)
def triplea_incomes(world: World, options: Options, rng: Random) -> World:
    """Round populations to TripleA's incomes, the same for each start at each distance."""
    check_map(world)
    even_out_incomes(world)
    return world


class TripleAOptions(Options):
    pitch: int = Field(190, ge=64, le=400)
    """The fewest pixels across a usual province. A smaller map is enlarged, to fit the units."""


@stage("export", requires=["borders"], provides=["triplea"], check=check_lobby)
def triplea(world: World, options: TripleAOptions, rng: Random) -> World:
    """Write a complete game for TripleA."""
    game, plane = game_of(world), world.surface
    write_folder(world, game, round(plane.torus.width * max(options.pitch / plane.pitch, 1)))
    world.output.add_game_files("triplea", maps_folder(), GAME_FILES)
    return world


@stage("validate")
def triplea_readback(world: World, options: Options, rng: Random) -> World:
    """Read the TripleA files back, and check the graph and that each centre can be clicked."""
    folder = world.output.path("map")
    if not folder.is_dir():
        world.output.verified["triplea_readback"] = "skipped: no TripleA game was exported"
        return world
    game = game_of(world)
    if found := list(faults(folder, game)):
        raise CheckFailed("\n".join(found))
    world.output.verified["triplea_readback"] = (
        f"{len(game.territories)} territories, each under its own centre, "
        f"and {game.links.number_of_edges()} connections"
    )
    return world
