"""Evening out an imported map's economy by what no picture shows: sizes and populations."""

from collections.abc import Iterator
from statistics import median

from mapgen.errors import InputError
from mapgen.fairness.worlds import measure_world
from mapgen.importing.resizing import fairest_sizes
from mapgen.model.invariants import MAX_POPULATION
from mapgen.model.kinds import Size, Terrain
from mapgen.model.parts import Province
from mapgen.model.world import World
from mapgen.report.cells import counted


def even_out(world: World) -> Iterator[str]:
    """Yields what it changed."""
    if len(world.players) < 2:
        raise InputError("there are no starts to balance; give --players or --lobby too")
    provinces = world.provinces
    before = [province.size for province in provinces]
    for province, size in zip(
        provinces, fairest_sizes(measure_world(world), provinces), strict=True
    ):
        province.size = size
    for size in Size:
        pairs = enumerate(zip(provinces, before, strict=True), 1)
        if numbers := [str(n) for n, (now, was) in pairs if was != now.size == size]:
            yield f"made {counted(len(numbers), 'province')} {size}: {', '.join(numbers)}"
    if count := _refit_populations(world):
        yield f"set {counted(count, 'fixed population')} by terrain and size, and none for capitals"


def _refit_populations(world: World) -> int:
    """Where the map fixes most populations, sizes count for nothing until those follow them."""
    weights = measure_world(world).contest.yields("population").tolist()
    floors = [
        (p, w) for p, w in zip(world.provinces, weights, strict=True) if p.terrain != Terrain.WALL
    ]
    fixed = {p: (p.population, w) for p, w in floors if p.population and p.start is None}
    new: dict[Province, int | None] = dict.fromkeys(world.starts)
    if 2 * len(fixed) > len(floors):
        scale = median(population / weight for population, weight in fixed.values())
        for province, (_, weight) in fixed.items():
            if not province.pinned:
                new[province] = min(int(round(scale * weight, -1)), MAX_POPULATION)
    changed = [province for province, people in new.items() if province.population != people]
    for province in changed:
        province.population = new[province]
    return len(changed)
