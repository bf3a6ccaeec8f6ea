"""Evening out an imported map's economy by what no picture shows: populations and sizes."""

from collections.abc import Iterator

from mapgen.balancing.request import Move, Search
from mapgen.errors import InputError, Remedy
from mapgen.model.kinds import Size
from mapgen.model.stage import Random
from mapgen.model.world import World
from mapgen.report.cells import counted

BALANCING = Move.POPULATIONS | Move.SIZES


def run_search(world: World, search: Search, rng: Random) -> None:
    from mapgen.balancing.search import run_search  # slow to import, and a plain import needs none

    run_search(world, search, rng)


def even_out(world: World, rng: Random) -> Iterator[str]:
    """Populations even out incomes, and sizes change only for resources. Yields what it changed."""
    if len(world.players) < 2:
        raise InputError(
            "there are no starts to balance", Remedy("Add some", "--players or --lobby")
        )
    provinces = world.provinces
    sizes, people = [p.size for p in provinces], [p.population for p in provinces]
    run_search(world, Search(BALANCING, change_cost=1), rng)
    if count := sum(each.population != was for each, was in zip(provinces, people, strict=True)):
        yield f"fixed the population of {counted(count, 'province')}"
    for size in Size:
        pairs = enumerate(zip(provinces, sizes, strict=True), 1)
        if numbers := [str(n) for n, (now, was) in pairs if was != now.size == size]:
            yield f"made {counted(len(numbers), 'province')} {size}: {', '.join(numbers)}"
