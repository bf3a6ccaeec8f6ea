"""Evening out an imported map's economy by what no picture shows: sizes and populations."""

from collections.abc import Iterator
from statistics import median

from mapgen.dominions.faults.fault import listed
from mapgen.errors import InputError, Remedy
from mapgen.fairness.figures import ECONOMY
from mapgen.fairness.worlds import measure_world
from mapgen.importing.sizes.relaxed import Relaxed
from mapgen.importing.sizes.search import fairest_sizes
from mapgen.importing.sizes.sums import Sums, limited
from mapgen.model.invariants import MAX_POPULATION
from mapgen.model.kinds import Size, Terrain
from mapgen.model.parts import Province
from mapgen.model.world import World
from mapgen.report.cells import counted


def even_out(world: World) -> Iterator[str]:
    """Yields what it changed."""
    if len(world.players) < 2:
        raise InputError(
            "there are no starts to balance", Remedy("Add some", "--players or --lobby")
        )
    provinces = world.provinces
    before, scale = [province.size for province in provinces], _people_a_weight(world)
    for province, size in zip(
        provinces, fairest_sizes(measure_world(world), provinces), strict=True
    ):
        province.size = size
    for size in Size:
        pairs = enumerate(zip(provinces, before, strict=True), 1)
        if numbers := [str(n) for n, (now, was) in pairs if was != now.size == size]:
            yield f"made {counted(len(numbers), 'province')} {size}: {', '.join(numbers)}"
    if count := _refit_populations(world, scale):
        yield f"set {counted(count, 'fixed population')} by terrain and size, and none for capitals"


def shortfalls(world: World) -> Iterator[str]:
    """The economy limits that are still missed, and whether any sizes could meet them."""
    fairness = measure_world(world)
    names = limited(fairness, ECONOMY)

    def are_hopeless(names: list[str]) -> bool:
        return Relaxed(Sums(fairness, names, world.provinces)).is_hopeless

    missed = [name for name in names if fairness.spread(name) > fairness.width(name)]
    if hopeless := [name for name in missed if are_hopeless([name])]:
        yield f"no sizes can even out {listed(hopeless)}"
    if others := [name for name in missed if name not in hopeless]:
        is_proven = are_hopeless([name for name in names if name not in hopeless])
        how = "can even out" if is_proven else "were found that even out"
        yield f"no sizes {how} {listed(others)} along with the other figures"


def _people_a_weight(world: World) -> float | None:
    """On a map that fixes most of its populations."""
    floors = {p: weight for p, weight in _weights(world).items() if p.terrain != Terrain.WALL}
    scales = [p.population / weight for p, weight in floors.items() if p.population]
    return median(scales) if 2 * len(scales) > len(floors) else None


def _refit_populations(world: World, scale: float | None) -> int:
    """Sizes count for nothing where populations are fixed, until those follow them."""
    new: dict[Province, int | None] = {
        province: min(int(round(scale * weight, -1)), MAX_POPULATION)
        for province, weight in _weights(world).items()
        if scale and province.population and not province.pinned
    }
    new |= dict.fromkeys(world.starts)
    changed = [province for province, people in new.items() if province.population != people]
    for province in changed:
        province.population = new[province]
    return len(changed)


def _weights(world: World) -> dict[Province, float]:
    weights = measure_world(world).tables.yields("population").tolist()
    return dict(zip(world.provinces, weights, strict=True))
